"""Simplifies copies, transposes, broadcasts and fills, and shares static sizes among a structured op's operands."""

from __future__ import annotations

from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import BroadcastOp, FillOp, GenericOp, IndexOp, StructuredOp, TransposeOp
from tensorc.dialects.linalg.pointwise import CopyOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.types import DYNAMIC, INDEX
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import cast, replace_with_sharper
from tensorc.transforms.canonical.linalg import with_operands


@pattern
def erase_identity(op: GenericOp | TransposeOp | BroadcastOp | CopyOp, rewriter: Rewriter) -> Declined | None:
    """An op that only passes on its inputs is those inputs. A `linalg.copy` stays, unless it is onto itself."""
    positions = [op.input_position(value) for value in op.yielded]
    maps = zip(positions, op.init_maps, strict=True)
    sources = [op.operands[at] for at, map in maps if at is not None and op.indexing_maps[at] == map]
    is_bare = op.is_elementwise and op.body.first is op.body.last and len(sources) == len(op.inits)
    if not is_bare or not all(isinstance(source.type, type(op.inits[0].type)) for source in sources):
        return Declined("the op computes or moves something")
    if sources != op.inits and (isinstance(op, CopyOp) or not op.is_on_tensors):
        return Declined("the op copies to another place")
    rewriter.replace(op, [cast(rewriter, *pair) for pair in zip(sources, op.result_types, strict=False)])
    return None


@pattern
def share_static_sizes(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    """Casts each operand to the sizes that the others show."""
    extents, maps = op.static_extents, op.indexing_maps
    shapes = [value.type.shape for value in op.operands]
    if op.is_on_tensors and any(DYNAMIC in shape for shape in shapes) and all(m.is_projected_permutation for m in maps):
        shapes = [tuple(extents[loop] for loop in map.projected_dims) for map in maps]
    if shapes == [value.type.shape for value in op.operands]:
        return Declined("no operand knows a size that another lacks")
    pairs = zip(op.operands, shapes, strict=True)
    operands = [cast(rewriter, value, value.type.with_shape(shape)) if shape else value for value, shape in pairs]
    replace_with_sharper(rewriter, op, with_operands(op, operands))
    return None


@pattern
def index_of_unit_loop(op: IndexOp, rewriter: Rewriter) -> Declined | None:
    """The position in a loop of one trip is 0."""
    owner = op.enclosing(StructuredOp)
    if owner is None or owner.static_extents[op.loop] != 1:
        return Declined("the loop may have other than one trip")
    rewriter.replace(op, arith.ConstantOp.of(0, INDEX))
    return None


def _can_be_skipped(op: TransposeOp | BroadcastOp) -> bool:
    """A result that shows fewer sizes than the input could hide that the input doesn't fit the next op."""
    return list(op.result.type.shape) == [op.static_extents[i] for i in op.init_maps[0].projected_dims]


@pattern
def compose_transposes(op: TransposeOp, rewriter: Rewriter) -> Declined | None:
    """transpose(transpose(x)) -> transpose(x), transpose(broadcast(x)) -> broadcast(transpose(x))"""
    inner, init = op.inputs[0].defining_op, op.inits[0]
    new: StructuredOp
    if isinstance(inner, TransposeOp) and _can_be_skipped(inner):
        new = TransposeOp(inner.inputs[0], init, [inner.axes[axis] for axis in op.axes])
    elif isinstance(inner, BroadcastOp) and _can_be_skipped(inner) and op.inputs[0].has_one_use:
        source, kept = inner.inputs[0], [axis for axis in op.axes if axis not in inner.axes]
        order, sizes = [sorted(kept).index(axis) for axis in kept], sizes_of(rewriter, source)
        empty = rewriter.emit(tensor.EmptyOp([sizes[axis] for axis in order], source.type.element))
        added = [position for position, axis in enumerate(op.axes) if axis in inner.axes]
        new = BroadcastOp(rewriter.emit(TransposeOp(source, empty, order)), init, added)
    else:
        return Declined("the source is not a transpose, nor a broadcast with one use")
    rewriter.replace(op, new)
    return None


@pattern
def compose_broadcasts(op: BroadcastOp, rewriter: Rewriter) -> Declined | None:
    """broadcast(broadcast(x)) -> broadcast(x)"""
    inner = op.inputs[0].defined_by(BroadcastOp)
    if inner is None or not _can_be_skipped(inner):
        return Declined("the source is not a broadcast")
    kept = [axis for axis in range(op.num_loops) if axis not in op.axes]
    new = BroadcastOp(inner.inputs[0], op.inits[0], sorted([*op.axes, *(kept[axis] for axis in inner.axes)]))
    rewriter.replace(op, new)
    return None


@pattern
def move_of_fill(op: CopyOp | TransposeOp, rewriter: Rewriter) -> Declined | None:
    """copy(fill(v), init) -> fill(v, init), likewise for a transpose, and copy(x, fill(init)) -> copy(x, init)"""
    source, init = op.operands
    if (fill := source.defined_by(FillOp)) and fill.value.type is init.type.element:
        rewriter.replace(op, FillOp(fill.value, init))
    elif (fill := init.defined_by(FillOp)) and isinstance(op, CopyOp):
        rewriter.set_operand(op, 1, fill.init)
    else:
        return Declined("the op neither moves nor overwrites a fill")
    return None


@pattern
def concat_of_fills(op: tensor.ConcatOp, rewriter: Rewriter) -> Declined | None:
    """concat(fill(v, a), fill(v, b)) -> fill(v, concat(a, b))"""
    fills = [fill for value in op.inputs if (fill := value.defined_by(FillOp))]
    if len(fills) < len(op.inputs) or len({fill.value for fill in fills}) != 1:
        return Declined("the inputs are not fills with one value")
    joined = op.clone({fill.result: fill.init for fill in fills})
    rewriter.replace(op, FillOp(fills[0].value, rewriter.emit(joined)))
    return None


PATTERNS = [
    erase_identity,
    share_static_sizes,
    index_of_unit_loop,
    compose_transposes,
    compose_broadcasts,
    move_of_fill,
    concat_of_fills,
]
