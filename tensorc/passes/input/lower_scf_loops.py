from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith, scf
from tensorc.dialects.linalg.scalars import convert
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.decomposition.building import for_range, select
from tensorc.transforms.input.assertions import require
from tensorc.transforms.parallel_loops import lower_parallel

_MOST_TRIPS = 2**63 - 1
"""No loop gets this far, so one that has more may as well stop here."""


@pattern
def count_unsigned_trips(op: scf.UnsignedForOp, rewriter: Rewriter) -> None:
    """for unsigned i = lower to upper -> for k = 0 to trips, where i = lower + k * step"""
    emit, type = rewriter.emit, op.lower.type
    zero, one = (arith.constant(rewriter, number, type) for number in (0, 1))
    require(rewriter, emit(arith.CmpIOp("ne", op.step, zero)), f"'{op.name}' op has a step that is not positive")
    last = emit(arith.DivUIOp(emit(arith.SubIOp(emit(arith.SubIOp(op.upper, op.lower)), one)), op.step))
    trips = select(rewriter, emit(arith.CmpIOp("ult", op.lower, op.upper)), emit(arith.AddIOp(last, one)), zero)
    trips = convert(rewriter, trips, INDEX, unsigned=True)
    trips = emit(arith.MinUIOp(trips, arith.index_value(rewriter, _MOST_TRIPS)))

    def trip(number: Value, carried: list[Value]) -> list[Value]:
        position = emit(arith.AddIOp(op.lower, emit(arith.MulIOp(convert(rewriter, number, type), op.step))))
        return rewriter.splice(op.body, [position, *carried])

    rewriter.replace(op, for_range(rewriter, 0, trips, op.inits, trip))


@dataclass(frozen=True)
class LowerSCFLoops(Pass, name="lower-scf-loops", anchor=Op):
    """Rewrites scf.parallel and unsigned scf.for as scf.forall and signed scf.for."""

    def run(self, op: Op) -> None:
        apply_once(op, [count_unsigned_trips, lower_parallel])
