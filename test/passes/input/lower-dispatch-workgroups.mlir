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
