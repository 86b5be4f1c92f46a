// RUN: tensorc-opt --split-input-file --make-destinations-explicit %s | filecheck %s

func.func @pad(%t: tensor<?x2xf32>, %x: f32) -> tensor<?x5xf32> {
  %padded = tensor.pad %t low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x2xf32> to tensor<?x5xf32>
  return %padded : tensor<?x5xf32>
}
// CHECK-LABEL: func @pad(
//  CHECK-SAME:     %[[T:.+]]: tensor<?x2xf32>, %[[X:.+]]: f32
//       CHECK:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : f32)
//       CHECK:   %[[ALL:.+]] = tensor.insert_slice %[[T]] into %[[FILL]][1, 2] [%{{.+}}, 2] [1, 1]
//  CHECK-NEXT:   return %[[ALL]]

// -----
// The padding depends on the position, which a fill can't give.
func.func @keeps_computed_pad(%t: tensor<2xindex>) -> tensor<3xindex> {
  // expected-decline {{the padding is not one value from outside}}
  %padded = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<3xindex>
  return %padded : tensor<3xindex>
}
// CHECK-LABEL: func @keeps_computed_pad(
//  CHECK-NEXT:   tensor.pad

// -----
func.func @from_elements(%a: f32, %b: f32) -> tensor<1x2xf32> {
  %t = tensor.from_elements %a, %b : tensor<1x2xf32>
  return %t : tensor<1x2xf32>
}
// CHECK-LABEL: func @from_elements(
//  CHECK-SAME:     %[[A:.+]]: f32, %[[B:.+]]: f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[ONE:.+]] = tensor.insert %[[A]] into %[[EMPTY]][%[[C0]], %[[C0]]]
//  CHECK-NEXT:   %[[TWO:.+]] = tensor.insert %[[B]] into %[[ONE]][%[[C0]], %[[C1]]]
//  CHECK-NEXT:   return %[[TWO]]

// -----
func.func @reshape(%t: tensor<2x6xf32>, %shape: tensor<2xindex>) -> tensor<?x3xf32> {
  %r = tensor.reshape %t(%shape) : (tensor<2x6xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @reshape(
//  CHECK-NEXT:   %[[FLAT:.+]] = tensor.collapse_shape {{.*}} into tensor<12xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[FLAT]]
//       CHECK:   %[[ROWS:.+]] = tensor.extract
//  CHECK-NEXT:   tensor.expand_shape %[[CAST]] {{.*}} output_shape [%[[ROWS]], 3]

// -----
func.func @reshape_of_rank_zero(%t: tensor<f32>, %shape: tensor<0xindex>) -> tensor<f32> {
  %r = tensor.reshape %t(%shape) : (tensor<f32>, tensor<0xindex>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @reshape_of_rank_zero(
//  CHECK-NEXT:   %[[FLAT:.+]] = tensor.expand_shape {{.*}} into tensor<1xf32>
//  CHECK-NEXT:   tensor.collapse_shape %[[FLAT]] []

// -----
// Only a choice between whole tensors becomes a branch.
func.func @selects(%c: i1, %a: tensor<2xf32>, %b: tensor<2xf32>, %x: f32, %y: f32) -> (tensor<2xf32>, f32) {
  %hidden = util.optimization_barrier %a : tensor<2xf32>
  %t = arith.select %c, %hidden, %b : tensor<2xf32>
  // expected-decline {{it does not choose between whole tensors}}
  %s = arith.select %c, %x, %y : f32
  return %t, %s : tensor<2xf32>, f32
}
// CHECK-LABEL: func @selects(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[A:.+]]: tensor<2xf32>, %[[B:.+]]: tensor<2xf32>,
//  CHECK-NEXT:   scf.if %[[C]]
//  CHECK-NEXT:     scf.yield %[[A]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[B]]
//       CHECK:   arith.select

// -----
// The elements go in row by row. A tensor of none needs no index, however long its other axis.
func.func @rows_of_elements_and_none(%a: i8, %b: i8, %c: i8) -> (tensor<2x2xi8>, tensor<0x3xi8>) {
  %square = tensor.from_elements %a, %b, %c, %a : tensor<2x2xi8>
  %none = tensor.from_elements : tensor<0x3xi8>
  return %square, %none : tensor<2x2xi8>, tensor<0x3xi8>
}
// CHECK-LABEL: func @rows_of_elements_and_none(
//  CHECK-SAME:     %[[A:.+]]: i8, %[[B:.+]]: i8, %[[C:.+]]: i8)
//       CHECK:   tensor.insert %[[A]] into %{{.+}}[%c0, %c0]
//  CHECK-NEXT:   tensor.insert %[[B]] into %{{.+}}[%c0, %c1]
//  CHECK-NEXT:   tensor.insert %[[C]] into %{{.+}}[%c1, %c0]
//  CHECK-NEXT:   %[[SQUARE:.+]] = tensor.insert %[[A]] into %{{.+}}[%c1, %c1]
//  CHECK-NEXT:   %[[NONE:.+]] = tensor.empty() : tensor<0x3xi8>
//  CHECK-NEXT:   return %[[SQUARE]], %[[NONE]]

// -----
// Each element has a condition of its own, so no one branch does it.
func.func @keeps_select_by_element(%c: tensor<2xi1>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{it does not choose between whole tensors}}
  %r = arith.select %c, %a, %b : tensor<2xi1>, tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_select_by_element(
//  CHECK-NEXT:   %[[R:.+]] = arith.select
//  CHECK-NEXT:   return %[[R]]

// -----
// The source's type is dynamic, so the insert needs its known size as a value.
func.func @pad_of_a_cast(%t: tensor<2xf32>, %x: f32) -> tensor<?xf32> {
  %any = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %r = tensor.pad %any low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @pad_of_a_cast(
//       CHECK:   %[[ANY:.+]] = tensor.cast
//       CHECK:   %[[FILL:.+]] = linalg.fill
//  CHECK-NEXT:   %[[SIZE:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   tensor.insert_slice %[[ANY]] into %[[FILL]][1] [%[[SIZE]]] [1]
