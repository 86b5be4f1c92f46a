// The slice isn't contiguous.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-dispatch-creation-convert-tensor-to-flow))'
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: crashes: SIGSEGV

func.func @column(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %column = tensor.extract_slice %x[0, 0] [2, 1] [1, 1] : tensor<2x2xf32> to tensor<2x1xf32>
  return %column : tensor<2x1xf32>
}
