// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

#none = affine_map<() -> ()>
func.func @unknown_intrinsic(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{has intrinsic = MFMA_F32_16x16x64_F16, but needs one that IREE 3.14 has}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x64_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @unknown_kind(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{has the kind #iree_gpu.lane_id, but needs one of}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.lane_id<0>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @unknown_parameter(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{has the unknown parameter 'unroll_m'}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.data_tiled_mma_layout<intrinsic = MFMA_F32_16x16x16_F16, unroll_m = 2>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @no_subgroups(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{has subgroups_m = 0 : i64, but needs a positive integer}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.data_tiled_mma_layout<intrinsic = MFMA_F32_16x16x16_F16, subgroups_m = 0>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @semantics_of_a_cpu(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{which doesn't go with #iree_cpu.mma_semantics}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_cpu.mma_semantics<>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @no_scales(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{has 2 inputs and 1 inits, but its kind takes 4 and 1}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.scaled_mma_layout<intrinsic = MFMA_SCALE_F32_32x32x64_B32, lhs_elem_type = f8E5M2, rhs_elem_type = f8E5M2, acc_elem_type = f32>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @other_element(%a: tensor<16x16xf16>, %b: tensor<16x16xbf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{operand 1 is tensor<16x16xbf16>, but its kind takes elements of f16}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<16x16xf16>, tensor<16x16xbf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @flat_tile(%a: tensor<256xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{operand 0 has tiles of 256, but its kind takes 16x16}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<256xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @whole_tile_in_a_lane(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{operand 0 has tiles of 16x16, but its kind takes 4 elements}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = true, opaque = true>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @lanes_of_wmma(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{can't be distributed}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.mma_layout<NV_WMMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = true, opaque = true>> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#none = affine_map<() -> ()>
func.func @repeated_axis(%a: tensor<16x16xf16>, %b: tensor<16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{has [1, 1], which is no order of the tile's axes}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#none, #none, #none], iterator_types = [],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>, permutations = [array<i64: 0, 1>, array<i64: 1, 1>, array<i64: 0, 1>]> : tensor<16x16xf16>, tensor<16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#loop = affine_map<(k) -> (k)>
#none = affine_map<(k) -> ()>
func.func @extents(%a: tensor<2x16x16xf16>, %b: tensor<3x16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{gives loop 0 the extent 2, but tensor<3x16x16xf16> gives it 3}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#loop, #loop, #none], iterator_types = [#linalg.iterator_type<reduction>],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<2x16x16xf16>, tensor<3x16x16xf16> into tensor<16x16xf32>
  return
}

// -----
#loop = affine_map<(k) -> (k)>
#none = affine_map<(k) -> ()>
func.func @parallel_sum(%a: tensor<2x16x16xf16>, %b: tensor<2x16x16xf16>, %c: tensor<16x16xf32>) {
  // expected-error @+1 {{just the parallel ones in the accumulator}}
  %r = iree_codegen.inner_tiled ins(%a, %b) outs(%c) <
    indexing_maps = [#loop, #loop, #none], iterator_types = [#linalg.iterator_type<parallel>],
    kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
    semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>> : tensor<2x16x16xf16>, tensor<2x16x16xf16> into tensor<16x16xf32>
  return
}
