// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --interpret

// A scale is not rounded to a power of two: its sign and its mantissa are dropped.
func.func @widens() {
  %x = util.unfoldable_constant dense<3.0> : tensor<5xf16>
  %scales = util.unfoldable_constant dense<[1.75, 7.5, -4.0, 0.0, 0.4]> : tensor<5xf32>
  %scaled = arith.scaling_extf %x, %scales : tensor<5xf16>, tensor<5xf32> to tensor<5xf32>
  check.expect_eq_const(%scaled, dense<[3.0, 12.0, 12.0, 0x00C00000, 0.75]> : tensor<5xf32>) : tensor<5xf32>
  return
}

// A subnormal f16 is a normal f32, and an f64 is rounded to f32 first.
func.func @narrows() {
  %x = util.unfoldable_constant dense<[6.0, 0x33800000]> : tensor<2xf32>
  %halves = util.unfoldable_constant dense<[-3.5, 0x0003]> : tensor<2xf16>
  %by_halves = arith.scaling_truncf %x, %halves : tensor<2xf32>, tensor<2xf16> to tensor<2xbf16>
  check.expect_eq_const(%by_halves, dense<[3.0, 0.5]> : tensor<2xbf16>) : tensor<2xbf16>
  %doubles = util.unfoldable_constant dense<[3.99999999999, 1.9]> : tensor<2xf64>
  %by_doubles = arith.scaling_truncf %x, %doubles : tensor<2xf32>, tensor<2xf64> to tensor<2xbf16>
  check.expect_eq_const(%by_doubles, dense<[1.5, 0x3380]> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

func.func @infinite_scale_is_nan() {
  %x = util.unfoldable_constant dense<1.0> : tensor<1xf16>
  %scale = util.unfoldable_constant dense<0x7F800000> : tensor<1xf32>
  %scaled = arith.scaling_extf %x, %scale : tensor<1xf16>, tensor<1xf32> to tensor<1xf32>
  %is_nan = arith.cmpf uno, %scaled, %scaled : tensor<1xf32>
  check.expect_eq_const(%is_nan, dense<true> : tensor<1xi1>) : tensor<1xi1>
  return
}
