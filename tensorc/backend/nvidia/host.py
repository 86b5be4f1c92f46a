"""The host's code for a GPU: that of a CPU, except that it reaches memory only through the runtime's services."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field

from tensorc.backend.cpu.frame import TRANSLATIONS, Frame, Translation, Unit
from tensorc.backend.cpu.ops.buffers import allocate
from tensorc.backend.cpu.values import Translated, View, memory_type
from tensorc.backend.linking import symbol_beside
from tensorc.backend.llvm.operands import INT64, POINTER, Operand, index, quoted
from tensorc.backend.nvidia import abi
from tensorc.backend.nvidia.kernels import translate_kernel
from tensorc.dialects import memref, scf, vector
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.ir.operation import Op
from tensorc.ir.types import Type
from tensorc.target.gpu import GPU, OLDEST_GPU

_MOST_READ_BYTES = 64 << 10


@dataclass
class HostUnit(Unit):
    gpu: GPU = OLDEST_GPU
    translations: Mapping[type[Op], Translation] = field(default_factory=lambda: ChainMap(_OWN, TRANSLATIONS))
    value_export = abi.EXPORT_VALUE

    def move_bytes(self, frame: Frame, dest: Operand, source: Operand, count: Operand) -> None:
        frame.propagate(frame.b.call_external(abi.COPY, INT64, frame.call, dest, source, count))


def _launch(frame: Frame, op: LaunchOp) -> None:
    assert isinstance(frame.unit, HostUnit)
    b, (kernel, own_words, shared_bytes) = frame.b, translate_kernel(frame, op, frame.unit.gpu)
    asked = b.resize(frame.operand(op.shared_bytes), 64, is_signed=False) if op.shared_bytes else index(0)
    words = [*frame.operands([*op.sizes["blocks"], *op.sizes["threads"]]), b.add(asked, shared_bytes), *own_words]
    table = b.stack_slot(INT64, len(words))
    for position, word in enumerate(words):
        b.store(word, b.advance(table, INT64, position))
    definitions, text = frame.unit.listing.definitions, kernel.encoded()
    name = f"@{quoted(symbol_beside(frame.name, f'kernel{len(definitions)}'))}"
    escaped = text.replace("\\", "\\5C").replace('"', "\\22")
    definitions.append(f'{name} = private constant [{len(text) + 1} x i8] c"{escaped}\\00"')
    frame.propagate(b.call_external(abi.LAUNCH, INT64, frame.call, Operand(POINTER, name), table))


def _fetched(frame: Frame, source: Operand, element: Type, count: int) -> Operand:
    """A copy on the host's stack."""
    slot = frame.b.stack_slot(memory_type(element), count)
    size = index(count * element.element_bytes)
    frame.propagate(frame.b.call_external(abi.READ, INT64, frame.call, slot, source, size))
    return slot


def _load(frame: Frame, op: memref.LoadOp) -> Operand:
    view = frame.view(op.source)
    slot = _fetched(frame, view.address(frame.b, frame.operands(op.indices)), view.element, 1)
    return View(view.element, slot, [], []).load(frame.b, ())


def _read_vector(frame: Frame, op: vector.TransferReadOp) -> Translated | None:
    type, view = memref.memref_type(op.base), frame.view(op.base)
    if type.layout or not type.is_static or type.count * type.element_bytes > _MOST_READ_BYTES:
        _refuse(frame, op)
    frame.values[op.base] = view._replace(pointer=_fetched(frame, view.pointer, view.element, type.count))
    read = TRANSLATIONS[vector.TransferReadOp](frame, op)
    frame.values[op.base] = view
    return read


def _allocate(frame: Frame, op: memref.AllocaOp) -> View:
    return allocate(frame, op.output.type, frame.operands(op.sizes), op.location)


def _refuse(frame: Frame, op: Op) -> None:
    raise op.error("works on the device's memory outside a kernel; 'form-kernels' must put it in one")


_OWN: dict[type[Op], Translation] = {
    LaunchOp: _launch,
    memref.LoadOp: _load,
    memref.AllocaOp: _allocate,
    memref.PrefetchOp: lambda frame, op: None,
    vector.TransferReadOp: _read_vector,
    **dict.fromkeys((memref.StoreOp, vector.TransferWriteOp, vector.GatherOp, scf.ForallOp), _refuse),
}
