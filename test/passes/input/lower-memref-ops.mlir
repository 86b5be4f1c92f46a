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
    %old = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  }
  return
}
