// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --launch-kernels %s | filecheck %s

func.func @fits(%x: memref<3x20xindex>) {
  scf.forall (%b) in (3) {
    scf.forall (%i) in (20) {
      memref.store %b, %x[%b, %i] : memref<3x20xindex>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @fits(
//       CHECK:   gpu.launch blocks(%[[BLOCK:[a-z0-9]+]], {{.*}}) in (%{{.+}} = %c3{{.*}}) threads({{.*}}) in (%{{.+}} = %c20,
//  CHECK-NEXT:     scf.forall (%[[I:.+]]) in (20)
//  CHECK-NEXT:       memref.store %[[BLOCK]], %arg0[%[[BLOCK]], %[[I]]]

// -----
// A block may take several iterations, which must not meet in its shared memory.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", most_blocks = 2}>} {
  func.func @outgrows_the_grid(%x: memref<5x4xindex>) {
    %c0 = arith.constant 0 : index
    scf.forall (%b) in (5) {
      %tile = memref.alloca() : memref<4xindex, #gpu.address_space<workgroup>>
      scf.forall (%i) in (4) {
        memref.store %b, %tile[%i] : memref<4xindex, #gpu.address_space<workgroup>>
      } {mapping = [#gpu.thread<x>]}
      gpu.barrier
      scf.forall (%i) in (4) {
        %a = memref.load %tile[%c0] : memref<4xindex, #gpu.address_space<workgroup>>
        memref.store %a, %x[%b, %i] : memref<5x4xindex>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @outgrows_the_grid(
//       CHECK:   gpu.launch {{.*}} = %c2{{.*}} workgroup(%{{.+}} : memref<4xindex, #gpu.address_space<workgroup>>)
//       CHECK:     scf.for %
//       CHECK:       gpu.barrier
//       CHECK:       gpu.barrier
//  CHECK-NEXT:     }

// -----
// A loop that is not mapped to blocks is no kernel.
func.func @unmapped(%x: memref<3xindex>) {
  scf.forall (%b) in (3) {
    memref.store %b, %x[%b] : memref<3xindex>
  }
  return
}
// CHECK-LABEL: func @unmapped(
//  CHECK-NEXT:   scf.forall
