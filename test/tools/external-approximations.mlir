// REQUIRES: mlir

// MLIR's own approximations are far less accurate than tensorc's, and give poison for NaN. Neither is a fault.
// RUN: tensorc-opt %s --verify-semantics=strict --external-pass='mlir-opt --math-expand-ops' \
// RUN:   --external-pass='mlir-opt --test-math-polynomial-approximation' | filecheck %s

func.func @power(%x: vector<32xf32>, %y: vector<32xf32>) -> vector<32xf32> {
  %power = math.powf %x, %y : vector<32xf32>
  return %power : vector<32xf32>
}
// CHECK-LABEL: func @power(
//   CHECK-NOT:   math.powf
//       CHECK:   arith.fptosi

// The expansion's logarithm loses its digits far below zero.
func.func @asinh(%x: vector<32xf32>) -> vector<32xf32> {
  %scale = arith.constant dense<3000.0> : vector<32xf32>
  %scaled = arith.mulf %x, %scale : vector<32xf32>
  %result = math.asinh %scaled : vector<32xf32>
  return %result : vector<32xf32>
}
// CHECK-LABEL: func @asinh(
//   CHECK-NOT:   math.asinh
//       CHECK:   math.sqrt
