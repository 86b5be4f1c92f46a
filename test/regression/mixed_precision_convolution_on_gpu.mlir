// A convolution of bf16 into f32 must extend its factors before it multiplies them, in a thread's own loop as on the
// tensor cores. Here 129 * 131 = 16899 needs 15 bits, and a bf16 has 8, so a narrow product would give 16896.

// RUN: tensorc-opt %s --tensorc-gpu-pipeline | filecheck %s
// RUN: tensorc-run %s --check --target=sm_80 --device=emulator
// RUN: tensorc-run %s --check --target=sm_80 --device=emulator --tiny-tiles

// The gradient of a filter: one channel, a large window, and a few results.
func.func @one_channel() {
  %image = util.unfoldable_constant dense<129.0> : tensor<22x22xbf16>
  %window = util.unfoldable_constant dense<131.0> : tensor<20x20xbf16>
  %zeros = util.unfoldable_constant dense<0.0> : tensor<3x3xf32>
  %r = linalg.conv_2d ins(%image, %window : tensor<22x22xbf16>, tensor<20x20xbf16>) outs(%zeros : tensor<3x3xf32>) -> tensor<3x3xf32>
  check.expect_eq_const(%r, dense<6759600.0> : tensor<3x3xf32>) : tensor<3x3xf32>
  return
}
// CHECK-LABEL: func private @one_channel_dispatch_0(
//   CHECK-NOT:   arith.mulf {{.+}}bf16
//       CHECK:   {{arith.mulf|vector.fma}} {{.+}}f32

func.func @many_channels() {
  %image = util.unfoldable_constant dense<129.0> : tensor<1x9x9x8xbf16>
  %filter = util.unfoldable_constant dense<131.0> : tensor<3x3x8x24xbf16>
  %ones = util.unfoldable_constant dense<1.0> : tensor<1x7x7x24xf32>
  %r = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x9x9x8xbf16>, tensor<3x3x8x24xbf16>) outs(%ones : tensor<1x7x7x24xf32>) -> tensor<1x7x7x24xf32>
  check.expect_eq_const(%r, dense<1216729.0> : tensor<1x7x7x24xf32>) : tensor<1x7x7x24xf32>
  return
}
// CHECK-LABEL: func private @many_channels_dispatch_0(
//       CHECK:   nvgpu.mma.sync{{.+}} : (vector<4x2xbf16>, vector<2x2xbf16>, vector<2x2xf32>) -> vector<2x2xf32>
