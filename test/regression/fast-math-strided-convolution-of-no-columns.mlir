// RUN: tensorc-opt %s --generalize-named-ops --convolve-by-winograd=tile=2 -o %t
// RUN: tensorc-run %t --input=1x4x0x1xf32=1 --input=1x2x0x1xf32=1 | filecheck %s

// The stride skips pixels, so the last window's end lay before the image's start.
// CHECK: result[0]: 1x2x0x1xf32
func.func @no_columns(%image: tensor<1x4x?x1xf32>, %init: tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32> {
  %w = arith.constant dense<[[[[3.0]]], [[[1.0]]], [[[2.0]]]]> : tensor<3x1x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>}
      ins(%image, %w : tensor<1x4x?x1xf32>, tensor<3x1x1x1xf32>) outs(%init : tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32>
  return %sums : tensor<1x2x?x1xf32>
}
