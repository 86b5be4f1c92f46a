"""Prints the IR around passes, to a stream or to a tree of files, as MLIR does."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from tensorc.ir.attributes import spell_symbol
from tensorc.ir.operation import Op
from tensorc.ir.symbols import symbol_name
from tensorc.ir.verifier import verify
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir
from tensorc.syntax.writing import make_folder, write_file

_LONGEST_FOLDER_NAME = 200

Sink = Callable[[Pass, Op, str], None]
"""Takes a dump, with the pass and the op that it is of."""


@dataclass
class PrintIR(Instrumentation):
    write: Sink
    options: PrintOptions
    before: Callable[[Pass], bool]
    after: Callable[[Pass], bool]
    only_changes: bool = False
    only_failures: bool = False
    whole_module: bool = False

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        if self.before(step):
            self._dump("Before", step, op, self._print)
        is_wanted = self.after(step) and not self.only_failures
        # Not the dump's own text, which may elide the constant that changes.
        old = print_ir(op) if is_wanted and self.only_changes else None
        try:
            yield
        except Exception:
            if self.only_failures or self.after(step):
                self._dump("After", step, op, self._print_damaged, outcome=" Failed")
            raise
        if is_wanted and (old is None or print_ir(op) != old):
            self._dump("After", step, op, self._print)

    def _dump(self, when: str, step: Pass, op: Op, spell: Callable[[Op], str], outcome: str = "") -> None:
        title, shown = f"IR Dump {when} {step.title}{outcome}: {step}", op
        if self.whole_module:
            name = symbol_name(op)
            title += f" ('{op.name}' operation{f': {spell_symbol(name)}' if name else ''})"
            shown = op.outermost
        self.write(step, op, f"// -----// {title} //----- //\n{spell(shown)}\n")

    def _print(self, op: Op) -> str:
        # A part of a module has nowhere to define aliases.
        return print_ir(op, replace(self.options, local_scope=True) if op.parent else self.options)

    def _print_damaged(self, op: Op) -> str:
        """A failing pass may leave IR that the custom forms can't show, or nothing can."""
        try:
            verify(op)
            return self._print(op)
        except Exception:
            pass
        try:
            return print_ir(op, replace(self.options, generic=True, local_scope=True))
        except Exception:
            return "// The pass left IR that can't be printed.\n"


@dataclass
class FileTree:
    """A sink with a folder for each op, nested as the ops are, and a file for each dump.

    A file's name starts with the number of dumps so far of each op around it, so that the files sort in time.
    """

    root: Path
    _written: Counter[Path] = field(default_factory=Counter)

    def __call__(self, step: Pass, op: Op, text: str) -> None:
        folder, numbers = self.root, []
        for each in reversed([op, *op.ancestors()]):
            name = f"{each.name.replace('.', '_')}_{symbol_name(each) or 'no-symbol-name'}"
            folder /= re.sub(r"[^\w$.-]", "_", name, flags=re.ASCII)[:_LONGEST_FOLDER_NAME]
            numbers.append(self._written[folder])
        self._written[folder] += 1
        make_folder(folder)
        write_file(folder / f"{'_'.join(map(str, numbers))}_{step.name}.mlir", [text.encode(errors="surrogateescape")])
