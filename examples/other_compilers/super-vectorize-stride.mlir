// The index is twice the loop's, and the vector is read as if its elements lay side by side.

// REQUIRES: mlir
// DEFINE: %{pass} = mlir-opt --affine-super-vectorize=virtual-vector-size=2
// RUN: not tensorc-opt %s --verify-semantics --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir < %s | filecheck %s --check-prefix=BEFORE
// RUN: %{pass} %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: 2
// AFTER: 1

memref.global "private" constant @digits : memref<4xi32> = dense<[0, 1, 2, 3]>

func.func @main() {
  %digits = memref.get_global @digits : memref<4xi32>
  %even = memref.alloc() : memref<2xi32>
  affine.for %i = 0 to 2 {
    %digit = affine.load %digits[2 * %i] : memref<4xi32>
    affine.store %digit, %even[%i] : memref<2xi32>
  }
  %second = affine.load %even[1] : memref<2xi32>
  vector.print %second : i32
  return
}
