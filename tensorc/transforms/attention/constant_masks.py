"""Turns the constants into which exporters fold a mask, a range or a triangle, back into computations on positions."""

from __future__ import annotations

from bisect import bisect_left

from tensorc.dialects import arith
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.dialects.linalg.scalars import convert
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Value
from tensorc.ir.types import INDEX, is_integer
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import select
from tensorc.transforms.fusion.operands import remove_input
from tensorc.transforms.input.assertions import compare


def compute_constant_masks(op: GenericOp, key: int) -> None:
    """The op is elementwise, so its result gives the extents of its loops."""
    b = Rewriter().before(op)
    for position, (source, map) in reversed(list(enumerate(zip(op.inputs, op.input_maps, strict=True)))):
        dense = arith.constant_elements(source)
        if dense is None or dense.data is None or dense.is_splat or map.positions[-1] != key:
            continue
        b.at_start(op.body)
        if (element := _computed(b, dense, map.projected_dims)) is not None:
            b.replace_uses(op.body.arguments[position], element)
            remove_input(op, position)
            b.erase_if_dead(source.defining_op)


def _computed(b: Rewriter, dense: DenseElements, loops: tuple[int, ...]) -> Value | None:
    element = dense.type.element
    if len(loops) == 1 and is_integer(element) and dense.values() == list(range(dense.type.count)):
        return convert(b, b.emit(IndexOp(loops[0])), element)
    if len(loops) != 2 or (offset := _diagonal_of(dense)) is None:
        return None
    row, key = (b.emit(IndexOp(loop)) for loop in loops)
    is_below = compare(b, "slt", key, b.emit(arith.AddIOp(row, arith.constant(b, offset, INDEX))))
    return select(b, is_below, *(arith.constant(b, dense.value_at(at), element) for at in _corners(dense)))


def _corners(dense: DenseElements) -> tuple[int, int]:
    """The places of a matrix's elements at the bottom left and at the top right."""
    rows, columns = dense.type.shape
    return (rows - 1) * columns, columns - 1


def _diagonal_of(dense: DenseElements) -> int | None:
    """For a matrix that has one value where `column < row + offset` and another elsewhere, that offset."""
    assert dense.data is not None
    (rows, columns), size, data = dense.type.shape, dense.type.element_bytes, dense.data
    below, above = (bytes(data[at * size : (at + 1) * size]) for at in _corners(dense))
    offset = bisect_left(range(columns), True, key=lambda at: dense.bits_at(at) == dense.bits_at(columns - 1))
    for row in range(rows):
        count = min(row + offset, columns)
        if data[row * columns * size : (row + 1) * columns * size] != below * count + above * (columns - count):
            return None
    return offset
