"""The steps that apply patterns or passes to all that an op holds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from tensorc.dialects import tensor
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import CallLike, FuncOp
from tensorc.dialects.transform.base import TransformOp
from tensorc.dialects.transform.core import option_operand
from tensorc.ir.attributes import UNIT, Attribute, FloatAttr, IntegerAttr
from tensorc.ir.operation import Op
from tensorc.passes.buffer.bufferize import Bufferize
from tensorc.passes.buffer.bufferize.conventions import DYNAMIC_LAYOUT, IDENTITY, INFERRED, Conventions
from tensorc.passes.buffer.bufferize.rewrite import bufferize
from tensorc.passes.buffer.eliminate_empty_tensors import EliminateEmptyTensors
from tensorc.passes.buffer.make_destinations_explicit import MakeDestinationsExplicit, pad_as_insert
from tensorc.passes.common.cse import eliminate_common_subexpressions
from tensorc.passes.graph.fold_unit_extent_dims import DATA_MOVEMENT_PATTERNS, drop_unit_loops
from tensorc.passes.input.convert_elementwise_to_linalg import ConvertElementwiseToLinalg
from tensorc.passes.input.decompose_composite_ops import DecomposeCompositeOps
from tensorc.passes.input.decompose_pack_unpack import DecomposePackUnpack, decompose_relayout
from tensorc.passes.input.decompose_tensor_ops import DecomposeTensorOps, concat_to_inserts
from tensorc.passes.input.lower_bufferization_ops import LowerBufferizationOps
from tensorc.passes.script.transform_interpreter.machine import Machine, definite, transforms_each
from tensorc.passes.script.transform_interpreter.vector_sets import lowering_set, simplifying_set
from tensorc.passes.vector import keep_vectors_in_registers as transfers
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, PipelineError, build_passes, builtin_pass, spell_option
from tensorc.rewrite.patterns import Declined, Pattern
from tensorc.rewrite.pipelines import run_pipeline
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.forwarding import erase_unread_buffers, forward_transfers
from tensorc.transforms.canonical import affine, all_canonical_patterns, canonical_patterns, reshapes, slices
from tensorc.transforms.canonical.tensor import resolve_dim
from tensorc.transforms.fusion import operands
from tensorc.transforms.loops.foralls import collapse_forall_dest, hoist_forall_from_for
from tensorc.transforms.matching import match
from tensorc.transforms.reshapes.bindings import binding_patterns
from tensorc.transforms.subviews import access_through_subview

Given = Sequence[Op | Sequence[Op]] | Declined


@cache
def _pattern_sets() -> dict[str, Sequence[Pattern]]:
    through_slices = [transfers.read_through_slice, transfers.write_through_slice]
    return {
        "canonicalization": all_canonical_patterns(),
        "iree.collapse_forall_dest": [collapse_forall_dest, reshapes.compose_with_collapse],
        "iree.fold_reshape_into_tensor_hal_interface": binding_patterns(),
        "iree.fold_tensor_slice_into_transfer": through_slices,
        "iree.hoist_forall_from_for": [hoist_forall_from_for],
        "linalg.decompose_pack_unpack": [decompose_relayout],
        "linalg.decompose_pad": [pad_as_insert],
        "linalg.erase_unnecessary_inputs": [operands.drop_needless_inputs],
        "linalg.erase_unused_operands_and_results": [operands.drop_needless_inputs, operands.drop_unused_results],
        "linalg.fold_unit_extent_dims_via_reshapes": [drop_unit_loops, *DATA_MOVEMENT_PATTERNS, *reshapes.PATTERNS],
        "linalg.fold_unit_extent_dims_via_slices": [drop_unit_loops.bind(use_slices=True)],
        "linalg.swap_extract_slice_with_fill": [slices.slice_of_fill],
        "linalg.tiling_canonicalization": canonical_patterns(),
        "memref.fold_memref_alias_ops": [access_through_subview],
        "memref.resolve_ranked_shaped_type_result_dims": [resolve_dim],
        "scf.for_loop_canonicalization": [*affine.PATTERNS, resolve_dim],
        "tensor.decompose_concat": [concat_to_inserts],
        "tensor.fold_tensor_empty": [slices.slice_of_empty, reshapes.reshape_empty],
        "tensor.fold_tensor_subset_ops": [slices.slice_of_slice, *through_slices],
        "tensor.fold_tensor_subset_ops_into_vector_transfers": through_slices,
        "tensor.merge_consecutive_insert_extract_slice": [slices.slice_of_slice],
        "tensor.reassociative_reshape_folding": [reshapes.compose_with_collapse, reshapes.compose_with_expand],
    }


def _require_apart(step: Op, op: Op) -> None:
    if op.contains(step):
        error = definite(step, "cannot apply transform to itself (or one of its ancestors)")
        raise error.note(op.location, "target payload op")


@transforms_each("apply_patterns", outcome="rewritten")
def _apply_patterns(machine: Machine, step: TransformOp, op: Op) -> Given:
    _require_apart(step, op)
    patterns, simplifying, lowering = list[Pattern](), list[Pattern](), list[Pattern]()
    for each in step.children():
        if found := _pattern_sets().get(each.name.removeprefix("transform.apply_patterns.")):
            patterns += found
        elif found := simplifying_set(each):
            simplifying += found
        elif found := lowering_set(each):
            lowering += found
        else:
            raise each.error(
                "is read, but tensorc can't apply it; leave it out, or use a set that docs/transform-scripts.md lists"
            )
    apply_greedily(op, patterns + simplifying)
    if lowering:
        # These undo what some of the others do, so they take a turn of their own.
        apply_greedily(op, lowering)
        apply_greedily(op, patterns)
    if step["apply_cse"]:
        eliminate_common_subexpressions(op)
        apply_greedily(op, patterns)
    return []


@transforms_each("apply_cse", outcome="freed of common subexpressions")
def _cse(machine: Machine, step: TransformOp, op: Op) -> Given:
    _require_apart(step, op)
    eliminate_common_subexpressions(op)
    return []


@transforms_each("apply_dce", outcome="freed of dead ops")
def _dce(machine: Machine, step: TransformOp, op: Op) -> Given:
    _require_apart(step, op)
    for inner in reversed(op.walk()[1:]):
        if inner.parent is not None and inner.is_dead:
            inner.erase()
    return []


def _option_text(machine: Machine, step: TransformOp, option: Attribute) -> str:
    if parameter := option_operand(step, option):
        option = tuple(machine[parameter])
    if isinstance(option, tuple):
        return ",".join(_option_text(machine, step, each) for each in option)
    return spell_option(option.value if isinstance(option, (IntegerAttr, FloatAttr)) else option is UNIT or option)


@transforms_each("apply_registered_pass", outcome="transformed by a pass")
def _apply_pass(machine: Machine, step: TransformOp, op: Op) -> Given:
    _require_apart(step, op)
    options = " ".join(f"{name}={{{_option_text(machine, step, value)}}}" for name, value in step["options"].items())
    try:
        passes = build_passes(step["pass_name"], options)
        if any(each.is_foreign for each in passes):
            raise PipelineError("a script may not run a command")
        run_pipeline(passes, op)
    except PipelineError as error:
        raise definite(step, f"unknown pass or pass pipeline, or bad options: {error}") from None
    return [op]


@transforms_each(
    "bufferization.eliminate_empty_tensors",
    "structured.eliminate_empty_tensors",
    "iree.eliminate_empty_tensors",
    outcome="freed of empty tensors",
)
def _eliminate_empty_tensors(machine: Machine, step: TransformOp, op: Op) -> Given:
    for function in match(op, kind=FuncOp):
        run_pipeline([EliminateEmptyTensors()], function)
    return []


@transforms_each("bufferization.empty_tensor_to_alloc_tensor", outcome="made an allocation")
def _empty_to_alloc(machine: Machine, step: TransformOp, op: tensor.EmptyOp) -> Given:
    Rewriter().replace(op, alloc := tensor.AllocTensorOp(op.sizes, op.output.type.element))
    return [alloc]


@transforms_each("bufferization.one_shot_bufferize", "iree.bufferize", outcome="bufferized")
def _bufferize(machine: Machine, step: TransformOp, op: Op) -> Given:
    is_mlirs = step.name == "transform.bufferization.one_shot_bufferize"
    if step["test_analysis_only"] and not (is_mlirs and isinstance(op, ModuleOp)):
        raise step.error("has test_analysis_only, which tensorc applies only in one_shot_bufferize of a module")
    module = op if isinstance(op, ModuleOp) else op.parent_op
    if not isinstance(op, (ModuleOp, FuncOp)) or not isinstance(module, ModuleOp):
        return Declined("expected module or function target")
    if isinstance(op, FuncOp) and any(
        op.contains(call) or call.callee == op.sym_name for call in module.find(CallLike)
    ):
        return Declined("the function calls or is called, so only its whole module can be bufferized")
    lowerings = [LowerBufferizationOps(), DecomposeCompositeOps(), DecomposePackUnpack(), ConvertElementwiseToLinalg()]
    for function in match(op, kind=FuncOp):
        run_pipeline([*lowerings, DecomposeTensorOps(), MakeDestinationsExplicit()], function)
    if isinstance(op, FuncOp):
        converts = not is_mlirs or step["bufferize_function_boundaries"]
        bufferize(module, op, Conventions(converts_signatures=converts, frees=not is_mlirs))
    else:
        for each in match(op, kind=ModuleOp):
            run_pipeline([_one_shot_pass(step) if is_mlirs else Bufferize()], each)
    return [op]


def _one_shot_pass(step: TransformOp) -> Pass:
    options = {name: step[name] for name in ("bufferize_function_boundaries", "test_analysis_only")}
    options |= {
        name: step.attributes.get(name, False) for name in ("allow_unknown_ops", "allow_return_allocs_from_loops")
    }
    layout = {"IdentityLayoutMap": IDENTITY, "FullyDynamicLayoutMap": DYNAMIC_LAYOUT}.get(step["layout"], INFERRED)
    return builtin_pass("one-shot-bufferize", function_boundary_type_conversion=layout, **options)


@transforms_each("memref.erase_dead_alloc_and_stores", outcome="freed of dead buffers")
def _erase_dead_buffers(machine: Machine, step: TransformOp, op: Op) -> Given:
    forward_transfers(op)
    erase_unread_buffers(op)
    return []
