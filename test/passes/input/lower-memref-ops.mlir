// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-memref-ops --mlir-print-local-scope %s | filecheck %s

// CHECK-LABEL: func @layout(
//       CHECK:   %[[ROW:.+]] = memref.alloc() : memref<14xi32>
//  CHECK-NEXT:   memref.reinterpret_cast %[[ROW]] to offset: [5], sizes: [2, 3], strides: [-1, 4]
!spread = memref<2x3xi32, strided<[-1, 4], offset: 5>>
func.func @layout(%in: memref<2x3xi32>, %out: memref<2x3xi32>) {
  %m = memref.alloc() : !spread
  memref.copy %in, %m : memref<2x3xi32> to !spread
  memref.copy %m, %out : !spread to memref<2x3xi32>
  memref.dealloc %m : !spread
  return
}

// -----
// CHECK-LABEL: func @tiled(
//       CHECK:   %[[PLAIN:.+]] = memref.alloca() : memref<8xi32>
//  CHECK-NEXT:   memref.cast %[[PLAIN]]
!tiled = memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
func.func @tiled(%x: i32) -> i32 {
  %c5 = arith.constant 5 : index
  %m = memref.alloca() : !tiled
  memref.store %x, %m[%c5] : !tiled
  %y = memref.load %m[%c5] : !tiled
  return %y : i32
}

// -----
// CHECK-LABEL: func @atomic(
//  CHECK-SAME:     %[[M:.+]]: memref<f32>, %[[X:.+]]: f32)
//  CHECK-NEXT:   %[[OLD:.+]] = memref.load %[[M]][]
//  CHECK-NEXT:   %[[NEW:.+]] = arith.maximumf %[[OLD]], %[[X]]
//  CHECK-NEXT:   memref.store %[[NEW]], %[[M]][]
//  CHECK-NEXT:   return %[[OLD]]
func.func @atomic(%m: memref<f32>, %x: f32) -> f32 {
  %old = memref.atomic_rmw maximumf %x, %m[] : (f32, memref<f32>) -> f32
  return %old : f32
}

// -----
// A load and a store would race here.
// CHECK-LABEL: func @keeps_parallel_atomic(
//       CHECK:   memref.atomic_rmw addi
func.func @keeps_parallel_atomic(%m: memref<i32>, %x: i32) {
  scf.forall (%i) in (4) {
    // expected-decline {{the op is inside a parallel loop}}
    %old = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  }
  return
}

// -----
// A contiguous buffer is allocated as it is.
func.func @keeps_plain_allocation(%x: i32) -> i32 {
  // expected-decline {{the buffer has no layout}}
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %y = memref.load %m[] : memref<i32>
  return %y : i32
}
// CHECK-LABEL: func.func @keeps_plain_allocation(
//  CHECK-SAME:     %[[X:.+]]: i32)
//       CHECK:   %[[ALLOCA:.+]] = memref.alloca()
//       CHECK:   memref.store %[[X]], %[[ALLOCA]][]
//       CHECK:   %[[LOAD:.+]] = memref.load %[[ALLOCA]][]
//       CHECK:   return %[[LOAD]]

// -----
// Strides can't be worked out without the rank.
func.func @keeps_reshape_of_unranked(%m: memref<6xi32>, %shape: memref<2xindex>) {
  %any = memref.cast %m : memref<6xi32> to memref<*xi32>
  // expected-decline {{a type has no rank}}
  %r = memref.reshape %any(%shape) : (memref<*xi32>, memref<2xindex>) -> memref<?x?xi32>
  return
}
// CHECK-LABEL: func.func @keeps_reshape_of_unranked(
//  CHECK-SAME:     %[[M:.+]]: memref<6xi32>, %[[SHAPE:.+]]: memref<2xindex>)
//       CHECK:   %[[CAST:.+]] = memref.cast %[[M]]
//       CHECK:   %[[RESHAPE:.+]] = memref.reshape %[[CAST]](%[[SHAPE]])
//       CHECK:   return

// -----
// The result is the old value, and the body's is stored.
func.func @generic_atomic(%m: memref<2xi32>, %x: i32) -> i32 {
  %one = arith.constant 1 : index
  %old = memref.generic_atomic_rmw %m[%one] : memref<2xi32> {
  ^bb0(%current: i32):
    %new = arith.subi %current, %x : i32
    memref.atomic_yield %new : i32
  }
  return %old : i32
}
// CHECK-LABEL: func.func @generic_atomic(
//  CHECK-SAME:     %[[M:.+]]: memref<2xi32>, %[[X:.+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[M]][%[[C1]]] : memref<2xi32>
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[LOAD]], %[[X]] : i32
//  CHECK-NEXT:   memref.store %[[SUBI]], %[[M]][%[[C1]]] : memref<2xi32>
//  CHECK-NEXT:   return %[[LOAD]] : i32
//  CHECK-NEXT: }

// -----
// The length is at least 0, although an empty buffer has no last element.
func.func @layout_of_unknown_size(%n: index) -> index {
  %m = memref.alloc(%n) : memref<?xi32, strided<[2]>>
  %c0 = arith.constant 0 : index
  %size = memref.dim %m, %c0 : memref<?xi32, strided<[2]>>
  return %size : index
}
// CHECK-LABEL: func.func @layout_of_unknown_size(
//  CHECK-SAME:     %[[N:.+]]: index) -> index {
//       CHECK:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 * 2 - 2, 0)>()[%[[N]]]
//       CHECK:   %[[MAX_1:.+]] = affine.max affine_map<()[s0] -> (s0 + 1, 0)>()[%[[MAX]]]
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[MAX_1]]) : memref<?xi32>
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ALLOC]] to offset: [0], sizes: [%[[N]]], strides: [2]
//  CHECK-SAME:       : memref<?xi32> to memref<?xi32, strided<[2]>>
//       CHECK:   %[[DIM:.+]] = memref.dim %[[REINTERPRET_CAST]], %c0 : memref<?xi32, strided<[2]>>
//  CHECK-NEXT:   return %[[DIM]] : index
//  CHECK-NEXT: }

// -----
func.func @layout_with_shared_places() {
  // expected-error @+1 {{which is neither strided, a permutation nor a tiling}}
  %m = memref.alloc() : memref<8xi32, affine_map<(i) -> (i floordiv 2)>>
  return
}

// -----
// What fits in both sizes is kept.
func.func @realloc(%from: memref<4xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %old = memref.alloc() : memref<4xi32>
  memref.copy %from, %old : memref<4xi32> to memref<4xi32>
  %new = memref.realloc %old(%n) : memref<4xi32> to memref<?xi32>
  %first = memref.load %new[%c0] : memref<?xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @realloc(
//  CHECK-SAME:     %[[FROM:.+]]: memref<4xi32>, %[[N:.+]]: index) -> i32 {
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<4xi32>
//  CHECK-NEXT:   memref.copy %[[FROM]], %[[ALLOC]] : memref<4xi32> to memref<4xi32>
//  CHECK-NEXT:   %[[ALLOC_1:.+]] = memref.alloc(%[[N]]) : memref<?xi32>
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (4, s0)>()[%[[N]]]
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [%[[MIN]]] [1] :
//  CHECK-NEXT:   %[[SUBVIEW_1:.+]] = memref.subview %[[ALLOC_1]][0] [%[[MIN]]] [1] :
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[SUBVIEW_1]] : memref<?xi32, strided<[1]>> to memref<?xi32, strided<[1]>>
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xi32>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC_1]][%c0] : memref<?xi32>
//  CHECK-NEXT:   return %[[LOAD]] : i32
//  CHECK-NEXT: }

// -----
// A static size must be the one in the shape, a dynamic one possible, and their product the source's.
func.func @reshape(%m: memref<6xi32>, %out: memref<2x3xi32>) {
  %sizes = arith.constant dense<[2, 3]> : tensor<2xi32>
  %shape = bufferization.to_buffer %sizes : tensor<2xi32> to memref<2xi32>
  %r = memref.reshape %m(%shape) : (memref<6xi32>, memref<2xi32>) -> memref<?x3xi32>
  memref.copy %r, %out : memref<?x3xi32> to memref<2x3xi32>
  return
}
// CHECK-LABEL: func.func @reshape(
//  CHECK-SAME:     %[[M:.+]]: memref<6xi32>, %[[OUT:.+]]: memref<2x3xi32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[2, 3]> : tensor<2xi32>
//  CHECK-NEXT:   %[[TO_BUFFER:.+]] = bufferization.to_buffer %[[CST]] : tensor<2xi32> to memref<2xi32>
//       CHECK:   %[[LOAD:.+]] = memref.load %[[TO_BUFFER]][%c0] : memref<2xi32>
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[LOAD]] : i32 to index
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ule, %[[INDEX_CAST]], %c1099511627776 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'memref.reshape' op has a shape that doesn't fit its source and its result"
//       CHECK:   %[[LOAD_1:.+]] = memref.load %[[TO_BUFFER]][%c1] : memref<2xi32>
//  CHECK-NEXT:   %[[INDEX_CAST_1:.+]] = arith.index_cast %[[LOAD_1]] : i32 to index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi eq, %[[INDEX_CAST_1]], %c3 : index
//  CHECK-NEXT:   cf.assert %[[CMPI_1]], "'memref.reshape' op has a shape that doesn't fit its source and its result"
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%[[INDEX_CAST]]]
//       CHECK:   %[[CMPI_2:.+]] = arith.cmpi eq, %[[APPLY]], %c6 : index
//  CHECK-NEXT:   cf.assert %[[CMPI_2]], "'memref.reshape' op has a shape that doesn't fit its source and its result"
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [0], sizes: [%[[INDEX_CAST]], 3], strides: [3, 1]
//  CHECK-SAME:       : memref<6xi32> to memref<?x3xi32>
//  CHECK-NEXT:   memref.copy %[[REINTERPRET_CAST]], %[[OUT]] : memref<?x3xi32> to memref<2x3xi32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @keeps_reshape_to_unranked(%m: memref<6xi32>, %shape: memref<?xindex>) {
  // expected-decline {{a type has no rank}}
  %r = memref.reshape %m(%shape) : (memref<6xi32>, memref<?xindex>) -> memref<*xi32>
  return
}
// CHECK-LABEL: func.func @keeps_reshape_to_unranked(
//  CHECK-SAME:     %[[M:.+]]: memref<6xi32>, %[[SHAPE:.+]]: memref<?xindex>) {
//  CHECK-NEXT:   = memref.reshape %[[M]](%[[SHAPE]]) : (memref<6xi32>, memref<?xindex>) -> memref<*xi32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The copy is done at once, so there is nothing to wait for.
func.func @dma(%source: memref<3x2xi32>, %dest: memref<5xi32>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  memref.dma_start %source[%c1, %c1], %dest[%c1], %c3, %tag[%c0] : memref<3x2xi32>, memref<5xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c3 : memref<1xi32>
  return
}
// CHECK-LABEL: func.func @dma(
//  CHECK-SAME:     %[[SOURCE:[^ ]+]]: memref<3x2xi32>, %[[DEST:[^ ]+]]: memref<5xi32>, %{{.+}}: memref<1xi32>) {
//       CHECK:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[SOURCE]] to offset: [0], sizes: [6], strides: [1]
//  CHECK-SAME:       : memref<3x2xi32> to memref<6xi32>
//       CHECK:   %[[REINTERPRET_CAST_1:.+]] = memref.reinterpret_cast %[[DEST]] to offset: [0], sizes: [5], strides: [1]
//  CHECK-SAME:       : memref<5xi32> to memref<5xi32>
//       CHECK:   scf.for %[[I:.+]] = %c0{{(_[0-9]+)?}} to %c3 step %c1{{(_[0-9]+)?}} {
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[I]], %c3{{(_[0-9]+)?}} : index
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[REINTERPRET_CAST]][%[[ADDI]]] : memref<6xi32>
//  CHECK-NEXT:     %[[ADDI_1:.+]] = arith.addi %[[I]], %c1{{(_[0-9]+)?}} : index
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[REINTERPRET_CAST_1]][%[[ADDI_1]]] : memref<5xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The slower memory is read in runs that start three elements apart.
func.func @strided_dma(%slow: memref<12xi32>, %fast: memref<4xi32, 2>, %tag: memref<1xi32>, %length: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %slow[%c0], %fast[%c0], %c4, %tag[%c0], %c3, %length : memref<12xi32>, memref<4xi32, 2>, memref<1xi32>
  return
}
// CHECK-LABEL: func.func @strided_dma(
//  CHECK-SAME:     %[[SLOW:[^ ]+]]: memref<12xi32>, %[[FAST:[^ ]+]]: memref<4xi32, 2>, %{{[^ ]+}}: memref<1xi32>,
//  CHECK-SAME:     %[[LENGTH:[^ ]+]]: index) {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sgt, %[[LENGTH]], %c0{{(_[0-9]+)?}} : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'memref.dma_start' op needs a positive number of elements in a run"
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[SLOW]] to offset: [0], sizes: [12], strides: [1]
//  CHECK-SAME:       : memref<12xi32> to memref<12xi32>
//       CHECK:   %[[REINTERPRET_CAST_1:.+]] = memref.reinterpret_cast %[[FAST]] to offset: [0], sizes: [4], strides: [1]
//  CHECK-SAME:       : memref<4xi32, 2> to memref<4xi32, 2>
//       CHECK:   scf.for %[[I:.+]] = %c0{{(_[0-9]+)?}} to %c4 step %c1 {
//  CHECK-NEXT:     %[[DIVUI:.+]] = arith.divui %[[I]], %[[LENGTH]] : index
//  CHECK-NEXT:     %[[REMUI:.+]] = arith.remui %[[I]], %[[LENGTH]] : index
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[DIVUI]], %c3 : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[MULI]], %[[REMUI]] : index
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[REINTERPRET_CAST]][%[[ADDI]]] : memref<12xi32>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[REINTERPRET_CAST_1]][%[[I]]] : memref<4xi32, 2>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @dma_with_a_layout(%source: memref<2xi32, strided<[2]>>, %dest: memref<2xi32>, %tag: memref<1xi32>, %i: index) {
  // expected-error @+1 {{but runs only on memrefs without a layout}}
  memref.dma_start %source[%i], %dest[%i], %i, %tag[%i] : memref<2xi32, strided<[2]>>, memref<2xi32>, memref<1xi32>
  return
}

// -----
func.func @scope_and_promise(%a: memref<i32>, %b: memref<i32>) {
  %from, %to = memref.distinct_objects %a, %b : memref<i32>, memref<i32>
  %x = memref.alloca_scope -> i32 {
    %loaded = memref.load %from[] : memref<i32>
    memref.alloca_scope.return %loaded : i32
  }
  memref.store %x, %to[] : memref<i32>
  return
}
// CHECK-LABEL: func.func @scope_and_promise(
//  CHECK-SAME:     %[[A:.+]]: memref<i32>, %[[B:.+]]: memref<i32>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[A]][] : memref<i32>
//  CHECK-NEXT:   memref.store %[[LOAD]], %[[B]][] : memref<i32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
