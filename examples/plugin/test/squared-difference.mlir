// RUN: tensorc-opt --load-pass-plugin=%S/../my_plugin.py --lower-my-ops --verify-semantics %s | filecheck %s
// RUN: tensorc-run --load-pass-plugin=%S/../my_plugin.py --check --interpret %s
// RUN: tensorc-run --load-pass-plugin=%S/../my_plugin.py --check %s

func.func @values() {
  %a = util.unfoldable_constant dense<[1.0, 5.0, -2.0]> : tensor<3xf32>
  %b = util.unfoldable_constant dense<[3.0, 2.0, -2.0]> : tensor<3xf32>
  %squares = my.squared_difference %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%squares, dense<[4.0, 9.0, 0.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}
// CHECK-LABEL: func.func @values() {
//  CHECK-NEXT:   %[[UNFOLDABLE_CONSTANT:.+]] = util.unfoldable_constant dense<[1.000000e+00, 5.000000e+00,
//  CHECK-SAME:       -2.000000e+00]> : tensor<3xf32>
//  CHECK-NEXT:   %[[UNFOLDABLE_CONSTANT_1:.+]] = util.unfoldable_constant dense<[3.000000e+00, 2.000000e+00,
//  CHECK-SAME:       -2.000000e+00]> : tensor<3xf32>
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[UNFOLDABLE_CONSTANT]], %[[UNFOLDABLE_CONSTANT_1]] : tensor<3xf32>
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[SUBF]], %[[SUBF]] : tensor<3xf32>
//  CHECK-NEXT:   check.expect_eq_const(%[[MULF]], dense<[4.000000e+00, 9.000000e+00, 0.000000e+00]>
//  CHECK-SAME:       : tensor<3xf32>) : tensor<3xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
