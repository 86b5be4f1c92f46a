// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// With a negative x, the angle was pi less a rounded pi / 2, which is not the pi / 2 that C gives.
func.func @right_angles() {
  %y = util.unfoldable_constant dense<[1.0, 0x7F800000, 1.0]> : tensor<3xf32>
  %x = util.unfoldable_constant dense<[-0.0, -2.0, 0.0]> : tensor<3xf32>
  %angles = math.atan2 %y, %x : tensor<3xf32>
  %bits = arith.bitcast %angles : tensor<3xf32> to tensor<3xi32>
  check.expect_eq_const(%bits, dense<0x3FC90FDB> : tensor<3xi32>) : tensor<3xi32>
  return
}
