"""Runs the ops of a script. A silenceable failure is a `Silenceable`, and a definite one a `DiagnosticError`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.transform import handles as handle_types
from tensorc.dialects.transform.base import TransformOp
from tensorc.dialects.transform.sequences import NamedSequenceOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import Attribute, IntegerAttr, spell
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, error_at
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import Type, spell_sizes
from tensorc.passes.script.transform_interpreter.handles import Handles
from tensorc.passes.script.transform_interpreter.handles import Payload as Payload
from tensorc.passes.script.transform_interpreter.library import Library
from tensorc.rewrite.observers import report_decline, report_rewrite, script_step
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.matching import has_name


class Silenceable(Exception):
    """A step didn't apply, and left its payload as it was."""

    def __init__(self, step: Op, message: str, payload: Op | None = None, note: str = "when applied to this op"):
        super().__init__(message)
        notes = [Diagnostic(payload.location, note, "note")] if payload else []
        self.diagnostics = [Diagnostic(step.location, message, notes=notes)]


def definite(step: Op, message: str) -> DiagnosticError:
    return error_at(step.location, message)


Meaning = Callable[["Machine", Any], Sequence[Payload] | None]
"""Applies one op of a script, and gives the payload of each of its results."""
_MEANINGS: dict[str, Meaning] = {}


def applies(*names: str) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        _MEANINGS.update((f"transform.{name}", meaning) for name in names)
        return meaning

    return register


Transform = Callable[["Machine", Any, Any], Sequence[Op | Sequence[Op]] | Declined]
"""Transforms one payload op, and gives what it adds to each of the step's results."""


def report_step(step: Op, target: Op, outcome: str) -> None:
    """Call it within `Machine.changing`, so that the step is counted even if the check at its end fails."""
    report_rewrite(target, outcome, f"by '{step.name}' at line {step.location.line}")


def _as_it_is(op: Op) -> str:
    """The line that a note quotes shows the op as it was written, before any step or pass."""
    extents = f" with the extents {spell_sizes(op.static_extents)}" if isinstance(op, StructuredOp) else ""
    return f"by now a '{op.name}'{extents}"


def transforms_each(*names: str, outcome: str, failure: str = "") -> Callable[[Transform], Transform]:
    """For a step on each op of its `target`. `failure` is what MLIR says, which the reason then follows."""

    def register(transform: Transform) -> Transform:
        def meaning(machine: Machine, step: TransformOp) -> list[Payload]:
            results: list[Payload] = [[] for _ in step.results]
            failures = []
            targets = machine[step["target"]]
            for position, target in enumerate(targets):
                machine.position, machine.count = position, len(targets)
                if not machine.handles.is_live(target):
                    raise definite(step, "has a target that was erased while it transformed an earlier one")
                with machine.changing(step):
                    given = transform(machine, step, target)
                    if not isinstance(given, Declined):
                        report_step(step, target, outcome)
                if isinstance(given, Declined):
                    report_decline(target, step.name, given.reason, outcome=outcome)
                    message = f"{failure}: {given.reason}" if failure else given.reason
                    failures.append(Silenceable(step, message, target, f"when applied to this op, {_as_it_is(target)}"))
                    continue
                if len(given) != len(results):
                    raise definite(step, f"expected to produce {len(results)} results (actually produced {len(given)})")
                for result, each in zip(results, given, strict=True):
                    result += [each] if isinstance(each, Op) else each
            if failures:
                failures[0].diagnostics += (each for other in failures[1:] for each in other.diagnostics)
                raise failures[0]
            return results

        applies(*names)(meaning)
        return transform

    return register


class Machine:
    def __init__(self, library: Library, root: Op) -> None:
        self.library, self.root, self.handles = library, root, Handles(root)
        self.has_changed = False
        self.position, self.count = 0, 1
        """Which of how many targets a step is transforming."""
        self._calls: list[NamedSequenceOp] = []

    def __getitem__(self, handle: Value) -> Payload:
        return self.handles[handle]

    @contextmanager
    def changing(self, step: Op) -> Iterator[None]:
        self.has_changed = True
        with script_step(step):
            yield

    def only(self, step: Op, handle: Value, what: str = "op") -> Any:
        if len(payload := self[handle]) != 1:
            raise definite(step, f"requires the operand handle to point to a single payload {what}, not {len(payload)}")
        return payload[0]

    def call(self, sequence: NamedSequenceOp, arguments: Sequence[Payload], suppress: bool = False) -> list[Payload]:
        if sequence in self._calls:
            raise sequence.error("recursion not allowed in named sequences")
        self._calls.append(sequence)
        try:
            return self.run(sequence.body, arguments, suppress)
        finally:
            self._calls.pop()

    def run(self, block: Block, arguments: Sequence[Payload], suppress: bool = False) -> list[Payload]:
        """Gives what the block yields."""
        for argument, payload in zip(block.arguments, arguments, strict=True):
            self._bind(argument, payload)
        for step in block.without_terminator():
            try:
                self._apply(step)
            except Silenceable as failure:
                for result in step.results:
                    self.handles.bind(result, [])
                if not suppress:
                    raise
                self.silence(step, failure)
        for handle in block.terminator.operands:
            self.handles.check_use(block.terminator, handle)
        return [self[handle] for handle in block.terminator.operands]

    def silence(self, step: Op, failure: Silenceable) -> None:
        report_decline(step, step.name, failure.diagnostics[0].message, outcome="applied")

    def _apply(self, step: Op) -> None:
        if step.name not in _MEANINGS or not isinstance(step, TransformOp):
            raise step.error("is read, but tensorc can't apply it; docs/transform-scripts.md lists the ops that it can")
        for handle in step.operands:
            self.handles.check_use(step, handle)
        for operand in step.consumed_operands():
            payload = self[step.operands[operand]]
            if not handle_types.holds_params(step.operands[operand].type) and len(set(payload)) < len(payload):
                message = "and consumed by this operation points to a payload entity more than once"
                raise definite(step, f"a handle passed as operand #{operand} {message}")
            self.handles.consume(step, operand)
        for result, payload in zip(step.results, _MEANINGS[step.name](self, step) or (), strict=True):
            self._bind(result, payload)

    def _bind(self, handle: Value, payload: Payload) -> None:
        name = handle_types.required_name(handle.type)
        for each in payload:
            if name and not has_name(each, [name]):
                error = error_at(handle.location, f"incompatible payload operation name expected {name} vs {each.name}")
                raise error.note(each.location, "payload operation")
            if not _fits(handle.type, each):
                found = spell(each) if not isinstance(each, (Op, Value)) else "payload IR"
                raise error_at(handle.location, f"a value of the type {handle.type} can't stand for {found}")
        self.handles.bind(handle, payload)


def _fits(type: Type, entity: Attribute) -> bool:
    if integer := handle_types.required_integer(type):
        return str(entity.type) == integer if isinstance(entity, IntegerAttr) else integer == "i64" and _is_int(entity)
    if handle_types.holds_params(type):
        kind = {"!transform.type": Type, "!transform.affine_map": AffineMap}.get(type.text, object)
        return isinstance(entity, kind) and not isinstance(entity, (Op, Value))
    return isinstance(entity, Op if handle_types.holds_ops(type) else Value)


def _is_int(attribute: Attribute) -> bool:
    return type(attribute) is int


def integer_of(step: Op, attribute: Attribute) -> int:
    if not (isinstance(attribute, IntegerAttr) or _is_int(attribute)):
        raise definite(step, f"expected an integer parameter, got {spell(attribute)}")
    return int(attribute.value if isinstance(attribute, IntegerAttr) else attribute)
