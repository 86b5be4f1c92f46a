"""`tensor.gather` as a generic that extracts, and `tensor.scatter` as loops that insert slices."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, scf, tensor, ub
from tensorc.dialects.linalg import FillOp, IndexOp
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.ir.types import INDEX
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import extract, for_each_point, positions
from tensorc.transforms.input.assertions import any_of, compare, require_equal
from tensorc.transforms.input.pointwise import map_elements


def _extents(builder: Builder, op: tensor.ListedSlicesOp) -> list[Size]:
    extents = map(op.extent_of, range(op.slices.type.rank))
    return [extent if isinstance(extent, int) else size_of(builder, *extent) for extent in extents]


def _coordinates(builder: Builder, op: tensor.ListedSlicesOp, batch: Sequence[Value]) -> dict[int, Value]:
    return {
        axis: convert(builder, extract(builder, op.coordinates, [*batch, arith.index_value(builder, column)]), INDEX)
        for column, axis in enumerate(op.listed_axes)
    }


def decompose_gather(builder: Builder, op: tensor.GatherOp) -> Value:
    def element() -> Value:
        point = positions(builder, op.slices.type.rank)
        place = dict(zip(op.slice_axes, point[op.batch_rank :], strict=True))
        place |= _coordinates(builder, op, point[: op.batch_rank])
        return extract(builder, op.whole, [place[axis] for axis in sorted(place)])

    return map_elements(builder, [], _extents(builder, op), op.whole.type.element, element)


def decompose_scatter(builder: Builder, op: tensor.ScatterOp) -> Value:
    extents = _extents(builder, op)
    for axis, (size, extent) in enumerate(zip(sizes_of(builder, op.slices), extents, strict=True)):
        require_equal(builder, size, extent, f"the source of '{op.name}' has the wrong size on axis {axis}")
    batch_sizes, slice_sizes = extents[: op.batch_rank], extents[op.batch_rank :]
    size_along, axes = dict(zip(op.slice_axes, slice_sizes, strict=True)), range(op.whole.type.rank)

    def insert_one(batch: list[Value], wholes: list[Value]) -> list[Value]:
        source = Slice.of([*batch, *[0] * len(slice_sizes)], [*[1] * len(batch), *slice_sizes])
        part = builder.emit(tensor.ExtractSliceOp(op.slices, source, [static_size(size) for size in slice_sizes]))
        origin = _coordinates(builder, op, batch)
        place = Slice.of([origin.get(axis, 0) for axis in axes], [size_along.get(axis, 1) for axis in axes])
        return [builder.emit(tensor.InsertSliceOp(part, wholes[0], place))]

    return for_each_point(builder, batch_sizes, [op.whole], insert_one)[0]


@pattern
def splat_to_fill(op: tensor.SplatOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, FillOp(op.value, rewriter.insert(tensor.EmptyOp(op.sizes, op.value.type)).output))


@pattern
def generate_to_generic(op: tensor.GenerateOp, rewriter: Rewriter) -> None:
    def element() -> Value:
        return rewriter.splice(op.body, _position(rewriter, op.output))[0]

    rewriter.replace(op, map_elements(rewriter, [], op.sizes, op.output.type.element, element))


@pattern
def concat_to_inserts(op: tensor.ConcatOp, rewriter: Rewriter) -> None:
    """concat(a, b) -> insert_slice(b, insert_slice(a, empty))"""
    shapes = [sizes_of(rewriter, value) for value in op.inputs]
    # A static size from any input says the most.
    sizes = [next((size for size in along if isinstance(size, int)), along[0]) for along in zip(*shapes, strict=True)]
    sizes[op.axis] = affine.add(rewriter, *(shape[op.axis] for shape in shapes))
    offsets: list[Size] = [0] * len(sizes)
    joined = rewriter.insert(tensor.EmptyOp(sizes, op.output.type.element)).output
    for value, shape in zip(op.inputs, shapes, strict=True):
        for axis, size in enumerate(shape):
            if axis != op.axis:
                require_equal(rewriter, size, sizes[axis], f"the inputs of '{op.name}' differ in size on axis {axis}")
        joined = _insert(
            rewriter, value, joined, Slice.of(offsets, [*sizes[: op.axis], shape[op.axis], *sizes[op.axis + 1 :]])
        )
        offsets[op.axis] = affine.add(rewriter, offsets[op.axis], shape[op.axis])
    rewriter.replace(op, tensor.cast(rewriter, joined, op.output.type))


@pattern
def gather_to_generic(op: tensor.GatherOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, tensor.cast(rewriter, decompose_gather(rewriter, op), op.output.type))


@pattern
def scatter_to_loops(op: tensor.ScatterOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, decompose_scatter(rewriter, op))


@pattern
def rank_to_constant(op: tensor.RankOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, arith.index_value(rewriter, op.source.type.rank))


@pattern
def hoist_padding_value(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """Moves a body that gives the same value everywhere out of the pad."""
    ops = op.body.without_terminator()
    if not ops or any(index.is_used for index in op.body.arguments) or not all(each.is_speculatable for each in ops):
        return Declined("the body is empty, depends on the position, or may fail")
    for each in ops:
        each.move_before(op)
    return None


@pattern
def computed_pad_to_generic(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(x) { body } -> insert_slice(x, generic { body })"""
    if op.padding_value is not None:
        return Declined("the padding is one value from outside")
    inner = Slice.of(op.low, sizes_of(rewriter, op.source))
    sizes = [affine.add(rewriter, *parts) for parts in zip(op.low, inner.sizes, op.high, strict=True)]

    def element() -> Value:
        position = _position(rewriter, op.output)
        if all(each.is_speculatable for each in op.body.without_terminator()):
            return rewriter.splice(op.body, position)[0]
        branch = rewriter.insert(scf.IfOp(_is_outside(rewriter, position, inner), [op.output.type.element]))
        with rewriter.inside(branch.then_block):
            rewriter.insert(scf.YieldOp(rewriter.splice(op.body, position)))
        with rewriter.inside(branch.else_block):
            rewriter.insert(scf.YieldOp(rewriter.insert(ub.PoisonOp(branch.result.type)).results))
        return branch.result

    border = map_elements(rewriter, [], sizes, op.output.type.element, element)
    rewriter.replace(op, tensor.cast(rewriter, _insert(rewriter, op.source, border, inner), op.output.type))
    return None


def _position(rewriter: Rewriter, value: Value) -> list[Value]:
    return [rewriter.insert(IndexOp(axis)).output for axis in range(value.type.rank)]


def _is_outside(rewriter: Rewriter, position: Sequence[Value], box: Slice) -> Value:
    # Read as unsigned, a position before the box is far beyond it.
    along = zip(position, box.offsets, box.sizes, strict=True)
    return any_of(
        rewriter, [compare(rewriter, "uge", affine.subtract(rewriter, at, start), size) for at, start, size in along]
    )


def _insert(rewriter: Rewriter, value: Value, dest: Value, box: Slice) -> Value:
    part = tensor.cast(rewriter, value, value.type.with_shape(box.shape))
    return rewriter.emit(tensor.InsertSliceOp(part, dest, box))


@dataclass(frozen=True)
class DecomposeTensorOps(Pass, name="decompose-tensor-ops", anchor=Op):
    """Rewrites tensor.splat, generate, concat, gather, scatter and rank, and pads with a body, as simpler ops."""

    def run(self, op: Op) -> None:
        apply_once(op, [hoist_padding_value])
        apply_once(op, [splat_to_fill, generate_to_generic, concat_to_inserts, computed_pad_to_generic])
        apply_once(op, [gather_to_generic, scatter_to_loops, rank_to_constant])
