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

// -----
// The slice drops its first axis, so the result's second axis has the third size.
func.func @slice_that_drops_an_axis(%x: tensor<2x8x8xf32>, %rows: index, %columns: index) -> index {
  %c1 = arith.constant 1 : index
  %part = tensor.extract_slice %x[1, 0, 0] [1, %rows, %columns] [1, 1, 1] : tensor<2x8x8xf32> to tensor<?x?xf32>
  %r = tensor.dim %part, %c1 : tensor<?x?xf32>
  return %r : index
}
// CHECK-LABEL: func.func @slice_that_drops_an_axis(
//  CHECK-SAME:     %[[COLUMNS:[^:]+]]: index) -> index
//  CHECK-NEXT:   return %[[COLUMNS]]

// -----
// Along the axis the sizes add up, empty pieces included.
func.func @concatenation(%a: tensor<?xi8>, %none: tensor<0xi8>, %b: tensor<3xi8>) -> index {
  %c0 = arith.constant 0 : index
  %all = tensor.concat dim(0) %a, %none, %b : (tensor<?xi8>, tensor<0xi8>, tensor<3xi8>) -> tensor<?xi8>
  %r = tensor.dim %all, %c0 : tensor<?xi8>
  return %r : index
}
// CHECK-LABEL: func.func @concatenation(
//       CHECK:   %[[FIRST:.+]] = tensor.dim %arg0
//  CHECK-NEXT:   %[[SUM:.+]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%[[FIRST]]]
//  CHECK-NEXT:   return %[[SUM]]

// -----
// The size depends on which arm runs.
func.func @keeps_size_of_branch(%c: i1, %a: tensor<?xi8>, %b: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %either = scf.if %c -> tensor<?xi8> {
    scf.yield %a : tensor<?xi8>
  } else {
    scf.yield %b : tensor<?xi8>
  }
  // expected-decline {{the size is known only from the value itself}}
  %r = tensor.dim %either, %c0 : tensor<?xi8>
  return %r : index
}
// CHECK-LABEL: func.func @keeps_size_of_branch(
//       CHECK:   %[[EITHER:.+]] = scf.if
//       CHECK:   tensor.dim %[[EITHER]],
