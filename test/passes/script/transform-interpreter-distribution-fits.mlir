// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Which layouts fit which threads. An anchor that is accepted and unused leaves nothing behind.

#no_subgroup_size = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [128, 1, 1]>
#no_workgroup_size = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline subgroup_size = 4>
#pair = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [8, 1, 1] subgroup_size = 4>
#lanes_64 = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [64, 1], element_tile = [1, 1], subgroup_strides = [0, 0], thread_strides = [1, 0]>
#lanes_65 = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [65, 1], element_tile = [1, 1], subgroup_strides = [0, 0], thread_strides = [1, 0]>
#lanes_3 = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [3, 1], element_tile = [1, 1], subgroup_strides = [0, 0], thread_strides = [1, 0]>
#twice_3 = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [3, 1], element_tile = [1, 1], subgroup_strides = [1, 0], thread_strides = [1, 0]>
#twice_128 = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [128, 1], element_tile = [1, 1], subgroup_strides = [1, 0], thread_strides = [1, 0]>
#skewed = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [2, 2], element_tile = [1, 1], subgroup_strides = [0, 0], thread_strides = [1, 3]>
#third_subgroup = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 1], element_tile = [1, 1], subgroup_strides = [2, 0], thread_strides = [0, 0]>

// A subgroup has 64 threads unless the function says otherwise.
func.func @widest_by_default(%v: vector<64x1xi8>) attributes {translation_info = #no_subgroup_size} {
  %x = iree_vector_ext.to_layout %v to layout(#lanes_64) : vector<64x1xi8>
  return
}
// CHECK-LABEL: func.func @widest_by_default(
//  CHECK-NEXT:   return

// expected-decline {{don't fit a subgroup}}
func.func @too_wide_by_default(%v: vector<65x1xi8>) attributes {translation_info = #no_subgroup_size} {
  %x = iree_vector_ext.to_layout %v to layout(#lanes_65) : vector<65x1xi8>
  return
}

// expected-decline {{don't fit a subgroup}}
func.func @too_wide_for_the_stated_size(%v: vector<64x1xi8>) attributes {translation_info = #no_workgroup_size} {
  %x = iree_vector_ext.to_layout %v to layout(#lanes_64) : vector<64x1xi8>
  return
}

// With no size stated, a subgroup is as wide as the layout needs.
func.func @no_size_stated(%v: vector<256x1xi8>) {
  %x = iree_vector_ext.to_layout %v to layout(#twice_128) : vector<256x1xi8>
  return
}
// CHECK-LABEL: func.func @no_size_stated(
//  CHECK-NEXT:   return

func.func @three_of_four_lanes(%v: vector<3x1xi8>) attributes {translation_info = #pair} {
  %x = iree_vector_ext.to_layout %v to layout(#lanes_3) : vector<3x1xi8>
  return
}
// CHECK-LABEL: func.func @three_of_four_lanes(
//  CHECK-NEXT:   return

// The second subgroup would not start at the first of the three positions.
// expected-decline {{don't fit a subgroup}}
func.func @three_lanes_of_two_subgroups(%v: vector<6x1xi8>) attributes {translation_info = #pair} {
  %x = iree_vector_ext.to_layout %v to layout(#twice_3) : vector<6x1xi8>
  return
}

// expected-decline {{strides that overlap}}
func.func @stride_between_digits(%v: vector<2x2xi8>) attributes {translation_info = #pair} {
  %x = iree_vector_ext.to_layout %v to layout(#skewed) : vector<2x2xi8>
  return
}

// expected-decline {{more threads than a workgroup has}}
func.func @subgroup_beyond_the_last(%v: vector<2x1xi8>) attributes {translation_info = #pair} {
  %x = iree_vector_ext.to_layout %v to layout(#third_subgroup) : vector<2x1xi8>
  return
}

// Only a nested layout on a vector is an anchor.
func.func @no_anchors(%v: vector<3x1xi8>, %t: tensor<3x1xi8>) -> (vector<3x1xi8>, tensor<3x1xi8>) {
  %x = iree_vector_ext.to_layout %v to layout("other") : vector<3x1xi8>
  %y = iree_vector_ext.to_layout %t to layout(#lanes_64) : tensor<3x1xi8>
  return %x, %y : vector<3x1xi8>, tensor<3x1xi8>
}
// CHECK-LABEL: func.func @no_anchors(
//  CHECK-NEXT:   to_layout
//  CHECK-NEXT:   to_layout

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
