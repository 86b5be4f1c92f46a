// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --collapse-dimensions | filecheck %s

// A tile that the user gave keeps its area when loops merge.

func.func @static(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x3xf32>) outs(%x : tensor<4x3xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0], cache_parallel = [0, 0], vector_common_parallel = [2, 3]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @static(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSE_SHAPE]] : {{.+}}) outs(%[[COLLAPSE_SHAPE_2]] : tensor<12xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0], distribution = [6], vector_common_parallel = [6]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[GENERIC]] {{.}}[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]]

// -----
// A task has at least its known part. No register tile has a dynamic size.
func.func @dynamic(%x: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x?xf32>) outs(%x : tensor<4x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0], vector_common_parallel = [2, 0], vector_inner_parallel = [2, 4]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}
// CHECK-LABEL: func @dynamic(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C1]]
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSE_SHAPE]] : {{.+}}) outs(%[[COLLAPSE_SHAPE_2]] : tensor<?xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [2], vector_common_parallel = [0], vector_inner_parallel = [8]>}
//       CHECK:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[GENERIC]] {{.}}[0, 1]] output_shape [4, %[[DIM]]] : tensor<?xf32> into tensor<4x?xf32>
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]]

// -----
func.func @for_a_gpu(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x3xf32>) outs(%x : tensor<4x3xf32>) attrs = {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 0]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @for_a_gpu(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSE_SHAPE]] : {{.+}}) outs(%[[COLLAPSE_SHAPE_2]] : tensor<12xf32>) attrs =  {lowering_config = #iree_gpu.lowering_config<{workgroup = [6]}>}
//       CHECK:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[GENERIC]] {{.}}[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]]

// -----
func.func @missing_and_extra_zeros(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x3xf32>) outs(%x : tensor<4x3xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2], vector_common_parallel = [0, 0, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @missing_and_extra_zeros(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[COLLAPSE_SHAPE_2:.+]] = tensor.collapse_shape %[[X]] {{.}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSE_SHAPE]] : {{.+}}) outs(%[[COLLAPSE_SHAPE_2]] : tensor<12xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [6], vector_common_parallel = [0]>}
//       CHECK:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[GENERIC]] {{.}}[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
//  CHECK-NEXT:   return %[[EXPAND_SHAPE]]
