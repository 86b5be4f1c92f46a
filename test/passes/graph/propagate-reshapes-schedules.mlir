// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --fuse-elementwise-ops | filecheck %s

// A tile that the user gave takes the inner loops first when its loop is split.

func.func @tiles_around_a_row(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %e = tensor.empty() : tensor<12xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<12xf32>) outs(%e : tensor<12xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [12], cache_parallel = [6], cache_reduction = [0], vector_common_parallel = [3], vector_inner_parallel = [2]>, tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<12xf32>
  %back = tensor.expand_shape %r [[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
  return %back : tensor<4x3xf32>
}
// CHECK-LABEL: func @tiles_around_a_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4x3xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[EMPTY]] : tensor<4x3xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0], cache_reduction = [0, 0], distribution = [4, 0], vector_common_parallel = [1, 0], vector_inner_parallel = [1, 2]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   return %[[GENERIC]]

// -----
func.func @unit_loop(%x: tensor<2x1x3xf32>) -> tensor<2x1x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x1x3xf32> into tensor<6xf32>
  %e = tensor.empty() : tensor<6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<6xf32>) outs(%e : tensor<6xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<6xf32>
  %back = tensor.expand_shape %r [[0, 1, 2]] output_shape [2, 1, 3] : tensor<6xf32> into tensor<2x1x3xf32>
  return %back : tensor<2x1x3xf32>
}
// CHECK-LABEL: func @unit_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x1x3xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x1x3xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 0, 0]>}
//       CHECK:   return %[[GENERIC]]

// -----
func.func @dynamic_inner_loop(%x: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<4x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %size = affine.apply affine_map<()[n] -> (n * 4)>()[%n]
  %e = tensor.empty(%size) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<?xf32>) outs(%e : tensor<?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [8], vector_common_parallel = [0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<?xf32>
  %back = tensor.expand_shape %r [[0, 1]] output_shape [4, %n] : tensor<?xf32> into tensor<4x?xf32>
  return %back : tensor<4x?xf32>
}
// CHECK-LABEL: func @dynamic_inner_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C1]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]]) : tensor<4x?xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[EMPTY]] : tensor<4x?xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [1, 8], vector_common_parallel = [0, 0]>}
//       CHECK:   return %[[GENERIC]]
