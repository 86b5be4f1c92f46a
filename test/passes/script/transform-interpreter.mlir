// RUN: tensorc-opt %s --split-input-file --transform-interpreter --verify-diagnostics

// Navigation, parameters and remarks.
!op = !transform.any_op
!param = !transform.param<i64>
// expected-remark @+1 {{parent}}
func.func @f(%a: f32) -> f32 {
  // expected-remark @+2 {{producer}}
  // expected-remark @+1 {{type f32}}
  %x = arith.negf %a : f32
  // expected-remark @+1 {{consumer}}
  %y = arith.mulf %x, %a : f32
  return %y : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match filter_result_type = f32 in %root : (!op) -> !op
    %count = transform.num_associations %ops : (!op) -> !param
    // expected-remark @+1 {{found 2 : i64}}
    transform.debug.emit_param_as_remark %count, "found" : !param
    %mul = transform.select "arith.mulf" in %ops : (!op) -> !op
    %neg = transform.get_producer_of_operand %mul[0] : (!op) -> !op
    transform.debug.emit_remark_at %neg, "producer" : !op
    %user = transform.get_consumers_of_result %neg[0] : (!op) -> !op
    transform.debug.emit_remark_at %user, "consumer" : !op
    %parent = transform.get_parent_op %ops {deduplicate} : (!op) -> !op
    transform.debug.emit_remark_at %parent, "parent" : !op
    %value = transform.get_operand %mul[except(-1)] : (!op) -> !transform.any_value
    %type = transform.get_type %value : (!transform.any_value) -> !transform.type
    %definer = transform.get_defining_op %value : (!transform.any_value) -> !op
    transform.debug.emit_param_as_remark %type, "type" at %definer : !transform.type, !op
    transform.yield
  }
}

// -----

// Consuming a handle invalidates those to what its ops hold.
!op = !transform.any_op
// expected-note @+1 {{ancestor payload op}}
func.func @f(%a: f32) -> f32 {
  // expected-note @+1 {{nested payload op}}
  %x = arith.negf %a : f32
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-note @+1 {{handle to invalidated ops}}
    %neg = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    %f = transform.get_parent_op %neg : (!op) -> !op
    // expected-note @+1 {{invalidated by this transform op that consumes its operand #0}}
    %g = transform.apply_registered_pass "cse" to %f : (!op) -> !op
    // expected-error @+1 {{uses a handle invalidated by a previously executed transform op}}
    transform.annotate %neg "late" : !op
    transform.yield
  }
}

// -----

// A silenceable failure ends a sequence unless that suppresses it. A definite one ends it anyway.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @fails(%root: !op {transform.readonly}) {
    %a, %b = transform.split_handle %root : (!op) -> (!op, !op)
    // expected-error @+1 {{requires exactly one target handle}}
    %c = transform.structured.match in %a : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    transform.include @fails failures(suppress) (%root) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{expected to contain 2 payloads but it contains 1 payloads}}
    %a, %b = transform.split_handle %root : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: f32) -> f32 {
  // expected-note @+1 {{when applied to this op}}
  %x = arith.negf %a : f32
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %neg = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    // expected-error @+1 {{Attempted to vectorize, but failed}}
    transform.structured.vectorize %neg : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %twice = transform.merge_handles %root, %root : !op
    // expected-error @+1 {{points to a payload entity more than once}}
    transform.structured.vectorize %twice : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @+1 {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_cse to %root : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{recursion not allowed in named sequences}}
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.include @__transform_main failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{'transform.loop.coalesce_nested' op is read, but tensorc can't apply it}}
    %loop = transform.loop.coalesce_nested %root : (!op) -> !op
    transform.yield
  }
}

// -----

// A script is data, and so runs no command.
!op = !transform.any_op
func.func @f() {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @+1 {{a script may not run a command}}
    %g = transform.apply_registered_pass "external" with options = {"command" = "cat"} to %f : (!op) -> !op
    transform.yield
  }
}

// -----

// IREE's matchers.
!op = !transform.any_op
!param = !transform.param<i64>
func.func @f(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!op) -> !op
    transform.iree.match.has_no_lowering_config %op : !op
    %batch, %m, %n, %k = transform.iree.match.contraction %op, lhs_type = f32, rhs_type = f32, output_type = f32
        : !op -> !param
    transform.iree.match.dims_equal %batch, [] : !param
    transform.iree.match.dims_equal %n, [6] : !param
    %in, %out = transform.iree.match.cast_compatible_dag_from_root %op {
    ^bb0(%a: tensor<?x4xf32>, %b: tensor<4x6xf32>, %c: tensor<?x6xf32>):
      %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
    } : (!op) -> (!transform.any_value, !transform.any_value)
    transform.iree.match.cast_compatible_type %out = tensor<?x?xf32> : !transform.any_value
    transform.iree.match.dim_bounds %out[0], umin = 8, none : !transform.any_value
    // expected-error @+1 {{not known to be a multiple of 4}}
    transform.iree.match.dim_is_multiple_of %out[1], 4 : !transform.any_value
    transform.yield
  }
}

// -----

// expected-error @+1 {{could not find a nested named sequence with name: __transform_main}}
module {
}
