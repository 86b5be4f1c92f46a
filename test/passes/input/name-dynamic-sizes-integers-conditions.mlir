// RUN: tensorc-opt --split-input-file --name-dynamic-sizes --cse --mlir-print-local-scope %s | filecheck %s

// What branches, assertions and selects show about integers. A comparison that is proved becomes a constant. Any other
// stays, and so has a number for its name.

// With a < b known, and with a >= b.
func.func @signed_relations(%a: i64, %b: i64) -> i1 {
  %is_less = arith.cmpi slt, %a, %b : i64
  scf.if %is_less {
    %a_sle_b = arith.cmpi sle, %a, %b : i64
    vector.print %a_sle_b : i1
    %a_sge_b = arith.cmpi sge, %a, %b : i64
    vector.print %a_sge_b : i1
    %b_sgt_a = arith.cmpi sgt, %b, %a : i64
    vector.print %b_sgt_a : i1
    %a_ne_b = arith.cmpi ne, %a, %b : i64
    vector.print %a_ne_b : i1
    %b_eq_a = arith.cmpi eq, %b, %a : i64
    vector.print %b_eq_a : i1
  } else {
    %a_sge_b_again = arith.cmpi sge, %a, %b : i64
    vector.print %a_sge_b_again : i1
    %a_sgt_b = arith.cmpi sgt, %a, %b : i64
    vector.print %a_sgt_b : i1
    %a_eq_b = arith.cmpi eq, %a, %b : i64
    vector.print %a_eq_b : i1
    %b_ne_a = arith.cmpi ne, %b, %a : i64
    vector.print %b_ne_a : i1
    %b_sgt_a_again = arith.cmpi sgt, %b, %a : i64
    vector.print %b_sgt_a_again : i1
  }
  %a_sle_b_again = arith.cmpi sle, %a, %b : i64
  return %a_sle_b_again : i1
}
// CHECK-LABEL: func @signed_relations(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %false
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %false
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_B:[0-9]+]]
//       CHECK:   vector.print %[[A_EQ_B:[0-9]+]]
//       CHECK:   vector.print %[[B_NE_A:[0-9]+]]
//       CHECK:   vector.print %false
//       CHECK:   return %[[A_SLE_B_AGAIN:[0-9]+]] :

// -----
func.func @strict_relations_gain_one(%x: i8, %y: i8) {
  %c1 = arith.constant 1 : i64
  %c0 = arith.constant 0 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %gap = arith.subi %a, %b : i64
  %is_greater = arith.cmpi sgt, %a, %b : i64
  scf.if %is_greater {
    %gap_sge_1 = arith.cmpi sge, %gap, %c1 : i64
    vector.print %gap_sge_1 : i1
    %gap_sgt_1 = arith.cmpi sgt, %gap, %c1 : i64
    vector.print %gap_sgt_1 : i1
  } else {
    %gap_sle_0 = arith.cmpi sle, %gap, %c0 : i64
    vector.print %gap_sle_0 : i1
    %gap_slt_0 = arith.cmpi slt, %gap, %c0 : i64
    vector.print %gap_slt_0 : i1
  }
  %is_at_most = arith.cmpi sle, %a, %b : i64
  scf.if %is_at_most {
    %gap_sle_0_again = arith.cmpi sle, %gap, %c0 : i64
    vector.print %gap_sle_0_again : i1
    %gap_slt_0_again = arith.cmpi slt, %gap, %c0 : i64
    vector.print %gap_slt_0_again : i1
  } else {
    %gap_sge_1_again = arith.cmpi sge, %gap, %c1 : i64
    vector.print %gap_sge_1_again : i1
    %gap_sgt_1_again = arith.cmpi sgt, %gap, %c1 : i64
    vector.print %gap_sgt_1_again : i1
  }
  return
}
// CHECK-LABEL: func @strict_relations_gain_one(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SGT_1:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SLT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SLT_0_AGAIN:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SGT_1_AGAIN:[0-9]+]]

// -----
func.func @equalities(%a: i64, %b: i64) {
  %is_same = arith.cmpi eq, %a, %b : i64
  scf.if %is_same {
    %a_sge_b = arith.cmpi sge, %a, %b : i64
    vector.print %a_sge_b : i1
    %b_ne_a = arith.cmpi ne, %b, %a : i64
    vector.print %b_ne_a : i1
  } else {
    %a_sgt_b = arith.cmpi sgt, %a, %b : i64
    vector.print %a_sgt_b : i1
    %a_slt_b = arith.cmpi slt, %a, %b : i64
    vector.print %a_slt_b : i1
  }
  return
}
// CHECK-LABEL: func @equalities(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %false
//       CHECK:   vector.print %[[A_SGT_B:[0-9]+]]
//       CHECK:   vector.print %[[A_SLT_B:[0-9]+]]

// -----
// Only a bound moves when the number is known to differ from it.
func.func @unequal_to_a_bound(%x: i8) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c255 = arith.constant 255 : i64
  %c254 = arith.constant 254 : i64
  %c7 = arith.constant 7 : i64
  %a = arith.extui %x : i8 to i64
  %not_least = arith.cmpi ne, %a, %c0 : i64
  scf.if %not_least {
    %a_sge_1 = arith.cmpi sge, %a, %c1 : i64
    vector.print %a_sge_1 : i1
    %a_sgt_1 = arith.cmpi sgt, %a, %c1 : i64
    vector.print %a_sgt_1 : i1
  }
  %not_most = arith.cmpi ne, %a, %c255 : i64
  scf.if %not_most {
    %a_sle_254 = arith.cmpi sle, %a, %c254 : i64
    vector.print %a_sle_254 : i1
    %a_slt_254 = arith.cmpi slt, %a, %c254 : i64
    vector.print %a_slt_254 : i1
  }
  %not_seven = arith.cmpi ne, %a, %c7 : i64
  scf.if %not_seven {
    %a_sge_0 = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0 : i1
    %a_sgt_0 = arith.cmpi sgt, %a, %c0 : i64
    vector.print %a_sgt_0 : i1
    %a_sle_255 = arith.cmpi sle, %a, %c255 : i64
    vector.print %a_sle_255 : i1
    %a_slt_255 = arith.cmpi slt, %a, %c255 : i64
    vector.print %a_slt_255 : i1
  }
  return
}
// CHECK-LABEL: func @unequal_to_a_bound(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_1:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_254:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_255:[0-9]+]]

// -----
// Only where neither side is negative.
func.func @unsigned_comparisons_are_decided(%x: i8) -> (i1, i1, i1, i1, i1) {
  %c256 = arith.constant 256 : i64
  %c255 = arith.constant 255 : i64
  %minus1 = arith.constant -1 : i64
  %a = arith.extui %x : i8 to i64
  %a_ult_256 = arith.cmpi ult, %a, %c256 : i64
  %a_ult_255 = arith.cmpi ult, %a, %c255 : i64
  %a_ugt_255 = arith.cmpi ugt, %a, %c255 : i64
  %b = arith.extsi %x : i8 to i64
  %b_ult_256 = arith.cmpi ult, %b, %c256 : i64
  %a_ugt_minus1 = arith.cmpi ugt, %a, %minus1 : i64
  return %a_ult_256, %a_ult_255, %a_ugt_255, %b_ult_256, %a_ugt_minus1 : i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @unsigned_comparisons_are_decided(
//       CHECK:   return %true, %[[A_ULT_255:[0-9]+]], %false, %[[B_ULT_256:[0-9]+]], %[[A_UGT_MINUS1:[0-9]+]] :

// -----
// What is below a number that is not negative is not negative either. Above it, nothing is known.
func.func @unsigned_conditions(%a: i64, %b: i64) {
  %c8 = arith.constant 8 : i64
  %c0 = arith.constant 0 : i64
  %c7 = arith.constant 7 : i64
  %is_inside = arith.cmpi ult, %a, %c8 : i64
  scf.if %is_inside {
    %a_sge_0 = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0 : i1
    %a_sgt_0 = arith.cmpi sgt, %a, %c0 : i64
    vector.print %a_sgt_0 : i1
    %a_sle_7 = arith.cmpi sle, %a, %c7 : i64
    vector.print %a_sle_7 : i1
    %a_slt_7 = arith.cmpi slt, %a, %c7 : i64
    vector.print %a_slt_7 : i1
  } else {
    %a_sge_8 = arith.cmpi sge, %a, %c8 : i64
    vector.print %a_sge_8 : i1
    %a_sge_0_again = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0_again : i1
  }
  %is_covered = arith.cmpi uge, %c8, %a : i64
  scf.if %is_covered {
    %a_sge_0_again_again = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0_again_again : i1
    %a_sgt_0_again = arith.cmpi sgt, %a, %c0 : i64
    vector.print %a_sgt_0_again : i1
    %a_sle_8 = arith.cmpi sle, %a, %c8 : i64
    vector.print %a_sle_8 : i1
    %a_slt_8 = arith.cmpi slt, %a, %c8 : i64
    vector.print %a_slt_8 : i1
  }
  %is_below = arith.cmpi ult, %a, %b : i64
  scf.if %is_below {
    %a_sge_0_again_again_again = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0_again_again_again : i1
    %a_slt_b = arith.cmpi slt, %a, %b : i64
    vector.print %a_slt_b : i1
  }
  return
}
// CHECK-LABEL: func @unsigned_conditions(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_7:[0-9]+]]
//       CHECK:   vector.print %[[A_SGE_8:[0-9]+]]
//       CHECK:   vector.print %[[A_SGE_0_AGAIN:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_0_AGAIN:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_8:[0-9]+]]
//       CHECK:   vector.print %[[A_SGE_0_AGAIN_AGAIN_AGAIN:[0-9]+]]
//       CHECK:   vector.print %[[A_SLT_B:[0-9]+]]

// -----
// Both hold where it is true. Where it is false, either may.
func.func @conjunctions(%a: i64) {
  %c0 = arith.constant 0 : i64
  %c9 = arith.constant 9 : i64
  %c1 = arith.constant 1 : i64
  %c8 = arith.constant 8 : i64
  %is_above = arith.cmpi sgt, %a, %c0 : i64
  %is_below = arith.cmpi slt, %a, %c9 : i64
  %is_between = arith.andi %is_above, %is_below : i1
  scf.if %is_between {
    %a_sge_1 = arith.cmpi sge, %a, %c1 : i64
    vector.print %a_sge_1 : i1
    %a_sgt_1 = arith.cmpi sgt, %a, %c1 : i64
    vector.print %a_sgt_1 : i1
    %a_sle_8 = arith.cmpi sle, %a, %c8 : i64
    vector.print %a_sle_8 : i1
    %a_slt_8 = arith.cmpi slt, %a, %c8 : i64
    vector.print %a_slt_8 : i1
  } else {
    %a_sle_0 = arith.cmpi sle, %a, %c0 : i64
    vector.print %a_sle_0 : i1
    %a_sge_9 = arith.cmpi sge, %a, %c9 : i64
    vector.print %a_sge_9 : i1
  }
  return
}
// CHECK-LABEL: func @conjunctions(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_1:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_8:[0-9]+]]
//       CHECK:   vector.print %[[A_SLE_0:[0-9]+]]
//       CHECK:   vector.print %[[A_SGE_9:[0-9]+]]

// -----
func.func @disjunctions(%a: i64) {
  %c0 = arith.constant 0 : i64
  %c9 = arith.constant 9 : i64
  %is_below = arith.cmpi slt, %a, %c0 : i64
  %is_above = arith.cmpi sgt, %a, %c9 : i64
  %is_outside = arith.ori %is_below, %is_above : i1
  scf.if %is_outside {
    %a_sge_0 = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0 : i1
    %a_sle_9 = arith.cmpi sle, %a, %c9 : i64
    vector.print %a_sle_9 : i1
  } else {
    %a_sge_0_again = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0_again : i1
    %a_sgt_0 = arith.cmpi sgt, %a, %c0 : i64
    vector.print %a_sgt_0 : i1
    %a_sle_9_again = arith.cmpi sle, %a, %c9 : i64
    vector.print %a_sle_9_again : i1
    %a_slt_9 = arith.cmpi slt, %a, %c9 : i64
    vector.print %a_slt_9 : i1
  }
  return
}
// CHECK-LABEL: func @disjunctions(
//       CHECK:   vector.print %[[A_SGE_0:[0-9]+]]
//       CHECK:   vector.print %[[A_SLE_9:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_9:[0-9]+]]

// -----
// Only an exclusive or with true negates.
func.func @negations(%a: i64, %p: i1) {
  %c0 = arith.constant 0 : i64
  %true = arith.constant true
  %minus1 = arith.constant -1 : i64
  %is_below = arith.cmpi slt, %a, %c0 : i64
  %is_not_below = arith.xori %is_below, %true : i1
  scf.if %is_not_below {
    %a_sge_0 = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0 : i1
    %a_sgt_0 = arith.cmpi sgt, %a, %c0 : i64
    vector.print %a_sgt_0 : i1
  } else {
    %a_sle_minus1 = arith.cmpi sle, %a, %minus1 : i64
    vector.print %a_sle_minus1 : i1
    %a_slt_minus1 = arith.cmpi slt, %a, %minus1 : i64
    vector.print %a_slt_minus1 : i1
  }
  %differs = arith.xori %is_below, %p : i1
  scf.if %differs {
    %a_sge_0_again = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0_again : i1
  }
  return
}
// CHECK-LABEL: func @negations(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_MINUS1:[0-9]+]]
//       CHECK:   vector.print %[[A_SGE_0_AGAIN:[0-9]+]]

// -----
// One holds from there on, and to the end of its block.
func.func @assertions(%a: i64, %p: i1) -> i1 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.if %p {
    %a_sgt_0 = arith.cmpi sgt, %a, %c0 : i64
    vector.print %a_sgt_0 : i1
    %is_positive = arith.cmpi sge, %a, %c1 : i64
    cf.assert %is_positive, "is positive"
    %a_ne_0 = arith.cmpi ne, %a, %c0 : i64
    vector.print %a_ne_0 : i1
  }
  %a_sge_0 = arith.cmpi sge, %a, %c0 : i64
  return %a_sge_0 : i1
}
// CHECK-LABEL: func @assertions(
//       CHECK:   vector.print %[[A_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   return %[[A_SGE_0:[0-9]+]] :

// -----
func.func @chains_of_inequalities(%a: i64, %b: i64, %c: i64) {
  %first = arith.cmpi slt, %a, %b : i64
  %second = arith.cmpi sle, %b, %c : i64
  %both = arith.andi %first, %second : i1
  scf.if %both {
    %a_slt_c = arith.cmpi slt, %a, %c : i64
    vector.print %a_slt_c : i1
  }
  %third = arith.cmpi sle, %a, %b : i64
  %weaker = arith.andi %third, %second : i1
  scf.if %weaker {
    %a_sle_c = arith.cmpi sle, %a, %c : i64
    vector.print %a_sle_c : i1
    %a_slt_c_again = arith.cmpi slt, %a, %c : i64
    vector.print %a_slt_c_again : i1
  }
  return
}
// CHECK-LABEL: func @chains_of_inequalities(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_C_AGAIN:[0-9]+]]

// -----
// Between integers, 3 a >= 7 gives a >= 3, and 3 a <= 14 gives a <= 4.
func.func @inequalities_of_multiples(%x: i8) {
  %c3 = arith.constant 3 : i64
  %c7 = arith.constant 7 : i64
  %c14 = arith.constant 14 : i64
  %c4 = arith.constant 4 : i64
  %a = arith.extsi %x : i8 to i64
  %triple = arith.muli %a, %c3 : i64
  %is_above = arith.cmpi sge, %triple, %c7 : i64
  %is_below = arith.cmpi sle, %triple, %c14 : i64
  %is_between = arith.andi %is_above, %is_below : i1
  scf.if %is_between {
    %a_sge_3 = arith.cmpi sge, %a, %c3 : i64
    vector.print %a_sge_3 : i1
    %a_sgt_3 = arith.cmpi sgt, %a, %c3 : i64
    vector.print %a_sgt_3 : i1
    %a_sle_4 = arith.cmpi sle, %a, %c4 : i64
    vector.print %a_sle_4 : i1
    %a_slt_4 = arith.cmpi slt, %a, %c4 : i64
    vector.print %a_slt_4 : i1
  }
  return
}
// CHECK-LABEL: func @inequalities_of_multiples(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_3:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_4:[0-9]+]]

// -----
// From 2 b >= 2 a + 1 follows b >= a + 1, and from 2 b >= 2 a - 1 only b >= a.
func.func @rounding_between_variables(%x: i8, %y: i8) {
  %c2 = arith.constant 2 : i64
  %c1 = arith.constant 1 : i64
  %minus1 = arith.constant -1 : i64
  %c0 = arith.constant 0 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %gap = arith.subi %b, %a : i64
  %twice = arith.muli %gap, %c2 : i64
  %is_positive = arith.cmpi sge, %twice, %c1 : i64
  scf.if %is_positive {
    %gap_sge_1 = arith.cmpi sge, %gap, %c1 : i64
    vector.print %gap_sge_1 : i1
    %gap_sgt_1 = arith.cmpi sgt, %gap, %c1 : i64
    vector.print %gap_sgt_1 : i1
  }
  %is_near = arith.cmpi sge, %twice, %minus1 : i64
  scf.if %is_near {
    %gap_sge_0 = arith.cmpi sge, %gap, %c0 : i64
    vector.print %gap_sge_0 : i1
    %gap_sgt_0 = arith.cmpi sgt, %gap, %c0 : i64
    vector.print %gap_sgt_0 : i1
  }
  return
}
// CHECK-LABEL: func @rounding_between_variables(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SGT_1:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SGT_0:[0-9]+]]

// -----
// What was known of the newer number holds for the older one.
func.func @equalities_pass_bounds_on(%a: i64, %x: i8, %limit: i64) {
  %c0 = arith.constant 0 : i64
  %c255 = arith.constant 255 : i64
  %is_below = arith.cmpi slt, %limit, %a : i64
  %b = arith.extui %x : i8 to i64
  %is_same = arith.cmpi eq, %a, %b : i64
  scf.if %is_same {
    %a_sge_0 = arith.cmpi sge, %a, %c0 : i64
    vector.print %a_sge_0 : i1
    %a_sgt_0 = arith.cmpi sgt, %a, %c0 : i64
    vector.print %a_sgt_0 : i1
    %a_sle_255 = arith.cmpi sle, %a, %c255 : i64
    vector.print %a_sle_255 : i1
    %a_slt_255 = arith.cmpi slt, %a, %c255 : i64
    vector.print %a_slt_255 : i1
  }
  %newer = arith.xori %a, %limit : i64
  %is_above = arith.cmpi sgt, %newer, %limit : i64
  scf.if %is_above {
    %is_equal = arith.cmpi eq, %newer, %a : i64
    scf.if %is_equal {
      %a_sgt_limit = arith.cmpi sgt, %a, %limit : i64
      vector.print %a_sgt_limit : i1
    }
  }
  return
}
// CHECK-LABEL: func @equalities_pass_bounds_on(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_SLT_255:[0-9]+]]
//       CHECK:   vector.print %true

// -----
// Neither number is a whole multiple of the other, but the equality still holds in any multiple.
func.func @equalities_of_multiples(%x: i8, %y: i8) {
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c4 = arith.constant 4 : i64
  %c6 = arith.constant 6 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %twice = arith.muli %a, %c2 : i64
  %thrice = arith.muli %b, %c3 : i64
  %is_same = arith.cmpi eq, %twice, %thrice : i64
  scf.if %is_same {
    %four = arith.muli %a, %c4 : i64
    %six = arith.muli %b, %c6 : i64
    %six_eq_four = arith.cmpi eq, %six, %four : i64
    vector.print %six_eq_four : i1
    %twice_sge_thrice = arith.cmpi sge, %twice, %thrice : i64
    vector.print %twice_sge_thrice : i1
    %twice_sle_thrice = arith.cmpi sle, %twice, %thrice : i64
    vector.print %twice_sle_thrice : i1
    %a_eq_b = arith.cmpi eq, %a, %b : i64
    vector.print %a_eq_b : i1
  }
  return
}
// CHECK-LABEL: func @equalities_of_multiples(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_EQ_B:[0-9]+]]

// -----
func.func @equalities_of_products(%x: i8, %y: i8, %z: i8) {
  %c2 = arith.constant 2 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %c = arith.extsi %z : i8 to i64
  %product = arith.muli %b, %c : i64
  %is_same = arith.cmpi eq, %a, %product : i64
  scf.if %is_same {
    %product_eq_a = arith.cmpi eq, %product, %a : i64
    vector.print %product_eq_a : i1
    %twice = arith.muli %a, %c2 : i64
    %doubled = arith.muli %product, %c2 : i64
    %twice_eq_doubled = arith.cmpi eq, %twice, %doubled : i64
    vector.print %twice_eq_doubled : i1
    %a_eq_b = arith.cmpi eq, %a, %b : i64
    vector.print %a_eq_b : i1
  }
  return
}
// CHECK-LABEL: func @equalities_of_products(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[A_EQ_B:[0-9]+]]

// -----
func.func @equalities_reach_into_quotients(%x: i8, %y: i8) {
  %c4 = arith.constant 4 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %quarter = arith.floordivsi %b, %c4 : i64
  %scaled = arith.muli %a, %c4 : i64
  %is_same = arith.cmpi eq, %b, %scaled : i64
  scf.if %is_same {
    %quarter_eq_a = arith.cmpi eq, %quarter, %a : i64
    vector.print %quarter_eq_a : i1
  }
  return
}
// CHECK-LABEL: func @equalities_reach_into_quotients(
//       CHECK:   vector.print %true

// -----
// The newest link comes first.
func.func @chains_of_equalities(%a: i64, %b: i64, %c: i64, %d: i64) {
  %last = arith.cmpi eq, %d, %c : i64
  %middle = arith.cmpi eq, %c, %b : i64
  %first = arith.cmpi eq, %b, %a : i64
  scf.if %last {
    scf.if %middle {
      %d_eq_a = arith.cmpi eq, %d, %a : i64
      vector.print %d_eq_a : i1
      scf.if %first {
        %d_eq_a_again = arith.cmpi eq, %d, %a : i64
        vector.print %d_eq_a_again : i1
      }
      %d_eq_b = arith.cmpi eq, %d, %b : i64
      vector.print %d_eq_b : i1
      %d_ne_a = arith.cmpi ne, %d, %a : i64
      vector.print %d_ne_a : i1
    }
  }
  return
}
// CHECK-LABEL: func @chains_of_equalities(
//       CHECK:   vector.print %[[D_EQ_A:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[D_NE_A:[0-9]+]]

// -----
func.func @select_has_both_ranges(%p: i1, %x: i8) -> (i1, i1, i1, i1) {
  %minus3 = arith.constant -3 : i64
  %c255 = arith.constant 255 : i64
  %a = arith.extui %x : i8 to i64
  %either = arith.select %p, %a, %minus3 : i64
  %either_sge_minus3 = arith.cmpi sge, %either, %minus3 : i64
  %either_sgt_minus3 = arith.cmpi sgt, %either, %minus3 : i64
  %either_sle_255 = arith.cmpi sle, %either, %c255 : i64
  %either_slt_255 = arith.cmpi slt, %either, %c255 : i64
  return %either_sge_minus3, %either_sgt_minus3, %either_sle_255, %either_slt_255 : i1, i1, i1, i1
}
// CHECK-LABEL: func @select_has_both_ranges(
//       CHECK:   return %true, %[[EITHER_SGT_MINUS3:[0-9]+]], %true, %[[EITHER_SLT_255:[0-9]+]] :

// -----
// Each operand is picked only where the condition says so, which makes this an absolute value.
func.func @select_by_cases(%x: i8) -> (i1, i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : i64
  %c128 = arith.constant 128 : i64
  %a = arith.extsi %x : i8 to i64
  %negated = arith.subi %c0, %a : i64
  %is_negative = arith.cmpi slt, %a, %c0 : i64
  %magnitude = arith.select %is_negative, %negated, %a : i64
  %magnitude_sge_0 = arith.cmpi sge, %magnitude, %c0 : i64
  %magnitude_sgt_0 = arith.cmpi sgt, %magnitude, %c0 : i64
  %magnitude_sle_128 = arith.cmpi sle, %magnitude, %c128 : i64
  %magnitude_slt_128 = arith.cmpi slt, %magnitude, %c128 : i64
  %magnitude_sge_a = arith.cmpi sge, %magnitude, %a : i64
  %magnitude_sge_negated = arith.cmpi sge, %magnitude, %negated : i64
  %magnitude_sgt_a = arith.cmpi sgt, %magnitude, %a : i64
  return %magnitude_sge_0, %magnitude_sgt_0, %magnitude_sle_128, %magnitude_slt_128, %magnitude_sge_a,
      %magnitude_sge_negated, %magnitude_sgt_a : i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @select_by_cases(
//       CHECK:   return %true, %[[MAGNITUDE_SGT_0:[0-9]+]], %true, %[[MAGNITUDE_SLT_128:[0-9]+]], %true, %true,
//  CHECK-SAME:       %[[MAGNITUDE_SGT_A:[0-9]+]] :

// -----
// What a front end emits for an index that may count from the end.
func.func @wrapped_negative_index(%t: tensor<?xi8>, %x: i8) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %i = arith.index_cast %x : i8 to index
  %negated = arith.subi %c0, %n : index
  %is_above = arith.cmpi sge, %i, %negated : index
  %is_below = arith.cmpi slt, %i, %n : index
  %is_valid = arith.andi %is_above, %is_below : i1
  scf.if %is_valid {
    %is_negative = arith.cmpi slt, %i, %c0 : index
    %from_end = arith.addi %i, %n : index
    %at = arith.select %is_negative, %from_end, %i : index
    %at_sge_0 = arith.cmpi sge, %at, %c0 : index
    vector.print %at_sge_0 : i1
    %at_slt_n = arith.cmpi slt, %at, %n : index
    vector.print %at_slt_n : i1
    %at_sgt_0 = arith.cmpi sgt, %at, %c0 : index
    vector.print %at_sgt_0 : i1
  }
  return
}
// CHECK-LABEL: func @wrapped_negative_index(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[AT_SGT_0:[0-9]+]]

// -----
// A result above 9 can only be the first operand, and so can one below 5. Either may be 9 or 5.
func.func @cases_that_are_ruled_out(%p: i1, %a: i64, %x: i8) {
  %c4_i8 = arith.constant 4 : i8
  %c5 = arith.constant 5 : i64
  %c9 = arith.constant 9 : i64
  %low = arith.andi %x, %c4_i8 : i8
  %wide = arith.extui %low : i8 to i64
  %other = arith.addi %wide, %c5 : i64
  %either = arith.select %p, %a, %other : i64
  %is_above = arith.cmpi sgt, %either, %c9 : i64
  scf.if %is_above {
    %either_sge_a = arith.cmpi sge, %either, %a : i64
    vector.print %either_sge_a : i1
  }
  %is_at_least = arith.cmpi sge, %either, %c9 : i64
  scf.if %is_at_least {
    %either_sge_a_again = arith.cmpi sge, %either, %a : i64
    vector.print %either_sge_a_again : i1
  }
  %is_below = arith.cmpi slt, %either, %c5 : i64
  scf.if %is_below {
    %either_sle_a = arith.cmpi sle, %either, %a : i64
    vector.print %either_sle_a : i1
  }
  %is_at_most = arith.cmpi sle, %either, %c5 : i64
  scf.if %is_at_most {
    %either_sle_a_again = arith.cmpi sle, %either, %a : i64
    vector.print %either_sle_a_again : i1
  }
  return
}
// CHECK-LABEL: func @cases_that_are_ruled_out(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[EITHER_SGE_A_AGAIN:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[EITHER_SLE_A_AGAIN:[0-9]+]]

// -----
// Where they are equal, it does not matter which is picked.
func.func @select_on_equality(%a: i64, %b: i64) -> (i1, i1, i1) {
  %is_same = arith.cmpi eq, %a, %b : i64
  %second = arith.select %is_same, %a, %b : i64
  %second_eq_b = arith.cmpi eq, %second, %b : i64
  %second_eq_a = arith.cmpi eq, %second, %a : i64
  %differs = arith.cmpi ne, %a, %b : i64
  %first = arith.select %differs, %a, %b : i64
  %first_eq_a = arith.cmpi eq, %first, %a : i64
  return %second_eq_b, %second_eq_a, %first_eq_a : i1, i1, i1
}
// CHECK-LABEL: func @select_on_equality(
//       CHECK:   return %true, %[[SECOND_EQ_A:[0-9]+]], %true :

// -----
func.func @select_knows_an_equality(%x: i8, %y: i8) -> (i1, i1, i1, i1) {
  %c1 = arith.constant 1 : i64
  %c0 = arith.constant 0 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %is_same = arith.cmpi eq, %a, %b : i64
  %gap = arith.subi %a, %b : i64
  %either = arith.select %is_same, %gap, %c1 : i64
  %either_sge_0 = arith.cmpi sge, %either, %c0 : i64
  %either_sgt_0 = arith.cmpi sgt, %either, %c0 : i64
  %either_sle_1 = arith.cmpi sle, %either, %c1 : i64
  %either_slt_1 = arith.cmpi slt, %either, %c1 : i64
  return %either_sge_0, %either_sgt_0, %either_sle_1, %either_slt_1 : i1, i1, i1, i1
}
// CHECK-LABEL: func @select_knows_an_equality(
//       CHECK:   return %true, %[[EITHER_SGT_0:[0-9]+]], %true, %[[EITHER_SLT_1:[0-9]+]] :

// -----
// A select between the two sides of its comparison is their minimum or maximum, and gets that one's name.
func.func @select_as_extremum(%a: index, %b: index) -> (index, index, index, index, index, index) {
  %least = arith.minsi %a, %b : index
  %most = arith.maxsi %a, %b : index
  %is_less = arith.cmpi slt, %a, %b : index
  %is_at_most = arith.cmpi sle, %a, %b : index
  %0 = arith.select %is_less, %a, %b : index
  %1 = arith.select %is_at_most, %a, %b : index
  %2 = arith.select %is_less, %b, %a : index
  %3 = arith.select %is_at_most, %b, %a : index
  return %least, %most, %0, %1, %2, %3 : index, index, index, index, index, index
}
// CHECK-LABEL: func @select_as_extremum(
//  CHECK-NEXT:   %[[LEAST:.+]] = arith.minsi
//  CHECK-NEXT:   %[[MOST:.+]] = arith.maxsi
//  CHECK-NEXT:   return %[[LEAST]], %[[MOST]], %[[LEAST]], %[[LEAST]], %[[MOST]], %[[MOST]] :

// -----
// The first condition shows an order only where it is true, and the second only where it is false.
func.func @selects_that_are_no_extrema(%a: i64, %b: i64, %p: i1) -> (i1, i1, i1, i1) {
  %is_less = arith.cmpi slt, %a, %b : i64
  %both = arith.andi %is_less, %p : i1
  %first = arith.select %both, %a, %b : i64
  %first_sle_b = arith.cmpi sle, %first, %b : i64
  %first_sle_a = arith.cmpi sle, %first, %a : i64
  %either = arith.ori %is_less, %p : i1
  %second = arith.select %either, %a, %b : i64
  %second_sle_a = arith.cmpi sle, %second, %a : i64
  %second_sle_b = arith.cmpi sle, %second, %b : i64
  return %first_sle_b, %first_sle_a, %second_sle_a, %second_sle_b : i1, i1, i1, i1
}
// CHECK-LABEL: func @selects_that_are_no_extrema(
//       CHECK:   return %true, %[[FIRST_SLE_A:[0-9]+]], %true, %[[SECOND_SLE_B:[0-9]+]] :

// -----
// The conditions are settled, so nothing is left to select.
func.func @decided_selects(%x: i8, %a: i64, %b: i64) -> (i64, i64) {
  %c0 = arith.constant 0 : i64
  %byte = arith.extui %x : i8 to i64
  %always = arith.cmpi sge, %byte, %c0 : i64
  %never = arith.cmpi slt, %byte, %c0 : i64
  %first = arith.select %always, %a, %b : i64
  %second = arith.select %never, %a, %b : i64
  return %first, %second : i64, i64
}
// CHECK-LABEL: func @decided_selects(
//  CHECK-SAME:     %{{.+}}: i8, %[[A:.+]]: i64, %[[B:.+]]: i64)
//  CHECK-NEXT:   return %[[A]], %[[B]] :

// -----
// The select gives at most 99, so adding 28 cannot wrap, and adding 29 can.
func.func @condition_narrows_a_select(%x: i8) -> (i1, i1) {
  %c100 = arith.constant 100 : i8
  %c0 = arith.constant 0 : i8
  %c28 = arith.constant 28 : i8
  %c29 = arith.constant 29 : i8
  %is_small = arith.cmpi slt, %x, %c100 : i8
  %small = arith.select %is_small, %x, %c0 : i8
  %fits = arith.addi %small, %c28 : i8
  %fits_sgt_small = arith.cmpi sgt, %fits, %small : i8
  %wraps = arith.addi %small, %c29 : i8
  %wraps_sgt_small = arith.cmpi sgt, %wraps, %small : i8
  return %fits_sgt_small, %wraps_sgt_small : i1, i1
}
// CHECK-LABEL: func @condition_narrows_a_select(
//       CHECK:   return %true, %[[WRAPS_SGT_SMALL:[0-9]+]] :

// -----
func.func @unequal_to_a_lower_bound(%a: i64, %b: i64) {
  %is_at_least = arith.cmpi sge, %a, %b : i64
  %differs = arith.cmpi ne, %a, %b : i64
  scf.if %is_at_least {
    scf.if %differs {
      %a_sgt_b = arith.cmpi sgt, %a, %b : i64
      vector.print %a_sgt_b : i1
    }
  }
  return
}
// CHECK-LABEL: func @unequal_to_a_lower_bound(
//       CHECK:   vector.print %true

// -----
// a + b is not negative, which says nothing of a - b.
func.func @unequal_to_an_opposite(%x: i8, %y: i8) {
  %c1 = arith.constant 1 : i64
  %a = arith.extui %x : i8 to i64
  %b = arith.extui %y : i8 to i64
  %differs = arith.cmpi ne, %a, %b : i64
  scf.if %differs {
    %sum = arith.addi %a, %b : i64
    %sum_sgt_1 = arith.cmpi sgt, %sum, %c1 : i64
    vector.print %sum_sgt_1 : i1
    %a_sgt_b = arith.cmpi sgt, %a, %b : i64
    vector.print %a_sgt_b : i1
  }
  return
}
// CHECK-LABEL: func @unequal_to_an_opposite(
//       CHECK:   vector.print %[[SUM_SGT_1:[0-9]+]]
//       CHECK:   vector.print %[[A_SGT_B:[0-9]+]]

// -----
func.func @quotient_of_an_equal_number(%x: i8, %y: i8) {
  %c3 = arith.constant 3 : i64
  %a = arith.extui %x : i8 to i64
  %b = arith.extui %y : i8 to i64
  %of_b = arith.floordivsi %b, %c3 : i64
  %square = arith.muli %of_b, %of_b : i64
  %is_same = arith.cmpi eq, %a, %b : i64
  scf.if %is_same {
    %of_a = arith.floordivsi %a, %c3 : i64
    %other = arith.muli %of_a, %of_a : i64
    %square_eq_other = arith.cmpi eq, %square, %other : i64
    vector.print %square_eq_other : i1
  }
  return
}
// CHECK-LABEL: func @quotient_of_an_equal_number(
//       CHECK:   vector.print %true

// -----
// Nothing is proved of a square that intervals do not show.
func.func @squares(%x: i8, %y: i8) {
  %c1 = arith.constant 1 : i64
  %a = arith.extui %x : i8 to i64
  %b = arith.extui %y : i8 to i64
  %square = arith.muli %b, %b : i64
  %is_less = arith.cmpi slt, %a, %b : i64
  scf.if %is_less {
    %square_sge_1 = arith.cmpi sge, %square, %c1 : i64
    vector.print %square_sge_1 : i1
    %square_sgt_b = arith.cmpi sgt, %square, %b : i64
    vector.print %square_sgt_b : i1
    %square_sgt_a = arith.cmpi sgt, %square, %a : i64
    vector.print %square_sgt_a : i1
  }
  return
}
// CHECK-LABEL: func @squares(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[SQUARE_SGT_B:[0-9]+]]
//       CHECK:   vector.print %[[SQUARE_SGT_A:[0-9]+]]

// -----
// Each is proved by putting one end of the range of b in its place.
func.func @bounds_of_a_factor(%x: i8, %y: i8) -> (i1, i1, i1, i1, i1, i1, i1) {
  %c5 = arith.constant 5 : i64
  %c2 = arith.constant 2 : i64
  %c255 = arith.constant 255 : i64
  %c0 = arith.constant 0 : i64
  %minus128 = arith.constant -128 : i64
  %a = arith.extui %x : i8 to i64
  %byte = arith.extui %y : i8 to i64
  %low = arith.minsi %byte, %c5 : i64
  %b = arith.maxsi %low, %c2 : i64
  %product = arith.muli %a, %b : i64
  %least = arith.muli %a, %c2 : i64
  %most = arith.muli %a, %c5 : i64
  %product_sge_least = arith.cmpi sge, %product, %least : i64
  %product_sle_most = arith.cmpi sle, %product, %most : i64
  %any = arith.muli %a, %byte : i64
  %limit = arith.muli %a, %c255 : i64
  %any_sle_limit = arith.cmpi sle, %any, %limit : i64
  %any_slt_limit = arith.cmpi slt, %any, %limit : i64
  %part = arith.subi %c0, %a : i64
  %any_sge_part = arith.cmpi sge, %any, %part : i64
  %signed = arith.extsi %y : i8 to i64
  %mixed = arith.muli %a, %signed : i64
  %floor = arith.muli %a, %minus128 : i64
  %mixed_sge_floor = arith.cmpi sge, %mixed, %floor : i64
  %mixed_sgt_floor = arith.cmpi sgt, %mixed, %floor : i64
  return %product_sge_least, %product_sle_most, %any_sle_limit, %any_slt_limit, %any_sge_part, %mixed_sge_floor,
      %mixed_sgt_floor : i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @bounds_of_a_factor(
//       CHECK:   return %true, %true, %true, %[[ANY_SLT_LIMIT:[0-9]+]], %true, %true, %[[MIXED_SGT_FLOOR:[0-9]+]] :
