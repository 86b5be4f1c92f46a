// A transpose moves below the pad, into a `tensor.empty` that lacks its dynamic size.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt --iree-preprocessing-convert-conv-to-channels-last
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'tensor.empty' op incorrect number of dynamic sizes

func.func @convolve(%x: tensor<?x2x4x4xf32>, %filter: tensor<4x2x3x3xf32>, %init: tensor<?x4x2x2xf32>)
    -> tensor<?x4x3x3xf32> {
  %y = linalg.conv_2d_nchw_fchw ins(%x, %filter : tensor<?x2x4x4xf32>, tensor<4x2x3x3xf32>)
      outs(%init : tensor<?x4x2x2xf32>) -> tensor<?x4x2x2xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %y low[0, 0, 1, 1] high[0, 0, 0, 0] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<?x4x2x2xf32> to tensor<?x4x3x3xf32>
  return %padded : tensor<?x4x3x3xf32>
}
