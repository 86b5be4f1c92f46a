// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-preprocessing-convert-conv-filter-to-channels-last %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --convert-conv-filter-to-channels-last=filter-layout=hwfc %s | filecheck %s --check-prefix=HWFC

func.func @named(%image: tensor<1x5x5x2xi8>, %filter: tensor<3x3x2x4xi8>, %init: tensor<1x3x3x4xi32>) -> tensor<1x3x3x4xi32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x5x5x2xi8>, tensor<3x3x2x4xi8>) outs(%init : tensor<1x3x3x4xi32>) -> tensor<1x3x3x4xi32>
  return %r : tensor<1x3x3x4xi32>
}
// CHECK-LABEL: func @named(
//       CHECK:   %[[FILTER:.+]] = linalg.transpose {{.+}} tensor<4x3x3x2xi8>) permutation = [3, 0, 1, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} -> (d3, d4, d5, d6)>
//  CHECK-SAME:   ins(%{{.+}}, %[[FILTER]] :
//       CHECK:   arith.extsi
//  CHECK-NEXT:   arith.extsi
// HWFC-LABEL: func @named(
//       HWFC:   permutation = [0, 1, 3, 2]

// -----
// The loop over the input channels becomes the innermost too.
func.func @backward_data(%lhs: tensor<1x2x5xf32>, %rhs: tensor<?x4x3xf32>, %init: tensor<1x4x3xf32>) -> tensor<1x4x3xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(n, f, w, c, x) -> (n, c, w + x)>, affine_map<(n, f, w, c, x) -> (c, f, x)>, affine_map<(n, f, w, c, x) -> (n, f, w)>],
    iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<1x2x5xf32>, tensor<?x4x3xf32>) outs(%init : tensor<1x4x3xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}
// CHECK-LABEL: func @backward_data(
//       CHECK:   %[[CHANNELS:.+]] = tensor.dim
//  CHECK-NEXT:   tensor.empty(%[[CHANNELS]]) : tensor<4x3x?xf32>
//  CHECK-NEXT:   permutation = [1, 2, 0]
//  CHECK-NEXT:   affine_map<(d0, d1, d2, d3, d4) -> (d0, d4, d2 + d3)>, affine_map<(d0, d1, d2, d3, d4) -> (d1, d3, d4)>

// -----
func.func @grouped(%lhs: tensor<5x6x2xf32>, %rhs: tensor<3x2x6x4xf32>, %init: tensor<3x6x4xf32>) -> tensor<3x6x4xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(w, g, f, x, c) -> (w + x, g, c)>, affine_map<(w, g, f, x, c) -> (x, c, g, f)>, affine_map<(w, g, f, x, c) -> (w, g, f)>],
    iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<5x6x2xf32>, tensor<3x2x6x4xf32>) outs(%init : tensor<3x6x4xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<3x6x4xf32>
  return %r : tensor<3x6x4xf32>
}
// CHECK-LABEL: func @grouped(
//       CHECK:   tensor<6x4x3x2xf32>) permutation = [2, 3, 0, 1]

// -----
// The filter has the layout already.
func.func @channels_last(%image: tensor<1x5x5x2xf32>, %filter: tensor<4x3x3x2xf32>, %init: tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32> {
  // expected-decline {{no input channel of the filter comes before an output channel}}
  %r = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x5x5x2xf32>, tensor<4x3x3x2xf32>) outs(%init : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  return %r : tensor<1x3x3x4xf32>
}
// CHECK-LABEL: func @channels_last(
//  CHECK-NEXT:   %[[R:.+]] = linalg.conv_2d_nhwc_fhwc
//       CHECK:   return %[[R]]

// -----
// No channel is summed over.
func.func @depthwise(%image: tensor<1x5x2xf32>, %filter: tensor<3x2x4xf32>, %init: tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32> {
  // expected-decline {{no input channel of the filter comes before an output channel}}
  %r = linalg.depthwise_conv_1d_nwc_wcm ins(%image, %filter : tensor<1x5x2xf32>, tensor<3x2x4xf32>) outs(%init : tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32>
  return %r : tensor<1x3x2x4xf32>
}
// CHECK-LABEL: func @depthwise(
//  CHECK-NEXT:   %[[R:.+]] = linalg.depthwise_conv_1d_nwc_wcm
//       CHECK:   return %[[R]]

// -----
// The image has the summed channels first as well, so the two layouts match as they are.
func.func @backward_filter(%lhs: tensor<2x6x5xf32>, %rhs: tensor<2x4x3xf32>, %init: tensor<4x6x3xf32>) -> tensor<4x6x3xf32> {
  // expected-decline {{the image's channels come before its batch, so the two would be read in different orders}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(f, n, w, c, x) -> (c, n, w + x)>, affine_map<(f, n, w, c, x) -> (c, f, x)>, affine_map<(f, n, w, c, x) -> (f, n, w)>],
    iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<2x6x5xf32>, tensor<2x4x3xf32>) outs(%init : tensor<4x6x3xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<4x6x3xf32>
  return %r : tensor<4x6x3xf32>
}
// CHECK-LABEL: func @backward_filter(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// A product without a window has no filter.
func.func @matmul(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-decline {{not a convolution on tensors}}
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @matmul(
//  CHECK-NEXT:   %[[R:.+]] = linalg.matmul
//       CHECK:   return %[[R]]

// -----
// The batch may also be the image's last axis.
func.func @batch_last(%lhs: tensor<2x5x6xf32>, %rhs: tensor<2x3x4xf32>, %init: tensor<4x3x6xf32>) -> tensor<4x3x6xf32> {
  // expected-decline {{the image's channels come before its batch, so the two would be read in different orders}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(f, w, n, c, x) -> (c, w + x, n)>, affine_map<(f, w, n, c, x) -> (c, x, f)>, affine_map<(f, w, n, c, x) -> (f, w, n)>],
    iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]
  } ins(%lhs, %rhs : tensor<2x5x6xf32>, tensor<2x3x4xf32>) outs(%init : tensor<4x3x6xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<4x3x6xf32>
  return %r : tensor<4x3x6xf32>
}
// CHECK-LABEL: func @batch_last(
//  CHECK-NEXT:   linalg.generic

// -----
func.func @one_tap(%image: tensor<1x5x2xf32>, %filter: tensor<1x2x4xf32>, %init: tensor<1x5x4xf32>) -> tensor<1x5x4xf32> {
  // expected-decline {{the filter has one tap, so the op is a matrix product}}
  %r = linalg.conv_1d_nwc_wcf ins(%image, %filter : tensor<1x5x2xf32>, tensor<1x2x4xf32>) outs(%init : tensor<1x5x4xf32>) -> tensor<1x5x4xf32>
  return %r : tensor<1x5x4xf32>
}
// CHECK-LABEL: func @one_tap(
//  CHECK-NEXT:   linalg.conv_1d_nwc_wcf
