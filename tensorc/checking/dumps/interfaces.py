"""Brings two forms of a function to one way of being called, or says why they have none.

On its way to code generation a dispatch gets bindings for its tensors, shares bindings by offsets, splits its scalars
into 32-bit words, and loads those as push constants. The host code changes to match, and is out of scope. So across
such a step each form is rewritten to take its tensors and its whole scalars as arguments.
"""

from __future__ import annotations

from collections.abc import Iterator

from tensorc.checking.foreign.judge import is_called_alike
from tensorc.convention.functions import HANDLES, signature_of
from tensorc.dialects import arith
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.dialects.iree.executable import STREAM_BINDING, DispatchTieShapeOp, StreamSubspanOp
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp
from tensorc.dialects.iree.util import AssumeIntOp
from tensorc.ir.operation import Value
from tensorc.ir.types import FunctionType, is_scalar

_CASTS = (arith.ExtUIOp, arith.TruncIOp, arith.BitcastOp, arith.IndexCastOp, arith.IndexCastUIOp)
_SUBSPANS = (SubspanOp, StreamSubspanOp)


def is_rebound(old: FunctionLike, new: FunctionLike) -> bool:
    """Whether `new` gets the tensors of `old` through bindings, and in another way than `old` does."""
    has_bindings = any(isinstance(op, _SUBSPANS) for op in new.walk())
    return has_bindings and old.function_type.inputs != new.function_type.inputs


def why_not_comparable(old: FunctionLike, new: FunctionLike) -> str | None:
    before, after = signature_of(old), signature_of(new)
    if not is_called_alike(before, after):
        return "it now takes or gives other types"
    if after.bindings and not before.bindings:
        return "it now takes bindings"
    if not set(_encoded_bindings(old)) <= set(_encoded_bindings(new)):
        return "a binding with an encoding now has its real layout, which no earlier dump says"
    return None


def _encoded_bindings(function: FunctionLike) -> Iterator[tuple[int, int] | int]:
    for op in function.walk():
        if isinstance(op, _SUBSPANS) and op.output.type.encoding:
            yield op.slot if isinstance(op, SubspanOp) else op.binding.index


def unbind(function: FunctionLike, *, by_argument: bool) -> None:
    """Makes a dispatch take each tensor, and then each scalar that is more than an offset, as an argument.

    Tensors are in the order of their subspans, or with `by_argument`, of the arguments that those are views of.
    """
    body = function.body
    older = list(body.arguments)
    words = [value for value in older if is_scalar(value.type) and value.type not in (*HANDLES, STREAM_BINDING)]
    words += [op.output for op in sorted(function.find(ConstantLoadOp), key=lambda op: op.ordinal)]
    subspans = [op for op in function.walk() if isinstance(op, _SUBSPANS)]
    if by_argument:
        subspans.sort(key=lambda op: op.binding.index if isinstance(op, StreamSubspanOp) else op.binding)
    for value in older:
        if isinstance(value.type, DispatchTensorType) and value.is_used:
            value.replace_uses_with(body.add_argument(value.type))
    for op in subspans:
        if not isinstance(op.output.type, DispatchTensorType):
            raise op.error("is already a memref where the function's arguments change")
        op.replace_with(DispatchTieShapeOp([body.add_argument(op.output.type), op.dynamic_sizes], [op.output.type]))
    for promise in list(function.find(AssumeIntOp)):
        for value, result in zip(promise.values, promise.results, strict=True):
            result.replace_uses_with(value)
    _erase_dead_ops(function)
    for value in dict.fromkeys(_decoded(word) for word in words if word.is_used):
        value.replace_uses_with(body.add_argument(value.type))
    _erase_dead_ops(function)
    for value in reversed(older):
        body.erase_argument(value)
    function.function_type = FunctionType(body.argument_types, function.function_type.results)
    function.arg_attrs = ()


def _decoded(word: Value) -> Value:
    """The scalar that a word is a part of."""
    while word.has_one_use:
        (user,) = word.users
        is_high_half = isinstance(user, arith.ShLIOp) and arith.constant_int(user.rhs) == 32
        joins_halves = isinstance(user, arith.OrIOp) and user.rhs.defined_by(arith.ShLIOp) is not None
        if not (isinstance(user, _CASTS) or is_high_half or joins_halves):
            break
        word = user.result
    return word


def _erase_dead_ops(function: FunctionLike) -> None:
    for op in reversed(list(function.body)):
        if op.is_dead:
            op.erase()
