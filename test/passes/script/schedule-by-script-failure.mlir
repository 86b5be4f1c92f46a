// RUN: not tensorc-opt %s --tensorc-cpu-pipeline='transform-script=%s' 2>&1 | filecheck %s

// The line that an error quotes has three loops, but the script sees two: the unit loop is gone.
// CHECK: error: too many tiles provided, expected at most 2 found 3
// CHECK: note: when applied to this op, by now a 'linalg.generic' with the extents [8, 16]
// CHECK: note: the script was given @f_dispatch_0 as --compile-to=dispatch prints it
func.func @f(%a: tensor<1x8x16xf32>, %b: tensor<16xf32>) -> tensor<1x8x16xf32> {
  %r = linalg.broadcast ins(%b : tensor<16xf32>) outs(%a : tensor<1x8x16xf32>) dimensions = [0, 1]
  return %r : tensor<1x8x16xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [0, 2, 8] : (!op) -> (!op, !op)
    transform.yield
  }
}
