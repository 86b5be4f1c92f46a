from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FuncOp
from tensorc.passes.tuned.entries import TUNING, Entry, describe_target, dispatch_digest, entry_of, read_entries
from tensorc.rewrite.observers import remark, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.syntax.files import read_source
from tensorc.transforms.dispatchable import is_dispatch_function

_NO_DISPATCH = "its dispatch has changed, or is not in this program (other sizes or compile options change dispatches)"


@dataclass(frozen=True)
class MatchTuning(Pass, name="match-tuning", anchor=ModuleOp):
    """Copies each entry of a tuning file to the dispatches that have its digest, where `apply-tuning` finds it.

    An entry for another target, or for no dispatch of the module, is ignored with a remark. So is one that a later
    entry replaces. Entries that are ignored for one reason share a remark.
    """

    file: str = option("", help="The tuning file. Without one, the entries are taken out of the module itself.")

    def run(self, module: ModuleOp) -> None:
        entries = read_entries(read_source(Path(self.file))) if self.file else _take_entries(module)
        target, dispatches = describe_target(module), dict[str, list[FuncOp]]()
        for function in filter(is_dispatch_function, module.find(FuncOp)):
            dispatches.setdefault(dispatch_digest(function), []).append(function)
        latest, ignored = {(entry.dispatch, entry.target): entry for entry in entries}, defaultdict(list)
        for entry in entries:
            if entry.target != target:
                ignored[f"it is for '{entry.target}', but the target is '{target}'"].append(entry)
            elif entry.dispatch not in dispatches:
                ignored[_NO_DISPATCH].append(entry)
            elif entry is not latest[entry.dispatch, target]:
                ignored["a later one is for the same dispatch"].append(entry)
            else:
                for function in dispatches[entry.dispatch]:
                    report_rewrite(function, "tuned", f"by the entry {entry.dispatch}")
                    function.attributes[TUNING] = entry.choices
        for reason, (first, *others) in ignored.items():
            lines = ", ".join(f"line {entry.op.location.line}" for entry in others)
            remark(first.op, f"this entry is ignored: {reason}" + (lines and f"; the same goes for {lines}"))


def _take_entries(module: ModuleOp) -> list[Entry]:
    entries = [entry_of(op) for op in module.body if isinstance(op, ModuleOp)]
    for entry in entries:
        entry.op.erase()
    return entries
