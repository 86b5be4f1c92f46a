// RUN: tensorc-opt --split-input-file --decompose-tensor-ops %s | filecheck %s

func.func @splat_and_generate(%x: f32, %n: index) -> (tensor<?xf32>, tensor<2x?xindex>) {
  %0 = tensor.splat %x[%n] : tensor<?xf32>
  %1 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %difference = arith.subi %i, %j : index
    tensor.yield %difference : index
  } : tensor<2x?xindex>
  return %0, %1 : tensor<?xf32>, tensor<2x?xindex>
}
// CHECK-LABEL: func @splat_and_generate(
//       CHECK:   linalg.fill
//       CHECK:   linalg.generic
//       CHECK:     %[[I:.+]] = linalg.index 0
//  CHECK-NEXT:     %[[J:.+]] = linalg.index 1
//  CHECK-NEXT:     %[[DIFFERENCE:.+]] = arith.subi %[[I]], %[[J]]
//  CHECK-NEXT:     linalg.yield %[[DIFFERENCE]]

// -----
func.func @concat(%a: tensor<?x2xf32>, %b: tensor<4x3xf32>) -> tensor<4x5xf32> {
  %0 = tensor.concat dim(1) %a, %b : (tensor<?x2xf32>, tensor<4x3xf32>) -> tensor<4x5xf32>
  return %0 : tensor<4x5xf32>
}
// CHECK-LABEL: func @concat(
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<4x5xf32>
//       CHECK:   cf.assert %{{.+}}, "the inputs of 'tensor.concat' differ in size on axis 0"
//       CHECK:   %[[FIRST:.+]] = tensor.insert_slice %{{.+}} into %[[EMPTY]][0, 0] [4, 2] [1, 1]
//  CHECK-NEXT:   %[[BOTH:.+]] = tensor.insert_slice %{{.+}} into %[[FIRST]][0, 2] [4, 3] [1, 1]
//  CHECK-NEXT:   return %[[BOTH]]

// -----
func.func @uniform_padding_stays_a_pad(%t: tensor<2xf32>) -> tensor<4xf32> {
  // expected-decline {{the padding is one value from outside}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    %one = arith.constant 1.0 : f32
    tensor.yield %one : f32
  } : tensor<2xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
// CHECK-LABEL: func @uniform_padding_stays_a_pad(
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.0
//  CHECK-NEXT:   tensor.pad
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     tensor.yield %[[ONE]]

// -----
func.func @computed_padding(%t: tensor<2xindex>) -> tensor<4xindex> {
  // expected-decline {{the body is empty, depends on the position, or may fail}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<4xindex>
  return %0 : tensor<4xindex>
}
// CHECK-LABEL: func @computed_padding(
//       CHECK:   %[[BORDER:.+]] = linalg.generic
//   CHECK-NOT:     scf.if
//       CHECK:   tensor.insert_slice %{{.+}} into %[[BORDER]][1] [2] [1]

// -----
// The body may fail at the positions of the source, so it must not run there.
func.func @padding_that_may_fail(%t: tensor<2xf32>, %edge: tensor<1xf32>) -> tensor<3xf32> {
  // expected-decline {{the body is empty, depends on the position, or may fail}}
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %x = tensor.extract %edge[%i] : tensor<1xf32>
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %0 : tensor<3xf32>
}
// CHECK-LABEL: func @padding_that_may_fail(
//       CHECK:   %[[OUTSIDE:.+]] = arith.cmpi uge
//  CHECK-NEXT:   scf.if %[[OUTSIDE]]
//  CHECK-NEXT:     tensor.extract

// -----
func.func @listed_slices(%x: tensor<4x?xf32>, %at: tensor<3x1xindex>) -> (tensor<4x?xf32>, index) {
  %rows = tensor.gather %x[%at] gather_dims([0]) : (tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<3x?xf32>
  %back = tensor.scatter %rows into %x[%at] scatter_dims([0]) unique
      : (tensor<3x?xf32>, tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<4x?xf32>
  %rank = tensor.rank %x : tensor<4x?xf32>
  return %back, %rank : tensor<4x?xf32>, index
}
// CHECK-LABEL: func @listed_slices(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x?xf32>, %[[AT:.+]]: tensor<3x1xindex>
//       CHECK:   %[[ROWS:.+]] = linalg.generic
//       CHECK:     %[[FROM:.+]] = tensor.extract %[[AT]][
//       CHECK:     tensor.extract %[[X]][%[[FROM]],
//       CHECK:   %[[BACK:.+]] = scf.for %[[I:[^ ]+]] = {{.+}} iter_args(%[[SO_FAR:.+]] = %[[X]])
//       CHECK:     %[[ROW:.+]] = tensor.extract_slice %[[ROWS]][%[[I]], 0]
//       CHECK:     %[[TO:.+]] = tensor.extract %[[AT]][%[[I]],
//       CHECK:     tensor.insert_slice %[[ROW]] into %[[SO_FAR]][%[[TO]], 0]
//       CHECK:   %[[RANK:.+]] = arith.constant 2 : index
//       CHECK:   return %[[BACK]], %[[RANK]]

// -----
// The offsets add up past an empty input and a dynamic one.
func.func @concat_of_three(%a: tensor<2xi8>, %none: tensor<0xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %r = tensor.concat dim(0) %a, %none, %b, %a : (tensor<2xi8>, tensor<0xi8>, tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0 + 4)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<()[s0] -> (s0 + 2)>
// CHECK-LABEL: func.func @concat_of_three(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi8>, %[[NONE:[a-z0-9_]+]]: tensor<0xi8>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<?xi8>) -> tensor<?xi8> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[B]], %[[C0]] : tensor<?xi8>
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[DIM]]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[APPLY]]) : tensor<?xi8>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[A]] into %[[EMPTY]][0] [2] [1]
//  CHECK-SAME:       : tensor<2xi8> into tensor<?xi8>
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[B]] into %[[INSERTED_SLICE]][2] [%[[DIM]]] [1]
//  CHECK-SAME:       : tensor<?xi8> into tensor<?xi8>
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply #[[$MAP1]]()[%[[DIM]]]
//  CHECK-NEXT:   %[[INSERTED_SLICE_2:.+]] = tensor.insert_slice %[[A]] into %[[INSERTED_SLICE_1]][%[[APPLY_1]]] [2] [1]
//  CHECK-SAME:       : tensor<2xi8> into tensor<?xi8>
//       CHECK:   return %[[INSERTED_SLICE_2]] : tensor<?xi8>
//  CHECK-NEXT: }

// -----
// The coordinates are of the first and the last axis, and the result keeps both as unit axes.
func.func @gather_of_two_axes(%x: tensor<4x3x4xf32>, %at: tensor<2x2xi8>) -> tensor<2x1x3x1xf32> {
  %r = tensor.gather %x[%at] gather_dims([0, 2]) : (tensor<4x3x4xf32>, tensor<2x2xi8>) -> tensor<2x1x3x1xf32>
  return %r : tensor<2x1x3x1xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
// CHECK-LABEL: func.func @gather_of_two_axes(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x3x4xf32>, %[[AT:.+]]: tensor<2x2xi8>) -> tensor<2x1x3x1xf32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x1x3x1xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]]], iterator_types = ["parallel",
//  CHECK-SAME:       "parallel", "parallel", "parallel"]} outs(%[[EMPTY]] : tensor<2x1x3x1xf32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//       CHECK:     %[[INDEX_2:.+]] = linalg.index 2 : index
//       CHECK:     %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[AT]][%[[INDEX]], %[[C0]]] : tensor<2x2xi8>
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTRACTED]] : i8 to index
//  CHECK-NEXT:     %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:     %[[EXTRACTED_1:.+]] = tensor.extract %[[AT]][%[[INDEX]], %[[C1]]] : tensor<2x2xi8>
//  CHECK-NEXT:     %[[INDEX_CAST_1:.+]] = arith.index_cast %[[EXTRACTED_1]] : i8 to index
//  CHECK-NEXT:     %[[EXTRACTED_2:.+]] = tensor.extract %[[X]][%[[INDEX_CAST]], %[[INDEX_2]], %[[INDEX_CAST_1]]]
//  CHECK-SAME:         : tensor<4x3x4xf32>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED_2]] : f32
//  CHECK-NEXT:   } -> tensor<2x1x3x1xf32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2x1x3x1xf32>
//  CHECK-NEXT: }

// -----
func.func @splat_of_rank_zero(%x: i1) -> tensor<i1> {
  %r = tensor.splat %x : tensor<i1>
  return %r : tensor<i1>
}
// CHECK-LABEL: func.func @splat_of_rank_zero(
//  CHECK-SAME:     %[[X:.+]]: i1) -> tensor<i1> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<i1>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : i1) outs(%[[EMPTY]] : tensor<i1>) -> tensor<i1>
//  CHECK-NEXT:   return %[[FILL]] : tensor<i1>
//  CHECK-NEXT: }

// -----
// Neither input has a static width, so the second is checked against the first.
func.func @concat_of_unknown_widths(%a: tensor<1x?xi8>, %b: tensor<2x?xi8>) -> tensor<3x?xi8> {
  %r = tensor.concat dim(0) %a, %b : (tensor<1x?xi8>, tensor<2x?xi8>) -> tensor<3x?xi8>
  return %r : tensor<3x?xi8>
}
// CHECK-LABEL: func.func @concat_of_unknown_widths(
//  CHECK-SAME:     %[[A:.+]]: tensor<1x?xi8>, %[[B:.+]]: tensor<2x?xi8>) -> tensor<3x?xi8> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[A]], %[[C1]] : tensor<1x?xi8>
//  CHECK-NEXT:   %[[C1_1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[B]], %[[C1_1]] : tensor<2x?xi8>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]]) : tensor<3x?xi8>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[A]] into %[[EMPTY]][0, 0] [1, %[[DIM]]] [1, 1]
//  CHECK-SAME:       : tensor<1x?xi8> into tensor<3x?xi8>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM_1]], %[[DIM]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "the inputs of 'tensor.concat' differ in size on axis 1"
//  CHECK-NEXT:   %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[B]] into %[[INSERTED_SLICE]][1, 0] [2,
//  CHECK-SAME:       %[[DIM]]] [1, 1] : tensor<2x?xi8> into tensor<3x?xi8>
//  CHECK-NEXT:   return %[[INSERTED_SLICE_1]] : tensor<3x?xi8>
//  CHECK-NEXT: }

// -----
// The slices must be as long as the destination's rows.
func.func @scatter_of_unknown_width(%rows: tensor<1x?xf32>, %x: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %at = arith.constant dense<2> : tensor<1x1xindex>
  %r = tensor.scatter %rows into %x[%at] scatter_dims([0]) unique : (tensor<1x?xf32>, tensor<4x?xf32>, tensor<1x1xindex>) -> tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}
// CHECK-LABEL: func.func @scatter_of_unknown_width(
//       CHECK:   cf.assert %{{.+}}, "the source of 'tensor.scatter' has the wrong size on axis 1"
//       CHECK:   tensor.insert_slice

// -----
// The body is safe to run anywhere, but it reads one of the positions.
func.func @padding_from_one_position(%t: tensor<1x1xindex>) -> tensor<2x1xindex> {
  // expected-decline {{the body is empty, depends on the position, or may fail}}
  %r = tensor.pad %t low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %twice = arith.addi %i, %i : index
    tensor.yield %twice : index
  } : tensor<1x1xindex> to tensor<2x1xindex>
  return %r : tensor<2x1xindex>
}
// CHECK-LABEL: func.func @padding_from_one_position(
//  CHECK-SAME:     %[[T:.+]]: tensor<1x1xindex>) -> tensor<2x1xindex> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x1xindex>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[EMPTY]] :
//  CHECK-NEXT:   ^bb0(%{{.+}}: index):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     = linalg.index 1 : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[INDEX]], %[[INDEX]] : index
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : index
//  CHECK-NEXT:   } -> tensor<2x1xindex>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[T]] into %[[GENERIC]][1, 0] [1, 1] [1, 1] :
//  CHECK-NEXT:   return %[[INSERTED_SLICE]] : tensor<2x1xindex>
//  CHECK-NEXT: }

// -----
// The value is the same everywhere, but without padding it must not be read.
func.func @uniform_padding_that_may_fail(%t: tensor<2xf32>, %edge: tensor<?xf32>, %amount: i2) -> tensor<?xf32> {
  %n = arith.index_castui %amount : i2 to index
  // expected-decline {{the body is empty, depends on the position, or may fail}}
  %r = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    %c0 = arith.constant 0 : index
    %x = tensor.extract %edge[%c0] : tensor<?xf32>
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @uniform_padding_that_may_fail(
//  CHECK-SAME:     %[[T:[^ ]+]]: tensor<2xf32>, %[[EDGE:[^ ]+]]: tensor<?xf32>, %{{.+}}: i2) -> tensor<?xf32> {
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%{{.+}} :
//       CHECK:     = scf.if %{{.+}} -> (f32) {
//       CHECK:       = tensor.extract %[[EDGE]][%c0] : tensor<?xf32>
//       CHECK:   = tensor.insert_slice %[[T]] into %[[GENERIC]][0] [2] [1] : tensor<2xf32> into tensor<?xf32>
