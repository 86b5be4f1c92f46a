// RUN: tensorc-opt --inline=inlining-threshold=50 %s | filecheck %s

func.func private @two_ops(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
// CHECK-LABEL: func.func @four_ops(
//   CHECK-NOT:   call
func.func @four_ops(%x: i32) -> i32 {
  %a = call @two_ops(%x) : (i32) -> i32
  %b = arith.addi %a, %x : i32
  %c = arith.muli %b, %x : i32
  return %c : i32
}
// CHECK-LABEL: func.func @three_ops(
//  CHECK-NEXT:   call @two_ops
func.func @three_ops(%x: i32) -> i32 {
  // expected-decline {{the callee has more ops than inlining-threshold allows}}
  %a = call @two_ops(%x) : (i32) -> i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}
