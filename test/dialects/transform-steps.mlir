// RUN: tensorc-opt %s | tensorc-opt | filecheck %s
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt | filecheck %s

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.param<i64>

// Each op that takes no region, with all of its clauses.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @apply_cse(%op: !op) {
    transform.apply_cse to %op : !op
    transform.yield
  }
  transform.named_sequence @apply_dce(%op: !op) {
    transform.apply_dce to %op : !op
    transform.yield
  }
  transform.named_sequence @apply_licm(%op: !op) {
    transform.apply_licm to %op : !op
    transform.yield
  }
  transform.named_sequence @verify(%op: !op) {
    transform.verify %op : !op
    transform.yield
  }
  transform.named_sequence @annotate(%op: !op, %param: !param) {
    transform.annotate %op "name" = %param : !op, !param
    transform.yield
  }
  transform.named_sequence @apply_registered_pass(%op: !op) {
    transform.apply_registered_pass "name" with options = {"tag" = 1 : i64} to %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @cast(%op: !op) {
    transform.cast %op : !op to !op
    transform.yield
  }
  transform.named_sequence @num_associations(%op: !op) {
    transform.num_associations %op : (!op) -> !param
    transform.yield
  }
  transform.named_sequence @get_consumers_of_result(%op: !op) {
    transform.get_consumers_of_result %op[1] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @get_producer_of_operand(%op: !op) {
    transform.get_producer_of_operand %op[1] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @get_defining_op(%value: !value) {
    transform.get_defining_op %value : (!value) -> !op
    transform.yield
  }
  transform.named_sequence @get_parent_op(%op: !op) {
    transform.get_parent_op %op {allow_empty_results, deduplicate, isolated_from_above, op_name = "name"} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @get_operand(%op: !op) {
    transform.get_operand %op[1, 0] : (!op) -> !value
    transform.yield
  }
  // CHECK: transform.get_operand %{{.+}}[1, 0]
  transform.named_sequence @get_result(%op: !op) {
    transform.get_result %op[1, 0] : (!op) -> !value
    transform.yield
  }
  transform.named_sequence @get_type(%value: !value) {
    transform.get_type elemental %value : (!value) -> !param
    transform.yield
  }
  transform.named_sequence @match_operation_empty(%op: !op) {
    transform.match.operation_empty %op : !op
    transform.yield
  }
  transform.named_sequence @match_operation_name(%op: !op) {
    transform.match.operation_name %op ["linalg.fill"] : !op
    transform.yield
  }
  transform.named_sequence @match_param_cmpi(%param: !param, %param2: !param) {
    transform.match.param.cmpi ge %param, %param2 : !param
    transform.yield
  }
  transform.named_sequence @merge_handles(%op: !op) {
    transform.merge_handles deduplicate %op : !op
    transform.yield
  }
  transform.named_sequence @split_handle(%op: !op) {
    transform.split_handle %op {fail_on_payload_too_small = false, overflow_result = 1 : i64, pass_through_empty_handle = false} : (!op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @param_constant() {
    transform.param.constant 2 : i64 -> !param
    transform.yield
  }
  transform.named_sequence @print(%op: !op) {
    transform.print %op {assume_verified, name = "name", skip_regions, use_local_scope} : !op
    transform.yield
  }
  transform.named_sequence @replicate(%op: !op, %op2: !op) {
    transform.replicate num(%op) %op2 : !op, !op
    transform.yield
  }
  transform.named_sequence @select(%op: !op) {
    transform.select "name" in %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @debug_emit_remark_at(%op: !op) {
    transform.debug.emit_remark_at %op, "name" : !op
    transform.yield
  }
  transform.named_sequence @debug_emit_param_as_remark(%param: !param, %op: !op) {
    transform.debug.emit_param_as_remark %param, "name" at %op : !param, !op
    transform.yield
  }
  transform.named_sequence @tune_knob() {
    transform.tune.knob<"name"> options = 2 : i64 -> !param
    transform.yield
  }
  transform.named_sequence @dlti_query(%op: !op) {
    transform.dlti.query [2] at %op : (!op) -> !param
    transform.yield
  }
  transform.named_sequence @pdl_match(%op: !op) {
    transform.pdl_match @other in %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @loop_promote_if_one_iteration(%op: !op) {
    transform.loop.promote_if_one_iteration %op : !op
    transform.yield
  }
  transform.named_sequence @loop_hoist_loop_invariant_subsets(%op: !op) {
    transform.loop.hoist_loop_invariant_subsets %op : !op
    transform.yield
  }
  transform.named_sequence @bufferization_buffer_loop_hoisting(%op: !op) {
    transform.bufferization.buffer_loop_hoisting %op : !op
    transform.yield
  }
  transform.named_sequence @bufferization_eliminate_empty_tensors(%op: !op) {
    transform.bufferization.eliminate_empty_tensors %op : !op
    transform.yield
  }
  transform.named_sequence @loop_unroll_full(%op: !op) {
    transform.loop.unroll_full %op : !op
    transform.yield
  }
  transform.named_sequence @affine_simplify_min_max_affine_ops(%op: !op) {
    transform.affine.simplify_min_max_affine_ops %op : !op
    transform.yield
  }
  transform.named_sequence @loop_forall_to_for(%op: !op) {
    transform.loop.forall_to_for %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @loop_forall_to_parallel(%op: !op) {
    transform.loop.forall_to_parallel %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @loop_parallel_for_to_nested_fors(%op: !op) {
    transform.loop.parallel_for_to_nested_fors %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @loop_coalesce(%op: !op) {
    transform.loop.coalesce %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @loop_coalesce_nested(%op: !op) {
    transform.loop.coalesce_nested %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @nvgpu_create_async_groups(%op: !op) {
    transform.nvgpu.create_async_groups %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @loop_unroll(%op: !op) {
    transform.loop.unroll %op {factor = 1 : i64} : !op
    transform.yield
  }
  transform.named_sequence @loop_unroll_and_jam(%op: !op) {
    transform.loop.unroll_and_jam %op {factor = 1 : i64} : !op
    transform.yield
  }
  transform.named_sequence @loop_outline(%op: !op) {
    transform.loop.outline %op {func_name = "name"} : (!op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @loop_peel(%x: !transform.op<"scf.for">) {
    transform.loop.peel %x {fail_if_already_divisible = true, peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @loop_pipeline(%x: !transform.op<"scf.for">) {
    transform.loop.pipeline %x {read_latency = 1 : i64} : (!transform.op<"scf.for">) -> !op
    transform.yield
  }
  transform.named_sequence @loop_fuse_sibling(%op: !op, %op2: !op) {
    transform.loop.fuse_sibling %op into %op2 : (!op, !op) -> !op
    transform.yield
  }
  transform.named_sequence @scf_take_assumed_branch(%op: !op) {
    transform.scf.take_assumed_branch %op take_else_branch : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @affine_simplify_bounded_affine_ops(%op: !op, %op2: !op) {
    transform.affine.simplify_bounded_affine_ops %op with [%op2 : !op] within [0] and [7] : !op
    transform.yield
  }
  transform.named_sequence @bufferization_one_shot_bufferize(%op: !op) {
    transform.bufferization.one_shot_bufferize layout{FullyDynamicLayoutMap} %op {bufferize_function_boundaries = true, test_analysis_only = true} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @bufferization_empty_tensor_to_alloc_tensor(%x: !transform.op<"tensor.empty">) {
    transform.bufferization.empty_tensor_to_alloc_tensor %x : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield
  }
  transform.named_sequence @memref_make_loop_independent(%op: !op) {
    transform.memref.make_loop_independent %op {num_loops = 1 : i64} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @tensor_make_loop_independent(%op: !op) {
    transform.tensor.make_loop_independent %op {num_loops = 1 : i64} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @memref_alloca_to_global(%x: !transform.op<"memref.alloca">) {
    transform.memref.alloca_to_global %x : (!transform.op<"memref.alloca">) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @memref_multibuffer(%x: !transform.op<"memref.alloc">) {
    transform.memref.multibuffer %x {factor = 1 : i64, skip_analysis} : (!transform.op<"memref.alloc">) -> !op
    transform.yield
  }
  transform.named_sequence @memref_erase_dead_alloc_and_stores(%op: !op) {
    transform.memref.erase_dead_alloc_and_stores %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @sparse_tensor_match_sparse_inout(%op: !op) {
    transform.sparse_tensor.match.sparse_inout %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @nvgpu_rewrite_matmul_as_mma_sync(%op: !op) {
    transform.nvgpu.rewrite_matmul_as_mma_sync %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @nvgpu_rewrite_copy_as_tma(%op: !op) {
    transform.nvgpu.rewrite_copy_as_tma %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @nvgpu_pipeline_shared_memory_copies(%op: !op) {
    transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %op {depth = 1 : i64} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @gpu_map_nested_forall_to_threads(%op: !op) {
    transform.gpu.map_nested_forall_to_threads %op block_dims = [1, 0] sync_after_distribute = false warp_size = 1 : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @gpu_map_forall_to_blocks(%op: !op) {
    transform.gpu.map_forall_to_blocks %op generate_gpu_launch grid_dims = [2, 1, 1] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @func_replace_func_signature(%op: !op) {
    transform.func.replace_func_signature @other args_interchange = [1, 0] results_interchange = [1, 0] at %op : (!op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @func_deduplicate_func_args(%op: !op) {
    transform.func.deduplicate_func_args @other at %op : (!op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @iree_apply_licm(%op: !op) {
    transform.iree.apply_licm %op : !op
    transform.yield
  }
  transform.named_sequence @iree_test_gpu_vector_distribution(%op: !op) {
    transform.iree.test_gpu_vector_distribution %op : !op
    transform.yield
  }
  transform.named_sequence @iree_match_has_no_lowering_config(%op: !op) {
    transform.iree.match.has_no_lowering_config %op : !op
    transform.yield
  }
  transform.named_sequence @iree_create_async_groups(%op: !op) {
    transform.iree.create_async_groups %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_forall_to_lanes(%op: !op) {
    transform.iree.forall_to_lanes %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_forall_to_workgroup(%op: !op) {
    transform.iree.forall_to_workgroup %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_gpu_distribute_shared_memory_copy(%op: !op) {
    transform.iree.gpu_distribute_shared_memory_copy %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_hoist_static_alloc(%op: !op) {
    transform.iree.hoist_static_alloc %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_pack_shared_memory_alloc(%op: !op) {
    transform.iree.pack_shared_memory_alloc %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_reduce_shared_memory_bank_conflicts(%op: !op) {
    transform.iree.reduce_shared_memory_bank_conflicts %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_synchronize_loop(%op: !op) {
    transform.iree.synchronize_loop %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_vector_vector_to_mma_conversion(%op: !op) {
    transform.iree.vector.vector_to_mma_conversion %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_vector_warp_distribute(%op: !op) {
    transform.iree.vector.warp_distribute %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_distribute_inner_tiled(%op: !op) {
    transform.iree.distribute_inner_tiled %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_eliminate_gpu_barriers(%op: !op) {
    transform.iree.eliminate_gpu_barriers %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_flatten_forall_mapping(%op: !op) {
    transform.iree.flatten_forall_mapping %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_pipeline_shared_memory_copies(%op: !op) {
    transform.iree.pipeline_shared_memory_copies %op {depth = 2 : i64} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_prefetch_shared_memory_copies(%op: !op) {
    transform.iree.prefetch_shared_memory_copies %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_vector_to_warp_execute_on_lane_0(%op: !op) {
    transform.iree.vector.to_warp_execute_on_lane_0 %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_convert_to_online_attention(%op: !op) {
    transform.iree.convert_to_online_attention %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_decompose_aggregate_op(%op: !op) {
    transform.iree.decompose_aggregate_op %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_reorder_transpose(%op: !op) {
    transform.iree.reorder_transpose %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_create_matmul_mfma_tile_sizes(%op: !op) {
    transform.iree.create_matmul_mfma_tile_sizes %op : (!op) -> (!param, !param)
    transform.yield
  }
  // CHECK: transform.iree.create_matmul_mfma_tile_sizes %{{.+}}
  transform.named_sequence @iree_eliminate_empty_tensors(%op: !op) {
    transform.iree.eliminate_empty_tensors %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_populate_workgroup_count_region_using_num_threads_slice(%op: !op) {
    transform.iree.populate_workgroup_count_region_using_num_threads_slice %op : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_bufferize(%op: !op) {
    transform.iree.bufferize {target_gpu, test_analysis_only} %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_amdgpu_distribute_vectors(%op: !op) {
    transform.iree.amdgpu_distribute_vectors %op test_conversion : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_convert_to_multi_mma(%op: !op) {
    transform.iree.convert_to_multi_mma %op, kind(#iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>) : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_copy_tensor_operand(%op: !op) {
    transform.iree.copy_tensor_operand %op [1] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_fuse_forall(%op: !op, %op2: !op) {
    transform.iree.fuse_forall %op into %op2 : (!op, !op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_fuse_collapse_shape_into_forall(%op: !op, %op2: !op) {
    transform.iree.fuse_collapse_shape_into_forall %op2 into %op : (!op, !op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_fuse_extract_slice_into_forall(%op: !op, %op2: !op) {
    transform.iree.fuse_extract_slice_into_forall %op2 into %op : (!op, !op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_fuse_consumer(%op: !op, %op2: !op) {
    transform.iree.fuse_consumer %op in (%op2) : (!op, !op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @iree_promote_operands(%op: !op) {
    transform.iree.promote_operands %op [1, 0] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_share_forall_operands(%op: !op) {
    transform.iree.share_forall_operands %op share_operands = [1, 0] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @iree_map_nested_forall_to_gpu_threads(%op: !op) {
    transform.iree.map_nested_forall_to_gpu_threads %op workgroup_dims = [1, 0] subgroup_size = 1 sync_after_distribution = false : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @iree_match_cast_compatible_type(%value: !value) {
    transform.iree.match.cast_compatible_type %value = f32 : !value
    transform.yield
  }
  transform.named_sequence @iree_match_dim_is_multiple_of(%value: !value) {
    transform.iree.match.dim_is_multiple_of %value[1], 1 : !value
    transform.yield
  }
  transform.named_sequence @iree_match_dim_bounds(%value: !value) {
    transform.iree.match.dim_bounds %value[1], umin = 4, none : !value
    transform.yield
  }
  // CHECK: transform.iree.match.dim_bounds %{{.+}}[1], umin = 4, none
  transform.named_sequence @iree_match_dims_equal(%param: !param) {
    transform.iree.match.dims_equal %param, [1, 0] : !param
    transform.yield
  }
  transform.named_sequence @iree_match_contraction(%op: !op) {
    transform.iree.match.contraction %op, lhs_type = f32, rhs_type = f32, output_type = f32, indexing_maps = [affine_map<(d0) -> (d0)>] : !op -> !param
    transform.yield
  }
  transform.named_sequence @iree_match_convolution(%op: !op) {
    transform.iree.match.convolution %op, lhs_type = f32, rhs_type = f32, output_type = f32, indexing_maps = [affine_map<(d0) -> (d0)>] : !op -> !param
    transform.yield
  }
  transform.named_sequence @iree_match_attention(%op: !op) {
    transform.iree.match.attention %op, query_type = f32, key_type = f32, value_type = f32, output_type = f32, indexing_maps = [affine_map<(d0) -> (d0)>] : !op -> !param
    transform.yield
  }
  transform.named_sequence @iree_match_online_attention(%op: !op) {
    transform.iree.match.online_attention %op, query_type = f32, key_type = f32, value_type = f32, scale_type = f32, output_type = f32, max_type = f32, sum_type = f32, indexing_maps = [affine_map<(d0) -> (d0)>] : !op -> !param
    transform.yield
  }
  transform.named_sequence @util_get_nearest_symbol_table(%op: !op) {
    transform.util.get_nearest_symbol_table %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @util_eliminate_hoistable_conversions(%op: !op) {
    transform.util.eliminate_hoistable_conversions %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @util_lookup_nearest_symbol_from_self() {
    transform.util.lookup_nearest_symbol_from_self @other : !op
    transform.yield
  }
  transform.named_sequence @util_import_symbol(%op: !op) {
    transform.util.import_symbol @other into %op if undefined : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @util_deserialize_module(%param: !param, %op: !op) {
    transform.util.deserialize_module %param into %op : !param, !op
    transform.yield
  }
  transform.named_sequence @structured_decompose(%op: !op) {
    transform.structured.decompose %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_generalize(%op: !op) {
    transform.structured.generalize %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_specialize(%op: !op) {
    transform.structured.specialize %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_linalg_copy_to_memref(%op: !op) {
    transform.structured.linalg_copy_to_memref %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_scalarize(%op: !op) {
    transform.structured.scalarize %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_convert_to_loops(%op: !op) {
    transform.structured.convert_to_loops %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_decompose_interface(%op: !op) {
    transform.structured.decompose_interface %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_rewrite_in_destination_passing_style(%op: !op) {
    transform.structured.rewrite_in_destination_passing_style %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_hoist_redundant_vector_broadcasts(%op: !op) {
    transform.structured.hoist_redundant_vector_broadcasts %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_flatten_elementwise(%op: !op) {
    transform.structured.flatten_elementwise %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_transpose_conv2d(%op: !op) {
    transform.structured.transpose_conv2d %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_insert_slice_to_copy(%op: !op) {
    transform.structured.insert_slice_to_copy %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_decompose_winograd_op(%op: !op) {
    transform.structured.decompose_winograd_op %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_eliminate_empty_tensors(%op: !op) {
    transform.structured.eliminate_empty_tensors %op : !op
    transform.yield
  }
  transform.named_sequence @structured_convert_conv2d_to_img2col(%op: !op) {
    transform.structured.convert_conv2d_to_img2col %op : (!op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @structured_winograd_conv2d(%op: !op) {
    transform.structured.winograd_conv2d %op {fmr = 1 : i32} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_hoist_redundant_vector_transfers(%op: !op) {
    transform.structured.hoist_redundant_vector_transfers %op {verify_non_zero_trip} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_bufferize_to_allocation(%op: !op) {
    transform.structured.bufferize_to_allocation %op : !op
    transform.yield
  }
  transform.named_sequence @structured_promote_tensor(%value: !value) {
    transform.structured.promote_tensor to 2 : i64 %value : !value
    transform.yield
  }
  transform.named_sequence @structured_transpose_matmul(%op: !op) {
    transform.structured.transpose_matmul %op <rhs> : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_match(%op: !op) {
    transform.structured.match ops{["linalg.fill"]} interface{LoopLikeInterface} attributes {tag = 1 : i64} filter_result_type = f32 filter_operand_types = [f32] in %op : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_tile_using_for(%op: !op) {
    transform.structured.tile_using_for %op tile_sizes [2, 4] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
  // CHECK: transform.structured.tile_using_for %{{.+}} tile_sizes [2, 4] interchange = [1, 0]
  transform.named_sequence @structured_tile_using_forall(%op: !op) {
    transform.structured.tile_using_forall %op tile_sizes [2, 4] : (!op) -> (!op, !op)
    transform.yield
  }
  // CHECK: transform.structured.tile_using_forall %{{.+}} tile_sizes [2, 4]
  transform.named_sequence @structured_fuse(%op: !op) {
    transform.structured.fuse %op tile_sizes [2, 4] interchange [1, 0] {apply_cleanup, use_forall} : (!op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @structured_fuse_into_containing_op(%op: !op, %op2: !op) {
    transform.structured.fuse_into_containing_op %op into %op2 : (!op, !op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @structured_tile_reduction_using_for(%op: !op) {
    transform.structured.tile_reduction_using_for %op reduction_dims = [1, 0] by tile_sizes = [1, 0] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
  // CHECK: transform.structured.tile_reduction_using_for %{{.+}} reduction_dims = [1, 0] by tile_sizes = [1, 0]
  transform.named_sequence @structured_tile_reduction_using_forall(%op: !op) {
    transform.structured.tile_reduction_using_forall %op reduction_dims = [1, 0] by num_threads = [1, 0] tile_sizes = [1, 0] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
  // CHECK: transform.structured.tile_reduction_using_forall %{{.+}} reduction_dims = [1, 0] by num_threads = [1, 0] tile_sizes = [1, 0]
  transform.named_sequence @structured_split_reduction(%op: !op) {
    transform.structured.split_reduction %op {inner_parallel, insert_split_dimension = 1 : i64, split_factor = 1 : i64, use_alloc, use_scaling_algorithm} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
  transform.named_sequence @structured_interchange(%op: !op) {
    transform.structured.interchange %op iterator_interchange = [1, 0] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_lower_pack(%x: !transform.op<"linalg.pack">) {
    transform.structured.lower_pack %x {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
  transform.named_sequence @structured_lower_unpack(%x: !transform.op<"linalg.unpack">) {
    transform.structured.lower_unpack %x {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
  transform.named_sequence @structured_pack(%op: !op) {
    transform.structured.pack %op packed_sizes = [2, 4] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_pack_greedily(%op: !op) {
    transform.structured.pack_greedily %op matmul_packed_sizes = [2, 4, 8] matmul_inner_dims_order = [0, 2, 1] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_pack_transpose(%op: !op, %op2: !op) {
    transform.structured.pack_transpose %op with_compute_op(%op2) outer_perm = [1, 0] inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
  transform.named_sequence @structured_pad(%op: !op) {
    transform.structured.pad %op pad_to_multiple_of [2, 4] use_prescribed_tensor_shapes {nofold_flags = [1, 0], padding_dimensions = [1, 0], padding_values = [2], transpose_paddings = [[1, 0]]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
  transform.named_sequence @structured_pad_tiling_interface(%op: !op) {
    transform.structured.pad_tiling_interface %op to padding_sizes [2, 4] pad_to_multiple_of {padding_values = [2]} : (!op) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @structured_hoist_pad(%op: !op) {
    transform.structured.hoist_pad %op by 1 loops, transpose by [1, 0] : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_hoist_pad_build_packing_loop_nest(%op: !op, %op2: !op) {
    transform.structured.hoist_pad.build_packing_loop_nest %op above %op2, transpose by [1, 0] : (!op, !op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_promote(%op: !op) {
    transform.structured.promote %op {alignment = 1 : i64, memory_space = 2 : i64, operands_to_promote = [1, 0], use_alloca, use_full_tiles_by_default, use_original_subview_size} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_multitile_sizes(%op: !op) {
    transform.structured.multitile_sizes %op {dimension = 1 : i64, target_size = 1 : i64} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_continuous_tile_sizes(%op: !op) {
    transform.structured.continuous_tile_sizes %op {dimension = 1 : i64, target_size = 1 : i64} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_split(%op: !op) {
    transform.structured.split %op after 1 {dimension = 1 : i64, multiway} : !op
    transform.yield
  }
  transform.named_sequence @structured_vectorize(%op: !op) {
    transform.structured.vectorize %op vector_sizes [2, 4] {assume_dynamic_dims_match_vec_sizes, create_named_contraction, vectorize_nd_extract} : !op
    transform.yield
  }
  transform.named_sequence @structured_vectorize_children_and_apply_patterns(%op: !op) {
    transform.structured.vectorize_children_and_apply_patterns %op {vectorize_padding} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @structured_gpu_map_copy_to_threads(%op: !op) {
    transform.structured.gpu.map_copy_to_threads %op total_num_threads = 1 desired_bit_alignment = 1 : (!op) -> (!op, !op)
    transform.yield
  }
}
