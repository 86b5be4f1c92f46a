"""Structural comparison of ops, for merging equal ones."""

from __future__ import annotations

from collections.abc import Hashable

from tensorc.ir.operation import Op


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
