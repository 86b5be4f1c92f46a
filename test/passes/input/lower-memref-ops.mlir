// RUN: tensorc-opt --split-input-file --lower-memref-ops %s | filecheck %s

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
