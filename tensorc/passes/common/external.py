"""A pass of another compiler."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tensorc.dialects.builtin import ModuleOp
from tensorc.foreign.commands import DEFAULT_SECONDS, Command
from tensorc.foreign.findings import FindingError, Found
from tensorc.foreign.running import read_output, run_on_module
from tensorc.foreign.stages import narrowed
from tensorc.ir.diagnostics import printable
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.pipelines import Step, passes_in


@dataclass(frozen=True)
class External(Pass, name="external", anchor=ModuleOp):
    """Pipes the module through a command, such as `iree-opt --cse`. As a flag, it is `--external-pass=COMMAND`.

    A tool that crashes, hangs, fails or makes invalid IR is an error, which names the one pass of the command at fault.
    """

    command: str = option("", help="The program and its flags, quoted as for a shell, though none runs it.")
    timeout: float = option(DEFAULT_SECONDS, help="The seconds after which the command counts as hung.")
    is_foreign = True
    keeps_encodings = True

    @cached_property
    def parsed(self) -> Command:
        return Command.parse(self.command, self.timeout)

    def run(self, module: ModuleOp) -> None:
        try:
            text, finished = run_on_module(self.parsed, module)
            result = read_output(self.parsed, text, finished.output)
        except Found as found:
            raise FindingError(narrowed(found.finding), module.location) from None
        print(printable(finished.errors, kept="\n\t"), end="", file=sys.stderr)
        for op in reversed(module.children()):
            op.erase()
        for op in result.children():
            module.body.insert(op.detach())
        module.sym_name = result.sym_name
        module.attributes.clear()
        module.attributes.update(result.attributes)


def external_passes(steps: Sequence[Step]) -> list[External]:
    return [step for step in passes_in(steps) if isinstance(step, External)]
