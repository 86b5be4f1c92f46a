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

// -----
// The first result is unused, so nothing selects it.
func.func @drops_unused_result(%c: i1, %a: i32, %b: i32) -> i32 {
  %r:2 = scf.if %c -> (i32, i32) {
    %product = arith.muli %a, %b : i32
    scf.yield %a, %product : i32, i32
  } else {
    scf.yield %b, %a : i32, i32
  } {tag}
  return %r#1 : i32
}
// CHECK-LABEL: func @drops_unused_result(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (i32) {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[A]], %[[B]] : i32
//  CHECK-NEXT:     scf.yield %[[MULI]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[A]]
//  CHECK-NEXT:   } {tag}
//  CHECK-NEXT:   return %[[IF]]

// -----
// With no case, the only region always runs, but what it computes is not seen outside.
func.func @keeps_result_of_the_only_region(%n: index, %a: i32) -> i32 {
  // expected-decline {{every result is used, and depends on the choice}}
  %r = scf.index_switch %n -> i32
  default {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @keeps_result_of_the_only_region(
//  CHECK-SAME:     %[[N:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]:
//  CHECK-NEXT:   %[[INDEX_SWITCH:.+]] = scf.index_switch %[[N]] -> i32
//  CHECK-NEXT:   default {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[A]], %[[A]]
//  CHECK-NEXT:     scf.yield %[[MULI]]
//       CHECK:   return %[[INDEX_SWITCH]]

// -----
// The second branch reads the first's result, which is at hand in each arm.
func.func @adjacent_with_results(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  %first = scf.if %c -> i32 {
    %product = arith.muli %a, %b : i32
    scf.yield %product : i32
  } else {
    scf.yield %a : i32
  }
  %second = scf.if %c -> i32 {
    scf.yield %b : i32
  } else {
    %difference = arith.subi %first, %b : i32
    scf.yield %difference : i32
  }
  return %first, %second : i32, i32
}
// CHECK-LABEL: func @adjacent_with_results(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[IF:.+]]:2 = scf.if %[[C]] -> (i32, i32) {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[A]], %[[B]] : i32
//  CHECK-NEXT:     scf.yield %[[MULI]], %[[B]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[A]], %[[B]] : i32
//  CHECK-NEXT:     scf.yield %[[A]], %[[SUBI]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]#0, %[[IF]]#1

// -----
func.func @adjacent_with_the_negation_first(%c: i1, %a: i32, %b: i32, %cell: memref<i32>) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    memref.store %a, %cell[] : memref<i32>
  }
  scf.if %c {
    memref.store %b, %cell[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func @adjacent_with_the_negation_first(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.store %[[B]], %[[CELL]][] : memref<i32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     memref.store %[[A]], %[[CELL]][] : memref<i32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @adjacent_with_one_else(%c: i1, %a: i32, %b: i32, %x: memref<i32>, %y: memref<i32>) {
  scf.if %c {
    memref.store %a, %x[] : memref<i32>
  }
  scf.if %c {
    memref.store %a, %y[] : memref<i32>
  } else {
    memref.store %b, %y[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func @adjacent_with_one_else(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-SAME:     %[[Y:[^:]+]]:
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.store %[[A]], %[[X]][] : memref<i32>
//  CHECK-NEXT:     memref.store %[[A]], %[[Y]][] : memref<i32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     memref.store %[[B]], %[[Y]][] : memref<i32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @only_the_else_does_something(%c: i1, %a: i32, %cell: memref<i32>) {
  // expected-decline {{the branch is not just another scf.if}}
  scf.if %c {
  } else {
    memref.store %a, %cell[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func @only_the_else_does_something(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     memref.store %[[A]], %[[CELL]][]
//       CHECK:   return

// -----
func.func @keeps_nest_with_a_later_store(%c: i1, %d: i1, %a: i32, %x: memref<i32>, %y: memref<i32>) {
  // expected-decline {{the branch is not just another scf.if}}
  scf.if %c {
    scf.if %d {
      memref.store %a, %x[] : memref<i32>
    }
    memref.store %a, %y[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func @keeps_nest_with_a_later_store(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[D:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-SAME:     %[[Y:[^:]+]]:
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     scf.if %[[D]] {
//  CHECK-NEXT:       memref.store %[[A]], %[[X]][]
//       CHECK:     memref.store %[[A]], %[[Y]][]
//       CHECK:   return

// -----
func.func @nested_with_one_fallback(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      %product = arith.muli %a, %b : i32
      scf.yield %product : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @nested_with_one_fallback(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[D:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[C]], %[[D]] : i1
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[ANDI]] -> (i32) {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[A]], %[[B]] : i32
//  CHECK-NEXT:     scf.yield %[[MULI]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[A]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
func.func @keeps_nest_with_two_fallbacks(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  // expected-decline {{the two do different things where their conditions fail}}
  %r = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      %product = arith.muli %a, %b : i32
      scf.yield %product : i32
    } else {
      scf.yield %b : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @keeps_nest_with_two_fallbacks(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[D:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (i32) {
//  CHECK-NEXT:     %[[IF_2:.+]] = scf.if %[[D]] -> (i32) {
//  CHECK-NEXT:       %[[MULI:.+]] = arith.muli %[[A]], %[[B]]
//  CHECK-NEXT:       scf.yield %[[MULI]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[B]]
//       CHECK:     scf.yield %[[IF_2]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[A]]
//       CHECK:   return %[[IF]]

// -----
func.func @keeps_nest_that_swaps_results(%c: i1, %d: i1, %a: i32, %b: i32) -> (i32, i32) {
  // expected-decline {{the branch is not just another scf.if}}
  %r:2 = scf.if %c -> (i32, i32) {
    %inner:2 = scf.if %d -> (i32, i32) {
      %product = arith.muli %a, %b : i32
      %sum = arith.addi %a, %b : i32
      scf.yield %product, %sum : i32, i32
    } else {
      scf.yield %a, %b : i32, i32
    }
    scf.yield %inner#1, %inner#0 : i32, i32
  } else {
    scf.yield %a, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: func @keeps_nest_that_swaps_results(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[D:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[IF:.+]]:2 = scf.if %[[C]] -> (i32, i32) {
//  CHECK-NEXT:     %[[IF_2:.+]]:2 = scf.if %[[D]] -> (i32, i32) {
//  CHECK-NEXT:       %[[MULI:.+]] = arith.muli %[[A]], %[[B]]
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[A]], %[[B]]
//  CHECK-NEXT:       scf.yield %[[MULI]], %[[ADDI]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[A]], %[[B]]
//       CHECK:     scf.yield %[[IF_2]]#1, %[[IF_2]]#0
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[A]], %[[B]]
//       CHECK:   return %[[IF]]#0, %[[IF]]#1

// -----
func.func @keeps_region_of_two_blocks(%a: i32) -> i32 {
  // expected-decline {{the op has several blocks}}
  %r = scf.execute_region -> i32 {
    cf.br ^next
  ^next:
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @keeps_region_of_two_blocks(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[EXECUTE_REGION:.+]] = scf.execute_region -> i32 {
//  CHECK-NEXT:     cf.br ^bb1
//  CHECK-NEXT:   ^bb1:
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[A]], %[[A]]
//  CHECK-NEXT:     scf.yield %[[MULI]]
//       CHECK:   return %[[EXECUTE_REGION]]

// -----
// The block after the assertion's has another way in.
func.func @keeps_block_that_branches(%c: i1, %a: i32, %cell: memref<i32>) {
  %false = arith.constant false
  cf.cond_br %c, ^fails, ^joins
^fails:
  // expected-decline {{the block doesn't end its region}}
  cf.assert %false, "fails"
  memref.store %a, %cell[] : memref<i32>
  cf.br ^joins
^joins:
  return
}
// CHECK-LABEL: func @keeps_block_that_branches(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//  CHECK-NEXT:   cf.cond_br %[[C]], ^bb1, ^bb2
//  CHECK-NEXT: ^bb1:
//  CHECK-NEXT:   cf.assert %[[FALSE]], "fails"
//  CHECK-NEXT:   memref.store %[[A]], %[[CELL]][]
//  CHECK-NEXT:   cf.br ^bb2
//  CHECK-NEXT: ^bb2:
//  CHECK-NEXT:   return

// -----
// The buffer has no stand-in, and needs none, since it isn't yielded.
func.func @stand_in_has_no_elements(%c: i1, %x: tensor<?x2xf32>, %v: f32) -> tensor<?x2xf32> {
  %false = arith.constant false
  %r = scf.if %c -> tensor<?x2xf32> {
    cf.assert %false, "fails"
    %cell = memref.alloc() : memref<f32>
    memref.store %v, %cell[] : memref<f32>
    %read = memref.load %cell[] : memref<f32>
    %fill = linalg.fill ins(%read : f32) outs(%x : tensor<?x2xf32>) -> tensor<?x2xf32>
    scf.yield %fill : tensor<?x2xf32>
  } else {
    scf.yield %x : tensor<?x2xf32>
  }
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @stand_in_has_no_elements(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (tensor<?x2xf32>) {
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<0x2xf32>
//  CHECK-NEXT:     %[[CAST:.+]] = tensor.cast %[[EMPTY]] : tensor<0x2xf32> to tensor<?x2xf32>
//  CHECK-NEXT:     cf.assert %[[FALSE]], "fails"
//  CHECK-NEXT:     scf.yield %[[CAST]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[X]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
func.func @keeps_region_with_an_unreachable_block(%a: i32) -> i32 {
  // expected-decline {{the op has several blocks}}
  %r = scf.execute_region -> i32 {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  ^unreachable:
    scf.yield %a : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @keeps_region_with_an_unreachable_block(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[EXECUTE_REGION:.+]] = scf.execute_region -> i32 {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[A]], %[[A]]
//  CHECK-NEXT:     scf.yield %[[MULI]]
//  CHECK-NEXT:   ^bb1:
//  CHECK-NEXT:     scf.yield %[[A]]
//       CHECK:   return %[[EXECUTE_REGION]]
