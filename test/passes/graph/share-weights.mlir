// RUN: tensorc-opt --split-input-file --generalize-named-ops --share-weights --mlir-print-local-scope %s | filecheck %s

// Another function returns the same weight, so the product reads it as it is.
func.func @transposed_use(%x: tensor<4x3xf32>, %init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %empty = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%w : tensor<2x3xf32>) outs(%empty : tensor<3x2xf32>) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %t : tensor<4x3xf32>, tensor<3x2xf32>) outs(%init : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
func.func @plain_use() -> tensor<6xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>
  return %w : tensor<6xf32>
}
// CHECK-LABEL: func @transposed_use(
//       CHECK:   %[[W:.+]] = arith.constant
//       CHECK:   linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d1, d2)>{{.+}} ins(%{{.+}}, %[[W]] :

// -----
// With one use, the transpose is all that will be stored.
func.func @keeps_only_use(%x: tensor<4x3xf32>, %init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %empty = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%w : tensor<2x3xf32>) outs(%empty : tensor<3x2xf32>) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %t : tensor<4x3xf32>, tensor<3x2xf32>) outs(%init : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @keeps_only_use(
//       CHECK:   %[[T:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[T]] :
