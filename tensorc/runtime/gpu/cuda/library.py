"""Loads and starts the driver's library, and turns its results into errors."""

from __future__ import annotations

import ctypes
import os
from typing import Any

from tensorc.runtime.gpu.cuda.api import FATAL_RESULTS, OLDER_NAMES, PARAMETERS, Result
from tensorc.runtime.gpu.driver import DriverError, NoDeviceError, OutOfDeviceMemoryError

OLDEST_DRIVER = 12000
"""CUDA 12.0, the first that reads the PTX that tensorc writes."""

_INSTEAD = 'device="emulator" runs GPU code without one, as does --device=emulator'
_FORKED = "a child of fork can't use CUDA once its parent has; start processes with 'spawn'"
_ADVICE: dict[int, str] = {
    Result.CUDA_ERROR_NOT_INITIALIZED: _FORKED,
    Result.CUDA_ERROR_STUB_LIBRARY: "the library that was found is the toolkit's stub, not a driver",
    Result.CUDA_ERROR_NO_DEVICE: _INSTEAD,
    Result.CUDA_ERROR_UNSUPPORTED_PTX_VERSION: "the driver is too old for this target",
    **dict.fromkeys(FATAL_RESULTS, "a kernel faulted, and this process can't use the GPU again"),
}


class CUDALibrary:
    def __init__(self, path: str) -> None:
        try:
            self._library = ctypes.CDLL(path)
        except OSError as error:
            raise NoDeviceError(f"there is no NVIDIA driver ({error}); {_INSTEAD}") from None
        self._functions: dict[str, Any] = {}
        self._process = os.getpid()
        version = ctypes.c_int()
        try:
            self.call("cuInit", 0)
            self.call("cuDriverGetVersion", version)
        except DriverError as error:
            raise NoDeviceError(f"no NVIDIA GPU can be used: {error}") from None
        if version.value < OLDEST_DRIVER:
            found, needed = (f"{number // 1000}.{number % 1000 // 10}" for number in (version.value, OLDEST_DRIVER))
            raise NoDeviceError(f"the NVIDIA driver has CUDA {found}, but tensorc needs {needed} or later")

    @property
    def is_inherited(self) -> bool:
        return self._process != os.getpid()

    def call(self, name: str, *arguments: object) -> None:
        if result := self.attempt(name, *arguments):
            raise self.error(name, result)

    def attempt(self, name: str, *arguments: object) -> int:
        if self.is_inherited:
            raise DriverError(_FORKED)
        return int((self._functions.get(name) or self._find(name))(*arguments))

    def error(self, name: str, result: int, detail: str = "") -> DriverError:
        label, meaning = ctypes.c_char_p(), ctypes.c_char_p()
        self.attempt("cuGetErrorName", result, label)
        self.attempt("cuGetErrorString", result, meaning)
        words = [text.value.decode(errors="replace") for text in (label, meaning) if text.value] or [f"error {result}"]
        parts = f"{name} gave {': '.join(words)}", _ADVICE.get(result), detail
        kind = OutOfDeviceMemoryError if result == Result.CUDA_ERROR_OUT_OF_MEMORY else DriverError
        return kind("; ".join(filter(None, parts)))

    def _find(self, name: str) -> Any:
        function = getattr(self._library, name, None) or getattr(self._library, OLDER_NAMES.get(name, name), None)
        if function is None:
            raise DriverError(f"the NVIDIA driver has no {name}")
        function.argtypes, function.restype = PARAMETERS[name], ctypes.c_int
        self._functions[name] = function
        return function
