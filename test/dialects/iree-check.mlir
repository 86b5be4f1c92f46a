// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @expectations(%c: i1, %a: i32, %ints: tensor<4xi32>, %row: tensor<4xf32>) {
  check.expect_true(%c) : i1
  check.expect_false(%a) : i32
  check.expect_all_true(%ints) : tensor<4xi32>
  check.expect_eq(%ints, %ints) : tensor<4xi32>
  check.expect_eq_const(%ints, dense<3> : tensor<4xi32>) : tensor<4xi32>
  check.expect_almost_eq(%row, %row, atol 5.000000e-01, rtol 2.500000e-01) : tensor<4xf32>
  check.expect_almost_eq_const(%row, dense<1.000000e+00> : tensor<4xf32>) : tensor<4xf32>
  return
}
// CHECK-LABEL: func @expectations(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[A:.+]]: i32, %[[INTS:.+]]: tensor<4xi32>, %[[ROW:.+]]: tensor<4xf32>)
//  CHECK-NEXT:   check.expect_true(%[[C]]) : i1
//  CHECK-NEXT:   check.expect_false(%[[A]]) : i32
//  CHECK-NEXT:   check.expect_all_true(%[[INTS]]) : tensor<4xi32>
//  CHECK-NEXT:   check.expect_eq(%[[INTS]], %[[INTS]]) : tensor<4xi32>
//  CHECK-NEXT:   check.expect_eq_const(%[[INTS]], dense<3> : tensor<4xi32>) : tensor<4xi32>
//  CHECK-NEXT:   check.expect_almost_eq(%[[ROW]], %[[ROW]], atol 5.000000e-01, rtol 2.500000e-01) : tensor<4xf32>
//  CHECK-NEXT:   check.expect_almost_eq_const(%[[ROW]], dense<1.000000e+00> : tensor<4xf32>) : tensor<4xf32>
//  CHECK-NEXT:   return
