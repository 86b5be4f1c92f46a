"""`vector.mask` as the mask operands or selects of the op that it holds, and the ops that it may hold."""

from __future__ import annotations

from tensorc.dialects import arith, vector
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors import products


@pattern
def lower_constant_mask(op: vector.ConstantMaskOp, rewriter: Rewriter) -> None:
    shape = op.output.type.shape
    mask = rewriter.emit(vector.CreateMaskOp(arith.index_values(rewriter, op.sizes), shape or (1,)))
    rewriter.replace(op, rewriter.emit(vector.ShapeCastOp(mask, shape)))


@pattern
def give_mask_an_axis(op: vector.CreateMaskOp, rewriter: Rewriter) -> Declined | None:
    if op.output.type.rank:
        return Declined("it has an axis")
    rewriter.replace(op, vector.ShapeCastOp(rewriter.emit(vector.CreateMaskOp(op.sizes, [1])), ()))
    return None


@pattern
def lower_mask(op: vector.MaskOp, rewriter: Rewriter) -> None:
    results = _emit_masked(rewriter, op.masked_op, op.mask) if op.masked_op else list(op.body.terminator.operands)
    if op.pass_through:
        results = [rewriter.emit(arith.SelectOp(op.mask, results[0], op.pass_through))]
    rewriter.replace(op, results)


@pattern
def lower_unmasked(op: vector.ContractOp | vector.OuterProductOp | vector.ReductionOp, rewriter: Rewriter) -> None:
    """A `vector.mask` is visited before the op in it, so this meets only ops outside one."""
    rewriter.replace(op, _lower_product(rewriter, op, None))


@pattern
def lower_scan(op: vector.ScanOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, products.lower_scan(rewriter, op))


def _lower_product(builder: Builder, op: Op, mask: Value | None) -> Value:
    if isinstance(op, vector.ContractOp):
        return products.lower_contraction(builder, op, mask)
    if isinstance(op, vector.OuterProductOp):
        return products.lower_outer_product(builder, op, mask)
    assert isinstance(op, vector.ReductionOp)
    return products.lower_reduction(builder, op, mask)


def _emit_masked(builder: Builder, op: Op, mask: Value) -> list[Value]:
    if not isinstance(op, (vector.TransferOp, vector.GatherOp, vector.MultiReductionOp)):
        return [_lower_product(builder, op, mask)]
    copy = op.clone()
    if isinstance(copy, vector.TransferOp):
        copy.mask = mask
    elif isinstance(copy, vector.GatherOp):
        copy.mask = builder.emit(arith.AndIOp(copy.mask, mask))
    else:
        copy.source = products.neutralized(builder, copy, copy.source, mask)
    return builder.insert(copy).results


PATTERNS = [lower_constant_mask, give_mask_an_axis, lower_mask, lower_unmasked, lower_scan]
