"""Simplifies `scf.for` and `scf.forall`: few trips, values that need not be carried, constants and casts."""

from __future__ import annotations

from tensorc.analysis.integers.queries import is_non_negative
from tensorc.dialects import scf, tensor
from tensorc.dialects.affine import IndexAlgebra
from tensorc.dialects.arith import constant_int, index_value, index_values
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import TensorType
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import cast, sharpen, uncast, with_constants


def few_trips(lower: Size, upper: Size, step: Size) -> int | None:
    """The trip count, where it is provably 0 or 1. A step that may not be positive must stay, to be an error."""
    stride = constant_int(step)
    if stride is None or stride <= 0:
        return None
    algebra = IndexAlgebra()
    span = algebra.of(upper) - algebra.of(lower)
    if not is_non_negative(stride - span, algebra.values):
        return None
    return 0 if is_non_negative(-span, algebra.values) else 1 if is_non_negative(span - 1, algebra.values) else None


@pattern
def unwrap_short_for(op: scf.ForOp, rewriter: Rewriter) -> Declined | None:
    """A loop of no trips gives its inits, and one of one trip is its body."""
    trips = few_trips(op.lower, op.upper, op.step)
    if trips is None:
        return Declined("the trip count is not known to be 0 or 1")
    rewriter.replace(op, rewriter.splice(op.body, [op.lower, *op.inits]) if trips else op.inits)
    return None


@pattern
def unwrap_short_forall(op: scf.ForallOp, rewriter: Rewriter) -> Declined | None:
    """A loop of no trips gives its inits, and one of one trip is its body."""
    if op.mapping:
        return Declined("the loop is mapped to processors, even if to just one")
    trips = [few_trips(*bounds) for bounds in zip(op.lower, op.upper, op.steps, strict=True)]
    single = [axis for axis, count in enumerate(trips) if count == 1]
    if 0 in trips:
        rewriter.replace(op, op.inits)
    elif len(single) == op.rank and op.only_inserts:
        inline_first_iteration(op, rewriter)
    elif used := [axis for axis in single if op.inductions[axis].is_used]:
        for axis in used:
            rewriter.replace_uses(op.inductions[axis], index_value(rewriter, op.lower[axis]))
    else:
        return Declined("the trip count is not known to be 0 or 1")
    return None


def inline_first_iteration(op: scf.ForallOp, rewriter: Rewriter) -> None:
    writes = [op.inserts_into(shared_out) for shared_out in op.shared_outs]
    rewriter.splice(op.body, [*index_values(rewriter, op.lower), *op.inits])
    results = op.inits
    for index, inserts in enumerate(writes):
        for insert in inserts:
            results[index] = rewriter.insert(tensor.InsertSliceOp(insert.source, results[index], insert.slice)).output
    rewriter.replace(op, results)


def _feeds_only_itself(op: scf.ForOp, index: int) -> bool:
    """Whether all that comes of a carried value is its own next value."""
    pending, seen = [op.iter_args[index]], set[Op]()
    while pending:
        for user, position in pending.pop().uses:
            holder = op.body.ancestor_of(user)
            if holder is op.body.last:
                if position != index:
                    return False
            elif holder and holder not in seen:
                if holder.effects() is Effect.WRITE:
                    return False
                seen.add(holder)
                pending += holder.results
    return True


def drop_carried(rewriter: Rewriter, op: scf.ForOp | scf.ForallOp, dropped: list[int]) -> None:
    """Rebuilds a loop without some carried values. Their inits stand for them, inside the loop and after it."""
    inits, arguments = op.inits, op.body.arguments[-len(op.inits) :]
    for index in dropped:
        rewriter.replace_uses(arguments[index], inits[index])
        op.body.erase_argument(arguments[index])
    kept = [init for index, init in enumerate(inits) if index not in dropped]
    bounds = [op.lower, op.upper, op.step if isinstance(op, scf.ForOp) else op.steps]
    new = op.create([*bounds, kept], [init.type for init in kept], [op.regions[0].take()], **op.properties)
    new.attributes.update(op.attributes)
    results = iter(rewriter.insert(new).results)
    rewriter.replace(op, [init if index in dropped else next(results) for index, init in enumerate(inits)])


@pattern
def drop_needless_iter_args(op: scf.ForOp, rewriter: Rewriter) -> Declined | None:
    """Stops carrying the values that never change, and those that nothing observes."""
    yielded = op.body.terminator.operands
    dropped = [
        index
        for index, (init, argument, result) in enumerate(zip(op.inits, op.iter_args, op.results, strict=True))
        if yielded[index] in (init, argument) or (not result.is_used and _feeds_only_itself(op, index))
    ]
    if not dropped:
        return Declined("every carried value changes and is used")
    kept = [value for index, value in enumerate(yielded) if index not in dropped]
    with rewriter.detour():
        rewriter.replace(op.body.terminator, scf.YieldOp(kept))
    drop_carried(rewriter, op, dropped)
    return None


@pattern
def drop_needless_shared_outs(op: scf.ForallOp, rewriter: Rewriter) -> Declined | None:
    """Drops the outputs that are never written, and those that are never used."""
    if not op.only_inserts:
        return Declined("an output is written by another op than an insert")
    writes = [op.inserts_into(shared_out) for shared_out in op.shared_outs]
    dropped = [index for index, result in enumerate(op.results) if not (result.is_used and writes[index])]
    if not dropped:
        return Declined("every output is written and used")
    for insert in (insert for index in dropped for insert in writes[index]):
        rewriter.erase(insert)
    drop_carried(rewriter, op, dropped)
    return None


@pattern
def make_forall_static(op: scf.ForallOp, rewriter: Rewriter) -> Declined | None:
    """Takes constant bounds and steps into the op."""
    old = [op.lower, op.upper, op.steps]
    lower, upper, steps = map(with_constants, old)
    if [lower, upper, steps] == old or any(isinstance(step, int) and step <= 0 for step in steps):
        return Declined("no bound or step is a valid constant")
    operands = list(op.operands)
    op.lower, op.upper, op.steps = lower, upper, steps
    rewriter.erase_if_dead(*(value.defining_op for value in operands))
    return None


def _keeps_sizes(op: scf.ForOp | scf.ForallOp, result: Value, sharp: Value) -> bool:
    """Whether no trip changes the sizes that `sharp`, the init before its cast, has more than `result`."""
    axes = set(result.type.dynamic_axes) - set(sharp.type.dynamic_axes)
    return isinstance(result.type, TensorType) and all(op.size_of(result, axis) for axis in axes)


@pattern
def carry_uncast_init(op: scf.ForOp | scf.ForallOp, rewriter: Rewriter) -> Declined | None:
    """loop(cast(x)) -> cast(loop(x)), where no trip changes the sizes that the cast forgets."""
    if isinstance(op, scf.ForallOp) and not op.only_inserts:
        return Declined("an op that is not an insert writes an output, and needs its type as it is")
    for init, result in zip(op.inits, op.results, strict=True):
        sharp = uncast(init)
        if sharp is not init and _keeps_sizes(op, result, sharp):
            break
    else:
        return Declined("no init is a cast whose sizes hold through the loop")
    argument = op.body.arguments[result.index - len(op.results)]
    writes = op.inserts_into(argument) if isinstance(op, scf.ForallOp) else []
    if any(write.slice.range_fault(sharp.type) for write in writes):
        return Declined("a slice is out of range, which must stay a run-time error")
    rewriter.set_operand(op, op.tied_operand(result), sharp)
    sharpen(rewriter, result, sharp.type)
    sharpen(rewriter, argument, sharp.type)
    for write in writes:
        write.dest = argument
    if isinstance(op, scf.ForOp):
        end = op.body.terminator
        rewriter.set_operand(end, result.index, cast(rewriter.before(end), end.operands[result.index], sharp.type))
    return None


PATTERNS = [
    unwrap_short_for,
    unwrap_short_forall,
    drop_needless_iter_args,
    drop_needless_shared_outs,
    make_forall_static,
    carry_uncast_init,
]
