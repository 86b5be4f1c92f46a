// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX2
// RUN: tensorc-opt --split-input-file --record-target=cpu=sapphirerapids --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX512
// RUN: tensorc-opt --split-input-file --record-target=cpu=neoverse-n1 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,NEON

// A few panels of the whole reduction would not fit in the cache.
func.func @long_reduction(%a: tensor<48x16384xf32>, %b: tensor<16384x64xf32>, %c: tensor<48x64xf32>) -> tensor<48x64xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>}
      ins(%a, %b : tensor<48x16384xf32>, tensor<16384x64xf32>) outs(%c : tensor<48x64xf32>) -> tensor<48x64xf32>
  return %r : tensor<48x64xf32>
}
// CHECK-LABEL: func @long_reduction(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 512], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 1024], distribution = [0, 0, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 2048], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// The first product's loops take the second one in, so the value between them holds few rows.
func.func @chain(%q: tensor<96x64xf32>, %k: tensor<64x256xf32>, %v: tensor<256x64xf32>, %s: tensor<96x256xf32>) -> tensor<96x64xf32> {
  %scores = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>}
      ins(%q, %k : tensor<96x64xf32>, tensor<64x256xf32>) outs(%s : tensor<96x256xf32>) -> tensor<96x256xf32>
  %r = linalg.matmul ins(%scores, %v : tensor<96x256xf32>, tensor<256x64xf32>) outs(%q : tensor<96x64xf32>) -> tensor<96x64xf32>
  return %r : tensor<96x64xf32>
}
// CHECK-LABEL: func @chain(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [12, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [12, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [12, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// The panels exceed the cache, so a block has more rows, and its loop over panels goes outside that over rows.
func.func @chain_with_long_panels(%q: tensor<96x64xf32>, %k: tensor<64x4096xf32>, %v: tensor<4096x64xf32>, %s: tensor<96x4096xf32>) -> tensor<96x64xf32> {
  %scores = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>}
      ins(%q, %k : tensor<96x64xf32>, tensor<64x4096xf32>) outs(%s : tensor<96x4096xf32>) -> tensor<96x4096xf32>
  %r = linalg.matmul ins(%scores, %v : tensor<96x4096xf32>, tensor<4096x64xf32>) outs(%q : tensor<96x64xf32>) -> tensor<96x64xf32>
  return %r : tensor<96x64xf32>
}
// CHECK-LABEL: func @chain_with_long_panels(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [36, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 4]>, tensorc.loop_order = [1, 0, 2], tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [36, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.packing = {before = "cache_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [36, 0, 0], distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.loop_order = [1, 0, 2], tensorc.packing = {before = "cache_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// Eight whole rows of one matrix at a time.
func.func @columns(%x: tensor<2x64x256xf32>, %init: tensor<2x256xf32>) -> tensor<2x256xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<2x64x256xf32>) outs(%init : tensor<2x256xf32>) dimensions = [1]
  return %r : tensor<2x256xf32>
}
// CHECK-LABEL: func @columns(
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 0, 0], cache_reduction = [0, 8, 0], vector_common_parallel = [1, 0, 64], vector_reduction = [0, 8, 0]>, tensorc.vector_loop = 2 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 0, 0], cache_reduction = [0, 8, 0], vector_common_parallel = [1, 0, 128], vector_reduction = [0, 8, 0]>, tensorc.vector_loop = 2 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 0, 0], cache_reduction = [0, 8, 0], vector_common_parallel = [1, 0, 32], vector_reduction = [0, 8, 0]>, tensorc.vector_loop = 2 : i64}

// -----
// The accumulators of a whole row fit in registers, and a row sum has no second pass to keep its rows for.
func.func @needs_no_tiles(%x: tensor<256x32xf32>, %columns: tensor<32xf32>, %rows: tensor<256xf32>) -> (tensor<32xf32>, tensor<256xf32>) {
  %down = linalg.reduce { arith.addf } ins(%x : tensor<256x32xf32>) outs(%columns : tensor<32xf32>) dimensions = [0]
  %along = linalg.reduce { arith.addf } ins(%x : tensor<256x32xf32>) outs(%rows : tensor<256xf32>) dimensions = [1]
  return %down, %along : tensor<32xf32>, tensor<256xf32>
}
// CHECK-LABEL: func @needs_no_tiles(
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 32], vector_reduction = [1, 0]>, tensorc.vector_loop = 1 : i64}
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 32], vector_reduction = [1, 0]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 32], vector_reduction = [1, 0]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// The division finds its rows in the first-level cache.
func.func @normalize(%x: tensor<64x128xf32>, %init: tensor<64xf32>) -> tensor<64x128xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<64x128xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<64xf32>) outs(%x : tensor<64x128xf32>) {
  ^bb0(%sum: f32, %element: f32):
    %share = arith.divf %element, %sum : f32
    linalg.yield %share : f32
  } -> tensor<64x128xf32>
  return %r : tensor<64x128xf32>
}
// CHECK-LABEL: func @normalize(
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// Two rows of results are a weighted column sum of each matrix.
func.func @few_rows(%a: tensor<2x2x128xf32>, %b: tensor<2x128x256xf32>, %init: tensor<2x2x256xf32>) -> tensor<2x2x256xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x2x128xf32>, tensor<2x128x256xf32>) outs(%init : tensor<2x2x256xf32>) -> tensor<2x2x256xf32>
  return %r : tensor<2x2x256xf32>
}
// CHECK-LABEL: func @few_rows(
//        AVX2:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 8], distribution = [1, 0, 0, 0], vector_common_parallel = [1, 2, 40, 0], vector_reduction = [0, 0, 0, 8]>, tensorc.vector_loop = 2 : i64} ins
//      AVX512:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 8], distribution = [1, 0, 0, 0], vector_common_parallel = [1, 2, 128, 0], vector_reduction = [0, 0, 0, 8]>, tensorc.vector_loop = 2 : i64} ins
//        NEON:   linalg.batch_matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 8], distribution = [1, 0, 0, 0], vector_common_parallel = [1, 2, 32, 0], vector_reduction = [0, 0, 0, 8]>, tensorc.vector_loop = 2 : i64} ins

// -----
// This many rows repay packing the matrix.
func.func @many_rows(%a: tensor<32x128xf32>, %b: tensor<128x256xf32>, %init: tensor<32x256xf32>) -> tensor<32x256xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<32x128xf32>, tensor<128x256xf32>) outs(%init : tensor<32x256xf32>) -> tensor<32x256xf32>
  return %r : tensor<32x256xf32>
}
// CHECK-LABEL: func @many_rows(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 48, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [8, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 32, 1], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 24, 0], vector_common_parallel = [8, 12, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 4, 1], input = 1 : i64, width = 12 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// The exponentials pass over rows that the maximum has just read, and meanwhile fetch the next.
func.func @softmax_rows(%x: tensor<4096x256xf32>, %init: tensor<4096xf32>) -> tensor<4096x256xf32> {
  %most = linalg.reduce { arith.maximumf } ins(%x : tensor<4096x256xf32>) outs(%init : tensor<4096xf32>) dimensions = [1]
  %empty = tensor.empty() : tensor<4096x256xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<4096x256xf32>, tensor<4096xf32>) outs(%empty : tensor<4096x256xf32>) {
  ^bb0(%element: f32, %largest: f32, %unused: f32):
    %difference = arith.subf %element, %largest : f32
    %exp = math.exp %difference : f32
    linalg.yield %exp : f32
  } -> tensor<4096x256xf32>
  return %r : tensor<4096x256xf32>
}
// CHECK-LABEL: func @softmax_rows(
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [16, 0], distribution = [128, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.prefetch = {rows = [0]}, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [16, 0], distribution = [128, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.prefetch = {rows = [0]}, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 0], distribution = [128, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.prefetch = {rows = [0]}, tensorc.vector_loop = 1 : i64}

// -----
// Rows of 4 KiB collide in the first-level cache, so the input goes through scratch.
func.func @staged_transpose(%x: tensor<1024x1024xf32>, %init: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1024x1024xf32>) outs(%init : tensor<1024x1024xf32>) {
  ^bb0(%element: f32, %unused: f32):
    linalg.yield %element : f32
  } -> tensor<1024x1024xf32>
  return %r : tensor<1024x1024xf32>
}
// CHECK-LABEL: func @staged_transpose(
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 256], vector_common_parallel = [16, 8]>, tensorc.staging = {copy_tile = [8, 8], input = 0 : i64, period = 2048 : i64, tile = [1, 32]}, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 256], vector_common_parallel = [16, 16]>, tensorc.staging = {copy_tile = [16, 8], input = 0 : i64, period = 2048 : i64, tile = [1, 64]}, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 256], vector_common_parallel = [16, 4]>, tensorc.staging = {copy_tile = [4, 4], input = 0 : i64, period = 2048 : i64, tile = [1, 16]}, tensorc.vector_loop = 1 : i64}
