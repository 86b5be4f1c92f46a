// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

#kj_to_jk = affine_map<(k, j) -> (j, k)>
#kj = affine_map<(k, j) -> (k, j)>
#ijk_to_ik = affine_map<(i, j, k) -> (i, k)>
#ijk_to_kj = affine_map<(i, j, k) -> (k, j)>
#ijk_to_ij = affine_map<(i, j, k) -> (i, j)>
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_ji = affine_map<(i, j) -> (j, i)>
#bik_to_bix2_plus_k = affine_map<(b, i, k) -> (b, i * 2 + k)>
#bik_to_k = affine_map<(b, i, k) -> (k)>
#bik_to_bi = affine_map<(b, i, k) -> (b, i)>

func.func @transposed_widened_operand() {
  %x = util.unfoldable_constant dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi32>
  %w = util.unfoldable_constant dense<[[1, -1, 2], [0, 3, 1]]> : tensor<2x3xi8>
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<3x2xi32>
  %turned = linalg.generic {indexing_maps = [#kj_to_jk, #kj], iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<2x3xi8>) outs(%empty : tensor<3x2xi32>) {
  ^bb0(%a: i8, %out: i32):
    %s = arith.extsi %a : i8 to i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  %empty2 = tensor.empty() : tensor<2x2xi32>
  %init = linalg.fill ins(%zero : i32) outs(%empty2 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [#ijk_to_ik, #ijk_to_kj, #ijk_to_ij], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %turned : tensor<2x3xi32>, tensor<3x2xi32>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %out, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x2xi32>
  check.expect_eq_const(%r, dense<[[3, 5], [9, 17]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

func.func @index_through_reshape() {
  %x = util.unfoldable_constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : tensor<12xi32>
  %empty = tensor.empty() : tensor<12xi32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<12xi32>) outs(%empty : tensor<12xi32>) {
  ^bb0(%a: i32, %out: i32):
    %n = linalg.index 0 : index
    %m = arith.index_cast %n : index to i32
    %s = arith.muli %a, %m : i32
    linalg.yield %s : i32
  } -> tensor<12xi32>
  %rows = tensor.expand_shape %p [[0, 1]] output_shape [3, 4] : tensor<12xi32> into tensor<3x4xi32>
  %empty2 = tensor.empty() : tensor<3x4xi32>
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<3x4xi32>) outs(%empty2 : tensor<3x4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i32
    %s = arith.addi %a, %m : i32
    linalg.yield %s : i32
  } -> tensor<3x4xi32>
  check.expect_eq_const(%r, dense<[[0, 2, 6, 12], [16, 26, 38, 52], [64, 82, 102, 124]]> : tensor<3x4xi32>) : tensor<3x4xi32>
  return
}

func.func @index_through_strided_slice() {
  %x = util.unfoldable_constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : tensor<12xi32>
  %empty = tensor.empty() : tensor<12xi32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<12xi32>) outs(%empty : tensor<12xi32>) {
  ^bb0(%a: i32, %out: i32):
    %n = linalg.index 0 : index
    %m = arith.index_cast %n : index to i32
    %s = arith.muli %a, %m : i32
    linalg.yield %s : i32
  } -> tensor<12xi32>
  %r = tensor.extract_slice %p[2] [3] [4] : tensor<12xi32> to tensor<3xi32>
  check.expect_eq_const(%r, dense<[4, 36, 100]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @shared_producer_read_transposed() {
  %x = util.unfoldable_constant dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%empty : tensor<2x3xi32>) {
  ^bb0(%a: i32, %out: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %empty2 = tensor.empty() : tensor<3x2xi32>
  %r = linalg.generic {indexing_maps = [#ij_to_ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<2x3xi32>) outs(%empty2 : tensor<3x2xi32>) {
  ^bb0(%a: i32, %out: i32):
    %s = arith.addi %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  check.expect_eq_const(%r, dense<[[0, 18], [2, 32], [8, 50]]> : tensor<3x2xi32>) : tensor<3x2xi32>
  check.expect_eq_const(%p, dense<[[0, 1, 4], [9, 16, 25]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

// The one window leaves the last element out.
func.func @single_window_with_spare_element() {
  %x = util.unfoldable_constant dense<[[1, 2, 4, 100]]> : tensor<1x4xi32>
  %init = util.unfoldable_constant dense<[[10]]> : tensor<1x1xi32>
  %window = tensor.empty() : tensor<3xi32>
  %r = linalg.generic {indexing_maps = [#bik_to_bix2_plus_k, #bik_to_k, #bik_to_bi], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %window : tensor<1x4xi32>, tensor<3xi32>) outs(%init : tensor<1x1xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %s = arith.addi %out, %a : i32
    linalg.yield %s : i32
  } -> tensor<1x1xi32>
  check.expect_eq_const(%r, dense<[[17]]> : tensor<1x1xi32>) : tensor<1x1xi32>
  return
}

func.func @dispatch_region() {
  %x = util.unfoldable_constant dense<[1, 2, 3]> : tensor<3xi32>
  %results:2 = flow.dispatch.region -> (tensor<3xi32>, tensor<3xi32>) {
    %squares = arith.muli %x, %x : tensor<3xi32>
    flow.return %squares, %x : tensor<3xi32>, tensor<3xi32>
  }
  %difference = arith.subi %results#0, %results#1 : tensor<3xi32>
  check.expect_eq_const(%difference, dense<[0, 2, 6]> : tensor<3xi32>) : tensor<3xi32>
  return
}
