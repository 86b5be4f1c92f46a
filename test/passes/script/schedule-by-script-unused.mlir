// RUN: tensorc-opt %s --verify-diagnostics --schedule-by-script=script=%s | filecheck %s

// The script gets dispatches only.
// CHECK-LABEL: func.func @host(
//  CHECK-NEXT:   arith.negf %{{[^ ]+}} : f32
memref.global "private" constant @table : memref<1xf32> = dense<1.0>
func.func @host(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  return %y : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-warning @+1 {{the script changed no dispatch}}
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    transform.annotate %ops "seen" : !op
    transform.yield
  }
}
