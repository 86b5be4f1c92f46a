// RUN: tensorc-opt --split-input-file --record-target=cpu=sm_90 --split-reduction=part-size=8 %s | filecheck %s

// A given size of parts holds on a GPU too, where one block would get through so few elements.
func.func @given_part_size(%x: tensor<64xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<64xi32>) outs(%init : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @given_part_size(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<64xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [8, 8]
//  CHECK-SAME:       : tensor<64xi32> into tensor<8x8xi32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]] : tensor<8x8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<8xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : tensor<8xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   return %[[GENERIC_1]]
