// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --one-shot-bufferize %s | filecheck %s

func.func @signature_stays(%x: tensor<?xf32>, %v: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %r = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r, %x : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func.func @signature_stays(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>, %[[V:.+]]: f32) -> (tensor<?xf32>, tensor<?xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]] : tensor<?xf32>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) alignment = 64 : memref<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[V]] : f32) outs(%[[ALLOC]] : memref<?xf32>)
//  CHECK-NEXT:   %[[TO_TENSOR:.+]] = bufferization.to_tensor %[[ALLOC]] : memref<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[TO_TENSOR]], %[[X]] : tensor<?xf32>, tensor<?xf32>
//  CHECK-NEXT: }

// -----
func.func @call_stays_on_tensors(%v: f32) -> tensor<2xf32> {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %same = call @same(%table) : (tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert %v into %same[%c1] : tensor<2xf32>
  return %r : tensor<2xf32>
}
//       CHECK: module {
//  CHECK-NEXT: memref.global "private" constant @constant0 : memref<2xf32> = dense<[1.000000e+00,
//  CHECK-SAME:     2.000000e+00]> alignment = 64
// CHECK-LABEL: func.func @call_stays_on_tensors(
//  CHECK-SAME:     %[[V:.+]]: f32) -> tensor<2xf32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[GET_GLOBAL:.+]] = memref.get_global @constant0 : memref<2xf32>
//  CHECK-NEXT:   %[[TO_TENSOR:.+]] = bufferization.to_tensor %[[GET_GLOBAL]] : memref<2xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[CALL:.+]] = call @same(%[[TO_TENSOR]]) : (tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[TO_BUFFER:.+]] = bufferization.to_buffer %[[CALL]] : tensor<2xf32> to memref<2xf32,
//  CHECK-SAME:       strided<[?], offset: ?>>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() alignment = 64 : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[TO_BUFFER]], %[[ALLOC]] : memref<2xf32, strided<[?], offset: ?>> to memref<2xf32>
//  CHECK-NEXT:   memref.store %[[V]], %[[ALLOC]][%[[C1]]] : memref<2xf32>
//  CHECK-NEXT:   %[[TO_TENSOR_1:.+]] = bufferization.to_tensor %[[ALLOC]] : memref<2xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %[[TO_TENSOR_1]] : tensor<2xf32>
//  CHECK-NEXT: }
func.func private @same(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
// CHECK-LABEL: func.func private @same(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>) -> tensor<2xf32> {
//  CHECK-NEXT:   return %[[X]] : tensor<2xf32>
//  CHECK-NEXT: }
//  CHECK-NEXT: }

// -----
func.func @pad_of_splat(%v: f32, %w: f32) -> tensor<5xf32> {
  %splat = tensor.splat %v : tensor<2xf32>
  %r = tensor.pad %splat low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %w : f32
  } : tensor<2xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @pad_of_splat(
//  CHECK-SAME:     %[[V:.+]]: f32, %[[W:.+]]: f32) -> tensor<5xf32> {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() alignment = 64 : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[V]] : f32) outs(%[[ALLOC]] : memref<2xf32>)
//  CHECK-NEXT:   %[[ALLOC_1:.+]] = memref.alloc() alignment = 64 : memref<5xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[W]] : f32) outs(%[[ALLOC_1]] : memref<5xf32>)
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC_1]][1] [2] [1] : memref<5xf32> to memref<2xf32,
//  CHECK-SAME:       strided<[1], offset: 1>>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[SUBVIEW]] : memref<2xf32> to memref<2xf32, strided<[1], offset: 1>>
//  CHECK-NEXT:   %[[TO_TENSOR:.+]] = bufferization.to_tensor %[[ALLOC_1]] : memref<5xf32> to tensor<5xf32>
//  CHECK-NEXT:   return %[[TO_TENSOR]] : tensor<5xf32>
//  CHECK-NEXT: }
