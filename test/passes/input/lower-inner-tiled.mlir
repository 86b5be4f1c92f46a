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

// -----
// Tiles of one element still give the generic a loop for each operand.
#lhs = affine_map<(m, n, k) -> (m, k)>
#rhs = affine_map<(m, n, k) -> (n, k)>
#acc = affine_map<(m, n, k) -> (m, n)>
func.func @unit_lhs_tile(%a: tensor<2x3x1x1xf32>, %b: tensor<1x3x16x1xf32>, %c: tensor<2x1x1x16xf32>) -> tensor<2x1x1x16xf32> {
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#lhs, #rhs, #acc], semantics = #iree_cpu.mma_semantics<>,
    iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
    kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_X86_AVX512_1x16x1_F32_F32>
  > : tensor<2x3x1x1xf32>, tensor<1x3x16x1xf32> into tensor<2x1x1x16xf32>
  return %r : tensor<2x1x1x16xf32>
}
// CHECK-LABEL: func.func @unit_lhs_tile(
//  CHECK-SAME:     %[[A:[^ ]+]]: tensor<2x3x1x1xf32>, %[[B:[^ ]+]]: tensor<1x3x16x1xf32>,
//  CHECK-SAME:     %[[C:[^ ]+]]: tensor<2x1x1x16xf32>) -> tensor<2x1x1x16xf32> {
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[A]] {{\[\[}}0], [1], [2, 3]] :
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[B]] {{\[\[}}0], [1], [2, 3]] :
//  CHECK-NEXT:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[C]] {{\[\[}}0], [1], [2, 3]] :
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d4)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3, d4) -> (d1, d3, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel",
//  CHECK-SAME:       "parallel", "reduction", "reduction"]} ins(%[[COLLAPSED]], %[[COLLAPSED_1]] : {{[^)]+}})
//  CHECK-SAME:       outs(%[[COLLAPSED_2]] :
//  CHECK-NEXT:   ^bb0(%[[IN:[^ ]+]]: f32, %[[IN_1:[^ ]+]]: f32, %[[OUT:[^ ]+]]: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN]], %[[IN_1]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT]], %[[MULF]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<2x1x16xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[GENERIC]] {{\[\[}}0], [1], [2, 3]] output_shape [2, 1, 1, 16] :
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<2x1x1x16xf32>
//  CHECK-NEXT: }

// -----
// Opaque tiles are flat, and are only expanded. The result is only collapsed.
#none = affine_map<() -> ()>
func.func @flat_tiles(%a: tensor<64xf32>, %b: tensor<4x16xf32>, %c: vector<256xf32>) -> vector<256xf32> {
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_gpu.mma_layout<MFMA_F32_16x16x4_F32>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = true>
  > : tensor<64xf32>, tensor<4x16xf32> into vector<256xf32>
  return %r : vector<256xf32>
}
// CHECK-LABEL: func.func @flat_tiles(
//  CHECK-SAME:     %[[A:[^ ]+]]: tensor<64xf32>, %[[B:[^ ]+]]: tensor<4x16xf32>, %[[C:[^ ]+]]: vector<256xf32>)
//  CHECK-SAME:     -> vector<256xf32> {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[A]] {{\[\[}}0, 1]] output_shape [16, 4] :
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<256xf32>
//       CHECK:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[C]], %[[EMPTY]][%c0] {in_bounds = [true]} :
//  CHECK-NEXT:   %[[EXPANDED_1:.+]] = tensor.expand_shape %[[TRANSFER_WRITE]] {{\[\[}}0, 1]] output_shape [16, 16] :
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d2, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]}
//  CHECK-SAME:       ins(%[[EXPANDED]], %[[B]] : {{[^)]+}}) outs(%[[EXPANDED_1]] :
//  CHECK-NEXT:   ^bb0(%[[IN:[^ ]+]]: f32, %[[IN_1:[^ ]+]]: f32, %[[OUT:[^ ]+]]: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN]], %[[IN_1]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT]], %[[MULF]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<16x16xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC]] {{\[\[}}0, 1]] :
//       CHECK:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[COLLAPSED]][%c0{{(_[0-9]+)?}}],
//  CHECK-SAME:       %[[ZERO]] {in_bounds = [true]} :
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<256xf32>
//  CHECK-NEXT: }

// -----
// Each operand is multiplied by its own scale first.
#none = affine_map<() -> ()>
func.func @scaled(%a: tensor<16x4x32xf8E4M3FN>, %b: tensor<4x32x16xf8E4M3FN>, %c: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %a_scales = arith.constant dense<2.0> : tensor<16x4xf8E8M0FNU>
  %b_scales = arith.constant dense<0.25> : tensor<4x16xf8E8M0FNU>
  %r = iree_codegen.inner_tiled ins(%a, %b, %a_scales, %b_scales) outs(%c) <
    indexing_maps = [#none, #none, #none, #none, #none], iterator_types = [],
    kind = #iree_gpu.scaled_mma_layout<intrinsic = MFMA_SCALE_F32_16x16x128_B32, lhs_elem_type = f8E4M3FN,
                                       rhs_elem_type = f8E4M3FN, acc_elem_type = f32>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>
  > : tensor<16x4x32xf8E4M3FN>, tensor<4x32x16xf8E4M3FN>, tensor<16x4xf8E8M0FNU>, tensor<4x16xf8E8M0FNU> into tensor<16x16xf32>
  return %r : tensor<16x16xf32>
}
// CHECK-LABEL: func.func @scaled(
//       CHECK:   ^bb0(%[[IN:[^ ]+]]: f8E4M3FN, %[[IN_1:[^ ]+]]: f8E4M3FN, %[[IN_2:[^ ]+]]: f8E8M0FNU,
//  CHECK-SAME:       %[[IN_3:[^ ]+]]: f8E8M0FNU, %[[OUT:[^ ]+]]: f32):
//  CHECK-NEXT:     %[[EXTF:.+]] = arith.extf %[[IN]] : f8E4M3FN to f32
//  CHECK-NEXT:     %[[EXTF_1:.+]] = arith.extf %[[IN_1]] : f8E4M3FN to f32
//  CHECK-NEXT:     %[[EXTF_2:.+]] = arith.extf %[[IN_2]] : f8E8M0FNU to f32
//  CHECK-NEXT:     %[[EXTF_3:.+]] = arith.extf %[[IN_3]] : f8E8M0FNU to f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[EXTF]], %[[EXTF_2]] : f32
//  CHECK-NEXT:     %[[MULF_1:.+]] = arith.mulf %[[EXTF_1]], %[[EXTF_3]] : f32
//  CHECK-NEXT:     %[[MULF_2:.+]] = arith.mulf %[[MULF]], %[[MULF_1]] : f32
//  CHECK-NEXT:     = arith.addf %[[OUT]], %[[MULF_2]] : f32
