"""Single elements and sizes, with Python's operators. A Python number takes the dtype of the other operand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

import numpy as np

from tensorc.dialects import arith, math
from tensorc.dialects import complex as complex_ops
from tensorc.dialects.linalg.scalars import cast_op, convert
from tensorc.dialects.sizes import DimLike
from tensorc.frontends.arrays.dtypes import (
    BOOL,
    F32,
    I32,
    I64,
    DType,
    is_complex,
    is_float,
    is_integer,
    is_unsigned,
    signless,
)
from tensorc.frontends.arrays.errors import BuildError, NotConstantError
from tensorc.frontends.arrays.graph import Graph
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, ComplexType, Type, to_unsigned

Number = int | float | complex
Other = TypeVar("Other")
OpMaker = Callable[..., Op] | None


class Operators(Generic[Other]):
    """`//` and `%` round down, as Python's do. `/` takes no integers. On truth values `+` is or and `*` is and."""

    __slots__ = ()
    __array_ufunc__ = None
    __hash__ = None  # type: ignore[assignment]

    def _apply(self, function: Callable[..., Scalar], *operands: Any) -> Self:
        raise NotImplementedError

    def astype(self, dtype: DType) -> Self:
        """Converts as C does. Any number but 0 is true, and a complex one gives its real part."""
        return self._apply(lambda x: cast(x, dtype), self)

    def __add__(self, other: Other) -> Self:
        return self._apply(add, self, other)

    def __radd__(self, other: Other) -> Self:
        return self._apply(add, other, self)

    def __sub__(self, other: Other) -> Self:
        return self._apply(subtract, self, other)

    def __rsub__(self, other: Other) -> Self:
        return self._apply(subtract, other, self)

    def __mul__(self, other: Other) -> Self:
        return self._apply(multiply, self, other)

    def __rmul__(self, other: Other) -> Self:
        return self._apply(multiply, other, self)

    def __truediv__(self, other: Other) -> Self:
        return self._apply(divide, self, other)

    def __rtruediv__(self, other: Other) -> Self:
        return self._apply(divide, other, self)

    def __floordiv__(self, other: Other) -> Self:
        return self._apply(floor_divide, self, other)

    def __rfloordiv__(self, other: Other) -> Self:
        return self._apply(floor_divide, other, self)

    def __mod__(self, other: Other) -> Self:
        return self._apply(modulo, self, other)

    def __rmod__(self, other: Other) -> Self:
        return self._apply(modulo, other, self)

    def __pow__(self, other: Other) -> Self:
        return self._apply(power, self, other)

    def __rpow__(self, other: Other) -> Self:
        return self._apply(power, other, self)

    def __and__(self, other: Other) -> Self:
        return self._apply(bitwise_and, self, other)

    __rand__ = __and__

    def __or__(self, other: Other) -> Self:
        return self._apply(bitwise_or, self, other)

    __ror__ = __or__

    def __xor__(self, other: Other) -> Self:
        return self._apply(bitwise_xor, self, other)

    __rxor__ = __xor__

    def __lshift__(self, other: Other) -> Self:
        return self._apply(shift_left, self, other)

    def __rlshift__(self, other: Other) -> Self:
        return self._apply(shift_left, other, self)

    def __rshift__(self, other: Other) -> Self:
        return self._apply(shift_right, self, other)

    def __neg__(self) -> Self:
        return self._apply(lambda x: negative(x) if is_float(x.dtype) or is_complex(x.dtype) else 0 - x, self)

    def __invert__(self) -> Self:
        return self._apply(lambda x: x ^ -1, self)

    def __abs__(self) -> Self:
        return self._apply(lambda x: x if is_unsigned(x.dtype) else absolute(x), self)

    def __eq__(self, other: Other) -> Self:  # type: ignore[override]
        return self._apply(lambda a, b: compare("eq", a, b), self, other)

    def __ne__(self, other: Other) -> Self:  # type: ignore[override]
        return self._apply(lambda a, b: compare("ne", a, b), self, other)

    def __lt__(self, other: Other) -> Self:
        return self._apply(lambda a, b: compare("lt", a, b), self, other)

    def __le__(self, other: Other) -> Self:
        return self._apply(lambda a, b: compare("le", a, b), self, other)

    def __gt__(self, other: Other) -> Self:
        return self._apply(lambda a, b: compare("gt", a, b), self, other)

    def __ge__(self, other: Other) -> Self:
        return self._apply(lambda a, b: compare("ge", a, b), self, other)


class Scalar(Operators["Scalar | Number"]):
    """One number. Sizes and positions have the dtype `I64`, and their values the type `index`.

    `if`, `int` and `range` take a scalar that is a constant, and refuse any other with a `NotConstantError`.
    """

    __slots__ = ("dtype", "graph", "value")

    def __init__(self, graph: Graph, value: Value, dtype: DType | None = None) -> None:
        self.graph = graph
        self.dtype = dtype or (I64 if value.type is INDEX else value.type)
        is_size = value.type is I64 and self.dtype is I64 and not graph.varies(value) and not _is_constant(value)
        self.value: Value = graph.simplified(arith.IndexCastOp(value, INDEX)) if is_size else value

    @property
    def number(self) -> Any:
        """The Python number of a real constant, and otherwise None."""
        number = arith.constant_scalar(self.value)
        if isinstance(number, int) and is_unsigned(self.dtype):
            return bool(number) if self.dtype is BOOL else to_unsigned(number, self.dtype.width)
        return number

    def typed(self, type: Type) -> Value:
        """The value as an `index` or as an `i64`, where it could be either."""
        if self.value.type is type:
            return self.value
        if _is_constant(self.value):
            return arith.constant(self.graph, self.number, type)
        return self.graph.emit(arith.IndexCastOp(self.value, type))

    @property
    def element(self) -> Value:
        """The value as a tensor holds it."""
        return self.typed(signless(self.dtype))

    def _apply(self, function: Callable[..., Scalar], *operands: Any) -> Any:
        is_ours = all(isinstance(operand, (Scalar, int, float, complex, np.generic)) for operand in operands)
        return function(*operands) if is_ours else NotImplemented

    def _known(self, what: str) -> Any:
        if (number := self.number) is None:
            raise NotConstantError(f"{what} must be a constant here, but is only known at run time")
        return number

    def __bool__(self) -> bool:
        return bool(self._known("a condition"))

    def __index__(self) -> int:
        return int(self._known("a size or an integer"))

    def __float__(self) -> float:
        return float(self._known("a number"))

    def __repr__(self) -> str:
        return "?" if self.number is None else str(self.number)


def _is_constant(value: Value) -> bool:
    return value.defined_by(arith.ConstantOp) is not None


def scalar(graph: Graph, number: Scalar | Number, dtype: DType) -> Scalar:
    """A Python number, rounded or wrapped to fit. A scalar is converted."""
    if isinstance(number, Scalar):
        return cast(number, dtype)
    if isinstance(dtype, ComplexType):
        return Scalar(graph, graph.emit(complex_ops.ConstantOp(complex(number), dtype)))
    if not is_float(dtype) and dtype is not BOOL and not np.isfinite(float(number.real)):
        raise BuildError(f"{number} is no value of {dtype}")
    is_true = dtype is BOOL and bool(number)
    return Scalar(graph, arith.constant(graph, 1 if is_true else number, signless(dtype)), dtype)


def _alike(*operands: Scalar | Number) -> tuple[Scalar, list[Value]]:
    """One of the scalars, and the values of all operands in one type."""
    scalars = [operand for operand in operands if isinstance(operand, Scalar)]
    first = scalars[0]
    if other := next((each.dtype for each in scalars if each.dtype is not first.dtype), None):
        raise BuildError(f"the operands must have one element type, but have {first.dtype} and {other}")
    is_whole = not is_float(first.dtype) and not is_complex(first.dtype)
    if is_whole and any(isinstance(operand, (float, np.floating)) for operand in operands):
        raise BuildError(f"the operation needs floats, but has {first.dtype}")
    type = INDEX if any(each.value.type is INDEX for each in scalars) else signless(first.dtype)
    return first, [scalar(first.graph, operand, first.dtype).typed(type) for operand in operands]


@dataclass(frozen=True)
class Primitive:
    """A function of scalars of one dtype, as the op that computes it on each class of dtype."""

    name: str
    on_floats: OpMaker = None
    on_signed: OpMaker = None
    on_unsigned: OpMaker = None
    on_bools: OpMaker = None
    on_complex: OpMaker = None

    def __call__(self, *operands: Scalar | Number) -> Scalar:
        first, values = _alike(*operands)
        dtype = first.dtype
        if is_integer(dtype):
            make = self.on_unsigned if is_unsigned(dtype) else self.on_signed
        else:
            make = self.on_floats if is_float(dtype) else self.on_complex if is_complex(dtype) else self.on_bools
        if make is None:
            raise BuildError(f"there is no {self.name} of {dtype}")
        value = first.graph.simplified(make(*values))
        return Scalar(first.graph, value, dtype if value.type is values[0].type else None)


add = Primitive("sum", arith.AddFOp, arith.AddIOp, arith.AddIOp, arith.OrIOp, complex_ops.AddOp)
subtract = Primitive("difference", arith.SubFOp, arith.SubIOp, arith.SubIOp, None, complex_ops.SubOp)
multiply = Primitive("product", arith.MulFOp, arith.MulIOp, arith.MulIOp, arith.AndIOp, complex_ops.MulOp)
divide = Primitive("exact quotient", arith.DivFOp, on_complex=complex_ops.DivOp)
truncated_quotient = Primitive("quotient", None, arith.DivSIOp, arith.DivUIOp)
truncated_remainder = Primitive("remainder", arith.RemFOp, arith.RemSIOp, arith.RemUIOp)
power = Primitive("power", math.PowFOp, math.IPowIOp, math.IPowIOp, None, complex_ops.PowOp)
negative = Primitive("negative", arith.NegFOp, on_complex=complex_ops.NegOp)
absolute = Primitive("magnitude", math.AbsFOp, math.AbsIOp, on_complex=complex_ops.AbsOp)
greater_of = Primitive("maximum", arith.MaximumFOp, arith.MaxSIOp, arith.MaxUIOp, arith.OrIOp)
lesser_of = Primitive("minimum", arith.MinimumFOp, arith.MinSIOp, arith.MinUIOp, arith.AndIOp)
bitwise_and = Primitive("bitwise and", None, arith.AndIOp, arith.AndIOp, arith.AndIOp)
bitwise_or = Primitive("bitwise or", None, arith.OrIOp, arith.OrIOp, arith.OrIOp)
bitwise_xor = Primitive("bitwise xor", None, arith.XOrIOp, arith.XOrIOp, arith.XOrIOp)
shift_left = Primitive("shift", None, arith.ShLIOp, arith.ShLIOp)
shift_right = Primitive("shift", None, arith.ShRSIOp, arith.ShRUIOp)
round_down = Primitive("floor", math.FloorOp)
with_sign = Primitive("sign", math.CopySignOp)
_floored_quotient = Primitive("quotient", None, arith.FloorDivSIOp, arith.DivUIOp)


def _operands(*operands: Scalar | Number) -> list[Scalar]:
    first, values = _alike(*operands)
    return [Scalar(first.graph, value, first.dtype) for value in values]


def floor_divide(lhs: Scalar | Number, rhs: Scalar | Number) -> Scalar:
    a, b = _operands(lhs, rhs)
    if not is_float(a.dtype):
        return _floored_quotient(a, b)
    # The rounded quotient may be whole where the true one is just below, so the exact remainder decides.
    rest = truncated_remainder(a, b)
    quotient = (a - rest) / b
    quotient = select(_signs_differ(rest, b), quotient - 1, quotient)
    whole = round_down(quotient)
    whole = select(quotient - whole > 0.5, whole + 1, whole)
    return select(b == 0, a / b, select(quotient == 0, with_sign(0, a / b), whole))


def modulo(lhs: Scalar | Number, rhs: Scalar | Number) -> Scalar:
    a, b = _operands(lhs, rhs)
    rest = truncated_remainder(a, b)
    return rest if is_unsigned(a.dtype) else select(_signs_differ(rest, b), rest + b, rest)


def _signs_differ(rest: Scalar, divisor: Scalar) -> Scalar:
    return ((rest < 0) & (divisor > 0)) | ((rest > 0) & (divisor < 0))


def compare(relation: str, lhs: Scalar | Number, rhs: Scalar | Number) -> Scalar:
    first, values = _alike(lhs, rhs)
    op: Op
    if is_float(first.dtype):
        op = arith.CmpFOp("une" if relation == "ne" else f"o{relation}", *values)
    elif not is_complex(first.dtype):
        sign = "" if relation in ("eq", "ne") else "u" if is_unsigned(first.dtype) else "s"
        op = arith.CmpIOp(sign + relation, *values)
    elif relation in ("eq", "ne"):
        op = (complex_ops.EqualOp if relation == "eq" else complex_ops.NotEqualOp)(*values)
    else:
        raise BuildError("complex numbers have no order")
    return Scalar(first.graph, first.graph.simplified(op))


def select(condition: Scalar | Number, chosen: Scalar | Number, other: Scalar | Number) -> Scalar:
    """Two Python numbers give an `I64`."""
    if not isinstance(condition, Scalar):
        return _operands(chosen, other)[0 if condition else 1]
    if condition.dtype is not BOOL:
        raise BuildError(f"a condition must be a truth value, but has the type {condition.dtype}")
    if not isinstance(chosen, Scalar) and not isinstance(other, Scalar):
        chosen = scalar(condition.graph, chosen, I64)
    first, values = _alike(chosen, other)
    return Scalar(first.graph, first.graph.simplified(arith.SelectOp(condition.value, *values)), first.dtype)


def cast(x: Scalar, dtype: DType) -> Scalar:
    graph = x.graph
    if dtype is x.dtype:
        return x
    if dtype is BOOL:
        return x != 0
    if is_complex(x.dtype) and not is_complex(dtype):
        return cast(Scalar(graph, graph.emit(complex_ops.ReOp(x.value))), dtype)
    if is_complex(dtype):
        return Scalar(graph, convert(graph, x.element, dtype, is_unsigned(x.dtype)))
    if signless(dtype) is signless(x.dtype):
        return Scalar(graph, x.element, dtype)
    if is_float(dtype) and is_float(x.dtype) and dtype.width == x.dtype.width:
        return cast(cast(x, F32), dtype)
    if dtype is I32 and x.value.defined_by(DimLike):
        # Some exporters compute shapes in 32 bits. Unless a size is known to fit, nothing about it survives that.
        graph.check((x < 1 << 31).value, "a size doesn't fit in 32 bits")
    make = cast_op(signless(x.dtype), signless(dtype), is_unsigned(dtype if is_float(x.dtype) else x.dtype))
    return Scalar(graph, graph.simplified(make(x.element, signless(dtype))), dtype)
