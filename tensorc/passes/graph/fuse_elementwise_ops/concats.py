"""Fuses a concatenation of slices into the elementwise op that reads it, as a rotary embedding has one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects import affine
from tensorc.dialects.linalg import GenericOp, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.dialects.tensor import ExtractSliceOp, InsertSliceOp, empty_like
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Size, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.slices import covers_axis

_MOST_PARTS = 4
"""The body is repeated for each."""


class _Concat(NamedTuple):
    axis: int
    parts: Sequence[Value]
    """In order, and equally long."""


@pattern
def compute_on_parts(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """f(concat(a, b), y) -> concat(f(a, y[:n]), f(b, y[n:])), where one op gives all the parts"""
    concats = {value: concat for value in op.inputs if (concat := _concat_of_slices(value))}
    if not concats or not op.is_elementwise or len(op.results) > 1 or op.reads(op.num_inputs):
        return Declined("it is not elementwise with one new result, or reads no concatenation of equal slices")
    if not op.is_pure or op.index_ops or op.attributes or not all(map.is_projected_permutation for map in op.maps):
        return Declined("it has effects or attributes, uses its indices, or has an index that is not one loop")
    joined, (axis, parts) = next(iter(concats.items()))
    loop, length = op.maps[op.inputs.index(joined)].projected_dims[axis], parts[0].type.shape[axis]

    def part_of(value: Value, map: AffineMap, index: int) -> Value:
        if loop not in map.dims:
            return value
        if value is joined:
            return parts[index]
        whole = Slice.whole(sizes_of(rewriter, value))
        return rewriter.emit(
            ExtractSliceOp(value, _narrowed(rewriter, whole, map.positions.index(loop), index, length))
        )

    def body(*elements: Value) -> list[Value]:
        groups = (elements[start : start + op.num_inputs] for start in range(0, len(inputs), op.num_inputs))
        return [rewriter.inline(op.body, [*group, elements[-1]])[0] for group in groups]

    reads, written = list(zip(op.inputs, op.input_maps, strict=True)), op.init_maps[0]
    inputs = [part_of(*read, index) for index in range(len(parts)) for read in reads]
    empty = empty_like(rewriter, part_of(op.inits[0], written, 0))
    maps = [*op.input_maps * len(parts), *[written] * len(parts)]
    results = build_generic(rewriter, inputs, [empty] * len(parts), maps, op.iterators, body).results
    _join(rewriter, op, results, written.positions.index(loop))
    return None


def _concat_of_slices(value: Value) -> _Concat | None:
    """Any other part is stored into the concatenation by its producer, which costs nothing."""
    inserts: list[InsertSliceOp] = []
    rest = value
    while len(inserts) < _MOST_PARTS and rest.has_one_use and (insert := rest.defined_by(InsertSliceOp)):
        inserts.insert(0, insert)
        rest = insert.dest
    if not inserts or any(insert.drops_axes or not _is_from_slices(insert.source) for insert in inserts):
        return None
    axes = range(value.type.rank)
    cuts = [[axis for axis in axes if not covers_axis(each.slice, axis, (value, axis))] for each in inserts]
    if len(cuts[0]) != 1 or any(cut != cuts[0] for cut in cuts):
        return None
    (axis,) = cuts[0]
    length, spare = divmod(value.type.shape[axis], len(inserts))
    runs = [tuple(values[axis] for values in each.slice) for each in inserts]
    is_tiled = not spare and runs == [(index * length, length, 1) for index in range(len(inserts))]
    return _Concat(axis, [each.source for each in inserts]) if is_tiled else None


def _is_from_slices(value: Value) -> bool:
    op = value.defined_by(GenericOp)
    sources = op.inputs if op and op.is_elementwise and value.has_one_use else [value]
    return all(source.defined_by(ExtractSliceOp) for source in sources)


def _narrowed(rewriter: Rewriter, whole: Slice, axis: int, index: int, length: int) -> Slice:
    offsets: list[Size] = list(whole.offsets)
    offsets[axis] = affine.add(rewriter, offsets[axis], affine.multiply(rewriter, whole.strides[axis], index * length))
    return Slice.of(offsets, [*whole.sizes[:axis], length, *whole.sizes[axis + 1 :]], whole.strides)


def _join(rewriter: Rewriter, op: GenericOp, parts: Sequence[Value], axis: int) -> None:
    """Replaces the op by its parts. Where its result is only inserted somewhere, they go straight there."""
    length, user = parts[0].type.shape[axis], op.result.users[0] if op.result.has_one_use else None
    if isinstance(user, InsertSliceOp) and user.dest is not op.result:
        replaced, joined, place, axis = user.output, user.dest, user.slice, user.kept_axes[axis]
        rewriter.before(user)
    else:
        replaced, joined = op.result, empty_like(rewriter, op.inits[0])
        place = Slice.whole(sizes_of(rewriter, joined))
    for index, part in enumerate(parts):
        joined = rewriter.emit(InsertSliceOp(part, joined, _narrowed(rewriter, place, axis, index, length)))
    rewriter.replace_uses(replaced, joined)
    rewriter.erase_if_dead(replaced.defining_op)
