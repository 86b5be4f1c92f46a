"""The memref ops that make a view of other memory, or read its sizes."""

from __future__ import annotations

from tensorc.backend import abi
from tensorc.backend.frame import Frame, translates
from tensorc.backend.llvm.operands import POINTER, Operand, index
from tensorc.backend.values import View, row_major_strides
from tensorc.dialects import memref
from tensorc.dialects.memref import memref_type
from tensorc.dialects.shaped import mixed_sizes


@translates(memref.MemRefDimOp)
def _dim(frame: Frame, op: memref.MemRefDimOp) -> Operand:
    source, axis = op.operands
    size = index(0)
    for position, candidate in enumerate(frame.view(source).sizes):
        size = frame.b.select(frame.b.compare("eq", frame.operand(axis), position), candidate, size)
    return size


@translates(memref.CastOp, memref.AssumeAlignmentOp)
def _cast(frame: Frame, op: memref.CastOp | memref.AssumeAlignmentOp) -> View:
    return frame.view(op.source).as_type(frame.b, memref_type(op.output))


@translates(memref.SubViewOp)
def _subview(frame: Frame, op: memref.SubViewOp) -> View:
    source, kept = frame.view(op.source), op.kept_axes
    offsets, sizes, steps = map(frame.operands, op.slice)
    strides = [frame.b.multiply(source.strides[axis], steps[axis]) for axis in kept]
    return View(source.element, source.address(frame.b, offsets), [sizes[axis] for axis in kept], strides)


@translates(memref.CollapseShapeOp)
def _collapse(frame: Frame, op: memref.CollapseShapeOp) -> View:
    b, source = frame.b, frame.view(op.source)
    sizes = [b.product([source.sizes[axis] for axis in group]) for group in op.groups]
    strides = []
    for group in op.groups:
        # The innermost axis that has more than one element decides.
        stride = source.strides[group[0]]
        for axis in group[1:]:
            stride = b.select(b.compare("eq", source.sizes[axis], 1), stride, source.strides[axis])
        strides.append(stride)
    if memref_type(op.source).layout is None:
        return View.contiguous(b, source.element, source.pointer, sizes)
    return View(source.element, source.pointer, sizes, strides).as_type(b, memref_type(op.output))


@translates(memref.ExpandShapeOp)
def _expand(frame: Frame, op: memref.ExpandShapeOp) -> View:
    b, source, sizes = frame.b, frame.view(op.source), frame.operands(op.sizes)
    strides: list[Operand] = []
    for group, stride in zip(op.groups, source.strides, strict=True):
        strides += row_major_strides(b, [sizes[axis] for axis in group], stride)
    expanded = View(source.element, source.pointer, sizes, strides or [index(1)] * len(sizes))
    return expanded.as_type(b, memref_type(op.output))


@translates(memref.ViewOp)
def _view(frame: Frame, op: memref.ViewOp) -> View:
    pointer = frame.view(op.source).address(frame.b, [frame.operand(op.byte_offset)])
    sizes = frame.operands(mixed_sizes(op.output.type, op.dynamic_sizes))
    return View.contiguous(frame.b, op.output.type.element, pointer, sizes)


@translates(memref.GetGlobalOp)
def _get_global(frame: Frame, op: memref.GetGlobalOp) -> View:
    b, type = frame.b, op.output.type
    position = frame.unit.globals.setdefault(op.symbol, len(frame.unit.globals))
    pointer = b.load_unchanging(POINTER, b.advance(frame.call_table(abi.CALL_GLOBALS), POINTER, position))
    return View.contiguous(b, type.element, pointer, frame.operands(type.shape))
