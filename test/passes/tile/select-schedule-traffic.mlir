// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// What a product does about operands that its cache can't keep. The caches are scaled down.

// Rows and results take 6,144 bytes, which is more than the cache.
func.func @short_sums(%a: tensor<24x32xf32>, %b: tensor<32x16xf32>, %c: tensor<24x16xf32>) -> tensor<24x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 6143}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>}
      ins(%a, %b : tensor<24x32xf32>, tensor<32x16xf32>) outs(%c : tensor<24x16xf32>) -> tensor<24x16xf32>
  return %product : tensor<24x16xf32>
}
// CHECK-LABEL: func @short_sums(
//       CHECK:   tiles = [0]}

// -----
// Here they fit.
func.func @rows_and_results_stay_in_the_cache(%a: tensor<24x32xf32>, %b: tensor<32x16xf32>, %c: tensor<24x16xf32>) -> tensor<24x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 6144}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>}
      ins(%a, %b : tensor<24x32xf32>, tensor<32x16xf32>) outs(%c : tensor<24x16xf32>) -> tensor<24x16xf32>
  return %product : tensor<24x16xf32>
}
// CHECK-LABEL: func @rows_and_results_stay_in_the_cache(
//   CHECK-NOT:   tiles =
//       CHECK:   return

// -----
// The loop would be over before a line arrived.
func.func @sums_of_under_two_lines(%a: tensor<48x31xf32>, %b: tensor<31x16xf32>, %c: tensor<48x16xf32>) -> tensor<48x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 6143}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>}
      ins(%a, %b : tensor<48x31xf32>, tensor<31x16xf32>) outs(%c : tensor<48x16xf32>) -> tensor<48x16xf32>
  return %product : tensor<48x16xf32>
}
// CHECK-LABEL: func @sums_of_under_two_lines(
//   CHECK-NOT:   tiles =
//       CHECK:   return

// -----
// For each vector product, half a byte moves: the least that is felt.
func.func @moving_takes_an_eighth(%a: tensor<24x256xf32>, %b: tensor<256x128xf32>, %c: tensor<24x128xf32>) -> tensor<24x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 32768}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>}
      ins(%a, %b : tensor<24x256xf32>, tensor<256x128xf32>) outs(%c : tensor<24x128xf32>) -> tensor<24x128xf32>
  return %product : tensor<24x128xf32>
}
// CHECK-LABEL: func @moving_takes_an_eighth(
//       CHECK:   tiles = [0]}

// -----
// With more columns it is less.
func.func @products_hide_the_moves(%a: tensor<24x256xf32>, %b: tensor<256x136xf32>, %c: tensor<24x136xf32>) -> tensor<24x136xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 32768}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>}
      ins(%a, %b : tensor<24x256xf32>, tensor<256x136xf32>) outs(%c : tensor<24x136xf32>) -> tensor<24x136xf32>
  return %product : tensor<24x136xf32>
}
// CHECK-LABEL: func @products_hide_the_moves(
//   CHECK-NOT:   tiles =
//       CHECK:   return

// -----
// The sums wait in the cache between blocks, and the next rows come later.
func.func @blocks_of_the_reduction(%a: tensor<24x64xf32>, %b: tensor<64x16xf32>, %c: tensor<24x16xf32>) -> tensor<24x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 6143}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 32]>}
      ins(%a, %b : tensor<24x64xf32>, tensor<64x16xf32>) outs(%c : tensor<24x16xf32>) -> tensor<24x16xf32>
  return %product : tensor<24x16xf32>
}
// CHECK-LABEL: func @blocks_of_the_reduction(
//   CHECK-NOT:   tiles =
//       CHECK:   return

// -----
// A step reads neighbouring elements of one line, so no row has lines of its own.
func.func @rows_lie_across(%a: tensor<32x24xf32>, %b: tensor<32x16xf32>, %c: tensor<24x16xf32>) -> tensor<24x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 6143}>} {
  %product = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>, tensorc.vector_loop = 1} ins(%a, %b : tensor<32x24xf32>, tensor<32x16xf32>) outs(%c : tensor<24x16xf32>) -> tensor<24x16xf32>
  return %product : tensor<24x16xf32>
}
// CHECK-LABEL: func @rows_lie_across(
//   CHECK-NOT:   tiles =
//       CHECK:   return

// -----
// The task has just written the rows.
func.func @rows_computed_here(%a: tensor<24x32xf32>, %b: tensor<32x16xf32>, %c: tensor<24x16xf32>) -> tensor<24x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 6143}>} {
  %rows = linalg.negf ins(%a : tensor<24x32xf32>) outs(%a : tensor<24x32xf32>) -> tensor<24x32xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>}
      ins(%rows, %b : tensor<24x32xf32>, tensor<32x16xf32>) outs(%c : tensor<24x16xf32>) -> tensor<24x16xf32>
  return %product : tensor<24x16xf32>
}
// CHECK-LABEL: func @rows_computed_here(
//   CHECK-NOT:   tiles =
//       CHECK:   return

// -----
// Each task would fetch its panel anew, so it keeps 24 rows to work on meanwhile.
func.func @weights_beyond_the_cache(%a: tensor<48x32xf32>, %panels: tensor<2x32x16xf32>, %c: tensor<48x32xf32>) -> tensor<48x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4095, task_nanoseconds = 0}>} {
  %product = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %panels : tensor<48x32xf32>, tensor<2x32x16xf32>) outs(%c : tensor<48x32xf32>) {
  ^bb0(%x: f32, %w: f32, %sum: f32):
    %term = arith.mulf %x, %w : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<48x32xf32>
  return %product : tensor<48x32xf32>
}
// CHECK-LABEL: func @weights_beyond_the_cache(
//       CHECK:   distribution = [24, 16, 0]

// -----
// These panels stay in the cache from task to task.
func.func @weights_within_the_cache(%a: tensor<48x32xf32>, %panels: tensor<2x32x16xf32>, %c: tensor<48x32xf32>) -> tensor<48x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4096, task_nanoseconds = 0}>} {
  %product = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %panels : tensor<48x32xf32>, tensor<2x32x16xf32>) outs(%c : tensor<48x32xf32>) {
  ^bb0(%x: f32, %w: f32, %sum: f32):
    %term = arith.mulf %x, %w : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<48x32xf32>
  return %product : tensor<48x32xf32>
}
// CHECK-LABEL: func @weights_within_the_cache(
//       CHECK:   distribution = [6, 16, 0]

// -----
// However many cores wait, a task keeps 24 rows for weights beyond the cache.
func.func @many_cores_and_large_weights(%a: tensor<96x128xf32>, %panels: tensor<2x128x16xf32>, %c: tensor<96x32xf32>) -> tensor<96x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 16383, task_nanoseconds = 0, parallelism = 256}>} {
  %product = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %panels : tensor<96x128xf32>, tensor<2x128x16xf32>) outs(%c : tensor<96x32xf32>) {
  ^bb0(%x: f32, %w: f32, %sum: f32):
    %term = arith.mulf %x, %w : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<96x32xf32>
  return %product : tensor<96x32xf32>
}
// CHECK-LABEL: func @many_cores_and_large_weights(
//       CHECK:   distribution = [24, 16, 0]
