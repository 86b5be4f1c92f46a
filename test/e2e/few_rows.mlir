// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Dispatches have versions for few rows and for short ones. Each is reached here, and so are the sizes around them.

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

// Element (i, j) is i + j, and each row is centered on its own sum, n i + n (n - 1) / 2.
func.func private @check_short_rows(%length: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c37 = arith.constant 37 : index
  %zero = arith.constant 0 : i32
  %m, %n = util.optimization_barrier %c37, %length : index, index
  %empty = tensor.empty(%m, %n) : tensor<?x?xi32>
  %x, %expected = linalg.generic {indexing_maps = [#rows, #rows], iterator_types = ["parallel", "parallel"]}
      outs(%empty, %empty : tensor<?x?xi32>, tensor<?x?xi32>) {
  ^bb0(%unused: i32, %also_unused: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %element = arith.addi %i, %j : index
    %last = arith.subi %n, %c1 : index
    %twice = arith.muli %n, %last : index
    %triangle = arith.divui %twice, %c2 : index
    %offsets = arith.muli %n, %i : index
    %sum = arith.addi %offsets, %triangle : index
    %centered = arith.subi %element, %sum : index
    %first = arith.index_cast %element : index to i32
    %second = arith.index_cast %centered : index to i32
    linalg.yield %first, %second : i32, i32
  } -> (tensor<?x?xi32>, tensor<?x?xi32>)
  %input = util.optimization_barrier %x : tensor<?x?xi32>
  %sums_empty = tensor.empty(%m) : tensor<?xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%sums_empty : tensor<?xi32>) -> tensor<?xi32>
  %sums = linalg.reduce { arith.addi } ins(%input : tensor<?x?xi32>) outs(%zeros : tensor<?xi32>) dimensions = [1]
  %spread = linalg.broadcast ins(%sums : tensor<?xi32>) outs(%empty : tensor<?x?xi32>) dimensions = [1]
  %centered = linalg.sub ins(%input, %spread : tensor<?x?xi32>, tensor<?x?xi32>) outs(%empty : tensor<?x?xi32>) -> tensor<?x?xi32>
  check.expect_eq(%centered, %expected) : tensor<?x?xi32>
  return
}

func.func @each_length_of_rows() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c19 = arith.constant 19 : index
  scf.for %n = %c0 to %c19 step %c1 {
    func.call @check_short_rows(%n) : (index) -> ()
  }
  return
}
