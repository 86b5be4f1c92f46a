// RUN: tensorc-opt --vectorize %s | filecheck %s

// Its reader loads from the source under a mask, so the pad is never built, and its slices go with it.
func.func @pad_and_slices(%x: tensor<5xf32>, %value: f32, %init: tensor<4xf32>) -> tensor<4xf32> {
  %padded = tensor.pad %x low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<5xf32> to tensor<8xf32>
  %task = tensor.extract_slice %padded[2] [6] [1] : tensor<8xf32> to tensor<6xf32>
  %tile = tensor.extract_slice %task[1] [4] [1] : tensor<6xf32> to tensor<4xf32>
  %r = linalg.negf ins(%tile : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @pad_and_slices(
//  CHECK-SAME:     %[[X:.+]]: tensor<5xf32>, %[[VALUE:.+]]: f32,
//   CHECK-NOT:   tensor<8xf32>
//       CHECK:   vector.transfer_read %[[X]][%{{.+}}], %[[VALUE]], %
//   CHECK-NOT:   tensor<8xf32>
