// RUN: tensorc-opt --select-schedule --explain=select-schedule --mlir-pass-statistics %s 2>&1 | filecheck %s

// What `--explain` says of each choice.

func.func @product(%a: tensor<128x200xf32>, %b: tensor<200x256xf32>, %c: tensor<128x256xf32>) -> tensor<128x256xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 32768, task_nanoseconds = 1}>} {
  %product = linalg.matmul
      ins(%a, %b : tensor<128x200xf32>, tensor<200x256xf32>) outs(%c : tensor<128x256xf32>) -> tensor<128x256xf32>
  return %product : tensor<128x256xf32>
}
// CHECK: remark: 'linalg.matmul' split into tasks: tiles of [64, 64, 0], where 0 is a whole loop
// CHECK: remark: 'linalg.matmul' blocked for the cache: its reduction goes in tiles of [0, 0, 10]
// CHECK: remark: 'linalg.matmul' scheduled with panels: input 1 is copied 64 wide, ahead of the level vector_common_parallel
// CHECK: remark: 'linalg.matmul' given a register tile: [6, 64, 1], with the lanes along d1

func.func @chain(%q: tensor<48x64xf32>, %k: tensor<64x16xf32>, %s: tensor<48x16xf32>, %v: tensor<16x64xf32>, %o: tensor<48x64xf32>) -> tensor<48x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 16384}>} {
  %scores = linalg.matmul ins(%q, %k : tensor<48x64xf32>, tensor<64x16xf32>) outs(%s : tensor<48x16xf32>) -> tensor<48x16xf32>
  %weights = linalg.exp ins(%scores : tensor<48x16xf32>) outs(%scores : tensor<48x16xf32>) -> tensor<48x16xf32>
  %product = linalg.matmul
      ins(%weights, %v : tensor<48x16xf32>, tensor<16x64xf32>) outs(%o : tensor<48x64xf32>) -> tensor<48x64xf32>
  return %product : tensor<48x64xf32>
}
// CHECK: remark: 'linalg.matmul' blocked for the cache: it and its consumers take 24 rows at a time

func.func @given_tasks(%a: tensor<16x1536xf32>, %b: tensor<1x1536x64xf32>, %c: tensor<16x64xf32>) -> tensor<16x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %b_in = linalg.copy ins(%b : tensor<1x1536x64xf32>) outs(%b : tensor<1x1536x64xf32>) -> tensor<1x1536x64xf32>
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 64, k, n mod 64)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b_in : tensor<16x1536xf32>, tensor<1x1536x64xf32>) outs(%c : tensor<16x64xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [16, 24, 0]>} {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %term = arith.mulf %u, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<16x64xf32>
  return %product : tensor<16x64xf32>
}
// CHECK: remark: 'linalg.generic' given whole panels: its distribution size 24 is now 64

func.func @normalized_rows(%x: tensor<64x64xf32>, %init: tensor<64xf32>) -> tensor<64x64xf32>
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
// CHECK: remark: 'linalg.reduce' blocked as a stream: it takes a few whole rows at a time
// CHECK: remark: 'linalg.generic' scheduled with a prefetch: of the inputs [0]

func.func @picked_columns(%table: tensor<2x64xf32>, %places: tensor<64xi32>, %y: tensor<2x64xf32>) -> tensor<2x64xf32>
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
// CHECK: remark: 'linalg.generic' blocked for the cache: each vector of columns goes down 2 rows

func.func @transpose(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 8192}>} {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x?xf32>) outs(%y : tensor<?x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [32, 32]>} {
  ^bb0(%u: f32, %out: f32):
    linalg.yield %u : f32
  } -> tensor<?x?xf32>
  return %moved : tensor<?x?xf32>
}
// CHECK: remark: 'linalg.generic' scheduled with scratch: for input 0, where rows lie multiples of 2048 bytes apart

func.func @separated_pool(%x: tensor<1x64x18x10xf32>, %column: tensor<3x1xf32>, %t: tensor<1x64x16x10xf32>, %row: tensor<1x3xf32>, %y: tensor<1x64x16x8xf32>) -> tensor<1x64x16x8xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %down = linalg.pooling_nchw_max
      ins(%x, %column : tensor<1x64x18x10xf32>, tensor<3x1xf32>) outs(%t : tensor<1x64x16x10xf32>) -> tensor<1x64x16x10xf32>
  %across = linalg.pooling_nchw_max
      ins(%down, %row : tensor<1x64x16x10xf32>, tensor<1x3xf32>) outs(%y : tensor<1x64x16x8xf32>) -> tensor<1x64x16x8xf32>
  return %across : tensor<1x64x16x8xf32>
}
// CHECK: remark: 'linalg.pooling_nchw_max' blocked as a stream: it takes a few whole rows at a time

func.func @short_sums(%a: tensor<24x32xf32>, %b: tensor<32x16xf32>, %c: tensor<24x16xf32>) -> tensor<24x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 6143}>} {
  %product = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0]>}
      ins(%a, %b : tensor<24x32xf32>, tensor<32x16xf32>) outs(%c : tensor<24x16xf32>) -> tensor<24x16xf32>
  return %product : tensor<24x16xf32>
}
// CHECK: remark: 'linalg.matmul' scheduled with a prefetch: of the inputs [0]

func.func @strips(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<5x5x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 2, 2, 0] high[0, 2, 2, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x18x18x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x18x18x240xf32>, tensor<5x5x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK: remark: 'linalg.depthwise_conv_2d_nhwc_hwc' split into tasks: each computes its own part of the padded image

// CHECK: (S) 15 structured ops
