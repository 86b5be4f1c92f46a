// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --split-reduction %s | filecheck %s

module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4, reduction_part = 2}>} {
func.func @few_long_rows(%x: tensor<2x320xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x320xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
}
// CHECK-LABEL: func @few_long_rows(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<2x5x64xf32>
//       CHECK:   ins(%{{.+}} : tensor<5x2xf32>) outs(%arg1 :

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4, reduction_part = 2}>} {
func.func @tall_columns(%x: tensor<64x8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<64x8xf32>) outs(%init : tensor<8xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  return %y : tensor<8xf32>
}
}
// CHECK-LABEL: func @tall_columns(
//       CHECK:   tensor.expand_shape {{.*}} into tensor<8x8x8xf32>

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4, reduction_part = 2}>} {
func.func @many_rows(%x: tensor<4x320xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the results may be enough for a block on each multiprocessor}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x320xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}
}
// CHECK-LABEL: func @many_rows(
//  CHECK-NEXT:   linalg.generic

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4, reduction_part = 2}>} {
func.func @short_rows(%x: tensor<2x256xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{one block gets through the reduction in about the time of a second launch}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x256xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<2xf32>
  return %y : tensor<2xf32>
}
}
// CHECK-LABEL: func @short_rows(
//  CHECK-NEXT:   linalg.generic
