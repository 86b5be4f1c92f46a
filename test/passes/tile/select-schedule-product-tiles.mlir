// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// The register tiles of products. Each case has a shape for which one term of the estimate decides.

// No instruction multiplies and adds these, so three vectors leave room for three rows and not four.
func.func @integers_need_a_register_for_the_product(%a: tensor<8x64xi32>, %b: tensor<64x24xi32>, %c: tensor<8x24xi32>) -> tensor<8x24xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul ins(%a, %b : tensor<8x64xi32>, tensor<64x24xi32>) outs(%c : tensor<8x24xi32>) -> tensor<8x24xi32>
  return %product : tensor<8x24xi32>
}
// CHECK-LABEL: func @integers_need_a_register_for_the_product(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The conversion stands between the product and the sum, so the product takes a register.
func.func @widened_product_is_not_fused(%a: tensor<8x32xf16>, %b: tensor<32x24xf16>, %c: tensor<8x24xf32>) -> tensor<8x24xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x32xf16>, tensor<32x24xf16>) outs(%c : tensor<8x24xf32>) {
  ^bb0(%u: f16, %v: f16, %sum: f32):
    %narrow = arith.mulf %u, %v : f16
    %term = arith.extf %narrow : f16 to f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<8x24xf32>
  return %product : tensor<8x24xf32>
}
// CHECK-LABEL: func @widened_product_is_not_fused(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// Without FMA the tile is six rows of two vectors. 24 rows are too many to stream the matrix in bands.
func.func @sse_needs_a_register_for_the_product(%a: tensor<24x128xf32>, %b: tensor<128x2048xf32>, %c: tensor<24x2048xf32>) -> tensor<24x2048xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %product = linalg.matmul {tensorc.packing = false}
      ins(%a, %b : tensor<24x128xf32>, tensor<128x2048xf32>) outs(%c : tensor<24x2048xf32>) -> tensor<24x2048xf32>
  return %product : tensor<24x2048xf32>
}
// CHECK-LABEL: func @sse_needs_a_register_for_the_product(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 64, 0], vector_common_parallel = [6, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = false, tensorc.vector_loop = 1 : i64}

// -----
// Five vectors divide the 200 columns. The loads in place and the start of each tile outweigh the extra rows of a narrower one.
func.func @wide_tile_read_in_place(%a: tensor<16x40xf32>, %init: tensor<16xf32>, %b: tensor<40x200xf32>, %c: tensor<16x200xf32>) -> tensor<16x200xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.reduce { arith.addf } ins(%a : tensor<16x40xf32>) outs(%init : tensor<16xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%a, %total : tensor<16x40xf32>, tensor<16xf32>) outs(%a : tensor<16x40xf32>) -> tensor<16x40xf32>
  %product = linalg.matmul
      ins(%shifted, %b : tensor<16x40xf32>, tensor<40x200xf32>) outs(%c : tensor<16x200xf32>) -> tensor<16x200xf32>
  return %product : tensor<16x200xf32>
}
// CHECK-LABEL: func @wide_tile_read_in_place(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 40, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The three rows of an item would fill no vector, and columns would be stored lane by lane, so the lanes run along the batch.
func.func @lanes_along_the_batch(%a: tensor<?x3x13xf32>, %b: tensor<13x23xf32>, %c: tensor<?x23x3xf32>) -> tensor<?x23x3xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 100}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>]
      ins(%a, %b : tensor<?x3x13xf32>, tensor<13x23xf32>) outs(%c : tensor<?x23x3xf32>) -> tensor<?x23x3xf32>
  return %product : tensor<?x23x3xf32>
}
// CHECK-LABEL: func @lanes_along_the_batch(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0, 0, 0], vector_common_parallel = [16, 1, 23, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.vector_loop = 0 : i64}

// -----
// Packing transposes the small second operand, which is cheaper than transposing each tile of results.
func.func @lanes_along_the_result(%a: tensor<8x63xf32>, %b: tensor<12x8xf32>, %c: tensor<63x12xf32>) -> tensor<63x12xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<8x63xf32>, tensor<12x8xf32>) outs(%c : tensor<63x12xf32>) -> tensor<63x12xf32>
  return %product : tensor<63x12xf32>
}
// CHECK-LABEL: func @lanes_along_the_result(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8, 12, 0], vector_reduction = [0, 0, 8]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 4, 4], input = 1 : i64, width = 12 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// A tile of four rows is transposed as it is stored, which is cheaper than lanes along four rows.
func.func @transposed_result(%a: tensor<16x4xf32>, %b: tensor<16x18xf32>, %c: tensor<18x4xf32>) -> tensor<18x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>]
      ins(%a, %b : tensor<16x4xf32>, tensor<16x18xf32>) outs(%c : tensor<18x4xf32>) -> tensor<18x4xf32>
  return %product : tensor<18x4xf32>
}
// CHECK-LABEL: func @transposed_result(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// Eight rows by eight columns are transposed in registers.
func.func @square_tile_for_a_transposed_result(%a: tensor<31x4xf32>, %b: tensor<4x8xf32>, %c: tensor<8x31xf32>) -> tensor<8x31xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>]
      ins(%a, %b : tensor<31x4xf32>, tensor<4x8xf32>) outs(%c : tensor<8x31xf32>) -> tensor<8x31xf32>
  return %product : tensor<8x31xf32>
}
// CHECK-LABEL: func @square_tile_for_a_transposed_result(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8, 8, 0], vector_reduction = [0, 0, 4]>, tensorc.vector_loop = 1 : i64}

// -----
// With lanes along the seven columns, the stores would be ragged.
func.func @seven_rows_are_not_transposed(%a: tensor<16x26xf32>, %c: tensor<26x7xf32>) -> tensor<26x7xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %b = arith.constant dense<1.0> : tensor<7x16xf32>
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<16x26xf32>, tensor<7x16xf32>) outs(%c : tensor<26x7xf32>) -> tensor<26x7xf32>
  return %product : tensor<26x7xf32>
}
// CHECK-LABEL: func @seven_rows_are_not_transposed(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32, 7, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 0 : i64}

// -----
// 49 columns leave most of a vector empty, so the lanes run along the other operand, which is packed across its rows.
func.func @few_columns_become_rows(%a: tensor<512x49xf32>, %b: tensor<?x512xf32>, %c: tensor<?x49xf32>) -> tensor<?x49xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<512x49xf32>, tensor<?x512xf32>) outs(%c : tensor<?x49xf32>) -> tensor<?x49xf32>
  return %product : tensor<?x49xf32>
}
// CHECK-LABEL: func @few_columns_become_rows(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0, 0], vector_common_parallel = [32, 11, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [16, 0, 16], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 0 : i64}

// -----
// 20 columns fill only part of two vectors, but lanes along the reduction would have to be merged.
func.func @partial_vector_beats_dot_products(%a: tensor<1x128x257xf32>, %b: tensor<1x20x257xf32>, %c: tensor<1x128x20xf32>) -> (tensor<1x128x20xf32>, tensor<1x20x257xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 8192}>} {
  %b_in = linalg.negf ins(%b : tensor<1x20x257xf32>) outs(%b : tensor<1x20x257xf32>) -> tensor<1x20x257xf32>
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b_in : tensor<1x128x257xf32>, tensor<1x20x257xf32>) outs(%c : tensor<1x128x20xf32>) -> tensor<1x128x20xf32>
  return %product, %b_in : tensor<1x128x20xf32>, tensor<1x20x257xf32>
}
// CHECK-LABEL: func @partial_vector_beats_dot_products(
//       CHECK:   linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 64]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 8], vector_common_parallel = [1, 8, 32, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [1, 0, 16, 16], input = 1 : i64, width = 32 : i64}, tensorc.vector_loop = 2 : i64}

// -----
// The cache holds the panels of the inner loop but not of both, so the outer one goes step by step.
func.func @two_reduction_loops(%a: tensor<1000x6x8xf32>, %b: tensor<6x8x23xf32>, %c: tensor<1000x23xf32>) -> tensor<1000x23xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 8192, task_nanoseconds = 0}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, j, k) -> (m, j, k)>, affine_map<(m, n, j, k) -> (j, k, n)>, affine_map<(m, n, j, k) -> (m, n)>]
      ins(%a, %b : tensor<1000x6x8xf32>, tensor<6x8x23xf32>) outs(%c : tensor<1000x23xf32>) -> tensor<1000x23xf32>
  return %product : tensor<1000x23xf32>
}
// CHECK-LABEL: func @two_reduction_loops(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 1, 0], distribution = [32, 0, 0, 0], vector_common_parallel = [8, 32, 0, 0], vector_reduction = [0, 0, 1, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// At most 11 rows end in single ones, so the tile is low and wide.
func.func @bounded_rows(%all_a: tensor<11x64xf32>, %size: index, %b: tensor<64x32xf32>, %c: tensor<?x32xf32>) -> tensor<?x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %up_to_11 = affine.min affine_map<(n) -> (n, 11)>(%size)
  %a = tensor.extract_slice %all_a[0, 0] [%up_to_11, 64] [1, 1] : tensor<11x64xf32> to tensor<?x64xf32>
  %product = linalg.matmul ins(%a, %b : tensor<?x64xf32>, tensor<64x32xf32>) outs(%c : tensor<?x32xf32>) -> tensor<?x32xf32>
  return %product : tensor<?x32xf32>
}
// CHECK-LABEL: func @bounded_rows(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [33, 0, 0], vector_common_parallel = [2, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// Rows that lie far apart are at most eight to a tile, though there are registers for more.
func.func @distant_rows(%a: tensor<?x8xf32>, %b: tensor<64x8x4xf32>, %c: tensor<?x256xf32>) -> tensor<?x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 100}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 4, k, n mod 4)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<?x8xf32>, tensor<64x8x4xf32>) outs(%c : tensor<?x256xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<?x256xf32>
  return %product : tensor<?x256xf32>
}
// CHECK-LABEL: func @distant_rows(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 128, 0], vector_common_parallel = [8, 4, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// Rows of two pixels fill no vector. The input channels go in blocks, since several tiles reread the filters.
func.func @filters_as_lanes(%x: tensor<1x512x15x4xf32>, %w: tensor<64x512x3x3xf32>, %y: tensor<1x64x13x2xf32>) -> tensor<1x64x13x2xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %conv = linalg.conv_2d_nchw_fchw
      ins(%x, %w : tensor<1x512x15x4xf32>, tensor<64x512x3x3xf32>) outs(%y : tensor<1x64x13x2xf32>) -> tensor<1x64x13x2xf32>
  return %conv : tensor<1x64x13x2xf32>
}
// CHECK-LABEL: func @filters_as_lanes(
//       CHECK:   linalg.conv_2d_nchw_fchw {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 0, 64, 0, 0], distribution = [0, 16, 10, 0, 0, 0, 0], vector_common_parallel = [1, 16, 5, 1, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 1, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// The operand along the lanes is the same for each step, so it has no panels.
func.func @factor_without_steps(%a: tensor<32x16xf32>, %b: tensor<64xf32>, %c: tensor<32x64xf32>) -> tensor<32x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<32x16xf32>, tensor<64xf32>) outs(%c : tensor<32x64xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<32x64xf32>
  return %total : tensor<32x64xf32>
}
// CHECK-LABEL: func @factor_without_steps(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// 16 products a step, 128 steps and 2^21 points are just enough to unroll four steps.
func.func @unrolled_at_the_limits(%a: tensor<128x128xf32>, %b: tensor<128x128xf32>, %c: tensor<128x128xf32>) -> tensor<128x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", vector_registers = 22}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>}
      ins(%a, %b : tensor<128x128xf32>, tensor<128x128xf32>) outs(%c : tensor<128x128xf32>) -> tensor<128x128xf32>
  return %product : tensor<128x128xf32>
}
// CHECK-LABEL: func @unrolled_at_the_limits(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [8, 16, 0], vector_reduction = [0, 0, 4]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// Panels that the dispatch computes count as packed here.
func.func @unrolled_over_computed_panels(%a: tensor<128x128xf32>, %b: tensor<8x128x16xf32>, %c: tensor<128x128xf32>) -> tensor<128x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %b_in = linalg.negf ins(%b : tensor<8x128x16xf32>) outs(%b : tensor<8x128x16xf32>) -> tensor<8x128x16xf32>
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b_in : tensor<128x128xf32>, tensor<8x128x16xf32>) outs(%c : tensor<128x128xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<128x128xf32>
  return %product : tensor<128x128xf32>
}
// CHECK-LABEL: func @unrolled_over_computed_panels(
//       CHECK:   linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 16]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 4]>, tensorc.vector_loop = 1 : i64}

// -----
// An operand that is computed, but not packed, doesn't count.
func.func @not_unrolled_in_place(%a: tensor<128x128xf32>, %b: tensor<128x128xf32>, %c: tensor<128x128xf32>) -> tensor<128x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %a_in = linalg.negf ins(%a : tensor<128x128xf32>) outs(%a : tensor<128x128xf32>) -> tensor<128x128xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>, tensorc.packing = false}
      ins(%a_in, %b : tensor<128x128xf32>, tensor<128x128xf32>) outs(%c : tensor<128x128xf32>) -> tensor<128x128xf32>
  return %product : tensor<128x128xf32>
}
// CHECK-LABEL: func @not_unrolled_in_place(
//       CHECK:   linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = false, tensorc.vector_loop = 1 : i64}

// -----
// Only float products repay it.
func.func @integers_are_not_unrolled(%a: tensor<128x128xi32>, %b: tensor<128x128xi32>, %c: tensor<128x128xi32>) -> tensor<128x128xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<128x128xi32>, tensor<128x128xi32>) outs(%c : tensor<128x128xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0]>} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = arith.muli %u, %v : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<128x128xi32>
  return %product : tensor<128x128xi32>
}
// CHECK-LABEL: func @integers_are_not_unrolled(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// They prefetch on each step instead.
func.func @stored_panels_are_not_unrolled(%a: tensor<?x2048xf32>, %b: tensor<1x2048x32xf32>, %c: tensor<?x32xf32>) -> tensor<?x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 32, k, n mod 32)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<?x2048xf32>, tensor<1x2048x32xf32>) outs(%c : tensor<?x32xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<?x32xf32>
  return %product : tensor<?x32xf32>
}
// CHECK-LABEL: func @stored_panels_are_not_unrolled(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0, 0], vector_common_parallel = [2, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64}
