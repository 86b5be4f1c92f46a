// RUN: tensorc-opt --fuse-elementwise-ops --explain --mlir-pass-statistics %s 2>&1 | filecheck %s
// RUN: tensorc-opt --fuse-elementwise-ops --mlir-print-debuginfo --mlir-print-local-scope %s | filecheck %s --check-prefix=PLACE

// Two fusions are told and counted. Slices of an argument and of a fill were never candidates.
func.func @chain(%x: tensor<4xf32>, %value: f32) -> tensor<2xf32> {
  %part = tensor.extract_slice %x[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %filled = linalg.fill ins(%value : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %y = tensor.extract_slice %filled[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%part : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%b, %y : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
//   CHECK-NOT: stands between
//       CHECK: remark: producer at line {{[0-9]+}} fused
//   CHECK-NOT: stands between
//       CHECK: remark: producer at line {{[0-9]+}} fused
//   CHECK-NOT: stands between
//       CHECK: (S) 2 fused producers

// An op keeps its location when it loses a result, and when it gains a loop.
func.func @rebuilt_ops(%x: tensor<2x3xf32>, %y: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%y : tensor<6xf32>) outs(%y, %y : tensor<6xf32>, tensor<6xf32>) {
  ^bb0(%v: f32, %p: f32, %q: f32):
    %e = math.exp %v : f32
    linalg.yield %e, %v : f32, f32
  } -> (tensor<6xf32>, tensor<6xf32>) loc("fewer results")
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<6xf32>) outs(%y : tensor<6xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<6xf32> loc("more loops")
  return %r#0, %s : tensor<6xf32>, tensor<6xf32>
}
// PLACE-LABEL: func @rebuilt_ops(
//       PLACE:   } -> tensor<6xf32> loc("fewer results")
//       PLACE:   } -> tensor<2x3xf32> loc("more loops")
