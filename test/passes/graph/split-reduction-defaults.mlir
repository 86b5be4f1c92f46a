// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --split-reduction %s | filecheck %s

// The tiny target's parts have 8 elements, and up to 16 results are too few to share. The parts of a row stay together.
func.func @most_results(%x: tensor<16x32xi32>, %init: tensor<16xi32>) -> tensor<16xi32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<16x32xi32>) outs(%init : tensor<16xi32>) dimensions = [1]
  return %r : tensor<16xi32>
}
// CHECK-LABEL: func.func @most_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<16x32xi32>, %[[INIT:[a-z0-9_]+]]: tensor<16xi32>)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0], [1, 2]] output_shape [16, 4, 8]
//  CHECK-SAME:       : tensor<16x32xi32> into tensor<16x4x8xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]] : tensor<16x4x8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<16x4xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : tensor<16x4xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<16xi32>)
//       CHECK:   return %[[GENERIC_1]]

// -----
func.func @keeps_more_results(%x: tensor<17x32xi32>, %init: tensor<17xi32>) -> tensor<17xi32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<17x32xi32>) outs(%init : tensor<17xi32>) dimensions = [1]
  return %r : tensor<17xi32>
}
// CHECK-LABEL: func.func @keeps_more_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<17x32xi32>, %[[INIT:[a-z0-9_]+]]: tensor<17xi32>)
//  CHECK-NEXT:   %[[REDUCED:.+]] = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%[[X]]
//  CHECK-SAME:       : tensor<17x32xi32>) outs(%[[INIT]] : tensor<17xi32>) dimensions = [1]
//  CHECK-NEXT:   return %[[REDUCED]]

// -----
// The parts of a sum down columns are bands of rows, so they come first, whatever the order of the loops.
func.func @columns_by_loops_of_rows(%x: tensor<32x3xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> (j)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x : tensor<32x3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%element: i32, %sum: i32):
    %next = arith.addi %sum, %element : i32
    linalg.yield %next : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @columns_by_loops_of_rows(
//       CHECK:   tensor.empty() : tensor<4x3xi32>
