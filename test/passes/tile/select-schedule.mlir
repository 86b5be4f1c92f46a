// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX2
// RUN: tensorc-opt --split-input-file --record-target=cpu=sapphirerapids --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX512
// RUN: tensorc-opt --split-input-file --record-target=cpu=neoverse-n1 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,NEON

// The matmul is the root. A task's columns of B fit in half of the second-level cache.
func.func @matmul(%a: tensor<768x512xf32>, %b: tensor<512x1024xf32>, %zero: f32) -> tensor<768x1024xf32> {
  %empty = tensor.empty() : tensor<768x1024xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<768x1024xf32>) -> tensor<768x1024xf32>
  %product = linalg.matmul ins(%a, %b : tensor<768x512xf32>, tensor<512x1024xf32>) outs(%fill : tensor<768x1024xf32>) -> tensor<768x1024xf32>
  %r = linalg.tanh ins(%product : tensor<768x1024xf32>) outs(%empty : tensor<768x1024xf32>) -> tensor<768x1024xf32>
  return %r : tensor<768x1024xf32>
}
// CHECK-LABEL: func @matmul(
//        AVX2:   linalg.fill ins
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [384, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 4]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        AVX2:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.fill ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [66, 128, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 8], copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.fill ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [66, 128, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 8], copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64} ins

// -----
// The sum runs along the matmul's columns, so only its rows are split.
func.func @only_shared_loops(%a: tensor<4096x64xf32>, %b: tensor<64x256xf32>, %c: tensor<4096x256xf32>, %init: tensor<4096xf32>) -> tensor<4096xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4096x64xf32>, tensor<64x256xf32>) outs(%c : tensor<4096x256xf32>) -> tensor<4096x256xf32>
  %sums = linalg.reduce { arith.addf } ins(%product : tensor<4096x256xf32>) outs(%init : tensor<4096xf32>) dimensions = [1]
  return %sums : tensor<4096xf32>
}
// CHECK-LABEL: func @only_shared_loops(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64} ins
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [256, 0, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [36, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 1], copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// The conversion is recomputed for each tile of the convolution, so it is no root. Dynamic loops always get a size.
func.func @recomputed_producer(%q: tensor<?xi8>, %w: tensor<65xf32>, %wide: tensor<?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %x = linalg.copy ins(%q : tensor<?xi8>) outs(%wide : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<65xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @recomputed_producer(
//        AVX2:   linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32]>, tensorc.vector_loop = 0 : i64} ins
//        AVX2:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [2560, 0], vector_common_parallel = [64, 0], vector_reduction = [0, 1]>, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64]>, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [4096, 0], vector_common_parallel = [256, 0], vector_reduction = [0, 1]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [1536, 0], vector_common_parallel = [64, 0], vector_reduction = [0, 1]>, tensorc.vector_loop = 0 : i64} ins

// -----
// Starting a task would take longer than all of this.
func.func @keeps_small_op_whole(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.exp ins(%x : tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @keeps_small_op_whole(
//        AVX2:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 8]>, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 16]>, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 8]>, tensorc.vector_loop = 1 : i64} ins

// -----
func.func @keeps_op_in_parallel_loop(%x: tensor<2x1000000xf32>) -> tensor<2x1000000xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %x) -> (tensor<2x1000000xf32>) {
    %row = tensor.extract_slice %out[%i, 0] [1, 1000000] [1, 1] : tensor<2x1000000xf32> to tensor<1000000xf32>
    // expected-decline {{the op is inside a parallel loop already}}
    %exp = linalg.exp ins(%row : tensor<1000000xf32>) outs(%row : tensor<1000000xf32>) -> tensor<1000000xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %exp into %out[%i, 0] [1, 1000000] [1, 1] : tensor<1000000xf32> into tensor<2x1000000xf32>
    }
  }
  return %r : tensor<2x1000000xf32>
}
// CHECK-LABEL: func @keeps_op_in_parallel_loop(
//        AVX2:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32]>, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0 : i64} ins

// -----
// Tasks take whole rows, since part of a row would need a padded border of its own.
func.func @convolution_keeps_rows_whole(%x: tensor<1x48x16x16xf32>, %w: tensor<3x48x3x3x16xf32>, %zero: f32) -> tensor<1x48x16x16xf32> {
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %v: index):
    tensor.yield %zero : f32
  } : tensor<1x48x16x16xf32> to tensor<1x48x18x18xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(n, o, h, w, c, i, j) -> (n, c, h + i, w + j)>,
                       affine_map<(n, o, h, w, c, i, j) -> (o floordiv 16, c, i, j, o mod 16)>,
                       affine_map<(n, o, h, w, c, i, j) -> (n, o, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%padded, %w : tensor<1x48x18x18xf32>, tensor<3x48x3x3x16xf32>) outs(%x : tensor<1x48x16x16xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x48x16x16xf32>
  return %r : tensor<1x48x16x16xf32>
}
// CHECK-LABEL: func @convolution_keeps_rows_whole(
//        AVX2:   tensor.yield
//        AVX2:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 1, 32]>, tensorc.vector_loop = 3 : i64}
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 4, 0, 0, 0, 0], vector_common_parallel = [1, 16, 1, 6, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 1, 3]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   tensor.yield
//      AVX512:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 1, 32]>, tensorc.vector_loop = 3 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 2, 0, 0, 0, 0], vector_common_parallel = [1, 16, 1, 16, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 1, 3]>, tensorc.vector_loop = 1 : i64}
//        NEON:   tensor.yield
//        NEON:   {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 1, 16]>, tensorc.vector_loop = 3 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 1, 0, 0, 0, 0], vector_common_parallel = [1, 16, 1, 6, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 1, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// The rows are no batch of large items, although the reduction has two axes. So a task gets hundreds of them.
func.func @rows_of_split_product(%a: tensor<?x64x32xf32>, %b: tensor<64x32x1024xf32>, %c: tensor<?x1024xf32>) -> tensor<?x1024xf32> {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, i, j) -> (m, i, j)>, affine_map<(m, n, i, j) -> (i, j, n)>, affine_map<(m, n, i, j) -> (m, n)>]
      ins(%a, %b : tensor<?x64x32xf32>, tensor<64x32x1024xf32>) outs(%c : tensor<?x1024xf32>) -> tensor<?x1024xf32>
  return %product : tensor<?x1024xf32>
}
// CHECK-LABEL: func @rows_of_split_product(
//        AVX2:   linalg.contract
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 16, 0], distribution = [512, 32, 0, 0], vector_common_parallel = [6, 16, 0, 0], vector_reduction = [0, 0, 1, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.contract
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 32, 0], distribution = [258, 64, 0, 0], vector_common_parallel = [6, 64, 0, 0], vector_reduction = [0, 0, 1, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 64, 1, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.contract
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [258, 64, 0, 0], vector_common_parallel = [6, 16, 0, 0], vector_reduction = [0, 0, 1, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The servers get 64 tasks or more. Where those would each pack the same columns, one copy serves them all.
func.func @shared_panels(%a: tensor<1024x1024xf32>, %b: tensor<1024x1024xf32>, %c: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<1024x1024xf32>, tensor<1024x1024xf32>) outs(%c : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  return %r : tensor<1024x1024xf32>
}
// CHECK-LABEL: func @shared_panels(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 512], distribution = [512, 32, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 4]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [132, 128, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 16], copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [128, 72, 0], vector_common_parallel = [8, 12, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 16], copy_tile = [0, 4, 1], input = 1 : i64, width = 12 : i64}, tensorc.vector_loop = 1 : i64} ins

// -----
// The panels fix the lanes and the width. While rows of tiles reread one, they fetch the next.
func.func @weights_in_panels(%a: tensor<128x384xf32>, %b: tensor<96x384x16xf32>, %c: tensor<128x1536xf32>) -> tensor<128x1536xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<128x384xf32>, tensor<96x384x16xf32>) outs(%c : tensor<128x1536xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<128x1536xf32>
  return %r : tensor<128x1536xf32>
}
// CHECK-LABEL: func @weights_in_panels(
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 32, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [64, 64, 0], vector_common_parallel = [8, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [36, 64, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {panels = [1]}, tensorc.vector_loop = 1 : i64}
