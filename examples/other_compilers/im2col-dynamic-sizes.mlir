// The result has two dynamic sizes, and the reshape back to it gets one.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-global-opt-convert-conv-to-im2col))'
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'tensor.expand_shape' op incorrect number of dynamic sizes

func.func @convolve(%x: tensor<?x4x4x1xf32>, %filter: tensor<3x3x1x8xf32>, %init: tensor<?x2x2x?xf32>)
    -> tensor<?x2x2x?xf32> {
  %y = linalg.conv_2d_nhwc_hwcf ins(%x, %filter : tensor<?x4x4x1xf32>, tensor<3x3x1x8xf32>)
      outs(%init : tensor<?x2x2x?xf32>) -> tensor<?x2x2x?xf32>
  return %y : tensor<?x2x2x?xf32>
}
