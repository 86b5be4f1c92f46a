// RUN: tensorc-opt --split-input-file --generalize-named-ops --pack-constants --evaluate-constants --select-schedule --mlir-print-local-scope %s | filecheck %s

// A task's channels are whole panels of the layer's weights, or a part of one.

// A third of a panel.
func.func @part_of_a_panel(%x: tensor<1x14x14x40xf32>, %f: tensor<5x5x240xf32>,
    %m: tensor<1x14x14x240xf32>, %y: tensor<1x14x14x240xf32>) -> tensor<1x14x14x240xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %w = arith.constant dense<0.5> : tensor<1x1x40x240xf32>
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
// CHECK-LABEL: func @part_of_a_panel(
//       CHECK:   d3 mod 48)
//       CHECK:   lowering_config<vector_common_parallel = [1, 1, 7, 48, 0, 0, 0]
//       CHECK:   lowering_config<distribution = [0, 0, 0, 16, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// Two vectors would straddle panels, so the next size is a whole one.
func.func @whole_panel(%x: tensor<1x7x7x96xf32>, %f: tensor<5x5x576xf32>,
    %m: tensor<1x7x7x576xf32>, %y: tensor<1x7x7x576xf32>) -> tensor<1x7x7x576xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %w = arith.constant dense<0.5> : tensor<1x1x96x576xf32>
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x7x7x96xf32>, tensor<1x1x96x576xf32>) outs(%m : tensor<1x7x7x576xf32>) -> tensor<1x7x7x576xf32>
  %image = tensor.pad %wide low[0, 2, 2, 0] high[0, 2, 2, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x7x7x576xf32> to tensor<1x11x11x576xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x11x11x576xf32>, tensor<5x5x576xf32>) outs(%y : tensor<1x7x7x576xf32>) -> tensor<1x7x7x576xf32>
  return %r : tensor<1x7x7x576xf32>
}
// CHECK-LABEL: func @whole_panel(
//       CHECK:   d3 mod 48)
//       CHECK:   lowering_config<vector_common_parallel = [1, 1, 7, 48, 0, 0, 0]
//       CHECK:   lowering_config<distribution = [0, 0, 0, 48, 0, 0], vector_common_parallel = [1, 1, 7, 16, 0, 0]

// -----
// The last task has half a vector, so the tile is as wide as a task.
func.func @rest_of_a_panel(%x: tensor<1x14x14x40xf32>, %f: tensor<5x5x120xf32>,
    %m: tensor<1x14x14x120xf32>, %y: tensor<1x14x14x120xf32>) -> tensor<1x14x14x120xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "znver4"}>} {
  %w = arith.constant dense<0.5> : tensor<1x1x40x120xf32>
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x14x14x40xf32>, tensor<1x1x40x120xf32>) outs(%m : tensor<1x14x14x120xf32>) -> tensor<1x14x14x120xf32>
  %image = tensor.pad %wide low[0, 2, 2, 0] high[0, 2, 2, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x14x14x120xf32> to tensor<1x18x18x120xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x18x18x120xf32>, tensor<5x5x120xf32>) outs(%y : tensor<1x14x14x120xf32>) -> tensor<1x14x14x120xf32>
  return %r : tensor<1x14x14x120xf32>
}
// CHECK-LABEL: func @rest_of_a_panel(
//       CHECK:   d3 mod 48)
//       CHECK:   lowering_config<vector_common_parallel = [1, 1, 7, 16, 0, 0, 0]
//       CHECK:   lowering_config<distribution = [0, 0, 0, 16, 0, 0], vector_common_parallel = [1, 1, 14, 16, 0, 0]

// -----
// This panel is less than a cache line, so each task takes at least two.
func.func @narrow_panels(%x: tensor<1x28x28x8xf32>, %f: tensor<3x3x60xf32>,
    %m: tensor<1x28x28x60xf32>, %y: tensor<1x28x28x60xf32>) -> tensor<1x28x28x60xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "neoverse-n1", task_nanoseconds = 0}>} {
  %w = arith.constant dense<0.5> : tensor<1x1x8x60xf32>
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x28x28x8xf32>, tensor<1x1x8x60xf32>) outs(%m : tensor<1x28x28x60xf32>) -> tensor<1x28x28x60xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x28x28x60xf32> to tensor<1x30x30x60xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x30x30x60xf32>, tensor<3x3x60xf32>) outs(%y : tensor<1x28x28x60xf32>) -> tensor<1x28x28x60xf32>
  return %r : tensor<1x28x28x60xf32>
}
// CHECK-LABEL: func @narrow_panels(
//       CHECK:   d3 mod 12)
//       CHECK:   lowering_config<vector_common_parallel = [1, 1, 7, 12, 0, 0, 0]
//       CHECK:   lowering_config<distribution = [0, 7, 0, 24, 0, 0], vector_common_parallel = [1, 1, 14, 4, 0, 0]
