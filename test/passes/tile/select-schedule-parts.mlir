// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --select-schedule \
// RUN:   | filecheck %s

// Each choice follows from those before it.

func.func @copy_for_all_tasks(%a: tensor<4x2xf32>, %b: tensor<2x48xf32>, %c: tensor<4x48xf32>) -> tensor<4x48xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.packing = {input = 1, before = "distribution"}}
      ins(%a, %b : tensor<4x2xf32>, tensor<2x48xf32>) outs(%c : tensor<4x48xf32>) -> tensor<4x48xf32>
  return %r : tensor<4x48xf32>
}
// CHECK-LABEL: func @copy_for_all_tasks(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 2]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 24, 1], copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64} ins(%[[A]], %[[B]] : {{.+}}) outs(%[[C]] : tensor<4x48xf32>)
//  CHECK-NEXT:   return %[[MATMUL]]

// -----
func.func @register_tile_fits_the_cache_block(%a: tensor<8x8xf32>, %b: tensor<8x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], cache_parallel = [2, 8, 0]>}
      ins(%a, %b : tensor<8x8xf32>, tensor<8x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
// CHECK-LABEL: func @register_tile_fits_the_cache_block(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 8, 0], distribution = [0, 0, 0], vector_common_parallel = [2, 8, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 1 : i64} ins(%[[A]], %[[B]] : {{.+}}) outs(%[[C]] : tensor<8x16xf32>)
//  CHECK-NEXT:   return %[[MATMUL]]

// -----
func.func @unrolling_fits_the_cache_block(%a: tensor<2x16xf32>, %b: tensor<16x8xf32>, %c: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], cache_reduction = [0, 0, 1]>}
      ins(%a, %b : tensor<2x16xf32>, tensor<16x8xf32>) outs(%c : tensor<2x8xf32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func @unrolling_fits_the_cache_block(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 1], distribution = [0, 0, 0], vector_common_parallel = [2, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64} ins(%[[A]], %[[B]] : {{.+}}) outs(%[[C]] : tensor<2x8xf32>)
//  CHECK-NEXT:   return %[[MATMUL]]

// -----
func.func @sum_of_a_block(%x: tensor<2x256xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x256xf32>) outs(%y : tensor<2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], cache_reduction = [0, 8]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @sum_of_a_block(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[Y]] : tensor<2xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 8], distribution = [0, 0], vector_common_parallel = [2, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   return %[[GENERIC]]

// -----
func.func @given_register_tile(%x: tensor<4x32xf32>) -> tensor<4x32xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8]>}
      ins(%x : tensor<4x32xf32>) outs(%x : tensor<4x32xf32>) -> tensor<4x32xf32>
  %r = linalg.abs ins(%n : tensor<4x32xf32>) outs(%x : tensor<4x32xf32>) -> tensor<4x32xf32>
  return %r : tensor<4x32xf32>
}
// CHECK-LABEL: func @given_register_tile(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8]>, tensorc.vector_loop = 1 : i64} ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<4x32xf32>)
//  CHECK-NEXT:   %[[ABS:.+]] = linalg.elementwise <abs> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64} ins(%[[NEGF]] : {{.+}}) outs(%[[X]] : tensor<4x32xf32>)
//  CHECK-NEXT:   return %[[ABS]]
