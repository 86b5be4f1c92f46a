// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// What is chosen around the parts of a schedule that an op has.

// Three vectors divide the given 24 columns.
func.func @tile_divides_the_blocks(%a: tensor<24x64xf32>, %b: tensor<64x96xf32>, %c: tensor<24x96xf32>) -> tensor<24x96xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 24, 0]>}
      ins(%a, %b : tensor<24x64xf32>, tensor<64x96xf32>) outs(%c : tensor<24x96xf32>) -> tensor<24x96xf32>
  return %product : tensor<24x96xf32>
}
// CHECK-LABEL: func @tile_divides_the_blocks(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 24, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The given blocks of rows all read the same panels, but not the same steps of them.
func.func @packed_in_each_block_of_steps(%a: tensor<112x23xf32>, %b: tensor<23x64xf32>, %c: tensor<112x64xf32>) -> tensor<112x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [64, 0, 0], cache_reduction = [0, 0, 16]>}
      ins(%a, %b : tensor<112x23xf32>, tensor<23x64xf32>) outs(%c : tensor<112x64xf32>) -> tensor<112x64xf32>
  return %product : tensor<112x64xf32>
}
// CHECK-LABEL: func @packed_in_each_block_of_steps(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [64, 0, 0], cache_reduction = [0, 0, 16], vector_common_parallel = [4, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The copy that feeds the other operand runs in the product's tile.
func.func @panels_as_wide_as_the_blocks(%a: tensor<1x129xf32>, %b: tensor<1x512xf32>, %c: tensor<512x129xf32>) -> tensor<512x129xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %b_in = linalg.copy ins(%b : tensor<1x512xf32>) outs(%b : tensor<1x512xf32>) -> tensor<1x512xf32>
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>] {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 24, 0]>}
      ins(%a, %b_in : tensor<1x129xf32>, tensor<1x512xf32>) outs(%c : tensor<512x129xf32>) -> tensor<512x129xf32>
  return %product : tensor<512x129xf32>
}
// CHECK-LABEL: func @panels_as_wide_as_the_blocks(
//       CHECK:   linalg.copy ins(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 24, 0], distribution = [0, 256, 0], vector_common_parallel = [1, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [8, 0, 1], input = 0 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The panels are as wide as the given tile.
func.func @tile_narrower_than_a_vector(%a: tensor<256x1024xf32>, %b: tensor<25x1024xf32>, %c: tensor<256x25xf32>) -> tensor<256x25xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 24, 0], vector_common_parallel = [8, 4, 0]>}
      ins(%a, %b : tensor<256x1024xf32>, tensor<25x1024xf32>) outs(%c : tensor<256x25xf32>) -> tensor<256x25xf32>
  return %product : tensor<256x25xf32>
}
// CHECK-LABEL: func @tile_narrower_than_a_vector(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 24, 0], distribution = [64, 16, 0], vector_common_parallel = [8, 4, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 4, 16], input = 1 : i64, width = 4 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The batch has only four items, so the tile has 1024 lanes, which is just allowed.
func.func @largest_tile(%a: tensor<4x192x5xf32>, %b: tensor<4x64x5xf32>, %c: tensor<4x192x64xf32>) -> tensor<4x192x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 32, 8, 0]>}
      ins(%a, %b : tensor<4x192x5xf32>, tensor<4x64x5xf32>) outs(%c : tensor<4x192x64xf32>) -> tensor<4x192x64xf32>
  return %product : tensor<4x192x64xf32>
}
// CHECK-LABEL: func @largest_tile(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 96, 0, 0], vector_common_parallel = [16, 32, 8, 0], vector_reduction = [0, 0, 0, 5]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [1, 0, 8, 16], input = 1 : i64, width = 8 : i64}, tensorc.vector_loop = 2 : i64}

// -----
// It has no lanes to pack for.
func.func @tile_of_one_element(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 0]>}
      ins(%a, %b : tensor<64x64xf32>, tensor<64x64xf32>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %product : tensor<64x64xf32>
}
// CHECK-LABEL: func @tile_of_one_element(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0, 0], vector_common_parallel = [1, 1, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The lanes go along the reduction instead.
func.func @tile_of_one_column(%a: tensor<28x32xf32>, %b: tensor<128x32xf32>, %c: tensor<28x128xf32>) -> tensor<28x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", task_nanoseconds = 100}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 1, 0]>}
      ins(%a, %b : tensor<28x32xf32>, tensor<128x32xf32>) outs(%c : tensor<28x128xf32>) -> tensor<28x128xf32>
  return %product : tensor<28x128xf32>
}
// CHECK-LABEL: func @tile_of_one_column(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [4, 32, 0], vector_common_parallel = [2, 1, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 2 : i64}

// -----
// It would unroll the whole reduction for 64 results, so it is replaced.
func.func @tile_that_is_too_large(%a: tensor<4x64xf32>, %b: tensor<16x64xf32>, %c: tensor<4x16xf32>) -> tensor<4x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 0], vector_reduction = [0, 2]>}
      ins(%a, %b : tensor<4x64xf32>, tensor<16x64xf32>) outs(%c : tensor<4x16xf32>) -> tensor<4x16xf32>
  return %product : tensor<4x16xf32>
}
// CHECK-LABEL: func @tile_that_is_too_large(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 3, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// A loop of unknown length can't be unrolled, so the tile is replaced.
func.func @whole_dynamic_reduction(%a: tensor<64x?xf32>, %b: tensor<?x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 16, 0], vector_reduction = [0, 0, 0]>}
      ins(%a, %b : tensor<64x?xf32>, tensor<?x64xf32>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %product : tensor<64x64xf32>
}
// CHECK-LABEL: func @whole_dynamic_reduction(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 512], distribution = [36, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// 32 steps are just allowed.
func.func @most_unrolled_steps(%a: tensor<96x200xf32>, %b: tensor<1x200x32xf32>, %c: tensor<96x32xf32>) -> tensor<96x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 32, k, n mod 32)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<96x200xf32>, tensor<1x200x32xf32>) outs(%c : tensor<96x32xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [0, 0, 32]>} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<96x32xf32>
  return %product : tensor<96x32xf32>
}
// CHECK-LABEL: func @most_unrolled_steps(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [16, 0, 0], vector_common_parallel = [2, 32, 0], vector_reduction = [0, 0, 32]>, tensorc.vector_loop = 1 : i64}

// -----
// One divides a panel, so the tasks stay. The lanes go along the reduction.
func.func @tasks_of_one_column(%a: tensor<20x1024xf32>, %b: tensor<1x1024x64xf32>, %c: tensor<20x64xf32>) -> tensor<20x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 64, k, n mod 64)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<20x1024xf32>, tensor<1x1024x64xf32>) outs(%c : tensor<20x64xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [96, 1, 0]>} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<20x64xf32>
  return %product : tensor<20x64xf32>
}
// CHECK-LABEL: func @tasks_of_one_column(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [96, 1, 0], vector_common_parallel = [4, 1, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// Each row's sum takes one of the twelve accumulators.
func.func @twelve_rows_of_sums(%x: tensor<16x256xf32>, %init: tensor<16xf32>) -> tensor<16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<16x256xf32>) outs(%init : tensor<16xf32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [12, 0]>}
  return %total : tensor<16xf32>
}
// CHECK-LABEL: func @twelve_rows_of_sums(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [12, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// 16 rows are more than the accumulators, but no other loop may be the lanes.
func.func @lanes_given_along_the_sums(%x: tensor<64x64xf32>, %init: tensor<64xf32>) -> tensor<64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<64x64xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 0]>, tensorc.vector_loop = 1}
  return %total : tensor<64xf32>
}
// CHECK-LABEL: func @lanes_given_along_the_sums(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// The lanes leave the reduction, which then goes step by step.
func.func @too_many_rows_of_sums(%x: tensor<1x?x32xf32>, %w: tensor<10x32xf32>, %y: tensor<1x?x32xf32>, %sums: tensor<1x?xf32>) -> tensor<1x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids"}>} {
  %conv = linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>}
      ins(%x, %w : tensor<1x?x32xf32>, tensor<10x32xf32>) outs(%y : tensor<1x?x32xf32>) -> tensor<1x?x32xf32>
  %r = linalg.reduce { arith.addf } ins(%conv : tensor<1x?x32xf32>) outs(%sums : tensor<1x?xf32>) dimensions = [2]
      {lowering_config = #iree_cpu.lowering_config<distribution = [8, 8, 0], vector_common_parallel = [32, 32, 0]>}
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func @too_many_rows_of_sums(
//       CHECK:   linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8, 32, 0], vector_reduction = [0, 0, 0, 1]>, strides = dense<2> : tensor<1xi64>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [8, 8, 0], vector_common_parallel = [32, 32, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The tasks still keep the rows long.
func.func @lanes_along_the_only_tiled_loop(%x: tensor<?x3x128xf32>, %init: tensor<?x128xf32>) -> tensor<?x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<?x3x128xf32>) outs(%init : tensor<?x128xf32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0, 1]>}
  return %total : tensor<?x128xf32>
}
// CHECK-LABEL: func @lanes_along_the_only_tiled_loop(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [170, 0, 64], vector_common_parallel = [2, 0, 1], vector_reduction = [0, 3, 0]>, tensorc.vector_loop = 0 : i64}

// -----
// The last op's tasks leave the others a part of each row. Its own tile has a dynamic size, and is replaced.
func.func @parts_given_to_two_ops(%x: tensor<?x3x32xf32>, %init: tensor<?x32xf32>) -> tensor<?x3x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<?x3x32xf32>) outs(%init : tensor<?x32xf32>) dimensions = [1]
      {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0, 1]>}
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j, k)>]
      ins(%x, %total : tensor<?x3x32xf32>, tensor<?x32xf32>) outs(%x : tensor<?x3x32xf32>) -> tensor<?x3x32xf32>
  %exp = linalg.exp {lowering_config = #iree_cpu.lowering_config<distribution = [0, 8, 64], vector_common_parallel = [0, 1, 32]>}
      ins(%shifted : tensor<?x3x32xf32>) outs(%shifted : tensor<?x3x32xf32>) -> tensor<?x3x32xf32>
  return %exp : tensor<?x3x32xf32>
}
// CHECK-LABEL: func @parts_given_to_two_ops(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [128, 0, 8], vector_common_parallel = [2, 0, 1], vector_reduction = [0, 3, 0]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<distribution = [0, 8, 64], vector_common_parallel = [1, 2, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// The given unrolling stays beside the chosen bands.
func.func @more_steps_than_a_band(%x: tensor<256x8x?xf64>, %init: tensor<8x?xf64>, %wide: tensor<8x?x4xf64>) -> tensor<8x?x4xf64>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<256x8x?xf64>) outs(%init : tensor<8x?xf64>) dimensions = [0]
      {lowering_config = #iree_cpu.lowering_config<vector_reduction = [64, 0, 0]>}
  %r = linalg.elementwise <add> indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j, k)>]
      ins(%wide, %total : tensor<8x?x4xf64>, tensor<8x?xf64>) outs(%wide : tensor<8x?x4xf64>) -> tensor<8x?x4xf64>
  return %r : tensor<8x?x4xf64>
}
// CHECK-LABEL: func @more_steps_than_a_band(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [8, 0, 0], distribution = [0, 1, 256], vector_common_parallel = [0, 1, 64], vector_reduction = [64, 0, 0]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <add>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// The positions of the window become the tile's rows.
func.func @lanes_given_across_the_rows(%x: tensor<16x1030xf32>, %y: tensor<16x1024xf32>, %w: tensor<7xf32>) -> tensor<16x1024xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %total:2 = linalg.generic {indexing_maps = [affine_map<(c, i, k) -> (c, i + k)>, affine_map<(c, i, k) -> (k)>, affine_map<(c, i, k) -> (c, i)>, affine_map<(c, i, k) -> (c, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<16x1030xf32>, tensor<7xf32>) outs(%y, %y : tensor<16x1024xf32>, tensor<16x1024xf32>) attrs = {tensorc.vector_loop = 0} {
  ^bb0(%u: f32, %v: f32, %sum: f32, %top: f32):
    %p0 = arith.mulf %u, %u : f32
    %term = arith.mulf %p0, %v : f32
    %next = arith.addf %sum, %term : f32
    %most = arith.maximumf %top, %u : f32
    linalg.yield %next, %most : f32, f32
  } -> (tensor<16x1024xf32>, tensor<16x1024xf32>)
  return %total#0 : tensor<16x1024xf32>
}
// CHECK-LABEL: func @lanes_given_across_the_rows(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 512, 0], vector_common_parallel = [16, 4, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 0 : i64}

// -----
// They stay as given, and the tasks are chosen for them.
func.func @blocks_larger_than_the_loops(%x: tensor<8x8x19x59xf32>, %w: tensor<4x8x4x4xf32>, %y: tensor<8x4x16x56xf32>) -> tensor<8x4x16x56xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 8192, vector_registers = 5}>} {
  %conv = linalg.conv_2d_nchw_fchw {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 0, 16, 8, 16]>}
      ins(%x, %w : tensor<8x8x19x59xf32>, tensor<4x8x4x4xf32>) outs(%y : tensor<8x4x16x56xf32>) -> tensor<8x4x16x56xf32>
  return %conv : tensor<8x4x16x56xf32>
}
// CHECK-LABEL: func @blocks_larger_than_the_loops(
//       CHECK:   linalg.conv_2d_nchw_fchw {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 0, 16, 8, 16], distribution = [1, 1, 1, 0, 0, 0, 0], vector_common_parallel = [1, 1, 1, 32, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 1, 4]>, tensorc.vector_loop = 3 : i64}

// -----
// The producer is read through a window, so it has tasks of its own.
func.func @blocks_of_an_unknown_image(%x: tensor<1x8x?x?xf32>, %w: tensor<3x8x3x3xf32>, %y: tensor<1x3x?x?xf32>) -> (tensor<1x3x?x?xf32>, tensor<1x8x?x?xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 8192}>} {
  %x_in = linalg.negf ins(%x : tensor<1x8x?x?xf32>) outs(%x : tensor<1x8x?x?xf32>) -> tensor<1x8x?x?xf32>
  %conv = linalg.conv_2d_nchw_fchw {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 1, 24, 0, 0, 0, 0]>}
      ins(%x_in, %w : tensor<1x8x?x?xf32>, tensor<3x8x3x3xf32>) outs(%y : tensor<1x3x?x?xf32>) -> tensor<1x3x?x?xf32>
  return %conv, %x_in : tensor<1x3x?x?xf32>, tensor<1x8x?x?xf32>
}
// CHECK-LABEL: func @blocks_of_an_unknown_image(
//       CHECK:   linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<distribution = [0, 1, 2, 2048], vector_common_parallel = [1, 1, 1, 32]>, tensorc.vector_loop = 3 : i64}
//       CHECK:   linalg.conv_2d_nchw_fchw {lowering_config = #iree_cpu.lowering_config<cache_parallel = [32, 1, 24, 0, 0, 0, 0], distribution = [0, 0, 1, 24, 0, 0, 0], vector_common_parallel = [1, 1, 1, 32, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 1, 3]>, tensorc.vector_loop = 3 : i64}

// -----
// A given tile of the copy stays.
func.func @copy_of_single_elements(%a: tensor<32x32xf32>, %b: tensor<32x64xf32>, %c: tensor<32x64xf32>) -> tensor<32x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul {tensorc.packing = {copy_tile = [0, 1, 1], input = 1}}
      ins(%a, %b : tensor<32x32xf32>, tensor<32x64xf32>) outs(%c : tensor<32x64xf32>) -> tensor<32x64xf32>
  return %product : tensor<32x64xf32>
}
// CHECK-LABEL: func @copy_of_single_elements(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 1, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// They stay too, and the product's tasks take whole panels.
func.func @given_tasks_of_the_copy(%a: tensor<?x64xf32>, %b: tensor<256x64xf32>, %c: tensor<?x256xf32>) -> tensor<?x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {tensorc.packing = {before = "distribution", copy_tasks = [16, 32, 16], input = 1}}
      ins(%a, %b : tensor<?x64xf32>, tensor<256x64xf32>) outs(%c : tensor<?x256xf32>) -> tensor<?x256xf32>
  return %product : tensor<?x256xf32>
}
// CHECK-LABEL: func @given_tasks_of_the_copy(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [66, 128, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [16, 32, 16], copy_tile = [0, 8, 8], input = 1 : i64, width = 16 : i64}, tensorc.prefetch = {tiles = [0]}, tensorc.vector_loop = 1 : i64}

// -----
// 33 rows give the copy tasks enough, at two each.
func.func @copy_split_along_its_rows(%a: tensor<32x33xf32>, %b: tensor<33x256xf32>, %c: tensor<32x256xf32>) -> tensor<32x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.matmul {tensorc.packing = {before = "distribution", input = 1}}
      ins(%a, %b : tensor<32x33xf32>, tensor<33x256xf32>) outs(%c : tensor<32x256xf32>) -> tensor<32x256xf32>
  return %product : tensor<32x256xf32>
}
// CHECK-LABEL: func @copy_split_along_its_rows(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 144, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 0, 2], copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// Three rows give only three of the six tasks.
func.func @copy_split_along_both_axes(%a: tensor<32x3xf32>, %b: tensor<3x256xf32>, %c: tensor<32x256xf32>) -> tensor<32x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", parallelism = 6}>} {
  %product = linalg.matmul {tensorc.packing = {before = "distribution", input = 1}}
      ins(%a, %b : tensor<32x3xf32>, tensor<3x256xf32>) outs(%c : tensor<32x256xf32>) -> tensor<32x256xf32>
  return %product : tensor<32x256xf32>
}
// CHECK-LABEL: func @copy_split_along_both_axes(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 3]>, tensorc.packing = {before = "distribution", copy_tasks = [0, 144, 1], copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The given tile is wider than the given panels, and is replaced.
func.func @copy_split_by_items_and_panels(%a: tensor<4x4x16xf32>, %b: tensor<4x64x16xf32>, %c: tensor<4x4x64xf32>) -> tensor<4x4x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32, 64, 0]>, tensorc.packing = {before = "distribution", input = 1, width = 24}}
      ins(%a, %b : tensor<4x4x16xf32>, tensor<4x64x16xf32>) outs(%c : tensor<4x4x64xf32>) -> tensor<4x4x64xf32>
  return %product : tensor<4x4x64xf32>
}
// CHECK-LABEL: func @copy_split_by_items_and_panels(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 24, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.packing = {before = "distribution", copy_tasks = [1, 0, 24, 0], copy_tile = [1, 0, 8, 16], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 2 : i64}

// -----
// The tile's rows are the items of the batch.
func.func @panels_for_single_rows(%a: tensor<7x1x16xf32>, %b: tensor<7x64x16xf32>, %c: tensor<7x1x64xf32>) -> tensor<7x1x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32, 64, 0]>, tensorc.packing = {before = "cache_parallel", input = 1, width = 24}}
      ins(%a, %b : tensor<7x1x16xf32>, tensor<7x64x16xf32>) outs(%c : tensor<7x1x64xf32>) -> tensor<7x1x64xf32>
  return %product : tensor<7x1x64xf32>
}
// CHECK-LABEL: func @panels_for_single_rows(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [7, 1, 24, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [1, 0, 8, 16], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 2 : i64}

// -----
// The given tile stays, and the copy takes the given width.
func.func @panels_along_a_short_loop(%a: tensor<4x16x4xf32>, %b: tensor<16x20x4xf32>, %c: tensor<4x20x4xf32>) -> tensor<4x20x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids"}>} {
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (m, k, b)>, affine_map<(b, m, n, k) -> (k, n, b)>, affine_map<(b, m, n, k) -> (m, n, b)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32, 64, 0]>, tensorc.packing = {before = "cache_parallel", input = 1, width = 24}}
      ins(%a, %b : tensor<4x16x4xf32>, tensor<16x20x4xf32>) outs(%c : tensor<4x20x4xf32>) -> tensor<4x20x4xf32>
  return %product : tensor<4x20x4xf32>
}
// CHECK-LABEL: func @panels_along_a_short_loop(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32, 64, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.packing = {before = "cache_parallel", copy_tile = [16, 0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 2 : i64}

// -----
// Both inputs run along the lanes, so neither has panels.
func.func @nothing_to_pack(%a: tensor<32x4xf32>, %b: tensor<32x4xf32>, %c: tensor<32xf32>) -> tensor<32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  // expected-decline {{its register tile gains nothing from a copy}}
  %product = linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>] {tensorc.packing = {input = 0}}
      ins(%a, %b : tensor<32x4xf32>, tensor<32x4xf32>) outs(%c : tensor<32xf32>) -> tensor<32xf32>
  return %product : tensor<32xf32>
}
// CHECK-LABEL: func @nothing_to_pack(
//       CHECK:   linalg.contract
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32, 0], vector_reduction = [0, 4]>, tensorc.vector_loop = 0 : i64}
