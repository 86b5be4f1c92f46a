// REQUIRES: iree
// RUN: rm -rf %t && iree-compile %s --iree-hal-target-device=cuda --iree-cuda-target=sm_80 \
// RUN:   --iree-hal-dump-executable-files-to=%t -o %t.vmfb
// RUN: %python %S/Inputs/emulate_iree.py %t | filecheck %s

// Kernels from another compiler check the emulator's own idea of threads, shuffles and the layouts of mma.sync.
// CHECK: matmul: right, with barrier mma
// CHECK-NEXT: sums: right, with barrier shfl
// CHECK-NEXT: convolution: right, with barrier mma

func.func @matmul(%a: tensor<64x128xf16>, %b: tensor<128x64xf16>) -> tensor<64x64xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<64x64xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<64x64xf32>) -> tensor<64x64xf32>
  %c = linalg.matmul ins(%a, %b : tensor<64x128xf16>, tensor<128x64xf16>) outs(%init : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %c : tensor<64x64xf32>
}
func.func @sums(%x: tensor<6x2048xf32>) -> tensor<6xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<6xf32>) -> tensor<6xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<6x2048xf32>) outs(%init : tensor<6xf32>) dimensions = [1]
  return %sums : tensor<6xf32>
}
func.func @convolution(%x: tensor<1x18x18x16xf16>, %w: tensor<3x3x16x32xf16>) -> tensor<1x16x16x32xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x16x16x32xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x16x16x32xf32>) -> tensor<1x16x16x32xf32>
  %y = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x18x18x16xf16>, tensor<3x3x16x32xf16>) outs(%init : tensor<1x16x16x32xf32>) -> tensor<1x16x16x32xf32>
  return %y : tensor<1x16x16x32xf32>
}
