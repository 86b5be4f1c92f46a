"""A compiled module whose functions run on a GPU. NumPy arrays are copied in and out."""

from __future__ import annotations

import ctypes
import os
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from tensorc.backend.executable import Executable, NativeProgram
from tensorc.convention.calls import Call, Workgroups
from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.convention.names import ordered_inputs
from tensorc.convention.overlaps import overlapping_groups
from tensorc.convention.program import Program, Unpicklable
from tensorc.convention.signature import BUFFER_VIEW, Signature
from tensorc.ir.types import I64, MemRefType, TensorType, Type
from tensorc.runtime.failures import error_of
from tensorc.runtime.gpu.driver import Driver, DriverError
from tensorc.runtime.gpu.memory import upload_globals
from tensorc.runtime.gpu.services import Services
from tensorc.runtime.library import Library, UnrunnableError, require_host_runs
from tensorc.runtime.native import native_runtime
from tensorc.runtime.profile import DispatchCounts, count_dispatches
from tensorc.runtime.saved import save_program
from tensorc.system.floats import default_float_mode
from tensorc.system.forks import inside_tensorc
from tensorc.system.turns import Turns
from tensorc.target.gpu import ACCESS_BYTES, NAMED_GPUS

_ENTRY_POINT = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_TIMERS = ("tensorc_begin_dispatch", "tensorc_end_dispatch")


def _is_on_device(type: Type) -> bool:
    return isinstance(type, (TensorType, MemRefType))


class _Image:
    """The code and data that a program's functions share. Each of them keeps it alive."""

    def __init__(self, program: Executable, driver: Driver) -> None:
        require_host_runs(program.cpu)
        device, gpu = driver.device, NAMED_GPUS.get(program.gpu or "")
        if gpu is None or device.capability < gpu.capability:
            found = f"{device.name} is sm_{device.capability}"
            raise UnrunnableError(f"the program is compiled for {program.gpu}, but {found}")
        self.program, self.turns, self.services = NativeProgram.of(program), Turns(), Services(driver)
        weakref.finalize(self, _close, self.services).atexit = False
        self.globals = upload_globals(program.globals, self.services.blocks, driver, self.services.stream)
        timers = {name: native_runtime().services[name] for name in _TIMERS}
        self.library = Library(self.program.code, program.entries, self.services.addresses | timers)


def _close(services: Services) -> None:
    # After a fault the driver refuses every call.
    with suppress(DriverError):
        services.close()


class GPUFunction(Unpicklable):
    def __init__(self, signature: Signature, symbol: str, image: _Image) -> None:
        self.signature = signature
        self._image, self._services = image, image.services
        self._entry_point = _ENTRY_POINT(image.library.address(symbol))

    def __repr__(self) -> str:
        return f"<compiled {self.signature} for {self._image.program.gpu}>"

    def __call__(
        self, /, *inputs: object, constants: Sequence[object] = (), workgroups: Workgroups = None, **named: object
    ) -> Any:
        with inside_tensorc(), default_float_mode():
            call = Call(self.signature, ordered_inputs(self.signature, inputs, named), constants, workgroups)
            return call.finish(self._image.turns.run(self._run, call))

    def profile(self, run: Callable[[], object]) -> list[DispatchCounts]:
        """Counts the dispatches of the calls that `run` makes. Their times are those that the host takes to launch."""
        return count_dispatches(self._image.program.dispatches, ctypes.addressof(self._image.globals), run)

    def _run(self, call: Call) -> list[Array]:
        services, arrays = self._services, [*call.arguments, *call.bindings]
        try:
            addresses = self._upload(arrays)
            words = self._enter(call, arrays, addresses)
            for array, address, is_written in zip(arrays, addresses, self.signature.written, strict=True):
                if is_written:
                    services.download(array.ctypes.data, address, array.nbytes)
            results = self._download(words, arrays)
            services.driver.synchronize(services.stream)
            return results
        finally:
            services.end_call()

    def _upload(self, arrays: Sequence[Array]) -> list[int]:
        """The address that the entry point gets for each input. Those that are written overlap as they do here."""
        written = [position for position, is_written in enumerate(self.signature.written) if is_written]
        addresses: dict[int, int] = {}
        for group in overlapping_groups([arrays[position] for position in written]):
            starts = {written[member]: arrays[written[member]].ctypes.data for member in group}
            first, end = min(starts.values()), max(start + arrays[at].nbytes for at, start in starts.items())
            copy = self._services.upload(first, end - first, lead=first % ACCESS_BYTES)
            addresses |= {position: copy + start - first for position, start in starts.items()}
        types = [parameter.type for parameter in self.signature.arguments]
        for position, array in enumerate(arrays):
            if position < len(types) and not _is_on_device(types[position]):
                addresses[position] = array.ctypes.data
            elif position not in addresses:
                addresses[position] = self._services.upload(array.ctypes.data, array.nbytes)
        return [addresses[position] for position in range(len(arrays))]

    def _enter(self, call: Call, arrays: Sequence[Array], addresses: Sequence[int]) -> list[int]:
        """Runs the host's code and waits for the device. Gives the words that describe the results."""
        numbers = [np.array(each, np.uint32) for each in (call.constants, call.workgroups) if len(each)]
        shapes = [np.array(array.shape, np.int64) for array in (*arrays, *numbers)]
        starts = [*addresses, *(array.ctypes.data for array in numbers)]
        inputs = np.array([(start, shape.ctypes.data) for start, shape in zip(starts, shapes, strict=True)], np.uint64)
        words = np.zeros(sum(2 + type.rank for type in self._result_types), np.uint64)
        status = self._entry_point(self._image.globals, 1, inputs.ctypes.data, words.ctypes.data)
        state = self._services.call
        if state.error:
            raise state.error
        self._services.wait()
        # The host runs ahead of the kernels, so a failure of theirs came first.
        if status := state.failure or status:
            raise error_of(status, self._image.program.failures, self.signature, arrays)
        return list(map(int, words))

    @property
    def _result_types(self) -> list[Type]:
        return [I64 if type is BUFFER_VIEW else type for type in self.signature.results]

    def _download(self, words: Sequence[int], arrays: Sequence[Array]) -> list[Array]:
        results, remaining = [], iter(words)
        for type, declared in zip(self._result_types, self.signature.results, strict=True):
            address, rank = next(remaining), next(remaining)
            result = np.empty([next(remaining) for _ in range(rank)], memory_dtype(type))
            if _is_on_device(type):
                self._services.download(result.ctypes.data, address, result.nbytes)
            else:
                ctypes.memmove(result.ctypes.data, address, result.nbytes)
            results.append(arrays[int(result)].copy() if declared is BUFFER_VIEW else result)
        return results


class GPUProgram(Program[GPUFunction]):
    """Its weights are uploaded once. Its calls take turns."""

    threads = 1

    def __init__(self, program: Executable, driver: Driver) -> None:
        self.cpu, self.gpu, self.driver = program.cpu, program.gpu, driver
        self._image = image = _Image(program, driver)
        entries = program.entries.items()
        super().__init__({signature.name: GPUFunction(signature, symbol, image) for symbol, signature in entries})

    def save(self, path: str | os.PathLike[str]) -> None:
        save_program(self._image.program, path)
