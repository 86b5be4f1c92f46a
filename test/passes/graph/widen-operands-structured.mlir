// RUN: tensorc-opt --split-input-file --widen-operands %s | filecheck %s

// What counts as a decoded weight.

// Its decoder takes in the extension.
func.func @decoded_weight(%x: tensor<16x2xf32>, %y: tensor<16x2xf32>) -> tensor<16x2xf32> {
  %codes = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %empty = tensor.empty() : tensor<2x2xf16>
  %scales = arith.constant dense<[0.5, 2.0]> : tensor<2xf16>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x2xi8>, tensor<2xf16>) outs(%empty : tensor<2x2xf16>) {
  ^bb0(%a: i8, %b: f16, %old: f16):
    %number = arith.sitofp %a : i8 to f16
    %scaled = arith.mulf %number, %b : f16
    linalg.yield %scaled : f16
  } -> tensor<2x2xf16>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<16x2xf32>, tensor<2x2xf16>) outs(%y : tensor<16x2xf32>) {
  ^bb0(%a: f32, %b: f16, %old: f32):
    %wide = arith.extf %b : f16 to f32
    %product = arith.mulf %a, %wide : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<16x2xf32>
  return %r : tensor<16x2xf32>
}
//   CHECK-LABEL: func @decoded_weight(
// CHECK-COUNT-2:   linalg.generic
//     CHECK-NOT:   linalg.generic

// -----
// Not all inputs are constants, so this is no weight.
func.func @scales_at_run_time(%x: tensor<16x2xf32>, %y: tensor<16x2xf32>, %scales: tensor<2xf16>) -> tensor<16x2xf32> {
  %codes = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %empty = tensor.empty() : tensor<2x2xf16>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<2x2xi8>, tensor<2xf16>) outs(%empty : tensor<2x2xf16>) {
  ^bb0(%a: i8, %b: f16, %old: f16):
    %number = arith.sitofp %a : i8 to f16
    %scaled = arith.mulf %number, %b : f16
    linalg.yield %scaled : f16
  } -> tensor<2x2xf16>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<16x2xf32>, tensor<2x2xf16>) outs(%y : tensor<16x2xf32>) {
  ^bb0(%a: f32, %b: f16, %old: f32):
    %wide = arith.extf %b : f16 to f32
    %product = arith.mulf %a, %wide : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<16x2xf32>
  return %r : tensor<16x2xf32>
}
//   CHECK-LABEL: func @scales_at_run_time(
// CHECK-COUNT-3:   linalg.generic
//     CHECK-NOT:   linalg.generic

// -----
// Nor is this.
func.func @no_inputs(%x: tensor<16x2xf32>, %y: tensor<16x2xf32>, %s: f16) -> tensor<16x2xf32> {
  %empty = tensor.empty() : tensor<2x2xf16>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k, n)>], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<2x2xf16>) {
  ^bb0(%old: f16):
    linalg.yield %s : f16
  } -> tensor<2x2xf16>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<16x2xf32>, tensor<2x2xf16>) outs(%y : tensor<16x2xf32>) {
  ^bb0(%a: f32, %b: f16, %old: f32):
    %wide = arith.extf %b : f16 to f32
    %product = arith.mulf %a, %wide : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<16x2xf32>
  return %r : tensor<16x2xf32>
}
//   CHECK-LABEL: func @no_inputs(
// CHECK-COUNT-3:   linalg.generic
//     CHECK-NOT:   linalg.generic
