"""Loads object code into this process."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Mapping
from typing import Any

from tensorc.backend.llvm.machine import target_machine
from tensorc.ir.diagnostics import Error
from tensorc.system.floats import math_library
from tensorc.system.llvm import LLVM_LOCK, binding
from tensorc.target.cpu import CPU
from tensorc.target.host import host_cpu

_HANDLES: dict[int, tuple[Any, Any]] = {}
"""Each library's tracker and JIT. They must close in that order, so they are kept out of the collector's reach."""
_UNUSED: list[tuple[Any, Any]] = []
"""Those of the libraries that are gone, until LLVM is free to close them."""


class UnrunnableError(Error):
    """The code can't run in this process."""


class Library:
    """Code that stays loaded for as long as this object lives."""

    def __init__(self, code: bytes, exports: Collection[str], imports: Mapping[str, int]) -> None:
        # LLVM calls `fmod`, and `fma` where the CPU has no such instruction.
        math_library()
        builder = binding.JITLibraryBuilder().add_object_img(code).add_current_process()
        for name, address in imports.items():
            builder.import_symbol(name, address)
        for name in exports:
            builder.export_symbol(name)
        with target_machine(host_cpu()) as machine:
            # The default linker maps each section apart, and aborts the process if two land out of each other's reach.
            jit = binding.create_lljit_compiler(machine, use_jit_link=True)
            try:
                tracker = builder.link(jit, "tensorc")
            except RuntimeError as error:
                jit.close()
                raise UnrunnableError(f"the program's code can't be linked: {error}") from None
        _HANDLES[id(self)] = tracker, jit
        self._addresses = {name: int(tracker[name]) for name in exports}
        _close_unused()

    def address(self, symbol: str) -> int:
        return self._addresses[symbol]

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing() and id(self) in _HANDLES:
            _UNUSED.append(_HANDLES.pop(id(self)))
            _close_unused()


def _close_unused() -> None:
    """Never waits, since a finalizer may run while its thread holds a lock that a fork is waiting for."""
    if LLVM_LOCK.acquire(blocking=False):
        try:
            while _UNUSED:
                for handle in _UNUSED.pop():
                    handle.close()
        finally:
            LLVM_LOCK.release()


def require_host_runs(cpu: CPU) -> None:
    host = host_cpu()
    if cpu.is_x86 != host.is_x86:
        compiled = f"the program is compiled for {cpu.name} ({cpu.triple})"
        raise UnrunnableError(f"{compiled}, but this machine is {host.triple}")
    if missing := sorted(cpu.features - host.features):
        lack = f"this CPU ({host.name}) lacks {', '.join(missing)}"
        raise UnrunnableError(f"the program is compiled for {cpu.name}, but {lack}")
