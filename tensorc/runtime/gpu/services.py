"""What a program's host code calls to allocate, copy and launch. `backend/nvidia/abi.py` describes each service."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from tensorc.backend.cpu.abi import FAILURE_BITS
from tensorc.backend.nvidia import abi
from tensorc.convention.dtypes import Array
from tensorc.runtime.gpu.copies import Copier, Refill
from tensorc.runtime.gpu.dlpack import View
from tensorc.runtime.gpu.driver import Driver, DriverError, Kernel, KernelLaunch, Module, OutOfDeviceMemoryError, Stream
from tensorc.runtime.gpu.graphs import MOST_STEPS, Copy, Recording, Recordings
from tensorc.runtime.gpu.memory import BlockCache
from tensorc.runtime.gpu.timeline import Timeline
from tensorc.runtime.gpu.timing import Profile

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
    steps: list[KernelLaunch | Copy] | None = field(default_factory=list)
    """What the host's code has queued. None once that can't be repeated without it."""
    taken: set[int] = field(default_factory=set)
    """Every block that the host's code has had."""
    state_mark: ctypes.c_uint64 = field(default_factory=_WORD)
    """The host's code sets it ahead of a step that may write state."""
    launches_before_state: int | None = None
    """How many fallible launches would have kept every such step from running. None if there is no such step."""
    failed_launch: int | None = None

    @property
    def has_written_state(self) -> bool:
        """For a call that has failed."""
        before = self.launches_before_state
        return before is not None and (self.failed_launch is None or self.failed_launch >= before)


class Services:
    """Those of one program, which has one call at a time. Nothing waits for the device but a read."""

    def __init__(self, driver: Driver) -> None:
        self.driver, self.timeline, self.blocks = driver, Timeline(driver), BlockCache(driver)
        self.stream, self._copier = self.timeline.own_stream, Copier(driver)
        self._recordings = Recordings(driver, self.blocks, self._copier)
        self.profile: Profile | None = None
        self.call = CallState()
        self._modules: dict[int, tuple[abi.Kernel, Module]] = {}
        """By the address of the kernel's text. Each is loaded at its first launch."""
        self._kernels: dict[tuple[int, int], Kernel] = {}
        self._status = self.blocks.take(abi.STATUS_BYTES)
        self._clear_status()
        services: list[tuple[str, Callable[..., int], int, int]] = [
            ("tensorc_allocate", self._allocate, 2, 0),
            ("tensorc_deallocate", self._deallocate, 2, 0),
            ("tensorc_keep", self._keep, 3, 0),
            ("tensorc_export", lambda _, address, size: address or 1, 3, 0),
            ("tensorc_end_call", lambda _, status: 0, 2, 0),
            (abi.EXPORT_VALUE, self._export_value, 3, 0),
            (abi.READ, self._read, 4, _STOP),
            (abi.COPY, self._copy, 4, _STOP),
            (abi.LAUNCH, self._launch, 3, _STOP),
            ("tensorc_begin_dispatch", lambda _: self.profile.nanoseconds if self.profile else 0, 1, 0),
            ("tensorc_end_dispatch", self._end_dispatch, 4, 0),
        ]
        self._callbacks = {name: self._callback(*rest) for name, *rest in services}  # type: ignore[arg-type]
        self.addresses = {name: ctypes.cast(each, ctypes.c_void_p).value or 0 for name, each in self._callbacks.items()}

    def _callback(self, service: Callable[..., int], count: int, on_error: int) -> Any:
        def serve(*arguments: int) -> int:
            try:
                return on_error if self.call.error else service(*arguments)
            except BaseException as error:
                self.call.error = error
                return on_error

        return ctypes.CFUNCTYPE(_WORD, *[_WORD] * count)(serve)

    def begin_call(self, stream: Stream | None) -> None:
        """With no stream of the caller's, the call runs on the program's own."""
        if stream is not None and self.driver.is_capturing(stream):
            raise DriverError("a call can't be captured into the caller's CUDA graph, since it reuses its memory")
        self.stream = self.timeline.own_stream if stream is None else stream
        self.timeline.precede(self.stream)
        self.blocks.reclaim(self.timeline, self.stream)

    def run(self, key: Hashable, enter: Callable[[], tuple[int, list[int]]]) -> tuple[int, list[int]]:
        """Queues the work of an entry point, which gives a status and its results' words.

        `key` is all that it gets, or None if it depends on more.
        """
        call, may_repeat, key = self.call, key is not None and not self.profile, (key, self.blocks.generation)
        if may_repeat and (recording := self._recordings.claim(key)):
            call.allocated |= recording.live_blocks
            call.held += recording.blocks - recording.live_blocks
            call.fallible_launches, call.values = recording.fallible_launches, recording.values
            call.launches_before_state = recording.launches_before_state
            self._recordings.replay(recording, self.stream)
            return 0, recording.words
        status, words = enter()
        if call.error:
            # Its traceback holds this frame.
            try:
                raise call.error
            finally:
                call.error = None
        if not status and call.steps is not None and may_repeat:
            taken, live = frozenset(call.taken), frozenset(call.allocated)
            outcome = call.fallible_launches, words, call.values, call.launches_before_state
            self._recordings.add(key, Recording(call.steps, taken, live, *outcome))
        return status, words

    def result_block(self, address: int, size: int) -> int:
        """A block with a result's bytes, which the call no longer releases."""
        if address in self.call.allocated:
            self.call.allocated.remove(address)
            return address
        # It is an input, a global, another result or a part of one.
        self.call.held.append(block := self.blocks.take(size))
        self.driver.copy_across(block, address, size, self.stream)
        return self.call.held.pop()

    def row_major_copy(self, view: View) -> View:
        """It lasts until the call ends."""
        self.call.held.append(block := self.blocks.take(view.nbytes))
        self.rearrange(copy := View(block, view.shape, None, view.dtype, view.nbytes), view)
        return copy

    def rearrange(self, destination: View, source: View, refill: Refill | None = None) -> None:
        if source.nbytes:
            self.driver.launch(*self._copier.launch_for(destination, source, refill), self.stream)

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
            call.failure, call.failed_launch = status[1] % (1 << FAILURE_BITS), status[0]

    def end_call(self) -> None:
        call, self.call = self.call, CallState()
        for block in (*call.allocated, *call.held):
            self.blocks.release(block)
        if call.failure or call.checked_launches < call.fallible_launches:
            self._clear_status()
        self.timeline.extend(self.stream)

    def close(self) -> None:
        self._callbacks.clear()
        self._recordings.close()
        # Freeing waits for the device, so no kernel is running when its module goes.
        self.blocks.close()
        self._copier.close()
        while self._modules:
            self.driver.unload_module(self._modules.popitem()[1][1])

    def _clear_status(self) -> None:
        self.driver.memset(self._status, 0xFF, abi.STATUS_BYTES, self.stream)

    def _note_state_write(self, earlier_launches: int) -> None:
        """Kernels do nothing after one has failed. For other steps, which run all the same, give 0."""
        call = self.call
        if call.state_mark and (call.launches_before_state is None or not earlier_launches):
            call.launches_before_state = earlier_launches
        call.state_mark.value = 0

    def _queue(self, step: KernelLaunch | Copy) -> None:
        if (steps := self.call.steps) is not None and len(steps) < MOST_STEPS:
            steps.append(step)
        else:
            self.call.steps = None
        if isinstance(step, Copy):
            work = partial(self.driver.copy_across, *step, self.stream)
        else:
            work = partial(self.driver.launch, *step, self.stream)
        if self.profile:
            self.profile.time(work, self.stream)
        else:
            work()

    def _end_dispatch(self, number: int, start: int, operations: int, bytes: int) -> int:
        if self.profile:
            self.profile.count(number, start, operations, bytes)
        return 0

    def _allocate(self, _: int, size: int) -> int:
        try:
            self.call.allocated.add(block := self.blocks.take(size))
        except OutOfDeviceMemoryError:
            return 0
        self.call.taken.add(block)
        return block

    def _deallocate(self, _: int, block: int) -> int:
        if is_live := block in self.call.allocated:
            self.call.allocated.remove(block)
            self.blocks.release(block)
        return is_live

    def _keep(self, _: int, holder: int, block: int) -> int:
        if is_live := block in self.call.allocated:
            self._note_state_write(0)
            self.call.allocated.remove(block)
            self.blocks.lend(block)
            held = _WORD.from_address(holder)
            old, held.value = held.value, block
            if old:
                self.blocks.end_loan(old)
        return is_live

    def _export_value(self, _: int, host_address: int, size: int) -> int:
        self.call.values.append(copy := np.frombuffer(bytearray(ctypes.string_at(host_address, size)), np.uint8))
        return copy.ctypes.data

    def _read(self, _: int, host_address: int, address: int, size: int) -> int:
        self.call.steps = None
        self.download(host_address, address, size)
        self.wait()
        return _STOP if self.call.failure else 0

    def _copy(self, _: int, destination: int, source: int, size: int) -> int:
        if not size or destination == source:
            return 0
        self._note_state_write(0)
        if abs(destination - source) < size:
            self.call.held.append(between := self.blocks.take(size))
            self.call.taken.add(between)
            self._queue(Copy(between, source, size))
            source = between
        self._queue(Copy(destination, source, size))
        return 0

    def _launch(self, _: int, text: int, table: int) -> int:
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
        words = own[:]
        if len(words) > abi.MOST_WORDS:
            words, self.call.steps = [self.upload(ctypes.addressof(own), ctypes.sizeof(own))], None
        parameters, threads = [self._status, self.call.fallible_launches, *words], (threads_x, threads_y, threads_z)
        self._note_state_write(self.call.fallible_launches)
        self.call.fallible_launches += kernel.may_fail
        self._queue(KernelLaunch(self._kernels[text, shared_bytes], (x, y, z), threads, shared_bytes, parameters))
        return 0
