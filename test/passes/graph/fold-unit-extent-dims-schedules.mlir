// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --fold-unit-extent-dims | filecheck %s

func.func @vector_loop_is_dropped(%x: tensor<4x1xf32>) -> tensor<4x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x1xf32>) outs(%x : tensor<4x1xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 1]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}
// CHECK-LABEL: func @vector_loop_is_dropped(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x1xf32> into tensor<4xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x1xf32> into tensor<4xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSE_SHAPE]] : {{.+}}) outs(%[[COLLAPSE_SHAPE_2]] : tensor<4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>}
//       CHECK:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[GENERIC]] {{.}}[0, 1]] output_shape [4, 1] : tensor<4xf32> into tensor<4x1xf32>
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]]

// -----
func.func @vector_loop_is_renumbered(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x4xf32>) outs(%x : tensor<1x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @vector_loop_is_renumbered(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSE_SHAPE]] : {{.+}}) outs(%[[COLLAPSE_SHAPE_2]] : tensor<4xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[GENERIC]] {{.}}[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]]
