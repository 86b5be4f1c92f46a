from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import spell
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.passes.tuned.entries import LOOPS, OP, TUNING, choices_of, why_not_applicable
from tensorc.rewrite.observers import remark
from tensorc.rewrite.passes import Pass
from tensorc.transforms.tiling.schedule import schedule_of


@dataclass(frozen=True)
class ApplyTuning(Pass, name="apply-tuning", anchor=FuncOp):
    """Moves the parts of schedules that `match-tuning` left on a dispatch to its ops, just before `select-schedule`.

    The dispatch has its versions by then, so those that the entry doesn't name keep their own schedules.
    """

    def run(self, function: FuncOp) -> None:
        if TUNING not in function.attributes:
            return
        choices, ops = choices_of(function), list(function.find(StructuredOp))
        del function.attributes[TUNING]
        if reason := why_not_applicable(choices, function):
            remark(function, f"the tuning of this dispatch is ignored: {reason}")
            return
        for choice in choices:
            op = ops[choice[OP]]
            op.attributes.update({key: part for key, part in choice.items() if key not in (OP, LOOPS)})
            try:
                schedule_of(op)
            except DiagnosticError as error:
                # The op's own line is the model's, where there is nothing to repair.
                place = f"{OP} = {choice[OP]}, {LOOPS} = {spell(choice[LOOPS])}"
                raise error.note(
                    op.location, f"that comes from the tuning file; repair its line with {place}"
                ) from None
