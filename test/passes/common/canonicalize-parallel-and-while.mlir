// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @unit_loop_of_parallel(%out: memref<4x3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i, %j) = (%c2, %c0) to (%c3, %c3) step (%c1, %c1) {
    memref.store %j, %out[%i, %j] : memref<4x3xindex>
  } {tag}
  return
}
// CHECK-LABEL: func @unit_loop_of_parallel(
//  CHECK-SAME:     %[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   scf.parallel (%[[ARG:[a-z0-9_]+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) {
//  CHECK-NEXT:     memref.store %[[ARG]], %[[OUT]][%[[C2]], %[[ARG]]] : memref<4x3xindex>
//  CHECK-NEXT:     scf.reduce
//  CHECK-NEXT:   } {tag}
//  CHECK-NEXT:   return

// -----
func.func @keeps_parallel_with_a_later_store(%out: memref<3x3xindex>, %rows: memref<3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{the body is not just another scf.parallel}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c3) step (%c1) {
      memref.store %j, %out[%i, %j] : memref<3x3xindex>
    }
    memref.store %i, %rows[%i] : memref<3xindex>
  }
  return
}
// CHECK-LABEL: func @keeps_parallel_with_a_later_store(
//  CHECK-SAME:     %[[OUT:[^:]+]]: {{[^%]+}}%[[ROWS:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   scf.parallel (%[[ARG:[a-z0-9_]+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) {
//  CHECK-NEXT:     scf.parallel (%[[ARG_2:[a-z0-9_]+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) {
//  CHECK-NEXT:       memref.store %[[ARG_2]], %[[OUT]][%[[ARG]], %[[ARG_2]]]
//       CHECK:     memref.store %[[ARG]], %[[ROWS]][%[[ARG]]]
//       CHECK:   return

// -----
func.func @keeps_parallels_that_reduce(%out: memref<3x3xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{there is a reduction}}
  %outer = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%c0) -> index {
    scf.parallel (%j) = (%c0) to (%c3) step (%c1) {
      memref.store %j, %out[%i, %j] : memref<3x3xindex>
    }
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
  }
  // expected-decline {{there is a reduction}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %inner = scf.parallel (%j) = (%c0) to (%c3) step (%c1) init (%c0) -> index {
      memref.store %i, %out[%i, %j] : memref<3x3xindex>
      scf.reduce(%j : index) {
      ^bb0(%x: index, %y: index):
        %sum = arith.addi %x, %y : index
        scf.reduce.return %sum : index
      }
    }
  }
  return %outer : index
}
// CHECK-LABEL: func @keeps_parallels_that_reduce(
//  CHECK-SAME:     %[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[PARALLEL:.+]] = scf.parallel (%[[ARG:[a-z0-9_]+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) init (%[[C0]]) -> index {
//  CHECK-NEXT:     scf.parallel (%[[ARG_2:[a-z0-9_]+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) {
//  CHECK-NEXT:       memref.store %[[ARG_2]], %[[OUT]][%[[ARG]], %[[ARG_2]]]
//       CHECK:     scf.reduce(%[[ARG]] : index) {
//  CHECK-NEXT:     ^bb0(%[[ARG_3:[a-z0-9_]+]]: index, %[[ARG_4:[a-z0-9_]+]]: index):
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[ARG_3]], %[[ARG_4]]
//  CHECK-NEXT:       scf.reduce.return %[[ADDI]]
//       CHECK:   scf.parallel (%[[ARG_5:[a-z0-9_]+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) {
//  CHECK-NEXT:     scf.parallel (%[[ARG_6:[a-z0-9_]+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) init (%[[C0]]) -> index {
//  CHECK-NEXT:       memref.store %[[ARG_5]], %[[OUT]][%[[ARG_5]], %[[ARG_6]]]
//  CHECK-NEXT:       scf.reduce(%[[ARG_6]] : index) {
//  CHECK-NEXT:       ^bb0(%[[ARG_7:[a-z0-9_]+]]: index, %[[ARG_8:[a-z0-9_]+]]: index):
//  CHECK-NEXT:         %[[ADDI_2:.+]] = arith.addi %[[ARG_7]], %[[ARG_8]]
//  CHECK-NEXT:         scf.reduce.return %[[ADDI_2]]
//       CHECK:   return %[[PARALLEL]]

// -----
func.func @keeps_parallel_that_only_reduces(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{the body is not just another scf.parallel}}
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}
// CHECK-LABEL: func @keeps_parallel_that_only_reduces(
//  CHECK-SAME:     %[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[PARALLEL:.+]] = scf.parallel (%[[ARG:[a-z0-9_]+]]) = (%[[C0]]) to (%[[N]]) step (%[[C1]]) init (%[[C0]]) -> index {
//  CHECK-NEXT:     scf.reduce(%[[ARG]] : index) {
//  CHECK-NEXT:     ^bb0(%[[ARG_2:[a-z0-9_]+]]: index, %[[ARG_3:[a-z0-9_]+]]: index):
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[ARG_2]], %[[ARG_3]]
//  CHECK-NEXT:       scf.reduce.return %[[ADDI]]
//       CHECK:   return %[[PARALLEL]]

// -----
// A step of 0 is no error now if the outer loop has no trips.
func.func @keeps_inner_step_that_may_be_zero(%out: memref<?x3x3xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %step = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
  // expected-decline {{an inner step may be invalid}}
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j, %k) = (%c0, %c0) to (%c3, %c3) step (%c1, %step) {
      memref.store %j, %out[%i, %j, %k] : memref<?x3x3xindex>
    }
  }
  return
}
// CHECK-LABEL: func @keeps_inner_step_that_may_be_zero(
//  CHECK-SAME:     %[[OUT:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[N]]]
//  CHECK-NEXT:   scf.parallel (%[[ARG:[a-z0-9_]+]]) = (%[[C0]]) to (%[[N]]) step (%[[C1]]) {
//  CHECK-NEXT:     scf.parallel (%[[ARG_2:[a-z0-9_]+]], %[[ARG_3:[a-z0-9_]+]]) = (%[[C0]], %[[C0]]) to (%[[C3]],
//  CHECK-SAME:       %[[C3]]) step (%[[C1]], %[[APPLY]]) {
//  CHECK-NEXT:       memref.store %[[ARG_2]], %[[OUT]][%[[ARG]], %[[ARG_2]], %[[ARG_3]]]
//       CHECK:   return

// -----
// %limit is given its init again in each trip.
func.func @while_yields_its_init(%a: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %r = scf.while (%limit = %a, %i = %c0) : (i8, i8) -> i8 {
    %more = arith.cmpi slt, %i, %limit : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %next = arith.addi %j, %c1 : i8
    scf.yield %a, %next : i8, i8
  } attributes {tag}
  return %r : i8
}
// CHECK-LABEL: func @while_yields_its_init(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[WHILE:.+]] = scf.while (%[[ARG:[a-z0-9_]+]] = %[[C0]]) : (i8) -> i8 {
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[ARG]], %[[A]] : i8
//  CHECK-NEXT:     scf.condition(%[[CMPI]]) %[[ARG]] : i8
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%[[ARG_2:[a-z0-9_]+]]: i8):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG_2]], %[[C1]] : i8
//  CHECK-NEXT:     scf.yield %[[ADDI]]
//  CHECK-NEXT:   } attributes {tag}
//  CHECK-NEXT:   return %[[WHILE]]

// -----
// The condition's region computes the next %i. %limit becomes an argument of the function, not of the body.
func.func @keeps_while_values_that_change(%a: i8, %b: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  // expected-decline {{every value may change, and is passed on once}}
  %r:2 = scf.while (%limit = %b, %i = %c0) : (i8, i8) -> (i8, i8) {
    %more = arith.cmpi slt, %i, %limit : i8
    %next = arith.addi %i, %c1 : i8
    scf.condition(%more) %limit, %next : i8, i8
  } do {
  ^bb0(%unused: i8, %j: i8):
    scf.yield %a, %j : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}
// CHECK-LABEL: func @keeps_while_values_that_change(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[WHILE:.+]]:2 = scf.while (%[[ARG:[a-z0-9_]+]] = %[[B]], %[[ARG_2:[a-z0-9_]+]] = %[[C0]])
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[ARG_2]], %[[ARG]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG_2]], %[[C1]]
//  CHECK-NEXT:     scf.condition(%[[CMPI]]) %[[ARG]], %[[ADDI]]
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: i8, %[[ARG_3:[a-z0-9_]+]]: i8):
//  CHECK-NEXT:     scf.yield %[[A]], %[[ARG_3]]
//       CHECK:   return %[[WHILE]]#0, %[[WHILE]]#1

// -----
// Of the four values that the condition passes, one is a result, one goes to the body, and two go nowhere.
func.func @while_passes_unused_values(%a: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %r:4 = scf.while (%i = %c0) : (i8) -> (i8, i8, i8, i1) {
    %more = arith.cmpi slt, %i, %a : i8
    %square = arith.muli %i, %i : i8
    %next = arith.addi %i, %c1 : i8
    scf.condition(%more) %i, %square, %next, %more : i8, i8, i8, i1
  } do {
  ^bb0(%old: i8, %unused: i8, %j: i8, %flag: i1):
    scf.yield %j : i8
  }
  return %r#1 : i8
}
// CHECK-LABEL: func @while_passes_unused_values(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[WHILE:.+]]:2 = scf.while (%[[ARG:[a-z0-9_]+]] = %[[C0]]) : (i8) -> (i8, i8) {
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[ARG]], %[[A]] : i8
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[ARG]], %[[ARG]] : i8
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG]], %[[C1]] : i8
//  CHECK-NEXT:     scf.condition(%[[CMPI]]) %[[MULI]], %[[ADDI]] : i8, i8
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: i8, %[[ARG_2:[a-z0-9_]+]]: i8):
//  CHECK-NEXT:     scf.yield %[[ARG_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[WHILE]]#0
