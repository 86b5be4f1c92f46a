// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The parts are in neighbouring columns but not in one row. Each word was read whole from the first part's row.
func.func @parts_on_a_diagonal() {
  %x = util.unfoldable_constant dense<[[1, 9, 2, 9, 3, 9, 4, 9], [9, 0, 9, 0, 9, 0, 9, 0],
                                       [5, 9, 6, 9, 7, 9, 8, 9], [9, 0, 9, 0, 9, 0, 9, 0]]> : tensor<4x8xi16>
  %empty = tensor.empty() : tensor<2x4xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i * 2, j * 2)>, affine_map<(i, j) -> (i * 2 + 1, j * 2 + 1)>,
                                            affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<4x8xi16>, tensor<4x8xi16>) outs(%empty : tensor<2x4xi32>) {
  ^bb0(%low: i16, %high: i16, %out: i32):
    %word = packed.join %low, %high : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x4xi32>
  check.expect_eq_const(%words, dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>) : tensor<2x4xi32>
  return
}
