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

// -----
// Of two nested loops the longer gets the threads, and of two equal ones the outer.
func.func @longer_loop_inside(%x: memref<4x4xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (3) {
      scf.forall (%j) in (4) {
        memref.store %i, %x[%i, %j] : memref<4x4xindex>
      }
    }
    scf.forall (%i) in (4) {
      scf.forall (%j) in (4) {
        memref.store %j, %x[%i, %j] : memref<4x4xindex>
      }
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @longer_loop_inside(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.for %[[STEP:.+]] = %c0 to %c3 step %c1 {
//  CHECK-NEXT:       scf.forall (%[[I:.+]]) in (4) {
//  CHECK-NEXT:         memref.store %[[STEP]], %[[X]][%[[STEP]], %[[I]]]
//  CHECK-NEXT:       } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.forall (%[[J:.+]]) in (4) {
//       CHECK:       scf.for %[[STEP2:.+]] = %c0_{{[0-9]+}} to %c4 step %c1_{{[0-9]+}} {
//  CHECK-NEXT:         memref.store %[[STEP2]], %[[X]][%[[J]], %[[STEP2]]]
//  CHECK-NEXT:       }
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// A loop that was meant for threads gets them, whatever is around it or in it.
func.func @mapped_loop_wins(%x: memref<4x2x3xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (4) {
      scf.forall (%j) in (2) {
        scf.forall (%k) in (3) {
          memref.store %i, %x[%i, %j, %k] : memref<4x2x3xindex>
        }
      } {mapping = [#gpu.thread<x>]}
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @mapped_loop_wins(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.for %[[STEP:.+]] = %c0 to %c4 step %c1 {
//  CHECK-NEXT:       scf.forall (%[[I:.+]]) in (2) {
//       CHECK:         scf.for %[[STEP2:.+]] = %c0_{{[0-9]+}} to %c3 step %c1_{{[0-9]+}} {
//  CHECK-NEXT:           memref.store %[[STEP]], %[[X]][%[[STEP]], %[[I]], %[[STEP2]]]
//  CHECK-NEXT:         }
//  CHECK-NEXT:       } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
func.func @only_one_of_the_inner_loops_is_longer(%x: memref<3x4xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (3) {
      scf.forall (%j) in (2) {
        memref.store %j, %x[%i, %j] : memref<3x4xindex>
      }
      scf.forall (%j) in (4) {
        memref.store %i, %x[%i, %j] : memref<3x4xindex>
      }
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @only_one_of_the_inner_loops_is_longer(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//       CHECK:     scf.for %{{.+}} = %c0 to %c3 step %c1 {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (2) {
//       CHECK:       } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (4) {
//       CHECK:       } {mapping = [#gpu.thread<linear_dim_0>]}
//       CHECK:   } {mapping = [#gpu.block<x>]}

// -----
func.func @keeps_the_order_of_a_mapping(%x: memref<2x3xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%i, %j) in (2, 3) {
      memref.store %i, %x[%i, %j] : memref<2x3xindex>
    } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @keeps_the_order_of_a_mapping(
//       CHECK:     } {mapping = [#gpu.thread<linear_dim_0>, #gpu.thread<linear_dim_1>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// Within a warp, only lanes are left.
func.func @warps_within_a_warp(%x: memref<2x3xindex>, %y: memref<2xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%w) in (2) {
      memref.store %w, %y[%w] : memref<2xindex>
      scf.forall (%i) in (3) {
        memref.store %i, %x[%w, %i] : memref<2x3xindex>
      } {mapping = [#gpu.warp<x>]}
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @warps_within_a_warp(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:         memref.store %[[I]], %[[Y]][%[[I]]]
//  CHECK-NEXT:       } {mapping = [#gpu.lane<linear_dim_0>]}
//  CHECK-NEXT:       scf.forall (%[[J:.+]]) in (3) {
//  CHECK-NEXT:         memref.store %[[J]], %[[X]][%[[I]], %[[J]]]
//  CHECK-NEXT:       } {mapping = [#gpu.lane<linear_dim_0>]}
//  CHECK-NEXT:     } {mapping = [#gpu.warp<x>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// Neighbouring writes share a guard. A read needs none, even if nothing uses it.
func.func @runs_of_writes(%x: memref<4xindex>, %y: memref<index>, %z: memref<index>) {
  scf.forall (%b) in (1) {
    memref.store %b, %y[] : memref<index>
    memref.store %b, %z[] : memref<index>
    %unused = memref.load %y[] : memref<index>
    memref.copy %y, %z : memref<index> to memref<index>
    scf.forall (%i) in (4) {
      memref.store %i, %x[%i] : memref<4xindex>
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @runs_of_writes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]: {{[^%]+}}, %[[Z:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:       memref.store %[[I]], %[[Y]][]
//  CHECK-NEXT:       memref.store %[[I]], %[[Z]][]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:     memref.load %[[Y]][]
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:       memref.copy %[[Y]], %[[Z]]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:     scf.forall (%[[J:.+]]) in (4) {
//  CHECK-NEXT:       memref.store %[[J]], %[[X]][%[[J]]]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// All threads need the sum, and all must reach the mapped loop. The last loop is guarded as a whole.
func.func @writes_in_control_flow(%x: memref<2xindex>, %y: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%b) in (1) {
    %sum = scf.for %k = %c0 to %c2 step %c1 iter_args(%total = %c1) -> index {
      memref.store %total, %y[%k] : memref<2xindex>
      %next = arith.addi %total, %k : index
      scf.yield %next : index
    }
    scf.for %k = %c0 to %c2 step %c1 {
      memref.store %k, %y[%k] : memref<2xindex>
      scf.forall (%i) in (2) {
        memref.store %sum, %x[%i] : memref<2xindex>
      }
    }
    scf.for %k = %c0 to %c2 step %c1 {
      memref.store %sum, %y[%k] : memref<2xindex>
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @writes_in_control_flow(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     %[[LOOP:.+]] = scf.for %[[STEP:.+]] = %c0 to %c2 step %c1 iter_args(%[[CARRIED:.+]] = %c1) -> (index) {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:         memref.store %[[CARRIED]], %[[Y]][%[[STEP]]]
//  CHECK-NEXT:       } {mapping = [#gpu.thread<linear_dim_0>]}
//       CHECK:     scf.for %[[STEP2:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:         memref.store %[[STEP2]], %[[Y]][%[[STEP2]]]
//  CHECK-NEXT:       } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:       scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:         memref.store %[[LOOP]], %[[X]][%[[I]]]
//  CHECK-NEXT:       } {mapping = [#gpu.thread<linear_dim_0>]}
//       CHECK:     scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:       scf.for %[[STEP3:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:         memref.store %[[LOOP]], %[[Y]][%[[STEP3]]]
//       CHECK:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
func.func @branch_that_reads_and_writes(%x: memref<2xindex>, %y: memref<index>, %flag: i1) {
  scf.forall (%b) in (1) {
    scf.if %flag {
      %a = memref.load %x[%b] : memref<2xindex>
      memref.store %a, %y[] : memref<index>
    }
    scf.forall (%i) in (2) {
      memref.store %i, %x[%i] : memref<2xindex>
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @branch_that_reads_and_writes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:       scf.if %[[FLAG]] {
//  CHECK-NEXT:         %[[LOAD:.+]] = memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:         memref.store %[[LOAD]], %[[Y]][]
//  CHECK-NEXT:       }
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:     scf.forall (%[[J:.+]]) in (2) {
//  CHECK-NEXT:       memref.store %[[J]], %[[X]][%[[J]]]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}
