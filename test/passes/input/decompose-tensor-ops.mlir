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
