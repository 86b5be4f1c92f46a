// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// Convolutions, pools and other reductions over windows.

// Shuffled loads are cheaper than lanes along the filters, whose results would be scattered.
func.func @stride_of_two(%x: tensor<1x3x129xf32>, %w: tensor<24x3x3xf32>, %y: tensor<1x24x64xf32>) -> tensor<1x24x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %conv = linalg.conv_1d_ncw_fcw {strides = dense<2> : tensor<1xi64>}
      ins(%x, %w : tensor<1x3x129xf32>, tensor<24x3x3xf32>) outs(%y : tensor<1x24x64xf32>) -> tensor<1x24x64xf32>
  return %conv : tensor<1x24x64xf32>
}
// CHECK-LABEL: func @stride_of_two(
//       CHECK:   linalg.conv_1d_ncw_fcw {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 6, 16, 0, 0], vector_reduction = [0, 0, 0, 1, 3]>, strides = dense<2> : tensor<1xi64>, tensorc.vector_loop = 2 : i64}

// -----
// Elements four apart are still shuffled.
func.func @stride_of_four(%x: tensor<1x3x51xf32>, %w: tensor<4x3x3xf32>, %y: tensor<1x4x13xf32>) -> tensor<1x4x13xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %conv = linalg.conv_1d_ncw_fcw {strides = dense<4> : tensor<1xi64>}
      ins(%x, %w : tensor<1x3x51xf32>, tensor<4x3x3xf32>) outs(%y : tensor<1x4x13xf32>) -> tensor<1x4x13xf32>
  return %conv : tensor<1x4x13xf32>
}
// CHECK-LABEL: func @stride_of_four(
//       CHECK:   linalg.conv_1d_ncw_fcw {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 16, 0, 0], vector_reduction = [0, 0, 0, 1, 3]>, strides = dense<4> : tensor<1xi64>, tensorc.vector_loop = 2 : i64}

// -----
// These would be gathered, so the lanes run along the filters, which are packed.
func.func @stride_of_five(%x: tensor<1x8x253xf32>, %w: tensor<24x8x3xf32>, %y: tensor<1x24x51xf32>) -> tensor<1x24x51xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %conv = linalg.conv_1d_ncw_fcw {strides = dense<5> : tensor<1xi64>}
      ins(%x, %w : tensor<1x8x253xf32>, tensor<24x8x3xf32>) outs(%y : tensor<1x24x51xf32>) -> tensor<1x24x51xf32>
  return %conv : tensor<1x24x51xf32>
}
// CHECK-LABEL: func @stride_of_five(
//       CHECK:   linalg.conv_1d_ncw_fcw {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 24, 4, 0, 0], vector_reduction = [0, 0, 0, 1, 3]>, strides = dense<5> : tensor<1xi64>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 8, 0, 1, 8], input = 1 : i64, width = 24 : i64}, tensorc.vector_loop = 1 : i64}

// -----
// Many filters read it, but through a window.
func.func @image_is_not_packed(%x: tensor<1x8x511xf32>, %w: tensor<24x8x3xf32>, %y: tensor<1x24x128xf32>) -> tensor<1x24x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1"}>} {
  %conv = linalg.conv_1d_ncw_fcw {strides = dense<4> : tensor<1xi64>}
      ins(%x, %w : tensor<1x8x511xf32>, tensor<24x8x3xf32>) outs(%y : tensor<1x24x128xf32>) -> tensor<1x24x128xf32>
  return %conv : tensor<1x24x128xf32>
}
// CHECK-LABEL: func @image_is_not_packed(
//       CHECK:   linalg.conv_1d_ncw_fcw {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 8, 12, 0, 0], vector_reduction = [0, 0, 0, 1, 3]>, strides = dense<4> : tensor<1xi64>, tensorc.vector_loop = 2 : i64}

// -----
// The batch gives the tile its rows, and nine taps are just short enough to unroll.
func.func @one_filter(%x: tensor<?x4x90xf32>, %w: tensor<1x4x9xf32>, %y: tensor<?x1x28xf32>) -> tensor<?x1x28xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %conv = linalg.conv_1d_ncw_fcw {strides = dense<3> : tensor<1xi64>}
      ins(%x, %w : tensor<?x4x90xf32>, tensor<1x4x9xf32>) outs(%y : tensor<?x1x28xf32>) -> tensor<?x1x28xf32>
  return %conv : tensor<?x1x28xf32>
}
// CHECK-LABEL: func @one_filter(
//       CHECK:   linalg.conv_1d_ncw_fcw {lowering_config = #iree_cpu.lowering_config<distribution = [46, 0, 0, 0, 0], vector_common_parallel = [2, 1, 32, 0, 0], vector_reduction = [0, 0, 0, 1, 9]>, strides = dense<3> : tensor<1xi64>, tensorc.vector_loop = 2 : i64}

// -----
// The two rows of results overlap in the image, so the taps down them are unrolled.
func.func @lanes_along_the_last_window(%x: tensor<1x8x5x?xf32>, %w: tensor<1x8x3x3xf32>, %y: tensor<1x1x2x?xf32>) -> tensor<1x1x2x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %conv = linalg.conv_2d_nchw_fchw {strides = dense<2> : tensor<2xi64>}
      ins(%x, %w : tensor<1x8x5x?xf32>, tensor<1x8x3x3xf32>) outs(%y : tensor<1x1x2x?xf32>) -> tensor<1x1x2x?xf32>
  return %conv : tensor<1x1x2x?xf32>
}
// CHECK-LABEL: func @lanes_along_the_last_window(
//       CHECK:   linalg.conv_2d_nchw_fchw {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0, 512, 0, 0, 0], vector_common_parallel = [1, 1, 2, 16, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 3, 1]>, strides = dense<2> : tensor<2xi64>, tensorc.vector_loop = 3 : i64}

// -----
// The tail of a row goes pixel by pixel, so a tile has eight, which divide the 32 that are planned.
func.func @unknown_image(%x: tensor<1x?x?x1xf32>, %w: tensor<3x3x1x12xf32>, %y: tensor<1x?x?x12xf32>) -> tensor<1x?x?x12xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %conv = linalg.conv_2d_nhwc_hwcf
      ins(%x, %w : tensor<1x?x?x1xf32>, tensor<3x3x1x12xf32>) outs(%y : tensor<1x?x?x12xf32>) -> tensor<1x?x?x12xf32>
  return %conv : tensor<1x?x?x12xf32>
}
// CHECK-LABEL: func @unknown_image(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<distribution = [0, 32, 32, 0, 0, 0, 0], vector_common_parallel = [1, 1, 8, 4, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 3, 1]>, tensorc.packing = {before = "vector_common_parallel", copy_tile = [0, 0, 0, 4, 1, 1, 1], input = 1 : i64, width = 4 : i64}, tensorc.vector_loop = 3 : i64}

// -----
// They fill a quarter of a vector. A small cache takes one tap at a time.
func.func @four_filters(%x: tensor<8x120x15x3xf32>, %w: tensor<9x9x3x4xf32>, %y: tensor<8x112x7x4xf32>) -> tensor<8x112x7x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "sapphirerapids", l2_cache_size = 4096, l3_cache_size = 131072, task_nanoseconds = 0}>} {
  %conv = linalg.conv_2d_nhwc_hwcf
      ins(%x, %w : tensor<8x120x15x3xf32>, tensor<9x9x3x4xf32>) outs(%y : tensor<8x112x7x4xf32>) -> tensor<8x112x7x4xf32>
  return %conv : tensor<8x112x7x4xf32>
}
// CHECK-LABEL: func @four_filters(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<cache_reduction = [0, 0, 0, 0, 1, 1, 0], distribution = [0, 4, 4, 0, 0, 0, 0], vector_common_parallel = [8, 1, 1, 16, 0, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 1, 3]>, tensorc.vector_loop = 3 : i64}

// -----
// With a stride of three, three taps share no vector, so the tile is an ordinary product's.
func.func @windows_that_only_touch(%x: tensor<1x?x512xf32>, %w: tensor<3x512xf32>, %y: tensor<1x?x512xf32>) -> tensor<1x?x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %conv = linalg.depthwise_conv_1d_nwc_wc {strides = dense<3> : tensor<1xi64>}
      ins(%x, %w : tensor<1x?x512xf32>, tensor<3x512xf32>) outs(%y : tensor<1x?x512xf32>) -> tensor<1x?x512xf32>
  return %conv : tensor<1x?x512xf32>
}
// CHECK-LABEL: func @windows_that_only_touch(
//       CHECK:   linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 18, 0, 0], vector_common_parallel = [1, 6, 16, 0], vector_reduction = [0, 0, 0, 3]>, strides = dense<3> : tensor<1xi64>, tensorc.vector_loop = 2 : i64}

// -----
// Neighbours share no vector either if the dilation doesn't divide the stride.
func.func @dilated_windows(%x: tensor<1x68x14x3xf32>, %w: tensor<5x5x3xf32>, %y: tensor<1x56x2x3xf32>) -> tensor<1x56x2x3xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %conv = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<3> : tensor<2xi64>}
      ins(%x, %w : tensor<1x68x14x3xf32>, tensor<5x5x3xf32>) outs(%y : tensor<1x56x2x3xf32>) -> tensor<1x56x2x3xf32>
  return %conv : tensor<1x56x2x3xf32>
}
// CHECK-LABEL: func @dilated_windows(
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<3> : tensor<2xi64>, lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64, 1, 3, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 5]>, tensorc.vector_loop = 1 : i64}

// -----
// They are too many to slide.
func.func @eight_taps(%x: tensor<1x119x512xf32>, %w: tensor<8x512xf32>, %y: tensor<1x112x512xf32>) -> tensor<1x112x512xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %conv = linalg.depthwise_conv_1d_nwc_wc
      ins(%x, %w : tensor<1x119x512xf32>, tensor<8x512xf32>) outs(%y : tensor<1x112x512xf32>) -> tensor<1x112x512xf32>
  return %conv : tensor<1x112x512xf32>
}
// CHECK-LABEL: func @eight_taps(
//       CHECK:   linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 56, 256, 0], vector_common_parallel = [1, 6, 64, 0], vector_reduction = [0, 0, 0, 8]>, tensorc.vector_loop = 2 : i64}

// -----
// Three tiles of seven rows or fewer are more even than tiles of eight.
func.func @unknown_length_in_tasks_of_twenty(%x: tensor<1x?x16xf32>, %w: tensor<7x16xf32>, %y: tensor<1x?x16xf32>) -> tensor<1x?x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %conv = linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 20, 0, 0]>}
      ins(%x, %w : tensor<1x?x16xf32>, tensor<7x16xf32>) outs(%y : tensor<1x?x16xf32>) -> tensor<1x?x16xf32>
  return %conv : tensor<1x?x16xf32>
}
// CHECK-LABEL: func @unknown_length_in_tasks_of_twenty(
//       CHECK:   linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 20, 0, 0], vector_common_parallel = [1, 7, 8, 0], vector_reduction = [0, 0, 0, 7]>, tensorc.vector_loop = 2 : i64}

// -----
// Two tiles of five are more even than one of eight and one of one.
func.func @tasks_of_nine_positions(%x: tensor<1x22x16xf32>, %w: tensor<3x16xf32>, %y: tensor<1x20x16xf32>) -> tensor<1x20x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %conv = linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 9, 0, 0]>}
      ins(%x, %w : tensor<1x22x16xf32>, tensor<3x16xf32>) outs(%y : tensor<1x20x16xf32>) -> tensor<1x20x16xf32>
  return %conv : tensor<1x20x16xf32>
}
// CHECK-LABEL: func @tasks_of_nine_positions(
//       CHECK:   linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 9, 0, 0], vector_common_parallel = [1, 5, 8, 0], vector_reduction = [0, 0, 0, 3]>, tensorc.vector_loop = 2 : i64}

// -----
// Subtractions keep their order, so the window doesn't slide.
func.func @unordered_taps(%x: tensor<149x7xf32>, %y: tensor<72x7xf32>, %w: tensor<7xf32>) -> tensor<72x7xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %total = linalg.generic {indexing_maps = [affine_map<(i, c, k) -> (i * 2 + k, c)>, affine_map<(i, c, k) -> (k)>, affine_map<(i, c, k) -> (i, c)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<149x7xf32>, tensor<7xf32>) outs(%y : tensor<72x7xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %p0 = arith.mulf %u, %u : f32
    %next = arith.subf %sum, %p0 : f32
    linalg.yield %next : f32
  } -> tensor<72x7xf32>
  return %total : tensor<72x7xf32>
}
// CHECK-LABEL: func @unordered_taps(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 8, 0], vector_reduction = [0, 0, 7]>, tensorc.vector_loop = 1 : i64}

// -----
// A pool takes at most four rows.
func.func @pool_of_channels(%x: tensor<1x12x16xf32>, %w: tensor<3xf32>, %y: tensor<1x10x16xf32>) -> tensor<1x10x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %conv = linalg.pooling_nwc_sum
      ins(%x, %w : tensor<1x12x16xf32>, tensor<3xf32>) outs(%y : tensor<1x10x16xf32>) -> tensor<1x10x16xf32>
  return %conv : tensor<1x10x16xf32>
}
// CHECK-LABEL: func @pool_of_channels(
//       CHECK:   linalg.pooling_nwc_sum {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 4, 16, 0], vector_reduction = [0, 0, 0, 3]>, tensorc.vector_loop = 2 : i64}

// -----
// The lanes run along the positions, which are four apart.
func.func @pool_of_one_channel(%all_x: tensor<1x228x1xf32>, %size: index, %w: tensor<8xf32>, %y: tensor<?x56x1xf32>) -> tensor<?x56x1xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3", l2_cache_size = 4096}>} {
  %up_to_1 = affine.min affine_map<(n) -> (n, 1)>(%size)
  %x = tensor.extract_slice %all_x[0, 0, 0] [%up_to_1, 228, 1] [1, 1, 1] : tensor<1x228x1xf32> to tensor<?x228x1xf32>
  %conv = linalg.pooling_nwc_sum {strides = dense<4> : tensor<1xi64>}
      ins(%x, %w : tensor<?x228x1xf32>, tensor<8xf32>) outs(%y : tensor<?x56x1xf32>) -> tensor<?x56x1xf32>
  return %conv : tensor<?x56x1xf32>
}
// CHECK-LABEL: func @pool_of_one_channel(
//       CHECK:   linalg.pooling_nwc_sum {lowering_config = #iree_cpu.lowering_config<distribution = [80, 0, 0, 0], vector_common_parallel = [1, 32, 1, 0], vector_reduction = [0, 0, 0, 8]>, strides = dense<4> : tensor<1xi64>, tensorc.vector_loop = 1 : i64}

// -----
// Positions five apart would be gathered, and taps two apart are shuffled.
func.func @pool_with_lanes_along_the_taps(%x: tensor<1x1x47x652xf32>, %w: tensor<9x9xf32>, %y: tensor<1x1x7x128xf32>) -> tensor<1x1x7x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64"}>} {
  %conv = linalg.pooling_nchw_sum {dilations = dense<2> : tensor<2xi64>, strides = dense<5> : tensor<2xi64>}
      ins(%x, %w : tensor<1x1x47x652xf32>, tensor<9x9xf32>) outs(%y : tensor<1x1x7x128xf32>) -> tensor<1x1x7x128xf32>
  return %conv : tensor<1x1x7x128xf32>
}
// CHECK-LABEL: func @pool_with_lanes_along_the_taps(
//       CHECK:   linalg.pooling_nchw_sum {dilations = dense<2> : tensor<2xi64>, lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 1, 1, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 16]>, strides = dense<5> : tensor<2xi64>, tensorc.vector_loop = 5 : i64}

// -----
// One unknown axis is no open image, so a task keeps a long run of it.
func.func @pool_with_an_epilogue(%x: tensor<1x64x18x?xf32>, %column: tensor<3x1xf32>, %t: tensor<1x64x16x?xf32>) -> tensor<1x64x16x?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 65536}>} {
  %down = linalg.pooling_nchw_max
      ins(%x, %column : tensor<1x64x18x?xf32>, tensor<3x1xf32>) outs(%t : tensor<1x64x16x?xf32>) -> tensor<1x64x16x?xf32>
  %r = linalg.tanh ins(%down : tensor<1x64x16x?xf32>) outs(%down : tensor<1x64x16x?xf32>) -> tensor<1x64x16x?xf32>
  return %r : tensor<1x64x16x?xf32>
}
// CHECK-LABEL: func @pool_with_an_epilogue(
//       CHECK:   linalg.pooling_nchw_max {lowering_config = #iree_cpu.lowering_config<distribution = [0, 4, 0, 512, 0, 0], vector_common_parallel = [1, 1, 2, 16, 0, 0], vector_reduction = [0, 0, 0, 0, 3, 1]>, tensorc.vector_loop = 3 : i64}
//       CHECK:   linalg.elementwise <tanh> {tensorc.vector_loop = 3 : i64}

// -----
// They go by as many channels as stay in the first-level cache.
func.func @two_passes_of_a_pool(%x: tensor<1x64x18x10xf32>, %column: tensor<3x1xf32>, %t: tensor<1x64x16x10xf32>, %row: tensor<1x3xf32>, %y: tensor<1x64x16x8xf32>) -> tensor<1x64x16x8xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %down = linalg.pooling_nchw_max
      ins(%x, %column : tensor<1x64x18x10xf32>, tensor<3x1xf32>) outs(%t : tensor<1x64x16x10xf32>) -> tensor<1x64x16x10xf32>
  %across = linalg.pooling_nchw_max
      ins(%down, %row : tensor<1x64x16x10xf32>, tensor<1x3xf32>) outs(%y : tensor<1x64x16x8xf32>) -> tensor<1x64x16x8xf32>
  return %across : tensor<1x64x16x8xf32>
}
// CHECK-LABEL: func @two_passes_of_a_pool(
//       CHECK:   linalg.pooling_nchw_max {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 4, 16, 0, 0], vector_reduction = [0, 0, 0, 0, 3, 1]>, tensorc.vector_loop = 3 : i64}
//       CHECK:   linalg.pooling_nchw_max {lowering_config = #iree_cpu.lowering_config<cache_parallel = [0, 16, 0, 0, 0, 0], vector_common_parallel = [1, 1, 4, 16, 0, 0], vector_reduction = [0, 0, 0, 0, 1, 3]>, tensorc.vector_loop = 3 : i64}

// -----
// Three times six instructions are just unrolled. The body leaves few registers to the sums.
func.func @long_body_over_three_taps(%x: tensor<6x2050xf32>, %y: tensor<6x2048xf32>, %w: tensor<3xf32>) -> tensor<6x2048xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %total = linalg.generic {indexing_maps = [affine_map<(c, i, k) -> (c, i + k)>, affine_map<(c, i, k) -> (k)>, affine_map<(c, i, k) -> (c, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<6x2050xf32>, tensor<3xf32>) outs(%y : tensor<6x2048xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %p0 = arith.mulf %u, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %p3 = arith.mulf %p2, %u : f32
    %p4 = arith.mulf %p3, %u : f32
    %next = arith.addf %sum, %p4 : f32
    linalg.yield %next : f32
  } -> tensor<6x2048xf32>
  return %total : tensor<6x2048xf32>
}
// CHECK-LABEL: func @long_body_over_three_taps(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 16, 0], vector_reduction = [0, 0, 3]>, tensorc.vector_loop = 1 : i64}

// -----
// That leaves one vector to each.
func.func @two_results_and_a_long_body(%x: tensor<256x133xf32>, %y: tensor<256x129xf32>, %w: tensor<5xf32>) -> tensor<256x129xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver3"}>} {
  %total:2 = linalg.generic {indexing_maps = [affine_map<(c, i, k) -> (c, i + k)>, affine_map<(c, i, k) -> (k)>, affine_map<(c, i, k) -> (c, i)>, affine_map<(c, i, k) -> (c, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<256x133xf32>, tensor<5xf32>) outs(%y, %y : tensor<256x129xf32>, tensor<256x129xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32, %top: f32):
    %p0 = arith.mulf %u, %u : f32
    %p1 = arith.mulf %p0, %u : f32
    %p2 = arith.mulf %p1, %u : f32
    %next = arith.addf %sum, %p2 : f32
    %most = arith.maximumf %top, %u : f32
    linalg.yield %next, %most : f32, f32
  } -> (tensor<256x129xf32>, tensor<256x129xf32>)
  return %total#0 : tensor<256x129xf32>
}
// CHECK-LABEL: func @two_results_and_a_long_body(
//       CHECK:   linalg.generic
//  CHECK-SAME:     {lowering_config = #iree_cpu.lowering_config<distribution = [64, 0, 0], vector_common_parallel = [1, 8, 0], vector_reduction = [0, 0, 1]>, tensorc.vector_loop = 1 : i64}

// -----
// A tile of all 24 accumulators unrolls three taps, but would spill over four.
func.func @full_tile_unrolls_few_taps(%x3: tensor<1x8x1xf32>, %w3: tensor<3x1x64xf32>, %x4: tensor<1x9x1xf32>, %w4: tensor<4x1x64xf32>, %y: tensor<1x6x64xf32>)
    -> (tensor<1x6x64xf32>, tensor<1x6x64xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %r3 = linalg.conv_1d_nwc_wcf ins(%x3, %w3 : tensor<1x8x1xf32>, tensor<3x1x64xf32>) outs(%y : tensor<1x6x64xf32>) -> tensor<1x6x64xf32>
  %r4 = linalg.conv_1d_nwc_wcf ins(%x4, %w4 : tensor<1x9x1xf32>, tensor<4x1x64xf32>) outs(%y : tensor<1x6x64xf32>) -> tensor<1x6x64xf32>
  return %r3, %r4 : tensor<1x6x64xf32>, tensor<1x6x64xf32>
}
// CHECK-LABEL: func @full_tile_unrolls_few_taps(
//       CHECK:   vector_common_parallel = [1, 6, 64, 0, 0], vector_reduction = [0, 0, 0, 3, 1]
//       CHECK:   vector_common_parallel = [1, 6, 64, 0, 0], vector_reduction = [0, 0, 0, 1, 1]

// -----
// With four of them to spare, it unrolls four taps.
func.func @tile_with_spare_accumulators(%x: tensor<1x8x1xf32>, %w: tensor<4x1x64xf32>, %y: tensor<1x5x64xf32>) -> tensor<1x5x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %r = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x8x1xf32>, tensor<4x1x64xf32>) outs(%y : tensor<1x5x64xf32>) -> tensor<1x5x64xf32>
  return %r : tensor<1x5x64xf32>
}
// CHECK-LABEL: func @tile_with_spare_accumulators(
//       CHECK:   vector_common_parallel = [1, 5, 64, 0, 0], vector_reduction = [0, 0, 0, 4, 1]

// -----
// So does a tile that takes all of just 16.
func.func @full_tile_of_few_products(%x: tensor<1x7x1xf32>, %w: tensor<4x1x64xf32>, %y: tensor<1x4x64xf32>) -> tensor<1x4x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", vector_registers = 22}>} {
  %r = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x7x1xf32>, tensor<4x1x64xf32>) outs(%y : tensor<1x4x64xf32>) -> tensor<1x4x64xf32>
  return %r : tensor<1x4x64xf32>
}
// CHECK-LABEL: func @full_tile_of_few_products(
//       CHECK:   vector_common_parallel = [1, 4, 64, 0, 0], vector_reduction = [0, 0, 0, 4, 1]

// -----
// Only a pool narrows its tile for a row of unknown length.
func.func @open_row_of_another_window(%x: tensor<?xf32>, %w: tensor<3xf32>, %y: tensor<?xf32>) -> tensor<?xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<?xf32>, tensor<3xf32>) outs(%y : tensor<?xf32>) {
  ^bb0(%pixel: f32, %floor: f32, %most: f32):
    %is_low = arith.cmpf ogt, %floor, %pixel : f32
    %raised = arith.select %is_low, %floor, %pixel : f32
    %next = arith.maximumf %most, %raised : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @open_row_of_another_window(
//       CHECK:   vector_common_parallel = [128, 0]
