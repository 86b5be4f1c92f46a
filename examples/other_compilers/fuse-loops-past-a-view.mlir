// The first loop is fused into the second, and so moves past a write through a view of its buffer.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --affine-loop-fusion' 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --affine-loop-fusion %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: 14
// AFTER: {{^0$}}

func.func @main() {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %c0 = arith.constant 0 : index
  %padded = memref.alloc() : memref<2xi32>
  %doubled = memref.alloc() : memref<2xi32>
  affine.for %i = 0 to 2 {
    affine.store %zero, %padded[%i] : memref<2xi32>
  }
  %inside = memref.subview %padded[0] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1]>>
  memref.store %seven, %inside[%c0] : memref<1xi32, strided<[1]>>
  affine.for %i = 0 to 2 {
    %element = affine.load %padded[%i] : memref<2xi32>
    %sum = arith.addi %element, %element : i32
    affine.store %sum, %doubled[%i] : memref<2xi32>
  }
  %first = memref.load %doubled[%c0] : memref<2xi32>
  vector.print %first : i32
  return
}
