// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-dispatch-workgroups %s | filecheck %s

!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
// CHECK-LABEL: func @stays_on_tensors(
//  CHECK-SAME:     %[[T:.+]]: tensor<4xf32>
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[PART:.+]] = tensor.extract_slice %[[T]][1] [2] [1]
//  CHECK-NEXT:   %[[R:.+]] = tensor.insert_slice %[[PART]] into %[[EMPTY]][0] [2] [1]
//  CHECK-NEXT:   return %[[R]]
func.func @stays_on_tensors(%t: tensor<4xf32>) -> tensor<2xf32> {
  %r = flow.dispatch.workgroups(%t) : (tensor<4xf32>) -> tensor<2xf32> = (%a: !in, %b: !out) {
    %x = iree_tensor_ext.dispatch.tensor.load %a, offsets = [1], sizes = [2], strides = [1] : !in -> tensor<2xf32>
    iree_tensor_ext.dispatch.tensor.store %x, %b, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !out
    flow.return
  }
  return %r : tensor<2xf32>
}

// -----
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
// No one value stands for the result after a store in a branch.
// CHECK-LABEL: func @goes_through_a_buffer(
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<2xf32>
//       CHECK:   scf.if
//       CHECK:     %[[VIEW:.+]] = memref.subview %[[BUFFER]]
//  CHECK-NEXT:     iree_codegen.store_to_buffer %{{.+}}, %[[VIEW]]
//       CHECK:   %[[R:.+]] = iree_codegen.load_from_buffer %[[BUFFER]]
//  CHECK-NEXT:   return %[[R]]
func.func @goes_through_a_buffer(%c: i1) -> tensor<2xf32> {
  %r = flow.dispatch.workgroups(%c) : (i1) -> tensor<2xf32> = (%condition: i1, %b: !out) {
    scf.if %condition {
      %x = arith.constant dense<1.0> : tensor<2xf32>
      iree_tensor_ext.dispatch.tensor.store %x, %b, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !out
    }
    flow.return
  }
  return %r : tensor<2xf32>
}

// -----
func.func @unknown_grid() {
  // expected-error @+1 {{reads the workgroup's id along axis 0, but has no region that gives the counts}}
  flow.dispatch.workgroups() : () -> () = () {
    %id = flow.dispatch.workgroup.id[0] : index
    %kept = util.optimization_barrier %id : index
    flow.return
  }
  return
}

// -----
!data = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xindex>>
// The loop along x is innermost, a workgroup has one thread, and a tied result starts as its operand.
func.func @loops_over_the_grid(%t: tensor<2x3xindex>) -> tensor<2x3xindex> {
  %r = flow.dispatch.workgroups(%t) : (tensor<2x3xindex>) -> %t = (%data: !data) {
    %x = flow.dispatch.workgroup.id[0] : index
    %y = flow.dispatch.workgroup.id[1] : index
    %count = flow.dispatch.workgroup.count[0] : index
    %size = flow.dispatch.workgroup.size[0] : index
    %sum = arith.addi %count, %size : index
    %tile = tensor.from_elements %sum : tensor<1x1xindex>
    iree_tensor_ext.dispatch.tensor.store %tile, %data, offsets = [%y, %x], sizes = [1, 1], strides = [1, 1] : tensor<1x1xindex> -> !data
    flow.return
  } count() -> (index, index, index) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    flow.return %c3, %c2, %c1 : index, index, index
  }
  return %r : tensor<2x3xindex>
}
// CHECK-LABEL: func.func @loops_over_the_grid(
//  CHECK-SAME:     %[[T:.+]]: tensor<2x3xindex>) -> tensor<2x3xindex> {
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2x3xindex>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[T]], %[[ALLOC]] : tensor<2x3xindex> into memref<2x3xindex>
//       CHECK:   scf.for %{{.+}} = %c0 to %c1 step %c1{{(_[0-9]+)?}} {
//       CHECK:     scf.for %[[I:.+]] = %c0{{(_[0-9]+)?}} to %c2 step %c1{{(_[0-9]+)?}} {
//       CHECK:       scf.for %[[I_1:.+]] = %c0{{(_[0-9]+)?}} to %c3 step %c1{{(_[0-9]+)?}} {
//       CHECK:         %[[ADDI:.+]] = arith.addi %c3, %c1{{(_[0-9]+)?}} : index
//  CHECK-NEXT:         %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[ADDI]] : tensor<1x1xindex>
//  CHECK-NEXT:         %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][%[[I]], %[[I_1]]] [1, 1] [1, 1] :
//  CHECK-NEXT:         iree_codegen.store_to_buffer %[[FROM_ELEMENTS]], %[[SUBVIEW]] :
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[LOAD_FROM_BUFFER:.+]] = iree_codegen.load_from_buffer %[[ALLOC]] :
//  CHECK-NEXT:   return %[[LOAD_FROM_BUFFER]] : tensor<2x3xindex>
//  CHECK-NEXT: }

// -----
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xindex>>
// A loop that strides over the grid needs no counts: one workgroup does it all.
func.func @one_workgroup_does_it_all() -> tensor<2xindex> {
  %r = flow.dispatch.workgroups() : () -> tensor<2xindex> = (%out: !out) {
    %end = arith.constant 2 : index
    %id = flow.dispatch.workgroup.id[0] : index
    %count = flow.dispatch.workgroup.count[0] : index
    scf.for %i = %id to %end step %count {
      %tile = tensor.from_elements %i : tensor<1xindex>
      iree_tensor_ext.dispatch.tensor.store %tile, %out, offsets = [%i], sizes = [1], strides = [1] : tensor<1xindex> -> !out
    }
    flow.return
  }
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func.func @one_workgroup_does_it_all(
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {

// -----
!data = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
// The load sees the store before it, although that goes through a tie of the shape.
func.func @accesses_keep_their_order(%t: tensor<2xf32>, %x: f32) -> tensor<2xf32> {
  %r = flow.dispatch.workgroups(%t, %x) : (tensor<2xf32>, f32) -> %t = (%data: !data, %value: f32) {
    %tied = flow.dispatch.tie_shape %data : !data
    %tile = tensor.from_elements %value : tensor<1xf32>
    iree_tensor_ext.dispatch.tensor.store %tile, %tied, offsets = [0], sizes = [1], strides = [1] : tensor<1xf32> -> !data
    %first = iree_tensor_ext.dispatch.tensor.load %data, offsets = [0], sizes = [1], strides = [1] : !data -> tensor<1xf32>
    iree_tensor_ext.dispatch.tensor.store %first, %data, offsets = [1], sizes = [1], strides = [1] : tensor<1xf32> -> !data
    flow.return
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @accesses_keep_their_order(
//  CHECK-SAME:     %[[T:.+]]: tensor<2xf32>, %[[X:.+]]: f32) -> tensor<2xf32> {
//  CHECK-NEXT:   %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[X]] : tensor<1xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[FROM_ELEMENTS]] into %[[T]][0] [1] [1] :
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0] [1] [1] :
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[EXTRACTED_SLICE]] into %[[INSERTED_SLICE]][1] [1] [1] :
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<2xf32>
//  CHECK-NEXT: }

// -----
!data = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
// One store in a branch sends the load outside it through the buffer too.
func.func @load_outside_and_store_inside(%t: tensor<2xf32>, %c: i1) -> tensor<2xf32> {
  %r = flow.dispatch.workgroups(%t, %c) : (tensor<2xf32>, i1) -> %t = (%data: !data, %condition: i1) {
    %first = iree_tensor_ext.dispatch.tensor.load %data, offsets = [0], sizes = [1], strides = [1] : !data -> tensor<1xf32>
    scf.if %condition {
      iree_tensor_ext.dispatch.tensor.store %first, %data, offsets = [1], sizes = [1], strides = [1] : tensor<1xf32> -> !data
    }
    flow.return
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @load_outside_and_store_inside(
//  CHECK-SAME:     %[[T:.+]]: tensor<2xf32>, %[[C:.+]]: i1) -> tensor<2xf32> {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[T]], %[[ALLOC]] : tensor<2xf32> into memref<2xf32>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [1] [1] : memref<2xf32> to memref<1xf32, strided<[1]>>
//  CHECK-NEXT:   %[[LOAD_FROM_BUFFER:.+]] = iree_codegen.load_from_buffer %[[SUBVIEW]] :
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     %[[SUBVIEW_1:.+]] = memref.subview %[[ALLOC]][1] [1] [1] :
//  CHECK-NEXT:     iree_codegen.store_to_buffer %[[LOAD_FROM_BUFFER]], %[[SUBVIEW_1]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[LOAD_FROM_BUFFER_1:.+]] = iree_codegen.load_from_buffer %[[ALLOC]] : memref<2xf32>
//  CHECK-SAME:       -> tensor<2xf32>
//  CHECK-NEXT:   return %[[LOAD_FROM_BUFFER_1]] : tensor<2xf32>
//  CHECK-NEXT: }

// -----
func.func @branches() {
  // expected-error @+1 {{has several blocks; run --lift-cf-to-scf first}}
  flow.dispatch.workgroups() : () -> () = () {
    cf.br ^end
  ^end:
    flow.return
  }
  return
}

// -----
func.func private @size() -> index {
  %size = flow.dispatch.workgroup.size[0] : index
  return %size : index
}
func.func @callee_asks_about_the_workgroup() {
  // expected-error @+1 {{calls a function that asks about its workgroup, so it compiles only if that is inlined}}
  flow.dispatch.workgroups() : () -> () = () {
    %size = func.call @size() : () -> index
    flow.return
  }
  return
}

// -----
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
func.func @slice_that_does_not_fit(%t: tensor<4xf32>) {
  flow.dispatch.workgroups(%t) : (tensor<4xf32>) -> () = (%in: !in) {
    // expected-error @+1 {{spans positions 3 to 4 of axis 0}}
    %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [3], sizes = [2], strides = [1] : !in -> tensor<2xf32>
    flow.return
  }
  return
}

// -----
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x2xf32>>
func.func @argument_of_another_shape(%t: tensor<4xf32>) {
  // expected-error @+1 {{which can be read but not run}}
  flow.dispatch.workgroups(%t) : (tensor<4xf32>) -> () = (%in: !in) {
    flow.return
  }
  return
}

// -----
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
func.func @escaping_dispatch_tensor(%t: tensor<4xf32>) {
  flow.dispatch.workgroups(%t) : (tensor<4xf32>) -> () = (%in: !in) {
    // expected-error @+1 {{uses a dispatch tensor, which only loads and stores may}}
    %hidden = util.optimization_barrier %in : !in
    flow.return
  }
  return
}
