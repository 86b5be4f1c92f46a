// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The expected values are NumPy's.

// Updates apply in order, and an index that is masked off may be out of range.
func.func @masked_rows() {
  %updates = flow.tensor.dynamic_constant dense<[[-1, 3, -5], [2, -5, -6], [5, 1, -2], [-9, -5, 6]]> : tensor<4x3xi32> -> tensor<?x?xi32>
  %indices = flow.tensor.dynamic_constant dense<[3, 0, 99, 3]> : tensor<4xi64> -> tensor<?xi64>
  %mask = flow.tensor.dynamic_constant dense<[true, true, false, true]> : tensor<4xi1> -> tensor<?xi1>
  %init = flow.tensor.dynamic_constant dense<[[-1, 9, 8], [7, -9, -9], [1, -3, 6], [-3, -7, -7], [-4, 2, -7]]> : tensor<5x3xi32> -> tensor<?x?xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %indices, %mask : tensor<?x?xi32>, tensor<?xi64>, tensor<?xi1>) outs(%init : tensor<?x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x?xi32>
  %static0 = tensor.cast %r : tensor<?x?xi32> to tensor<5x3xi32>
  check.expect_eq_const(%static0, dense<[[3, -14, -14], [7, -9, -9], [1, -3, 6], [-11, -15, 4], [-4, 2, -7]]> : tensor<5x3xi32>) : tensor<5x3xi32>
  return
}

func.func @swapped_coordinates() {
  %updates = util.unfoldable_constant dense<[[6, -4], [-4, 3]]> : tensor<2x2xi32>
  %indices = util.unfoldable_constant dense<[[[2, 0], [1, 1]], [[2, 0], [0, 1]]]> : tensor<2x2x2xi32>
  %init = util.unfoldable_constant dense<[[7, -1, 6], [-4, -7, 6]]> : tensor<2x3xi32>
  %r = iree_linalg_ext.scatter dimension_map = [1, 0] unique_indices(false)
      ins(%updates, %indices : tensor<2x2xi32>, tensor<2x2x2xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x3xi32>
  check.expect_eq_const(%r, dense<[[7, -1, 8], [-1, -11, 6]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

// In the older form a slice may span the indexed axis too.
func.func @overlapping_blocks() {
  %updates = util.unfoldable_constant dense<[[[5, 5], [7, 0]], [[-6, 2], [1, -2]]]> : tensor<2x2x2xi32>
  %indices = util.unfoldable_constant dense<[[2], [1]]> : tensor<2x1xi32>
  %init = util.unfoldable_constant dense<0> : tensor<4x3xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %indices : tensor<2x2x2xi32>, tensor<2x1xi32>) outs(%init : tensor<4x3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x3xi32>
  check.expect_eq_const(%r, dense<[[0, 0, 0], [-6, 2, 0], [6, 3, 0], [7, 0, 0]]> : tensor<4x3xi32>) : tensor<4x3xi32>
  return
}

func.func @gather_rows() {
  %x = flow.tensor.dynamic_constant dense<[[3, -4, 2], [6, -8, -1], [3, -9, 3], [8, 6, 4]]> : tensor<4x3xi32> -> tensor<?x?xi32>
  %indices = util.unfoldable_constant dense<[[3, 0], [2, 3]]> : tensor<2x2xi32>
  %init = util.unfoldable_constant dense<0> : tensor<2x2x3xi32>
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %indices : tensor<?x?xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2x3xi32>) -> tensor<2x2x3xi32>
  check.expect_eq_const(%r, dense<[[[8, 6, 4], [3, -4, 2]], [[3, -9, 3], [8, 6, 4]]]> : tensor<2x2x3xi32>) : tensor<2x2x3xi32>
  return
}

func.func @masked_gather() {
  %x = util.unfoldable_constant dense<[[3, -4, 2], [6, -8, -1], [3, -9, 3], [8, 6, 4]]> : tensor<4x3xi32>
  %indices = util.unfoldable_constant dense<[[2, 3], [-1, 9], [0, 1]]> : tensor<3x2xi32>
  %mask = util.unfoldable_constant dense<[true, false, true]> : tensor<3xi1>
  %init = util.unfoldable_constant dense<50> : tensor<3xi32>
  %r = iree_linalg_ext.gather dimension_map = [1, 0] ins(%x, %indices, %mask : tensor<4x3xi32>, tensor<3x2xi32>, tensor<3xi1>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%r, dense<[4, 50, 6]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @map_store() {
  %x = util.unfoldable_constant dense<[6, -3, -3, -8, 4]> : tensor<5xi32>
  %init = util.unfoldable_constant dense<50> : tensor<9xi32>
  %r = iree_linalg_ext.map_store %x into %init {
  ^bb0(%i: index):
    %c3 = arith.constant 3 : index
    %twice = arith.addi %i, %i : index
    %is_on = arith.cmpi ult, %i, %c3 : index
    iree_linalg_ext.yield %twice, %is_on : index, i1
  } : tensor<5xi32> into tensor<9xi32> -> tensor<9xi32>
  check.expect_eq_const(%r, dense<[6, 50, -3, 50, -3, 50, 50, 50, 50]> : tensor<9xi32>) : tensor<9xi32>
  return
}

func.func @map_load() {
  %x = util.unfoldable_constant dense<[6, -3, -3, -8, 4]> : tensor<5xi32>
  %init = util.unfoldable_constant dense<0> : tensor<9xi32>
  %r = iree_linalg_ext.map_load %x into %init {
  ^bb0(%i: index):
    %c2 = arith.constant 2 : index
    %shifted = arith.subi %i, %c2 : index
    %padding = arith.constant 50 : i32
    iree_linalg_ext.yield %shifted, %padding : index, i32
  } : tensor<5xi32> into tensor<9xi32> -> tensor<9xi32>
  check.expect_eq_const(%r, dense<[50, 50, 6, -3, -3, -8, 4, 50, 50]> : tensor<9xi32>) : tensor<9xi32>
  return
}
