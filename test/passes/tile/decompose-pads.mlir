// RUN: tensorc-opt --split-input-file --decompose-pads %s | filecheck %s

func.func @fill_then_copy(%x: tensor<?x6xf32>, %value: f32, %any: index) -> tensor<?x9xf32> {
  %c0 = arith.constant 0 : index
  %before = arith.maxsi %any, %c0 : index
  %padded = tensor.pad %x low[%before, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<?x6xf32> to tensor<?x9xf32>
  return %padded : tensor<?x9xf32>
}
// CHECK-LABEL: func @fill_then_copy(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x6xf32>, %[[VALUE:.+]]: f32, %{{.+}}: index
//       CHECK:   %[[BEFORE:.+]] = arith.maxsi
//       CHECK:   %[[FILLED:.+]] = linalg.fill ins(%[[VALUE]] : f32)
//       CHECK:   %[[INTERIOR:.+]] = tensor.extract_slice %[[FILLED]][%[[BEFORE]], 2] [%[[ROWS:.+]], 6]
//       CHECK:   %[[COPY:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[INTERIOR]] :
//       CHECK:   %[[PADDED:.+]] = tensor.insert_slice %[[COPY]] into %[[FILLED]][%[[BEFORE]], 2] [%[[ROWS]], 6]
//       CHECK:   return %[[PADDED]]

// -----
// No one fill gives padding that differs from place to place.
func.func @keeps_computed_padding(%x: tensor<6xindex>) -> tensor<8xindex> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<6xindex> to tensor<8xindex>
  return %padded : tensor<8xindex>
}
// CHECK-LABEL: func @keeps_computed_padding(
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   return %[[PADDED]]

// -----
func.func @fills_only_the_border(%x: tensor<64x64xf32>, %value: f32) -> tensor<65x66xf32> {
  %r = tensor.pad %x low[1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<64x64xf32> to tensor<65x66xf32>
  return %r : tensor<65x66xf32>
}
// CHECK-LABEL: func @fills_only_the_border(
//       CHECK:   linalg.fill {{.+}} -> tensor<1x66xf32>
//       CHECK:   linalg.fill {{.+}} -> tensor<64x2xf32>
//       CHECK:   linalg.generic {{.+}} : tensor<64x64xf32>)
