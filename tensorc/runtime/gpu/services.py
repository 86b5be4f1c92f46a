"""What a program's host code calls to allocate, copy and launch. `backend/nvidia/abi.py` describes each service."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tensorc.backend.cpu.abi import FAILURE_BITS
from tensorc.backend.nvidia import abi
from tensorc.convention.dtypes import Array
from tensorc.runtime.gpu.driver import Driver, Kernel, Module, OutOfDeviceMemoryError
from tensorc.runtime.gpu.memory import BlockCache

_WORD = ctypes.c_uint64
_STOP = 1
"""The status of a service that ends the call."""


@dataclass
class CallState:
    allocated: set[int] = field(default_factory=set)
    """The blocks of the call's `memref.alloc`s that are live."""
    held: list[int] = field(default_factory=list)
    """Other blocks that are released when it ends."""
    values: list[Array] = field(default_factory=list)
    """Its scalar and vector results."""
    fallible_launches: int = 0
    checked_launches: int = 0
    failure: int = 0
    """The number of the failure that a kernel has reported."""
    error: BaseException | None = None
    """What a service raised. It can't pass through native code."""


class Services:
    """Those of one program, which has one stream and one call at a time. Nothing waits for the device but a read."""

    def __init__(self, driver: Driver) -> None:
        self.driver, self.stream, self.blocks = driver, driver.create_stream(), BlockCache(driver)
        self.call = CallState()
        self._modules: dict[int, tuple[abi.Kernel, Module]] = {}
        """By the address of the kernel's text. Each is loaded at its first launch."""
        self._kernels: dict[tuple[int, int], Kernel] = {}
        self._status = self.blocks.take(abi.STATUS_BYTES)
        self._clear_status()
        services: list[tuple[str, Callable[..., int], int, int]] = [
            ("tensorc_allocate", self._allocate, 1, 0),
            ("tensorc_deallocate", self._deallocate, 1, 0),
            ("tensorc_export", lambda address, _: address or 1, 2, 0),
            ("tensorc_end_call", lambda _: 0, 1, 0),
            (abi.EXPORT_VALUE, self._export_value, 2, 0),
            (abi.READ, self._read, 3, _STOP),
            (abi.COPY, self._copy, 3, _STOP),
            (abi.LAUNCH, self._launch, 2, _STOP),
        ]
        self._callbacks = {name: self._callback(*rest) for name, *rest in services}  # type: ignore[arg-type]
        self.addresses = {name: ctypes.cast(each, ctypes.c_void_p).value or 0 for name, each in self._callbacks.items()}

    def _callback(self, service: Callable[..., int], count: int, on_error: int) -> Any:
        def serve(_: int, *arguments: int) -> int:
            try:
                return on_error if self.call.error else service(*arguments)
            except BaseException as error:
                self.call.error = error
                return on_error

        return ctypes.CFUNCTYPE(_WORD, *[_WORD] * (1 + count))(serve)

    def upload(self, host_address: int, size: int, lead: int = 0) -> int:
        """A copy that lasts until the call ends, `lead` bytes into a block."""
        self.call.held.append(block := self.blocks.take(lead + size))
        if size:
            self.driver.copy_in(block + lead, host_address, size, self.stream)
        return block + lead

    def download(self, host_address: int, address: int, size: int) -> None:
        """The bytes are there after `wait`."""
        if size:
            self.driver.copy_out(host_address, address, size, self.stream)

    def wait(self) -> None:
        """Waits for the device, and notes whether a kernel has failed."""
        call, status = self.call, (ctypes.c_int64 * 2)(-1, -1)
        if call.checked_launches < call.fallible_launches:
            self.download(ctypes.addressof(status), self._status, abi.STATUS_BYTES)
        self.driver.synchronize(self.stream)
        call.checked_launches = call.fallible_launches
        if status[0] != -1:
            call.failure = status[1] % (1 << FAILURE_BITS)

    def end_call(self) -> None:
        call, self.call = self.call, CallState()
        for block in (*call.allocated, *call.held):
            self.blocks.release(block)
        if call.failure or call.checked_launches < call.fallible_launches:
            self._clear_status()

    def close(self) -> None:
        self._callbacks.clear()
        self.blocks.close()
        while self._modules:
            self.driver.unload_module(self._modules.popitem()[1][1])
        self.driver.destroy_stream(self.stream)

    def _clear_status(self) -> None:
        self.driver.memset(self._status, 0xFF, abi.STATUS_BYTES, self.stream)

    def _allocate(self, size: int) -> int:
        try:
            self.call.allocated.add(block := self.blocks.take(size))
        except OutOfDeviceMemoryError:
            return 0
        return block

    def _deallocate(self, block: int) -> int:
        if is_live := block in self.call.allocated:
            self.call.allocated.remove(block)
            self.blocks.release(block)
        return is_live

    def _export_value(self, host_address: int, size: int) -> int:
        self.call.values.append(copy := np.frombuffer(bytearray(ctypes.string_at(host_address, size)), np.uint8))
        return copy.ctypes.data

    def _read(self, host_address: int, address: int, size: int) -> int:
        self.download(host_address, address, size)
        self.wait()
        return _STOP if self.call.failure else 0

    def _copy(self, destination: int, source: int, size: int) -> int:
        if not size or destination == source:
            return 0
        if abs(destination - source) < size:
            self.call.held.append(between := self.blocks.take(size))
            self.driver.copy_across(between, source, size, self.stream)
            source = between
        self.driver.copy_across(destination, source, size, self.stream)
        return 0

    def _launch(self, text: int, table: int) -> int:
        x, y, z, threads_x, threads_y, threads_z, shared_bytes = (_WORD * abi.LAUNCH_WORDS).from_address(table)
        if not (x and y and z):
            return 0
        if text not in self._modules:
            kernel = abi.Kernel.decoded(ctypes.string_at(text))
            self._modules[text] = kernel, self.driver.load_module(kernel.llvm, kernel.ptx)
        kernel, module = self._modules[text]
        if (text, shared_bytes) not in self._kernels:
            self._kernels[text, shared_bytes] = self.driver.get_kernel(module, kernel.name, shared_bytes)
        own = (_WORD * kernel.word_count).from_address(table + abi.LAUNCH_WORDS * ctypes.sizeof(_WORD))
        words = list(own) if len(own) <= abi.MOST_WORDS else [self.upload(ctypes.addressof(own), ctypes.sizeof(own))]
        parameters, threads = [self._status, self.call.fallible_launches, *words], (threads_x, threads_y, threads_z)
        self.call.fallible_launches += kernel.may_fail
        self.driver.launch(self._kernels[text, shared_bytes], (x, y, z), threads, shared_bytes, parameters, self.stream)
        return 0
