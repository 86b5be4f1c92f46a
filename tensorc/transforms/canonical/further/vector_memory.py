"""Drops the masks and bounds checks that are known to pass, and forwards vectors through tensors."""

from __future__ import annotations

from tensorc.dialects import arith, vector
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors.guards import uniform_mask, vector_pattern

Transfer = vector.TransferReadOp | vector.TransferWriteOp


@vector_pattern
def make_mask_constant(op: vector.CreateMaskOp, rewriter: Rewriter) -> Declined | None:
    """create_mask(constants) -> constant_mask"""
    type, numbers = op.output.type, map(arith.constant_int, op.sizes)
    sizes = [
        min(max(size, 0), most) for size, most in zip(numbers, type.shape or (1,), strict=True) if size is not None
    ]
    if 0 not in sizes and len(sizes) < len(op.sizes):
        return Declined("a size is known only at run time")
    sizes = [0] * len(op.sizes) if 0 in sizes else sizes
    rewriter.replace(op, vector.ConstantMaskOp.create([], [type], sizes=tuple(sizes)))
    return None


@vector_pattern
def uniform_mask_to_constant(op: vector.ConstantMaskOp, rewriter: Rewriter) -> Declined | None:
    """A mask that is all on or all off is a constant."""
    is_on = uniform_mask(op.output)
    if is_on is None:
        return Declined("some lanes are on, and some off")
    rewriter.replace(op, arith.ConstantOp.of(is_on, op.output.type))
    return None


@vector_pattern
def drop_uniform_mask(
    op: vector.LoadWithMaskOp | vector.StoreWithMaskOp | vector.IndexedAccessOp, rewriter: Rewriter
) -> Declined | None:
    """An access with no lane on does nothing, and a contiguous one with all on needs no mask."""
    is_on = uniform_mask(op.mask)
    if is_on is None or (is_on and isinstance(op, vector.IndexedAccessOp)):
        return Declined("the mask is needed")
    if isinstance(op, (vector.LoadWithMaskOp, vector.GatherOp)):
        load = is_on and vector.LoadOp.create([op.base, op.indices], op.result_types, alignment=op.alignment)
        rewriter.replace(op, load or op.pass_through)
    elif is_on and isinstance(op, vector.StoreWithMaskOp):
        rewriter.replace(op, vector.StoreOp.create([op.value, op.base, op.indices], alignment=op.alignment))
    else:
        rewriter.replace(op, [op.base] * len(op.results))
    return None


@vector_pattern
def unwrap_mask(op: vector.MaskOp, rewriter: Rewriter) -> Declined | None:
    """A `vector.mask` with all lanes on, or with no op in it, is its body."""
    if not uniform_mask(op.mask) and op.masked_op:
        return Declined("the mask may turn off some of the op's lanes")
    results = rewriter.splice(op.body, [])
    rewriter.replace(op, arith.SelectOp(op.mask, results[0], op.pass_through) if op.pass_through else results)
    return None


@vector_pattern
def drop_transfer_checks(op: Transfer, rewriter: Rewriter) -> Declined | None:
    """Marks as in bounds the axes whose constants show it, and drops a mask that is all on."""
    in_bounds, shape = list(op.in_bounds), op.base.type.shape
    for lane_axis, axis in enumerate(op.permutation_map.positions):
        start = None if axis is None else arith.constant_int(op.indices[axis])
        if axis is not None and start is not None and start >= 0 and shape[axis] != DYNAMIC:
            in_bounds[lane_axis] |= start + op.vector_type.shape[lane_axis] <= shape[axis]
    if tuple(in_bounds) == op.in_bounds and not uniform_mask(op.mask):
        return Declined("nothing more is known about the lanes")
    new = op.clone()
    new.in_bounds, new.mask = tuple(in_bounds), None if uniform_mask(op.mask) else op.mask
    rewriter.replace(op, new)
    return None


def _moves_same_lanes(op: Transfer, other: Transfer) -> bool:
    """Whether both move the same elements, all of which exist, from or to the same lanes."""
    if not other.is_pure or op.mask or other.mask:
        return False
    places = [(each.indices, each.permutation_map, each.vector_type) for each in (op, other)]
    return places[0] == places[1] and op.is_in_bounds and other.is_in_bounds


@vector_pattern
def read_written_vector(op: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    """transfer_read(transfer_write(v, x, i), i) -> v"""
    write = op.base.defined_by(vector.TransferWriteOp)
    if write is None or not _moves_same_lanes(op, write):
        return Declined("the tensor was not just written there")
    rewriter.replace(op, write.vector)
    return None


@vector_pattern
def drop_needless_write(op: vector.TransferWriteOp, rewriter: Rewriter) -> Declined | None:
    """Drops a write to a tensor of what was read there, and one that this op overwrites."""
    read, earlier = op.vector.defined_by(vector.TransferReadOp), op.base.defined_by(vector.TransferWriteOp)
    is_same = read is not None and read.base.type is op.base.type and _moves_same_lanes(op, read)
    if read and is_same and (read.base is op.base or op.vector.type.count == op.base.type.count):
        rewriter.replace(op, read.base)
    elif earlier and _moves_same_lanes(op, earlier):
        rewriter.set_operand(op, 1, earlier.base)
    else:
        return Declined("the write changes the tensor, and hides no other")
    return None


PATTERNS = [
    make_mask_constant,
    uniform_mask_to_constant,
    drop_uniform_mask,
    unwrap_mask,
    drop_transfer_checks,
    read_written_vector,
    drop_needless_write,
]
