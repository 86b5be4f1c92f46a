// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Elementwise ops, transposes and gathers.

// A body of this length takes one row at a time.
func.func @twelve_instructions(%x: tensor<64x8xf32>, %y: tensor<64x8xf32>) -> tensor<64x8xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<64x8xf32>) outs(%y : tensor<64x8xf32>) {
  ^bb0(%u: f32, %out: f32):
    %q0 = arith.divf %u, %u : f32
    %q1 = arith.divf %q0, %u : f32
    linalg.yield %q1 : f32
  } -> tensor<64x8xf32>
  return %moved : tensor<64x8xf32>
}
// CHECK-LABEL: func @twelve_instructions(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// A longer one takes four rows, along the loop that has them.
func.func @long_body_over_short_rows(%x: tensor<16xf32>, %y: tensor<16x1x6xf32>) -> tensor<16x1x6xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<16xf32>) outs(%y : tensor<16x1x6xf32>) {
  ^bb0(%u: f32, %out: f32):
    %q0 = arith.divf %u, %u : f32
    %q1 = arith.divf %q0, %u : f32
    %q2 = arith.divf %q1, %u : f32
    %p0 = arith.mulf %q2, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    %p4 = arith.mulf %p3, %u : f32
    linalg.yield %p4 : f32
  } -> tensor<16x1x6xf32>
  return %r : tensor<16x1x6xf32>
}
// CHECK-LABEL: func @long_body_over_short_rows(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 1, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// A partly filled vector is cheaper than a gather across the rows.
func.func @rows_of_five_bytes(%x: tensor<12x5xi8>) -> tensor<12x5xi8>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %moved = linalg.copy ins(%x : tensor<12x5xi8>) outs(%x : tensor<12x5xi8>) -> tensor<12x5xi8>
  return %moved : tensor<12x5xi8>
}
// CHECK-LABEL: func @rows_of_five_bytes(
//       CHECK:   linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}

// -----
// A wide input that is the same for a whole row doesn't narrow the tile, up to 24 instructions.
func.func @row_of_one_value(%x: tensor<?xf32>, %y: tensor<?x?xf16>) -> tensor<?x?xf16>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?xf32>) outs(%y : tensor<?x?xf16>) {
  ^bb0(%u: f32, %out: f16):
    %q0 = arith.divf %u, %u : f32
    %q1 = arith.divf %q0, %u : f32
    %q2 = arith.divf %q1, %u : f32
    %p0 = arith.mulf %q2, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    %p4 = arith.mulf %p3, %u : f32
    %v = arith.truncf %p4 : f32 to f16
    linalg.yield %v : f16
  } -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}
// CHECK-LABEL: func @row_of_one_value(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 2048], vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}

// -----
// With more, it does.
func.func @row_of_one_costly_value(%x: tensor<96xf32>, %y: tensor<96x192xf16>) -> tensor<96x192xf16>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<96xf32>) outs(%y : tensor<96x192xf16>) {
  ^bb0(%u: f32, %out: f16):
    %q0 = arith.divf %u, %u : f32
    %q1 = arith.divf %q0, %u : f32
    %q2 = arith.divf %q1, %u : f32
    %q3 = arith.divf %q2, %u : f32
    %p0 = arith.mulf %q3, %u : f32
    %v = arith.truncf %p0 : f32 to f16
    linalg.yield %v : f16
  } -> tensor<96x192xf16>
  return %r : tensor<96x192xf16>
}
// CHECK-LABEL: func @row_of_one_costly_value(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [48, 0], vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}

// -----
// So it does where another input runs along the row.
func.func @row_with_an_input_of_its_own(%x: tensor<8x256xf32>, %scales: tensor<8xf64>) -> tensor<8x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%scales, %x : tensor<8xf64>, tensor<8x256xf32>) outs(%x : tensor<8x256xf32>) {
  ^bb0(%scale: f64, %u: f32, %out: f32):
    %narrow = arith.truncf %scale : f64 to f32
    %v = arith.mulf %u, %narrow : f32
    linalg.yield %v : f32
  } -> tensor<8x256xf32>
  return %r : tensor<8x256xf32>
}
// CHECK-LABEL: func @row_with_an_input_of_its_own(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// And where one of the results is as wide.
func.func @row_with_a_wide_result(%y: tensor<8x256xf32>, %s: tensor<8xf64>, %z: tensor<8x256xf64>) -> tensor<8x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%s : tensor<8xf64>) outs(%y, %z : tensor<8x256xf32>, tensor<8x256xf64>) {
  ^bb0(%u: f64, %narrow: f32, %wide: f64):
    %v = arith.truncf %u : f64 to f32
    linalg.yield %v, %u : f32, f64
  } -> (tensor<8x256xf32>, tensor<8x256xf64>)
  return %r#0 : tensor<8x256xf32>
}
// CHECK-LABEL: func @row_with_a_wide_result(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// Long tasks are halved further only where a size is unknown.
func.func @static_rows_are_not_halved_for_length(%x: tensor<36xf32>, %y: tensor<36x256xf32>) -> tensor<36x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 10}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<36xf32>) outs(%y : tensor<36x256xf32>) {
  ^bb0(%u: f32, %out: f32):
    %q0 = arith.divf %u, %u : f32
    %q1 = arith.divf %q0, %u : f32
    %q2 = arith.divf %q1, %u : f32
    %p0 = arith.mulf %q2, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    %p4 = arith.mulf %p3, %u : f32
    linalg.yield %p4 : f32
  } -> tensor<36x256xf32>
  return %r : tensor<36x256xf32>
}
// CHECK-LABEL: func @static_rows_are_not_halved_for_length(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [1, 128], vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// It gives the only tasks, so it is not lengthened.
func.func @one_unknown_loop(%x: tensor<?xf32>) -> tensor<?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", task_nanoseconds = 300}>} {
  %moved = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %moved : tensor<?xf32>
}
// CHECK-LABEL: func @one_unknown_loop(
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<distribution = [512], vector_common_parallel = [16]>, tensorc.vector_loop = 0 : i64}

// -----
// Rows that the plan leaves whole get four times their planned length.
func.func @three_unknown_loops(%x: tensor<?x?x?xf32>, %y: tensor<?xf32>) -> tensor<?x?x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
  %moved = linalg.elementwise <add> indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (i, j, k)>]
      ins(%x, %y : tensor<?x?x?xf32>, tensor<?xf32>) outs(%x : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %moved : tensor<?x?x?xf32>
}
// CHECK-LABEL: func @three_unknown_loops(
//       CHECK:   linalg.elementwise <add>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [1, 64, 2048], vector_common_parallel = [1, 1, 32]>, tensorc.vector_loop = 2 : i64}

// -----
// They stay at their planned length, since the second op rereads them. Long tasks are halved down to one row.
func.func @unknown_rows_of_two_ops(%x: tensor<6x256x?xf32>, %y: tensor<6x256x?xf32>) -> tensor<6x256x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 300}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k * 4)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<6x256x?xf32>) outs(%y : tensor<6x256x?xf32>) {
  ^bb0(%u: f32, %out: f32):
    %q0 = arith.divf %u, %u : f32
    %q1 = arith.divf %q0, %u : f32
    %p0 = arith.mulf %q1, %u : f32
    linalg.yield %p0 : f32
  } -> tensor<6x256x?xf32>
  %r = linalg.tanh ins(%moved : tensor<6x256x?xf32>) outs(%moved : tensor<6x256x?xf32>) -> tensor<6x256x?xf32>
  return %r : tensor<6x256x?xf32>
}
// CHECK-LABEL: func @unknown_rows_of_two_ops(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 16]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.elementwise <tanh> {lowering_config = #iree_cpu.lowering_config<distribution = [1, 1, 512], vector_common_parallel = [1, 1, 16]>, tensorc.vector_loop = 2 : i64}

// -----
// A tile has two lanes at least.
func.func @vectors_of_four_bytes(%x: tensor<64x6xf32>, %turned: tensor<6x64xf32>) -> tensor<6x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", task_nanoseconds = 0, native_vector_size = 4}>} {
  %moved = linalg.transpose ins(%x : tensor<64x6xf32>) outs(%turned : tensor<6x64xf32>) permutation = [1, 0]
  return %moved : tensor<6x64xf32>
}
// CHECK-LABEL: func @vectors_of_four_bytes(
//       CHECK:   linalg.transpose
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [2, 2], vector_common_parallel = [2, 2]>, tensorc.vector_loop = 1 : i64}

// -----
// 32 lanes would make a square of 32 rows, but a block has at most 16.
func.func @transposed_halves(%x: tensor<64x64xf16>, %turned: tensor<64x64xf16>) -> tensor<64x64xf16>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %moved = linalg.transpose ins(%x : tensor<64x64xf16>) outs(%turned : tensor<64x64xf16>) permutation = [1, 0]
  return %moved : tensor<64x64xf16>
}
// CHECK-LABEL: func @transposed_halves(
//       CHECK:   linalg.transpose
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16, 32]>, tensorc.vector_loop = 1 : i64}

// -----
// The tile takes the task's whole share of the L2 cache.
func.func @scratch_just_fits(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 8192}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x?xf32>) outs(%y : tensor<?x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32]>} {
  ^bb0(%u: f32, %out: f32):
    linalg.yield %u : f32
  } -> tensor<?x?xf32>
  return %moved : tensor<?x?xf32>
}
// CHECK-LABEL: func @scratch_just_fits(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32], vector_common_parallel = [16, 16]>, tensorc.staging = {copy_tile = [16, 8], input = 0 : i64, period = 2048 : i64, tile = [1, 32]}, tensorc.vector_loop = 1 : i64}

// -----
// With half of that cache, it is not staged.
func.func @scratch_does_not_fit(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4096}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x?xf32>) outs(%y : tensor<?x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32]>} {
  ^bb0(%u: f32, %out: f32):
    linalg.yield %u : f32
  } -> tensor<?x?xf32>
  return %moved : tensor<?x?xf32>
}
// CHECK-LABEL: func @scratch_does_not_fit(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32], vector_common_parallel = [8, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// Nor is a task with a loop of unknown length.
func.func @unbounded_scratch(%x: tensor<?x32xf32>, %y: tensor<32x?xf32>) -> tensor<32x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  // expected-decline {{the scratch would not fit in the cache, or a block of bytes has too many rows all the same}}
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x32xf32>) outs(%y : tensor<32x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0]>} {
  ^bb0(%u: f32, %out: f32):
    linalg.yield %u : f32
  } -> tensor<32x?xf32>
  return %moved : tensor<32x?xf32>
}
// CHECK-LABEL: func @unbounded_scratch(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 0], vector_common_parallel = [16, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// The rows of the result are 128 bytes apart.
func.func @one_side_does_not_collide(%x: tensor<?x32xf32>, %y: tensor<32x?xf32>) -> tensor<32x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x32xf32>) outs(%y : tensor<32x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32]>} {
  ^bb0(%u: f32, %out: f32):
    linalg.yield %u : f32
  } -> tensor<32x?xf32>
  return %moved : tensor<32x?xf32>
}
// CHECK-LABEL: func @one_side_does_not_collide(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32], vector_common_parallel = [16, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// The first has the result's order.
func.func @second_input_is_staged(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%y, %x : tensor<?x?xf32>, tensor<?x?xf32>) outs(%y : tensor<?x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32]>} {
  ^bb0(%u: f32, %v: f32, %out: f32):
    %sum = arith.addf %u, %v : f32
    linalg.yield %sum : f32
  } -> tensor<?x?xf32>
  return %moved : tensor<?x?xf32>
}
// CHECK-LABEL: func @second_input_is_staged(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32], vector_common_parallel = [16, 16]>, tensorc.staging = {copy_tile = [16, 8], input = 1 : i64, period = 2048 : i64, tile = [1, 32]}, tensorc.vector_loop = 1 : i64}

// -----
func.func @staging_turned_off(%x: tensor<?x512xf32>, %y: tensor<512x?xf32>) -> tensor<512x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%y, %x : tensor<512x?xf32>, tensor<?x512xf32>) outs(%y : tensor<512x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32]>, tensorc.staging = false} {
  ^bb0(%u: f32, %v: f32, %out: f32):
    %sum = arith.addf %u, %v : f32
    linalg.yield %sum : f32
  } -> tensor<512x?xf32>
  return %moved : tensor<512x?xf32>
}
// CHECK-LABEL: func @staging_turned_off(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32], vector_common_parallel = [16, 16]>, tensorc.staging = false, tensorc.vector_loop = 1 : i64}

// -----
// The copy takes one item at a time.
func.func @staged_with_a_batch(%x: tensor<2x?x?xf32>, %y: tensor<2x?x?xf32>) -> tensor<2x?x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x?x?xf32>) outs(%y : tensor<2x?x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [1, 32, 32]>} {
  ^bb0(%u: f32, %out: f32):
    linalg.yield %u : f32
  } -> tensor<2x?x?xf32>
  return %moved : tensor<2x?x?xf32>
}
// CHECK-LABEL: func @staged_with_a_batch(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [1, 32, 32], vector_common_parallel = [1, 8, 8]>, tensorc.staging = {copy_tile = [1, 8, 8], input = 0 : i64, period = 2048 : i64, tile = [1, 1, 32]}, tensorc.vector_loop = 2 : i64}

// -----
// It is in the cache already.
func.func @computed_input_is_not_staged(%x: tensor<6x64xf32>, %y: tensor<64x6xf32>) -> tensor<64x6xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %x_in = linalg.negf ins(%x : tensor<6x64xf32>) outs(%x : tensor<6x64xf32>) -> tensor<6x64xf32>
  // expected-decline {{the op stays scalar, or an operand is computed in the same task}}
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x_in : tensor<6x64xf32>) outs(%y : tensor<64x6xf32>) {
  ^bb0(%u: f32, %out: f32):
    %p0 = arith.mulf %u, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    linalg.yield %p3 : f32
  } -> tensor<64x6xf32>
  return %moved : tensor<64x6xf32>
}
// CHECK-LABEL: func @computed_input_is_not_staged(
//       CHECK:   linalg.elementwise <negf> ins(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4]>, tensorc.vector_loop = 0 : i64}

// -----
// Each vector of columns goes down both rows.
func.func @two_rows_of_picked_columns(%table: tensor<2x64xf32>, %places: tensor<64xi32>, %y: tensor<2x64xf32>) -> tensor<2x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %picked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%places : tensor<64xi32>) outs(%y : tensor<2x64xf32>) {
  ^bb0(%place: i32, %out: f32):
    %i = linalg.index 0 : index
    %at = arith.index_cast %place : i32 to index
    %u = tensor.extract %table[%i, %at] : tensor<2x64xf32>
    linalg.yield %u : f32
  } -> tensor<2x64xf32>
  return %picked : tensor<2x64xf32>
}
// CHECK-LABEL: func @two_rows_of_picked_columns(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0], vector_common_parallel = [1, 16]>, tensorc.loop_order = [1, 0], tensorc.vector_loop = 1 : i64}

// -----
// A function with a reduction has no such blocks.
func.func @picked_columns_that_are_summed(%table: tensor<2x64xf32>, %places: tensor<64xi32>, %y: tensor<2x64xf32>, %sums: tensor<2xf32>) -> tensor<2xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %picked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%places : tensor<64xi32>) outs(%y : tensor<2x64xf32>) {
  ^bb0(%place: i32, %out: f32):
    %i = linalg.index 0 : index
    %at = arith.index_cast %place : i32 to index
    %u = tensor.extract %table[%i, %at] : tensor<2x64xf32>
    linalg.yield %u : f32
  } -> tensor<2x64xf32>
  %r = linalg.reduce { arith.addf } ins(%picked : tensor<2x64xf32>) outs(%sums : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @picked_columns_that_are_summed(
//       CHECK:   linalg.generic
//  CHECK-SAME:     outs({{[^)]*}}) {{[{]$}}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0], vector_reduction = [0, 64]>, tensorc.vector_loop = 1 : i64}

// -----
// The tasks take long runs of one row, though each then reads the table again.
func.func @table_of_columns_weighs_nothing(%table: tensor<16x64xf32>, %places: tensor<512xi64>, %y: tensor<16x512xf32>) -> tensor<16x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 30}>} {
  %picked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%places : tensor<512xi64>) outs(%y : tensor<16x512xf32>) {
  ^bb0(%place: i64, %out: f32):
    %i = linalg.index 0 : index
    %at = arith.index_cast %place : i64 to index
    %u = tensor.extract %table[%i, %at] : tensor<16x64xf32>
    linalg.yield %u : f32
  } -> tensor<16x512xf32>
  return %picked : tensor<16x512xf32>
}
// CHECK-LABEL: func @table_of_columns_weighs_nothing(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [1, 256], vector_common_parallel = [1, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// The product of two indices is not evenly spaced, so the columns are picked.
func.func @squared_position(%table: tensor<4x512xf32>, %y: tensor<4x16xf32>) -> tensor<4x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %picked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%y : tensor<4x16xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = arith.muli %j, %j : index
    %u = tensor.extract %table[%i, %at] : tensor<4x512xf32>
    linalg.yield %u : f32
  } -> tensor<4x16xf32>
  return %picked : tensor<4x16xf32>
}
// CHECK-LABEL: func @squared_position(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [4, 0], vector_common_parallel = [1, 16]>, tensorc.loop_order = [1, 0], tensorc.vector_loop = 1 : i64}

// -----
// A product with a constant is.
func.func @doubled_position(%table: tensor<16x?x512xi8>, %y: tensor<16x?x5xi8>) -> tensor<16x?x5xi8>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %c2 = arith.constant 2 : index
  %picked = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%y : tensor<16x?x5xi8>) {
  ^bb0(%out: i8):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %at = arith.muli %k, %c2 : index
    %u = tensor.extract %table[%i, %j, %at] : tensor<16x?x512xi8>
    linalg.yield %u : i8
  } -> tensor<16x?x5xi8>
  return %picked : tensor<16x?x5xi8>
}
// CHECK-LABEL: func @doubled_position(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 1024, 0], vector_common_parallel = [1, 1, 64]>, tensorc.vector_loop = 2 : i64}

// -----
// And so is an affine one.
func.func @affine_position(%table: tensor<2x64xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %picked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%y : tensor<2x3xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(n) -> (n * 2 + 1)>(%j)
    %u = tensor.extract %table[%i, %at] : tensor<2x64xf32>
    linalg.yield %u : f32
  } -> tensor<2x3xf32>
  return %picked : tensor<2x3xf32>
}
// CHECK-LABEL: func @affine_position(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4]>, tensorc.vector_loop = 1 : i64}

// -----
// A task's run is already longer than was planned, so it is not lengthened again.
func.func @lookup_of_unknown_rows(%table: tensor<3x64xi8>, %places: tensor<3xi64>, %y: tensor<3x?xi8>) -> tensor<3x?xi8>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %picked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%places : tensor<3xi64>) outs(%y : tensor<3x?xi8>) {
  ^bb0(%place: i64, %out: i8):
    %j = linalg.index 1 : index
    %at = arith.index_cast %place : i64 to index
    %u = tensor.extract %table[%at, %j] : tensor<3x64xi8>
    linalg.yield %u : i8
  } -> tensor<3x?xi8>
  return %picked : tensor<3x?xi8>
}
// CHECK-LABEL: func @lookup_of_unknown_rows(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 3584], vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}

// -----
// The results are chains enough, and the inputs need the registers, so the tile is one vector.
#id = affine_map<(i) -> (i)>
!t = tensor<64xf32>
func.func @many_inputs_and_results(%x: !t, %y0: !t, %y1: !t, %y2: !t, %y3: !t) -> (!t, !t, !t, !t) {
  %r:4 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id],
      iterator_types = ["parallel"]}
      ins(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x
        : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
      outs(%y0, %y1, %y2, %y3 : !t, !t, !t, !t) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %a3: f32, %a4: f32, %a5: f32, %a6: f32, %a7: f32,
      %a8: f32, %a9: f32, %a10: f32, %a11: f32, %a12: f32, %a13: f32, %a14: f32, %a15: f32,
      %o0: f32, %o1: f32, %o2: f32, %o3: f32):
    %sum = arith.addf %a0, %a1 : f32
    %product = arith.mulf %sum, %a2 : f32
    linalg.yield %product, %sum, %a3, %sum : f32, f32, f32, f32
  } -> (!t, !t, !t, !t)
  return %r#0, %r#1, %r#2, %r#3 : !t, !t, !t, !t
}
// CHECK-LABEL: func @many_inputs_and_results(
//       CHECK:   vector_common_parallel = [4]

// -----
#id = affine_map<(i) -> (i)>
!t = tensor<64xf32>
func.func @fifteen_inputs(%x: !t, %y0: !t, %y1: !t, %y2: !t, %y3: !t) -> (!t, !t, !t, !t) {
  %r:4 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id],
      iterator_types = ["parallel"]}
      ins(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x
        : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
      outs(%y0, %y1, %y2, %y3 : !t, !t, !t, !t) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %a3: f32, %a4: f32, %a5: f32, %a6: f32, %a7: f32,
      %a8: f32, %a9: f32, %a10: f32, %a11: f32, %a12: f32, %a13: f32, %a14: f32,
      %o0: f32, %o1: f32, %o2: f32, %o3: f32):
    %sum = arith.addf %a0, %a1 : f32
    %product = arith.mulf %sum, %a2 : f32
    linalg.yield %product, %sum, %a3, %sum : f32, f32, f32, f32
  } -> (!t, !t, !t, !t)
  return %r#0, %r#1, %r#2, %r#3 : !t, !t, !t, !t
}
// CHECK-LABEL: func @fifteen_inputs(
//       CHECK:   vector_common_parallel = [16]

// -----
#id = affine_map<(i) -> (i)>
!t = tensor<64xf32>
func.func @three_results(%x: !t, %y0: !t, %y1: !t, %y2: !t) -> (!t, !t, !t) {
  %r:3 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id, #id],
      iterator_types = ["parallel"]}
      ins(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x
        : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
      outs(%y0, %y1, %y2 : !t, !t, !t) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %a3: f32, %a4: f32, %a5: f32, %a6: f32, %a7: f32,
      %a8: f32, %a9: f32, %a10: f32, %a11: f32, %a12: f32, %a13: f32, %a14: f32, %a15: f32,
      %o0: f32, %o1: f32, %o2: f32):
    %sum = arith.addf %a0, %a1 : f32
    %product = arith.mulf %sum, %a2 : f32
    linalg.yield %product, %sum, %a3 : f32, f32, f32
  } -> (!t, !t, !t)
  return %r#0, %r#1, %r#2 : !t, !t, !t
}
// CHECK-LABEL: func @three_results(
//       CHECK:   vector_common_parallel = [16]
