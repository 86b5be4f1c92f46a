"""Elementwise arithmetic, comparisons, logic and math functions."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

Formula = Callable[..., ar.Scalar]


def _divide(a: ar.Scalar, b: ar.Scalar) -> ar.Scalar:
    return ar.trunc_divide(a, b) if ar.is_integer(a.dtype) else a / b


def _power(base: ar.Scalar, exponent: ar.Scalar) -> ar.Scalar:
    if ar.is_float(base.dtype):
        # Rounding an odd exponent to an even one would lose the sign.
        may_round = ar.is_integer(exponent.dtype) and (exponent.number is None or abs(exponent.number) > 1 << 24)
        working = ar.F64 if exponent.dtype is ar.F64 or may_round else ar.working_dtype(base.dtype)
    else:
        working = ar.F64 if ar.is_float(exponent.dtype) else ar.I64
    return (base.astype(working) ** exponent.astype(working)).astype(base.dtype)


def _logical(function: Formula) -> Formula:
    def call(*operands: ar.Scalar) -> ar.Scalar:
        if operands[0].dtype is not ar.BOOL:
            raise ar.BuildError(f"the operands must be truth values, but have the type {operands[0].dtype}")
        return function(*operands)

    return call


_BINARY: dict[str, Formula] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "Div": _divide,
    "Pow": _power,
    "Equal": operator.eq,
    "Less": operator.lt,
    "LessOrEqual": operator.le,
    "Greater": operator.gt,
    "GreaterOrEqual": operator.ge,
    "And": _logical(operator.and_),
    "Or": _logical(operator.or_),
    "Xor": _logical(operator.xor),
    "BitwiseAnd": operator.and_,
    "BitwiseOr": operator.or_,
    "BitwiseXor": operator.xor,
}
_UNARY: dict[str, Formula] = {
    "Abs": abs,
    "Neg": operator.neg,
    "Sign": ar.sign,
    "Not": _logical(operator.invert),
    "BitwiseNot": operator.invert,
    "Floor": ar.floor,
    "Ceil": ar.ceil,
    "Round": ar.round_even,
    "Reciprocal": lambda x: 1 / x,
    "Sqrt": ar.sqrt,
    "Exp": ar.exp,
    "Expm1": ar.expm1,
    "Log": ar.log,
    "Log1p": ar.log1p,
    "Erf": lambda x: ar.erf(x if ar.is_float(x.dtype) else x.astype(ar.F64)).astype(x.dtype),
    "Sin": ar.sin,
    "Cos": ar.cos,
    "Tan": ar.tan,
    "Asin": ar.asin,
    "Acos": ar.acos,
    "Atan": ar.atan,
    "Sinh": ar.sinh,
    "Cosh": ar.cosh,
    "Tanh": ar.tanh,
    "Asinh": ar.asinh,
    "Acosh": ar.acosh,
    "Atanh": ar.atanh,
    "IsNaN": ar.isnan,
}
_VARIADIC: dict[str, Formula] = {"Sum": operator.add, "Mean": operator.add, "Max": ar.maximum, "Min": ar.minimum}


@imports(*_UNARY)
def _unary(node: Node) -> ar.Array:
    return ar.elementwise(_UNARY[node.op], node.input(0))


@imports(*_BINARY)
def _binary(node: Node) -> ar.Array:
    a, b = node.inputs(2)
    # Before opset 7, the second operand could be lined up with any axis of the first.
    if node.version < 7 and node.flag("broadcast") and node.has("axis"):
        b = ar.unsqueeze(b, *range(b.rank, a.rank - ar.axis_of(node.integer("axis"), a.rank)))
    return ar.elementwise(_BINARY[node.op], a, b)


@imports(*_VARIADIC)
def _variadic(node: Node) -> ar.Array:
    def combine(*elements: ar.Scalar) -> ar.Scalar:
        result = reduce(_VARIADIC[node.op], elements)
        return result / len(elements) if node.op == "Mean" else result

    return ar.elementwise(ar.rounding_once(combine), *node.inputs())


@imports("Mod")
def _mod(node: Node) -> ar.Array:
    def floored(a: ar.Scalar, b: ar.Scalar) -> ar.Scalar:
        return ar.copysign(a % b, b) if ar.is_float(a.dtype) else a % b

    return ar.elementwise(ar.fmod if node.flag("fmod") else floored, *node.inputs(2))


@imports("BitShift")
def _bit_shift(node: Node) -> ar.Array:
    is_left = node.choice("direction", ("LEFT", "RIGHT")) == "LEFT"
    return ar.elementwise(operator.lshift if is_left else operator.rshift, *node.inputs(2))


@imports("IsInf")
def _is_inf(node: Node) -> ar.Array:
    negative, positive = node.flag("detect_negative"), node.flag("detect_positive")
    return ar.elementwise(lambda x: ar.isinf(x) & (((x < 0) & negative) | ((x > 0) & positive)), node.input(0))


@imports("Where")
def _where(node: Node) -> ar.Array:
    return ar.where(*node.inputs(3))


@imports("Clip")
def _clip(node: Node) -> ar.Array:
    if node.version < 11:
        low, high = node.number("min"), node.number("max")
    else:
        low, high = (None if bound is None else bound.item() for bound in (node.optional(1), node.optional(2)))
    # Only from opset 13 on does the op have a function, in which a bound that is left out does nothing.
    if node.version < 13 and ar.is_float(dtype := node.input(0).dtype):
        least, most = ar.finite_range(dtype)
        low, high = least if low is None else low, most if high is None else high

    def clip(x: ar.Scalar) -> ar.Scalar:
        x = x if low is None else ar.maximum(x, low)
        return x if high is None else ar.minimum(x, high)

    return ar.elementwise(clip, node.input(0))
