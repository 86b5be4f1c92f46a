// RUN: tensorc-opt --split-input-file --tile-and-fuse=tiling-level=vector_reduction %s | filecheck %s

// A reduction is reordered only if each of its inits may be.

// The sum may be reordered, but the difference may not.
func.func @one_init_has_no_combiner(%x: tensor<4x4xf32>, %y: tensor<f32>, %z: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  // expected-decline {{the tiles would reorder a reduction with no known combiner}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"], lowering_config = #iree_cpu.lowering_config<vector_reduction = [2, 2]>}
      ins(%x : tensor<4x4xf32>) outs(%y, %z : tensor<f32>, tensor<f32>) {
  ^bb0(%a: f32, %old: f32, %other: f32):
    %sum = arith.addf %old, %a : f32
    %gap = arith.subf %a, %other : f32
    linalg.yield %sum, %gap : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %r#0, %r#1 : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func @one_init_has_no_combiner(
//  CHECK-NEXT:   linalg.generic
