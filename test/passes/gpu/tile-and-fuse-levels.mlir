// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tile-and-fuse{tiling-level=workgroup}, tile-and-fuse{tiling-level=reduction}, \
// RUN:     tile-and-fuse{tiling-level=subgroup}, tile-and-fuse{tiling-level=thread keep-register-tiles}, tile-and-fuse{tiling-level=serial}))' \
// RUN:   | filecheck %s

func.func @all_levels(%a: tensor<8x8xf32>, %b: tensor<8x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %d = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{
        workgroup = [4, 8, 0], reduction = [0, 0, 4], subgroup = [2, 0, 0], thread = [1, 4, 0], serial = [0, 2, 2]}>}
      ins(%a, %b : tensor<8x8xf32>, tensor<8x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %d : tensor<8x16xf32>
}
// CHECK-LABEL: func @all_levels(
//       CHECK:   scf.forall {{.*}} to (8, 16) step (4, 8)
//       CHECK:     scf.for
//       CHECK:       scf.forall {{.*}} to (4) step (2)
//       CHECK:         scf.forall {{.*}} to (2, 8) step (1, 4)
//       CHECK:           scf.for
//       CHECK:             scf.for
//       CHECK:               linalg.matmul {{.*}} -> tensor<1x2xf32>
//       CHECK:         mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]
//       CHECK:       mapping = [#gpu.warp<linear_dim_0>]
//       CHECK:   mapping = [#gpu.block<linear_dim_1>, #gpu.block<linear_dim_0>]

// -----
// The producer has threads of its own, so it keeps its loop.
func.func @two_loops(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = linalg.exp {lowering_config = #iree_gpu.lowering_config<{thread = [1]}>} ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  %z = linalg.abs {lowering_config = #iree_gpu.lowering_config<{thread = [4]}>} ins(%y : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %z : tensor<8xf32>
}
// CHECK-LABEL: func @two_loops(
//       CHECK:   scf.forall {{.*}} in (8)
//       CHECK:     linalg.elementwise <exp>
//       CHECK:   scf.forall {{.*}} step (4)
//       CHECK:     linalg.elementwise <abs>
