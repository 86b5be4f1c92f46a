// RUN: tensorc-opt --split-input-file --select-schedule --mlir-print-local-scope %s | filecheck %s

// The tasks of a depthwise convolution that compute their own part of its padded image.

// Channels are split first, since that repeats nothing. A task takes at least a cache line of them.
func.func @by_channels(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<5x5x240xf32>,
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
// CHECK-LABEL: func @by_channels(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 32, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0, 32, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// On AVX2 that is two vectors.
func.func @by_channels_on_avx2(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<5x5x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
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
// CHECK-LABEL: func @by_channels_on_avx2(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 5, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0, 16, 0, 0], vector_common_parallel = [1, 1, 7, 8, 0, 0]

// -----
// Short tasks take more channels.
func.func @wide_tasks_of_small_image(%x: tensor<1x7x7x8xf32>, %w: tensor<1x1x8x576xf32>, %f: tensor<3x3x576xf32>,
    %m: tensor<1x7x7x576xf32>, %y: tensor<1x7x7x576xf32>) -> tensor<1x7x7x576xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x7x7x8xf32>, tensor<1x1x8x576xf32>) outs(%m : tensor<1x7x7x576xf32>) -> tensor<1x7x7x576xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x7x7x576xf32> to tensor<1x9x9x576xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x9x9x576xf32>, tensor<3x3x576xf32>) outs(%y : tensor<1x7x7x576xf32>) -> tensor<1x7x7x576xf32>
  return %r : tensor<1x7x7x576xf32>
}
// CHECK-LABEL: func @wide_tasks_of_small_image(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 48, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0, 80, 0, 0], vector_common_parallel = [1, 1, 7, 16, 0, 0]

// -----
// The last task has half a vector.
func.func @channels_with_rest(%x: tensor<1x28x28x24xf32>, %w: tensor<1x1x24x88xf32>, %f: tensor<3x3x88xf32>,
    %m: tensor<1x28x28x88xf32>, %y: tensor<1x28x28x88xf32>) -> tensor<1x28x28x88xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x24xf32>, tensor<1x1x24x88xf32>) outs(%m : tensor<1x28x28x88xf32>) -> tensor<1x28x28x88xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x88xf32> to tensor<1x30x30x88xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x30x30x88xf32>, tensor<3x3x88xf32>) outs(%y : tensor<1x28x28x88xf32>) -> tensor<1x28x28x88xf32>
  return %r : tensor<1x28x28x88xf32>
}
// CHECK-LABEL: func @channels_with_rest(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 32, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 32, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// With one vector of channels, the tasks are strips. The layer has rows of unknown number, so its tile lies along them.
func.func @by_strips(%x: tensor<1x112x112x16xf32>, %w: tensor<1x1x16x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x112x112x16xf32>, %y: tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x112x112x16xf32>, tensor<1x1x16x16xf32>) outs(%m : tensor<1x112x112x16xf32>) -> tensor<1x112x112x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x112x112x16xf32> to tensor<1x114x114x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<2> : tensor<2xi64>}
      ins(%image, %f : tensor<1x114x114x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  return %r : tensor<1x56x56x16xf32>
}
// CHECK-LABEL: func @by_strips(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 4, 0, 0, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// Half of what a task may hold bounds its image.
func.func @strips_that_fit(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 36864}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @strips_that_fit(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 16, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// With two bytes less, that image no longer fits, and thinner strips repeat too much.
func.func @strips_that_just_miss(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 36862}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @strips_that_just_miss(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// The last column is never read, but the rows still have one length.
func.func @unread_column(%x: tensor<1x64x48x16xf32>, %w: tensor<1x1x16x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x64x48x16xf32>, %y: tensor<1x16x12x16xf32>) -> tensor<1x16x12x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", task_nanoseconds = 30000}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x64x48x16xf32>, tensor<1x1x16x16xf32>) outs(%m : tensor<1x64x48x16xf32>) -> tensor<1x64x48x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x64x48x16xf32> to tensor<1x66x50x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<4> : tensor<2xi64>}
      ins(%image, %f : tensor<1x66x50x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x16x12x16xf32>) -> tensor<1x16x12x16xf32>
  return %r : tensor<1x16x12x16xf32>
}
// CHECK-LABEL: func @unread_column(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 4, 0, 0, 0, 0], vector_common_parallel = [1, 1, 6, 16, 0, 0]

// -----
// A tile of 8 of these 16 rows would leave a tail in both strips, so the layer takes its tile along them.
func.func @ragged_rows(%x: tensor<1x28x28x16xf32>, %w: tensor<1x1x16x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x28x28x16xf32>, %y: tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 131072, task_nanoseconds = 200000}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x16xf32>, tensor<1x1x16x16xf32>) outs(%m : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x16xf32> to tensor<1x30x30x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x30x30x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  return %r : tensor<1x28x28x16xf32>
}
// CHECK-LABEL: func @ragged_rows(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 14, 0, 0, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// The rows that these strips repeat cost a little less than the image would to store and load.
func.func @costly_layer(%x: tensor<1x28x28x19xf32>, %w: tensor<1x1x19x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x28x28x16xf32>, %y: tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 49152}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x19xf32>, tensor<1x1x19x16xf32>) outs(%m : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x16xf32> to tensor<1x30x30x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x30x30x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  return %r : tensor<1x28x28x16xf32>
}
// CHECK-LABEL: func @costly_layer(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 4, 0, 0, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// These cost a little more.
func.func @keeps_costlier_layer(%x: tensor<1x28x28x20xf32>, %w: tensor<1x1x20x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x28x28x16xf32>, %y: tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 49152}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x20xf32>, tensor<1x1x20x16xf32>) outs(%m : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x16xf32> to tensor<1x30x30x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x30x30x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  return %r : tensor<1x28x28x16xf32>
}
// CHECK-LABEL: func @keeps_costlier_layer(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// So does an epilogue, which is never stored apart from its layer.
func.func @keeps_layer_with_epilogue(%x: tensor<1x28x28x19xf32>, %w: tensor<1x1x19x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x28x28x16xf32>, %y: tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 49152}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x19xf32>, tensor<1x1x19x16xf32>) outs(%m : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  %negated = linalg.negf ins(%wide : tensor<1x28x28x16xf32>) outs(%m : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  %image = tensor.pad %negated low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x16xf32> to tensor<1x30x30x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x30x30x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  return %r : tensor<1x28x28x16xf32>
}
// CHECK-LABEL: func @keeps_layer_with_epilogue(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// Each image has its own tasks.
func.func @batch(%x: tensor<?x14x14x40xf32>, %w: tensor<1x1x40x64xf32>, %f: tensor<3x3x64xf32>,
    %m: tensor<?x14x14x64xf32>, %y: tensor<?x14x14x64xf32>) -> tensor<?x14x14x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<?x14x14x40xf32>, tensor<1x1x40x64xf32>) outs(%m : tensor<?x14x14x64xf32>) -> tensor<?x14x14x64xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<?x14x14x64xf32> to tensor<?x16x16x64xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<?x16x16x64xf32>, tensor<3x3x64xf32>) outs(%y : tensor<?x14x14x64xf32>) -> tensor<?x14x14x64xf32>
  return %r : tensor<?x14x14x64xf32>
}
// CHECK-LABEL: func @batch(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 32, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [1, 0, 0, 32, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// The sum needs all rows.
func.func @pooled(%x: tensor<1x28x28x24xf32>, %w: tensor<1x1x24x88xf32>, %f: tensor<3x3x88xf32>,
    %m: tensor<1x28x28x88xf32>, %y: tensor<1x28x28x88xf32>, %s: tensor<1x88xf32>) -> tensor<1x88xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x24xf32>, tensor<1x1x24x88xf32>) outs(%m : tensor<1x28x28x88xf32>) -> tensor<1x28x28x88xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x88xf32> to tensor<1x30x30x88xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x30x30x88xf32>, tensor<3x3x88xf32>) outs(%y : tensor<1x28x28x88xf32>) -> tensor<1x28x28x88xf32>
  %sum = linalg.reduce {arith.addf} ins(%r : tensor<1x28x28x88xf32>) outs(%s : tensor<1x88xf32>) dimensions = [1, 2]
  return %sum : tensor<1x88xf32>
}
// CHECK-LABEL: func @pooled(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0, 16, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// Both layers run in the strips.
func.func @two_layers(%x: tensor<1x56x56x16xf32>, %w: tensor<1x1x16x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x56x56x16xf32>, %y: tensor<1x56x56x16xf32>, %v: tensor<1x1x16x16xf32>, %s: tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %in = linalg.conv_2d_nhwc_hwcf ins(%x, %v : tensor<1x56x56x16xf32>, tensor<1x1x16x16xf32>) outs(%s : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  %wide = linalg.conv_2d_nhwc_hwcf ins(%in, %w : tensor<1x56x56x16xf32>, tensor<1x1x16x16xf32>) outs(%m : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x56x56x16xf32> to tensor<1x58x58x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x58x58x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  return %r : tensor<1x56x56x16xf32>
}
// CHECK-LABEL: func @two_layers(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8, 16, 0, 0, 0]
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 0, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// A strip is in the cache already, so its layers get no blocks, which would each pad their own part of an input.
func.func @two_layers_without_blocks(%x: tensor<1x56x56x16xf32>, %w: tensor<1x1x16x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x56x56x16xf32>, %y: tensor<1x56x56x16xf32>, %v: tensor<1x1x16x16xf32>, %s: tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %zero = arith.constant 0.0 : f32
  %in = linalg.conv_2d_nhwc_hwcf ins(%x, %v : tensor<1x56x56x16xf32>, tensor<1x1x16x16xf32>) outs(%s : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  %wide = linalg.conv_2d_nhwc_hwcf ins(%in, %w : tensor<1x56x56x16xf32>, tensor<1x1x16x16xf32>) outs(%m : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x56x56x16xf32> to tensor<1x58x58x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x58x58x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  return %r : tensor<1x56x56x16xf32>
}
// CHECK-LABEL: func @two_layers_without_blocks(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 6, 16, 0, 0, 0]
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 6, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 0, 0, 0], vector_common_parallel = [1, 1, 8, 8, 0, 0]

// -----
// The convolution keeps its epilogue in its registers, and the sum reads what that stores.
func.func @epilogue_before_pool(%x: tensor<1x14x14x24xf32>, %w: tensor<1x1x24x96xf32>, %f: tensor<3x3x96xf32>,
    %m: tensor<1x14x14x96xf32>, %y: tensor<1x14x14x96xf32>, %s: tensor<1x96xf32>) -> tensor<1x96xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x24xf32>, tensor<1x1x24x96xf32>) outs(%m : tensor<1x14x14x96xf32>) -> tensor<1x14x14x96xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x96xf32> to tensor<1x16x16x96xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x96xf32>, tensor<3x3x96xf32>) outs(%y : tensor<1x14x14x96xf32>) -> tensor<1x14x14x96xf32>
  %negated = linalg.negf ins(%r : tensor<1x14x14x96xf32>) outs(%y : tensor<1x14x14x96xf32>) -> tensor<1x14x14x96xf32>
  %sum = linalg.reduce {arith.addf} ins(%negated : tensor<1x14x14x96xf32>) outs(%s : tensor<1x96xf32>) dimensions = [1, 2]
  return %sum : tensor<1x96xf32>
}
// CHECK-LABEL: func @epilogue_before_pool(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0, 16, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]
//       CHECK:   linalg.elementwise <negf> {tensorc.vector_loop = 3 : i64}

// -----
// Given tasks are kept.
func.func @given_tasks(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 80, 0, 0]>}
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @given_tasks(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 7, 48, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 80, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// Only strips fit, and they would repeat too much of this long sum.
func.func @keeps_costly_layer(%x: tensor<1x28x28x512xf32>, %w: tensor<1x1x512x16xf32>, %f: tensor<7x7x16xf32>,
    %m: tensor<1x28x28x16xf32>, %y: tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 131072}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x512xf32>, tensor<1x1x512x16xf32>) outs(%m : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  %image = tensor.pad %wide low[0, 3, 3, 0] high[0, 3, 3, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x16xf32> to tensor<1x34x34x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x34x34x16xf32>, tensor<7x7x16xf32>) outs(%y : tensor<1x28x28x16xf32>) -> tensor<1x28x28x16xf32>
  return %r : tensor<1x28x28x16xf32>
}
// CHECK-LABEL: func @keeps_costly_layer(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// Not even one row fits.
func.func @keeps_wide_rows(%x: tensor<1x8x64x8xf32>, %w: tensor<1x1x8x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x8x64x16xf32>, %y: tensor<1x8x64x16xf32>) -> tensor<1x8x64x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 32768}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x8x64x8xf32>, tensor<1x1x8x16xf32>) outs(%m : tensor<1x8x64x16xf32>) -> tensor<1x8x64x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x8x64x16xf32> to tensor<1x10x66x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x10x66x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x8x64x16xf32>) -> tensor<1x8x64x16xf32>
  return %r : tensor<1x8x64x16xf32>
}
// CHECK-LABEL: func @keeps_wide_rows(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// One task is enough.
func.func @keeps_tiny_image(%x: tensor<1x4x4x4xf32>, %w: tensor<1x1x4x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x4x4x16xf32>, %y: tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x4xf32>, tensor<1x1x4x16xf32>) outs(%m : tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x4x4x16xf32> to tensor<1x6x6x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x6x6x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32>
  return %r : tensor<1x4x4x16xf32>
}
// CHECK-LABEL: func @keeps_tiny_image(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// The layer has tasks of its own.
func.func @keeps_layer_with_given_tasks(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 0, 0, 0, 0]>}
      ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_layer_with_given_tasks(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// The layer is needed whole.
func.func @keeps_returned_layer(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> (tensor<1x14x14x240xf32>, tensor<1x14x14x240xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r, %wide : tensor<1x14x14x240xf32>, tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_returned_layer(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// So is the pad.
func.func @keeps_returned_pad(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> (tensor<1x14x14x240xf32>, tensor<1x16x16x240xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r, %image : tensor<1x14x14x240xf32>, tensor<1x16x16x240xf32>
}
// CHECK-LABEL: func @keeps_returned_pad(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// Its copy is wanted.
func.func @keeps_nofold_pad(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide nofold low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_nofold_pad(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// Nothing says how large a task would be.
func.func @keeps_dynamic_height(%x: tensor<1x?x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x?x14x240xf32>, %y: tensor<1x?x14x240xf32>) -> tensor<1x?x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x?x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x?x14x240xf32>) -> tensor<1x?x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x?x14x240xf32> to tensor<1x?x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x?x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x?x14x240xf32>) -> tensor<1x?x14x240xf32>
  return %r : tensor<1x?x14x240xf32>
}
// CHECK-LABEL: func @keeps_dynamic_height(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// The padding depends on the position.
func.func @keeps_computed_padding(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    %row = arith.index_cast %i : index to i32
    %number = arith.sitofp %row : i32 to f32
    tensor.yield %number : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_computed_padding(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// A pool is no convolution.
func.func @keeps_pool(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.pooling_nhwc_sum
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_pool(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// A plain convolution does enough with its image to repay storing it.
func.func @keeps_plain_convolution(%x: tensor<1x56x56x4xf32>, %w: tensor<1x1x4x16xf32>, %f: tensor<3x3x16x16xf32>,
    %m: tensor<1x56x56x16xf32>, %y: tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x56x56x4xf32>, tensor<1x1x4x16xf32>) outs(%m : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x56x56x16xf32> to tensor<1x58x58x16xf32>
  %r = linalg.conv_2d_nhwc_hwcf
      ins(%image, %f : tensor<1x58x58x16xf32>, tensor<3x3x16x16xf32>) outs(%y : tensor<1x56x56x16xf32>) -> tensor<1x56x56x16xf32>
  return %r : tensor<1x56x56x16xf32>
}
// CHECK-LABEL: func @keeps_plain_convolution(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// The lanes would run along the rows.
func.func @keeps_channels_first(%x: tensor<1x40x14x14xf32>, %w: tensor<240x40x1x1xf32>, %f: tensor<240x3x3xf32>,
    %m: tensor<1x240x14x14xf32>, %y: tensor<1x240x14x14xf32>) -> tensor<1x240x14x14xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x40x14x14xf32>, tensor<240x40x1x1xf32>) outs(%m : tensor<1x240x14x14xf32>) -> tensor<1x240x14x14xf32>
  %image = tensor.pad %wide low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x240x14x14xf32> to tensor<1x240x16x16xf32>
  %r = linalg.depthwise_conv_2d_nchw_chw
      ins(%image, %f : tensor<1x240x16x16xf32>, tensor<240x3x3xf32>) outs(%y : tensor<1x240x14x14xf32>) -> tensor<1x240x14x14xf32>
  return %r : tensor<1x240x14x14xf32>
}
// CHECK-LABEL: func @keeps_channels_first(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// An elementwise op is no layer.
func.func @keeps_elementwise_producer(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<3x3x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.negf ins(%m : tensor<1x14x14x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x16x16x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf32>, tensor<3x3x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_elementwise_producer(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// Eight parts of these rows come to six each.
func.func @rows_with_rest(%x: tensor<1x45x56x16xf32>, %w: tensor<1x1x16x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x45x56x16xf32>, %y: tensor<1x45x56x16xf32>) -> tensor<1x45x56x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x45x56x16xf32>, tensor<1x1x16x16xf32>) outs(%m : tensor<1x45x56x16xf32>) -> tensor<1x45x56x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x45x56x16xf32> to tensor<1x47x58x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x47x58x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x45x56x16xf32>) -> tensor<1x45x56x16xf32>
  return %r : tensor<1x45x56x16xf32>
}
// CHECK-LABEL: func @rows_with_rest(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 6, 0, 0, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// Only single rows fit.
func.func @single_rows(%x: tensor<1x6x64x2xf32>, %w: tensor<1x1x2x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x6x64x16xf32>, %y: tensor<1x2x22x16xf32>) -> tensor<1x2x22x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4", l2_cache_size = 65536}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x64x2xf32>, tensor<1x1x2x16xf32>) outs(%m : tensor<1x6x64x16xf32>) -> tensor<1x6x64x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x6x64x16xf32> to tensor<1x8x66x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<3> : tensor<2xi64>}
      ins(%image, %f : tensor<1x8x66x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x2x22x16xf32>) -> tensor<1x2x22x16xf32>
  return %r : tensor<1x2x22x16xf32>
}
// CHECK-LABEL: func @single_rows(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 8, 16, 0, 0, 0]
//       CHECK:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 1, 0, 0, 0, 0], vector_common_parallel = [1, 1, 8, 16, 0, 0]

// -----
// The model is for f32.
func.func @keeps_f64(%x: tensor<1x14x14x40xf64>, %w: tensor<1x1x40x240xf64>, %f: tensor<3x3x240xf64>,
    %m: tensor<1x14x14x240xf64>, %y: tensor<1x14x14x240xf64>) -> tensor<1x14x14x240xf64>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f64
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf64>, tensor<1x1x40x240xf64>) outs(%m : tensor<1x14x14x240xf64>) -> tensor<1x14x14x240xf64>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f64
  } : tensor<1x14x14x240xf64> to tensor<1x16x16x240xf64>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x16x16x240xf64>, tensor<3x3x240xf64>) outs(%y : tensor<1x14x14x240xf64>) -> tensor<1x14x14x240xf64>
  return %r : tensor<1x14x14x240xf64>
}
// CHECK-LABEL: func @keeps_f64(
//       CHECK:   tensor.pad
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   return

// -----
// Stored, so large a result would have its product's rows prefetched. Here it stays in scratch.
func.func @no_prefetch_for_scratch(%x: tensor<28x28x32xf32>, %w: tensor<32x64xf32>, %f: tensor<3x3x64xf32>, %m: tensor<28x28x64xf32>,
    %zero: f32) -> tensor<28x28x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
  %wide = linalg.contract indexing_maps = [affine_map<(i, j, c, k) -> (i, j, k)>, affine_map<(i, j, c, k) -> (k, c)>, affine_map<(i, j, c, k) -> (i, j, c)>]
      ins(%x, %w : tensor<28x28x32xf32>, tensor<32x64xf32>) outs(%m : tensor<28x28x64xf32>) -> tensor<28x28x64xf32>
  %image = tensor.pad %wide low[1, 1, 0] high[1, 1, 0] {
  ^bb0(%i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<28x28x64xf32> to tensor<30x30x64xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, c, a, b) -> (i + a, j + b, c)>, affine_map<(i, j, c, a, b) -> (a, b, c)>, affine_map<(i, j, c, a, b) -> (i, j, c)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%image, %f : tensor<30x30x64xf32>, tensor<3x3x64xf32>) outs(%m : tensor<28x28x64xf32>) {
  ^bb0(%pixel: f32, %tap: f32, %sum: f32):
    %product = arith.mulf %pixel, %tap : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<28x28x64xf32>
  return %r : tensor<28x28x64xf32>
}
// CHECK-LABEL: func @no_prefetch_for_scratch(
//   CHECK-NOT:   tensorc.prefetch
//       CHECK:   tensorc.recomputed

// -----
// Strips are for images.
func.func @keeps_one_axis(%x: tensor<1x196x40xf32>, %w: tensor<1x40x240xf32>, %f: tensor<5x240xf32>,
    %m: tensor<1x196x240xf32>, %y: tensor<1x196x240xf32>) -> tensor<1x196x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x196x40xf32>, tensor<1x40x240xf32>) outs(%m : tensor<1x196x240xf32>) -> tensor<1x196x240xf32>
  %image = tensor.pad %wide low[0, 2, 0] high[0, 2, 0] {
  ^bb0(%n: index, %i: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x196x240xf32> to tensor<1x200x240xf32>
  %r = linalg.depthwise_conv_1d_nwc_wc
      ins(%image, %f : tensor<1x200x240xf32>, tensor<5x240xf32>) outs(%y : tensor<1x196x240xf32>) -> tensor<1x196x240xf32>
  return %r : tensor<1x196x240xf32>
}
// CHECK-LABEL: func @keeps_one_axis(
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_1d_nwc_wc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 98, 120, 0]

// -----
func.func @keeps_convolution_in_a_task(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<5x5x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %all = scf.forall (%task) in (1) shared_outs(%out = %y) -> tensor<1x14x14x240xf32> {
    %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    %image = tensor.pad %wide low[0, 2, 2, 0] high[0, 2, 2, 0] {
    ^bb0(%n: index, %i: index, %j: index, %c: index):
      tensor.yield %zero : f32
    } : tensor<1x14x14x240xf32> to tensor<1x18x18x240xf32>
    %r = linalg.depthwise_conv_2d_nhwc_hwc
        ins(%image, %f : tensor<1x18x18x240xf32>, tensor<5x5x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %r into %out[%task, 0, 0, 0] [1, 14, 14, 240] [1, 1, 1, 1] : tensor<1x14x14x240xf32> into tensor<1x14x14x240xf32>
    }
  }
  return %all : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_convolution_in_a_task(
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<vector_common_parallel

// -----
func.func @keeps_layers_where_one_has_given_tasks(%x: tensor<1x14x14x40xf32>, %w: tensor<1x1x40x240xf32>, %f: tensor<5x5x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 0, 0, 0, 0]>}
      ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %negated = linalg.negf ins(%wide : tensor<1x14x14x240xf32>) outs(%m : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  %image = tensor.pad %negated low[0, 2, 2, 0] high[0, 2, 2, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x240xf32> to tensor<1x18x18x240xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x18x18x240xf32>, tensor<5x5x240xf32>) outs(%y : tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
  return %r : tensor<1x14x14x240xf32>
}
// CHECK-LABEL: func @keeps_layers_where_one_has_given_tasks(
//   CHECK-NOT:   tensorc.recomputed
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc {lowering_config = #iree_cpu.lowering_config<distribution = [0, 7, 0, 48, 0, 0]
