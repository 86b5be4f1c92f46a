// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-bufferization-ops %s | filecheck %s

// CHECK-LABEL: func @crossings(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[OUT:.+]]: memref<?xf32>)
//       CHECK:   %[[BUFFER:.+]] = memref.alloc(%{{.+}}) : memref<?xf32, strided<[2]>>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[T]], %[[BUFFER]]
//  CHECK-NEXT:   %[[VIEW:.+]] = memref.cast %[[BUFFER]]
//  CHECK-NEXT:   %[[BACK:.+]] = iree_codegen.load_from_buffer %[[VIEW]]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[BACK]], %[[OUT]]
!spaced = memref<?xf32, strided<[2], offset: ?>>
func.func @crossings(%t: tensor<?xf32>, %out: memref<?xf32>) {
  %buffer = bufferization.to_buffer %t : tensor<?xf32> to !spaced
  %back = bufferization.to_tensor %buffer : !spaced to tensor<?xf32>
  bufferization.materialize_in_destination %back in writable %out : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

// -----
// CHECK-LABEL: func @dealloc(
//       CHECK:   %[[OWN:.+]] = memref.alloc()
//       CHECK:   scf.if %{{.+}} {
//  CHECK-NEXT:     memref.dealloc %[[OWN]]
func.func @dealloc(%other: memref<2xf32>, %owned: i1, %keeps: i1) -> i1 {
  %own = bufferization.clone %other : memref<2xf32> to memref<2xf32>
  %kept = arith.select %keeps, %own, %other : memref<2xf32>
  %still = bufferization.dealloc (%own : memref<2xf32>) if (%owned) retain (%kept : memref<2xf32>)
  return %still : i1
}

// -----
// No buffer can be made without its rank.
// CHECK-LABEL: func @keeps_unranked(
//       CHECK:   bufferization.to_buffer %{{.+}} : tensor<*xf32> to memref<*xf32>
func.func @keeps_unranked(%t: tensor<2xf32>) {
  %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  // expected-decline {{a type has no rank}}
  %buffer = bufferization.to_buffer %any : tensor<*xf32> to memref<*xf32>
  return
}

// -----
// A new tensor has no contents, and a copy is the value itself.
func.func @allocations(%n: index, %t: tensor<2xf32>) -> (tensor<?x2xf32>, tensor<2xf32>) {
  %new = bufferization.alloc_tensor(%n) size_hint = %n : tensor<?x2xf32>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<2xf32>
  %zero = arith.constant 0.0 : f32
  %filled = linalg.fill ins(%zero : f32) outs(%new : tensor<?x2xf32>) -> tensor<?x2xf32>
  bufferization.dealloc_tensor %new : tensor<?x2xf32>
  return %filled, %copy : tensor<?x2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @allocations(
//  CHECK-SAME:     %[[N:.+]]: index, %[[T:.+]]: tensor<2xf32>) -> (tensor<?x2xf32>, tensor<2xf32>) {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[N]]) : tensor<?x2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : f32) outs(%[[EMPTY]] : tensor<?x2xf32>)
//  CHECK-SAME:       -> tensor<?x2xf32>
//  CHECK-NEXT:   return %[[FILL]], %[[T]] : tensor<?x2xf32>, tensor<2xf32>
//  CHECK-NEXT: }

// -----
// The destination only has to be of the same size.
func.func @materialize_in_tensor(%t: tensor<?x2xf32>, %dest: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = bufferization.materialize_in_destination %t in %dest : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func.func @materialize_in_tensor(
//  CHECK-SAME:     %[[T:.+]]: tensor<?x2xf32>, %[[DEST:.+]]: tensor<?x2xf32>) -> tensor<?x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[T]], %[[C0]] : tensor<?x2xf32>
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[DEST]], %[[C0_1]] : tensor<?x2xf32>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %[[DIM_1]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]],
//  CHECK-SAME:       "'bufferization.materialize_in_destination' op has tensors of different sizes on axis 0"
//  CHECK-NEXT:   return %[[T]] : tensor<?x2xf32>
//  CHECK-NEXT: }

// -----
// The sizes of the two can't be compared without their rank, nor buffers told apart.
func.func @keeps_unranked_destinations(%t: tensor<2xf32>, %m: memref<2xf32>, %owned: i1) {
  %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  %buffer = memref.cast %m : memref<2xf32> to memref<*xf32>
  // expected-decline {{a type has no rank}}
  bufferization.materialize_in_destination %any in writable %buffer : (tensor<*xf32>, memref<*xf32>) -> ()
  // expected-decline {{a type has no rank}}
  bufferization.dealloc (%buffer : memref<*xf32>) if (%owned)
  return
}
// CHECK-LABEL: func.func @keeps_unranked_destinations(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: tensor<2xf32>, %[[M:[a-z0-9_]+]]: memref<2xf32>, %[[OWNED:[a-z0-9_]+]]: i1)
//       CHECK:   %[[CAST:.+]] = tensor.cast %[[T]]
//       CHECK:   %[[CAST_1:.+]] = memref.cast %[[M]]
//       CHECK:   bufferization.materialize_in_destination %[[CAST]] in writable %[[CAST_1]]
//       CHECK:   bufferization.dealloc (%[[CAST_1]]
//       CHECK:   return

// -----
func.func @strides_that_nobody_chose(%t: tensor<2x2xf32>) {
  // expected-error @+1 {{can't choose the strides of a new memref<2x2xf32, strided<[?, 2]>>}}
  %buffer = bufferization.to_buffer %t : tensor<2x2xf32> to memref<2x2xf32, strided<[?, 2]>>
  return
}
