// RUN: tensorc-opt --split-input-file --external-pass='sed s/arith.muli.%%arg0,.%%c2_i32/arith.addi\ %%arg0,%%arg0/' %s | filecheck %s

func.func @doubles(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %twice = arith.muli %x, %two : i32
  return %twice : i32
}
// CHECK-LABEL: func @doubles(
//  CHECK-SAME:     %[[X:.+]]: i32)
//       CHECK:   %[[SUM:.+]] = arith.addi %[[X]], %[[X]]
//       CHECK:   return %[[SUM]]

// -----
// The command finds nothing to change, and the module keeps its name and its attributes.
module @kept attributes {note = 1 : i32} {
  func.func @squares(%x: i32) -> i32 {
    %square = arith.muli %x, %x : i32
    return %square : i32
  }
}
// CHECK-LABEL: module @kept attributes {note = 1 : i32}
//       CHECK:   func @squares(%[[X:.+]]: i32)
//       CHECK:   %[[SQUARE:.+]] = arith.muli %[[X]], %[[X]]
//       CHECK:   return %[[SQUARE]]
