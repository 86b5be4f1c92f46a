// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// The second loop may not run.
func.func @yields_from_outside(%a: i32, %b: i32, %n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  // expected-decline {{the loop computes each result, or may not run}}
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  return %r, %s : i32, i32
}
// CHECK-LABEL: func.func @yields_from_outside(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: i32, %[[B:[a-z0-9_]+]]: i32, %[[N:[a-z0-9_]+]]: index) -> (i32, i32) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[N]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[A]]) -> (i32) {
//  CHECK-NEXT:     scf.yield %[[B]] : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[B]], %[[FOR]] : i32, i32
//  CHECK-NEXT: }

// -----
func.func @while_values(%step: i8) -> (i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c9 = arith.constant 9 : i8
  // expected-decline {{every value is used}}
  // expected-decline {{every value may change, and is passed on once}}
  %r:4 = scf.while (%i = %c0, %same = %step) : (i8, i8) -> (i8, i8, i8, i1) {
    %more = arith.cmpi ult, %i, %c9 : i8
    scf.condition(%more) %i, %i, %same, %more : i8, i8, i8, i1
  } do {
  ^bb0(%i: i8, %again: i8, %same: i8, %more: i1):
    %one = arith.extui %more : i1 to i8
    %next = arith.addi %again, %one : i8
    scf.yield %next, %same : i8, i8
  }
  return %r#0, %r#1, %r#2 : i8, i8, i8
}
// CHECK-LABEL: func.func @while_values(
//  CHECK-SAME:     %[[STEP:.+]]: i8) -> (i8, i8, i8) {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[C9_I8:.+]] = arith.constant 9 : i8
//  CHECK-NEXT:   %[[C1_I8:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[WHILE:.+]] = scf.while (%[[ARG1:.+]] = %[[C0_I8]]) : (i8) -> i8 {
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi ult, %[[ARG1]], %[[C9_I8]] : i8
//  CHECK-NEXT:     scf.condition(%[[CMPI]]) %[[ARG1]] : i8
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%[[ARG1_1:.+]]: i8):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG1_1]], %[[C1_I8]] : i8
//  CHECK-NEXT:     scf.yield %[[ADDI]] : i8
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[WHILE]], %[[WHILE]], %[[STEP]] : i8, i8, i8
//  CHECK-NEXT: }

// -----
func.func @unit_loop_of_forall(%a: memref<4x3xindex>) {
  scf.forall (%i, %j) = (2, 0) to (3, 3) step (1, 1) {
    memref.store %j, %a[%i, %j] : memref<4x3xindex>
  }
  return
}
// CHECK-LABEL: func.func @unit_loop_of_forall(
//  CHECK-SAME:     %[[A:.+]]: memref<4x3xindex>) {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   scf.forall (%[[ARG1:.+]]) in (3) {
//  CHECK-NEXT:     memref.store %[[ARG1]], %[[A]][%[[C2]], %[[ARG1]]] : memref<4x3xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @short_parallels(%a: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %once = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%a) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %difference = arith.subi %x, %y : index
      scf.reduce.return %difference : index
    }
  }
  %never = scf.parallel (%i) = (%c2) to (%c2) step (%c1) init (%a) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      scf.reduce.return %y : index
    }
  }
  return %once, %never : index, index
}
// CHECK-LABEL: func.func @short_parallels(
//  CHECK-SAME:     %[[A:.+]]: index) -> (index, index) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[A]], %[[C1]] : index
//  CHECK-NEXT:   return %[[SUBI]], %[[A]] : index, index
//  CHECK-NEXT: }

// -----
// The second nest is a triangle.
func.func @nested_parallels(%a: memref<3x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{every loop may have several trips, or is mapped to processors}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c4) step (%c1) {
      memref.store %j, %a[%i, %j] : memref<3x4xindex>
    }
  }
  // expected-decline {{the inner bounds depend on the outer loops, or an inner step may be invalid}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    // expected-decline {{the body is not just another scf.parallel, or there is a reduction}}
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      memref.store %i, %a[%i, %j] : memref<3x4xindex>
    }
  }
  return
}
// CHECK-LABEL: func.func @nested_parallels(
//  CHECK-SAME:     %[[A:.+]]: memref<3x4xindex>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.parallel (%[[ARG1:[a-z0-9_]+]], %[[ARG2:[a-z0-9_]+]]) = (%[[C0]], %[[C0]]) to (%[[C3]],
//  CHECK-SAME:       %[[C4]]) step (%[[C1]], %[[C1]]) {
//  CHECK-NEXT:     memref.store %[[ARG2]], %[[A]][%[[ARG1]], %[[ARG2]]] : memref<3x4xindex>
//  CHECK-NEXT:     scf.reduce
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.parallel (%[[ARG1_1:.+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) {
//  CHECK-NEXT:     scf.parallel (%[[ARG2_1:.+]]) = (%[[C0]]) to (%[[ARG1_1]]) step (%[[C1]]) {
//  CHECK-NEXT:       memref.store %[[ARG1_1]], %[[A]][%[[ARG1_1]], %[[ARG2_1]]] : memref<3x4xindex>
//  CHECK-NEXT:       scf.reduce
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.reduce
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
