// RUN: tensorc-opt --split-input-file --vectorize %s | filecheck %s
// Near misses for what `vectorize` asks of any op.

func.func @body_has_a_vector(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{the body has values that are not real numbers}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %lanes = vector.broadcast %in : f32 to vector<2xf32>
    %sum = vector.reduction <add>, %lanes : vector<2xf32> into f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @body_has_a_vector(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[T]] : {{.+}} outs(%[[T]] :
//       CHECK:   return %[[GENERIC]] :

// -----
func.func @second_init_is_shared_by_a_parallel_loop(%t: tensor<2x2xf32>, %row: tensor<2xf32>)
    -> (tensor<2x2xf32>, tensor<2xf32>) {
  // expected-decline {{iterations of a parallel loop write the same element}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xf32>) outs(%t, %row : tensor<2x2xf32>, tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    linalg.yield %in, %in : f32, f32
  } -> (tensor<2x2xf32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2x2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @second_init_is_shared_by_a_parallel_loop(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[ROW:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[T]] : {{.+}} outs(%[[T]], %[[ROW]] :
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1 :

// -----
func.func @second_init_is_indexed_by_the_reduction(%t: tensor<2x2xf32>, %row: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2x2xf32>) {
  // expected-decline {{an init is indexed by a reduction loop}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction"]} ins(%t : tensor<2x2xf32>) outs(%row, %t : tensor<2xf32>, tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %next = arith.addf %out, %in : f32
    linalg.yield %next, %next : f32, f32
  } -> (tensor<2xf32>, tensor<2x2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @second_init_is_indexed_by_the_reduction(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[ROW:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[T]] : {{.+}} outs(%[[ROW]], %[[T]] :
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1 :

// -----
func.func @body_has_a_constant(%t: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %two = arith.constant 2.0 : f32
    %twice = arith.mulf %in, %two : f32
    linalg.yield %twice : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @body_has_a_constant(
//       CHECK:   arith.mulf {{.+}} : vector<2xf32>
