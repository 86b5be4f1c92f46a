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
from tensorc.convention.calls import Call
from tensorc.convention.dtypes import caller_dtype, memory_dtype, spare_bits
from tensorc.convention.entry_points import unknown_function
from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import Error, error_at
from tensorc.ir.types import DYNAMIC, Type, is_scalar
from tensorc.runtime.globals import GlobalTable
from tensorc.runtime.library import Library, require_host_runs
from tensorc.runtime.native import native_runtime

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
        words, dtypes = sum(2 + type.rank for type in signature.results), tuple(map(memory_dtype, signature.results))
        self._plan = _Plan(image.library.address(symbol), image.globals.address, image.threads, words, dtypes)
        self._plan_address = ctypes.addressof(self._plan)
        self._is_ready = _readiness_test(signature)

    def __call__(self, *inputs: object, constants: Sequence[object] = ()) -> Any:
        if constants.__class__ is not tuple or constants or not self._is_ready(inputs):
            return self._convert_and_call(inputs, constants)
        results = self._call(self._plan_address, inputs)
        if results.__class__ is int:
            raise self._image.error(results, {})
        return results[0] if len(results) == 1 else results or None

    def _convert_and_call(self, inputs: Sequence[object], constants: Sequence[object]) -> Any:
        call = Call(self.signature, inputs, constants)
        results = self._call(self._plan_address, (*call.arguments, *call.bindings, np.array(call.constants, np.uint32)))
        if isinstance(results, int):
            pairs = zip(self.signature.bindings, call.bindings, strict=True)
            raise self._image.error(
                results, {binding.slot: f"{binding} has {memory.size}" for binding, memory in pairs}
            )
        return call.finish(results)


def _readiness_test(signature: Signature) -> Callable[[Sequence[Any]], bool]:
    """A quick test that a call needs none of the conversions of `Call`, on its way in or out."""
    if (
        signature.bindings
        or signature.constant_count
        or any(parameter.is_written or spare_bits(parameter.type) for parameter in signature.arguments)
        or any(
            is_scalar(type) or spare_bits(type) or caller_dtype(type) != memory_dtype(type)
            for type in signature.results
        )
    ):
        return lambda inputs: False
    expected = [(memory_dtype(p.type), p.type.shape, p.type) for p in signature.arguments]

    def is_ready(inputs: Sequence[Any]) -> bool:
        if len(inputs) != len(expected):
            return False
        for array, (dtype, shape, type) in zip(inputs, expected):  # noqa: B905 (`strict` is slow)
            if array.__class__ is not np.ndarray or array.dtype is not dtype:
                return False
            flags = array.flags
            if not (flags.c_contiguous and flags.aligned and (array.shape == shape or _fits(array.shape, type))):
                return False
        return True

    return is_ready


def _fits(shape: Sequence[int], type: Type) -> bool:
    return len(shape) == len(type.shape) and all(b in (a, DYNAMIC) for a, b in zip(shape, type.shape, strict=True))


class _Image:
    """The code and data that a program's functions share. Each of them keeps it alive."""

    def __init__(self, program: LLVMProgram, threads: int) -> None:
        require_host_runs(program.cpu)
        self.threads = threads
        self.globals = GlobalTable(program.globals)
        self.library = Library(emit_object(program.text, program.cpu), program.entries, native_runtime().services)
        self._failures = program.failures

    def error(self, status: int, bindings: dict[tuple[int, int], str]) -> Error:
        count, number = divmod(status, 1 << abi.FAILURE_BITS)
        failure = self._failures[number - 1]
        message = failure.message
        if failure.reports_bytes:
            is_exact = count < abi.MOST_REPORTED_BYTES
            message = message.format(bytes=f"{count} bytes" if is_exact else "a negative or vast number of bytes")
        return error_at(failure.location, f"{message}, but {bindings[failure.binding]}" if failure.binding else message)


class CompiledProgram:
    """Gives each public function by its name."""

    def __init__(self, program: LLVMProgram, threads: int | None = None) -> None:
        self.cpu = program.cpu
        self.threads = thread_count(threads)
        image = _Image(program, self.threads)
        self._functions = {
            signature.name: CompiledFunction(signature, symbol, image) for symbol, signature in program.entries.items()
        }

    @property
    def functions(self) -> list[str]:
        return list(self._functions)

    def __getitem__(self, name: str) -> CompiledFunction:
        if name not in self._functions:
            raise unknown_function(name, self.functions)
        return self._functions[name]


def thread_count(threads: object) -> int:
    """The threads that a call may use, the caller's included. None stands for the CPUs that the process may run on."""
    if threads is None:
        threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if isinstance(threads, bool) or not isinstance(threads, (int, np.integer)) or threads < 1:
        raise Error(f"the number of threads is {threads!r}, but must be a positive integer")
    return min(int(threads), _MOST_THREADS)
