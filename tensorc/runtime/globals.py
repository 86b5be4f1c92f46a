"""The memory of a program's constants and mutable globals. None of it passes through LLVM."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

import numpy as np

from tensorc.backend.abi import ALIGNMENT
from tensorc.convention.dtypes import Array
from tensorc.dialects.memref import GlobalOp
from tensorc.runtime.native import native_runtime


class GlobalTable:
    """A buffer for each global, and the table of their addresses that entry points take."""

    def __init__(self, globals: Sequence[GlobalOp]) -> None:
        self._buffers = [_initial_buffer(op) for op in globals]
        # The address names the program, so even an empty table has one of its own.
        self._table = (ctypes.c_void_p * (len(globals) + 1))(*(buffer.ctypes.data for buffer in self._buffers))
        self.address = ctypes.addressof(self._table)


def _initial_buffer(op: GlobalOp) -> Array:
    value, size = op.initial_value, op.type.count * op.type.element_bytes
    if value is not None and value.data is None:
        raise op.error(f"needs the data of the resource '{value.resource}', which the input does not hold")
    try:
        if size > native_runtime().memory_bytes:
            raise MemoryError
        memory = np.zeros(size + ALIGNMENT, np.uint8)
    except MemoryError:
        raise op.error(f"needs {size} bytes, which can't be allocated") from None
    buffer = memory[-memory.ctypes.data % ALIGNMENT :][:size]
    if value is not None and value.data is not None and size:
        elements = np.dtype(f"V{op.type.element_bytes}") if value.is_splat else buffer.dtype
        buffer.view(elements)[:] = np.frombuffer(value.data, elements)
    return buffer
