// RUN: tensorc-opt %s --split-input-file --verify-diagnostics \
// RUN:   --transform-interpreter='debug-payload-root-tag=here debug-bind-trailing-args=^arith.negf'

// Only the ops in the root are bound.
!op = !transform.any_op
func.func @elsewhere(%x: f32) {
  %y = arith.negf %x : f32
  return
}
func.func @root(%x: f32) attributes {transform.target_tag = "here"} {
  // expected-remark @+2 {{bound}}
  // expected-note @+1 {{op result #0}}
  %y = arith.negf %x : f32
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op, %values: !transform.any_value) {
    transform.debug.emit_remark_at %values, "bound" : !transform.any_value
    transform.yield
  }
}

// -----

// expected-error @+1 {{could not find the operation with transform.target_tag="here" attribute}}
module {
  func.func private @other() attributes {transform.target_tag = "there"}
}

// -----

// expected-note @+1 {{previously seen operation}}
func.func private @first() attributes {transform.target_tag = "here"}
// expected-error @+1 {{repeated operation with the target tag 'here'}}
func.func private @second() attributes {transform.target_tag = "here"}
