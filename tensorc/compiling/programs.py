"""Compiles a model to run in this process, and leaves nothing else of it in memory."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from tensorc.compiling.executables import compile_and_store
from tensorc.compiling.models import Model
from tensorc.ir.collector import collector_paused, free_all_garbage
from tensorc.runtime.devices import driver_for, resolved_target
from tensorc.runtime.library import UnrunnableError, require_host_runs
from tensorc.runtime.program import CompiledProgram, loaded, thread_count
from tensorc.system.pages import trim_heap
from tensorc.target.gpu import gpu_name, host_of
from tensorc.target.lookup import find_target

if TYPE_CHECKING:
    from tensorc.runtime.gpu.program import GPUProgram

_LARGE_BYTES = 256 << 10
"""From this much code and data on, what a compile leaves behind is worth a collection."""


def compile_and_load(
    model: Model, options: Mapping[str, Any], threads: int | None, cache: bool, device: str | None = None
) -> CompiledProgram | GPUProgram:
    target = find_target(resolved_target(options["target"], device))
    options = {**options, "target": gpu_name(target) or options["target"]}
    # A missing driver is reported before the compile, and not after it.
    driver_for(gpu_name(target), device)
    try:
        require_host_runs(host_of(target))
    except UnrunnableError as error:
        raise UnrunnableError(f"{error}; `tensorc-compile --target` writes a file for another machine") from None
    threads = thread_count(threads)
    with ExitStack() as storing:
        with collector_paused():
            native = compile_and_store(model, options, cache, storing)
            if is_large := native.size >= _LARGE_BYTES:
                # The IR is full of cycles, and holds the weights as they were before packing.
                free_all_garbage(everywhere=model.has_searched_process)
                trim_heap()
        program = loaded(native, threads, device)
    del native
    if is_large:
        trim_heap()
    return program
