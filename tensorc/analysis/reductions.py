"""How a structured op folds values into its inits, read from its body and never from its name."""

from __future__ import annotations

from tensorc.dialects.combiners import Combiner, combiner_of
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value


def combining_op(op: StructuredOp, init: int) -> Op | None:
    """The op that alone folds a value into an init's element, where it is associative and commutative."""
    accumulator, yielded = op.body.arguments[op.num_inputs + init], op.yielded[init]
    combine = yielded.defining_op
    if combine is None or combine.parent is not op.body or not yielded.has_one_use or not accumulator.has_one_use:
        return None
    return combine if accumulator in combine.operands and combiner_of(combine) else None


def reduction_combiner(op: StructuredOp, init: int) -> Combiner | None:
    """How an init is reduced, if the reduction may be reordered."""
    combine = combining_op(op, init)
    return combiner_of(combine) if combine else None


def reduced_term(op: StructuredOp, init: int) -> Value | None:
    """The value that each point folds into an init, if the reduction may be reordered."""
    combine, accumulator = combining_op(op, init), op.body.arguments[op.num_inputs + init]
    return next(value for value in combine.operands if value is not accumulator) if combine else None


def may_reorder_reduction(op: StructuredOp) -> bool:
    reductions = set(op.reduction_loops)
    return all(combining_op(op, init) and not map.dims & reductions for init, map in enumerate(op.init_maps))
