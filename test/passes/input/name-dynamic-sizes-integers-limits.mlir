// RUN: tensorc-opt --split-input-file --name-dynamic-sizes --cse --mlir-print-local-scope %s | filecheck %s

// How long polynomials are kept short, and where the prover stops. A comparison that is proved becomes a constant. Any
// other stays, and so has a number for its name.

// A result that is never the least is left out, and the last one that is left is the answer.
func.func @needless_operands(%t: tensor<?xi8>, %u: tensor<?xi8>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %m = tensor.dim %u, %c0 : tensor<?xi8>
  %one = affine.min affine_map<(n) -> (n + 1, n)>(%n)
  %two = arith.minsi %n, %m : index
  %three = affine.min affine_map<(n, m) -> (n, m + 2, m)>(%n, %m)
  %most = affine.max affine_map<(n, m) -> (n + m, m)>(%n, %m)
  return %one, %two, %three, %most : index, index, index, index
}
// CHECK-LABEL: func @needless_operands(
//       CHECK:   %[[N:.+]] = tensor.dim
//       CHECK:   %[[M:.+]] = tensor.dim
//       CHECK:   %[[TWO:.+]] = arith.minsi %[[N]], %[[M]]
//       CHECK:   %[[SUM:.+]] = affine.apply {{.+}} -> (s0 + s1)>()[%[[N]], %[[M]]]
//       CHECK:   return %[[N]], %[[TWO]], %[[TWO]], %[[SUM]] :

// -----
func.func @product_of_sums_stays_one(%t: tensor<?xi8>, %x: i8) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %m = arith.index_castui %x : i8 to index
  %next = arith.addi %n, %c1 : index
  %product = arith.muli %next, %m : index
  return %product : index
}
// CHECK-LABEL: func @product_of_sums_stays_one(
//       CHECK:   affine.apply affine_map<()[s0, s1] -> ((s0 + 1) * s1)>

// -----
func.func @only_whole_multiples_leave_a_quotient(%t: tensor<?xi8>, %u: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %m = tensor.dim %u, %c0 : tensor<?xi8>
  %sum = affine.apply affine_map<(n, m) -> (n * 4 + m * 3)>(%n, %m)
  %third = arith.divui %sum, %c3 : index
  return %third : index
}
// CHECK-LABEL: func @only_whole_multiples_leave_a_quotient(
//       CHECK:   %[[THIRD:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + (s1 * 4) floordiv 3)>
//  CHECK-NEXT:   return %[[THIRD]]

// -----
// A condition is taken apart into fewer than 32 values. The negation is one too many.
func.func @long_conditions(%a: i64, %p: i1, %q: i1) {
  %c9 = arith.constant 9 : i64
  %c8 = arith.constant 8 : i64
  %true = arith.constant true
  %is_small = arith.cmpi slt, %a, %c9 : i64
  %all1 = arith.andi %is_small, %p : i1
  %all2 = arith.andi %all1, %q : i1
  %all3 = arith.andi %all2, %p : i1
  %all4 = arith.andi %all3, %q : i1
  %all5 = arith.andi %all4, %p : i1
  %all6 = arith.andi %all5, %q : i1
  %all7 = arith.andi %all6, %p : i1
  %all8 = arith.andi %all7, %q : i1
  %all9 = arith.andi %all8, %p : i1
  %all10 = arith.andi %all9, %q : i1
  %all11 = arith.andi %all10, %p : i1
  %all12 = arith.andi %all11, %q : i1
  %all13 = arith.andi %all12, %p : i1
  %all14 = arith.andi %all13, %q : i1
  %all15 = arith.andi %all14, %p : i1
  scf.if %all15 {
    %a_sle_8 = arith.cmpi sle, %a, %c8 : i64
    vector.print %a_sle_8 : i1
  }
  %fails = arith.xori %all15, %true : i1
  scf.if %fails {
  } else {
    %a_sle_8_again = arith.cmpi sle, %a, %c8 : i64
    vector.print %a_sle_8_again : i1
  }
  return
}
// CHECK-LABEL: func @long_conditions(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLE_8_AGAIN:[0-9]+]]

// -----
// A product of twelve terms is multiplied out, and so gets a name of its own making. One more term is too many.
func.func @twelve_terms(%a8: i8, %b8: i8, %c8: i8, %d8: i8, %e8: i8) -> (index, index) {
  %a = arith.index_castui %a8 : i8 to index
  %b = arith.index_castui %b8 : i8 to index
  %c = arith.index_castui %c8 : i8 to index
  %d = arith.index_castui %d8 : i8 to index
  %e = arith.index_castui %e8 : i8 to index
  %left = affine.apply affine_map<(a, b) -> (a + b + 1)>(%a, %b)
  %right = affine.apply affine_map<(c, d, e) -> (c + d + e + 1)>(%c, %d, %e)
  %twelve = arith.muli %left, %right : index
  %square = arith.muli %a, %a : index
  %thirteen = arith.addi %twelve, %square : index
  return %twelve, %thirteen : index, index
}
// CHECK-LABEL: func @twelve_terms(
//       CHECK:   %[[TWELVE:.+]] = affine.apply {{.+}} -> (({{.+}}) * ({{.+}}))>
//       CHECK:   %[[THIRTEEN:.+]] = arith.addi %[[TWELVE]],
//       CHECK:   return %[[TWELVE]], %[[THIRTEEN]] :

// -----
// An atom stands for the thirteen terms. Proofs look into it, and equal sums share it.
func.func @long_sums_keep_their_meaning(%a8: i8, %b8: i8, %c8: i8, %d8: i8, %e8: i8) -> (i1, i1, i1, i1) {
  %a = arith.index_castui %a8 : i8 to index
  %b = arith.index_castui %b8 : i8 to index
  %c = arith.index_castui %c8 : i8 to index
  %d = arith.index_castui %d8 : i8 to index
  %e = arith.index_castui %e8 : i8 to index
  %left = affine.apply affine_map<(a, b) -> (a + b + 1)>(%a, %b)
  %right = affine.apply affine_map<(c, d, e) -> (c + d + e + 1)>(%c, %d, %e)
  %twelve = arith.muli %left, %right : index
  %square = arith.muli %a, %a : index
  %long = arith.addi %twelve, %square : index
  %long_sge_twelve = arith.cmpi sge, %long, %twelve : index
  %long_sgt_twelve = arith.cmpi sgt, %long, %twelve : index
  %again = arith.addi %square, %twelve : index
  %product = arith.muli %long, %again : index
  %same = arith.muli %long, %long : index
  %product_eq_same = arith.cmpi eq, %product, %same : index
  %rest = arith.subi %long, %twelve : index
  %rest_sle_square = arith.cmpi sle, %rest, %square : index
  return %long_sge_twelve, %long_sgt_twelve, %product_eq_same, %rest_sle_square : i1, i1, i1, i1
}
// CHECK-LABEL: func @long_sums_keep_their_meaning(
//       CHECK:   return %true, %[[LONG_SGT_TWELVE:[0-9]+]], %true, %true :

// -----
// What is learnt of the atom counts beside its definition.
func.func @bounds_on_a_long_sum(%a8: i8, %b8: i8, %c8: i8, %d8: i8, %e8: i8) {
  %c9 = arith.constant 9 : index
  %a = arith.index_castui %a8 : i8 to index
  %b = arith.index_castui %b8 : i8 to index
  %c = arith.index_castui %c8 : i8 to index
  %d = arith.index_castui %d8 : i8 to index
  %e = arith.index_castui %e8 : i8 to index
  %left = affine.apply affine_map<(a, b) -> (a + b + 1)>(%a, %b)
  %right = affine.apply affine_map<(c, d, e) -> (c + d + e + 1)>(%c, %d, %e)
  %twelve = arith.muli %left, %right : index
  %square = arith.muli %a, %a : index
  %long = arith.addi %twelve, %square : index
  %is_small = arith.cmpi sle, %long, %c9 : index
  scf.if %is_small {
    %scaled = arith.muli %long, %a : index
    %limit = arith.muli %a, %c9 : index
    %scaled_sle_limit = arith.cmpi sle, %scaled, %limit : index
    vector.print %scaled_sle_limit : i1
    %scaled_slt_limit = arith.cmpi slt, %scaled, %limit : index
    vector.print %scaled_slt_limit : i1
  }
  return
}
// CHECK-LABEL: func @bounds_on_a_long_sum(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[SCALED_SLT_LIMIT:[0-9]+]]

// -----
// The older number takes over the definition of the atom.
func.func @equality_with_a_long_sum(%a8: i8, %b8: i8, %c8: i8, %d8: i8, %e8: i8, %x: i32) {
  %a = arith.index_castui %a8 : i8 to index
  %b = arith.index_castui %b8 : i8 to index
  %c = arith.index_castui %c8 : i8 to index
  %d = arith.index_castui %d8 : i8 to index
  %e = arith.index_castui %e8 : i8 to index
  %left = affine.apply affine_map<(a, b) -> (a + b + 1)>(%a, %b)
  %right = affine.apply affine_map<(c, d, e) -> (c + d + e + 1)>(%c, %d, %e)
  %twelve = arith.muli %left, %right : index
  %square = arith.muli %a, %a : index
  %n = arith.index_castui %x : i32 to index
  %long = arith.addi %twelve, %square : index
  %is_same = arith.cmpi eq, %n, %long : index
  scf.if %is_same {
    %n_sge_twelve = arith.cmpi sge, %n, %twelve : index
    vector.print %n_sge_twelve : i1
    %rest = arith.subi %n, %twelve : index
    %rest_sle_square = arith.cmpi sle, %rest, %square : index
    vector.print %rest_sle_square : i1
    %n_sgt_twelve = arith.cmpi sgt, %n, %twelve : index
    vector.print %n_sgt_twelve : i1
  }
  return
}
// CHECK-LABEL: func @equality_with_a_long_sum(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[N_SGT_TWELVE:[0-9]+]]

// -----
// Sixteen terms would be too many, so an atom stands for each sum. A factor still cancels.
func.func @long_products(%a8: i8, %b8: i8, %c8: i8, %d8: i8, %e8: i8, %f8: i8) -> (i1, i1, i1) {
  %a = arith.index_castui %a8 : i8 to index
  %b = arith.index_castui %b8 : i8 to index
  %c = arith.index_castui %c8 : i8 to index
  %d = arith.index_castui %d8 : i8 to index
  %e = arith.index_castui %e8 : i8 to index
  %f = arith.index_castui %f8 : i8 to index
  %left = affine.apply affine_map<(a, b, c) -> (a + b + c + 1)>(%a, %b, %c)
  %right = affine.apply affine_map<(d, e, f) -> (d + e + f + 1)>(%d, %e, %f)
  %product = arith.muli %left, %right : index
  %swapped = arith.muli %right, %left : index
  %product_eq_swapped = arith.cmpi eq, %product, %swapped : index
  %product_sge_left = arith.cmpi sge, %product, %left : index
  %product_sgt_left = arith.cmpi sgt, %product, %left : index
  return %product_eq_swapped, %product_sge_left, %product_sgt_left : i1, i1, i1
}
// CHECK-LABEL: func @long_products(
//       CHECK:   return %true, %true, %[[PRODUCT_SGT_LEFT:[0-9]+]] :

// -----
// A product of 64 factors is spelt out, and one of 65 is left as it is.
func.func @highest_degree(%p: i1) -> (index, index) {
  %bit = arith.index_castui %p : i1 to index
  %power2 = arith.muli %bit, %bit : index
  %power4 = arith.muli %power2, %power2 : index
  %power8 = arith.muli %power4, %power4 : index
  %power16 = arith.muli %power8, %power8 : index
  %power32 = arith.muli %power16, %power16 : index
  %power64 = arith.muli %power32, %power32 : index
  %power65 = arith.muli %power64, %bit : index
  return %power64, %power65 : index, index
}
// CHECK-LABEL: func @highest_degree(
//       CHECK:   %[[POWER65:.+]] = arith.muli %[[POWER64:[0-9]+]],
//  CHECK-NEXT:   return %[[POWER64]], %[[POWER65]] :

// -----
// Sixteen quotients in one another are spelt as maps. The next is an atom like any other.
func.func @nested_quotients(%t: tensor<?xi8>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %q0 = tensor.dim %t, %c0 : tensor<?xi8>
  %q1 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q0)
  %q2 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q1)
  %q3 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q2)
  %q4 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q3)
  %q5 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q4)
  %q6 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q5)
  %q7 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q6)
  %q8 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q7)
  %q9 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q8)
  %q10 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q9)
  %q11 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q10)
  %q12 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q11)
  %q13 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q12)
  %q14 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q13)
  %q15 = affine.apply affine_map<(d) -> (d * 2 floordiv 3)>(%q14)
  %twice15 = arith.muli %q15, %c2 : index
  %q16 = arith.floordivsi %twice15, %c3 : index
  %twice16 = arith.muli %q16, %c2 : index
  %q17 = arith.floordivsi %twice16, %c3 : index
  return %q16, %q17 : index, index
}
// CHECK-LABEL: func @nested_quotients(
//       CHECK:   %[[LAST:.+]] = arith.floordivsi
//  CHECK-NEXT:   return %{{.+}}, %[[LAST]] :

// -----
// Both are true, but each select doubles the cases to look at, and a proof takes only so many steps.
func.func @proofs_give_up(%x: i8, %p: i1) -> (i1, i1) {
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %c5 = arith.constant 5 : i64
  %a = arith.extui %x : i8 to i64
  %next = arith.addi %a, %c1 : i64
  %s1 = arith.select %p, %a, %next : i64
  %s2 = arith.select %p, %a, %next : i64
  %sum2 = arith.addi %s1, %s2 : i64
  %s3 = arith.select %p, %a, %next : i64
  %sum3 = arith.addi %sum2, %s3 : i64
  %s4 = arith.select %p, %a, %next : i64
  %sum4 = arith.addi %sum3, %s4 : i64
  %s5 = arith.select %p, %a, %next : i64
  %sum5 = arith.addi %sum4, %s5 : i64
  %few = arith.muli %a, %c4 : i64
  %sum4_sge_few = arith.cmpi sge, %sum4, %few : i64
  %more = arith.muli %a, %c5 : i64
  %sum5_sge_more = arith.cmpi sge, %sum5, %more : i64
  return %sum4_sge_few, %sum5_sge_more : i1, i1
}
// CHECK-LABEL: func @proofs_give_up(
//       CHECK:   return %true, %[[SUM5_SGE_MORE:[0-9]+]] :
