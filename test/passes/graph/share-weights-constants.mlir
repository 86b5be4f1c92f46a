// RUN: tensorc-opt --split-input-file --share-weights %s | filecheck %s

// Only constants whose data is at hand are weights.
func.func @keeps_transposes_of_elided_constants(%init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %elided = arith.constant dense_resource<__elided__> : tensor<2x2xf32>
  %transposed = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%elided : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%elided, %transposed : tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %sum = arith.addf %lhs, %rhs : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_transposes_of_elided_constants(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}} : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[GENERIC2:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}}, %[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC2]] :
