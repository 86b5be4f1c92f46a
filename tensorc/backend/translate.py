"""Translates a whole module to LLVM text."""

from __future__ import annotations

from collections.abc import Mapping

import tensorc.backend.ops  # noqa: F401
from tensorc.backend.abi import Global
from tensorc.backend.entry import define_entry
from tensorc.backend.executable import LLVMProgram
from tensorc.backend.frame import Unit
from tensorc.backend.ops.calls import translate_function
from tensorc.convention.signature import Signature
from tensorc.dialects import func, memref
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.symbols import symbol_table
from tensorc.target.named import NAMED_CPUS
from tensorc.target.record import target_of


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
    globals = [_global(op) for name in unit.globals if isinstance(op := unit.symbols[name], memref.GlobalOp)]
    failures = [failure._replace(location=failure.location.detached()) for failure in unit.failures]
    return LLVMProgram(unit.cpu, entries, globals, failures, unit.dispatches, _module_text(unit))


def _global(op: memref.GlobalOp) -> Global:
    value, size = op.initial_value, op.type.count * op.type.element_bytes
    if value is not None and value.data is None:
        raise op.error(value.why_data_is_missing)
    data = memoryview(value.data).cast("B") if value is not None and value.data else b""
    is_zero = len(data) < size and not any(data)
    return Global(op.location.detached(), size, b"" if is_zero or not size else data, op.is_read_only)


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
