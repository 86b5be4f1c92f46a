// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --form-kernels %s | filecheck %s

func.func @spreads(%x: memref<200xindex>) {
  scf.forall (%i) in (200) {
    memref.store %i, %x[%i] : memref<200xindex>
  }
  return
}
// CHECK-LABEL: func @spreads(
//       CHECK:   scf.forall (%[[BLOCK:.+]]) in (2)
//       CHECK:     %[[LEFT:.+]] = affine.min
//       CHECK:     scf.forall (%[[THREAD:.+]]) in (%[[LEFT]])
//       CHECK:       memref.store
//  CHECK-NEXT:     mapping = [#gpu.thread<linear_dim_0>]
//  CHECK-NEXT:   mapping = [#gpu.block<linear_dim_0>]

// -----
// The sum comes back through a buffer. The lone load after it needs no kernel.
func.func @sequential(%x: memref<4xindex>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%total = %c0) -> index {
    %a = memref.load %x[%i] : memref<4xindex>
    %more = arith.addi %total, %a : index
    scf.yield %more : index
  }
  %first = memref.load %x[%c0] : memref<4xindex>
  return %sum, %first : index, index
}
// CHECK-LABEL: func @sequential(
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<index>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1)
//  CHECK-NEXT:     %[[SUM:.+]] = scf.for
//       CHECK:     memref.store %[[SUM]], %[[BUFFER]][]
//  CHECK-NEXT:   mapping = [#gpu.block<linear_dim_0>]
//  CHECK-NEXT:   %[[GIVEN:.+]] = memref.load %[[BUFFER]][]
//       CHECK:   %[[FIRST:.+]] = memref.load %arg0
//  CHECK-NEXT:   return %[[GIVEN]], %[[FIRST]]

// -----
func.func @loops(%x: memref<8xindex>, %y: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %step = %c0 to %c4 step %c1 {
    scf.forall (%i) in (8) {
      memref.store %step, %x[%i] : memref<8xindex>
    }
  }
  %n = memref.dim %y, %c0 : memref<?xindex>
  // expected-decline {{may be too large for one block}}
  scf.for %step = %c0 to %c4 step %c1 {
    scf.forall (%i) in (%n) {
      memref.store %step, %y[%i] : memref<?xindex>
    }
  }
  return
}
// CHECK-LABEL: func @loops(
//       CHECK:   scf.forall (%{{.+}}) in (1)
//  CHECK-NEXT:     scf.for %
//       CHECK:   mapping = [#gpu.block<linear_dim_0>]
//  CHECK-NEXT:   scf.for %
//       CHECK:     mapping = [#gpu.block<linear_dim_0>]

// -----
func.func @unknown_temporary(%sizes: memref<4xi8>) {
  // expected-decline {{the size of a temporary has no bound}}
  scf.forall (%i) in (4) {
    %byte = memref.load %sizes[%i] : memref<4xi8>
    %wide = arith.extui %byte : i8 to i64
    %n = arith.index_cast %wide : i64 to index
    %t = memref.alloc(%n) : memref<?xf32>
    memref.dealloc %t : memref<?xf32>
  }
  return
}
// CHECK-LABEL: func @unknown_temporary(
//       CHECK:   scf.for %
//  CHECK-NEXT:     memref.load
//       CHECK:     memref.alloc

// -----
util.global private mutable @held {tensorc.holds_buffer} : memref<?xf32>
func.func @held_buffer(%n: index, %x: f32) {
  // expected-decline {{only the host can run 'util.global.load'}}
  scf.for %i = %n to %n step %n {
    %buffer = util.global.load @held : memref<?xf32>
    memref.store %x, %buffer[%i] : memref<?xf32>
  }
  return
}
// CHECK-LABEL: func @held_buffer(
//       CHECK:   scf.for %
//  CHECK-NEXT:     util.global.load
//  CHECK-NEXT:     scf.forall
