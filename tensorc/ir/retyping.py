"""Finds and changes the types in an op's values and attributes."""

from __future__ import annotations

from collections.abc import Callable

from tensorc.ir.attributes import Attribute, DenseElements, DictAttr
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import FunctionType, Type


def values_on(op: Op) -> list[Value]:
    arguments = (value for region in op.regions for block in region.blocks for value in block.arguments)
    return [*op.operands, *op.results, *arguments]


def types_on(op: Op) -> list[Type]:
    """Those of the op's attributes and values, without what its regions hold."""
    types: list[Type] = []

    def collect(type: Type) -> Type:
        types.append(type)
        return type

    _map_types((*op.properties.values(), *op.attributes.values()), collect)
    return types + [value.type for value in values_on(op)]


def retype(op: Op, change: Callable[[Type], Type]) -> None:
    """Changes each of `types_on(op)`. Other ops share its values, so `change` must leave its own results alone."""
    for value in values_on(op):
        value.type = change(value.type)
    for entries in (op.properties, op.attributes):
        for name, attribute in list(entries.items()):
            entries[name] = _map_types(attribute, change)


def _map_types(attribute: Attribute, change: Callable[[Type], Type]) -> Attribute:
    if isinstance(attribute, FunctionType):
        return FunctionType(map(change, attribute.inputs), map(change, attribute.results))
    if isinstance(attribute, Type):
        return change(attribute)
    if isinstance(attribute, DenseElements):
        return attribute if (type := change(attribute.type)) is attribute.type else attribute.with_type(type)
    if isinstance(attribute, DictAttr):
        return DictAttr({name: _map_types(item, change) for name, item in attribute.items()})
    return tuple(_map_types(item, change) for item in attribute) if attribute.__class__ is tuple else attribute
