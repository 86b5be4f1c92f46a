// A window leaves an element of the input over. Once the output's axis is dropped, the input and the window share a
// loop but not a size. `iree-opt` does the same, also in `--iree-dispatch-creation-fold-unit-extent-dims`.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --external-pass='mlir-opt --linalg-fold-unit-extent-dims' 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 3, but found 2

func.func @pool(%x: tensor<3xf32>, %window: tensor<2xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(x, t) -> (2 * x + t)>, affine_map<(x, t) -> (t)>, affine_map<(x, t) -> (x)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %window : tensor<3xf32>, tensor<2xf32>) outs(%init : tensor<1xf32>) {
  ^bb0(%in: f32, %unused: f32, %sum: f32):
    %next = arith.addf %sum, %in : f32
    linalg.yield %next : f32
  } -> tensor<1xf32>
  return %sums : tensor<1xf32>
}
