// RUN: tensorc-opt --split-input-file --one-shot-bufferize="bufferize-function-boundaries copy-before-write function-boundary-type-conversion=fully-dynamic-layout-map" --mlir-print-local-scope %s | filecheck %s
// With copies before writes, dynamic layouts in signatures and an alignment.

// An empty tensor has nothing to copy. Only the new buffer gets the alignment.
func.func @empty_is_written_in_place(%x: f32, %i: index) -> (tensor<2xf32>, memref<2xf32>) {
  %empty = tensor.empty() : tensor<2xf32>
  %old = memref.alloc() : memref<2xf32>
  %r = tensor.insert %x into %empty[%i] : tensor<2xf32>
  return %r, %old : tensor<2xf32>, memref<2xf32>
}
// CHECK-LABEL: func @empty_is_written_in_place(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() alignment = 64 : memref<2xf32>
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.store %[[X]], %[[ALLOC]][%[[I]]]
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[ALLOC]] : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   return %[[CAST]], %[[ALLOC2]] :

// -----
func.func private @declared(tensor<2xf32>, index) -> tensor<2xf32>
func.func private @check(%binding: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
  return
}
// A call takes any layout, but a dispatch needs a contiguous buffer.
func.func @call_and_dispatch(%t: tensor<2xf32>, %i: index) -> tensor<2xf32> {
  flow.dispatch @check(%t) : (tensor<2xf32>) -> ()
  %r = func.call @declared(%t, %i) : (tensor<2xf32>, index) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @call_and_dispatch(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() alignment = 64 : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:   call @check(%[[ALLOC]])
//  CHECK-NEXT:   %[[CALL:.+]] = call @declared(%[[T]], %[[I]])
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[CALL]] : memref<2xf32, strided<[?], offset: ?>> to memref<2xf32>
//  CHECK-NEXT:   %[[CAST2:.+]] = memref.cast %[[CAST]] : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   return %[[CAST2]] :

// -----
func.func @bufferization_ops_are_lowered(%x: f32) -> tensor<2xf32> {
  %own = bufferization.alloc_tensor() : tensor<2xf32>
  %r = linalg.fill ins(%x : f32) outs(%own : tensor<2xf32>) -> tensor<2xf32>
  %copy = bufferization.alloc_tensor() copy(%r) : tensor<2xf32>
  return %copy : tensor<2xf32>
}
// CHECK-LABEL: func @bufferization_ops_are_lowered(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() alignment = 64 : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[ALLOC]] : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   return %[[CAST]] :
