// The window is the whole image, whose axes `m_pos` lists backwards. The decomposition steps along the last axis for
// both loops of the window, so it reads past a row, and never gets the 4.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-linalg-ext-decompose-im2col))'
// RUN: not tensorc-opt %s --verify-semantics --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: changed the meaning of @window

// RUN: %{pass} %s | %S/run-iree --input=2x2xi32=1,2,3,4 | filecheck %s --check-prefix=AFTER
// AFTER: 1x1x2x2xi32={{.+}}1 2][2 3]

func.func @window(%x: tensor<2x2xi32>) -> tensor<1x1x2x2xi32> {
  %init = tensor.empty() : tensor<1x1x2x2xi32>
  %window = iree_linalg_ext.im2col strides = [1, 1] dilations = [1, 1] kernel_size = [2, 2]
      offsets = [0, 0, 0, 0] output_sizes = [[1], [1], [2], [2]] batch_pos = [] m_pos = [1, 0] k_pos = []
      input_k_perm = [0, 1] output_perm = [0, 1, 2, 3]
      ins(%x : tensor<2x2xi32>) outs(%init : tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
  return %window : tensor<1x1x2x2xi32>
}
