"""Follows a tensor back through the ops that update it, loops included."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tensorc.dialects import scf, tensor
from tensorc.dialects.sizes import shape_key
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType
from tensorc.transforms.bufferization.order import Branching

Loop = scf.ForOp | scf.WhileOp
Reshaping = tensor.CastOp | tensor.CollapseShapeOp | tensor.ExpandShapeOp
View = Reshaping | tensor.ExtractSliceOp


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, TensorType)


class Use(NamedTuple):
    op: Op
    position: int

    @property
    def value(self) -> Value:
        return self.op.operands[self.position]


def tensor_uses(op: Op) -> list[Use]:
    return [Use(op, position) for position, value in enumerate(op.operands) if is_tensor(value)]


class Slot(NamedTuple):
    """A tensor that goes round a loop. Each of `arguments` leaves its block through the matching one of `exits`."""

    init: Use
    arguments: tuple[Value, ...]
    exits: tuple[Use, ...]
    result: Value

    @property
    def is_unchanged(self) -> bool:
        return all(exit.value is argument for argument, exit in zip(self.arguments, self.exits, strict=True))


class Ties:
    def __init__(self) -> None:
        self._slots: dict[Op, list[Slot]] = {}

    def updated_slots(self, loop: Loop) -> list[Slot]:
        """The loop's tensors that each trip passes on as an updated version of what it got, so in the same shape."""
        if loop not in self._slots:
            found: dict[Use, Slot] = {}
            for slot in _candidates(loop):
                pairs = zip(slot.exits, slot.arguments, strict=True)
                if slot.init not in found and all(self._updates(exit.value, argument) for exit, argument in pairs):
                    found[slot.init] = slot
            self._slots[loop] = list(found.values())
        return self._slots[loop]

    def predecessor(self, value: Value) -> Use | None:
        """The operand that `value` is an updated or reshaped version of."""
        op = value.defining_op
        if op is None:
            return None
        if isinstance(op, Loop):
            return next((slot.init for slot in self.updated_slots(op) if slot.result is value), None)
        position = 0 if isinstance(op, Reshaping) else op.tied_operand(value)
        return None if position is None else Use(op, position)

    def _updates(self, value: Value, argument: Value) -> bool:
        pending, seen, is_reshaped = [value], {argument}, False
        while pending:
            version = pending.pop()
            if version in seen:
                continue
            seen.add(version)
            op = version.defining_op
            if op is None or not argument.block.ancestor_of(op):
                return False
            if isinstance(op, Branching):
                pending += [region.block.terminator.operands[version.index] for region in op.regions]
            elif use := self.predecessor(version):
                is_reshaped |= isinstance(op, (tensor.CollapseShapeOp, tensor.ExpandShapeOp))
                pending.append(use.value)
            else:
                return False
        return not is_reshaped or shape_key(value) == shape_key(argument)


def _candidates(loop: Loop) -> Iterator[Slot]:
    for init in tensor_uses(loop):
        if isinstance(loop, scf.ForOp):
            index = init.position - len(loop.operands) + len(loop.results)
            yield Slot(init, (loop.iter_args[index],), (Use(loop.body.terminator, index),), loop.results[index])
            continue
        for result in loop.results:
            if result.type is init.value.type:
                arguments = loop.before.arguments[init.position], loop.after.arguments[result.index]
                exits = Use(loop.before.terminator, 1 + result.index), Use(loop.after.terminator, init.position)
                # The second block's test comes first, as it rules out all results but one.
                yield Slot(init, arguments[::-1], exits[::-1], result)
