// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --insert-barriers %s | filecheck %s

// The next trip overwrites what this one reads, so there is a barrier on either side of the write.
func.func @in_a_loop(%x: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.forall (%b) in (1) {
    %tile = memref.alloca() : memref<4xindex, #gpu.address_space<workgroup>>
    scf.for %step = %c0 to %c4 step %c1 {
      scf.forall (%i) in (4) {
        memref.store %step, %tile[%i] : memref<4xindex, #gpu.address_space<workgroup>>
      } {mapping = [#gpu.thread<x>]}
      scf.forall (%i) in (4) {
        %a = memref.load %tile[%step] : memref<4xindex, #gpu.address_space<workgroup>>
        memref.store %a, %x[%i] : memref<4xindex>
      } {mapping = [#gpu.thread<x>]}
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @in_a_loop(
//       CHECK:     scf.for %
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:       scf.forall
//       CHECK:       mapping
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:       scf.forall
//   CHECK-NOT:   gpu.barrier

// -----
// Both loops read what was a tensor, and write buffers of their own.
func.func @apart(%x: memref<4xf32> {bufferization.writable = false}, %y: memref<4xf32>) -> memref<4xf32> {
  %z = memref.alloc() : memref<4xf32>
  scf.forall (%b) in (1) {
    scf.forall (%i) in (4) {
      %a = memref.load %x[%i] : memref<4xf32>
      memref.store %a, %y[%i] : memref<4xf32>
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (4) {
      %a = memref.load %x[%i] : memref<4xf32>
      memref.store %a, %z[%i] : memref<4xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return %z : memref<4xf32>
}
// CHECK-LABEL: func @apart(
//       CHECK:     mapping = [#gpu.thread<x>]
//  CHECK-NEXT:     scf.forall

// -----
func.func @within_a_warp(%x: memref<2x32xindex>, %y: memref<2x32xindex>) {
  %c0 = arith.constant 0 : index
  scf.forall (%b) in (1) {
    scf.forall (%w) in (2) {
      scf.forall (%i) in (32) {
        memref.store %w, %x[%w, %i] : memref<2x32xindex>
      } {mapping = [#gpu.lane<linear_dim_0>]}
      scf.forall (%i) in (32) {
        %a = memref.load %x[%w, %c0] : memref<2x32xindex>
        memref.store %a, %y[%w, %i] : memref<2x32xindex>
      } {mapping = [#gpu.lane<linear_dim_0>]}
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @within_a_warp(
//       CHECK:       mapping = [#gpu.lane<linear_dim_0>]
//  CHECK-NEXT:       gpu.barrier scope <subgroup>
