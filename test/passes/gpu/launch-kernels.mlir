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

// -----
// Each size but the first of the grid and of the block is 1. Without loops, a block has one thread.
func.func @one_thread(%x: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %i, %x[%i, %j] : memref<2x3xindex>
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  return
}
// CHECK-LABEL: func @one_thread(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   gpu.launch blocks(%[[BLOCK:[a-z0-9_]+]], {{.+}}) in (%{{[^ ]+}} = %c6, %{{[^ ]+}} = %c1, %{{[^ ]+}} = %c1_{{[0-9]+}}) threads(%{{.+}}, {{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, %{{[^ ]+}} = %c1_{{[0-9]+}}, %{{[^ ]+}} = %c1_{{[0-9]+}}) {
//       CHECK:     %[[REMAINDER:.+]] = arith.remui %[[BLOCK]], %c3_{{[0-9]+}}
//  CHECK-NEXT:     %[[QUOTIENT:.+]] = arith.divui %[[BLOCK]], %c3_{{[0-9]+}}
//  CHECK-NEXT:     memref.store %[[QUOTIENT]], %[[X]][%[[QUOTIENT]], %[[REMAINDER]]]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 8}>} {
  func.func @longest_loop_up_to_the_target(%x: memref<9xindex>) {
    scf.forall (%b) in (1) {
      scf.forall (%i) in (2) {
        memref.store %i, %x[%i] : memref<9xindex>
      } {mapping = [#gpu.thread<x>]}
      scf.forall (%i) in (9) {
        memref.store %i, %x[%i] : memref<9xindex>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @longest_loop_up_to_the_target(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c8, {{.+}}) {

// -----
func.func @stated_size(%x: memref<9xindex>) attributes {translation_info = #iree_codegen.translation_info<pipeline = None workgroup_size = [3, 2, 1]>} {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (9) {
      memref.store %i, %x[%i] : memref<9xindex>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @stated_size(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c6, {{.+}}) {

// -----
func.func @stated_size_of_one(%x: memref<9xindex>) attributes {translation_info = #iree_codegen.translation_info<pipeline = None workgroup_size = [1, 1, 1]>} {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (9) {
      memref.store %i, %x[%i] : memref<9xindex>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @stated_size_of_one(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) {

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 2048}>} {
  func.func @largest_block(%x: memref<?xindex>) {
    %c0 = arith.constant 0 : index
    %n = memref.dim %x, %c0 : memref<?xindex>
    scf.forall (%b) in (1) {
      scf.forall (%i) in (%n) {
        memref.store %i, %x[%i] : memref<?xindex>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @largest_block(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1024, {{.+}}) {

// -----
// A block holds 32 warps at most. With more iterations, or none, it has the usual size.
func.func @warps(%x: memref<33xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%w) in (1) {
      memref.store %w, %x[%w] : memref<33xindex>
    } {mapping = [#gpu.warp<x>]}
    scf.forall (%w) in (32) {
      memref.store %w, %x[%w] : memref<33xindex>
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>]}
  scf.forall (%b) in (1) {
    scf.forall (%w) in (1) {
      memref.store %w, %x[%w] : memref<33xindex>
    } {mapping = [#gpu.warp<x>]}
    scf.forall (%w) in (33) {
      memref.store %w, %x[%w] : memref<33xindex>
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>]}
  scf.forall (%b) in (1) {
    scf.forall (%w) in (0) {
      memref.store %w, %x[%w] : memref<33xindex>
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>]}
  scf.forall (%b) in (1) {
    scf.forall (%w) in (0) {
      memref.store %w, %x[%w] : memref<33xindex>
    } {mapping = [#gpu.warp<x>]}
    scf.forall (%w) in (1) {
      memref.store %w, %x[%w] : memref<33xindex>
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @warps(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1024, {{.+}}) {
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c128, {{.+}}) {
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c128_{{[0-9]+}}, {{.+}}) {
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c32, {{.+}}) {

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
  func.func @at_least_one_warp(%x: memref<33xindex>) {
    scf.forall (%b) in (1) {
      scf.forall (%w) in (33) {
        memref.store %w, %x[%w] : memref<33xindex>
      } {mapping = [#gpu.warp<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @at_least_one_warp(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c32, {{.+}}) {

// -----
// 17 clusters of two lanes take 34 threads, and shuffles need whole warps.
func.func @clusters(%x: memref<17xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%b) in (1) {
    scf.forall (%i) in (17) {
      %sum = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %i) -> index {
        %next = arith.addi %total, %j : index
        scf.yield %next : index
      } {tensorc.across_lanes}
      memref.store %sum, %x[%i] : memref<17xindex>
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (3) {
      memref.store %i, %x[%i] : memref<17xindex>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @clusters(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c64, {{.+}}) {

// -----
// Without shared memory, the iterations of one block need no barrier between them.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", most_blocks = 2}>} {
  func.func @size_of_the_grid(%x: memref<?xindex>, %y: memref<2xindex>) {
    %c0 = arith.constant 0 : index
    scf.forall (%b) in (2) {
      memref.store %b, %y[%b] : memref<2xindex>
    } {mapping = [#gpu.block<x>]}
    %n = memref.dim %x, %c0 : memref<?xindex>
    scf.forall (%b) in (%n) {
      memref.store %b, %x[%b] : memref<?xindex>
    } {mapping = [#gpu.block<x>]}
    return
  }
}
// CHECK-LABEL: func @size_of_the_grid(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//       CHECK:   gpu.launch blocks(%[[BLOCK:[a-z0-9_]+]], {{.+}}) in (%{{[^ ]+}} = %c2_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) {
//  CHECK-NEXT:     memref.store %[[BLOCK]], %[[Y]][%[[BLOCK]]]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0, 0)>()[%[[SIZE]]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[MAX]]]
//       CHECK:   gpu.launch blocks(%[[BLOCK2:[a-z0-9_]+]], {{.+}}) in (%[[SIZE2:[a-z0-9_]+]] = %[[MIN]], {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) {
//  CHECK-NEXT:     scf.for %[[STEP:.+]] = %[[BLOCK2]] to %[[MAX]] step %[[SIZE2]] {
//  CHECK-NEXT:       memref.store %[[STEP]], %[[X]][%[[STEP]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// Only a static buffer that the block itself has in shared memory becomes an attribution.
func.func @attributions(%x: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xi8>
  scf.forall (%b) in (1) {
    %tile = memref.alloca() : memref<1xindex, #gpu.address_space<workgroup>>
    %local = memref.alloca() : memref<2xindex>
    %dynamic = memref.alloca(%n) : memref<?xindex, #gpu.address_space<workgroup>>
    scf.forall (%i) in (1) {
      %inner = memref.alloca() : memref<3xindex, #gpu.address_space<workgroup>>
      memref.store %i, %tile[%i] : memref<1xindex, #gpu.address_space<workgroup>>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @attributions(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) workgroup(%[[SHARED:[a-z0-9_]+]] : memref<1xindex, #gpu.address_space<workgroup>>) {
//       CHECK:     memref.alloca() : memref<2xindex>
//  CHECK-NEXT:     memref.alloca(%[[SIZE]]) : memref<?xindex, #gpu.address_space<workgroup>>
//  CHECK-NEXT:     scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:       memref.alloca() : memref<3xindex, #gpu.address_space<workgroup>>
//  CHECK-NEXT:       memref.store %[[I]], %[[SHARED]][%[[I]]]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
// The broadcast moves into the kernel. The constant is copied, since the host returns it. Scalars are passed.
func.func @builds_its_vectors(%x: memref<4xf32>, %s: f32) -> vector<4xf32> {
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %negated = arith.negf %s : f32
  %splat = vector.broadcast %negated : f32 to vector<4xf32>
  %sum = arith.addf %splat, %ones : vector<4xf32>
  scf.forall (%b) in (1) {
    vector.store %sum, %x[%b] : memref<4xf32>, vector<4xf32>
  } {mapping = [#gpu.block<x>]}
  return %ones : vector<4xf32>
}
// CHECK-LABEL: func @builds_its_vectors(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[S:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[CONSTANT:.+]] = arith.constant dense<1.000000e+00> : vector<4xf32>
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf %[[S]]
//   CHECK-NOT:   vector.broadcast
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) {
//  CHECK-NEXT:     %[[CONSTANT2:.+]] = arith.constant dense<1.000000e+00> : vector<4xf32>
//  CHECK-NEXT:     %[[BROADCAST:.+]] = vector.broadcast %[[NEGATED]] : f32 to vector<4xf32>
//  CHECK-NEXT:     %[[SUM:.+]] = arith.addf %[[BROADCAST]], %[[CONSTANT2]]
//       CHECK:     vector.store %[[SUM]], %[[X]][%c0]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[CONSTANT]]

// -----
func.func @passes_other_vectors(%x: memref<4xf32>, %given: vector<4xf32>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %loaded = vector.load %x[%c0] : memref<4xf32>, vector<4xf32>
  %chosen = scf.if %flag -> vector<4xf32> {
    scf.yield %given : vector<4xf32>
  } else {
    scf.yield %loaded : vector<4xf32>
  }
  scf.forall (%b) in (1) {
    %sum = math.fma %given, %loaded, %chosen : vector<4xf32>
    vector.store %sum, %x[%b] : memref<4xf32>, vector<4xf32>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @passes_other_vectors(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[GIVEN:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:   %[[LOAD:.+]] = vector.load %[[X]][%c0]
//  CHECK-NEXT:   %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (vector<4xf32>) {
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) {
//       CHECK:     math.fma %[[GIVEN]], %[[LOAD]], %[[CHOICE]]

// -----
func.func @inner_loop_over_blocks_is_no_kernel(%x: memref<2x3xindex>) {
  scf.forall (%i) in (2) {
    scf.forall (%j) in (3) {
      memref.store %i, %x[%i, %j] : memref<2x3xindex>
    } {mapping = [#gpu.block<x>]}
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @inner_loop_over_blocks_is_no_kernel(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:     scf.forall (%[[J:.+]]) in (3) {
//  CHECK-NEXT:       memref.store %[[I]], %[[X]][%[[I]], %[[J]]]

// -----
func.func @only_empty_loops(%x: memref<1xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%i, %j) = (2, 2) to (0, 0) step (1, 1) {
      memref.store %i, %x[%b] : memref<1xindex>
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @only_empty_loops(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) {

// -----
// Each block has one iteration, so none follows it in its shared memory.
func.func @no_barrier_at_the_end(%n: index) {
  scf.forall (%b) in (2) {
    %tile = memref.alloca() : memref<index, #gpu.address_space<workgroup>>
    memref.store %n, %tile[] : memref<index, #gpu.address_space<workgroup>>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @no_barrier_at_the_end(
//  CHECK-SAME:     %[[N:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c2_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) workgroup(%[[SHARED:[a-z0-9_]+]] : memref<index, #gpu.address_space<workgroup>>) {
//  CHECK-NEXT:     memref.store %[[N]], %[[SHARED]][]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
func.func @unmapped_loop_gets_no_threads(%x: memref<3xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (3) {
      memref.store %i, %x[%i] : memref<3xindex>
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @unmapped_loop_gets_no_threads(
//       CHECK:   gpu.launch {{.+}} in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) threads({{.+}}) in (%{{[^ ]+}} = %c1_{{[0-9]+}}, {{.+}}) {
//       CHECK:     scf.forall (%{{.+}}) in (3) {
