// RUN: tensorc-opt --split-input-file --split-arg-extrema=shortest-row=4 %s | filecheck %s

// Only a condition that orders the element and the best so far makes a search.

func.func @given_condition(%x: tensor<2x4xf32>, %values: tensor<2xf32>, %positions: tensor<2xi64>, %is_better: i1) -> (tensor<2xf32>, tensor<2xi64>) {
  // expected-decline {{the op doesn't search one loop}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%values, %positions : tensor<2xf32>, tensor<2xi64>) {
  ^bb0(%a: f32, %old: f32, %other: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %most = arith.maximumf %a, %old : f32
    %moved = arith.select %is_better, %here, %other : i64
    linalg.yield %most, %moved : f32, i64
  } -> (tensor<2xf32>, tensor<2xi64>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi64>
}
// CHECK-LABEL: func @given_condition(
//       CHECK:   linalg.generic
//   CHECK-NOT:   linalg.generic

// -----
func.func @compares_with_a_limit(%x: tensor<2x4xf32>, %values: tensor<2xf32>, %positions: tensor<2xi64>, %limit: f32) -> (tensor<2xf32>, tensor<2xi64>) {
  // expected-decline {{the op doesn't search one loop}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%values, %positions : tensor<2xf32>, tensor<2xi64>) {
  ^bb0(%a: f32, %old: f32, %other: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %most = arith.maximumf %a, %old : f32
    %is_better = arith.cmpf ogt, %a, %limit : f32
    %moved = arith.select %is_better, %here, %other : i64
    linalg.yield %most, %moved : f32, i64
  } -> (tensor<2xf32>, tensor<2xi64>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi64>
}
// CHECK-LABEL: func @compares_with_a_limit(
//       CHECK:   linalg.generic
//   CHECK-NOT:   linalg.generic

// -----
func.func @tests_for_nan(%x: tensor<2x4xf32>, %values: tensor<2xf32>, %positions: tensor<2xi64>) -> (tensor<2xf32>, tensor<2xi64>) {
  // expected-decline {{the op doesn't search one loop}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%values, %positions : tensor<2xf32>, tensor<2xi64>) {
  ^bb0(%a: f32, %old: f32, %other: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %most = arith.maximumf %a, %old : f32
    %is_better = arith.cmpf uno, %a, %old : f32
    %moved = arith.select %is_better, %other, %here : i64
    linalg.yield %most, %moved : f32, i64
  } -> (tensor<2xf32>, tensor<2xi64>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi64>
}
// CHECK-LABEL: func @tests_for_nan(
//       CHECK:   linalg.generic
//   CHECK-NOT:   linalg.generic

// -----
// It is the same search. An axis of one element leaves the rows contiguous.
func.func @mirrored_condition(%x: tensor<2x4x1xf32>, %values: tensor<2x1xf32>, %positions: tensor<2x1xi64>) -> (tensor<2x1xf32>, tensor<2x1xi64>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, k)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x : tensor<2x4x1xf32>) outs(%values, %positions : tensor<2x1xf32>, tensor<2x1xi64>) {
  ^bb0(%a: f32, %old: f32, %other: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %most = arith.maximumf %a, %old : f32
    %is_better = arith.cmpf olt, %old, %a : f32
    %moved = arith.select %is_better, %here, %other : i64
    linalg.yield %most, %moved : f32, i64
  } -> (tensor<2x1xf32>, tensor<2x1xi64>)
  return %r#0, %r#1 : tensor<2x1xf32>, tensor<2x1xi64>
}
// CHECK-LABEL: func @mirrored_condition(
//       CHECK:   arith.minsi

// -----
func.func @rows_two_apart(%x: tensor<2x4x2xf32>, %values: tensor<2x2xf32>, %positions: tensor<2x2xi64>) -> (tensor<2x2xf32>, tensor<2x2xi64>) {
  // expected-decline {{the rows are short or not contiguous}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, k)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x : tensor<2x4x2xf32>) outs(%values, %positions : tensor<2x2xf32>, tensor<2x2xi64>) {
  ^bb0(%a: f32, %old: f32, %other: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %most = arith.maximumf %a, %old : f32
    %is_better = arith.cmpf olt, %old, %a : f32
    %moved = arith.select %is_better, %here, %other : i64
    linalg.yield %most, %moved : f32, i64
  } -> (tensor<2x2xf32>, tensor<2x2xi64>)
  return %r#0, %r#1 : tensor<2x2xf32>, tensor<2x2xi64>
}
// CHECK-LABEL: func @rows_two_apart(
//       CHECK:   linalg.generic
//   CHECK-NOT:   linalg.generic
