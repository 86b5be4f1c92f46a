// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --distribute-foralls %s | filecheck %s

func.func @threads(%x: memref<3xindex>, %y: memref<2x5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (3) {
      memref.store %i, %x[%i] : memref<3xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.barrier
    scf.forall (%i, %j) in (2, 5) {
      memref.store %i, %y[%i, %j] : memref<2x5xindex>
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @threads(
//       CHECK:   threads(%[[THREAD:[a-z0-9]+]],
//       CHECK:     %[[HAS_ONE:.+]] = arith.cmpi ult, %[[THREAD]], %c3
//       CHECK:     scf.if %[[HAS_ONE]]
//  CHECK-NEXT:       memref.store %[[THREAD]], %arg0[%[[THREAD]]]
//       CHECK:     scf.for %[[N:.+]] = %[[THREAD]] to %c10 step %c4
//       CHECK:       %[[J:.+]] = arith.remui %[[N]], %c5
//  CHECK-NEXT:       %[[I:.+]] = arith.divui %[[N]], %c5
//  CHECK-NEXT:       memref.store %[[I]], %arg1[%[[I]], %[[J]]]

// -----
func.func @warps(%x: memref<2x32xindex>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    scf.forall (%w) in (2) {
      scf.forall (%i) in (32) {
        memref.store %i, %x[%w, %i] : memref<2x32xindex>
      } {mapping = [#gpu.lane<linear_dim_0>]}
    } {mapping = [#gpu.warp<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @warps(
//       CHECK:     %[[WARP:.+]] = arith.divui %[[THREAD:.+]], %c32
//       CHECK:     %[[LANE:.+]] = arith.remui %[[THREAD]], %c32
//  CHECK-NEXT:     memref.store %[[LANE]], %arg0[%[[WARP]], %[[LANE]]]

// -----
func.func @part_of_a_warp(%x: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    // expected-decline {{the block is not one row of a known number of threads or warps}}
    scf.forall (%i) in (4) {
      memref.store %i, %x[%i] : memref<4xindex>
    } {mapping = [#gpu.lane<linear_dim_0>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @part_of_a_warp(
//       CHECK:     scf.forall
