// RUN: tensorc-opt --split-input-file --form-dispatches --mlir-print-local-scope %s | filecheck %s

// Depthwise convolutions with the layers around them, and gates.

// The image is computed by the tasks that read it.
func.func @takes_layer(%x: tensor<1x8x8x4xf32>, %w: tensor<1x1x4x32xf32>, %f: tensor<3x3x32xf32>,
    %m: tensor<1x8x8x32xf32>, %y: tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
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
func.func @takes_pool(%x: tensor<1x4x4x4xf32>, %w: tensor<1x1x4x64xf32>, %f: tensor<3x3x64xf32>,
    %m: tensor<1x4x4x64xf32>, %y: tensor<1x4x4x64xf32>, %s: tensor<1x64xf32>) -> tensor<1x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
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
func.func @takes_pool_after_epilogue(%x: tensor<1x4x4x4xf32>, %w: tensor<1x1x4x64xf32>, %f: tensor<3x3x64xf32>,
    %m: tensor<1x4x4x64xf32>, %y: tensor<1x4x4x64xf32>, %s: tensor<1x64xf32>) -> tensor<1x64xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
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
func.func @pool_after_strips(%x: tensor<1x48x24x2xf32>, %w: tensor<1x1x2x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x48x24x16xf32>, %y: tensor<1x48x24x16xf32>, %s: tensor<1x16xf32>) -> tensor<1x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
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
func.func @takes_two_layers(%x: tensor<1x32x4x4xf32>, %w: tensor<1x1x4x4xf32>, %f: tensor<3x3x4xf32>,
    %m: tensor<1x32x4x4xf32>, %y: tensor<1x32x4x4xf32>, %v: tensor<1x1x4x4xf32>, %s: tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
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
func.func @leaves_shared_layer(%x: tensor<1x4x4x16xf32>, %w: tensor<1x1x16x128xf32>, %f: tensor<3x3x128xf32>,
    %m: tensor<1x4x4x128xf32>, %y: tensor<1x4x4x128xf32>, %v: tensor<1x1x16x16xf32>, %s: tensor<1x4x4x16xf32>) -> tensor<1x4x4x128xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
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
func.func @keeps_tiny_image(%x: tensor<1x4x4x4xf32>, %w: tensor<1x1x4x16xf32>, %f: tensor<3x3x16xf32>,
    %m: tensor<1x4x4x16xf32>, %y: tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3"}>} {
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
func.func @keeps_returned_layer(%x: tensor<1x8x8x4xf32>, %w: tensor<1x1x4x32xf32>, %f: tensor<3x3x32xf32>,
    %m: tensor<1x8x8x32xf32>, %y: tensor<1x8x8x32xf32>) -> (tensor<1x8x8x32xf32>, tensor<1x8x8x32xf32>)
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64-v3", task_nanoseconds = 0}>} {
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
