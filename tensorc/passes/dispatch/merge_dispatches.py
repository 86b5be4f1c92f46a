from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.cf import AssertOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.ir.equivalence import regions_key
from tensorc.ir.symbols import referenced_symbols, symbol_table
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class MergeDispatches(Pass, name="merge-dispatches", anchor=ModuleOp):
    """Makes dispatches with equal private callees share one, so that equal layers are compiled once."""

    def run(self, module: ModuleOp) -> None:
        symbols, first_with_key = symbol_table(module), dict[Hashable, str]()
        replacements: dict[str, str] = {}
        for call in module.find(DispatchOp):
            callee = symbols.get(call.callee)
            if isinstance(callee, FunctionLike) and not callee.is_public and not callee.is_declaration:
                if call.callee not in replacements:
                    replacements[call.callee] = first_with_key.setdefault(_key(callee), call.callee)
                call.callee = replacements[call.callee]
        merged = {name for name, kept in replacements.items() if name != kept}
        if merged:
            merged -= {name for op in module.walk() for name in referenced_symbols(op)}
        for name in sorted(merged):
            report_rewrite(symbols[name], "merged", f"the dispatch @{name} equals @{replacements[name]}")
            symbols[name].erase()
        count("dispatches merged", len(merged))


def _key(function: FunctionLike) -> Hashable:
    # A failed assertion must name its own line.
    places = tuple(op.location.line for op in function.find(AssertOp))
    return regions_key(function), frozenset(function.attributes.items()), function.arg_attrs, places
