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

// -----
func.func @bounds_and_steps(%x: memref<12xindex>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.forall (%i) = (2) to (12) step (3) {
      memref.store %i, %x[%i] : memref<12xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @bounds_and_steps(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 * 3 + 2)>()[%[[THREAD]]]
//  CHECK-NEXT:     memref.store %[[AT]], %[[X]][%[[AT]]]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
// The loop that is mapped to x changes fastest, wherever it stands.
func.func @order_of_the_mapping(%x: memref<2x3xindex>) {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c6, %sy = %c1, %sz = %c1) {
    scf.forall (%i, %j) in (2, 3) {
      memref.store %i, %x[%i, %j] : memref<2x3xindex>
    } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @order_of_the_mapping(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     %[[REMAINDER:.+]] = arith.remui %[[THREAD]], %c2
//  CHECK-NEXT:     %[[QUOTIENT:.+]] = arith.divui %[[THREAD]], %c2
//  CHECK-NEXT:     memref.store %[[REMAINDER]], %[[X]][%[[REMAINDER]], %[[QUOTIENT]]]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
func.func @unit_loops_need_no_division(%x: memref<1x4x1xindex>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.forall (%i, %j, %k) in (1, 4, 1) {
      memref.store %j, %x[%i, %j, %k] : memref<1x4x1xindex>
    } {mapping = [#gpu.thread<z>, #gpu.thread<y>, #gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @unit_loops_need_no_division(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     memref.store %[[THREAD]], %[[X]][%c0, %[[THREAD]], %c0_{{[0-9]+}}]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
// Two threads test the 128 positions that the loop may have, but count them where it may have one more.
func.func @bounded_tails(%x: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %x, %c0 : memref<?xindex>
  %short = affine.min affine_map<(n) -> (n, 128)>(%n)
  %long = affine.min affine_map<(n) -> (n, 129)>(%n)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (%short) {
      memref.store %i, %x[%i] : memref<?xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.barrier
    scf.forall (%i) in (%long) {
      memref.store %n, %x[%i] : memref<?xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @bounded_tails(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 128)>(%[[SIZE]])
//  CHECK-NEXT:   %[[MIN2:.+]] = affine.min affine_map<(d0) -> (d0, 129)>(%[[SIZE]])
//  CHECK-NEXT:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     scf.for %[[STEP:.+]] = %[[THREAD]] to %c128 step %c2_{{[0-9]+}} {
//  CHECK-NEXT:       %[[TEST:.+]] = arith.cmpi slt, %[[STEP]], %[[MIN]]
//  CHECK-NEXT:       scf.if %[[TEST]] {
//  CHECK-NEXT:         memref.store %[[STEP]], %[[X]][%[[STEP]]]
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0, 0)>()[%[[MIN2]]]
//       CHECK:     scf.for %[[STEP2:.+]] = %[[THREAD]] to %[[MAX]] step %c2_{{[0-9]+}} {
//  CHECK-NEXT:       memref.store %[[SIZE]], %[[X]][%[[STEP2]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
// Only the loop whose end is not known needs a test.
func.func @one_of_two_loops_has_a_tail(%x: memref<4x?xindex>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %x, %c1 : memref<4x?xindex>
  %tail = affine.min affine_map<(n) -> (n, 1)>(%n)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.forall (%i, %j) in (4, %tail) {
      memref.store %i, %x[%i, %j] : memref<4x?xindex>
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @one_of_two_loops_has_a_tail(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c1
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 1)>(%[[SIZE]])
//  CHECK-NEXT:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     %[[TEST:.+]] = arith.cmpi slt, %c0, %[[MIN]]
//       CHECK:     scf.if %[[TEST]] {
//  CHECK-NEXT:       memref.store %[[THREAD]], %[[X]][%[[THREAD]], %c0_{{[0-9]+}}]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
func.func @at_most_one_iteration(%x: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<?xindex>
  %tail = affine.min affine_map<(n) -> (n, 1)>(%n)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (%tail) {
      memref.store %n, %x[%i] : memref<?xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @at_most_one_iteration(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 1)>(%[[SIZE]])
//  CHECK-NEXT:   gpu.launch
//       CHECK:     %[[TEST:.+]] = arith.cmpi slt, %c0_{{[0-9]+}}, %[[MIN]]
//       CHECK:     scf.if %[[TEST]] {
//  CHECK-NEXT:       memref.store %[[SIZE]], %[[X]][%c0_{{[0-9]+}}]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
// With either unknown, the count has no bound.
func.func @dynamic_start_or_step(%x: memref<8xindex>, %y: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %y, %c0 : memref<?xi8>
  %step = arith.addi %n, %c1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.forall (%i) = (%n) to (8) step (1) {
      memref.store %i, %x[%i] : memref<8xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.barrier
    scf.forall (%i) = (0) to (8) step (%step) {
      memref.store %n, %x[%i] : memref<8xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @dynamic_start_or_step(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[Y]], %c0
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[SIZE]], %c1
//  CHECK-NEXT:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     %[[MAX:.+]] = affine.max affine_map<()[s0] -> (-s0 + 8, 0)>()[%[[SIZE]]]
//       CHECK:     scf.for %[[STEP:.+]] = %[[THREAD]] to %[[MAX]] step %c4_{{[0-9]+}} {
//  CHECK-NEXT:       %[[AT:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[SIZE]], %[[STEP]]]
//  CHECK-NEXT:       memref.store %[[AT]], %[[X]][%[[AT]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.barrier
//       CHECK:     %[[MAX2:.+]] = affine.max affine_map<()[s0] -> (8 ceildiv s0, 0)>()[%[[SUM]]]
//       CHECK:     scf.for %[[STEP2:.+]] = %[[THREAD]] to %[[MAX2]] step %c4_{{[0-9]+}} {
//       CHECK:       affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%[[STEP2]], %[[SUM]]]
//       CHECK:       memref.store %[[SIZE]], %[[X]][%{{.+}}]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
// Two counts below zero must not multiply to one above it, and no thread may divide by a count of 0.
func.func @ends_before_it_starts(%x: memref<8x8xindex>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.forall (%i, %j) = (4, 4) to (2, 2) step (1, 1) {
      memref.store %i, %x[%i, %j] : memref<8x8xindex>
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @ends_before_it_starts(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     scf.for %[[STEP:.+]] = %[[THREAD]] to %c0_{{[0-9]+}} step %c4_{{[0-9]+}} {
//       CHECK:       %[[REMAINDER:.+]] = arith.remui %[[STEP]], %c0_{{[0-9]+}}
//  CHECK-NEXT:       %[[QUOTIENT:.+]] = arith.divui %[[STEP]], %c0_{{[0-9]+}}
//  CHECK-NEXT:       %[[AT:.+]] = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%[[REMAINDER]]]
//  CHECK-NEXT:       %[[AT2:.+]] = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%[[QUOTIENT]]]
//  CHECK-NEXT:       memref.store %[[AT2]], %[[X]][%[[AT2]], %[[AT]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
func.func @warps_and_lanes_take_turns(%x: memref<3x33xindex>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    scf.forall (%w) in (3) {
      scf.forall (%i) in (33) {
        memref.store %i, %x[%w, %i] : memref<3x33xindex>
      } {mapping = [#gpu.lane<linear_dim_0>]}
    } {mapping = [#gpu.warp<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @warps_and_lanes_take_turns(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     %[[QUOTIENT:.+]] = arith.divui %[[THREAD]], %c32
//       CHECK:     scf.for %[[STEP:.+]] = %[[QUOTIENT]] to %c3 step %c2 {
//       CHECK:       %[[REMAINDER:.+]] = arith.remui %[[THREAD]], %c32_{{[0-9]+}}
//       CHECK:       scf.for %[[STEP2:.+]] = %[[REMAINDER]] to %c33 step %c32_{{[0-9]+}} {
//  CHECK-NEXT:         memref.store %[[STEP2]], %[[X]][%[[STEP]], %[[STEP2]]]
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
func.func @blocks_of_other_shapes(%x: memref<4xindex>, %y: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c2, %sz = %c1) {
    // expected-decline {{the block is not one row}}
    scf.forall (%i) in (4) {
      memref.store %i, %x[%i] : memref<4xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  %n = memref.dim %y, %c0 : memref<?xi8>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    // expected-decline {{a known number of threads}}
    scf.forall (%i) in (4) {
      memref.store %i, %x[%i] : memref<4xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @blocks_of_other_shapes(
//       CHECK:     scf.forall (%{{.+}}) in (4) {
//       CHECK:     scf.forall (%{{.+}}) in (4) {

// -----
func.func @loop_over_blocks_stays(%x: memref<4xindex>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%b) in (4) {
      memref.store %b, %x[%b] : memref<4xindex>
    } {mapping = [#gpu.block<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @loop_over_blocks_stays(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:     scf.forall (%[[I:.+]]) in (4) {
//  CHECK-NEXT:       memref.store %[[I]], %[[X]][%[[I]]]
//  CHECK-NEXT:     } {mapping = [#gpu.block<x>]}
