// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// The bounds that an index gets from how it is computed. A comparison that they settle becomes a constant. Any other
// stays, and so has a number for its name.

func.func @loop_variable() {
  %c3 = arith.constant 3 : index
  %c15 = arith.constant 15 : index
  %c4 = arith.constant 4 : index
  %c11 = arith.constant 11 : index
  scf.for %i = %c3 to %c15 step %c4 {
    %i_sge_3 = arith.cmpi sge, %i, %c3 : index
    vector.print %i_sge_3 : i1
    %i_sgt_3 = arith.cmpi sgt, %i, %c3 : index
    vector.print %i_sgt_3 : i1
    %i_sle_11 = arith.cmpi sle, %i, %c11 : index
    vector.print %i_sle_11 : i1
    %i_slt_11 = arith.cmpi slt, %i, %c11 : index
    vector.print %i_slt_11 : i1
  }
  return
}
// CHECK-LABEL: func @loop_variable(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SGT_3:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SLT_11:[0-9]+]]

// -----
func.func @forall_variables() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  scf.forall (%i, %j) = (1, 0) to (3, 7) step (1, 3) {
    %i_sge_1 = arith.cmpi sge, %i, %c1 : index
    vector.print %i_sge_1 : i1
    %i_sgt_1 = arith.cmpi sgt, %i, %c1 : index
    vector.print %i_sgt_1 : i1
    %i_sle_2 = arith.cmpi sle, %i, %c2 : index
    vector.print %i_sle_2 : i1
    %i_slt_2 = arith.cmpi slt, %i, %c2 : index
    vector.print %i_slt_2 : i1
    %j_sge_0 = arith.cmpi sge, %j, %c0 : index
    vector.print %j_sge_0 : i1
    %j_sgt_0 = arith.cmpi sgt, %j, %c0 : index
    vector.print %j_sgt_0 : i1
    %j_sle_6 = arith.cmpi sle, %j, %c6 : index
    vector.print %j_sle_6 : i1
    %j_slt_6 = arith.cmpi slt, %j, %c6 : index
    vector.print %j_slt_6 : i1
  }
  return
}
// CHECK-LABEL: func @forall_variables(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SGT_1:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SLT_2:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[J_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[J_SLT_6:[0-9]+]]

// -----
// A size is not negative. Its limit is too large to count as a bound.
func.func @sizes(%t: tensor<?xi8>) -> (i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c2p60 = arith.constant 1152921504606846976 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %n_sge_0 = arith.cmpi sge, %n, %c0 : index
  %n_sgt_0 = arith.cmpi sgt, %n, %c0 : index
  %n_sle_2p60 = arith.cmpi sle, %n, %c2p60 : index
  return %n_sge_0, %n_sgt_0, %n_sle_2p60 : i1, i1, i1
}
// CHECK-LABEL: func @sizes(
//       CHECK:   return %true, %[[N_SGT_0:[0-9]+]], %[[N_SLE_2P60:[0-9]+]] :

// -----
func.func @size_that_was_given(%t: tensor<9xi8>, %any: index) -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %capped = affine.min affine_map<(d) -> (d, 9)>(%any)
  %slice = tensor.extract_slice %t[0] [%capped] [1] : tensor<9xi8> to tensor<?xi8>
  %n = tensor.dim %slice, %c0 : tensor<?xi8>
  %n_sle_9 = arith.cmpi sle, %n, %c9 : index
  %n_slt_9 = arith.cmpi slt, %n, %c9 : index
  return %n_sle_9, %n_slt_9 : i1, i1
}
// CHECK-LABEL: func @size_that_was_given(
//       CHECK:   return %true, %[[N_SLT_9:[0-9]+]] :

// -----
func.func @arithmetic() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c15 = arith.constant 15 : index
  %minus4 = arith.constant -4 : index
  scf.for %i = %c1 to %c4 step %c1 {
    scf.for %j = %c2 to %c6 step %c1 {
      %product = arith.muli %i, %j : index
      %product_sge_2 = arith.cmpi sge, %product, %c2 : index
      vector.print %product_sge_2 : i1
      %product_sgt_2 = arith.cmpi sgt, %product, %c2 : index
      vector.print %product_sgt_2 : i1
      %product_sle_15 = arith.cmpi sle, %product, %c15 : index
      vector.print %product_sle_15 : i1
      %product_slt_15 = arith.cmpi slt, %product, %c15 : index
      vector.print %product_slt_15 : i1
      %gap = arith.subi %i, %j : index
      %gap_sge_minus4 = arith.cmpi sge, %gap, %minus4 : index
      vector.print %gap_sge_minus4 : i1
      %gap_sgt_minus4 = arith.cmpi sgt, %gap, %minus4 : index
      vector.print %gap_sgt_minus4 : i1
      %gap_sle_1 = arith.cmpi sle, %gap, %c1 : index
      vector.print %gap_sle_1 : i1
      %gap_slt_1 = arith.cmpi slt, %gap, %c1 : index
      vector.print %gap_slt_1 : i1
    }
  }
  return
}
// CHECK-LABEL: func @arithmetic(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SGT_2:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SLT_15:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SGT_MINUS4:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SLT_1:[0-9]+]]

// -----
func.func @extrema(%any: index) -> (i1, i1, i1, i1, i1, i1) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %c7 = arith.constant 7 : index
  %low = arith.maxsi %any, %c2 : index
  %both = arith.minsi %low, %c9 : index
  %both_sge_2 = arith.cmpi sge, %both, %c2 : index
  %both_sgt_2 = arith.cmpi sgt, %both, %c2 : index
  %both_sle_9 = arith.cmpi sle, %both, %c9 : index
  %both_slt_9 = arith.cmpi slt, %both, %c9 : index
  %high = affine.max affine_map<(d)[s] -> (d + s, 7)>(%both)[%any]
  %high_sge_7 = arith.cmpi sge, %high, %c7 : index
  %high_sgt_7 = arith.cmpi sgt, %high, %c7 : index
  return %both_sge_2, %both_sgt_2, %both_sle_9, %both_slt_9, %high_sge_7, %high_sgt_7 : i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @extrema(
//       CHECK:   return %true, %[[BOTH_SGT_2:[0-9]+]], %true, %[[BOTH_SLT_9:[0-9]+]], %true, %[[HIGH_SGT_7:[0-9]+]] :

// -----
// The sum may pass the largest index.
func.func @arithmetic_wraps(%any: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %low = arith.maxsi %any, %c0 : index
  %next = arith.addi %low, %c1 : index
  %next_sgt_0 = arith.cmpi sgt, %next, %c0 : index
  return %next_sgt_0 : i1
}
// CHECK-LABEL: func @arithmetic_wraps(
//       CHECK:   return %[[NEXT_SGT_0:[0-9]+]] :

// -----
func.func @remainders(%any: index) -> (i1, i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rest = affine.apply affine_map<(d) -> (d mod 5)>(%any)
  %rest_sge_0 = arith.cmpi sge, %rest, %c0 : index
  %rest_sgt_0 = arith.cmpi sgt, %rest, %c0 : index
  %rest_sle_4 = arith.cmpi sle, %rest, %c4 : index
  %rest_slt_4 = arith.cmpi slt, %rest, %c4 : index
  return %rest_sge_0, %rest_sgt_0, %rest_sle_4, %rest_slt_4 : i1, i1, i1, i1
}
// CHECK-LABEL: func @remainders(
//       CHECK:   return %true, %[[REST_SGT_0:[0-9]+]], %true, %[[REST_SLT_4:[0-9]+]] :

// -----
// From 0 to 4 the remainder is the number itself. One more on either side, and it starts over.
func.func @remainders_that_change_nothing() {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c4 = arith.constant 4 : index
  %minus1 = arith.constant -1 : index
  scf.for %i = %c0 to %c5 step %c1 {
    %same = affine.apply affine_map<(d) -> (d mod 5)>(%i)
    %gap = arith.subi %same, %i : index
    %gap_sle_0 = arith.cmpi sle, %gap, %c0 : index
    vector.print %gap_sle_0 : i1
  }
  scf.for %j = %c0 to %c6 step %c1 {
    %over = affine.apply affine_map<(d) -> (d mod 5)>(%j)
    %over_sle_4 = arith.cmpi sle, %over, %c4 : index
    vector.print %over_sle_4 : i1
    %over_slt_4 = arith.cmpi slt, %over, %c4 : index
    vector.print %over_slt_4 : i1
  }
  scf.for %k = %minus1 to %c4 step %c1 {
    %under = affine.apply affine_map<(d) -> (d mod 5)>(%k)
    %under_sge_0 = arith.cmpi sge, %under, %c0 : index
    vector.print %under_sge_0 : i1
    %under_sgt_0 = arith.cmpi sgt, %under, %c0 : index
    vector.print %under_sgt_0 : i1
  }
  return
}
// CHECK-LABEL: func @remainders_that_change_nothing(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[OVER_SLT_4:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[UNDER_SGT_0:[0-9]+]]

// -----
func.func @equal_remainders_cancel(%any: index) -> i1 {
  %c0 = arith.constant 0 : index
  %a = affine.apply affine_map<(d) -> (d mod 5)>(%any)
  %b = affine.apply affine_map<(d) -> ((d + 5) mod 5)>(%any)
  %gap = arith.subi %a, %b : index
  %gap_sle_0 = arith.cmpi sle, %gap, %c0 : index
  return %gap_sle_0 : i1
}
// CHECK-LABEL: func @equal_remainders_cancel(
//       CHECK:   return %true :

// -----
// Bounds of 2^60 and beyond are not trusted, since affine arithmetic may have wrapped on the way.
func.func @large_bounds(%any: index) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %c2p60_minus1 = arith.constant 1152921504606846975 : index
  %c2p60 = arith.constant 1152921504606846976 : index
  %minus2p60_plus1 = arith.constant -1152921504606846975 : index
  %minus2p60 = arith.constant -1152921504606846976 : index
  %c0 = arith.constant 0 : index
  %high = arith.minsi %any, %c2p60_minus1 : index
  %high_slt_2p60 = arith.cmpi slt, %high, %c2p60 : index
  %higher = arith.minsi %any, %c2p60 : index
  %higher_sle_2p60 = arith.cmpi sle, %higher, %c2p60 : index
  %low = arith.maxsi %any, %minus2p60_plus1 : index
  %low_sgt_minus2p60 = arith.cmpi sgt, %low, %minus2p60 : index
  %lower = arith.maxsi %any, %minus2p60 : index
  %lower_sge_minus2p60 = arith.cmpi sge, %lower, %minus2p60 : index
  %large = arith.maxsi %any, %c2p60_minus1 : index
  %large_sgt_0 = arith.cmpi sgt, %large, %c0 : index
  %larger = arith.maxsi %any, %c2p60 : index
  %larger_sgt_0 = arith.cmpi sgt, %larger, %c0 : index
  %small = arith.minsi %any, %minus2p60_plus1 : index
  %small_slt_0 = arith.cmpi slt, %small, %c0 : index
  %smaller = arith.minsi %any, %minus2p60 : index
  %smaller_slt_0 = arith.cmpi slt, %smaller, %c0 : index
  return %high_slt_2p60, %higher_sle_2p60, %low_sgt_minus2p60, %lower_sge_minus2p60, %large_sgt_0, %larger_sgt_0,
      %small_slt_0, %smaller_slt_0 : i1, i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @large_bounds(
//       CHECK:   return %true, %[[HIGHER_SLE_2P60:[0-9]+]], %true, %[[LOWER_SGE_MINUS2P60:[0-9]+]], %true,
//  CHECK-SAME:       %[[LARGER_SGT_0:[0-9]+]], %true, %[[SMALLER_SLT_0:[0-9]+]] :

// -----
#id = affine_map<(i, j) -> (i, j)>
func.func @positions(%init: tensor<3x?xi1>) -> (tensor<3x?xi1>, tensor<3x?xi1>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r:2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      outs(%init, %init : tensor<3x?xi1>, tensor<3x?xi1>) {
  ^bb0(%a: i1, %b: i1):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %is_row = arith.cmpi ule, %i, %c2 : index
    %is_early_row = arith.cmpi slt, %i, %c2 : index
    %is_later_row = arith.cmpi sgt, %i, %c0 : index
    %is_column = arith.cmpi sge, %j, %c0 : index
    %is_early_column = arith.cmpi slt, %j, %c2 : index
    %is_middle = arith.andi %is_early_row, %is_later_row : i1
    %first = arith.andi %is_row, %is_middle : i1
    %second = arith.andi %is_column, %is_early_column : i1
    linalg.yield %first, %second : i1, i1
  } -> (tensor<3x?xi1>, tensor<3x?xi1>)
  return %r#0, %r#1 : tensor<3x?xi1>, tensor<3x?xi1>
}
// CHECK-LABEL: func @positions(
//       CHECK:   %[[I:.+]] = linalg.index 0
//  CHECK-NEXT:   %[[J:.+]] = linalg.index 1
//  CHECK-NEXT:   %[[IS_EARLY_ROW:.+]] = arith.cmpi slt, %[[I]], %c2
//  CHECK-NEXT:   %[[IS_LATER_ROW:.+]] = arith.cmpi sgt, %[[I]], %c0
//  CHECK-NEXT:   %[[IS_EARLY_COLUMN:.+]] = arith.cmpi slt, %[[J]], %c2
//  CHECK-NEXT:   %[[IS_MIDDLE:.+]] = arith.andi %[[IS_EARLY_ROW]], %[[IS_LATER_ROW]]
//  CHECK-NEXT:   linalg.yield %[[IS_MIDDLE]], %[[IS_EARLY_COLUMN]]

// -----
// A result goes where another is never larger: one that is a constant less, or a variable below its loop's bound.
func.func @dominated_results(%t: tensor<?xi8>, %any: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  scf.for %i = %c0 to %n step %c1 {
    %next = affine.min affine_map<(i, n) -> (i + 1, n)>(%i, %n)
    vector.print %next : index
    %further = affine.min affine_map<(i, n) -> (i + 2, n)>(%i, %n)
    vector.print %further : index
    %shifted = affine.min affine_map<(a, i) -> (i * 2 + 1, i * 2)>(%any, %i)
    vector.print %shifted : index
  }
  return
}
// CHECK-LABEL: func @dominated_results(
//       CHECK:   affine.apply {{.+}} + 1)>
//       CHECK:   affine.min {{.+}} + 2, {{.+}}>
//       CHECK:   affine.apply {{.+}} * 2)>

// -----
// A difference of 2^60 or more may have wrapped, so it shows no order.
func.func @huge_differences() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c1 to %c3 step %c1 {
    %trusted = affine.min affine_map<(i) -> (i * 1152921504606846976, i)>(%i)
    vector.print %trusted : index
    %huge = affine.min affine_map<(i) -> (i * 1152921504606846977, i)>(%i)
    vector.print %huge : index
  }
  return
}
// CHECK-LABEL: func @huge_differences(
//       CHECK:   scf.for %[[I:.+]] = %c1
//  CHECK-NEXT:     vector.print %[[I]]
//  CHECK-NEXT:     affine.min
