// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @dim_of_alloc(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %heap = memref.alloc(%n) : memref<?xf32>
  %r = memref.dim %heap, %c0 : memref<?xf32>
  return %r : index
}
// CHECK-LABEL: func @dim_of_alloc(
//  CHECK-SAME:     %[[N:.+]]: index) -> index
//  CHECK-NEXT:   return %[[N]]

// -----
func.func @cast_to_same(%buffer: memref<4xf32>) -> memref<4xf32> {
  %r = memref.cast %buffer : memref<4xf32> to memref<4xf32>
  return %r : memref<4xf32>
}
// CHECK-LABEL: func @cast_to_same(
//  CHECK-SAME:     %[[BUFFER:.+]]: memref<4xf32>) -> memref<4xf32>
//  CHECK-NEXT:   return %[[BUFFER]]

// -----
func.func @assume_alignment(%buffer: memref<4xf32>) -> memref<4xf32> {
  %r = memref.assume_alignment %buffer, 64 : memref<4xf32>
  return %r : memref<4xf32>
}
// CHECK-LABEL: func @assume_alignment(
//  CHECK-SAME:     %[[BUFFER:.+]]: memref<4xf32>) -> memref<4xf32>
//  CHECK-NEXT:   return %[[BUFFER]]

// -----
func.func @copy_to_itself(%buffer: memref<4xf32>) {
  memref.copy %buffer, %buffer : memref<4xf32> to memref<4xf32>
  return
}
// CHECK-LABEL: func @copy_to_itself(
//  CHECK-NEXT:   return
