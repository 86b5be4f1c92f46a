// RUN: tensorc-opt --split-input-file --form-dispatches --mlir-print-local-scope %s | filecheck %s

// Depthwise convolutions with the layers around them, and gates.

// The image is computed by the tasks that read it.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @takes_layer(%x: tensor<1x8x8x4xf32>, %w: tensor<1x1x4x32xf32>, %f: tensor<3x3x32xf32>,
    %m: tensor<1x8x8x32xf32>, %y: tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x8x8x4xf32>, tensor<1x1x4x32xf32>) outs(%m : tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x8x8x32xf32> to tensor<1x10x10x32xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x10x10x32xf32>, tensor<3x3x32xf32>) outs(%y : tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32>
  return %r : tensor<1x8x8x32xf32>
}
}
// CHECK-LABEL: func @takes_layer(
//       CHECK: func private @takes_layer_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc

// -----
// Tasks that have all positions of their channels take the pool in too.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @takes_pool(%x: tensor<1x4x4x4xf32>, %w: tensor<1x1x4x64xf32>, %f: tensor<3x3x64xf32>,
    %m: tensor<1x4x4x64xf32>, %y: tensor<1x4x4x64xf32>, %s: tensor<1x64xf32>) -> tensor<1x64xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x4xf32>, tensor<1x1x4x64xf32>) outs(%m : tensor<1x4x4x64xf32>) -> tensor<1x4x4x64xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x4x4x64xf32> to tensor<1x6x6x64xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x6x6x64xf32>, tensor<3x3x64xf32>) outs(%y : tensor<1x4x4x64xf32>) -> tensor<1x4x4x64xf32>
  %sum = linalg.reduce {arith.addf} ins(%r : tensor<1x4x4x64xf32>) outs(%s : tensor<1x64xf32>) dimensions = [1, 2]
  return %sum : tensor<1x64xf32>
}
}
// CHECK-LABEL: func @takes_pool(
//       CHECK: func private @takes_pool_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc
//   CHECK-NOT:   func private
//       CHECK:   linalg.reduce

// -----
// An epilogue between them changes nothing.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @takes_pool_after_epilogue(%x: tensor<1x4x4x4xf32>, %w: tensor<1x1x4x64xf32>, %f: tensor<3x3x64xf32>,
    %m: tensor<1x4x4x64xf32>, %y: tensor<1x4x4x64xf32>, %s: tensor<1x64xf32>) -> tensor<1x64xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x4xf32>, tensor<1x1x4x64xf32>) outs(%m : tensor<1x4x4x64xf32>) -> tensor<1x4x4x64xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x4x4x64xf32> to tensor<1x6x6x64xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x6x6x64xf32>, tensor<3x3x64xf32>) outs(%y : tensor<1x4x4x64xf32>) -> tensor<1x4x4x64xf32>
  %negated = linalg.negf ins(%r : tensor<1x4x4x64xf32>) outs(%y : tensor<1x4x4x64xf32>) -> tensor<1x4x4x64xf32>
  %sum = linalg.reduce {arith.addf} ins(%negated : tensor<1x4x4x64xf32>) outs(%s : tensor<1x64xf32>) dimensions = [1, 2]
  return %sum : tensor<1x64xf32>
}
}
// CHECK-LABEL: func @takes_pool_after_epilogue(
//       CHECK: func private @takes_pool_after_epilogue_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc
//   CHECK-NOT:   func private
//       CHECK:   linalg.elementwise
//   CHECK-NOT:   func private
//       CHECK:   linalg.reduce

// -----
// These are strips, so the pool stays apart.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @pool_after_strips(%x: tensor<1x48x24x2xf32>, %w: tensor<1x1x2x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x48x24x16xf32>, %y: tensor<1x48x24x16xf32>, %s: tensor<1x16xf32>) -> tensor<1x16xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x48x24x2xf32>, tensor<1x1x2x16xf32>) outs(%m : tensor<1x48x24x16xf32>) -> tensor<1x48x24x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x48x24x16xf32> to tensor<1x50x26x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x50x26x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x48x24x16xf32>) -> tensor<1x48x24x16xf32>
  // expected-decline {{a depthwise convolution would give up a loop that its tasks are cut along}}
  %sum = linalg.reduce {arith.addf} ins(%r : tensor<1x48x24x16xf32>) outs(%s : tensor<1x16xf32>) dimensions = [1, 2]
  return %sum : tensor<1x16xf32>
}
}
// CHECK-LABEL: func @pool_after_strips(
//       CHECK: func private @pool_after_strips_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc
//       CHECK: func private @pool_after_strips_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.reduce

// -----
// In strips, a second layer saves more than its rows cost.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @takes_two_layers(%x: tensor<1x32x4x4xf32>, %w: tensor<1x1x4x4xf32>, %f: tensor<3x3x4xf32>,
    %m: tensor<1x32x4x4xf32>, %y: tensor<1x32x4x4xf32>, %v: tensor<1x1x4x4xf32>, %s: tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %in = linalg.conv_2d_nhwc_hwcf ins(%x, %v : tensor<1x32x4x4xf32>, tensor<1x1x4x4xf32>) outs(%s : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
  %wide = linalg.conv_2d_nhwc_hwcf ins(%in, %w : tensor<1x32x4x4xf32>, tensor<1x1x4x4xf32>) outs(%m : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x32x4x4xf32> to tensor<1x34x6x4xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x34x6x4xf32>, tensor<3x3x4xf32>) outs(%y : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
  return %r : tensor<1x32x4x4xf32>
}
}
// CHECK-LABEL: func @takes_two_layers(
//       CHECK: func private @takes_two_layers_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc

// -----
// Each task of channels would compute all of the first layer.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @leaves_shared_layer(%x: tensor<1x4x4x16xf32>, %w: tensor<1x1x16x128xf32>, %f: tensor<3x3x128xf32>,
    %m: tensor<1x4x4x128xf32>, %y: tensor<1x4x4x128xf32>, %v: tensor<1x1x16x16xf32>, %s: tensor<1x4x4x16xf32>) -> tensor<1x4x4x128xf32> {
  %zero = arith.constant 0.0 : f32
  %in = linalg.conv_2d_nhwc_hwcf ins(%x, %v : tensor<1x4x4x16xf32>, tensor<1x1x16x16xf32>) outs(%s : tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32>
  %wide = linalg.conv_2d_nhwc_hwcf ins(%in, %w : tensor<1x4x4x16xf32>, tensor<1x1x16x128xf32>) outs(%m : tensor<1x4x4x128xf32>) -> tensor<1x4x4x128xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x4x4x128xf32> to tensor<1x6x6x128xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x6x6x128xf32>, tensor<3x3x128xf32>) outs(%y : tensor<1x4x4x128xf32>) -> tensor<1x4x4x128xf32>
  return %r : tensor<1x4x4x128xf32>
}
}
// CHECK-LABEL: func @leaves_shared_layer(
//       CHECK: func private @leaves_shared_layer_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//       CHECK: func private @leaves_shared_layer_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc

// -----
// One task is enough, so nothing would be saved.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
func.func @keeps_tiny_image(%x: tensor<1x4x4x4xf32>, %w: tensor<1x1x4x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x4x4x16xf32>, %y: tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32> {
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
}
// CHECK-LABEL: func @keeps_tiny_image(
//       CHECK: func private @keeps_tiny_image_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//       CHECK: func private @keeps_tiny_image_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc

// -----
// The layer is needed whole.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @keeps_returned_layer(%x: tensor<1x8x8x4xf32>, %w: tensor<1x1x4x32xf32>, %f: tensor<3x3x32xf32>,
    %m: tensor<1x8x8x32xf32>, %y: tensor<1x8x8x32xf32>) -> (tensor<1x8x8x32xf32>, tensor<1x8x8x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x8x8x4xf32>, tensor<1x1x4x32xf32>) outs(%m : tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x8x8x32xf32> to tensor<1x10x10x32xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x10x10x32xf32>, tensor<3x3x32xf32>) outs(%y : tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32>
  return %r, %wide : tensor<1x8x8x32xf32>, tensor<1x8x8x32xf32>
}
}
// CHECK-LABEL: func @keeps_returned_layer(
//       CHECK: func private @keeps_returned_layer_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//       CHECK: func private @keeps_returned_layer_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc

// -----
// The gated tensor is never stored.
func.func @gate_goes_with_next_layer(%s: tensor<1x2xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %u: tensor<4x2xf32>, %y: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  // expected-decline {{the layer that it gates computes it, so that it is never stored}}
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %v : tensor<32x4xf32>, tensor<4x2xf32>) outs(%y : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @gate_goes_with_next_layer(
//       CHECK: func private @gate_goes_with_next_layer_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//       CHECK: func private @gate_goes_with_next_layer_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul

// -----
// This one is too costly to compute again.
func.func @costly_gate(%s: tensor<1x2xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %u: tensor<4x2xf32>, %y: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %t = math.tanh %a : f32
    %p = arith.mulf %t, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %v : tensor<32x4xf32>, tensor<4x2xf32>) outs(%y : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @costly_gate(
//       CHECK: func private @costly_gate_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//       CHECK: func private @costly_gate_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul

// -----
// Only what a layer gives is a gate.
func.func @factor_from_plain_product(%s: tensor<1x2xf32>, %t: tensor<2x4xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %u: tensor<4x2xf32>, %y: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %gate = linalg.matmul ins(%s, %t : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %v : tensor<32x4xf32>, tensor<4x2xf32>) outs(%y : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @factor_from_plain_product(
//       CHECK: func private @factor_from_plain_product_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//       CHECK: func private @factor_from_plain_product_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul

// -----
// A product of two arguments is no layer.
func.func @gate_of_plain_product(%s: tensor<1x2xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %u: tensor<4x2xf32>, %y: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %u : tensor<32x4xf32>, tensor<4x2xf32>) outs(%y : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @gate_of_plain_product(
//       CHECK: func private @gate_of_plain_product_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//       CHECK: func private @gate_of_plain_product_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul

// -----
// An epilogue leaves the strips as they are.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @pool_after_strips_and_epilogue(%x: tensor<1x32x4x2xf32>, %w: tensor<1x1x2x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x32x4x16xf32>, %y: tensor<1x32x4x16xf32>, %s: tensor<1x16xf32>) -> tensor<1x16xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x32x4x2xf32>, tensor<1x1x2x16xf32>) outs(%m : tensor<1x32x4x16xf32>) -> tensor<1x32x4x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x32x4x16xf32> to tensor<1x34x6x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x34x6x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x32x4x16xf32>) -> tensor<1x32x4x16xf32>
  %negated = linalg.negf ins(%r : tensor<1x32x4x16xf32>) outs(%y : tensor<1x32x4x16xf32>) -> tensor<1x32x4x16xf32>
  // expected-decline {{a depthwise convolution would give up a loop that its tasks are cut along}}
  %sum = linalg.reduce {arith.addf} ins(%negated : tensor<1x32x4x16xf32>) outs(%s : tensor<1x16xf32>) dimensions = [1, 2]
  return %sum : tensor<1x16xf32>
}
}
// CHECK-LABEL: func @pool_after_strips_and_epilogue(
//       CHECK: func private @pool_after_strips_and_epilogue_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc
//   CHECK-NOT:   func private
//       CHECK:   linalg.elementwise
//       CHECK: func private @pool_after_strips_and_epilogue_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.reduce

// -----
// So does what computes the first sums.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @pool_after_strips_with_a_bias(%x: tensor<1x32x4x2xf32>, %w: tensor<1x1x2x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x32x4x16xf32>, %y: tensor<1x32x4x16xf32>, %b: tensor<16xf32>, %s: tensor<1x16xf32>) -> tensor<1x16xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x32x4x2xf32>, tensor<1x1x2x16xf32>) outs(%m : tensor<1x32x4x16xf32>) -> tensor<1x32x4x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x32x4x16xf32> to tensor<1x34x6x16xf32>
  %bias = linalg.broadcast ins(%b : tensor<16xf32>) outs(%y : tensor<1x32x4x16xf32>) dimensions = [0, 1, 2]
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x34x6x16xf32>, tensor<3x3x16xf32>) outs(%bias : tensor<1x32x4x16xf32>) -> tensor<1x32x4x16xf32>
  // expected-decline {{a depthwise convolution would give up a loop that its tasks are cut along}}
  %sum = linalg.reduce {arith.addf} ins(%r : tensor<1x32x4x16xf32>) outs(%s : tensor<1x16xf32>) dimensions = [1, 2]
  return %sum : tensor<1x16xf32>
}
}
// CHECK-LABEL: func @pool_after_strips_with_a_bias(
//       CHECK: func private @pool_after_strips_with_a_bias_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.broadcast
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc
//       CHECK: func private @pool_after_strips_with_a_bias_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.reduce

// -----
// Both sides would give up a loop here.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @two_pools_in_one_op(%x: tensor<1x32x4x2xf32>, %w: tensor<1x1x2x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x32x4x16xf32>, %y: tensor<1x32x4x16xf32>, %s: tensor<1x2x16xf32>) -> tensor<1x2x16xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x32x4x2xf32>, tensor<1x1x2x16xf32>) outs(%m : tensor<1x32x4x16xf32>) -> tensor<1x32x4x16xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x32x4x16xf32> to tensor<1x34x6x16xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x34x6x16xf32>, tensor<3x3x16xf32>) outs(%y : tensor<1x32x4x16xf32>) -> tensor<1x32x4x16xf32>
  // expected-decline {{a depthwise convolution would give up a loop that its tasks are cut along}}
  %sum = linalg.generic {indexing_maps = [affine_map<(n, k, c, i, j) -> (n, i, j, c)>, affine_map<(n, k, c, i, j) -> (n, k, c)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%r : tensor<1x32x4x16xf32>) outs(%s : tensor<1x2x16xf32>) {
  ^bb0(%a: f32, %total: f32):
    %next = arith.addf %total, %a : f32
    linalg.yield %next : f32
  } -> tensor<1x2x16xf32>
  return %sum : tensor<1x2x16xf32>
}
}
// CHECK-LABEL: func @two_pools_in_one_op(
//       CHECK: func private @two_pools_in_one_op_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc
//       CHECK: func private @two_pools_in_one_op_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic

// -----
// With more input channels, the repeated rows of the first layer cost more than it saves.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
func.func @second_layer_would_gain_less(%x: tensor<1x32x4x32xf32>, %w: tensor<1x1x4x4xf32>, %f: tensor<3x3x4xf32>,
    %m: tensor<1x32x4x4xf32>, %y: tensor<1x32x4x4xf32>, %v: tensor<1x1x32x4xf32>, %s: tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %in = linalg.conv_2d_nhwc_hwcf ins(%x, %v : tensor<1x32x4x32xf32>, tensor<1x1x32x4xf32>) outs(%s : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
  %wide = linalg.conv_2d_nhwc_hwcf ins(%in, %w : tensor<1x32x4x4xf32>, tensor<1x1x4x4xf32>) outs(%m : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
  %image = tensor.pad %wide low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x32x4x4xf32> to tensor<1x34x6x4xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc
      ins(%image, %f : tensor<1x34x6x4xf32>, tensor<3x3x4xf32>) outs(%y : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
  return %r : tensor<1x32x4x4xf32>
}
}
// CHECK-LABEL: func @second_layer_would_gain_less(
//       CHECK: func private @second_layer_would_gain_less_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//       CHECK: func private @second_layer_would_gain_less_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.conv_2d_nhwc_hwcf
//   CHECK-NOT:   func private
//       CHECK:   tensor.pad
//   CHECK-NOT:   func private
//       CHECK:   linalg.depthwise_conv_2d_nhwc_hwc

// -----
func.func @gate_after_an_activation(%s: tensor<1x2xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %y: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %bounded = linalg.tanh ins(%gate : tensor<1x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  // expected-decline {{the layer that it gates computes it, so that it is never stored}}
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %bounded : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %v : tensor<32x4xf32>, tensor<4x2xf32>) outs(%y : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @gate_after_an_activation(
//       CHECK: func private @gate_after_an_activation_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func private
//       CHECK:   linalg.elementwise
//       CHECK: func private @gate_after_an_activation_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul

// -----
// No task takes all of the weights, so several would compute each gated row.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", l2_cache_size = 2046}>} {
func.func @gate_of_a_layer_beyond_the_cache(%s: tensor<1x2xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %y: tensor<32x64xf32>) -> tensor<32x64xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<0.5> : tensor<4x64xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %v : tensor<32x4xf32>, tensor<4x64xf32>) outs(%y : tensor<32x64xf32>) -> tensor<32x64xf32>
  return %r : tensor<32x64xf32>
}
}
// CHECK-LABEL: func @gate_of_a_layer_beyond_the_cache(
//       CHECK: func private @gate_of_a_layer_beyond_the_cache_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//       CHECK: func private @gate_of_a_layer_beyond_the_cache_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80"}>} {
func.func @gate_on_a_gpu(%s: tensor<1x2xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %y: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %v : tensor<32x4xf32>, tensor<4x2xf32>) outs(%y : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
}
// CHECK-LABEL: func @gate_on_a_gpu(
//       CHECK: func private @gate_on_a_gpu_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//       CHECK: func private @gate_on_a_gpu_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul

// -----
// Apart, the dispatch would store as much as it does now.
func.func @gate_of_what_its_dispatch_computes(%s: tensor<1x2xf32>, %x: tensor<32x4xf32>, %g: tensor<1x4xf32>, %y: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%g : tensor<1x4xf32>) -> tensor<1x4xf32>
  %empty = tensor.empty() : tensor<32x4xf32>
  %rows = linalg.elementwise <add> indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>]
      ins(%x, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) -> tensor<32x4xf32>
  %gated = linalg.generic {indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (0, c)>, affine_map<(i, c) -> (i, c)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows, %gate : tensor<32x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<32x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<32x4xf32>
  %r = linalg.matmul ins(%gated, %v : tensor<32x4xf32>, tensor<4x2xf32>) outs(%y : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @gate_of_what_its_dispatch_computes(
//       CHECK: func private @gate_of_what_its_dispatch_computes_dispatch_0(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
//   CHECK-NOT:   func private
//       CHECK:   linalg.elementwise
//   CHECK-NOT:   func private
//       CHECK:   linalg.generic
//       CHECK: func private @gate_of_what_its_dispatch_computes_dispatch_1(
//   CHECK-NOT:   func private
//       CHECK:   linalg.matmul
