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
