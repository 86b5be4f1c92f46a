// RUN: tensorc-opt %s | tensorc-opt --mlir-print-op-generic | tensorc-opt | filecheck %s

// CHECK: memref.global "private" constant @aligned : memref<2xf32> = dense<[1.000000e+00, 2.000000e+00]> alignment = 64
memref.global "private" constant @aligned : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 64 : i64}

// CHECK-LABEL: func @metadata(
//  CHECK-SAME:     %[[M:.+]]: memref<?x4xf32, strided<[?, 1], offset: ?>, 3>)
//  CHECK-NEXT:   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %[[M]] : memref<?x4xf32, strided<[?, 1], offset: ?>, 3> -> memref<f32, 3>, index, index, index, index, index
//  CHECK-NEXT:   memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [4, %sizes#0], strides: [1, %strides#0] : memref<f32, 3> to memref<4x?xf32, strided<[1, ?], offset: ?>, 3>
//  CHECK-NEXT:   memref.transpose %[[M]] (d0, d1) -> (d1, d0) : memref<?x4xf32, strided<[?, 1], offset: ?>, 3> to memref<4x?xf32, strided<[1, ?], offset: ?>, 3>
//  CHECK-NEXT:   %memspacecast = memref.memory_space_cast %[[M]] : memref<?x4xf32, strided<[?, 1], offset: ?>, 3> to memref<?x4xf32, strided<[?, 1], offset: ?>>
//  CHECK-NEXT:   %intptr = memref.extract_aligned_pointer_as_index %[[M]] : memref<?x4xf32, strided<[?, 1], offset: ?>, 3> -> index
!rows = memref<?x4xf32, strided<[?, 1], offset: ?>, 3>
!columns = memref<4x?xf32, strided<[1, ?], offset: ?>, 3>
func.func @metadata(%m: !rows) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : !rows -> memref<f32, 3>, index, index, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [4, %sizes#0], strides: [1, %strides#0] : memref<f32, 3> to !columns
  %1 = memref.transpose %m (i, j) -> (j, i) : !rows to !columns
  %2 = memref.memory_space_cast %m : !rows to memref<?x4xf32, strided<[?, 1], offset: ?>>
  %3 = memref.extract_aligned_pointer_as_index %m : !rows -> index
  return
}

// CHECK-LABEL: func @allocations(
//  CHECK-SAME:     %[[N:.+]]: index)
//  CHECK-NEXT:   memref.alloc(%[[N]])[%[[N]], %[[N]]] : memref<?x4xf32, strided<[?, 1], offset: ?>>
//  CHECK-NEXT:   memref.alloc()[%[[N]]] : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0 * 2)>>
//  CHECK-NEXT:   memref.alloca() : memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>
//  CHECK-NEXT:   %[[ROW:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   %[[LONGER:.+]] = memref.realloc %[[ROW]](%[[N]]) : memref<4xf32> to memref<?xf32>
//  CHECK-NEXT:   memref.distinct_objects %[[ROW]], %[[LONGER]] : memref<4xf32>, memref<?xf32>
//  CHECK-NEXT:   memref.alloca_scope -> (index) {
//  CHECK-NEXT:     memref.alloca_scope.return %[[N]] : index
func.func @allocations(%n: index) {
  %0 = memref.alloc(%n)[%n, %n] : memref<?x4xf32, affine_map<(i, j)[o, s] -> (i * s + j + o)>>
  %1 = memref.alloc()[%n] : memref<4xf32, affine_map<(i)[o] -> (i + 2 * o)>>
  %2 = memref.alloca() : memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  %row = memref.alloc() : memref<4xf32>
  %longer = memref.realloc %row(%n) : memref<4xf32> to memref<?xf32>
  %3:2 = memref.distinct_objects %row, %longer : memref<4xf32>, memref<?xf32>
  %4 = memref.alloca_scope -> (index) {
    memref.alloca_scope.return %n : index
  }
  return
}

// CHECK-LABEL: func @atomics(
//  CHECK-SAME:     %[[M:.+]]: memref<4xf32>, %[[I:.+]]: index, %[[X:.+]]: f32)
//  CHECK-NEXT:   memref.atomic_rmw maxnumf %[[X]], %[[M]][%[[I]]] : (f32, memref<4xf32>) -> f32
//  CHECK-NEXT:   memref.generic_atomic_rmw %[[M]][%[[I]]] : memref<4xf32> {
//  CHECK-NEXT:   ^bb0(%[[OLD:.+]]: f32):
//  CHECK-NEXT:     memref.atomic_yield %[[OLD]] : f32
func.func @atomics(%m: memref<4xf32>, %i: index, %x: f32) {
  %0 = memref.atomic_rmw maxnumf %x, %m[%i] : (f32, memref<4xf32>) -> f32
  %1 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  return
}

// CHECK-LABEL: func @unranked(
//  CHECK-SAME:     %[[M:.+]]: memref<*xf32, 1>, %[[T:.+]]: tensor<*xi8>, %[[SHAPE:.+]]: memref<?xi32>, %[[I:.+]]: index)
//  CHECK-NEXT:   %[[ROW:.+]] = memref.cast %[[M]] : memref<*xf32, 1> to memref<?xf32, 1>
//  CHECK-NEXT:   memref.copy %[[ROW]], %[[M]] : memref<?xf32, 1> to memref<*xf32, 1>
//  CHECK-NEXT:   memref.rank %[[M]] : memref<*xf32, 1>
//  CHECK-NEXT:   memref.dim %[[M]], %[[I]] : memref<*xf32, 1>
//  CHECK-NEXT:   memref.reshape %[[ROW]](%[[SHAPE]]) : (memref<?xf32, 1>, memref<?xi32>) -> memref<*xf32, 1>
//  CHECK-NEXT:   tensor.cast %[[T]] : tensor<*xi8> to tensor<2xi8>
//  CHECK-NEXT:   tensor.dim %[[T]], %[[I]] : tensor<*xi8>
//  CHECK-NEXT:   tensor.rank %[[T]] : tensor<*xi8>
func.func @unranked(%m: memref<*xf32, 1>, %t: tensor<*xi8>, %shape: memref<?xi32>, %i: index) {
  %row = memref.cast %m : memref<*xf32, 1> to memref<?xf32, 1>
  memref.copy %row, %m : memref<?xf32, 1> to memref<*xf32, 1>
  %0 = memref.rank %m : memref<*xf32, 1>
  %1 = memref.dim %m, %i : memref<*xf32, 1>
  %2 = memref.reshape %row(%shape) : (memref<?xf32, 1>, memref<?xi32>) -> memref<*xf32, 1>
  %3 = tensor.cast %t : tensor<*xi8> to tensor<2xi8>
  %4 = tensor.dim %t, %i : tensor<*xi8>
  %5 = tensor.rank %t : tensor<*xi8>
  return
}
