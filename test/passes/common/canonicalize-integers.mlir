// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @comparisons(%a: i32, %b: i32) -> (i1, i1) {
  %c3 = arith.constant 3 : i32
  %true = arith.constant true
  %mirrored = arith.cmpi ule, %c3, %a : i32
  %less = arith.cmpi slt, %a, %b : i32
  %negated = arith.xori %less, %true : i1
  return %mirrored, %negated : i1, i1
}
// CHECK-LABEL: func.func @comparisons(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32) -> (i1, i1) {
//  CHECK-NEXT:   %[[C3_I32:.+]] = arith.constant 3 : i32
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi uge, %[[A]], %[[C3_I32]] : i32
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sge, %[[A]], %[[B]] : i32
//  CHECK-NEXT:   return %[[CMPI]], %[[CMPI_1]] : i1, i1
//  CHECK-NEXT: }

// -----
func.func @constants_wrap(%a: i8) -> (i8, i8, i8) {
  %c100 = arith.constant 100 : i8
  %c90 = arith.constant 90 : i8
  %less = arith.subi %a, %c100 : i8
  %least = arith.subi %less, %c90 : i8
  %rest = arith.subi %c100, %a : i8
  %back = arith.subi %c90, %rest : i8
  %more = arith.addi %rest, %c90 : i8
  return %least, %back, %more : i8, i8, i8
}
// CHECK-LABEL: func.func @constants_wrap(
//  CHECK-SAME:     %[[A:.+]]: i8) -> (i8, i8, i8) {
//  CHECK-NEXT:   %[[C66_I8:.+]] = arith.constant 66 : i8
//  CHECK-NEXT:   %[[C_10_I8:.+]] = arith.constant -10 : i8
//  CHECK-NEXT:   %[[C_66_I8:.+]] = arith.constant -66 : i8
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[A]], %[[C66_I8]] : i8
//  CHECK-NEXT:   %[[ADDI_1:.+]] = arith.addi %[[A]], %[[C_10_I8]] : i8
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[C_66_I8]], %[[A]] : i8
//  CHECK-NEXT:   return %[[ADDI]], %[[ADDI_1]], %[[SUBI]] : i8, i8, i8
//  CHECK-NEXT: }

// -----
func.func @inverses(%a: i32, %b: i32) -> (i32, i32, i32) {
  %difference = arith.subi %a, %b : i32
  %sum = arith.addi %b, %difference : i32
  // expected-decline {{the op doesn't negate a comparison of integers}}
  %mixed = arith.xori %a, %b : i32
  %unmixed = arith.xori %mixed, %a : i32
  %twice = arith.addi %difference, %a : i32
  return %sum, %unmixed, %twice : i32, i32, i32
}
// CHECK-LABEL: func.func @inverses(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32) -> (i32, i32, i32) {
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[SUBI]], %[[A]] : i32
//  CHECK-NEXT:   return %[[A]], %[[B]], %[[ADDI]] : i32, i32, i32
//  CHECK-NEXT: }

// -----
func.func @selects(%c: i1, %a: i32, %b: i32, %d: i32) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %equal = arith.cmpi eq, %a, %b : i32
  %either = arith.select %equal, %a, %b : i32
  %inner = arith.select %c, %a, %b : i32
  %outer = arith.select %c, %d, %inner : i32
  %widened = arith.select %c, %c1, %c0 : i32
  return %either, %outer, %widened : i32, i32, i32
}
// CHECK-LABEL: func.func @selects(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: i1, %[[A:[a-z0-9_]+]]: i32, %[[B:[a-z0-9_]+]]: i32, %[[D:[a-z0-9_]+]]: i32)
//  CHECK-SAME:     -> (i32, i32, i32) {
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[C]], %[[D]], %[[B]] : i32
//  CHECK-NEXT:   %[[EXTUI:.+]] = arith.extui %[[C]] : i1 to i32
//  CHECK-NEXT:   return %[[B]], %[[SELECT]], %[[EXTUI]] : i32, i32, i32
//  CHECK-NEXT: }
