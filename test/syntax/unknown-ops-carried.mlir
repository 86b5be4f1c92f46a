// RUN: tensorc-opt %s --allow-unregistered-dialect --cse --canonicalize | tensorc-opt --allow-unregistered-dialect | filecheck %s

// An unknown op of a known dialect keeps its properties, its segments, and its regions however they end.
// CHECK-LABEL: func @carried(
//  CHECK-SAME:     %[[X:.+]]: i32)
//  CHECK-NEXT:   "vector.tomorrow"(%[[X]], %[[X]]) <{operandSegmentSizes = array<i32: 1, 0, 1>}> ({
//  CHECK-NEXT:     "scf.leap"()[^bb1] : () -> ()
//  CHECK-NEXT:   ^bb1:
//  CHECK-NEXT:     scf.yield %[[X]] : i32
//  CHECK-NEXT:   }, {
//  CHECK-NEXT:   }) {tag} : (i32, i32) -> i32
//  CHECK-NEXT:   "func.leave"() : () -> ()
func.func @carried(%x: i32) {
  %0 = "vector.tomorrow"(%x, %x) <{operandSegmentSizes = array<i32: 1, 0, 1>}> ({
    "scf.leap"()[^next] : () -> ()
  ^next:
    scf.yield %x : i32
  }, {}) {tag} : (i32, i32) -> i32
  "func.leave"() : () -> ()
}
