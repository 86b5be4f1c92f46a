"""Reproducers: IR, and after it the pipeline to run on it, in the form that MLIR's tools write and read.

This is a stored format. Later releases must read every file that this one writes, so keys may be added, and are never
renamed or given a new meaning. Unknown keys are ignored.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.ir.attributes import spell_string
from tensorc.ir.diagnostics import DiagnosticError, Error, Location, Source
from tensorc.ir.operation import Op
from tensorc.ir.use_lists import verify_use_lists
from tensorc.rewrite.instrumentation import blamed_on
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation
from tensorc.syntax.printer import print_ir
from tensorc.syntax.scanner import Scanner

SAVED_AT = "reproducer generated at"
"""How the note on a failure names the file."""

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_SECTION_START = re.compile(r"^[ \t]*\{-#", re.MULTILINE)
_SETTINGS = re.compile(rf'\bmlir_reproducer\s*:\s*\{{((?:[^{{}}"]|{_STRING})*)\}}')
_SETTING = re.compile(rf"(\w+)\s*:\s*({_STRING}|\w+)")


class Reproducer(NamedTuple):
    """What a reproducer says besides its IR."""

    pipeline: str
    location: Location
    """Where the pipeline is written."""
    verify_each: bool = True


def reproducer_text(ir: str, pipeline: str, *, verify_each: bool = True, comments: Sequence[str] = ()) -> str:
    """A file that `--run-reproducer` replays. `pipeline` is what `--pass-pipeline` takes; `comments` head the file."""
    if not pipeline.startswith("builtin.module("):
        pipeline = f"builtin.module({pipeline})"
    heading = "".join(f"// {line}".rstrip() + "\n" for comment in comments for line in comment.splitlines())
    settings = (
        "  external_resources: {\n"
        "    mlir_reproducer: {\n"
        f"      pipeline: {spell_string(pipeline)},\n"
        "      disable_threading: true,\n"
        f"      verify_each: {str(verify_each).lower()}\n"
        "    }\n"
        "  }\n"
    )
    ir = ir.rstrip()
    if ir.endswith("#-}"):
        # IR with weights has a resource section already.
        return f"{heading}{ir.removesuffix('#-}').rstrip()},\n{settings}#-}}\n"
    return f"{heading}{ir}\n\n{{-#\n{settings}#-}}\n"


def lone_pipeline(step: Pass, op: Op) -> str:
    """The pipeline that runs just this pass, nested as deeply as `op` is."""
    pipeline = str(step)
    for enclosing in [op, *op.ancestors()]:
        pipeline = f"{enclosing.name}({pipeline})"
    return pipeline


def replay_command(flags: Sequence[str]) -> str:
    return shlex.join(["tensorc-opt", "--run-reproducer", *flags, "THIS_FILE"])


def read_reproducer(source: Source) -> Reproducer | None:
    """The settings in a reproducer, or None for plain IR. The IR itself parses from `source` as any other does."""
    section = _SECTION_START.search(source.text)
    found = section and _SETTINGS.search(source.text, section.end())
    if not found:
        return None
    settings = {setting[1]: setting for setting in _SETTING.finditer(source.text, *found.span(1))}
    if "pipeline" not in settings:
        return None
    scanner = Scanner(source)
    scanner.position = start = settings["pipeline"].start(2)
    verify_each = "verify_each" not in settings or settings["verify_each"][2] != "false"
    return Reproducer(scanner.string(), Location(source, start), verify_each)


@dataclass
class WriteReproducer(Instrumentation):
    """When a pass fails or raises, makes a reproducer of the IR just before it, with a pipeline of that pass alone."""

    save: Callable[[str], str]
    """Stores the text, and gives the name of its file."""
    maker: str
    """The name and version of the program."""
    verify_each: bool = True
    flags: Sequence[str] = ()
    """What `tensorc-opt` needs besides to read the file, such as plugins. A reproducer never loads code by itself."""

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        # Copying is cheaper than printing: the copy shares its weights.
        before, verify_each = op.clone(), self.verify_each
        try:
            yield
            if not verify_each:
                # Text holds no use lists, so the reproducer of a later pass that trips over one would not fail.
                verify_each = True
                with blamed_on(step, op):
                    verify_use_lists(op)
        except Exception as error:
            message = f"the pass '{step.name}' failed; "
            try:
                message += f"{SAVED_AT} `{self.save(self._text(step, op, before, verify_each))}`"
            except Error as unsaved:
                message += f"there is no {SAVED_AT} the path given: {unsaved}"
            if isinstance(error, DiagnosticError):
                error.note(op.location, message)
            else:
                error.add_note(message)
            raise

    def _text(self, step: Pass, op: Op, before: Op, verify_each: bool) -> str:
        heading = f"The pass '{step.name}' of {self.maker} fails on this IR. To see it fail again:"
        ir, comments = _print_module(op, before), [heading, replay_command(self.flags)]
        return reproducer_text(ir, lone_pipeline(step, op), verify_each=verify_each, comments=comments)


def _print_module(op: Op, substitute: Op) -> str:
    """The whole module around `op`, with `substitute` in its place."""
    block, following = op.parent, op.next
    if block is None:
        return print_ir(substitute)
    op.detach()
    try:
        return print_ir(block.insert(substitute, following).outermost)
    finally:
        substitute.detach()
        block.insert(op, following)
