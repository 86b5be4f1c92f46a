// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope \
// RUN:   --tile-and-fuse='tiling-level=workgroup sequential' --tile-and-fuse=tiling-level=partial_reduction \
// RUN:   | filecheck %s

// There is no block in a sequential tiling, and the steps are tiled unless register tiles are kept.
func.func @steps_in_turn(%x: tensor<8xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_gpu.lowering_config<{workgroup = [2], thread = [1], partial_reduction = [4]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @steps_in_turn(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
