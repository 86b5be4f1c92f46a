// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [4], element_tile = [4], subgroup_strides = [0], thread_strides = [1]>
// expected-decline {{another shape than its vector}}
func.func @padded(%v: vector<8xf32>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [4, 4], element_tile = [1, 1], subgroup_strides = [0, 0], thread_strides = [1, 2]>
// expected-decline {{strides that overlap}}
func.func @overlapping(%v: vector<4x4xf32>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<4x4xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [64, 1, 1] subgroup_size = 32>
#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [8], element_tile = [1], subgroup_strides = [0], thread_strides = [8]>
// expected-decline {{don't fit a subgroup}}
func.func @too_many_lanes(%v: vector<8xf32>) attributes {translation_info = #group} {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [64, 1, 1] subgroup_size = 32>
#l = #iree_vector_ext.nested_layout<subgroup_tile = [4], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [1], subgroup_strides = [1], thread_strides = [1]>
// expected-decline {{more threads than a workgroup has}}
func.func @too_many_subgroups(%v: vector<8xf32>) attributes {translation_info = #group} {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

func.func @no_anchor(%v: vector<8xf32>) {
  // expected-decline {{no layout reaches the op}}
  %y = arith.negf %v : vector<8xf32>
  %kept = util.optimization_barrier %y : vector<8xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [4], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @other_op(%v: vector<8xf32>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xf32>
  // expected-decline {{can't distribute this kind of op}}
  %kept = util.optimization_barrier %x : vector<8xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [3], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @split_across_threads(%v: vector<6xf32>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<6xf32>
  // expected-decline {{can be reshaped}}
  %y = vector.shape_cast %x : vector<6xf32> to vector<2x3xf32>
  %kept = util.optimization_barrier %y : vector<2x3xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [3], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @three_threads(%v: vector<6xf32>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<6xf32>
  // expected-decline {{not a power of two}}
  %y = vector.reduction <add>, %x : vector<6xf32> into f32
  %kept = util.optimization_barrier %y : f32
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [4], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @indices(%v: vector<8xindex>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xindex>
  // expected-decline {{can't exchange indices}}
  %y = vector.reduction <add>, %x : vector<8xindex> into index
  %kept = util.optimization_barrier %y : index
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [4], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @into_a_tensor(%v: vector<8xf32>, %t: tensor<8xf32>, %i: index) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xf32>
  // expected-decline {{a tensor that is written}}
  %y = vector.transfer_write %x, %t[%i] : vector<8xf32>, tensor<8xf32>
  %kept = util.optimization_barrier %y : tensor<8xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [4], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @masked_write(%v: vector<8xf32>, %m: memref<8xf32>, %i: index, %mask: vector<8xi1>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xf32>
  // expected-decline {{not a reduction or contraction}}
  vector.mask %mask { vector.transfer_write %x, %m[%i] : vector<8xf32>, memref<8xf32> } : vector<8xi1>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [4], element_tile = [2], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @outer_product(%v: vector<8xf32>, %start: vector<8x8xf32>) {
  %x = iree_vector_ext.to_layout %v to layout(#l) : vector<8xf32>
  %a = vector.shape_cast %x : vector<8xf32> to vector<8x1xf32>
  // expected-decline {{one thread id to several loops}}
  %y = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]} %a, %a, %start : vector<8x1xf32>, vector<8x1xf32> into vector<8x8xf32>
  %kept = util.optimization_barrier %y : vector<8x8xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

func.func @not_a_function() {
  // expected-decline {{must be a function}}
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}

// -----

#l = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [3], element_tile = [1], subgroup_strides = [0], thread_strides = [1]>
// not-runnable: it keeps a to_simt
func.func @others_of_three_threads(%start: vector<i32>, %m: memref<3xvector<3xi32>>, %i: index) -> vector<3xi32> {
  %listed = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %x = iree_vector_ext.to_layout %listed to layout(#l) : vector<3xi32>
  // expected-decline {{not a power of two}}
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 0, inclusive = true : vector<3xi32>, vector<i32>
  // expected-decline {{not a power of two}}
  %best:2 = iree_vector_ext.arg_compare dimension(0) ins(%x : vector<3xi32>) inits(%start, %start : vector<i32>, vector<i32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<i32>, vector<i32>
  // expected-decline {{can't distribute this kind of op}}
  %one = vector.extract %x[%i] : i32 from vector<3xi32>
  // expected-decline {{the base has vectors as elements}}
  vector.transfer_write %x, %m[%i] : vector<3xi32>, memref<3xvector<3xi32>>
  return %x : vector<3xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      transform.iree.test_gpu_vector_distribution %op : !op
    }
    transform.yield
  }
}
