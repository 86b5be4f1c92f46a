// RUN: tensorc-opt --split-input-file --verify-diagnostics --resolve-workgroups %s | filecheck %s

// The greatest hint holds along each axis, and x is innermost.
func.func @hinted(%out: memref<?x?xindex>, %rows: index) {
  %x = hal.interface.workgroup.id[0] : index
  %y = hal.interface.workgroup.id[1] : index
  %count = hal.interface.workgroup.count[0] : index
  memref.store %count, %out[%y, %x] : memref<?x?xindex>
  iree_codegen.workgroup_count_hint(2, %rows)
  iree_codegen.workgroup_count_hint(3, %rows)
  return
}
// CHECK-LABEL: func @hinted(
//  CHECK-SAME:     %[[OUT:.+]]: memref<?x?xindex>, %[[ROWS:.+]]: index
//       CHECK:   scf.forall (%[[Y:.+]], %[[X:.+]]) in (%[[ROWS]], 3) {
//  CHECK-NEXT:     memref.store %c3{{.*}}, %[[OUT]][%[[Y]], %[[X]]]
//  CHECK-NEXT:   }

// -----
// Only the caller can say how many there are.
func.func @from_the_caller(%out: memref<8x4xf32>, %row: memref<4xf32>) {
  %id = hal.interface.workgroup.id[2] : index
  %tile = memref.subview %out[%id, 0] [1, 4] [1, 1] : memref<8x4xf32> to memref<4xf32, strided<[1], offset: ?>>
  %scratch = memref.alloca() : memref<4xf32>
  memref.copy %row, %scratch : memref<4xf32> to memref<4xf32>
  linalg.copy ins(%scratch : memref<4xf32>) outs(%tile : memref<4xf32, strided<[1], offset: ?>>)
  return
}
// CHECK-LABEL: func @from_the_caller(
//  CHECK-NEXT:   %[[COUNT:.+]] = hal.interface.workgroup.count[2] : index
//  CHECK-NEXT:   scf.forall (%[[ID:.+]]) in (%[[COUNT]]) {
//  CHECK-NEXT:     memref.subview %{{.+}}[%[[ID]], 0]

// -----
// A loop that strides over the grid does everything in one workgroup.
func.func @strided(%out: memref<9xindex>) {
  %end = arith.constant 9 : index
  %id = hal.interface.workgroup.id[0] : index
  %count = hal.interface.workgroup.count[0] : index
  scf.for %i = %id to %end step %count {
    memref.store %i, %out[%i] : memref<9xindex>
  }
  return
}
// CHECK-LABEL: func @strided(
//   CHECK-DAG:   %[[ONE:.+]] = arith.constant 1
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant 0
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %{{.+}} = %[[ZERO]] to %{{.+}} step %[[ONE]]

// -----
// Workgroups with one x and different y write the same element, so they run in order.
// not-runnable: it is a race, which the checker doesn't take for a meaning.
func.func @shared_place(%out: memref<4xindex>) {
  iree_codegen.workgroup_count_hint(4, 2)
  %x = hal.interface.workgroup.id[0] : index
  %y = hal.interface.workgroup.id[1] : index
  // expected-decline {{several workgroups may write to one place}}
  memref.store %y, %out[%x] : memref<4xindex>
  return
}
// CHECK-LABEL: func @shared_place(
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %[[Y:[^ ]+]] =
//  CHECK-NEXT:     scf.for %[[X:[^ ]+]] =
//  CHECK-NEXT:       memref.store %[[Y]], %{{.+}}[%[[X]]]

// -----
// The place comes from data, so two workgroups may get the same.
func.func @place_from_data(%out: memref<64xindex>, %places: tensor<2xindex>) {
  %id = hal.interface.workgroup.id[0] upper_bound 2 : index
  %place = tensor.extract %places[%id] : tensor<2xindex>
  // expected-decline {{several workgroups may write to one place}}
  memref.store %id, %out[%place] : memref<64xindex>
  return
}
// CHECK-LABEL: func @place_from_data(
//  CHECK-NEXT:   %[[COUNT:.+]] = hal.interface.workgroup.count[0] upper_bound 2
//   CHECK-NOT:   scf.forall
//       CHECK:   scf.for %{{.+}} to %[[COUNT]]

// -----
// expected-error @+1 {{runs once for each workgroup, so it can't have results}}
func.func @gives_a_result() -> index {
  %id = hal.interface.workgroup.id[0] upper_bound 2 : index
  return %id : index
}

// -----
// expected-error @+1 {{asks about its workgroup, so it must be inlined where it is called, but isn't}}
func.func private @callee(%out: memref<4xindex>) {
  %id = hal.interface.workgroup.id[0] : index
  memref.store %id, %out[%id] : memref<4xindex>
  return
}
func.func @caller(%out: memref<4xindex>) {
  func.call @callee(%out) : (memref<4xindex>) -> ()
  return
}

// -----
func.func @fourth_axis() {
  // expected-error @+1 {{has the dimension 3, but a grid has only 0, 1 and 2}}
  %id = hal.interface.workgroup.id[3] : index
  return
}

// -----
// There is one workgroup along y, so its id is 0 and it gets no loop.
func.func @unit_axis(%out: memref<1x3xindex>) {
  %x = hal.interface.workgroup.id[0] : index
  %y = hal.interface.workgroup.id[1] : index
  memref.store %x, %out[%y, %x] : memref<1x3xindex>
  iree_codegen.workgroup_count_hint(3, 1)
  return
}
// CHECK-LABEL: func.func @unit_axis(
//  CHECK-SAME:     %[[OUT:.+]]: memref<1x3xindex>) {
//  CHECK-NEXT:   scf.forall (%[[ARG1:.+]]) in (3) {
//  CHECK-NEXT:     %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:     memref.store %[[ARG1]], %[[OUT]][%[[C0]], %[[ARG1]]] : memref<1x3xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
