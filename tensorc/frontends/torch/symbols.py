"""PyTorch's symbolic sizes and numbers, as scalars of the graph."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import torch

from tensorc.frontends import arrays as ar

Expression = Any
"""Of SymPy, which comes with PyTorch."""
SYMBOLIC = (torch.SymInt, torch.SymFloat, torch.SymBool)


def _chained(function: Callable[..., ar.Scalar]) -> Callable[..., ar.Scalar]:
    """Takes any number of operands, and computes in f64 if one of them is a float."""

    def call(*operands: ar.Scalar) -> ar.Scalar:
        has_floats = any(ar.is_float(operand.dtype) for operand in operands)
        return reduce(function, [operand.astype(ar.F64) for operand in operands] if has_floats else operands)

    return call


def _in_floats(function: Callable[..., ar.Scalar]) -> Callable[..., ar.Scalar]:
    return lambda *operands: function(*(operand.astype(ar.F64) for operand in operands))


def _to_integer(rounding: Callable[[ar.Scalar], ar.Scalar]) -> Callable[..., ar.Scalar]:
    return lambda x: rounding(x).astype(ar.I64)


def _power(base: ar.Scalar, exponent: ar.Scalar) -> ar.Scalar:
    if isinstance(count := exponent.number, int) and 0 < count <= 8:
        return reduce(operator.mul, [base] * count)
    return _chained(operator.pow)(base.astype(ar.F64) if count is not None and count < 0 else base, exponent)


_OPAQUE = ("sqrt", "exp", "log", "log2", "sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan")
_FUNCTIONS: dict[str, Callable[..., ar.Scalar]] = {
    "Add": _chained(operator.add),
    "Mul": _chained(operator.mul),
    "Max": _chained(ar.maximum),
    "Min": _chained(ar.minimum),
    "Abs": abs,
    "Identity": lambda x: x,
    "Where": ar.where,
    "Not": operator.invert,
    "ModularIndexing": lambda x, divisor, modulus: x // divisor % modulus,
    "ToFloat": _in_floats(lambda x: x),
    "TruncToFloat": ar.trunc,
    "TruncToInt": _to_integer(ar.trunc),
    "RoundToInt": _to_integer(ar.round_even),
    "FloatPow": _in_floats(operator.pow),
    "Equality": _chained(operator.eq),
    "Unequality": _chained(operator.ne),
    "StrictLessThan": _chained(operator.lt),
    "LessThan": _chained(operator.le),
    "StrictGreaterThan": _chained(operator.gt),
    "GreaterThan": _chained(operator.ge),
    **dict.fromkeys(["Pow", "PowByNatural"], _power),
    **dict.fromkeys(["FloorDiv", "CleanDiv"], _chained(operator.floordiv)),
    **dict.fromkeys(["Mod", "PythonMod"], _chained(operator.mod)),
    **dict.fromkeys(["IntTrueDiv", "FloatTrueDiv"], _in_floats(operator.truediv)),
    **dict.fromkeys(["FloorToInt", "floor"], _to_integer(ar.floor)),
    **dict.fromkeys(["CeilToInt", "ceiling"], _to_integer(ar.ceil)),
    **dict.fromkeys(["And", "BitwiseFn_bitwise_and"], _chained(operator.and_)),
    **dict.fromkeys(["Or", "BitwiseFn_bitwise_or"], _chained(operator.or_)),
    "BitwiseFn_bitwise_xor": operator.xor,
    **{f"OpaqueUnaryFn_{name}": _in_floats(getattr(ar, name)) for name in _OPAQUE},
}


def symbols_of(number: Any) -> set[Expression]:
    return set(number.node.expr.free_symbols) if isinstance(number, SYMBOLIC) else set()


def symbol_of(number: Any) -> Expression | None:
    """The symbol that a number is, if it is just one."""
    return number.node.expr if isinstance(number, SYMBOLIC) and number.node.expr.is_Symbol else None


def dtype_of_number(number: Any) -> ar.DType:
    if isinstance(number, (bool, torch.SymBool)):
        return ar.BOOL
    return ar.I64 if isinstance(number, (int, torch.SymInt)) else ar.F64


class Symbols:
    """What each symbol stands for. One that is bound in a branch or a loop is forgotten afterwards."""

    def __init__(self, graph: ar.Graph, environment: Any) -> None:
        self.graph, self.environment = graph, environment

    def is_bound(self, symbol: Expression) -> bool:
        return self.graph.recalled(("symbol", symbol)) is not None

    def can_evaluate(self, expression: Expression) -> bool:
        replaced = self.environment.replacements
        return all(
            self.is_bound(symbol) or (symbol in replaced and self.can_evaluate(replaced[symbol]))
            for symbol in expression.free_symbols
        )

    def value(self, number: Any) -> Any:
        """A Python number where it is a constant, and otherwise a scalar."""
        if not isinstance(number, SYMBOLIC):
            return number
        found = self.evaluate(number.node.expr).astype(dtype_of_number(number))
        return found if found.number is None else found.number

    def evaluate(self, expression: Expression) -> ar.Scalar:
        return self.graph.recall(("symbol", expression), lambda: self._computed(expression))

    def _computed(self, expression: Expression) -> ar.Scalar:
        name = type(expression).__name__
        if expression.is_Symbol:
            if expression not in self.environment.replacements:
                raise ar.BuildError(f"the size '{expression}' follows from none of the inputs")
            return self.evaluate(self.environment.replacements[expression])
        if name in ("BooleanTrue", "BooleanFalse"):
            return ar.scalar(self.graph, bool(expression), ar.BOOL)
        if expression.is_Integer and -(1 << 63) <= int(expression) < 1 << 63:
            return ar.scalar(self.graph, int(expression), ar.I64)
        if expression.is_Number:
            return ar.scalar(self.graph, float(expression), ar.F64)
        if name == "Piecewise":
            cases = [[self.evaluate(part) for part in case.args] for case in reversed(expression.args)]
            return reduce(lambda other, case: ar.where(case[1], case[0], other), cases[1:], cases[0][0])
        if name not in _FUNCTIONS:
            raise ar.BuildError(f"the function {name} of sizes is not supported")
        return _FUNCTIONS[name](*map(self.evaluate, expression.args))

    def match(self, found: ar.Scalar | ar.Number, expected: Any, message: str) -> Any:
        """Requires a number to be the one that PyTorch expects, and gives that. A new symbol in it is solved for."""
        dtype = dtype_of_number(expected)
        unknown = [symbol for symbol in symbols_of(expected) if not self.is_bound(symbol)]
        if len(unknown) == 1:
            self._solve(expected.node.expr, unknown[0], ar.scalar(self.graph, found, dtype))
        wanted = self.value(expected)
        is_same = isinstance(found, ar.Scalar) and isinstance(wanted, ar.Scalar) and found.value is wanted.value
        if not is_same and dtype is not ar.F64:
            ar.require((found.astype(dtype) if isinstance(found, ar.Scalar) else found) == wanted, message)
        return wanted

    def _solve(self, expression: Expression, symbol: Expression, found: ar.Scalar) -> None:
        if found.dtype is ar.BOOL:
            # PyTorch spells an unknown truth value as `symbol == 1`.
            found = found.astype(ar.I64)
        elif not expression.is_Symbol:
            factor, rest = expression.coeff(symbol), expression.subs(symbol, 0)
            if not factor.is_Integer or not factor or expression != factor * symbol + rest:
                return
            found = (found - self.evaluate(rest)) // int(factor)
        self.graph.recall(("symbol", symbol), lambda: found)
