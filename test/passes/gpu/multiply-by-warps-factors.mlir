// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --multiply-by-warps %s | filecheck %s

func.func @maximum_of_products(%a: tensor<2x2xf16>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%c : tensor<2x2xf32>) {
  ^bb0(%in0: f16, %in1: f16, %old: f32):
    %0 = arith.extf %in0 : f16 to f32
    %1 = arith.extf %in1 : f16 to f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.maximumf %old, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @maximum_of_products(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic

// -----
func.func @product_is_extended(%a: tensor<2x2xf16>, %c: tensor<2x2xf64>) -> tensor<2x2xf64> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%c : tensor<2x2xf64>) {
  ^bb0(%in0: f16, %in1: f16, %old: f64):
    %0 = arith.extf %in0 : f16 to f32
    %1 = arith.extf %in1 : f16 to f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.extf %2 : f32 to f64
    %4 = arith.addf %old, %3 : f64
    linalg.yield %4 : f64
  } -> tensor<2x2xf64>
  return %y : tensor<2x2xf64>
}
// CHECK-LABEL: func @product_is_extended(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic

// -----
func.func @product_in_f16(%a: tensor<2x2xf16>) -> tensor<2x2xf16> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%a : tensor<2x2xf16>) {
  ^bb0(%in0: f16, %in1: f16, %old: f16):
    %0 = arith.mulf %in0, %in1 : f16
    %1 = arith.addf %old, %0 : f16
    linalg.yield %1 : f16
  } -> tensor<2x2xf16>
  return %y : tensor<2x2xf16>
}
// CHECK-LABEL: func @product_in_f16(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic

// -----
func.func @left_factor_is_computed(%a: tensor<2x2xf16>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%c : tensor<2x2xf32>) {
  ^bb0(%in0: f16, %in1: f16, %old: f32):
    %0 = arith.negf %in0 : f16
    %1 = arith.extf %0 : f16 to f32
    %2 = arith.extf %in1 : f16 to f32
    %3 = arith.mulf %1, %2 : f32
    %4 = arith.addf %old, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @left_factor_is_computed(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic

// -----
func.func @right_factor_is_computed(%a: tensor<2x2xf16>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%c : tensor<2x2xf32>) {
  ^bb0(%in0: f16, %in1: f16, %old: f32):
    %0 = arith.negf %in1 : f16
    %1 = arith.extf %in0 : f16 to f32
    %2 = arith.extf %0 : f16 to f32
    %3 = arith.mulf %1, %2 : f32
    %4 = arith.addf %old, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @right_factor_is_computed(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic

// -----
func.func @body_asserts(%a: tensor<2x2xf16>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%c : tensor<2x2xf32>) {
  ^bb0(%in0: f16, %in1: f16, %old: f32):
    %0 = arith.extf %in0 : f16 to f32
    %1 = arith.extf %in1 : f16 to f32
    %2 = arith.cmpf ord, %0, %1 : f32
    cf.assert %2, "a factor is NaN"
    %3 = arith.mulf %0, %1 : f32
    %4 = arith.addf %old, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @body_asserts(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic

// -----
func.func @window(%a: tensor<3xf16>, %b: tensor<2x2xf16>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m + k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %b : tensor<3xf16>, tensor<2x2xf16>) outs(%c : tensor<2x2xf32>) {
  ^bb0(%in0: f16, %in1: f16, %old: f32):
    %0 = arith.extf %in0 : f16 to f32
    %1 = arith.extf %in1 : f16 to f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.addf %old, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
// CHECK-LABEL: func @window(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic

// -----
func.func @sums_along_diagonals(%a: tensor<2x2xf16>, %c: tensor<3xf32>) -> tensor<3xf32> {
  // expected-decline {{it doesn't sum products of two f16 or two bf16 inputs in f32}}
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m + n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{by_warps = true}>}
      ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%c : tensor<3xf32>) {
  ^bb0(%in0: f16, %in1: f16, %old: f32):
    %0 = arith.extf %in0 : f16 to f32
    %1 = arith.extf %in1 : f16 to f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.addf %old, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<3xf32>
  return %y : tensor<3xf32>
}
// CHECK-LABEL: func @sums_along_diagonals(
//   CHECK-NOT:   vector.contract
//       CHECK:   linalg.generic
