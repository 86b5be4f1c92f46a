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
  // expected-decline {{the padding depends on the position}}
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

// -----
// One element short of what repays a border, so one fill covers it all.
func.func @fills_all_of_a_smaller_pad(%x: tensor<4095xi8>, %value: i8) -> tensor<4097xi8> {
  %r = tensor.pad %x low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : i8
  } : tensor<4095xi8> to tensor<4097xi8>
  return %r : tensor<4097xi8>
}
// CHECK-LABEL: func @fills_all_of_a_smaller_pad(
//       CHECK:   %[[FILLED:.+]] = linalg.fill {{.+}} -> tensor<4097xi8>
//  CHECK-NEXT:   tensor.extract_slice %[[FILLED]][2] [4095]

// -----
// With no border there is nothing to fill, and the copy takes the pad's register tile.
func.func @only_a_copy(%x: tensor<3xf32>, %value: f32) -> tensor<3xf32> {
  %r = tensor.pad %x nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0} : tensor<3xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @only_a_copy(
//   CHECK-NOT:   linalg.fill
//       CHECK:   linalg.generic {{.+}} attrs = {lowering_config = {{.+}}, tensorc.vector_loop = 0 : i64}

// -----
func.func @only_padding(%x: tensor<0x2xf32>, %value: f32) -> tensor<3x2xf32> {
  %r = tensor.pad %x low[1, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<0x2xf32> to tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @only_padding(
//       CHECK:   %[[FILLED:.+]] = linalg.fill {{.+}} -> tensor<3x2xf32>
//       CHECK:   tensor.insert_slice %{{.+}} into %[[FILLED]][1, 0] [0, 2]

// -----
// Rows of a bounded length get a static stride.
func.func @bounded_rows(%x: tensor<8x8xf32>, %any: tensor<?xf32>, %value: f32) -> tensor<2x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 8)>()[%n]
  %tile = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<8x8xf32> to tensor<2x?xf32>
  %r = tensor.pad %tile low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1} : tensor<2x?xf32> to tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @bounded_rows(
//       CHECK:   %[[ROOM:.+]] = bufferization.alloc_tensor() : tensor<2x9xf32>
//  CHECK-NEXT:   %[[PART:.+]] = tensor.extract_slice %[[ROOM]][0, 0] [2, %{{.+}}]
//       CHECK:   linalg.fill {{.+}} outs(%[[PART]] :

// -----
// The bound is too large to allocate for every size.
func.func @large_bound(%x: tensor<8x8xf32>, %any: tensor<?xf32>, %value: f32) -> tensor<2x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 8)>()[%n]
  %tile = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<8x8xf32> to tensor<2x?xf32>
  %r = tensor.pad %tile low[0, 131065] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1} : tensor<2x?xf32> to tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @large_bound(
//   CHECK-NOT:   alloc_tensor
//       CHECK:   tensor.empty

// -----
// The stride is static anyway.
func.func @static_rows(%x: tensor<8x8xf32>, %any: tensor<?xf32>, %value: f32) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 8)>()[%n]
  %tile = tensor.extract_slice %x[0, 0] [%m, 2] [1, 1] : tensor<8x8xf32> to tensor<?x2xf32>
  %r = tensor.pad %tile low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1} : tensor<?x2xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @static_rows(
//   CHECK-NOT:   alloc_tensor
//       CHECK:   tensor.empty

// -----
// Without a register tile, no vectors would share their addresses.
func.func @unscheduled(%x: tensor<8x8xf32>, %any: tensor<?xf32>, %value: f32) -> tensor<2x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 8)>()[%n]
  %tile = tensor.extract_slice %x[0, 0] [2, %m] [1, 1] : tensor<8x8xf32> to tensor<2x?xf32>
  %r = tensor.pad %tile low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<2x?xf32> to tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @unscheduled(
//   CHECK-NOT:   alloc_tensor
//       CHECK:   tensor.empty
