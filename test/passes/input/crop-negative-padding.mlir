// RUN: tensorc-opt --split-input-file --crop-negative-padding --mlir-print-local-scope %s | filecheck %s

func.func @crops(%t: tensor<5xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[-2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
// CHECK-LABEL: func @crops(
//       CHECK:   %[[KEPT:.+]] = tensor.extract_slice %{{.+}}[2] [3] [1]
//  CHECK-NEXT:   tensor.pad %[[KEPT]] low[0] high[1]

// -----
func.func @unknown_sign(%t: tensor<5xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %0 = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}
// CHECK-LABEL: func @unknown_sign(
//       CHECK:   cf.assert %{{.+}}, "'tensor.pad' op gives axis 0 a negative size"
//       CHECK:   %[[KEPT:.+]] = tensor.extract_slice
//  CHECK-NEXT:   tensor.pad %[[KEPT]]

// -----
// Rounding a size up to a multiple never takes anything away.
func.func @keeps_rounding_up(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %more = affine.apply affine_map<()[n] -> ((n ceildiv 8) * 8 - n)>()[%n]
  %0 = tensor.pad %t low[0] high[%more] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_rounding_up(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>,
//       CHECK:   %[[MORE:.+]] = affine.apply
//  CHECK-NEXT:   tensor.pad %[[T]] low[0] high[%[[MORE]]]

// -----
// Only the second axis is cropped, at its end. The first keeps its padding.
func.func @crops_one_axis(%t: tensor<2x5xf32>, %x: f32) -> tensor<6x5xf32> {
  %r = tensor.pad %t low[1, 2] high[3, -2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x5xf32> to tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}
// CHECK-LABEL: func.func @crops_one_axis(
//  CHECK-SAME:     %[[T:.+]]: tensor<2x5xf32>, %[[X:.+]]: f32) -> tensor<6x5xf32> {
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<2x5xf32> to tensor<2x3xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[1, 2] high[3, 0] {
//  CHECK-NEXT:   ^bb0(%[[ARG2:.+]]: index, %[[ARG3:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[X]] : f32
//  CHECK-NEXT:   } : tensor<2x3xf32> to tensor<6x5xf32>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<6x5xf32>
//  CHECK-NEXT: }

// -----
// The crop at the start takes all of the source and one element of the padding at the end.
func.func @crops_past_the_source(%t: tensor<2xf32>, %x: f32) -> tensor<3xf32> {
  %r = tensor.pad %t low[-3] high[4] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @crops_past_the_source(
//  CHECK-SAME:     %[[T:.+]]: tensor<2xf32>, %[[X:.+]]: f32) -> tensor<3xf32> {
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][2] [0] [1] : tensor<2xf32> to tensor<0xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0] high[3] {
//  CHECK-NEXT:   ^bb0(%[[ARG2:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[X]] : f32
//  CHECK-NEXT:   } : tensor<0xf32> to tensor<3xf32>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<3xf32>
//  CHECK-NEXT: }

// -----
// The crop at the end reaches into the padding at the start.
func.func @crops_into_low_padding(%t: tensor<2xf32>, %x: f32) -> tensor<3xf32> {
  %r = tensor.pad %t low[4] high[-3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @crops_into_low_padding(
//  CHECK-SAME:     %[[T:.+]]: tensor<2xf32>, %[[X:.+]]: f32) -> tensor<3xf32> {
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0] [0] [1] : tensor<2xf32> to tensor<0xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[3] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG2:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[X]] : f32
//  CHECK-NEXT:   } : tensor<0xf32> to tensor<3xf32>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<3xf32>
//  CHECK-NEXT: }

// -----
func.func @crops_to_nothing(%t: tensor<3xf32>, %x: f32) -> tensor<0xf32> {
  %r = tensor.pad %t low[-1] high[-2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<0xf32>
  return %r : tensor<0xf32>
}
// CHECK-LABEL: func.func @crops_to_nothing(
//  CHECK-SAME:     %[[T:.+]]: tensor<3xf32>, %[[X:.+]]: f32) -> tensor<0xf32> {
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][1] [0] [1] : tensor<3xf32> to tensor<0xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0] high[0] {
//  CHECK-NEXT:   ^bb0(%[[ARG2:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[X]] : f32
//  CHECK-NEXT:   } : tensor<0xf32> to tensor<0xf32>
//  CHECK-NEXT:   return %[[PADDED]] : tensor<0xf32>
//  CHECK-NEXT: }

// -----
// Zero is not negative.
func.func @keeps_zero_amounts(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %r = tensor.pad %t low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @keeps_zero_amounts(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[X:.+]]: f32)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[T]] low[0] high[2]
//       CHECK:   return %[[PADDED]]

// -----
// A result with no elements is allowed.
func.func @least_size(%t: tensor<2xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %r = tensor.pad %t low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @least_size(
//  CHECK-SAME:     %{{.+}}: tensor<2xf32>, %{{.+}}: f32, %[[N:[^ ]+]]: index) -> tensor<?xf32> {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%[[N]]]
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sge, %[[APPLY]], %c0 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.pad' op gives axis 0 a negative size"
