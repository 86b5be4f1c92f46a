"""Products whose inputs the tensor cores can take as they are."""

from __future__ import annotations

from tensorc.analysis.contractions import match_contraction
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import BF16, F16, F32, Type
from tensorc.transforms.tiling.partials import why_not_splittable


def narrow_factors(op: StructuredOp, may_round: bool) -> tuple[tuple[int, int], Type] | None:
    """The two inputs whose products the op sums in f32, and their 16-bit type. With `may_round`, one may be f32."""
    found = match_contraction(op)
    if found is None or not found.is_arithmetic or found.product_casts or found.product.result.type is not F32:
        return None
    lhs, rhs = (op.input_position(factor.source) for factor in found.factors)
    types = {factor.source.type for factor in found.factors} - ({F32} if may_round else set())
    if lhs is None or rhs is None or types not in ({F16}, {BF16}) or why_not_splittable(op) or not op.is_pure:
        return None
    return ((lhs, rhs), types.pop()) if all(map.is_projected_permutation for map in op.input_maps) else None
