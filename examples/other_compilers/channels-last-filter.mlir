// The filter is packed, and unit axes are then dropped at the wrong places.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt --iree-preprocessing-convert-conv-to-channels-last
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'tensor.collapse_shape' op expected dimension 0 of collapsed type

func.func @convolve(%x: tensor<1x1x2x8xf32>, %filter: tensor<?x1x1x8xf32>, %init: tensor<1x1x2x?xf32>)
    -> tensor<1x1x2x?xf32> {
  %y = linalg.conv_2d_nhwc_fhwc ins(%x, %filter : tensor<1x1x2x8xf32>, tensor<?x1x1x8xf32>)
      outs(%init : tensor<1x1x2x?xf32>) -> tensor<1x1x2x?xf32>
  return %y : tensor<1x1x2x?xf32>
}
