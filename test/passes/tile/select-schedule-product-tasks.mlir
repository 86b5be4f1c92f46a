// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// The tasks, cache blocks and prefetches of products. The targets are scaled down, so that small shapes reach each limit.

// The matrix is over half of the L3 cache, but 65 rows don't wait for it, so the tasks are narrow.
func.func @sixty_five_rows_are_not_few(%a: tensor<65x128xf32>, %b: tensor<128x512xf32>, %c: tensor<65x512xf32>) -> tensor<65x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", l3_cache_size = 196608, task_nanoseconds = 30}>} {
  %product = linalg.matmul ins(%a, %b : tensor<65x128xf32>, tensor<128x512xf32>) outs(%c : tensor<65x512xf32>) -> tensor<65x512xf32>
  return %product : tensor<65x512xf32>
}
// CHECK-LABEL: func @sixty_five_rows_are_not_few(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 0], vector_common_parallel = [5, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// 64 rows do, so a server gets no more tasks than a desktop.
func.func @few_rows_wait_for_memory(%a: tensor<64x?xf32>, %b: tensor<?x768xf32>, %c: tensor<64x768xf32>) -> tensor<64x768xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", l2_cache_size = 32768, l3_cache_size = 131072, task_nanoseconds = 0}>} {
  %product = linalg.matmul ins(%a, %b : tensor<64x?xf32>, tensor<?x768xf32>) outs(%c : tensor<64x768xf32>) -> tensor<64x768xf32>
  return %product : tensor<64x768xf32>
}
// CHECK-LABEL: func @few_rows_wait_for_memory(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 32], distribution = [0, 48, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A server wants 64 tasks, which would each pack the same panels.
func.func @one_copy_for_all_tasks(%a: tensor<48x64xf32>, %b: tensor<64x512xf32>, %c: tensor<48x512xf32>) -> tensor<48x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", l3_cache_size = 262144, task_nanoseconds = 100}>} {
  %product = linalg.matmul ins(%a, %b : tensor<48x64xf32>, tensor<64x512xf32>) outs(%c : tensor<48x512xf32>) -> tensor<48x512xf32>
  return %product : tensor<48x512xf32>
}
// CHECK-LABEL: func @one_copy_for_all_tasks(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [24, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 1], copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A copy that doesn't fit in the L3 cache costs more than more tasks gain.
func.func @shared_copy_leaves_the_cache(%a: tensor<256x64xf32>, %b: tensor<64x256xf32>, %c: tensor<256x256xf32>) -> tensor<256x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", l3_cache_size = 16384, task_nanoseconds = 100}>} {
  %product = linalg.matmul
      ins(%a, %b : tensor<256x64xf32>, tensor<64x256xf32>) outs(%c : tensor<256x256xf32>) -> tensor<256x256xf32>
  return %product : tensor<256x256xf32>
}
// CHECK-LABEL: func @shared_copy_leaves_the_cache(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [128, 32, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64}

// -----
// These tasks are costly enough to repay even such a copy.
func.func @shared_copy_repays_memory(%a: tensor<192x32xf32>, %b: tensor<32x256xf32>, %c: tensor<192x256xf32>) -> tensor<192x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", l3_cache_size = 16384, task_nanoseconds = 16}>} {
  %product = linalg.matmul
      ins(%a, %b : tensor<192x32xf32>, tensor<32x256xf32>) outs(%c : tensor<192x256xf32>) -> tensor<192x256xf32>
  return %product : tensor<192x256xf32>
}
// CHECK-LABEL: func @shared_copy_repays_memory(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [24, 32, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 128, 1], copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// With one copy, 64 tasks would each have too few rows, so they pack for themselves.
func.func @shared_panels_would_serve_few_rows(%a: tensor<128x32xf32>, %b: tensor<32x128xf32>, %c: tensor<128x128xf32>) -> tensor<128x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 10}>} {
  // expected-decline {{it doesn't read a large matrix in place, whose rows are wider than a register tile}}
  %product = linalg.matmul
      ins(%a, %b : tensor<128x32xf32>, tensor<32x128xf32>) outs(%c : tensor<128x128xf32>) -> tensor<128x128xf32>
  return %product : tensor<128x128xf32>
}
// CHECK-LABEL: func @shared_panels_would_serve_few_rows(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [64, 24, 0], vector_common_parallel = [8, 12, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 4, 1], input = 1 : i64, width = 12 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A packing that names no level stays in each task.
func.func @given_packing_is_not_shared(%a: tensor<384x64xf32>, %b: tensor<64x256xf32>, %c: tensor<384x256xf32>) -> tensor<384x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %product = linalg.matmul {tensorc.packing = {input = 1}}
      ins(%a, %b : tensor<384x64xf32>, tensor<64x256xf32>) outs(%c : tensor<384x256xf32>) -> tensor<384x256xf32>
  return %product : tensor<384x256xf32>
}
// CHECK-LABEL: func @given_packing_is_not_shared(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [128, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// Blocks of 10 divide the 200 steps. Each block loads and stores the sums, which counts in the estimate.
func.func @blocks_divide_the_reduction(%a: tensor<128x200xf32>, %b: tensor<200x256xf32>, %c: tensor<128x256xf32>) -> tensor<128x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 32768, task_nanoseconds = 1}>} {
  %product = linalg.matmul
      ins(%a, %b : tensor<128x200xf32>, tensor<200x256xf32>) outs(%c : tensor<128x256xf32>) -> tensor<128x256xf32>
  return %product : tensor<128x256xf32>
}
// CHECK-LABEL: func @blocks_divide_the_reduction(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 10], distribution = [64, 64, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A block has one step at least.
func.func @panels_larger_than_the_cache(%a: tensor<32x6xf32>, %b: tensor<6x32xf32>, %c: tensor<32x32xf32>) -> tensor<32x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 256}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>}
      ins(%a, %b : tensor<32x6xf32>, tensor<6x32xf32>) outs(%c : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %product : tensor<32x32xf32>
}
// CHECK-LABEL: func @panels_larger_than_the_cache(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 1], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The blocks are as deep as the cache holds, and the fill starts the sums that wait between them.
func.func @unknown_depth_in_a_small_cache(%a: tensor<1536x?xf32>, %b: tensor<?x56xf32>, %c: tensor<1536x56xf32>, %zero: f32) -> tensor<1536x56xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", l2_cache_size = 65536}>} {
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<1536x56xf32>) -> tensor<1536x56xf32>
  %product = linalg.matmul
      ins(%a, %b : tensor<1536x?xf32>, tensor<?x56xf32>) outs(%zeros : tensor<1536x56xf32>) -> tensor<1536x56xf32>
  return %product : tensor<1536x56xf32>
}
// CHECK-LABEL: func @unknown_depth_in_a_small_cache(
//       CHECK:   linalg.fill {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 256], distribution = [512, 8, 0], vector_common_parallel = [6, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 8 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A longer reduction than was planned still goes in blocks.
func.func @unknown_depth_in_a_large_cache(%a: tensor<128x?xf32>, %b: tensor<?x384xf32>, %c: tensor<128x384xf32>, %zero: f32) -> tensor<128x384xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids"}>} {
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<128x384xf32>) -> tensor<128x384xf32>
  %product = linalg.matmul
      ins(%a, %b : tensor<128x?xf32>, tensor<?x384xf32>) outs(%zeros : tensor<128x384xf32>) -> tensor<128x384xf32>
  return %product : tensor<128x384xf32>
}
// CHECK-LABEL: func @unknown_depth_in_a_large_cache(
//       CHECK:   linalg.fill {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 512], distribution = [0, 48, 0], vector_common_parallel = [8, 48, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 48 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The producer is no other reduction, so the product still has blocks.
func.func @unknown_depth_after_an_elementwise_op(%a: tensor<?x?xf32>, %b: tensor<?x256xf32>, %c: tensor<?x256xf32>) -> (tensor<?x256xf32>, tensor<?x256xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %b_in = linalg.exp ins(%b : tensor<?x256xf32>) outs(%b : tensor<?x256xf32>) -> tensor<?x256xf32>
  %product = linalg.matmul ins(%a, %b_in : tensor<?x?xf32>, tensor<?x256xf32>) outs(%c : tensor<?x256xf32>) -> tensor<?x256xf32>
  return %product, %b_in : tensor<?x256xf32>, tensor<?x256xf32>
}
// CHECK-LABEL: func @unknown_depth_after_an_elementwise_op(
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 8]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 512], distribution = [0, 8, 0], vector_common_parallel = [6, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 8 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A block that spans the reduction makes no loop, and a size along a parallel loop is no block.
func.func @one_block_leaves_the_fill_in_the_tile(%a: tensor<?x32xf32>, %b: tensor<32x24xf32>, %c: tensor<?x24xf32>, %zero: f32) -> tensor<?x24xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<?x24xf32>) -> tensor<?x24xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [4, 0, 32]>}
      ins(%a, %b : tensor<?x32xf32>, tensor<32x24xf32>) outs(%zeros : tensor<?x24xf32>) -> tensor<?x24xf32>
  return %product : tensor<?x24xf32>
}
// CHECK-LABEL: func @one_block_leaves_the_fill_in_the_tile(
//       CHECK:   linalg.fill ins(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [4, 0, 32], distribution = [256, 0, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The tasks share only the rows with the sum.
func.func @rows_normalized_first(%a: tensor<?x127xf32>, %init: tensor<?xf32>, %b: tensor<127x3072xf32>, %c: tensor<?x3072xf32>) -> tensor<?x3072xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %total = linalg.reduce { arith.addf } ins(%a : tensor<?x127xf32>) outs(%init : tensor<?xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%a, %total : tensor<?x127xf32>, tensor<?xf32>) outs(%a : tensor<?x127xf32>) -> tensor<?x127xf32>
  %product = linalg.matmul
      ins(%shifted, %b : tensor<?x127xf32>, tensor<127x3072xf32>) outs(%c : tensor<?x3072xf32>) -> tensor<?x3072xf32>
  return %product : tensor<?x3072xf32>
}
// CHECK-LABEL: func @rows_normalized_first(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [66, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// One row gives no tasks, so they split the columns. Bands would cut up the ops that feed the product.
func.func @sum_recomputed_for_each_task(%a: tensor<1x63xf32>, %init: tensor<1xf32>, %b: tensor<63x96xf32>, %c: tensor<1x96xf32>) -> tensor<1x96xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", l2_cache_size = 16384}>} {
  // expected-decline {{all of the rows fit}}
  %total = linalg.reduce { arith.addf } ins(%a : tensor<1x63xf32>) outs(%init : tensor<1xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%a, %total : tensor<1x63xf32>, tensor<1xf32>) outs(%a : tensor<1x63xf32>) -> tensor<1x63xf32>
  // expected-decline {{it doesn't read a large matrix in place, whose rows are wider than a register tile}}
  %product = linalg.matmul ins(%shifted, %b : tensor<1x63xf32>, tensor<63x96xf32>) outs(%c : tensor<1x96xf32>) -> tensor<1x96xf32>
  return %product : tensor<1x96xf32>
}
// CHECK-LABEL: func @sum_recomputed_for_each_task(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 0], vector_reduction = [0, 64]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// 20 columns divide the 200, and are five panels. Two rows of tiles just repay a prefetch.
func.func @tasks_of_whole_panels(%a: tensor<80x256xf32>, %b: tensor<50x256x4xf32>, %c: tensor<80x200xf32>) -> tensor<80x200xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 4, k, n mod 4)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<80x256xf32>, tensor<50x256x4xf32>) outs(%c : tensor<80x200xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<80x200xf32>
  return %product : tensor<80x200xf32>
}
// CHECK-LABEL: func @tasks_of_whole_panels(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [16, 20, 0], vector_common_parallel = [8, 4, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64}

// -----
// The product's result never leaves the task.
func.func @epilogue_adds_no_traffic(%a: tensor<512x32xf32>, %b: tensor<8x32x16xf32>, %c: tensor<512x128xf32>) -> tensor<512x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<512x32xf32>, tensor<8x32x16xf32>) outs(%c : tensor<512x128xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<512x128xf32>
  %r = linalg.tanh ins(%product : tensor<512x128xf32>) outs(%product : tensor<512x128xf32>) -> tensor<512x128xf32>
  return %r : tensor<512x128xf32>
}
// CHECK-LABEL: func @epilogue_adds_no_traffic(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [36, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64}

// -----
// A matrix that is one tile wide is a panel already. A block of 16 steps is just long enough.
func.func @one_panel_is_prefetched(%a: tensor<8x12x128xf32>, %b: tensor<128x16xf32>, %c: tensor<8x16x12xf32>) -> tensor<8x16x12xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 8192}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>]
      ins(%a, %b : tensor<8x12x128xf32>, tensor<128x16xf32>) outs(%c : tensor<8x16x12xf32>) -> tensor<8x16x12xf32>
  return %product : tensor<8x16x12xf32>
}
// CHECK-LABEL: func @one_panel_is_prefetched(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 16], vector_common_parallel = [1, 6, 16, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 2 : i64}

// -----
// Eight steps are over before a prefetch arrives.
func.func @block_too_short_to_prefetch(%a: tensor<2x12x64xf32>, %b: tensor<64x16xf32>, %c: tensor<2x12x16xf32>) -> tensor<2x12x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4096}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<2x12x64xf32>, tensor<64x16xf32>) outs(%c : tensor<2x12x16xf32>) -> tensor<2x12x16xf32>
  return %product : tensor<2x12x16xf32>
}
// CHECK-LABEL: func @block_too_short_to_prefetch(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 8], vector_common_parallel = [1, 6, 16, 0], vector_reduction = [0, 0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// The given tile would straddle panels, and is replaced.
func.func @three_passes_over_a_panel(%a: tensor<20x192xf32>, %b: tensor<1x192x16xf32>, %c: tensor<20x16xf32>) -> tensor<20x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 16384}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<20x192xf32>, tensor<1x192x16xf32>) outs(%c : tensor<20x16xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64, 12, 0]>} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<20x16xf32>
  return %product : tensor<20x16xf32>
}
// CHECK-LABEL: func @three_passes_over_a_panel(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 64], vector_common_parallel = [7, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64}

// -----
// They are in the cache. The given tasks are rounded up to whole panels.
func.func @computed_panels_are_not_prefetched(%a: tensor<16x1536xf32>, %b: tensor<1x1536x64xf32>, %c: tensor<16x64xf32>) -> tensor<16x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %b_in = linalg.copy ins(%b : tensor<1x1536x64xf32>) outs(%b : tensor<1x1536x64xf32>) -> tensor<1x1536x64xf32>
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 64, k, n mod 64)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b_in : tensor<16x1536xf32>, tensor<1x1536x64xf32>) outs(%c : tensor<16x64xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [16, 24, 0]>} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<16x64xf32>
  return %product : tensor<16x64xf32>
}
// CHECK-LABEL: func @computed_panels_are_not_prefetched(
//       CHECK:   linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 16]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 256], distribution = [16, 64, 0], vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// These panels would be prefetched otherwise.
func.func @prefetch_turned_off(%a: tensor<48x32xf32>, %b: tensor<16x32x16xf32>, %c: tensor<48x256xf32>) -> tensor<48x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 8192}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<48x32xf32>, tensor<16x32x16xf32>) outs(%c : tensor<48x256xf32>) attrs = {tensorc.prefetch = false} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<48x256xf32>
  return %product : tensor<48x256xf32>
}
// CHECK-LABEL: func @prefetch_turned_off(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = false, tensorc.vector_loop = 1 : i64}

// -----
// Seven tasks would leave all but one core idle during the last, so they are halved once more.
func.func @no_odd_few_tasks(%a: tensor<196x240xf32>, %b: tensor<240x40xf32>, %c: tensor<196x40xf32>) -> tensor<196x40xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.matmul ins(%a, %b : tensor<196x240xf32>, tensor<240x40xf32>) outs(%c : tensor<196x40xf32>) -> tensor<196x40xf32>
  return %product : tensor<196x40xf32>
}
// CHECK-LABEL: func @no_odd_few_tasks(
//       CHECK:   distribution = [14, 0, 0]
