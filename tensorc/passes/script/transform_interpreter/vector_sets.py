"""The sets of `apply_patterns.vector`. A set that tensorc lacks has no patterns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensorc.dialects import vector
from tensorc.ir.operation import Op
from tensorc.passes.input.lower_vector_ops import masks, rearrangements
from tensorc.rewrite.patterns import Declined, Pattern, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors import contractions, lanes, products, transfers, unit_axes
from tensorc.transforms.vectors.guards import vector_pattern

_PREFIX = "transform.apply_patterns.vector."


@pattern
def unmask(op: vector.MaskOp, rewriter: Rewriter, *, kind: type[Op] | tuple[type[Op], ...]) -> Declined | None:
    if not isinstance(op.masked_op, kind):
        return Declined("the masked op is of another kind")
    return masks.lower_mask(op, rewriter)


@vector_pattern
def lower_outer_product(op: vector.OuterProductOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, products.lower_outer_product(rewriter, op, None))


_UNMASK_TRANSFERS = unmask.bind(kind=vector.TransferOp)
_SIMPLIFYING = {
    "cast_away_vector_leading_one_dim": unit_axes.PATTERNS,
    "fold_arith_extension": [contractions.fold_extensions_into_contract],
    "reduction_to_contract": [contractions.sum_of_products_to_contract, contractions.fold_moves_into_contract],
    "transfer_permutation_patterns": [_UNMASK_TRANSFERS, transfers.put_axes_in_order],
}
_LOWERING = {
    "lower_bitcast": [rearrangements.lower_bitcast],
    "lower_broadcast": [lanes.broadcast_by_parts],
    "lower_create_mask": [lanes.create_mask_by_rows, lanes.spell_out_mask],
    "lower_interleave": [rearrangements.lower_interleave, rearrangements.lower_deinterleave],
    "lower_masked_transfers": [unmask.bind(kind=(vector.TransferOp, vector.GatherOp))],
    "lower_masks": [lanes.create_mask_by_rows, lanes.spell_out_mask],
    "lower_outerproduct": [unmask.bind(kind=vector.OuterProductOp), lower_outer_product],
    "lower_scan": [masks.lower_scan],
    "lower_shape_cast": [lanes.shape_cast_by_parts],
}
_CONTRACTIONS = {
    "dot": [contractions.contract_by_dots],
    "outerproduct": [contractions.contract_by_outer_products, contractions.contract_by_arithmetic],
    "parallelarith": [contractions.contract_by_arithmetic],
}
_TRANSPOSES = {"eltwise": [lanes.transpose_by_parts], "shuffle_1d": [lanes.transpose_by_shuffle]}


def simplifying_set(op: Op) -> Sequence[Pattern]:
    return _SIMPLIFYING.get(op.name.removeprefix(_PREFIX), ())


def lowering_set(op: Op) -> Sequence[Pattern]:
    name, options = op.name.removeprefix(_PREFIX), op.properties
    if name == "lower_contraction":
        return [unmask.bind(kind=vector.ContractOp), *_strategy(op, _CONTRACTIONS)]
    if name == "lower_multi_reduction":
        by_rows = contractions.reduce_by_rows.bind(within_rows=options["lowering_strategy"] == "innerreduction")
        return [unmask.bind(kind=vector.MultiReductionOp), by_rows]
    if name == "lower_transpose":
        if options["avx2_lowering_strategy"]:
            raise op.error("has avx2_lowering_strategy, which tensorc can't apply")
        return _strategy(op, _TRANSPOSES)
    if name == "lower_transfer":
        return [_UNMASK_TRANSFERS, transfers.transfer_to_load_or_store.bind(most_axes=_most_axes(op))]
    if name == "transfer_to_scf":
        by_parts = transfers.transfer_by_parts.bind(most_axes=_most_axes(op), unrolled=options["full_unroll"])
        return [_UNMASK_TRANSFERS, by_parts]
    return _LOWERING.get(name, ())


def _most_axes(op: Op) -> int:
    rank: int = op.properties["max_transfer_rank"]
    if rank < 1:
        raise op.error(f"has the max_transfer_rank {rank}, but tensorc needs 1 or more")
    return rank


def _strategy(op: Op, known: Mapping[str, Sequence[Pattern]]) -> Sequence[Pattern]:
    if (name := op.properties["lowering_strategy"]) not in known:
        raise op.error(f"has the strategy {name}, which tensorc can't apply; it has {', '.join(known)}")
    return known[name]
