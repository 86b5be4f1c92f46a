// RUN: tensorc-opt --split-input-file --convert-conv-filter-to-channels-last --mlir-print-local-scope %s | filecheck %s

// Convolutions that lack a batch, or a second tap along one window.

func.func @channels_first_without_a_batch(%x: tensor<2x3xf32>, %w: tensor<2x2x2xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(f, p, c, k) -> (c, p + k)>, affine_map<(f, p, c, k) -> (c, k, f)>, affine_map<(f, p, c, k) -> (f, p)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<2x3xf32>, tensor<2x2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @channels_first_without_a_batch(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>, %[[W:[^:]+]]: tensor<2x2x2xf32>, %[[INIT:[^:]+]]: tensor<2x2xf32>
//       CHECK:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[W]] : tensor<2x2x2xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x2x2xf32>) permutation = [2, 1, 0]
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d3, d1 + d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%[[X]], %[[TRANSPOSED]]
//  CHECK-SAME:       : tensor<2x3xf32>, tensor<2x2x2xf32>) outs(%[[INIT]] : tensor<2x2xf32>)

// -----
func.func @one_window_of_one_tap(%x: tensor<1x3x2xf32>, %w: tensor<1x2x2x2xf32>, %init: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(h, w, f, u, v, c) -> (h + u, w + v, c)>, affine_map<(h, w, f, u, v, c) -> (u, v, c, f)>, affine_map<(h, w, f, u, v, c) -> (h, w, f)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<1x3x2xf32>, tensor<1x2x2x2xf32>) outs(%init : tensor<1x2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %total: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}
// CHECK-LABEL: func @one_window_of_one_tap(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1x3x2xf32>, %[[W:[^:]+]]: tensor<1x2x2x2xf32>, %[[INIT:[^:]+]]: tensor<1x2x2xf32>
//       CHECK:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[W]] : tensor<1x2x2x2xf32>) outs(%{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x1x2x2xf32>) permutation = [3, 0, 1, 2]
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0 + d3, d1 + d4, d5)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3, d4, d5) -> (d2, d3, d4, d5)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%[[X]],
//  CHECK-SAME:       %[[TRANSPOSED]] : tensor<1x3x2xf32>, tensor<2x1x2x2xf32>) outs(%[[INIT]] : tensor<1x2x2xf32>)

// -----
func.func @window_without_a_filter(%x: tensor<3x2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{not a convolution on tensors}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i + k, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.addf %total, %v : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
