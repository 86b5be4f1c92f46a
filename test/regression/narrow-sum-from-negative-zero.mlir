// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The sums were taken in f32 from 0.0, so products of -0.0 added to an init of -0.0 gave 0.0.
func.func @sum_of_negative_zeros() {
  %a = util.unfoldable_constant dense<-1.0> : tensor<2x3xf16>
  %b = util.unfoldable_constant dense<0.0> : tensor<3x2xf16>
  %start = arith.constant -0.0 : f16
  %empty = tensor.empty() : tensor<2x2xf16>
  %init = linalg.fill ins(%start : f16) outs(%empty : tensor<2x2xf16>) -> tensor<2x2xf16>
  %sums = linalg.matmul ins(%a, %b : tensor<2x3xf16>, tensor<3x2xf16>) outs(%init : tensor<2x2xf16>) -> tensor<2x2xf16>
  %bits = arith.bitcast %sums : tensor<2x2xf16> to tensor<2x2xi16>
  check.expect_eq_const(%bits, dense<-32768> : tensor<2x2xi16>) : tensor<2x2xi16>
  return
}
