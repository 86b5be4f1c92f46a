// RUN: tensorc-opt %s --tensorc-cpu-pipeline='target=x86-64-v3 transform-script=%s compile-to=tile' | filecheck %s

// The script gives the product's tasks, and the pipeline their register tiles. The other dispatch is the pipeline's.
// CHECK-LABEL: func.func private @product_dispatch_0
// CHECK: scf.forall (%{{.+}}) in (3)
// CHECK: scf.for
// CHECK-NOT: written_as
// CHECK-LABEL: func.func private @other_dispatch_0
func.func @product(%a: tensor<30x8xf32>, %b: tensor<8x16xf32>, %c: tensor<30x16xf32>) -> tensor<30x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<30x8xf32>, tensor<8x16xf32>) outs(%c : tensor<30x16xf32>) -> tensor<30x16xf32>
  return %r : tensor<30x16xf32>
}

func.func @other(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no step had an op to work on}}
  %r = linalg.add ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op num_threads [3] : (!op) -> (!op, !op)
    transform.yield
  }
}
