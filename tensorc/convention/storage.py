"""Finds the arguments that are storage for a tensor, through `hal.tensor.alias` or `iree.abi.output`."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.iree.hal import STORAGE_TYPES, TensorAliasOp, TensorImportOp, storage_type
from tensorc.ir.attributes import IntegerAttr, spell
from tensorc.ir.operation import Value
from tensorc.ir.types import TensorType, Type

OUTPUT_KEY = "iree.abi.output"
"""On an argument: the position of the result that a call from outside also writes to it."""


class Contents(NamedTuple):
    type: Type
    """That of what a buffer holds, or any other argument's own."""
    is_storage: bool
    is_room: bool
    """Whether the function only writes to it, and never asks for its shape."""


def stored_results(function: FunctionLike) -> dict[int, int]:
    """For the position of each argument with `iree.abi.output`, that of its result."""
    # A stub is the wrapper that IREE has made for such a function, and does the writing itself.
    if not function.is_public or "iree.abi.stub" in function.attributes:
        return {}
    stored, type = {}, function.function_type
    for position, entries in enumerate(function.arg_attrs):
        if (given := entries.get(OUTPUT_KEY)) is None:
            continue
        result, storage = given.value if isinstance(given, IntegerAttr) else given, type.inputs[position]
        subject = f"has {OUTPUT_KEY} = {spell(given)} on argument {position}"
        if not (isinstance(result, int) and 0 <= result < len(type.results)):
            raise function.error(f"{subject}, but there is no such result")
        if not isinstance(type.results[result], TensorType):
            raise function.error(f"{subject}, but that result is {type.results[result]}, and not a tensor")
        if not (storage in STORAGE_TYPES or isinstance(storage, TensorType)):
            raise function.error(f"{subject}, but that is {storage}, and not a tensor, a buffer or a buffer view")
        stored[position] = result
    return stored


def contents_of(argument: Value, result: Type | None = None) -> Contents:
    """`result` is the type of the result that is stored in it, if any."""
    if argument.type not in STORAGE_TYPES:
        return Contents(argument.type, result is not None, False)
    imports, written, is_examined = list[Type](), [result] if result else [], False
    seen, pending = {argument}, [argument]
    while pending:
        for user, position in pending.pop().uses:
            if isinstance(user, TensorAliasOp):
                written.append(user.source.type)
            elif isinstance(user, CallLike) and not (callee := user.function).is_declaration:
                passed = callee.body.arguments[position]
                pending += [] if passed in seen else [passed]
                seen.add(passed)
            else:
                is_examined = True
                imports += [user.encoding] if isinstance(user, TensorImportOp) else []
    held = imports[0] if imports else storage_type(written) if written else argument.type
    return Contents(held, bool(written), bool(written) and not is_examined)
