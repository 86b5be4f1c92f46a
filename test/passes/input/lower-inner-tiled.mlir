// RUN: tensorc-opt --split-input-file --lower-inner-tiled --verify-semantics --mlir-print-local-scope %s | filecheck %s

#none = affine_map<() -> ()>
func.func @transposed_rhs(%a: tensor<16x4xf32>, %b: tensor<16x4xf32>, %c: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_gpu.mma_layout<MFMA_F32_16x16x4_F32>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>,
    permutations = [array<i64: 0, 1>, array<i64: 1, 0>, array<i64: 0, 1>]
  > : tensor<16x4xf32>, tensor<16x4xf32> into tensor<16x16xf32>
  return %r : tensor<16x16xf32>
}
// CHECK-LABEL: func @transposed_rhs(
//  CHECK-SAME:     %[[A:.+]]: tensor<16x4xf32>, %[[B:.+]]: tensor<16x4xf32>, %[[C:.+]]: tensor<16x16xf32>
//       CHECK:   %[[RHS:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<16x4xf32>) outs(%{{.+}} : tensor<4x16xf32>)
//       CHECK:   %[[SUM:.+]] = linalg.generic {{.+}} ["parallel", "parallel", "reduction"]
//  CHECK-SAME:     ins(%[[A]], %[[RHS]] : {{.+}}) outs(%[[C]] :
//       CHECK:   return %[[SUM]]

// -----
// The accumulator splits the 16 rows in two, so the lhs must too.
#none = affine_map<() -> ()>
func.func @data_tiled(%a: tensor<4x16x2xf32>, %b: tensor<4x16x2xf32>, %c: tensor<4x16x4xf32>) -> tensor<4x16x4xf32> {
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.data_tiled_mma_layout<intrinsic = MFMA_F32_16x16x4_F32, intrinsics_k = 2,
                                           operands_interleaving_intrinsics_k = [0, 1]>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>
  > : tensor<4x16x2xf32>, tensor<4x16x2xf32> into tensor<4x16x4xf32>
  return %r : tensor<4x16x4xf32>
}
// CHECK-LABEL: func @data_tiled(
//       CHECK:   %[[LHS:.+]] = tensor.expand_shape {{.+}} into tensor<4x4x4x2xf32>
//       CHECK:   linalg.generic
//  CHECK-SAME:     (d3, d0, d2, d4)>, {{.+}} (d3, d1, d4)>, {{.+}} (d0, d1, d2)>
//  CHECK-SAME:     ins(%[[LHS]],

// -----
#none = affine_map<() -> ()>
func.func @unsigned_vectors(%a: vector<1x4xi8>, %b: vector<16x4xi8>, %c: vector<1x16xi32>) -> vector<1x16xi32> {
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [], semantics = #iree_cpu.mma_semantics<>,
    kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_X86_AVX512VNNI_1x16x4_I32_UI8_I8>
  > : vector<1x4xi8>, vector<16x4xi8> into vector<1x16xi32>
  return %r : vector<1x16xi32>
}
// CHECK-LABEL: func @unsigned_vectors(
//       CHECK:   ^bb0(%[[X:.+]]: i8, %[[Y:.+]]: i8, %{{.+}}: i32):
//  CHECK-NEXT:   arith.extui %[[X]]
//  CHECK-NEXT:   arith.extsi %[[Y]]
//       CHECK:   %[[SUMS:.+]] = vector.transfer_read
//  CHECK-NEXT:   return %[[SUMS]]

// -----
// One lane has only a part of each tile.
#none = affine_map<() -> ()>
func.func @keeps_distributed(%a: vector<4xf16>, %c: vector<4xf32>) -> vector<4xf32> {
  // expected-decline {{its tiles are spread over the lanes of a GPU}}
  %r = iree_codegen.inner_tiled ins(%a, %a) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = true, opaque = false>
  > : vector<4xf16>, vector<4xf16> into vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @keeps_distributed(
//  CHECK-NEXT:   %[[R:.+]] = iree_codegen.inner_tiled
//  CHECK-NEXT:   return %[[R]]

// -----
// The width of the tile is not known.
#none = affine_map<() -> ()>
func.func @keeps_scalable(%a: tensor<1x1xf32>, %b: tensor<?x1xf32>, %c: tensor<1x?xf32>) -> tensor<1x?xf32> {
  // expected-decline {{the size of its tiles depends on the vector length}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [], semantics = #iree_cpu.mma_semantics<>,
    kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_ARM_SVE_FMLA_1x4VLx1_F32_F32>
  > : tensor<1x1xf32>, tensor<?x1xf32> into tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func @keeps_scalable(
//  CHECK-NEXT:   %[[R:.+]] = iree_codegen.inner_tiled
//  CHECK-NEXT:   return %[[R]]
