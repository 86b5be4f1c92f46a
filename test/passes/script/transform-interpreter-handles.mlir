// RUN: tensorc-opt %s --split-input-file --transform-interpreter --verify-diagnostics

// A handle follows an op to its replacement of the same name, also behind a cast, and a value to its replacement.
!op = !transform.any_op
!value = !transform.any_value
func.func @followed(%x: f32, %t: tensor<?xf32>) -> (tensor<?xf32>, f32) {
  %c4 = arith.constant 4 : index
  %slice = tensor.extract_slice %t[0] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  %neg = arith.negf %x : f32
  %again = arith.negf %neg : f32
  return %slice, %again : tensor<?xf32>, f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %slice = transform.structured.match ops{["tensor.extract_slice"]} in %f : (!op) -> !op
    %negs = transform.structured.match ops{["arith.negf"]} in %f : (!op) -> !op
    %part = transform.get_result %slice[0] : (!op) -> !value
    %negated = transform.get_result %negs[0] : (!op) -> !value
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !op
    %static = transform.get_result %slice[0] : (!op) -> !value
    transform.iree.match.cast_compatible_type %static = tensor<4xf32> : !value
    %cast = transform.get_defining_op %part : (!value) -> !op
    transform.match.operation_name %cast ["tensor.cast"] : !op
    // Both negations are gone. The argument stands for the second one's result, and nothing for the first one's.
    transform.match.operation_empty %negs : !op
    transform.iree.match.cast_compatible_type %negated = f32 : !value
    transform.yield
  }
}

// -----

// An op of that name further back is no replacement.
!op = !transform.any_op
func.func @not_followed(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %x : i32
  %square = arith.muli %sum, %sum : i32
  %same = arith.addi %square, %zero {folds} : i32
  return %same : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.structured.match attributes {folds} in %f : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !op
    transform.match.operation_empty %same : !op
    transform.yield
  }
}

// -----

// A handle that has followed its op is invalidated with the replacement.
!op = !transform.any_op
func.func @followed_and_consumed(%t: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %fills = transform.structured.match ops{["linalg.fill"]} in %f : (!op) -> !op
    %first, %second = transform.split_handle %fills : (!op) -> (!op, !op)
    transform.apply_cse to %f : !op
    %generic = transform.structured.generalize %first : (!op) -> !op
    // expected-error @+1 {{uses a handle invalidated by a previously executed transform op}}
    transform.annotate %second "late" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
func.func @result_of_a_consumed_op(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-note @+1 {{handle to invalidated values}}
    %result = transform.get_result %fill[0] : (!op) -> !value
    %generic = transform.structured.generalize %fill : (!op) -> !op
    // expected-error @+1 {{uses a handle invalidated by a previously executed transform op}}
    %type = transform.get_type %result : (!value) -> !transform.type
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
func.func @argument_of_a_consumed_op(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %argument = transform.get_operand %return[0] : (!op) -> !value
    %f = transform.get_parent_op %return : (!op) -> !op
    %g = transform.apply_registered_pass "cse" to %f : (!op) -> !op
    // expected-error @+1 {{uses a handle invalidated by a previously executed transform op}}
    %type = transform.get_type %argument : (!value) -> !transform.type
    transform.yield
  }
}

// -----

// Consuming a value invalidates the other handles to it. A parameter can be consumed and used again.
!op = !transform.any_op
!value = !transform.any_value
!param = !transform.param<i64>
func.func @consumed_argument(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @consume(%value: !value {transform.consumed}, %sizes: !param {transform.consumed}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %argument = transform.get_operand %return[0] : (!op) -> !value
    %same = transform.get_operand %return[0] : (!op) -> !value
    %one = transform.param.constant 1 : i64 -> !param
    %ones = transform.merge_handles %one, %one : !param
    transform.include @consume failures(propagate) (%argument, %ones) : (!value, !param) -> ()
    transform.iree.match.dims_equal %ones, [1, 1] : !param
    // expected-error @+1 {{uses a handle invalidated by a previously executed transform op}}
    %type = transform.get_type %same : (!value) -> !transform.type
    transform.yield
  }
}

// -----

// A consumed handle is invalid even if it was empty, and can't be yielded.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) -> !op {
    %none = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %none : (!op) -> !op
    // expected-error @+1 {{uses a handle invalidated by a previously executed transform op}}
    transform.yield %none : !op
  }
}

// -----

// On the second trip, %op no longer stands for the first fill, so consuming that leaves it valid.
!op = !transform.any_op
func.func @bound_again(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fills = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    transform.foreach %fills : !op {
    ^bb0(%op: !op):
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%fill: !op):
        %producer = transform.get_producer_of_operand %fill[1] : (!op) -> !op
        %generic = transform.structured.generalize %producer : (!op) -> !op
      }
      transform.match.operation_name %op ["linalg.fill"] : !op
    }
    transform.yield
  }
}

// -----

// The first target holds the second.
!op = !transform.any_op
func.func @erased_target(%x: f32) {
  %dead = arith.negf %x : f32
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %dead = transform.structured.match ops{["arith.negf"]} in %f : (!op) -> !op
    %both = transform.merge_handles %f, %dead : !op
    // expected-error @+1 {{has a target that was erased while it transformed an earlier one}}
    transform.apply_dce to %both : !op
    transform.yield
  }
}

// -----

// A step goes on after a target that it can't transform, and tells of each.
!op = !transform.any_op
func.func @two_failures(%x: f32) -> f32 {
  // expected-note @+1 {{when applied to this op, by now a 'arith.negf'}}
  %y = arith.negf %x : f32
  // expected-note @+1 {{when applied to this op, by now a 'math.exp'}}
  %z = math.exp %y : f32
  return %z : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match filter_result_type = f32 in %root : (!op) -> !op
    // expected-error @+2 {{must be a structured op}}
    // expected-error @+1 {{must be a structured op}}
    %generic = transform.structured.generalize %ops : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @too_many_results(%t: tensor<4xf32>, %s: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%s : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    // expected-error @+1 {{expected to produce 5 results (actually produced 4)}}
    %0:5 = transform.structured.tile_reduction_using_for %dot by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op, !op)
    transform.yield
  }
}

// -----

// The type of a handle or parameter limits what it stands for.
!op = !transform.any_op
// expected-note @+1 {{payload operation}}
func.func private @not_a_loop()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{incompatible payload operation name expected scf.for vs func.func}}
    %loop = transform.structured.match ops{["func.func"]} in %root : (!op) -> !transform.op<"scf.for">
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{a value of the type !transform.param<i64> can't stand for 1 : i32}}
    %one = transform.param.constant 1 : i32 -> !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{a value of the type !transform.param<i32> can't stand for 1 : i64}}
    %one = transform.param.constant 1 : i64 -> !transform.param<i32>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{a value of the type !transform.param<i64> can't stand for true}}
    %one = transform.param.constant true -> !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{a value of the type !transform.type can't stand for "f32"}}
    %type = transform.param.constant "f32" -> !transform.type
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{a value of the type !transform.any_param can't stand for payload IR}}
  transform.named_sequence @__transform_main(%root: !transform.any_param) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{a value of the type !transform.any_value can't stand for payload IR}}
  transform.named_sequence @__transform_main(%root: !transform.any_value) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{expects 1 extra value bindings, but 0 were provided}}
  transform.named_sequence @__transform_main(%root: !transform.any_op, %more: !transform.any_op) {
    transform.yield
  }
}
