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
NARROW_KEY = "tensorc.narrow"
"""On a result of 2- or 4-bit integers: a caller gets them in the dtype that `ml_dtypes` has, and not in 8 bits."""
NARROW_WIDTHS = (2, 4)


def port_attributes(name: str | None, is_unsigned: bool, is_narrow: bool = False) -> DictAttr:
    entries: dict[str, Attribute] = {NAME_KEY: name} if name else {}
    flags = {UNSIGNED_KEY: is_unsigned, NARROW_KEY: is_narrow}
    return DictAttr(entries | {key: UNIT for key, is_set in flags.items() if is_set})


def is_narrow_port(dictionaries: Sequence[DictAttr], index: int, type: Type) -> bool:
    is_marked = bool(dictionaries) and NARROW_KEY in dictionaries[index]
    return is_marked and isinstance(type.element, IntegerType) and type.element.width in NARROW_WIDTHS


def port_name(dictionaries: Sequence[DictAttr], index: int) -> str | None:
    name = dictionaries[index].get(NAME_KEY) if dictionaries else None
    return name if isinstance(name, str) and name else None


def port_type(dictionaries: Sequence[DictAttr], index: int, type: Type) -> Type:
    """`type` as a caller sees it."""
    if not (dictionaries and UNSIGNED_KEY in dictionaries[index] and isinstance(type.element, IntegerType)):
        return type
    unsigned = IntegerType(type.element.width, "ui")
    return unsigned if is_scalar(type) else type.with_element(unsigned)
