// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --one-shot-bufferize=bufferize-function-boundaries %s | filecheck %s

func.func @in_place(%x: tensor<2x3xf32>, %w: tensor<3x4xf32>, %init: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.matmul ins(%x, %w : tensor<2x3xf32>, tensor<3x4xf32>) outs(%init : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func.func @in_place(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: memref<2x3xf32, strided<[?, ?], offset: ?>> {bufferization.writable = true},
//  CHECK-SAME:     %[[W:[a-z0-9_]+]]: memref<3x4xf32, strided<[?, ?], offset: ?>> {bufferization.writable = true},
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: memref<2x4xf32, strided<[?, ?], offset: ?>>
//  CHECK-SAME:     {bufferization.writable = true}) -> memref<2x4xf32, strided<[?, ?], offset: ?>> {
//  CHECK-NEXT:   linalg.matmul ins(%[[X]], %[[W]] : memref<2x3xf32, strided<[?, ?], offset: ?>>, memref<3x4xf32,
//  CHECK-SAME:       strided<[?, ?], offset: ?>>) outs(%[[INIT]] : memref<2x4xf32, strided<[?, ?], offset: ?>>)
//  CHECK-NEXT:   return %[[INIT]] : memref<2x4xf32, strided<[?, ?], offset: ?>>
//  CHECK-NEXT: }

// -----
// The first argument forbids the write, and the second is read after it.
func.func @copies(%x: tensor<4xf32> {bufferization.writable = false}, %y: tensor<4xf32>, %v: f32) -> (tensor<4xf32>, tensor<4xf32>, f32) {
  %c1 = arith.constant 1 : index
  %a = tensor.insert %v into %x[%c1] : tensor<4xf32>
  %b = tensor.insert %v into %y[%c1] : tensor<4xf32>
  %old = tensor.extract %y[%c1] : tensor<4xf32>
  return %a, %b, %old : tensor<4xf32>, tensor<4xf32>, f32
}
// CHECK-LABEL: func.func @copies(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: memref<4xf32, strided<[?], offset: ?>> {bufferization.writable = false},
//  CHECK-SAME:     %[[Y:[a-z0-9_]+]]: memref<4xf32, strided<[?], offset: ?>> {bufferization.writable = true},
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32) -> (memref<4xf32>, memref<4xf32>, f32) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() alignment = 64 : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[X]], %[[ALLOC]] : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
//  CHECK-NEXT:   memref.store %[[V]], %[[ALLOC]][%[[C1]]] : memref<4xf32>
//  CHECK-NEXT:   %[[ALLOC_1:.+]] = memref.alloc() alignment = 64 : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[Y]], %[[ALLOC_1]] : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
//  CHECK-NEXT:   memref.store %[[V]], %[[ALLOC_1]][%[[C1]]] : memref<4xf32>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[Y]][%[[C1]]] : memref<4xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   return %[[ALLOC]], %[[ALLOC_1]], %[[LOAD]] : memref<4xf32>, memref<4xf32>, f32
//  CHECK-NEXT: }

// -----
func.func @loop_updates_argument(%x: tensor<8xf32>, %v: f32) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c4 iter_args(%all = %x) -> tensor<8xf32> {
    %part = tensor.extract_slice %all[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %filled = linalg.fill ins(%v : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %filled into %all[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func.func @loop_updates_argument(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: memref<8xf32, strided<[?], offset: ?>> {bufferization.writable = true},
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32) -> memref<8xf32, strided<[?], offset: ?>> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[C8:.+]] = arith.constant 8 : index
//  CHECK-NEXT:   scf.for %[[ARG2:.+]] = %[[C0]] to %[[C8]] step %[[C4]] {
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[X]][%[[ARG2]]] [2] [1] : memref<8xf32, strided<[?],
//  CHECK-SAME:         offset: ?>> to memref<2xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:     linalg.fill ins(%[[V]] : f32) outs(%[[SUBVIEW]] : memref<2xf32, strided<[?], offset: ?>>)
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[X]] : memref<8xf32, strided<[?], offset: ?>>
//  CHECK-NEXT: }

// -----
// The callee copies, since the caller returns its own argument too.
func.func @caller(%x: tensor<4xf32>, %v: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %r = call @callee(%x, %v) : (tensor<4xf32>, f32) -> tensor<4xf32>
  return %r, %x : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func.func @caller(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: memref<4xf32, strided<[?], offset: ?>> {bufferization.writable = true},
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32) -> (memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>) {
//  CHECK-NEXT:   %[[CALL:.+]] = call @callee(%[[X]], %[[V]]) : (memref<4xf32, strided<[?], offset: ?>>, f32)
//  CHECK-SAME:       -> memref<4xf32>
//  CHECK-NEXT:   return %[[CALL]], %[[X]] : memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>
//  CHECK-NEXT: }
func.func private @callee(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %r = tensor.insert %v into %x[%c1] : tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func private @callee(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: memref<4xf32, strided<[?], offset: ?>> {bufferization.writable = false},
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32) -> memref<4xf32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() alignment = 64 : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[X]], %[[ALLOC]] : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
//  CHECK-NEXT:   memref.store %[[V]], %[[ALLOC]][%[[C1]]] : memref<4xf32>
//  CHECK-NEXT:   return %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT: }
