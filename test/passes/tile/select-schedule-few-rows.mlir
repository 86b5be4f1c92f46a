// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Products of a few rows, which read their matrix in place.

// Half of the columns have 128 KiB, which is just enough to be read in bands of eight rows.
func.func @smallest_streamed_matrix(%a: tensor<1x512xf32>, %b: tensor<512x128xf32>, %c: tensor<1x128xf32>) -> tensor<1x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", vector_registers = 12}>} {
  %product = linalg.matmul ins(%a, %b : tensor<1x512xf32>, tensor<512x128xf32>) outs(%c : tensor<1x128xf32>) -> tensor<1x128xf32>
  return %product : tensor<1x128xf32>
}
// CHECK-LABEL: func @smallest_streamed_matrix(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 8], distribution = [0, 64, 0], vector_common_parallel = [1, 16, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// A task keeps half of each row of the matrix, and the rows of results give the other tasks.
func.func @long_runs(%a: tensor<8x64xf32>, %b: tensor<64x768xf32>, %c: tensor<8x768xf32>) -> tensor<8x768xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %product = linalg.matmul ins(%a, %b : tensor<8x64xf32>, tensor<64x768xf32>) outs(%c : tensor<8x768xf32>) -> tensor<8x768xf32>
  return %product : tensor<8x768xf32>
}
// CHECK-LABEL: func @long_runs(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [4, 384, 0], vector_common_parallel = [4, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The matrix is over half of the L3 cache, so its next band is prefetched. With a batch, a task's runs stay 2 KiB long.
func.func @bands_from_memory(%a: tensor<1x128xf32>, %b: tensor<1x128x2048xf32>, %c: tensor<1x2048xf32>) -> tensor<1x2048xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l3_cache_size = 65536}>} {
  %product = linalg.batch_vecmat
      ins(%a, %b : tensor<1x128xf32>, tensor<1x128x2048xf32>) outs(%c : tensor<1x2048xf32>) -> tensor<1x2048xf32>
  return %product : tensor<1x2048xf32>
}
// CHECK-LABEL: func @bands_from_memory(
//       CHECK:   linalg.batch_vecmat {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 8], distribution = [0, 512, 0], vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 8]>, tensorc.prefetch = {bands = [1]}, tensorc.vector_loop = 1 : i64}

// -----
// A task takes runs of 2 KiB. The matrix's rows are not the steps, so no band is prefetched.
func.func @unknown_row_length(%a: tensor<4x128xf32>, %b: tensor<128x6x?xf32>, %c: tensor<4x6x?xf32>) -> tensor<4x6x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", l3_cache_size = 262144}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (k, b, n)>, affine_map<(b, m, n, k) -> (m, b, n)>]
      ins(%a, %b : tensor<4x128xf32>, tensor<128x6x?xf32>) outs(%c : tensor<4x6x?xf32>) -> tensor<4x6x?xf32>
  return %product : tensor<4x6x?xf32>
}
// CHECK-LABEL: func @unknown_row_length(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 8], distribution = [1, 0, 512, 0], vector_common_parallel = [1, 4, 8, 0], vector_reduction = [0, 0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// Each item of the batch is a block, and is read in bands.
func.func @one_matrix_at_a_time(%a: tensor<2x128xf32>, %b: tensor<2x128x256xf32>, %c: tensor<2x256xf32>) -> tensor<2x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.batch_vecmat {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>}
      ins(%a, %b : tensor<2x128xf32>, tensor<2x128x256xf32>) outs(%c : tensor<2x256xf32>) -> tensor<2x256xf32>
  return %product : tensor<2x256xf32>
}
// CHECK-LABEL: func @one_matrix_at_a_time(
//       CHECK:   linalg.batch_vecmat {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 0, 0], cache_reduction = [0, 0, 8], distribution = [0, 0, 0], vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// The items take turns within a task, since the sum needs them all.
func.func @batch_summed_afterwards(%a: tensor<6x4x100xf32>, %b: tensor<6x100x?xf32>, %c: tensor<6x4x?xf32>, %sums: tensor<4x?xf32>) -> tensor<4x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.batch_matmul
      ins(%a, %b : tensor<6x4x100xf32>, tensor<6x100x?xf32>) outs(%c : tensor<6x4x?xf32>) -> tensor<6x4x?xf32>
  %r = linalg.reduce { arith.addf } ins(%product : tensor<6x4x?xf32>) outs(%sums : tensor<4x?xf32>) dimensions = [0]
  return %r : tensor<4x?xf32>
}
// CHECK-LABEL: func @batch_summed_afterwards(
//       CHECK:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 0, 0, 0], cache_reduction = [0, 0, 0, 8], distribution = [0, 0, 512, 0], vector_common_parallel = [1, 4, 24, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 1, 64], vector_reduction = [6, 0, 0]>, tensorc.vector_loop = 2 : i64}

// -----
// The product streams its matrix. The result's rows share few cache sets, so the transpose takes whole lines.
func.func @transposed_epilogue(%a: tensor<4x?xf32>, %b: tensor<?x256xf32>, %c: tensor<4x256xf32>, %turned: tensor<256x4xf32>) -> tensor<256x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %product = linalg.matmul ins(%a, %b : tensor<4x?xf32>, tensor<?x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  %r = linalg.transpose ins(%product : tensor<4x256xf32>) outs(%turned : tensor<256x4xf32>) permutation = [1, 0]
  return %r : tensor<256x4xf32>
}
// CHECK-LABEL: func @transposed_epilogue(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 8], distribution = [0, 128, 0], vector_common_parallel = [4, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.transpose
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 4]>, tensorc.vector_loop = 1 : i64}

// -----
// One tile is as wide as the matrix, so bands would gain nothing.
func.func @tile_spans_the_rows(%a: tensor<65x1024xf32>, %b: tensor<1024x32xf32>, %c: tensor<65x32xf32>) -> tensor<65x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 8192}>} {
  %product = linalg.matmul ins(%a, %b : tensor<65x1024xf32>, tensor<1024x32xf32>) outs(%c : tensor<65x32xf32>) -> tensor<65x32xf32>
  return %product : tensor<65x32xf32>
}
// CHECK-LABEL: func @tile_spans_the_rows(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [5, 0, 0], vector_common_parallel = [5, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64}

// -----
// They get cache blocks, with room for two panels.
func.func @two_reduction_loops_are_not_streamed(%a: tensor<7x5x2048xf32>, %b: tensor<5x2048x?xf32>, %c: tensor<7x?xf32>) -> tensor<7x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, j, k) -> (m, j, k)>, affine_map<(m, n, j, k) -> (j, k, n)>, affine_map<(m, n, j, k) -> (m, n)>]
      ins(%a, %b : tensor<7x5x2048xf32>, tensor<5x2048x?xf32>) outs(%c : tensor<7x?xf32>) -> tensor<7x?xf32>
  return %product : tensor<7x?xf32>
}
// CHECK-LABEL: func @two_reduction_loops_are_not_streamed(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 1, 512], distribution = [0, 24, 0, 0], vector_common_parallel = [4, 24, 0, 0], vector_reduction = [0, 0, 1, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The given lanes would gather, so the matrix is no stream and gets no bands.
func.func @lanes_across_the_matrix(%a: tensor<4x16xf32>, %b: tensor<4096x16xf32>, %c: tensor<4x4096xf32>) -> tensor<4x4096xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 30000}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {tensorc.vector_loop = 1}
      ins(%a, %b : tensor<4x16xf32>, tensor<4096x16xf32>) outs(%c : tensor<4x4096xf32>) -> tensor<4x4096xf32>
  return %product : tensor<4x4096xf32>
}
// CHECK-LABEL: func @lanes_across_the_matrix(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 2048, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The copy does the streaming.
func.func @shared_panels_are_not_streamed(%a: tensor<4x128xf32>, %b: tensor<128x256xf32>, %c: tensor<4x256xf32>) -> tensor<4x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  // expected-decline {{one task is enough for its work}}
  %product = linalg.matmul {tensorc.packing = {before = "distribution", input = 1}}
      ins(%a, %b : tensor<4x128xf32>, tensor<128x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  return %product : tensor<4x256xf32>
}
// CHECK-LABEL: func @shared_panels_are_not_streamed(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 4], copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// So does a task's own copy.
func.func @own_panels_are_not_streamed(%a: tensor<16x128xf32>, %b: tensor<128x256xf32>, %c: tensor<16x256xf32>) -> tensor<16x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.packing = {input = 1}}
      ins(%a, %b : tensor<16x128xf32>, tensor<128x256xf32>) outs(%c : tensor<16x256xf32>) -> tensor<16x256xf32>
  return %product : tensor<16x256xf32>
}
// CHECK-LABEL: func @own_panels_are_not_streamed(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// Only a contraction is taken for a weighted sum of rows.
func.func @distances_are_not_streamed(%a: tensor<4x256xf32>, %b: tensor<256x256xf32>, %c: tensor<4x256xf32>) -> tensor<4x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 10}>} {
  %total = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<4x256xf32>, tensor<256x256xf32>) outs(%c : tensor<4x256xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.subf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<4x256xf32>
  return %total : tensor<4x256xf32>
}
// CHECK-LABEL: func @distances_are_not_streamed(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [1, 64, 0], vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// Two rows take four vectors each.
func.func @weights_in_place(%a: tensor<2x128xf32>, %c: tensor<2x100xf32>) -> tensor<2x100xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 10}>} {
  %b = arith.constant dense<1.0> : tensor<128x100xf32>
  %product = linalg.matmul ins(%a, %b : tensor<2x128xf32>, tensor<128x100xf32>) outs(%c : tensor<2x100xf32>) -> tensor<2x100xf32>
  return %product : tensor<2x100xf32>
}
// CHECK-LABEL: func @weights_in_place(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [2, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// A matrix that is no weight keeps a tile as wide as the estimate likes.
func.func @unknown_depth(%a: tensor<3x?xf32>, %b: tensor<?x31xf32>, %c: tensor<3x31xf32>) -> tensor<3x31xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 10}>} {
  %product = linalg.matmul ins(%a, %b : tensor<3x?xf32>, tensor<?x31xf32>) outs(%c : tensor<3x31xf32>) -> tensor<3x31xf32>
  return %product : tensor<3x31xf32>
}
// CHECK-LABEL: func @unknown_depth(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 20, 0], vector_common_parallel = [3, 20, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// Three rows of large weights take four vectors, which leaves more tasks.
func.func @narrow_panels_of_large_weights(%a: tensor<3x16xf32>, %c: tensor<3x512xf32>) -> tensor<3x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 1}>} {
  %b = arith.constant dense<1.0> : tensor<16x512xf32>
  %product = linalg.matmul {tensorc.packing = {input = 1}}
      ins(%a, %b : tensor<3x16xf32>, tensor<16x512xf32>) outs(%c : tensor<3x512xf32>) -> tensor<3x512xf32>
  return %product : tensor<3x512xf32>
}
// CHECK-LABEL: func @narrow_panels_of_large_weights(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [3, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// Four rows of eight vectors would be more than the accumulators, so arithmetic sets the speed.
func.func @four_rows_keep_wide_panels(%a: tensor<4x32xf32>, %c: tensor<4x256xf32>) -> tensor<4x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 2}>} {
  %b = arith.constant dense<1.0> : tensor<32x256xf32>
  %product = linalg.matmul {tensorc.packing = {input = 1}}
      ins(%a, %b : tensor<4x32xf32>, tensor<32x256xf32>) outs(%c : tensor<4x256xf32>) -> tensor<4x256xf32>
  return %product : tensor<4x256xf32>
}
// CHECK-LABEL: func @four_rows_keep_wide_panels(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 24, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A task's part of them has exactly as many bytes as the limit, so the panels stay wide.
func.func @weights_just_too_small_to_narrow(%a: tensor<1x10xf32>, %c: tensor<1x512xf32>) -> tensor<1x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", parallelism = 8, task_nanoseconds = 32}>} {
  %b = arith.constant dense<1.0> : tensor<10x512xf32>
  %product = linalg.matmul {tensorc.packing = {input = 1}}
      ins(%a, %b : tensor<1x10xf32>, tensor<10x512xf32>) outs(%c : tensor<1x512xf32>) -> tensor<1x512xf32>
  return %product : tensor<1x512xf32>
}
// CHECK-LABEL: func @weights_just_too_small_to_narrow(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 32, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// With tasks a little shorter, that part is worth two.
func.func @weights_for_two_tasks(%a: tensor<1x10xf32>, %c: tensor<1x512xf32>) -> tensor<1x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", parallelism = 8, task_nanoseconds = 31}>} {
  %b = arith.constant dense<1.0> : tensor<10x512xf32>
  %product = linalg.matmul {tensorc.packing = {input = 1}}
      ins(%a, %b : tensor<1x10xf32>, tensor<10x512xf32>) outs(%c : tensor<1x512xf32>) -> tensor<1x512xf32>
  return %product : tensor<1x512xf32>
}
// CHECK-LABEL: func @weights_for_two_tasks(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [1, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 32, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The same limit holds where no two loops form an outer product.
func.func @narrow_panels_for_a_vector(%a: tensor<10xf32>, %c: tensor<256xf32>) -> tensor<256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 16}>} {
  %b = arith.constant dense<1.0> : tensor<10x256xf32>
  %product = linalg.vecmat {tensorc.packing = {input = 1}}
      ins(%a, %b : tensor<10xf32>, tensor<10x256xf32>) outs(%c : tensor<256xf32>) -> tensor<256xf32>
  return %product : tensor<256xf32>
}
// CHECK-LABEL: func @narrow_panels_for_a_vector(
//       CHECK:   linalg.vecmat {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0], vector_common_parallel = [32, 0], vector_reduction = [0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [16, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 0 : i64}

// -----
// Two columns fill no vector, so the lanes run along the reduction, for four rows by both columns.
func.func @dot_products_of_two_columns(%a: tensor<7x49x128xf32>, %b: tensor<128x2xf32>, %c: tensor<7x49x2xf32>) -> tensor<7x49x2xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 65536}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<7x49x128xf32>, tensor<128x2xf32>) outs(%c : tensor<7x49x2xf32>) -> tensor<7x49x2xf32>
  return %product : tensor<7x49x2xf32>
}
// CHECK-LABEL: func @dot_products_of_two_columns(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [1, 0, 0, 0], vector_common_parallel = [1, 4, 2, 0], vector_reduction = [0, 0, 0, 8]>, tensorc.vector_loop = 3 : i64}

// -----
// The lanes take the inner reduction loop, and need no cache blocks.
func.func @dot_products_over_two_loops(%a: tensor<?x6x?xf32>, %b: tensor<6x6x?xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, j, k) -> (m, j, k)>, affine_map<(m, n, j, k) -> (n, j, k)>, affine_map<(m, n, j, k) -> (m, n)>]
      ins(%a, %b : tensor<?x6x?xf32>, tensor<6x6x?xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %product : tensor<?x6xf32>
}
// CHECK-LABEL: func @dot_products_over_two_loops(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [3, 0, 0, 0], vector_common_parallel = [4, 3, 0, 0], vector_reduction = [0, 0, 1, 8]>, tensorc.vector_loop = 3 : i64}

// -----
// Four rows leave room for one row of the other operand.
func.func @dot_products_in_six_registers(%a: tensor<4x256xf32>, %b: tensor<8x256xf32>, %c: tensor<4x8xf32>) -> tensor<4x8xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", vector_registers = 6}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<4x256xf32>, tensor<8x256xf32>) outs(%c : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %product : tensor<4x8xf32>
}
// CHECK-LABEL: func @dot_products_in_six_registers(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 1, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// The three rows of an item share its vector.
func.func @matrices_times_vectors(%a: tensor<16x3x64xf32>, %b: tensor<16x64xf32>, %c: tensor<16x3xf32>) -> tensor<16x3xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.batch_matvec
      ins(%a, %b : tensor<16x3x64xf32>, tensor<16x64xf32>) outs(%c : tensor<16x3xf32>) -> tensor<16x3xf32>
  return %product : tensor<16x3xf32>
}
// CHECK-LABEL: func @matrices_times_vectors(
//       CHECK:   linalg.batch_matvec {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 3, 0], vector_reduction = [0, 0, 32]>, tensorc.vector_loop = 2 : i64}

// -----
// Tiles of dot products are for two operands.
func.func @three_factors(%a: tensor<4x256xf32>, %b: tensor<12x256xf32>, %scales: tensor<256xf32>, %c: tensor<4x12xf32>) -> tensor<4x12xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b, %scales : tensor<4x256xf32>, tensor<12x256xf32>, tensor<256xf32>) outs(%c : tensor<4x12xf32>) {
  ^bb0(%u: f32, %w: f32, %scale: f32, %sum: f32):
    %v = arith.mulf %w, %scale : f32
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<4x12xf32>
  return %product : tensor<4x12xf32>
}
// CHECK-LABEL: func @three_factors(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 2 : i64}

// -----
// Nor are they for other reductions of two operands.
func.func @distances_along_the_lanes(%a: tensor<4x256xf32>, %b: tensor<12x256xf32>, %c: tensor<4x12xf32>) -> tensor<4x12xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<4x256xf32>, tensor<12x256xf32>) outs(%c : tensor<4x12xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.subf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<4x12xf32>
  return %total : tensor<4x12xf32>
}
// CHECK-LABEL: func @distances_along_the_lanes(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 2 : i64}

// -----
// An argument isn't packed for one row, however wide it is, so the lanes follow its rows.
func.func @one_row_times_a_wide_argument(%a: tensor<1x64xf32>, %w: tensor<512x64xf32>, %c: tensor<1x512xf32>) -> tensor<1x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %w : tensor<1x64xf32>, tensor<512x64xf32>) outs(%c : tensor<1x512xf32>) -> tensor<1x512xf32>
  return %r : tensor<1x512xf32>
}
// CHECK-LABEL: func @one_row_times_a_wide_argument(
//       CHECK:   vector_common_parallel = [1, 8, 0], vector_reduction = [0, 0, 32]
