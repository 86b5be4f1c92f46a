// One operand is a scalar, and not a tensor.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --external-pass='mlir-opt --linalg-specialize-generic-ops' 2>&1 | filecheck %s
// CHECK: crashes: SIGSEGV

#all = affine_map<(i) -> (i)>
func.func @scale(%x: tensor<4xf32>, %factor: f32) -> tensor<4xf32> {
  %scaled = linalg.generic {indexing_maps = [#all, affine_map<(i) -> ()>, #all], iterator_types = ["parallel"]}
      ins(%x, %factor : tensor<4xf32>, f32) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %by: f32, %out: f32):
    %product = arith.mulf %in, %by : f32
    linalg.yield %product : f32
  } -> tensor<4xf32>
  return %scaled : tensor<4xf32>
}
