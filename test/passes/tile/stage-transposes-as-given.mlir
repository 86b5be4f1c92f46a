// RUN: tensorc-opt --split-input-file --stage-transposes --mlir-print-local-scope %s | filecheck %s

// Schedules that are written by hand, and that select-schedule has not checked.

// Only the second input is staged. Its scratch has the result's axes, and rows that are 8 doubles longer.
#ijk = affine_map<(i, j, k) -> (i, j, k)>
func.func @second_input_of_three_axes(%x: tensor<2x3x4xf32>, %y: tensor<4x2x3xf64>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {indexing_maps = [#ijk, affine_map<(i, j, k) -> (k, i, j)>, #ijk], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %y : tensor<2x3x4xf32>, tensor<4x2x3xf64>) outs(%x : tensor<2x3x4xf32>)
      attrs = {tensorc.staging = {input = 1, period = 8, copy_tile = [1, 3, 2], tile = [1, 1, 4]}} {
  ^bb0(%a: f32, %b: f64, %out: f32):
    %narrow = arith.truncf %b : f64 to f32
    %difference = arith.subf %a, %narrow : f32
    linalg.yield %difference : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
// CHECK-LABEL: func @second_input_of_three_axes(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3x4xf32>, %[[Y:.+]]: tensor<4x2x3xf64>
//  CHECK-NEXT:   bufferization.alloc_tensor() : tensor<2x3x12xf64>
//       CHECK:   %[[STAGED:.+]] = linalg.generic {{.+}} -> (d1, d2, d0)>{{.+}} ins(%[[Y]] :
//  CHECK-SAME:     <vector_common_parallel = [2, 1, 3]>, tensorc.vector_loop = 2 : i64}
//       CHECK:   linalg.generic {{.+}} ins(%[[X]], %[[STAGED]] :
//  CHECK-SAME:     <vector_common_parallel = [1, 1, 4]>, tensorc.vector_loop = 2 : i64}

// -----
// A broadcast row has no columns to transpose, and a sum has no result of the input's shape.
#ij = affine_map<(i, j) -> (i, j)>
#j = affine_map<(i, j) -> (j)>
func.func @keeps_broadcast_and_reduction(%row: tensor<2xi32>, %init: tensor<2x2xi32>) -> tensor<2xi32> {
  // expected-decline {{the input doesn't have the axes of the result}}
  %rows = linalg.generic {indexing_maps = [#j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<2xi32>) outs(%init : tensor<2x2xi32>)
      attrs = {tensorc.staging = {input = 0, period = 8, copy_tile = [2, 2], tile = [1, 2]}} {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<2x2xi32>
  // expected-decline {{the op is not an elementwise generic}}
  %sums = linalg.generic {indexing_maps = [#ij, #j], iterator_types = ["reduction", "parallel"]}
      ins(%rows : tensor<2x2xi32>) outs(%row : tensor<2xi32>)
      attrs = {tensorc.staging = {input = 0, period = 8, copy_tile = [2, 2], tile = [1, 2]}} {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %sums : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_broadcast_and_reduction(
//  CHECK-NEXT:   %[[ROWS:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[ROWS]] :
