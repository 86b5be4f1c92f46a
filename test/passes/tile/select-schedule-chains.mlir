// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Products that share their rows with other products.

// 24 rows are whole tiles of both products.
func.func @blocks_of_rows(%q: tensor<48x64xf32>, %k: tensor<64x16xf32>, %s: tensor<48x16xf32>, %v: tensor<16x64xf32>, %o: tensor<48x64xf32>) -> tensor<48x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 16384}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<48x64xf32>, tensor<64x16xf32>) outs(%s : tensor<48x16xf32>) -> tensor<48x16xf32>
  %weights = linalg.exp ins(%scores : tensor<48x16xf32>) outs(%scores : tensor<48x16xf32>) -> tensor<48x16xf32>
  %product = linalg.matmul
      ins(%weights, %v : tensor<48x16xf32>, tensor<16x64xf32>) outs(%o : tensor<48x64xf32>) -> tensor<48x64xf32>
  return %product : tensor<48x64xf32>
}
// CHECK-LABEL: func @blocks_of_rows(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [24, 0, 0], vector_common_parallel = [8, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// Only a block of the first result need be in the cache, so one task will do. The panels are packed ahead of the blocks.
func.func @blocks_keep_the_task_whole(%q: tensor<128x32xf32>, %k: tensor<32x128xf32>, %s: tensor<128x128xf32>, %v: tensor<128x16xf32>, %o: tensor<128x16xf32>) -> tensor<128x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 65536, task_nanoseconds = 30000}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<128x32xf32>, tensor<32x128xf32>) outs(%s : tensor<128x128xf32>) -> tensor<128x128xf32>
  %product = linalg.matmul
      ins(%scores, %v : tensor<128x128xf32>, tensor<128x16xf32>) outs(%o : tensor<128x16xf32>) -> tensor<128x16xf32>
  return %product : tensor<128x16xf32>
}
// CHECK-LABEL: func @blocks_keep_the_task_whole(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [12, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// A block has eight rows. The given tile of the copy doesn't divide the panel, and its tasks are for a shared copy, so both go.
func.func @fewest_rows_of_a_block(%q: tensor<256x8xf32>, %k: tensor<8x96xf32>, %s: tensor<256x96xf32>, %tops: tensor<256xf32>, %v: tensor<96x16xf32>, %o: tensor<256x16xf32>) -> tensor<256x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<256x8xf32>, tensor<8x96xf32>) outs(%s : tensor<256x96xf32>) -> tensor<256x96xf32>
  %top = linalg.reduce { arith.maximumf } ins(%scores : tensor<256x96xf32>) outs(%tops : tensor<256xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%scores, %top : tensor<256x96xf32>, tensor<256xf32>) outs(%scores : tensor<256x96xf32>) -> tensor<256x96xf32>
  %weights = linalg.exp ins(%shifted : tensor<256x96xf32>) outs(%shifted : tensor<256x96xf32>) -> tensor<256x96xf32>
  %product = linalg.matmul {tensorc.packing = {before = "cache_parallel", copy_tasks = [32, 32, 16], copy_tile = [1, 32, 8], input = 1}}
      ins(%weights, %v : tensor<256x96xf32>, tensor<96x16xf32>) outs(%o : tensor<256x16xf32>) -> tensor<256x16xf32>
  return %product : tensor<256x16xf32>
}
// CHECK-LABEL: func @fewest_rows_of_a_block(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [8, 0, 0], vector_common_parallel = [8, 12, 0], vector_reduction = [0, 0, 8]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 4, 1], input = 1 : i64, width = 12 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0, 0], vector_common_parallel = [8, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 8 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A block has 32 rows, which go through each panel in turn.
func.func @panels_beyond_the_cache(%q: tensor<256x64xf32>, %k: tensor<64x32xf32>, %s: tensor<256x32xf32>, %tops: tensor<256xf32>, %v: tensor<32x16xf32>, %o: tensor<256x16xf32>) -> tensor<256x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 8192}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<256x64xf32>, tensor<64x32xf32>) outs(%s : tensor<256x32xf32>) -> tensor<256x32xf32>
  %top = linalg.reduce { arith.maximumf } ins(%scores : tensor<256x32xf32>) outs(%tops : tensor<256xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%scores, %top : tensor<256x32xf32>, tensor<256xf32>) outs(%scores : tensor<256x32xf32>) -> tensor<256x32xf32>
  %weights = linalg.exp ins(%shifted : tensor<256x32xf32>) outs(%shifted : tensor<256x32xf32>) -> tensor<256x32xf32>
  %product = linalg.matmul
      ins(%weights, %v : tensor<256x32xf32>, tensor<32x16xf32>) outs(%o : tensor<256x16xf32>) -> tensor<256x16xf32>
  return %product : tensor<256x16xf32>
}
// CHECK-LABEL: func @panels_beyond_the_cache(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 0, 0], distribution = [64, 0, 0], vector_common_parallel = [8, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.vector_loop = 1 : i64}

// -----
// The loops are still reordered, and the second product's one panel is prefetched.
func.func @too_few_rows_for_two_blocks(%q: tensor<33x16xf32>, %k: tensor<16x128xf32>, %s: tensor<33x128xf32>, %v: tensor<128x32xf32>, %o: tensor<33x32xf32>) -> tensor<33x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 32768}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<33x16xf32>, tensor<16x128xf32>) outs(%s : tensor<33x128xf32>) -> tensor<33x128xf32>
  %weights = linalg.exp ins(%scores : tensor<33x128xf32>) outs(%scores : tensor<33x128xf32>) -> tensor<33x128xf32>
  %product = linalg.matmul
      ins(%weights, %v : tensor<33x128xf32>, tensor<128x32xf32>) outs(%o : tensor<33x32xf32>) -> tensor<33x32xf32>
  return %product : tensor<33x32xf32>
}
// CHECK-LABEL: func @too_few_rows_for_two_blocks(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.packing = {before = "cache_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [7, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64}

// -----
// Only the first product is reordered to stream its panels.
func.func @given_order_stays(%q: tensor<4x192x16xf32>, %k: tensor<4x16x48xf32>, %s: tensor<4x192x48xf32>, %v: tensor<4x48x16xf32>, %o: tensor<4x192x16xf32>) -> tensor<4x192x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4096}>} {
  %scores = linalg.batch_matmul
      ins(%q, %k : tensor<4x192x16xf32>, tensor<4x16x48xf32>) outs(%s : tensor<4x192x48xf32>) -> tensor<4x192x48xf32>
  %weights = linalg.exp ins(%scores : tensor<4x192x48xf32>) outs(%scores : tensor<4x192x48xf32>) -> tensor<4x192x48xf32>
  %product = linalg.batch_matmul {tensorc.loop_order = [0, 1, 2, 3]}
      ins(%weights, %v : tensor<4x192x48xf32>, tensor<4x48x16xf32>) outs(%o : tensor<4x192x16xf32>) -> tensor<4x192x16xf32>
  return %product : tensor<4x192x16xf32>
}
// CHECK-LABEL: func @given_order_stays(
//       CHECK:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 24, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.loop_order = [0, 2, 1, 3], tensorc.packing = {before = "cache_parallel", copy_tile = [1, 0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <exp> {tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<distribution = [1, 64, 0, 0], vector_common_parallel = [1, 6, 16, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.loop_order = [0, 1, 2, 3], tensorc.vector_loop = 2 : i64}

// -----
// Panels of an unknown size count as too large for the cache.
func.func @unknown_panels_are_streamed(%q: tensor<2x64xf32>, %all_k: tensor<64x23xf32>, %size: index, %s: tensor<2x?xf32>, %tops: tensor<2xf32>, %v: tensor<?x32xf32>, %o: tensor<2x32xf32>) -> tensor<2x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %up_to_23 = affine.min affine_map<(n) -> (n, 23)>(%size)
  %k = tensor.extract_slice %all_k[0, 0] [64, %up_to_23] [1, 1] : tensor<64x23xf32> to tensor<64x?xf32>
  %scores = linalg.matmul ins(%q, %k : tensor<2x64xf32>, tensor<64x?xf32>) outs(%s : tensor<2x?xf32>) -> tensor<2x?xf32>
  %top = linalg.reduce { arith.maximumf } ins(%scores : tensor<2x?xf32>) outs(%tops : tensor<2xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%scores, %top : tensor<2x?xf32>, tensor<2xf32>) outs(%scores : tensor<2x?xf32>) -> tensor<2x?xf32>
  %weights = linalg.exp ins(%shifted : tensor<2x?xf32>) outs(%shifted : tensor<2x?xf32>) -> tensor<2x?xf32>
  %product = linalg.matmul ins(%weights, %v : tensor<2x?xf32>, tensor<?x32xf32>) outs(%o : tensor<2x32xf32>) -> tensor<2x32xf32>
  return %product : tensor<2x32xf32>
}
// CHECK-LABEL: func @unknown_panels_are_streamed(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.vector_loop = 1 : i64}

// -----
// The first product gets no blocks of rows, but both pack ahead of the given ones.
func.func @given_blocks_hold_for_the_chain(%q: tensor<64x64xf32>, %k: tensor<64x32xf32>, %s: tensor<64x32xf32>, %v: tensor<32x32xf32>, %o: tensor<64x32xf32>) -> tensor<64x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<64x64xf32>, tensor<64x32xf32>) outs(%s : tensor<64x32xf32>) -> tensor<64x32xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 16, 0]>}
      ins(%scores, %v : tensor<64x32xf32>, tensor<32x32xf32>) outs(%o : tensor<64x32xf32>) -> tensor<64x32xf32>
  return %product : tensor<64x32xf32>
}
// CHECK-LABEL: func @given_blocks_hold_for_the_chain(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [36, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The tasks come from the second, which has more work.
func.func @blocks_given_to_the_first(%q: tensor<200x128xf32>, %k: tensor<128x63xf32>, %s: tensor<200x63xf32>, %v: tensor<63x256xf32>, %o: tensor<200x256xf32>) -> tensor<200x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %scores = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 8, 0]>}
      ins(%q, %k : tensor<200x128xf32>, tensor<128x63xf32>) outs(%s : tensor<200x63xf32>) -> tensor<200x63xf32>
  %weights = linalg.exp ins(%scores : tensor<200x63xf32>) outs(%scores : tensor<200x63xf32>) -> tensor<200x63xf32>
  %product = linalg.matmul
      ins(%weights, %v : tensor<200x63xf32>, tensor<63x256xf32>) outs(%o : tensor<200x256xf32>) -> tensor<200x256xf32>
  return %product : tensor<200x256xf32>
}
// CHECK-LABEL: func @blocks_given_to_the_first(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 8, 0], vector_common_parallel = [8, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [16, 0, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// Its lanes run along its reduction, so each packs for itself.
func.func @second_has_no_rows_in_common(%q: tensor<100x32xf32>, %k: tensor<32x64xf32>, %s: tensor<100x64xf32>, %tops: tensor<100xf32>, %v: tensor<64x1xf32>, %o: tensor<100x1xf32>) -> tensor<100x1xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<100x32xf32>, tensor<32x64xf32>) outs(%s : tensor<100x64xf32>) -> tensor<100x64xf32>
  %top = linalg.reduce { arith.maximumf } ins(%scores : tensor<100x64xf32>) outs(%tops : tensor<100xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%scores, %top : tensor<100x64xf32>, tensor<100xf32>) outs(%scores : tensor<100x64xf32>) -> tensor<100x64xf32>
  %weights = linalg.exp ins(%shifted : tensor<100x64xf32>) outs(%shifted : tensor<100x64xf32>) -> tensor<100x64xf32>
  %product = linalg.matmul
      ins(%weights, %v : tensor<100x64xf32>, tensor<64x1xf32>) outs(%o : tensor<100x1xf32>) -> tensor<100x1xf32>
  return %product : tensor<100x1xf32>
}
// CHECK-LABEL: func @second_has_no_rows_in_common(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [50, 0, 0], vector_common_parallel = [5, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> ins(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 1, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 2 : i64}

// -----
// One row to a tile makes no block of rows, so each product gets blocks of its reduction.
func.func @tiles_of_one_row(%q: tensor<4x16xf32>, %k: tensor<16x128xf32>, %s: tensor<4x128xf32>, %v: tensor<128x128xf32>, %o: tensor<4x128xf32>) -> tensor<4x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", l2_cache_size = 4096, sum_cycles = 8}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<4x16xf32>, tensor<16x128xf32>) outs(%s : tensor<4x128xf32>) -> tensor<4x128xf32>
  %weights = linalg.exp ins(%scores : tensor<4x128xf32>) outs(%scores : tensor<4x128xf32>) -> tensor<4x128xf32>
  %product = linalg.matmul
      ins(%weights, %v : tensor<4x128xf32>, tensor<128x128xf32>) outs(%o : tensor<4x128xf32>) -> tensor<4x128xf32>
  return %product : tensor<4x128xf32>
}
// CHECK-LABEL: func @tiles_of_one_row(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 2], vector_common_parallel = [1, 128, 0], vector_reduction = [0, 0, 2]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 8]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 2], vector_common_parallel = [1, 128, 0], vector_reduction = [0, 0, 2]>, tensorc.vector_loop = 1 : i64}

// -----
// The second product has one task. Tiles of one row make no chain.
func.func @given_tasks_and_blocks(%q: tensor<?x32xf32>, %k: tensor<32x128xf32>, %s: tensor<?x128xf32>, %v: tensor<128x128xf32>, %o: tensor<?x128xf32>) -> tensor<?x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", vector_registers = 6}>} {
  // expected-decline {{it doesn't read a large matrix in place, whose rows are wider than a register tile}}
  %scores = linalg.matmul ins(%q, %k : tensor<?x32xf32>, tensor<32x128xf32>) outs(%s : tensor<?x128xf32>) -> tensor<?x128xf32>
  %weights = linalg.exp ins(%scores : tensor<?x128xf32>) outs(%scores : tensor<?x128xf32>) -> tensor<?x128xf32>
  // expected-decline {{an operand is reduced in the same task}}
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [8, 64, 0], distribution = [0, 0, 0]>}
      ins(%weights, %v : tensor<?x128xf32>, tensor<128x128xf32>) outs(%o : tensor<?x128xf32>) -> tensor<?x128xf32>
  return %product : tensor<?x128xf32>
}
// CHECK-LABEL: func @given_tasks_and_blocks(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 32, 1], input = 1 : i64, width = 64 : i64}, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [8, 64, 0], distribution = [0, 0, 0], vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 32, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The given packing puts the second product's lanes along the rows, so those make no blocks.
func.func @lanes_along_the_shared_rows(%all_q: tensor<2x16xf32>, %size: index, %k: tensor<16x112xf32>, %s: tensor<?x112xf32>, %v: tensor<112x1xf32>, %o: tensor<?x1xf32>) -> tensor<?x1xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %up_to_2 = affine.min affine_map<(n) -> (n, 2)>(%size)
  %q = tensor.extract_slice %all_q[0, 0] [%up_to_2, 16] [1, 1] : tensor<2x16xf32> to tensor<?x16xf32>
  %scores = linalg.matmul ins(%q, %k : tensor<?x16xf32>, tensor<16x112xf32>) outs(%s : tensor<?x112xf32>) -> tensor<?x112xf32>
  %weights = linalg.exp ins(%scores : tensor<?x112xf32>) outs(%scores : tensor<?x112xf32>) -> tensor<?x112xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [48, 0, 0]>, tensorc.packing = {before = "distribution", input = 0, width = 24}}
      ins(%weights, %v : tensor<?x112xf32>, tensor<112x1xf32>) outs(%o : tensor<?x1xf32>) -> tensor<?x1xf32>
  return %product : tensor<?x1xf32>
}
// CHECK-LABEL: func @lanes_along_the_shared_rows(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 28, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [48, 0, 0], vector_common_parallel = [24, 1, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [24, 0, 56], copy_tile = [4, 0, 4], input = 0 : i64, width = 24 : i64}, tensorc.vector_loop = 0 : i64}

// -----
// The columns are shared and not the rows, so each product gets blocks of its reduction.
func.func @result_is_the_right_operand(%q: tensor<129x64xf32>, %k: tensor<64x63xf32>, %s: tensor<129x63xf32>, %v: tensor<64x129xf32>, %o: tensor<64x63xf32>) -> tensor<64x63xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4096}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<129x64xf32>, tensor<64x63xf32>) outs(%s : tensor<129x63xf32>) -> tensor<129x63xf32>
  %product = linalg.matmul
      ins(%v, %scores : tensor<64x129xf32>, tensor<129x63xf32>) outs(%o : tensor<64x63xf32>) -> tensor<64x63xf32>
  return %product : tensor<64x63xf32>
}
// CHECK-LABEL: func @result_is_the_right_operand(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 8], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 8]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 8], distribution = [0, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The softmax shares the loop that the second product reduces, so that has no blocks.
func.func @bounded_keys(%q: tensor<8x25x16xf32>, %all_k: tensor<8x16x33xf32>, %size: index, %s: tensor<8x25x?xf32>, %tops: tensor<8x25xf32>, %v: tensor<8x?x128xf32>, %o: tensor<8x25x128xf32>) -> tensor<8x25x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %up_to_33 = affine.min affine_map<(n) -> (n, 33)>(%size)
  %k = tensor.extract_slice %all_k[0, 0, 0] [8, 16, %up_to_33] [1, 1, 1] : tensor<8x16x33xf32> to tensor<8x16x?xf32>
  %scores = linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 1, 3, 0]>, tensorc.vector_loop = 2}
      ins(%q, %k : tensor<8x25x16xf32>, tensor<8x16x?xf32>) outs(%s : tensor<8x25x?xf32>) -> tensor<8x25x?xf32>
  %top = linalg.reduce { arith.maximumf } ins(%scores : tensor<8x25x?xf32>) outs(%tops : tensor<8x25xf32>) dimensions = [2]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j, k)>]
      ins(%scores, %top : tensor<8x25x?xf32>, tensor<8x25xf32>) outs(%scores : tensor<8x25x?xf32>) -> tensor<8x25x?xf32>
  %weights = linalg.exp ins(%shifted : tensor<8x25x?xf32>) outs(%shifted : tensor<8x25x?xf32>) -> tensor<8x25x?xf32>
  %product = linalg.batch_matmul
      ins(%weights, %v : tensor<8x25x?xf32>, tensor<8x?x128xf32>) outs(%o : tensor<8x25x128xf32>) -> tensor<8x25x128xf32>
  return %product : tensor<8x25x128xf32>
}
// CHECK-LABEL: func @bounded_keys(
//       CHECK:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 1, 3, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 32]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 32]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<distribution = [2, 15, 0, 0], vector_common_parallel = [1, 5, 16, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.vector_loop = 2 : i64}

// -----
// Neither product feeds the other, so they are no chain.
func.func @side_by_side(%q: tensor<9x64xf32>, %k: tensor<64x129xf32>, %s: tensor<9x129xf32>, %p: tensor<9x32xf32>, %v: tensor<32x129xf32>) -> tensor<9x129xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 65536}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<9x64xf32>, tensor<64x129xf32>) outs(%s : tensor<9x129xf32>) -> tensor<9x129xf32>
  %product = linalg.matmul ins(%p, %v : tensor<9x32xf32>, tensor<32x129xf32>) outs(%s : tensor<9x129xf32>) -> tensor<9x129xf32>
  %r = linalg.add
      ins(%scores, %product : tensor<9x129xf32>, tensor<9x129xf32>) outs(%scores : tensor<9x129xf32>) -> tensor<9x129xf32>
  return %r : tensor<9x129xf32>
}
// CHECK-LABEL: func @side_by_side(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 32], distribution = [0, 96, 0], vector_common_parallel = [3, 96, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 96, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <add> {tensorc.vector_loop = 1 : i64}

// -----
// Each is blocked and packed by itself.
func.func @side_by_side_in_few_registers(%q: tensor<?x128xf32>, %k: tensor<128x256xf32>, %s: tensor<?x256xf32>, %p: tensor<?x256xf32>, %v: tensor<256x256xf32>) -> tensor<?x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", l2_cache_size = 4096, vector_registers = 8}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<?x128xf32>, tensor<128x256xf32>) outs(%s : tensor<?x256xf32>) -> tensor<?x256xf32>
  %product = linalg.matmul ins(%p, %v : tensor<?x256xf32>, tensor<256x256xf32>) outs(%s : tensor<?x256xf32>) -> tensor<?x256xf32>
  %r = linalg.add
      ins(%scores, %product : tensor<?x256xf32>, tensor<?x256xf32>) outs(%scores : tensor<?x256xf32>) -> tensor<?x256xf32>
  return %r : tensor<?x256xf32>
}
// CHECK-LABEL: func @side_by_side_in_few_registers(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 4], vector_common_parallel = [1, 32, 0], vector_reduction = [0, 0, 4]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 4], distribution = [16, 32, 0], vector_common_parallel = [1, 32, 0], vector_reduction = [0, 0, 4]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <add> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
