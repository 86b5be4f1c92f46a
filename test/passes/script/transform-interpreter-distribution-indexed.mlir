// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [16, 1, 1] subgroup_size = 16>
#tiles = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1], batch_tile = [2, 1], outer_tile = [1, 2],
  thread_tile = [2, 2], element_tile = [1, 2], subgroup_strides = [0, 0], thread_strides = [2, 1]>

func.func @gather(%in: memref<4x8xi32>, %out: memref<4x8xi32>, %last: memref<8xi1>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %step = vector.step : vector<4xindex>
  %one = arith.constant dense<1> : vector<4xindex>
  %rows = arith.xori %step, %one : vector<4xindex>
  %on_pad = arith.constant 0 : i1
  %on = vector.transfer_read %last[%c0], %on_pad {in_bounds = [true]} : memref<8xi1>, vector<8xi1>
  %pad = arith.constant 7 : i32
  %g = iree_vector_ext.transfer_gather %in[%c0, %c0] [%rows : vector<4xindex>], %pad, %on
      <indexing_maps = [affine_map<(i, j)[row] -> (row, j)>, affine_map<(i, j)[row] -> (i)>, affine_map<(i, j)[row] -> (j)>]>
      : memref<4x8xi32>, vector<4x8xi32>, vector<8xi1>
  %x = iree_vector_ext.to_layout %g to layout(#tiles) : vector<4x8xi32>
  vector.transfer_write %x, %out[%c0, %c0] {in_bounds = [true, true]} : vector<4x8xi32>, memref<4x8xi32>
  return
}
// CHECK-LABEL: func.func @gather(
// CHECK-COUNT-4: transfer_gather {{.+}} : vector<1xindex>], {{.+}} vector<1x2xi32>, vector<2xi1>
// CHECK-NOT: transfer_gather

func.func @one_row(%in: memref<4x8xi32>, %out: memref<4x8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %row = arith.constant 2 : index
  %pad = arith.constant 7 : i32
  %g = iree_vector_ext.transfer_gather %in[%c0, %c0] [%row : index], %pad
      <indexing_maps = [affine_map<(i, j)[row] -> (row, j)>, affine_map<(i, j)[row] -> ()>]> : memref<4x8xi32>, vector<4x8xi32>
  %x = iree_vector_ext.to_layout %g to layout(#tiles) : vector<4x8xi32>
  vector.transfer_write %x, %out[%c0, %c0] {in_bounds = [true, true]} : vector<4x8xi32>, memref<4x8xi32>
  return
}
// CHECK-LABEL: func.func @one_row(
// CHECK-COUNT-4: transfer_gather {{.+}} : index], {{.+}} vector<1x2xi32>

// Only the first four threads write.
func.func @scatter(%in: memref<4x8xi32>, %out: memref<8x4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %step = vector.step : vector<4xindex>
  %one = arith.constant dense<1> : vector<4xindex>
  %rows = arith.xori %step, %one : vector<4xindex>
  %x_pad = arith.constant 0 : i32
  %x_read = vector.transfer_read %in[%c0, %c0], %x_pad {in_bounds = [true, true]} : memref<4x8xi32>, vector<4x8xi32>
  %x = iree_vector_ext.to_layout %x_read to layout(#tiles) : vector<4x8xi32>
  %on = vector.constant_mask [3, 5] : vector<4x8xi1>
  iree_vector_ext.transfer_scatter %x into %out[%c0, %c0] [%rows : vector<4xindex>], %on
      <indexing_maps = [affine_map<(i, j)[row] -> (j, row)>, affine_map<(i, j)[row] -> (i)>, affine_map<(i, j)[row] -> (i, j)>]>
      : vector<4x8xi32>, memref<8x4xi32>, vector<4x8xi1>
  return
}
// CHECK-LABEL: func.func @scatter(
// CHECK: scf.if
// CHECK-COUNT-4: transfer_scatter {{.+}} : vector<1x2xi32>, memref<8x4xi32>, vector<1x2xi1>

func.func @mapped(%in: memref<4x8xi32>, %out: memref<8x4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i32
  %x_read = vector.transfer_read %in[%c0, %c0], %x_pad {in_bounds = [true, true]} : memref<4x8xi32>, vector<4x8xi32>
  %x = iree_vector_ext.to_layout %x_read to layout(#tiles) : vector<4x8xi32>
  iree_linalg_ext.map_store %x into %out {
  ^bb0(%i: index, %j: index):
    %on = arith.cmpi ne, %i, %j : index
    iree_linalg_ext.yield %j, %i, %on : index, index, i1
  } : vector<4x8xi32> into memref<8x4xi32>
  return
}
// CHECK-LABEL: func.func @mapped(
// CHECK: scf.if
// CHECK-COUNT-4: } : vector<1x2xi32> into memref<8x4xi32>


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
#lhs = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1, 1, 1], batch_tile = [1, 2, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 16, 4], element_tile = [1, 1, 1, 4], subgroup_strides = [1, 0, 0, 0], thread_strides = [0, 0, 1, 16]>
#rhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [2, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 4, 16], element_tile = [1, 1, 4, 1], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 16, 1]>
#sums = #iree_vector_ext.nested_layout<subgroup_tile = [2, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 1, 1],
  thread_tile = [1, 1, 4, 16], element_tile = [1, 1, 4, 1], subgroup_strides = [1, 0, 0, 0], thread_strides = [0, 0, 16, 1]>
#nv_lhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 2, 2],
  thread_tile = [1, 1, 8, 4], element_tile = [1, 1, 1, 2], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 4, 1]>
#nv_rhs = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 2, 1],
  thread_tile = [1, 1, 4, 8], element_tile = [1, 1, 2, 1], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 1, 4]>
#nv_sums = #iree_vector_ext.nested_layout<subgroup_tile = [1, 1, 1, 1], batch_tile = [1, 1, 1, 1], outer_tile = [1, 1, 2, 1],
  thread_tile = [1, 1, 8, 4], element_tile = [1, 1, 1, 2], subgroup_strides = [0, 0, 0, 0], thread_strides = [0, 0, 4, 1]>

func.func @amd(%a: memref<2x2x16x16xi8>, %b: memref<2x1x16x16xi8>, %c: memref<2x1x16x16xi32>, %out: memref<2x1x16x16xi32>) attributes {translation_info = #wave} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0 : i8
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<2x2x16x16xi8>, vector<2x2x16x16xi8>
  %x = iree_vector_ext.to_layout %x_read to layout(#lhs) : vector<2x2x16x16xi8>
  %y_pad = arith.constant 0 : i8
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<2x1x16x16xi8>, vector<2x1x16x16xi8>
  %y = iree_vector_ext.to_layout %y_read to layout(#rhs) : vector<2x1x16x16xi8>
  %z_pad = arith.constant 0 : i32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<2x1x16x16xi32>, vector<2x1x16x16xi32>
  %z = iree_vector_ext.to_layout %z_read to layout(#sums) : vector<2x1x16x16xi32>
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_I32_16x16x16_I8>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<2x2x16x16xi8>, vector<2x1x16x16xi8> into vector<2x1x16x16xi32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<2x1x16x16xi32>, memref<2x1x16x16xi32>
  return
}
// CHECK-LABEL: func.func @amd(
// CHECK: distributed = true, opaque = false>> : vector<1x2x1x4xi8>, vector<2x1x4x1xi8> into vector<1x1x4x1xi32>

// A lane's part of the lhs has another shape than the kind gives it, so the op becomes opaque.
func.func @nvidia(%a: memref<1x1x16x16xf16>, %b: memref<1x1x16x8xf16>, %c: memref<1x1x16x8xf32>, %out: memref<1x1x16x8xf32>) attributes {translation_info = #warp} {
  %c0 = arith.constant 0 : index
  %x_pad = arith.constant 0.0 : f16
  %x_read = vector.transfer_read %a[%c0, %c0, %c0, %c0], %x_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x16xf16>, vector<1x1x16x16xf16>
  %x = iree_vector_ext.to_layout %x_read to layout(#nv_lhs) : vector<1x1x16x16xf16>
  %y_pad = arith.constant 0.0 : f16
  %y_read = vector.transfer_read %b[%c0, %c0, %c0, %c0], %y_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x8xf16>, vector<1x1x16x8xf16>
  %y = iree_vector_ext.to_layout %y_read to layout(#nv_rhs) : vector<1x1x16x8xf16>
  %z_pad = arith.constant 0.0 : f32
  %z_read = vector.transfer_read %c[%c0, %c0, %c0, %c0], %z_pad {in_bounds = [true, true, true, true]} : memref<1x1x16x8xf32>, vector<1x1x16x8xf32>
  %z = iree_vector_ext.to_layout %z_read to layout(#nv_sums) : vector<1x1x16x8xf32>
  %r = iree_codegen.inner_tiled ins(%x, %y) outs(%z) <indexing_maps = [#mk, #kn, #mn],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<NV_MMA_SYNC_F32_16x8x16_F16>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = false>>
      : vector<1x1x16x16xf16>, vector<1x1x16x8xf16> into vector<1x1x16x8xf32>
  vector.transfer_write %r, %out[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x16x8xf32>, memref<1x1x16x8xf32>
  return
}
// CHECK-LABEL: func.func @nvidia(
// CHECK: distributed = true, opaque = true>> : vector<1x1x2x4xf16>, vector<1x1x4x1xf16> into vector<1x1x2x2xf32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.test_gpu_vector_distribution %op : !op
    transform.yield
  }
}
