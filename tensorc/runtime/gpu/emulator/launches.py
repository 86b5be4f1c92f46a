"""Runs a launch, in one order of its threads or in both."""

from __future__ import annotations

import ctypes
import math
import time
from collections.abc import Callable

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.runtime.gpu.emulator import abi
from tensorc.runtime.gpu.emulator.faults import describe_fault
from tensorc.runtime.gpu.emulator.kernels import Launch
from tensorc.runtime.gpu.emulator.support import support
from tensorc.system.floats import default_float_mode

_BATCH_SECONDS = 0.01
"""Blocks run in batches of about this long. Between two, Ctrl-C is heard and the kernel may be optimized."""

TraceReader = Callable[[Array], None]


def run_launch(launch: Launch, both_orders: bool, read_trace: TraceReader | None) -> None:
    kernel, module, native = launch.kernel, launch.kernel.module, support()
    if not module.is_loaded:
        raise kernel.error("is launched after its module was unloaded")
    memory = module.memory
    shared = [word for each in kernel.shared_variables for word in (module.addresses[each.name], each.size)]
    if module.dynamic_shared:
        memory.resize(module.dynamic_shared, launch.dynamic_shared_bytes)
        shared += module.dynamic_shared, launch.dynamic_shared_bytes
    words = (ctypes.c_uint64 * (len(launch.parameters) + len(shared) + 1))(*launch.parameters, *shared)
    native.array("geometry", np.int32, 10)[:] = *launch.block, *launch.grid, 0, 0, 0, launch.dynamic_shared_bytes
    native.set(
        parameters=ctypes.addressof(words),
        shared_variables=ctypes.addressof(words) + 8 * len(launch.parameters),
        threads_wait=kernel.host.needs_own_stacks,
        thread_count=math.prod(launch.block),
        block_count=math.prod(launch.grid),
        memory=memory.base,
        granule_count=memory.granule_count,
        granules=memory.granules.ctypes.data,
    )
    with default_float_mode():
        if both_orders and math.prod(launch.block) * math.prod(launch.grid) > 1:
            _run_both_ways(launch, read_trace)
        else:
            _run(launch, is_reversed=False, noted=0, read_trace=read_trace)


def _run_both_ways(launch: Launch, read_trace: TraceReader | None) -> None:
    """The journal takes back the first run's writes, so that the second starts from the same memory."""
    kernel, memory, native = launch.kernel, launch.kernel.module.memory, support()
    journal, noted = memory.journal, abi.JOURNALED | abi.ATOMIC
    native.set(
        chunk_is_saved=journal.is_saved.ctypes.data,
        saved_chunks=journal.saved.ctypes.data,
        saved_numbers=journal.numbers.ctypes.data,
        saved_count=0,
        ran_atomic=0,
    )
    try:
        while True:
            was_optimized = kernel.is_optimized
            _run(launch, is_reversed=True, noted=noted, read_trace=None)
            written = journal.undo(native.get("saved_count"))
            _run(launch, is_reversed=False, noted=noted, read_trace=read_trace)
            address = None if native.get("ran_atomic") else journal.first_difference(written, native.get("saved_count"))
            # The two compiles may choose different NaNs, so only runs of the same code prove a race.
            if address is None or was_optimized == kernel.is_optimized:
                break
            journal.undo(native.get("saved_count"))
            read_trace = None
    finally:
        journal.clear(native.get("saved_count"))
    if address is not None:
        raise kernel.error(f"has a race: the order of its threads changes the byte at {memory.describe(address)}")


def _run(launch: Launch, is_reversed: bool, noted: int, read_trace: TraceReader | None) -> None:
    native, blocks, done, batch = support(), math.prod(launch.grid), 0, 1
    native.set(is_reversed=is_reversed, noted=noted | abi.TRACED * bool(read_trace), blocks_done=0)
    while done < blocks:
        native.set(entry=launch.kernel.entry(), trace_length=0)
        start = time.perf_counter()
        native.run(min(done + batch, blocks))
        seconds = time.perf_counter() - start
        if native.get("fault"):
            raise describe_fault(launch)
        launch.kernel.has_run(seconds)
        if read_trace:
            read_trace(native.trace[: native.get("trace_length")])
        ran, done = native.get("blocks_done") - done, native.get("blocks_done")
        batch = max(1, min(16 * ran, int(ran * _BATCH_SECONDS / max(seconds, 1e-6))))
