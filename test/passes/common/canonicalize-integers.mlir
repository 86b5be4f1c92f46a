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

// -----
func.func @keeps_what_does_not_cancel(%a: i32, %b: i32, %d: i32) -> (i32, i32, i32, i32) {
  %sum = arith.addi %a, %b : i32
  %difference = arith.subi %a, %b : i32
  %mixed = arith.xori %a, %b : i32
  // expected-decline {{the left operand is not a sum with the right one}}
  %other_term = arith.subi %sum, %d : i32
  // expected-decline {{no operand undoes the op}}
  %other_bits = arith.xori %mixed, %d : i32
  // expected-decline {{no operand undoes the op}}
  %bits_of_difference = arith.xori %difference, %b : i32
  // expected-decline {{no operand undoes the op}}
  %sum_of_bits = arith.addi %mixed, %b : i32
  return %other_term, %other_bits, %bits_of_difference, %sum_of_bits : i32, i32, i32, i32
}
// CHECK-LABEL: func @keeps_what_does_not_cancel(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[D:[^:]+]]:
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[A]], %[[B]]
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[A]], %[[B]]
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[A]], %[[B]]
//  CHECK-NEXT:   %[[SUBI_2:.+]] = arith.subi %[[ADDI]], %[[D]]
//  CHECK-NEXT:   %[[XORI_2:.+]] = arith.xori %[[XORI]], %[[D]]
//  CHECK-NEXT:   %[[XORI_3:.+]] = arith.xori %[[SUBI]], %[[B]]
//  CHECK-NEXT:   %[[ADDI_2:.+]] = arith.addi %[[XORI]], %[[B]]
//  CHECK-NEXT:   return %[[SUBI_2]], %[[XORI_2]], %[[XORI_3]], %[[ADDI_2]]

// -----
// Only the last chain has two constants to merge.
func.func @products_of_constants(%a: i32, %b: i32) -> (i32, i32, i32) {
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %thrice = arith.muli %a, %c3 : i32
  %product = arith.muli %a, %b : i32
  // expected-decline {{the op is not applied twice with constants}}
  %inner_only = arith.muli %thrice, %b : i32
  // expected-decline {{the op is not applied twice with constants}}
  %outer_only = arith.muli %product, %c5 : i32
  %both = arith.muli %thrice, %c5 : i32
  return %inner_only, %outer_only, %both : i32, i32, i32
}
// CHECK-LABEL: func @products_of_constants(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : i32
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : i32
//  CHECK-NEXT:   %[[C15:.+]] = arith.constant 15 : i32
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[C3]] : i32
//  CHECK-NEXT:   %[[MULI_2:.+]] = arith.muli %[[A]], %[[B]] : i32
//  CHECK-NEXT:   %[[MULI_3:.+]] = arith.muli %[[MULI]], %[[B]] : i32
//  CHECK-NEXT:   %[[MULI_4:.+]] = arith.muli %[[MULI_2]], %[[C5]] : i32
//  CHECK-NEXT:   %[[MULI_5:.+]] = arith.muli %[[A]], %[[C15]] : i32
//  CHECK-NEXT:   return %[[MULI_3]], %[[MULI_4]], %[[MULI_5]]

// -----
func.func @keeps_xor_that_is_no_negation(%c: i1, %a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  // expected-decline {{the op doesn't negate a comparison of integers}}
  %differ = arith.xori %less, %c : i1
  // expected-decline {{the condition is not a negation}}
  %r = arith.select %differ, %a, %b : i32
  return %r : i32
}
// CHECK-LABEL: func @keeps_xor_that_is_no_negation(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi slt, %[[A]], %[[B]]
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[CMPI]], %[[C]]
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[XORI]], %[[A]], %[[B]]
//  CHECK-NEXT:   return %[[SELECT]]

// -----
func.func @equality_has_no_mirror(%a: i32) -> (i1, i1) {
  %c3 = arith.constant 3 : i32
  %equal = arith.cmpi eq, %c3, %a : i32
  %unequal = arith.cmpi ne, %c3, %a : i32
  return %equal, %unequal : i1, i1
}
// CHECK-LABEL: func @equality_has_no_mirror(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : i32
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[A]], %[[C3]] : i32
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi ne, %[[A]], %[[C3]] : i32
//  CHECK-NEXT:   return %[[CMPI]], %[[CMPI_2]]

// -----
func.func @keeps_selects_on_other_conditions(%c: i1, %e: i1, %a: i32, %b: i32, %d: i32) -> (i32, i32, i32) {
  %less = arith.cmpi slt, %a, %b : i32
  // expected-decline {{the condition says nothing about the values}}
  %least = arith.select %less, %a, %b : i32
  %equal = arith.cmpi eq, %a, %b : i32
  // expected-decline {{the condition says nothing about the values}}
  %third = arith.select %equal, %a, %d : i32
  %inner = arith.select %e, %a, %b : i32
  // expected-decline {{the condition says nothing about the values}}
  %outer = arith.select %c, %inner, %d : i32
  return %least, %third, %outer : i32, i32, i32
}
// CHECK-LABEL: func @keeps_selects_on_other_conditions(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[E:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
//  CHECK-SAME:     %[[D:[^:]+]]:
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi slt, %[[A]], %[[B]]
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPI]], %[[A]], %[[B]]
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi eq, %[[A]], %[[B]]
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[CMPI_2]], %[[A]], %[[D]]
//  CHECK-NEXT:   %[[SELECT_3:.+]] = arith.select %[[E]], %[[A]], %[[B]]
//  CHECK-NEXT:   %[[SELECT_4:.+]] = arith.select %[[C]], %[[SELECT_3]], %[[D]]
//  CHECK-NEXT:   return %[[SELECT]], %[[SELECT_2]], %[[SELECT_4]]

// -----
// `extui` makes no index, and doesn't spread one condition over lanes.
func.func @one_or_zero(%c: i1) -> (i2, index, vector<2xi32>) {
  %one = arith.constant 1 : i2
  %zero = arith.constant 0 : i2
  %narrowest = arith.select %c, %one, %zero : i2
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  // expected-decline {{the condition says nothing about the values}}
  %index = arith.select %c, %c1, %c0 : index
  %ones = arith.constant dense<1> : vector<2xi32>
  %zeros = arith.constant dense<0> : vector<2xi32>
  // expected-decline {{the condition says nothing about the values}}
  %lanes = arith.select %c, %ones, %zeros : vector<2xi32>
  return %narrowest, %index, %lanes : i2, index, vector<2xi32>
}
// CHECK-LABEL: func @one_or_zero(
//  CHECK-SAME:     %[[C:[^:]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1> : vector<2xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<0> : vector<2xi32>
//  CHECK-NEXT:   %[[EXTUI:.+]] = arith.extui %[[C]] : i1 to i2
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[C]], %[[C1]], %[[C0]] : index
//  CHECK-NEXT:   %[[SELECT_2:.+]] = arith.select %[[C]], %[[CST]], %[[CST_2]] : vector<2xi32>
//  CHECK-NEXT:   return %[[EXTUI]], %[[SELECT]], %[[SELECT_2]]

// -----
// This is `!c | x`, which takes two ops.
func.func @keeps_implication(%c: i1, %x: i1) -> i1 {
  %true = arith.constant true
  // expected-decline {{no one logical op does the same}}
  %r = arith.select %c, %x, %true : i1
  return %r : i1
}
// CHECK-LABEL: func @keeps_implication(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[C]], %[[X]], %[[TRUE]]
//  CHECK-NEXT:   return %[[SELECT]]

// -----
func.func @keeps_comparisons_with_a_plain_i64(%n: index, %a: i64) -> (i1, i1) {
  %cast = arith.index_cast %n : index to i64
  // expected-decline {{the operands are not indices}}
  %left = arith.cmpi slt, %a, %cast : i64
  // expected-decline {{the operands are not indices}}
  %right = arith.cmpi slt, %cast, %a : i64
  return %left, %right : i1, i1
}
// CHECK-LABEL: func @keeps_comparisons_with_a_plain_i64(
//  CHECK-SAME:     %[[N:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]:
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[N]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi slt, %[[A]], %[[INDEX_CAST]]
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi slt, %[[INDEX_CAST]], %[[A]]
//  CHECK-NEXT:   return %[[CMPI]], %[[CMPI_2]]

// -----
// %signed is from -3 to 4, and %small from 0 to 3.
func.func @compares_ranges(%n: index) -> (i1, i1, i1, i1, i1) {
  %c-4 = arith.constant -4 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %signed = affine.apply affine_map<()[n] -> (n mod 8 - 3)>()[%n]
  %small = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
  %below = arith.cmpi slt, %signed, %c9 : index
  %unsigned_below = arith.cmpi ult, %small, %c4 : index
  %equal = arith.cmpi eq, %signed, %c-4 : index
  // expected-decline {{the operands' ranges overlap}}
  %overlapping = arith.cmpi eq, %signed, %small : index
  %c2 = arith.constant 2 : index
  // expected-decline {{the operands' ranges overlap}}
  %inside = arith.cmpi eq, %signed, %c2 : index
  return %below, %unsigned_below, %equal, %overlapping, %inside : i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @compares_ranges(
//  CHECK-SAME:     %[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 8 - 3)>()[%[[N]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[N]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[APPLY]], %[[APPLY_2]] : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi eq, %[[APPLY]], %[[C2]] : index
//  CHECK-NEXT:   return %[[TRUE]], %[[TRUE]], %[[FALSE]], %[[CMPI]], %[[CMPI_2]]

// -----
// The size is at most 4, since %i is below %n. But only the constant shows that to those who size a vector by it.
func.func @keeps_limit_that_only_the_loop_implies(%cell: memref<index>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-decline {{any of the results may be the answer}}
    %size = affine.min affine_map<(i)[n] -> (i - n + 5, 4)>(%i)[%n]
    memref.store %size, %cell[] : memref<index>
  }
  return
}
// CHECK-LABEL: func @keeps_limit_that_only_the_loop_implies(
//  CHECK-SAME:     %[[CELL:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[N]] step %[[C1]] {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<(d0)[s0] -> (d0 - s0 + 5, 4)>(%[[ARG]])[%[[N]]]
//  CHECK-NEXT:     memref.store %[[MIN]], %[[CELL]][]
//       CHECK:   return

// -----
// What changes inside the function is a dimension, and comes first. The function's own values are symbols.
func.func @dimensions_and_symbols(%a: memref<3xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %place = affine.apply affine_map<()[n, i] -> (n * 5 + i * 2)>()[%n, %i]
    memref.store %place, %a[%i] : memref<3xindex>
  }
  return
}
// CHECK-LABEL: func @dimensions_and_symbols(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]] {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0 * 5)>(%[[ARG]])[%[[N]]]
//  CHECK-NEXT:     memref.store %[[APPLY]], %[[A]][%[[ARG]]] : memref<3xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// As in IREE, the values of a custom op's body are symbols.
func.func @symbols_of_a_custom_op(%n: index, %x: tensor<3xindex>) -> tensor<3xindex> {
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
                                  iterator_types = [#iree_linalg_ext.iterator_type<parallel>]}
      ins(%n : index) outs(%x : tensor<3xindex>) {
  ^bb0(%scalar: index, %tile: tensor<?xindex>):
    %twice = affine.apply affine_map<(d) -> (d * 2)>(%scalar)
    %filled = linalg.fill ins(%twice : index) outs(%tile : tensor<?xindex>) -> tensor<?xindex>
    iree_linalg_ext.yield %filled : tensor<?xindex>
  } -> tensor<3xindex>
  return %r : tensor<3xindex>
}
// CHECK-LABEL: func @symbols_of_a_custom_op(
//  CHECK-SAME:     %[[N:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-NEXT:   %[[CUSTOM_OP:.+]] = iree_linalg_ext.custom_op{indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = [#iree_linalg_ext.iterator_type<parallel>]} ins(%[[N]] : index) outs(%[[X]]
//  CHECK-SAME:       : tensor<3xindex>) {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: index, %[[ARG_2:[a-z0-9_]+]]: tensor<?xindex>):
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[ARG]]]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[APPLY]] : index) outs(%[[ARG_2]] : tensor<?xindex>) -> tensor<?xindex>
//  CHECK-NEXT:     iree_linalg_ext.yield %[[FILL]] : tensor<?xindex>
//  CHECK-NEXT:   } -> tensor<3xindex>
//  CHECK-NEXT:   return %[[CUSTOM_OP]]

// -----
// %signed is from -3 to 4, so it may equal %small, and may be above %large as an unsigned number.
func.func @keeps_comparisons_with_a_wider_right_side(%n: index) -> (i1, i1) {
  %signed = affine.apply affine_map<()[n] -> (n mod 8 - 3)>()[%n]
  %small = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
  %large = affine.apply affine_map<()[n] -> (n mod 4 + 9)>()[%n]
  // expected-decline {{the operands' ranges overlap}}
  %equal = arith.cmpi eq, %small, %signed : index
  // expected-decline {{an operand may be negative}}
  %below = arith.cmpi ult, %large, %signed : index
  return %equal, %below : i1, i1
}
// CHECK-LABEL: func @keeps_comparisons_with_a_wider_right_side(
//  CHECK-SAME:     %[[N:[^:]+]]:
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 8 - 3)>()[%[[N]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[N]]]
//  CHECK-NEXT:   %[[APPLY_3:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4 + 9)>()[%[[N]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[APPLY_2]], %[[APPLY]]
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi ult, %[[APPLY_3]], %[[APPLY]]
//  CHECK-NEXT:   return %[[CMPI]], %[[CMPI_2]]
