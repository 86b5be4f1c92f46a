// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-dispatch-arguments %s | filecheck %s

func.func @stream_bindings(%first: !stream.binding {stream.alignment = 64 : index}, %offset: index, %second: !stream.binding) {
  %0 = stream.binding.subspan %second[%offset] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  %1 = stream.binding.subspan %first[%offset] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  return
}
// CHECK-LABEL: func @stream_bindings(
//  CHECK-SAME:     %[[OFFSET:[a-z0-9]+]]: index) {
//  CHECK-NEXT:   subspan binding(1) offset(%[[OFFSET]]) : {{.*}}writeonly
//  CHECK-NEXT:   subspan binding(0) offset(%[[OFFSET]]) : {{.*}}readonly

// -----
!input = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>
!output = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>
func.func @dynamic_tensors(%in: !input, %n: index, %out: !output) {
  %0 = iree_tensor_ext.dispatch.tensor.load %in, offsets = [1], sizes = [2], strides = [1] : !input{%n} -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %0, %out, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !output{%n}
  return
}
// Only the compiler calls a private function, with sizes that it knows to be right.
func.func private @private_stays(%in: !input) {
  return
}
// CHECK-LABEL: func @dynamic_tensors(
//  CHECK-SAME:     %[[IN:.+]]: memref<?xf32> {bufferization.writable = false}, %[[N:.+]]: index, %[[OUT:.+]]: memref<?xf32>
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[IN]]
//  CHECK-NEXT:   %[[SAME:.+]] = arith.cmpi eq, %[[SIZE]], %[[N]]
//  CHECK-NEXT:   cf.assert %[[SAME]]
//  CHECK-NEXT:   %[[PART:.+]] = memref.subview %[[IN]][1] [2] [1]
//  CHECK-NEXT:   %[[DATA:.+]] = iree_codegen.load_from_buffer %[[PART]]
//       CHECK:   %[[DEST:.+]] = memref.subview %[[OUT]][0] [2] [1]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[DATA]], %[[DEST]]
//       CHECK: func private @private_stays(%{{.+}}: !iree_tensor_ext.dispatch.tensor

// -----
func.func @escaping_binding(%binding: !stream.binding) {
  // expected-error @+1 {{uses a binding, which only 'stream.binding.subspan' may}}
  %0 = util.optimization_barrier %binding : !stream.binding
  return
}

// -----
!fixed = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
// Static sizes need no check, a plain tensor carries its own, and a subspan keeps its attributes.
func.func @other_arguments_stay(%fixed: !fixed, %plain: tensor<?xf32>, %offset: index, %binding: !stream.binding) {
  %0 = "stream.binding.subspan"(%binding, %offset) {kept} : (!stream.binding, index) -> !fixed
  return
}
// CHECK-LABEL: func.func @other_arguments_stay(
//  CHECK-SAME:     %{{[^ ]+}}: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>, %{{[^ ]+}}: tensor<?xf32>, %{{[^ ]+}}: index)
//  CHECK-NEXT:   hal.interface.binding.subspan {{.+}}{kept}

// -----
util.func public @declared(!stream.binding)
// CHECK: util.func public @declared({{.*}}!stream.binding)
