// RUN: tensorc-opt --split-input-file --tile-products %s | filecheck %s

// What counts as a matrix product.

// This is one, and so is declined only for being on tensors.
func.func @computed_factor(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it is on tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %two = arith.constant 2.0 : f32
    %twice = arith.mulf %a, %two : f32
    %negated = arith.negf %twice : f32
    %product = arith.mulf %negated, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @computed_factor(
//       CHECK:   linalg.generic

// -----
func.func @no_reduction(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>],
      iterator_types = ["parallel", "parallel"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @no_reduction(
//       CHECK:   linalg.generic

// -----
func.func @two_results(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y, %y : tensor<2x2xf32>, tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32, %other: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum, %other : f32, f32
  } -> (tensor<2x2xf32>, tensor<2x2xf32>)
  return %r#0, %r#1 : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @two_results(
//       CHECK:   linalg.generic

// -----
func.func @sum_of_differences(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %gap = arith.subf %a, %b : f32
    %sum = arith.addf %old, %gap : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @sum_of_differences(
//       CHECK:   linalg.generic

// -----
func.func @maximum_of_products(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %most = arith.maximumf %old, %product : f32
    linalg.yield %most : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @maximum_of_products(
//       CHECK:   linalg.generic

// -----
func.func @sum_of_masks(%x: tensor<2x2xi32>, %w: tensor<2x2xi32>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xi32>, tensor<2x2xi32>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i32, %b: i32, %old: i32):
    %product = arith.andi %a, %b : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @sum_of_masks(
//       CHECK:   linalg.generic

// -----
// They are rounded before they are extended.
func.func @narrow_products(%x: tensor<2x2xf16>, %w: tensor<2x2xf16>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf16>, tensor<2x2xf16>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f16, %b: f16, %old: f32):
    %narrow = arith.mulf %a, %b : f16
    %product = arith.extf %narrow : f16 to f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @narrow_products(
//       CHECK:   linalg.generic

// -----
func.func @scalar_factor(%x: tensor<2x2xf32>, %w: f32, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> ()>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, f32) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @scalar_factor(
//       CHECK:   linalg.generic

// -----
// The second input is not read.
func.func @sum_of_squares(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %a : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @sum_of_squares(
//       CHECK:   linalg.generic

// -----
func.func @product_from_outside(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>, %s: f32) -> tensor<2x2xf32> {
  %product = arith.mulf %s, %s : f32
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %unused = arith.addf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @product_from_outside(
//       CHECK:   linalg.generic

// -----
func.func @sum_is_a_factor(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %scaled = arith.mulf %a, %old : f32
    %product = arith.mulf %scaled, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @sum_is_a_factor(
//       CHECK:   linalg.generic

// -----
func.func @sum_is_not_a_term(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %negated = arith.negf %old : f32
    %sum = arith.addf %product, %negated : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @sum_is_not_a_term(
//       CHECK:   linalg.generic

// -----
func.func @partial_sums_are_used(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{it doesn't sum products of two tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    %is_number = arith.cmpf ord, %sum, %sum : f32
    cf.assert %is_number, "NaN"
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @partial_sums_are_used(
//       CHECK:   linalg.generic

// -----
func.func @reads_its_position(%x: tensor<2x2xi32>, %w: tensor<2x2xi32>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{its body does more than arithmetic}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xi32>, tensor<2x2xi32>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i32, %b: i32, %old: i32):
    %k = linalg.index 2 : index
    %step = arith.index_cast %k : index to i32
    %shifted = arith.addi %a, %step : i32
    %product = arith.muli %shifted, %b : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @reads_its_position(
//       CHECK:   linalg.generic

// -----
func.func @shifted_result(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  // expected-decline {{its result is not indexed by just the parallel loops}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m + 1, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<3x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @shifted_result(
//       CHECK:   linalg.generic

// -----
func.func @result_without_rows(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{its result is not indexed by just the parallel loops}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @result_without_rows(
//       CHECK:   linalg.generic

// -----
func.func @both_tensors_in_one_factor(%x: tensor<2x2xf32>, %w: tensor<2x2xf32>, %s: f32, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{one of its factors reads no tensor}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> ()>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w, %s : tensor<2x2xf32>, tensor<2x2xf32>, f32) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %old: f32):
    %both = arith.addf %a, %b : f32
    %product = arith.mulf %both, %c : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @both_tensors_in_one_factor(
//       CHECK:   linalg.generic

// -----
// Its result has no axis.
func.func @dot_product(%x: tensor<2xf32>, %w: tensor<2xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{it is on tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], lowering_config = #iree_gpu.lowering_config<{block_tile = [16, 32, 8]}>}
      ins(%x, %w : tensor<2xf32>, tensor<2xf32>) outs(%y : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @dot_product(
//       CHECK:   linalg.generic
