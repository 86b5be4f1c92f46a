"""The types of a script's values. Each stands for a list: of payload ops, of payload values, or of attributes."""

from __future__ import annotations

import re

from tensorc.ir.fields import Constraint
from tensorc.ir.types import Type

_OPS = re.compile(r'!transform\.(?:any_op|op<"(.*)">|normalized_op<.*>)|!pdl\.operation')
_PARAMS = re.compile(r"!transform\.(?:any_param|type|affine_map|param<([su]?i\d+)>)")


def holds_ops(type: Type) -> bool:
    return bool(_OPS.fullmatch(type.text))


def holds_values(type: Type) -> bool:
    return type.text == "!transform.any_value"


def holds_params(type: Type) -> bool:
    return bool(_PARAMS.fullmatch(type.text))


def required_name(type: Type) -> str | None:
    """The `scf.for` of `!transform.op<"scf.for">`."""
    found = _OPS.fullmatch(type.text)
    return found[1] if found else None


def required_integer(type: Type) -> str | None:
    """The `i64` of `!transform.param<i64>`."""
    found = _PARAMS.fullmatch(type.text)
    return found[1] if found else None


def are_alike(first: Type, second: Type) -> bool:
    return all(holds(first) == holds(second) for holds in (holds_ops, holds_values, holds_params))


OPS = Constraint("a handle to ops, such as !transform.any_op", holds_ops)
VALUES = Constraint("a handle to values, !transform.any_value", holds_values)
PARAMS = Constraint("a parameter, such as !transform.param<i64>", holds_params)
OPS_OR_PARAMS = Constraint("a handle to ops, or a parameter", lambda type: holds_ops(type) or holds_params(type))
HANDLE = Constraint("a handle or parameter", lambda type: OPS_OR_PARAMS.accepts(type) or holds_values(type))


def ops_named(name: str) -> Constraint:
    return Constraint(f'!transform.op<"{name}">', lambda type: required_name(type) == name)
