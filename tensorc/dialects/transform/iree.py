"""The ops that IREE adds to scripts."""

from __future__ import annotations

from tensorc.dialects.transform.base import FUNCTIONAL, TYPED, TransformOp, clause, define, define_all, flag
from tensorc.dialects.transform.clauses import Members, custom, equal_results, implied_end
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_I, _M = "iree.", "iree.match."
_PLAIN = f"$target {FUNCTIONAL}"
_BOUNDS = {"umin": "lower_bound", "umax": "upper_bound"}


def _parse_bounds(parser: Parser) -> Members:
    read: Members = {}
    for keyword, field in _BOUNDS.items():
        if not parser.accept("none"):
            parser.expect(keyword, "=")
            read[field] = parser.integer()
        if keyword == "umin":
            parser.expect(",")
    return read


def _print_bounds(op: TransformOp, printer: Printer) -> str:
    return ", ".join("none" if op[field] is None else f"{keyword} = {op[field]}" for keyword, field in _BOUNDS.items())


define_all("apply_licm test_gpu_vector_distribution match.has_no_lowering_config", "target:H", f"$target {TYPED}", _I)
define_all(
    """create_async_groups forall_to_lanes forall_to_workgroup gpu_distribute_shared_memory_copy hoist_static_alloc
    pack_shared_memory_alloc reduce_shared_memory_bank_conflicts synchronize_loop vector.vector_to_mma_conversion
    vector.warp_distribute""",
    "target:H",
    _PLAIN,
    _I,
)
define_all(
    """distribute_inner_tiled eliminate_gpu_barriers flatten_forall_mapping pipeline_shared_memory_copies
    prefetch_shared_memory_copies vector.to_warp_execute_on_lane_0""",
    "target:H! -> H",
    _PLAIN,
    _I,
)
define_all("convert_to_online_attention decompose_aggregate_op reorder_transpose", "target:H! -> H*", _PLAIN, _I)
define(_I + "create_matmul_mfma_tile_sizes", "target:H -> P P", _PLAIN)
_ATTRIBUTES_FIRST = "attr-dict $target `:` functional-type(operands, results)"
define_all(
    "eliminate_empty_tensors populate_workgroup_count_region_using_num_threads_slice", "target:H", _ATTRIBUTES_FIRST, _I
)
define(
    _I + "bufferize",
    "target:H! target_gpu:flag test_analysis_only:flag -> H",
    _ATTRIBUTES_FIRST.replace("attr-", "prop-"),
)
define(
    _I + "amdgpu_distribute_vectors",
    "target:H! test_conversion:flag -> H*",
    f"$target {flag('test_conversion')} {FUNCTIONAL}",
)
define(
    _I + "convert_to_multi_mma",
    "target:H! kind@intrinsic_kind:any -> H",
    f"$target `,` `kind` `(` $kind `)` {FUNCTIONAL}",
)
define(
    _I + "copy_tensor_operand",
    "target:H operand_index:int -> H",
    f"$target ` ` `[` $operand_index `]` {FUNCTIONAL}",
)
define(_I + "fuse_forall", "producer:H! consumer:H! -> H", f"$producer `into` $consumer {FUNCTIONAL}")
define_all(
    "fuse_collapse_shape_into_forall fuse_extract_slice_into_forall",
    "producer:H! consumer:H! -> H",
    f"$consumer `into` $producer {FUNCTIONAL}",
    _I,
)
define(_I + "fuse_consumer", "target:H! loops:H* -> H H", f"$target (`in` ` ` `(` $loops^ `)`)? {FUNCTIONAL}")
define(_I + "promote_operands", "target:H! indices:ints=() -> H*", f"$target ` ` $indices {FUNCTIONAL}")
define(
    _I + "share_forall_operands",
    "target:H! share_operands:ints=() -> H",
    f"$target {clause('share_operands')} {FUNCTIONAL}",
)
define(
    _I + "map_nested_forall_to_gpu_threads",
    "target:H workgroup_dims:ints=() subgroup_size:int=32 sync_after_distribution:bool=True",
    f"$target `workgroup_dims` `=` $workgroup_dims {clause('subgroup_size')} {clause('sync_after_distribution')}"
    f" {FUNCTIONAL}",
)

define(
    _M + "cast_compatible_dag_from_root",
    "target:H body:region -> V V",
    "$target attr-dict-with-keyword custom<body>() `:` functional-type(operands, results)",
    **implied_end(isolated=True),
)
define(_M + "regions", "target:H body:region", f"$target {TYPED} custom<body>()", **implied_end(isolated=True))
define(_M + "cast_compatible_type", "target:V target_type:type", f"$target `=` $target_type {TYPED}")
define(_M + "dim_is_multiple_of", "target:V dim:int size:int", f"$target `[` $dim `]` `,` $size {TYPED}")
define(
    _M + "dim_bounds",
    "target:V dim:int lower_bound:int? upper_bound:int?",
    f"$target `[` $dim `]` `,` custom<bounds>($lower_bound, $upper_bound) {TYPED}",
    **custom("bounds", _parse_bounds, _print_bounds),
)
define(_M + "dims_equal", "target:P expected_values:ints", f"$target `,` $expected_values {TYPED}")

for _name, _operands, _count in (
    ("contraction", "lhs rhs output", 4),
    ("convolution", "lhs rhs output", 8),
    ("attention", "query key value output", 5),
    ("online_attention", "query key value scale output max sum", 5),
):
    _types = [f"{operand}_type" for operand in _operands.split()]
    define(
        _M + _name,
        f"target:H {' '.join(f'{each}:type' for each in _types)} indexing_maps:maps? -> {'P ' * _count}",
        f"$target {' '.join(f'`,` `{each}` `=` ${each}' for each in _types)}"
        " (`,` `indexing_maps` `=` $indexing_maps^)? attr-dict `:` custom<signature>()",
        **equal_results(_count, bracketed=False),
    )

define("util.get_nearest_symbol_table", "target:H -> H", _PLAIN)
define("util.eliminate_hoistable_conversions", "target:H! -> H", _PLAIN)
define("util.lookup_nearest_symbol_from_self", "symbol:symbol -> H", "$symbol attr-dict `:` type($outputs)")
define(
    "util.import_symbol",
    "symbol:symbol if_undefined:flag force_import:flag symbol_table:H -> H",
    f"(`force` $force_import^)? $symbol `into` $symbol_table (`if` `undefined` $if_undefined^)? {FUNCTIONAL}",
)
define(
    "util.create_serialized_module",
    "body:region -> P",
    "attr-dict-with-keyword custom<body>() `->` type($outputs)",
    **implied_end(),
)
define("util.deserialize_module", "module:P container:H", f"$module `into` $container {TYPED}")
