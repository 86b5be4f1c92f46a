// RUN: tensorc-opt %s --tensorc-cpu-pipeline='target=x86-64-v3 transform-script=%s compile-to=dispatch' | filecheck %s

// The ops that a script makes, and that the later stages don't take, are lowered again.
// CHECK-LABEL: func.func private @f_dispatch_0
// CHECK: scf.for
// CHECK-NOT: {{scf.for|delinearize|vector.shuffle}}
// CHECK: vector.insert
func.func @f(%a: tensor<4x4xi32>, %b: tensor<4x4xi32>, %c: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x4xi32>, tensor<4x4xi32>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
    transform.structured.vectorize %tiled : !op
    %one = transform.loop.coalesce %loops#0 : (!op) -> !op
    transform.apply_patterns to %root {
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
    } : !op
    transform.yield
  }
}
