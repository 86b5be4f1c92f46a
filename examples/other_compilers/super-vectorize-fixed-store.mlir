// The place of the store doesn't depend on the loop that is vectorized.

// REQUIRES: mlir
// DEFINE: %{pass} = mlir-opt --affine-super-vectorize=virtual-vector-size=4
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'vector.transfer_write' op should not have broadcast dimensions

func.func @last(%x: memref<8xf32>, %last: memref<f32>) {
  affine.for %i = 0 to 1 {
    %element = affine.load %x[%i] : memref<8xf32>
    affine.store %element, %last[] : memref<f32>
  }
  return
}
