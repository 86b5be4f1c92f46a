// RUN: tensorc-opt %s --transform-interpreter --stop-after-rewrite=1 -o %t 2>&1 | filecheck %s --check-prefix=SAYS-ONE
// RUN: filecheck %s --check-prefix=ONE < %t
// RUN: tensorc-opt %s --transform-interpreter --stop-after-rewrite=2 | filecheck %s --check-prefix=TWO

// The IR has the steps that were counted, and not the next.
// SAYS-ONE: stopped after rewrite 1: 'linalg.matvec' tiled
//      ONE: linalg.fill
//  ONE-NOT: linalg.fill
//      ONE: scf.forall
//  ONE-NOT:   linalg.fill
//      ONE:   linalg.matvec
//      TWO: scf.forall
//      TWO:   linalg.fill
//      TWO:   linalg.matvec
!op = !transform.any_op
func.func @f(%a: tensor<4x7xf32>, %b: tensor<7xf32>, %x: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %c = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.matvec ins(%a, %b : tensor<4x7xf32>, tensor<7xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// ONE: transform.named_sequence
// TWO: transform.named_sequence
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [2] : (!op) -> (!op, !op)
    %fused, %_ = transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
    transform.structured.vectorize %tiled : !op
    transform.yield
  }
}
