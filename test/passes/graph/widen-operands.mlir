// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --widen-operands %s | filecheck %s

// Each element of %b is read for 32 rows, but each of %a for only 2 columns.
func.func @reread(%a: tensor<32x4xbf16>, %b: tensor<4x2xbf16>, %init: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<32x4xbf16>, tensor<4x2xbf16>) outs(%init : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @reread(
//  CHECK-SAME:     %[[A:.+]]: tensor<32x4xbf16>, %[[B:.+]]: tensor<4x2xbf16>
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<4x2xbf16>) outs(%{{.+}} : tensor<4x2xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[A]], %[[WIDE]] :
//  CHECK-NEXT:   ^bb0(%[[X:.+]]: bf16, %[[Y:.+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     %[[WIDE_X:.+]] = arith.extf %[[X]]
//  CHECK-NEXT:     arith.mulf %[[WIDE_X]], %[[Y]]

// -----
// Weights need no copy otherwise, so 32 rows don't repay one.
func.func @weights(%a: tensor<32x2xf16>, %init: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf16>
  %r = linalg.matmul ins(%a, %w : tensor<32x2xf16>, tensor<2x2xf16>) outs(%init : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @weights(
//  CHECK-NEXT:   %[[W:.+]] = arith.constant
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%{{.+}}, %[[W]] :

// -----
// Quantized weights are widened by the op that decodes them.
func.func @decoded(%a: tensor<32x2xf16>, %init: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %codes = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>
  %empty = tensor.empty() : tensor<2x2xf16>
  %w = linalg.map { arith.sitofp } ins(%codes : tensor<2x2xi4>) outs(%empty : tensor<2x2xf16>)
  %r = linalg.matmul ins(%a, %w : tensor<32x2xf16>, tensor<2x2xf16>) outs(%init : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @decoded(
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} : tensor<2x2xi4>) outs(%{{.+}} : tensor<2x2xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[WIDE]] :
