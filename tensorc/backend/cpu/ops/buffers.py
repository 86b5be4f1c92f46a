"""The memref ops that make, free, read, write and copy buffers."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.backend.cpu import abi
from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.ops.views import buffer_start
from tensorc.backend.cpu.values import View, memory_type
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import BOOL, INT32, POINTER, VOID, Operand, constant, index, structure, zero
from tensorc.dialects import memref
from tensorc.ir.diagnostics import Location
from tensorc.ir.types import Type, spell_size, to_unsigned

_MOST_STACK_BYTES = 256 << 10
_IMPOSSIBLE = index(-1)
"""The count of bytes that stands for a negative size or an overflow."""


def _saturating_product(b: InstructionBuilder, lhs: Operand, rhs: Operand) -> Operand:
    """Multiplies as unsigned, giving the largest value on overflow."""
    if isinstance(lhs.number, int) and isinstance(rhs.number, int):
        return index(min(to_unsigned(lhs.number, 64) * to_unsigned(rhs.number, 64), 2**64 - 1))
    if 1 in (lhs.number, rhs.number):
        return b.multiply(lhs, rhs)
    pair = b.intrinsic("umul.with.overflow", lhs, rhs, type=structure([lhs.type, BOOL]))
    return b.select(b.member(pair, 1, BOOL), _IMPOSSIBLE, b.member(pair, 0, lhs.type))


def _impossible_if_negative(b: InstructionBuilder, count: Operand, sizes: Sequence[Operand]) -> Operand:
    for size in sizes:
        count = b.select(b.compare("slt", size, 0), _IMPOSSIBLE, count)
    return count


def byte_count(b: InstructionBuilder, element: Type, sizes: Sequence[Operand]) -> Operand:
    count = index(element.element_bytes)
    for size in sorted(sizes, key=lambda size: not size.is_constant):
        count = _saturating_product(b, count, size)
    return _impossible_if_negative(b, count, sizes)


def spanned_bytes(b: InstructionBuilder, view: View) -> Operand:
    """From the first element to the end of the last one."""
    count = index(1)
    for size, stride in zip(view.sizes, view.strides, strict=True):
        count = b.intrinsic("uadd.sat", count, _saturating_product(b, b.subtract(size, 1), stride))
    count = _saturating_product(b, count, index(view.element.element_bytes))
    for size in view.sizes:
        count = b.select(b.compare("eq", size, 0), size, count)
    return _impossible_if_negative(b, count, view.sizes)


def require_allocated(frame: Frame, pointer: Operand, count: Operand, type: Type, location: Location) -> None:
    shape = "x".join([*map(spell_size, type.shape), str(type.element)])
    failure = abi.Failure(location, f"can't allocate a buffer of {shape}, which needs {{bytes}}", reports_bytes=True)
    frame.require(frame.b.compare("ne", pointer, zero(POINTER)), failure, count)


def allocate_bytes(frame: Frame, count: Operand, type: Type, location: Location) -> Operand:
    pointer = frame.b.call_external("tensorc_allocate", POINTER, frame.call, count)
    require_allocated(frame, pointer, count, type, location)
    return pointer


def allocate(frame: Frame, type: Type, sizes: Sequence[Operand], location: Location) -> View:
    pointer = allocate_bytes(frame, byte_count(frame.b, type.element, sizes), type, location)
    return View.contiguous(frame.b, type.element, pointer, sizes)


def stack_bytes(op: memref.AllocLike) -> int | None:
    """The size of a buffer that goes on the stack. A dynamic or large `memref.alloca` goes on the heap."""
    type = op.output.type
    fits = type.is_static and type.count * type.element_bytes <= _MOST_STACK_BYTES
    return type.count * type.element_bytes if fits and isinstance(op, memref.AllocaOp) else None


@translates(memref.AllocOp, memref.AllocaOp)
def _allocate(frame: Frame, op: memref.AllocLike) -> View:
    type, sizes = op.output.type, frame.operands(op.sizes)
    if op.output in frame.shelves:
        count = byte_count(frame.b, type.element, sizes)
        pointer = frame.b.call_external("tensorc_begin_scratch", POINTER, frame.call, frame.shelves[op.output], count)
        require_allocated(frame, pointer, count, type, op.location)
    elif stack_bytes(op) is None:
        return allocate(frame, type, sizes, op.location)
    else:
        pointer = frame.b.stack_slot(memory_type(type.element), type.count, abi.ALIGNMENT)
    return View.contiguous(frame.b, type.element, pointer, sizes)


@translates(memref.DeallocOp)
def _deallocate(frame: Frame, op: memref.DeallocOp) -> None:
    if op.buffer in frame.shelves:
        frame.b.call_external("tensorc_end_scratch", VOID, frame.call, frame.view(op.buffer).pointer)
        return
    was_live = frame.b.call_external("tensorc_deallocate", INT32, frame.call, buffer_start(frame, op.buffer))
    failure = abi.Failure(op.location, f"'{op.name}' op frees a buffer that is not a live 'memref.alloc'")
    frame.require(frame.b.compare("ne", was_live, 0), failure)


@translates(memref.LoadOp)
def _load(frame: Frame, op: memref.LoadOp) -> Operand:
    return frame.view(op.source).load(frame.b, frame.operands(op.indices))


@translates(memref.PrefetchOp)
def _prefetch(frame: Frame, op: memref.PrefetchOp) -> None:
    if op.is_data:
        address = frame.view(op.source).address(frame.b, frame.operands(op.indices))
        hints = (constant(INT32, int(hint)) for hint in (op.is_write, op.locality, op.is_data))
        frame.b.call_external("llvm.prefetch.p0", VOID, address, *hints)


@translates(memref.StoreOp)
def _store(frame: Frame, op: memref.StoreOp) -> None:
    frame.view(op.dest).store(frame.b, frame.operand(op.value), frame.operands(op.indices))


@translates(memref.CopyOp)
def _copy(frame: Frame, op: memref.CopyOp) -> None:
    copy(frame, frame.view(op.source), frame.view(op.dest))


def copy(frame: Frame, source: View, dest: View) -> None:
    """Loops over the outer axes, and moves the inner ones that are contiguous in both views at once."""
    b = frame.b
    sizes = [own if own.is_constant else other for own, other in zip(source.sizes, dest.sizes, strict=True)]
    outer = max(_first_contiguous_axis(b, view) for view in (source, dest))
    count = b.multiply(b.product(sizes[outer:]), source.element.element_bytes)

    def move(point: list[Operand]) -> None:
        indices = point + [index(0)] * (len(sizes) - outer)
        frame.unit.move_bytes(frame, dest.address(b, indices), source.address(b, indices), count)

    b.loop_nest(sizes[:outer], move)


def _first_contiguous_axis(b: InstructionBuilder, view: View) -> int:
    """From which axis on the view is known to be contiguous."""
    axis, count = len(view.sizes), index(1)
    while axis and (view.strides[axis - 1] == count or view.sizes[axis - 1].number == 1):
        axis -= 1
        count = b.multiply(count, view.sizes[axis])
    return axis
