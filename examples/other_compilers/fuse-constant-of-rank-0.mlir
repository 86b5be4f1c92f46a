// A splat constant of rank 0 is folded through a broadcast. `iree-opt` does the same.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --external-pass='mlir-opt --linalg-fuse-elementwise-ops' 2>&1 | filecheck %s
// CHECK: crashes: SIGSEGV

func.func @two(%init: tensor<f32>) -> tensor<f32> {
  %two = arith.constant dense<2.0> : tensor<f32>
  %same = linalg.broadcast ins(%two : tensor<f32>) outs(%init : tensor<f32>) dimensions = []
  return %same : tensor<f32>
}
