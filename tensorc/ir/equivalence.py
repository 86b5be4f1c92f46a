"""Structural comparison of ops, for merging equal ones."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from tensorc.ir.operation import Op, Value
from tensorc.ir.types import is_scalar


def structural_key(op: Op) -> Hashable:
    """A key that two ops share exactly when they have the same operands and do the same with them."""
    if op.regions:
        return _key(op, {})
    operands = tuple(op.operands)
    if op.is_commutative and id(operands[0]) > id(operands[1]):
        operands = operands[::-1]
    return _signature(op), operands


def kind_key(op: Op) -> Hashable:
    """A key that two ops share exactly when they do the same with operands of the same types."""
    return _signature(op), tuple([value.type for value in op.operands]), _regions_key(op, {})


def regions_key(op: Op) -> Hashable:
    """A key that two ops share exactly when their regions are the same, whatever else differs."""
    return _regions_key(op, {})


class Use(NamedTuple):
    user: Op
    position: int

    @property
    def value(self) -> Value:
        return self.user.operands[self.position]


def key_but_for_scalars(op: Op) -> tuple[Hashable, list[Use]]:
    """A key that two ops share exactly when their regions are the same but for the numbers of scalar constants.

    The uses of those constants come with it, in an order that is the same for both.
    """
    inner = [each for each in op.walk()[1:] if not _is_scalar_constant(each)]
    blocks = [block for each in (op, *inner) for region in each.regions for block in region.blocks]
    locals = [*blocks, *(x for block in blocks for x in block.arguments), *(x for each in inner for x in each.results)]
    numbers: dict[object, Hashable] = {local: number for number, local in enumerate(locals)}
    uses = [Use(each, at) for each in inner for at, x in enumerate(each.operands) if _is_scalar_constant(x.defining_op)]
    numbers.update((use.value, use.value.type) for use in uses)
    steps = [
        (_signature(each), *[numbers.get(used, used) for used in (each.parent, *each.operands, *each.successors)])
        for each in inner
    ]
    shapes = [len(region.blocks) for each in (op, *inner) for region in each.regions]
    return (tuple(steps), tuple(shapes), tuple([tuple(block.argument_types) for block in blocks])), uses


def _is_scalar_constant(op: Op | None) -> bool:
    return op is not None and op.name == "arith.constant" and is_scalar(op.result.type)


def _signature(op: Op) -> Hashable:
    return (
        op.name,
        frozenset(op.properties.items()) if op.properties else None,
        frozenset(op.attributes.items()) if op.attributes else None,
        tuple(op.segments or ()),
        *[result.type for result in op.results],
    )


def _key(op: Op, numbers: dict[object, int]) -> Hashable:
    operands = tuple([numbers.get(used, used) for used in (*op.operands, *op.successors)])
    return _signature(op), operands, _regions_key(op, numbers) if op.regions else None


def _regions_key(op: Op, numbers: dict[object, int]) -> Hashable:
    blocks = [block for region in op.regions for block in region.blocks]
    for block in blocks:
        for local in (block, *block.arguments, *(result for inner in block for result in inner.results)):
            numbers[local] = len(numbers)
    return (
        tuple(len(region.blocks) for region in op.regions),
        tuple((tuple(block.argument_types), tuple(_key(inner, numbers) for inner in block)) for block in blocks),
    )
