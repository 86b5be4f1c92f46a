// The sizes 3 and 4 disagree, so the cast of the init can't be absorbed. Fusion took that cast for a value to replace
// by an empty tensor, which got a cast again, without end. The program must compile, and fail when it runs.

// RUN: not tensorc-run %s 2>&1 | filecheck %s
// CHECK: error: {{.*}}size

#id = affine_map<(i) -> (i)>
func.func @main(%x: tensor<4xf32>) -> tensor<?xf32> {
  %c3 = arith.constant 3 : index
  %init = tensor.empty(%c3) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %negated = arith.negf %in : f32
    linalg.yield %negated : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
