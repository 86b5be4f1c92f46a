// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --place-scratch %s | filecheck %s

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

// -----
// A kernel without mapped loops has one thread. Its 32 bytes go to the smallest buffers, in units of 16.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", private_scratch_size = 32}>} {
  func.func @local_memory_runs_out() {
    scf.forall (%b) in (2) {
      %large = memref.alloca() : memref<17xi8>
      %small = memref.alloca() : memref<1xi8>
      %middle = memref.alloca() : memref<4xf32>
      %odd = memref.alloca() : memref<3xi8>
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @local_memory_runs_out(
//       CHECK:     memref.alloca() : memref<17xi8, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloca() : memref<3xi8, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloca() : memref<4xf32>
//  CHECK-NEXT:     memref.alloca() : memref<1xi8>

// -----
// What asks for shared memory doesn't count against the budget of 32 bytes.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", private_scratch_size = 0, shared_scratch_size = 32}>} {
  func.func @budget_runs_out() {
    scf.forall (%b) in (2) {
      %asked = memref.alloca() : memref<64xi8, #gpu.address_space<workgroup>>
      %first = memref.alloca() : memref<15xi8>
      %second = memref.alloca() : memref<16xi8>
      %third = memref.alloca() : memref<4xf32>
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @budget_runs_out(
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<2x16xi8>
//       CHECK:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     memref.alloca() : memref<16xi8, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloca() : memref<15xi8, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloca() : memref<64xi8, #gpu.address_space<workgroup>>
//       CHECK:     memref.view %{{.+}}[%{{.+}}][] : memref<32xi8> to memref<4xf32>
//       CHECK:   memref.dealloc %[[BUFFER]]

// -----
// What asks for shared memory gets it before a smaller buffer does, and is never made local.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 32}>} {
  func.func @shared_memory_runs_out(%x: memref<2xindex>) {
    scf.forall (%b) in (2) {
      %small = memref.alloca() : memref<3xi8>
      %asked = memref.alloca() : memref<32xi8, #gpu.address_space<workgroup>>
      scf.forall (%i) in (1) {
        memref.store %b, %x[%b] : memref<2xindex>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    scf.forall (%b) in (2) {
      %asked = memref.alloca() : memref<8xi8, #gpu.address_space<workgroup>>
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @shared_memory_runs_out(
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<2x16xi8>
//       CHECK:     memref.alloca() : memref<32xi8, #gpu.address_space<workgroup>>
//       CHECK:     memref.view %{{.+}}[%{{.+}}][] : memref<32xi8> to memref<3xi8>
//       CHECK:   memref.dealloc %[[BUFFER]]
//       CHECK:     memref.alloca() : memref<8xi8, #gpu.address_space<workgroup>>

// -----
// A warp has no memory of its own, so each of the block's two gets a slice of shared memory.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 64}>} {
  func.func @of_a_warp(%x: memref<3xindex>) {
    scf.forall (%b) in (1) {
      scf.forall (%w) in (3) {
        %own = memref.alloc() : memref<3xindex>
        memref.store %w, %own[%w] : memref<3xindex>
        %a = memref.load %own[%w] : memref<3xindex>
        memref.store %a, %x[%w] : memref<3xindex>
        memref.dealloc %own : memref<3xindex>
      } {mapping = [#gpu.warp<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @of_a_warp(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     %[[BUFFER:.+]] = memref.alloca() : memref<2x32xi8, #gpu.address_space<workgroup>>
//  CHECK-NEXT:     %[[CAST:.+]] = memref.memory_space_cast %[[BUFFER]] : memref<2x32xi8, #gpu.address_space<workgroup>> to memref<2x32xi8>
//       CHECK:     %[[FLAT:.+]] = memref.collapse_shape %[[CAST]] {{\[}}[0, 1]] : memref<2x32xi8> into memref<64xi8>
//  CHECK-NEXT:     scf.forall (%[[I:.+]]) in (2) {
//       CHECK:       scf.for %[[STEP:.+]] = %[[I]] to %c3_{{[0-9]+}} step %c2 {
//  CHECK-NEXT:         %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%[[I]]]
//  CHECK-NEXT:         %[[VIEW:.+]] = memref.view %[[FLAT]][%[[AT]]][] : memref<64xi8> to memref<3xindex>
//  CHECK-NEXT:         memref.store %[[STEP]], %[[VIEW]][%[[STEP]]]
//  CHECK-NEXT:         %[[LOAD:.+]] = memref.load %[[VIEW]][%[[STEP]]]
//  CHECK-NEXT:         memref.store %[[LOAD]], %[[X]][%[[STEP]]]
//  CHECK-NEXT:       }
//  CHECK-NEXT:     } {mapping = [#gpu.warp<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}
//  CHECK-NEXT:   return

// -----
// There are as many slices as workers that run at once, and at least one.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4, private_scratch_size = 0}>} {
  func.func @slices_for_each_kind_of_worker() {
    scf.forall (%b) in (1) {
      scf.forall (%t) in (5) {
        %own = memref.alloca() : memref<f32>
      } {mapping = [#gpu.thread<x>]}
      scf.forall (%t) in (0) {
        %own = memref.alloca() : memref<f32>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    scf.forall (%b) in (1) {
      scf.forall (%w) in (2) {
        scf.forall (%i) in (33) {
          %own = memref.alloca() : memref<f32>
        } {mapping = [#gpu.lane<linear_dim_0>]}
      } {mapping = [#gpu.warp<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @slices_for_each_kind_of_worker(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.alloca() : memref<4x16xi8, #gpu.address_space<workgroup>>
//       CHECK:     memref.alloca() : memref<1x16xi8, #gpu.address_space<workgroup>>
//       CHECK:     scf.forall (%[[I:.+]]) in (4) {
//       CHECK:       scf.for %{{.+}} = %[[I]] to %c5_{{[0-9]+}} step %c4 {
//       CHECK:     scf.forall (%{{.+}}) in (1) {
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.alloca() : memref<1x512xi8, #gpu.address_space<workgroup>>
//       CHECK:     scf.forall (%[[J:.+]]) in (1) {
//       CHECK:       scf.for %{{.+}} = %[[J]] to %c2_{{[0-9]+}} step %c1 {
//       CHECK:         scf.forall (%[[K:.+]]) in (32) {
//       CHECK:           scf.for %{{.+}} = %[[K]] to %c33_{{[0-9]+}} step %c32 {

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2, resident_threads = 128}>} {
  func.func @as_many_blocks_as_run_at_once(%x: memref<?xf32>) {
    %c0 = arith.constant 0 : index
    %n = memref.dim %x, %c0 : memref<?xf32>
    scf.forall (%b) in (%n) {
      %size = arith.addi %n, %n : index
      %t = memref.alloca(%size) : memref<?x3xf32>
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @as_many_blocks_as_run_at_once(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[SIZE]], %[[SIZE]]
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0, 0)>()[%[[SUM]]]
//  CHECK-NEXT:   %[[MAX2:.+]] = affine.max affine_map<()[s0] -> (s0, 0)>()[%[[SIZE]]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[MAX2]]]
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc(%[[MIN]], %[[MAX]]) : memref<?x?x12xi8>
//  CHECK-NEXT:   %[[FLAT:.+]] = memref.collapse_shape %[[BUFFER]] {{\[}}[0, 1, 2]] : memref<?x?x12xi8> into memref<?xi8>
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (%[[MIN]]) {
//  CHECK-NEXT:     scf.for %{{.+}} = %[[I]] to %[[MAX2]] step %[[MIN]] {
//  CHECK-NEXT:       %[[AT:.+]] = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) * 12)>()[%[[I]], %[[MAX]]]
//  CHECK-NEXT:       memref.view %[[FLAT]][%[[AT]]][%[[SUM]]] : memref<?xi8> to memref<?x3xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   memref.dealloc %[[BUFFER]]
//  CHECK-NEXT:   return

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", most_blocks = 3, private_scratch_size = 0, shared_scratch_size = 0}>} {
  func.func @no_more_blocks_than_a_grid_has() {
    scf.forall (%b) in (4) {
      %t = memref.alloca(%b) : memref<?x7xi8>
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @no_more_blocks_than_a_grid_has(
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<3x32xi8>
//       CHECK:   scf.forall (%[[I:.+]]) in (3) {
//       CHECK:     scf.for %[[STEP:.+]] = %[[I]] to %c4_{{[0-9]+}} step %c3_{{[0-9]+}} {
//       CHECK:       memref.view %{{.+}}[%{{.+}}][%[[STEP]]] : memref<96xi8> to memref<?x7xi8>
//       CHECK:   memref.dealloc %[[BUFFER]]

// -----
// The slices of one loop take 256 MiB at most, unless a single worker needs more.
func.func @huge_temporaries(%x: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xi8>
  %never = arith.cmpi slt, %n, %c0 : index
  scf.if %never {
    scf.forall (%b) in (1000) {
      %first = memref.alloca() : memref<524288xi8>
      %second = memref.alloca() : memref<131072xf32>
    } {mapping = [#gpu.block<x>]}
    scf.forall (%b) in (1000) {
      %t = memref.alloca() : memref<300000000xi8>
    } {mapping = [#gpu.block<x>]}
  }
  return
}
// CHECK-LABEL: func @huge_temporaries(
//       CHECK:     memref.alloc() : memref<256x524288xi8>
//  CHECK-NEXT:     memref.alloc() : memref<256x524288xi8>
//       CHECK:     scf.forall (%{{.+}}) in (256) {
//       CHECK:     memref.alloc() : memref<1x300000000xi8>
//       CHECK:     scf.forall (%{{.+}}) in (1) {

// -----
// The size is never above 0, so the slices are empty.
func.func @empty_temporary() {
  scf.forall (%b) in (1) {
    %t = memref.alloca(%b) : memref<?xf32>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @empty_temporary(
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<1x0xi8>
//       CHECK:     memref.view %{{.+}}[%c0_{{[0-9]+}}][%c0] : memref<0xi8> to memref<?xf32>
//       CHECK:   memref.dealloc %[[BUFFER]]

// -----
func.func @size_is_not_known_early(%sizes: memref<2xindex>) {
  scf.forall (%b) in (2) {
    %n = memref.load %sizes[%b] : memref<2xindex>
    // expected-error @+1 {{is in a kernel, but its size has no bound that is known before the kernel starts}}
    %t = memref.alloca(%n) : memref<?xf32>
  } {mapping = [#gpu.block<x>]}
  return
}

// -----
// The bound of this size is below 0.
func.func @negative_bound() {
  scf.forall (%b) in (2) {
    %size = affine.apply affine_map<(b) -> (b - 3)>(%b)
    %never = arith.cmpi sgt, %size, %b : index
    scf.if %never {
      %t = memref.alloca(%size) : memref<?x16xi8>
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @negative_bound(
//       CHECK:   memref.alloc() : memref<2x0xi8>

// -----
// A loop without workers runs in the thread around it.
func.func @in_an_unmapped_loop() {
  scf.forall (%b) in (2) {
    scf.forall (%i) in (2) {
      %own = memref.alloc() : memref<f32>
      memref.dealloc %own : memref<f32>
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @in_an_unmapped_loop(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     memref.alloca() : memref<f32>
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}
