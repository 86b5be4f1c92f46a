"""What is provable about an index value without running the program: its bounds, and what it is a multiple of."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from functools import partial

from tensorc.dialects import affine, arith, scf
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.dialects.sizes import DimLike, size_key
from tensorc.ir.affine import UNBOUNDED, AffineExpr, Binary, Interval, Variable
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import DYNAMIC, INDEX

# Walks stop here, which bounds both their time and their recursion.
_DEEPEST = 8
_MOST_VISITS = 32
_MOST_OPERANDS = 6
_LARGEST_INDEX = 2**62
_MOST_REMAINDERS = 4


def bounds_of(size: Size) -> Interval:
    """Inclusive bounds on an index value."""
    return _bounds(size, _DEEPEST, {})


def _bounds(size: Size, depth: int, memo: dict[tuple[Value, int], Interval]) -> Interval:
    size = arith.as_size(size)
    if isinstance(size, int):
        return size, size
    if depth == 0 or size.type is not INDEX:
        return UNBOUNDED
    if (size, depth) not in memo:
        if len(memo) == _MOST_VISITS:
            return UNBOUNDED
        memo[size, depth] = UNBOUNDED
        memo[size, depth] = _bounds_of_value(size, partial(_bounds, depth=depth - 1, memo=memo))
    low, high = memo[size, depth]
    # Arithmetic wraps, so a bound that large proves nothing.
    return (low, high) if all(abs(end) < _LARGEST_INDEX or math.isinf(end) for end in (low, high)) else UNBOUNDED


def _bounds_of_value(value: Value, bound: Callable[[Size], Interval]) -> Interval:
    op = value.defining_op
    if loop := loop_range(value):
        low, high = bound(loop[0])[0], bound(loop[1])[1] - 1
        start, step = arith.constant_int(loop[0]), arith.constant_int(loop[2])
        return low, (high - (high - start) % step if start is not None and step and math.isfinite(high) else high)
    if isinstance(op, DimLike):
        source = size_key(value)
        return 0, (bound(source)[1] if isinstance(source, (int, Value)) and source is not value else math.inf)
    if isinstance(op, IndexOp) and (owner := op.enclosing(StructuredOp)):
        extent = owner.static_extents[op.loop]
        return 0, (math.inf if extent == DYNAMIC else extent - 1)
    if isinstance(op, affine.AffineOp) and len(op.operands) <= _MOST_OPERANDS:
        known = [bound(argument) for argument in op.arguments]
        ranges = [result.bounds(known, known[op.map.num_dims :]) for result in op.map.results]
    elif isinstance(op, (arith.AddIOp, arith.SubIOp, arith.MulIOp, arith.MinSIOp, arith.MaxSIOp)):
        ranges = [bound(operand) for operand in op.operands]
    else:
        return UNBOUNDED
    lows, highs = [low for low, _ in ranges], [high for _, high in ranges]
    if isinstance(op, (affine.AffineOp, arith.MinSIOp, arith.MaxSIOp)):
        pick = max if isinstance(op, (affine.MaxOp, arith.MaxSIOp)) else min
        return pick(lows), pick(highs)
    if not all(map(math.isfinite, (*lows, *highs))):
        return UNBOUNDED
    if isinstance(op, arith.MulIOp):
        corners = [left * right for left in ranges[0] for right in ranges[1]]
        return min(corners), max(corners)
    return (sum(lows), sum(highs)) if isinstance(op, arith.AddIOp) else (lows[0] - highs[1], highs[0] - lows[1])


def upper_bound(size: Size) -> int | None:
    high = bounds_of(size)[1]
    return int(high) if math.isfinite(high) else None


def is_positive(size: Size) -> bool:
    """Whether a size is provably at least 1, as that of a clamped tile is."""
    if isinstance(size, int) or bounds_of(size)[0] >= 1:
        return bounds_of(size)[0] >= 1
    op, algebra = size.defining_op, affine.IndexAlgebra()
    if not isinstance(op, (affine.MinOp, affine.ApplyOp)):
        return False
    terms = algebra.results_of(op)
    # Inside a loop, what is left of it is positive.
    left = [algebra.of(loop[1]) - algebra.of(value) for value in list(algebra.values) if (loop := loop_range(value))]
    return all((term.is_constant and term.constant > 0) or term in left for term in terms)


def known_factor(size: Size) -> int:
    """A number that the value is always a multiple of. It is 0 for the value 0, a multiple of everything."""
    return _factor(size, _DEEPEST, {})


def _factor(size: Size, depth: int, memo: dict[tuple[Value, int], int]) -> int:
    size = arith.as_size(size)
    if isinstance(size, int):
        return abs(size)
    if (size, depth) not in memo and depth and len(memo) < _MOST_VISITS:
        memo[size, depth] = 1
        if loop := loop_range(size):
            memo[size, depth] = math.gcd(_factor(loop[0], depth - 1, memo), _factor(loop[2], depth - 1, memo))
        elif op := size.defined_by(affine.AffineOp):
            factors = [_factor(argument, depth - 1, memo) for argument in op.arguments]
            memo[size, depth] = math.gcd(*(_factor_of(result, factors, op.map.num_dims) for result in op.map.results))
    return memo.get((size, depth), 1)


def _factor_of(expression: AffineExpr, factors: list[int], num_dims: int) -> int:
    def of_atom(atom: Variable | Binary) -> int:
        if isinstance(atom, Variable):
            return factors[atom.position + (num_dims if atom.kind == "s" else 0)]
        lhs, rhs = (_factor_of(side, factors, num_dims) for side in (atom.lhs, atom.rhs))
        if atom.operator in ("*", "mod"):
            return lhs * rhs if atom.operator == "*" else math.gcd(lhs, rhs)
        return lhs // rhs if atom.rhs.is_constant and rhs and lhs % rhs == 0 else 1

    return math.gcd(expression.constant, *(of_atom(atom) * coefficient for atom, coefficient in expression.terms))


def known_remainders(size: Size, divisor: int, depth: int = _DEEPEST) -> set[int] | None:
    """All the values that `size mod divisor` can have, where they are few, as for the size of a clamped tile."""
    key = size_key(size)
    if isinstance(key, int):
        return {key % divisor}
    if isinstance(key, tuple) or not depth:
        return None
    op = key.defined_by(affine.AffineOp)
    if op is None or not all(result.is_linear for result in op.map.results):
        return {0} if known_factor(key) % divisor == 0 else None
    known = [known_remainders(argument, divisor, depth - 1) for argument in op.arguments]
    options = [each for each in known if each]
    if len(options) < len(known) or math.prod(map(len, options)) > _MOST_REMAINDERS:
        return None
    points = itertools.product(*options)
    return {value % divisor for point in points for value in op.map.evaluate(point, point[op.map.num_dims :])}


def loop_range(value: Value) -> tuple[Size, Size, Size] | None:
    """The lower bound, upper bound and step of the loop whose induction variable `value` is."""
    loop = None if value.defining_op else value.block.parent_op
    if isinstance(loop, scf.ForOp) and value.index == 0:
        return loop.lower, loop.upper, loop.step
    if isinstance(loop, scf.ForallOp) and value.index < loop.rank:
        return loop.lower[value.index], loop.upper[value.index], loop.steps[value.index]
    return None
