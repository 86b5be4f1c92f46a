// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s

module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4, reduction_part = 1}>} {
func.func @few_short_rows(%x: tensor<2x128xf32>, %init: tensor<2xf32>) -> tensor<2x128xf32> {
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<2x128xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : tensor<2x128xf32>, tensor<2xf32>) outs(%x : tensor<2x128xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<2x128xf32>
  return %y : tensor<2x128xf32>
}
}
//   CHECK-LABEL: func @few_short_rows(
// CHECK-COUNT-1:   flow.dispatch
//     CHECK-NOT:   flow.dispatch

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4, reduction_part = 1}>} {
func.func @many_long_rows(%x: tensor<4x300xf32>, %init: tensor<4xf32>) -> tensor<4x300xf32> {
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<4x300xf32>) outs(%init : tensor<4xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : tensor<4x300xf32>, tensor<4xf32>) outs(%x : tensor<4x300xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<4x300xf32>
  return %y : tensor<4x300xf32>
}
}
//   CHECK-LABEL: func @many_long_rows(
// CHECK-COUNT-1:   flow.dispatch
//     CHECK-NOT:   flow.dispatch

// -----
module attributes {hal.executable.target = #hal.executable.target<"cuda", "cuda-nvptx-fb", {target_arch = "sm_80", multiprocessors = 4, reduction_part = 1}>} {
func.func @few_long_rows(%x: tensor<2x300xf32>, %init: tensor<2xf32>) -> tensor<2x300xf32> {
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<2x300xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  // expected-decline {{too few blocks would be left}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : tensor<2x300xf32>, tensor<2xf32>) outs(%x : tensor<2x300xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.subf %a, %b : f32
    linalg.yield %0 : f32
  } -> tensor<2x300xf32>
  return %y : tensor<2x300xf32>
}
}
//   CHECK-LABEL: func @few_long_rows(
// CHECK-COUNT-2:   flow.dispatch
//     CHECK-NOT:   flow.dispatch
