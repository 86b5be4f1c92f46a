// RUN: tensorc-opt --split-input-file --reuse-wide-sums %s | filecheck %s

#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
func.func @rounds(%x: tensor<4x6xf32>) -> (tensor<4xf64>, tensor<4xf32>) {
  %wide_zero = arith.constant 0.0 : f64
  %start = arith.constant 0.0 : f32
  %wide_empty = tensor.empty() : tensor<4xf64>
  %empty = tensor.empty() : tensor<4xf32>
  %wide_init = linalg.fill ins(%wide_zero : f64) outs(%wide_empty : tensor<4xf64>) -> tensor<4xf64>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %wide = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%wide_init : tensor<4xf64>) {
  ^bb0(%element: f32, %total: f64):
    %extended = arith.extf %element : f32 to f64
    %sum = arith.addf %extended, %total : f64
    linalg.yield %sum : f64
  } -> tensor<4xf64>
  %narrow = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%element: f32, %total: f32):
    %sum = arith.addf %element, %total : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %wide, %narrow : tensor<4xf64>, tensor<4xf32>
}
// CHECK-LABEL: func @rounds(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WIDE]] :
//       CHECK:     arith.truncf

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
// The sums start from different numbers.
func.func @keeps_other_start(%x: tensor<4x6xf32>) -> (tensor<4xf64>, tensor<4xf32>) {
  %wide_zero = arith.constant 0.0 : f64
  %start = arith.constant 1.0 : f32
  %wide_empty = tensor.empty() : tensor<4xf64>
  %empty = tensor.empty() : tensor<4xf32>
  %wide_init = linalg.fill ins(%wide_zero : f64) outs(%wide_empty : tensor<4xf64>) -> tensor<4xf64>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %wide = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%wide_init : tensor<4xf64>) {
  ^bb0(%element: f32, %total: f64):
    %extended = arith.extf %element : f32 to f64
    %sum = arith.addf %extended, %total : f64
    linalg.yield %sum : f64
  } -> tensor<4xf64>
  %narrow = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%element: f32, %total: f32):
    %sum = arith.addf %element, %total : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %wide, %narrow : tensor<4xf64>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_other_start(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:     arith.addf {{.+}} : f32

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
// The wider op is no sum.
func.func @keeps_beside_maximum(%x: tensor<4x6xf32>) -> (tensor<4xf64>, tensor<4xf32>) {
  %wide_zero = arith.constant 0.0 : f64
  %start = arith.constant 0.0 : f32
  %wide_empty = tensor.empty() : tensor<4xf64>
  %empty = tensor.empty() : tensor<4xf32>
  %wide_init = linalg.fill ins(%wide_zero : f64) outs(%wide_empty : tensor<4xf64>) -> tensor<4xf64>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %wide = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%wide_init : tensor<4xf64>) {
  ^bb0(%element: f32, %total: f64):
    %extended = arith.extf %element : f32 to f64
    %sum = arith.maximumf %extended, %total : f64
    linalg.yield %sum : f64
  } -> tensor<4xf64>
  %narrow = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%element: f32, %total: f32):
    %sum = arith.addf %element, %total : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %wide, %narrow : tensor<4xf64>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_beside_maximum(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:     arith.addf {{.+}} : f32
