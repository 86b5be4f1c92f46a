// RUN: tensorc-opt --split-input-file --decompose-pads --mlir-print-local-scope %s | filecheck %s

// Where a padded tile gets room for its longest rows, and where only its border is filled.

// At most 2 columns of 2^17 rows.
func.func @largest_tile_with_room(%x: tensor<131072x1xi8>, %value: i8, %bit: i1) -> tensor<131072x?xi8> {
  %few = arith.index_castui %bit : i1 to index
  %n = affine.min affine_map<(n) -> (n, 1)>(%few)
  %r = tensor.pad %x low[0, 0] high[0, %n] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : i8
  } {tensorc.vector_loop = 1} : tensor<131072x1xi8> to tensor<131072x?xi8>
  return %r : tensor<131072x?xi8>
}
// CHECK-LABEL: func @largest_tile_with_room(
//       CHECK:   bufferization.alloc_tensor() : tensor<131072x2xi8>

// -----
func.func @room_for_one_element(%x: tensor<0xi8>, %value: i8, %bit: i1) -> tensor<?xi8> {
  %few = arith.index_castui %bit : i1 to index
  %n = affine.min affine_map<(n) -> (n, 1)>(%few)
  %r = tensor.pad %x low[0] high[%n] {
  ^bb0(%p0: index):
    tensor.yield %value : i8
  } {tensorc.vector_loop = 0} : tensor<0xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
// CHECK-LABEL: func @room_for_one_element(
//       CHECK:   bufferization.alloc_tensor() : tensor<1xi8>

// -----
func.func @rows_without_a_bound(%x: tensor<?xi8>, %value: i8) -> tensor<?xi8> {
  %r = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : i8
  } {tensorc.vector_loop = 0} : tensor<?xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
// CHECK-LABEL: func @rows_without_a_bound(
//  CHECK-SAME:     %{{[^:]+}}: tensor<?xi8>, %[[VALUE:[^:]+]]: i8
//       CHECK:   %[[EMPTY:.+]] = tensor.empty(%{{[^ ]+}}) : tensor<?xi8>
//  CHECK-NEXT:   linalg.fill ins(%[[VALUE]] : i8) outs(%[[EMPTY]] : tensor<?xi8>) -> tensor<?xi8>

// -----
// The source may be large, but each part of the border would need its tails.
func.func @long_rows_of_unknown_length(%x: tensor<64x?xi8>, %value: i8) -> tensor<65x?xi8> {
  %r = tensor.pad %x low[1, 0] high[0, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : i8
  } : tensor<64x?xi8> to tensor<65x?xi8>
  return %r : tensor<65x?xi8>
}
// CHECK-LABEL: func @long_rows_of_unknown_length(
//  CHECK-SAME:     %{{[^:]+}}: tensor<64x?xi8>, %[[VALUE:[^:]+]]: i8
//       CHECK:   %[[EMPTY:.+]] = tensor.empty(%{{[^ ]+}}) : tensor<65x?xi8>
//  CHECK-NEXT:   linalg.fill ins(%[[VALUE]] : i8) outs(%[[EMPTY]] : tensor<65x?xi8>) -> tensor<65x?xi8>

// -----
// A kernel that is tiled on buffers takes in one whole fill, however large.
func.func @read_only_by_a_kernel(%x: tensor<4096xi8>, %value: i8, %init: tensor<4097xi8>) -> tensor<4097xi8> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : i8
  } : tensor<4096xi8> to tensor<4097xi8>
  %r = linalg.copy {lowering_config = #iree_gpu.lowering_config<{on_buffers = true}>} ins(%padded : tensor<4097xi8>) outs(%init : tensor<4097xi8>) -> tensor<4097xi8>
  return %r : tensor<4097xi8>
}
// CHECK-LABEL: func @read_only_by_a_kernel(
//  CHECK-SAME:     %{{[^:]+}}: tensor<4096xi8>, %[[VALUE:[^:]+]]: i8
//       CHECK:   linalg.fill ins(%[[VALUE]] : i8) outs(%{{[^ ]+}} : tensor<4097xi8>) -> tensor<4097xi8>

// -----
func.func @read_by_a_kernel_and_returned(%x: tensor<4096xi8>, %value: i8, %init: tensor<4097xi8>) -> (tensor<4097xi8>, tensor<4097xi8>) {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : i8
  } : tensor<4096xi8> to tensor<4097xi8>
  %r = linalg.copy {lowering_config = #iree_gpu.lowering_config<{on_buffers = true}>} ins(%padded : tensor<4097xi8>) outs(%init : tensor<4097xi8>) -> tensor<4097xi8>
  return %r, %padded : tensor<4097xi8>, tensor<4097xi8>
}
// CHECK-LABEL: func @read_by_a_kernel_and_returned(
//  CHECK-SAME:     %{{[^:]+}}: tensor<4096xi8>, %[[VALUE:[^:]+]]: i8
//       CHECK:   linalg.fill ins(%[[VALUE]] : i8) outs(%{{[^ ]+}} : tensor<1xi8>) -> tensor<1xi8>

// -----
// Half a schedule is not passed on.
func.func @tile_without_lanes(%x: tensor<2xi8>, %value: i8) -> tensor<3xi8> {
  %r = tensor.pad %x low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : i8
  } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>} : tensor<2xi8> to tensor<3xi8>
  return %r : tensor<3xi8>
}
// CHECK-LABEL: func @tile_without_lanes(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xi8>, %[[VALUE:[^:]+]]: i8
//       CHECK:   linalg.fill ins(%[[VALUE]] : i8) outs(%{{[^ ]+}} : tensor<3xi8>) -> tensor<3xi8>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xi8>) outs(%{{[^ ]+}} : tensor<2xi8>)
