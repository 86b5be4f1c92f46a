"""What a function's attributes, and the ops that launch it, say about the threads that run it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree import executable
from tensorc.dialects.iree.hints import DispatchConfigOp
from tensorc.dialects.iree.interface import GRID_RANK
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, IntegerAttr, OpaqueAttr
from tensorc.ir.operation import Op

_TRANSLATED = re.compile(r"\b(workgroup_size|subgroup_size) = \[?(\d[\d, ]*)")


def launchers_of(function: FunctionLike) -> Iterator[Op]:
    """The ops that say how a function is launched. IREE fills in the configuration first, and the export last."""
    module, name = function.parent_op, function.sym_name
    for op in module.children() if module else ():
        if isinstance(op, DispatchConfigOp) and op.function_ref == name:
            yield op
    for op in module.parent_op.children() if module and module.parent_op else ():
        if isinstance(op, executable.ExportLike) and op.sym_name == name:
            yield op


def _numbers(attribute: Attribute) -> tuple[int, ...]:
    try:
        return kinds.INTS.decode((attribute,) if isinstance(attribute, (int, IntegerAttr)) else attribute)
    except kinds.WrongKindError:
        return ()


def _stated(function: FunctionLike, *keys: str) -> tuple[int, ...]:
    for op in (*launchers_of(function), function):
        given = op.attributes | op.properties
        if isinstance(info := given.get("translation_info"), OpaqueAttr):
            found = _TRANSLATED.findall(info.body or "")
            given = {key: tuple(map(int, re.findall(r"\d+", text))) for key, text in reversed(found)} | given
        for key in keys:
            if numbers := _numbers(given.get(key)):
                return numbers
    return ()


def stated_workgroup_size(function: FunctionLike) -> tuple[int, ...] | None:
    """Along x, y and z."""
    size = _stated(function, "workgroup_size", "known_block_size", "gpu.known_block_size")
    return (*size, 1, 1)[:GRID_RANK] if size else None


def stated_subgroup_size(function: FunctionLike) -> int | None:
    return next(iter(_stated(function, "subgroup_size")), None)
