// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --select-gpu-schedule %s | filecheck %s

// On one multiprocessor, the tile that is the whole product costs least.
#given = #iree_gpu.lowering_config<{instruction = "mma"}>
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1}>
func.func @tiles_for_mma(%a128: tensor<128x8xf16>, %b128: tensor<8x128xf16>, %c128x128: tensor<128x128xf32>,
    %b64: tensor<8x64xf16>, %c128x64: tensor<128x64xf32>, %a64: tensor<64x8xf16>, %c64x128: tensor<64x128xf32>,
    %c64x64: tensor<64x64xf32>, %b32: tensor<8x32xf16>, %c64x32: tensor<64x32xf32>, %a32: tensor<32x8xf16>,
    %c32x64: tensor<32x64xf32>, %c32x32: tensor<32x32xf32>, %a16: tensor<16x8xf16>, %c16x64: tensor<16x64xf32>)
    -> (tensor<128x128xf32>, tensor<128x64xf32>, tensor<64x128xf32>, tensor<64x64xf32>, tensor<64x32xf32>, tensor<32x64xf32>, tensor<32x32xf32>, tensor<16x64xf32>) attributes {hal.executable.target = #gpu} {
  %y128x128 = linalg.matmul {lowering_config = #given}
      ins(%a128, %b128 : tensor<128x8xf16>, tensor<8x128xf16>) outs(%c128x128 : tensor<128x128xf32>) -> tensor<128x128xf32>
  %y128x64 = linalg.matmul {lowering_config = #given}
      ins(%a128, %b64 : tensor<128x8xf16>, tensor<8x64xf16>) outs(%c128x64 : tensor<128x64xf32>) -> tensor<128x64xf32>
  %y64x128 = linalg.matmul {lowering_config = #given}
      ins(%a64, %b128 : tensor<64x8xf16>, tensor<8x128xf16>) outs(%c64x128 : tensor<64x128xf32>) -> tensor<64x128xf32>
  %y64x64 = linalg.matmul {lowering_config = #given}
      ins(%a64, %b64 : tensor<64x8xf16>, tensor<8x64xf16>) outs(%c64x64 : tensor<64x64xf32>) -> tensor<64x64xf32>
  %y64x32 = linalg.matmul {lowering_config = #given}
      ins(%a64, %b32 : tensor<64x8xf16>, tensor<8x32xf16>) outs(%c64x32 : tensor<64x32xf32>) -> tensor<64x32xf32>
  %y32x64 = linalg.matmul {lowering_config = #given}
      ins(%a32, %b64 : tensor<32x8xf16>, tensor<8x64xf16>) outs(%c32x64 : tensor<32x64xf32>) -> tensor<32x64xf32>
  %y32x32 = linalg.matmul {lowering_config = #given}
      ins(%a32, %b32 : tensor<32x8xf16>, tensor<8x32xf16>) outs(%c32x32 : tensor<32x32xf32>) -> tensor<32x32xf32>
  %y16x64 = linalg.matmul {lowering_config = #given}
      ins(%a16, %b64 : tensor<16x8xf16>, tensor<8x64xf16>) outs(%c16x64 : tensor<16x64xf32>) -> tensor<16x64xf32>
  return %y128x128, %y128x64, %y64x128, %y64x64, %y64x32, %y32x64, %y32x32, %y16x64 : tensor<128x128xf32>, tensor<128x64xf32>, tensor<64x128xf32>, tensor<64x64xf32>, tensor<64x32xf32>, tensor<32x64xf32>, tensor<32x32xf32>, tensor<16x64xf32>
}
// CHECK-LABEL: func @tiles_for_mma(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [128, 128, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [64, 64]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [128, 64, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [64, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 128, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 64]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 64, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 32, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [32, 64, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [32, 32, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 64, 64], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>

// -----
#given = #iree_gpu.lowering_config<{instruction = "fma"}>
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1}>
func.func @tiles_for_fma(%a128: tensor<128x4xf32>, %b128: tensor<4x128xf32>, %c128x128: tensor<128x128xf32>,
    %b64: tensor<4x64xf32>, %c128x64: tensor<128x64xf32>, %a64: tensor<64x4xf32>, %c64x128: tensor<64x128xf32>,
    %c64x64: tensor<64x64xf32>, %b32: tensor<4x32xf32>, %c64x32: tensor<64x32xf32>, %a32: tensor<32x4xf32>,
    %c32x64: tensor<32x64xf32>, %a16: tensor<16x4xf32>, %c16x64: tensor<16x64xf32>, %a4: tensor<4x4xf32>,
    %c4x64: tensor<4x64xf32>)
    -> (tensor<128x128xf32>, tensor<128x64xf32>, tensor<64x128xf32>, tensor<64x64xf32>, tensor<64x32xf32>, tensor<32x64xf32>, tensor<16x64xf32>, tensor<4x64xf32>) attributes {hal.executable.target = #gpu} {
  %y128x128 = linalg.matmul {lowering_config = #given}
      ins(%a128, %b128 : tensor<128x4xf32>, tensor<4x128xf32>) outs(%c128x128 : tensor<128x128xf32>) -> tensor<128x128xf32>
  %y128x64 = linalg.matmul {lowering_config = #given}
      ins(%a128, %b64 : tensor<128x4xf32>, tensor<4x64xf32>) outs(%c128x64 : tensor<128x64xf32>) -> tensor<128x64xf32>
  %y64x128 = linalg.matmul {lowering_config = #given}
      ins(%a64, %b128 : tensor<64x4xf32>, tensor<4x128xf32>) outs(%c64x128 : tensor<64x128xf32>) -> tensor<64x128xf32>
  %y64x64 = linalg.matmul {lowering_config = #given}
      ins(%a64, %b64 : tensor<64x4xf32>, tensor<4x64xf32>) outs(%c64x64 : tensor<64x64xf32>) -> tensor<64x64xf32>
  %y64x32 = linalg.matmul {lowering_config = #given}
      ins(%a64, %b32 : tensor<64x4xf32>, tensor<4x32xf32>) outs(%c64x32 : tensor<64x32xf32>) -> tensor<64x32xf32>
  %y32x64 = linalg.matmul {lowering_config = #given}
      ins(%a32, %b64 : tensor<32x4xf32>, tensor<4x64xf32>) outs(%c32x64 : tensor<32x64xf32>) -> tensor<32x64xf32>
  %y16x64 = linalg.matmul {lowering_config = #given}
      ins(%a16, %b64 : tensor<16x4xf32>, tensor<4x64xf32>) outs(%c16x64 : tensor<16x64xf32>) -> tensor<16x64xf32>
  %y4x64 = linalg.matmul {lowering_config = #given}
      ins(%a4, %b64 : tensor<4x4xf32>, tensor<4x64xf32>) outs(%c4x64 : tensor<4x64xf32>) -> tensor<4x64xf32>
  return %y128x128, %y128x64, %y64x128, %y64x64, %y64x32, %y32x64, %y16x64, %y4x64 : tensor<128x128xf32>, tensor<128x64xf32>, tensor<64x128xf32>, tensor<64x64xf32>, tensor<64x32xf32>, tensor<32x64xf32>, tensor<16x64xf32>, tensor<4x64xf32>
}
// CHECK-LABEL: func @tiles_for_fma(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [128, 128, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 64]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [128, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 64]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 128, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 64]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 32, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [32, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// Integer sums need more registers, so a warp has fewer. That is for the tensor cores only.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1}>
func.func @bytes_and_words(%a: tensor<128x16xi8>, %b: tensor<16x128xi8>, %c: tensor<128x128xi32>, %d: tensor<128x4xi32>,
    %e: tensor<4x128xi32>) -> (tensor<128x128xi32>, tensor<128x128xi32>) attributes {hal.executable.target = #gpu} {
  %bytes = linalg.matmul
      ins(%a, %b : tensor<128x16xi8>, tensor<16x128xi8>) outs(%c : tensor<128x128xi32>) -> tensor<128x128xi32>
  %words = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "fma"}>}
      ins(%d, %e : tensor<128x4xi32>, tensor<4x128xi32>) outs(%c : tensor<128x128xi32>) -> tensor<128x128xi32>
  return %bytes, %words : tensor<128x128xi32>, tensor<128x128xi32>
}
// CHECK-LABEL: func @bytes_and_words(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [128, 128, 64], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [64, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [128, 128, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 64]}>

// -----
// Four small blocks run at once, in the time of one.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4}>
func.func @smaller_tiles_occupy_more(%a: tensor<64x8xf16>, %b: tensor<8x64xf16>, %c: tensor<64x64xf32>)
    -> tensor<64x64xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "mma"}>}
      ins(%a, %b : tensor<64x8xf16>, tensor<8x64xf16>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
}
// CHECK-LABEL: func @smaller_tiles_occupy_more(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [32, 32, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>

// -----
// A tile of four rows would occupy more multiprocessors, but is only for a product that has no more.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @thin_tiles_need_few_rows(%a: tensor<5x4xf32>, %b: tensor<4x64xf32>, %c: tensor<5x64xf32>, %d: tensor<4x4xf32>,
    %e: tensor<4x64xf32>) -> (tensor<5x64xf32>, tensor<4x64xf32>) {
  %five = linalg.matmul {lowering_config = #fma}
      ins(%a, %b : tensor<5x4xf32>, tensor<4x64xf32>) outs(%c : tensor<5x64xf32>) -> tensor<5x64xf32>
  %four = linalg.matmul {lowering_config = #fma}
      ins(%d, %b : tensor<4x4xf32>, tensor<4x64xf32>) outs(%e : tensor<4x64xf32>) -> tensor<4x64xf32>
  return %five, %four : tensor<5x64xf32>, tensor<4x64xf32>
}
// CHECK-LABEL: func @thin_tiles_need_few_rows(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// One factor that is gathered is enough to limit both sides to 64.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1}>
func.func @gathered_factor_limits_the_tile(%a: tensor<128x3xf32>, %b: tensor<3x64xf32>, %c: tensor<128x64xf32>)
    -> tensor<128x64xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.matmul {lowering_config = #fma}
      ins(%a, %b : tensor<128x3xf32>, tensor<3x64xf32>) outs(%c : tensor<128x64xf32>) -> tensor<128x64xf32>
  return %y : tensor<128x64xf32>
}
// CHECK-LABEL: func @gathered_factor_limits_the_tile(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [32, 32]}>

// -----
// A thin tile is twice as deep if its right factor is copied 16 bytes at a time, as only the first two are.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @gathered_right_factors(%a: tensor<4x4xf32>, %b: tensor<4x12xf32>, %c: tensor<4x12xf32>, %bt: tensor<12x4xf32>,
    %d: tensor<4x10xf32>, %e: tensor<4x10xf32>, %f: tensor<4x?xf32>, %g: tensor<4x?xf32>, %h: tensor<4x16xf16>,
    %i: tensor<4x16xf32>, %j: tensor<4x24xf32>, %v: tensor<4xf32>, %one: tensor<f32>)
    -> (tensor<4x12xf32>, tensor<4x12xf32>, tensor<4x10xf32>, tensor<4x?xf32>, tensor<4x16xf32>, tensor<4x12xf32>, tensor<4x12xf32>, tensor<f32>) {
  %copied = linalg.matmul {lowering_config = #fma}
      ins(%a, %b : tensor<4x4xf32>, tensor<4x12xf32>) outs(%c : tensor<4x12xf32>) -> tensor<4x12xf32>
  %along_depth = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      {lowering_config = #fma} ins(%a, %bt : tensor<4x4xf32>, tensor<12x4xf32>) outs(%c : tensor<4x12xf32>) -> tensor<4x12xf32>
  %unaligned = linalg.matmul {lowering_config = #fma}
      ins(%a, %d : tensor<4x4xf32>, tensor<4x10xf32>) outs(%e : tensor<4x10xf32>) -> tensor<4x10xf32>
  %unknown = linalg.matmul {lowering_config = #fma}
      ins(%a, %f : tensor<4x4xf32>, tensor<4x?xf32>) outs(%g : tensor<4x?xf32>) -> tensor<4x?xf32>
  %cast = linalg.matmul {lowering_config = #fma}
      ins(%a, %h : tensor<4x4xf32>, tensor<4x16xf16>) outs(%i : tensor<4x16xf32>) -> tensor<4x16xf32>
  %strided = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n * 2)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%a, %j : tensor<4x4xf32>, tensor<4x24xf32>) outs(%c : tensor<4x12xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<4x12xf32>
  %made = linalg.abs ins(%b : tensor<4x12xf32>) outs(%b : tensor<4x12xf32>) -> tensor<4x12xf32>
  %computed = linalg.matmul {lowering_config = #fma}
      ins(%a, %made : tensor<4x4xf32>, tensor<4x12xf32>) outs(%c : tensor<4x12xf32>) -> tensor<4x12xf32>
  %scalar = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], lowering_config = #fma}
      ins(%v, %v, %one : tensor<4xf32>, tensor<4xf32>, tensor<f32>) outs(%one : tensor<f32>) {
  ^bb0(%in0: f32, %in1: f32, %in2: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.mulf %0, %in2 : f32
    %2 = arith.addf %old, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<f32>
  return %copied, %along_depth, %unaligned, %unknown, %cast, %strided, %computed, %scalar : tensor<4x12xf32>, tensor<4x12xf32>, tensor<4x10xf32>, tensor<4x?xf32>, tensor<4x16xf32>, tensor<4x12xf32>, tensor<4x12xf32>, tensor<f32>
}
// CHECK-LABEL: func @gathered_right_factors(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.contract {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.generic {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.elementwise {{.*}}<{on_buffers = true}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.generic {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// The tensor cores take the narrow elements as they are.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 1}>
func.func @narrow_factor_is_copied(%a: tensor<16x8xf16>, %b: tensor<8x64xf16>, %c: tensor<16x64xf32>)
    -> tensor<16x64xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 3}>}
      ins(%a, %b : tensor<16x8xf16>, tensor<8x64xf16>) outs(%c : tensor<16x64xf32>) -> tensor<16x64xf32>
  return %y : tensor<16x64xf32>
}
// CHECK-LABEL: func @narrow_factor_is_copied(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 64, 64], instruction = "mma", on_buffers = true, stages = 3 : i64, warp_tile = [16, 32]}>

// -----
// A block grows to hold a given warp, and a given block is halved for its warps, down to the least that one needs.
func.func @fills_in_around_given_tiles(%a: tensor<4x4xf16>, %c: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %warp = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{warp_tile = [64, 16]}>}
      ins(%a, %a : tensor<4x4xf16>, tensor<4x4xf16>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  %block = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [256, 16, 16]}>}
      ins(%a, %a : tensor<4x4xf16>, tensor<4x4xf16>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %warp, %block : tensor<4x4xf32>, tensor<4x4xf32>
}
// CHECK-LABEL: func @fills_in_around_given_tiles(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [64, 32, 32], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [64, 16]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [256, 16, 16], instruction = "mma", on_buffers = true, stages = 1 : i64, warp_tile = [128, 16]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>
func.func @shrunk_machine(%a: tensor<8x16xf32>, %b: tensor<16x8xf32>, %c: tensor<8x8xf32>)
    -> tensor<8x8xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.matmul ins(%a, %b : tensor<8x16xf32>, tensor<16x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}
// CHECK-LABEL: func @shrunk_machine(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [8, 32]}>

// -----
// There are no more stages than steps, a last short one included, unless they are given.
#tile = #iree_gpu.lowering_config<{block_tile = [16, 32, 4], warp_tile = [16, 32]}>
func.func @stages_follow_the_depth(%a: tensor<2x4xf32>, %b: tensor<4x2xf32>, %c: tensor<2x2xf32>, %d: tensor<2x9xf32>,
    %e: tensor<9x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %one = linalg.matmul {lowering_config = #tile}
      ins(%a, %b : tensor<2x4xf32>, tensor<4x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %three = linalg.matmul {lowering_config = #tile}
      ins(%d, %e : tensor<2x9xf32>, tensor<9x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %given = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 8}>}
      ins(%a, %b : tensor<2x4xf32>, tensor<4x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %one, %three, %given : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @stages_follow_the_depth(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 4], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 4], instruction = "fma", on_buffers = true, stages = 3 : i64, warp_tile = [16, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 8 : i64, warp_tile = [4, 32]}>

// -----
// A stage takes 256 + 576 bytes and the sums 2560. Two blocks fit, with 1024 bytes each for the driver.
#tile = #iree_gpu.lowering_config<{block_tile = [16, 32, 4], warp_tile = [16, 32]}>
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 12160}>
func.func @three_stages_just_fit(%a: tensor<2x16xf32>, %b: tensor<16x2xf32>, %c: tensor<2x2xf32>)
    -> tensor<2x2xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.matmul {lowering_config = #tile}
      ins(%a, %b : tensor<2x16xf32>, tensor<16x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @three_stages_just_fit(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 4], instruction = "fma", on_buffers = true, stages = 3 : i64, warp_tile = [16, 32]}>

// -----
#tile = #iree_gpu.lowering_config<{block_tile = [16, 32, 4], warp_tile = [16, 32]}>
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 12159}>
func.func @three_stages_lack_a_byte(%a: tensor<2x16xf32>, %b: tensor<16x2xf32>, %c: tensor<2x2xf32>)
    -> tensor<2x2xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.matmul {lowering_config = #tile}
      ins(%a, %b : tensor<2x16xf32>, tensor<16x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @three_stages_lack_a_byte(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 4], instruction = "fma", on_buffers = true, stages = 2 : i64, warp_tile = [16, 32]}>

// -----
// Two stages are worth more than a second block.
#tile = #iree_gpu.lowering_config<{block_tile = [16, 32, 4], warp_tile = [16, 32]}>
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", shared_memory_size = 4224}>
func.func @two_stages_fill_the_memory(%a: tensor<2x16xf32>, %b: tensor<16x2xf32>, %c: tensor<2x2xf32>)
    -> tensor<2x2xf32> attributes {hal.executable.target = #gpu} {
  %y = linalg.matmul {lowering_config = #tile}
      ins(%a, %b : tensor<2x16xf32>, tensor<16x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @two_stages_fill_the_memory(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 4], instruction = "fma", on_buffers = true, stages = 2 : i64, warp_tile = [16, 32]}>

// -----
// A shrunk machine takes products of any number of points, which shows the other limits.
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>
func.func @limits_of_shapes(%a: tensor<8x15xf32>, %b: tensor<15x8xf32>, %c: tensor<8x8xf32>, %d: tensor<7x64xf32>,
    %e: tensor<64x64xf32>, %f: tensor<7x64xf32>, %g: tensor<64x63xf32>, %h: tensor<7x63xf32>, %i: tensor<7x63xf32>,
    %j: tensor<63x64xf32>, %k: tensor<1x8x32xf32>, %l: tensor<2x32x64xf32>, %m: tensor<1x7x64xf32>)
    -> (tensor<8x8xf32>, tensor<7x64xf32>, tensor<7x63xf32>, tensor<7x64xf32>, tensor<1x7x64xf32>) attributes {hal.executable.target = #gpu} {
  // expected-decline {{its sums are short, or it is small}}
  %short = linalg.matmul ins(%a, %b : tensor<8x15xf32>, tensor<15x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %thin = linalg.matmul ins(%d, %e : tensor<7x64xf32>, tensor<64x64xf32>) outs(%f : tensor<7x64xf32>) -> tensor<7x64xf32>
  // expected-decline {{too few results share each element of a factor}}
  %narrow = linalg.matmul ins(%d, %g : tensor<7x64xf32>, tensor<64x63xf32>) outs(%h : tensor<7x63xf32>) -> tensor<7x63xf32>
  // expected-decline {{too few results share each element of a factor}}
  %shallow = linalg.matmul ins(%i, %j : tensor<7x63xf32>, tensor<63x64xf32>) outs(%f : tensor<7x64xf32>) -> tensor<7x64xf32>
  // expected-decline {{too few results share each element of a factor}}
  %windows = linalg.conv_1d_nwc_wcf
      ins(%k, %l : tensor<1x8x32xf32>, tensor<2x32x64xf32>) outs(%m : tensor<1x7x64xf32>) -> tensor<1x7x64xf32>
  return %short, %thin, %narrow, %shallow, %windows : tensor<8x8xf32>, tensor<7x64xf32>, tensor<7x63xf32>, tensor<7x64xf32>, tensor<1x7x64xf32>
}
// CHECK-LABEL: func @limits_of_shapes(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [1, 4, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 16], instruction = "fma", on_buffers = true, stages = 4 : i64, warp_tile = [8, 32]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [1, 3, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [1, 4, 0]}>
//       CHECK:   linalg.conv_1d_nwc_wcf {{.*}}<{serial = [0, 0, 0, 1, 4], thread = [0, 1, 1, 0, 0], workgroup = [0, 1, 4, 0, 0]}>

// -----
#gpu = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", block_threads = 4}>
func.func @in_a_parallel_loop(%a: tensor<8x16xf32>, %b: tensor<16x8xf32>, %c: tensor<8x8xf32>)
    -> tensor<8x8xf32> attributes {hal.executable.target = #gpu} {
  %y = scf.forall (%i) in (1) shared_outs(%out = %c) -> tensor<8x8xf32> {
  // expected-decline {{it has tile sizes for its loops, or is in a parallel loop}}
    %p = linalg.matmul ins(%a, %b : tensor<8x16xf32>, tensor<16x8xf32>) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[0, 0] [8, 8] [1, 1] : tensor<8x8xf32> into tensor<8x8xf32>
    }
  }
  return %y : tensor<8x8xf32>
}
// CHECK-LABEL: func @in_a_parallel_loop(
//       CHECK:   linalg.matmul {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [1, 4, 0]}>

// -----
// The first counts along its rows, and the second has a schedule of its own.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @producers_that_join(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = linalg.index 1 : index
    %1 = arith.index_cast %0 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    %3 = arith.addf %in, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<4x4xf32>
  %b = linalg.abs {lowering_config = #iree_gpu.lowering_config<{thread = [1, 1]}>}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = linalg.matmul {lowering_config = #fma}
      ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}
// CHECK-LABEL: func @producers_that_join(
//       CHECK:   linalg.generic {{.*}}<{on_buffers = true}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 1], workgroup = [4, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// In turn they reduce, have two results, have another user, read their init, and read a tensor.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @producers_that_stay_out(%cube: tensor<4x4x2xf32>, %x: tensor<4x4xf32>, %other: tensor<4x4xf32>)
    -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %reduced = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%cube : tensor<4x4x2xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<4x4xf32>
  %first, %second = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) {
  ^bb0(%in: f32, %old: f32, %old1: f32):
    %0 = arith.negf %in : f32
    linalg.yield %in, %0 : f32, f32
  } -> (tensor<4x4xf32>, tensor<4x4xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #fma}
      ins(%reduced, %other : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.mulf %in0, %in1 : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<4x4xf32>
  %used = linalg.abs ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %z = linalg.matmul {lowering_config = #fma}
      ins(%first, %used : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %updated = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.addf %in, %old : f32
    linalg.yield %0 : f32
  } -> tensor<4x4xf32>
  %gathered = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = tensor.extract %x[%c0, %c0] : tensor<4x4xf32>
    %1 = arith.addf %in, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<4x4xf32>
  %w = linalg.matmul {lowering_config = #fma}
      ins(%updated, %gathered : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y, %z, %w, %used, %second : tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>
}
// CHECK-LABEL: func @producers_that_stay_out(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [4, 4, 0]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>
//       CHECK:   linalg.generic {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// The sums may be read transposed, and beside an operand with any map.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @epilogue_that_joins(%x: tensor<4x4xf32>, %v: tensor<4xf32>) -> tensor<4x4xf32> {
  %p = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}
// CHECK-LABEL: func @epilogue_that_joins(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.generic {{.*}}<{on_buffers = true}>

// -----
// In turn the sums have two users, are reduced, are read in two ways, and are broadcast.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @epilogues_that_stay_out(%x: tensor<4x4xf32>, %v: tensor<4xf32>, %cube: tensor<4x4x2xf32>)
    -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<4x4xf32>, tensor<4x4x2xf32>) {
  %a = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %a1 = linalg.abs ins(%a : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %a2 = linalg.negf ins(%a : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %b = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %b1 = linalg.reduce { arith.addf } ins(%b : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
  %c = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %c1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%c, %c : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in0: f32, %in1: f32, %old: f32):
    %0 = arith.addf %in0, %in1 : f32
    linalg.yield %0 : f32
  } -> tensor<4x4xf32>
  %d = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %d1 = linalg.broadcast ins(%d : tensor<4x4xf32>) outs(%cube : tensor<4x4x2xf32>) dimensions = [2]
  return %a1, %a2, %b1, %c1, %d1 : tensor<4x4xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<4x4xf32>, tensor<4x4x2xf32>
}
// CHECK-LABEL: func @epilogues_that_stay_out(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.reduce {{.*}}<{serial = [0, 4], thread = [1, 0], workgroup = [4, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.generic {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.broadcast {{.*}}<{thread = [1, 1, 2], workgroup = [4, 4, 2]}>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @epilogue_in_a_branch(%flag: i1, %x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %p = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = scf.if %flag -> tensor<4x4xf32> {
    %b = linalg.negf ins(%p : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
    scf.yield %b : tensor<4x4xf32>
  } else {
    scf.yield %x : tensor<4x4xf32>
  }
  return %y : tensor<4x4xf32>
}
// CHECK-LABEL: func @epilogue_in_a_branch(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.elementwise {{.*}}<{thread = [1, 4], workgroup = [4, 4]}>

// -----
// A store of the sums doesn't count as a second user, and may be the only one.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @sums_are_stored(%first: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>,
    %second: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>, %x: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %p = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  iree_tensor_ext.dispatch.tensor.store %p, %first, offsets = [0, 0], sizes = [4, 4], strides = [1, 1] : tensor<4x4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>
  %y = linalg.abs ins(%p : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %q = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  iree_tensor_ext.dispatch.tensor.store %q, %second, offsets = [0, 0], sizes = [4, 4], strides = [1, 1] : tensor<4x4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>
  return %y, %q : tensor<4x4xf32>, tensor<4x4xf32>
}
// CHECK-LABEL: func @sums_are_stored(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.elementwise {{.*}}<{on_buffers = true}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// The op between two products is the epilogue of the first or a producer of the second, which is asked first.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @op_between_products(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %p = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %a = linalg.abs ins(%p : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = linalg.matmul {lowering_config = #fma}
      ins(%a, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}
// CHECK-LABEL: func @op_between_products(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.elementwise {{.*}}<{on_buffers = true}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
// The op on buffers has no tiles.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @neighbour_with_an_effect(%log: memref<f32>, %x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %p = linalg.matmul {lowering_config = #fma}
      ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = memref.load %log[] : memref<f32>
    %1 = arith.addf %in, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}
// CHECK-LABEL: func @neighbour_with_an_effect(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
//       CHECK:   linalg.generic {{.*}}>) {

// -----
// Only the last loop of the depth must be the factor's last axis.
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @depth_of_two_loops_is_copied(%a: tensor<4x2x4xf32>, %b: tensor<12x2x4xf32>, %c: tensor<4x12xf32>) -> tensor<4x12xf32> {
  %y = linalg.contract indexing_maps = [affine_map<(m, n, i, j) -> (m, i, j)>, affine_map<(m, n, i, j) -> (n, i, j)>, affine_map<(m, n, i, j) -> (m, n)>]
      {lowering_config = #fma}
      ins(%a, %b : tensor<4x2x4xf32>, tensor<12x2x4xf32>) outs(%c : tensor<4x12xf32>) -> tensor<4x12xf32>
  return %y : tensor<4x12xf32>
}
// CHECK-LABEL: func @depth_of_two_loops_is_copied(
//       CHECK:   linalg.contract {{.*}}<{block_tile = [4, 64, 32], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>

// -----
func.func @at_most_four_stages(%a: tensor<2x20xf32>, %b: tensor<20x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %y = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 4]}>}
      ins(%a, %b : tensor<2x20xf32>, tensor<20x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @at_most_four_stages(
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [16, 32, 4], instruction = "fma", on_buffers = true, stages = 4 : i64, warp_tile = [8, 32]}>

// -----
#fma = #iree_gpu.lowering_config<{instruction = "fma"}>
func.func @producer_reduces(%cube: tensor<2x2x2xf32>, %x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%cube : tensor<2x2x2xf32>) outs(%x : tensor<2x2xf32>) {
  ^bb0(%in: f32, %old: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<2x2xf32>
  %y = linalg.matmul {lowering_config = #fma}
      ins(%a, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @producer_reduces(
//       CHECK:   linalg.generic {{.*}}<{serial = [0, 0, 4], thread = [1, 1, 0], workgroup = [2, 2, 0]}>
//       CHECK:   linalg.matmul {{.*}}<{block_tile = [4, 64, 16], instruction = "fma", on_buffers = true, stages = 1 : i64, warp_tile = [4, 32]}>
