// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @select_outer_values(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  // expected-decline {{the condition says nothing about the values}}
  %r:2 = scf.if %c -> (i32, i32) {
    %quotient = arith.divsi %a, %b : i32
    scf.yield %a, %quotient : i32, i32
  } else {
    scf.yield %b, %a : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: func.func @select_outer_values(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: i1, %[[A:[a-z0-9_]+]]: i32, %[[B:[a-z0-9_]+]]: i32) -> (i32, i32) {
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[C]], %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (i32) {
//  CHECK-NEXT:     %[[DIVSI:.+]] = arith.divsi %[[A]], %[[B]] : i32
//  CHECK-NEXT:     scf.yield %[[DIVSI]] : i32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[A]] : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[SELECT]], %[[IF]] : i32, i32
//  CHECK-NEXT: }

// -----
func.func @known_condition_and_empty_else(%c: i1, %flag: memref<i1>) {
  scf.if %c {
    memref.store %c, %flag[] : memref<i1>
  } else {
  }
  return
}
// CHECK-LABEL: func.func @known_condition_and_empty_else(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[FLAG:.+]]: memref<i1>) {
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.store %[[TRUE]], %[[FLAG]][] : memref<i1>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @adjacent_with_negation(%c: i1, %a: i32, %cell: memref<i32>) -> i32 {
  %true = arith.constant true
  // expected-decline {{no operand undoes the op}}
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  } else {
    // expected-decline {{no constant is added or subtracted twice}}
    %twice = arith.addi %a, %a : i32
    scf.yield %twice : i32
  }
  scf.if %not {
    memref.store %r, %cell[] : memref<i32>
  }
  return %r : i32
}
// CHECK-LABEL: func.func @adjacent_with_negation(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: i1, %[[A:[a-z0-9_]+]]: i32, %[[CELL:[a-z0-9_]+]]: memref<i32>) -> i32 {
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (i32) {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[A]], %[[A]] : i32
//  CHECK-NEXT:     scf.yield %[[MULI]] : i32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[A]], %[[A]] : i32
//  CHECK-NEXT:     memref.store %[[ADDI]], %[[CELL]][] : memref<i32>
//  CHECK-NEXT:     scf.yield %[[ADDI]] : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]] : i32
//  CHECK-NEXT: }

// -----
func.func @nested(%c: i1, %d: i1, %a: i32, %cell: memref<i32>) {
  scf.if %c {
    scf.if %d {
      memref.store %a, %cell[] : memref<i32>
    }
  }
  return
}
// CHECK-LABEL: func.func @nested(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: i1, %[[D:[a-z0-9_]+]]: i1, %[[A:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[CELL:[a-z0-9_]+]]: memref<i32>) {
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[C]], %[[D]] : i1
//  CHECK-NEXT:   scf.if %[[ANDI]] {
//  CHECK-NEXT:     memref.store %[[A]], %[[CELL]][] : memref<i32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The inner else runs only where %c holds.
func.func @nested_with_else(%c: i1, %d: i1, %a: i32, %b: i32, %cell: memref<i32>) {
  // expected-decline {{each result that is used is computed in a branch}}
  // expected-decline {{the two do different things where their conditions fail}}
  // expected-decline {{there is no else, or it does something}}
  scf.if %c {
    // expected-decline {{no branch uses the condition}}
    // expected-decline {{the branch is not just another scf.if}}
    // expected-decline {{the op doesn't follow an scf.if on the same condition}}
    scf.if %d {
      memref.store %a, %cell[] : memref<i32>
    } else {
      memref.store %b, %cell[] : memref<i32>
    }
  }
  return
}
// CHECK-LABEL: func.func @nested_with_else(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: i1, %[[D:[a-z0-9_]+]]: i1, %[[A:[a-z0-9_]+]]: i32, %[[B:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[CELL:[a-z0-9_]+]]: memref<i32>) {
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     scf.if %[[D]] {
//  CHECK-NEXT:       memref.store %[[A]], %[[CELL]][] : memref<i32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       memref.store %[[B]], %[[CELL]][] : memref<i32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @regions(%a: i32) -> i32 {
  %twice = scf.execute_region -> i32 {
    %sum = arith.addi %a, %a : i32
    scf.yield %sum : i32
  }
  // expected-decline {{the op has several blocks, or is marked no_inline}}
  %r = scf.execute_region -> i32 no_inline {
    %square = arith.muli %twice, %twice : i32
    scf.yield %square : i32
  }
  return %r : i32
}
// CHECK-LABEL: func.func @regions(
//  CHECK-SAME:     %[[A:.+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[A]], %[[A]] : i32
//  CHECK-NEXT:   %[[EXECUTE_REGION:.+]] = scf.execute_region -> i32 no_inline {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[ADDI]], %[[ADDI]] : i32
//  CHECK-NEXT:     scf.yield %[[MULI]] : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[EXECUTE_REGION]] : i32
//  CHECK-NEXT: }

// -----
func.func @negated_condition(%c: i1, %d: i1, %m: memref<i32>, %a: i32, %b: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    memref.store %a, %m[] : memref<i32>
  } else {
    memref.store %b, %m[] : memref<i32>
  } {tag}
  %differ = arith.xori %c, %d : i1
  // expected-decline {{the condition is not a negation, or there is no else}}
  scf.if %differ {
    memref.store %a, %m[] : memref<i32>
  } else {
    memref.store %b, %m[] : memref<i32>
  }
  // expected-decline {{the condition is not a negation, or there is no else}}
  scf.if %not {
    memref.store %a, %m[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func.func @negated_condition(
//  CHECK-SAME:     %[[C:[a-z0-9]+]]: i1, %{{.+}}: memref<i32>, %[[A:.+]]: i32, %[[B:.+]]: i32)
//       CHECK:   %[[NOT:.+]] = arith.xori
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.store %[[B]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     memref.store %[[A]]
//  CHECK-NEXT:   } {tag}
//  CHECK-NEXT:   %[[DIFFER:.+]] = arith.xori
//  CHECK-NEXT:   scf.if %[[DIFFER]] {
//       CHECK:   scf.if %[[NOT]] {
