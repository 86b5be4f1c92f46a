// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --form-kernels %s | filecheck %s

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

// -----
// Arithmetic and static allocations move ahead of the kernel, unless they need one of its values.
func.func @host_runs_ahead(%x: memref<index>, %n: index) -> (memref<index>, index) {
  memref.store %n, %x[] : memref<index>
  %twice = arith.addi %n, %n : index
  %y = memref.alloc() : memref<index>
  %a = memref.load %x[] : memref<index>
  %sum = arith.addi %a, %twice : index
  memref.store %sum, %y[] : memref<index>
  return %y, %twice : memref<index>, index
}
// CHECK-LABEL: func @host_runs_ahead(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[N]], %[[N]]
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc() : memref<index>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.store %[[N]], %[[X]][]
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][]
//  CHECK-NEXT:     %[[SUM2:.+]] = arith.addi %[[LOAD]], %[[SUM]]
//  CHECK-NEXT:     memref.store %[[SUM2]], %[[BUFFER]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   return %[[BUFFER]], %[[SUM]]

// -----
// The allocation stays behind the check of its size.
func.func @dynamic_allocation(%x: memref<?xindex>, %y: memref<index>) -> memref<?xindex> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xindex>
  memref.store %n, %y[] : memref<index>
  %fits = arith.cmpi sge, %n, %c0 : index
  cf.assert %fits, "the size is negative"
  %z = memref.alloc(%n) : memref<?xindex>
  memref.copy %x, %z : memref<?xindex> to memref<?xindex>
  return %z : memref<?xindex>
}
// CHECK-LABEL: func @dynamic_allocation(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:   %[[TEST:.+]] = arith.cmpi sge, %[[SIZE]], %c0
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.store %[[SIZE]], %[[Y]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   cf.assert %[[TEST]], "the size is negative"
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc(%[[SIZE]]) : memref<?xindex>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.copy %[[X]], %[[BUFFER]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   return %[[BUFFER]]

// -----
// A load before the first write joins the kernel, and so needs no copy to the host. One after the last write doesn't.
func.func @loads_around_a_write(%x: memref<index>, %y: memref<index>, %flag: i1) -> index {
  cf.assert %flag, "the flag is off"
  %a = memref.load %x[] : memref<index>
  memref.store %a, %y[] : memref<index>
  %b = memref.load %x[] : memref<index>
  return %b : index
}
// CHECK-LABEL: func @loads_around_a_write(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   cf.assert %[[FLAG]], "the flag is off"
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[Y]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[X]][]
//  CHECK-NEXT:   return %[[LOAD2]]

// -----
// A branch without buffers is the host's.
func.func @pure_branch(%n: index, %flag: i1) -> index {
  %r = scf.if %flag -> index {
    %twice = arith.addi %n, %n : index
    scf.yield %twice : index
  } else {
    scf.yield %n : index
  }
  return %r : index
}
// CHECK-LABEL: func @pure_branch(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (index) {
//       CHECK:   return %[[CHOICE]]

// -----
// The branch uses a value of the kernel, though it is no operand, and so can't move ahead.
func.func @branch_between_writes(%x: memref<index>, %n: index, %flag: i1) {
  %a = memref.load %x[] : memref<index>
  %r = scf.if %flag -> index {
    scf.yield %a : index
  } else {
    scf.yield %n : index
  }
  memref.store %r, %x[] : memref<index>
  return
}
// CHECK-LABEL: func @branch_between_writes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.load %[[X]][]
//  CHECK-NEXT:     %[[CHOICE:.+]] = scf.if %[[FLAG]] -> (index) {
//       CHECK:     memref.store %[[CHOICE]], %[[X]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// Uses in the kernel keep the value itself.
func.func @gives_a_vector(%x: memref<4xf32>) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = vector.load %x[%c0] : memref<4xf32>, vector<2xf32>
  vector.store %v, %x[%c2] : memref<4xf32>, vector<2xf32>
  return %v : vector<2xf32>
}
// CHECK-LABEL: func @gives_a_vector(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<2xf32>
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     %[[LOAD:.+]] = vector.load %[[X]][%c0]
//  CHECK-NEXT:     vector.store %[[LOAD]], %[[X]][%c2]
//  CHECK-NEXT:     vector.transfer_write %[[LOAD]], %[[BUFFER]][%c0_{{[0-9]+}}]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   %[[POISON:.+]] = ub.poison : f32
//  CHECK-NEXT:   %[[READ:.+]] = vector.transfer_read %[[BUFFER]][%c0_{{[0-9]+}}], %[[POISON]]
//  CHECK-NEXT:   memref.dealloc %[[BUFFER]]
//  CHECK-NEXT:   return %[[READ]]

// -----
// The host must make the view that the last loop uses, so the kernel before it ends there.
func.func @view_ends_a_kernel(%at: memref<index>, %x: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %c1, %at[] : memref<index>
  %offset = memref.load %at[] : memref<index>
  %view = memref.subview %x[%offset] [2] [1] : memref<4xindex> to memref<2xindex, strided<[1], offset: ?>>
  memref.store %c0, %at[] : memref<index>
  scf.forall (%i) in (2) {
    memref.store %i, %view[%i] : memref<2xindex, strided<[1], offset: ?>>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @view_ends_a_kernel(
//  CHECK-SAME:     %[[AT:[a-z0-9]+]]: {{[^%]+}}, %[[X:[a-z0-9]+]]:
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<index>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.store %c1, %[[AT]][]
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[AT]][]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[BUFFER]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[BUFFER]][]
//  CHECK-NEXT:   memref.dealloc %[[BUFFER]]
//  CHECK-NEXT:   %[[VIEW:.+]] = memref.subview %[[X]][%[[LOAD2]]] [2] [1]
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.store %c0, %[[AT]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:     memref.store %[[I]], %[[VIEW]][%[[I]]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
func.func @only_a_load_before_the_view(%at: memref<index>, %x: memref<4xindex>) {
  %c1 = arith.constant 1 : index
  %any = memref.load %at[] : memref<index>
  %offset = arith.andi %any, %c1 : index
  %view = memref.subview %x[%offset] [2] [1] : memref<4xindex> to memref<2xindex, strided<[1], offset: ?>>
  memref.store %c1, %at[] : memref<index>
  scf.forall (%i) in (2) {
    memref.store %i, %view[%i] : memref<2xindex, strided<[1], offset: ?>>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @only_a_load_before_the_view(
//  CHECK-SAME:     %[[AT:[a-z0-9]+]]: {{[^%]+}}, %[[X:[a-z0-9]+]]:
//       CHECK:   %[[LOAD:.+]] = memref.load %[[AT]][]
//  CHECK-NEXT:   %[[BOTH:.+]] = arith.andi %[[LOAD]], %c1
//  CHECK-NEXT:   %[[VIEW:.+]] = memref.subview %[[X]][%[[BOTH]]] [2] [1]
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.store %c1, %[[AT]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:     memref.store %[[I]], %[[VIEW]][%[[I]]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// Only the host knows where a global is.
memref.global "private" @table : memref<2xindex> = dense<[3, 5]>
func.func @globals_are_passed(%x: memref<2xindex>, %flag: i1) {
  scf.forall (%i) in (2) {
    %table = memref.get_global @table : memref<2xindex>
    %a = memref.load %table[%i] : memref<2xindex>
    memref.store %a, %x[%i] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  scf.if %flag {
    %table = memref.get_global @table : memref<2xindex>
    memref.copy %table, %x : memref<2xindex> to memref<2xindex>
  }
  return
}
// CHECK-LABEL: func @globals_are_passed(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[GLOBAL:.+]] = memref.get_global @table : memref<2xindex>
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[GLOBAL]][%[[I]]]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[X]][%[[I]]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   %[[GLOBAL2:.+]] = memref.get_global @table : memref<2xindex>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       memref.copy %[[GLOBAL2]], %[[X]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
func.func @call_in_a_parallel_loop(%x: memref<2xindex>) {
  // expected-decline {{only the host can run 'func.call'}}
  scf.forall (%i) in (2) {
    memref.store %i, %x[%i] : memref<2xindex>
    %r = func.call @same(%i) : (index) -> index
  }
  return
}
// CHECK-LABEL: func @call_in_a_parallel_loop(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   scf.for %[[STEP:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:       memref.store %[[STEP]], %[[X]][%[[STEP]]]
//  CHECK-NEXT:     } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:     func.call @same(%[[STEP]]) : (index) -> index
//  CHECK-NEXT:   }
func.func private @same(%i: index) -> index {
  return %i : index
}

// -----
// A launch is a kernel already.
func.func @launch_stays(%x: memref<index>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %tx, %x[] : memref<index>
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @launch_stays(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//  CHECK-NEXT:     memref.store %[[THREAD]], %[[X]][]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
func.func @chooses_a_buffer(%x: memref<index>, %y: memref<index>, %n: index, %flag: i1) -> (index, memref<index>) {
  // expected-decline {{it gives a buffer}}
  %r:2 = scf.if %flag -> (index, memref<index>) {
    memref.store %n, %x[] : memref<index>
    scf.yield %n, %x : index, memref<index>
  } else {
    scf.yield %n, %y : index, memref<index>
  }
  return %r#0, %r#1 : index, memref<index>
}
// CHECK-LABEL: func @chooses_a_buffer(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[N:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   %{{.+}}:2 = scf.if %[[FLAG]] -> (index, memref<index>) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:       memref.store %[[N]], %[[X]][]
//  CHECK-NEXT:     } {mapping = [#gpu.block<linear_dim_0>]}

// -----
func.func @frees_a_buffer(%flag: i1) {
  %x = memref.alloc() : memref<index>
  // expected-decline {{a buffer outlives the block that allocates it}}
  scf.if %flag {
    memref.dealloc %x : memref<index>
  } else {
    memref.dealloc %x : memref<index>
  }
  return
}
// CHECK-LABEL: func @frees_a_buffer(
//  CHECK-SAME:     %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc() : memref<index>
//  CHECK-NEXT:   scf.if %[[FLAG]] {
//  CHECK-NEXT:     memref.dealloc %[[BUFFER]]
//       CHECK:     memref.dealloc %[[BUFFER]]

// -----
// One size has a constant bound, and the host can compute the other.
func.func @temporary_with_known_sizes(%x: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (2) {
    %n = memref.dim %x, %c0 : memref<?xindex>
    %t = memref.alloc(%i, %n) : memref<?x?xindex>
    memref.dealloc %t : memref<?x?xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @temporary_with_known_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:     %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:     %[[BUFFER:.+]] = memref.alloc(%[[I]], %[[SIZE]]) : memref<?x?xindex>
//  CHECK-NEXT:     memref.dealloc %[[BUFFER]]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
func.func @size_of_each_iteration(%x: memref<?xindex>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xindex>
  // expected-decline {{the size of a temporary has no bound}}
  scf.forall (%i) in (%n) {
    %size = arith.addi %i, %n : index
    %t = memref.alloca(%size) : memref<?xindex>
  }
  // expected-decline {{the size of a temporary has no bound}}
  scf.forall (%i) in (2) {
    %size = scf.if %flag -> index {
      scf.yield %n : index
    } else {
      scf.yield %i : index
    }
    %t = memref.alloca(%size) : memref<?xindex>
  }
  return
}
// CHECK-LABEL: func @size_of_each_iteration(
//       CHECK:   scf.for %{{.+}} = %c0_{{[0-9]+}} to %{{.+}} step %c1 {
//       CHECK:     memref.alloca(%{{.+}}) : memref<?xindex>
//       CHECK:   scf.for %{{.+}} = %c0_{{[0-9]+}} to %c2 step %c1_{{[0-9]+}} {
//   CHECK-NOT:   scf.forall
//       CHECK:     memref.alloca(%{{.+}}) : memref<?xindex>

// -----
// A branch whose only work is on its own temporary still needs the device.
func.func @temporary_in_a_branch(%n: index, %flag: i1) -> index {
  %r = scf.if %flag -> index {
    %t = memref.alloca() : memref<index>
    memref.store %n, %t[] : memref<index>
    %a = memref.load %t[] : memref<index>
    scf.yield %a : index
  } else {
    scf.yield %n : index
  }
  return %r : index
}
// CHECK-LABEL: func @temporary_in_a_branch(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc() : memref<index>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.if %[[FLAG]] -> (index) {
//  CHECK-NEXT:       memref.alloca() : memref<index>
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}
//       CHECK:   memref.dealloc %[[BUFFER]]
//  CHECK-NEXT:   return %{{.+}}

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @binding_leaves_parallel_loops() {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (2) {
    %offset = arith.addi %c0, %c0 : index
    %x = hal.interface.binding.subspan layout(#layout) binding(0) offset(%offset) : memref<2xindex>
    memref.store %i, %x[%i] : memref<2xindex>
  } {mapping = [#gpu.block<x>]}
  return
}
// CHECK-LABEL: func @binding_leaves_parallel_loops(
//       CHECK:   arith.addi %c0, %c0
//       CHECK:   scf.forall (%[[I:.+]]) in (2) {
//  CHECK-NEXT:     memref.store %[[I]], %{{.+}}[%[[I]]]

// -----
// Taking a binding fails if that is too small, so it must stay under its condition.
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @binding_stays_in_a_branch() {
  %c0 = arith.constant 0 : index
  // expected-decline {{'hal.interface.binding.subspan' can't be done before the kernel starts}}
  scf.forall (%i) in (2) {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      %x = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2xindex>
      memref.store %i, %x[%i] : memref<2xindex>
    }
  }
  return
}
// CHECK-LABEL: func @binding_stays_in_a_branch(
//       CHECK:   scf.for %[[STEP:.+]] = %c0_{{[0-9]+}} to %c2 step %c1 {
//       CHECK:     scf.if %{{.+}} {
//       CHECK:       scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:         memref.store %[[STEP]], %{{.+}}[%[[STEP]]]

// -----
// The kernel gives the host only what that uses, even if it uses the value itself too.
func.func @two_results(%x: memref<index>, %n: index) -> (index, index) {
  %a = memref.load %x[] : memref<index>
  %inner = arith.addi %a, %n : index
  %b = arith.muli %inner, %a : index
  memref.store %b, %x[] : memref<index>
  return %b, %a : index, index
}
// CHECK-LABEL: func @two_results(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc() : memref<index>
//  CHECK-NEXT:   %[[BUFFER2:.+]] = memref.alloc() : memref<index>
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][]
//  CHECK-NEXT:     %[[SUM:.+]] = arith.addi %[[LOAD]], %[[N]]
//  CHECK-NEXT:     %[[PRODUCT:.+]] = arith.muli %[[SUM]], %[[LOAD]]
//  CHECK-NEXT:     memref.store %[[PRODUCT]], %[[X]][]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[BUFFER]][]
//  CHECK-NEXT:     memref.store %[[PRODUCT]], %[[BUFFER2]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[BUFFER2]][]
//  CHECK-NEXT:   memref.dealloc %[[BUFFER2]]
//  CHECK-NEXT:   %[[LOAD3:.+]] = memref.load %[[BUFFER]][]
//  CHECK-NEXT:   memref.dealloc %[[BUFFER]]
//  CHECK-NEXT:   return %[[LOAD2]], %[[LOAD3]]

// -----
func.func private @external()
func.func @nothing_for_the_device() -> index {
  %c1 = arith.constant 1 : index
  return %c1 : index
}
// CHECK-LABEL: func @nothing_for_the_device(
//  CHECK-NEXT:   %[[CONSTANT:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   return %[[CONSTANT]]

// -----
// An address is taken where it stands.
func.func @address_between_writes(%x: memref<index>, %n: index) {
  memref.store %n, %x[] : memref<index>
  %address = memref.extract_aligned_pointer_as_index %x : memref<index> -> index
  memref.store %n, %x[] : memref<index>
  return
}
// CHECK-LABEL: func @address_between_writes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     memref.store %[[N]], %[[X]][]
//  CHECK-NEXT:     memref.extract_aligned_pointer_as_index %[[X]] : memref<index> -> index
//  CHECK-NEXT:     memref.store %[[N]], %[[X]][]
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// The id of a block has no meaning before its kernel starts.
func.func @size_from_a_query(%n: index) {
  // expected-decline {{the size of a temporary has no bound}}
  scf.forall (%i) in (2) {
    %count = gpu.block_id x
    %size = arith.addi %count, %n : index
    %t = memref.alloca(%size) : memref<?xi8>
  }
  return
}
// CHECK-LABEL: func @size_from_a_query(
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// not-runnable: the offset of the binding depends on the iteration
func.func @binding_differs_by_iteration() {
  // expected-decline {{'hal.interface.binding.subspan' can't be done before the kernel starts}}
  scf.forall (%i) = (0) to (8) step (4) {
    %x = hal.interface.binding.subspan layout(#layout) binding(0) offset(%i) : memref<i32, strided<[], offset: ?>>
    %value = arith.index_cast %i : index to i32
    memref.store %value, %x[] : memref<i32, strided<[], offset: ?>>
  }
  return
}
// CHECK-LABEL: func @binding_differs_by_iteration(
//       CHECK:   scf.for %{{.+}} = %c0 to %c8 step %c4 {
//       CHECK:     scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:       memref.store %{{.+}}, %{{.+}}[]

// -----
// Neither branch touches a buffer, but the host can't run a loop over threads or allocate their memory.
func.func @branches_for_the_device(%flag: i1) {
  scf.if %flag {
    scf.forall (%i) in (2) {
    } {mapping = [#gpu.thread<x>]}
  }
  scf.forall (%b) in (2) {
  } {mapping = [#gpu.block<x>]}
  scf.if %flag {
    %t = memref.alloca() : memref<index>
  }
  return
}
// CHECK-LABEL: func @branches_for_the_device(
//  CHECK-SAME:     %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:       } {mapping = [#gpu.thread<x>]}
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.if %[[FLAG]] {
//  CHECK-NEXT:       memref.alloca() : memref<index>
//       CHECK:   } {mapping = [#gpu.block<linear_dim_0>]}

// -----
// The size is the same for each iteration, but a load is not moved before the kernel.
func.func @size_is_loaded(%sizes: memref<i8>) {
  // expected-decline {{the size of a temporary has no bound}}
  scf.forall (%i) in (2) {
    %byte = memref.load %sizes[] : memref<i8>
    %wide = arith.extui %byte : i8 to i64
    %n = arith.index_cast %wide : i64 to index
    %t = memref.alloca(%n) : memref<?xi8>
  }
  return
}
// CHECK-LABEL: func @size_is_loaded(
//  CHECK-SAME:     %[[SIZES:[a-z0-9]+]]:
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     memref.load %[[SIZES]][]
