"""The memref ops that make a view of other memory, or read its sizes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial, reduce

from tensorc.backend.cpu import abi
from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.values import View, memory_type, row_major_strides
from tensorc.backend.linking import FIRST_GLOBAL
from tensorc.backend.llvm.operands import BOOL, POINTER, Operand, constant, index
from tensorc.dialects import memref
from tensorc.dialects.memref import memref_type
from tensorc.dialects.shaped import ReshapeLike, mixed_sizes
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC


@translates(memref.MemRefDimOp)
def _dim(frame: Frame, op: memref.MemRefDimOp) -> Operand:
    source, axis = op.operands
    size = index(0)
    for position, candidate in enumerate(frame.view(source).sizes):
        size = frame.b.select(frame.b.compare("eq", frame.operand(axis), position), candidate, size)
    return size


def require_unless_empty(frame: Frame, view: View, conditions: Iterable[Operand], failure: abi.Failure) -> None:
    b = frame.b
    holds = reduce(partial(b.binary, "and"), conditions, constant(BOOL, True))
    if not holds.number:
        is_empty = (b.compare("eq", size, 0) for size in view.sizes)
        frame.require(reduce(partial(b.binary, "or"), is_empty, holds), failure)


def _has_stride(frame: Frame, view: View, axis: int, stride: Operand) -> Operand:
    """With one element, an axis has any stride."""
    b = frame.b
    if view.strides[axis] == stride:
        return constant(BOOL, True)
    return b.binary("or", b.compare("eq", view.strides[axis], stride), b.compare("eq", view.sizes[axis], 1))


def buffer_start(frame: Frame, view: Value) -> Operand:
    return frame.view(view).buffer_start(frame.b, memref_type(view))


def _as_result(frame: Frame, op: memref.RestridingOp | memref.ReinterpretCastOp, view: View) -> View:
    type = memref_type(op.result)
    base = buffer_start(frame, op.operands[0]) if type.offset == DYNAMIC else None
    stated = view._replace(base=base).as_type(frame.b, type)
    if isinstance(op, memref.ReinterpretCastOp) or op.checks_strides:
        view = view._replace(sizes=stated.sizes)
        conditions = (_has_stride(frame, view, *pair) for pair in enumerate(stated.strides))
        failure = abi.Failure(op.location, f"'{op.name}' op gives strides that don't fit {op.result.type}")
        require_unless_empty(frame, view, conditions, failure)
    return stated


@translates(memref.AssumeAlignmentOp, memref.MemorySpaceCastOp)
def _same_view(frame: Frame, op: memref.ViewLike) -> View:
    return frame.view(op.operands[0])


@translates(memref.TransposeOp)
def _transpose(frame: Frame, op: memref.TransposeOp) -> View:
    source, axes = frame.view(op.source), op.permutation.projected_dims
    sizes, strides = ([numbers[axis] for axis in axes] for numbers in (source.sizes, source.strides))
    return _as_result(frame, op, source._replace(sizes=sizes, strides=strides))


@translates(memref.ReinterpretCastOp)
def _reinterpret(frame: Frame, op: memref.ReinterpretCastOp) -> View:
    b, type, sizes = frame.b, op.output.type, frame.operands(op.sizes)
    for size, stated in zip(sizes, type.shape, strict=True):
        if stated != DYNAMIC:
            frame.require(
                b.compare("eq", size, stated),
                abi.Failure(op.location, f"'{op.name}' op has sizes that don't fit {type}"),
            )
    pointer = b.advance(buffer_start(frame, op.source), memory_type(type.element), frame.operand(op.offsets[0]))
    return _as_result(frame, op, View(type.element, pointer, sizes, frame.operands(op.strides)))


@translates(memref.ExtractStridedMetadataOp)
def _metadata(frame: Frame, op: memref.ExtractStridedMetadataOp) -> None:
    b, view, type, start = frame.b, frame.view(op.source), memref_type(op.source), buffer_start(frame, op.source)
    offset = index(type.offset)
    if type.offset == DYNAMIC:
        distance = b.subtract(*(b.cast("ptrtoint", pointer, "i64") for pointer in (view.pointer, start)))
        offset = b.binary("ashr", distance, type.element_bytes.bit_length() - 1)
    frame.bind(op.results, [start, offset, *view.sizes, *view.strides])


@translates(memref.ExtractAlignedPointerOp)
def _aligned_pointer(frame: Frame, op: memref.ExtractAlignedPointerOp) -> Operand:
    return frame.b.cast("ptrtoint", buffer_start(frame, op.source), "i64")


@translates(memref.CastOp)
def _cast(frame: Frame, op: memref.CastOp) -> View:
    return _as_result(frame, op, frame.view(op.source))


@translates(memref.SubViewOp)
def _subview(frame: Frame, op: memref.SubViewOp) -> View:
    source, kept = frame.view(op.source), op.kept_axes
    offsets, sizes, steps = map(frame.operands, op.slice)
    strides = [frame.b.multiply(source.strides[axis], steps[axis]) for axis in kept]
    view = View(source.element, source.address(frame.b, offsets), [sizes[axis] for axis in kept], strides)
    return _as_result(frame, op, view)


@translates(memref.CollapseShapeOp)
def _collapse(frame: Frame, op: memref.CollapseShapeOp) -> View:
    b, source = frame.b, frame.view(op.source)
    sizes = [b.product([source.sizes[axis] for axis in group]) for group in op.groups]
    if memref_type(op.source).layout is None:
        return _as_result(frame, op, View.contiguous(b, source.element, source.pointer, sizes))
    strides = []
    for group in op.groups:
        # The innermost axis that has more than one element decides.
        stride = source.strides[group[0]]
        for axis in group[1:]:
            stride = b.select(b.compare("eq", source.sizes[axis], 1), stride, source.strides[axis])
        strides.append(stride)
    if not memref.is_collapsible(memref_type(op.source), op.groups):
        contiguous = _split_strides(frame, op, source.sizes, strides)
        conditions = (_has_stride(frame, source, *pair) for pair in enumerate(contiguous))
        failure = abi.Failure(op.location, f"'{op.name}' op merges axes that aren't contiguous")
        require_unless_empty(frame, source, conditions, failure)
    return _as_result(frame, op, View(source.element, source.pointer, sizes, strides))


def _split_strides(frame: Frame, op: ReshapeLike, sizes: list[Operand], merged: list[Operand]) -> list[Operand]:
    """The strides of the axes with `sizes`, given that of each of the op's groups."""
    groups = zip(op.groups, merged, strict=True)
    return [part for group, stride in groups for part in row_major_strides(frame.b, [sizes[a] for a in group], stride)]


@translates(memref.ExpandShapeOp)
def _expand(frame: Frame, op: memref.ExpandShapeOp) -> View:
    source, sizes = frame.view(op.source), frame.operands(op.sizes)
    strides = _split_strides(frame, op, sizes, source.strides) or [index(1)] * len(sizes)
    return _as_result(frame, op, View(source.element, source.pointer, sizes, strides))


@translates(memref.ViewOp)
def _view(frame: Frame, op: memref.ViewOp) -> View:
    pointer = frame.view(op.source).address(frame.b, [frame.operand(op.byte_offset)])
    sizes = frame.operands(mixed_sizes(op.output.type, op.dynamic_sizes))
    return View.contiguous(frame.b, op.output.type.element, pointer, sizes)


def global_address(frame: Frame, symbol: str) -> Operand:
    number = frame.unit.globals.setdefault(symbol, len(frame.unit.globals))
    position = frame.linked_number(FIRST_GLOBAL + number, number)
    return frame.b.load_unchanging(POINTER, frame.b.advance(frame.call_table(abi.CALL_GLOBALS), POINTER, position))


@translates(memref.GetGlobalOp)
def _get_global(frame: Frame, op: memref.GetGlobalOp) -> View:
    type = op.output.type
    return View.contiguous(frame.b, type.element, global_address(frame, op.symbol), frame.operands(type.shape))
