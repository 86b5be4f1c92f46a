"""Tells a dispatch that a size is a multiple of some number, as a batch times the positions of an image is.

It is a hint for the cost models. No result depends on it.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.integers.products import product_key
from tensorc.dialects.func import FuncOp
from tensorc.dialects.size_tracing import Traced
from tensorc.ir.attributes import DictAttr, spell
from tensorc.ir.operation import Value
from tensorc.ir.types import INDEX

_KEY = "tensorc.multiple_of"


def note_size_factors(callee: FuncOp, arguments: Sequence[Value]) -> None:
    """`arguments` are what its caller passes first."""
    factors = {at: product_key([value])[0] for at, value in enumerate(arguments) if value.type is INDEX}
    if noted := {at: DictAttr({_KEY: factor}) for at, factor in factors.items() if 1 < factor < 2**32}:
        callee.arg_attrs = tuple(noted.get(argument.index, DictAttr()) for argument in callee.body.arguments)


def size_factor(size: Traced) -> int:
    """1 for anything but an argument with the hint."""
    if not isinstance(size, Value) or size.defining_op or not isinstance(function := size.block.parent_op, FuncOp):
        return 1
    factor = function.argument_attributes(size.index).get(_KEY, 1)
    if type(factor) is not int or factor < 1:
        raise function.error(f"has {_KEY} = {spell(factor)}, but that must be a positive i64")
    return factor
