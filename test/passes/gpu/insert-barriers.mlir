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

// -----
// A kernel with no mapped loop has one thread.
func.func @one_thread(%x: memref<index>) {
  scf.forall (%b) in (1) {
    %a = memref.load %x[] : memref<index>
    memref.store %b, %x[] : memref<index>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @one_thread(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:     memref.load %[[X]][]
//  CHECK-NEXT:     memref.store %{{.+}}, %[[X]][]

// -----
// The barrier after the first store also covers it for the second load. Two loads need none.
func.func @one_barrier_covers_all_before_it(%out: memref<2xindex>) {
  %x = memref.alloc() : memref<index>
  %y = memref.alloc() : memref<index>
  scf.forall (%b) in (1) {
    scf.forall (%i) in (1) {
      memref.store %i, %x[] : memref<index>
      memref.store %i, %y[] : memref<index>
    } {mapping = [#gpu.thread<x>]}
    %a = memref.load %x[] : memref<index>
    %c = memref.load %y[] : memref<index>
    %d = memref.load %y[] : memref<index>
    scf.forall (%i) in (1) {
      memref.store %a, %x[] : memref<index>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @one_barrier_covers_all_before_it(
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %{{.+}}[]
//  CHECK-NEXT:     memref.load %{{.+}}[]
//  CHECK-NEXT:     memref.load %{{.+}}[]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// A barrier for one warp doesn't order the block.
func.func @barriers_that_are_there(%x: memref<2xindex>) {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (2) {
      memref.store %i, %x[%i] : memref<2xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.barrier
    %a = memref.load %x[%b] : memref<2xindex>
    gpu.barrier scope <subgroup>
    scf.forall (%i) in (2) {
      memref.store %a, %x[%i] : memref<2xindex>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @barriers_that_are_there(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:     gpu.barrier scope <subgroup>
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// Without an else, the barrier in the branch may not have run.
func.func @branch_may_be_skipped(%x: memref<2xindex>, %flag: i1) {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (2) {
      memref.store %i, %x[%i] : memref<2xindex>
    } {mapping = [#gpu.thread<x>]}
    scf.if %flag {
      gpu.barrier
    }
    %a = memref.load %x[%b] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @branch_may_be_skipped(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[X]][%{{.+}}]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
func.func @barrier_in_both_branches(%x: memref<2xindex>, %flag: i1) {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (2) {
      memref.store %i, %x[%i] : memref<2xindex>
    } {mapping = [#gpu.thread<x>]}
    scf.if %flag {
      gpu.barrier
    } else {
      gpu.barrier
    }
    %a = memref.load %x[%b] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @barrier_in_both_branches(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:     }
//  CHECK-NEXT:     memref.load %[[X]][%{{.+}}]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// One branch never follows the other, but what comes after follows both.
func.func @writes_in_branches(%x: memref<2xindex>, %flag: i1) {
  scf.forall (%b) in (1) {
    scf.if %flag {
      scf.forall (%i) in (2) {
        memref.store %i, %x[%i] : memref<2xindex>
      } {mapping = [#gpu.thread<x>]}
    } else {
      %a = memref.load %x[%b] : memref<2xindex>
    }
    %c = memref.load %x[%b] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @writes_in_branches(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (2) {
//       CHECK:       } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// The next trip starts after the barrier that ends this one. The load after the loop may follow no trip at all.
func.func @loop_that_ends_in_a_barrier(%x: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %y = memref.alloc() : memref<2xindex>
  scf.forall (%b) in (1) {
    scf.forall (%i) in (2) {
      memref.store %i, %y[%i] : memref<2xindex>
    } {mapping = [#gpu.thread<x>]}
    scf.for %k = %c0 to %c2 step %c1 {
      scf.forall (%i) in (2) {
        memref.store %k, %x[%i] : memref<2xindex>
      } {mapping = [#gpu.thread<x>]}
      gpu.barrier
    }
    %a = memref.load %y[%b] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @loop_that_ends_in_a_barrier(
//       CHECK:   scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c2 step %c1 {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (2) {
//       CHECK:       } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %{{.+}}[%[[I]]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
func.func @after_the_last_trip(%x: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%b) in (1) {
    scf.for %k = %c0 to %c2 step %c1 {
      scf.forall (%i) in (2) {
        memref.store %k, %x[%i] : memref<2xindex>
      } {mapping = [#gpu.thread<x>]}
    }
    %a = memref.load %x[%b] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @after_the_last_trip(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c2 step %c1 {
//  CHECK-NEXT:       gpu.barrier
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (2) {
//       CHECK:       } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// What one thread does in turn needs no barrier, and its own temporary is nobody else's.
func.func @within_a_thread(%x: memref<2xindex> {bufferization.writable = false}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%b) in (1) {
    scf.for %k = %c0 to %c2 step %c1 {
      scf.forall (%i) in (2) {
        %own = memref.alloca() : memref<index>
        memref.store %k, %own[] : memref<index>
        %a = memref.load %own[] : memref<index>
      } {mapping = [#gpu.thread<x>]}
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @within_a_thread(
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.for %[[STEP:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:         %[[BUFFER:.+]] = memref.alloca() : memref<index>
//  CHECK-NEXT:         memref.store %[[STEP]], %[[BUFFER]][]
//  CHECK-NEXT:         memref.load %[[BUFFER]][]
//  CHECK-NEXT:       } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// Two globals are apart, but two names of one are not, and an argument may be either.
memref.global "private" @first : memref<index> = dense<0>
memref.global "private" @second : memref<index> = dense<0>
func.func @globals(%x: memref<index>) {
  %first = memref.get_global @first : memref<index>
  %again = memref.get_global @first : memref<index>
  %second = memref.get_global @second : memref<index>
  scf.forall (%b) in (1) {
    scf.forall (%i) in (1) {
      memref.store %i, %first[] : memref<index>
    } {mapping = [#gpu.thread<x>]}
    %a = memref.load %second[] : memref<index>
    %c = memref.load %again[] : memref<index>
    scf.forall (%i) in (1) {
      memref.store %a, %x[] : memref<index>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @globals(
//  CHECK-NEXT:   memref.get_global @first : memref<index>
//  CHECK-NEXT:   %[[GLOBAL:.+]] = memref.get_global @first : memref<index>
//  CHECK-NEXT:   %[[GLOBAL2:.+]] = memref.get_global @second : memref<index>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     memref.load %[[GLOBAL2]][]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[GLOBAL]][]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// Choosing a buffer, or asking for its size, touches nothing. What was chosen may be any buffer.
func.func @chosen_buffer(%other: memref<2xindex>, %flag: i1) {
  %x = memref.alloc() : memref<2xindex>
  scf.forall (%b) in (1) {
    scf.forall (%i) in (2) {
      memref.store %i, %x[%i] : memref<2xindex>
    } {mapping = [#gpu.thread<x>]}
    %size = memref.dim %x, %b : memref<2xindex>
    %address = memref.extract_aligned_pointer_as_index %x : memref<2xindex> -> index
    %either = scf.if %flag -> memref<2xindex> {
      scf.yield %x : memref<2xindex>
    } else {
      scf.yield %other : memref<2xindex>
    }
    %a = memref.load %either[%b] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @chosen_buffer(
//  CHECK-SAME:     %[[OTHER:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc() : memref<2xindex>
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     memref.dim %[[BUFFER]], %{{.+}}
//  CHECK-NEXT:     memref.extract_aligned_pointer_as_index %[[BUFFER]] : memref<2xindex> -> index
//  CHECK-NEXT:     %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (memref<2xindex>) {
//  CHECK-NEXT:       scf.yield %[[BUFFER]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[OTHER]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[CHOICE]][%{{.+}}]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// A copy and a structured op write only their destination.
func.func @sources_are_only_read(%x: memref<2xf32>) {
  %y = memref.alloc() : memref<2xf32>
  %z = memref.alloc() : memref<2xf32>
  scf.forall (%b) in (1) {
    scf.forall (%i) in (1) {
      memref.copy %x, %y : memref<2xf32> to memref<2xf32>
    } {mapping = [#gpu.thread<x>]}
    %a = memref.load %x[%b] : memref<2xf32>
    %c = memref.load %y[%b] : memref<2xf32>
    scf.forall (%i) in (1) {
      linalg.copy ins(%x : memref<2xf32>) outs(%z : memref<2xf32>)
    } {mapping = [#gpu.thread<x>]}
    %d = memref.load %x[%b] : memref<2xf32>
    %e = memref.load %z[%b] : memref<2xf32>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @sources_are_only_read(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   %[[BUFFER2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (1) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[BUFFER]][%[[I]]]
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     memref.load %[[X]][%[[I]]]
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.load %[[BUFFER2]][%[[I]]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// A global that a thread names for itself is still everyone's.
memref.global "private" @count : memref<index> = dense<0>
func.func @global_named_by_a_thread() {
  scf.forall (%b) in (1) {
    scf.forall (%i) in (1) {
      %own = memref.get_global @count : memref<index>
      memref.store %i, %own[] : memref<index>
    } {mapping = [#gpu.thread<x>]}
    %count = memref.get_global @count : memref<index>
    %a = memref.load %count[] : memref<index>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @global_named_by_a_thread(
//       CHECK:     } {mapping = [#gpu.thread<x>]}
//       CHECK:     gpu.barrier
//  CHECK-NEXT:     memref.load %{{.+}}[]
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}

// -----
// Neither passing a buffer from trip to trip nor freeing it touches its elements.
func.func @buffer_is_only_named(%y: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.forall (%b) in (1) {
    %x = memref.alloc() : memref<index>
    scf.forall (%i) in (1) {
      memref.store %i, %x[] : memref<index>
    } {mapping = [#gpu.thread<x>]}
    %same = scf.for %k = %c0 to %c1 step %c1 iter_args(%buffer = %x) -> memref<index> {
      memref.store %k, %y[] : memref<index>
      scf.yield %buffer : memref<index>
    }
    memref.dealloc %x : memref<index>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @buffer_is_only_named(
//  CHECK-SAME:     %[[Y:[a-z0-9]+]]:
//       CHECK:       memref.store %{{.+}}, %{{.+}}[]
//  CHECK-NEXT:     } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:     scf.for %[[STEP:.+]] = %c0 to %c1 step %c1 iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (memref<index>) {
//  CHECK-NEXT:       memref.store %[[STEP]], %[[Y]][]
//  CHECK-NEXT:       scf.yield %[[CARRIED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     memref.dealloc %{{.+}}
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>]}
