// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// A function that returned its own argument handed on that very buffer, which the caller then freed as its result.
// The recursion keeps the function from being inlined.
func.func private @same(%t: tensor<2xf32>, %depth: index) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %goes_on = arith.cmpi sgt, %depth, %c0 : index
  scf.if %goes_on {
    %less = arith.subi %depth, %c1 : index
    %again = func.call @same(%t, %less) : (tensor<2xf32>, index) -> tensor<2xf32>
    check.expect_eq(%again, %t) : tensor<2xf32>
  }
  return %t : tensor<2xf32>
}

func.func @returned_argument() {
  %t = util.unfoldable_constant dense<[1.0, 2.0]> : tensor<2xf32>
  %depth = util.unfoldable_constant 2 : index
  %r = call @same(%t, %depth) : (tensor<2xf32>, index) -> tensor<2xf32>
  check.expect_eq_const(%r, dense<[1.0, 2.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}
