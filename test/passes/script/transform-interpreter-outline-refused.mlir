// RUN: tensorc-opt %s --transform-interpreter=debug-payload-root-tag=root --verify-diagnostics

// As in a compile, the script is given one function.
func.func @f(%n: index, %a: memref<?xindex>) attributes {transform.target_tag = "root"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{runs on one function}}
  scf.for %i = %c0 to %n step %c1 {
    memref.store %i, %a[%i] : memref<?xindex>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    // expected-error @+1 {{failed to outline: the script runs on one function}}
    %function, %call = transform.loop.outline %loop {func_name = "g"} : (!op) -> (!op, !op)
    transform.yield
  }
}
