// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills=true --collapse-dimensions %s | filecheck %s
// RUN: tensorc-opt --split-input-file --record-target=cpu=sm_80 --generalize-named-ops=keep-fills=true --collapse-dimensions %s \
// RUN:   | filecheck %s --check-prefix=GPU

// A task may have all positions of some channels, so no reshape comes before their sum. The other user takes one.
func.func @pool_of_depthwise_layer(%x: tensor<1x2x2x2xf32>, %y: tensor<1x2x2x2xf32>, %s: tensor<1x2xf32>, %zero: f32)
    -> (tensor<1x2xf32>, tensor<1x2x2x2xf32>) {
  %f = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
  %image = tensor.pad %x low[0, 1, 1, 0] high[0, 0, 0, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x2x2x2xf32> to tensor<1x3x3x2xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%image, %f : tensor<1x3x3x2xf32>, tensor<2x2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %sum = linalg.reduce {arith.addf} ins(%r : tensor<1x2x2x2xf32>) outs(%s : tensor<1x2xf32>) dimensions = [1, 2]
  %negated = linalg.negf ins(%r : tensor<1x2x2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sum, %negated : tensor<1x2xf32>, tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @pool_of_depthwise_layer(
//       CHECK:   ins({{.+}} : tensor<1x3x3x2xf32>, tensor<2x2x2xf32>)
//       CHECK:   ins({{.+}} : tensor<1x2x2x2xf32>) outs({{.+}} : tensor<1x2xf32>)
//       CHECK:   ins({{.+}} : tensor<8xf32>)
//   GPU-LABEL: func @pool_of_depthwise_layer(
//         GPU:   ins({{.+}} : tensor<1x4x2xf32>) outs({{.+}} : tensor<1x2xf32>)

// -----
// 1,024 positions are just few enough.
func.func @pool_of_largest_image(%x: tensor<1x32x32x2xf32>, %y: tensor<1x32x32x2xf32>, %s: tensor<1x2xf32>, %zero: f32) -> tensor<1x2xf32> {
  %f = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
  %image = tensor.pad %x low[0, 1, 1, 0] high[0, 0, 0, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x32x32x2xf32> to tensor<1x33x33x2xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%image, %f : tensor<1x33x33x2xf32>, tensor<2x2x2xf32>) outs(%y : tensor<1x32x32x2xf32>) -> tensor<1x32x32x2xf32>
  %sum = linalg.reduce {arith.addf} ins(%r : tensor<1x32x32x2xf32>) outs(%s : tensor<1x2xf32>) dimensions = [1, 2]
  return %sum : tensor<1x2xf32>
}
// CHECK-LABEL: func @pool_of_largest_image(
//       CHECK:   ins({{.+}} : tensor<1x32x32x2xf32>) outs({{.+}} : tensor<1x2xf32>)

// -----
// No task would have all of these positions.
func.func @pool_of_large_image(%x: tensor<1x25x41x2xf32>, %y: tensor<1x25x41x2xf32>, %s: tensor<1x2xf32>, %zero: f32) -> tensor<1x2xf32> {
  %f = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
  %image = tensor.pad %x low[0, 1, 1, 0] high[0, 0, 0, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x25x41x2xf32> to tensor<1x26x42x2xf32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%image, %f : tensor<1x26x42x2xf32>, tensor<2x2x2xf32>) outs(%y : tensor<1x25x41x2xf32>) -> tensor<1x25x41x2xf32>
  %sum = linalg.reduce {arith.addf} ins(%r : tensor<1x25x41x2xf32>) outs(%s : tensor<1x2xf32>) dimensions = [1, 2]
  return %sum : tensor<1x2xf32>
}
// CHECK-LABEL: func @pool_of_large_image(
//       CHECK:   ins({{.+}} : tensor<1x1025x2xf32>) outs({{.+}} : tensor<1x2xf32>)

// -----
// Each image has a gate of its own. The last product keeps the images apart too, so that it can compute the gated rows.
func.func @gate_stays_with_next_layer(%s: tensor<3x2xf32>, %g: tensor<3x2xf32>, %x: tensor<3x4x2xf32>, %y: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %gate = linalg.matmul ins(%s, %w : tensor<3x2xf32>, tensor<2x2xf32>) outs(%g : tensor<3x2xf32>) -> tensor<3x2xf32>
  %gated = linalg.generic {indexing_maps = [affine_map<(n, i, c) -> (n, i, c)>, affine_map<(n, i, c) -> (n, c)>, affine_map<(n, i, c) -> (n, i, c)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %gate : tensor<3x4x2xf32>, tensor<3x2xf32>) outs(%y : tensor<3x4x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    linalg.yield %p : f32
  } -> tensor<3x4x2xf32>
  %r = linalg.contract indexing_maps = [affine_map<(n, i, f, c) -> (n, i, c)>, affine_map<(n, i, f, c) -> (c, f)>, affine_map<(n, i, f, c) -> (n, i, f)>]
      ins(%gated, %w : tensor<3x4x2xf32>, tensor<2x2xf32>) outs(%y : tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  return %r : tensor<3x4x2xf32>
}
// CHECK-LABEL: func @gate_stays_with_next_layer(
//   CHECK-NOT:   tensor.collapse_shape
//       CHECK:   return
//   GPU-LABEL: func @gate_stays_with_next_layer(
//         GPU:   ins({{.+}} : tensor<12x2xf32>, tensor<2x2xf32>)
