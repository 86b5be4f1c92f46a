// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func private @declared(f32 {my.note}, i32) -> (f32 {my.unit = 1 : i8})
func.func @calls(%x: f32, %a: i32 {my.tag = "a"}) -> (f32, i32) attributes {entry} {
  %r = call @declared(%x, %a) : (f32, i32) -> f32
  return %r, %a : f32, i32
}
// CHECK-LABEL: func private @declared(
//  CHECK-SAME:     f32 {my.note}, i32) -> (f32 {my.unit = 1 : i8})
// CHECK-LABEL: func @calls(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[A:.+]]: i32 {my.tag = "a"}) -> (f32, i32) attributes {entry}
//  CHECK-NEXT:   %[[R:.+]] = call @declared(%[[X]], %[[A]]) : (f32, i32) -> f32
//  CHECK-NEXT:   return %[[R]], %[[A]] : f32, i32

// -----
module @outer attributes {tensorc.note = 1 : i32} {
  module {
  }
}
//       CHECK: module @outer attributes {tensorc.note = 1 : i32} {
//  CHECK-NEXT:   module {
//  CHECK-NEXT:   }

// -----
func @older_spelling() {
  std.return
}
// CHECK-LABEL: func @older_spelling(
//  CHECK-NEXT:   return

// -----
func.func @poison(%c: i1) {
  %r = ub.poison : vector<4xf32>
  cf.assert %c, "holds"
  return
}
// CHECK-LABEL: func @poison(
//  CHECK-SAME:     %[[C:.+]]: i1)
//  CHECK-NEXT:   %{{.+}} = ub.poison : vector<4xf32>
//  CHECK-NEXT:   cf.assert %[[C]], "holds"
//  CHECK-NEXT:   return
