"""Applies a transform script. `machine.py` runs its ops, and the modules imported here say what each does."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects.transform.sequences import NamedSequenceOp
from tensorc.ir.diagnostics import DiagnosticError, error_at
from tensorc.ir.operation import Op
from tensorc.passes.script.transform_interpreter import control, gpu, loops, matchers, navigation, structured, whole_ops
from tensorc.passes.script.transform_interpreter.library import MAIN, Library
from tensorc.passes.script.transform_interpreter.machine import Machine, Payload, Silenceable
from tensorc.rewrite.passes import Pass, PipelineError, option
from tensorc.rewrite.rewriter import tracking_replacements
from tensorc.transforms.matching import match

__all__ = ["apply_script", "control", "gpu", "loops", "matchers", "navigation", "structured", "whole_ops"]


def apply_script(entry: NamedSequenceOp, root: Op, library: Library, others: Sequence[Payload] = ()) -> bool:
    """Says whether a step transformed or annotated an op. `others` are for the entry's arguments after the first."""
    if len(entry.body.arguments) != 1 + len(others):
        raise entry.error(
            f"expects {len(entry.body.arguments) - 1} extra value bindings, but {len(others)} were provided"
        )
    machine = Machine(library, root)
    try:
        with tracking_replacements(machine.handles.replace):
            machine.call(entry, [[root], *others])
    except Silenceable as failure:
        raise DiagnosticError(failure.diagnostics) from None
    return machine.has_changed


@dataclass(frozen=True)
class TransformInterpreter(
    Pass, name="transform-interpreter", anchor=Op, aliases=["iree-transform-dialect-interpreter"]
):
    """Applies the transform script that the module holds, or that a library does."""

    entry_point: str = option(MAIN, help="The named sequence to start at.")
    library_file_name: str = option("", help="A file or folder with more named sequences.")
    debug_payload_root_tag: str = option("", help="Start at the op whose transform.target_tag is this.")
    debug_bind_trailing_args: str = option(
        "", help="For each further argument: an op's name, ^name for the results of those ops, or #1;2 for integers."
    )
    disable_expensive_checks: bool = option(False, help="Accepted for compatibility: handles are always checked.")

    def run(self, op: Op) -> None:
        library, root = Library.around(op, [self.library_file_name] if self.library_file_name else []), self._root(op)
        others = [_bound(root, each) for each in self.debug_bind_trailing_args.split(",") if each]
        apply_script(library.entry(self.entry_point, op), root, library, others)

    def _root(self, op: Op) -> Op:
        if not (tag := self.debug_payload_root_tag):
            return op
        tagged = match(op, attributes={"transform.target_tag": tag})
        if not tagged:
            raise error_at(op.location, f'could not find the operation with transform.target_tag="{tag}" attribute')
        if len(tagged) > 1:
            error = error_at(tagged[1].location, f"repeated operation with the target tag '{tag}'")
            raise error.note(tagged[0].location, "previously seen operation")
        return tagged[0]


def _bound(root: Op, text: str) -> Payload:
    if text.startswith("#"):
        if not re.fullmatch(r"#-?\d+(;-?\d+)*", text):
            raise PipelineError(f"debug-bind-trailing-args has '{text}', but integers are written as #1;2")
        return [int(number) for number in text[1:].split(";")]
    ops = match(root, text.removeprefix("^"))
    return [result for op in ops for result in op.results] if text.startswith("^") else [*ops]
