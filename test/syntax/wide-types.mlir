// RUN: tensorc-opt %s --canonicalize | filecheck %s

// CHECK-LABEL: func @floats(
//   CHECK-DAG:   arith.constant -1.500000e+00 : f80
//   CHECK-DAG:   arith.constant 0x7FFF8000000000000000 : f80
//   CHECK-DAG:   arith.constant 0x3FFF0000000000000000000000000001 : f128
//   CHECK-DAG:   arith.constant 9.997550e-02 : tf32
func.func @floats() -> (f80, f80, f128, tf32) {
  %a = arith.constant 0xBFFFC000000000000000 : f80
  %b = arith.constant 0x7FFF8000000000000000 : f80
  %c = arith.constant 0x3FFF0000000000000000000000000001 : f128
  %d = arith.constant 0.1 : tf32
  return %a, %b, %c, %d : f80, f80, f128, tf32
}

// Folding in f64 would lose digits. Integers fold exactly.
// CHECK-LABEL: func @folds(
//       CHECK:   arith.constant 18446744073709551616 : i128
//       CHECK:   arith.divf
func.func @folds() -> (f128, i128) {
  %one = arith.constant 1.0 : f128
  %three = arith.constant 3.0 : f128
  %third = arith.divf %one, %three : f128
  %word = arith.constant 4294967296 : i128
  %square = arith.muli %word, %word : i128
  return %third, %square : f128, i128
}
