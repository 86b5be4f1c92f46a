// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @allocation(%n: index) {
  %heap = memref.alloc(%n) alignment = 64 : memref<?x4xf32>
  %stack = memref.alloca() : memref<f32>
  memref.dealloc %heap : memref<?x4xf32>
  return
}
// CHECK-LABEL: func @allocation(
//  CHECK-SAME:     %[[N:.+]]: index)
//  CHECK-NEXT:   %[[HEAP:.+]] = memref.alloc(%[[N]]) alignment = 64 : memref<?x4xf32>
//  CHECK-NEXT:   %{{.+}} = memref.alloca() : memref<f32>
//  CHECK-NEXT:   memref.dealloc %[[HEAP]] : memref<?x4xf32>
//  CHECK-NEXT:   return

// -----
func.func @access(%open: memref<?xf32>, %i: index, %matrix: memref<4x8xf32>, %j: index, %buffer: memref<4xf32>) {
  %size = memref.dim %open, %i : memref<?xf32>
  %element = memref.load %matrix[%i, %j] : memref<4x8xf32>
  memref.store %element, %buffer[%i] : memref<4xf32>
  memref.prefetch %matrix[%i, %j], write, locality<1>, data : memref<4x8xf32>
  memref.copy %buffer, %open : memref<4xf32> to memref<?xf32>
  return
}
// CHECK-LABEL: func @access(
//  CHECK-SAME:     %[[OPEN:.+]]: memref<?xf32>, %[[I:.+]]: index, %[[MATRIX:.+]]: memref<4x8xf32>, %[[J:.+]]: index, %[[BUFFER:.+]]: memref<4xf32>)
//  CHECK-NEXT:   %{{.+}} = memref.dim %[[OPEN]], %[[I]] : memref<?xf32>
//  CHECK-NEXT:   %[[ELEMENT:.+]] = memref.load %[[MATRIX]][%[[I]], %[[J]]] : memref<4x8xf32>
//  CHECK-NEXT:   memref.store %[[ELEMENT]], %[[BUFFER]][%[[I]]] : memref<4xf32>
//  CHECK-NEXT:   memref.prefetch %[[MATRIX]][%[[I]], %[[J]]], write, locality<1>, data : memref<4x8xf32>
//  CHECK-NEXT:   memref.copy %[[BUFFER]], %[[OPEN]] : memref<4xf32> to memref<?xf32>
//  CHECK-NEXT:   return

// -----
func.func @views(%buffer: memref<4xf32>, %matrix: memref<4x8xf32>, %j: index, %open: memref<?xf32>, %n: index, %bytes: memref<64xi8>, %i: index) {
  %cast = memref.cast %buffer : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>
  %column = memref.subview %matrix[0, %j] [4, 1] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[8], offset: ?>>
  %flat = memref.collapse_shape %matrix [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %split = memref.expand_shape %open [[0, 1]] output_shape [%n, 2] : memref<?xf32> into memref<?x2xf32>
  %typed = memref.view %bytes[%i][%n] : memref<64xi8> to memref<?xf32>
  %aligned = memref.assume_alignment %buffer, 64 : memref<4xf32>
  return
}
// CHECK-LABEL: func @views(
//  CHECK-SAME:     %[[BUFFER:.+]]: memref<4xf32>, %[[MATRIX:.+]]: memref<4x8xf32>, %[[J:.+]]: index, %[[OPEN:.+]]: memref<?xf32>, %[[N:.+]]: index, %[[BYTES:.+]]: memref<64xi8>, %[[I:.+]]: index)
//  CHECK-NEXT:   %{{.+}} = memref.cast %[[BUFFER]] : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   %{{.+}} = memref.subview %[[MATRIX]][0, %[[J]]] [4, 1] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[8], offset: ?>>
//  CHECK-NEXT:   %{{.+}} = memref.collapse_shape %[[MATRIX]] {{\[}}[0, 1]] : memref<4x8xf32> into memref<32xf32>
//  CHECK-NEXT:   %{{.+}} = memref.expand_shape %[[OPEN]] {{\[}}[0, 1]] output_shape [%[[N]], 2] : memref<?xf32> into memref<?x2xf32>
//  CHECK-NEXT:   %{{.+}} = memref.view %[[BYTES]][%[[I]]][%[[N]]] : memref<64xi8> to memref<?xf32>
//  CHECK-NEXT:   %{{.+}} = memref.assume_alignment %[[BUFFER]], 64 : memref<4xf32>
//  CHECK-NEXT:   return

// -----
"memref.global"() <{initial_value, sym_name = "state", type = memref<f32>}> : () -> ()
//       CHECK: memref.global @state : memref<f32> = uninitialized

// -----
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
memref.global @state : memref<f32> = uninitialized
func.func @globals() {
  %r = memref.get_global @table : memref<2xi32>
  return
}
//       CHECK: memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
//  CHECK-NEXT: memref.global @state : memref<f32> = uninitialized
// CHECK-LABEL: func @globals(
//  CHECK-NEXT:   %{{.+}} = memref.get_global @table : memref<2xi32>
//  CHECK-NEXT:   return
