// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Four threads in two subgroups. Each function is run whole before the step, and by the threads after it.

// How layouts spread.
#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 2>
#row = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
#interleaved = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [2], outer_tile = [1],
  thread_tile = [2], element_tile = [1], subgroup_strides = [0], thread_strides = [1]>
#matrix = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [2, 1], element_tile = [1, 2], subgroup_strides = [0, 0], thread_strides = [1, 0]>

// The anchor after the loop reaches the read before it. The count is carried as it was.
func.func @back_through_a_loop(%in: memref<4xi32>, %out: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %count, %y = scf.for %i = %c0 to %c2 step %c1 iter_args(%n = %c0, %old = %x) -> (index, vector<4xi32>) {
    %new = arith.addi %old, %old : vector<4xi32>
    scf.yield %i, %new : index, vector<4xi32>
  }
  %z = iree_vector_ext.to_layout %y to layout(#row) : vector<4xi32>
  vector.transfer_write %z, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @back_through_a_loop(
//       CHECK:   vector.transfer_read {{.+}} vector<2xi32>
//       CHECK:   scf.for {{.+}} -> (index, vector<1x1x2xi32>)

func.func @back_through_a_branch(%in: memref<4xi32>, %out: memref<4xi32>, %c: i1) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %y = scf.if %c -> vector<4xi32> {
    %twice = arith.addi %x, %x : vector<4xi32>
    scf.yield %twice : vector<4xi32>
  } else {
    scf.yield %x : vector<4xi32>
  }
  %z = iree_vector_ext.to_layout %y to layout(#row) : vector<4xi32>
  vector.transfer_write %z, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @back_through_a_branch(
//       CHECK:   scf.if {{.+}} -> (vector<1x1x2xi32>)
//  CHECK-NEXT:     arith.addi {{.+}} : vector<1x1x2xi32>

func.func @back_through_a_shape_cast(%in: memref<4xi32>, %out: memref<2x2xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %y = vector.shape_cast %x : vector<4xi32> to vector<2x2xi32>
  %z = iree_vector_ext.to_layout %y to layout(#matrix) : vector<2x2xi32>
  vector.transfer_write %z, %out[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xi32>, memref<2x2xi32>
  return
}
// CHECK-LABEL: func.func @back_through_a_shape_cast(
//   CHECK-NOT:   memref.alloc
//       CHECK:   vector.transfer_read {{.+}} vector<2xi32>
//   CHECK-NOT:   memref.alloc

// The sum has its operand's layout, not its user's, and changes it afterwards.
func.func @results_before_operands(%in: memref<4xi32>, %out: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#row) : vector<4xi32>
  %other = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %y = arith.addi %other, %x : vector<4xi32>
  %z = iree_vector_ext.to_layout %y to layout(#interleaved) : vector<4xi32>
  vector.transfer_write %z, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @results_before_operands(
// CHECK-COUNT-2:   vector.transfer_read {{.+}} vector<2xi32>
//       CHECK:   arith.addi {{.+}} : vector<1x1x2xi32>
//       CHECK:   memref.alloc

// A splat or poison is made anew in each layout, and hands none on.
func.func @constants_for_each_user(%in: memref<4xi32>, %out: memref<4xi32>, %out1: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#row) : vector<4xi32>
  %y_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %y = iree_vector_ext.to_layout %y_whole to layout(#interleaved) : vector<4xi32>
  %three = arith.constant dense<3> : vector<4xi32>
  %a = arith.muli %three, %x : vector<4xi32>
  %b = arith.muli %three, %y : vector<4xi32>
  %poison = ub.poison : vector<4xi32>
  %never = arith.constant dense<false> : vector<4xi1>
  %c = arith.select %never, %poison, %b : vector<4xi1>, vector<4xi32>
  vector.transfer_write %a, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  vector.transfer_write %c, %out1[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @constants_for_each_user(
//   CHECK-NOT:   memref.alloc
//       CHECK:   %[[THREE:.+]] = arith.constant dense<3> : vector<1x1x2xi32>
//  CHECK-NEXT:   arith.muli %{{.+}}, %[[THREE]]
//       CHECK:   arith.muli {{.+}} : vector<2x1x1xi32>

// Every thread has all of a vector without axes.
func.func @no_axes(%in: memref<i32>, %out: memref<i32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x = vector.transfer_read %in[], %pad : memref<i32>, vector<i32>
  %value = vector.extract %x[] : i32 from vector<i32>
  %y = vector.broadcast %value : i32 to vector<i32>
  vector.transfer_write %y, %out[] : vector<i32>, memref<i32>
  return
}
// CHECK-LABEL: func.func @no_axes(
//   CHECK-NOT:   to_sim
//       CHECK:   vector.transfer_write

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %functions : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.iree.test_gpu_vector_distribution %each : !op
    }
    transform.yield
  }
}

// -----

// Shape casts.
#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 2>
#eight = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [4], subgroup_strides = [0], thread_strides = [1]>
#wide = #iree_vector_ext.nested_layout<subgroup_tile = [2], batch_tile = [2], outer_tile = [1],
  thread_tile = [2], element_tile = [2], subgroup_strides = [1], thread_strides = [1]>
#lanes_last = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [2, 1], subgroup_strides = [0, 1], thread_strides = [0, 1]>
#two_digits = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [2, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [2, 1], subgroup_strides = [0, 0], thread_strides = [0, 1]>
#thirds = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [3], subgroup_strides = [0], thread_strides = [1]>
#halves = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 2], element_tile = [3, 1], subgroup_strides = [0, 0], thread_strides = [0, 1]>

// Each digit of the position becomes an axis.
func.func @split(%in: memref<16xi32>, %out: memref<2x2x2x2xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<16xi32>, vector<16xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#wide) : vector<16xi32>
  %y = vector.shape_cast %x : vector<16xi32> to vector<2x2x2x2xi32>
  vector.transfer_write %y, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<2x2x2x2xi32>, memref<2x2x2x2xi32>
  return
}
// CHECK-LABEL: func.func @split(
//   CHECK-NOT:   memref.alloc
//       CHECK:   vector.transfer_write {{.+}} : vector<1x2x1x2xi32>

// The four rows of a thread are one digit, and it is split again.
func.func @split_within_a_thread(%in: memref<4x2xi32>, %out: memref<2x4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<4x2xi32>, vector<4x2xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#two_digits) : vector<4x2xi32>
  %y = vector.shape_cast %x : vector<4x2xi32> to vector<2x4xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xi32>, memref<2x4xi32>
  return
}
// CHECK-LABEL: func.func @split_within_a_thread(
//   CHECK-NOT:   memref.alloc
// CHECK-COUNT-2:   vector.transfer_write {{.+}} : vector<2x1xi32>

// Rows of 2 would cut a thread's 3 elements apart, so the source takes the layout that the result needs.
func.func @layout_of_the_user(%in: memref<6xi32>, %out: memref<3x2xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<6xi32>, vector<6xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#thirds) : vector<6xi32>
  %y = vector.shape_cast %x : vector<6xi32> to vector<3x2xi32>
  %z = iree_vector_ext.to_layout %y to layout(#halves) : vector<3x2xi32>
  vector.transfer_write %z, %out[%c0, %c0] {in_bounds = [true, true]} : vector<3x2xi32>, memref<3x2xi32>
  return
}
// CHECK-LABEL: func.func @layout_of_the_user(
//       CHECK:   memref.alloc() : memref<6xi32,

// Nothing can lie outside the subgroups of an axis.
func.func @subgroups_not_outermost(%in: memref<2x4xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x4xi32>, vector<2x4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#lanes_last) : vector<2x4xi32>
  %y = vector.shape_cast %x : vector<2x4xi32> to vector<8xi32>
  %z = iree_vector_ext.to_layout %y to layout(#eight) : vector<8xi32>
  vector.transfer_write %z, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}
// CHECK-LABEL: func.func @subgroups_not_outermost(
//       CHECK:   memref.alloc() : memref<2x4xi32,

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %functions : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.iree.test_gpu_vector_distribution %each : !op
    }
    transform.yield
  }
}

// -----

// Masks.
#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 2>
#runs = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [2], outer_tile = [1],
  thread_tile = [2], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
#row = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
#matrix = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [2, 1], element_tile = [1, 3], subgroup_strides = [0, 0], thread_strides = [1, 0]>

// The last element that is on is the second thread's, so the first has all of its own.
func.func @mask_within_the_second_run(%in: memref<8xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<8xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#runs) : vector<8xi32>
  %mask = vector.constant_mask [7] : vector<8xi1>
  vector.transfer_write %x, %out[%c0], %mask {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}
// CHECK-LABEL: func.func @mask_within_the_second_run(
// CHECK-COUNT-2:   vector.transfer_write {{.+}} : vector<2xi32>

func.func @masks_of_none_and_one(%in: memref<4xi32>, %out: memref<4xi32>, %out1: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#row) : vector<4xi32>
  %none = vector.constant_mask [0] : vector<4xi1>
  vector.transfer_write %x, %out[%c0], %none {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  %one = vector.constant_mask [1] : vector<4xi1>
  vector.transfer_write %x, %out1[%c0], %one {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @masks_of_none_and_one(
//   CHECK-NOT:   arith.select
//       CHECK:   vector.transfer_write
//       CHECK:   arith.select

// The mask's axes are in the order of the base's.
func.func @mask_of_a_transposed_read(%in: memref<3x2xi32>, %out: memref<2x3xi32>, %on: memref<3x2xi1>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %off = arith.constant false
  %mask = vector.transfer_read %on[%c0, %c0], %off {in_bounds = [true, true]} : memref<3x2xi1>, vector<3x2xi1>
  %x = vector.transfer_read %in[%c0, %c0], %pad, %mask
      {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x2xi32>, vector<2x3xi32>
  %y = iree_vector_ext.to_layout %x to layout(#matrix) : vector<2x3xi32>
  vector.transfer_write %y, %out[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xi32>, memref<2x3xi32>
  return
}
// CHECK-LABEL: func.func @mask_of_a_transposed_read(
//       CHECK:   vector.transfer_read {{.+}} : memref<3x2xi1>, vector<3x1xi1>

func.func @mask_of_one_repeated_element(%in: memref<1xi32>, %out: memref<4xi32>, %on: i1) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %mask = vector.broadcast %on : i1 to vector<1xi1>
  %x = vector.transfer_read %in[%c0], %pad, %mask
      {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>} : memref<1xi32>, vector<4xi32>
  %y = iree_vector_ext.to_layout %x to layout(#row) : vector<4xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @mask_of_one_repeated_element(
//       CHECK:   vector.transfer_read {{.+}} : memref<1xi32>, vector<2xi32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %functions : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.iree.test_gpu_vector_distribution %each : !op
    }
    transform.yield
  }
}
