// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --widen-accumulators %s | filecheck %s

func.func @halves(%a: tensor<3x2xf16>, %b: tensor<2x5xf16>, %init: tensor<3x5xf16>) -> tensor<3x5xf16> {
  %r = linalg.matmul ins(%a, %b : tensor<3x2xf16>, tensor<2x5xf16>) outs(%init : tensor<3x5xf16>) -> tensor<3x5xf16>
  return %r : tensor<3x5xf16>
}
// CHECK-LABEL: func @halves(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<3x5xf16>) ->
//       CHECK:   %[[ZEROS:.+]] = linalg.fill {{.+}} -> tensor<3x5xf32>
//       CHECK:   %[[SUMS:.+]] = linalg.generic {{.+}} outs(%[[ZEROS]] :
//       CHECK:     arith.mulf {{.+}} : f32
//       CHECK:   %[[RESULT:.+]] = linalg.generic {{.+}} ins(%[[SUMS]], %[[INIT]] :
//       CHECK:     %[[TOTAL:.+]] = arith.addf {{.+}} : f32
//  CHECK-NEXT:     arith.truncf %[[TOTAL]] : f32 to f16
//       CHECK:   return %[[RESULT]]

// -----
// Sums in f32 are wide enough.
func.func @singles(%a: tensor<3x2xf16>, %b: tensor<2x5xf16>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x2xf16>, tensor<2x5xf16>) outs(%init : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
// CHECK-LABEL: func @singles(
//  CHECK-NEXT:   %[[RESULT:.+]] = linalg.generic
//   CHECK-NOT:   linalg.generic
//       CHECK:   return %[[RESULT]]
