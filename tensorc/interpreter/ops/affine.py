"""Index arithmetic through affine maps."""

from __future__ import annotations

from functools import reduce
from typing import Any

from tensorc.dialects import affine
from tensorc.interpreter.elements import wrapper
from tensorc.interpreter.ops.arith_integers import maximum, minimum
from tensorc.interpreter.registry import Kernel, interprets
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
