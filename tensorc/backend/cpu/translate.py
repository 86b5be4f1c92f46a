"""Translates the units of a module to LLVM text."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

import tensorc.backend.cpu.ops  # noqa: F401
from tensorc.backend.cpu.abi import Global
from tensorc.backend.cpu.entry import define_entry
from tensorc.backend.cpu.frame import Unit
from tensorc.backend.cpu.ops.calls import translate_function
from tensorc.backend.cpu.state import state_marks
from tensorc.backend.executable import LLVMProgram
from tensorc.backend.linking import CompiledUnit, join_tables, numbers_symbol
from tensorc.backend.llvm.listing import Listing
from tensorc.backend.units import dispatch_functions
from tensorc.convention.signature import Signature
from tensorc.dialects import func, memref
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.globals import HOLDS_BUFFER, GlobalLike
from tensorc.ir.operation import Op
from tensorc.ir.symbols import symbol_table
from tensorc.target.gpu import GPU, Target, gpu_name, host_of
from tensorc.target.record import target_of


def translate_module(module: ModuleOp, signatures: Mapping[str, Signature]) -> LLVMProgram:
    """`signatures` says by name how each public function is called."""
    entries, symbols, functions = entry_symbols(signatures), symbol_table(module), dispatch_functions(module)
    host = translate_host(module, signatures, {function.sym_name for function in functions})
    dispatches = {function.sym_name: translate_dispatch(function, symbols) for function in functions}
    whole, listings = join_tables(host, dispatches), [unit.code for unit in dispatches.values()]
    tables = whole.globals, whole.failures, whole.dispatches
    target = target_of(module)
    return LLVMProgram(host_of(target), entries, *tables, host.code, listings, whole.code, gpu=gpu_name(target))


def entry_symbols(signatures: Mapping[str, Signature]) -> dict[str, Signature]:
    return {f"tensorc_entry{number}": signature for number, signature in enumerate(signatures.values())}


def translate_host(
    module: ModuleOp, signatures: Mapping[str, Signature], dispatches: Collection[str]
) -> CompiledUnit[Listing]:
    """The entry points, and all functions but those in `dispatches`, which may be mere declarations."""
    unit = _unit_for(target_of(module), symbol_table(module), linked_functions=dispatches)
    functions = {}
    for op in module.body:
        if not isinstance(op, (func.FuncOp, memref.GlobalOp)) and HOLDS_BUFFER not in op.attributes:
            raise op.error("has no translation to LLVM; the back end takes 'func.func' and 'memref.global'")
        if isinstance(op, func.FuncOp) and not op.is_declaration and op.sym_name not in dispatches:
            functions[op.sym_name] = op
    recursive, unit.state_marks = _may_recurse(functions), state_marks(functions.values(), unit.symbols)
    for name, function in functions.items():
        translate_function(unit, function, name in recursive)
    for symbol, name in zip(entry_symbols(signatures), signatures, strict=True):
        define_entry(unit, symbol, functions[name], signatures[name])
    return _finished(unit)


def translate_dispatch(function: func.FuncOp, symbols: Mapping[str, Op]) -> CompiledUnit[Listing]:
    """`symbols` are those of the function's module."""
    unit = _unit_for(target_of(function.outermost), symbols, numbers=numbers_symbol(function.sym_name))
    translate_function(unit, function, may_recurse=False)
    return _finished(unit)


def _unit_for(target: Target, symbols: Mapping[str, Op], **settings: Any) -> Unit:
    if not isinstance(target, GPU):
        return Unit(target, symbols, **settings)
    # A compile for a CPU needn't wait for this to load.
    from tensorc.backend.nvidia.host import HostUnit

    return HostUnit(target.host, symbols, gpu=target, **settings)


def _finished(unit: Unit) -> CompiledUnit[Listing]:
    globals = [_global(unit.symbols[name]) for name in unit.globals]
    failures = [failure._replace(location=failure.location.detached()) for failure in unit.failures]
    return CompiledUnit(unit.listing, globals, failures, unit.dispatches)


def _global(op: Op) -> Global:
    if isinstance(op, GlobalLike):
        return Global(op.location.detached(), 8 * (1 + len(op.type.dynamic_axes)), b"", False, holds_buffer=True)
    assert isinstance(op, memref.GlobalOp)
    value, size = op.initial_value, op.type.count * op.type.element_bytes
    if value is not None and value.data is None:
        raise op.error(value.why_data_is_missing)
    data = memoryview(value.data).cast("B") if value is not None and value.data else b""
    is_zero = (len(data) < size or not op.is_read_only) and not np.frombuffer(data, np.uint8).any()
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
