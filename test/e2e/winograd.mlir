// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Winograd's three transforms, against a direct convolution.

// The image ends inside the second tile of each row.
func.func @winograd_is_a_convolution() {
  %image = util.unfoldable_constant dense<[[[[2.0, 3.0, -4.0, 3.0, 0.0, 0.0, 1.0, -2.0, 4.0],
      [-4.0, -2.0, -1.0, 1.0, -1.0, -3.0, -4.0, -4.0, -4.0], [-3.0, 4.0, -3.0, 1.0, 2.0, -2.0, -2.0, -1.0, -2.0],
      [4.0, -3.0, 4.0, 3.0, 3.0, -3.0, -1.0, 1.0, 0.0]]]]> : tensor<1x1x4x9xf32>
  %filter = util.unfoldable_constant dense<[[[[1.0]], [[2.0]], [[1.0]]], [[[-4.0]], [[4.0]], [[1.0]]], [[[4.0]],
      [[-2.0]], [[-1.0]]]]> : tensor<3x3x1x1xf32>
  %tiles_empty = tensor.empty() : tensor<8x8x1x1x2x1xf32>
  %taps_empty = tensor.empty() : tensor<8x8x1x1xf32>
  %empty = tensor.empty() : tensor<1x6x12x1xf32>
  %tiles = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([2, 3])
      ins(%image : tensor<1x1x4x9xf32>) outs(%tiles_empty : tensor<8x8x1x1x2x1xf32>) -> tensor<8x8x1x1x2x1xf32>
  %taps = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([0, 1])
      ins(%filter : tensor<3x3x1x1xf32>) outs(%taps_empty : tensor<8x8x1x1xf32>) -> tensor<8x8x1x1xf32>
  %products = linalg.generic {
      indexing_maps = [affine_map<(x, y, w) -> (x, y, 0, 0, w, 0)>,
                       affine_map<(x, y, w) -> (x, y, 0, 0)>,
                       affine_map<(x, y, w) -> (x, y, 0, 0, w, 0)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%tiles, %taps : tensor<8x8x1x1x2x1xf32>, tensor<8x8x1x1xf32>) outs(%tiles_empty : tensor<8x8x1x1x2x1xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %product = arith.mulf %a, %b : f32
    linalg.yield %product : f32
  } -> tensor<8x8x1x1x2x1xf32>
  %whole = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2])
      ins(%products : tensor<8x8x1x1x2x1xf32>) outs(%empty : tensor<1x6x12x1xf32>) -> tensor<1x6x12x1xf32>
  %r = tensor.extract_slice %whole[0, 0, 0, 0] [1, 2, 7, 1] [1, 1, 1, 1] : tensor<1x6x12x1xf32> to tensor<2x7xf32>
  check.expect_almost_eq_const(%r, dense<[[-6.0, 24.0, -7.0, -6.0, 3.0, -11.0, -7.0],
      [34.0, -53.0, 25.0, 7.0, -10.0, -27.0, -20.0]]> : tensor<2x7xf32>, atol 1.0e-3) : tensor<2x7xf32>
  return
}
