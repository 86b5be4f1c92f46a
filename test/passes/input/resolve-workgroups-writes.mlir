// RUN: tensorc-opt --split-input-file --verify-diagnostics --resolve-workgroups --mlir-print-local-scope %s | filecheck %s

// The offset of a subspan picks the place.
func.func @offset_of_a_subspan(%x: f32) {
  %whole = hal.interface.binding.subspan binding(0) : memref<2xf32>
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %offset = affine.apply affine_map<()[id] -> (id * 4)>()[%id]
  %own = hal.interface.binding.subspan binding(0) offset(%offset) : memref<f32, strided<[], offset: ?>>
  memref.store %x, %own[] : memref<f32, strided<[], offset: ?>>
  return
}
// CHECK-LABEL: func.func @offset_of_a_subspan(
//  CHECK-SAME:     %[[X:.+]]: f32) {
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2) {
//       CHECK:     memref.store %[[X]], %{{.+}}[] : memref<f32, strided<[], offset: ?>>

// -----
// The id gives only the size of this subspan, so all start at one place.
func.func @size_of_a_subspan(%x: f32) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %whole = hal.interface.binding.subspan binding(0) : memref<2xf32>
  %all = hal.interface.binding.subspan binding(0) : memref<?xf32>{%id}
  // expected-decline {{several workgroups may write to one place}}
  linalg.fill ins(%x : f32) outs(%all : memref<?xf32>)
  return
}
// CHECK-LABEL: func.func @size_of_a_subspan(
//  CHECK-SAME:     %[[X:.+]]: f32) {
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {
//       CHECK:     linalg.fill ins(%[[X]] : f32) outs(%{{.+}} : memref<?xf32>)

// -----
// A view's start follows from its offset, and a cast or a reshape keeps it.
func.func @views_of_an_own_part(%bytes: memref<8xi8>, %x: f32) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %offset = affine.apply affine_map<()[id] -> (id * 4)>()[%id]
  %view = memref.view %bytes[%offset][] : memref<8xi8> to memref<1xf32>
  %own = memref.cast %view : memref<1xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%own : memref<?xf32>)
  return
}
// CHECK-LABEL: func.func @views_of_an_own_part(
//  CHECK-SAME:     %{{.+}}: memref<8xi8>, %[[X:.+]]: f32) {
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2) {
//       CHECK:     linalg.fill ins(%[[X]] : f32) outs(%{{.+}} : memref<?xf32>)

// -----
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
// Only the store counts as a write: not the load of a shared place, nor the prefetch.
func.func @slice_of_a_dispatch_tensor(%shared: memref<1xf32>, %out: !out) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %c0 = arith.constant 0 : index
  memref.prefetch %shared[%c0], read, locality<3>, data : memref<1xf32>
  %x = memref.load %shared[%c0] : memref<1xf32>
  %tile = tensor.from_elements %x : tensor<1xf32>
  iree_tensor_ext.dispatch.tensor.store %tile, %out, offsets = [%id], sizes = [1], strides = [1] : tensor<1xf32> -> !out
  return
}
// CHECK-LABEL: func.func @slice_of_a_dispatch_tensor(
//  CHECK-SAME:     %{{.+}}: memref<1xf32>, %[[OUT:.+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>) {
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//       CHECK:     iree_tensor_ext.dispatch.tensor.store %{{[^ ]+}},
//  CHECK-SAME:         %[[OUT]], offsets = [%[[I]]], sizes = [1], strides = [1] :

// -----
// Each loop starts at the workgroup's own row, and carrying a buffer is no write.
func.func @loops_from_the_id(%out: memref<2x3xindex>) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %same = scf.for %i = %id to %c2 step %c2 iter_args(%buffer = %out) -> memref<2x3xindex> {
    scf.for %j = %c0 to %c1 step %c1 {
      memref.store %i, %out[%i, %j] : memref<2x3xindex>
    }
    scf.yield %buffer : memref<2x3xindex>
  }
  scf.forall (%i) = (%id) to (2) step (2) {
    memref.store %i, %out[%i, %c1] : memref<2x3xindex>
  }
  %end = scf.while (%i = %id) : (index) -> index {
    %is_inside = arith.cmpi slt, %i, %c2 : index
    scf.condition(%is_inside) %i : index
  } do {
  ^bb0(%i: index):
    memref.store %i, %out[%i, %c2] : memref<2x3xindex>
    %next = arith.addi %i, %c2 : index
    scf.yield %next : index
  }
  return
}
// CHECK-LABEL: func.func @loops_from_the_id(
//  CHECK-SAME:     %[[OUT:.+]]: memref<2x3xindex>) {
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//       CHECK:     = scf.for %[[I_1:[^ ]+]] = %[[I]] to %c2 step %c2 iter_args(%{{[^ ]+}} = %[[OUT]])
//  CHECK-SAME:         -> (memref<2x3xindex>) {
//  CHECK-NEXT:       scf.for %[[I_2:.+]] = %c0 to %c1 step %c1 {
//  CHECK-NEXT:         memref.store %[[I_1]], %[[OUT]][%[[I_1]], %[[I_2]]] : memref<2x3xindex>
//       CHECK:     scf.forall (%[[I_3:.+]]) = (%[[I]]) to (2) step (2) {
//  CHECK-NEXT:       memref.store %[[I_3]], %[[OUT]][%[[I_3]], %c1] : memref<2x3xindex>
//       CHECK:     = scf.while (%{{.+}} = %[[I]]) : (index) -> index {
//       CHECK:       memref.store %{{.+}}, %[[OUT]][%{{.+}}, %c2] : memref<2x3xindex>

// -----
// A carried buffer may be another one in the next trip.
func.func @own_buffer_is_swapped_for_a_shared_one(%shared: memref<f32>, %x: f32) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %c1 = arith.constant 1 : index
  %own = memref.alloca() : memref<f32>
  %end = scf.while (%i = %id, %buffer = %own) : (index, memref<f32>) -> index {
    // expected-decline {{several workgroups may write to one place}}
    memref.store %x, %buffer[] : memref<f32>
    %is_inside = arith.cmpi slt, %i, %c1 : index
    scf.condition(%is_inside) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %shared : index, memref<f32>
  }
  return
}
// CHECK-LABEL: func.func @own_buffer_is_swapped_for_a_shared_one(
//       CHECK:   scf.for %[[I:.+]] = %c0 to %c2 step %c1 {
//       CHECK:     = scf.while (%{{.+}} = %[[I]], %{{.+}} = %{{.+}}) : (index, memref<f32>) -> index {

// -----
// The branch depends on the id, but its results may be equal.
func.func @place_from_a_branch(%out: memref<2xf32>, %other: index, %x: f32) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %c0 = arith.constant 0 : index
  %is_first = arith.cmpi eq, %id, %c0 : index
  %place = scf.if %is_first -> index {
    scf.yield %c0 : index
  } else {
    scf.yield %other : index
  }
  // expected-decline {{several workgroups may write to one place}}
  memref.store %x, %out[%place] : memref<2xf32>
  return
}
// CHECK-LABEL: func.func @place_from_a_branch(
//  CHECK-SAME:     %[[OUT:[^ ]+]]: memref<2xf32>, %{{.+}}: index, %[[X:[^ ]+]]: f32) {
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {
//       CHECK:     memref.store %[[X]], %[[OUT]][%{{.+}}] : memref<2xf32>

// -----
// What comes out of a barrier is unknown.
func.func @place_behind_a_barrier(%out: memref<2xf32>, %x: f32) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %place = util.optimization_barrier %id : index
  // expected-decline {{several workgroups may write to one place}}
  memref.store %x, %out[%place] : memref<2xf32>
  return
}
// CHECK-LABEL: func.func @place_behind_a_barrier(
//  CHECK-SAME:     %[[OUT:.+]]: memref<2xf32>, %[[X:.+]]: f32) {
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {
//       CHECK:     memref.store %[[X]], %[[OUT]][%{{.+}}] : memref<2xf32>

// -----
// A callee may write anywhere. Its own id is never read, so it needs no loop and the question goes.
func.func private @declared()
func.func private @callee() {
  %unread = hal.interface.workgroup.id[0] : index
  return
}
func.func @calls(%out: memref<2xindex>) {
  // expected-decline {{several workgroups may write to one place}}
  call @callee() : () -> ()
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  memref.store %id, %out[%id] : memref<2xindex>
  return
}
// CHECK-LABEL: func.func private @declared(
// CHECK-LABEL: func.func private @callee(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @calls(
//  CHECK-SAME:     %[[OUT:.+]]: memref<2xindex>) {
//       CHECK:   scf.for %[[I:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     func.call @callee() : () -> ()
//  CHECK-NEXT:     memref.store %[[I]], %[[OUT]][%[[I]]] : memref<2xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A callee that reads just the size of a workgroup gets the same answer wherever it runs.
func.func private @size() -> index {
  %size = hal.interface.workgroup.size[0] : index
  return %size : index
}
func.func @asks_for_the_size() -> index {
  %size = call @size() : () -> index
  return %size : index
}
// CHECK-LABEL: func.func private @size(
//  CHECK-SAME:     ) -> index {
//       CHECK:   return %c1 : index
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @asks_for_the_size(
//  CHECK-SAME:     ) -> index {
//  CHECK-NEXT:   %[[CALL:.+]] = call @size() : () -> index
//  CHECK-NEXT:   return %[[CALL]] : index
//  CHECK-NEXT: }

// -----
// expected-error @+1 {{asks about its workgroup, so it must be inlined where it is called, but isn't}}
func.func private @declared_count() -> index {
  iree_codegen.workgroup_count_hint(2)
  %count = hal.interface.workgroup.count[0] : index
  return %count : index
}
func.func @calls_for_a_declared_count() {
  %count = call @declared_count() : () -> index
  return
}

// -----
// expected-error @+1 {{asks about its workgroup, so it must be inlined where it is called, but isn't}}
func.func private @count_of_the_launch() -> index {
  %count = hal.interface.workgroup.count[0] upper_bound 4 : index
  return %count : index
}
func.func @calls_for_the_count() {
  %count = call @count_of_the_launch() : () -> index
  return
}

// -----
// By itself the callee would run as the only workgroup, but its caller has two.
// expected-error @+1 {{asks about its workgroup, so it must be inlined into @launched}}
func.func private @size_in_a_grid() -> index {
  %size = hal.interface.workgroup.size[0] : index
  return %size : index
}
func.func @launched(%out: memref<2xindex>) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %size = call @size_in_a_grid() : () -> index
  memref.store %size, %out[%id] : memref<2xindex>
  return
}

// -----
// The caller's workgroups are wider than the callee knows.
// expected-error @+1 {{asks about its workgroup, so it must be inlined into @wide}}
func.func private @size_of_the_caller() -> index {
  %size = hal.interface.workgroup.size[0] : index
  return %size : index
}
func.func @wide() -> index attributes {gpu.known_block_size = array<i32: 4, 1, 1>} {
  %size = call @size_of_the_caller() : () -> index
  return %size : index
}

// -----
// expected-error @+1 {{has several blocks; run --lift-cf-to-scf first}}
func.func @branches(%out: memref<2xindex>) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  memref.store %id, %out[%id] : memref<2xindex>
  return
^unreached:
  return
}

// -----
// Other ops of a callee are no obstacle.
func.func private @twice(%i: index) -> index {
  %r = arith.addi %i, %i : index
  return %r : index
}
func.func @calls_for_a_number(%out: memref<2xindex>) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %twice = call @twice(%id) : (index) -> index
  memref.store %twice, %out[%id] : memref<2xindex>
  return
}
// CHECK-LABEL: func.func private @twice(
// CHECK-LABEL: func.func @calls_for_a_number(
//  CHECK-SAME:     %[[OUT:.+]]: memref<2xindex>) {
//       CHECK:   scf.for %[[I:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     %[[CALL:.+]] = func.call @twice(%[[I]]) : (index) -> index
//  CHECK-NEXT:     memref.store %[[CALL]], %[[OUT]][%[[I]]] : memref<2xindex>

// -----
// The loop starts from an argument, which is the same for all workgroups. The row is each one's own.
func.func @loop_from_an_argument(%out: memref<2x4xindex>, %start: index) {
  iree_codegen.workgroup_count_hint(2)
  %id = hal.interface.workgroup.id[0] : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %j = %start to %c4 step %c1 {
    memref.store %j, %out[%id, %j] : memref<2x4xindex>
  }
  return
}
// CHECK-LABEL: func.func @loop_from_an_argument(
//  CHECK-SAME:     %[[OUT:.+]]: memref<2x4xindex>, %[[START:.+]]: index) {
//  CHECK-NEXT:   scf.forall (%[[I:.+]]) in (2) {
//       CHECK:     scf.for %[[I_1:.+]] = %[[START]] to %c4 step %c1 {
//  CHECK-NEXT:       memref.store %[[I_1]], %[[OUT]][%[[I]], %[[I_1]]] : memref<2x4xindex>
