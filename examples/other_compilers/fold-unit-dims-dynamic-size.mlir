// An axis is dynamic in the result and 1 in the input. Its index becomes the constant 0, which is then taken for its
// size. `iree-opt` does the same, also in `--iree-dispatch-creation-fold-unit-extent-dims`.

// REQUIRES: mlir
// RUN: not tensorc-opt %s --verify-semantics --external-pass='mlir-opt --linalg-fold-unit-extent-dims' 2>&1 | filecheck %s
// CHECK: changed the meaning of @main

// RUN: %S/run-mlir < %s | filecheck %s --check-prefix=BEFORE
// RUN: mlir-opt --linalg-fold-unit-extent-dims %s | %S/run-mlir | filecheck %s --check-prefix=AFTER
// BEFORE: 1
// AFTER: 0

#map = affine_map<(i, j) -> (i, j)>
func.func private @rows_of_negated(%x: tensor<1x2xf32>, %init: tensor<?x2xf32>) -> index {
  %negated = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x2xf32>) outs(%init : tensor<?x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %minus = arith.negf %in : f32
    linalg.yield %minus : f32
  } -> tensor<?x2xf32>
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %negated, %c0 : tensor<?x2xf32>
  return %rows : index
}

func.func @main() {
  %x = arith.constant dense<1.0> : tensor<1x2xf32>
  %init = tensor.cast %x : tensor<1x2xf32> to tensor<?x2xf32>
  %rows = call @rows_of_negated(%x, %init) : (tensor<1x2xf32>, tensor<?x2xf32>) -> index
  vector.print %rows : index
  return
}
