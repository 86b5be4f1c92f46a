// RUN: tensorc-opt --split-input-file --pass-pipeline='builtin.module(func.func(cse))' --mlir-print-local-scope %s | filecheck %s

func.func @erases_dead_ops_and_their_regions(%c: i1, %a: i32) {
  %square = arith.muli %a, %a : i32
  %r = scf.if %c -> i32 {
    %sum = arith.addi %square, %a : i32
    scf.yield %sum : i32
  } else {
    scf.yield %a : i32
  }
  return
}
// CHECK-LABEL: func @erases_dead_ops_and_their_regions(
//  CHECK-NEXT:   return

// -----
func.func @merges_into_the_second_of_two_blocks(%a: i32) -> (i32, i32) {
  %first = arith.muli %a, %a : i32
  cf.br ^next
^next:
  %second = arith.muli %a, %a : i32
  return %first, %second : i32, i32
}
// CHECK-LABEL: func @merges_into_the_second_of_two_blocks(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[A]] : i32
//  CHECK-NEXT:   cf.br ^bb1
//  CHECK-NEXT: ^bb1:
//  CHECK-NEXT:   return %[[MULI]], %[[MULI]]

// -----
// No block dominates it, but its own ops still merge.
func.func @merges_inside_an_unreachable_block(%a: i32) -> i32 {
  return %a : i32
^unreachable:
  %first = arith.muli %a, %a : i32
  %second = arith.muli %a, %a : i32
  %sum = arith.addi %first, %second : i32
  return %sum : i32
}
// CHECK-LABEL: func @merges_inside_an_unreachable_block(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   return %[[A]]
//  CHECK-NEXT: ^bb1:
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[A]] : i32
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[MULI]], %[[MULI]] : i32
//  CHECK-NEXT:   return %[[ADDI]]

// -----
// Only structured ops merge in spite of an assertion.
func.func @keeps_branches_that_assert(%c: i1, %ok: i1, %a: i32, %b: i32) -> (i32, i32) {
  %first = scf.if %c -> i32 {
    cf.assert %ok, "not ok"
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  %second = scf.if %c -> i32 {
    cf.assert %ok, "not ok"
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %first, %second : i32, i32
}
// CHECK-LABEL: func @keeps_branches_that_assert(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[OK:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (i32) {
//  CHECK-NEXT:     cf.assert %[[OK]], "not ok"
//  CHECK-NEXT:     scf.yield %[[A]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[B]]
//       CHECK:   %[[IF_2:.+]] = scf.if %[[C]] -> (i32) {
//  CHECK-NEXT:     cf.assert %[[OK]], "not ok"
//  CHECK-NEXT:     scf.yield %[[A]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[B]]
//       CHECK:   return %[[IF]], %[[IF_2]]
