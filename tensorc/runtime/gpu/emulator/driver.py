"""The emulator behind the driver's interface."""

from __future__ import annotations

import ctypes
import itertools
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import ClassVar, TypeVar

from tensorc.runtime.gpu.driver import (
    DEFAULT_STREAM,
    Device,
    Dimensions,
    DriverError,
    Event,
    Graph,
    Kernel,
    KernelLaunch,
    Module,
    Stream,
)
from tensorc.runtime.gpu.emulator.counts import Counter, KernelCounts
from tensorc.runtime.gpu.emulator.kernels import Launch, LoadedKernel, LoadedModule
from tensorc.runtime.gpu.emulator.launches import run_launch
from tensorc.runtime.gpu.emulator.memory import Memory
from tensorc.runtime.gpu.emulator.occupancy import emulated_device
from tensorc.runtime.gpu.emulator.streams import Clock, EventState, Queue, Work
from tensorc.runtime.gpu.emulator.support import LOCK
from tensorc.system.limits import usable_memory

T = TypeVar("T")

_MOST_MEMORY = 16 << 30
_LONGEST_QUEUE = 1024
_LEGACY_STREAM, _THREAD_STREAM = 1, 2
"""CUDA's other name for the default stream, and its name for each thread's own."""


def open_emulator(capability: int = 80) -> Emulator:
    """The process's emulator of that GPU."""
    with LOCK:
        return _only_emulator(capability)


@cache
def _only_emulator(capability: int) -> Emulator:
    if (orders := os.environ.get("TENSORC_EMULATOR_ORDERS") or "2") not in ("1", "2"):
        raise DriverError(f"TENSORC_EMULATOR_ORDERS is '{orders}', but must be 1 or 2")
    return Emulator(capability, both_orders=orders == "2")


class Emulator:
    """A `Driver`. Its device addresses are addresses of this process."""

    _is_busy: ClassVar[bool] = False
    _postponed: ClassVar[list[Work]] = []

    def __init__(self, capability: int = 80, *, both_orders: bool = True, memory_bytes: int | None = None) -> None:
        self._device = emulated_device(capability, memory_bytes or min(usable_memory() // 2, _MOST_MEMORY))
        self.both_orders = both_orders
        self._memory, self._clock = Memory(self._device.memory_bytes), Clock()
        self._handles = itertools.count(_THREAD_STREAM + 1)
        self._modules: dict[int, LoadedModule] = {}
        self._kernels: dict[int, LoadedKernel] = {}
        self._kernel_handles: dict[LoadedKernel, Kernel] = {}
        self._queues: dict[int, Queue] = {handle: Queue(self._clock) for handle in (DEFAULT_STREAM, _THREAD_STREAM)}
        self._events: dict[int, EventState] = {}
        self._graphs: dict[int, list[Work]] = {}
        self._counters: dict[LoadedKernel, Counter] | None = None
        self._sample: int | None = None

    @property
    def device(self) -> Device:
        return self._device

    @contextmanager
    def counting(self, sample: int | None = 1 << 17) -> Iterator[list[KernelCounts]]:
        """Counts the launches made inside. Afterwards the list has each kernel, in the order that they first ran.

        Counting is slow, so of a launch with more accesses than `sample`, only blocks with about that many are counted.
        """
        counts: list[KernelCounts] = []
        counters: dict[LoadedKernel, Counter] = {}
        with self._turn():
            if self._counters is not None:
                raise DriverError("the emulator is counting already")
            self._run_everything()
            self._counters, self._sample = counters, sample
        try:
            yield counts
        finally:
            with self._turn():
                try:
                    self._run_everything()
                finally:
                    self._counters = None
        counts += [counter.result() for counter in counters.values()]

    def load_module(self, llvm: str, ptx: str) -> Module:
        with self._turn():
            return Module(self._add(self._modules, LoadedModule(llvm, ptx, self._device, self._memory)))

    def unload_module(self, module: Module) -> None:
        self._release(partial(self._unload, module))

    def get_kernel(self, module: Module, name: str, dynamic_shared_bytes: int = 0) -> Kernel:
        with self._turn():
            if (kernel := _find(self._modules, module, "module").kernels.get(name)) is None:
                raise DriverError(f"the module has no kernel '{name}'")
            kernel.allow_dynamic_bytes(dynamic_shared_bytes)
            if kernel not in self._kernel_handles:
                self._kernel_handles[kernel] = Kernel(self._add(self._kernels, kernel))
            return self._kernel_handles[kernel]

    def allocate(self, size: int) -> int:
        return self._allocate(size, "device")

    def free(self, address: int) -> None:
        if address:
            self._release(partial(self._free, address, "device"))

    def allocate_host(self, size: int) -> int:
        return self._allocate(size, "pinned")

    def free_host(self, address: int) -> None:
        if address:
            self._release(partial(self._free, address, "pinned"))

    def copy_in(self, destination: int, host_source: int, size: int, stream: Stream) -> None:
        with self._turn():
            queue = self._queue(stream)
            if size and self._is_pinned(host_source, size):
                self._copy(destination, host_source, size, queue)
            elif size:
                self._check_range(destination, size)
                data = bytes((ctypes.c_char * size).from_address(host_source))
                self._submit(queue, partial(self._write, destination, data))

    def copy_out(self, host_destination: int, source: int, size: int, stream: Stream) -> None:
        with self._turn():
            queue = self._queue(stream)
            if size and self._is_pinned(host_destination, size):
                self._copy(host_destination, source, size, queue)
            elif size:
                # As on a GPU, since ordinary memory may be gone after the call.
                queue.finish()
                self._check_range(source, size)
                ctypes.memmove(host_destination, source, size)

    def copy_across(self, destination: int, source: int, size: int, stream: Stream) -> None:
        with self._turn():
            if abs(destination - source) < size:
                raise DriverError(f"a copy of {size} bytes overlaps its source")
            if size:
                self._copy(destination, source, size, self._queue(stream))

    def memset(self, destination: int, byte: int, size: int, stream: Stream) -> None:
        def fill() -> None:
            self._check_range(destination, size)
            ctypes.memset(destination, byte, size)

        with self._turn():
            if size:
                self._check_range(destination, size)
                self._submit(self._queue(stream), fill)

    def launch(
        self,
        kernel: Kernel,
        grid: Dimensions,
        block: Dimensions,
        dynamic_shared_bytes: int,
        parameters: Sequence[int],
        stream: Stream,
    ) -> None:
        with self._turn():
            loaded = _find(self._kernels, kernel, "kernel")
            launch = loaded.checked_launch(grid, block, dynamic_shared_bytes, parameters)
            self._submit(self._queue(stream), partial(self._run, launch))

    def create_stream(self) -> Stream:
        with self._turn():
            return Stream(self._add(self._queues, Queue(self._clock)))

    def destroy_stream(self, stream: Stream) -> None:
        def destroy() -> None:
            if stream <= _THREAD_STREAM:
                raise DriverError("a default stream can't be destroyed")
            self._queue(stream).run()
            del self._queues[stream]

        self._release(destroy)

    def synchronize(self, stream: Stream) -> None:
        with self._turn():
            self._queue(stream).finish()

    def synchronize_device(self) -> None:
        with self._turn():
            for queue in self._queues.values():
                queue.finish()

    def is_capturing(self, stream: Stream) -> bool:
        with self._turn():
            self._queue(stream)
            return False

    def create_event(self, *, timing: bool = False) -> Event:
        with self._turn():
            return Event(self._add(self._events, EventState(timing)))

    def destroy_event(self, event: Event) -> None:
        self._release(partial(_remove, self._events, event, "event"))

    def record_event(self, event: Event, stream: Stream) -> None:
        with self._turn():
            _find(self._events, event, "event").mark = self._queue(stream).mark()

    def wait_event(self, stream: Stream, event: Event) -> None:
        with self._turn():
            queue = self._queue(stream)
            if mark := _find(self._events, event, "event").mark:
                queue.wait_for(mark)

    def elapsed_seconds(self, start: Event, end: Event) -> float:
        with self._turn():
            times = []
            for state in (_find(self._events, event, "event") for event in (start, end)):
                if not state.has_timing or state.mark is None:
                    raise DriverError("only events with timing that were recorded have a time")
                state.mark.queue.reach(state.mark)
                times.append(state.mark.seconds or 0.0)
            return times[1] - times[0]

    def create_graph(self, launches: Sequence[KernelLaunch]) -> Graph:
        with self._turn():
            checked = [_find(self._kernels, each.kernel, "kernel").checked_launch(*each[1:]) for each in launches]
            nodes: list[Work] = [partial(self._run, launch) for launch in checked]
            return Graph(self._add(self._graphs, nodes))

    def launch_graph(self, graph: Graph, stream: Stream) -> None:
        with self._turn():
            queue = self._queue(stream)
            for node in _find(self._graphs, graph, "graph"):
                self._submit(queue, node)

    def destroy_graph(self, graph: Graph) -> None:
        self._release(partial(_remove, self._graphs, graph, "graph"))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with LOCK:
            was_busy, Emulator._is_busy = Emulator._is_busy, True
            try:
                yield
            finally:
                try:
                    while Emulator._postponed and not was_busy:
                        Emulator._postponed.pop()()
                finally:
                    Emulator._is_busy = was_busy

    def _release(self, work: Work) -> None:
        """Never waits. A finalizer may call this in the middle of a launch, or while another thread compiles."""
        is_free = LOCK.acquire(blocking=False)
        try:
            if is_free and not Emulator._is_busy:
                with self._turn():
                    work()
            else:
                Emulator._postponed.append(work)
        finally:
            if is_free:
                LOCK.release()

    def _add(self, table: dict[int, T], item: T) -> int:
        table[handle := next(self._handles)] = item
        return handle

    def _queue(self, stream: Stream) -> Queue:
        return _find(self._queues, DEFAULT_STREAM if stream == _LEGACY_STREAM else stream, "stream")

    def _submit(self, queue: Queue, work: Work) -> None:
        queue.add(work)
        if len(queue) > _LONGEST_QUEUE:
            queue.run()

    def _run_everything(self) -> None:
        for queue in self._queues.values():
            queue.run()

    def _run(self, launch: Launch) -> None:
        counter = None
        if self._counters is not None:
            if (counter := self._counters.get(launch.kernel)) is None:
                counter = self._counters[launch.kernel] = Counter(launch.kernel, self._sample)
            counter.add_launch(launch)
        start = time.perf_counter()
        run_launch(launch, self.both_orders, counter)
        self._clock.seconds += time.perf_counter() - start

    def _allocate(self, size: int, kind: str) -> int:
        if size < 0:
            raise DriverError(f"an allocation can't have {size} bytes")
        with self._turn():
            return size and self._memory.allocate(size, kind)

    def _free(self, address: int, kind: str) -> None:
        allocation = self._memory.holding(address, 0)
        if allocation is None or (allocation.address, allocation.kind) != (address, kind):
            raise DriverError(f"only a live {kind} block can be freed, not {self._memory.describe(address)}")
        self._run_everything()
        self._memory.free(address)

    def _unload(self, module: Module) -> None:
        loaded = _find(self._modules, module, "module")
        self._run_everything()
        del self._modules[module]
        for kernel in loaded.kernels.values():
            if kernel in self._kernel_handles:
                del self._kernels[self._kernel_handles.pop(kernel)]
        loaded.unload()

    def _is_pinned(self, host_address: int, size: int) -> bool:
        if self._memory.is_device_address(host_address):
            allocation = self._memory.holding(host_address, size)
            if allocation is None or allocation.kind != "pinned":
                raise DriverError(f"a copy takes {size} bytes at {self._memory.describe(host_address)} for host memory")
            return True
        return False

    def _check_range(self, address: int, size: int) -> None:
        allocation = self._memory.holding(address, size)
        if size < 0 or allocation is None or allocation.kind not in ("device", "pinned"):
            raise DriverError(f"a copy or fill of {size} bytes is out of bounds, at {self._memory.describe(address)}")

    def _write(self, destination: int, data: bytes) -> None:
        self._check_range(destination, len(data))
        ctypes.memmove(destination, data, len(data))

    def _copy(self, destination: int, source: int, size: int, queue: Queue) -> None:
        def check() -> None:
            self._check_range(destination, size)
            self._check_range(source, size)

        def copy() -> None:
            # The memory may have been freed since.
            check()
            ctypes.memmove(destination, source, size)

        check()
        self._submit(queue, copy)


def _remove(table: dict[int, T], handle: int, kind: str) -> None:
    _find(table, handle, kind)
    del table[handle]


def _find(table: dict[int, T], handle: int, kind: str) -> T:
    if handle not in table:
        raise DriverError(f"the emulator has no {kind} {handle:#x}")
    return table[handle]
