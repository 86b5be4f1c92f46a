// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Plain reductions, and the ops that pass over the same rows.

// One instruction too many to unroll them.
func.func @nineteen_rows(%x: tensor<19x64xf32>, %init: tensor<64xf32>) -> tensor<64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<19x64xf32>) outs(%init : tensor<64xf32>) dimensions = [0]
  return %total : tensor<64xf32>
}
// CHECK-LABEL: func @nineteen_rows(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 64], vector_reduction = [1, 0]>, tensorc.vector_loop = 1 : i64}

// -----
// The bands run down the loop that has trips.
func.func @bands_skip_a_unit_loop(%x: tensor<33x1x96xf32>, %init: tensor<96xf32>) -> tensor<96xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<33x1x96xf32>) outs(%init : tensor<96xf32>) dimensions = [0, 1]
  return %total : tensor<96xf32>
}
// CHECK-LABEL: func @bands_skip_a_unit_loop(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [8, 0, 0], vector_common_parallel = [0, 0, 64], vector_reduction = [1, 1, 0]>, tensorc.vector_loop = 2 : i64}

// -----
// Three rows don't divide 20, and two do.
func.func @bands_of_a_divisor(%x: tensor<2x20x96xf32>, %init: tensor<96xf32>) -> tensor<96xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", streams = 3}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<2x20x96xf32>) outs(%init : tensor<96xf32>) dimensions = [0, 1]
  return %total : tensor<96xf32>
}
// CHECK-LABEL: func @bands_of_a_divisor(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [1, 2, 0], vector_common_parallel = [0, 0, 64], vector_reduction = [1, 2, 0]>, tensorc.vector_loop = 2 : i64}

// -----
// Only the inner loop has bands, and the outer one goes step by step.
func.func @bands_of_two_loops(%x: tensor<21x2x96xf32>, %init: tensor<96xf32>) -> tensor<96xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", streams = 6}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<21x2x96xf32>) outs(%init : tensor<96xf32>) dimensions = [0, 1]
  return %total : tensor<96xf32>
}
// CHECK-LABEL: func @bands_of_two_loops(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [1, 6, 0], vector_common_parallel = [0, 0, 64], vector_reduction = [1, 2, 0]>, tensorc.vector_loop = 2 : i64}

// -----
// Twelve rows are as good as more, so the tile takes those that are nearest in memory.
func.func @rows_along_the_later_loop(%x: tensor<13x12x8xf32>, %init: tensor<13x12xf32>) -> tensor<13x12xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<13x12x8xf32>) outs(%init : tensor<13x12xf32>) dimensions = [2]
  return %total : tensor<13x12xf32>
}
// CHECK-LABEL: func @rows_along_the_later_loop(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// A task takes one tile of them.
func.func @bounded_columns(%all_x: tensor<300x112xf32>, %size: index, %init: tensor<?xf32>) -> tensor<?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %up_to_112 = affine.min affine_map<(n) -> (n, 112)>(%size)
  %x = tensor.extract_slice %all_x[0, 0] [300, %up_to_112] [1, 1] : tensor<300x112xf32> to tensor<300x?xf32>
  %total = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<300x?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%u: f32, %sum: f32):
    %q0 = arith.divf %u, %u : f32
    %next = arith.addf %sum, %q0 : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %total : tensor<?xf32>
}
// CHECK-LABEL: func @bounded_columns(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 32], vector_common_parallel = [0, 32], vector_reduction = [1, 0]>, tensorc.vector_loop = 1 : i64}

// -----
// They would leave most of a vector empty, so the lanes run down the rows.
func.func @four_columns(%x: tensor<64x4xf32>, %init: tensor<4xf32>) -> tensor<64x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %total:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<64x4xf32>) outs(%init, %init : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%u: f32, %sum: f32, %top: f32):
    %next = arith.addf %sum, %u : f32
    %most = arith.maximumf %top, %u : f32
    linalg.yield %next, %most : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
      ins(%x, %total#0 : tensor<64x4xf32>, tensor<4xf32>) outs(%x : tensor<64x4xf32>) -> tensor<64x4xf32>
  return %shifted : tensor<64x4xf32>
}
// CHECK-LABEL: func @four_columns(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 2], vector_reduction = [32, 0]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 16]>, tensorc.vector_loop = 0 : i64}

// -----
// Neither fills a vector, so the lanes of the sum run along the outer one.
func.func @two_short_axes(%x: tensor<64x2x4xf32>, %init: tensor<64x2xf32>) -> tensor<64x2x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<64x2x4xf32>) outs(%init : tensor<64x2xf32>) dimensions = [2]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %total : tensor<64x2x4xf32>, tensor<64x2xf32>) outs(%x : tensor<64x2x4xf32>) {
  ^bb0(%u: f32, %sum: f32, %out: f32):
    %d = arith.subf %u, %sum : f32
    %e = math.exp %d : f32
    linalg.yield %e : f32
  } -> tensor<64x2x4xf32>
  return %r : tensor<64x2x4xf32>
}
// CHECK-LABEL: func @two_short_axes(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [64, 2, 0], vector_reduction = [0, 0, 4]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2, 16]>, tensorc.vector_loop = 2 : i64}

// -----
// There is nothing to reduce along the lanes.
func.func @rows_of_one(%x: tensor<?x1xf32>, %init: tensor<?xf32>) -> tensor<?x1xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<?x1xf32>) outs(%init : tensor<?xf32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %total : tensor<?x1xf32>, tensor<?xf32>) outs(%x : tensor<?x1xf32>) {
  ^bb0(%u: f32, %sum: f32, %out: f32):
    %d = arith.subf %u, %sum : f32
    linalg.yield %d : f32
  } -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}
// CHECK-LABEL: func @rows_of_one(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [5632, 0], vector_common_parallel = [32, 0], vector_reduction = [0, 1]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {tensorc.vector_loop = 0 : i64}

// -----
// Each gets half of the accumulators.
func.func @two_results_of_short_rows(%x: tensor<3x1x6x10xf32>, %init: tensor<3x6xf32>) -> tensor<3x1x6x10xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %x_in = linalg.exp ins(%x : tensor<3x1x6x10xf32>) outs(%x : tensor<3x1x6x10xf32>) -> tensor<3x1x6x10xf32>
  %total:2 = linalg.generic {indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, k)>, affine_map<(i, j, k, l) -> (i, k)>],
      iterator_types = ["parallel", "reduction", "parallel", "reduction"]}
      ins(%x_in : tensor<3x1x6x10xf32>) outs(%init, %init : tensor<3x6xf32>, tensor<3x6xf32>) {
  ^bb0(%u: f32, %sum: f32, %top: f32):
    %next = arith.addf %sum, %u : f32
    %most = arith.maximumf %top, %u : f32
    linalg.yield %next, %most : f32, f32
  } -> (tensor<3x6xf32>, tensor<3x6xf32>)
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, k)>, affine_map<(i, j, k, l) -> (i, j, k, l)>]
      ins(%x_in, %total#0 : tensor<3x1x6x10xf32>, tensor<3x6xf32>) outs(%x_in : tensor<3x1x6x10xf32>) -> tensor<3x1x6x10xf32>
  return %shifted : tensor<3x1x6x10xf32>
}
// CHECK-LABEL: func @two_results_of_short_rows(
//       CHECK:   linalg.elementwise <exp> ins(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 0, 1, 0], vector_reduction = [0, 1, 0, 8]>, tensorc.vector_loop = 3 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 1, 16]>, tensorc.vector_loop = 3 : i64}

// -----
// The ops before and after it have just the loops of its result, so both run in its tile.
func.func @unit_reduction(%x: tensor<3x1x6xf32>, %init: tensor<3x6xf32>) -> tensor<3x1x6xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %x_in = linalg.exp ins(%x : tensor<3x1x6xf32>) outs(%x : tensor<3x1x6xf32>) -> tensor<3x1x6xf32>
  %total = linalg.reduce { arith.subf } ins(%x_in : tensor<3x1x6xf32>) outs(%init : tensor<3x6xf32>) dimensions = [1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j, k)>]
      ins(%x_in, %total : tensor<3x1x6xf32>, tensor<3x6xf32>) outs(%x_in : tensor<3x1x6xf32>) -> tensor<3x1x6xf32>
  return %shifted : tensor<3x1x6xf32>
}
// CHECK-LABEL: func @unit_reduction(
//       CHECK:   linalg.elementwise <exp> {tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0, 8], vector_reduction = [0, 1, 0]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {tensorc.vector_loop = 2 : i64}

// -----
// No loop can be the lanes.
func.func @ordered_sum_of_everything(%x: tensor<48xf32>, %init: tensor<f32>) -> tensor<f32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %x_in = linalg.copy ins(%x : tensor<48xf32>) outs(%x : tensor<48xf32>) -> tensor<48xf32>
  %total = linalg.reduce { arith.subf } ins(%x_in : tensor<48xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %total : tensor<f32>
}
// CHECK-LABEL: func @ordered_sum_of_everything(
//       CHECK:   linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0]>}

// -----
// A sum with a long producer keeps one accumulator.
func.func @four_registers(%x: tensor<16x1xf32>, %init: tensor<f32>, %zeros: tensor<f32>) -> tensor<f32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", vector_registers = 4}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<16x1xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>]
      ins(%x, %total : tensor<16x1xf32>, tensor<f32>) outs(%x : tensor<16x1xf32>) -> tensor<16x1xf32>
  %exp = linalg.exp ins(%shifted : tensor<16x1xf32>) outs(%shifted : tensor<16x1xf32>) -> tensor<16x1xf32>
  %sums = linalg.reduce { arith.addf } ins(%exp : tensor<16x1xf32>) outs(%zeros : tensor<f32>) dimensions = [0, 1]
  return %sums : tensor<f32>
}
// CHECK-LABEL: func @four_registers(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 0], vector_reduction = [16, 1]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 1]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.elementwise <exp> ins(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 0], vector_reduction = [8, 1]>, tensorc.vector_loop = 0 : i64}

// -----
// It runs once for a row, so it doesn't count towards the length of the body.
func.func @producer_for_each_row(%x: tensor<64x256xf32>, %side: tensor<64xf32>, %init: tensor<64xf32>) -> tensor<64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %side_in = linalg.exp ins(%side : tensor<64xf32>) outs(%side : tensor<64xf32>) -> tensor<64xf32>
  %total = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %side_in : tensor<64x256xf32>, tensor<64xf32>) outs(%init : tensor<64xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %p0 = arith.mulf %u, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %moved = arith.addf %p1, %v : f32
    %next = arith.addf %sum, %moved : f32
    linalg.yield %next : f32
  } -> tensor<64xf32>
  return %total : tensor<64xf32>
}
// CHECK-LABEL: func @producer_for_each_row(
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// A block has a whole tile of rows, though that is more than the first-level cache holds.
func.func @one_tile_of_rows_at_least(%x: tensor<3x?x129xf32>, %init: tensor<?xf32>) -> tensor<3x?x129xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l1_cache_size = 1024}>} {
  %total = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (j)>], iterator_types = ["reduction", "parallel", "reduction"]}
      ins(%x : tensor<3x?x129xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%u: f32, %sum: f32):
    %q0 = arith.divf %u, %u : f32
    %p0 = arith.mulf %q0, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    %p4 = arith.mulf %p3, %u : f32
    %next = arith.addf %sum, %p4 : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (j)>, affine_map<(i, j, k) -> (i, j, k)>]
      ins(%x, %total : tensor<3x?x129xf32>, tensor<?xf32>) outs(%x : tensor<3x?x129xf32>) -> tensor<3x?x129xf32>
  %exp = linalg.exp ins(%shifted : tensor<3x?x129xf32>) outs(%shifted : tensor<3x?x129xf32>) -> tensor<3x?x129xf32>
  return %exp : tensor<3x?x129xf32>
}
// CHECK-LABEL: func @one_tile_of_rows_at_least(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 4, 0], distribution = [0, 32, 0], vector_common_parallel = [0, 4, 0], vector_reduction = [1, 0, 32]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 64]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 64]>, tensorc.vector_loop = 2 : i64}

// -----
// The sums around it get none of their own.
func.func @blocks_given_to_a_consumer(%x: tensor<6x72xf32>, %init: tensor<6xf32>, %zeros: tensor<6xf32>) -> tensor<6xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  // expected-decline {{the lanes are not along the results}}
  %total = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<6x72xf32>) outs(%init : tensor<6xf32>) {
  ^bb0(%u: f32, %sum: f32):
    %q0 = arith.divf %u, %u : f32
    %q1 = arith.divf %q0, %u : f32
    %next = arith.addf %sum, %q1 : f32
    linalg.yield %next : f32
  } -> tensor<6xf32>
  %shifted = linalg.elementwise <sub> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>] {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 16]>}
      ins(%x, %total : tensor<6x72xf32>, tensor<6xf32>) outs(%x : tensor<6x72xf32>) -> tensor<6x72xf32>
  %exp = linalg.exp ins(%shifted : tensor<6x72xf32>) outs(%shifted : tensor<6x72xf32>) -> tensor<6x72xf32>
  %sums = linalg.reduce { arith.addf } ins(%exp : tensor<6x72xf32>) outs(%zeros : tensor<6xf32>) dimensions = [1]
  return %sums : tensor<6xf32>
}
// CHECK-LABEL: func @blocks_given_to_a_consumer(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <sub>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 16], vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0], vector_reduction = [0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// Two blocks of rows just fit in the task's share of the L2 cache.
func.func @next_rows_are_prefetched(%x: tensor<64x64xf32>, %init: tensor<64xf32>) -> tensor<64x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4096, l1_cache_size = 1024}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<64x64xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %total : tensor<64x64xf32>, tensor<64xf32>) outs(%x : tensor<64x64xf32>) {
  ^bb0(%u: f32, %sum: f32, %out: f32):
    %d = arith.subf %u, %sum : f32
    %e = math.exp %d : f32
    linalg.yield %e : f32
  } -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
// CHECK-LABEL: func @next_rows_are_prefetched(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [4, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.prefetch = {rows = [0]}, tensorc.vector_loop = 1 : i64}

// -----
// Here they don't.
func.func @next_rows_would_not_fit(%x: tensor<256x65xf32>, %init: tensor<256xf32>) -> tensor<256x65xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 65536}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<256x65xf32>) outs(%init : tensor<256xf32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %total : tensor<256x65xf32>, tensor<256xf32>) outs(%x : tensor<256x65xf32>) {
  ^bb0(%u: f32, %sum: f32, %out: f32):
    %d = arith.subf %u, %sum : f32
    %e = math.exp %d : f32
    linalg.yield %e : f32
  } -> tensor<256x65xf32>
  return %r : tensor<256x65xf32>
}
// CHECK-LABEL: func @next_rows_would_not_fit(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [64, 0], distribution = [128, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}

// -----
// It has twelve instructions.
func.func @shortest_body_that_prefetches(%x: tensor<64x64xf32>, %init: tensor<64xf32>) -> tensor<64x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 32768, l1_cache_size = 8192}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<64x64xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %total : tensor<64x64xf32>, tensor<64xf32>) outs(%x : tensor<64x64xf32>) {
  ^bb0(%u: f32, %sum: f32, %out: f32):
    %d = arith.subf %u, %sum : f32
    %q0 = arith.divf %d, %d : f32
    %p0 = arith.mulf %q0, %d : f32
    %p1 = arith.mulf %p0, %d : f32
    %p2 = arith.mulf %p1, %d : f32
    %p3 = arith.mulf %p2, %d : f32
    %p4 = arith.mulf %p3, %d : f32
    linalg.yield %p4 : f32
  } -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
// CHECK-LABEL: func @shortest_body_that_prefetches(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [16, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.prefetch = {rows = [0]}, tensorc.vector_loop = 1 : i64}

// -----
// All of its rows fit, so there is no next block.
func.func @task_without_blocks(%x: tensor<512x20xf32>, %init: tensor<512xf32>) -> tensor<512x20xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", l2_cache_size = 8192, task_nanoseconds = 100}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<512x20xf32>) outs(%init : tensor<512xf32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %total : tensor<512x20xf32>, tensor<512xf32>) outs(%x : tensor<512x20xf32>) {
  ^bb0(%u: f32, %sum: f32, %out: f32):
    %d = arith.subf %u, %sum : f32
    %e = math.exp %d : f32
    linalg.yield %e : f32
  } -> tensor<512x20xf32>
  return %r : tensor<512x20xf32>
}
// CHECK-LABEL: func @task_without_blocks(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [16, 0], vector_common_parallel = [4, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}

// -----
// The exponential has a long body, but no op has read its rows before it.
func.func @first_reader_does_not_prefetch(%x: tensor<64x256xf32>, %t: tensor<64x256xf32>, %init: tensor<64xf32>) -> tensor<64x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 65536, l1_cache_size = 4096, task_nanoseconds = 30000}>} {
  %e = linalg.exp ins(%x : tensor<64x256xf32>) outs(%t : tensor<64x256xf32>) -> tensor<64x256xf32>
  %total = linalg.reduce { arith.addf } ins(%e : tensor<64x256xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  %r = linalg.elementwise <div> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
      ins(%e, %total : tensor<64x256xf32>, tensor<64xf32>) outs(%e : tensor<64x256xf32>) -> tensor<64x256xf32>
  %more = linalg.add ins(%r, %x : tensor<64x256xf32>, tensor<64x256xf32>) outs(%t : tensor<64x256xf32>) -> tensor<64x256xf32>
  return %r : tensor<64x256xf32>
}
// CHECK-LABEL: func @first_reader_does_not_prefetch(
//       CHECK:   linalg.elementwise <exp> ins(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0], distribution = [16, 0], vector_common_parallel = [2, 0], vector_reduction = [0, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <div>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <add> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
