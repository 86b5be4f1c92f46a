// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// 256 + 1 is a tie in bf16, so each sum falls back to 256; computed in f32 throughout they would give 258.
func.func @each_op_rounds() {
  %x = util.unfoldable_constant dense<[256.0, 258.0, 2.0]> : tensor<3xbf16>
  %one = util.unfoldable_constant dense<1.0> : tensor<3xbf16>
  %once = arith.addf %x, %one : tensor<3xbf16>
  %twice = arith.addf %once, %one : tensor<3xbf16>
  check.expect_eq_const(%twice, dense<[256.0, 260.0, 4.0]> : tensor<3xbf16>) : tensor<3xbf16>
  return
}

func.func @between_formats() {
  %x = util.unfoldable_constant dense<[257.0, 259.0, 0x0001]> : tensor<3xf16>
  %converted = arith.convertf %x : tensor<3xf16> to tensor<3xbf16>
  check.expect_eq_const(%converted, dense<[256.0, 260.0, 0x3380]> : tensor<3xbf16>) : tensor<3xbf16>
  %flushed = arith.flush_denormals %x : tensor<3xf16>
  check.expect_eq_const(%flushed, dense<[257.0, 259.0, 0.0]> : tensor<3xf16>) : tensor<3xf16>
  return
}

// f4E2M1FN holds 0, 0.5, 1, 1.5, 2, 3, 4 and 6, and saturates.
func.func @block_scales() {
  %x = util.unfoldable_constant dense<[10.0, -100.0, 0.4]> : tensor<3xf32>
  %scales = util.unfoldable_constant dense<[4.0, 2.0, 0.25]> : tensor<3xf8E8M0FNU>
  %codes = arith.scaling_truncf %x, %scales : tensor<3xf32>, tensor<3xf8E8M0FNU> to tensor<3xf4E2M1FN>
  %back = arith.scaling_extf %codes, %scales : tensor<3xf4E2M1FN>, tensor<3xf8E8M0FNU> to tensor<3xf32>
  check.expect_eq_const(%back, dense<[8.0, -12.0, 0.375]> : tensor<3xf32>) : tensor<3xf32>
  return
}
