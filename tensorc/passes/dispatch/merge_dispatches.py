from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.cf import AssertOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.ir.equivalence import Use, key_but_for_scalars
from tensorc.ir.symbols import referenced_symbols, symbol_table
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.transforms.dispatch_scalars import calibrated_uses, constant_at, pass_scalars, passable_uses


@dataclass(frozen=True)
class MergeDispatches(Pass, name="merge-dispatches", anchor=ModuleOp):
    """Makes dispatches with equal private callees share one, so that equal layers are compiled once.

    Callees may differ in the scalars that they add, multiply by, clamp to or pad with, which become arguments. So do
    all the scales and zero points of one that requantizes, so that its code doesn't depend on a model's calibration.
    """

    def run(self, module: ModuleOp) -> None:
        symbols, calls, named = symbol_table(module), dict[FunctionLike, list[DispatchOp]](), set[str]()
        for op in module.walk():
            if not isinstance(op, DispatchOp):
                named.update(referenced_symbols(op))
                continue
            callee = symbols.get(op.callee)
            if isinstance(callee, FunctionLike) and not callee.is_public and not callee.is_declaration:
                calls.setdefault(callee, []).append(op)
        equals: dict[Hashable, dict[FunctionLike, list[Use]]] = {}
        for callee in calls:
            key, uses = _key(callee, may_get_arguments=callee.sym_name not in named)
            equals.setdefault(key, {})[callee] = uses
        for group in equals.values():
            _share_first(group, calls)
        merged = [(other, kept) for kept, *others in equals.values() for other in others if other.sym_name not in named]
        for other, kept in sorted(merged, key=lambda pair: pair[0].sym_name):
            report_rewrite(other, "merged", f"the dispatch @{other.sym_name} equals @{kept.sym_name}")
            other.erase()
        count("dispatches merged", len(merged))


def _key(function: FunctionLike, may_get_arguments: bool) -> tuple[Hashable, list[Use]]:
    """What equal callees have in common, and the uses of constants that they may differ in."""
    code, uses = key_but_for_scalars(function)
    free = passable_uses(function, uses) if may_get_arguments else set()
    fixed = tuple(None if use in free else constant_at(use).value for use in uses)
    # A failed assertion must name its own line.
    places = tuple(op.location.line for op in function.find(AssertOp))
    key = code, fixed, frozenset(function.attributes.items()), function.arg_attrs, places
    return key, [use for use in uses if use in free]


def _share_first(group: Mapping[FunctionLike, Sequence[Use]], calls: Mapping[FunctionLike, list[DispatchOp]]) -> None:
    kept, uses = next(iter(group.items()))
    calibrated = calibrated_uses(kept, set(uses))
    passed = [
        at
        for at, use in enumerate(uses)
        if use in calibrated or any(constant_at(each[at]).value != constant_at(use).value for each in group.values())
    ]
    given = {call: [constant_at(own[at]) for at in passed] for callee, own in group.items() for call in calls[callee]}
    for call in given:
        call.callee = kept.sym_name
    if passed:
        count("scalars passed", pass_scalars(kept, [uses[at] for at in passed], given))
