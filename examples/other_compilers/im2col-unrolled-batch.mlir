// The batch is not the first axis, and the input is padded. With a batch of 1, the pass ends at once.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-linalg-ext-decompose-im2col))'
// RUN: not tensorc-opt %s --external-timeout=5 --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: hangs: it doesn't end within 5 seconds

func.func @windows(%x: tensor<1x2x2xf32>, %init: tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%c: index, %i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1x2x2xf32> to tensor<1x2x4xf32>
  %windows = iree_linalg_ext.im2col strides = [1, 1] dilations = [1, 1] kernel_size = [1, 3]
      offsets = [0, 0, 0, 0] output_sizes = [[2], [1], [2], [1, 3]] batch_pos = [1] m_pos = [0, 2] k_pos = []
      input_k_perm = [0, 1] output_perm = [1, 0, 3, 2]
      ins(%padded : tensor<1x2x4xf32>) outs(%init : tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  return %windows : tensor<1x2x3x2xf32>
}
