// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Products of words, and of weights in blocks.

// With VNNI a dot product adds too, so its two steps are unrolled.
func.func @dots_that_accumulate(%a: tensor<3x2xi32>, %b: tensor<48x2xi32>, %c: tensor<3x48xi32>) -> tensor<3x48xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x2xi32>, tensor<48x2xi32>) outs(%c : tensor<3x48xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot ui8 %u, si8 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<3x48xi32>
  return %product : tensor<3x48xi32>
}
// CHECK-LABEL: func @dots_that_accumulate(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 48, 0], vector_reduction = [0, 0, 2]>, tensorc.vector_loop = 1 : i64}

// -----
// Without, they are not: the sums of several steps would spill.
func.func @dots_added_apart(%a: tensor<8x2xi32>, %b: tensor<2x24xi32>, %c: tensor<8x24xi32>) -> tensor<8x24xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x2xi32>, tensor<2x24xi32>) outs(%c : tensor<8x24xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot ui8 %u, si8 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<8x24xi32>
  return %product : tensor<8x24xi32>
}
// CHECK-LABEL: func @dots_added_apart(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// A dot product of bf16 needs no register for its product.
func.func @float_dots_are_fused(%a: tensor<8x128xi32>, %b: tensor<128x96xi32>, %c: tensor<8x96xf32>) -> tensor<8x96xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x128xi32>, tensor<128x96xi32>) outs(%c : tensor<8x96xf32>) {
  ^bb0(%u: i32, %v: i32, %sum: f32):
    %term = packed.dot bf16 %u, bf16 %v : i32, i32 to f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<8x96xf32>
  return %product : tensor<8x96xf32>
}
// CHECK-LABEL: func @float_dots_are_fused(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 24, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// They take no tile of rows by rows.
func.func @dots_added_apart_along_the_lanes(%a: tensor<3x128xi32>, %b: tensor<32x128xi32>, %c: tensor<3x32xi32>) -> tensor<3x32xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x128xi32>, tensor<32x128xi32>) outs(%c : tensor<3x32xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot ui8 %u, si8 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<3x32xi32>
  return %product : tensor<3x32xi32>
}
// CHECK-LABEL: func @dots_added_apart_along_the_lanes(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// Each vector of results takes two registers, which leaves three rows.
func.func @blocks_in_sixteen_registers(%b: tensor<4x128xi32>, %a: tensor<64x4xi32>, %scales: tensor<64x4xf32>, %c: tensor<64x128xf32>) -> tensor<64x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %c0 = arith.constant 0 : i32
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%b, %a, %scales : tensor<4x128xi32>, tensor<64x4xi32>, tensor<64x4xf32>) outs(%c : tensor<64x128xf32>) {
  ^bb0(%u: i32, %v: i32, %scale: f32, %sum: f32):
    %block = packed.dot_add ui8 %u, si8 %v, %c0 : i32, i32, i32
    %number = arith.sitofp %block : i32 to f32
    %term = arith.mulf %number, %scale : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<64x128xf32>
  return %product : tensor<64x128xf32>
}
// CHECK-LABEL: func @blocks_in_sixteen_registers(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 16, 1], input = 0 : i64, width = 16 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// The rows are the loops that the weights lack, wherever those stand.
func.func @weights_as_the_second_input(%a: tensor<8x4xi32>, %b: tensor<2x4x16xi32>, %scales: tensor<8x2xf32>, %c: tensor<8x32xf32>) -> tensor<8x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %c0 = arith.constant 0 : i32
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, k floordiv 2)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b, %scales : tensor<8x4xi32>, tensor<2x4x16xi32>, tensor<8x2xf32>) outs(%c : tensor<8x32xf32>) {
  ^bb0(%v: i32, %u: i32, %scale: f32, %sum: f32):
    %block = packed.dot_add ui8 %u, si8 %v, %c0 : i32, i32, i32
    %number = arith.sitofp %block : i32 to f32
    %term = arith.mulf %number, %scale : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<8x32xf32>
  return %product : tensor<8x32xf32>
}
// CHECK-LABEL: func @weights_as_the_second_input(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The seven rows make the tile, and not the two heads.
func.func @rows_of_the_longest_loop(%b: tensor<12x4x16xi32>, %a: tensor<2x7x4xi32>, %scales: tensor<2x7x4xf32>, %c: tensor<2x7x192xf32>) -> tensor<2x7x192xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %c0 = arith.constant 0 : i32
  %product = linalg.generic {indexing_maps = [affine_map<(h, m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(h, m, n, k) -> (h, m, k)>, affine_map<(h, m, n, k) -> (h, m, k)>, affine_map<(h, m, n, k) -> (h, m, n)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%b, %a, %scales : tensor<12x4x16xi32>, tensor<2x7x4xi32>, tensor<2x7x4xf32>) outs(%c : tensor<2x7x192xf32>) {
  ^bb0(%u: i32, %v: i32, %scale: f32, %sum: f32):
    %block = packed.dot_add ui8 %u, si8 %v, %c0 : i32, i32, i32
    %number = arith.sitofp %block : i32 to f32
    %term = arith.mulf %number, %scale : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<2x7x192xf32>
  return %product : tensor<2x7x192xf32>
}
// CHECK-LABEL: func @rows_of_the_longest_loop(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 7, 16, 0], vector_reduction = [0, 0, 0, 1]>, tensorc.vector_loop = 2 : i64}

// -----
// The tile is one panel, and 16 steps are too few for bands.
func.func @one_row_of_blocks(%a: tensor<1x16xi32>, %b: tensor<16x16x8xi32>, %c: tensor<1x128xi32>) -> tensor<1x128xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x16xi32>, tensor<16x16x8xi32>) outs(%c : tensor<1x128xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %next = packed.dot_add ui8 %u, si8 %v, %sum : i32, i32, i32
    linalg.yield %next : i32
  } -> tensor<1x128xi32>
  return %product : tensor<1x128xi32>
}
// CHECK-LABEL: func @one_row_of_blocks(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// A product of blocks is no contraction, so it goes through its rows one at a time, in bands.
func.func @panels_in_bands(%a: tensor<12x17xi32>, %b: tensor<16x17x16xi32>, %c: tensor<12x256xi32>) -> tensor<12x256xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 4096}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<12x17xi32>, tensor<16x17x16xi32>) outs(%c : tensor<12x256xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %next = packed.dot_add ui8 %u, si8 %v, %sum : i32, i32, i32
    linalg.yield %next : i32
  } -> tensor<12x256xi32>
  return %product : tensor<12x256xi32>
}
// CHECK-LABEL: func @panels_in_bands(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 0, 0], cache_reduction = [0, 0, 8], vector_common_parallel = [1, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// So does one that reads its words in place.
func.func @words_in_bands(%a: tensor<2x128xi32>, %b: tensor<128x192xi32>, %c: tensor<2x192xf32>) -> tensor<2x192xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x128xi32>, tensor<128x192xi32>) outs(%c : tensor<2x192xf32>) {
  ^bb0(%u: i32, %v: i32, %sum: f32):
    %next = packed.dot_add bf16 %u, bf16 %v, %sum : i32, i32, f32
    linalg.yield %next : f32
  } -> tensor<2x192xf32>
  return %product : tensor<2x192xf32>
}
// CHECK-LABEL: func @words_in_bands(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 0, 0], cache_reduction = [0, 0, 8], vector_common_parallel = [1, 128, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// The rows of the weights lie along the reduction.
func.func @strided_words_have_no_bands(%a: tensor<3x32xi32>, %b: tensor<192x32xi32>, %c: tensor<3x192xi32>) -> tensor<3x192xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x32xi32>, tensor<192x32xi32>) outs(%c : tensor<3x192xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %next = packed.dot_add ui8 %u, si8 %v, %sum : i32, i32, i32
    linalg.yield %next : i32
  } -> tensor<3x192xi32>
  return %product : tensor<3x192xi32>
}
// CHECK-LABEL: func @strided_words_have_no_bands(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// The columns stay in long runs, and nothing is packed.
func.func @unknown_rows_of_words(%a: tensor<?x8xi32>, %b: tensor<8x1024xi32>, %c: tensor<?x1024xi32>) -> tensor<?x1024xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<?x8xi32>, tensor<8x1024xi32>) outs(%c : tensor<?x1024xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %next = packed.dot_add ui8 %u, si8 %v, %sum : i32, i32, i32
    linalg.yield %next : i32
  } -> tensor<?x1024xi32>
  return %product : tensor<?x1024xi32>
}
// CHECK-LABEL: func @unknown_rows_of_words(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [32, 512, 0], vector_common_parallel = [1, 32, 0], vector_reduction = [0, 0, 8]>, tensorc.vector_loop = 1 : i64}

// -----
// A given tile of one column puts the lanes along the rows.
func.func @inner_tile_across_the_panels(%a: tensor<12x17xi32>, %b: tensor<8x17x4xi32>, %c: tensor<12x32xi32>) -> tensor<12x32xi32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 4, k, n mod 4)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<12x17xi32>, tensor<8x17x4xi32>) outs(%c : tensor<12x32xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [96, 1, 0], vector_inner_parallel = [1, 1, 0]>} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %next = packed.dot_add ui8 %u, si8 %v, %sum : i32, i32, i32
    linalg.yield %next : i32
  } -> tensor<12x32xi32>
  return %product : tensor<12x32xi32>
}
// CHECK-LABEL: func @inner_tile_across_the_panels(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [96, 1, 0], vector_common_parallel = [16, 1, 0], vector_inner_parallel = [1, 1, 0], vector_reduction = [0, 0, 17]>, tensorc.vector_loop = 0 : i64}

// -----
// The steps that share a word are unrolled.
func.func @sixteen_codes_to_a_word(%a: tensor<7x16xf32>, %b: tensor<2x1x32xf32>, %c: tensor<7x64xf32>) -> tensor<7x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 32, k floordiv 16, n mod 32)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<7x16xf32>, tensor<2x1x32xf32>) outs(%c : tensor<7x64xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<7x64xf32>
  return %product : tensor<7x64xf32>
}
// CHECK-LABEL: func @sixteen_codes_to_a_word(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [7, 32, 0], vector_reduction = [0, 0, 16]>, tensorc.vector_loop = 1 : i64}

// -----
// That is too many for one word.
func.func @seventeen_steps_share_a_scale(%a: tensor<4x34xf32>, %b: tensor<2x2x16xf32>, %c: tensor<4x32xf32>) -> tensor<4x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 16, k floordiv 17, n mod 16)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<4x34xf32>, tensor<2x2x16xf32>) outs(%c : tensor<4x32xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<4x32xf32>
  return %product : tensor<4x32xf32>
}
// CHECK-LABEL: func @seventeen_steps_share_a_scale(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 16, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}
