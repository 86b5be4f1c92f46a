// `linalg.broadcast` wants the very same sizes on both sides, and here one is dynamic. `iree-opt` does the same.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --external-pass='mlir-opt --linalg-specialize-generic-ops' 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'linalg.broadcast' op input dim 0 should match init dim 1

func.func @rows(%row: tensor<4xf32>, %init: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %rows = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<4xf32>) outs(%init : tensor<2x?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<2x?xf32>
  return %rows : tensor<2x?xf32>
}
