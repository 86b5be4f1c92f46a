"""Globals that hold a buffer. The table's entry for one points to that buffer's address, and then its dynamic sizes."""

from __future__ import annotations

from tensorc.backend.cpu import abi
from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.ops.views import global_address
from tensorc.backend.cpu.values import View
from tensorc.backend.llvm.operands import INT32, INT64, POINTER, Operand, index
from tensorc.dialects.iree import util


def _size_slots(frame: Frame, holder: Operand, axes: list[int]) -> dict[int, Operand]:
    return {axis: frame.b.advance(holder, INT64, word) for word, axis in enumerate(axes, start=1)}


@translates(util.GlobalLoadOp)
def _load(frame: Frame, op: util.GlobalLoadOp) -> View:
    b, type, holder = frame.b, op.variable.type, global_address(frame, op.symbol)
    slots = _size_slots(frame, holder, list(type.dynamic_axes))
    sizes = [b.load(INT64, slots[axis]) if axis in slots else index(size) for axis, size in enumerate(type.shape)]
    return View.contiguous(b, type.element, b.load(POINTER, holder), sizes)


@translates(util.GlobalStoreOp)
def _store(frame: Frame, op: util.GlobalStoreOp) -> None:
    b, view, holder = frame.b, frame.view(op.value), global_address(frame, op.symbol)
    was_live = b.call_external("tensorc_keep", INT32, frame.call, holder, view.pointer)
    failure = abi.Failure(op.location, f"'{op.name}' op takes over a buffer that is not a live 'memref.alloc'")
    frame.require(b.compare("ne", was_live, 0), failure)
    for axis, slot in _size_slots(frame, holder, list(op.variable.type.dynamic_axes)).items():
        b.store(view.sizes[axis], slot)
