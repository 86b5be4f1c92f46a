"""Follows a dynamic size back through the ops that pass it on.

Each op on the way keeps the answer among its `findings`, so that asking at every link of a long chain follows each link
once. The IR drops those when the op, or one that leads to it, changes.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from tensorc.dialects.arith import as_size
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC

Traced = Size | tuple[Value, int]
"""An integer, an index value, or an axis of a value."""


class Carried(NamedTuple):
    """A value that goes round a loop."""

    init: Value
    argument: Value
    yielded: Value


class CarryingOp(Op):
    """A loop whose trips may change the sizes of the values that it carries."""

    def carried(self, value: Value) -> Carried | None:
        """What goes with a result or block argument. None until the body has its terminator."""
        raise NotImplementedError

    def size_of(self, value: Value, axis: int) -> tuple[Value, int] | None:
        """The init's size, where no trip changes it."""
        carried = self.carried(value)
        return (carried.init, axis) if carried and trace_size(value, axis) != (value, axis) else None


class SizeQuery(Op):
    """An op whose result is the size of an axis."""

    @property
    def queried(self) -> tuple[Value, int] | None:
        """The value and its axis, where that is known."""
        raise NotImplementedError


class _Question(NamedTuple):
    value: Value
    axis: int | None
    """None asks for the key of an index value."""
    open_loop: Op | None
    """The outermost loop of which it is being asked whether a trip keeps a size. The trace stops at the arguments of
    that loop and of those inside it."""


_Steps = Generator[_Question, Traced, Traced]
"""Yields the questions that it needs answered, since recursion would overflow on a long chain."""


def trace_size(value: Value, axis: int) -> Traced:
    """Where a size comes from: an integer, an index value, or the first axis that has it."""
    if (static := value.type.shape[axis]) != DYNAMIC:
        return static
    return _ask(_Question(value, axis, None))


def size_key(size: Traced) -> Traced:
    """Names a size, or a value's axis, without building anything. Sizes with equal keys are equal."""
    size = trace_size(*size) if isinstance(size, tuple) else as_size(size)
    return _ask(_Question(size, None, None)) if isinstance(size, Value) and size.defined_by(SizeQuery) else size


def verify_size_traces(root: Op) -> None:
    """Raises DiagnosticError if an answer that is kept inside `root` is not what a fresh trace gives."""
    kept: list[tuple[Op, _Question, Traced]] = []
    owners = [op for op in root.walk() if op.findings]
    for op in owners:
        arguments = (value for region in op.regions for block in region.blocks for value in block.arguments)
        for value in (*op.results, *arguments):
            kept += ((op, *entry) for entry in op.keep_findings().get(value, {}).items())
    for op in owners:
        op.drop_findings()
    for op, question, answer in kept:
        is_askable = question.open_loop is None or question.value.is_defined_inside(question.open_loop)
        if is_askable and (fresh := _ask(question)) != answer:
            raise op.error(
                f"has a size that was traced to {answer}, but is now {fresh}; change ops only through their fields"
            )


def _ask(question: _Question) -> Traced:
    owner = _owner(question.value)
    known: dict[_Question, Traced] | None = owner.findings.get(question.value) if owner and owner.findings else None
    if known and question in known:
        return known[question]
    pending = [_answer(question)]
    answer: Traced | None = None
    while pending:
        try:
            question = next(pending[-1]) if answer is None else pending[-1].send(answer)
        except StopIteration as done:
            pending.pop()
            answer = done.value
        else:
            pending.append(_answer(question))
            answer = None
    assert answer is not None
    return answer


def _owner(value: Value) -> Op | None:
    return value.defining_op or value.block.parent_op


def _answer(question: _Question) -> _Steps:
    value, axis, open_loop = question
    if axis is not None and (static := value.type.shape[axis]) != DYNAMIC:
        return static
    if (owner := _owner(value)) is None:
        return value if axis is None else (value, axis)
    if open_loop is not None and not value.is_defined_inside(open_loop):
        open_loop, question = None, _Question(value, axis, None)
    known: dict[_Question, Traced] = owner.keep_findings().setdefault(value, {})
    if question in known:
        return known[question]
    if axis is None:
        queried = owner.queried if isinstance(owner, SizeQuery) else None
        known[question] = (yield from _key_of(*queried, open_loop)) if queried else value
    elif isinstance(owner, CarryingOp):
        known[question] = yield from _through_loop(owner, value, axis, open_loop)
    elif isinstance(source := owner.size_of(value, axis), tuple):
        known[question] = yield _Question(*source, open_loop)
    else:
        known[question] = (value, axis) if source is None else as_size(source)
    return known[question]


def _key_of(value: Value, axis: int, open_loop: Op | None) -> _Steps:
    size = yield _Question(value, axis, open_loop)
    return (yield _Question(size, None, open_loop)) if isinstance(size, Value) else size


def _through_loop(loop: CarryingOp, value: Value, axis: int, open_loop: Op | None) -> _Steps:
    carried = loop.carried(value)
    if carried is None or (open_loop is not None and value.defining_op is None):
        return value, axis
    carried.argument.block.terminator.keep_findings()
    end = yield from _key_of(carried.yielded, axis, open_loop or loop)
    if end == (carried.argument, axis) or end == (yield from _key_of(carried.init, axis, open_loop)):
        return (yield _Question(carried.init, axis, open_loop))
    return value, axis
