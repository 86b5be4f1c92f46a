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
// No block of these loops has a tail.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>} {
  func.func @whole_blocks(%x: memref<8xindex>) {
    scf.forall (%i) in (3) {
      memref.store %i, %x[%i] : memref<8xindex>
    }
    scf.forall (%i) in (8) {
      memref.store %i, %x[%i] : memref<8xindex>
    }
    return
  }
}
// CHECK-LABEL: func @whole_blocks(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   scf.forall (%[[I:.+]]) in (1) {
//       CHECK:     scf.forall (%[[J:.+]]) in (3) {
//       CHECK:       affine.apply affine_map<()[s0, s1] -> (s0 * 4 + s1)>()[%[[I]], %[[J]]]
//       CHECK:       memref.store %{{.+}}, %[[X]][%{{.+}}]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//       CHECK:   scf.forall (%[[K:.+]]) in (2) {
//       CHECK:     scf.forall (%[[L:.+]]) in (4) {
//       CHECK:       affine.apply affine_map<()[s0, s1] -> (s0 * 4 + s1)>()[%[[K]], %[[L]]]
//       CHECK:       memref.store %{{.+}}, %[[X]][%{{.+}}]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
func.func @dynamic_count(%x: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xindex>
  scf.forall (%i) in (%n) {
    memref.store %i, %x[%i] : memref<?xindex>
  }
  return
}
// CHECK-LABEL: func @dynamic_count(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0, 0)>()[%[[SIZE]]]
//  CHECK-NEXT:   %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 128)>()[%[[MAX]]]
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (%[[AT]]) {
//       CHECK:     %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (s0 - s1 * 128, 128)>()[%[[MAX]], %[[I]]]
//  CHECK-NEXT:     scf.forall (%[[J:.+]]) in (%[[MIN]]) {
//       CHECK:       affine.apply affine_map<()[s0, s1] -> (s0 * 128 + s1)>()[%[[I]], %[[J]]]
//       CHECK:       memref.store %{{.+}}, %[[X]][%{{.+}}]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// An iteration gets a block from a warp's worth of parallel work on.
func.func @block_or_thread(%x: memref<2x32xindex>) {
  scf.forall (%i) in (2) {
    scf.forall (%j) in (31) {
      memref.store %j, %x[%i, %j] : memref<2x32xindex>
    }
  }
  scf.forall (%i) in (2) {
    scf.forall (%j) in (1) {
      memref.store %j, %x[%i, %j] : memref<2x32xindex>
    }
    scf.forall (%j) in (4) {
      scf.forall (%k) in (8) {
        %at = affine.apply affine_map<(j, k) -> (j * 8 + k)>(%j, %k)
        memref.store %i, %x[%i, %at] : memref<2x32xindex>
      }
    }
  }
  return
}
// CHECK-LABEL: func @block_or_thread(
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.forall (%{{.+}}) in (2) {
//       CHECK:       scf.forall (%{{.+}}) in (31) {
//       CHECK:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (8) {
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// A block of two threads is filled by two iterations, but not by one.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 2}>} {
  func.func @blocks_smaller_than_a_warp(%x: memref<4x2xindex>) {
    scf.forall (%i) in (4) {
      scf.forall (%j) in (2) {
        memref.store %j, %x[%i, %j] : memref<4x2xindex>
      }
    }
    scf.forall (%i) in (4) {
      scf.forall (%j) in (1) {
        memref.store %i, %x[%i, %j] : memref<4x2xindex>
      }
    }
    return
  }
}
// CHECK-LABEL: func @blocks_smaller_than_a_warp(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}
//       CHECK:   scf.forall (%{{.+}}) in (2) {
//       CHECK:     scf.forall (%{{.+}}) in (2) {
//       CHECK:       scf.forall (%{{.+}}) in (1) {
//       CHECK:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// A loop keeps the kind of worker that it was mapped to. One over warps needs a block around it.
func.func @mapped_loops(%x: memref<2x32xindex>) {
  scf.forall (%b) in (2) {
    memref.store %b, %x[%b, %b] : memref<2x32xindex>
  } {mapping = [#gpu.block<x>]}
  scf.forall (%t) in (2) {
    scf.forall (%j) in (32) {
      memref.store %j, %x[%t, %j] : memref<2x32xindex>
    }
  } {mapping = [#gpu.thread<x>]}
  scf.forall (%w) in (2) {
    memref.store %w, %x[%w, %w] : memref<2x32xindex>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @mapped_loops(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2) {
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.forall (%{{.+}}) in (2) {
//       CHECK:       scf.forall (%{{.+}}) in (32) {
//       CHECK:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {
//       CHECK:     } {mapping = [#gpu.warp<x>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// One block takes up to 16 iterations for each of its threads.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 2}>} {
  func.func @too_large_for_one_block(%x: memref<33xindex>, %flag: i1) {
    scf.if %flag {
      scf.forall (%i) in (32) {
        memref.store %i, %x[%i] : memref<33xindex>
      }
    }
    // expected-decline {{may be too large for one block}}
    scf.if %flag {
      scf.forall (%i) in (33) {
        memref.store %i, %x[%i] : memref<33xindex>
      }
    }
    return
  }
}
// CHECK-LABEL: func @too_large_for_one_block(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (32) {
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   scf.if %[[FLAG]] {
//       CHECK:     scf.forall (%{{.+}}) in (17) {
//       CHECK:       scf.forall (%{{.+}}) in (%{{.+}}) {
//       CHECK:       } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:     } {mapping = [#gpu.block<linear_dim_0>]}

// -----
func.func @few_iterations_around_grids(%x: memref<16x2xindex>) {
  // expected-decline {{its few iterations each have work for a whole grid}}
  scf.forall (%i) in (15) {
    scf.forall (%b) in (2) {
      memref.store %b, %x[%i, %b] : memref<16x2xindex>
    } {mapping = [#gpu.block<x>]}
    scf.forall (%j) in (1) {
      memref.store %i, %x[%i, %j] : memref<16x2xindex>
    }
  }
  scf.forall (%i) in (16) {
    scf.forall (%b) in (2) {
      memref.store %i, %x[%i, %b] : memref<16x2xindex>
    } {mapping = [#gpu.block<x>]}
  }
  return
}
// CHECK-LABEL: func @few_iterations_around_grids(
//       CHECK:   scf.for %{{.+}} = %c0 to %c15 step %c1 {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {
//       CHECK:     } {mapping = [#gpu.block<linear_dim_0>]}
//       CHECK:     scf.forall (%{{.+}}) in (1) {
//       CHECK:       scf.forall (%{{.+}}) in (1) {
//       CHECK:       } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:     } {mapping = [#gpu.block<linear_dim_0>]}
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.forall (%{{.+}}) in (16) {
//       CHECK:       scf.forall (%{{.+}}) in (2) {
//       CHECK:       } {mapping = [#gpu.block<x>]}
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// Two iterations are all that this GPU runs at once.
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 2, resident_threads = 128}>} {
  func.func @few_iterations_fill_the_gpu(%x: memref<2x2xindex>) {
    scf.forall (%i) in (2) {
      scf.forall (%b) in (2) {
        memref.store %b, %x[%i, %b] : memref<2x2xindex>
      } {mapping = [#gpu.block<x>]}
    }
    return
  }
}
// CHECK-LABEL: func @few_iterations_fill_the_gpu(
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.forall (%{{.+}}) in (2) {
//       CHECK:       scf.forall (%{{.+}}) in (2) {
//       CHECK:       } {mapping = [#gpu.block<x>]}
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// An empty loop doesn't hide the size of the one in it.
func.func @empty_loop_around_a_large_one(%x: memref<?xindex>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xindex>
  // expected-decline {{may be too large for one block}}
  scf.if %flag {
    scf.forall (%i) in (0) {
      scf.forall (%j) in (%n) {
        memref.store %j, %x[%j] : memref<?xindex>
      }
    }
  }
  return
}
// CHECK-LABEL: func @empty_loop_around_a_large_one(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:   scf.if %[[FLAG]] {
//       CHECK:     } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// A sequential loop passes on the width of what it holds.
func.func @parallel_work_in_a_sequential_loop(%x: memref<2x32xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%i) in (2) {
    scf.for %k = %c0 to %c2 step %c1 {
      scf.forall (%j) in (32) {
        memref.store %k, %x[%i, %j] : memref<2x32xindex>
      }
    }
  }
  return
}
// CHECK-LABEL: func @parallel_work_in_a_sequential_loop(
//       CHECK:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c2 step %c1 {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (32) {
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}
