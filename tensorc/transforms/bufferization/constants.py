"""The read-only globals that hold a module's tensor constants."""

from __future__ import annotations

from tensorc.dialects import memref
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.symbols import symbol_table, unused_name
from tensorc.transforms.bufferization.plan import contiguous_type


class ConstantPool:
    def __init__(self, module: ModuleOp) -> None:
        self._builder = Builder().at_start(module.body)
        self._taken = set(symbol_table(module))
        self._names: dict[DenseElements, str] = {}

    def buffer_of(self, builder: Builder, elements: DenseElements) -> Value:
        type = contiguous_type(elements.type)
        if elements not in self._names:
            self._names[elements] = name = unused_name(f"constant{len(self._names)}", self._taken)
            self._taken.add(name)
            self._builder.location = builder.location
            self._builder.insert(
                memref.GlobalOp(
                    sym_name=name, type=type, visibility="private", initial_value=elements, is_read_only=True
                )
            )
        return builder.insert(memref.GetGlobalOp(self._names[elements], type)).output
