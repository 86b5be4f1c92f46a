// RUN: tensorc-opt --split-input-file --convert-elementwise-to-linalg %s | filecheck %s

func.func @comparison(%a: tensor<?x4xf32>, %b: tensor<?x4xf32>) -> tensor<?x4xi1> {
  %0 = arith.cmpf olt, %a, %b : tensor<?x4xf32>
  return %0 : tensor<?x4xi1>
}
// CHECK-LABEL: func @comparison(
//  CHECK-SAME:     %[[A:.+]]: tensor<?x4xf32>, %[[B:.+]]: tensor<?x4xf32>
//       CHECK:   %[[ROWS:.+]] = tensor.dim %[[A]]
//       CHECK:   %[[INIT:.+]] = tensor.empty(%[[ROWS]]) : tensor<?x4xi1>
//       CHECK:   linalg.generic {{.*}} ins(%[[A]], %[[B]] : {{.*}} outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%[[X:.+]]: f32, %[[Y:.+]]: f32, %{{.+}}: i1):
//  CHECK-NEXT:     %[[LESS:.+]] = arith.cmpf olt, %[[X]], %[[Y]] : f32
//  CHECK-NEXT:     linalg.yield %[[LESS]]

// -----
func.func @two_results(%a: tensor<i8>) -> (tensor<i8>, tensor<i1>) {
  %sum, %carry = arith.addui_extended %a, %a : tensor<i8>, tensor<i1>
  return %sum, %carry : tensor<i8>, tensor<i1>
}
// CHECK-LABEL: func @two_results(
//       CHECK:   %[[BOTH:.+]]:2 = linalg.generic
//       CHECK:   return %[[BOTH]]#0, %[[BOTH]]#1

// -----
// One condition picks a whole tensor, whose sizes may differ from the other's.
func.func @keeps_scalar_select(%c: i1, %a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{an operand is not a tensor}}
  %0 = arith.select %c, %a, %b : tensor<?xf32>
  return %0 : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_scalar_select(
//  CHECK-NEXT:   %[[PICKED:.+]] = arith.select
//  CHECK-NEXT:   return %[[PICKED]]

// -----
// A tensor of conditions picks each element.
func.func @select_of_elements(%c: tensor<2xi1>, %a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = arith.select %c, %a, %b : tensor<2xi1>, tensor<2xi8>
  return %r : tensor<2xi8>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
// CHECK-LABEL: func.func @select_of_elements(
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: tensor<2xi1>, %[[A:[a-z0-9_]+]]: tensor<2xi8>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<2xi8>) -> tensor<2xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP]], #[[$MAP]]],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[C]], %[[A]], %[[B]] : tensor<2xi1>, tensor<2xi8>,
//  CHECK-SAME:       tensor<2xi8>) outs(%[[EMPTY]] : tensor<2xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i1, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//  CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i8):
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[IN]], %[[IN_1]], %[[IN_2]] : i8
//  CHECK-NEXT:     linalg.yield %[[SELECT]] : i8
//  CHECK-NEXT:   } -> tensor<2xi8>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2xi8>
//  CHECK-NEXT: }

// -----
func.func @cast_of_no_elements(%a: tensor<0x?xi8>) -> tensor<0x?xf16> {
  %r = arith.uitofp %a : tensor<0x?xi8> to tensor<0x?xf16>
  return %r : tensor<0x?xf16>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-LABEL: func.func @cast_of_no_elements(
//  CHECK-SAME:     %[[A:.+]]: tensor<0x?xi8>) -> tensor<0x?xf16> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[A]], %[[C1]] : tensor<0x?xi8>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]]) : tensor<0x?xf16>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]]],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[A]] : tensor<0x?xi8>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<0x?xf16>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT:.+]]: f16):
//  CHECK-NEXT:     %[[UITOFP:.+]] = arith.uitofp %[[IN]] : i8 to f16
//  CHECK-NEXT:     linalg.yield %[[UITOFP]] : f16
//  CHECK-NEXT:   } -> tensor<0x?xf16>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<0x?xf16>
//  CHECK-NEXT: }

// -----
// The flags go to the scalar op.
func.func @flags(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = arith.subf %a, %b fastmath<nsz> : tensor<1xf32>
  return %r : tensor<1xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
// CHECK-LABEL: func.func @flags(
//  CHECK-SAME:     %[[A:.+]]: tensor<1xf32>, %[[B:.+]]: tensor<1xf32>) -> tensor<1xf32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP]]],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[A]], %[[B]] : tensor<1xf32>, tensor<1xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<1xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[IN_1:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[SUBF:.+]] = arith.subf %[[IN]], %[[IN_1]] fastmath<nsz> : f32
//  CHECK-NEXT:     linalg.yield %[[SUBF]] : f32
//  CHECK-NEXT:   } -> tensor<1xf32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<1xf32>
//  CHECK-NEXT: }

// -----
// Vectors have instructions of their own.
func.func @keeps_vectors(%a: vector<2xf32>) -> vector<2xf32> {
  // expected-decline {{an operand is not a tensor}}
  %r = arith.negf %a : vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @keeps_vectors(
//  CHECK-SAME:     %[[A:.+]]: vector<2xf32>)
//       CHECK:   %[[NEGF:.+]] = arith.negf %[[A]]
//       CHECK:   return %[[NEGF]]
