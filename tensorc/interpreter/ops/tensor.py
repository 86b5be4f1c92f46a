"""The tensor dialect."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import tensor
from tensorc.dialects.sizes import DimLike
from tensorc.dialects.unranked import UnrankedDimLike, UnrankedReshapeOp, UnrankedTensorCastOp
from tensorc.interpreter.elements import signed_reader, spell_list, undefined, zeros
from tensorc.interpreter.indexing import (
    assign,
    check_indices,
    check_shape,
    check_sizes,
    collapse,
    element_reader,
    expander,
    filled_shape,
    reshaped,
    size_reader,
    slicer,
)
from tensorc.interpreter.lanes import Box, ScalarBody, bounded_steps, boxes, has_lanes, positions_in
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.ownership import is_owned, taker
from tensorc.interpreter.registry import Kernel, Trap, interprets


@interprets(DimLike, UnrankedDimLike, lanes=True)
def _dim(op: DimLike | UnrankedDimLike) -> Kernel:
    def dim(array: Array, axis: Any) -> Any:
        if has_lanes(axis):
            return np.array([*array.shape, 0])[np.where((axis >= 0) & (axis < array.ndim), axis, -1)]
        return array.shape[axis] if 0 <= axis < array.ndim else 0

    return dim


@interprets(tensor.EmptyOp)
def _empty(op: tensor.EmptyOp) -> Kernel:
    type = op.output.type
    return lambda *sizes: undefined(op, filled_shape(type, sizes), type)


@interprets(tensor.SplatOp)
def _splat(op: tensor.SplatOp) -> Kernel:
    def splat(value: Any, *sizes: int) -> Array:
        result = zeros(filled_shape(op.output.type, sizes), op.output.type)
        result[...] = value
        return result

    return splat


@interprets(tensor.FromElementsOp)
def _from_elements(op: tensor.FromElementsOp) -> Kernel:
    dtype, shape = memory_dtype(op.output.type), op.output.type.shape
    return lambda *elements: np.array(elements, dtype).reshape(shape)


def _generate(frame: Frame, body: ScalarBody, result: Array, part: Box) -> None:
    """Sets each element of a part of `result` to what the body gives for its position."""
    sizes = [len(span) for span in part]
    for relative in boxes(sizes, bounded_steps(sizes, [range(len(sizes))])):
        box = tuple(span[cut.start : cut.stop] for span, cut in zip(part, relative, strict=True))
        (result[tuple(slice(span.start, span.stop) for span in box)],) = body.map(frame, positions_in(box))


@interprets(tensor.GenerateOp, frame=True)
def _generate_all(op: tensor.GenerateOp) -> Kernel:
    body = ScalarBody(op.body)

    def generate(frame: Frame, *sizes: int) -> Array:
        result = zeros(filled_shape(op.output.type, sizes), op.output.type)
        if result.size:
            _generate(frame, body, result, tuple(map(range, result.shape)))
        return result

    return generate


@interprets(tensor.PadOp, frame=True)
def _pad(op: tensor.PadOp) -> Kernel:
    body, read_low, read_high = ScalarBody(op.body), size_reader(op, op.low), size_reader(op, op.high)

    def pad(frame: Frame, *operands: Any) -> Array:
        source, low, high = operands[0], read_low(operands), read_high(operands)
        shape = [int(before) + size + int(after) for before, size, after in zip(low, source.shape, high, strict=True)]
        result = check_shape(zeros(shape, op.output.type), op.output.type)
        if not result.size:
            return result
        # Negative padding cuts elements off.
        inner = [
            range(min(max(before, 0), total), max(min(before + size, total), 0))
            for before, size, total in zip(low, source.shape, shape, strict=True)
        ]
        if all(inner):
            kept = (slice(span.start - before, span.stop - before) for span, before in zip(inner, low, strict=True))
            result[tuple(slice(span.start, span.stop) for span in inner)] = source[tuple(kept)]
        for axis, span in enumerate(inner):
            for border in (range(span.start), range(span.stop, shape[axis])):
                _generate(frame, body, result, (*inner[:axis], border, *map(range, shape[axis + 1 :])))
        return result

    return pad


@interprets(tensor.ConcatOp)
def _concat(op: tensor.ConcatOp) -> Kernel:
    axis, fitted = op.axis, op.fitted_axes

    def concat(*arrays: Array) -> Array:
        if fitted and not (first := arrays[0]).shape[axis]:
            shape = [(arrays[-1] if each in fitted else first).shape[each] for each in range(first.ndim)]
            arrays = np.empty(shape, first.dtype), *arrays[1:]
        if len({(*array.shape[:axis], *array.shape[axis + 1 :]) for array in arrays}) > 1:
            raise Trap(f"can't join the sizes {', '.join(spell_list(a.shape) for a in arrays)} along axis {axis}")
        return check_shape(np.concatenate(arrays, axis), op.output.type)

    return concat


@interprets(tensor.ExtractOp, lanes=True)
def _extract(op: tensor.ExtractOp) -> Kernel:
    return element_reader(op.output.type)


@interprets(tensor.InsertOp)
def _insert(op: tensor.InsertOp) -> Kernel:
    take = taker(op, op.dest)

    def insert(value: Any, dest: Array, *indices: int) -> Any:
        check_indices(dest.shape, indices)
        result = take(dest)
        result[indices] = value
        return result

    return insert


@interprets(tensor.ExtractSliceOp)
def _extract_slice(op: tensor.ExtractSliceOp) -> Kernel:
    view = slicer(op)
    if is_owned(op.source):
        return lambda *operands: view(operands[0], operands).copy()
    return lambda *operands: view(operands[0], operands)


@interprets(tensor.InsertSliceOp)
def _insert_slice(op: tensor.InsertSliceOp) -> Kernel:
    view, take = slicer(op), taker(op, op.dest)

    def insert(*operands: Any) -> Any:
        result = take(operands[1])
        assign(view(result, operands), operands[0])
        return result

    return insert


@interprets(tensor.CastOp, UnrankedTensorCastOp)
def _cast(op: tensor.CastOp | UnrankedTensorCastOp) -> Kernel:
    type = op.output.type
    return lambda source: check_shape(source, type)


@interprets(tensor.CollapseShapeOp)
def _collapse(op: tensor.CollapseShapeOp) -> Kernel:
    groups = op.groups
    return lambda source: collapse(source, groups)


@interprets(tensor.ExpandShapeOp)
def _expand(op: tensor.ExpandShapeOp) -> Kernel:
    return expander(op)


@interprets(tensor.ReshapeOp, UnrankedReshapeOp)
def _reshape(op: tensor.ReshapeOp | UnrankedReshapeOp) -> Kernel:
    signed = signed_reader(op.shape.type)
    return lambda source, shape: check_shape(reshaped(source, signed(shape).tolist()), op.output.type)


@interprets(tensor.RankOp)
def _rank(op: tensor.RankOp) -> Kernel:
    return lambda array: array.ndim


def _listed_places(op: tensor.ListedSlicesOp, whole: Array, indices: Array) -> list[tuple[Any, ...]]:
    """The index of each slice in the whole, in order."""
    rows = np.asarray(signed_reader(op.coordinates.type)(indices)).astype(np.int64).reshape(-1, len(op.listed_axes))
    places = []
    for row in rows.tolist():
        origin = dict(zip(op.listed_axes, row, strict=True))
        for axis, index in origin.items():
            if not 0 <= index < whole.shape[axis]:
                raise Trap(f"has the index {index} on axis {axis}, whose size is {whole.shape[axis]}")
        places.append(tuple(slice(origin[a], origin[a] + 1) if a in origin else slice(None) for a in range(whole.ndim)))
    return places


def _slices_shape(op: tensor.ListedSlicesOp, whole: Array, indices: Array) -> list[int]:
    return [*indices.shape[:-1], *(1 if axis in op.listed_axes else whole.shape[axis] for axis in op.slice_axes)]


@interprets(tensor.GatherOp)
def _gather(op: tensor.GatherOp) -> Kernel:
    def gather(whole: Array, indices: Array) -> Array:
        slices = [whole[place] for place in _listed_places(op, whole, indices)]
        return np.array(slices, whole.dtype).reshape(_slices_shape(op, whole, indices))

    return gather


@interprets(tensor.ScatterOp)
def _scatter(op: tensor.ScatterOp) -> Kernel:
    def scatter(slices: Array, whole: Array, indices: Array) -> Array:
        check_sizes(slices, _slices_shape(op, whole, indices))
        result = np.array(whole)
        for batch, place in zip(np.ndindex(indices.shape[:-1]), _listed_places(op, whole, indices), strict=True):
            result[place] = np.reshape(slices[batch], result[place].shape)
        return result

    return scatter
