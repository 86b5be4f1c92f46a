"""Runs blocks: each op is prepared once, as a closure that reads and writes the values of a frame."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tensorc.convention.dtypes import Array, UnsupportedTypeError
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.packed_bindings import PackedBindings
from tensorc.interpreter.registry import Kernel, RunError, Trap, meaning_of
from tensorc.interpreter.state import Memory
from tensorc.interpreter.watch import Watch, active_watch
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import TensorType

if TYPE_CHECKING:
    from tensorc.interpreter.threads.team import Threads


@dataclass
class Context:
    """What one call from outside shares among the functions that it reaches."""

    memory: Memory = field(default_factory=Memory)
    bindings: dict[tuple[int, int], Array] = field(default_factory=dict)
    constants: Sequence[int] = ()
    workgroup: Sequence[int] = (0, 0, 0)
    workgroup_counts: Sequence[int] = (1, 1, 1)
    workgroup_size: Sequence[int] = (1, 1, 1)
    threads: Threads | None = None
    """Those of a GPU that are running, if any."""
    lockstep: Callable[[Op, Step], Step] | None = None
    """While blocks run for all those threads at once, what turns an op's step into one that does so."""
    depth: int = 0
    packed: PackedBindings = field(default_factory=PackedBindings)
    watch: Watch = field(default_factory=active_watch)


class Frame(dict[Value, Any]):
    """The values of one running function."""

    __slots__ = ("context", "positions")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.positions: Sequence[Any] = ()
        """The position in each loop of the structured op whose body is running."""


Step = Callable[[Frame], None]


class Routine:
    """A prepared block. `ops` and `yielded` stand in for the block's own, so as to run a part of it."""

    __slots__ = ("_arguments", "_lockstep", "_steps", "_yielded")

    def __init__(self, block: Block, ops: Sequence[Op] | None = None, yielded: Sequence[Value] | None = None) -> None:
        ops = block.without_terminator() if ops is None else ops
        self._arguments = list(block.arguments)
        self._yielded = list(block.terminator.operands if yielded is None else yielded)
        self._steps: list[tuple[Op, Step]] = []
        self._lockstep: list[tuple[Op, Step]] | None = None
        released = _last_uses(block, ops, self._yielded)
        for op in ops:
            self._steps.append((op, _prepare(op, self._kernel_of)))
            if op in released:
                self._steps.append((op, _release(released[op])))

    def _kernel_of(self, op: Op) -> Kernel:
        return kernel_of(op)

    def _steps_in(self, lockstep: Callable[[Op, Step], Step]) -> list[tuple[Op, Step]]:
        if self._lockstep is None:
            # An op's second step releases values, whatever they are.
            firsts = dict(reversed(self._steps))
            self._lockstep = [(op, lockstep(op, step) if step is firsts[op] else step) for op, step in self._steps]
        return self._lockstep

    def run(self, frame: Frame, arguments: Sequence[Any] = ()) -> list[Any]:
        """Runs the ops, and gives the values of the terminator's operands."""
        frame.update(zip(self._arguments, arguments, strict=True))
        frame.context.watch.spend(len(self._steps) or 1)
        lockstep = frame.context.lockstep
        steps = self._steps if lockstep is None else self._steps_in(lockstep)
        try:
            for op, step in steps:  # noqa: B007
                step(frame)
        except Trap as trap:
            raise RunError(op, op.error(str(trap))) from None
        except UnsupportedTypeError as error:
            raise op.error(str(error)) from None
        except MemoryError:
            raise op.error("can't allocate the memory that it needs") from None
        return [frame[value] for value in self._yielded]


def _last_uses(block: Block, ops: Sequence[Op], kept: Sequence[Value]) -> dict[Op, list[Value]]:
    """The tensors that are dead after each op of a function, so that a long program doesn't hold all of them."""
    released: dict[Op, list[Value]] = {}
    if block.parent_op is None or not block.parent_op.is_isolated:
        return released
    order: dict[Op | None, int] = {op: position for position, op in enumerate(ops)}
    for op in ops:
        for value in op.results:
            if isinstance(value.type, TensorType) and value not in kept:
                uses = [order.get(block.ancestor_of(user), len(ops)) for user in (op, *value.users)]
                if max(uses) < len(ops):
                    released.setdefault(ops[max(uses)], []).append(value)
    return released


def _release(values: Sequence[Value]) -> Step:
    def step(frame: Frame) -> None:
        for value in values:
            del frame[value]

    return step


def _prepare(op: Op, make_kernel: Callable[[Op], Kernel]) -> Step:
    meaning = meaning_of(op)
    try:
        kernel = make_kernel(op)
    except (Trap, UnsupportedTypeError) as error:
        raise op.error(str(error)) from None
    operands, results = list(op.operands), op.results
    if len(results) == 1 and not meaning.takes_frame:
        return _plain_step(kernel, operands, results[0])

    def step(frame: Frame) -> None:
        values = [frame[value] for value in operands]
        given = kernel(frame, *values) if meaning.takes_frame else kernel(*values)
        if len(results) == 1:
            frame[results[0]] = given
        elif results:
            frame.update(zip(results, given, strict=True))

    return step


def _plain_step(kernel: Callable[..., Any], operands: Sequence[Value], result: Value) -> Step:
    # Most ops that run are small, with one or two operands, and building a list would double their cost.
    first, last = (operands[0], operands[-1]) if operands else (result, result)

    def unary(frame: Frame) -> None:
        frame[result] = kernel(frame[first])

    def binary(frame: Frame) -> None:
        frame[result] = kernel(frame[first], frame[last])

    def general(frame: Frame) -> None:
        frame[result] = kernel(*map(frame.__getitem__, operands))

    return {1: unary, 2: binary}.get(len(operands), general)
