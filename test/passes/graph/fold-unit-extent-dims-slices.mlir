// RUN: tensorc-opt --fold-unit-extent-dims=use-rank-reducing-slices %s | filecheck %s

#ij = affine_map<(i, j) -> (i, j)>
#ij_to_j = affine_map<(i, j) -> (j)>
func.func @slices_for_reshapes(%x: tensor<1x8xf32>, %y: tensor<8xf32>, %init: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %y : tensor<1x8xf32>, tensor<8xf32>) outs(%init : tensor<1x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<1x8xf32>
  return %r : tensor<1x8xf32>
}
// CHECK-LABEL: func @slices_for_reshapes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<1x8xf32>, %[[Y:[a-z0-9]+]]: tensor<8xf32>, %[[INIT:[a-z0-9]+]]: tensor<1x8xf32>
//       CHECK:   %[[ROW:.+]] = tensor.extract_slice %[[X]][0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.*}} ins(%[[ROW]], %[[Y]] :
//       CHECK:   tensor.insert_slice %[[R]] into %[[INIT]][0, 0] [1, 8] [1, 1]

// -----
// The init has no unit axis, so the result needs no insert.
func.func @init_without_unit_axes(%x: tensor<1x3xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(u, i) -> (u, i)>, affine_map<(u, i) -> (i)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<1x3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @init_without_unit_axes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [1, 3] [1, 1]
//  CHECK-SAME:       : tensor<1x3xi32> to tensor<3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]] : tensor<3xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3xi32>)
//       CHECK:   return %[[R]]

// -----
// An operand with no unit axis needs no slice, which would also ask for its size.
func.func @dynamic_init_without_unit_axes(%x: tensor<1x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(u, i) -> (u, i)>, affine_map<(u, i) -> (i)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<1x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @dynamic_init_without_unit_axes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x?xi32>, %[[INIT:[a-z0-9_]+]]: tensor<?xi32>)
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C1]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [1, %[[DIM]]] [1, 1]
//  CHECK-SAME:       : tensor<1x?xi32> to tensor<?xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]] : tensor<?xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<?xi32>)
//       CHECK:   return %[[R]]
