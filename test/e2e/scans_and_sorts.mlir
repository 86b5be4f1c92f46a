// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The expected values are NumPy's.

func.func @inclusive_scan_down() {
  %x = flow.tensor.dynamic_constant dense<[
    [5, 5, 1, 2, 6],
    [-1, 8, 7, -2, -2],
    [4, 8, -8, -8, -5],
    [-1, -6, 0, 1, 9]]> : tensor<4x5xi32> -> tensor<?x?xi32>
  %init = flow.tensor.dynamic_constant dense<0> : tensor<4x5xi32> -> tensor<?x?xi32>
  %start = flow.tensor.dynamic_constant dense<[5, -5, 5, 6, 3]> : tensor<5xi32> -> tensor<?xi32>
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true)
      ins(%x : tensor<?x?xi32>) outs(%init, %start : tensor<?x?xi32>, tensor<?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x?xi32>, tensor<?xi32>
  %static0 = tensor.cast %r#0 : tensor<?x?xi32> to tensor<4x5xi32>
  check.expect_eq_const(%static0, dense<[
    [5, 5, 1, 2, 6],
    [6, -3, -6, 4, 8],
    [2, -11, 2, 12, 13],
    [3, -5, 2, 11, 4]]> : tensor<4x5xi32>) : tensor<4x5xi32>
  %static1 = tensor.cast %r#1 : tensor<?xi32> to tensor<5xi32>
  check.expect_eq_const(%static1, dense<[3, -5, 2, 11, 4]> : tensor<5xi32>) : tensor<5xi32>
  return
}

func.func @exclusive_scan_down() {
  %x = util.unfoldable_constant dense<[
    [5, 5, 1, 2, 6],
    [-1, 8, 7, -2, -2],
    [4, 8, -8, -8, -5],
    [-1, -6, 0, 1, 9]]> : tensor<4x5xi32>
  %init = util.unfoldable_constant dense<0> : tensor<4x5xi32>
  %start = util.unfoldable_constant dense<[3, -4, 4, -7, 2]> : tensor<5xi32>
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(false)
      ins(%x : tensor<4x5xi32>) outs(%init, %start : tensor<4x5xi32>, tensor<5xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x5xi32>, tensor<5xi32>
  check.expect_eq_const(%r#0, dense<[
    [3, -4, 4, -7, 2],
    [-2, -9, 3, -9, -4],
    [-1, -17, -4, -7, -2],
    [-5, -25, 4, 1, 3]]> : tensor<4x5xi32>) : tensor<4x5xi32>
  check.expect_eq_const(%r#1, dense<[-5, -25, 4, 1, 3]> : tensor<5xi32>) : tensor<5xi32>
  return
}

func.func @inclusive_scan_across() {
  %x = util.unfoldable_constant dense<[
    [5, 5, 1, 2, 6],
    [-1, 8, 7, -2, -2],
    [4, 8, -8, -8, -5],
    [-1, -6, 0, 1, 9]]> : tensor<4x5xi32>
  %init = util.unfoldable_constant dense<0> : tensor<4x5xi32>
  %start = util.unfoldable_constant dense<[8, 9, -4, -3]> : tensor<4xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true)
      ins(%x : tensor<4x5xi32>) outs(%init, %start : tensor<4x5xi32>, tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x5xi32>, tensor<4xi32>
  check.expect_eq_const(%r#0, dense<[
    [5, 0, -1, -3, -9],
    [-1, -9, -16, -14, -12],
    [4, -4, 4, 12, 17],
    [-1, 5, 5, 4, -5]]> : tensor<4x5xi32>) : tensor<4x5xi32>
  check.expect_eq_const(%r#1, dense<[-9, -12, 17, -5]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @exclusive_scan_across() {
  %x = flow.tensor.dynamic_constant dense<[
    [5, 5, 1, 2, 6],
    [-1, 8, 7, -2, -2],
    [4, 8, -8, -8, -5],
    [-1, -6, 0, 1, 9]]> : tensor<4x5xi32> -> tensor<?x?xi32>
  %init = flow.tensor.dynamic_constant dense<0> : tensor<4x5xi32> -> tensor<?x?xi32>
  %start = flow.tensor.dynamic_constant dense<[2, -2, 4, -6]> : tensor<4xi32> -> tensor<?xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(false)
      ins(%x : tensor<?x?xi32>) outs(%init, %start : tensor<?x?xi32>, tensor<?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x?xi32>, tensor<?xi32>
  %static0 = tensor.cast %r#0 : tensor<?x?xi32> to tensor<4x5xi32>
  check.expect_eq_const(%static0, dense<[
    [2, -3, -8, -9, -11],
    [-2, -1, -9, -16, -14],
    [4, 0, -8, 0, 8],
    [-6, -5, 1, 1, 0]]> : tensor<4x5xi32>) : tensor<4x5xi32>
  %static1 = tensor.cast %r#1 : tensor<?xi32> to tensor<4xi32>
  check.expect_eq_const(%static1, dense<[-11, -14, 8, 0]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @stable_sort_with_strict_comparison() {
  %keys = flow.tensor.dynamic_constant dense<[[0, 0, 1, 0, 1, 3, 3, 3, 2, 0, 2], [2, 3, 1, 0, 2, 1, 2, 1, 1, 0, 3]]> : tensor<2x11xi32> -> tensor<?x?xi32>
  %positions = flow.tensor.dynamic_constant dense<[
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]]> : tensor<2x11xi8> -> tensor<?x?xi8>
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%keys, %positions : tensor<?x?xi32>, tensor<?x?xi8>) {
  ^bb0(%a: i32, %b: i32, %i: i8, %j: i8):
    %c = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<?x?xi32>, tensor<?x?xi8>
  %static0 = tensor.cast %r#0 : tensor<?x?xi32> to tensor<2x11xi32>
  check.expect_eq_const(%static0, dense<[[0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3], [0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3]]> : tensor<2x11xi32>) : tensor<2x11xi32>
  %static1 = tensor.cast %r#1 : tensor<?x?xi8> to tensor<2x11xi8>
  check.expect_eq_const(%static1, dense<[
    [0, 1, 3, 9, 2, 4, 8, 10, 5, 6, 7],
    [3, 9, 2, 5, 7, 8, 0, 4, 6, 1, 10]]> : tensor<2x11xi8>) : tensor<2x11xi8>
  return
}

func.func @stable_sort_with_loose_comparison() {
  %keys = util.unfoldable_constant dense<[[0, 0, 1, 0, 1, 3, 3, 3, 2, 0, 2], [2, 3, 1, 0, 2, 1, 2, 1, 1, 0, 3]]> : tensor<2x11xi32>
  %positions = util.unfoldable_constant dense<[
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]]> : tensor<2x11xi8>
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%keys, %positions : tensor<2x11xi32>, tensor<2x11xi8>) {
  ^bb0(%a: i32, %b: i32, %i: i8, %j: i8):
    %c = arith.cmpi sge, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<2x11xi32>, tensor<2x11xi8>
  check.expect_eq_const(%r#0, dense<[[3, 3, 3, 2, 2, 1, 1, 0, 0, 0, 0], [3, 3, 2, 2, 2, 1, 1, 1, 1, 0, 0]]> : tensor<2x11xi32>) : tensor<2x11xi32>
  check.expect_eq_const(%r#1, dense<[
    [5, 6, 7, 8, 10, 2, 4, 0, 1, 3, 9],
    [1, 10, 0, 4, 6, 2, 5, 7, 8, 3, 9]]> : tensor<2x11xi8>) : tensor<2x11xi8>
  return
}

func.func @sort_columns() {
  %x = util.unfoldable_constant dense<[
    [1.0, -0.25],
    [-1.25, 0.5],
    [-0.25, 0.5],
    [-1.75, -1.25],
    [1.0, -1.75]]> : tensor<5x2xf32>
  %init = util.unfoldable_constant dense<0.0> : tensor<5x2xf32>
  %r = iree_linalg_ext.sort dimension(0) ins(%x : tensor<5x2xf32>) outs(%init : tensor<5x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<5x2xf32>
  check.expect_almost_eq_const(%r, dense<[
    [1.0, 0.5],
    [1.0, 0.5],
    [-0.25, -0.25],
    [-1.25, -1.25],
    [-1.75, -1.75]]> : tensor<5x2xf32>) : tensor<5x2xf32>
  return
}

// Ties go to the lower index, and NaN beats nothing.
func.func @top_k() {
  %x = flow.tensor.dynamic_constant dense<[
    [1.0, 5.0, 0x7FC00000, 5.0, 2.0, 7.0, 5.0],
    [3.0, 3.0, 3.0, 3.0, -1.0, 3.0, 4.0]]> : tensor<2x7xf32> -> tensor<?x?xf32>
  %values = flow.tensor.dynamic_constant dense<0xFF800000> : tensor<2x3xf32> -> tensor<?x?xf32>
  %indices = flow.tensor.dynamic_constant dense<0> : tensor<2x3xi32> -> tensor<?x?xi32>
  %r:2 = iree_linalg_ext.topk dimension(1) ins(%x : tensor<?x?xf32>) outs(%values, %indices : tensor<?x?xf32>, tensor<?x?xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<?x?xf32>, tensor<?x?xi32>
  %static0 = tensor.cast %r#0 : tensor<?x?xf32> to tensor<2x3xf32>
  check.expect_almost_eq_const(%static0, dense<[[7.0, 5.0, 5.0], [4.0, 3.0, 3.0]]> : tensor<2x3xf32>) : tensor<2x3xf32>
  %static1 = tensor.cast %r#1 : tensor<?x?xi32> to tensor<2x3xi32>
  check.expect_eq_const(%static1, dense<[[5, 1, 3], [6, 0, 1]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

func.func @top_values() {
  %x = util.unfoldable_constant dense<[[0.75, -0.5], [-2.0, 1.0], [0.75, 1.25], [1.75, 1.0], [1.5, -1.75]]> : tensor<5x2xf32>
  %values = util.unfoldable_constant dense<0xFF800000> : tensor<2x2xf32>
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<5x2xf32>) outs(%values : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2x2xf32>
  check.expect_almost_eq_const(%r, dense<[[1.75, 1.25], [1.5, 1.0]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  return
}

func.func @first_maximum() {
  %x = util.unfoldable_constant dense<[
    [3.0, 3.0, 2.0, 3.0, 2.0, 3.0, 3.0],
    [2.0, 3.0, 3.0, 1.0, 0.0, 0.0, 0.0],
    [1.0, 0.0, 1.0, 1.0, 2.0, 0.0, 3.0]]> : tensor<3x7xf32>
  %values = util.unfoldable_constant dense<0xFF800000> : tensor<3xf32>
  %indices = util.unfoldable_constant dense<0> : tensor<3xi32>
  %base = arith.constant 100 : index
  %r:2 = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<3x7xf32>) outs(%values, %indices : tensor<3xf32>, tensor<3xi32>)
      index_base(%base : index) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xf32>, tensor<3xi32>
  check.expect_almost_eq_const(%r#0, dense<3.0> : tensor<3xf32>) : tensor<3xf32>
  check.expect_eq_const(%r#1, dense<[100, 101, 106]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @given_indices() {
  %x = flow.tensor.dynamic_constant dense<[
    [3.0, 3.0, 2.0, 3.0, 2.0, 3.0, 3.0],
    [2.0, 3.0, 3.0, 1.0, 0.0, 0.0, 0.0],
    [1.0, 0.0, 1.0, 1.0, 2.0, 0.0, 3.0]]> : tensor<3x7xf32> -> tensor<?x?xf32>
  %given = flow.tensor.dynamic_constant dense<[
    [26, 96, 60, 31, 13, 37, 62],
    [19, 24, 20, 70, 17, 11, 50],
    [37, 60, 93, 86, 57, 67, 82]]> : tensor<3x7xi64> -> tensor<?x?xi64>
  %values = flow.tensor.dynamic_constant dense<0xFF800000> : tensor<7xf32> -> tensor<?xf32>
  %indices = flow.tensor.dynamic_constant dense<0> : tensor<7xi64> -> tensor<?xi64>
  %r:2 = iree_linalg_ext.arg_compare dimension(0) ins(%x, %given : tensor<?x?xf32>, tensor<?x?xi64>) outs(%values, %indices : tensor<?xf32>, tensor<?xi64>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<?xf32>, tensor<?xi64>
  %static0 = tensor.cast %r#0 : tensor<?xf32> to tensor<7xf32>
  check.expect_almost_eq_const(%static0, dense<[3.0, 3.0, 3.0, 3.0, 2.0, 3.0, 3.0]> : tensor<7xf32>) : tensor<7xf32>
  %static1 = tensor.cast %r#1 : tensor<?xi64> to tensor<7xi64>
  check.expect_eq_const(%static1, dense<[26, 96, 20, 31, 13, 37, 62]> : tensor<7xi64>) : tensor<7xi64>
  return
}
