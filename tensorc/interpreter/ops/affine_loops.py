"""The affine dialect's loops, conditional and accesses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tensorc.dialects.affine_accesses import AffineAccessOp
from tensorc.dialects.affine_loops import AffineForOp, AffineIfOp, AffineParallelOp
from tensorc.interpreter.elements import from_bits, wrapper
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.ops.scf import captured_buffers, shared_arrays
from tensorc.interpreter.reductions import Fold
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import element_bits
from tensorc.ir.operation import Value
from tensorc.ir.types import INDEX


def _evaluator(map: AffineMap) -> Callable[[Sequence[Any]], list[int]]:
    wrap = wrapper(INDEX)
    return lambda arguments: [wrap(result) for result in map.evaluate(arguments, arguments[map.num_dims :])]


@interprets(AffineAccessOp)
def _access(op: AffineAccessOp) -> Kernel:
    leading, indices = [Value(value.type) for value in op.leading_operands], _evaluator(op.map)
    access, count = kernel_of(op.with_indices(leading, [Value(INDEX) for _ in op.map.results])), len(leading)
    return lambda *operands: access(*operands[:count], *indices(operands[count:]))


@interprets(AffineForOp, frame=True)
def _for(op: AffineForOp) -> Kernel:
    body, lower, upper = Routine(op.body), _evaluator(op.lower_map), _evaluator(op.upper_map)
    first_upper, first_init = len(op.lower_arguments), len(op.operands) - len(op.inits)

    def run(frame: Frame, *operands: Any) -> Any:
        positions = range(max(lower(operands)), min(upper(operands[first_upper:])), op.step)
        carried = list(operands[first_init:])
        for position in frame.context.watch.paced(positions):
            carried = body.run(frame, [position, *carried])
        return packed(carried)

    return run


@interprets(AffineIfOp, frame=True)
def _if(op: AffineIfOp) -> Kernel:
    constraints, is_equality = _evaluator(op.condition.constraints), op.condition.is_equality
    then, otherwise = Routine(op.then_block), Routine(op.else_region.block) if op.else_region.blocks else None

    def run(frame: Frame, *arguments: Any) -> Any:
        pairs = zip(constraints(arguments), is_equality, strict=True)
        chosen = then if all(value == 0 if is_zero else value >= 0 for value, is_zero in pairs) else otherwise
        return packed(chosen.run(frame) if chosen else ())

    return run


@interprets(AffineParallelOp, frame=True)
def _parallel(op: AffineParallelOp) -> Kernel:
    if reason := op.why_it_cannot_run():
        raise Trap(reason)
    body, buffers, first_upper = Routine(op.body), captured_buffers(op), op.lower_count
    loops = list(zip(map(_evaluator, op.lower_bounds), map(_evaluator, op.upper_bounds), op.steps, strict=True))
    folds = []
    for result in op.results:
        block, start = op.reducer(result)
        folds.append(partial(Fold(block).run, init=from_bits(element_bits(start, result.type), result.type)))

    def run(frame: Frame, *operands: Any) -> Any:
        ranges = [range(max(lower(operands)), min(upper(operands[first_upper:])), step) for lower, upper, step in loops]
        terms = {}
        for point in frame.context.watch.parallel(ranges, partial(shared_arrays, frame, [], buffers)):
            if given := body.run(frame, point):
                terms[point] = given
        rows = [terms[point] for point in sorted(terms)]
        return packed([fold(frame, terms=[row[at] for row in rows]) for at, fold in enumerate(folds)])

    return run
