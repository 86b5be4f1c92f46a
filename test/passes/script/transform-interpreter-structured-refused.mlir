// RUN: tensorc-opt %s --split-input-file --transform-interpreter --verify-diagnostics

// Sizes that come from handles and parameters.
!op = !transform.any_op
!param = !transform.param<i64>
func.func @sizes(%t: tensor<4xf32>, %x: f32, %n: index) {
  %float = arith.negf %x : f32
  %unknown = arith.addi %n, %n : index
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %3 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fills = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %fill:4 = transform.split_handle %fills : (!op) -> (!op, !op, !op, !op)
    %float = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    %unknown = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %two_ops = transform.merge_handles %unknown, %unknown : !op
    %two = transform.param.constant 2 : i64 -> !param
    %two_sizes = transform.merge_handles %two, %two : !param
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{expected sizes to be produced by ops with a single index-type result}}
      %0:2 = transform.structured.tile_using_for %fill#0 tile_sizes [%float] : (!op, !op) -> (!op, !op)
      // expected-decline {{expected as many dynamic size-producing operations (2) as target ops (1)}}
      %1:2 = transform.structured.tile_using_for %fill#1 tile_sizes [%two_ops] : (!op, !op) -> (!op, !op)
      // expected-decline {{expected as many parameter values (2) as target ops (1)}}
      %2:2 = transform.structured.tile_using_for %fill#2 tile_sizes [%two_sizes] : (!op, !param) -> (!op, !op)
      // expected-decline {{expected sizes that are constants}}
      transform.structured.vectorize %fill#3 vector_sizes [2, %unknown] : !op, !op
    }
    transform.yield
  }
}

// -----

// Each step gets an op of a kind that it isn't for.
!op = !transform.any_op
func.func @wrong_kinds(%t: tensor<4xf32>, %x: f32) {
  // expected-decline {{must be a structured op}}
  %0 = arith.negf %x : f32
  // expected-decline {{must be a structured op}}
  %1 = arith.negf %x : f32
  // expected-decline {{expected a structured op on memrefs}}
  %2 = arith.negf %x : f32
  // expected-decline {{generic}}
  %3 = arith.negf %x : f32
  // expected-decline {{must be a function}}
  %4 = arith.negf %x : f32
  // expected-decline {{not a function with a workgroup size}}
  %5 = arith.negf %x {translation_info = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1]>} : f32
  // expected-decline {{the op has no tensor as operand 2}}
  // expected-decline {{the op has no tensor as operand -1}}
  // expected-decline {{window}}
  %fill = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %scalars = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    %scalar:6 = transform.split_handle %scalars : (!op) -> (!op, !op, !op, !op, !op, !op)
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      %0 = transform.structured.specialize %scalar#0 : (!op) -> !op
      %1 = transform.structured.decompose %scalar#1 : (!op) -> !op
      %2 = transform.structured.convert_to_loops %scalar#2 : (!op) -> !op
      %3 = transform.structured.interchange %scalar#3 : (!op) -> !op
      transform.iree.hoist_static_alloc %scalar#4 : (!op) -> ()
      transform.iree.gpu_distribute_shared_memory_copy %scalar#5 : (!op) -> ()
      %4 = transform.iree.copy_tensor_operand %fill [2] : (!op) -> !op
      %5 = transform.iree.copy_tensor_operand %fill [-1] : (!op) -> !op
      %6 = transform.structured.decompose %fill : (!op) -> !op
    }
    transform.yield
  }
}

// -----

// `reduction_dims` may only repeat what the sizes say.
!op = !transform.any_op
func.func @other_reduction_dims(%t: tensor<4x4xi32>, %s: tensor<i32>) {
  // expected-decline {{reduction_dims must be the reduction loops that have a size}}
  %0 = linalg.reduce { arith.addi } ins(%t : tensor<4x4xi32>) outs(%s : tensor<i32>) dimensions = [0, 1]
  // expected-decline {{reduction_dims must be the reduction loops that have a size}}
  %1 = linalg.reduce { arith.addi } ins(%t : tensor<4x4xi32>) outs(%s : tensor<i32>) dimensions = [0, 1]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %sums = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %sum:2 = transform.split_handle %sums : (!op) -> (!op, !op)
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      %0:4 = transform.structured.tile_reduction_using_forall %sum#0 reduction_dims = [0] by num_threads = [0, 2]
          : (!op) -> (!op, !op, !op, !op)
      %1:4 = transform.structured.tile_reduction_using_for %sum#1 reduction_dims = [0, 1] by tile_sizes = [2]
          : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

// A step on an empty handle does nothing, whatever its other handles hold.
!op = !transform.any_op
func.func @handles_of_the_wrong_size(%x: f32) {
  %0 = arith.negf %x : f32
  %1 = arith.negf %x : f32
  %2 = arith.negf %x : f32
  %3 = math.exp %x : f32
  %4 = math.exp %x : f32
  %5 = math.log %x : f32
  %6 = math.log %x : f32
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %none = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %empty:3 = transform.split_handle %none : (!op) -> (!op, !op, !op)
    %0:2 = transform.structured.fuse_into_containing_op %empty#0 into %none : (!op, !op) -> (!op, !op)
    %1:3 = transform.structured.pack_transpose %empty#1 with_compute_op(%empty#2) : (!op, !op) -> (!op, !op, !op)
    %negs = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    %one:3 = transform.split_handle %negs : (!op) -> (!op, !op, !op)
    %exps = transform.structured.match ops{["math.exp"]} in %root : (!op) -> !op
    %logs = transform.structured.match ops{["math.log"]} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%_: !op):
      // expected-decline {{requires target to map to exactly 1 packing op and 1 packed op}}
      %2:3 = transform.structured.pack_transpose %exps with_compute_op(%one#0) : (!op, !op) -> (!op, !op, !op)
      // expected-decline {{requires target to map to exactly 1 packing op and 1 packed op}}
      %3:3 = transform.structured.pack_transpose %one#1 with_compute_op(%logs) : (!op, !op) -> (!op, !op, !op)
    }
    // expected-error @+1 {{requires exactly one containing_op handle (got 0)}}
    %4:2 = transform.structured.fuse_into_containing_op %one#2 into %none : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @scaling(%t: tensor<3xf32>, %x: f32) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @+1 {{has use_scaling_algorithm, which tensorc can't apply}}
    %0:4 = transform.structured.split_reduction %fill {split_factor = 2, use_scaling_algorithm} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @scalable_vectors(%t: tensor<3xf32>, %x: f32) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @+1 {{has scalable vector sizes, which tensorc can't apply}}
    transform.structured.vectorize %fill vector_sizes [4, [4]] : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @children_of_no_function(%t: tensor<3xf32>, %x: f32) {
  // expected-note @+1 {{non-isolated target}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @+1 {{requires isolated-from-above targets}}
    %0 = transform.structured.vectorize_children_and_apply_patterns %fill : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @padding_of_another_type(%t: tensor<3xf32>, %x: f32) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @+1 {{expects a padding value of type 'f32', got 0.000000e+00 : f16}}
    %0:3 = transform.structured.pad %fill {padding_values = [0.0 : f16]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @padding_that_is_no_number(%t: tensor<3xf32>, %x: f32) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @+1 {{expects a padding value of type 'f32', got #gpu.address_space<global>}}
    %0:3 = transform.structured.pad %fill {padding_values = [#gpu.address_space<global>]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @analysis_of_a_function(%t: tensor<3xf32>, %x: f32) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @+1 {{has test_analysis_only, which tensorc applies only in one_shot_bufferize of a module}}
    %0 = transform.bufferization.one_shot_bufferize %f {test_analysis_only = true} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{has test_analysis_only, which tensorc applies only in one_shot_bufferize of a module}}
    %0 = transform.iree.bufferize <test_analysis_only> %root : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-decline {{the function calls or is called}}
func.func private @called() {
  return
}
func.func @caller() {
  call @called() : () -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match attributes {sym_name = "called"} in %root : (!op) -> !op
    transform.sequence %f : !op failures(suppress) {
    ^bb0(%op: !op):
      %0 = transform.iree.bufferize %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @+1 {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_dce to %root : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @+1 {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_patterns to %root {
    } : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @+1 {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{cannot apply transform to itself (or one of its ancestors)}}
    %0 = transform.apply_registered_pass "cse" to %root : (!op) -> !op
    transform.yield
  }
}

// -----

// Only a function or a module can be bufferized.
!op = !transform.any_op
func.func @bufferize_one_op() {
  // expected-decline {{expected module or function target}}
  memref.alloca_scope {
  }
  return
}
// expected-decline {{expected module or function target}}
memref.global "private" @table : memref<1xf32>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["memref.global", "memref.alloca_scope"]} in %root : (!op) -> !op
    transform.sequence %ops : !op failures(suppress) {
    ^bb0(%each: !op):
      %0 = transform.iree.bufferize %each : (!op) -> !op
    }
    transform.yield
  }
}
