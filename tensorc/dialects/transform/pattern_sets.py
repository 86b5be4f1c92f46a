"""The ops that name a set of patterns, inside `transform.apply_patterns` and its kin."""

from __future__ import annotations

from tensorc.dialects.transform.base import clause, define, define_all, flag

_PLAIN_SETS = {
    "": "canonicalization",
    "arm_neon.": "vector_contract_to_i8mm vector_contract_to_bfmmla",
    "arm_sve.": "vector_contract_to_i8mm vector_contract_to_bfmmla",
    "gpu.": "gpu_rewrite_patterns eliminate_barriers",
    "iree.": """bubble_collapse bubble_expand bubble_pack_unpack collapse_forall_dest drop_inner_tiled_unit_dims
        fold_fill_into_pad fold_reshape_into_tensor_hal_interface fold_tensor_slice_into_transfer hoist_forall_from_for
        linalg_elementwise_greedy_fusion lower_barrier_region lower_inner_tiled lower_value_barrier
        prepare_vector_to_mma unroll_multi_mma unroll_vectors_gpu_mma_sync unroll_vectors_gpu_wmma_sync""",
    "linalg.": """data_layout_propagation decompose_pack_unpack decompose_pad erase_unnecessary_inputs
        erase_unused_operands_and_results extract_slice_sinking fold_add_into_dest fold_pack_unpack_into_empty
        fold_reshape_ops_by_expansion fold_unit_extent_dims_via_reshapes fold_unit_extent_dims_via_slices
        pad_vectorization swap_extract_slice_with_fill tiling_canonicalization""",
    "memref.": """expand_ops expand_strided_metadata extract_address_computations fold_memref_alias_ops
        resolve_ranked_shaped_type_result_dims""",
    "scf.": "for_loop_canonicalization",
    "tensor.": """bubble_up_extract_slice decompose_concat drop_redundant_insert_slice_rank_expansion
        fold_into_pack_and_unpack fold_tensor_empty fold_tensor_subset_ops fold_tensor_subset_ops_into_vector_transfers
        merge_consecutive_insert_extract_slice reassociative_reshape_folding""",
    "vector.": """cast_away_vector_leading_one_dim drop_inner_most_unit_dims_from_xfer_ops
        drop_unit_dims_with_shape_cast elementwise_to_vector flatten_vector_transfer_ops fold_arith_extension
        interleave_and_deinterleave_to_shuffle interleave_to_shuffle lower_bitcast lower_broadcast lower_create_mask
        lower_gather lower_interleave lower_masked_transfers lower_masks lower_outerproduct lower_scan lower_shape_cast
        lower_step materialize_masks rank_reducing_subview_patterns reduction_to_contract rewrite_narrow_types
        sink_mem_ops sink_ops transfer_permutation_patterns unroll_from_elements unroll_to_elements""",
    "x86vector.": """sink_vector_producer_ops vector_contract_bf16_to_fma vector_contract_to_fma
        vector_contract_to_packed_type_dot_product""",
}
_P, _C = "apply_patterns.", "apply_conversion_patterns."
_STRATEGY, _RANK = clause("lowering_strategy"), clause("max_transfer_rank")

for _dialect, _names in _PLAIN_SETS.items():
    define_all(_names, "", "attr-dict", _P + _dialect)
define_all(
    "gpu.unroll_vectors_subgroup_mma vector.unroll_contract",
    "m:int n:int k:int",
    "` ` `[` $m `,` $n `,` $k `]` attr-dict",
    _P,
)
define(_P + "gpu.gpu_shuffle_to_amdgpu", "chipset:str?", f"{clause('chipset')} attr-dict")
define(_P + "memref.alloc_to_alloca", "size_limit:int?", "(`size_limit` `(` $size_limit^ `)`)? attr-dict")
define(_P + "tensor.rewrite_as_constant", "aggressive:flag", f"{flag('aggressive')} attr-dict")
define(
    _P + "vector.lower_contraction",
    "lowering_strategy:dot|llvmintr|outerproduct|parallelarith='outerproduct'",
    f"{_STRATEGY} attr-dict",
)
define_all(
    "lower_multi_reduction multi_reduction_flattening multi_reduction_unrolling reorder_multi_reduction_dims",
    "lowering_strategy:innerparallel|innerreduction='innerparallel'",
    f"{_STRATEGY} attr-dict",
    _P + "vector.",
)
define(_P + "vector.lower_transfer", "max_transfer_rank:int=1", f"{_RANK} attr-dict")
define(
    _P + "vector.lower_transpose",
    "lowering_strategy:eltwise|llvmintr|shuffle_1d|shuffle_16x16='eltwise' avx2_lowering_strategy:bool=False",
    f"{_STRATEGY} | {clause('avx2_lowering_strategy')} attr-dict",
)
define(
    _P + "vector.split_transfer_full_partial",
    "split_transfer_strategy:none|vector-transfer|linalg-copy|force-in-bounds='linalg-copy'",
    f"{clause('split_transfer_strategy')} attr-dict",
)
define(
    _P + "vector.transfer_to_scf",
    "max_transfer_rank:int=1 full_unroll:bool=False",
    f"{_RANK} | {clause('full_unroll')} attr-dict",
)
define_all(
    """func.func_to_llvm gpu.gpu_subgroup_reduce_to_nvvm gpu.gpu_to_nvvm gpu.gpu_wmma_to_nvvm
    memref.memref_to_llvm_type_converter nvgpu.nvgpu_to_nvvm scf.scf_to_control_flow scf.structural_conversions
    vector.linearize vector.linearize_type_converter vector.vector_to_llvm""",
    "",
    "attr-dict",
    _C,
)
define(_C + "dialect_to_llvm", "dialect_name:str", "$dialect_name attr-dict")
define(_C + "gpu.gpu_to_rocdl", "chipset:str", "`chipset` `=` $chipset attr-dict")
define(
    "type_conversion.tensor.cast_shape_dynamic_dims",
    "ignore_dynamic_info:flag",
    f"{flag('ignore_dynamic_info')} attr-dict",
)
