// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [16, 1, 1] subgroup_size = 16>
#tiles = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [2, 1], outer_tile = [1, 2],
  thread_tile = [2, 2], element_tile = [1, 2], subgroup_strides = [0, 0], thread_strides = [2, 1]>

// not-runnable: the op stays between casts
func.func @skewed(%in: memref<4x11xi32>, %out: memref<4x8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  // expected-decline {{more than a lane's position}}
  %g = iree_vector_ext.transfer_gather %in[%c0, %c0], %pad <indexing_maps = [affine_map<(i, j) -> (i, i + j)>]>
      : memref<4x11xi32>, vector<4x8xi32>
  %x = iree_vector_ext.to_layout %g to layout(#tiles) : vector<4x8xi32>
  vector.transfer_write %x, %out[%c0, %c0] {in_bounds = [true, true]} : vector<4x8xi32>, memref<4x8xi32>
  return
}

func.func @to_a_tensor(%in: memref<4x8xi32>, %out: tensor<8x4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i32
  %x_read = vector.transfer_read %in[%c0, %c0], %x_pad {in_bounds = [true, true]} : memref<4x8xi32>, vector<4x8xi32>
  %x = iree_vector_ext.to_layout %x_read to layout(#tiles) : vector<4x8xi32>
  // expected-decline {{a tensor is written}}
  %r = iree_linalg_ext.map_store %x into %out {
  ^bb0(%i: index, %j: index):
    %on = arith.cmpi ne, %i, %j : index
    iree_linalg_ext.yield %j, %i, %on : index, index, i1
  } : vector<4x8xi32> into tensor<8x4xi32> -> tensor<8x4xi32>
  return
}

func.func @no_axes(%in: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  // expected-decline {{has no axes}}
  %g = iree_vector_ext.transfer_gather %in[%c0], %pad <indexing_maps = [affine_map<() -> (0)>]> : memref<4xi32>, vector<i32>
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.test_gpu_vector_distribution %op : !op
    transform.yield
  }
}

// -----

#wave = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [128, 1, 1] subgroup_size = 64>
#warp = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [32, 1, 1] subgroup_size = 32>
#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>
#lhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 16, 4], element_tile = [1, 1, 1, 4], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 1, 16]>
#rhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 4, 16], element_tile = [1, 1, 4, 1], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 16, 1]>
#split_lhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 16, 4], element_tile = [1, 1, 1, 4], subgroup_strides = [0, 1, 0, 0], thread_strides = [0, 0, 1, 16]>
#split_rhs = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 4, 16], element_tile = [1, 1, 4, 1], subgroup_strides = [1, 0, 0, 0], thread_strides = [0, 0, 16, 1]>
#rows = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 16, 4], element_tile = [1, 1, 1, 4], subgroup_strides = [1, 0, 0, 0], thread_strides = [0, 0, 1, 16]>
#columns = #iree_vector_ext.nested_layout<subgroup_tile = [1, 2, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 4, 16], element_tile = [1, 1, 4, 1], subgroup_strides = [0, 1, 0, 0], thread_strides = [0, 0, 16, 1]>
#whole_sums = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [2, 2, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 4, 16], element_tile = [1, 1, 4, 1], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 16, 1]>
#serial = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 1, 1], element_tile = [1, 1, 16, 16], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 0, 0]>
#by_lanes = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [2, 1, 1, 1], element_tile = [1, 1, 16, 16], subgroup_strides = [0, 0, 0, 0], thread_strides = [1, 0, 0, 0]>

// not-runnable: the op stays between casts
func.func @other_layout(%a: memref<1x1x16x16xi8>, %b: memref<1x1x16x16xi8>, %c: memref<1x1x16x16xi32>, %out: memref<1x1x16x16xi32>) attributes {translation_info = #wave} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i8
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi8>, vector<1x1x16x16xi8>
  %x = iree_vector_ext.to_layout %x_read to layout(#lhs) : vector<1x1x16x16xi8>
  %y_pad = arith.constant 0 : i8
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi8>, vector<1x1x16x16xi8>
  %y = iree_vector_ext.to_layout %y_read to layout(#rhs) : vector<1x1x16x16xi8>
  %z_pad = arith.constant 0 : i32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi32>, vector<1x1x16x16xi32>
  %z = iree_vector_ext.to_layout %z_read to layout(#lhs) : vector<1x1x16x16xi32>
  // expected-decline {{operand 2 is not}}
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_I32_16x16x16_I8>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<1x1x16x16xi8>, vector<1x1x16x16xi8> into vector<1x1x16x16xi32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x16x16xi32>, memref<1x1x16x16xi32>
  return
}

#whole = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 1], element_tile = [16, 4], subgroup_strides = [0, 0], thread_strides = [0, 0]>
#row = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 1], element_tile = [1, 4], subgroup_strides = [0, 0], thread_strides = [0, 0]>
#sums = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [1, 1], outer_tile = [1, 1],
  thread_tile = [1, 1], element_tile = [1, 16], subgroup_strides = [0, 0], thread_strides = [0, 0]>
#none = affine_map<() -> ()>

// not-runnable: the op stays between casts
func.func @for_a_cpu(%a: vector<1x4xi8>, %b: vector<16x4xi8>, %c: vector<1x16xi32>) -> vector<1x16xi32> {
  %x = iree_vector_ext.to_layout %a to layout(#row) : vector<1x4xi8>
  %y = iree_vector_ext.to_layout %b to layout(#whole) : vector<16x4xi8>
  %z = iree_vector_ext.to_layout %c to layout(#sums) : vector<1x16xi32>
  // expected-decline {{no layout for a subgroup}}
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#none, #none, #none], iterator_types = [],
      kind = #iree_cpu.data_tiled_mma_layout<intrinsic = MMA_X86_AVX512VNNI_1x16x4_I32_UI8_I8>,
      semantics = #iree_cpu.mma_semantics<>> : vector<1x4xi8>, vector<16x4xi8> into vector<1x16xi32>
  return %r : vector<1x16xi32>
}

// not-runnable: the op stays between casts
func.func @other_size(%a: memref<1x1x16x16xi8>, %b: memref<1x1x16x16xi8>, %c: memref<1x1x16x16xi32>, %out: memref<1x1x16x16xi32>) attributes {translation_info = #warp} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i8
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi8>, vector<1x1x16x16xi8>
  %x = iree_vector_ext.to_layout %x_read to layout(#serial) : vector<1x1x16x16xi8>
  %y_pad = arith.constant 0 : i8
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi8>, vector<1x1x16x16xi8>
  %y = iree_vector_ext.to_layout %y_read to layout(#serial) : vector<1x1x16x16xi8>
  %z_pad = arith.constant 0 : i32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi32>, vector<1x1x16x16xi32>
  %z = iree_vector_ext.to_layout %z_read to layout(#serial) : vector<1x1x16x16xi32>
  // expected-decline {{no layout for a subgroup}}
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_I32_16x16x16_I8>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<1x1x16x16xi8>, vector<1x1x16x16xi8> into vector<1x1x16x16xi32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x16x16xi32>, memref<1x1x16x16xi32>
  return
}

// not-runnable: the op stays between casts
func.func @no_lanes(%a: memref<1x1x16x16xf16>, %b: memref<1x1x16x16xf16>, %c: memref<1x1x16x16xf32>, %out: memref<1x1x16x16xf32>) attributes {translation_info = #warp} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0.0 : f16
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xf16>, vector<1x1x16x16xf16>
  %x = iree_vector_ext.to_layout %x_read to layout(#serial) : vector<1x1x16x16xf16>
  %y_pad = arith.constant 0.0 : f16
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xf16>, vector<1x1x16x16xf16>
  %y = iree_vector_ext.to_layout %y_read to layout(#serial) : vector<1x1x16x16xf16>
  %z_pad = arith.constant 0.0 : f32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xf32>, vector<1x1x16x16xf32>
  %z = iree_vector_ext.to_layout %z_read to layout(#serial) : vector<1x1x16x16xf32>
  // expected-decline {{no layout for a subgroup}}
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<NV_WMMA_F32_16x16x16_F16>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<1x1x16x16xf16>, vector<1x1x16x16xf16> into vector<1x1x16x16xf32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x16x16xf32>, memref<1x1x16x16xf32>
  return
}

// not-runnable: the op stays between casts
func.func @split_sum(%a: memref<1x2x16x16xi8>, %b: memref<2x1x16x16xi8>, %c: memref<1x1x16x16xi32>, %out: memref<1x1x16x16xi32>) attributes {translation_info = #wave} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i8
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<1x2x16x16xi8>, vector<1x2x16x16xi8>
  %x = iree_vector_ext.to_layout %x_read to layout(#split_lhs) : vector<1x2x16x16xi8>
  %y_pad = arith.constant 0 : i8
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<2x1x16x16xi8>, vector<2x1x16x16xi8>
  %y = iree_vector_ext.to_layout %y_read to layout(#split_rhs) : vector<2x1x16x16xi8>
  %z_pad = arith.constant 0 : i32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi32>, vector<1x1x16x16xi32>
  %z = iree_vector_ext.to_layout %z_read to layout(#rhs) : vector<1x1x16x16xi32>
  // expected-decline {{one whole subgroup}}
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_I32_16x16x16_I8>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<1x2x16x16xi8>, vector<2x1x16x16xi8> into vector<1x1x16x16xi32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x16x16xi32>, memref<1x1x16x16xi32>
  return
}

// not-runnable: the op stays between casts
func.func @one_id_for_two_loops(%a: memref<2x1x16x16xi8>, %b: memref<1x2x16x16xi8>, %c: memref<2x2x16x16xi32>, %out: memref<2x2x16x16xi32>) attributes {translation_info = #wave} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i8
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<2x1x16x16xi8>, vector<2x1x16x16xi8>
  %x = iree_vector_ext.to_layout %x_read to layout(#rows) : vector<2x1x16x16xi8>
  %y_pad = arith.constant 0 : i8
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<1x2x16x16xi8>, vector<1x2x16x16xi8>
  %y = iree_vector_ext.to_layout %y_read to layout(#columns) : vector<1x2x16x16xi8>
  %z_pad = arith.constant 0 : i32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<2x2x16x16xi32>, vector<2x2x16x16xi32>
  %z = iree_vector_ext.to_layout %z_read to layout(#whole_sums) : vector<2x2x16x16xi32>
  // expected-decline {{one whole subgroup}}
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_I32_16x16x16_I8>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<2x1x16x16xi8>, vector<1x2x16x16xi8> into vector<2x2x16x16xi32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<2x2x16x16xi32>, memref<2x2x16x16xi32>
  return
}

// not-runnable: the op stays between casts
func.func @tiles_by_lanes(%a: memref<2x1x16x16xi8>, %b: memref<1x1x16x16xi8>, %c: memref<2x1x16x16xi32>, %out: memref<2x1x16x16xi32>) attributes {translation_info = #wave} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i8
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<2x1x16x16xi8>, vector<2x1x16x16xi8>
  %x = iree_vector_ext.to_layout %x_read to layout(#by_lanes) : vector<2x1x16x16xi8>
  %y_pad = arith.constant 0 : i8
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xi8>, vector<1x1x16x16xi8>
  %y = iree_vector_ext.to_layout %y_read to layout(#rhs) : vector<1x1x16x16xi8>
  %z_pad = arith.constant 0 : i32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<2x1x16x16xi32>, vector<2x1x16x16xi32>
  %z = iree_vector_ext.to_layout %z_read to layout(#by_lanes) : vector<2x1x16x16xi32>
  // expected-decline {{one whole subgroup}}
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_I32_16x16x16_I8>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<2x1x16x16xi8>, vector<1x1x16x16xi8> into vector<2x1x16x16xi32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<2x1x16x16xi32>, memref<2x1x16x16xi32>
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.test_gpu_vector_distribution %op : !op
    transform.yield
  }
}
