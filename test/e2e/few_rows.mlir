// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// A product with a dynamic number of rows has versions for one row, for a few and for more.

#rows = affine_map<(i, j) -> (i, j)>

// Row i holds i + 1 throughout, and column j of the weights j, so the product is 96 (i + 1) j.
func.func private @check_rows(%n: index) {
  %rows = util.optimization_barrier %n : index
  %zero = arith.constant 0.0 : f32
  %c1 = arith.constant 1 : index
  %c96 = arith.constant 96 : index
  %x_empty = tensor.empty(%rows) : tensor<?x96xf16>
  %x = linalg.generic {indexing_maps = [#rows], iterator_types = ["parallel", "parallel"]} outs(%x_empty : tensor<?x96xf16>) {
  ^bb0(%unused: f16):
    %i = linalg.index 0 : index
    %next = arith.addi %i, %c1 : index
    %integer = arith.index_cast %next : index to i32
    %element = arith.sitofp %integer : i32 to f16
    linalg.yield %element : f16
  } -> tensor<?x96xf16>
  %w_empty = tensor.empty() : tensor<96x203xf16>
  %w = linalg.generic {indexing_maps = [#rows], iterator_types = ["parallel", "parallel"]} outs(%w_empty : tensor<96x203xf16>) {
  ^bb0(%unused: f16):
    %j = linalg.index 1 : index
    %integer = arith.index_cast %j : index to i32
    %element = arith.sitofp %integer : i32 to f16
    linalg.yield %element : f16
  } -> tensor<96x203xf16>
  %empty = tensor.empty(%rows) : tensor<?x203xf32>
  %expected = linalg.generic {indexing_maps = [#rows], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<?x203xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %next = arith.addi %i, %c1 : index
    %term = arith.muli %next, %j : index
    %sum = arith.muli %term, %c96 : index
    %integer = arith.index_cast %sum : index to i32
    %element = arith.sitofp %integer : i32 to f32
    linalg.yield %element : f32
  } -> tensor<?x203xf32>
  %left = util.optimization_barrier %x : tensor<?x96xf16>
  %right = util.optimization_barrier %w : tensor<96x203xf16>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x203xf32>) -> tensor<?x203xf32>
  %product = linalg.matmul ins(%left, %right : tensor<?x96xf16>, tensor<96x203xf16>) outs(%zeros : tensor<?x203xf32>) -> tensor<?x203xf32>
  check.expect_eq(%product, %expected) : tensor<?x203xf32>
  return
}

func.func @each_count_of_rows() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.for %n = %c0 to %c7 step %c1 {
    func.call @check_rows(%n) : (index) -> ()
  }
  return
}
