"""The read-only globals that hold a module's tensor constants."""

from __future__ import annotations

from tensorc.dialects import memref
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.symbols import symbol_table, unused_name
from tensorc.ir.types import MemRefType
from tensorc.transforms.bufferization.plan import contiguous_type


class ConstantPool:
    def __init__(self, module: ModuleOp) -> None:
        self._builder = Builder().at_start(module.body)
        self._taken = set(symbol_table(module))
        self._names: dict[DenseElements, tuple[str, MemRefType]] = {}
        """By their elements in one row, so that a weight is stored once under whatever shapes it is read."""

    def buffer_of(self, builder: Builder, elements: DenseElements) -> Value:
        type, row = contiguous_type(elements.type), elements.with_type(elements.type.with_shape([elements.type.count]))
        key = row if type.count > 1 and elements.data is not None and not elements.is_splat else elements
        if key not in self._names:
            name = unused_name(f"constant{len(self._names)}", self._taken)
            self._names[key] = name, type
            self._taken.add(name)
            self._builder.location = builder.location
            self._builder.insert(
                memref.GlobalOp(
                    sym_name=name, type=type, visibility="private", initial_value=elements, is_read_only=True
                )
            )
        buffer = builder.insert(memref.GetGlobalOp(*self._names[key])).output
        return buffer if buffer.type is type else _reshaped(builder, buffer, type)


def _reshaped(builder: Builder, buffer: Value, type: MemRefType) -> Value:
    if buffer.type.rank > 1:
        whole = (tuple(range(buffer.type.rank)),)
        buffer = builder.emit(memref.CollapseShapeOp.create([buffer], [type.with_shape([type.count])], groups=whole))
    if type.rank > 1:
        buffer = builder.emit(
            memref.ExpandShapeOp.create([buffer, type.shape], [type], groups=(tuple(range(type.rank)),))
        )
    return buffer
