"""A compiled module whose functions run on a GPU. NumPy arrays are copied in and out, and device tensors shared."""

from __future__ import annotations

import ctypes
import math
import os
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any, Self, TypeVar

import numpy as np

from tensorc.backend.cpu.abi import Global
from tensorc.backend.executable import Executable, NativeProgram
from tensorc.convention.calls import Workgroups
from tensorc.convention.dtypes import Array, DType, as_narrow, caller_dtype, memory_dtype, spare_bits
from tensorc.convention.foreign import from_foreign
from tensorc.convention.names import ordered_inputs
from tensorc.convention.program import HalfWrittenError, Program, Unpicklable
from tensorc.convention.signature import BUFFER_VIEW, Signature
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import I64
from tensorc.runtime.failures import error_of
from tensorc.runtime.gpu.arrays import DeviceArray
from tensorc.runtime.gpu.calls import GPUCall, is_on_device, stream_for
from tensorc.runtime.gpu.copies import Refill
from tensorc.runtime.gpu.dlpack import View
from tensorc.runtime.gpu.driver import Driver, DriverError, Stream
from tensorc.runtime.gpu.memory import allocate_global, fill_global
from tensorc.runtime.gpu.services import Services
from tensorc.runtime.gpu.state import DeviceState
from tensorc.runtime.gpu.timing import Profile, Stopwatch
from tensorc.runtime.library import Library, UnrunnableError, require_host_runs
from tensorc.runtime.profile import DispatchCounts
from tensorc.runtime.saved import save_program
from tensorc.system.floats import default_float_mode
from tensorc.system.forks import inside_tensorc
from tensorc.system.turns import Turns
from tensorc.target.gpu import NAMED_GPUS

_ENTRY_POINT = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)

T = TypeVar("T")
_Placed = Sequence[tuple[int, tuple[int, ...]]]


class _Image:
    """The code and data that all instances of a program share. Each of them keeps it alive."""

    def __init__(self, program: Executable, driver: Driver) -> None:
        require_host_runs(program.cpu)
        device, gpu = driver.device, NAMED_GPUS.get(program.gpu or "")
        if gpu is None or device.capability < gpu.capability:
            found = f"{device.name} is sm_{device.capability}"
            raise UnrunnableError(f"the program is compiled for {program.gpu}, but {found}")
        self.program, self.turns, self.services = NativeProgram.of(program), Turns(), Services(driver)
        self.close = weakref.finalize(self, _close, self.services)
        self.close.atexit = False
        try:
            self.constants = [self._uploaded(entry) if entry.is_constant else 0 for entry in program.globals]
        except BaseException:
            # The traceback would keep the weights that did fit.
            self.close()
            raise
        self.services.timeline.extend(self.services.stream)
        self.library = Library(self.program.code, program.entries, self.services.addresses)

    def _uploaded(self, entry: Global) -> int:
        services = self.services
        block = allocate_global(entry, services.blocks, services.driver)
        fill_global(entry, block, services.driver, services.stream)
        return block

    def in_turn(self, work: Callable[[], T]) -> T:
        """Does it as a call on the program's own stream."""

        def as_call() -> T:
            self.services.begin_call(None)
            try:
                return work()
            finally:
                self.services.end_call()

        return self.turns.run(as_call)

    def array(self, block: int, shape: tuple[int, ...], dtype: DType) -> DeviceArray:
        return DeviceArray(block, shape, dtype, self.services.blocks, self.services.timeline)

    def to_device(self, value: Any) -> DeviceArray:
        if not isinstance(value, (np.ndarray, np.generic)) and not hasattr(value, "__dlpack__"):
            raise Error(f"a {type(value).__name__} can't go to the device; pass a NumPy array")
        array = np.asarray(value) if isinstance(value, (np.ndarray, np.generic, DeviceArray)) else from_foreign(value)
        if array.dtype.hasobject:
            raise Error("an array of Python objects can't go to the device")
        return self.in_turn(partial(self._upload, np.asarray(array, array.dtype.newbyteorder("="), order="C")))

    def _upload(self, array: Array) -> DeviceArray:
        services = self.services
        services.upload(array.ctypes.data, array.nbytes)
        services.wait()
        return self.array(services.call.held.pop(), array.shape, array.dtype)


def _close(services: Services) -> None:
    # After a fault the driver refuses every call.
    with suppress(DriverError):
        services.close()


class GPUFunction(Unpicklable):
    def __init__(self, signature: Signature, symbol: str, image: _Image, state: DeviceState) -> None:
        self.signature = signature
        self._image, self._services, self._state = image, image.services, state
        self._entry_point = _ENTRY_POINT(image.library.address(symbol))
        self._symbol = symbol
        self._result_types = [I64 if type is BUFFER_VIEW else type for type in signature.results]
        self._values = [at for at, port in enumerate(signature.arguments) if not is_on_device(port.type)]
        """The positions of the arguments that the host's code reads itself."""
        self._named_stream = any(port.name == "stream" for port in signature.arguments)

    def __repr__(self) -> str:
        return f"<compiled {self.signature} for {self._image.program.gpu}>"

    def __call__(
        self, /, *inputs: object, constants: Sequence[object] = (), workgroups: Workgroups = None, **named: object
    ) -> Any:
        """With a device tensor among the inputs, or with `stream=`, the results stay on the device."""
        given = None if self._named_stream else named.pop("stream", None)
        with inside_tensorc(), default_float_mode():
            inputs = ordered_inputs(self.signature, inputs, named)
            stream = stream_for(inputs, given)
            return self._image.turns.run(self._run, inputs, constants, workgroups, stream, given is not None)

    def profile(self, run: Callable[[], object]) -> list[DispatchCounts]:
        """Counts the dispatches of the calls that `run` makes, and times their kernels. Those calls use no graph."""
        profile = Profile(self._services.driver, self._image.program.dispatches)
        with closing(profile.stopwatch):
            self._image.turns.run(setattr, self._services, "profile", profile)
            try:
                run()
            finally:
                self._image.turns.run(setattr, self._services, "profile", None)
        return profile.rows

    @contextmanager
    def timer(self, inputs: Sequence[object], **keywords: Any) -> Iterator[Callable[[], float]]:
        """Puts the inputs on the device. Gives a function that makes one call, and gives its seconds by events."""
        image, stream = self._image, self._services.timeline.own_stream
        there = [value if at in self._values else image.to_device(value) for at, value in enumerate(inputs)]
        settings = keywords.get("constants", ()), keywords.get("workgroups"), stream, True
        with closing(Stopwatch(self._services.driver)) as stopwatch:
            yield partial(stopwatch.time, partial(image.turns.run, self._run, there, *settings), stream)

    def _run(
        self,
        inputs: Sequence[object],
        constants: Sequence[object],
        workgroups: Workgroups,
        stream: Stream | None,
        is_stream_given: bool,
    ) -> Any:
        services, mark = self._services, self._state.is_half_written
        if mark:
            raise HalfWrittenError
        services.begin_call(stream)
        services.call.state_mark = mark
        try:
            call = GPUCall(self.signature, inputs, constants, workgroups, services, is_stream_given)
            placed = call.place()
            words = self._queue_work(call, placed)
            call.write_back(placed)
            results = self._results(words, call, stays=stream is not None)
            if stream is None or call.must_wait:
                services.wait()
            mark.value = False
        except BaseException:
            mark.value = services.call.has_written_state
            # The caller may free the inputs of work that is queued.
            with suppress(DriverError):
                services.driver.synchronize(services.stream)
            raise
        finally:
            services.end_call()
        return call.finish(results)

    def _queue_work(self, call: GPUCall, placed: _Placed) -> list[int]:
        """Gives the words that describe the results. It waits for the device only if a kernel may fail."""
        services, known = self._services, list[object](placed)
        for position in self._values:
            known[position] = placed[position][1], call.arguments[position].tobytes()
        key = self._symbol, *known, tuple(call.constants), tuple(call.workgroups), tuple(self._state.blocks)
        # The host's code also reads where the globals' own buffers are, and how large.
        status, words = services.run(None if self._state.holders else key, partial(self._enter, call, placed))
        if services.call.checked_launches < services.call.fallible_launches:
            services.wait()
        # The host runs ahead of the kernels, so a failure of theirs came first.
        if status := services.call.failure or status:
            inputs = [call.views.get(at, array) for at, array in enumerate([*call.arguments, *call.bindings])]
            raise error_of(status, self._image.program.failures, self.signature, inputs)
        return words

    def _enter(self, call: GPUCall, placed: _Placed) -> tuple[int, list[int]]:
        numbers = [np.array(each, np.uint32) for each in (call.constants, call.workgroups) if len(each)]
        placed = [*placed, *((array.ctypes.data, array.shape) for array in numbers)]
        sizes = np.array([size for _, shape in placed for size in shape], np.int64)
        inputs, next_sizes = list[int](), sizes.ctypes.data
        for address, shape in placed:
            inputs += address, next_sizes
            next_sizes += sizes.itemsize * len(shape)
        table, words = np.array(inputs, np.uint64), np.zeros(sum(2 + t.rank for t in self._result_types), np.uint64)
        status = self._entry_point(self._state.address, 1, table.ctypes.data, words.ctypes.data)
        return status, list(map(int, words))

    def _results(self, words: Sequence[int], call: GPUCall, stays: bool) -> list[Array | DeviceArray]:
        results: list[Array | DeviceArray] = []
        remaining = iter(words)
        for position, type in enumerate(self._result_types):
            address, rank = next(remaining), next(remaining)
            shape = tuple(next(remaining) for _ in range(rank))
            if stays and is_on_device(type):
                results.append(self._device_result(position, address, shape))
                continue
            result = np.empty(shape, memory_dtype(type))
            if is_on_device(type):
                self._services.download(result.ctypes.data, address, result.nbytes)
            else:
                ctypes.memmove(result.ctypes.data, address, result.nbytes)
            is_passed_on = self.signature.results[position] is BUFFER_VIEW
            results.append(call.arguments[int(result)].copy() if is_passed_on else result)
        return results

    def _device_result(self, position: int, address: int, shape: tuple[int, ...]) -> DeviceArray:
        type = self._result_types[position]
        is_narrow = position in self.signature.narrow_results
        dtype = as_narrow(np.empty(0, memory_dtype(type)), type).dtype if is_narrow else caller_dtype(type)
        block = self._services.result_block(address, size := math.prod(shape) * dtype.itemsize)
        array = self._image.array(block, shape, dtype)
        if dtype.kind == "i" and (spare := spare_bits(type)):
            view = View(block, shape, None, dtype, size)
            self._services.rearrange(view, view, Refill(spare, is_signed=True))
        return array


class GPUProgram(Program[GPUFunction]):
    """Its weights are uploaded once. The calls of all its instances take turns."""

    threads = 1

    def __init__(self, program: Executable, driver: Driver) -> None:
        image = _Image(program, driver)
        try:
            self._start(image)
        except BaseException:
            image.close()
            raise

    def _start(self, image: _Image) -> None:
        program = image.program
        self.cpu, self.gpu, self.driver, self._image = program.cpu, program.gpu, image.services.driver, image
        self._state = state = image.in_turn(partial(DeviceState, program.globals, image.constants, image.services))
        entries = program.entries.items()
        super().__init__({each.name: GPUFunction(each, symbol, image, state) for symbol, each in entries})

    @inside_tensorc()
    def instantiate(self) -> Self:
        other = object.__new__(type(self))
        other._start(self._image)
        return other

    @inside_tensorc()
    def reset(self) -> None:
        self._image.in_turn(self._state.reset)

    def to_device(self, array: Any) -> DeviceArray:
        """A copy of an array on the program's device, which any program there takes."""
        with inside_tensorc():
            return self._image.to_device(array)

    def save(self, path: str | os.PathLike[str]) -> None:
        save_program(self._image.program, path)
