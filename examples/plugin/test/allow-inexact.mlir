// RUN: tensorc-opt --load-pass-plugin=%S/../my_plugin.py --divide-to-multiply=allow-inexact --verify-diagnostics %s \
// RUN:   | filecheck %s

func.func @inexact(%x: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  // expected-warning @below {{may change in its last bit}}
  %quotient = arith.divf %x, %three : f32
  return %quotient : f32
}
// CHECK-LABEL: func.func @inexact(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32 {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.333333343 : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[X]], %[[CST]] : f32
//  CHECK-NEXT:   return %[[MULF]] : f32
//  CHECK-NEXT: }
