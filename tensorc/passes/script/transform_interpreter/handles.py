"""What each handle of a running script stands for, and which handles may no longer be used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tensorc.dialects import tensor
from tensorc.dialects.shaped import ReshapeLike
from tensorc.dialects.transform.handles import holds_ops, holds_params
from tensorc.ir.diagnostics import Location, error_at
from tensorc.ir.operation import Op, Value

Payload = list[Any]
"""Ops, values or attributes."""


class _Invalidation(NamedTuple):
    consumer: Op
    operand: int
    ancestor: Location | None
    nested: Location | None


class Handles:
    def __init__(self, root: Op) -> None:
        self._top = root.outermost
        self._payloads: dict[Value, Payload] = {}
        self._holders: dict[Op | Value, set[Value]] = {}
        self._invalid: dict[Value, _Invalidation] = {}

    def __getitem__(self, handle: Value) -> Payload:
        """An op that has been erased, with nothing like it in its place, drops out."""
        payload = self._payloads[handle]
        return list(payload) if holds_params(handle.type) else [each for each in payload if self.is_live(each)]

    def is_live(self, entity: Op | Value) -> bool:
        op = entity if isinstance(entity, Op) else entity.defining_op or entity.block.parent_op
        return op is not None and (op.parent is not None or op is self._top)

    def bind(self, handle: Value, payload: Sequence[Any]) -> None:
        self._invalid.pop(handle, None)
        if not holds_params(handle.type):
            for entity in self._payloads.get(handle, ()):
                self._holders.get(entity, set()).discard(handle)
            for entity in payload:
                self._holders.setdefault(entity, set()).add(handle)
        self._payloads[handle] = list(payload)

    def check_use(self, user: Op, handle: Value) -> None:
        if (cause := self._invalid.get(handle)) is None:
            return
        error = error_at(user.location, "uses a handle invalidated by a previously executed transform op")
        error.note(handle.location, f"handle to invalidated {'ops' if holds_ops(handle.type) else 'values'}")
        error.note(
            cause.consumer.location,
            f"invalidated by this transform op that consumes its operand #{cause.operand} and invalidates all handles"
            " to payload IR entities associated with this operand and entities nested in them",
        )
        if cause.ancestor and cause.nested:
            error.note(cause.ancestor, "ancestor payload op").note(cause.nested, "nested payload op")
        raise error

    def consume(self, consumer: Op, operand: int) -> None:
        """Invalidates the handles to the operand's payload and to all that it holds."""
        handle = consumer.operands[operand]
        for entity in () if holds_params(handle.type) else self[handle]:
            for inner in _entities_in(entity):
                for holder in self._holders.get(inner, ()):
                    self._invalid.setdefault(holder, _Invalidation(consumer, operand, entity.location, inner.location))
        if not holds_params(handle.type):
            self._invalid.setdefault(handle, _Invalidation(consumer, operand, None, None))

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        """A handle follows an op to another of the same name that gives its results."""
        if op in self._holders:
            successor = next((each for value in values for each in _producers(value) if each.name == op.name), None)
            if successor:
                self._move(op, successor)
        for old, new in zip(op.results, values, strict=False):
            self._move(old, new)

    def _move(self, old: Op | Value, new: Op | Value) -> None:
        for handle in self._holders.pop(old, ()):
            self._payloads[handle] = [new if each is old else each for each in self._payloads[handle]]
            self._holders.setdefault(new, set()).add(handle)


def _producers(value: Value) -> Iterator[Op]:
    while op := value.defining_op:
        yield op
        if not isinstance(op, (tensor.CastOp, ReshapeLike, tensor.InsertSliceOp)):
            return
        value = op.operands[0]


def _entities_in(entity: Op | Value) -> Iterator[Op | Value]:
    owner = entity if isinstance(entity, Op) else entity.defining_op
    if owner is None:
        yield entity
    for op in owner.walk() if owner else ():
        yield op
        yield from op.results
        yield from (argument for region in op.regions for block in region.blocks for argument in block.arguments)
