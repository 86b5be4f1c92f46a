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

// -----
// The tiles are in the opposite order to their axes, and the two axes have tails of different lengths.
func.func @two_tails(%p: i8, %a: tensor<5x7xi8>, %o: tensor<2x4x2x4xi8>) -> tensor<2x4x2x4xi8> {
  %r = linalg.pack %a padding_value(%p : i8) inner_dims_pos = [1, 0] inner_tiles = [2, 4] into %o : tensor<5x7xi8> -> tensor<2x4x2x4xi8>
  return %r : tensor<2x4x2x4xi8>
}
// CHECK-LABEL: func.func @two_tails(
//  CHECK-SAME:     %[[P:[a-z0-9_]+]]: i8, %[[A:[a-z0-9_]+]]: tensor<5x7xi8>, %[[O:[a-z0-9_]+]]: tensor<2x4x2x4xi8>)
//  CHECK-SAME:     -> tensor<2x4x2x4xi8> {
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0, 0] high[3, 1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index, %[[ARG4:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[P]] : i8
//  CHECK-NEXT:   } : tensor<5x7xi8> to tensor<8x8xi8>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[PADDED]] {{\[\[}}0, 1], [2, 3]] output_shape [2, 4, 4,
//  CHECK-SAME:       2] : tensor<8x8xi8> into tensor<2x4x4x2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d3, d1,
//  CHECK-SAME:       d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel",
//  CHECK-SAME:       "parallel", "parallel"]} ins(%[[EXPANDED]] : tensor<2x4x4x2xi8>) outs(%[[O]] : tensor<2x4x2x4xi8>)
//  CHECK-SAME:       {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT:.+]]: i8):
//  CHECK-NEXT:     linalg.yield %[[IN]] : i8
//  CHECK-NEXT:   } -> tensor<2x4x2x4xi8>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2x4x2x4xi8>
//  CHECK-NEXT: }

// -----
// The order of the outer axes is a rotation, which is not its own inverse.
func.func @rotated_unpack(%a: tensor<2x4x2x2xi8>, %o: tensor<2x3x4xi8>) -> tensor<2x3x4xi8> {
  %r = linalg.unpack %a outer_dims_perm = [1, 2, 0] inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<2x4x2x2xi8> -> tensor<2x3x4xi8>
  return %r : tensor<2x3x4xi8>
}
// CHECK-LABEL: func.func @rotated_unpack(
//  CHECK-SAME:     %[[A:.+]]: tensor<2x4x2x2xi8>, %[[O:.+]]: tensor<2x3x4xi8>) -> tensor<2x3x4xi8> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2x2x4xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d3, d0,
//  CHECK-SAME:       d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel",
//  CHECK-SAME:       "parallel", "parallel"]} ins(%[[A]] : tensor<2x4x2x2xi8>) outs(%[[EMPTY]] : tensor<2x2x2x4xi8>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i8, %[[OUT:.+]]: i8):
//  CHECK-NEXT:     linalg.yield %[[IN]] : i8
//  CHECK-NEXT:   } -> tensor<2x2x2x4xi8>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC]] {{\[\[}}0], [1, 2], [3]]
//  CHECK-SAME:       : tensor<2x2x2x4xi8> into tensor<2x4x4xi8>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 0, 0] [2, 3, 4] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x4x4xi8> to tensor<2x3x4xi8>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<2x3x4xi8>
//  CHECK-NEXT: }

// -----
func.func @dynamic_unpack(%a: tensor<?x4xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @dynamic_unpack(
//  CHECK-SAME:     %[[A:.+]]: tensor<?x4xf32>, %[[O:.+]]: tensor<?xf32>) -> tensor<?xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[A]], %[[C0]] : tensor<?x4xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]]) : tensor<?x4xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[A]]
//  CHECK-SAME:       : tensor<?x4xf32>) outs(%[[EMPTY]] : tensor<?x4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]] : f32
//  CHECK-NEXT:   } -> tensor<?x4xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<?x4xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[O]], %[[C0_1]] : tensor<?xf32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0] [%[[DIM_1]]] [1]
//  CHECK-SAME:       : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
func.func @on_buffers(%a: memref<4xf32>, %o: memref<2x2xf32>) {
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %o : memref<4xf32> -> memref<2x2xf32>
  return
}
// CHECK-LABEL: func.func @on_buffers(
//  CHECK-SAME:     %[[A:.+]]: memref<4xf32>, %[[O:.+]]: memref<2x2xf32>) {
//  CHECK-NEXT:   %[[LOAD_FROM_BUFFER:.+]] = iree_codegen.load_from_buffer %[[A]] : memref<4xf32> -> tensor<4xf32>
//  CHECK-NEXT:   %[[LOAD_FROM_BUFFER_1:.+]] = iree_codegen.load_from_buffer %[[O]] : memref<2x2xf32>
//  CHECK-SAME:       -> tensor<2x2xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[LOAD_FROM_BUFFER]] {{\[\[}}0, 1]] output_shape [2, 2] :
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]] : {{[^)]+}}) outs(%[[LOAD_FROM_BUFFER_1]] :
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]] : f32
//  CHECK-NEXT:   } -> tensor<2x2xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[GENERIC]], %[[O]] : tensor<2x2xf32> into memref<2x2xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
