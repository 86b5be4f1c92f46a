"""Affine expressions are simplified as they are built, so each property compares them with plain integer arithmetic."""

import math
import operator
from collections.abc import Callable
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

import tensorc
from tensorc.dialects import affine
from tensorc.dialects.arith import index_value
from tensorc.ir.affine import UNBOUNDED, AffineExpr, AffineMap, as_expr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.diagnostics import Source
from tensorc.syntax.parser import Parser

RANK = 3
repeatable = settings(derandomize=True, deadline=None, database=None)


class Formula(NamedTuple):
    expression: AffineExpr
    compute: Callable[[list[int]], int]


def combine(function, lhs, rhs):
    return Formula(function(lhs.expression, rhs.expression), lambda x: function(lhs.compute(x), rhs.compute(x)))


def ceildiv(lhs, rhs):
    return lhs.ceildiv(rhs) if isinstance(lhs, AffineExpr) else (lhs + rhs - 1) // rhs


def constants(least):
    return st.integers(least, 12).map(lambda number: Formula(as_expr(number), lambda _: number))


def extended(inner):
    sums_and_products = st.builds(combine, st.sampled_from([operator.add, operator.sub, operator.mul]), inner, inner)
    divisions = st.builds(combine, st.sampled_from([operator.floordiv, operator.mod, ceildiv]), inner, constants(1))
    return sums_and_products | divisions


dims = st.integers(0, RANK - 1).map(lambda position: Formula(dim(position), operator.itemgetter(position)))
formulas = st.recursive(dims | constants(-12), extended, max_leaves=8)
points = st.lists(st.integers(-40, 40), min_size=RANK, max_size=RANK)
slack = st.integers(0, 9) | st.just(math.inf)


@repeatable
@given(formulas, points)
def test_simplifying_keeps_the_value(formula, point):
    assert formula.expression.evaluate(point) == formula.compute(point)


@repeatable
@given(formulas, st.tuples(*[formulas] * RANK), points)
def test_substituting_composes(outer, inner, point):
    composed = outer.expression.substitute([formula.expression for formula in inner])
    assert composed.evaluate(point) == outer.compute([formula.compute(point) for formula in inner])


@repeatable
@given(formulas, points, st.tuples(*[st.tuples(slack, slack)] * RANK))
def test_bounds_hold_every_value(formula, point, margins):
    intervals = [(x - below, x + above) for x, (below, above) in zip(point, margins, strict=True)]
    low, high = formula.expression.bounds(intervals)
    assert low <= formula.compute(point) <= high


@repeatable
@given(formulas)
def test_text_reads_back(formula):
    map = AffineMap(RANK, [formula.expression])
    assert Parser(Source(str(map))).affine_map() == map


@repeatable
@given(st.permutations(range(4)))
def test_inverse_undoes_a_permutation(order):
    map = AffineMap.projection(4, order)
    assert map.is_permutation
    assert map.inverse().compose(map).is_identity


def test_equal_sums_compare_equal():
    assert (dim(1) + 1) * 2 + dim(0) == dim(0) + dim(1) + 2 + dim(1)
    assert (dim(0) * 4 + dim(1)) // 4 == dim(0) + dim(1) // 4
    assert (dim(0) * 4 + 3) % 2 == as_expr(1)


def test_dividing_by_zero_matches_arith():
    assert AffineMap(2, [dim(0) // dim(1), dim(0).ceildiv(dim(1)), dim(0) % dim(1)]).evaluate([7, 0]) == [0, 0, 7]
    assert (dim(0) // dim(1)).bounds([(0, 7), (0, 7)]) == UNBOUNDED


@repeatable
@given(st.lists(formulas, min_size=2, max_size=12), st.lists(st.integers(-3, 3), min_size=RANK, max_size=RANK))
def test_a_long_expression_is_built_from_short_ones(parts, point):
    module = tensorc.parse("func.func @f(%a: index, %b: index, %c: index) -> index { return %a : index }")
    body = module.body.first.body
    whole = parts[0].expression
    for part in parts[1:]:
        whole = (whole + part.expression) % 1009 * (part.expression % 5 + 1)
    builder = Builder().at_end(body)
    body.terminator.set_operand(0, index_value(builder, affine.apply(builder, whole, body.arguments)))
    assert all(op.map.results[0].is_short for op in module.find(affine.ApplyOp))
    assert tensorc.interpret(str(module))["f"](*point) == whole.evaluate(point)
