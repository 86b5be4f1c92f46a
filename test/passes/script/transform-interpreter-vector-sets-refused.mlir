// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule --verify-diagnostics

func.func @f() {
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      // expected-error @+1 {{has the strategy llvmintr, which tensorc can't apply; it has dot, outerproduct, parallelarith}}
      transform.apply_patterns.vector.lower_contraction lowering_strategy = llvmintr
    } : !op
    transform.yield
  }
}

// -----

func.func @f() {
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      // expected-error @+1 {{has avx2_lowering_strategy}}
      transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true
    } : !op
    transform.yield
  }
}

// -----

func.func @f() {
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      // expected-error @+1 {{has the max_transfer_rank 0}}
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 0
    } : !op
    transform.yield
  }
}

// -----

func.func @f() {
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      // expected-error @+1 {{is read, but tensorc can't apply it}}
      transform.apply_patterns.vector.sink_ops
    } : !op
    transform.yield
  }
}
