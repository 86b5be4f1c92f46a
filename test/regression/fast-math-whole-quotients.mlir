// RUN: tensorc-run %s --check --fast-math

// A resize finds the element to read by such a floor. A product by 1 / 41 is just below each of these whole numbers.
func.func @positions() {
  %x = util.unfoldable_constant dense<[41.0, 82.0, 164.0, 328.0]> : tensor<4xf32>
  %divisor = arith.constant dense<41.0> : tensor<4xf32>
  %quotient = arith.divf %x, %divisor : tensor<4xf32>
  %r = math.floor %quotient : tensor<4xf32>
  check.expect_eq_const(%r, dense<[1.0, 2.0, 4.0, 8.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}
