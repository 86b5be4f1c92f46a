"""A compiled module whose functions are called from Python."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.backend import abi
from tensorc.backend.llvm.machine import emit_object
from tensorc.backend.translate import LLVMProgram
from tensorc.convention.calls import Call, push_constants
from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.convention.names import ordered_inputs
from tensorc.convention.program import Program
from tensorc.convention.signature import Signature
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.ir.diagnostics import Error, error_at
from tensorc.ir.types import I64
from tensorc.runtime.globals import GlobalTable
from tensorc.runtime.library import Library, require_host_runs
from tensorc.runtime.native import native_runtime
from tensorc.runtime.profile import DispatchCounts, count_dispatches
from tensorc.runtime.ready import ReadyInputs

_MOST_THREADS = 256


class _Plan(ctypes.Structure):
    """What python.ll needs to call one entry point."""

    _fields_ = (
        ("entry_point", ctypes.c_void_p),
        ("globals", ctypes.c_void_p),
        ("threads", ctypes.c_int64),
        ("result_words", ctypes.c_int64),
        ("result_dtypes", ctypes.py_object),
    )


class CompiledFunction:
    def __init__(self, signature: Signature, symbol: str, image: _Image) -> None:
        self.signature = signature
        self._image = image
        self._call = native_runtime().call
        types = [I64 if type is BUFFER_VIEW else type for type in signature.results]
        words, dtypes = sum(2 + type.rank for type in types), tuple(map(memory_dtype, types))
        self._plan = _Plan(image.library.address(symbol), image.globals.address, image.threads, words, dtypes)
        self._plan_address = ctypes.addressof(self._plan)
        self._ready_arrays = ReadyInputs(signature).arrays

    def __repr__(self) -> str:
        return f"<compiled {self.signature}>"

    def __call__(self, /, *inputs: object, constants: Sequence[object] = (), **named: object) -> Any:
        if named or (inputs and type(inputs[-1]) is not np.ndarray):
            inputs = ordered_inputs(self.signature, inputs, named)
        call, arrays = None, self._ready_arrays(inputs)
        if arrays is None:
            call = Call(self.signature, inputs, constants)
            arrays = (*call.arguments, *call.bindings)
        if self.signature.constant_count or type(constants) is not tuple or constants:
            arrays = (*arrays, np.array(push_constants(self.signature, constants), np.uint32))
        results = self._call(self._plan_address, arrays)
        if type(results) is int:
            raise self._error(results, arrays)
        if call is not None:
            pairs = zip(results, self.signature.results, strict=True)
            return call.finish([arrays[array].copy() if type is BUFFER_VIEW else array for array, type in pairs])
        return results[0] if len(results) == 1 else results or None

    def profile(self, run: Callable[[], object]) -> list[DispatchCounts]:
        """Counts and times the dispatches of the calls that `run` makes."""
        return count_dispatches(self._image.dispatches, self._image.globals.address, run)

    def _error(self, status: int, arrays: Sequence[Array]) -> Error:
        count, number = divmod(status, 1 << abi.FAILURE_BITS)
        failure = self._image.failures[number - 1]
        message = failure.message
        if failure.reports_bytes:
            is_exact = count < abi.MOST_REPORTED_BYTES
            message = message.format(bytes=f"{count} bytes" if is_exact else "a negative or vast number of bytes")
        for binding, memory in zip(self.signature.bindings, arrays[len(self.signature.arguments) :], strict=False):
            if binding.slot == failure.binding:
                message += f", but {binding} has {memory.size}"
        return error_at(failure.location, message)


class _Image:
    """The code and data that a program's functions share. Each of them keeps it alive."""

    def __init__(self, program: LLVMProgram, threads: int) -> None:
        require_host_runs(program.cpu)
        self.threads = threads
        self.globals = GlobalTable(program.globals)
        self.library = Library(emit_object(program.text, program.cpu), program.entries, native_runtime().services)
        self.failures = program.failures
        self.dispatches = program.dispatches


class CompiledProgram(Program[CompiledFunction]):
    def __init__(self, program: LLVMProgram, threads: int | None = None) -> None:
        self.cpu = program.cpu
        self.threads = thread_count(threads)
        image = _Image(program, self.threads)
        entries = program.entries.items()
        super().__init__({signature.name: CompiledFunction(signature, symbol, image) for symbol, signature in entries})


def thread_count(threads: object) -> int:
    """The threads that a call may use, the caller's included. None stands for the CPUs that the process may run on."""
    if threads is None:
        threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if isinstance(threads, bool) or not isinstance(threads, (int, np.integer)) or threads < 1:
        raise Error(f"the number of threads is {threads!r}, but must be a positive integer")
    return min(int(threads), _MOST_THREADS)
