"""Loop-invariant code motion."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

from tensorc.analysis.integers.queries import bounds_of, is_non_negative
from tensorc.dialects import arith, scf, tensor, vector
from tensorc.dialects.affine_loops import AffineForOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp, IndexOp, StructuredOp
from tensorc.dialects.scf_parallel import ParallelOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.affine import symbol
from tensorc.ir.operation import Op
from tensorc.ir.types import TensorType
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.passes import Pass, option

SCOPES = ALL, ENTERED, REGISTERS = "all", "entered", "registers"
_DIVISIONS = (
    arith.CeilDivSIOp,
    arith.CeilDivUIOp,
    arith.DivSIOp,
    arith.DivUIOp,
    arith.FloorDivSIOp,
    arith.RemSIOp,
    arith.RemUIOp,
)


def hoist_invariants(root: Op, scope: str = ALL) -> None:
    """Moves the ops that give the same value on every trip out of each loop, inner loops first."""
    for op in reversed(root.walk()[1:]):
        if isinstance(op, scf.ForOp) or (scope != REGISTERS and op.name in _OTHER_LOOPS[scope]):
            hoist_from(op, scope)


_OTHER_LOOPS = {
    ALL: ("affine.for", "affine.parallel", "scf.forall", "scf.parallel", "scf.while"),
    ENTERED: ("affine.for", "scf.parallel", "linalg.generic"),
}


def _always_runs(loop: Op) -> bool:
    if isinstance(loop, (scf.ForOp, scf.ForallOp, ParallelOp)):
        ranges = [(loop.lower, loop.upper)] if isinstance(loop, scf.ForOp) else zip(loop.lower, loop.upper, strict=True)
        return all(bounds_of(lower)[1] < bounds_of(upper)[0] for lower, upper in ranges)
    if isinstance(loop, AffineForOp):
        bounds = product(loop.lower_map.results, loop.upper_map.results)
        return all(
            lower.is_constant and upper.is_constant and lower.constant < upper.constant for lower, upper in bounds
        )
    return False


def hoist_from(loop: Op, scope: str = ALL) -> None:
    always_runs = _always_runs(loop)
    if scope == REGISTERS and isinstance(loop, scf.ForOp) and arith.constant_int(loop.upper) is None:
        length, bounds = symbol(1) - symbol(0), [loop.lower, loop.upper, loop.step]
        always_runs = is_non_negative(length - 1, bounds)
        if is_non_negative(symbol(2) - length, bounds):
            # A tail has one trip at most, so its mask is the same for all rows.
            loop.induction.replace_uses_with(loop.lower)
    if scope == ENTERED and not (always_runs or isinstance(loop, GenericOp)):
        report_decline(loop, "loop-invariant-code-motion", "the loop may have no trips")
        return
    for op in [op for region in loop.regions for op in region.block.without_terminator()]:
        values = op.operands if scope == REGISTERS else op.used_values()
        is_invariant = not (op.regions and scope == REGISTERS) and all(x.block.parent_op is not loop for x in values)
        is_invariant = is_invariant and not any(isinstance(inner, IndexOp) for inner in _at_this_level(op))
        reason = _why_it_stays(op, always_runs, scope) if is_invariant else None
        if is_invariant and reason is None:
            op.move_before(loop)
        else:
            if reason:
                report_decline(op, "loop-invariant-code-motion", reason)
            # What follows an assertion may rely on it.
            always_runs = always_runs and op.is_pure


def _at_this_level(op: Op) -> list[Op]:
    """The op and those in it that would ask the same enclosing structured op for its position."""
    return (
        []
        if isinstance(op, StructuredOp)
        else [op, *(each for inner in op.children() for each in _at_this_level(inner))]
    )


def _why_it_stays(op: Op, always_runs: bool, scope: str) -> str | None:
    if scope == REGISTERS and any(isinstance(result.type, TensorType) for result in op.results):
        return (
            None if isinstance(op, arith.ConstantOp) else "a tensor that lives across trips could need a copy on each"
        )
    if not op.is_pure:
        return "it has effects, or reads memory that may change"
    is_read = isinstance(op, (tensor.ExtractOp, vector.TransferReadOp))
    is_empty = isinstance(op, tensor.EmptyOp) and not op.operands
    is_safe = op.is_speculatable and (scope == REGISTERS or not _may_divide_badly(op))
    if is_safe or is_empty or (always_runs and (is_read or scope != REGISTERS)):
        return None
    if scope == REGISTERS and isinstance(op, tensor.ExtractOp) and _is_in_bounds(op):
        return None
    return "it may fail, and the loop might not have reached it"


def _is_in_bounds(op: tensor.ExtractOp) -> bool:
    margins = symbol(0), symbol(1) - symbol(0) - 1
    pairs = ([index, size_key((op.source, axis))] for axis, index in enumerate(op.indices))
    return all(is_non_negative(margin, pair) for pair in pairs for margin in margins)


def _may_divide_badly(op: Op) -> bool:
    """tensorc's own code gives every quotient a value, but in MLIR one by 0, or of the least by -1, is undefined."""
    return isinstance(op, _DIVISIONS) and arith.constant_scalar(op.operands[1]) in (None, 0, -1)


@dataclass(frozen=True)
class LoopInvariantCodeMotion(
    Pass,
    name="loop-invariant-code-motion",
    anchor=FunctionLike,
    aliases={"iree-loop-invariant-code-motion": f"scope={ENTERED}"},
):
    """Moves out of each loop the ops that give the same value on every trip."""

    keeps_encodings = keeps_scalable_vectors = True

    scope: str = option(
        ALL,
        help="entered takes only generics and loops that surely run; registers only scalars and vectors in scf.for.",
        choices=SCOPES,
    )

    def run(self, function: FunctionLike) -> None:
        hoist_invariants(function, self.scope)
