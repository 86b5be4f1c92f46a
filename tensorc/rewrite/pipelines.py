"""Reads pipelines such as `builtin.module(func.func(cse, canonicalize{...}))`, and runs them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.dialects.vscale import fix_vscale, has_scalable_types
from tensorc.ir.diagnostics import Error
from tensorc.ir.encodings import drop_encodings, encoded_ops, refuse_unknown_encodings
from tensorc.ir.operation import REGISTERED_OPS, Op
from tensorc.rewrite.observers import report_rewrite
from tensorc.rewrite.passes import OPTIONS_TOKEN, Pass, PassGroup, PipelineError, build_passes

_ELEMENT = re.compile(r"\s*([\w.-]+)\s*([({]?)")
_ANY_OP = "any"


@dataclass(frozen=True)
class Nested:
    """Steps to run on each op of one name directly inside the current op."""

    op_name: str
    steps: Sequence[Pass | Nested]

    def matches(self, op: Op) -> bool:
        return op.is_isolated if self.op_name == _ANY_OP else isinstance(op, REGISTERED_OPS[self.op_name])

    def __str__(self) -> str:
        return f"{self.op_name}({','.join(map(str, self.steps))})"


Step = Pass | Nested


class Instrumentation:
    """Watches a pipeline. `around` is entered for each run of a pass on an op."""

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        yield


def parse_pipeline(text: str) -> list[Step]:
    """The steps to run on the top-level module."""
    steps, end = _parse_steps(text, 0)
    if text[end:].strip():
        raise _malformed(text, end, "',' or the end")
    if len(steps) == 1 and isinstance(steps[0], Nested) and steps[0].op_name in ("builtin.module", _ANY_OP):
        return list(steps[0].steps)
    return steps


def _parse_steps(text: str, position: int) -> tuple[list[Step], int]:
    steps: list[Step] = []
    while steps or text[position:].strip()[:1] not in ("", ")"):
        found = _ELEMENT.match(text, position)
        if not found:
            raise _malformed(text, position, "the name of a pass or op")
        name, bracket, position = found[1], found[2], found.end()
        if bracket == "(":
            if name != _ANY_OP and name not in REGISTERED_OPS:
                raise PipelineError(f"the pipeline nests on '{name}', which is not an op")
            inner, position = _parse_steps(text, position)
            if not text.startswith(")", position):
                raise _malformed(text, position, "',' or ')'")
            steps.append(Nested(name, inner))
            position += 1
        else:
            options, position = _braced(text, position) if bracket else ("", position)
            steps += build_passes(name, options)
        position = len(text) - len(text[position:].lstrip())
        if not text.startswith(",", position):
            break
        position += 1
    return steps, len(text) - len(text[position:].lstrip())


def _braced(text: str, start: int) -> tuple[str, int]:
    """The text up to the brace that closes the one before `start`, and the position after it."""
    depth = 1
    for token in OPTIONS_TOKEN.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return text[start : token.start()], token.end()
    raise _malformed(text, len(text), "'}'")


def _malformed(text: str, position: int, expected: str) -> PipelineError:
    found = repr(text[position : position + 20]) if text[position:].strip() else "the end"
    return PipelineError(f"expected {expected} at column {position + 1} of the pipeline, found {found}")


def spell_pipeline(steps: Sequence[Step]) -> str:
    """The text that `parse_pipeline` reads as these steps."""
    return str(Nested("builtin.module", steps))


def passes_in(steps: Sequence[Step]) -> Iterator[Pass]:
    """The passes at any depth. A group counts as one."""
    for step in steps:
        yield from passes_in(step.steps) if isinstance(step, Nested) else [step]


class PassFailure(NamedTuple):
    """Where an exception that is no `Error`, and so a bug, came from. It holds only text, so it can be pickled."""

    step: str
    plugin: str | None
    pipeline: str
    input: str


def failure_of(error: BaseException) -> PassFailure | None:
    """None where no pass was running."""
    return getattr(error, "pass_failure", None)


def run_pipeline(
    steps: Sequence[Step], op: Op, instrumentations: Sequence[Instrumentation] = (), *, part_of: Sequence[Step] = ()
) -> None:
    """`part_of` is the pipeline that would reproduce a bug from the user's input, where that is not `steps`."""
    try:
        _run_steps(steps, op, instrumentations)
    except Exception as error:
        if failure := failure_of(error):
            pipeline = spell_pipeline(part_of or steps)
            vars(error)["pass_failure"] = failure._replace(pipeline=pipeline)
            if not failure.pipeline:
                error.add_note(_whose_bug(failure, pipeline))
        raise


def _whose_bug(failure: PassFailure, pipeline: str) -> str:
    """What a Python caller reads under the traceback."""
    if failure.plugin:
        return f"This came from the pass '{failure.step}' of the plugin '{failure.plugin}'."
    return (
        f"This is a bug in tensorc's pass '{failure.step}'. To get a file that reproduces it, run tensorc-opt on the"
        f" input with --pass-pipeline='{pipeline}' --mlir-pass-pipeline-crash-reproducer=crash.mlir"
    )


def _run_steps(steps: Sequence[Step], op: Op, instrumentations: Sequence[Instrumentation]) -> None:
    for step in steps:
        if isinstance(step, Nested):
            for child in filter(step.matches, op.children()):
                _run_steps(step.steps, child, instrumentations)
        elif isinstance(step, PassGroup):
            _run_steps(step.members(), op, instrumentations)
        else:
            anchors = list(_anchors(step.anchor, op))
            if not (anchors or op.is_symbol_table or isinstance(op, step.anchor)):
                raise PipelineError(f"the pass '{step.name}' can't run on '{op.name}'; put it one level further out")
            with ExitStack() as stack:
                for instrumentation in instrumentations:
                    stack.enter_context(instrumentation.around(step, op))
                if anchors and not (step.keeps_encodings or step.plugin()):
                    _drop_encodings(step, op)
                if anchors and not (step.keeps_scalable_vectors or step.is_foreign or step.plugin()):
                    _fix_vscale(op)
                for anchor in anchors:
                    _run_pass(step, anchor)


def _drop_encodings(step: Pass, op: Op) -> None:
    """All of the module's go at once, since a call and its callee must agree."""
    if first := next(encoded_ops(op), None):
        root = [op, *op.ancestors()][-1]
        refuse_unknown_encodings(root, f"which the pass '{step.name}' can't keep")
        report_rewrite(first, "stripped of its tensor encodings", "so is the whole module, as the pass can't keep them")
        drop_encodings(root)


def _fix_vscale(op: Op) -> None:
    if has_scalable_types(op):
        report_rewrite(op, "given fixed vectors", "so is the whole module, as the pass can't keep scalable ones")
        fix_vscale(op.outermost)


def _run_pass(step: Pass, op: Op) -> None:
    try:
        step.run(op)
    except Exception as error:
        if not isinstance(error, Error) and failure_of(error) is None:
            name = op.location.source.name if op.location.source else "-"
            vars(error)["pass_failure"] = PassFailure(step.name, step.plugin(), "", name)
        raise


def _anchors(kind: type[Op], op: Op) -> Iterator[Op]:
    if isinstance(op, kind):
        if any(region.blocks for region in op.regions):
            yield op
    else:
        for child in op.children():
            if child.regions and (child.is_isolated or child.is_symbol_table):
                yield from _anchors(kind, child)
