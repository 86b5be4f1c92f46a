// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --convolve-by-winograd=tile=2 --mlir-print-local-scope %s | filecheck %s

func.func @product(%x: tensor<2x3xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x2xf32>
  // expected-decline {{the op is not a convolution of tensors}}
  %sums = linalg.matmul ins(%x, %w : tensor<2x3xf32>, tensor<3x2xf32>)
      outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %sums : tensor<2x2xf32>
}
// CHECK-LABEL: func @product(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @pool(%x: tensor<1x4x4x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3xf32>
  // expected-decline {{the op is not a convolution of tensors}}
  %sums = linalg.pooling_nhwc_sum ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @pool(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @dilation(%x: tensor<1x4x6x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{the taps of a window are not neighbours along one axis}}
  %sums = linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>} ins(%x, %w : tensor<1x4x6x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @dilation(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @depthwise(%x: tensor<1x4x4x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2xf32>
  // expected-decline {{not every filter sums one axis of channels}}
  %sums = linalg.depthwise_conv_2d_nhwc_hwc ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @depthwise(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @grouped(%x: tensor<1x4x4x2x2xf32>, %init: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<2x2x3x3x2xf32>
  // expected-decline {{not every filter sums one axis of channels}}
  %sums = linalg.conv_2d_nhwgc_gfhwc ins(%x, %w : tensor<1x4x4x2x2xf32>, tensor<2x2x3x3x2xf32>)
      outs(%init : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return %sums : tensor<1x2x2x2x2xf32>
}
// CHECK-LABEL: func @grouped(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @no_pixels(%x: tensor<1x2x4x2xf32>, %init: tensor<1x0x2x2xf32>) -> tensor<1x0x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{a loop never runs}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x2x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x0x2x2xf32>) -> tensor<1x0x2x2xf32>
  return %sums : tensor<1x0x2x2xf32>
}
// CHECK-LABEL: func @no_pixels(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @infinite_weights(%x: tensor<1x4x4x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<0x7F800000> : tensor<3x3x2x2xf32>
  // expected-decline {{the transformed weights are not all finite}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @infinite_weights(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @weights_that_overflow(%x: tensor<1x4x4x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<3.0e38> : tensor<3x3x2x2xf32>
  // expected-decline {{the transformed weights are not all finite}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @weights_that_overflow(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @weights_of_the_call(%x: tensor<1x4x4x2xf32>, %w: tensor<3x3x2x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  // expected-decline {{the weights are not known}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @weights_of_the_call(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
// not-runnable: the weights have no data
func.func @weights_without_data(%x: tensor<1x4x4x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense_resource<missing> : tensor<3x3x2x2xf32>
  // expected-decline {{the weights are not known}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @weights_without_data(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @doubles(%x: tensor<1x4x4x2xf64>, %init: tensor<1x2x2x2xf64>) -> tensor<1x2x2x2xf64> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf64>
  // expected-decline {{the body is not just a sum of products of f32}}
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x2xf64>, tensor<3x3x2x2xf64>)
      outs(%init : tensor<1x2x2x2xf64>) -> tensor<1x2x2x2xf64>
  return %sums : tensor<1x2x2x2xf64>
}
// CHECK-LABEL: func @doubles(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @scheduled(%x: tensor<1x4x4x2xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{the convolution has a schedule}}
  %sums = linalg.conv_2d_nhwc_hwcf {lowering_config = #iree_cpu.lowering_config<distribution = [0, 1, 0, 0, 0, 0, 0]>} ins(%x, %w : tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @scheduled(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @maximum_of_products(%x: tensor<4x4x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{the body is not just a sum of products of f32}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(h, w, k, i, j, c) -> (i, j, c, k)>,
      affine_map<(h, w, k, i, j, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf32>, tensor<3x3x2x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.maximumf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @maximum_of_products(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @squares(%x: tensor<4x4x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{the body is not just a sum of products of f32}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(h, w, k, i, j, c) -> (i, j, c, k)>,
      affine_map<(h, w, k, i, j, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf32>, tensor<3x3x2x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %a : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @squares(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @asserts(%x: tensor<4x4x2xf32>, %init: tensor<2x2x2xf32>, %holds: i1) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{the body is not just a sum of products of f32}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(h, w, k, i, j, c) -> (i, j, c, k)>,
      affine_map<(h, w, k, i, j, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf32>, tensor<3x3x2x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    cf.assert %holds, "no"
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @asserts(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @narrow_products(%x: tensor<4x4x2xf16>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf16>
  // expected-decline {{the body is not just a sum of products of f32}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(h, w, k, i, j, c) -> (i, j, c, k)>,
      affine_map<(h, w, k, i, j, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf16>, tensor<3x3x2x2xf16>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f16, %b: f16, %out: f32):
    %half = arith.mulf %a, %b : f16
    %p = arith.extf %half : f16 to f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @narrow_products(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @only_an_image(%x: tensor<4x2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{the body is not just a sum of products of f32}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, i) -> (h + i, i)>,
      affine_map<(h, i) -> (h)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %out: f32):
    %p = arith.mulf %a, %a : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %sums : tensor<2xf32>
}
// CHECK-LABEL: func @only_an_image(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @strided_weights(%x: tensor<4x4x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x3x2xf32>
  // expected-decline {{the weights or the result are not indexed by plain loops}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(h, w, k, i, j, c) -> (i, j, c * 2, k)>,
      affine_map<(h, w, k, i, j, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf32>, tensor<3x3x3x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @strided_weights(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @strided_result(%x: tensor<4x4x2xf32>, %init: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{the weights or the result are not indexed by plain loops}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(h, w, k, i, j, c) -> (i, j, c, k)>,
      affine_map<(h, w, k, i, j, c) -> (h, w, k * 2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf32>, tensor<3x3x2x2xf32>) outs(%init : tensor<2x2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x3xf32>
  return %sums : tensor<2x2x3xf32>
}
// CHECK-LABEL: func @strided_result(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @two_axes_of_channels(%x: tensor<4x4x2x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2x2xf32>
  // expected-decline {{not every filter sums one axis of channels}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, j, c, d) -> (h + i, w + j, c, d)>,
      affine_map<(h, w, k, i, j, c, d) -> (i, j, c, d, k)>,
      affine_map<(h, w, k, i, j, c, d) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2x2xf32>, tensor<3x3x2x2x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @two_axes_of_channels(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @two_axes_of_filters(%x: tensor<4x4x2xf32>, %init: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2x2xf32>
  // expected-decline {{not every filter sums one axis of channels}}
  %sums = linalg.generic {indexing_maps = [affine_map<(l, h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(l, h, w, k, i, j, c) -> (i, j, c, k, l)>,
      affine_map<(l, h, w, k, i, j, c) -> (h, w, k, l)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf32>, tensor<3x3x2x2x2xf32>) outs(%init : tensor<2x2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2x2xf32>
  return %sums : tensor<2x2x2x2xf32>
}
// CHECK-LABEL: func @two_axes_of_filters(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @result_repeats(%x: tensor<4x4x2xf32>, %init: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x3x2x2xf32>
  // expected-decline {{not every filter sums one axis of channels}}
  %sums = linalg.generic {indexing_maps = [affine_map<(n, h, w, k, i, j, c) -> (h + i, w + j, c)>,
      affine_map<(n, h, w, k, i, j, c) -> (i, j, c, k)>,
      affine_map<(n, h, w, k, i, j, c) -> (n, h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x4x2xf32>, tensor<3x3x2x2xf32>) outs(%init : tensor<2x2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2x2xf32>
  return %sums : tensor<2x2x2x2xf32>
}
// CHECK-LABEL: func @result_repeats(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: "reduction"
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @buffers(%x: memref<1x4x4x2xf32>, %w: memref<3x3x2x2xf32>, %y: memref<1x2x2x2xf32>) {
  // expected-decline {{the op is not a convolution of tensors}}
  linalg.conv_2d_nhwc_hwcf ins(%x, %w : memref<1x4x4x2xf32>, memref<3x3x2x2xf32>) outs(%y : memref<1x2x2x2xf32>)
  return
}
// CHECK-LABEL: func @buffers(
//  CHECK-NEXT: linalg.generic

// -----
func.func @windows_do_not_overlap(%x: tensor<1x4x2xf32>, %init: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %w = arith.constant dense<0.5> : tensor<2x2x2xf32>
  // expected-decline {{the window has no tile that saves products and keeps its patch small}}
  %sums = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>} ins(%x, %w : tensor<1x4x2xf32>, tensor<2x2x2xf32>)
      outs(%init : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %sums : tensor<1x2x2xf32>
}
// CHECK-LABEL: func @windows_do_not_overlap(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @phase_of_nine_points(%x: tensor<1x9x1xf32>, %init: tensor<1x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = arith.constant dense<0.5> : tensor<8x1x1xf32>
  // expected-decline {{the window has no tile that saves products and keeps its patch small}}
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x9x1xf32>, tensor<8x1x1xf32>)
      outs(%init : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %sums : tensor<1x2x1xf32>
}
// CHECK-LABEL: func @phase_of_nine_points(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @patch_of_a_hundred_points(%x: tensor<1x5x5x4x1xf32>, %init: tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32> {
  %w = arith.constant dense<0.5> : tensor<4x4x3x1x1xf32>
  // expected-decline {{the window has no tile that saves products and keeps its patch small}}
  %sums = linalg.conv_3d_ndhwc_dhwcf ins(%x, %w : tensor<1x5x5x4x1xf32>, tensor<4x4x3x1x1xf32>)
      outs(%init : tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32>
  return %sums : tensor<1x2x2x2x1xf32>
}
// CHECK-LABEL: func @patch_of_a_hundred_points(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @diagonal_window(%x: tensor<3x3x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<2x2x2xf32>
  // expected-decline {{the taps of a window are not neighbours along one axis}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, c) -> (h + i, w + i, c)>,
      affine_map<(h, w, k, i, c) -> (i, c, k)>,
      affine_map<(h, w, k, i, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<3x3x2xf32>, tensor<2x2x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @diagonal_window(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @rows_at_an_offset(%x: tensor<3x3x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<2x2x2xf32>
  // expected-decline {{the taps of a window are not neighbours along one axis}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, c) -> (h + 1, w + i, c)>,
      affine_map<(h, w, k, i, c) -> (i, c, k)>,
      affine_map<(h, w, k, i, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<3x3x2xf32>, tensor<2x2x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @rows_at_an_offset(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @image_has_another_axis(%x: tensor<2x3x2x1xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<2x2x2xf32>
  // expected-decline {{not every filter sums one axis of channels}}
  %sums = linalg.generic {indexing_maps = [affine_map<(h, w, k, i, c) -> (h, w + i, c, 0)>,
      affine_map<(h, w, k, i, c) -> (i, c, k)>,
      affine_map<(h, w, k, i, c) -> (h, w, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<2x3x2x1xf32>, tensor<2x2x2xf32>) outs(%init : tensor<2x2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2x2xf32>
  return %sums : tensor<2x2x2xf32>
}
// CHECK-LABEL: func @image_has_another_axis(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @windows_move_backwards(%x: tensor<4x1xf32>, %init: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %w = arith.constant dense<[[[1.0]], [[2.0]], [[4.0]]]> : tensor<3x1x1xf32>
  // expected-decline {{the taps of a window are not neighbours along one axis}}
  %sums = linalg.generic {indexing_maps = [affine_map<(i, f, k, c) -> (1 - i + k, c)>, affine_map<(i, f, k, c) -> (k, c, f)>, affine_map<(i, f, k, c) -> (i, f)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x1xf32>, tensor<3x1x1xf32>) outs(%init : tensor<2x1xf32>) {
  ^bb0(%pixel: f32, %weight: f32, %sum: f32):
    %term = arith.mulf %pixel, %weight : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<2x1xf32>
  return %sums : tensor<2x1xf32>
}
// CHECK-LABEL: func @windows_move_backwards(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return

// -----
func.func @one_window_with_a_negative_stride(%x: tensor<3x1xf32>, %init: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %w = arith.constant dense<[[[1.0]], [[2.0]], [[4.0]]]> : tensor<3x1x1xf32>
  // expected-decline {{the taps of a window are not neighbours along one axis}}
  %sums = linalg.generic {indexing_maps = [affine_map<(i, f, k, c) -> (k - i, c)>, affine_map<(i, f, k, c) -> (k, c, f)>, affine_map<(i, f, k, c) -> (i, f)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<3x1xf32>, tensor<3x1x1xf32>) outs(%init : tensor<1x1xf32>) {
  ^bb0(%pixel: f32, %weight: f32, %sum: f32):
    %term = arith.mulf %pixel, %weight : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<1x1xf32>
  return %sums : tensor<1x1xf32>
}
// CHECK-LABEL: func @one_window_with_a_negative_stride(
//   CHECK-NOT: tensor.insert_slice
//       CHECK: return
