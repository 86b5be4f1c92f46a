"""A GPU behind the driver's interface.

It uses the device's primary context, as PyTorch does, so the two share memory and streams. That context is current
only during a call, which leaves each thread with the device that it had chosen.
"""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from ctypes import c_float, c_int, c_size_t, c_uint64, c_ulonglong, c_void_p
from functools import cache
from typing import Any

from tensorc.runtime.gpu.cuda.api import FATAL_RESULTS, Constant, KernelNode, Result
from tensorc.runtime.gpu.cuda.library import CUDALibrary
from tensorc.runtime.gpu.driver import (
    OLDEST_CAPABILITY,
    Device,
    Dimensions,
    DriverError,
    Event,
    Graph,
    Kernel,
    KernelLaunch,
    Module,
    NoDeviceError,
    OutOfDeviceMemoryError,
    Stream,
)

_LOG_BYTES = 8192
_FIGURES = {
    "multiprocessors": Constant.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
    "shared_bytes_per_block": Constant.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
    "shared_bytes_per_multiprocessor": Constant.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR,
    "threads_per_multiprocessor": Constant.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR,
    "blocks_per_multiprocessor": Constant.CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR,
    "registers_per_multiprocessor": Constant.CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR,
}


def open_cuda(ordinal: int = 0) -> CUDADriver:
    """The process's driver for that GPU."""
    return _only_driver(ordinal)


@cache
def _only_driver(ordinal: int) -> CUDADriver:
    return CUDADriver(_installed_library(), ordinal)


@cache
def _installed_library() -> CUDALibrary:
    return CUDALibrary("libcuda.so.1")


class CUDADriver:
    """A `Driver`. It keeps the context until the process ends, since results may outlive everything else."""

    def __init__(self, library: CUDALibrary, ordinal: int) -> None:
        self._library, count, handle, context = library, c_int(), c_int(), c_void_p()
        library.call("cuDeviceGetCount", count)
        if not 0 <= ordinal < count.value:
            raise NoDeviceError(f"there is no GPU {ordinal}: the NVIDIA driver sees {count.value}")
        library.call("cuDeviceGet", handle, ordinal)
        self._device = device = _describe(library, handle.value, ordinal)
        if device.capability < OLDEST_CAPABILITY:
            needed = f"tensorc needs sm_{OLDEST_CAPABILITY} or later"
            raise NoDeviceError(f"the GPU ({device.name}) is an sm_{device.capability}, but {needed}")
        library.call("cuDevicePrimaryCtxRetain", context, handle)
        self._context = context.value

    @property
    def device(self) -> Device:
        return self._device

    def load_module(self, llvm: str, ptx: str) -> Module:
        module, log = c_void_p(), ctypes.create_string_buffer(_LOG_BYTES)
        options = (c_int * 2)(Constant.CU_JIT_ERROR_LOG_BUFFER, Constant.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
        # An option that is a number stands in place of the pointer.
        values = (c_void_p * 2)(ctypes.addressof(log), _LOG_BYTES)
        if result := self._attempt("cuModuleLoadDataEx", module, ptx.encode(), 2, options, values):
            raise self._library.error("cuModuleLoadDataEx", result, log.value.decode(errors="replace").strip())
        return Module(module.value or 0)

    def unload_module(self, module: Module) -> None:
        self._release("cuModuleUnload", module)

    def get_kernel(self, module: Module, name: str, dynamic_shared_bytes: int = 0) -> Kernel:
        kernel, allowed = c_void_p(), c_int()
        if result := self._attempt("cuModuleGetFunction", kernel, module, name.encode()):
            raise self._library.error("cuModuleGetFunction", result, f"the kernel is '{name}'")
        if dynamic_shared_bytes > (most := self._device.shared_bytes_per_block):
            asks = f"the kernel '{name}' asks for {dynamic_shared_bytes} shared bytes"
            raise DriverError(f"{asks}, but a block has at most {most}")
        if dynamic_shared_bytes:
            attribute = Constant.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
            self._call("cuFuncGetAttribute", allowed, attribute, kernel)
            if dynamic_shared_bytes > allowed.value:
                self._call("cuFuncSetAttribute", kernel, attribute, dynamic_shared_bytes)
        return Kernel(kernel.value or 0)

    def allocate(self, size: int) -> int:
        return self._allocate("cuMemAlloc_v2", c_ulonglong(), size)

    def free(self, address: int) -> None:
        if address:
            self._release("cuMemFree_v2", address)

    def allocate_host(self, size: int) -> int:
        flags = Constant.CU_MEMHOSTALLOC_PORTABLE | Constant.CU_MEMHOSTALLOC_DEVICEMAP
        return self._allocate("cuMemHostAlloc", c_void_p(), size, flags)

    def free_host(self, address: int) -> None:
        if address:
            self._release("cuMemFreeHost", address)

    def copy_in(self, destination: int, host_source: int, size: int, stream: Stream) -> None:
        if size:
            self._call("cuMemcpyHtoDAsync_v2", destination, host_source, size, stream)

    def copy_out(self, host_destination: int, source: int, size: int, stream: Stream) -> None:
        if size:
            self._call("cuMemcpyDtoHAsync_v2", host_destination, source, size, stream)

    def copy_across(self, destination: int, source: int, size: int, stream: Stream) -> None:
        if size:
            self._call("cuMemcpyDtoDAsync_v2", destination, source, size, stream)

    def memset(self, destination: int, byte: int, size: int, stream: Stream) -> None:
        if size:
            self._call("cuMemsetD8Async", destination, byte, size, stream)

    def launch(
        self,
        kernel: Kernel,
        grid: Dimensions,
        block: Dimensions,
        dynamic_shared_bytes: int,
        parameters: Sequence[int],
        stream: Stream,
    ) -> None:
        sizes = *grid, *block, dynamic_shared_bytes
        # ctypes would wrap such a size round without a word.
        if min(sizes) < 0 or max(sizes) >= 2**31:
            raise DriverError(f"no GPU can launch {_shape(grid, block, dynamic_shared_bytes)}")
        if result := self._attempt("cuLaunchKernel", kernel, *sizes, stream, _pointers_to(parameters), None):
            launch = f"the launch has {_shape(grid, block, dynamic_shared_bytes)}"
            raise self._library.error("cuLaunchKernel", result, launch)

    def create_stream(self) -> Stream:
        return Stream(self._create("cuStreamCreate", Constant.CU_STREAM_NON_BLOCKING))

    def destroy_stream(self, stream: Stream) -> None:
        self._release("cuStreamDestroy_v2", stream)

    def synchronize(self, stream: Stream) -> None:
        self._call("cuStreamSynchronize", stream)

    def synchronize_device(self) -> None:
        self._call("cuCtxSynchronize")

    def is_capturing(self, stream: Stream) -> bool:
        self._call("cuStreamIsCapturing", stream, status := c_int())
        return status.value != Constant.CU_STREAM_CAPTURE_STATUS_NONE

    def create_event(self, *, timing: bool = False) -> Event:
        flags = Constant.CU_EVENT_DEFAULT if timing else Constant.CU_EVENT_DISABLE_TIMING
        return Event(self._create("cuEventCreate", flags))

    def destroy_event(self, event: Event) -> None:
        self._release("cuEventDestroy_v2", event)

    def record_event(self, event: Event, stream: Stream) -> None:
        self._call("cuEventRecord", event, stream)

    def wait_event(self, stream: Stream, event: Event) -> None:
        self._call("cuStreamWaitEvent", stream, event, Constant.CU_EVENT_WAIT_DEFAULT)

    def elapsed_seconds(self, start: Event, end: Event) -> float:
        milliseconds = c_float()
        self._call("cuEventSynchronize", start)
        self._call("cuEventSynchronize", end)
        self._call("cuEventElapsedTime_v2", milliseconds, start, end)
        return milliseconds.value / 1000

    def create_graph(self, launches: Sequence[KernelLaunch]) -> Graph:
        graph, last = self._create("cuGraphCreate", 0), None
        try:
            for kernel, grid, block, shared_bytes, parameters in launches:
                # The driver copies the parameters.
                node = KernelNode(kernel, *grid, *block, shared_bytes, _pointers_to(parameters))
                last = c_void_p(self._create("cuGraphAddKernelNode_v2", graph, last, int(last is not None), node))
            return Graph(self._create("cuGraphInstantiateWithFlags", graph, 0))
        finally:
            self._release("cuGraphDestroy", graph)

    def launch_graph(self, graph: Graph, stream: Stream) -> None:
        self._call("cuGraphLaunch", graph, stream)

    def destroy_graph(self, graph: Graph) -> None:
        self._release("cuGraphExecDestroy", graph)

    def _attempt(self, name: str, *arguments: object) -> int:
        library, current = self._library, c_void_p()
        if result := library.attempt("cuCtxGetCurrent", current):
            return result
        if current.value == self._context:
            return library.attempt(name, *arguments)
        if result := library.attempt("cuCtxPushCurrent_v2", self._context):
            return result
        try:
            return library.attempt(name, *arguments)
        finally:
            library.attempt("cuCtxPopCurrent_v2", current)

    def _call(self, name: str, *arguments: object) -> None:
        if result := self._attempt(name, *arguments):
            raise self._library.error(name, result)

    def _create(self, name: str, *arguments: object) -> int:
        self._call(name, handle := c_void_p(), *arguments)
        return handle.value or 0

    def _allocate(self, name: str, address: c_ulonglong | c_void_p, size: int, *flags: int) -> int:
        if size < 0:
            raise DriverError(f"an allocation can't have {size} bytes")
        result = (
            Result.CUDA_ERROR_OUT_OF_MEMORY if size >= 2**63 else size and self._attempt(name, address, size, *flags)
        )
        if result == Result.CUDA_ERROR_OUT_OF_MEMORY:
            owner = "the host's pinned memory" if flags else f"the GPU ({self._device.name})"
            raise OutOfDeviceMemoryError(f"{owner} has no room for {size} bytes")
        if result:
            raise self._library.error(name, result)
        return address.value or 0

    def _release(self, name: str, handle: object) -> None:
        """Finalizers get here in a forked child, after a fault and at exit too, where nothing is left to release."""
        if not self._library.is_inherited:
            result = self._attempt(name, handle)
            if result and result != Result.CUDA_ERROR_DEINITIALIZED and result not in FATAL_RESULTS:
                raise self._library.error(name, result)


def _describe(library: CUDALibrary, handle: int, ordinal: int) -> Device:
    def attribute(which: Constant) -> int:
        library.call("cuDeviceGetAttribute", value := c_int(), which, handle)
        return value.value

    name, memory = ctypes.create_string_buffer(256), c_size_t()
    library.call("cuDeviceGetName", name, len(name), handle)
    library.call("cuDeviceTotalMem_v2", memory, handle)
    major = attribute(Constant.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
    capability = 10 * major + attribute(Constant.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
    figures: dict[str, Any] = {field: attribute(which) for field, which in _FIGURES.items()}
    return Device(name.value.decode(errors="replace"), ordinal, capability, memory_bytes=memory.value, **figures)


def _pointers_to(parameters: Sequence[int]) -> ctypes.Array[c_void_p] | None:
    """The parameters follow the pointers in the same array, which so keeps them alive."""
    if not (count := len(parameters)):
        return None
    table = (c_void_p * (2 * count))()
    first = ctypes.addressof(table) + 8 * count
    (c_uint64 * (2 * count)).from_buffer(table)[:] = [*range(first, first + 8 * count, 8), *parameters]
    return table


def _shape(grid: Dimensions, block: Dimensions, dynamic_shared_bytes: int) -> str:
    return f"a grid of {grid}, blocks of {block} and {dynamic_shared_bytes} dynamic shared bytes"
