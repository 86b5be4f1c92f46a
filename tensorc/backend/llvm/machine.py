"""Compiles LLVM text for a CPU.

No LLVM pass runs before code generation: the IR arrives vectorized, in SSA form, value-numbered and with its
addresses hoisted, and the code generator itself reduces their strength.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from tensorc.ir.diagnostics import Error
from tensorc.system.llvm import binding
from tensorc.target.cpu import CPU


@cache
def initialize() -> None:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()


def target_machine(cpu: CPU, optimization: int = 2) -> binding.TargetMachine:
    """The architecture's baseline with just `cpu.features` added, so that the code needs no others."""
    initialize()
    try:
        target = binding.Target.from_triple(cpu.triple) if cpu.triple.startswith(("x86_64", "aarch64")) else None
    except RuntimeError:
        target = None
    if target is None:
        raise Error(f"the target is {cpu.triple}, but tensorc generates code for x86-64 and AArch64")
    features = ",".join(f"+{name}" for name in sorted(cpu.features))
    baseline = "x86-64" if cpu.is_x86 else "generic"
    return target.create_target_machine(baseline, features, optimization, reloc="pic", codemodel="small")


@lru_cache(maxsize=8)
def _kept_machine(cpu: CPU, optimization: int) -> binding.TargetMachine:
    """Setting one up for a CPU takes as long as compiling a small dispatch."""
    return target_machine(cpu, optimization)


@contextmanager
def _parsed(text: str, cpu: CPU, optimization: int = 2) -> Iterator[tuple[binding.TargetMachine, binding.ModuleRef]]:
    machine = _kept_machine(cpu, optimization)
    with binding.create_context() as context, binding.parse_assembly(text, context) as module:
        module.triple, module.data_layout = cpu.triple, str(machine.target_data)
        module.verify()
        yield machine, module


def emit_object(text: str, cpu: CPU, optimization: int = 2) -> bytes:
    with _parsed(text, cpu, optimization) as (machine, module):
        return bytes(machine.emit_object(module))


def emit_assembly(text: str, cpu: CPU) -> str:
    with _parsed(text, cpu) as (machine, module):
        return str(machine.emit_assembly(module))
