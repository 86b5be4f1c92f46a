// RUN: tensorc-opt --split-input-file --name-dynamic-sizes --mlir-print-local-scope %s | filecheck %s

// Both halves are equal at each cut, although any of them may be empty. Nothing needs a check.
func.func @keeps_dynamic_axes_apart(%t: tensor<?x?x2x3x4xf32>) -> tensor<?x?x6x2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %a = tensor.dim %t, %c0 : tensor<?x?x2x3x4xf32>
  %b = tensor.dim %t, %c1 : tensor<?x?x2x3x4xf32>
  %shape = tensor.from_elements %a, %b, %c6, %c2, %c2 : tensor<5xindex>
  %r = tensor.reshape %t(%shape) : (tensor<?x?x2x3x4xf32>, tensor<5xindex>) -> tensor<?x?x6x2x2xf32>
  return %r : tensor<?x?x6x2x2xf32>
}
// CHECK-LABEL: func.func @keeps_dynamic_axes_apart(
//  CHECK-SAME:     %[[T:.+]]: tensor<?x?x2x3x4xf32>) -> tensor<?x?x6x2x2xf32> {
//   CHECK-NOT:   cf.assert
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c0 : tensor<?x?x2x3x4xf32>
//   CHECK-NOT:   cf.assert
//       CHECK:   %[[DIM_1:.+]] = tensor.dim %[[T]], %c1 : tensor<?x?x2x3x4xf32>
//   CHECK-NOT:   cf.assert
//       CHECK:   = tensor.from_elements %[[DIM]], %[[DIM_1]], %c6, %c2, %c2 : tensor<5xindex>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0], [1], [2, 3], [4]] :
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[\[}}0], [1], [2], [3, 4]] output_shape [%[[DIM]],
//  CHECK-SAME:       %[[DIM_1]], 6, 2, 2] :
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<?x?x6x2x2xf32>
//  CHECK-NEXT: }

// -----
// The first sizes are equal and not 0, so the others must be equal too.
func.func @one_half_settles_the_other(%t: tensor<1x?xf32>, %n: index) -> tensor<1x?xf32> {
  %c1 = arith.constant 1 : index
  %shape = tensor.from_elements %c1, %n : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<1x?xf32>, tensor<2xindex>) -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func.func @one_half_settles_the_other(
//  CHECK-SAME:     %[[T:.+]]: tensor<1x?xf32>, %[[N:.+]]: index) -> tensor<1x?xf32> {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c1{{(_[0-9]+)?}} : tensor<1x?xf32>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %[[N]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.reshape' op changes the number of elements"
//  CHECK-NEXT:   = tensor.from_elements %c1, %[[DIM]] : tensor<2xindex>
//  CHECK-NEXT:   return %[[T]] : tensor<1x?xf32>
//  CHECK-NEXT: }

// -----
// With no rows, any number of columns fits, so the axes can't be kept apart.
func.func @equal_half_may_be_empty(%t: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %shape = tensor.from_elements %rows, %n : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func.func @equal_half_may_be_empty(
//  CHECK-SAME:     %[[T:.+]]: tensor<?x?xf32>, %[[N:.+]]: index) -> tensor<?x?xf32> {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[T]], %c0 : tensor<?x?xf32>
//       CHECK:   = tensor.dim %[[T]], %c1 : tensor<?x?xf32>
//       CHECK:   cf.assert %{{.+}}, "'tensor.reshape' op changes the number of elements"
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1]] : tensor<?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[\[}}0, 1]] output_shape [%[[DIM]],
//  CHECK-SAME:       %[[N]]] :
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<?x?xf32>

// -----
// The unit axis can't have a group without a member on the other side.
func.func @drops_a_unit_axis(%t: tensor<2x1x3xf32>) -> tensor<2x3xf32> {
  %shape = arith.constant dense<[2, 3]> : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<2x1x3xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func.func @drops_a_unit_axis(
//  CHECK-SAME:     %[[T:.+]]: tensor<2x1x3xf32>) -> tensor<2x3xf32> {
//   CHECK-NOT:   cf.assert
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0], [1, 2]] :
//  CHECK-NEXT:   return %[[COLLAPSED]] : tensor<2x3xf32>
//  CHECK-NEXT: }

// -----
func.func @scalar_to_unit_axes(%t: tensor<f32>) -> tensor<1x?xf32> {
  %shape = arith.constant dense<1> : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<f32>, tensor<2xindex>) -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func.func @scalar_to_unit_axes(
//  CHECK-SAME:     %[[T:.+]]: tensor<f32>) -> tensor<1x?xf32> {
//   CHECK-NOT:   cf.assert
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] [] output_shape [1, 1] :
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[EXPANDED]] : tensor<1x1xf32> to tensor<1x?xf32>
//  CHECK-NEXT:   return %[[CAST]] : tensor<1x?xf32>
//  CHECK-NEXT: }

// -----
func.func @size_of_zero(%t: tensor<0x2xf32>) -> tensor<0xf32> {
  %shape = arith.constant dense<0> : tensor<1xindex>
  %r = tensor.reshape %t(%shape) : (tensor<0x2xf32>, tensor<1xindex>) -> tensor<0xf32>
  return %r : tensor<0xf32>
}
// CHECK-LABEL: func.func @size_of_zero(
//  CHECK-SAME:     %[[T:.+]]: tensor<0x2xf32>) -> tensor<0xf32> {
//   CHECK-NOT:   cf.assert
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1]] : tensor<0x2xf32> into tensor<0xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]] : tensor<0xf32>
//  CHECK-NEXT: }

// -----
// The product fits, but the sizes are negative.
func.func @negative_sizes(%c: i1, %t: tensor<6xf32>) -> tensor<?x?xf32> {
  %r = scf.if %c -> tensor<?x?xf32> {
    %shape = arith.constant dense<[-2, -3]> : tensor<2xindex>
    // expected-decline {{the shape never fits}}
    %reshaped = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    scf.yield %reshaped : tensor<?x?xf32>
  } else {
    %splat = arith.constant dense<1.0> : tensor<1x1xf32>
    %any = tensor.cast %splat : tensor<1x1xf32> to tensor<?x?xf32>
    scf.yield %any : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func.func @negative_sizes(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[T:.+]]: tensor<6xf32>) -> tensor<?x?xf32> {
//       CHECK:   = scf.if %[[C]] -> (tensor<?x?xf32>) {
//  CHECK-NEXT:     %[[CST:.+]] = arith.constant dense<[-2, -3]> : tensor<2xindex>
//  CHECK-NEXT:     cf.assert %false, "'tensor.reshape' op has a shape that doesn't fit its source"
//  CHECK-NEXT:     %[[RESHAPE:.+]] = tensor.reshape %[[T]](%[[CST]]) :
//  CHECK-NEXT:     scf.yield %[[RESHAPE]] : tensor<?x?xf32>

// -----
// One element is added, whatever the size is.
func.func @always_one_too_many(%c: i1, %t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %more = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %shape = tensor.from_elements %more : tensor<1xindex>
  %r = scf.if %c -> tensor<?xf32> {
    // expected-decline {{the shape never fits}}
    %reshaped = tensor.reshape %t(%shape) : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
    scf.yield %reshaped : tensor<?xf32>
  } else {
    scf.yield %t : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @always_one_too_many(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[T:.+]]: tensor<?xf32>) -> tensor<?xf32> {
//       CHECK:   = scf.if %[[C]] -> (tensor<?xf32>) {
//  CHECK-NEXT:     cf.assert %false, "'tensor.reshape' op has a shape that doesn't fit its source"
//  CHECK-NEXT:     %[[RESHAPE:.+]] = tensor.reshape %[[T]](%{{[^ ]+}}) : (tensor<?xf32>, tensor<1xindex>)
//  CHECK-SAME:         -> tensor<?xf32>
//  CHECK-NEXT:     scf.yield %[[RESHAPE]] : tensor<?xf32>

// -----
// The steps that replace a reshape get their own assertions, also where none can move to the start.
func.func @one_element_in_a_branch(%c: i1, %t: tensor<?x?xf32>, %other: tensor<f32>) -> tensor<f32> {
  %none = arith.constant dense<> : tensor<0xindex>
  %r = scf.if %c -> tensor<f32> {
    %scalar = tensor.reshape %t(%none) : (tensor<?x?xf32>, tensor<0xindex>) -> tensor<f32>
    scf.yield %scalar : tensor<f32>
  } else {
    scf.yield %other : tensor<f32>
  }
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @one_element_in_a_branch(
//  CHECK-SAME:     %[[C:[^ ]+]]: i1, %[[T:[^ ]+]]: tensor<?x?xf32>, %{{.+}}: tensor<f32>) -> tensor<f32> {
//       CHECK:   = scf.if %[[C]] -> (tensor<f32>) {
//  CHECK-NEXT:     cf.assert %{{.+}}, "'tensor.reshape' op changes the number of elements"
//  CHECK-NEXT:     cf.assert %{{.+}}, "'tensor.cast' op needs the size 1 on axis 0"
//  CHECK-NEXT:     cf.assert %{{.+}}, "'tensor.cast' op needs the size 1 on axis 1"
//  CHECK-NEXT:     %[[CAST:.+]] = tensor.cast %[[T]] : tensor<?x?xf32> to tensor<1x1xf32>
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[CAST]] [] : tensor<1x1xf32> into tensor<f32>
//  CHECK-NEXT:     scf.yield %[[COLLAPSED]] : tensor<f32>
