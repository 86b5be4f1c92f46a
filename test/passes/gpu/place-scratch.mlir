// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --place-scratch %s | filecheck %s

func.func @shared_and_local(%x: memref<2x4xf32>) {
  scf.forall (%b) in (2) {
    %row = memref.alloc() : memref<4xf32>
    scf.forall (%i) in (4) {
      %own = memref.alloc() : memref<f32>
      %a = memref.load %x[%b, %i] : memref<2x4xf32>
      memref.store %a, %own[] : memref<f32>
      %again = memref.load %own[] : memref<f32>
      memref.store %again, %row[%i] : memref<4xf32>
      memref.dealloc %own : memref<f32>
    } {mapping = [#gpu.thread<x>]}
    memref.dealloc %row : memref<4xf32>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @shared_and_local(
//  CHECK-NEXT:   scf.forall
//  CHECK-NEXT:     memref.alloca() : memref<4xf32, #gpu.address_space<workgroup>>
//       CHECK:     scf.forall
//  CHECK-NEXT:       memref.alloca() : memref<f32>
//   CHECK-NOT:   memref.dealloc

// -----
// A row of unknown length fits neither, so each thread of each block gets a slice of the host's buffer.
func.func @dynamic(%x: memref<2x4xf32>, %y: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %y, %c0 : memref<?xf32>
  scf.forall (%b) in (2) {
    scf.forall (%i) in (4) {
      %own = memref.alloc(%n) : memref<?xf32>
      memref.copy %y, %own : memref<?xf32> to memref<?xf32>
      %a = memref.load %own[%c0] : memref<?xf32>
      memref.store %a, %x[%b, %i] : memref<2x4xf32>
      memref.dealloc %own : memref<?xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @dynamic(
//       CHECK:   %[[WHOLE:.+]] = memref.alloc(%{{.+}}) : memref<2x?x16xi8>
//       CHECK:   scf.forall (%{{.+}}) in (2)
//       CHECK:     memref.view {{.*}} to memref<4x?x4xi8>
//       CHECK:     scf.forall (%{{.+}}) in (4)
//       CHECK:       memref.view {{.*}} to memref<?xf32>
//       CHECK:   memref.dealloc %[[WHOLE]]
