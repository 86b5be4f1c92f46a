"""The ops of a script that match and transform structured ops."""

from __future__ import annotations

from tensorc.dialects.transform.base import (
    FUNCTIONAL,
    TYPED,
    TransformOp,
    clause,
    define,
    define_all,
    flag,
    verify_permutation,
)
from tensorc.dialects.transform.clauses import (
    POSITIONS,
    POSITIONS_SYNTAX,
    SIGNATURE,
    Members,
    custom,
    equal_results,
    implied_end,
    size_lists,
)
from tensorc.ir.attributes import DenseArray
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, OpaqueType
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_S = "structured."
_PLAIN = f"$target {FUNCTIONAL}"
_BUFFER = [OpaqueType("!transform.any_value"), OpaqueType("!transform.any_op")]
_TRANSPOSE = "(`,` `transpose` `by` ` ` $transpose^)?"

define_all(
    """decompose generalize specialize linalg_copy_to_memref scalarize convert_to_loops decompose_interface
    rewrite_in_destination_passing_style hoist_redundant_vector_broadcasts flatten_elementwise transpose_conv2d
    insert_slice_to_copy decompose_winograd_op""",
    "target:H! -> H",
    _PLAIN,
    _S,
)
define(_S + "eliminate_empty_tensors", "target:H", f"$target {TYPED}")
define(_S + "convert_conv2d_to_img2col", "target:H! -> H H", _PLAIN)
define(_S + "winograd_conv2d", "target:H! fmr:F_2_3|F_4_3|F_2_5 -> H", _PLAIN)
define(_S + "hoist_redundant_vector_transfers", "target:H! verify_non_zero_trip:flag -> H", _PLAIN)
define(_S + "bufferize_to_allocation", "target:H! -> V H", f"$target {TYPED}", infer_types=lambda op: _BUFFER)
define(
    _S + "promote_tensor",
    "target:V memory_space:any? -> V",
    f"(`to` $memory_space^)? $target {TYPED}",
    infer_types=lambda op: [op["target"].type],
)
define(
    _S + "transpose_matmul",
    "target:H! input@inputToTranspose:lhs|rhs='lhs' -> H",
    f"$target (` ` `<` $input^ `>`)? {FUNCTIONAL}",
)
define(
    _S + "match",
    """target:H ops:strs? interface:LinalgOp|TilingInterface|LoopLikeInterface? op_attrs:dict? filter_result_type:type?
    filter_operand_types:types? -> H""",
    "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)?"
    f" {clause('filter_result_type')} {clause('filter_operand_types')} `in` {_PLAIN}",
)


def _verify_loop_count(op: TransformOp) -> None:
    TransformOp.verify(op)
    loops, found = sum(size != 0 for size in op["tiles"]), len(op.results) - 1
    if found != (min(loops, 1) if getattr(op, "use_forall", False) else loops):
        raise op.error(f"expected number of loops to tile ({loops}) to match number of `loops` results ({found})")
    if any(isinstance(size, int) and size < 0 for size in op["tiles"]):
        raise op.error("has a negative tile size")
    if all(isinstance(loop, int) for loop in op["interchange"]):
        verify_permutation(op, "interchange", op["interchange"])


def _upgrade_interchange(op: TransformOp) -> None:
    """IREE's generic form has another name for it."""
    if isinstance(order := op.attributes.pop("static_interchange", None), DenseArray):
        op.set_property("interchange", order.values)


def _verify_forall(op: TransformOp) -> None:
    TransformOp.verify(op)
    if sum(bool(op[name]) for name in ("threads", "packed_threads", "tiles", "packed_tiles")) != 1:
        raise op.error("either (packed_)num_threads or (packed_)tile_sizes must be specified, and not both")
    if any(isinstance(size, int) and size < 0 for size in (*op["threads"], *op["tiles"])):
        raise op.error("has a negative size")


def _verifier_of_permutations(*names: str) -> Members:
    def verify(op: TransformOp) -> None:
        TransformOp.verify(op)
        for name in names:
            verify_permutation(op, name, op[name])

    return {"verify": verify}


def _verify_pad(op: TransformOp) -> None:
    TransformOp.verify(op)
    if not set(op["nofold_flags"]) <= {0, 1}:
        raise op.error(f"expects nofold_flags to contain booleans (0/1), found {list(op['nofold_flags'])}")
    if min(op["padding_dimensions"], default=0) < 0:
        raise op.error("expects padding_dimensions to contain positive integers")
    if op["multiples"] and len(op["multiples"]) != len(op["padding_dimensions"]):
        raise op.error("expects as many multiples as padding_dimensions")
    for order in op["transpose_paddings"]:
        verify_permutation(op, "transpose_paddings", order)
    if op["copy_back_op"] not in ("bufferization.materialize_in_destination", "linalg.copy", "none"):
        raise op.error("invalid copy_back_op")


define(
    _S + "tile_using_for",
    "target:H! tiles:[static_sizes] interchange:ints=() scalable_tiles@scalable_sizes:bools=() -> H H*",
    f"$target custom<sizes>($scalable_tiles) {clause('interchange')} {FUNCTIONAL}",
    verify=_verify_loop_count,
    upgrade=_upgrade_interchange,
    **size_lists(always=True, may_scale=True, tile_sizes="tiles"),
)
define(
    _S + "tile_using_forall",
    """target:H! threads:[static_num_threads] tiles:[static_tile_sizes] packed_threads:A? packed_tiles:A?
    mapping:array? -> H H""",
    f"$target custom<sizes>() (`(` `mapping` `=` $mapping^ `)`)? {FUNCTIONAL}",
    verify=_verify_forall,
    **size_lists(num_threads="threads", tile_sizes="tiles"),
)
define(
    _S + "fuse",
    """target:H! tiles:[static_tile_sizes] interchange:[static_tile_interchange] apply_cleanup:flag use_forall:flag
    -> H H*""",
    f"$target custom<sizes>() {FUNCTIONAL}",
    verify=_verify_loop_count,
    **size_lists(tile_sizes="tiles", interchange="interchange"),
)
define(_S + "fuse_into_containing_op", "target:H! container:H -> H H", f"$target `into` $container {FUNCTIONAL}")
define(
    _S + "tile_reduction_using_for",
    "target:H! reduction_dims:list=() tile_sizes:list=() -> H* H H H",
    f"$target {clause('reduction_dims')} `by` `tile_sizes` `=` $tile_sizes {FUNCTIONAL}",
)
define(
    _S + "tile_reduction_using_forall",
    "target:H! reduction_dims:list=() num_threads:ints=() tile_sizes:ints=() mapping:array? -> H* H H H",
    f"$target {clause('reduction_dims')} `by` {clause('num_threads')} {clause('tile_sizes')} {clause('mapping')}"
    f" {FUNCTIONAL}",
)
define(
    _S + "split_reduction",
    """target:H! split_factor:int=0 insert_split_dimension:int=0 inner_parallel:flag use_scaling_algorithm:flag
    use_alloc:flag -> H H H H""",
    _PLAIN,
)
define(
    _S + "interchange",
    "target:H! iterator_interchange:ints=() -> H",
    f"$target {clause('iterator_interchange')} {FUNCTIONAL}",
    **_verifier_of_permutations("iterator_interchange"),
)
define(
    _S + "lower_pack",
    """target:H=linalg.pack! lowerPadLikeWithInsertSlice:bool=True
    -> H=tensor.pad H=tensor.expand_shape H=linalg.transpose""",
    _PLAIN,
)
define(
    _S + "lower_unpack",
    """target:H=linalg.unpack! lowerUnpadLikeWithExtractSlice:bool=True
    -> H=tensor.empty H=linalg.transpose H=tensor.collapse_shape H=tensor.extract_slice H?""",
    _PLAIN,
)
define(
    _S + "pack",
    "target:H! sizes:[static_packed_sizes] -> H",
    f"$target custom<sizes>() {FUNCTIONAL}",
    **size_lists(always=True, equals=True, packed_sizes="sizes"),
)
define(
    _S + "pack_greedily",
    """target:H! sizes:[static_matmul_packed_sizes] multiples@matmul_padded_sizes_next_multiple_of:ints=()
    matmul_inner_dims_order:ints=() -> H""",
    f"$target custom<sizes>() {clause('matmul_padded_sizes_next_multiple_of', 'multiples')}"
    f" {clause('matmul_inner_dims_order')} {FUNCTIONAL}",
    **size_lists(equals=True, matmul_packed_sizes="sizes"),
    **_verifier_of_permutations("matmul_inner_dims_order"),
)
define(
    _S + "pack_transpose",
    "target:H! compute:H! outer_perm:ints=() inner_perm:ints=() -> H H H",
    f"$target `with_compute_op` `(` $compute `)` {clause('outer_perm')} {clause('inner_perm')} {FUNCTIONAL}",
    **_verifier_of_permutations("outer_perm", "inner_perm"),
)
define(
    _S + "pad",
    """target:H! padding_values:array=() padding_dimensions:list=() multiples:[static_pad_to_multiple_of]
    nofold_flags:list=() transpose_paddings:lists=() copy_back_op:str='bufferization.materialize_in_destination'
    use_prescribed_tensor_shapes:flag -> H H H""",
    f"$target custom<sizes>() {flag('use_prescribed_tensor_shapes')} {FUNCTIONAL}",
    verify=_verify_pad,
    **size_lists(pad_to_multiple_of="multiples"),
)
define(
    _S + "pad_tiling_interface",
    "target:H! padding_values:array=() sizes:[static_padding_sizes] pad_to_multiple_of:flag -> H H",
    f"$target `to` custom<sizes>() {flag('pad_to_multiple_of')} {FUNCTIONAL}",
    **size_lists(padding_sizes="sizes"),
)
define(
    _S + "hoist_pad",
    "target:H! num_loops:int transpose:ints=() -> H",
    f"$target `by` $num_loops `loops` {_TRANSPOSE} {FUNCTIONAL}",
    **_verifier_of_permutations("transpose"),
)
define(
    _S + "hoist_pad.build_packing_loop_nest",
    "target:H loop:H transpose:ints=() -> H",
    f"$target `above` $loop {_TRANSPOSE} {FUNCTIONAL}",
    **_verifier_of_permutations("transpose"),
)
define(
    _S + "promote",
    """target:H! operands_to_promote:list=() use_full_tile_buffers:array=() use_full_tiles_by_default:flag
    use_original_subview_size:flag use_alloca:flag memory_space:any? mapping:array? alignment:int? -> H""",
    _PLAIN,
)
define(
    _S + "replace",
    "target:H! body:region -> H",
    "$target attr-dict-with-keyword $body `:` functional-type(operands, results)",
    terminator=None,
)
define(
    _S + "multitile_sizes",
    "target:H dimension:int target_size:int divisor:int=1 -> A A A",
    "$target attr-dict `:` custom<signature>()",
    **equal_results(3, bracketed=True),
)
define(
    _S + "continuous_tile_sizes",
    "target:H dimension:int target_size:int -> A A",
    "$target attr-dict `:` custom<signature>()",
    **equal_results(2, bracketed=True),
)


def _parse_split_point(parser: Parser) -> Members:
    point = parser.size()
    return {"point": DYNAMIC, "dynamic_point": point} if isinstance(point, Value) else {"point": point}


def _print_split_point(op: TransformOp, printer: Printer) -> str:
    return printer.value(op["dynamic_point"]) if op["dynamic_point"] else str(op["point"])


define(
    _S + "split",
    "target:H! dimension:int dynamic_point:A? point@static_chunk_sizes:int multiway:flag -> H",
    f"$target `after` custom<point>($point) {TYPED}",
    infer_types=lambda op: [op["target"].type],
    **custom("point", _parse_split_point, _print_split_point),
)
define(
    _S + "vectorize",
    """target:H! sizes:[static_vector_sizes] vectorize_nd_extract:flag assume_dynamic_dims_match_vec_sizes:flag
    create_named_contraction:flag scalable_sizes:bools=()""",
    f"$target custom<sizes>($scalable_sizes) {TYPED}",
    **size_lists(may_scale=True, vector_sizes="sizes"),
)
define(_S + "vectorize_children_and_apply_patterns", "target:H! vectorize_padding:flag -> H", _PLAIN)
define(
    _S + "gpu.map_copy_to_threads",
    "target:H! total_num_threads:int desired_bit_alignment:int -> H H",
    "$target `total_num_threads` `=` $total_num_threads `desired_bit_alignment` `=` $desired_bit_alignment"
    f" {FUNCTIONAL}",
)


def _verify_structured_matcher(op: TransformOp) -> None:
    TransformOp.verify(op)
    blocks = op.regions[0].blocks
    if len(blocks) != 1 or len(blocks[0].arguments) != 1:
        raise op.error("expected one body argument")
    if len(blocks[0].terminator.operands) != len(op.results):
        raise op.error(f"has {len(op.results)} results, but its body yields {len(blocks[0].terminator.operands)}")


_M = "match.structured."
define(
    "match.structured",
    "target:H failures@failure_propagation_mode:failures? body:region -> X*",
    "(`failures` `(` $failures^ `)`)? $target `:` custom<signature>() attr-dict-with-keyword custom<body>()",
    verify=_verify_structured_matcher,
    **SIGNATURE,
    **implied_end("transform.match.structured.yield"),
)
define(_M + "yield", "values:X*", "$values attr-dict (`:` type($values)^)?", is_terminator=True)
define(
    _M + "body",
    "target:H reduction_position:int? passthrough:flag elementwise:flag contraction:strs?",
    f"$target {TYPED}",
)
define(_M + "classify_contraction_dims", "target:H -> P P P P", _PLAIN)
define(_M + "classify_convolution_dims", "target:H -> P P P P P P P P", _PLAIN)
define(_M + "elemental_bitwidth", "target:V -> P", _PLAIN)
define_all("num_inputs num_inits rank", "target:H -> P", _PLAIN, _M)
define(
    _M + "dim",
    "target:H positions@raw_dim_list:ints is_inverted:flag is_all:flag parallel:flag reduction:flag -> P?",
    f"{POSITIONS_SYNTAX} attr-dict `:` custom<signature>()",
    **POSITIONS,
    **SIGNATURE,
)
define_all(
    "input init",
    """target:H positions@raw_position_list:ints is_inverted:flag is_all:flag permutation:flag
    projected_permutation:flag -> X?""",
    f"{POSITIONS_SYNTAX} attr-dict `:` custom<signature>()",
    _M,
    **POSITIONS,
    **SIGNATURE,
)
define(
    _M + "result",
    "target:H position:int any:flag single:flag -> X",
    f"$target `[` $position `]` {flag('any')} {flag('single')} {FUNCTIONAL}",
)
