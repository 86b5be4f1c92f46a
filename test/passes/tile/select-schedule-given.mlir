// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX2
// RUN: tensorc-opt --split-input-file --record-target=cpu=sapphirerapids --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX512
// RUN: tensorc-opt --split-input-file --record-target=cpu=neoverse-n1 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,NEON

// All else is chosen for these tasks, packing included.
func.func @given_tasks(%a: tensor<192x256xf32>, %b: tensor<256x256xf32>, %c: tensor<192x256xf32>) -> tensor<192x256xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [96, 64, 0]>}
      ins(%a, %b : tensor<192x256xf32>, tensor<256x256xf32>) outs(%c : tensor<192x256xf32>) -> tensor<192x256xf32>
  return %r : tensor<192x256xf32>
}
// CHECK-LABEL: func @given_tasks(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [96, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [96, 64, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [96, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// The panels are as wide as the tile, and the tasks are whole tiles.
func.func @given_register_tile(%a: tensor<192x256xf32>, %b: tensor<256x256xf32>, %c: tensor<192x256xf32>) -> tensor<192x256xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 32, 0]>}
      ins(%a, %b : tensor<192x256xf32>, tensor<256x256xf32>) outs(%c : tensor<192x256xf32>) -> tensor<192x256xf32>
  return %r : tensor<192x256xf32>
}
// CHECK-LABEL: func @given_register_tile(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 32, 0], vector_common_parallel = [4, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 32, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 32, 0], vector_common_parallel = [4, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 32, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [96, 32, 0], vector_common_parallel = [4, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// The tile's other sizes are chosen.
func.func @given_unrolling(%a: tensor<48x64xf32>, %b: tensor<64x64xf32>, %c: tensor<48x64xf32>) -> tensor<48x64xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 0, 2]>}
      ins(%a, %b : tensor<48x64xf32>, tensor<64x64xf32>) outs(%c : tensor<48x64xf32>) -> tensor<48x64xf32>
  return %r : tensor<48x64xf32>
}
// CHECK-LABEL: func @given_unrolling(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 2]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 2]>, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 32, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 2]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// Every block reads the same panels, so they are made ahead of the blocks.
func.func @given_rows(%a: tensor<192x64xf32>, %b: tensor<64x128xf32>, %c: tensor<192x128xf32>) -> tensor<192x128xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], cache_parallel = [12, 0, 0]>}
      ins(%a, %b : tensor<192x64xf32>, tensor<64x128xf32>) outs(%c : tensor<192x128xf32>) -> tensor<192x128xf32>
  return %r : tensor<192x128xf32>
}
// CHECK-LABEL: func @given_rows(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [12, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [12, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [12, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// The lanes run along the rows, so the left operand is packed.
func.func @given_lanes(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %r = linalg.matmul {tensorc.vector_loop = 0}
      ins(%a, %b : tensor<64x64xf32>, tensor<64x64xf32>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
// CHECK-LABEL: func @given_lanes(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0, 0], vector_common_parallel = [16, 6, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [8, 0, 8], input = 0 : i64, width = 16 : i64}, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [16, 0, 16], input = 0 : i64, width = 32 : i64}, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0, 0], vector_common_parallel = [16, 6, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [4, 0, 4], input = 0 : i64, width = 16 : i64}, tensorc.vector_loop = 0 : i64} ins

// -----
// The right operand is read in place.
func.func @no_packing(%a: tensor<48x64xf32>, %b: tensor<64x256xf32>, %c: tensor<48x256xf32>) -> tensor<48x256xf32> {
  %r = linalg.matmul {tensorc.packing = false}
      ins(%a, %b : tensor<48x64xf32>, tensor<64x256xf32>) outs(%c : tensor<48x256xf32>) -> tensor<48x256xf32>
  return %r : tensor<48x256xf32>
}
// CHECK-LABEL: func @no_packing(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = false, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 128, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = false, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [24, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = false, tensorc.vector_loop = 1 : i64} ins

// -----
// A task of 40 columns would straddle panels.
func.func @tasks_of_whole_panels(%a: tensor<48x64xf32>, %b: tensor<12x64x16xf32>, %c: tensor<48x192xf32>) -> tensor<48x192xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<48x64xf32>, tensor<12x64x16xf32>) outs(%c : tensor<48x192xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [24, 40, 0]>} {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<48x192xf32>
  return %r : tensor<48x192xf32>
}
// CHECK-LABEL: func @tasks_of_whole_panels(
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [24, 48, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [24, 48, 0], vector_common_parallel = [8, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [24, 48, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The first op's own sizes fit in registers. The second's would make a vector of 4096 lanes.
func.func @given_sizes(%x: tensor<8192xf32>) -> (tensor<8192xf32>, tensor<8192xf32>) {
  %a = linalg.exp {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>} ins(%x : tensor<8192xf32>) outs(%x : tensor<8192xf32>) -> tensor<8192xf32>
  // expected-decline {{its own register tile doesn't fit}}
  %b = linalg.exp {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4096]>} ins(%x : tensor<8192xf32>) outs(%x : tensor<8192xf32>) -> tensor<8192xf32>
  return %a, %b : tensor<8192xf32>, tensor<8192xf32>
}
// CHECK-LABEL: func @given_sizes(
//        AVX2:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>, tensorc.vector_loop = 0 : i64} ins
//        AVX2:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32]>, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<distribution = [4096], vector_common_parallel = [4]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<distribution = [4096], vector_common_parallel = [16]>, tensorc.vector_loop = 0 : i64} ins
