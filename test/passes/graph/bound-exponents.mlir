// RUN: tensorc-opt --split-input-file --bound-exponents %s | filecheck %s

// Both ops scale the element for themselves, in the same way.
func.func @softmax(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>, %init: tensor<4xf32>) -> tensor<4x4xf32> {
  %half = arith.constant 0.5 : f32
  %most = linalg.reduce ins(%x : tensor<4x4xf32>) outs(%init : tensor<4xf32>) dimensions = [1] (%element: f32, %best: f32) {
    %scaled = arith.mulf %element, %half : f32
    %larger = arith.maximumf %scaled, %best : f32
    linalg.yield %larger : f32
  }
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<4x4xf32>, tensor<4xf32>) outs(%y : tensor<4x4xf32>) {
  ^bb0(%element: f32, %best: f32, %out: f32):
    %scaled = arith.mulf %element, %half : f32
    %difference = arith.subf %scaled, %best : f32
    %power = math.exp %difference : f32
    linalg.yield %power : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @softmax(
//       CHECK:   math.exp %{{[^ ]+}} {tensorc.not_positive} : f32

// -----
// The maximum is of a column, but is subtracted from a row.
func.func @other_axis(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>, %init: tensor<4xf32>) -> tensor<4x4xf32> {
  %half = arith.constant 0.5 : f32
  %most = linalg.reduce ins(%x : tensor<4x4xf32>) outs(%init : tensor<4xf32>) dimensions = [0] (%element: f32, %best: f32) {
    %scaled = arith.mulf %element, %half : f32
    %larger = arith.maximumf %scaled, %best : f32
    linalg.yield %larger : f32
  }
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<4x4xf32>, tensor<4xf32>) outs(%y : tensor<4x4xf32>) {
  ^bb0(%element: f32, %best: f32, %out: f32):
    %scaled = arith.mulf %element, %half : f32
    %difference = arith.subf %scaled, %best : f32
    // expected-decline {{the minuend is not among the values that the maximum is of}}
    %power = math.exp %difference : f32
    linalg.yield %power : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @other_axis(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// The maximum is of another tensor.
func.func @other_tensor(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>, %init: tensor<4xf32>) -> tensor<4x4xf32> {
  %half = arith.constant 0.5 : f32
  %most = linalg.reduce ins(%x : tensor<4x4xf32>) outs(%init : tensor<4xf32>) dimensions = [1] (%element: f32, %best: f32) {
    %scaled = arith.mulf %element, %half : f32
    %larger = arith.maximumf %scaled, %best : f32
    linalg.yield %larger : f32
  }
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%y, %most : tensor<4x4xf32>, tensor<4xf32>) outs(%y : tensor<4x4xf32>) {
  ^bb0(%element: f32, %best: f32, %out: f32):
    %scaled = arith.mulf %element, %half : f32
    %difference = arith.subf %scaled, %best : f32
    // expected-decline {{the minuend is not among the values that the maximum is of}}
    %power = math.exp %difference : f32
    linalg.yield %power : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @other_tensor(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// The maximum is of other values of the same elements.
func.func @other_term(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>, %init: tensor<4xf32>) -> tensor<4x4xf32> {
  %half = arith.constant 0.5 : f32
  %most = linalg.reduce ins(%x : tensor<4x4xf32>) outs(%init : tensor<4xf32>) dimensions = [1] (%element: f32, %best: f32) {
    %scaled = arith.mulf %element, %half : f32
    %larger = arith.maximumf %scaled, %best : f32
    linalg.yield %larger : f32
  }
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<4x4xf32>, tensor<4xf32>) outs(%y : tensor<4x4xf32>) {
  ^bb0(%element: f32, %best: f32, %out: f32):
    %scaled = arith.addf %element, %half : f32
    %difference = arith.subf %scaled, %best : f32
    // expected-decline {{the minuend is not among the values that the maximum is of}}
    %power = math.exp %difference : f32
    linalg.yield %power : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @other_term(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// A minimum bounds the exponent from below.
func.func @minimum(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>, %init: tensor<4xf32>) -> tensor<4x4xf32> {
  %half = arith.constant 0.5 : f32
  %most = linalg.reduce ins(%x : tensor<4x4xf32>) outs(%init : tensor<4xf32>) dimensions = [1] (%element: f32, %best: f32) {
    %scaled = arith.mulf %element, %half : f32
    %larger = arith.minimumf %scaled, %best : f32
    linalg.yield %larger : f32
  }
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<4x4xf32>, tensor<4xf32>) outs(%y : tensor<4x4xf32>) {
  ^bb0(%element: f32, %best: f32, %out: f32):
    %scaled = arith.mulf %element, %half : f32
    %difference = arith.subf %scaled, %best : f32
    // expected-decline {{what is subtracted is not a maximum}}
    %power = math.exp %difference : f32
    linalg.yield %power : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @minimum(
//       CHECK:   math.exp %{{[^ ]+}} : f32
