// RUN: tensorc-opt --split-input-file --vectorize %s | filecheck %s

// Only a product in the body may be fused with its sum.

// It is rounded once, before the op, and so is fused with no sum.
func.func @product_from_outside(%x: tensor<4x2xf32>, %y: tensor<4xf32>, %s: f32) -> tensor<4xf32> {
  %product = arith.mulf %s, %s : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%a: f32, %old: f32):
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @product_from_outside(
//       CHECK:   arith.mulf
//   CHECK-NOT:   fma
//       CHECK:   arith.addf
//   CHECK-NOT:   fma
