// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s --canonicalize --mlir-print-op-generic | tensorc-opt | tensorc-run - --check --sanitize
// RUN: not tensorc-compile %s --emit=llvm 2>&1 | filecheck %s
// CHECK: error: 'arith.truncf' op has the rounding mode downward, which can be interpreted but not compiled

// Around 2048 the step of f16 is 2, and its largest number is 65504.
func.func @casts() {
  %x = arith.constant dense<[2049.0, -2049.0, 1.0e6, 1.0e-30]> : tensor<4xf32>
  %down = arith.truncf %x downward : tensor<4xf32> to tensor<4xf16>
  %up = arith.truncf %x upward : tensor<4xf32> to tensor<4xf16>
  %inward = arith.truncf %x toward_zero : tensor<4xf32> to tensor<4xf16>
  %away = arith.truncf %x to_nearest_away : tensor<4xf32> to tensor<4xf16>
  check.expect_eq_const(%down, dense<[2048.0, -2050.0, 65504.0, 0.0]> : tensor<4xf16>) : tensor<4xf16>
  check.expect_eq_const(%up, dense<[2050.0, -2048.0, 0x7C00, 0x0001]> : tensor<4xf16>) : tensor<4xf16>
  check.expect_eq_const(%inward, dense<[2048.0, -2048.0, 65504.0, 0.0]> : tensor<4xf16>) : tensor<4xf16>
  check.expect_eq_const(%away, dense<[2050.0, -2050.0, 0x7C00, 0.0]> : tensor<4xf16>) : tensor<4xf16>
  return
}

func.func @arithmetic() {
  %one = arith.constant 1.0 : f64
  %tiny = arith.constant 1.0e-200 : f64
  %sum = arith.addf %one, %tiny upward : f64
  %zero = arith.subf %one, %one downward : f64
  %fused = math.fma %tiny, %tiny, %one upward : f64
  %r = tensor.from_elements %sum, %zero, %fused : tensor<3xf64>
  check.expect_eq_const(%r, dense<[0x3FF0000000000001, -0.0, 0x3FF0000000000001]> : tensor<3xf64>) : tensor<3xf64>
  return
}
