"""Casts and arithmetic that pick their op from the operands' type, for building the bodies of structured ops."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tensorc.dialects import arith, complex, math
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, I1, I64, INDEX, ComplexType, FloatType, Type, is_integer, is_scalar, spell_types


class BodyTypeError(ValueError):
    """A body can't be built for these element types. The message follows an op's name."""


class _Function(NamedTuple):
    """The op that computes a function on each class of type, or None where it isn't defined."""

    on_floats: Callable[..., Op] | None
    on_integers: Callable[..., Op] | None = None
    on_complex: Callable[..., Op] | None = None


_UNARY = {
    "exp": _Function(math.ExpOp, None, complex.ExpOp),
    "log": _Function(math.LogOp, None, complex.LogOp),
    "abs": _Function(math.AbsFOp, math.AbsIOp),
    "ceil": _Function(math.CeilOp),
    "floor": _Function(math.FloorOp),
    "negf": _Function(arith.NegFOp, None, complex.NegOp),
    "round": _Function(math.RoundOp),
    "sqrt": _Function(math.SqrtOp, None, complex.SqrtOp),
    "rsqrt": _Function(math.RsqrtOp, None, complex.RsqrtOp),
    "tanh": _Function(math.TanhOp, None, complex.TanhOp),
    "erf": _Function(math.ErfOp),
    "sin": _Function(math.SinOp, None, complex.SinOp),
    "cos": _Function(math.CosOp, None, complex.CosOp),
    "tan": _Function(math.TanOp, None, complex.TanOp),
    "acos": _Function(math.AcosOp),
    "acosh": _Function(math.AcoshOp),
    "asin": _Function(math.AsinOp),
    "asinh": _Function(math.AsinhOp),
    "atan": _Function(math.AtanOp),
    "atanh": _Function(math.AtanhOp),
    "log10": _Function(math.Log10Op),
    "log1p": _Function(math.Log1pOp, None, complex.Log1pOp),
    "log2": _Function(math.Log2Op),
}
_BINARY = {
    "add": _Function(arith.AddFOp, arith.AddIOp, complex.AddOp),
    "sub": _Function(arith.SubFOp, arith.SubIOp, complex.SubOp),
    "mul": _Function(arith.MulFOp, arith.MulIOp, complex.MulOp),
    "div": _Function(arith.DivFOp, arith.DivSIOp, complex.DivOp),
    "div_unsigned": _Function(None, arith.DivUIOp),
    "max_signed": _Function(arith.MaximumFOp, arith.MaxSIOp),
    "min_signed": _Function(arith.MinimumFOp, arith.MinSIOp),
    "max_unsigned": _Function(arith.MaximumFOp, arith.MaxUIOp),
    "min_unsigned": _Function(arith.MinimumFOp, arith.MinUIOp),
    "powf": _Function(math.PowFOp, None, complex.PowOp),
}
_ON_BOOLS: dict[str, Callable[..., Op]] = {"add": arith.OrIOp, "mul": arith.AndIOp}

ARITIES = dict.fromkeys([*_UNARY, "reciprocal", "square"], 1) | dict.fromkeys(_BINARY, 2) | {"select": 3}
"""The functions that `compute` knows, under MLIR's names, and how many operands each takes."""


def compute(builder: Builder, function: str, *operands: Value) -> Value:
    """Applies a function of `ARITIES` to scalars of one type. On i1, `add` is or and `mul` is and."""
    type = operands[-1].type
    types = [value.type for value in operands]
    expected = [I1, type, type] if function == "select" else [type] * len(operands)
    if types != expected:
        raise BodyTypeError(f"applies {function} to ({spell_types(types)}), but needs ({spell_types(expected)})")
    if function == "select":
        return builder.insert(arith.SelectOp(*operands)).result
    if function == "square":
        return compute(builder, "mul", *operands, *operands)
    if function == "reciprocal" and isinstance(type, FloatType):
        return compute(builder, "div", arith.constant(builder, 1, type), *operands)
    make = _op_for(function, type)
    if make is None:
        raise BodyTypeError(f"applies {function} to {type}, which has no such function")
    return builder.insert(make(*operands)).result


def _op_for(function: str, type: Type) -> Callable[..., Op] | None:
    if type is I1 and function in _ON_BOOLS:
        return _ON_BOOLS[function]
    ops = _UNARY.get(function) or _BINARY.get(function)
    if ops is None or not is_scalar(type):
        return None
    return ops.on_complex if isinstance(type, ComplexType) else ops.on_integers if is_integer(type) else ops.on_floats


def convert(builder: Builder, value: Value, type: Type, unsigned: bool = False) -> Value:
    """Casts a scalar to `type`, keeping its value where that fits. `unsigned` is how integers read, on both sides."""
    source = value.type
    if source is type:
        return value
    if not is_scalar(source) or (isinstance(source, ComplexType) and not isinstance(type, ComplexType)):
        raise BodyTypeError(f"can't cast {source} to {type}")
    if isinstance(type, ComplexType):
        return _convert_to_complex(builder, value, type.part, unsigned)
    if INDEX in (source, type) and not (is_integer(source) and is_integer(type)):
        return convert(builder, convert(builder, value, I64, unsigned), type, unsigned)
    if isinstance(source, FloatType) and isinstance(type, FloatType) and source.width == type.width:
        return convert(builder, convert(builder, value, F32), type)
    return builder.insert(cast_op(source, type, unsigned)(value, type)).output


def cast_op(source: Type, target: Type, unsigned: bool) -> type[arith.CastOp]:
    widens = source.width < target.width
    if INDEX in (source, target):
        return arith.IndexCastUIOp if unsigned else arith.IndexCastOp
    if is_integer(source) and is_integer(target):
        return (arith.ExtUIOp if unsigned else arith.ExtSIOp) if widens else arith.TruncIOp
    if is_integer(source):
        return arith.UIToFPOp if unsigned else arith.SIToFPOp
    if is_integer(target):
        return arith.FPToUIOp if unsigned else arith.FPToSIOp
    return arith.ExtFOp if widens else arith.TruncFOp


def _convert_to_complex(builder: Builder, value: Value, part: Type, unsigned: bool) -> Value:
    if isinstance(value.type, ComplexType):
        parts = [convert(builder, builder.insert(kind(value)).result, part) for kind in (complex.ReOp, complex.ImOp)]
    else:
        parts = [convert(builder, value, part, unsigned), arith.constant(builder, 0, part)]
    return builder.insert(complex.CreateOp(*parts)).result
