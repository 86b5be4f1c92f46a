"""The ops of a script that are about loops, buffers, functions and GPUs."""

from __future__ import annotations

from tensorc.dialects.transform.base import (
    FUNCTIONAL,
    TYPED,
    TransformOp,
    clause,
    define,
    define_all,
    flag,
    verify_positive,
)
from tensorc.dialects.transform.clauses import custom
from tensorc.syntax.parser import Parser

_PLAIN = f"$target {FUNCTIONAL}"


def _verify_factor(op: TransformOp) -> None:
    TransformOp.verify(op)
    verify_positive(op, "factor", op["factor"])


define_all(
    """loop.promote_if_one_iteration loop.hoist_loop_invariant_subsets bufferization.buffer_loop_hoisting
    bufferization.eliminate_empty_tensors""",
    "target:H",
    f"$target {TYPED}",
)
define_all("loop.unroll_full affine.simplify_min_max_affine_ops", "target:H!", f"$target {TYPED}")
define_all("forall_to_for forall_to_parallel parallel_for_to_nested_fors", "target:H! -> H*", _PLAIN, "loop.")
define_all("loop.coalesce loop.coalesce_nested nvgpu.create_async_groups", "target:H! -> H", _PLAIN)
define_all("loop.unroll loop.unroll_and_jam", "target:H! factor:int", f"$target {TYPED}", verify=_verify_factor)
define("loop.outline", "target:H! func_name:str -> H H", _PLAIN)
define("loop.peel", "target:H=scf.for! peel_front:bool=False fail_if_already_divisible:bool=False -> H H", _PLAIN)
define("loop.pipeline", "target:H=scf.for! iteration_interval:int=1 read_latency:int=10 -> H", _PLAIN)
define("loop.fuse_sibling", "target:H! source:H! -> H", f"$target `into` $source {FUNCTIONAL}")
define("scf.take_assumed_branch", "target:H take_else_branch:flag", f"$target {flag('take_else_branch')} {FUNCTIONAL}")
define(
    "affine.simplify_bounded_affine_ops",
    "target:H! bounded:H* lower_bounds:ints upper_bounds:ints",
    "$target `with` ` ` `[` ($bounded^ `:` type($bounded))? `]` `within` ` ` $lower_bounds `and` ` ` $upper_bounds"
    " attr-dict `:` type($target)",
)
define(
    "bufferization.one_shot_bufferize",
    """target:H! layout@function_boundary_type_conversion:InferLayoutMap|IdentityLayoutMap|FullyDynamicLayoutMap?
    bufferize_function_boundaries:bool=False test_analysis_only:bool=False -> H""",
    f"(`layout` `{{` $layout^ `}}`)? {_PLAIN}",
)
define("bufferization.empty_tensor_to_alloc_tensor", "target:H=tensor.empty! -> H=bufferization.alloc_tensor", _PLAIN)
define_all("memref.make_loop_independent tensor.make_loop_independent", "target:H! num_loops:int -> H", _PLAIN)
define("memref.alloca_to_global", "target:H=memref.alloca! -> H H", _PLAIN)
define("memref.multibuffer", "target:H=memref.alloc! factor:int skip_analysis:flag -> H", _PLAIN, verify=_verify_factor)
define("memref.erase_dead_alloc_and_stores", "target:H", _PLAIN)
define("sparse_tensor.match.sparse_inout", "target:H -> H", _PLAIN)
define_all("nvgpu.rewrite_matmul_as_mma_sync nvgpu.rewrite_copy_as_tma", "target:H!", _PLAIN)
define(
    "nvgpu.pipeline_shared_memory_copies",
    "target:H! depth:int failures@failure_propagation_mode:failures -> H",
    f"`failures` `(` $failures `)` {_PLAIN}",
)
define(
    "gpu.map_nested_forall_to_threads",
    "target:H! block_dims:ints=() sync_after_distribute:bool=True warp_size:int=32 -> H",
    f"$target `block_dims` `=` $block_dims {clause('sync_after_distribute')} {clause('warp_size')} {FUNCTIONAL}",
)
define(
    "gpu.map_forall_to_blocks",
    "target:H! grid_dims:ints=() generate_gpu_launch:flag -> H",
    f"$target {flag('generate_gpu_launch')} {clause('grid_dims')} {FUNCTIONAL}",
)
define(
    "func.replace_func_signature",
    "target:H! function_name:symbol args_interchange:i32s results_interchange:i32s -> H H",
    "$function_name `args_interchange` `=` $args_interchange `results_interchange` `=` $results_interchange"
    f" `at` {_PLAIN}",
)
define("func.deduplicate_func_args", "target:H! function_name:symbol -> H H", f"$function_name `at` {_PLAIN}")


def _parse_callee(parser: Parser) -> dict[str, object]:
    return {"function_name": parser.attribute()} if parser.peek("@") else {}


def _parse_place(parser: Parser) -> dict[str, object]:
    place = parser.accept_one_of("before", "after")
    if place is None:
        raise parser.expected("'before' or 'after'")
    return {"insert_after": place == "after"}


_CALL = {
    **custom("callee", _parse_callee, lambda op, printer: str(op["function_name"] or "")),
    **custom("place", _parse_place, lambda op, printer: "after" if op["insert_after"] else "before"),
    "terminator": None,
}
_CALL_FIELDS = "point:H insert_after:flag inputs:V? replaced:V? function_name:symbol? function:H? conversions:region"
_CALL_SYNTAX = (
    "custom<callee>($function_name) ($function^)? (`(` $inputs^ `)`)? (`->` $replaced^)? custom<place>($insert_after)"
    f" $point ($conversions^)? {FUNCTIONAL}"
)
define("func.cast_and_call", f"{_CALL_FIELDS} -> H", _CALL_SYNTAX, **_CALL)
define("util.cast_and_call", f"{_CALL_FIELDS} inline_call:flag -> X*", f"{flag('inline_call')} {_CALL_SYNTAX}", **_CALL)
