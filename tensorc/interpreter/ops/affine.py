"""Index arithmetic through affine maps."""

from __future__ import annotations

from functools import reduce
from typing import Any

from tensorc.dialects import affine
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.interpreter.elements import wrapper
from tensorc.interpreter.indexing import size_reader
from tensorc.interpreter.ops.arith_integers import maximum, minimum
from tensorc.interpreter.registry import Kernel, interprets, packed
from tensorc.ir.affine import dim
from tensorc.ir.types import INDEX


@interprets(affine.AffineOp, lanes=True)
def _evaluate(op: affine.AffineOp) -> Kernel:
    results, num_dims, wrap = op.map.results, op.map.num_dims, wrapper(INDEX)
    if len(results) == 1:
        evaluate = results[0].evaluate
        return lambda *indices: wrap(evaluate(indices, indices[num_dims:]))
    choose = minimum if isinstance(op, affine.MinOp) else maximum

    def extreme(*indices: Any) -> Any:
        return reduce(choose, [wrap(result.evaluate(indices, indices[num_dims:])) for result in results])

    return extreme


@interprets(LinearizeIndexOp, lanes=True)
def _linearize(op: LinearizeIndexOp) -> Kernel:
    read_sizes, wrap = size_reader(op, op.inner_sizes), wrapper(INDEX)

    def linearize(*operands: Any) -> Any:
        position = operands[0]
        for size, coordinate in zip(read_sizes(operands), operands[1:], strict=False):
            position = wrap(position * size + coordinate)
        return position

    return linearize


@interprets(DelinearizeIndexOp, lanes=True)
def _delinearize(op: DelinearizeIndexOp) -> Kernel:
    read_sizes, wrap = size_reader(op, op.inner_sizes), wrapper(INDEX)
    quotient, remainder = (dim(0) // dim(1)).evaluate, (dim(0) % dim(1)).evaluate

    def delinearize(*operands: Any) -> Any:
        coordinates = [operands[0]]
        for size in reversed(read_sizes(operands)):
            coordinates[:1] = [wrap(divide([coordinates[0], size], ())) for divide in (quotient, remainder)]
        return packed(coordinates)

    return delinearize
