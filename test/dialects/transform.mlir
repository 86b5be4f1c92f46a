// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @matcher(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op
  transform.named_sequence @matcher(%op: !op {transform.readonly}) -> !op {
    // CHECK: transform.match.structured failures(propagate) %arg0 : (!transform.any_op) -> !transform.any_op {
    %found = transform.match.structured failures(propagate) %op : (!op) -> !op {
    ^bb0(%s: !op):
      // CHECK: transform.match.structured.dim %arg1[except(-1)] {parallel} : !transform.any_op
      transform.match.structured.dim %s[except(-1)] {parallel} : !op
      // CHECK: transform.match.structured.input %arg1[all] : (!transform.any_op) -> !transform.any_value
      %in = transform.match.structured.input %s[all] : (!op) -> !value
      transform.match.structured.init %s[0] {permutation} : !op
      transform.match.structured.body %s {contraction = ["arith.mulf", "arith.addf"]} : !op
      transform.match.structured.classify_contraction_dims %s : (!op) -> (!param, !param, !param, !param)
      transform.match.structured.classify_convolution_dims %s
          : (!op) -> (!param, !param, !param, !param, !param, !param, !param, !param)
      transform.match.structured.elemental_bitwidth %in : (!value) -> !param
      transform.match.structured.num_inputs %s : (!op) -> !param
      transform.match.structured.num_inits %s : (!op) -> !param
      transform.match.structured.rank %s : (!op) -> !param
      transform.match.structured.result %s[0] single : (!op) -> !op
      transform.match.structured.yield %s : !op
    }
    transform.yield %found : !op
  }

  transform.named_sequence private @action(!op {transform.readonly})

  // CHECK-LABEL: @control
  transform.named_sequence @control(%op: !op {transform.consumed}, %n: !param {transform.readonly}) {
    // CHECK: transform.include @matcher failures(suppress) (%arg0)
    %a = transform.include @matcher failures(suppress) (%op) : (!op) -> !op
    %b = transform.collect_matching @matcher in %op : (!op) -> !op
    // CHECK: transform.foreach %0, %1 with_zip_shortest : !transform.any_op, !transform.any_op -> !transform.any_op {
    %c = transform.foreach %a, %b with_zip_shortest : !op, !op -> !op {
    ^bb0(%x: !op, %y: !op):
      transform.yield %y : !op
    }
    // CHECK: transform.sequence %0, %arg1 : (!transform.any_op, !transform.param<i64>) failures(propagate) {
    transform.sequence %a, %n : !op, !param failures(propagate) {
    ^bb0(%x: !op, %m: !param):
    }
    // CHECK: transform.alternatives %1 : !transform.any_op {
    // CHECK: }, {
    transform.alternatives %b : !op {
    ^bb0(%x: !op):
    }, {
    ^bb0(%x: !op):
    }
    // CHECK: transform.tune.alternatives<"way"> selected_region = %arg1 : !transform.param<i64> {
    transform.tune.alternatives<"way"> selected_region = %n : !param {
      transform.yield
    }
    // CHECK: with options = {"max-iterations" = %arg1, "top-down" = false} to %2
    %d = transform.apply_registered_pass "canonicalize"
        with options = {"top-down" = false, "max-iterations" = %n} to %c : (!op, !param) -> !op
    // CHECK: tile_sizes [%arg1, {{\[}}4], 0] interchange = [1, 0]
    %e:3 = transform.structured.tile_using_for %d tile_sizes [%n, [4], 0] interchange = [1, 0]
        : (!op, !param) -> (!op, !op, !op)
    // CHECK: num_threads *(%arg1)(mapping = [#gpu.block<x>])
    %f:2 = transform.structured.tile_using_forall %e#0 num_threads *(%n) (mapping = [#gpu.block<x>])
        : (!op, !param) -> (!op, !op)
    // CHECK: transform.foreach_match restrict_root in %arg0 @matcher -> @action
    transform.foreach_match restrict_root in %op @matcher -> @action : (!op) -> !op
    transform.yield
  }

  // IREE spells the attributes without braces.
  // CHECK-LABEL: @keywords
  transform.named_sequence @keywords(%op: !op, %loop: !op, %conv: !op) {
    // CHECK: } {apply_cse, max_iterations = 3 : i64} : !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.canonicalization
    } apply_cse max_iterations = 3 : !op
    // CHECK: transform.loop.unroll %arg1 {factor = 2 : i64} : !transform.any_op
    transform.loop.unroll %loop factor = 2 : !op
    // CHECK: {fmr = 1 : i32}
    transform.structured.winograd_conv2d %conv fmr(F_4_3) : (!op) -> !op
    transform.yield
  }

  // CHECK-LABEL: @payload_inside
  transform.named_sequence @payload_inside(%op: !op, %v: !value, %n: !param) {
    %in, %out = transform.iree.match.cast_compatible_dag_from_root %op {
    ^bb0(%x: f32):
      %y = arith.negf %x : f32
    } : (!op) -> (!value, !value)
    transform.iree.match.regions %op : !op {
      %e = tensor.empty() : tensor<4xf32>
    }
    // CHECK: transform.func.cast_and_call @f(%arg1) -> %{{.+}} after %arg0
    transform.func.cast_and_call @f(%v) -> %out after %op : (!op, !value, !value) -> !op
    transform.util.cast_and_call inline_call %op(%v) before %op : (!op, !value, !op) -> !op
    transform.util.create_serialized_module {
    ^bb0(%m: !op):
    } -> !transform.any_param
    transform.smt.constrain_params(%n) : (!param) -> () {
    ^bb0(%m: !smt.int):
    }
    transform.irdl.collect_matching in %op : (!op) -> !op {
    ^bb0:
    }
    transform.with_pdl_patterns %op : !op {
    ^bb0(%root: !op):
    }
    // CHECK: transform.structured.replace %arg0 {
    transform.structured.replace %op {
      %one = arith.constant 1 : i32
    } : (!op) -> !op
    transform.yield
  }
}
