"""Compiles the LLVM text of kernels to PTX."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tensorc.backend.llvm.listing import Listing
from tensorc.backend.llvm.machine import initialize
from tensorc.system.llvm import binding
from tensorc.target.gpu import GPU

_TRIPLE = "nvptx64-nvidia-cuda"
_LAYOUT = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"


def module_text(kernels: Sequence[Listing]) -> str:
    whole = Listing.joined(kernels)
    header = f'target datalayout = "{_LAYOUT}"\ntarget triple = "{_TRIPLE}"'
    return "\n\n".join([header, *whole.definitions, "\n".join(whole.declarations.values())]) + "\n"


@lru_cache(maxsize=8)
def _machine(name: str, ptx_version: int) -> binding.TargetMachine:
    initialize()
    return binding.Target.from_triple(_TRIPLE).create_target_machine(name, f"+ptx{ptx_version}", 2)


def emit_ptx(text: str, gpu: GPU) -> str:
    machine = _machine(gpu.name, gpu.ptx_version)
    with binding.create_context() as context, binding.parse_assembly(text, context) as module:
        module.verify()
        return str(machine.emit_assembly(module))
