// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s

// A size is taken apart into its factors. A dispatch with a reduction is told their constant.

// The dimension is a multiple of 2 and the symbol of 3.
func.func @constants_of_all_factors(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %c2 = arith.constant 2 : index
  %even = arith.muli %a, %c2 : index
  %triple = affine.apply affine_map<(d)[s] -> (s * 3)>(%a)[%b]
  %n = affine.apply affine_map<(d)[s] -> (d * s * 5)>(%even)[%triple]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @constants_of_all_factors_dispatch_0(
//  CHECK-SAME:     index {tensorc.multiple_of = 30 : i64}

// -----
// Symbols come after the dimensions among the operands.
func.func @one_symbol_of_several(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %even = arith.muli %a, %c2 : index
  %triple = arith.muli %b, %c3 : index
  %n = affine.apply affine_map<(d)[s, t] -> (s * 5)>(%even)[%triple, %a]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @one_symbol_of_several_dispatch_0(
//  CHECK-SAME:     index {tensorc.multiple_of = 15 : i64}

// -----
func.func @remainder(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %n = affine.apply affine_map<(d)[s] -> ((d * 2) mod s)>(%a)[%b]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @remainder_dispatch_0(
//   CHECK-NOT:     tensorc.multiple_of
//       CHECK:   linalg.

// -----
func.func @sum_with_a_constant(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %n = affine.apply affine_map<(d)[s] -> (d * 2 + 1)>(%a)[%b]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @sum_with_a_constant_dispatch_0(
//   CHECK-NOT:     tensorc.multiple_of
//       CHECK:   linalg.

// -----
func.func @sum_of_terms(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %n = affine.apply affine_map<(d)[s] -> (d * 2 + s)>(%a)[%b]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @sum_of_terms_dispatch_0(
//   CHECK-NOT:     tensorc.multiple_of
//       CHECK:   linalg.

// -----
func.func @quotient(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %n = affine.apply affine_map<(d)[s] -> ((d * 2) floordiv 3)>(%a)[%b]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @quotient_dispatch_0(
//   CHECK-NOT:     tensorc.multiple_of
//       CHECK:   linalg.

// -----
func.func @sum_on_the_left(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %n = affine.apply affine_map<(d)[s] -> ((d + 1) * s)>(%a)[%b]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @sum_on_the_left_dispatch_0(
//   CHECK-NOT:     tensorc.multiple_of
//       CHECK:   linalg.

// -----
func.func @sum_on_the_right(%first: i2, %second: i2, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %n = affine.apply affine_map<(d)[s] -> (d * (s + 1))>(%a)[%b]
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @sum_on_the_right_dispatch_0(
//   CHECK-NOT:     tensorc.multiple_of
//       CHECK:   linalg.

// -----
func.func @collapsed_axes(%u: tensor<2x?x3xf32>, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %c1 = arith.constant 1 : index
  %flat = tensor.collapse_shape %u [[0], [1, 2]] : tensor<2x?x3xf32> into tensor<2x?xf32>
  %n = tensor.dim %flat, %c1 : tensor<2x?xf32>
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @collapsed_axes_dispatch_0(
//  CHECK-SAME:     index {tensorc.multiple_of = 3 : i64}

// -----
// The first two sizes are one argument. The third has a factor twice.
func.func @equal_products(%first: i2, %second: i2, %x: f32) -> tensor<?x?x?xf32> {
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %ab = arith.muli %a, %b : index
  %ba = arith.muli %b, %a : index
  %aba = arith.muli %ab, %a : index
  %empty = tensor.empty(%ab, %ba, %aba) : tensor<?x?x?xf32>
  %r = linalg.fill ins(%x : f32) outs(%empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// CHECK-LABEL: func private @equal_products_dispatch_0(
//       CHECK:   tensor.empty(%[[AB:[a-z0-9]+]], %[[AB]], %
//   CHECK-NOT:     %[[AB]])
//  CHECK-SAME:     : tensor<?x?x?xf32>

// -----
// Only 64 factors are taken apart. What is left over still tells the two sizes apart.
func.func @many_factors(%p: i1, %first: i2, %second: i2, %x: f32) -> tensor<?x?xf32> {
  %power1 = arith.index_castui %p : i1 to index
  %a = arith.index_castui %first : i2 to index
  %b = arith.index_castui %second : i2 to index
  %power2 = arith.muli %power1, %power1 : index
  %power4 = arith.muli %power2, %power2 : index
  %power8 = arith.muli %power4, %power4 : index
  %power16 = arith.muli %power8, %power8 : index
  %power32 = arith.muli %power16, %power16 : index
  %power64 = arith.muli %power32, %power32 : index
  %rows = arith.muli %a, %power64 : index
  %columns = arith.muli %b, %power64 : index
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %r = linalg.fill ins(%x : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func private @many_factors_dispatch_0(
//  CHECK-SAME:     %[[ROWS:[a-z0-9]+]]: index, %[[COLUMNS:[a-z0-9]+]]: index
//       CHECK:   tensor.empty(%[[ROWS]], %[[COLUMNS]])
