// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// Nothing runs before or after a launch.
func.func @ends_of_a_launch(%m: memref<index>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    gpu.barrier
    memref.store %tx, %m[] : memref<index>
    gpu.barrier
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @ends_of_a_launch(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//  CHECK-NEXT:     memref.store %[[THREAD]], %[[M]][]
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// A caller may have written the buffer, unless the function is marked as a whole kernel.
func.func @marked_function(%m: memref<index>) attributes {__parallel_region_boundary_for_test} {
  gpu.barrier
  %a = memref.load %m[] : memref<index>
  return
}
// CHECK-LABEL: func @marked_function(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]:
//  CHECK-NEXT:   memref.load %[[M]][]
//  CHECK-NEXT:   return

func.func @separate_buffers(%m: memref<index>, %n: index) {
  %own = memref.alloc() : memref<index>
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %n, %m[] : memref<index>
    gpu.barrier
    memref.store %n, %own[] : memref<index>
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @separate_buffers(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]:
//       CHECK:     memref.store %[[N]], %[[M]][]
//  CHECK-NEXT:     memref.store %[[N]], %{{.+}}[]

// A barrier for one warp neither goes nor stands in for one of the block.
func.func @narrower_barrier(%m: memref<index>, %n: index) attributes {__parallel_region_boundary_for_test} {
  gpu.barrier scope <subgroup>
  memref.store %n, %m[] : memref<index>
  // expected-decline {{may conflict}}
  gpu.barrier
  gpu.barrier scope <subgroup>
  %a = memref.load %m[] : memref<index>
  return
}
// CHECK-LABEL: func @narrower_barrier(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]:
//  CHECK-NEXT:   gpu.barrier scope <subgroup>
//  CHECK-NEXT:   memref.store %[[N]], %[[M]][]
//  CHECK-NEXT:   gpu.barrier
//  CHECK-NEXT:   gpu.barrier scope <subgroup>
//  CHECK-NEXT:   memref.load %[[M]][]
//  CHECK-NEXT:   return

// The members of a named barrier count on each other's arrival.
func.func @named_barrier(%members: i32) attributes {__parallel_region_boundary_for_test} {
  %named = gpu.initialize_named_barrier %members : i32 -> !gpu.named_barrier
  gpu.barrier named(%named : !gpu.named_barrier)
  return
}
// CHECK-LABEL: func @named_barrier(
//  CHECK-SAME:     %[[MEMBERS:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[INITIALIZE_NAMED_BARRIER:.+]] = gpu.initialize_named_barrier %[[MEMBERS]] : i32 -> !gpu.named_barrier
//  CHECK-NEXT:   gpu.barrier named(%[[INITIALIZE_NAMED_BARRIER]] : !gpu.named_barrier)
//  CHECK-NEXT:   return

// The second barrier fences less than the first, so it is the one that goes.
func.func @narrower_fence(%m: memref<index>, %n: index) attributes {__parallel_region_boundary_for_test} {
  memref.store %n, %m[] : memref<index>
  // expected-decline {{may conflict}}
  gpu.barrier
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  %a = memref.load %m[] : memref<index>
  return
}
// CHECK-LABEL: func @narrower_fence(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]:
//  CHECK-NEXT:   memref.store %[[N]], %[[M]][]
//  CHECK-NEXT:   gpu.barrier
//  CHECK-NEXT:   memref.load %[[M]][]
//  CHECK-NEXT:   return

// The store follows the load of the trip before.
func.func @in_a_loop(%m: memref<index>) attributes {__parallel_region_boundary_for_test} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    // expected-decline {{may conflict}}
    gpu.barrier
    memref.store %i, %m[] : memref<index>
  }
  return
}
// CHECK-LABEL: func @in_a_loop(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]:
//       CHECK:   scf.for %[[STEP:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     gpu.barrier
//  CHECK-NEXT:     memref.store %[[STEP]], %[[M]][]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// A branch runs once, so nothing comes before its first barrier.
func.func @in_a_branch(%m: memref<index>, %n: index, %flag: i1) attributes {__parallel_region_boundary_for_test} {
  scf.if %flag {
    gpu.barrier
    memref.store %n, %m[] : memref<index>
  }
  return
}
// CHECK-LABEL: func @in_a_branch(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   scf.if %[[FLAG]] {
//  CHECK-NEXT:     memref.store %[[N]], %[[M]][]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// Neither the loop nor the barrier in it has an effect of its own.
func.func @loop_that_only_reads(%m: memref<index>) attributes {__parallel_region_boundary_for_test} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %a = memref.load %m[] : memref<index>
    gpu.barrier
  }
  return
}
// CHECK-LABEL: func @loop_that_only_reads(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]:
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     memref.load %[[M]][]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// The callee may touch the buffer. After the second call nothing runs that could conflict with it.
func.func @around_calls(%m: memref<index>) attributes {__parallel_region_boundary_for_test} {
  %a = memref.load %m[] : memref<index>
  // expected-decline {{one side of it is not known}}
  gpu.barrier
  func.call @nothing() : () -> ()
  // expected-decline {{one side of it is not known}}
  gpu.barrier
  func.call @nothing() : () -> ()
  gpu.barrier
  return
}
// CHECK-LABEL: func @around_calls(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]:
//  CHECK-NEXT:   memref.load %[[M]][]
//  CHECK-NEXT:   gpu.barrier
//  CHECK-NEXT:   call @nothing() : () -> ()
//  CHECK-NEXT:   gpu.barrier
//  CHECK-NEXT:   call @nothing() : () -> ()
//  CHECK-NEXT:   return
func.func private @nothing() {
  return
}

// The callee may touch more than its argument.
func.func @call_with_a_buffer(%m: memref<index>) attributes {__parallel_region_boundary_for_test} {
  %own = memref.alloca() : memref<index>
  %a = memref.load %m[] : memref<index>
  // expected-decline {{one side of it is not known}}
  gpu.barrier
  func.call @takes(%own) : (memref<index>) -> ()
  return
}
// CHECK-LABEL: func @call_with_a_buffer(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]:
//       CHECK:   memref.load %[[M]][]
//  CHECK-NEXT:   gpu.barrier
//  CHECK-NEXT:   call @takes(%{{.+}}) : (memref<index>) -> ()
func.func private @takes(%m: memref<index>) {
  return
}

// A barrier that fences as much stands in for this one.
func.func @equal_fences(%m: memref<index, #gpu.address_space<workgroup>>, %n: index) attributes {__parallel_region_boundary_for_test} {
  memref.store %n, %m[] : memref<index, #gpu.address_space<workgroup>>
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  // expected-decline {{may conflict}}
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  %a = memref.load %m[] : memref<index, #gpu.address_space<workgroup>>
  return
}
// CHECK-LABEL: func @equal_fences(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]: {{[^%]+}}, %[[N:[a-z0-9]+]]:
//  CHECK-NEXT:   memref.store %[[N]], %[[M]][]
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   memref.load %[[M]][]
//  CHECK-NEXT:   return

// A kernel of a module has no caller.
gpu.module @kernels {
  gpu.func @kernel(%m: memref<index>) kernel {
    gpu.barrier
    %a = memref.load %m[] : memref<index>
    gpu.return
  }
}
// CHECK-LABEL: gpu.func @kernel(
//  CHECK-NEXT:   memref.load

func.func @effect_without_a_buffer(%m: memref<index>, %flag: i1) attributes {__parallel_region_boundary_for_test} {
  %a = memref.load %m[] : memref<index>
  // expected-decline {{one side of it is not known}}
  gpu.barrier
  cf.assert %flag, "the flag is off"
  return
}
// CHECK-LABEL: func @effect_without_a_buffer(
//  CHECK-SAME:     %[[M:[a-z0-9]+]]: {{[^%]+}}, %[[FLAG:[a-z0-9]+]]:
//  CHECK-NEXT:   memref.load %[[M]][]
//  CHECK-NEXT:   gpu.barrier
//  CHECK-NEXT:   cf.assert %[[FLAG]], "the flag is off"
//  CHECK-NEXT:   return

func.func @several_blocks(%m: memref<index>, %n: index) attributes {__parallel_region_boundary_for_test} {
  memref.store %n, %m[] : memref<index>
  cf.br ^next
^next:
  // expected-decline {{one side of it is not known}}
  gpu.barrier
  %a = memref.load %m[] : memref<index>
  return
}
// CHECK-LABEL: func @several_blocks(
//       CHECK:   gpu.barrier

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func", "gpu.func"]} in %root : (!op) -> !op
    %same = transform.iree.eliminate_gpu_barriers %op : (!op) -> !op
    transform.yield
  }
}
