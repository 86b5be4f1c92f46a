// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --decompose-pack-unpack %s | filecheck %s

func.func @padded(%p: f32, %a: tensor<5x4xf32>, %o: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %r = linalg.pack %a padding_value(%p : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<5x4xf32> -> tensor<4x3x2xf32>
  return %r : tensor<4x3x2xf32>
}
// CHECK-LABEL: func @padded(
//  CHECK-NEXT:   %[[PAD:.+]] = tensor.pad %{{.+}} low[0, 0] high[1, 0]
//       CHECK:   %[[SPLIT:.+]] = tensor.expand_shape %[[PAD]] {{.+}} into tensor<3x2x4xf32>
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2, d0)>
//  CHECK-SAME:   ins(%[[SPLIT]] :

// -----
// Without a padding value there is no pad.
func.func @exact(%a: tensor<4xf32>, %o: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<4xf32> -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @exact(
//  CHECK-NEXT:   tensor.expand_shape
//  CHECK-NEXT:   linalg.generic

// -----
func.func @dynamic_tile(%p: f32, %a: tensor<?xf32>, %n: index, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.pack %a padding_value(%p : f32) inner_dims_pos = [0] inner_tiles = [%n] into %o : tensor<?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @dynamic_tile(
//  CHECK-SAME:   %[[N:[a-z0-9]+]]: index
//       CHECK:   %[[OUTER:.+]] = tensor.dim
//       CHECK:   tensor.pad
//       CHECK:   output_shape [%[[OUTER]], %[[N]]]

// -----
func.func @no_tiles(%a: tensor<2x3xf32>, %o: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.pack %a outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %o : tensor<2x3xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @no_tiles(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
func.func @unpack(%a: tensor<3x4x2xf32>, %o: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<3x4x2xf32> -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}
// CHECK-LABEL: func @unpack(
//       CHECK:   %[[MOVED:.+]] = linalg.generic
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[MOVED]] {{.+}} into tensor<6x4xf32>
//  CHECK-NEXT:   %[[R:.+]] = tensor.extract_slice %[[FLAT]][0, 0] [5, 4]
//  CHECK-NEXT:   return %[[R]]

// -----
// With no padding to drop there is no slice.
func.func @exact_unpack(%a: tensor<3x2xf32>, %o: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<3x2xf32> -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @exact_unpack(
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape
//  CHECK-NEXT:   return %[[FLAT]]
