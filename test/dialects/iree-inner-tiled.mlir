// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

#lhs = affine_map<(m, n, k) -> (m, k)>
#rhs = affine_map<(m, n, k) -> (k, n)>
#acc = affine_map<(m, n, k) -> (m, n)>
#none = affine_map<() -> ()>

func.func @permuted(%a: tensor<?x?x32x8xf16>, %b: tensor<?x?x32x8xf16>, %c: tensor<?x?x32x32xf32>) {
  %0 = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <indexing_maps = [#lhs, #rhs, #acc], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], kind = #iree_gpu.mma_layout<MFMA_F32_32x32x8_F16>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>, permutations = [array<i64: 0, 1>, array<i64: 1, 0>, array<i64: 0, 1>]> : tensor<?x?x32x8xf16>, tensor<?x?x32x8xf16> into tensor<?x?x32x32xf32>
  return
}
// CHECK-LABEL: func @permuted(
//  CHECK-NEXT:   iree_codegen.inner_tiled ins(%{{[^ ]+}}, %{{[^ ]+}}) outs(%{{[^ ]+}}) <indexing_maps = {{.+}}, iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], kind = #iree_gpu.mma_layout<MFMA_F32_32x32x8_F16>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>, permutations = [array<i64: 0, 1>, array<i64: 1, 0>, array<i64: 0, 1>]> : tensor<?x?x32x8xf16>, tensor<?x?x32x8xf16> into tensor<?x?x32x32xf32>

func.func @distributed(%a: vector<2x8x2x1x2x2xf16>, %b: vector<8x4x1x2x2xf16>, %c: vector<2x4x2x1x2xf32>) {
  %0 = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <indexing_maps = [#lhs, #rhs, #acc], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], kind = #iree_gpu.mma_layout<NV_MMA_SYNC_F32_16x8x16_F16>, semantics = #iree_gpu.mma_semantics<distributed = true, opaque = true>> : vector<2x8x2x1x2x2xf16>, vector<8x4x1x2x2xf16> into vector<2x4x2x1x2xf32>
  return
}
// CHECK-LABEL: func @distributed(
//  CHECK-NEXT:   iree_codegen.inner_tiled ins(%{{[^ ]+}}, %{{[^ ]+}}) outs(%{{[^ ]+}}) <indexing_maps = {{.+}}, iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], kind = #iree_gpu.mma_layout<NV_MMA_SYNC_F32_16x8x16_F16>, semantics = #iree_gpu.mma_semantics<distributed = true, opaque = true>> : vector<2x8x2x1x2x2xf16>, vector<8x4x1x2x2xf16> into vector<2x4x2x1x2xf32>

func.func @virtual(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<4xf32>) {
  %0 = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_gpu.virtual_mma_layout<VMFMA_F32_16x16x32_F16, col_major = true>, semantics = #iree_gpu.mma_semantics<distributed = true, opaque = false>> : vector<8xf16>, vector<8xf16> into vector<4xf32>
  return
}
// CHECK-LABEL: func @virtual(
//  CHECK-NEXT:   iree_codegen.inner_tiled ins(%{{[^ ]+}}, %{{[^ ]+}}) outs(%{{[^ ]+}}) <indexing_maps = {{.+}}, iterator_types = [], kind = #iree_gpu.virtual_mma_layout<VMFMA_F32_16x16x32_F16, col_major = true>, semantics = #iree_gpu.mma_semantics<distributed = true, opaque = false>> : vector<8xf16>, vector<8xf16> into vector<4xf32>

func.func @scaled(
    %a: tensor<1x2x16x4x32xf4E2M1FN>,
    %b: tensor<2x3x4x32x16xf8E5M2>,
    %as: tensor<1x2x16x4xf8E8M0FNU>,
    %bs: tensor<2x3x4x16xf8E8M0FNU>,
    %c: tensor<1x3x16x16xf32>) {
  %0 = iree_codegen.inner_tiled ins(%a, %b, %as, %bs) outs(%c) <indexing_maps = [#lhs, #rhs, #lhs, #rhs, #acc], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], kind = #iree_gpu.scaled_mma_layout<intrinsic = MFMA_SCALE_F32_16x16x128_B32, lhs_elem_type = f4E2M1FN, rhs_elem_type = f8E5M2, acc_elem_type = f32>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<1x2x16x4x32xf4E2M1FN>, tensor<2x3x4x32x16xf8E5M2>, tensor<1x2x16x4xf8E8M0FNU>, tensor<2x3x4x16xf8E8M0FNU> into tensor<1x3x16x16xf32>
  return
}
// CHECK-LABEL: func @scaled(
//  CHECK-NEXT:   iree_codegen.inner_tiled ins(%{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}) outs(%{{[^ ]+}}) <indexing_maps = {{.+}}, iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], kind = #iree_gpu.scaled_mma_layout<intrinsic = MFMA_SCALE_F32_16x16x128_B32, lhs_elem_type = f4E2M1FN, rhs_elem_type = f8E5M2, acc_elem_type = f32>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<1x2x16x4x32xf4E2M1FN>, tensor<2x3x4x32x16xf8E5M2>, tensor<1x2x16x4xf8E8M0FNU>, tensor<2x3x4x16xf8E8M0FNU> into tensor<1x3x16x16xf32>

func.func @data_tiled(%a: tensor<8x4x16x4xf32>, %b: tensor<2x4x16x4xf32>, %c: tensor<2x8x4x16x4xf32>) {
  %0 = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_gpu.data_tiled_mma_layout<intrinsic = MFMA_F32_16x16x4_F32, intrinsics_m = 8, subgroups_n = 2, intrinsics_k = 4, operands_interleaving_intrinsics_k = [0, 1]>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<8x4x16x4xf32>, tensor<2x4x16x4xf32> into tensor<2x8x4x16x4xf32>
  return
}
// CHECK-LABEL: func @data_tiled(
//  CHECK-NEXT:   iree_codegen.inner_tiled ins(%{{[^ ]+}}, %{{[^ ]+}}) outs(%{{[^ ]+}}) <indexing_maps = {{.+}}, iterator_types = [], kind = #iree_gpu.data_tiled_mma_layout<intrinsic = MFMA_F32_16x16x4_F32, intrinsics_m = 8, subgroups_n = 2, intrinsics_k = 4, operands_interleaving_intrinsics_k = [0, 1]>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<8x4x16x4xf32>, tensor<2x4x16x4xf32> into tensor<2x8x4x16x4xf32>

func.func @cpu(%a: vector<2x4xi8>, %b: vector<16x4xi8>, %c: vector<2x16xi32>) {
  %0 = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_X86_AVX512VNNI_1x16x4_I32_UI8_I8, intrinsics_m = 2>, semantics = #iree_cpu.mma_semantics<>> : vector<2x4xi8>, vector<16x4xi8> into vector<2x16xi32>
  return
}
// CHECK-LABEL: func @cpu(
//  CHECK-NEXT:   iree_codegen.inner_tiled ins(%{{[^ ]+}}, %{{[^ ]+}}) outs(%{{[^ ]+}}) <indexing_maps = {{.+}}, iterator_types = [], kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_X86_AVX512VNNI_1x16x4_I32_UI8_I8, intrinsics_m = 2>, semantics = #iree_cpu.mma_semantics<>> : vector<2x4xi8>, vector<16x4xi8> into vector<2x16xi32>

func.func @scalable(%a: tensor<2x1xf32>, %b: tensor<?x1xf32>, %c: tensor<2x?xf32>) {
  %0 = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <indexing_maps = [#none, #none, #none], iterator_types = [], kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_ARM_SVE_FMLA_1x4VLx1_F32_F32, intrinsics_m = 2>, semantics = #iree_cpu.mma_semantics<>> : tensor<2x1xf32>, tensor<?x1xf32> into tensor<2x?xf32>
  return
}
// CHECK-LABEL: func @scalable(
//  CHECK-NEXT:   iree_codegen.inner_tiled ins(%{{[^ ]+}}, %{{[^ ]+}}) outs(%{{[^ ]+}}) <indexing_maps = {{.+}}, iterator_types = [], kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_ARM_SVE_FMLA_1x4VLx1_F32_F32, intrinsics_m = 2>, semantics = #iree_cpu.mma_semantics<>> : tensor<2x1xf32>, tensor<?x1xf32> into tensor<2x?xf32>
