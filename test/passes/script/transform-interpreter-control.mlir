// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule --verify-diagnostics | filecheck %s

// `foreach` takes one entry of each operand at a time, and joins what its trips yield.
!op = !transform.any_op
!param = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %one = transform.param.constant 1 : i64 -> !param
    %two = transform.param.constant 2 : i64 -> !param
    %short = transform.merge_handles %one, %two : !param
    %long = transform.merge_handles %two, %two, %one : !param
    %pairs = transform.foreach %short, %long with_zip_shortest : !param, !param -> !param {
    ^bb0(%a: !param, %b: !param):
      %pair = transform.merge_handles %a, %b : !param
      transform.yield %pair : !param
    }
    transform.iree.match.dims_equal %pairs, [1, 2, 2, 2] : !param
    // expected-error @+1 {{prior targets' payload size (2) differs from payload size (3) of target}}
    transform.foreach %short, %long : !param, !param {
    ^bb0(%a: !param, %b: !param):
    }
    transform.yield
  }
}

// -----

// A sequence without operands gets the root, and one that propagates stops at its first failure.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.sequence failures(propagate) {
    ^bb0(%top: !op):
      transform.match.operation_name %top ["builtin.module"] : !op
      // expected-error @+1 {{operation is not empty}}
      transform.match.operation_empty %top : !op
      transform.debug.emit_remark_at %top, "not reached" : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{has a block with more arguments than it has operands}}
    transform.sequence failures(propagate) {
    ^bb0(%top: !op, %other: !op):
    }
    transform.yield
  }
}

// -----

// What a failed alternative did is undone, to the scope's own attributes too.
!op = !transform.any_op
func.func @undone(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  return %y : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-decline {{operation is not empty}}
    %found = transform.alternatives %f : !op -> !op {
    ^bb0(%scope: !op):
      %all = transform.structured.match in %scope : (!op) -> !op
      transform.annotate %all "first" : !op
      transform.match.operation_empty %all : !op
      transform.yield %all : !op
    }, {
    ^bb0(%scope: !op):
      %neg = transform.structured.match ops{["arith.negf"]} in %scope : (!op) -> !op
      transform.yield %neg : !op
    }
    transform.annotate %found "second" : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @undone(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32 {
//  CHECK-NEXT:   %[[Y:.+]] = arith.negf %[[X]] {second} : f32
//  CHECK-NEXT:   return %[[Y]] : f32

// -----

!op = !transform.any_op
func.func private @no_alternative_left()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @+1 {{all alternatives failed}}
    transform.alternatives %f : !op {
    ^bb0(%scope: !op):
      transform.match.operation_empty %scope : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @+1 {{scope}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{scope must not contain the transforms being applied}}
    transform.alternatives {
    ^bb0(%scope: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @scope_that_is_not_isolated() {
  // expected-note @+1 {{scope}}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    // expected-error @+1 {{only isolated-from-above ops can be alternative scopes}}
    transform.alternatives %return : !op {
    ^bb0(%scope: !op):
    }
    transform.yield
  }
}

// -----

// A tuner selects a region by its number, or by a parameter.
!op = !transform.any_op
!param = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %one = transform.param.constant 1 : i64 -> !param
    %two = transform.param.constant 2 : i64 -> !param
    %first = transform.tune.alternatives<"fixed"> selected_region = 0 -> !param {
      transform.yield %one : !param
    }, {
      transform.yield %two : !param
    }
    %second = transform.tune.alternatives<"computed"> selected_region = %first : !param -> !param {
      transform.yield %one : !param
    }, {
      transform.yield %two : !param
    }
    transform.iree.match.dims_equal %second, [2] : !param
    // expected-error @+1 {{non-deterministic choice beyond needs one of its regions to be selected}}
    transform.tune.alternatives<"beyond"> selected_region = %one : !param {
      transform.yield
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{non-deterministic choice open needs one of its regions to be selected}}
    transform.tune.alternatives<"open"> {
      transform.yield
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{non-deterministic choice negative needs one of its regions to be selected}}
    transform.tune.alternatives<"negative"> selected_region = -1 {
      transform.yield
    }
    transform.yield
  }
}

// -----

// `foreach_match` applies the action of the first matcher that fits an op. It skips the root, unless that is all it tries.
!op = !transform.any_op
!param = !transform.param<i64>
func.func @first_fit(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  return %y : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_neg(%op: !op {transform.readonly}, %n: !param {transform.readonly}) -> (!op, !param) {
    transform.match.operation_name %op ["arith.negf"] : !op
    transform.yield %op, %n : !op, !param
  }
  transform.named_sequence @is_any(%op: !op {transform.readonly}, %n: !param {transform.readonly}) -> (!op, !param) {
    transform.yield %op, %n : !op, !param
  }
  transform.named_sequence @mark_neg(%op: !op {transform.readonly}, %n: !param {transform.readonly}) -> !param {
    transform.annotate %op "neg" = %n : !op, !param
    transform.yield %n : !param
  }
  transform.named_sequence @mark_any(%op: !op {transform.readonly}, %n: !param {transform.readonly}) -> !param {
    transform.annotate %op "any" = %n : !op, !param
    transform.yield %n : !param
  }
  transform.named_sequence @repeat(%op: !op {transform.readonly}, %n: !param {transform.readonly}) -> !param {
    transform.annotate %op "root" : !op
    %twice = transform.merge_handles %n, %n : !param
    transform.yield %twice : !param
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %n = transform.param.constant 7 : i64 -> !param
    %g, %each = transform.foreach_match in %f, %n @is_neg -> @mark_neg, @is_any -> @mark_any : (!op, !param) -> (!op, !param)
    transform.iree.match.dims_equal %each, [7, 7] : !param
    %h, %flat = transform.foreach_match restrict_root flatten_results in %g, %n @is_any -> @repeat
        : (!op, !param) -> (!op, !param)
    transform.iree.match.dims_equal %flat, [7, 7] : !param
    transform.yield
  }
}
// CHECK-LABEL: func.func @first_fit(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32 attributes {root} {
//  CHECK-NEXT:   %[[Y:.+]] = arith.negf %[[X]] {neg = 7 : i64} : f32
//  CHECK-NEXT:   return {any = 7 : i64} %[[Y]] : f32

// -----

// An action that fails is not followed by another for that op. The other ops get theirs, and the first failure is told.
!op = !transform.any_op
func.func @failing_action(%x: f32) -> f32 {
  // expected-remark @+2 {{tried}}
  // expected-note @+1 {{failed to apply to this op}}
  %y = arith.negf %x : f32
  // expected-remark @+1 {{tried}}
  return %y : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_any(%op: !op {transform.readonly}) -> !op {
    transform.yield %op : !op
  }
  transform.named_sequence @fail(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "tried" : !op
    transform.match.operation_empty %op : !op
    transform.yield
  }
  transform.named_sequence @other(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "not reached" : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @+1 {{actions failed: operation is not empty}}
    %g = transform.foreach_match in %f @is_any -> @fail, @is_any -> @other : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_any(%op: !op {transform.readonly}) -> !op {
    transform.yield %op : !op
  }
  transform.named_sequence @repeat(%op: !op {transform.readonly}) -> (!op, !op) {
    %twice = transform.merge_handles %op, %op : !op
    transform.yield %op, %twice : !op, !op
  }
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @+1 {{action @repeat has results associated with multiple payload entities}}
    %0:3 = transform.foreach_match restrict_root in %root @is_any -> @repeat : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// An op that an earlier action has erased is not tried.
!op = !transform.any_op
func.func @erased_by_an_action(%x: f32) -> f32 {
  // expected-remark @+1 {{tried}}
  %kept = arith.negf %x : f32
  %dead = arith.negf %kept : f32
  return %kept : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_neg(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.negf"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @tidy(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "tried" : !op
    %f = transform.get_parent_op %op : (!op) -> !op
    transform.apply_dce to %f : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %g = transform.foreach_match in %f @is_neg -> @tidy : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @erased_by_an_action(
//  CHECK-NEXT:   %[[KEPT:.+]] = arith.negf
//  CHECK-NEXT:   return %[[KEPT]]
