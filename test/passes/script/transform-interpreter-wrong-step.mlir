// RUN: not tensorc-opt %s --transform-interpreter 2>&1 | filecheck %s

// Padding a sum with ones changes it. The steps before and after that one are right.
!op = !transform.any_op
func.func @f(%a: tensor<4x7xf32>, %b: tensor<7xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.matvec ins(%a, %b : tensor<4x7xf32>, tensor<7xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 4] : (!op) -> (!op, !op)
    // CHECK: :[[# @LINE + 1]]:{{.+}} error: the step 'transform.structured.pad' changed the meaning of @f
    %padded, %pads, %copy = transform.structured.pad %tiled
        {padding_values = [1.0 : f32, 1.0 : f32, 0.0 : f32], padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
    // CHECK: note: the meaning changes with rewrite 2 of 2: 'linalg.matvec' padded
    transform.structured.vectorize %padded : !op
    transform.yield
  }
}
