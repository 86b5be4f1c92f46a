// RUN: tensorc-opt %s | tensorc-opt --mlir-print-op-generic | tensorc-opt | filecheck %s

// CHECK: func.func @all(%{{[^ ]+}}: tensor<?xf32>, %{{[^ ]+}}: memref<?xf32>, %{{[^ ]+}}: index, %{{[^ ]+}}: i1) {
func.func @all(%t: tensor<?xf32>, %m: memref<?xf32>, %n: index, %owned: i1) {
  // CHECK: bufferization.alloc_tensor() copy(%{{[^ ]+}}) size_hint=%{{[^ ]+}} : tensor<?xf32>
  %copy = bufferization.alloc_tensor() copy(%t) size_hint=%n : tensor<?xf32>
  // CHECK: bufferization.alloc_tensor(%{{[^ ]+}}) {memory_space = 3 : i64} : tensor<?xf32>
  %plain = bufferization.alloc_tensor(%n) {memory_space = 3 : i64} : tensor<?xf32>
  // CHECK: bufferization.to_tensor %{{[^ ]+}} restrict writable : memref<?xf32> to tensor<?xf32>
  %read = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  // CHECK: bufferization.to_buffer %{{[^ ]+}} read_only : tensor<?xf32> to memref<?xf32>
  %buffer = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  // CHECK: bufferization.clone %{{[^ ]+}} : memref<?xf32> to memref<?xf32>
  %clone = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  // CHECK: bufferization.materialize_in_destination %{{[^ ]+}} in %{{[^ ]+}} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %placed = bufferization.materialize_in_destination %t in %copy : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  // CHECK: bufferization.materialize_in_destination %{{[^ ]+}} in restrict writable %{{[^ ]+}} : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  // CHECK: bufferization.dealloc (%{{[^ ]+}} : memref<?xf32>) if (%{{[^ ]+}}) retain (%{{[^ ]+}} : memref<?xf32>)
  %kept = bufferization.dealloc (%clone : memref<?xf32>) if (%owned) retain (%m : memref<?xf32>)
  // CHECK: bufferization.dealloc_tensor %{{[^ ]+}} : tensor<?xf32>
  bufferization.dealloc_tensor %copy : tensor<?xf32>
  // CHECK: return
  return
}

// CHECK-LABEL: func @older_forms(
//  CHECK-NEXT:   bufferization.to_buffer %{{.+}} : tensor<2xi8> to memref<2xi8, strided<[?], offset: ?>>
//  CHECK-NEXT:   bufferization.to_tensor %{{.+}} : memref<2xi8, strided<[?], offset: ?>> to tensor<2xi8>
func.func @older_forms(%t: tensor<2xi8>) {
  %m = bufferization.to_memref %t : memref<2xi8, strided<[?], offset: ?>>
  %back = bufferization.to_tensor %m : memref<2xi8, strided<[?], offset: ?>>
  return
}
