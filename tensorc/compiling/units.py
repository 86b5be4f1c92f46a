"""Compiles a module unit by unit: the first stages on all of it, and the rest on each dispatch and the host apart."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass

from tensorc.backend.cpu.translate import entry_symbols, translate_host
from tensorc.backend.driver import public_signatures, run_stages, still_public
from tensorc.backend.elf import ObjectFile
from tensorc.backend.executable import NativeProgram
from tensorc.backend.linking import CompiledUnit, join_code, join_tables, object_of
from tensorc.backend.units import cut_out, dispatch_functions
from tensorc.compiling.dispatches import Job, Placement, run_job
from tensorc.compiling.keys import compiler_identity, dispatch_key
from tensorc.compiling.progress import Progress
from tensorc.convention.signature import Signature
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.collector import free_recent_garbage
from tensorc.ir.diagnostics import Error
from tensorc.passes.pipeline import Pipeline
from tensorc.rewrite.pipelines import run_pipeline
from tensorc.runtime.cache import Cache
from tensorc.system.limits import usable_cores, usable_memory
from tensorc.system.workers import Workers
from tensorc.target.cpu import CPU
from tensorc.target.gpu import gpu_name, host_of
from tensorc.target.record import target_of

_JOBS_FOR_A_WORKER = 8
"""A worker takes about as long to start as this many dispatches take to compile."""
_OPS_FOR_A_WORKER = 1000
"""A module of this many ops tends to have that many dispatches. Its workers start while the first stages run."""
_MOST_PROCESSES = 16
"""With more, the first stages are nearly all that is left of a compile."""
_BYTES_FOR_A_PROCESS = 1 << 30
"""A worker takes a fifth of this, and leaves the rest to the weights."""

Results = dict[Job, CompiledUnit[bytes] | None]


@dataclass(frozen=True)
class Units:
    """A program before the link, so a dispatch can still be exchanged."""

    cpu: CPU
    gpu: str | None
    entries: dict[str, Signature]
    host: CompiledUnit[bytes]
    dispatches: dict[str, CompiledUnit[ObjectFile]]
    placements: dict[str, Placement]

    def linked(self) -> NativeProgram:
        """Uses the dispatches' objects up."""
        whole = join_tables(self.host, self.dispatches)
        code = join_code(self.host.code, [unit.code for unit in self.dispatches.values()], whole.code, self.cpu)
        tables = whole.globals, whole.failures, whole.dispatches
        return NativeProgram(self.cpu, self.entries, *tables, code, gpu=self.gpu)


def compile_units(
    module: ModuleOp,
    pipeline: Pipeline,
    cache: Cache | None,
    progress: Progress,
    at_dispatches: Callable[[ModuleOp], object] = lambda module: None,
) -> Units:
    """Changes `module`, which must be valid. The result is the same for any number of processes, and any cache.

    `at_dispatches` sees the module as the stage `dispatch` leaves it.
    """
    (shared, apart), signatures, most_workers = pipeline.divided(), public_signatures(module), _process_count() - 1
    with Workers(run_job, compiler_identity) as workers:
        workers.hire(min(most_workers, len(module.walk()) // _OPS_FOR_A_WORKER))
        progress.expect(shared.members())
        run_pipeline([shared], module, [progress], part_of=[pipeline])
        at_dispatches(module)
        signatures, target = still_public(signatures, module), target_of(module)
        cpu = host_of(target)
        placements = {each.sym_name: Placement.of(cut_out(each), apart) for each in dispatch_functions(module)}
        keys = {each.job: dispatch_key(*each.job) if cache else None for each in placements.values()}
        results: Results = {job: cache.find_dispatch(key) if cache and key else None for job, key in keys.items()}
        # The longest go first, so that no process is left with one of them at the end.
        missing = sorted((job for job, found in results.items() if not found), key=lambda job: -len(job.text))
        workers.hire(min(most_workers, len(missing) // _JOBS_FOR_A_WORKER))
        workers.submit(missing)
        free_recent_garbage()

        progress.activity = "compiling the calls of the dispatches"
        run_stages(module, apart, part_of=[pipeline])
        host = translate_host(module, signatures, placements)
        progress.activity = "generating machine code"
        host_code = object_of(host.code, cpu)
        for number, (job, result) in enumerate(workers.results(), start=1):
            results[job], progress.activity = result, f"compiled {number} of {len(missing)} dispatches"
            free_recent_garbage()
    if cache:
        cache.store_dispatches({key: unit for job in missing if (key := keys[job]) and (unit := results[job])})

    progress.activity = "linking"
    dispatches = {
        name: each.placed(found) if (found := results[each.job]) else each.compile(pipeline)
        for name, each in placements.items()
    }
    return Units(cpu, gpu_name(target), entry_symbols(signatures), host.with_code(host_code), dispatches, placements)


def _process_count() -> int:
    """This one included."""
    if not (text := os.environ.get("TENSORC_COMPILE_PROCESSES", "").strip()):
        return max(1, min(usable_cores(), usable_memory() // _BYTES_FOR_A_PROCESS, _MOST_PROCESSES))
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text)):
        raise Error(f"TENSORC_COMPILE_PROCESSES is '{text}', but must be a positive integer")
    return int(text)
