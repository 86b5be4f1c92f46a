// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @expected_shape(%ints: tensor<4xi32>) {
  // expected-error @+1 {{compares tensor<4xi32> with tensor<2xi32>, but needs one shape and element type}}
  check.expect_eq_const(%ints, dense<3> : tensor<2xi32>) : tensor<4xi32>
  return
}

// -----
func.func @almost_equal_integers(%ints: tensor<4xi32>) {
  // expected-error @+1 {{compares tensor<4xi32>, but needs floats}}
  check.expect_almost_eq(%ints, %ints) : tensor<4xi32>
  return
}

// -----
func.func @unknown_tolerance(%row: tensor<4xf32>) {
  // expected-error @+1 {{expected 'atol' or 'rtol', found 'ulps'}}
  check.expect_almost_eq(%row, %row, ulps 4) : tensor<4xf32>
  return
}
