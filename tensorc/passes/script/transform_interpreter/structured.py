"""The steps that tile, fuse, pad, pack and vectorize. Each calls a function that plugins can call too."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, tensor
from tensorc.dialects.arith import as_size
from tensorc.dialects.linalg import GenericOp, RelayoutOp, StructuredOp, as_generic
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.dialects.sizes import sizes_of
from tensorc.dialects.transform.base import TransformOp
from tensorc.dialects.transform.handles import holds_params
from tensorc.ir.attributes import Attribute, FloatAttr, IntegerAttr, OpaqueAttr, spell
from tensorc.ir.builder import Builder
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import REGISTERED_OPS, Op, Size, Value
from tensorc.ir.types import DYNAMIC, I1, I64, INDEX, Type
from tensorc.passes.lower.convert_linalg_to_loops import lower_to_loops
from tensorc.passes.script.transform_interpreter.machine import (
    Machine,
    Payload,
    Silenceable,
    applies,
    definite,
    integer_of,
    report_step,
    transforms_each,
)
from tensorc.passes.vector.keep_vectors_in_registers import drop_overwritten_write, forward_write
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.patterns import Declined, on_the_side
from tensorc.rewrite.rewriter import Rewriter
from tensorc.syntax.standalone import parse_attribute
from tensorc.transforms.convolutions import drop_unit_window
from tensorc.transforms.data_tiling import pack, transpose_pack
from tensorc.transforms.decompositions import decompose
from tensorc.transforms.layouts.loop_order import interchange
from tensorc.transforms.padding import hoist_pad, pad
from tensorc.transforms.promotion import promote
from tensorc.transforms.relayouts import lower_relayout
from tensorc.transforms.specialization import named_op_for
from tensorc.transforms.split_reductions import split_reduction
from tensorc.transforms.tiling.containing import fuse_into, tile_and_fuse
from tensorc.transforms.tiling.explicit import Tiled, tile, tile_to_forall
from tensorc.transforms.tiling.partials import PartialReduction, tile_reduction, tile_reduction_to_forall
from tensorc.transforms.tiling.splitting import split
from tensorc.transforms.vectorization.explicit import vectorize

Given = Sequence[Op | Sequence[Op]] | Declined
_NOT_STRUCTURED = Declined("transform applied to the wrong op kind, which must be a structured op")


def _size(step: Op, entity: Op | Attribute) -> Size:
    if not isinstance(entity, Op):
        return integer_of(step, entity)
    if entity.result_types != [INDEX]:
        raise Silenceable(
            step, "expected sizes to be produced by ops with a single index-type result", entity, "size producer op"
        )
    return entity.result


def _sizes(machine: Machine, step: TransformOp, field: str) -> list[Size]:
    """A handle in the list has an entry for each target, or one for all. A handle in its place is the whole list."""
    if packed := getattr(step, f"packed_{field}", None):
        return [_size(step, each) for each in machine[packed]]
    sizes: list[Size] = []
    for given in step[field]:
        payload = machine[given] if isinstance(given, Value) else [given]
        if len(payload) not in (1, machine.count):
            what = "parameter values" if holds_params(given.type) else "dynamic size-producing operations"
            raise Silenceable(step, f"expected as many {what} ({len(payload)}) as target ops ({machine.count})")
        sizes.append(_size(step, payload[machine.position % len(payload)]))
    return sizes


def _integers(machine: Machine, step: TransformOp, field: str) -> list[int]:
    sizes = [as_size(size) for size in _sizes(machine, step, field)]
    if not all(isinstance(size, int) for size in sizes):
        raise Silenceable(step, "expected sizes that are constants")
    return [size for size in sizes if isinstance(size, int)]


def _with_loops(step: Op, tiled: Tiled | Declined) -> Given:
    """A size that turns out to be 0 leaves its result empty."""
    if isinstance(tiled, Declined):
        return tiled
    return [tiled.op, *tiled.loops, *[()] * (len(step.results) - 1 - len(tiled.loops))]


@transforms_each("structured.tile_using_for", outcome="tiled")
def _tile(machine: Machine, step: TransformOp, op: Op) -> Given:
    sizes, builder = _sizes(machine, step, "tiles"), Builder().before(op)
    for loop, is_scalable in enumerate(step["scalable_tiles"][: len(sizes)]):
        if is_scalable:
            vscale = builder.insert(REGISTERED_OPS["vector.vscale"].create((), [INDEX])).result
            sizes[loop] = affine.multiply(builder, sizes[loop], vscale)
    return _with_loops(step, tile(op, sizes, interchange=step["interchange"]))


def _mapped(step: TransformOp, loops: Sequence[Op]) -> None:
    for loop in loops:
        loop.set_property("mapping", step["mapping"])


@transforms_each("structured.tile_using_forall", outcome="tiled")
def _tile_to_forall(machine: Machine, step: TransformOp, op: Op) -> Given:
    tiled = tile_to_forall(op, _sizes(machine, step, "tiles"), num_threads=_sizes(machine, step, "threads"))
    _mapped(step, () if isinstance(tiled, Declined) else tiled.loops)
    return _with_loops(step, tiled)


@transforms_each("structured.scalarize", outcome="tiled")
def _scalarize(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, StructuredOp):
        return _NOT_STRUCTURED
    tiled = tile(op, [int(extent == DYNAMIC) for extent in op.static_extents])
    return tiled if isinstance(tiled, Declined) else [tiled.op]


@transforms_each("structured.fuse", outcome="tiled and fused")
def _fuse(machine: Machine, step: TransformOp, op: Op) -> Given:
    sizes, order = _sizes(machine, step, "tiles"), _integers(machine, step, "interchange")
    return _with_loops(step, tile_and_fuse(op, sizes, interchange=order, forall=step["use_forall"]))


@applies("structured.fuse_into_containing_op")
def _fuse_into(machine: Machine, step: TransformOp) -> list[Payload]:
    producers, containers, fused = machine[step["target"]], machine[step["container"]], Payload()
    if producers and len(containers) != 1:
        raise definite(step, f"requires exactly one containing_op handle (got {len(containers)})")
    while producers:
        # A producer of a producer is used inside only once that one has moved there.
        inside = (op for op in producers if any(map(containers[0].contains, (u for r in op.results for u in r.users))))
        producers.remove(producer := next(inside, producers[0]))
        with machine.changing(step):
            new = fuse_into(producer, containers[0])
            if not isinstance(new, Declined):
                report_step(step, producer, "fused")
        if isinstance(new, Declined):
            report_decline(producer, step.name, new.reason, outcome="fused")
            raise Silenceable(step, new.reason)
        fused += new
    return [fused, containers]


def _partial(tiled: PartialReduction | Declined) -> Given:
    return tiled if isinstance(tiled, Declined) else [*tiled.fills, tiled.op, tiled.merges, tiled.loops[0]]


def _why_other_reductions(step: TransformOp, op: Op, sizes: Sequence[int]) -> Declined | None:
    tiled = {loop for loop in op.reduction_loops if any(sizes[loop : loop + 1])} if isinstance(op, StructuredOp) else {}
    if step["reduction_dims"] and set(step["reduction_dims"]) != tiled:
        return Declined("reduction_dims must be the reduction loops that have a size")
    return None


@transforms_each(
    "structured.tile_reduction_using_for", outcome="tiled", failure="failed to tile using partial reduction"
)
def _tile_reduction(machine: Machine, step: TransformOp, op: Op) -> Given:
    return _partial(_why_other_reductions(step, op, step["tile_sizes"]) or tile_reduction(op, step["tile_sizes"]))


@transforms_each("structured.tile_reduction_using_forall", outcome="tiled", failure="could not tile reduction")
def _tile_reduction_to_forall(machine: Machine, step: TransformOp, op: Op) -> Given:
    threads = step["num_threads"]
    sizes = () if threads else step["tile_sizes"]  # As in MLIR.
    tiled = _why_other_reductions(step, op, threads or sizes) or tile_reduction_to_forall(
        op, sizes, num_threads=threads
    )
    _mapped(step, () if isinstance(tiled, Declined) else tiled.loops)
    return _partial(tiled)


@transforms_each("structured.split_reduction", outcome="split", failure="failed to apply")
def _split_reduction(machine: Machine, step: TransformOp, op: Op) -> Given:
    if step["use_scaling_algorithm"]:
        raise step.error("has use_scaling_algorithm, which tensorc can't apply")
    made = split_reduction(
        op, step["split_factor"], axis=step["insert_split_dimension"], interleaved=step["inner_parallel"]
    )
    if isinstance(made, Declined):
        return made
    empties = [empty for fill in made.fills if (empty := fill.operands[-1].defining_op)]
    for index, empty in enumerate(empties if step["use_alloc"] else ()):
        empties[index] = tensor.AllocTensorOp(
            sizes_of(Builder().before(empty), empty.result), empty.result.type.element
        )
        Rewriter().replace(empty, empties[index])
    return [empties, made.fills, made.op, made.merges]


@applies("structured.split")
def _split(machine: Machine, step: TransformOp) -> list[Payload]:
    if step["multiway"]:
        raise step.error("has multiway, which tensorc can't apply")
    targets = machine[step["target"]]
    points = machine[step["dynamic_point"]] if step["dynamic_point"] else [step["point"]] * len(targets)
    if len(points) != len(targets):
        message = f"to point to as many operations ({len(points)}) as the target handle ({len(targets)})"
        raise definite(step, f"expected the dynamic split point handle {message}")
    firsts, seconds = Payload(), Payload()
    for op, point in zip(targets, [_size(step, each) for each in points], strict=True):
        with machine.changing(step):
            parts = split(op, step["dimension"], point)
            if not isinstance(parts, Declined):
                report_step(step, op, "split")
        if isinstance(parts, Declined):
            report_decline(op, step.name, parts.reason, outcome="split")
            raise Silenceable(step, parts.reason, op, "target op")
        firsts.append(parts[0])
        seconds += parts[1:]
    if 0 < len(seconds) < len(firsts):
        raise Silenceable(step, "splitting does not produce the second part for a subset of targets")
    return [firsts + seconds]


@transforms_each("structured.interchange", outcome="interchanged")
def _interchange(machine: Machine, step: TransformOp, op: Op) -> Given:
    order = step["iterator_interchange"]
    new = interchange(op, order or range(op.num_loops if isinstance(op, GenericOp) else 0))
    return new if isinstance(new, Declined) else [new]


@transforms_each("structured.generalize", outcome="made a generic")
def _generalize(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, StructuredOp):
        return _NOT_STRUCTURED
    if not isinstance(op, GenericOp):
        Rewriter().replace(op, op := as_generic(op))
    return [op]


@transforms_each("structured.specialize", outcome="made a named op", failure="failed to apply")
def _specialize(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, GenericOp):
        return [op] if isinstance(op, StructuredOp) else _NOT_STRUCTURED
    if (named := named_op_for(op)) is None:
        return Declined("no named op has these maps and this body")
    Rewriter().replace(op, named)
    return [named]


@transforms_each("structured.decompose", outcome="decomposed", failure="failed to apply")
def _decompose(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, StructuredOp):
        return _NOT_STRUCTURED
    block, previous = op.block, op.previous
    if declined := drop_unit_window.bind(any_rank=False)(op, Rewriter().before(op)):
        return declined
    lower = previous.next if previous else block.first
    while lower and not isinstance(lower, StructuredOp):
        lower = lower.next
    return [[lower] if lower else []]


@transforms_each("structured.decompose_interface", "iree.decompose_aggregate_op", outcome="decomposed")
def _decompose_composite(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, CompositeOp):
        return Declined("payload is not a decomposable op")
    users = [(user, at) for result in op.results for user, at in result.uses[:1]]
    decompose(op, Rewriter().before(op))
    return [[last for user, at in users if (last := user.operands[at].defining_op)]]


@transforms_each("structured.convert_to_loops", outcome="lowered to loops")
def _to_loops(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, StructuredOp) or op.is_on_tensors:
        return Declined("expected a structured op on memrefs")
    made: list[Op] = []
    lower_to_loops(op, Rewriter(made.append), drop_unit_loops=False)
    return [[each for each in made if each.name == "scf.for"][: op.num_loops]]


def _padding_value(step: Op, given: Attribute, element: Type) -> float:
    if isinstance(given, OpaqueAttr) and given.name == "ub.poison":
        return 0
    try:
        text = isinstance(given, str) and (given if ":" in given else f"{given} : {element}")
        value = parse_attribute(text) if text else given
    except DiagnosticError:
        value = None
    type = value.type if isinstance(value, (FloatAttr, IntegerAttr)) else {bool: I1, int: I64}.get(value.__class__)
    if type is not element:
        raise step.error(f"expects a padding value of type '{element}', got {spell(given)}")
    number: float = value.value if isinstance(value, (FloatAttr, IntegerAttr)) else int(value or 0)
    return number


@transforms_each("structured.pad", outcome="padded", failure="failed to pad op")
def _pad(machine: Machine, step: TransformOp, op: Op) -> Given:
    loops, given = step["padding_dimensions"], step["padding_values"]
    multiples = dict(zip(loops, _integers(machine, step, "multiples") or [1] * len(loops), strict=True))
    values = [_padding_value(step, each, value.type.element) for each, value in zip(given, op.operands, strict=False)]
    nofold = [index for index, flag in enumerate(step["nofold_flags"]) if flag]
    padded = pad(op, multiples, values=values or None, nofold=nofold, copy_back=step["copy_back_op"])
    return padded if isinstance(padded, Declined) else list(padded)


@transforms_each("structured.hoist_pad", outcome="hoisted", failure="failed to apply")
def _hoist_pad(machine: Machine, step: TransformOp, op: Op) -> Given:
    hoisted = hoist_pad(op, step["num_loops"], transpose=step["transpose"])
    return hoisted if isinstance(hoisted, Declined) else [hoisted]


@transforms_each("structured.pack", outcome="packed", failure="data tiling failed")
def _pack(machine: Machine, step: TransformOp, op: Op) -> Given:
    packed = pack(op, _sizes(machine, step, "sizes"))
    return packed if isinstance(packed, Declined) else [packed.op]


@applies("structured.pack_transpose")
def _transpose_pack(machine: Machine, step: TransformOp) -> list[Payload]:
    layouts, ops = machine[step["target"]], machine[step["compute"]]
    if not layouts:
        return [[], [], []]
    if len(layouts) != 1 or len(ops) != 1:
        raise Silenceable(step, "requires target to map to exactly 1 packing op and 1 packed op")
    with machine.changing(step):
        packed = transpose_pack(layouts[0], ops[0], step["outer_perm"], step["inner_perm"])
        if not isinstance(packed, Declined):
            report_step(step, layouts[0], "transposed")
    if isinstance(packed, Declined):
        report_decline(layouts[0], step.name, packed.reason, outcome="transposed")
        raise Silenceable(step, packed.reason)
    return [[packed.op], [*packed.packs], [*packed.unpacks]]


@transforms_each("structured.lower_pack", "structured.lower_unpack", outcome="lowered")
def _lower_pack(machine: Machine, step: TransformOp, op: RelayoutOp) -> Given:
    if not op.results:
        return Declined("the op is on memrefs")
    # IREE has a fifth result, for a copy to the destination.
    return [*lower_relayout(op), *[()] * (len(step.results) == 5)]


@transforms_each("structured.promote", outcome="promoted", failure="failed to apply")
def _promote(machine: Machine, step: TransformOp, op: Op) -> Given:
    if step["mapping"]:
        raise step.error("has a mapping, which tensorc can't apply; memory_space puts the buffers in a GPU's memory")
    space = step["memory_space"]
    space = None if space in (None, 0) else str(space) if isinstance(space, int) else spell(space)
    new = promote(
        op, step["operands_to_promote"], on_stack=step["use_alloca"], space=space, alignment=step["alignment"]
    )
    return new if isinstance(new, Declined) else [new]


@transforms_each("structured.vectorize", outcome="vectorized", failure="Attempted to vectorize, but failed")
def _vectorize(machine: Machine, step: TransformOp, op: Op) -> Given:
    if any(step["scalable_sizes"]):
        raise step.error("has scalable vector sizes, which tensorc can't apply")
    new = vectorize(op, _integers(machine, step, "sizes"))
    return new if isinstance(new, Declined) else []


@transforms_each("structured.vectorize_children_and_apply_patterns", outcome="vectorized where it can be")
def _vectorize_children(machine: Machine, step: TransformOp, root: Op) -> Given:
    if not root.is_isolated:
        raise step.error("requires isolated-from-above targets").note(root.location, "non-isolated target")
    for op in root.walk():
        is_wanted = isinstance(op, StructuredOp) or (isinstance(op, tensor.PadOp) and step["vectorize_padding"])
        if is_wanted and op.parent and isinstance(new := vectorize(op), Declined):
            report_decline(op, step.name, new.reason, outcome="vectorized")
    apply_greedily(root, on_the_side(forward_write, drop_overwritten_write))
    return [root]
