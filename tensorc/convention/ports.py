"""What a front end records in the IR about a model: where it came from, and how its inputs and outputs look."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.ir.attributes import UNIT, Attribute, DictAttr
from tensorc.ir.types import IntegerType, Type, is_scalar

FRONT_END_KEY = "tensorc.front_end"
"""On a module: `"onnx"` or `"torch"`."""
NAME_KEY = "tensorc.name"
"""On an argument or a result: the name that a caller knows it by."""
UNSIGNED_KEY = "tensorc.unsigned"
"""On an argument or a result of signless integers: a caller sees them as unsigned."""


def port_attributes(name: str | None, is_unsigned: bool) -> DictAttr:
    entries: dict[str, Attribute] = {NAME_KEY: name} if name else {}
    return DictAttr(entries | {UNSIGNED_KEY: UNIT} if is_unsigned else entries)


def port_name(dictionaries: Sequence[DictAttr], index: int) -> str | None:
    name = dictionaries[index].get(NAME_KEY) if dictionaries else None
    return name if isinstance(name, str) and name else None


def port_type(dictionaries: Sequence[DictAttr], index: int, type: Type) -> Type:
    """`type` as a caller sees it."""
    if not (dictionaries and UNSIGNED_KEY in dictionaries[index] and isinstance(type.element, IntegerType)):
        return type
    unsigned = IntegerType(type.element.width, "ui")
    return unsigned if is_scalar(type) else type.with_element(unsigned)
