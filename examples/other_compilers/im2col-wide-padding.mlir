// A pad of 2 is folded into the op. The decomposition gives all of it to a tile of one element, and casts the two
// elements to one. MLIR's run-time checks reject that cast. Without them, the values come out right.

// REQUIRES: iree, mlir
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-linalg-ext-decompose-im2col))'
// RUN: not tensorc-opt %s --verify-semantics --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: changed the meaning of @main: it fails: 'tensor.cast' op has the sizes [2, 1]

// RUN: %{pass} %s | not %S/run-mlir --generate-runtime-verification 2>&1 | filecheck %s --check-prefix=AFTER
// AFTER: size mismatch of dim 0

func.func @main() {
  %x = arith.constant dense<7.0> : tensor<1x1xf32>
  %init = tensor.empty() : tensor<2x2xf32>
  %windows = call @windows(%x, %init) : (tensor<1x1xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

func.func private @windows(%x: tensor<1x1xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[2, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1x1xf32> to tensor<3x1xf32>
  %windows = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2]
      offsets = [0, 0] output_sizes = [[2], [2, 1]] batch_pos = [] m_pos = [0] k_pos = [1]
      input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%padded : tensor<3x1xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %windows : tensor<2x2xf32>
}
