// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --resolve-ranked-shaped-type-result-dims %s | filecheck %s

func.func @rows_of_product(%x: tensor<?x3xf32>, %w: tensor<3x2xf32>, %init: tensor<?x2xf32>) -> index {
  %c0 = arith.constant 0 : index
  %product = linalg.matmul ins(%x, %w : tensor<?x3xf32>, tensor<3x2xf32>) outs(%init : tensor<?x2xf32>) -> tensor<?x2xf32>
  %flat = tensor.collapse_shape %product [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %r = tensor.dim %flat, %c0 : tensor<?xf32>
  return %r : index
}
// CHECK-LABEL: func.func @rows_of_product(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?x3xf32>, %[[W:[a-z0-9_]+]]: tensor<3x2xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<?x2xf32>) -> index {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[INIT]], %[[C0]] : tensor<?x2xf32>
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[DIM]]]
//  CHECK-NEXT:   return %[[APPLY]] : index
//  CHECK-NEXT: }
