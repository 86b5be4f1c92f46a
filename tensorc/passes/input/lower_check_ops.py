from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tensorc.dialects import arith, math, tensor
from tensorc.dialects import complex as complex_ops
from tensorc.dialects.iree import check, util
from tensorc.dialects.linalg import REDUCTION, FillOp, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, F64, I32, ComplexType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import all_of, any_of, require, require_equal
from tensorc.transforms.input.bitcasts import to_bits

_MOST_ELEMENTS_SHOWN = 16


@pattern
def lower_scalar_check(op: check.ExpectTrueOp | check.ExpectFalseOp, rewriter: Rewriter) -> None:
    expects_true = isinstance(op, check.ExpectTrueOp)
    holds = _compare_with_zero(rewriter, "ne" if expects_true else "eq", op.value)
    require(rewriter, holds, f"{op.name} failed: the value is {'zero' if expects_true else 'not zero'}")
    rewriter.erase(op)


@pattern
def lower_all_true(op: check.ExpectAllTrueOp, rewriter: Rewriter) -> None:
    holds = _holds_everywhere(
        rewriter, [_computed_in_full(rewriter, op.value)], partial(_compare_with_zero, rewriter, "ne")
    )
    require(rewriter, holds, f"{op.name} failed: an element of the {op.value.type} is zero")
    rewriter.erase(op)


@pattern
def lower_comparison(op: check.ComparisonOp, rewriter: Rewriter) -> None:
    actual, described = _computed_in_full(rewriter, op.actual), "the expected one"
    if isinstance(op, (check.ExpectEqConstOp, check.ExpectAlmostEqConstOp)):
        expected = rewriter.insert(arith.ConstantOp(op.expected)).output
        if op.expected.is_splat or expected.type.count <= _MOST_ELEMENTS_SHOWN:
            described = str(op.expected).rpartition(" : ")[0]
    else:
        expected = _computed_in_full(rewriter, op.operands[1])
    for axis, sizes in enumerate(zip(sizes_of(rewriter, actual), sizes_of(rewriter, expected), strict=True)):
        require_equal(rewriter, *sizes, f"{op.name} failed: the tensors have different sizes on axis {axis}")
    message, test = f"{op.name} failed: the {actual.type} differs from {described}", partial(_same_bits, rewriter)
    if isinstance(op, check.AlmostEqualOp):
        message, test = f"{message} by more than atol {op.atol:g} and rtol {op.rtol:g}", partial(_close, rewriter, op)
    require(rewriter, _holds_everywhere(rewriter, [actual, expected], test), message)
    rewriter.erase(op)


def _computed_in_full(rewriter: Rewriter, value: Value) -> Value:
    """Keeps the check out of the code under test, which is then compiled as if it returned the value."""
    return rewriter.insert(util.OptimizationBarrierOp([value])).result


def _holds_everywhere(rewriter: Rewriter, tensors: Sequence[Value], test: Callable[..., Value]) -> Value:
    def accumulate(*elements: Value) -> list[Value]:
        passed = rewriter.emit(arith.ExtUIOp(test(*elements[:-1]), I32))
        return [rewriter.emit(arith.AndIOp(passed, elements[-1]))]

    rank, empty = tensors[0].type.rank, rewriter.insert(tensor.EmptyOp([], I32)).output
    init = rewriter.insert(FillOp(arith.constant(rewriter, 1, I32), empty)).result
    maps = [*[AffineMap.identity(rank)] * len(tensors), AffineMap(rank, [])]
    verdict = build_generic(rewriter, tensors, [init], maps, [REDUCTION] * rank, accumulate).result
    return _compare_with_zero(rewriter, "ne", rewriter.emit(tensor.ExtractOp(verdict, [])))


def _compare_with_zero(rewriter: Rewriter, predicate: str, value: Value) -> Value:
    return rewriter.emit(arith.CmpIOp(predicate, value, arith.constant(rewriter, 0, value.type)))


def _same_bits(rewriter: Rewriter, *pair: Value) -> Value:
    if isinstance(pair[0].type, ComplexType):
        parts = [[rewriter.emit(part(value)) for value in pair] for part in (complex_ops.ReOp, complex_ops.ImOp)]
        return all_of(rewriter, [_same_bits(rewriter, *part) for part in parts])
    return rewriter.emit(arith.CmpIOp("eq", *(to_bits(rewriter, value) for value in pair)))


def _close(rewriter: Rewriter, op: check.AlmostEqualOp, *pair: Value) -> Value:
    type, emit = F64 if pair[0].type is F64 else F32, rewriter.emit
    actual, expected = (value if value.type is type else emit(arith.ExtFOp(value, type)) for value in pair)
    atol, rtol, infinity = (arith.constant(rewriter, number, type) for number in (op.atol, op.rtol, float("inf")))
    distance, magnitude = emit(math.AbsFOp(emit(arith.SubFOp(actual, expected)))), emit(math.AbsFOp(expected))
    allowed = emit(arith.AddFOp(atol, emit(arith.MulFOp(rtol, magnitude))))
    is_near = [emit(arith.CmpFOp("olt", magnitude, infinity)), emit(arith.CmpFOp("ole", distance, allowed))]
    are_nans = [emit(arith.CmpFOp("uno", value, value)) for value in (actual, expected)]
    is_equal = emit(arith.CmpFOp("oeq", actual, expected))
    return any_of(rewriter, [is_equal, all_of(rewriter, is_near), all_of(rewriter, are_nans)])


@dataclass(frozen=True)
class LowerCheckOps(Pass, name="lower-check-ops", anchor=Op):
    """Rewrites each check op as a reduction over its operands and a cf.assert."""

    def run(self, op: Op) -> None:
        apply_once(op, [lower_scalar_check, lower_all_true, lower_comparison])
