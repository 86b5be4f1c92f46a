// RUN: tensorc-opt --split-input-file --fuse-pads-into-consumers --mlir-print-local-scope %s | filecheck %s

// The rows are padded by amounts that depend on the tile; the columns are whole, so their padding is static.
func.func @pads_each_tile(%x: tensor<8x6xf32>, %zero: f32, %row: index) -> tensor<4x8xf32> {
  %padded = tensor.pad %x low[1, 1] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x6xf32> to tensor<10x8xf32>
  %tile = tensor.extract_slice %padded[%row, 0] [4, 8] [1, 1] : tensor<10x8xf32> to tensor<4x8xf32>
  return %tile : tensor<4x8xf32>
}
// CHECK-LABEL: func @pads_each_tile(
//  CHECK-SAME:     %[[X:.+]]: tensor<8x6xf32>
//   CHECK-NOT:   tensor.pad
//       CHECK:   %[[INNER:.+]] = tensor.extract_slice %[[X]][%{{.+}}, 0] [%{{.+}}, 6]
//       CHECK:   %[[TILE:.+]] = tensor.pad %[[INNER]] low[%{{.+}}, 1] high[%{{.+}}, 1]
//       CHECK:     tensor<?x6xf32> to tensor<4x8xf32>
//       CHECK:   return %[[TILE]]

// -----
func.func @tile_all_in_the_border(%x: tensor<3x4xf32>, %zero: f32) -> tensor<3x2xf32> {
  %padded = tensor.pad %x low[0, 0] high[0, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x4xf32> to tensor<3x9xf32>
  %tile = tensor.extract_slice %padded[0, 6] [3, 2] [1, 1] : tensor<3x9xf32> to tensor<3x2xf32>
  return %tile : tensor<3x2xf32>
}
// CHECK-LABEL: func @tile_all_in_the_border(
//       CHECK:   %[[NOTHING:.+]] = tensor.extract_slice %{{.+}}[0, 4] [3, 0]
//       CHECK:   tensor.pad %[[NOTHING]] low[0, 0] high[0, 2]

// -----
// Every second element of a padded row is not a padded row of every second element.
func.func @keeps_pad_under_strided_slice(%x: tensor<6xf32>, %zero: f32) -> tensor<4xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<6xf32> to tensor<8xf32>
  // expected-decline {{the slice has strides or drops axes}}
  %even = tensor.extract_slice %padded[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return %even : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_pad_under_strided_slice(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   %[[EVEN:.+]] = tensor.extract_slice %[[PADDED]]
//       CHECK:   return %[[EVEN]]

// -----
// The whole is returned too, so padding the tile would do the work twice.
func.func @keeps_pad_needed_whole(%x: tensor<6xf32>, %zero: f32) -> (tensor<4xf32>, tensor<8xf32>) {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<6xf32> to tensor<8xf32>
  // expected-decline {{the padded tensor is needed whole anyway}}
  %tile = tensor.extract_slice %padded[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %tile, %padded : tensor<4xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @keeps_pad_needed_whole(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   %[[TILE:.+]] = tensor.extract_slice %[[PADDED]]
//       CHECK:   return %[[TILE]], %[[PADDED]]

// -----
// The padding is computed from positions in the whole, which a tile doesn't have.
func.func @keeps_computed_padding(%x: tensor<6xindex>) -> tensor<4xindex> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<6xindex> to tensor<8xindex>
  // expected-decline {{the source is not a pad with one padding value}}
  %tile = tensor.extract_slice %padded[4] [4] [1] : tensor<8xindex> to tensor<4xindex>
  return %tile : tensor<4xindex>
}
// CHECK-LABEL: func @keeps_computed_padding(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   tensor.extract_slice %[[PADDED]]

// -----
// A script asks for a copy with `nofold`.
func.func @keeps_nofold_pad(%x: tensor<8xf32>, %zero: f32) -> tensor<4xf32> {
  %padded = tensor.pad %x nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<8xf32> to tensor<8xf32>
  // expected-decline {{the pad is 'nofold'}}
  %tile = tensor.extract_slice %padded[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %tile : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_nofold_pad(
//       CHECK:   %[[PADDED:.+]] = tensor.pad
//       CHECK:   tensor.extract_slice %[[PADDED]]

// -----
// Three tiles: one ends in the source, one lies within it, and one starts in it.
func.func @tiles_at_both_ends(%x: tensor<5xi32>, %zero: i32) -> (tensor<3xi32>, tensor<3xi32>, tensor<4xi32>) {
  %padded = tensor.pad %x low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<5xi32> to tensor<10xi32>
  %first = tensor.extract_slice %padded[0] [3] [1] : tensor<10xi32> to tensor<3xi32>
  %middle = tensor.extract_slice %padded[3] [3] [1] : tensor<10xi32> to tensor<3xi32>
  %last = tensor.extract_slice %padded[6] [4] [1] : tensor<10xi32> to tensor<4xi32>
  return %first, %middle, %last : tensor<3xi32>, tensor<3xi32>, tensor<4xi32>
}
// CHECK-LABEL: func @tiles_at_both_ends(
//  CHECK-SAME:     %[[X:.+]]: tensor<5xi32>,
//       CHECK:   %[[HEAD:.+]] = tensor.extract_slice %[[X]][0] [1]
//  CHECK-NEXT:   tensor.pad %[[HEAD]] low[2] high[0]
//       CHECK:   tensor.extract_slice %[[X]][1] [3]
//       CHECK:   %[[TAIL:.+]] = tensor.extract_slice %[[X]][4] [1]
//  CHECK-NEXT:   tensor.pad %[[TAIL]] low[0] high[3]

// -----
// Each axis is padded on one side only, by one element, and the tile takes both borders.
func.func @one_sided_axes(%x: tensor<2x2xi32>, %zero: i32) -> tensor<2x2xi32> {
  %padded = tensor.pad %x low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<2x2xi32> to tensor<3x3xi32>
  %corner = tensor.extract_slice %padded[0, 1] [2, 2] [1, 1] : tensor<3x3xi32> to tensor<2x2xi32>
  return %corner : tensor<2x2xi32>
}
// CHECK-LABEL: func @one_sided_axes(
//       CHECK:   %[[ELEMENT:.+]] = tensor.extract_slice %{{.+}}[0, 1] [1, 1]
//  CHECK-NEXT:   tensor.pad %[[ELEMENT]] low[1, 0] high[0, 1]

// -----
func.func @keeps_register_tile(%x: tensor<4xf32>, %value: f32) -> tensor<3xf32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0} : tensor<4xf32> to tensor<6xf32>
  %part = tensor.extract_slice %padded[0] [3] [1] : tensor<6xf32> to tensor<3xf32>
  return %part : tensor<3xf32>
}
// CHECK-LABEL: func @keeps_register_tile(
//       CHECK:   tensor.pad %{{.+}} low[1] high[0]
//       CHECK:   } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0 : i64} : tensor<2xf32> to tensor<3xf32>
