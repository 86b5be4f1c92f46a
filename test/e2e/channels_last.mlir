// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The expected values come from NumPy.

// Every tensor inside gets its nine channels last, which leaves a partial vector on each target.
func.func @network() {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %x = util.unfoldable_constant dense<[[[[1.0, 2.0, -2.0, 2.0, 0.0, 0.0, 1.0, -1.0], [2.0, -2.0, -1.0, -1.0, 0.0, 0.0, -2.0, -2.0], [-2.0, -2.0, -2.0, 2.0, -2.0, 1.0,
      1.0, -1.0], [-1.0, 0.0, -1.0, 2.0, -2.0, 2.0, 1.0, 2.0], [-2.0, -1.0, 1.0, 0.0, 1.0, 1.0, 1.0, -2.0]], [[2.0, 0.0, 2.0, -1.0,
      -1.0, 2.0, -2.0, -2.0], [-1.0, 1.0, -2.0, 2.0, -1.0, -1.0, 0.0, 2.0], [2.0, 2.0, -1.0, -2.0, 1.0, 1.0, 1.0, -2.0], [-2.0, 0.0,
      -1.0, 0.0, 2.0, -1.0, 0.0, -1.0], [-1.0, 2.0, -2.0, -1.0, -2.0, -2.0, -1.0, 1.0]]]]> : tensor<1x2x5x8xf32>
  %widen = arith.constant dense<[[[[0.0, 0.0]], [[-2.0, 1.0]]], [[[1.0, -1.0]], [[-2.0, -1.0]]], [[[-2.0, 1.0]], [[0.0, 0.0]]], [[[-1.0, 0.0]], [[2.0, -1.0]]],
      [[[1.0, -2.0]], [[-1.0, 2.0]]], [[[2.0, -2.0]], [[2.0, 2.0]]], [[[0.0, -1.0]], [[2.0, 2.0]]], [[[1.0, -1.0]], [[-1.0, 2.0]]],
      [[[-1.0, 0.0]], [[1.0, -1.0]]]]> : tensor<9x2x1x2xf32>
  %blur = arith.constant dense<[[[-1.0, 1.0, -2.0], [1.0, 2.0, 1.0], [1.0, 0.0, 2.0]], [[-1.0, -1.0, 1.0], [1.0, -2.0, -2.0], [1.0, 2.0, 1.0]], [[2.0, -1.0,
      -1.0], [1.0, -2.0, -2.0], [-2.0, -1.0, -2.0]], [[1.0, 2.0, -1.0], [-2.0, 1.0, -2.0], [1.0, -2.0, 2.0]], [[1.0, 2.0, 1.0], [1.0,
      -1.0, 2.0], [-2.0, -2.0, -1.0]], [[1.0, 0.0, 2.0], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0]], [[1.0, 2.0, 1.0], [-1.0, 0.0, 0.0], [-2.0,
      -2.0, 1.0]], [[0.0, -1.0, 1.0], [0.0, 2.0, 1.0], [2.0, 0.0, -1.0]], [[-1.0, 2.0, 0.0], [-2.0, 2.0, 2.0], [-2.0, -2.0, 1.0]]]> : tensor<9x3x3xf32>
  %narrow = util.unfoldable_constant dense<[[[[0.0]], [[-1.0]], [[-2.0]], [[-2.0]], [[2.0]], [[2.0]], [[2.0]], [[0.0]], [[-2.0]]], [[[-1.0]], [[0.0]], [[2.0]], [[-1.0]],
      [[0.0]], [[0.0]], [[0.0]], [[0.0]], [[1.0]]], [[[-2.0]], [[2.0]], [[2.0]], [[1.0]], [[-1.0]], [[0.0]], [[0.0]], [[-1.0]],
      [[-2.0]]]]> : tensor<3x9x1x1xf32>
  %zeros_empty = tensor.empty() : tensor<1x9x5x7xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<1x9x5x7xf32>) -> tensor<1x9x5x7xf32>
  %a = linalg.conv_2d_nchw_fchw ins(%x, %widen : tensor<1x2x5x8xf32>, tensor<9x2x1x2xf32>) outs(%zeros : tensor<1x9x5x7xf32>) -> tensor<1x9x5x7xf32>
  %padded = tensor.pad %a low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<1x9x5x7xf32> to tensor<1x9x7x9xf32>
  %b = linalg.depthwise_conv_2d_nchw_chw ins(%padded, %blur : tensor<1x9x7x9xf32>, tensor<9x3x3xf32>) outs(%zeros : tensor<1x9x5x7xf32>) -> tensor<1x9x5x7xf32>
  %larger = arith.maximumf %a, %b : tensor<1x9x5x7xf32>
  %window = tensor.empty() : tensor<3x3xf32>
  %start_empty = tensor.empty() : tensor<1x9x2x3xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%start_empty : tensor<1x9x2x3xf32>) -> tensor<1x9x2x3xf32>
  %pooled = linalg.pooling_nchw_max {strides = dense<2> : tensor<2xi64>} ins(%larger, %window : tensor<1x9x5x7xf32>, tensor<3x3xf32>)
      outs(%start : tensor<1x9x2x3xf32>) -> tensor<1x9x2x3xf32>
  %init_empty = tensor.empty() : tensor<1x3x2x3xf32>
  %init = linalg.fill ins(%zero : f32) outs(%init_empty : tensor<1x3x2x3xf32>) -> tensor<1x3x2x3xf32>
  %y = linalg.conv_2d_nchw_fchw ins(%pooled, %narrow : tensor<1x9x2x3xf32>, tensor<3x9x1x1xf32>) outs(%init : tensor<1x3x2x3xf32>) -> tensor<1x3x2x3xf32>
  check.expect_eq_const(%y, dense<[[[[-30.0, -41.0, 15.0], [-27.0, 18.0, 48.0]], [[-16.0, -28.0, -8.0], [-5.0, 2.0, 55.0]], [[-40.0, -4.0, -26.0], [-31.0, -15.0,
      6.0]]]]> : tensor<1x3x2x3xf32>) : tensor<1x3x2x3xf32>
  return
}
