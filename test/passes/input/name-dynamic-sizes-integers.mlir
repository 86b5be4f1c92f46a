// RUN: tensorc-opt --split-input-file --name-dynamic-sizes --cse --mlir-print-local-scope %s | filecheck %s

// What is known of the result of each integer op. A comparison that is proved becomes a constant. Any other stays, and
// so has a number for its name.

func.func @range_of_a_type(%x: i8, %tiny: i2) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %minus128 = arith.constant -128 : i64
  %c127 = arith.constant 127 : i64
  %minus2_i2 = arith.constant -2 : i2
  %c1_i2 = arith.constant 1 : i2
  %wide = arith.extsi %x : i8 to i64
  %wide_sge_minus128 = arith.cmpi sge, %wide, %minus128 : i64
  %wide_sgt_minus128 = arith.cmpi sgt, %wide, %minus128 : i64
  %wide_sle_127 = arith.cmpi sle, %wide, %c127 : i64
  %wide_slt_127 = arith.cmpi slt, %wide, %c127 : i64
  %tiny_sge_minus2 = arith.cmpi sge, %tiny, %minus2_i2 : i2
  %tiny_sgt_minus2 = arith.cmpi sgt, %tiny, %minus2_i2 : i2
  %tiny_sle_1 = arith.cmpi sle, %tiny, %c1_i2 : i2
  %tiny_slt_1 = arith.cmpi slt, %tiny, %c1_i2 : i2
  return %wide_sge_minus128, %wide_sgt_minus128, %wide_sle_127, %wide_slt_127, %tiny_sge_minus2, %tiny_sgt_minus2,
      %tiny_sle_1, %tiny_slt_1 : i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @range_of_a_type(
//       CHECK:   return %true, %[[WIDE_SGT_MINUS128:[0-9]+]], %true, %[[WIDE_SLT_127:[0-9]+]], %true,
//  CHECK-SAME:       %[[TINY_SGT_MINUS2:[0-9]+]], %true, %[[TINY_SLT_1:[0-9]+]] :

// -----
// True is -1 when it is extended with its sign, and 1 without.
func.func @truth_values_are_no_numbers(%p: i1, %q: i1) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c0_i1 = arith.constant 0 : i1
  %bit = arith.extui %p : i1 to i64
  %bit_sge_0 = arith.cmpi sge, %bit, %c0 : i64
  %bit_sgt_0 = arith.cmpi sgt, %bit, %c0 : i64
  %bit_sle_1 = arith.cmpi sle, %bit, %c1 : i64
  %bit_slt_1 = arith.cmpi slt, %bit, %c1 : i64
  %mask = arith.extsi %p : i1 to i64
  %mask_sge_0 = arith.cmpi sge, %mask, %c0 : i64
  %mask_sle_0 = arith.cmpi sle, %mask, %c0 : i64
  %p_sle_q = arith.cmpi sle, %p, %q : i1
  %p_sle_0 = arith.cmpi sle, %p, %c0_i1 : i1
  %is_less = arith.cmpi slt, %p, %q : i1
  scf.if %is_less {
    %p_slt_q = arith.cmpi slt, %p, %q : i1
    vector.print %p_slt_q : i1
  }
  return %bit_sge_0, %bit_sgt_0, %bit_sle_1, %bit_slt_1, %mask_sge_0, %mask_sle_0, %p_sle_q, %p_sle_0 : i1, i1, i1, i1, i1,
      i1, i1, i1
}
// CHECK-LABEL: func @truth_values_are_no_numbers(
//       CHECK:   vector.print %[[P_SLT_Q:[0-9]+]]
//       CHECK:   return %true, %[[BIT_SGT_0:[0-9]+]], %true, %[[BIT_SLT_1:[0-9]+]], %[[MASK_SGE_0:[0-9]+]],
//  CHECK-SAME:       %[[MASK_SLE_0:[0-9]+]], %[[P_SLE_Q:[0-9]+]], %[[P_SLE_0:[0-9]+]] :

// -----
// It keeps a number that is not negative. Any other may become as large as the unsigned type allows.
func.func @extension_with_zeros(%x: i8) -> (i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : i64
  %c255 = arith.constant 255 : i64
  %c0_i8 = arith.constant 0 : i8
  %any = arith.extui %x : i8 to i64
  %any_sge_0 = arith.cmpi sge, %any, %c0 : i64
  %any_sgt_0 = arith.cmpi sgt, %any, %c0 : i64
  %any_sle_255 = arith.cmpi sle, %any, %c255 : i64
  %any_slt_255 = arith.cmpi slt, %any, %c255 : i64
  %signed = arith.extsi %x : i8 to i64
  %any_eq_signed = arith.cmpi eq, %any, %signed : i64
  %positive = arith.maxsi %x, %c0_i8 : i8
  %zeros = arith.index_castui %positive : i8 to index
  %sign = arith.index_cast %positive : i8 to index
  %zeros_eq_sign = arith.cmpi eq, %zeros, %sign : index
  return %any_sge_0, %any_sgt_0, %any_sle_255, %any_slt_255, %any_eq_signed, %zeros_eq_sign : i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @extension_with_zeros(
//       CHECK:   return %true, %[[ANY_SGT_0:[0-9]+]], %true, %[[ANY_SLT_255:[0-9]+]], %[[ANY_EQ_SIGNED:[0-9]+]], %true :

// -----
// Only a number that fits the narrow type comes back as it was.
func.func @truncation(%x: i8) -> (i1, i1, i1) {
  %c1 = arith.constant 1 : i64
  %fits = arith.extsi %x : i8 to i64
  %above = arith.addi %fits, %c1 : i64
  %below = arith.subi %fits, %c1 : i64
  %a = arith.trunci %fits : i64 to i8
  %a_eq_x = arith.cmpi eq, %a, %x : i8
  %b = arith.trunci %above : i64 to i8
  %b_sgt_x = arith.cmpi sgt, %b, %x : i8
  %c = arith.trunci %below : i64 to i8
  %c_slt_x = arith.cmpi slt, %c, %x : i8
  return %a_eq_x, %b_sgt_x, %c_slt_x : i1, i1, i1
}
// CHECK-LABEL: func @truncation(
//       CHECK:   return %true, %[[B_SGT_X:[0-9]+]], %[[C_SLT_X:[0-9]+]] :

// -----
// The first sum reaches 127 and the first difference -128. The others go one further.
func.func @sums_wrap(%x: i8) -> (i1, i1, i1, i1) {
  %c63 = arith.constant 63 : i8
  %c64 = arith.constant 64 : i8
  %c65 = arith.constant 65 : i8
  %minus65 = arith.constant -65 : i8
  %c0 = arith.constant 0 : i8
  %minus66 = arith.constant -66 : i8
  %low = arith.andi %x, %c63 : i8
  %fits = arith.addi %low, %c64 : i8
  %fits_sgt_low = arith.cmpi sgt, %fits, %low : i8
  %wraps = arith.addi %low, %c65 : i8
  %wraps_sgt_low = arith.cmpi sgt, %wraps, %low : i8
  %least = arith.subi %minus65, %low : i8
  %least_slt_0 = arith.cmpi slt, %least, %c0 : i8
  %under = arith.subi %minus66, %low : i8
  %under_slt_0 = arith.cmpi slt, %under, %c0 : i8
  return %fits_sgt_low, %wraps_sgt_low, %least_slt_0, %under_slt_0 : i1, i1, i1, i1
}
// CHECK-LABEL: func @sums_wrap(
//       CHECK:   return %true, %[[WRAPS_SGT_LOW:[0-9]+]], %true, %[[UNDER_SLT_0:[0-9]+]] :

// -----
// The extremes of a product may be at any corner.
func.func @products(%x: i8, %y: i8) -> (i1, i1, i1, i1, i1) {
  %minus16256 = arith.constant -16256 : i64
  %c16384 = arith.constant 16384 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %product = arith.muli %a, %b : i64
  %product_sge_minus16256 = arith.cmpi sge, %product, %minus16256 : i64
  %product_sgt_minus16256 = arith.cmpi sgt, %product, %minus16256 : i64
  %product_sle_16384 = arith.cmpi sle, %product, %c16384 : i64
  %product_slt_16384 = arith.cmpi slt, %product, %c16384 : i64
  %swapped = arith.muli %b, %a : i64
  %product_eq_swapped = arith.cmpi eq, %product, %swapped : i64
  return %product_sge_minus16256, %product_sgt_minus16256, %product_sle_16384, %product_slt_16384, %product_eq_swapped : i1,
      i1, i1, i1, i1
}
// CHECK-LABEL: func @products(
//       CHECK:   return %true, %[[PRODUCT_SGT_MINUS16256:[0-9]+]], %true, %[[PRODUCT_SLT_16384:[0-9]+]], %true :

// -----
// Products of sums are multiplied out.
func.func @difference_of_squares(%x: i8, %y: i8) -> (i1, i1) {
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %sum = arith.addi %a, %b : i64
  %gap = arith.subi %a, %b : i64
  %product = arith.muli %sum, %gap : i64
  %aa = arith.muli %a, %a : i64
  %bb = arith.muli %b, %b : i64
  %squares = arith.subi %aa, %bb : i64
  %product_eq_squares = arith.cmpi eq, %product, %squares : i64
  %product_eq_aa = arith.cmpi eq, %product, %aa : i64
  return %product_eq_squares, %product_eq_aa : i1, i1
}
// CHECK-LABEL: func @difference_of_squares(
//       CHECK:   return %true, %[[PRODUCT_EQ_AA:[0-9]+]] :

// -----
// A shift by a constant below the width is a product.
func.func @left_shifts(%p: i1, %n: i64) -> (i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : i64
  %c3 = arith.constant 3 : i64
  %c8 = arith.constant 8 : i64
  %c63 = arith.constant 63 : i64
  %bit = arith.extui %p : i1 to i64
  %same = arith.shli %bit, %c0 : i64
  %same_eq_bit = arith.cmpi eq, %same, %bit : i64
  %eight = arith.shli %bit, %c3 : i64
  %eight_sle_8 = arith.cmpi sle, %eight, %c8 : i64
  %eight_slt_8 = arith.cmpi slt, %eight, %c8 : i64
  %minus = arith.subi %c0, %bit : i64
  %sign = arith.shli %minus, %c63 : i64
  %sign_sle_0 = arith.cmpi sle, %sign, %c0 : i64
  %unknown = arith.shli %bit, %n : i64
  %unknown_sge_0 = arith.cmpi sge, %unknown, %c0 : i64
  return %same_eq_bit, %eight_sle_8, %eight_slt_8, %sign_sle_0, %unknown_sge_0 : i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @left_shifts(
//       CHECK:   return %true, %true, %[[EIGHT_SLT_8:[0-9]+]], %true, %[[UNKNOWN_SGE_0:[0-9]+]] :

// -----
// A shift by a constant is a quotient, but without the sign only of a number that is not negative.
func.func @right_shifts(%x: i8, %any: i64, %n: i64) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c2 = arith.constant 2 : i64
  %minus32 = arith.constant -32 : i64
  %c31 = arith.constant 31 : i64
  %c0 = arith.constant 0 : i64
  %c63 = arith.constant 63 : i64
  %minus1 = arith.constant -1 : i64
  %c127 = arith.constant 127 : i64
  %a = arith.extsi %x : i8 to i64
  %quarter = arith.shrsi %a, %c2 : i64
  %quarter_sge_minus32 = arith.cmpi sge, %quarter, %minus32 : i64
  %quarter_sgt_minus32 = arith.cmpi sgt, %quarter, %minus32 : i64
  %quarter_sle_31 = arith.cmpi sle, %quarter, %c31 : i64
  %quarter_slt_31 = arith.cmpi slt, %quarter, %c31 : i64
  %huge = arith.shrui %a, %c2 : i64
  %huge_sle_31 = arith.cmpi sle, %huge, %c31 : i64
  %byte = arith.extui %x : i8 to i64
  %small = arith.shrui %byte, %c2 : i64
  %small_sge_0 = arith.cmpi sge, %small, %c0 : i64
  %small_sgt_0 = arith.cmpi sgt, %small, %c0 : i64
  %small_sle_63 = arith.cmpi sle, %small, %c63 : i64
  %small_slt_63 = arith.cmpi slt, %small, %c63 : i64
  %sign = arith.shrsi %any, %c63 : i64
  %sign_sge_minus1 = arith.cmpi sge, %sign, %minus1 : i64
  %sign_sgt_minus1 = arith.cmpi sgt, %sign, %minus1 : i64
  %sign_sle_0 = arith.cmpi sle, %sign, %c0 : i64
  %sign_slt_0 = arith.cmpi slt, %sign, %c0 : i64
  %unknown = arith.shrsi %a, %n : i64
  %unknown_sle_127 = arith.cmpi sle, %unknown, %c127 : i64
  return %quarter_sge_minus32, %quarter_sgt_minus32, %quarter_sle_31, %quarter_slt_31, %huge_sle_31, %small_sge_0,
      %small_sgt_0, %small_sle_63, %small_slt_63, %sign_sge_minus1, %sign_sgt_minus1, %sign_sle_0, %sign_slt_0,
      %unknown_sle_127 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @right_shifts(
//       CHECK:   return %true, %[[QUARTER_SGT_MINUS32:[0-9]+]], %true, %[[QUARTER_SLT_31:[0-9]+]],
//  CHECK-SAME:       %[[HUGE_SLE_31:[0-9]+]], %true, %[[SMALL_SGT_0:[0-9]+]], %true, %[[SMALL_SLT_63:[0-9]+]], %true,
//  CHECK-SAME:       %[[SIGN_SGT_MINUS1:[0-9]+]], %true, %[[SIGN_SLT_0:[0-9]+]], %[[UNKNOWN_SLE_127:[0-9]+]] :

// -----
// These amounts multiply and divide by no power of two.
func.func @shifts_out_of_range(%x: i8) -> (i1, i1, i1, i1) {
  %c64 = arith.constant 64 : i64
  %c0 = arith.constant 0 : i64
  %minus1 = arith.constant -1 : i64
  %c8 = arith.constant 8 : i64
  %a = arith.extui %x : i8 to i64
  %far = arith.shrsi %a, %c64 : i64
  %far_sge_0 = arith.cmpi sge, %far, %c0 : i64
  %back = arith.shrsi %a, %minus1 : i64
  %back_sge_0 = arith.cmpi sge, %back, %c0 : i64
  %left = arith.shli %a, %minus1 : i64
  %left_sge_0 = arith.cmpi sge, %left, %c0 : i64
  %zero = arith.shrui %a, %c8 : i64
  %gone = arith.shli %zero, %c64 : i64
  %gone_sge_0 = arith.cmpi sge, %gone, %c0 : i64
  return %far_sge_0, %back_sge_0, %left_sge_0, %gone_sge_0 : i1, i1, i1, i1
}
// CHECK-LABEL: func @shifts_out_of_range(
//       CHECK:   return %[[FAR_SGE_0:[0-9]+]], %[[BACK_SGE_0:[0-9]+]], %[[LEFT_SGE_0:[0-9]+]], %[[GONE_SGE_0:[0-9]+]] :

// -----
func.func @signed_extrema(%a: i64, %b: i64) -> (i1, i1, i1, i1, i1, i1, i1) {
  %least = arith.minsi %a, %b : i64
  %least_sle_a = arith.cmpi sle, %least, %a : i64
  %least_sle_b = arith.cmpi sle, %least, %b : i64
  %least_slt_a = arith.cmpi slt, %least, %a : i64
  %most = arith.maxsi %a, %b : i64
  %most_sge_a = arith.cmpi sge, %most, %a : i64
  %most_sgt_b = arith.cmpi sgt, %most, %b : i64
  %least_sle_most = arith.cmpi sle, %least, %most : i64
  %swapped = arith.minsi %b, %a : i64
  %least_eq_swapped = arith.cmpi eq, %least, %swapped : i64
  return %least_sle_a, %least_sle_b, %least_slt_a, %most_sge_a, %most_sgt_b, %least_sle_most, %least_eq_swapped : i1, i1,
      i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @signed_extrema(
//       CHECK:   return %true, %true, %[[LEAST_SLT_A:[0-9]+]], %true, %[[MOST_SGT_B:[0-9]+]], %true, %true :

// -----
// They are the signed ones where neither operand is negative. Otherwise only a minimum is bounded.
func.func @unsigned_extrema(%x: i8, %y: i8, %any: i64) -> (i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : i64
  %a = arith.extui %x : i8 to i64
  %b = arith.extui %y : i8 to i64
  %least = arith.minui %a, %b : i64
  %signed_least = arith.minsi %a, %b : i64
  %least_eq_signed_least = arith.cmpi eq, %least, %signed_least : i64
  %most = arith.maxui %a, %b : i64
  %signed_most = arith.maxsi %a, %b : i64
  %most_eq_signed_most = arith.cmpi eq, %most, %signed_most : i64
  %capped = arith.minui %any, %a : i64
  %capped_sge_0 = arith.cmpi sge, %capped, %c0 : i64
  %capped_sle_a = arith.cmpi sle, %capped, %a : i64
  %capped_sle_any = arith.cmpi sle, %capped, %any : i64
  %raised = arith.maxui %any, %a : i64
  %raised_sge_a = arith.cmpi sge, %raised, %a : i64
  return %least_eq_signed_least, %most_eq_signed_most, %capped_sge_0, %capped_sle_a, %capped_sle_any, %raised_sge_a : i1,
      i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @unsigned_extrema(
//       CHECK:   return %true, %true, %true, %true, %[[CAPPED_SLE_ANY:[0-9]+]], %[[RAISED_SGE_A:[0-9]+]] :

// -----
// A mask that is not negative bounds the result. One with the sign bit bounds nothing.
func.func @masks(%any: i64, %x: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c7 = arith.constant 7 : i64
  %c0 = arith.constant 0 : i64
  %minus8 = arith.constant -8 : i64
  %c1 = arith.constant 1 : i64
  %low = arith.andi %any, %c7 : i64
  %low_sge_0 = arith.cmpi sge, %low, %c0 : i64
  %low_sgt_0 = arith.cmpi sgt, %low, %c0 : i64
  %low_sle_7 = arith.cmpi sle, %low, %c7 : i64
  %low_slt_7 = arith.cmpi slt, %low, %c7 : i64
  %mask = arith.extui %x : i8 to i64
  %masked = arith.andi %any, %mask : i64
  %masked_sle_mask = arith.cmpi sle, %masked, %mask : i64
  %masked_slt_mask = arith.cmpi slt, %masked, %mask : i64
  %high = arith.andi %any, %minus8 : i64
  %high_sge_0 = arith.cmpi sge, %high, %c0 : i64
  %high_sle_minus8 = arith.cmpi sle, %high, %minus8 : i64
  %bit = arith.andi %any, %c1 : i64
  %bit_sge_0 = arith.cmpi sge, %bit, %c0 : i64
  %bit_sgt_0 = arith.cmpi sgt, %bit, %c0 : i64
  %bit_sle_1 = arith.cmpi sle, %bit, %c1 : i64
  %bit_slt_1 = arith.cmpi slt, %bit, %c1 : i64
  return %low_sge_0, %low_sgt_0, %low_sle_7, %low_slt_7, %masked_sle_mask, %masked_slt_mask, %high_sge_0, %high_sle_minus8,
      %bit_sge_0, %bit_sgt_0, %bit_sle_1, %bit_slt_1 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @masks(
//       CHECK:   return %true, %[[LOW_SGT_0:[0-9]+]], %true, %[[LOW_SLT_7:[0-9]+]], %true, %[[MASKED_SLT_MASK:[0-9]+]],
//  CHECK-SAME:       %[[HIGH_SGE_0:[0-9]+]], %[[HIGH_SLE_MINUS8:[0-9]+]], %true, %[[BIT_SGT_0:[0-9]+]], %true,
//  CHECK-SAME:       %[[BIT_SLT_1:[0-9]+]] :

// -----
func.func @rounded_quotients(%x: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c3 = arith.constant 3 : i64
  %minus43 = arith.constant -43 : i64
  %c42 = arith.constant 42 : i64
  %minus42 = arith.constant -42 : i64
  %c43 = arith.constant 43 : i64
  %a = arith.extsi %x : i8 to i64
  %down = arith.floordivsi %a, %c3 : i64
  %down_sge_minus43 = arith.cmpi sge, %down, %minus43 : i64
  %down_sgt_minus43 = arith.cmpi sgt, %down, %minus43 : i64
  %down_sle_42 = arith.cmpi sle, %down, %c42 : i64
  %down_slt_42 = arith.cmpi slt, %down, %c42 : i64
  %up = arith.ceildivsi %a, %c3 : i64
  %up_sge_minus42 = arith.cmpi sge, %up, %minus42 : i64
  %up_sgt_minus42 = arith.cmpi sgt, %up, %minus42 : i64
  %up_sle_43 = arith.cmpi sle, %up, %c43 : i64
  %up_slt_43 = arith.cmpi slt, %up, %c43 : i64
  %down_sle_up = arith.cmpi sle, %down, %up : i64
  return %down_sge_minus43, %down_sgt_minus43, %down_sle_42, %down_slt_42, %up_sge_minus42, %up_sgt_minus42, %up_sle_43,
      %up_slt_43, %down_sle_up : i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @rounded_quotients(
//       CHECK:   return %true, %[[DOWN_SGT_MINUS43:[0-9]+]], %true, %[[DOWN_SLT_42:[0-9]+]], %true,
//  CHECK-SAME:       %[[UP_SGT_MINUS42:[0-9]+]], %true, %[[UP_SLT_43:[0-9]+]], %true :

// -----
// 3 * (a floordiv 3) is at most a, and at least a - 2.
func.func @quotient_and_dividend(%x: i8) -> (i1, i1, i1, i1) {
  %c3 = arith.constant 3 : i64
  %c0 = arith.constant 0 : i64
  %c2 = arith.constant 2 : i64
  %a = arith.extsi %x : i8 to i64
  %third = arith.floordivsi %a, %c3 : i64
  %back = arith.muli %third, %c3 : i64
  %lost = arith.subi %a, %back : i64
  %lost_sge_0 = arith.cmpi sge, %lost, %c0 : i64
  %lost_sgt_0 = arith.cmpi sgt, %lost, %c0 : i64
  %lost_sle_2 = arith.cmpi sle, %lost, %c2 : i64
  %lost_slt_2 = arith.cmpi slt, %lost, %c2 : i64
  return %lost_sge_0, %lost_sgt_0, %lost_sle_2, %lost_slt_2 : i1, i1, i1, i1
}
// CHECK-LABEL: func @quotient_and_dividend(
//       CHECK:   return %true, %[[LOST_SGT_0:[0-9]+]], %true, %[[LOST_SLT_2:[0-9]+]] :

// -----
// They round down where the dividend is not negative.
func.func @truncated_quotients(%x: i8) -> (i1, i1, i1, i1, i1, i1) {
  %c4 = arith.constant 4 : i64
  %c63 = arith.constant 63 : i64
  %c64 = arith.constant 64 : i64
  %a = arith.extui %x : i8 to i64
  %signed = arith.divsi %a, %c4 : i64
  %signed_sle_63 = arith.cmpi sle, %signed, %c63 : i64
  %signed_slt_63 = arith.cmpi slt, %signed, %c63 : i64
  %unsigned = arith.divui %a, %c4 : i64
  %unsigned_eq_signed = arith.cmpi eq, %unsigned, %signed : i64
  %up = arith.ceildivui %a, %c4 : i64
  %up_sle_64 = arith.cmpi sle, %up, %c64 : i64
  %up_slt_64 = arith.cmpi slt, %up, %c64 : i64
  %b = arith.extsi %x : i8 to i64
  %toward_zero = arith.divsi %b, %c4 : i64
  %down = arith.floordivsi %b, %c4 : i64
  %toward_zero_eq_down = arith.cmpi eq, %toward_zero, %down : i64
  return %signed_sle_63, %signed_slt_63, %unsigned_eq_signed, %up_sle_64, %up_slt_64, %toward_zero_eq_down : i1, i1, i1, i1,
      i1, i1
}
// CHECK-LABEL: func @truncated_quotients(
//       CHECK:   return %true, %[[SIGNED_SLT_63:[0-9]+]], %true, %true, %[[UP_SLT_64:[0-9]+]],
//  CHECK-SAME:       %[[TOWARD_ZERO_EQ_DOWN:[0-9]+]] :

// -----
// A signed remainder has the sign of its dividend.
func.func @remainders(%x: i8, %any: i64) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c5 = arith.constant 5 : i64
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %a = arith.extui %x : i8 to i64
  %signed = arith.remsi %a, %c5 : i64
  %signed_sge_0 = arith.cmpi sge, %signed, %c0 : i64
  %signed_sgt_0 = arith.cmpi sgt, %signed, %c0 : i64
  %signed_sle_4 = arith.cmpi sle, %signed, %c4 : i64
  %signed_slt_4 = arith.cmpi slt, %signed, %c4 : i64
  %unsigned = arith.remui %a, %c5 : i64
  %unsigned_eq_signed = arith.cmpi eq, %unsigned, %signed : i64
  %of_any = arith.remui %any, %c5 : i64
  %of_any_sge_0 = arith.cmpi sge, %of_any, %c0 : i64
  %of_any_sgt_0 = arith.cmpi sgt, %of_any, %c0 : i64
  %of_any_sle_4 = arith.cmpi sle, %of_any, %c4 : i64
  %of_any_slt_4 = arith.cmpi slt, %of_any, %c4 : i64
  %negative = arith.remsi %any, %c5 : i64
  %negative_sge_0 = arith.cmpi sge, %negative, %c0 : i64
  return %signed_sge_0, %signed_sgt_0, %signed_sle_4, %signed_slt_4, %unsigned_eq_signed, %of_any_sge_0, %of_any_sgt_0,
      %of_any_sle_4, %of_any_slt_4, %negative_sge_0 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @remainders(
//       CHECK:   return %true, %[[SIGNED_SGT_0:[0-9]+]], %true, %[[SIGNED_SLT_4:[0-9]+]], %true, %true,
//  CHECK-SAME:       %[[OF_ANY_SGT_0:[0-9]+]], %true, %[[OF_ANY_SLT_4:[0-9]+]], %[[NEGATIVE_SGE_0:[0-9]+]] :

// -----
// The remainder by zero is the dividend, so only a positive divisor bounds it.
func.func @unknown_divisors(%x: i8, %y: i8, %any: i64) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c1 = arith.constant 1 : i64
  %c0 = arith.constant 0 : i64
  %a = arith.extui %x : i8 to i64
  %maybe_zero = arith.extui %y : i8 to i64
  %positive = arith.addi %maybe_zero, %c1 : i64
  %rest = arith.remsi %a, %positive : i64
  %rest_slt_positive = arith.cmpi slt, %rest, %positive : i64
  %rest_slt_maybe_zero = arith.cmpi slt, %rest, %maybe_zero : i64
  %rest_sge_0 = arith.cmpi sge, %rest, %c0 : i64
  %of_any = arith.remui %any, %positive : i64
  %of_any_slt_positive = arith.cmpi slt, %of_any, %positive : i64
  %of_any_slt_maybe_zero = arith.cmpi slt, %of_any, %maybe_zero : i64
  %by_zero = arith.remui %a, %maybe_zero : i64
  %by_zero_slt_maybe_zero = arith.cmpi slt, %by_zero, %maybe_zero : i64
  %part = arith.divsi %a, %positive : i64
  %part_sle_a = arith.cmpi sle, %part, %a : i64
  %part_slt_a = arith.cmpi slt, %part, %a : i64
  %undefined = arith.divsi %a, %maybe_zero : i64
  %undefined_sle_a = arith.cmpi sle, %undefined, %a : i64
  return %rest_slt_positive, %rest_slt_maybe_zero, %rest_sge_0, %of_any_slt_positive, %of_any_slt_maybe_zero,
      %by_zero_slt_maybe_zero, %part_sle_a, %part_slt_a, %undefined_sle_a : i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @unknown_divisors(
//       CHECK:   return %true, %[[REST_SLT_MAYBE_ZERO:[0-9]+]], %true, %true, %[[OF_ANY_SLT_MAYBE_ZERO:[0-9]+]],
//  CHECK-SAME:       %[[BY_ZERO_SLT_MAYBE_ZERO:[0-9]+]], %true, %[[PART_SLT_A:[0-9]+]], %[[UNDEFINED_SLE_A:[0-9]+]] :

// -----
func.func @divisors_that_may_be_negative(%x: i8, %y: i8) -> (i1, i1, i1) {
  %c0 = arith.constant 0 : i64
  %minus2 = arith.constant -2 : i64
  %a = arith.extui %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %part = arith.floordivsi %a, %b : i64
  %part_sge_0 = arith.cmpi sge, %part, %c0 : i64
  %of_negative = arith.ceildivsi %b, %a : i64
  %of_negative_sge_0 = arith.cmpi sge, %of_negative, %c0 : i64
  %negated = arith.floordivsi %a, %minus2 : i64
  %negated_sge_0 = arith.cmpi sge, %negated, %c0 : i64
  return %part_sge_0, %of_negative_sge_0, %negated_sge_0 : i1, i1, i1
}
// CHECK-LABEL: func @divisors_that_may_be_negative(
//       CHECK:   return %[[PART_SGE_0:[0-9]+]], %[[OF_NEGATIVE_SGE_0:[0-9]+]], %[[NEGATED_SGE_0:[0-9]+]] :

// -----
// Division by zero gives zero.
func.func @constant_divisors_zero_and_one(%x: i8) -> (i1, i1) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %a = arith.extui %x : i8 to i64
  %nothing = arith.floordivsi %a, %c0 : i64
  %nothing_sle_a = arith.cmpi sle, %nothing, %a : i64
  %none = arith.remsi %a, %c1 : i64
  %none_eq_0 = arith.cmpi eq, %none, %c0 : i64
  return %nothing_sle_a, %none_eq_0 : i1, i1
}
// CHECK-LABEL: func @constant_divisors_zero_and_one(
//       CHECK:   return %true, %true :

// -----
// A factor cancels only where it is not zero.
func.func @exact_quotients(%x: i8, %y: i8) -> (i1, i1, i1, i1) {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c0 = arith.constant 0 : i64
  %a = arith.extsi %x : i8 to i64
  %maybe_zero = arith.extui %y : i8 to i64
  %positive = arith.addi %maybe_zero, %c1 : i64
  %product = arith.muli %a, %positive : i64
  %back = arith.divsi %product, %positive : i64
  %back_eq_a = arith.cmpi eq, %back, %a : i64
  %other = arith.muli %a, %maybe_zero : i64
  %lost = arith.divsi %other, %maybe_zero : i64
  %lost_eq_a = arith.cmpi eq, %lost, %a : i64
  %next = arith.addi %product, %c1 : i64
  %inexact = arith.floordivsi %next, %positive : i64
  %inexact_eq_a = arith.cmpi eq, %inexact, %a : i64
  %twice = arith.muli %positive, %c2 : i64
  %half = arith.ceildivsi %product, %twice : i64
  %half_eq_0 = arith.cmpi eq, %half, %c0 : i64
  return %back_eq_a, %lost_eq_a, %inexact_eq_a, %half_eq_0 : i1, i1, i1, i1
}
// CHECK-LABEL: func @exact_quotients(
//       CHECK:   return %true, %[[LOST_EQ_A:[0-9]+]], %[[INEXACT_EQ_A:[0-9]+]], %[[HALF_EQ_0:[0-9]+]] :

// -----
// (a floordiv 2 + b) floordiv 3 is (a + 2 b) floordiv 6. A multiple of the inner quotient does not merge.
func.func @quotients_of_quotients(%x: i8, %y: i8) -> (i1, i1) {
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c6 = arith.constant 6 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %half = arith.floordivsi %a, %c2 : i64
  %sum = arith.addi %half, %b : i64
  %nested = arith.floordivsi %sum, %c3 : i64
  %twice = arith.muli %b, %c2 : i64
  %whole = arith.addi %a, %twice : i64
  %direct = arith.floordivsi %whole, %c6 : i64
  %nested_eq_direct = arith.cmpi eq, %nested, %direct : i64
  %even = arith.muli %half, %c2 : i64
  %scaled = arith.floordivsi %even, %c3 : i64
  %sixth = arith.floordivsi %a, %c6 : i64
  %scaled_eq_sixth = arith.cmpi eq, %scaled, %sixth : i64
  return %nested_eq_direct, %scaled_eq_sixth : i1, i1
}
// CHECK-LABEL: func @quotients_of_quotients(
//       CHECK:   return %true, %[[SCALED_EQ_SIXTH:[0-9]+]] :

// -----
// (4 a + low + 9) floordiv 4 is a + 2 while low is at most 2.
func.func @whole_parts_leave_a_quotient(%x: i8, %any: i64) -> (i1, i1) {
  %c4 = arith.constant 4 : i64
  %c9 = arith.constant 9 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %a = arith.extsi %x : i8 to i64
  %scaled = arith.muli %a, %c4 : i64
  %start = arith.addi %scaled, %c9 : i64
  %expected = arith.addi %a, %c2 : i64
  %low = arith.minui %any, %c2 : i64
  %near = arith.addi %start, %low : i64
  %same = arith.floordivsi %near, %c4 : i64
  %same_eq_expected = arith.cmpi eq, %same, %expected : i64
  %higher = arith.minui %any, %c3 : i64
  %far = arith.addi %start, %higher : i64
  %other = arith.floordivsi %far, %c4 : i64
  %other_eq_expected = arith.cmpi eq, %other, %expected : i64
  return %same_eq_expected, %other_eq_expected : i1, i1
}
// CHECK-LABEL: func @whole_parts_leave_a_quotient(
//       CHECK:   return %true, %[[OTHER_EQ_EXPECTED:[0-9]+]] :

// -----
// Dimensions come before symbols among the operands.
func.func @affine_maps(%x: i8, %y: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %minus122 = arith.constant -122 : index
  %c643 = arith.constant 643 : index
  %minus32640 = arith.constant -32640 : index
  %c9 = arith.constant 9 : index
  %a = arith.index_castui %x : i8 to index
  %b = arith.index_cast %y : i8 to index
  %sum = affine.apply affine_map<(d)[s] -> (d * 2 - s + 5)>(%a)[%b]
  %sum_sge_minus122 = arith.cmpi sge, %sum, %minus122 : index
  %sum_sgt_minus122 = arith.cmpi sgt, %sum, %minus122 : index
  %sum_sle_643 = arith.cmpi sle, %sum, %c643 : index
  %sum_slt_643 = arith.cmpi slt, %sum, %c643 : index
  %product = affine.apply affine_map<(d)[s] -> (d * s)>(%a)[%b]
  %product_sge_minus32640 = arith.cmpi sge, %product, %minus32640 : index
  %product_sgt_minus32640 = arith.cmpi sgt, %product, %minus32640 : index
  %least = affine.min affine_map<(d) -> (d, 9)>(%a)
  %least_sle_9 = arith.cmpi sle, %least, %c9 : index
  %least_slt_9 = arith.cmpi slt, %least, %c9 : index
  %most = affine.max affine_map<(d) -> (d, 9)>(%a)
  %most_sge_9 = arith.cmpi sge, %most, %c9 : index
  %most_sgt_9 = arith.cmpi sgt, %most, %c9 : index
  return %sum_sge_minus122, %sum_sgt_minus122, %sum_sle_643, %sum_slt_643, %product_sge_minus32640, %product_sgt_minus32640,
      %least_sle_9, %least_slt_9, %most_sge_9, %most_sgt_9 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @affine_maps(
//       CHECK:   return %true, %[[SUM_SGT_MINUS122:[0-9]+]], %true, %[[SUM_SLT_643:[0-9]+]], %true,
//  CHECK-SAME:       %[[PRODUCT_SGT_MINUS32640:[0-9]+]], %true, %[[LEAST_SLT_9:[0-9]+]], %true, %[[MOST_SGT_9:[0-9]+]] :

// -----
func.func @affine_divisions(%x: i8, %any: index) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %minus25 = arith.constant -25 : index
  %c26 = arith.constant 26 : index
  %c5 = arith.constant 5 : index
  %a = arith.index_cast %x : i8 to index
  %rest = affine.apply affine_map<(d) -> (d mod 5)>(%a)
  %rest_sge_0 = arith.cmpi sge, %rest, %c0 : index
  %rest_sgt_0 = arith.cmpi sgt, %rest, %c0 : index
  %rest_sle_4 = arith.cmpi sle, %rest, %c4 : index
  %rest_slt_4 = arith.cmpi slt, %rest, %c4 : index
  %of_any = affine.apply affine_map<(d) -> (d mod 5)>(%any)
  %of_any_sge_0 = arith.cmpi sge, %of_any, %c0 : index
  %of_any_sgt_0 = arith.cmpi sgt, %of_any, %c0 : index
  %of_any_sle_4 = arith.cmpi sle, %of_any, %c4 : index
  %of_any_slt_4 = arith.cmpi slt, %of_any, %c4 : index
  %up = affine.apply affine_map<(d) -> (d ceildiv 5)>(%a)
  %up_sge_minus25 = arith.cmpi sge, %up, %minus25 : index
  %up_sgt_minus25 = arith.cmpi sgt, %up, %minus25 : index
  %up_sle_26 = arith.cmpi sle, %up, %c26 : index
  %up_slt_26 = arith.cmpi slt, %up, %c26 : index
  %whole = affine.apply affine_map<(d) -> (d floordiv 5)>(%a)
  %scaled = arith.muli %whole, %c5 : index
  %back = arith.addi %scaled, %rest : index
  %back_eq_a = arith.cmpi eq, %back, %a : index
  return %rest_sge_0, %rest_sgt_0, %rest_sle_4, %rest_slt_4, %of_any_sge_0, %of_any_sgt_0, %of_any_sle_4, %of_any_slt_4,
      %up_sge_minus25, %up_sgt_minus25, %up_sle_26, %up_slt_26, %back_eq_a : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1,
      i1
}
// CHECK-LABEL: func @affine_divisions(
//       CHECK:   return %true, %[[REST_SGT_0:[0-9]+]], %true, %[[REST_SLT_4:[0-9]+]], %true, %[[OF_ANY_SGT_0:[0-9]+]],
//  CHECK-SAME:       %true, %[[OF_ANY_SLT_4:[0-9]+]], %true, %[[UP_SGT_MINUS25:[0-9]+]], %true, %[[UP_SLT_26:[0-9]+]], %true
//  CHECK-SAME:       :

// -----
func.func @affine_divisions_by_symbols(%x: i8, %y: i8) -> (i1, i1, i1, i1, i1) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2p63_minus1 = arith.constant 9223372036854775807 : index
  %a = arith.index_cast %x : i8 to index
  %maybe_zero = arith.index_castui %y : i8 to index
  %positive = arith.addi %maybe_zero, %c1 : index
  %rest = affine.apply affine_map<(d)[s] -> (d mod s)>(%a)[%positive]
  %rest_slt_positive = arith.cmpi slt, %rest, %positive : index
  %rest_slt_maybe_zero = arith.cmpi slt, %rest, %maybe_zero : index
  %by_zero = affine.apply affine_map<(d)[s] -> (d mod s)>(%a)[%maybe_zero]
  %by_zero_slt_maybe_zero = arith.cmpi slt, %by_zero, %maybe_zero : index
  %part = affine.apply affine_map<(d)[s] -> (d floordiv s)>(%a)[%positive]
  %part_sge_0 = arith.cmpi sge, %part, %c0 : index
  %part_slt_2p63_minus1 = arith.cmpi slt, %part, %c2p63_minus1 : index
  return %rest_slt_positive, %rest_slt_maybe_zero, %by_zero_slt_maybe_zero, %part_sge_0, %part_slt_2p63_minus1 : i1, i1, i1,
      i1, i1
}
// CHECK-LABEL: func @affine_divisions_by_symbols(
//       CHECK:   return %true, %[[REST_SLT_MAYBE_ZERO:[0-9]+]], %[[BY_ZERO_SLT_MAYBE_ZERO:[0-9]+]],
//  CHECK-SAME:       %[[PART_SGE_0:[0-9]+]], %[[PART_SLT_2P63_MINUS1:[0-9]+]] :

// -----
// An index has 64 bits. The first two maps reach its very ends, and the others go one further.
func.func @affine_maps_wrap(%any: index) -> (i1, i1, i1, i1) {
  %c2p62_minus1 = arith.constant 4611686018427387903 : index
  %c0 = arith.constant 0 : index
  %low = arith.andi %any, %c2p62_minus1 : index
  %top = affine.apply affine_map<(d) -> (d + 4611686018427387904)>(%low)
  %top_sgt_0 = arith.cmpi sgt, %top, %c0 : index
  %bottom = affine.apply affine_map<(d) -> (-d - 4611686018427387905)>(%low)
  %bottom_slt_0 = arith.cmpi slt, %bottom, %c0 : index
  %over = affine.apply affine_map<(d) -> ((d + 4611686018427387905) floordiv 2)>(%low)
  %over_sgt_0 = arith.cmpi sgt, %over, %c0 : index
  %under = affine.apply affine_map<(d) -> ((-d - 4611686018427387906) floordiv 5)>(%low)
  %under_slt_0 = arith.cmpi slt, %under, %c0 : index
  return %top_sgt_0, %bottom_slt_0, %over_sgt_0, %under_slt_0 : i1, i1, i1, i1
}
// CHECK-LABEL: func @affine_maps_wrap(
//       CHECK:   return %true, %true, %[[OVER_SGT_0:[0-9]+]], %[[UNDER_SLT_0:[0-9]+]] :

// -----
// Neither is looked through.
func.func @several_results(%x: i8) -> (i1, i1) {
  %c0 = arith.constant 0 : i64
  %a = arith.extui %x : i8 to i64
  %low, %high = arith.mului_extended %a, %a : i64
  %low_sge_0 = arith.cmpi sge, %low, %c0 : i64
  %high_eq_low = arith.cmpi eq, %high, %low : i64
  return %low_sge_0, %high_eq_low : i1, i1
}
// CHECK-LABEL: func @several_results(
//       CHECK:   return %[[LOW_SGE_0:[0-9]+]], %[[HIGH_EQ_LOW:[0-9]+]] :

// -----
func.func @quotient_that_is_constant(%any: i64) -> i1 {
  %c8 = arith.constant 8 : i64
  %c11 = arith.constant 11 : i64
  %c4 = arith.constant 4 : i64
  %c2 = arith.constant 2 : i64
  %low = arith.maxsi %any, %c8 : i64
  %both = arith.minsi %low, %c11 : i64
  %two = arith.floordivsi %both, %c4 : i64
  %two_eq_2 = arith.cmpi eq, %two, %c2 : i64
  return %two_eq_2 : i1
}
// CHECK-LABEL: func @quotient_that_is_constant(
//       CHECK:   return %true :

// -----
// Read without its sign, -1 is larger than any number here.
func.func @divisor_that_is_not_known_positive(%x: i8, %p: i1) -> (i1, i1, i1) {
  %c1 = arith.constant 1 : i64
  %c0 = arith.constant 0 : i64
  %a = arith.extui %x : i8 to i64
  %bit = arith.extui %p : i1 to i64
  %divisor = arith.subi %bit, %c1 : i64
  %rest = arith.remui %a, %divisor : i64
  %rest_sle_a = arith.cmpi sle, %rest, %a : i64
  %nothing = arith.andi %a, %c0 : i64
  %nothing_eq_0 = arith.cmpi eq, %nothing, %c0 : i64
  %by_one = arith.floordivsi %a, %c1 : i64
  %by_one_eq_a = arith.cmpi eq, %by_one, %a : i64
  return %rest_sle_a, %nothing_eq_0, %by_one_eq_a : i1, i1, i1
}
// CHECK-LABEL: func @divisor_that_is_not_known_positive(
//       CHECK:   return %[[REST_SLE_A:[0-9]+]], %true, %true :

// -----
// 15 * 15 does not fit an i8, and 8 * 15 does.
func.func @narrow_products_wrap(%x: i8, %y: i8) -> i1 {
  %c15 = arith.constant 15 : i8
  %c0 = arith.constant 0 : i8
  %c8 = arith.constant 8 : i8
  %a = arith.andi %x, %c15 : i8
  %b = arith.andi %y, %c15 : i8
  %product = arith.muli %a, %b : i8
  %product_sge_0 = arith.cmpi sge, %product, %c0 : i8
  %is_small = arith.cmpi sle, %a, %c8 : i8
  scf.if %is_small {
    %again = arith.muli %a, %b : i8
    %again_sge_0 = arith.cmpi sge, %again, %c0 : i8
    vector.print %again_sge_0 : i1
  }
  return %product_sge_0 : i1
}
// CHECK-LABEL: func @narrow_products_wrap(
//       CHECK:   vector.print %true
//       CHECK:   return %[[PRODUCT_SGE_0:[0-9]+]] :

// -----
// No fold sees that these shift by 0 and divide by 1.
func.func @amounts_that_are_computed(%x: i8) -> (i1, i1, i1) {
  %c8 = arith.constant 8 : i64
  %c1 = arith.constant 1 : i64
  %a = arith.extui %x : i8 to i64
  %zero = arith.shrui %a, %c8 : i64
  %left = arith.shli %a, %zero : i64
  %left_eq_a = arith.cmpi eq, %left, %a : i64
  %right = arith.shrsi %a, %zero : i64
  %right_eq_a = arith.cmpi eq, %right, %a : i64
  %one = arith.addi %zero, %c1 : i64
  %whole = arith.divui %a, %one : i64
  %whole_eq_a = arith.cmpi eq, %whole, %a : i64
  return %left_eq_a, %right_eq_a, %whole_eq_a : i1, i1, i1
}
// CHECK-LABEL: func @amounts_that_are_computed(
//       CHECK:   return %true, %true, %true :

// -----
// It is proved case by case, each with the order that it implies.
func.func @minimum_plus_maximum(%x: i8, %y: i8) -> i1 {
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %least = arith.minsi %a, %b : i64
  %most = arith.maxsi %a, %b : i64
  %both = arith.addi %least, %most : i64
  %sum = arith.addi %a, %b : i64
  %both_eq_sum = arith.cmpi eq, %both, %sum : i64
  return %both_eq_sum : i1
}
// CHECK-LABEL: func @minimum_plus_maximum(
//       CHECK:   return %true :

// -----
// Each is at most a, whichever operand it is. There would be too many cases to go through.
func.func @sum_of_minima(%x: i8) -> i1 {
  %c10 = arith.constant 10 : i64
  %c20 = arith.constant 20 : i64
  %c30 = arith.constant 30 : i64
  %c40 = arith.constant 40 : i64
  %c50 = arith.constant 50 : i64
  %c60 = arith.constant 60 : i64
  %c70 = arith.constant 70 : i64
  %c7 = arith.constant 7 : i64
  %a = arith.extui %x : i8 to i64
  %m1 = arith.minsi %a, %c10 : i64
  %m2 = arith.minsi %a, %c20 : i64
  %m3 = arith.minsi %a, %c30 : i64
  %m4 = arith.minsi %a, %c40 : i64
  %m5 = arith.minsi %a, %c50 : i64
  %m6 = arith.minsi %a, %c60 : i64
  %m7 = arith.minsi %a, %c70 : i64
  %sum2 = arith.addi %m1, %m2 : i64
  %sum3 = arith.addi %sum2, %m3 : i64
  %sum4 = arith.addi %sum3, %m4 : i64
  %sum5 = arith.addi %sum4, %m5 : i64
  %sum6 = arith.addi %sum5, %m6 : i64
  %sum7 = arith.addi %sum6, %m7 : i64
  %limit = arith.muli %a, %c7 : i64
  %sum7_sle_limit = arith.cmpi sle, %sum7, %limit : i64
  return %sum7_sle_limit : i1
}
// CHECK-LABEL: func @sum_of_minima(
//       CHECK:   return %true :

// -----
// Only then are their squares equal. (3 a + b + 4) floordiv 3 is a + 1 + (b + 1) floordiv 3.
func.func @equal_quotients_are_one_atom(%x: i8, %y: i8) -> i1 {
  %c3 = arith.constant 3 : i64
  %c4 = arith.constant 4 : i64
  %c1 = arith.constant 1 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %triple = arith.muli %a, %c3 : i64
  %sum = arith.addi %triple, %b : i64
  %dividend = arith.addi %sum, %c4 : i64
  %first = arith.floordivsi %dividend, %c3 : i64
  %next = arith.addi %b, %c1 : i64
  %part = arith.floordivsi %next, %c3 : i64
  %whole = arith.addi %a, %c1 : i64
  %second = arith.addi %whole, %part : i64
  %left = arith.muli %first, %first : i64
  %right = arith.muli %second, %second : i64
  %left_eq_right = arith.cmpi eq, %left, %right : i64
  return %left_eq_right : i1
}
// CHECK-LABEL: func @equal_quotients_are_one_atom(
//       CHECK:   return %true :

// -----
func.func @merged_quotients_are_one_atom(%x: i8, %y: i8) -> i1 {
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c6 = arith.constant 6 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %half = arith.floordivsi %a, %c2 : i64
  %sum = arith.addi %half, %b : i64
  %nested = arith.floordivsi %sum, %c3 : i64
  %twice = arith.muli %b, %c2 : i64
  %whole = arith.addi %a, %twice : i64
  %direct = arith.floordivsi %whole, %c6 : i64
  %left = arith.muli %nested, %nested : i64
  %right = arith.muli %direct, %direct : i64
  %left_eq_right = arith.cmpi eq, %left, %right : i64
  return %left_eq_right : i1
}
// CHECK-LABEL: func @merged_quotients_are_one_atom(
//       CHECK:   return %true :
