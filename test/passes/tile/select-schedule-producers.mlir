// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Which ops run in the register tile of another, and which get their own.

// Four instructions are repeated for each row. The producer's own lanes are dropped.
func.func @trivial_producer(%x: tensor<8x64xf32>, %y: tensor<64xf32>, %t: tensor<64xf32>) -> tensor<8x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y : tensor<64xf32>) outs(%t : tensor<64xf32>) attrs = {tensorc.vector_loop = 0} {
  ^bb0(%u: f32, %out: f32):
    %p0 = arith.mulf %u, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    linalg.yield %p3 : f32
  } -> tensor<64xf32>
  %r = linalg.elementwise <add> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16]>}
      ins(%x, %first : tensor<8x64xf32>, tensor<64xf32>) outs(%x : tensor<8x64xf32>) -> tensor<8x64xf32>
  return %r : tensor<8x64xf32>
}
// CHECK-LABEL: func @trivial_producer(
//       CHECK:   linalg.generic
//  CHECK-SAME:     outs({{[^)]*}}) {{[{]$}}
//       CHECK:   linalg.elementwise <add>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16], vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// Five are not.
func.func @producer_too_long_to_repeat(%x: tensor<8x64xf32>, %y: tensor<64xf32>, %t: tensor<64xf32>) -> tensor<8x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y : tensor<64xf32>) outs(%t : tensor<64xf32>) attrs = {tensorc.vector_loop = 0} {
  ^bb0(%u: f32, %out: f32):
    %p0 = arith.mulf %u, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    %p4 = arith.mulf %p3, %u : f32
    linalg.yield %p4 : f32
  } -> tensor<64xf32>
  %r = linalg.elementwise <add> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] {lowering_config = #iree_cpu.lowering_config<distribution = [0, 24]>}
      ins(%x, %first : tensor<8x64xf32>, tensor<64xf32>) outs(%x : tensor<8x64xf32>) -> tensor<8x64xf32>
  return %r : tensor<8x64xf32>
}
// CHECK-LABEL: func @producer_too_long_to_repeat(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [32]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.elementwise <add>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [0, 24], vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}

// -----
// Both run in the consumer's tile.
func.func @producer_of_a_producer(%x: tensor<8x64xf32>, %y: tensor<64xf32>, %t: tensor<64xf32>) -> tensor<8x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  // expected-decline {{one task is enough for its work}}
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y : tensor<64xf32>) outs(%t : tensor<64xf32>) {
  ^bb0(%u: f32, %out: f32):
    %p0 = arith.mulf %u, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    linalg.yield %p3 : f32
  } -> tensor<64xf32>
  %second = linalg.negf ins(%first : tensor<64xf32>) outs(%t : tensor<64xf32>) -> tensor<64xf32>
  %r = linalg.elementwise <add> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
      ins(%x, %second : tensor<8x64xf32>, tensor<64xf32>) outs(%x : tensor<8x64xf32>) -> tensor<8x64xf32>
  return %r : tensor<8x64xf32>
}
// CHECK-LABEL: func @producer_of_a_producer(
//       CHECK:   linalg.generic
//  CHECK-SAME:     outs({{[^)]*}}) {{[{]$}}
//       CHECK:   linalg.elementwise <negf> ins(
//       CHECK:   linalg.elementwise <add>
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}

// -----
// The exponential would be computed twice over, so it has a tile, which is as long as the task's window.
func.func @producers_under_a_window(%x: tensor<66xf32>, %t: tensor<66xf32>, %w: tensor<3xf32>, %y: tensor<64xf32>) -> tensor<64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %d = linalg.tanh ins(%x : tensor<66xf32>) outs(%t : tensor<66xf32>) -> tensor<66xf32>
  %e = linalg.exp ins(%d : tensor<66xf32>) outs(%t : tensor<66xf32>) -> tensor<66xf32>
  %conv = linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [4, 0]>}
      ins(%e, %w : tensor<66xf32>, tensor<3xf32>) outs(%y : tensor<64xf32>) -> tensor<64xf32>
  return %conv : tensor<64xf32>
}
// CHECK-LABEL: func @producers_under_a_window(
//       CHECK:   linalg.elementwise <tanh> ins(
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [4, 0], vector_common_parallel = [8, 0], vector_reduction = [0, 3]>, tensorc.vector_loop = 0 : i64}

// -----
// The offset doesn't lengthen the part of the producer that a task computes.
func.func @window_at_an_offset(%x: tensor<26xf32>, %w: tensor<3xf32>, %y: tensor<20xf32>) -> tensor<20xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %e = linalg.exp ins(%x : tensor<26xf32>) outs(%x : tensor<26xf32>) -> tensor<26xf32>
  %total = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k + 4)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%e, %w : tensor<26xf32>, tensor<3xf32>) outs(%y : tensor<20xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<20xf32>
  return %total : tensor<20xf32>
}
// CHECK-LABEL: func @window_at_an_offset(
//       CHECK:   linalg.elementwise <exp> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0], vector_common_parallel = [8, 0], vector_reduction = [0, 3]>, tensorc.vector_loop = 0 : i64}

// -----
// Each task computes only its own columns of it.
func.func @producer_of_the_panels(%a: tensor<128x64xf32>, %b: tensor<64x48xf32>, %c: tensor<128x48xf32>) -> tensor<128x48xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 10}>} {
  %b_in = linalg.negf ins(%b : tensor<64x48xf32>) outs(%b : tensor<64x48xf32>) -> tensor<64x48xf32>
  %product = linalg.matmul
      ins(%a, %b_in : tensor<128x64xf32>, tensor<64x48xf32>) outs(%c : tensor<128x48xf32>) -> tensor<128x48xf32>
  return %product : tensor<128x48xf32>
}
// CHECK-LABEL: func @producer_of_the_panels(
//       CHECK:   linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [32, 24, 0], vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 1], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The sum computes and stores the first as it goes. The second gets a tile of its own.
func.func @one_stored_producer(%x: tensor<32x64xf32>, %t: tensor<32x64xf32>, %init: tensor<64xf32>) -> (tensor<64xf32>, tensor<32x64xf32>, tensor<32x64xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %a = linalg.exp ins(%x : tensor<32x64xf32>) outs(%t : tensor<32x64xf32>) -> tensor<32x64xf32>
  %b = linalg.negf ins(%x : tensor<32x64xf32>) outs(%t : tensor<32x64xf32>) -> tensor<32x64xf32>
  %total = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%a, %b : tensor<32x64xf32>, tensor<32x64xf32>) outs(%init : tensor<64xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.addf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<64xf32>
  return %total, %a, %b : tensor<64xf32>, tensor<32x64xf32>, tensor<32x64xf32>
}
// CHECK-LABEL: func @one_stored_producer(
//       CHECK:   linalg.elementwise <exp> ins(
//       CHECK:   linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_reduction = [8, 0], vector_common_parallel = [0, 32], vector_reduction = [8, 0]>, tensorc.vector_loop = 1 : i64}

// -----
// It runs in the sum's tile, along the same lanes.
func.func @producer_of_the_init(%x: tensor<64xf32>, %a: tensor<16x64xf32>) -> tensor<64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %start = linalg.exp ins(%x : tensor<64xf32>) outs(%x : tensor<64xf32>) -> tensor<64xf32>
  %r = linalg.reduce { arith.addf } ins(%a : tensor<16x64xf32>) outs(%start : tensor<64xf32>) dimensions = [0]
  return %r : tensor<64xf32>
}
// CHECK-LABEL: func @producer_of_the_init(
//       CHECK:   linalg.elementwise <exp> {tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 64], vector_reduction = [16, 0]>, tensorc.vector_loop = 1 : i64}

// -----
// Complex numbers don't go in vectors.
func.func @scalar_epilogue(%x: tensor<16x64xf32>, %init: tensor<64xf32>) -> tensor<64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.reduce { arith.addf } ins(%x : tensor<16x64xf32>) outs(%init : tensor<64xf32>) dimensions = [0]
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%total : tensor<64xf32>) outs(%total : tensor<64xf32>) {
  ^bb0(%u: f32, %out: f32):
    %z = complex.create %u, %u : complex<f32>
    %v = complex.abs %z : complex<f32>
    linalg.yield %v : f32
  } -> tensor<64xf32>
  return %r : tensor<64xf32>
}
// CHECK-LABEL: func @scalar_epilogue(
//       CHECK:   linalg.reduce
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 64], vector_reduction = [16, 0]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0]>}

// -----
// It runs apart, and so does the op after it. 24 rows just repay packing.
func.func @epilogue_with_its_own_tile(%a: tensor<192x48xf32>, %b: tensor<48x128xf32>, %c: tensor<192x128xf32>) -> tensor<192x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 100}>} {
  %product = linalg.matmul
      ins(%a, %b : tensor<192x48xf32>, tensor<48x128xf32>) outs(%c : tensor<192x128xf32>) -> tensor<192x128xf32>
  %t = linalg.tanh {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8, 32]>}
      ins(%product : tensor<192x128xf32>) outs(%product : tensor<192x128xf32>) -> tensor<192x128xf32>
  %r = linalg.copy ins(%t : tensor<192x128xf32>) outs(%t : tensor<192x128xf32>) -> tensor<192x128xf32>
  return %r : tensor<192x128xf32>
}
// CHECK-LABEL: func @epilogue_with_its_own_tile(
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [24, 64, 0], vector_common_parallel = [6, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 64, 1], input = 1 : i64, width = 64 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.elementwise <tanh> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [8, 32]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.copy {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}

// -----
// It is needed outside the product, so it has tasks and a tile.
func.func @returned_fill(%c: tensor<32x128xf32>, %zero: f32, %a: tensor<32x32xf32>, %b: tensor<32x128xf32>) -> (tensor<32x128xf32>, tensor<32x128xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 10}>} {
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<32x128xf32>) -> tensor<32x128xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 0]>}
      ins(%a, %b : tensor<32x32xf32>, tensor<32x128xf32>) outs(%zeros : tensor<32x128xf32>) -> tensor<32x128xf32>
  return %product, %zeros : tensor<32x128xf32>, tensor<32x128xf32>
}
// CHECK-LABEL: func @returned_fill(
//       CHECK:   linalg.fill {lowering_config = #iree_cpu.lowering_config<distribution = [18, 32], vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// One of them keeps its sums in memory between blocks, so the fill has a tile, but no tasks.
func.func @fill_of_two_products(%c: tensor<32x128xf32>, %zero: f32, %a: tensor<32x32xf32>, %b: tensor<32x128xf32>) -> (tensor<32x128xf32>, tensor<32x128xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 10}>} {
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<32x128xf32>) -> tensor<32x128xf32>
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 0]>}
      ins(%a, %b : tensor<32x32xf32>, tensor<32x128xf32>) outs(%zeros : tensor<32x128xf32>) -> tensor<32x128xf32>
  %again = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 8]>}
      ins(%a, %b : tensor<32x32xf32>, tensor<32x128xf32>) outs(%zeros : tensor<32x128xf32>) -> tensor<32x128xf32>
  return %product, %again : tensor<32x128xf32>, tensor<32x128xf32>
}
// CHECK-LABEL: func @fill_of_two_products(
//       CHECK:   linalg.fill {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 8], distribution = [0, 16, 0], vector_common_parallel = [6, 16, 0], vector_reduction = [0, 0, 8]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 1 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}
