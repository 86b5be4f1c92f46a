// RUN: tensorc-opt --split-input-file --name-dynamic-sizes --cse --mlir-print-local-scope %s | filecheck %s

// What is known of loop variables, of sizes and of their products. A comparison that is proved becomes a constant. Any
// other stays, and so has a number for its name.

// The last trip is at 3 + 2 * 4.
func.func @loop_variable() {
  %c3 = arith.constant 3 : index
  %c15 = arith.constant 15 : index
  %c4 = arith.constant 4 : index
  %c11 = arith.constant 11 : index
  %c16 = arith.constant 16 : index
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
  scf.for %j = %c3 to %c16 step %c4 {
    %j_sle_15 = arith.cmpi sle, %j, %c15 : index
    vector.print %j_sle_15 : i1
    %j_slt_15 = arith.cmpi slt, %j, %c15 : index
    vector.print %j_slt_15 : i1
  }
  return
}
// CHECK-LABEL: func @loop_variable(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SGT_3:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SLT_11:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[J_SLT_15:[0-9]+]]

// -----
// Inside the loop, it has a trip.
func.func @loop_of_unknown_length(%t: tensor<?xi8>) -> i1 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  scf.for %i = %c2 to %n step %c1 {
    %i_slt_n = arith.cmpi slt, %i, %n : index
    vector.print %i_slt_n : i1
    %next = arith.addi %i, %c1 : index
    %next_slt_n = arith.cmpi slt, %next, %n : index
    vector.print %next_slt_n : i1
    %n_sge_3 = arith.cmpi sge, %n, %c3 : index
    vector.print %n_sge_3 : i1
    %n_sgt_3 = arith.cmpi sgt, %n, %c3 : index
    vector.print %n_sgt_3 : i1
  }
  %n_sgt_0 = arith.cmpi sgt, %n, %c0 : index
  return %n_sgt_0 : i1
}
// CHECK-LABEL: func @loop_of_unknown_length(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[NEXT_SLT_N:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[N_SGT_3:[0-9]+]]
//       CHECK:   return %[[N_SGT_0:[0-9]+]] :

// -----
// The bound is a multiple of the step, so a whole step is left on each trip.
func.func @loop_in_whole_steps(%t: tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %count = arith.muli %n, %c4 : index
  scf.for %i = %c0 to %count step %c4 {
    %stop = arith.addi %i, %c4 : index
    %stop_sle_count = arith.cmpi sle, %stop, %count : index
    vector.print %stop_sle_count : i1
    %stop_slt_count = arith.cmpi slt, %stop, %count : index
    vector.print %stop_slt_count : i1
  }
  return
}
// CHECK-LABEL: func @loop_in_whole_steps(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[STOP_SLT_COUNT:[0-9]+]]

// -----
// It is a multiple of 2, so the variable stays even.
func.func @unknown_step(%x: i8) {
  %c3 = arith.constant 3 : i8
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  %c0 = arith.constant 0 : i8
  %c8 = arith.constant 8 : i8
  %c6 = arith.constant 6 : i8
  %low = arith.andi %x, %c3 : i8
  %half = arith.addi %low, %c1 : i8
  %stride = arith.muli %half, %c2 : i8
  scf.for %i = %c0 to %c8 step %stride : i8 {
    %i_sge_0 = arith.cmpi sge, %i, %c0 : i8
    vector.print %i_sge_0 : i1
    %i_sgt_0 = arith.cmpi sgt, %i, %c0 : i8
    vector.print %i_sgt_0 : i1
    %i_sle_6 = arith.cmpi sle, %i, %c6 : i8
    vector.print %i_sle_6 : i1
    %i_slt_6 = arith.cmpi slt, %i, %c6 : i8
    vector.print %i_slt_6 : i1
  }
  return
}
// CHECK-LABEL: func @unknown_step(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SLT_6:[0-9]+]]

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
// The inner variable is below the outer one, and so two below the size.
func.func @triangular_loops(%t: tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      %gap = arith.subi %n, %j : index
      %gap_sge_2 = arith.cmpi sge, %gap, %c2 : index
      vector.print %gap_sge_2 : i1
      %gap_sgt_2 = arith.cmpi sgt, %gap, %c2 : index
      vector.print %gap_sgt_2 : i1
    }
  }
  return
}
// CHECK-LABEL: func @triangular_loops(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[GAP_SGT_2:[0-9]+]]

// -----
// i * columns + j is below rows * columns.
func.func @rows_of_a_matrix(%t: tensor<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xi8>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi8>
  %count = arith.muli %rows, %columns : index
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %start = arith.muli %i, %columns : index
      %at = arith.addi %start, %j : index
      %at_slt_count = arith.cmpi slt, %at, %count : index
      vector.print %at_slt_count : i1
      %next = arith.addi %at, %c1 : index
      %next_slt_count = arith.cmpi slt, %next, %count : index
      vector.print %next_slt_count : i1
    }
  }
  return
}
// CHECK-LABEL: func @rows_of_a_matrix(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[NEXT_SLT_COUNT:[0-9]+]]

// -----
func.func @last_tile(%t: tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  scf.for %i = %c0 to %n step %c4 {
    %size = affine.min affine_map<(i)[n] -> (n - i, 4)>(%i)[%n]
    %size_sge_1 = arith.cmpi sge, %size, %c1 : index
    vector.print %size_sge_1 : i1
    %size_sgt_1 = arith.cmpi sgt, %size, %c1 : index
    vector.print %size_sgt_1 : i1
    %size_sle_4 = arith.cmpi sle, %size, %c4 : index
    vector.print %size_sle_4 : i1
    %size_slt_4 = arith.cmpi slt, %size, %c4 : index
    vector.print %size_slt_4 : i1
    %stop = arith.addi %i, %size : index
    %stop_sle_n = arith.cmpi sle, %stop, %n : index
    vector.print %stop_sle_n : i1
    %stop_slt_n = arith.cmpi slt, %stop, %n : index
    vector.print %stop_slt_n : i1
  }
  return
}
// CHECK-LABEL: func @last_tile(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[SIZE_SGT_1:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[SIZE_SLT_4:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[STOP_SLT_N:[0-9]+]]

// -----
// No tensor has more than 2^40 elements along an axis.
func.func @range_of_a_size(%t: tensor<?xi8>) -> (i1, i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c2p40 = arith.constant 1099511627776 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %n_sge_0 = arith.cmpi sge, %n, %c0 : index
  %n_sgt_0 = arith.cmpi sgt, %n, %c0 : index
  %n_sle_2p40 = arith.cmpi sle, %n, %c2p40 : index
  %n_slt_2p40 = arith.cmpi slt, %n, %c2p40 : index
  return %n_sge_0, %n_sgt_0, %n_sle_2p40, %n_slt_2p40 : i1, i1, i1, i1
}
// CHECK-LABEL: func @range_of_a_size(
//       CHECK:   return %true, %[[N_SGT_0:[0-9]+]], %true, %[[N_SLT_2P40:[0-9]+]] :

// -----
// Whichever axis it is, the result is a size.
func.func @unknown_axis(%t: tensor<3x5xi8>, %p: i1) -> (i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c2p40 = arith.constant 1099511627776 : index
  %c3 = arith.constant 3 : index
  %axis = arith.index_castui %p : i1 to index
  %n = tensor.dim %t, %axis : tensor<3x5xi8>
  %n_sge_0 = arith.cmpi sge, %n, %c0 : index
  %n_sgt_0 = arith.cmpi sgt, %n, %c0 : index
  %n_sle_2p40 = arith.cmpi sle, %n, %c2p40 : index
  %n_slt_2p40 = arith.cmpi slt, %n, %c2p40 : index
  %first = tensor.dim %t, %c0 : tensor<3x5xi8>
  %first_eq_3 = arith.cmpi eq, %first, %c3 : index
  return %n_sge_0, %n_sgt_0, %n_sle_2p40, %n_slt_2p40, %first_eq_3 : i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @unknown_axis(
//       CHECK:   return %true, %[[N_SGT_0:[0-9]+]], %true, %[[N_SLT_2P40:[0-9]+]], %true :

// -----
// A negative axis does not count from the end.
func.func @axes_out_of_range(%t: tensor<3x5xi8>, %p: i1) {
  %minus1 = arith.constant -1 : index
  %c5 = arith.constant 5 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  scf.if %p {
    %before = tensor.dim %t, %minus1 : tensor<3x5xi8>
    %before_eq_5 = arith.cmpi eq, %before, %c5 : index
    vector.print %before_eq_5 : i1
    %after = tensor.dim %t, %c2 : tensor<3x5xi8>
    %after_sge_0 = arith.cmpi sge, %after, %c0 : index
    vector.print %after_sge_0 : i1
  }
  return
}
// CHECK-LABEL: func @axes_out_of_range(
//       CHECK:   vector.print %[[BEFORE_EQ_5:[0-9]+]]
//       CHECK:   vector.print %true

// -----
// A call checks the product of the sizes of each argument.
func.func @elements_of_an_argument(%t: tensor<?x?x?xi8>) -> (i1, i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c2p40 = arith.constant 1099511627776 : index
  %a = tensor.dim %t, %c0 : tensor<?x?x?xi8>
  %b = tensor.dim %t, %c1 : tensor<?x?x?xi8>
  %c = tensor.dim %t, %c2 : tensor<?x?x?xi8>
  %ac = arith.muli %a, %c : index
  %ac_sge_0 = arith.cmpi sge, %ac, %c0 : index
  %ac_sgt_0 = arith.cmpi sgt, %ac, %c0 : index
  %ac_sle_2p40 = arith.cmpi sle, %ac, %c2p40 : index
  %ac_slt_2p40 = arith.cmpi slt, %ac, %c2p40 : index
  %abc = arith.muli %ac, %b : index
  %abc_sle_2p40 = arith.cmpi sle, %abc, %c2p40 : index
  %abc_slt_2p40 = arith.cmpi slt, %abc, %c2p40 : index
  %aa = arith.muli %a, %a : index
  %aa_sge_0 = arith.cmpi sge, %aa, %c0 : index
  return %ac_sge_0, %ac_sgt_0, %ac_sle_2p40, %ac_slt_2p40, %abc_sle_2p40, %abc_slt_2p40, %aa_sge_0 : i1, i1, i1, i1, i1, i1,
      i1
}
// CHECK-LABEL: func @elements_of_an_argument(
//       CHECK:   return %true, %[[AC_SGT_0:[0-9]+]], %true, %[[AC_SLT_2P40:[0-9]+]], %true, %[[ABC_SLT_2P40:[0-9]+]],
//  CHECK-SAME:       %[[AA_SGE_0:[0-9]+]] :

// -----
// Nothing checks them, so the product may wrap.
func.func private @elements_of_a_private_argument(%t: tensor<?x?xi8>) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = tensor.dim %t, %c0 : tensor<?x?xi8>
  %b = tensor.dim %t, %c1 : tensor<?x?xi8>
  %ab = arith.muli %a, %b : index
  %ab_sge_0 = arith.cmpi sge, %ab, %c0 : index
  return %ab_sge_0 : i1
}
// CHECK-LABEL: func private @elements_of_a_private_argument(
//       CHECK:   return %[[AB_SGE_0:[0-9]+]] :

// -----
// Only the products of the first five are remembered.
func.func @many_dynamic_axes(%t: tensor<?x?x?x?x?x?xi8>) -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %first = tensor.dim %t, %c0 : tensor<?x?x?x?x?x?xi8>
  %fifth = tensor.dim %t, %c4 : tensor<?x?x?x?x?x?xi8>
  %sixth = tensor.dim %t, %c5 : tensor<?x?x?x?x?x?xi8>
  %known = arith.muli %first, %fifth : index
  %known_sge_0 = arith.cmpi sge, %known, %c0 : index
  %unknown = arith.muli %first, %sixth : index
  %unknown_sge_0 = arith.cmpi sge, %unknown, %c0 : index
  return %known_sge_0, %unknown_sge_0 : i1, i1
}
// CHECK-LABEL: func @many_dynamic_axes(
//       CHECK:   return %true, %[[UNKNOWN_SGE_0:[0-9]+]] :

// -----
// The bound on rows * columns becomes one on n * rows.
func.func @bounded_product_outlasts_an_equality(%v: tensor<?xi8>, %t: tensor<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2p40 = arith.constant 1099511627776 : index
  %n = tensor.dim %v, %c0 : tensor<?xi8>
  %rows = tensor.dim %t, %c0 : tensor<?x?xi8>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi8>
  %is_same = arith.cmpi eq, %n, %columns : index
  scf.if %is_same {
    %product = arith.muli %n, %rows : index
    %product_sge_0 = arith.cmpi sge, %product, %c0 : index
    vector.print %product_sge_0 : i1
    %product_sgt_0 = arith.cmpi sgt, %product, %c0 : index
    vector.print %product_sgt_0 : i1
    %product_sle_2p40 = arith.cmpi sle, %product, %c2p40 : index
    vector.print %product_sle_2p40 : i1
    %product_slt_2p40 = arith.cmpi slt, %product, %c2p40 : index
    vector.print %product_slt_2p40 : i1
  }
  return
}
// CHECK-LABEL: func @bounded_product_outlasts_an_equality(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SLT_2P40:[0-9]+]]

// -----
// 2 a b <= 101 leaves a b at most 50. A lower bound says nothing of the upper one.
func.func @conditions_bound_products(%x: i8, %y: i8) {
  %c2 = arith.constant 2 : i64
  %c101 = arith.constant 101 : i64
  %c50 = arith.constant 50 : i64
  %c20 = arith.constant 20 : i64
  %c65025 = arith.constant 65025 : i64
  %a = arith.extui %x : i8 to i64
  %b = arith.extui %y : i8 to i64
  %product = arith.muli %a, %b : i64
  %twice = arith.muli %product, %c2 : i64
  %is_small = arith.cmpi sle, %twice, %c101 : i64
  scf.if %is_small {
    %product_sle_50 = arith.cmpi sle, %product, %c50 : i64
    vector.print %product_sle_50 : i1
    %product_slt_50 = arith.cmpi slt, %product, %c50 : i64
    vector.print %product_slt_50 : i1
    %is_smaller = arith.cmpi sle, %product, %c20 : i64
    scf.if %is_smaller {
      %product_sle_20 = arith.cmpi sle, %product, %c20 : i64
      vector.print %product_sle_20 : i1
      %product_slt_20 = arith.cmpi slt, %product, %c20 : i64
      vector.print %product_slt_20 : i1
    }
  }
  %is_large = arith.cmpi sge, %twice, %c101 : i64
  scf.if %is_large {
    %product_sle_65025 = arith.cmpi sle, %product, %c65025 : i64
    vector.print %product_sle_65025 : i1
    %product_slt_65025 = arith.cmpi slt, %product, %c65025 : i64
    vector.print %product_slt_65025 : i1
  }
  return
}
// CHECK-LABEL: func @conditions_bound_products(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SLT_50:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SLT_20:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SLT_65025:[0-9]+]]

// -----
// The bound counts from the least that the product can be.
func.func @bound_on_a_signed_product(%x: i8, %y: i8) {
  %c5 = arith.constant 5 : i64
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %product = arith.muli %a, %b : i64
  %is_small = arith.cmpi sle, %product, %c5 : i64
  scf.if %is_small {
    %product_sle_5 = arith.cmpi sle, %product, %c5 : i64
    vector.print %product_sle_5 : i1
    %product_slt_5 = arith.cmpi slt, %product, %c5 : i64
    vector.print %product_slt_5 : i1
  }
  return
}
// CHECK-LABEL: func @bound_on_a_signed_product(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PRODUCT_SLT_5:[0-9]+]]

// -----
// i < n gives i * scale <= n * scale only for a scale that is not negative.
func.func @factors_of_unknown_sign(%x: i8, %y: i8, %z: i8) {
  %c0 = arith.constant 0 : i64
  %i = arith.extui %x : i8 to i64
  %n = arith.extui %y : i8 to i64
  %is_less = arith.cmpi slt, %i, %n : i64
  %scale = arith.extsi %z : i8 to i64
  %part = arith.muli %i, %scale : i64
  %whole = arith.muli %n, %scale : i64
  scf.if %is_less {
    %part_sle_whole = arith.cmpi sle, %part, %whole : i64
    vector.print %part_sle_whole : i1
    %is_forward = arith.cmpi sge, %scale, %c0 : i64
    scf.if %is_forward {
      %part_sle_whole_again = arith.cmpi sle, %part, %whole : i64
      vector.print %part_sle_whole_again : i1
    }
    %is_backward = arith.cmpi sle, %scale, %c0 : i64
    scf.if %is_backward {
      %part_sge_whole = arith.cmpi sge, %part, %whole : i64
      vector.print %part_sge_whole : i1
      %part_sle_whole_again_again = arith.cmpi sle, %part, %whole : i64
      vector.print %part_sle_whole_again_again : i1
    }
  }
  return
}
// CHECK-LABEL: func @factors_of_unknown_sign(
//       CHECK:   vector.print %[[PART_SLE_WHOLE:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PART_SLE_WHOLE_AGAIN_AGAIN:[0-9]+]]

// -----
// The same, where the scale is the older number.
func.func @older_factor_of_unknown_sign(%z: i8, %x: i8, %y: i8) {
  %minus1 = arith.constant -1 : i64
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %scale = arith.extsi %z : i8 to i64
  %i = arith.extui %x : i8 to i64
  %n = arith.extui %y : i8 to i64
  %is_less = arith.cmpi slt, %i, %n : i64
  %part = arith.muli %i, %scale : i64
  %whole = arith.muli %n, %scale : i64
  scf.if %is_less {
    %is_near = arith.cmpi sge, %scale, %minus1 : i64
    scf.if %is_near {
      %part_sle_whole = arith.cmpi sle, %part, %whole : i64
      vector.print %part_sle_whole : i1
      %is_forward = arith.cmpi sge, %scale, %c0 : i64
      scf.if %is_forward {
        %part_sle_whole_again = arith.cmpi sle, %part, %whole : i64
        vector.print %part_sle_whole_again : i1
      }
    }
    %is_small = arith.cmpi sle, %scale, %c1 : i64
    scf.if %is_small {
      %part_sge_whole = arith.cmpi sge, %part, %whole : i64
      vector.print %part_sge_whole : i1
      %is_backward = arith.cmpi sle, %scale, %c0 : i64
      scf.if %is_backward {
        %part_sge_whole_again = arith.cmpi sge, %part, %whole : i64
        vector.print %part_sge_whole_again : i1
      }
    }
  }
  return
}
// CHECK-LABEL: func @older_factor_of_unknown_sign(
//       CHECK:   vector.print %[[PART_SLE_WHOLE:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[PART_SGE_WHOLE:[0-9]+]]
//       CHECK:   vector.print %true

// -----
func.func @sizes_of_results(%t: tensor<?x3xi8>, %zero: i8, %x: i2) -> i1 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?x3xi8>
  %extra = arith.index_castui %x : i2 to index
  %padded = tensor.pad %t low[2, 0] high[%extra, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<?x3xi8> to tensor<?x3xi8>
  %flat = tensor.collapse_shape %padded [[0, 1]] : tensor<?x3xi8> into tensor<?xi8>
  %length = tensor.dim %flat, %c0 : tensor<?xi8>
  %expected = affine.apply affine_map<(n, extra) -> (n * 3 + extra * 3 + 6)>(%n, %extra)
  %length_eq_expected = arith.cmpi eq, %length, %expected : index
  return %length_eq_expected : i1
}
// CHECK-LABEL: func @sizes_of_results(
//       CHECK:   return %true :

// -----
// A result has a known size only where all branches agree.
func.func @sizes_of_branches(%p: i1, %t: tensor<?xi8>, %u: tensor<?xi8>) -> (i1, i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c2p40 = arith.constant 1099511627776 : index
  %same, %other = scf.if %p -> (tensor<?xi8>, tensor<?xi8>) {
    scf.yield %t, %t : tensor<?xi8>, tensor<?xi8>
  } else {
    scf.yield %t, %u : tensor<?xi8>, tensor<?xi8>
  }
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %m = tensor.dim %u, %c0 : tensor<?xi8>
  %known = tensor.dim %same, %c0 : tensor<?xi8>
  %known_eq_n = arith.cmpi eq, %known, %n : index
  %unknown = tensor.dim %other, %c0 : tensor<?xi8>
  %unknown_eq_n = arith.cmpi eq, %unknown, %n : index
  %unknown_eq_m = arith.cmpi eq, %unknown, %m : index
  %unknown_sge_0 = arith.cmpi sge, %unknown, %c0 : index
  %unknown_sgt_0 = arith.cmpi sgt, %unknown, %c0 : index
  %unknown_sle_2p40 = arith.cmpi sle, %unknown, %c2p40 : index
  %unknown_slt_2p40 = arith.cmpi slt, %unknown, %c2p40 : index
  return %known_eq_n, %unknown_eq_n, %unknown_eq_m, %unknown_sge_0, %unknown_sgt_0, %unknown_sle_2p40, %unknown_slt_2p40 :
      i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @sizes_of_branches(
//       CHECK:   return %true, %[[UNKNOWN_EQ_N:[0-9]+]], %[[UNKNOWN_EQ_M:[0-9]+]], %true, %[[UNKNOWN_SGT_0:[0-9]+]],
//  CHECK-SAME:       %true, %[[UNKNOWN_SLT_2P40:[0-9]+]] :

// -----
// Once the tensor exists, its size is a possible one.
func.func @a_tensor_bounds_its_size(%n: index, %x: i8) -> (i1, i1, i1, i1, i1, i1, i1) {
  %minus1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c2p40 = arith.constant 1099511627776 : index
  %c127 = arith.constant 127 : index
  %n_sgt_minus1 = arith.cmpi sgt, %n, %minus1 : index
  %t = tensor.empty(%n) : tensor<?xi8>
  %n_sge_0 = arith.cmpi sge, %n, %c0 : index
  %n_sgt_0 = arith.cmpi sgt, %n, %c0 : index
  %n_sle_2p40 = arith.cmpi sle, %n, %c2p40 : index
  %n_slt_2p40 = arith.cmpi slt, %n, %c2p40 : index
  %small = arith.index_cast %x : i8 to index
  %next = arith.addi %small, %c127 : index
  %u = tensor.empty(%next) : tensor<?xi8>
  %next_sge_0 = arith.cmpi sge, %next, %c0 : index
  %next_sgt_0 = arith.cmpi sgt, %next, %c0 : index
  return %n_sgt_minus1, %n_sge_0, %n_sgt_0, %n_sle_2p40, %n_slt_2p40, %next_sge_0, %next_sgt_0 : i1, i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: func @a_tensor_bounds_its_size(
//       CHECK:   return %[[N_SGT_MINUS1:[0-9]+]], %true, %[[N_SGT_0:[0-9]+]], %true, %[[N_SLT_2P40:[0-9]+]], %true,
//  CHECK-SAME:       %[[NEXT_SGT_0:[0-9]+]] :

// -----
#id = affine_map<(i, j) -> (i, j)>
// A position is below the extent of its own loop, which then is not zero.
func.func @positions(%init: tensor<3x?xi1>) -> (tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %init, %c1 : tensor<3x?xi1>
  %r:4 = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel", "parallel"]}
      outs(%init, %init, %init, %init : tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>) {
  ^bb0(%a: i1, %b: i1, %c: i1, %d: i1):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %is_row = arith.cmpi ule, %i, %c2 : index
    %is_early = arith.cmpi slt, %i, %c2 : index
    %is_column = arith.cmpi slt, %j, %n : index
    %is_empty = arith.cmpi eq, %n, %c0 : index
    linalg.yield %is_row, %is_early, %is_column, %is_empty : i1, i1, i1, i1
  } -> (tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>, tensor<3x?xi1>
}
// CHECK-LABEL: func @positions(
//       CHECK:   %[[IS_EARLY:.+]] = arith.cmpi slt
//  CHECK-NEXT:   linalg.yield %true, %[[IS_EARLY]], %true, %false

// -----
func.func @trips_show_an_order(%a: i8, %b: i8) {
  %c4 = arith.constant 4 : i8
  scf.for %i = %a to %b step %c4 : i8 {
    %a_slt_b = arith.cmpi slt, %a, %b : i8
    vector.print %a_slt_b : i1
    %i_slt_b = arith.cmpi slt, %i, %b : i8
    vector.print %i_slt_b : i1
    %i_sge_a = arith.cmpi sge, %i, %a : i8
    vector.print %i_sge_a : i1
  }
  return
}
// CHECK-LABEL: func @trips_show_an_order(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true
//       CHECK:   vector.print %true

// -----
func.func @one_trip() {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c3 to %c5 step %c4 {
    %i_eq_3 = arith.cmpi eq, %i, %c3 : index
    vector.print %i_eq_3 : i1
  }
  return
}
// CHECK-LABEL: func @one_trip(
//       CHECK:   vector.print %true

// -----
// The variable is at most 126.
func.func @position_cannot_wrap(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  scf.for %i = %c0 to %n step %c1 : i8 {
    %next = arith.addi %i, %c1 : i8
    %next_sgt_i = arith.cmpi sgt, %next, %i : i8
    vector.print %next_sgt_i : i1
    %further = arith.addi %i, %c2 : i8
    %further_sgt_i = arith.cmpi sgt, %further, %i : i8
    vector.print %further_sgt_i : i1
  }
  return
}
// CHECK-LABEL: func @position_cannot_wrap(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[FURTHER_SGT_I:[0-9]+]]

// -----
// The loop fails if it is reached, and until then its step counts as 1.
func.func @step_of_zero(%x: i8, %p: i1) {
  %c8 = arith.constant 8 : i64
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %c3 = arith.constant 3 : i64
  %a = arith.extui %x : i8 to i64
  %zero = arith.shrui %a, %c8 : i64
  scf.if %p {
    scf.for %i = %c0 to %c4 step %zero : i64 {
      %i_sge_0 = arith.cmpi sge, %i, %c0 : i64
      vector.print %i_sge_0 : i1
      %i_sgt_0 = arith.cmpi sgt, %i, %c0 : i64
      vector.print %i_sgt_0 : i1
      %i_sle_3 = arith.cmpi sle, %i, %c3 : i64
      vector.print %i_sle_3 : i1
      %i_slt_3 = arith.cmpi slt, %i, %c3 : i64
      vector.print %i_slt_3 : i1
    }
  }
  return
}
// CHECK-LABEL: func @step_of_zero(
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SGT_0:[0-9]+]]
//       CHECK:   vector.print %true
//       CHECK:   vector.print %[[I_SLT_3:[0-9]+]]
