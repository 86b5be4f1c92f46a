// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// A common consumer merged two groups that each insert into %dest. Only one result can be tied to it, and the other
// got nothing but its slice.

#row_sums = {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
             iterator_types = ["parallel", "reduction"]}

func.func @both_results_keep_the_destination() {
  %a = util.unfoldable_constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %b = util.unfoldable_constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
  %dest = util.unfoldable_constant dense<[-1, -2, -3, -4, -5]> : tensor<5xi32>
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %x = linalg.generic #row_sums ins(%a : tensor<2x2xi32>) outs(%zeros : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  %y = linalg.generic #row_sums ins(%b : tensor<2x2xi32>) outs(%zeros : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  %front = tensor.insert_slice %x into %dest[0] [2] [1] : tensor<2xi32> into tensor<5xi32>
  %back = tensor.insert_slice %y into %dest[3] [2] [1] : tensor<2xi32> into tensor<5xi32>
  %both = arith.addi %x, %y : tensor<2xi32>
  check.expect_eq_const(%front, dense<[3, 7, -3, -4, -5]> : tensor<5xi32>) : tensor<5xi32>
  check.expect_eq_const(%back, dense<[-1, -2, -3, 30, 70]> : tensor<5xi32>) : tensor<5xi32>
  check.expect_eq_const(%both, dense<[33, 77]> : tensor<2xi32>) : tensor<2xi32>
  return
}
