// RUN: tensorc-opt --split-input-file --canonicalize %s | filecheck %s

func.func @two_collapses(%x: tensor<2x3x4xf32>) -> tensor<24xf32> {
  %a = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %r = tensor.collapse_shape %a [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  return %r : tensor<24xf32>
}
// CHECK-LABEL: func @two_collapses(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x3x4xf32>
//  CHECK-NEXT:   %[[R:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1, 2]]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @two_expansions(%x: tensor<?xf32>, %m: index, %n: index) -> tensor<?x3x4xf32> {
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%m, 4] : tensor<?xf32> into tensor<?x4xf32>
  %r = tensor.expand_shape %a [[0, 1], [2]] output_shape [%n, 3, 4] : tensor<?x4xf32> into tensor<?x3x4xf32>
  return %r : tensor<?x3x4xf32>
}
// CHECK-LABEL: func @two_expansions(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>, %{{[a-z0-9]+}}: index, %[[N:[a-z0-9]+]]: index
//  CHECK-NEXT:   %[[R:.+]] = tensor.expand_shape %[[X]] {{\[}}[0, 1, 2]] output_shape [%[[N]], 3, 4]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @collapse_of_expansion(%x: tensor<?x24xf32>, %m: index, %n: index) -> tensor<?x6x4xf32> {
  %a = tensor.expand_shape %x [[0, 1, 2], [3, 4, 5]] output_shape [1, %m, %n, 2, 3, 4] : tensor<?x24xf32> into tensor<1x?x?x2x3x4xf32>
  %r = tensor.collapse_shape %a [[0, 1, 2], [3, 4], [5]] : tensor<1x?x?x2x3x4xf32> into tensor<?x6x4xf32>
  return %r : tensor<?x6x4xf32>
}
// CHECK-LABEL: func @collapse_of_expansion(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x24xf32>
//       CHECK:   %[[ROWS:.+]] = tensor.dim %[[X]]
//  CHECK-NEXT:   %[[R:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1, 2]] output_shape [%[[ROWS]], 6, 4]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @unit_axes_cancel(%x: tensor<1x1xf32>) -> tensor<1xf32> {
  %a = tensor.collapse_shape %x [] : tensor<1x1xf32> into tensor<f32>
  %r = tensor.expand_shape %a [] output_shape [1] : tensor<f32> into tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @unit_axes_cancel(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<1x1xf32>
//  CHECK-NEXT:   %[[R:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_needed_middle(%x: tensor<6x4xf32>) -> tensor<2x12xf32> {
  // expected-decline {{the source is not a reshape}}
  // expected-decline {{the source is not a linalg.fill}}
  %a = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  // expected-decline {{every axis in between is needed}}
  %r = tensor.collapse_shape %a [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  return %r : tensor<2x12xf32>
}
// CHECK-LABEL: func @keeps_needed_middle(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<6x4xf32>
//  CHECK-NEXT:   %[[A:.+]] = tensor.expand_shape %[[X]]
//  CHECK-NEXT:   tensor.collapse_shape %[[A]]

// -----
func.func @expansion_goes_first(%x: tensor<?x12xf32>, %n: index) -> tensor<?x4xf32> {
  %a = tensor.collapse_shape %x [[0, 1]] : tensor<?x12xf32> into tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @expansion_goes_first(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x12xf32>
//       CHECK:   %[[A:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1, 2]] output_shape [%{{.+}}, 3, 4]
//  CHECK-NEXT:   tensor.collapse_shape %[[A]] {{\[}}[0, 1], [2]]

// -----
func.func @same_dynamic_sizes(%x: tensor<?x4x?xf32>) -> tensor<?x2x2x?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = tensor.dim %x, %c0 : tensor<?x4x?xf32>
  %n = tensor.dim %x, %c2 : tensor<?x4x?xf32>
  %a = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x4x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1, 2, 3]] output_shape [%m, 2, 2, %n] : tensor<?xf32> into tensor<?x2x2x?xf32>
  return %r : tensor<?x2x2x?xf32>
}
// CHECK-LABEL: func @same_dynamic_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x4x?xf32>
//       CHECK:   tensor.expand_shape %[[X]] {{\[}}[0], [1, 2], [3]]

// -----
// With no rows, the number of columns may differ.
func.func @keeps_sizes_after_possible_zero(%x: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %a = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @keeps_sizes_after_possible_zero(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x?xf32>
//       CHECK:   %[[A:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   tensor.expand_shape %[[A]]

// -----
func.func @keeps_unrelated_shapes(%x: tensor<6x4xf32>) -> tensor<4x6xf32> {
  // expected-decline {{the source is not a reshape}}
  %a = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  // expected-decline {{no shape provably refines both tensor<6x4xf32> and tensor<4x6xf32>}}
  %r = tensor.expand_shape %a [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
// CHECK-LABEL: func @keeps_unrelated_shapes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<6x4xf32>
//  CHECK-NEXT:   %[[A:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   tensor.expand_shape %[[A]]

// -----
func.func @fill_of_empty(%v: f32, %n: index) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?x4xf32>
  %filled = linalg.fill ins(%v : f32) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
  %r = tensor.collapse_shape %filled [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @fill_of_empty(
//  CHECK-SAME:     %[[V:[a-z0-9]+]]: f32, %[[N:[a-z0-9]+]]: index
//       CHECK:   %[[SIZE:.+]] = affine.apply #{{.+}}()[%[[N]]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[SIZE]]) : tensor<?xf32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] :
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_shared_fill(%v: f32, %init: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<8xf32>) {
  %filled = linalg.fill ins(%v : f32) outs(%init : tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-decline {{the fill has other users}}
  // expected-decline {{the source is not a tensor.empty}}
  %r = tensor.collapse_shape %filled [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  return %filled, %r : tensor<2x4xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @keeps_shared_fill(
//       CHECK:   %[[FILLED:.+]] = linalg.fill
//  CHECK-NEXT:   tensor.collapse_shape %[[FILLED]]
