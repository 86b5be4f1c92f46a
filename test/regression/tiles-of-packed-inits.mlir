// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

#plain = affine_map<(i) -> (i)>

// The fill was computed tile by tile with its consumer, so the panel that no tile reaches was never filled.
func.func @fill_reaches_past_the_last_tile() {
  %x = util.unfoldable_constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]> : tensor<12xi32>
  %c77 = arith.constant 77 : i32
  %empty = tensor.empty() : tensor<4x4xi32>
  %fill = linalg.fill ins(%c77 : i32) outs(%empty : tensor<4x4xi32>) -> tensor<4x4xi32>
  %packed = linalg.generic {indexing_maps = [#plain, affine_map<(i) -> (i floordiv 4, i mod 4)>],
                            iterator_types = ["parallel"]} ins(%x : tensor<12xi32>) outs(%fill : tensor<4x4xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<4x4xi32>
  check.expect_eq_const(%packed, dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [77, 77, 77, 77]]>
                        : tensor<4x4xi32>) : tensor<4x4xi32>
  return
}

// The consumer joined the reduction's loops although their tiles straddle its panels, which crashed the compiler.
func.func @consumer_has_panels_of_another_width() {
  %x = util.unfoldable_constant dense<2> : tensor<70x9xi32>
  %start = util.unfoldable_constant dense<1> : tensor<70xi32>
  %old = util.unfoldable_constant dense<100> : tensor<14x5xi32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                          iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<70x9xi32>) outs(%start : tensor<70xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<70xi32>
  %packed = linalg.generic {indexing_maps = [#plain, affine_map<(i) -> (i floordiv 5, i mod 5)>],
                            iterator_types = ["parallel"]} ins(%sums : tensor<70xi32>) outs(%old : tensor<14x5xi32>) {
  ^bb0(%in: i32, %out: i32):
    %rest = arith.subi %out, %in : i32
    linalg.yield %rest : i32
  } -> tensor<14x5xi32>
  check.expect_eq_const(%packed, dense<81> : tensor<14x5xi32>) : tensor<14x5xi32>
  return
}
