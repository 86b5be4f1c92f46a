"""Runs a launch, in one order of its threads or in both."""

from __future__ import annotations

import ctypes
import math
import time

import numpy as np

from tensorc.runtime.gpu.emulator import abi
from tensorc.runtime.gpu.emulator.counts import Counter
from tensorc.runtime.gpu.emulator.faults import describe_fault
from tensorc.runtime.gpu.emulator.kernels import Launch
from tensorc.runtime.gpu.emulator.support import support
from tensorc.system.floats import default_float_mode

_BATCH_SECONDS = 0.01
"""Blocks run in batches of about this long. Between two, Ctrl-C is heard and the kernel may be optimized."""
_LONG_TRACE = 1 << 15
"""A batch also ends with the block that takes its trace to this many accesses."""
_SAMPLED_PARTS = 8
"""A sample has the first blocks of each of this many parts of the grid."""


def run_launch(launch: Launch, both_orders: bool, counter: Counter | None) -> None:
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
            _run_both_ways(launch, counter)
        else:
            _run(launch, is_reversed=False, noted=0, counter=counter)


def _run_both_ways(launch: Launch, counter: Counter | None) -> None:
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
            _run(launch, is_reversed=True, noted=noted, counter=None)
            written = journal.undo(native.get("saved_count"))
            _run(launch, is_reversed=False, noted=noted, counter=counter)
            address = None if native.get("ran_atomic") else journal.first_difference(written, native.get("saved_count"))
            # The two compiles may choose different NaNs, so only runs of the same code prove a race.
            if address is None or was_optimized == kernel.is_optimized:
                break
            journal.undo(native.get("saved_count"))
            counter = None
    finally:
        journal.clear(native.get("saved_count"))
    if address is not None:
        raise kernel.error(f"has a race: the order of its threads changes the byte at {memory.describe(address)}")


def _run(launch: Launch, is_reversed: bool, noted: int, counter: Counter | None) -> None:
    native, blocks, done, batch, traced = support(), math.prod(launch.grid), 0, 1, 0
    native.set(is_reversed=is_reversed, blocks_done=0)
    while done < blocks:
        last, room = min(done + batch, blocks), _LONG_TRACE
        if counter and counter.sample is not None:
            parts = done * _SAMPLED_PARTS // blocks + 1
            last = min(last, -(-parts * blocks // _SAMPLED_PARTS))
            room = min(room, counter.sample * parts // _SAMPLED_PARTS - traced)
        tracing = counter if room > 0 else None
        native.set(entry=launch.kernel.entry(), noted=noted | abi.TRACED * bool(tracing))
        native.set(trace_length=0, long_trace=max(room, 1))
        start = time.perf_counter()
        native.run(last)
        seconds = time.perf_counter() - start
        if native.get("fault"):
            raise describe_fault(launch)
        launch.kernel.has_run(seconds)
        ran, length = native.get("blocks_done") - done, native.get("trace_length")
        if tracing:
            tracing.add_trace(native.trace[:length], ran)
        done, traced = done + ran, traced + length
        batch = max(1, min(16 * ran, int(ran * _BATCH_SECONDS / max(seconds, 1e-6))))
