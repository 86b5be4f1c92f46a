"""Which composite ops a CPU runs as dispatches of their own, on vectors and threads."""

from __future__ import annotations

from tensorc.analysis.orders import order_of
from tensorc.dialects import arith
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg_ext import ScanOp, ScatterOp, SortOp, TopKOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.types import DYNAMIC, ComplexType

Parallelizable = ScanOp | ScatterOp | SortOp | TopKOp


def why_not_parallel(op: Parallelizable) -> str | None:
    if not op.is_on_tensors:
        return "it works on memrefs"
    if any(isinstance(value.type.element, ComplexType) for inner in op.walk() for value in inner.operands):
        return "it computes with complex numbers"
    if not all(isinstance(inner, (ElementwiseOp, arith.ConstantOp)) for inner in op.body.without_terminator()):
        return "its body has an op that is not elementwise"
    if isinstance(op, ScatterOp):
        return None if op.skips_out_of_range and _slices_fit(op) else "a slice may be out of range, which is an error"
    if isinstance(op, TopKOp) and op.input_indices:
        return "its ties go by indices that are given"
    if not isinstance(op, ScanOp) and order_of(op.body) is None:
        return "its body is not known to order one tensor's numbers"
    return None


def _slices_fit(op: ScatterOp) -> bool:
    """Along the axes that no coordinate moves them on. The verifier has compared the static sizes."""
    shift = op.slices.type.rank - op.whole.type.rank
    pairs = (((op.slices, axis + shift), (op.whole, axis)) for axis in range(len(op.indexed_axes), op.whole.type.rank))
    return all(
        size_key(pair[0]) == size_key(pair[1]) or DYNAMIC not in (value.type.shape[axis] for value, axis in pair)
        for pair in pairs
    )
