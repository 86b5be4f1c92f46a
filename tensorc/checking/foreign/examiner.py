"""Looks for a fault of a command on one module, and pins it on one pass."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tensorc.checking.foreign.judge import Draw, Judge, Judgement, Unchecked
from tensorc.dialects.builtin import ModuleOp
from tensorc.foreign.commands import Command
from tensorc.foreign.errors import Unreadable
from tensorc.foreign.findings import Finding, Found, Kind
from tensorc.foreign.running import parse_output, read_output, run_on_module
from tensorc.foreign.spelling import spell_for
from tensorc.foreign.stages import as_part_of, narrowed, stages_of
from tensorc.foreign.tools import tool_of
from tensorc.ir.diagnostics import DiagnosticError

_MISREAD = "the tool changes it with no pass too, so it reads something in another way than tensorc"


@dataclass(frozen=True)
class Examiner:
    draw: Draw
    steps: float

    def examine(self, command: Command, module: ModuleOp, *, splits: bool = True) -> Judgement:
        """Raises `Found`. Without `splits`, the finding is one of the whole command."""
        try:
            text, finished = run_on_module(command, module)
            after: ModuleOp | Unreadable = read_output(command, text, finished.output)
        except Unreadable as unreadable:
            after = unreadable
        except Found as found:
            raise Found(narrowed(found.finding) if splits else found.finding) from None
        return self.compare(command, module, after, splits=splits)

    def compare(
        self, command: Command, before: ModuleOp, after: ModuleOp | Unreadable, *, splits: bool = True
    ) -> Judgement:
        """`after` is what the command has made of `before`. Raises `Found`."""
        judge, text = Judge(before, self.draw, self.steps), spell_for(tool_of(command), before)
        if isinstance(after, Unreadable):
            judgement = Judgement(unchecked=[Unchecked("", before.location, f"tensorc can't read it: {after.reason}")])
        else:
            judgement = judge.judgement(after)
        difference = judgement.difference
        if difference and _is_misread(command, text, judge):
            unchecked = Unchecked(difference.evidence.function, difference.location, _MISREAD)
            return replace(judgement, difference=None, unchecked=[*judgement.unchecked, unchecked])
        # A pipeline may end in IR that can't be run, and its first passes can still be checked.
        checked, remark = self._search(command, text) if splits and (difference or judgement.unchecked) else (0, "")
        if difference:
            _, message, signature, evidence = difference
            raise Found(Finding(Kind.MISCOMPILE, command, text, message, signature, evidence=evidence, remark=remark))
        return replace(judgement, checked=max(judgement.checked, checked))

    def _search(self, command: Command, text: str) -> tuple[int, str]:
        """Raises `Found` for the first pass that is wrong by itself.

        Else it gives the number of changes that it has checked, and a remark on where to look.
        """
        checked = 0
        try:
            for stage in stages_of(command, text):
                try:
                    before, after = (parse_output(command, each) for each in (stage.before, stage.after))
                except DiagnosticError:
                    continue
                judgement = Judge(before, self.draw, self.steps).judgement(after)
                if judgement.difference:
                    self.examine(stage.command, before, splits=False)
                    return checked, f"the meaning first changes in `{stage.command}`, but not when that runs by itself"
                checked += judgement.checked
        except Found as found:
            raise Found(as_part_of(command, found.finding)) from None
        return checked, ""


def _is_misread(command: Command, text: str, judge: Judge) -> bool:
    reader = tool_of(command).reader(command)
    if reader is None or reader == command:
        return False
    try:
        return judge.judgement(parse_output(reader, reader.run(text).output)).difference is not None
    except DiagnosticError:
        return False
