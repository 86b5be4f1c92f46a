// The pass makes ops of `flow` without declaring that dialect, so it goes wrong on IR that has none yet.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-dispatch-creation-clone-producers-into-dispatch-regions))'
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: makes invalid IR: 'flow.return' op created with unregistered dialect

#map = affine_map<(i) -> (i)>
func.func @widen(%x: tensor<8xf32>) -> tensor<8xf64> {
  %init = tensor.empty() : tensor<8xf64>
  %wide = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%init : tensor<8xf64>) {
  ^bb0(%in: f32, %out: f64):
    %element = arith.extf %in : f32 to f64
    linalg.yield %element : f64
  } -> tensor<8xf64>
  return %wide : tensor<8xf64>
}
