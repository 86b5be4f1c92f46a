// RUN: tensorc-opt %s --split-input-file --explain --verify-diagnostics=only-expected --tile-and-fuse \
// RUN:   --tile-and-fuse=tiling-level=vector_reduction --tile-and-fuse=tiling-level=workgroup
// RUN: tensorc-opt %s --split-input-file --tile-and-fuse --mlir-pass-statistics 2>&1 | filecheck %s --check-prefix=GROUP
// RUN: tensorc-opt %s --split-input-file --tile-and-fuse=tiling-level=vector_reduction --mlir-pass-statistics 2>&1 \
// RUN:   | filecheck %s --check-prefix=ONE
// RUN: tensorc-opt %s --split-input-file --tile-and-fuse=from-anchors --mlir-pass-statistics 2>&1 \
// RUN:   | filecheck %s --check-prefix=ONE

// GROUP: (S) 2 ops tiled
// ONE: (S) 1 ops tiled

func.func @group(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{tiled: in the distribution loops of the op at line}}
  %n = linalg.negf ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{tiled: d0 by 2, at the level distribution}}
  // expected-remark @below {{tiled: d1 by 2, at the level vector_reduction}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%n : tensor<4x4xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0], vector_reduction = [0, 2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
func.func @one_block(%x: tensor<8xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-remark @below {{tiled: in one block}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_gpu.lowering_config<{workgroup = [2], thread = [1], partial_reduction = [4]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
