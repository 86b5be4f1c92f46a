// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

func.func @activations() {
  %x = util.unfoldable_constant dense<[-2.0, 0.0, 0.5, 1.0, 3.0]> : tensor<5xf32>
  %exp = math.exp %x : tensor<5xf32>
  check.expect_almost_eq_const(%exp, dense<[0.1353353, 1.0, 1.6487213, 2.7182818, 20.085537]> : tensor<5xf32>) : tensor<5xf32>
  %erf = math.erf %x : tensor<5xf32>
  check.expect_almost_eq_const(%erf, dense<[-0.9953223, 0.0, 0.5204999, 0.8427008, 0.9999779]> : tensor<5xf32>) : tensor<5xf32>
  %tanh = math.tanh %x : tensor<5xf32>
  check.expect_almost_eq_const(%tanh, dense<[-0.9640276, 0.0, 0.4621172, 0.7615942, 0.9950548]> : tensor<5xf32>) : tensor<5xf32>
  return
}

// One lane needs the long reduction, and its neighbours must keep their own results.
func.func @huge_angle() {
  %x = util.unfoldable_constant dense<[1.0, 1.0e22, -2.0]> : tensor<3xf64>
  %sine, %cosine = math.sincos %x : tensor<3xf64>
  check.expect_almost_eq_const(%sine, dense<[0.84147098, -0.85220085, -0.90929743]> : tensor<3xf64>) : tensor<3xf64>
  check.expect_almost_eq_const(%cosine, dense<[0.54030231, 0.52321479, -0.41614684]> : tensor<3xf64>) : tensor<3xf64>
  return
}

func.func @negative_and_zero_bases() {
  %x = util.unfoldable_constant dense<[-2.0, -2.0, 0.0, 0.0, -0.5]> : tensor<5xf32>
  %y = util.unfoldable_constant dense<[3.0, 4.0, 0.0, 2.5, -1.0]> : tensor<5xf32>
  %r = math.powf %x, %y : tensor<5xf32>
  check.expect_eq_const(%r, dense<[-8.0, 16.0, 1.0, 0.0, -2.0]> : tensor<5xf32>) : tensor<5xf32>
  return
}

func.func @floor_and_ceiling_of_extreme_quotients() {
  %a = util.unfoldable_constant dense<[-128, 127, -7, 7, 5]> : tensor<5xi8>
  %b = util.unfoldable_constant dense<[3, 2, -2, -2, 0]> : tensor<5xi8>
  %floor = arith.floordivsi %a, %b : tensor<5xi8>
  check.expect_eq_const(%floor, dense<[-43, 63, 3, -4, 0]> : tensor<5xi8>) : tensor<5xi8>
  %ceiling = arith.ceildivsi %a, %b : tensor<5xi8>
  check.expect_eq_const(%ceiling, dense<[-42, 64, 4, -3, 0]> : tensor<5xi8>) : tensor<5xi8>
  %difference, %borrow = arith.subui_extended %a, %b : tensor<5xi8>, tensor<5xi1>
  check.expect_eq_const(%borrow, dense<[false, false, true, true, false]> : tensor<5xi1>) : tensor<5xi1>
  return
}
