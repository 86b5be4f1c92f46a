"""Translates a whole module to LLVM text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import tensorc.backend.ops  # noqa: F401
from tensorc.backend.abi import Dispatch, Failure
from tensorc.backend.entry import define_entry
from tensorc.backend.frame import Unit
from tensorc.backend.ops.calls import translate_function
from tensorc.convention.signature import Signature
from tensorc.dialects import func, memref
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.symbols import symbol_table
from tensorc.target.cpu import CPU
from tensorc.target.named import NAMED_CPUS
from tensorc.target.record import target_of


@dataclass(frozen=True)
class LLVMProgram:
    """LLVM text, and what the runtime needs to run it."""

    text: str
    cpu: CPU
    entries: dict[str, Signature]
    """By the symbol of the entry point."""
    globals: list[memref.GlobalOp]
    """In the order of the table of pointers that an entry point takes."""
    failures: list[Failure]
    dispatches: list[Dispatch]


def translate_module(module: ModuleOp, signatures: Mapping[str, Signature]) -> LLVMProgram:
    """`signatures` says by name how each public function is called."""
    unit = Unit(target_of(module), symbol_table(module))
    functions = {}
    for op in module.body:
        if not isinstance(op, (func.FuncOp, memref.GlobalOp)):
            raise op.error("has no translation to LLVM; the back end takes 'func.func' and 'memref.global'")
        if isinstance(op, func.FuncOp) and not op.is_declaration:
            functions[op.sym_name] = op
    recursive = _may_recurse(functions)
    for name, function in functions.items():
        translate_function(unit, function, name in recursive)
    entries = {f"tensorc_entry{number}": signature for number, signature in enumerate(signatures.values())}
    for symbol, name in zip(entries, signatures, strict=True):
        define_entry(unit, symbol, functions[name], signatures[name])
    globals = [op for name in unit.globals if isinstance(op := unit.symbols[name], memref.GlobalOp)]
    return LLVMProgram(_module_text(unit), unit.cpu, entries, globals, unit.failures, unit.dispatches)


def _may_recurse(functions: Mapping[str, func.FuncOp]) -> set[str]:
    """The functions that both reach a cycle of calls and are reached from one."""
    callees = {name: {op.callee for op in function.find(func.CallOp)} for name, function in functions.items()}
    remaining = set(functions)
    while True:
        called = {callee for name in remaining for callee in callees[name]}
        kept = {name for name in remaining & called if not callees[name].isdisjoint(remaining)}
        if kept == remaining:
            return remaining
        remaining = kept


def _module_text(unit: Unit) -> str:
    cpu = unit.cpu
    known = NAMED_CPUS.get(cpu.name)
    tuning = cpu.name if known and known.is_x86 == cpu.is_x86 else "generic"
    features = ",".join(f"+{name}" for name in sorted(cpu.features))
    parts = [
        f'target triple = "{cpu.triple}"',
        *unit.definitions,
        "\n".join(unit.declarations.values()),
        f'attributes #0 = {{ nounwind "target-features"="{features}" "tune-cpu"="{tuning}" }}\n',
    ]
    return "\n\n".join(parts)
