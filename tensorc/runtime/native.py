"""The runtime's native half, which is compiled from the `.ll` files beside this one once in each process."""

from __future__ import annotations

import ctypes
import os
from dataclasses import replace
from functools import cache
from importlib import import_module

import numpy as np

from tensorc.backend.llvm.machine import emit_object
from tensorc.ir.diagnostics import Error
from tensorc.runtime.library import Library
from tensorc.runtime.source import CORE, runtime_source
from tensorc.system.limits import usable_memory
from tensorc.system.llvm import LLVM_LOCK
from tensorc.target.features import usable_features
from tensorc.target.host import host_cpu

_SERVICES = (
    "tensorc_allocate",
    "tensorc_deallocate",
    "tensorc_begin_scratch",
    "tensorc_end_scratch",
    "tensorc_clear_shelf",
    "tensorc_keep",
    "tensorc_export",
    "tensorc_end_call",
    "tensorc_parallel_for",
    "tensorc_begin_dispatch",
    "tensorc_end_dispatch",
)
"""What compiled programs call. Saved ones go on doing so, so none may go or change its meaning."""
_RESETS = ("tensorc_reset_pool", "tensorc_reset_allocator_after_fork")
_CONTROLS = (
    "tensorc_configure_allocator",
    "tensorc_call_from_python",
    "tensorc_release",
    "tensorc_cached_bytes",
    "tensorc_started_workers",
    "tensorc_profiled_program",
    "tensorc_counters",
)
_NUMPY_API_SLOTS = {
    "PyArray_Type": 2,
    "PyArray_NewFromDescr": 94,
    "PyArray_EquivTypes": 182,
    "PyArray_SetBaseObject": 282,
}
_MOST_CACHED_BYTES = 1 << 30


class NativeRuntime:
    def __init__(self) -> None:
        _check_array_layout()
        host = host_cpu()
        cpu = replace(host, features=usable_features(host.triple, ()))
        # Optimizing this glue would add 50 ms to each process, and save nanoseconds.
        code = emit_object(runtime_source((*CORE, "inputs", "python"), cpu), cpu, optimization=0)
        self._library = library = Library(code, (*_SERVICES, *_RESETS, *_CONTROLS), _numpy_api())
        # Workers run this code until the process ends, and results free themselves through it.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(library))
        self.services = {name: library.address(name) for name in _SERVICES}
        call_type = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object)
        self.call = call_type(library.address("tensorc_call_from_python"))
        self.release = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(library.address("tensorc_release"))

        memory = usable_memory()
        configure = ctypes.PYFUNCTYPE(None, ctypes.c_int64, ctypes.c_int64)
        configure(library.address("tensorc_configure_allocator"))(memory, min(memory // 8, _MOST_CACHED_BYTES))
        for name in _RESETS:
            reset = ctypes.PYFUNCTYPE(None)(library.address(name))
            reset()
            os.register_at_fork(after_in_child=reset)

    def address(self, symbol: str) -> int:
        return self._library.address(symbol)

    @property
    def cached_bytes(self) -> int:
        """The memory that the allocator holds for reuse."""
        return ctypes.c_int64.from_address(self._library.address("tensorc_cached_bytes")).value

    @property
    def started_workers(self) -> int:
        return ctypes.c_int64.from_address(self._library.address("tensorc_started_workers")).value


def native_runtime() -> NativeRuntime:
    with LLVM_LOCK:
        return _only_runtime()


_only_runtime = cache(NativeRuntime)


def _numpy_api() -> dict[str, int]:
    """Addresses from the table through which NumPy gives C extensions its functions."""
    signature = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_size_t), ctypes.py_object, ctypes.c_char_p)
    capsule = import_module("numpy._core._multiarray_umath")._ARRAY_API
    table = signature(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, None)
    return {name: table[slot] for name, slot in _NUMPY_API_SLOTS.items()}


def _check_array_layout() -> None:
    """Tries on samples what inputs.ll assumes of NumPy."""

    def words(sample: object, count: int) -> list[int]:
        return list((ctypes.c_size_t * count).from_address(id(sample) + object.__basicsize__))

    sample, scalar = np.empty((2, 3)), np.uint64(7)
    elements, rank, sizes, _, _, dtype, flags = words(sample, 7)
    if (
        _numpy_api()["PyArray_Type"] != id(np.ndarray)
        or (elements, dtype) != (sample.ctypes.data, id(sample.dtype))
        or (rank % 2**32, flags % 2**32) != (sample.ndim, sample.flags.num)
        or tuple((ctypes.c_int64 * 2).from_address(sizes)) != sample.shape
        or words(sample.dtype, 4)[2:] != [sample.dtype.flags, sample.itemsize]
        or words(scalar, 1) != [scalar]
    ):
        raise Error(f"NumPy {np.__version__} lays out its arrays in a way that tensorc does not know")
