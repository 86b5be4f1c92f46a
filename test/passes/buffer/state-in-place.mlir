// RUN: tensorc-opt --split-input-file --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=buffer' %s -o %t
// RUN: filecheck %s < %t
// RUN: filecheck %s --check-prefix=WHOLE < %t

!cache = tensor<1x2x64x4xf32>
!row = tensor<1x2x4xf32>
util.global private mutable @keys : !cache
util.global private mutable @values : !cache

// A dispatch writes to one cache and a loop to the other. Later dispatches read both, and the stores come last.
func.func @step(%x: !row, %at: index, %positions: tensor<3xindex>) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %old_keys = util.global.load @keys : !cache
  %old_values = util.global.load @values : !cache
  %key = arith.mulf %x, %x : !row
  %keys = tensor.insert_slice %key into %old_keys[0, 0, %at, 0] [1, 2, 1, 4] [1, 1, 1, 1] : !row into !cache
  %value = linalg.reduce { arith.addf } ins(%keys : !cache) outs(%x : !row) dimensions = [2]
  %values = scf.for %i = %c0 to %c3 step %c1 iter_args(%each = %old_values) -> !cache {
    %to = tensor.extract %positions[%i] : tensor<3xindex>
    %next = tensor.insert_slice %value into %each[0, 0, %to, 0] [1, 2, 1, 4] [1, 1, 1, 1] : !row into !cache
    scf.yield %next : !cache
  }
  %sum = linalg.reduce { arith.addf } ins(%values : !cache) outs(%x : !row) dimensions = [2]
  util.global.store %keys, @keys : !cache
  util.global.store %values, @values : !cache
  return %sum : !row
}
// CHECK-LABEL: func @step(
//   CHECK-DAG:   memref.get_global @keys
//   CHECK-DAG:   memref.get_global @values
//       CHECK:   call @step_dispatch
//       CHECK:   scf.for
//       CHECK:     memref.copy {{.+}} to memref<{{(1x)?}}2x4xf32, strided
//       CHECK:   call @step_dispatch
// WHOLE-LABEL: func @step(
//   WHOLE-NOT:   {{memref.(copy|alloc|view).*64x4xf32>}}
// WHOLE-LABEL: func @shared(

// -----
!cache = tensor<64x4xf32>
util.global private mutable @own : !cache
util.global private mutable @other : !cache

// The update is in place. A second global and the caller each get a copy.
func.func @shared(%x: tensor<4xf32>, %at: index) -> !cache {
  %old = util.global.load @own : !cache
  %new = tensor.insert_slice %x into %old[%at, 0] [1, 4] [1, 1] : tensor<4xf32> into !cache
  util.global.store %new, @other : !cache
  util.global.store %new, @own : !cache
  return %new : !cache
}
// CHECK-LABEL: func @shared(
//       CHECK:   %[[OWN:.+]] = memref.get_global @own
//       CHECK:   memref.subview %[[OWN]]
//       CHECK:   %[[OTHER:.+]] = memref.get_global @other
//  CHECK-NEXT:   memref.copy %[[OWN]], %[[OTHER]] : memref<64x4xf32> to memref<64x4xf32>
//  CHECK-NEXT:   %[[RESULT:.+]] = memref.alloc() : memref<64x4xf32>
//  CHECK-NEXT:   memref.copy %[[OWN]], %[[RESULT]] : memref<64x4xf32> to memref<64x4xf32>

func.func @swap() {
  %own = util.global.load @own : !cache
  %other = util.global.load @other : !cache
  util.global.store %own, @other : !cache
  util.global.store %other, @own : !cache
  return
}
// CHECK-LABEL: func @swap(
//  CHECK-NEXT:   %[[SPARE:.+]] = memref.alloca() : memref<64x4xf32>
//       CHECK:   %[[OWN:.+]] = memref.get_global @own
//       CHECK:   %[[OTHER:.+]] = memref.get_global @other
//  CHECK-NEXT:   memref.copy %[[OTHER]], %[[SPARE]] : memref<64x4xf32> to memref<64x4xf32>
//  CHECK-NEXT:   memref.copy %[[OWN]], %[[OTHER]] : memref<64x4xf32> to memref<64x4xf32>
//  CHECK-NEXT:   memref.copy %[[SPARE]], %[[OWN]] : memref<64x4xf32> to memref<64x4xf32>

// -----
!rows = tensor<?x2x?x4xf32>
util.global private mutable @past : !rows

// Only growing copies the old rows. The dispatches get the whole buffer, also where they read it in another shape.
func.func @grows(%new: !rows, %init: tensor<4xf32>) -> tensor<4xf32> {
  %past = util.global.load @past : !rows
  %all = tensor.concat dim(2) %past, %new : (!rows, !rows) -> !rows
  %heads = tensor.collapse_shape %all [[0, 1], [2], [3]] : !rows into tensor<?x?x4xf32>
  %sum = linalg.reduce { arith.addf } ins(%heads : tensor<?x?x4xf32>) outs(%init : tensor<4xf32>) dimensions = [0, 1]
  util.global.store %all, @past : !rows
  return %sum : tensor<4xf32>
}
// CHECK-LABEL: func @grows(
//  CHECK-SAME:     %[[NEW:[^:]+]]: memref<?x2x?x4xf32>
//       CHECK:   scf.if
//       CHECK:       memref.copy
//       CHECK:     util.global.store
//       CHECK:   %[[BUFFER:.+]] = util.global.load @past
//       CHECK:   memref.copy %[[NEW]],
//   CHECK-NOT:   memref.copy {{.+}}?x4xf32>
//       CHECK:   %[[HEADS:.+]] = memref.collapse_shape %[[BUFFER]]
//   CHECK-NOT:   memref.copy {{.+}}?x4xf32>
//       CHECK:   call @grows_dispatch_0(%[[HEADS]],
//   CHECK-NOT:   memref.copy {{.+}}?x4xf32>
//       CHECK:   return
