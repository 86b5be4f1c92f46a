"""Which ops make poison of defined operands, by the definitions of MLIR's dialects and what they lower to in LLVM."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from tensorc.dialects import affine, arith, ub, vector
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.iree.util import AssumeIntOp
from tensorc.dialects.sizes import DimLike
from tensorc.interpreter.elements import signed_reader, unsigned_reader, widen
from tensorc.interpreter.indexing import size_reader
from tensorc.ir.affine import AffineExpr, Binary
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import ComplexType, Type, is_float


class Source(NamedTuple):
    why: str
    """Continues "'dialect.name' op ..."."""
    test: Callable[..., Any]
    """Takes what the kernel gave and then the operands, and says which elements of every result are poison."""
    is_literal: bool = False
    """Whether the op spells poison out. It then gives undefined contents, which a sanitized run varies anyway."""


_FORMULAS: dict[type[Op], Callable[..., Any]] = {
    arith.AddIOp: operator.add,
    arith.SubIOp: operator.sub,
    arith.MulIOp: operator.mul,
    arith.TruncIOp: lambda value: value,
}
_SMALL_INDEX = 2**24
"""Nothing that is computed from indices below this is taken to overflow."""
_SHIFTS = ("arith.shli", "arith.shrui", "arith.shrsi", "index.shl", "index.shru", "index.shrs")


def sources_of(op: Op) -> list[Source]:
    return [*_of_integers(op), *_of_floats(op), *_of_vectors(op), *_of_indices(op)]


def _reader(type: Type, is_unsigned: bool) -> Callable[[Any], Any]:
    """Reads integers as numbers that don't wrap. Those of a wide array are rounded."""
    read = (unsigned_reader if is_unsigned else signed_reader)(type.element)
    return lambda value: read(value) if value.__class__ is int else np.asarray(read(value), np.float64)


def _any(conditions: Sequence[Any]) -> Any:
    return reduce(operator.or_, conditions, False)


def _of_integers(op: Op) -> Iterator[Source]:
    if op.name in _SHIFTS:
        width, amount = op.result.type.width, _reader(op.result.type, True)
        yield Source(f"shifts by {width} bits or more", lambda result, value, by: amount(by) >= width)
    for flag in sorted(getattr(op, "overflow", ())) if isinstance(op, (*_FORMULAS, arith.ShLIOp)) else ():
        yield Source(f"overflows, but has the flag {flag}", _overflow_test(op, flag == "nuw"))
    if getattr(op, "is_exact", False) is True:
        yield Source("drops a remainder, but has the flag exact", _inexactness_test(op))
    if getattr(op, "is_non_negative", False) is True:
        signed = signed_reader(op.operands[0].type.element)
        yield Source("gets a negative number, but has the flag nneg", lambda result, value: signed(value) < 0)


def _overflow_test(op: Op, is_unsigned: bool) -> Callable[..., Any]:
    """Wrapping moves a result by a multiple of 2^width, which no rounding of the true value can hide or imitate."""
    read, read_result = _reader(op.operands[0].type, is_unsigned), _reader(op.result.type, is_unsigned)
    half = 2.0 ** (op.result.type.width - 1)
    if isinstance(op, arith.ShLIOp):
        amount = _reader(op.result.type, True)
        return lambda result, x, by: abs(read(x) * 2.0 ** np.minimum(amount(by) * 1.0, 64) - read_result(result)) > half
    formula = _FORMULAS[type(op)]
    return lambda result, *operands: abs(formula(*map(read, operands)) - read_result(result)) > half


def _inexactness_test(op: Op) -> Callable[..., Any]:
    """The opposite op gives the operand back, unless something was dropped."""
    width = op.result.type.width
    unsigned, mask = unsigned_reader(op.result.type.element), np.uint64((1 << width) - 1)

    def test(*values: Any) -> Any:
        result, lhs, rhs = (np.asarray(unsigned(value), np.uint64) for value in values)
        restored = result << np.minimum(rhs, width - 1) if op.name in _SHIFTS else result * rhs
        return restored & mask != lhs

    return test


def _of_floats(op: Op) -> Iterator[Source]:
    if isinstance(op, (arith.FPToSIOp, arith.FPToUIOp)):
        width = op.result.type.width
        low, high = (0.0, 2.0**width) if op.is_unsigned else (-(2.0 ** (width - 1)), 2.0 ** (width - 1))
        yield Source(
            f"converts a NaN or a number outside the range of {op.result.type.element}",
            lambda result, value: ~(((whole := np.trunc(widen(value))) >= low) & (whole < high)),
        )
    flags = op.properties.get("fastmath") or ()
    for flag, what, is_special in (("nnan", "a NaN", np.isnan), ("ninf", "an infinity", np.isinf)):
        if (flag in flags or "fast" in flags) and isinstance(op, (ElementwiseOp, vector.ReductionOp)):
            yield Source(f"meets {what}, but has the flag {flag}", _special_value_test(op, is_special))


def _special_value_test(op: Op, is_special: Callable[[Any], Any]) -> Callable[..., Any]:
    def found_in(values: Sequence[Value], given: Sequence[Any]) -> list[Any]:
        pairs = zip(values, given, strict=False)
        return [is_special(x) for v, x in pairs if is_float(v.type) or isinstance(v.type.element, ComplexType)]

    def test(result: Any, *operands: Any, mask: Any = True) -> Any:
        found = found_in(op.operands, operands)
        if isinstance(op, vector.ReductionOp) and found:
            found[0] = np.any(found[0] & mask, axis=tuple(range(-op.operands[0].type.rank, 0)))
        return _any([*found, *found_in(op.results, [result] if len(op.results) == 1 else result)])

    return test


def _of_vectors(op: Op) -> Iterator[Source]:
    if isinstance(op, ub.PoisonOp):
        yield Source("gives poison", lambda result: True, is_literal=True)
    elif isinstance(op, vector.ShuffleOp) and -1 in op.picks:
        lanes = (np.array(op.picks) == -1).reshape(-1, *[1] * (op.result.type.rank - 1))
        yield Source("has -1 in its mask", lambda *values: lanes, is_literal=True)
    elif isinstance(op, (vector.ExtractOp, vector.InsertOp)) and any(map(_may_be_outside, op.position)):
        read, whole = size_reader(op, op.position), int(isinstance(op, vector.InsertOp))
        rank = op.operands[whole].type.rank

        def is_outside(result: Any, *operands: Any) -> Any:
            pairs = zip(read(operands), operands[whole].shape[-rank:], strict=False)
            return _any([(index < 0) | (index >= size) for index, size in pairs])

        yield Source("has a position outside the vector", is_outside)


def _may_be_outside(index: Size) -> bool:
    return isinstance(index, Value) or index < 0


def _of_indices(op: Op) -> Iterator[Source]:
    """MLIR calls these undefined, but moves the ops to where they would not have run, which only poison allows."""
    if isinstance(op, affine.AffineOp):
        yield from _of_map(op)
    if isinstance(op, DelinearizeIndexOp) and (dynamic := [size for size in op.basis if isinstance(size, Value)]):
        read = size_reader(op, dynamic)
        yield Source("has a size that isn't positive", lambda result, *xs: _any([size <= 0 for size in read(xs)]))
    if isinstance(op, LinearizeIndexOp) and op.is_disjoint:
        yield Source("has a coordinate outside its basis, but is disjoint", _overlap_test(op))
    if isinstance(op, DimLike) and arith.constant_int(op.index) is None:
        yield Source("asks for an axis beyond the rank", lambda result, array, axis: (axis < 0) | (axis >= array.ndim))
    if isinstance(op, AssumeIntOp):
        yield Source("gets a value that breaks its assumptions", _assumption_test(op))


def _of_map(op: affine.AffineOp) -> Iterator[Source]:
    results, dims = op.map.results, op.map.num_dims
    if divisors := [divisor for result in results for divisor in _variable_divisors(result)]:
        yield Source(
            "divides by a number that isn't positive",
            lambda result, *xs: _any([divisor.evaluate(xs, xs[dims:]) <= 0 for divisor in divisors]),
        )

    def overflows(result: Any, *operands: Any) -> Any:
        if all(map(_is_small, operands)):
            return False
        exact = [x if x.__class__ is int else np.asarray(x).astype(object) for x in operands]
        return _any([np.asarray(abs(2 * each.evaluate(exact, exact[dims:]) + 1) > 2**64, bool) for each in results])

    if any(result.terms and not result.variable for result in results) and not divisors:
        yield Source("overflows", overflows)


def _is_small(index: Any) -> bool:
    low, high = (index, index) if index.__class__ is int else (index.min(initial=0), index.max(initial=0))
    return bool(low > -_SMALL_INDEX and high < _SMALL_INDEX)


def _variable_divisors(expression: AffineExpr) -> Iterator[AffineExpr]:
    for atom, _ in expression.terms:
        if isinstance(atom, Binary):
            yield from _variable_divisors(atom.lhs)
            yield from _variable_divisors(atom.rhs)
            if atom.operator != "*" and not (atom.rhs.is_constant and atom.rhs.constant > 0):
                yield atom.rhs


def _overlap_test(op: LinearizeIndexOp) -> Callable[..., Any]:
    read, count = size_reader(op, op.basis), len(op.coordinates)

    def test(result: Any, *operands: Any) -> Any:
        sizes = read(operands)
        too_high = [index >= size for index, size in zip(operands[count - len(sizes) : count], sizes, strict=True)]
        return _any([*too_high, *(index < 0 for index in operands[1:count])])

    return test


def _assumption_test(op: AssumeIntOp) -> Callable[..., Any]:
    """The values must fit one of the rows. A value with a single assumption has it in every row."""
    readers = [unsigned_reader(value.type) for value in op.values]
    promises = [
        [{key: int(number) for key, number in re.findall(r"(\w+)\s*=\s*(\d+)", each.body or "")} for each in listed]
        for listed in op.assumptions
    ]

    def breaks(value: Any, promise: dict[str, int]) -> Any:
        value = np.asarray(value, np.uint64)
        is_outside = (value < promise.get("umin", 0)) | (value > promise.get("umax", 2**64 - 1))
        return is_outside | (value % np.uint64(promise.get("udiv") or 1) != 0)

    def test(result: Any, *operands: Any) -> Any:
        values = [
            (read(value), listed) for read, value, listed in zip(readers, operands, promises, strict=True) if listed
        ]
        rows = range(max(map(len, promises), default=0) or 1)
        return reduce(operator.and_, (_any([breaks(x, each[row % len(each)]) for x, each in values]) for row in rows))

    return test
