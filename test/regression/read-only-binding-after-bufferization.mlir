// A memref doesn't say that a binding is only read, so from the buffer stage on every binding counted as written: the
// function had another output, and refused a read-only array.

// DEFINE: %{values} = --input='2xf32=3 -5' --input='2xf32=0' --expected_output='2xf32=3 -5'
// RUN: tensorc-run %s %{values}
// RUN: tensorc-opt %s --tensorc-cpu-pipeline='target=x86-64 compile-to=buffer' | tensorc-run - %{values} --interpret

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
func.func @main() {
  %in = hal.interface.binding.subspan layout(#layout) binding(0) : !in
  %out = hal.interface.binding.subspan layout(#layout) binding(1) : !out
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [2], strides = [1] : !in -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %x, %out, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !out
  return
}
