from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.dialects import arith, tensor
from tensorc.dialects.accumulators import wide_values
from tensorc.dialects.combiners import Combiner, combiner_of
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import FillOp
from tensorc.dialects.linalg_ext import ScanOp
from tensorc.dialects.shaped import Slice
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import I64
from tensorc.passes.schedule.ordering import choose_scan_parts
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.machine import Machine
from tensorc.target.record import machine_of
from tensorc.transforms.building import Indexed, map_into
from tensorc.transforms.reshapes.axes import groups_of

_ROUNDING = ("add", "mul")


@pattern(outcome="split")
def split_scan(op: ScanOp, rewriter: Rewriter, *, machine: Machine) -> Declined | None:
    """scan(x) -> combine(the scanned totals of the parts before, scan(each part of x))

    A part starts from the very number that the one before it ends with, so a sum of positive terms never falls.
    """
    type, axis = op.input.type, op.axis
    length = type.shape[axis]
    if not type.is_static or length < machine.reduction_part or not 0 < type.count < length * machine.streams:
        return Declined("it isn't known to have just a few long lines", is_routine=True)
    if not (op.is_on_tensors and op.is_inclusive) or op.results[1].is_used:
        return Declined("it starts from its accumulator or leaves one")
    if (combiner := _reorderable_combiner(op)) is None:
        return Declined("its steps may not be reordered")
    if type.element is I64:
        return Declined("one core scans such wide integers as fast as memory brings them")
    parts = choose_scan_parts(length, machine)
    size = math.ceil(length / parts)
    identity = arith.constant(rewriter, combiner.identity(type), type.element)
    high = [parts * size - length if each == axis else 0 for each in op.all_axes]
    padded = rewriter.emit(tensor.PadOp(op.input, [0] * type.rank, high, identity)) if any(high) else op.input
    shape, groups = (
        [*type.shape[:axis], parts, size, *type.shape[axis + 1 :]],
        groups_of({axis: (parts, size)}, type.rank),
    )
    within = _scanned(rewriter, op, rewriter.emit(tensor.ExpandShapeOp(padded, groups, shape)), axis + 1, None)
    axes = range(len(shape))
    others = [each for each in axes if each != axis + 1]
    ends = Slice.of([size - 1 if each == axis + 1 else 0 for each in axes], [*shape[: axis + 1], 1, *shape[axis + 2 :]])
    totals = rewriter.emit(tensor.ExtractSliceOp(within, ends, [shape[each] for each in others]))
    terms = Indexed(_scanned(rewriter, op, totals, axis, identity), others), Indexed(within, axes)
    init = Indexed(tensor.empty_like(rewriter, within), axes)
    combined = map_into(rewriter, init, lambda *pair: rewriter.inline(op.body, pair)[0], *terms)
    whole = rewriter.emit(tensor.CollapseShapeOp(combined.value, groups))
    result = rewriter.emit(tensor.ExtractSliceOp(whole, Slice.whole(type.shape)))
    rewriter.replace(op, [tensor.cast(rewriter, result, op.init.type), op.accumulator])
    return None


def _reorderable_combiner(op: ScanOp) -> Combiner | None:
    step = op.body.terminator.operands[0].defining_op
    if step is None or set(step.operands) != set(op.body.arguments) or wide_values(op.body.arguments[0]):
        return None
    combiner, flags = combiner_of(step), step.properties.get("fastmath")
    is_exact = flags is None or (combiner is not None and combiner.kind not in _ROUNDING)
    return combiner if is_exact or {"reassoc", "fast"}.intersection(flags or ()) else None


def _scanned(builder: Builder, op: ScanOp, source: Value, axis: int, start: Value | None) -> Value:
    """Scans with the op's body: exclusively from `start`, or inclusively where there is none."""
    shape = source.type.shape
    accumulator = builder.emit(tensor.EmptyOp([*shape[:axis], *shape[axis + 1 :]], source.type.element))
    inits = [tensor.empty_like(builder, source), builder.emit(FillOp(start, accumulator)) if start else accumulator]
    types, body = [init.type for init in inits], op.regions[0].clone()
    return builder.insert(ScanOp.create([source, *inits], types, [body], axis=axis, is_inclusive=not start)).results[0]


@dataclass(frozen=True)
class SplitScans(Pass, name="split-scans", anchor=FunctionLike):
    """Cuts the lines of a scan into parts that lanes and threads share, where they are few and long.

    The body must be one associative op. A sum or a product of floats counts as one only with the flag `reassoc`.
    """

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [split_scan.bind(machine=machine_of(function))])
