"""Renames symbols, and inlines and erases functions."""

from __future__ import annotations

from collections.abc import Mapping

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.ir import kinds
from tensorc.ir.operation import Op
from tensorc.ir.symbols import referenced_symbols, symbol_name, symbol_table
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.components import is_cyclic, reachable, strong_components


def rename_symbols(root: Op, names: Mapping[str, str]) -> None:
    """Renames the symbols inside `root`, and the references to them."""
    for op in root.walk()[1:] if names else ():
        for field in op.schema.attributes:
            name = op.properties[field.name]
            if field.kind in (kinds.SYMBOL, kinds.SYMBOL_NAME) and name in names:
                op.properties[field.name] = names[name]


def inline_calls(module: ModuleOp) -> None:
    """Replaces calls by their callees' bodies, callees first, so that each body is walked once."""
    functions = {op.sym_name: op for op in module.body if isinstance(op, FunctionLike)}
    calls = {op: list(op.find(CallLike)) for op in module.body if not op.is_symbol_table}

    def callees(caller: Op) -> list[Op]:
        return [functions[call.callee] for call in calls[caller]]

    components = strong_components(calls, callees)
    recursive = {function for component in components if is_cyclic(component, callees) for function in component}
    rewriter = Rewriter()
    for call in (call for component in components for caller in component for call in calls[caller]):
        callee = functions[call.callee]
        if callee.is_declaration:
            error = call.error(f"calls @{call.callee}, which has no body; external functions are not supported")
            raise error.note(callee.location, "declared here")
        if callee in recursive:
            report_decline(call, "inline", "the callee is recursive", outcome="inlined")
        elif len(callee.region.blocks) > 1:
            report_decline(call, "inline", "the callee has several blocks", outcome="inlined")
        else:
            report_rewrite(call, "inlined")
            rewriter.replace(call, rewriter.before(call).inline(callee.body, call.arguments))
            count("calls inlined")


def erase_unused_symbols(module: ModuleOp) -> None:
    """Erases the private symbols and the declarations that no other op leads to."""
    symbols = symbol_table(module)

    def references(op: Op) -> list[Op]:
        return [symbols[name] for nested in op.walk() for name in referenced_symbols(nested) if name in symbols]

    roots = [op for op in module.body if not _is_discardable(op)]
    if len(roots) < len(module.children()):
        used = reachable(roots, references)
        for op in module.body:
            if op not in used:
                op.erase()


def _is_discardable(op: Op) -> bool:
    if isinstance(op, FunctionLike) and op.is_declaration:
        return True
    return symbol_name(op) is not None and op.properties.get("visibility") in ("private", "nested")
