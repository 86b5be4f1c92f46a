// A binding with dynamic sizes is loaded with static ones, and the view that collapses it loses the memory space in one
// place.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-codegen-iree-comprehensive-bufferize))'
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'memref.collapse_shape' op expected collapsed type

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!binding = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x?x?xf32>>
func.func @collapse() -> tensor<2x1xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !binding{%c2, %c1, %c1}
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0, 0], sizes = [2, 1, 1], strides = [1, 1, 1]
      : !binding{%c2, %c1, %c1} -> tensor<2x1x1xf32>
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x1x1xf32> into tensor<2x1xf32>
  return %flat : tensor<2x1xf32>
}
