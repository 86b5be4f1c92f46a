"""What the runtime asks of a GPU, in the shape of the CUDA driver API.

`cuda.driver.open_cuda` and `emulator.driver.open_emulator` give one.

Addresses and handles are plain integers. Streams have CUDA's meaning, so a caller's own stream can be passed as it is.
Any thread may call any method. A kernel's fault is raised by the launch or by any later call that waits for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, NewType, Protocol

from tensorc.ir.diagnostics import Error

Module = NewType("Module", int)
Kernel = NewType("Kernel", int)
Stream = NewType("Stream", int)
Event = NewType("Event", int)
Graph = NewType("Graph", int)

Dimensions = tuple[int, int, int]

DEFAULT_STREAM = Stream(0)
"""CUDA's legacy stream. The streams of `create_stream` don't wait for it."""
THREAD_STREAM = Stream(2)
"""CUDA's name for a stream of each thread's own."""

ALLOCATION_ALIGNMENT = 256
OLDEST_CAPABILITY = 80


class DriverError(Error):
    """The driver, the GPU or the emulator refused a call, or a kernel faulted."""


class NoDeviceError(DriverError):
    """There is no driver, or no GPU that tensorc can use."""


class OutOfDeviceMemoryError(DriverError):
    """The device has no room for an allocation. It stays usable."""


@dataclass(frozen=True)
class Device:
    """What a GPU is and what it allows."""

    name: str
    ordinal: int
    capability: int
    """80 for sm_80."""
    multiprocessors: int
    memory_bytes: int
    shared_bytes_per_block: int
    """Static and dynamic together, with the opt-in that `get_kernel` makes."""
    shared_bytes_per_multiprocessor: int
    threads_per_multiprocessor: int
    blocks_per_multiprocessor: int
    registers_per_multiprocessor: int
    is_emulated: bool = False


class KernelLaunch(NamedTuple):
    """As `Driver.launch` takes it."""

    kernel: Kernel
    grid: Dimensions
    block: Dimensions
    dynamic_shared_bytes: int
    parameters: Sequence[int]


class Driver(Protocol):
    """One device. Whatever takes a stream only joins that stream's queue, unless it says otherwise."""

    @property
    def device(self) -> Device: ...

    def load_module(self, llvm: str, ptx: str) -> Module:
        """Loads kernels. A GPU runs the PTX, and the emulator the LLVM text that it came from."""

    def unload_module(self, module: Module) -> None: ...

    def get_kernel(self, module: Module, name: str, dynamic_shared_bytes: int = 0) -> Kernel:
        """A launch whose shared memory passes 48 KiB in all needs its dynamic part announced here."""

    def allocate(self, size: int) -> int:
        """The address of `size` bytes of undefined content. A size of 0 gives 0."""

    def free(self, address: int) -> None:
        """Work that is already queued may still use it. Address 0 is ignored."""

    def allocate_host(self, size: int) -> int:
        """Pinned host memory, which kernels may also access at the same address."""

    def free_host(self, address: int) -> None: ...

    def copy_in(self, destination: int, host_source: int, size: int, stream: Stream) -> None:
        """Ordinary host memory may be reused on return. Pinned memory is read when the stream gets there."""

    def copy_out(self, host_destination: int, source: int, size: int, stream: Stream) -> None:
        """The host may read the bytes after `synchronize`."""

    def copy_across(self, destination: int, source: int, size: int, stream: Stream) -> None:
        """Between device addresses that don't overlap."""

    def memset(self, destination: int, byte: int, size: int, stream: Stream) -> None: ...

    def launch(
        self,
        kernel: Kernel,
        grid: Dimensions,
        block: Dimensions,
        dynamic_shared_bytes: int,
        parameters: Sequence[int],
        stream: Stream,
    ) -> None:
        """Each parameter is an address, an integer of either sign or a float's bits, of at most 64 bits.

        A narrower parameter takes the low bits. No size of the grid or the block may be 0.
        """

    def create_stream(self) -> Stream: ...

    def destroy_stream(self, stream: Stream) -> None: ...

    def synchronize(self, stream: Stream) -> None:
        """Waits until the stream's queue is empty."""

    def synchronize_device(self) -> None:
        """Waits until the queue of every stream is empty."""

    def is_capturing(self, stream: Stream) -> bool:
        """Whether the stream's owner is recording its work into a graph."""

    def create_event(self, *, timing: bool = False) -> Event: ...

    def destroy_event(self, event: Event) -> None: ...

    def record_event(self, event: Event, stream: Stream) -> None: ...

    def wait_event(self, stream: Stream, event: Event) -> None:
        """Makes the stream's later work wait for what the event last recorded. The host doesn't wait."""

    def elapsed_seconds(self, start: Event, end: Event) -> float:
        """Waits for both events, which need `timing`."""

    def create_graph(self, launches: Sequence[KernelLaunch]) -> Graph:
        """They run in order. Unlike a capture, building a graph forbids nothing to finalizers and other threads."""

    def launch_graph(self, graph: Graph, stream: Stream) -> None:
        """Runs its launches, with the parameters that they had when it was made."""

    def destroy_graph(self, graph: Graph) -> None: ...
