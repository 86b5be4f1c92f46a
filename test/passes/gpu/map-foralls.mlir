// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --map-foralls %s | filecheck %s

func.func @threads_and_guards(%x: memref<2x8x2xindex>, %y: memref<2xindex>) {
  scf.forall (%b) in (2) {
    memref.store %b, %y[%b] : memref<2xindex>
    scf.forall (%i) in (8) {
      scf.forall (%j) in (2) {
        memref.store %i, %x[%b, %i, %j] : memref<2x8x2xindex>
      }
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @threads_and_guards(
//       CHECK:     scf.forall (%{{.+}}) in (1)
//  CHECK-NEXT:       memref.store %{{.+}}, %arg1
//  CHECK-NEXT:     mapping = [#gpu.thread<linear_dim_0>]
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (8)
//       CHECK:       scf.for %
//       CHECK:     mapping = [#gpu.thread<linear_dim_0>]

// -----
func.func @lanes(%x: memref<2x32xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%w) in (2) {
      scf.forall (%i) in (32) {
        memref.store %i, %x[%w, %i] : memref<2x32xindex>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @lanes(
//       CHECK:       mapping = [#gpu.lane<linear_dim_0>]
//  CHECK-NEXT:     mapping = [#gpu.warp<x>]

// -----
// A block of one thread needs no guard.
func.func @one_thread(%y: memref<2xindex>) {
  scf.forall (%b) in (2) {
    memref.store %b, %y[%b] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @one_thread(
//  CHECK-NEXT:   scf.forall
//  CHECK-NEXT:     memref.store
