// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX2
// RUN: tensorc-opt --split-input-file --record-target=cpu=sapphirerapids --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,AVX512
// RUN: tensorc-opt --split-input-file --record-target=cpu=neoverse-n1 --select-schedule %s \
// RUN:   --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,NEON

// Three quarters of the registers accumulate. The fill and the epilogue get no tile, so that they join the matmul's.
func.func @matmul(%a: tensor<48x96xf32>, %b: tensor<96x64xf32>, %zero: f32) -> tensor<48x64xf32> {
  %empty = tensor.empty() : tensor<48x64xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<48x64xf32>) -> tensor<48x64xf32>
  %product = linalg.matmul ins(%a, %b : tensor<48x96xf32>, tensor<96x64xf32>) outs(%fill : tensor<48x64xf32>) -> tensor<48x64xf32>
  %r = linalg.tanh ins(%product : tensor<48x64xf32>) outs(%empty : tensor<48x64xf32>) -> tensor<48x64xf32>
  return %r : tensor<48x64xf32>
}
// CHECK-LABEL: func @matmul(
//        AVX2:   linalg.fill ins
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 32, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        AVX2:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.fill ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.fill ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.elementwise <tanh> {tensorc.vector_loop = 1 : i64} ins

// -----
// The lanes follow the memory: along the reduction for rows, across it for columns. Both get eight
// accumulators, and four rows share the shuffles that merge their lanes.
func.func @reductions(%x: tensor<256x256xf32>, %init: tensor<256xf32>) -> (tensor<256xf32>, tensor<256xf32>) {
  %rows = linalg.reduce { arith.addf } ins(%x : tensor<256x256xf32>) outs(%init : tensor<256xf32>) dimensions = [1]
  %columns = linalg.reduce { arith.addf } ins(%x : tensor<256x256xf32>) outs(%init : tensor<256xf32>) dimensions = [0]
  return %rows, %columns : tensor<256xf32>, tensor<256xf32>
}
// CHECK-LABEL: func @reductions(
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [8, 0], distribution = [0, 128], vector_common_parallel = [0, 64], vector_reduction = [8, 0]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 128], vector_common_parallel = [0, 128], vector_reduction = [1, 0]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [8, 0], distribution = [0, 128], vector_common_parallel = [0, 32], vector_reduction = [8, 0]>, tensorc.vector_loop = 1 : i64}

// -----
// Subtraction can't be reordered, so the lanes are rows, though those lie far apart.
func.func @unknown_combiner(%x: tensor<256x256xf32>, %init: tensor<256xf32>) -> tensor<256xf32> {
  %r = linalg.reduce { arith.subf } ins(%x : tensor<256x256xf32>) outs(%init : tensor<256xf32>) dimensions = [1]
  return %r : tensor<256xf32>
}
// CHECK-LABEL: func @unknown_combiner(
//        AVX2:   linalg.reduce
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0], vector_common_parallel = [64, 0], vector_reduction = [0, 1]>, tensorc.vector_loop = 0 : i64}
//      AVX512:   linalg.reduce
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0], vector_common_parallel = [128, 0], vector_reduction = [0, 1]>, tensorc.vector_loop = 0 : i64}
//        NEON:   linalg.reduce
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0], vector_common_parallel = [32, 0], vector_reduction = [0, 1]>, tensorc.vector_loop = 0 : i64}

// -----
func.func @transpose(%x: tensor<64x64xf32>, %init: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %r = linalg.transpose ins(%x : tensor<64x64xf32>) outs(%init : tensor<64x64xf32>) permutation = [1, 0]
  return %r : tensor<64x64xf32>
}
// CHECK-LABEL: func @transpose(
//        AVX2:   linalg.transpose
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8, 8]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.transpose
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 16]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.transpose
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4]>, tensorc.vector_loop = 1 : i64}

// -----
// The pool reads each converted element once, so the conversion is left to it. The convolution would read each
// exponential three times, so that has a tile of its own.
func.func @producers(%q: tensor<1x4x40xi8>, %x: tensor<66xf32>, %w: tensor<3xf32>, %sums: tensor<1x4x1xf32>, %init: tensor<64xf32>)
    -> (tensor<1x4x1xf32>, tensor<64xf32>) {
  %empty = tensor.empty() : tensor<1x4x40xf32>
  %window = tensor.empty() : tensor<40xf32>
  %wide = linalg.copy ins(%q : tensor<1x4x40xi8>) outs(%empty : tensor<1x4x40xf32>) -> tensor<1x4x40xf32>
  %pool = linalg.pooling_ncw_sum ins(%wide, %window : tensor<1x4x40xf32>, tensor<40xf32>) outs(%sums : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  %exp = linalg.exp ins(%x : tensor<66xf32>) outs(%x : tensor<66xf32>) -> tensor<66xf32>
  %conv = linalg.conv_1d ins(%exp, %w : tensor<66xf32>, tensor<3xf32>) outs(%init : tensor<64xf32>) -> tensor<64xf32>
  return %pool, %conv : tensor<1x4x1xf32>, tensor<64xf32>
}
// CHECK-LABEL: func @producers(
//        AVX2:   linalg.copy ins
//        AVX2:   linalg.pooling_ncw_sum {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 1, 0], vector_reduction = [0, 0, 0, 32]>, tensorc.vector_loop = 3 : i64} ins
//        AVX2:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32]>, tensorc.vector_loop = 0 : i64} ins
//        AVX2:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64, 0], vector_reduction = [0, 3]>, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.copy ins
//      AVX512:   linalg.pooling_ncw_sum {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2, 1, 0], vector_reduction = [0, 0, 0, 64]>, tensorc.vector_loop = 3 : i64} ins
//      AVX512:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64]>, tensorc.vector_loop = 0 : i64} ins
//      AVX512:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64, 0], vector_reduction = [0, 3]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.copy ins
//        NEON:   linalg.pooling_ncw_sum {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 1, 0], vector_reduction = [0, 0, 0, 32]>, tensorc.vector_loop = 3 : i64} ins
//        NEON:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64, 0], vector_reduction = [0, 3]>, tensorc.vector_loop = 0 : i64} ins

// -----
// Complex numbers don't go in vectors, and one element needs no tile.
func.func @keeps_whole(%z: tensor<64xcomplex<f32>>, %one: tensor<1xf32>) -> (tensor<64xcomplex<f32>>, tensor<1xf32>) {
  %a = linalg.add ins(%z, %z : tensor<64xcomplex<f32>>, tensor<64xcomplex<f32>>) outs(%z : tensor<64xcomplex<f32>>) -> tensor<64xcomplex<f32>>
  %b = linalg.exp ins(%one : tensor<1xf32>) outs(%one : tensor<1xf32>) -> tensor<1xf32>
  return %a, %b : tensor<64xcomplex<f32>>, tensor<1xf32>
}
// CHECK-LABEL: func @keeps_whole(
//       CHECK:   linalg.elementwise <add> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0]>} ins
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0]>} ins

// -----
// Several positions along the width share their overlapping vectors of channels, over three unrolled taps.
func.func @depthwise(%x: tensor<1x3x16x16xf32>, %w: tensor<3x3x16xf32>, %init: tensor<1x1x14x16xf32>) -> tensor<1x1x14x16xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%x, %w : tensor<1x3x16x16xf32>, tensor<3x3x16xf32>) outs(%init : tensor<1x1x14x16xf32>) -> tensor<1x1x14x16xf32>
  return %r : tensor<1x1x14x16xf32>
}
// CHECK-LABEL: func @depthwise(
//        AVX2:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 8, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 3]>, tensorc.vector_loop = 3 : i64} ins
//      AVX512:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 14, 16, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 3]>, tensorc.vector_loop = 3 : i64} ins
//        NEON:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 14, 4, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 3]>, tensorc.vector_loop = 3 : i64} ins

// -----
// On AVX2, seven rows would leave a tail of one after six. Four rows of three vectors leave a tail that is nearly as fast.
func.func @tile_follows_the_tail(%a: tensor<7x64xf32>, %b: tensor<64x48xf32>, %c: tensor<7x48xf32>) -> tensor<7x48xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<7x64xf32>, tensor<64x48xf32>) outs(%c : tensor<7x48xf32>) -> tensor<7x48xf32>
  return %r : tensor<7x48xf32>
}
// CHECK-LABEL: func @tile_follows_the_tail(
//        AVX2:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [7, 48, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64} ins
//        NEON:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [7, 12, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64} ins

// -----
// Both operands lie along the reduction, so the lanes do. Each vector that is loaded serves three or four products.
func.func @dot_products(%a: tensor<4x256xf32>, %b: tensor<12x256xf32>, %init: tensor<4x12xf32>) -> tensor<4x12xf32> {
  %r = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %b : tensor<4x256xf32>, tensor<12x256xf32>) outs(%init : tensor<4x12xf32>) -> tensor<4x12xf32>
  return %r : tensor<4x12xf32>
}
// CHECK-LABEL: func @dot_products(
//        AVX2:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 3, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 2 : i64} ins
//      AVX512:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 2 : i64} ins
//        NEON:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0], vector_reduction = [0, 0, 4]>, tensorc.vector_loop = 2 : i64} ins

// -----
// On AVX2, rows of one vector leave a long body only one chain, so it takes several rows.
func.func @short_rows(%x: tensor<64x8xf32>) -> tensor<64x8xf32> {
  %r = linalg.elementwise <exp> ins(%x : tensor<64x8xf32>) outs(%x : tensor<64x8xf32>) -> tensor<64x8xf32>
  return %r : tensor<64x8xf32>
}
// CHECK-LABEL: func @short_rows(
//        AVX2:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 8]>, tensorc.vector_loop = 1 : i64} ins
//      AVX512:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 16]>, tensorc.vector_loop = 0 : i64} ins
//        NEON:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 8]>, tensorc.vector_loop = 1 : i64} ins

// -----
// A lookup copies whole rows, though its index is 64 bits wide. An index for each element is a gather of one vector.
func.func @lookups(%table: tensor<4x64xf32>, %rows: tensor<2xi64>, %each: tensor<2x64xi64>, %init: tensor<2x64xf32>) -> (tensor<2x64xf32>, tensor<2x64xf32>) {
  %copied = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<2xi64>) outs(%init : tensor<2x64xf32>) {
  ^bb0(%row: i64, %out: f32):
    %i = arith.index_cast %row : i64 to index
    %j = linalg.index 1 : index
    %element = tensor.extract %table[%i, %j] : tensor<4x64xf32>
    linalg.yield %element : f32
  } -> tensor<2x64xf32>
  %gathered = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%each : tensor<2x64xi64>) outs(%init : tensor<2x64xf32>) {
  ^bb0(%row: i64, %out: f32):
    %i = arith.index_cast %row : i64 to index
    %j = linalg.index 1 : index
    %element = tensor.extract %table[%i, %j] : tensor<4x64xf32>
    linalg.yield %element : f32
  } -> tensor<2x64xf32>
  return %copied, %gathered : tensor<2x64xf32>, tensor<2x64xf32>
}
// CHECK-LABEL: func @lookups(
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//        AVX2:   linalg.generic
//   AVX2-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}
//      AVX512:   linalg.generic
// AVX512-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
//        NEON:   linalg.generic
//   NEON-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1 : i64}
