// RUN: tensorc-opt --load-pass-plugin=%S/../my_plugin.py --split-input-file --divide-to-multiply %s \
// RUN:   --verify-semantics --explain --verify-diagnostics=only-expected | filecheck %s

func.func @power_of_two(%x: f32) -> f32 {
  %four = arith.constant 4.0 : f32
  // expected-remark @below {{'arith.divf' made a product}}
  %quotient = arith.divf %x, %four : f32
  return %quotient : f32
}
// CHECK-LABEL: func.func @power_of_two(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32 {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 2.500000e-01 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[X]], %[[CST]] : f32
//  CHECK-NEXT:   return %[[MULF]] : f32
//  CHECK-NEXT: }

// -----
// A third has to be rounded, so the product would differ.
func.func @inexact(%x: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  // expected-remark @below {{not made a product: 1 / 3 is not exact}}
  %quotient = arith.divf %x, %three : f32
  return %quotient : f32
}
// CHECK-LABEL: func.func @inexact(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32 {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:   %[[DIVF:.+]] = arith.divf %[[X]], %[[CST]] : f32
//  CHECK-NEXT:   return %[[DIVF]] : f32
//  CHECK-NEXT: }
