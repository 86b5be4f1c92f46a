// RUN: tensorc-opt --split-input-file --lower-bufferization-ops %s | filecheck %s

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
  %buffer = bufferization.to_buffer %any : tensor<*xf32> to memref<*xf32>
  return
}
