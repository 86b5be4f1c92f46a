"""Folds slices into vector transfers, and passes vectors from writes to reads without going through a tensor."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import arith, scf, tensor, ub, vector
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.sizes import size_key
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value
from tensorc.ir.types import TensorType
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.subviews import indices_in_whole, map_in_whole


def _spans(op: vector.TransferOp) -> list[Hashable] | None:
    """How many elements the transfer touches along each axis of its base; None if that isn't a box."""
    spans: list[Hashable] = [1] * op.base.type.rank
    axes = [
        (axis, size)
        for axis, size in zip(op.permutation_map.positions, op.vector_type.shape, strict=True)
        if axis is not None
    ]
    box = op.mask and op.mask.defined_by(vector.CreateMaskOp)
    if not op.is_in_bounds or (op.mask and not box):
        return None
    for position, (axis, lanes) in enumerate(sorted(axes)):
        size = size_key(box.sizes[position]) if box else lanes
        if box and ((bound := upper_bound(box.sizes[position])) is None or bound > lanes):
            return None
        spans[axis] = size
    return spans


def _same_elements(first: vector.TransferOp, second: vector.TransferOp) -> bool:
    spans = _spans(first)
    return spans is not None and spans == _spans(second) and _same_indices(first.indices, second.indices)


def _same_indices(first: Sequence[Value], second: Sequence[Value]) -> bool:
    return list(map(arith.as_size, first)) == list(map(arith.as_size, second))


def _covers_base(op: vector.TransferOp) -> bool:
    whole = [size_key((op.base, axis)) for axis in range(op.base.type.rank)]
    return all(arith.constant_int(index) == 0 for index in op.indices) and _spans(op) == whole


@pattern
def read_through_slice(op: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    """read(extract_slice(t)) -> read(t)"""
    slice = op.base.defined_by(tensor.ExtractSliceOp)
    if slice is None or not op.is_in_bounds:
        return Declined("the read is not of a slice, or may pass its end")
    strides, kept = slice.strides, slice.kept_axes
    if any(strides[kept[axis]] != 1 for axis in op.permutation_map.dims):
        return Declined("the slice has a stride along the vector")
    indices, map = indices_in_whole(rewriter, slice, op.indices), map_in_whole(slice, op.permutation_map)
    read = vector.TransferReadOp(slice.source, indices, map, op.output.type.shape, op.padding, op.mask)
    read.attributes.update(op.attributes)
    rewriter.replace(op, read)
    return None


@pattern
def extract_through_slice(op: tensor.ExtractOp, rewriter: Rewriter) -> Declined | None:
    """extract(extract_slice(t)) -> extract(t), and extract(insert(x)) at the same place -> x"""
    source = op.source.defining_op
    if isinstance(source, tensor.ExtractSliceOp):
        rewriter.replace(op, tensor.ExtractOp(source.source, indices_in_whole(rewriter, source, op.indices)))
    elif isinstance(source, tensor.InsertOp) and _same_indices(source.indices, op.indices):
        rewriter.replace(op, source.value)
    else:
        return Declined("the element comes neither from a slice nor from an insert at its place")
    return None


@pattern
def write_through_slice(op: tensor.InsertSliceOp, rewriter: Rewriter) -> Declined | None:
    """insert_slice(write(v, tile), t) -> write(v, t), where the write gives all of the tile"""
    write = op.source.defining_op
    if isinstance(write, tensor.InsertOp) and op.source.type.count == 1:
        rewriter.replace(op, tensor.InsertOp(write.value, op.dest, arith.index_values(rewriter, op.offsets)))
        return None
    if not isinstance(write, vector.TransferWriteOp) or not op.slice.has_unit_strides or not _covers_base(write):
        return Declined("the slice is strided, or is not given whole by one write")
    if not op.source.has_one_use:
        return Declined("the tile is read too, so it would be written twice")
    indices, map = arith.index_values(rewriter, op.offsets), map_in_whole(op, write.permutation_map)
    rewriter.replace(op, vector.TransferWriteOp(write.vector, op.dest, indices, map, write.mask))
    return None


@pattern
def forward_write(op: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    """read(write(v)) -> v, with its axes in the read's order"""
    write = op.base.defined_by(vector.TransferWriteOp)
    if write is None or not _same_elements(write, op):
        return Declined("the read is not of just what was written")
    if op.mask and not op.padding.defined_by(ub.PoisonOp):
        return Declined("the lanes that are off must hold the padding")
    written, wanted, shape = write.permutation_map.positions, op.permutation_map.positions, op.output.type.shape
    size = dict(zip(written, write.vector.type.shape, strict=True))
    if [size.get(axis, 1) for axis in wanted if axis is not None] != [
        n for n, a in zip(shape, wanted, strict=True) if a is not None
    ]:
        return Declined("the vectors have different numbers of lanes")
    order = [written.index(axis) for axis in wanted if axis in written]
    value = rewriter.emit(vector.TransposeOp(write.vector, order + [i for i in range(len(written)) if i not in order]))
    value = rewriter.emit(vector.ShapeCastOp(value, [size.get(axis, 1) for axis in wanted]))
    rewriter.replace(op, rewriter.emit(vector.BroadcastOp(value, shape)))
    return None


@pattern
def transpose_in_read(op: vector.TransposeOp, rewriter: Rewriter) -> Declined | None:
    """transpose(read(t)) -> read(t) through another map, which for a broadcast moves no lanes at all"""
    read = op.source.defined_by(vector.TransferReadOp)
    if (
        read is None
        or not read.is_in_bounds
        or not isinstance(read.base.type, TensorType)
        or not read.output.has_one_use
    ):
        return Declined("the vector is not read from a tensor just for this")
    map = AffineMap(read.base.type.rank, [read.permutation_map.results[axis] for axis in op.permutation])
    rewriter.replace(
        op, vector.TransferReadOp(read.base, read.indices, map, op.output.type.shape, read.padding, read.mask)
    )
    return None


@pattern
def drop_overwritten_write(op: vector.TransferWriteOp, rewriter: Rewriter) -> Declined | None:
    """write(v, write(u, t)) -> write(v, t), at the same place"""
    earlier = op.base.defined_by(vector.TransferWriteOp)
    if earlier is None or not _same_elements(earlier, op):
        return Declined("no earlier write is overwritten")
    rewriter.set_operand(op, 1, earlier.base)
    if (loop := op.enclosing(scf.ForOp)) is not None:
        rewriter.modified(loop)
    return None


@pattern
def blend_masked_write(op: vector.TransferWriteOp, rewriter: Rewriter) -> Declined | None:
    """write(v, t, mask) -> write(select(mask, v, read(t)), t), where a loop carries t and it is just one vector"""
    base, map, shape = op.base, op.permutation_map, op.vector_type.shape
    is_carried = base.defining_op is None and isinstance(base.block.parent_op, scf.ForOp)
    is_one_vector = (
        isinstance(base.type, TensorType) and base.type.is_static and base.type.count == op.vector_type.count
    )
    if op.mask is None or not (is_carried and is_one_vector and _is_at_origin(op)):
        return Declined("the write is not of some lanes of an accumulator")
    padding = rewriter.at_start(base.block).insert(ub.PoisonOp(base.type.element)).output
    origin = arith.index_values(rewriter, [0] * base.type.rank)
    whole = rewriter.insert(vector.TransferReadOp(base, origin, map, shape, padding)).output
    for read in [user for user in base.users if isinstance(user, vector.TransferReadOp) and user.mask]:
        if read.padding.defined_by(ub.PoisonOp) and read.permutation_map == map and _is_at_origin(read):
            rewriter.replace(read, whole)
    blended = rewriter.before(op).emit(arith.SelectOp(op.mask, op.vector, whole))
    rewriter.replace(op, vector.TransferWriteOp(blended, base, origin, map))
    return None


def _is_at_origin(op: vector.TransferOp) -> bool:
    """Whether the transfer starts at the first element, and its vector spans some axes of the base, in their order."""
    sizes = [(axis, op.base.type.shape[axis]) for axis in sorted(op.permutation_map.dims)]
    is_in_order = sizes == list(zip(op.permutation_map.positions, op.vector_type.shape, strict=True))
    return is_in_order and all(arith.constant_int(index) == 0 for index in op.indices)


@pattern
def carry_accumulators(op: scf.ForOp, rewriter: Rewriter) -> Declined | None:
    """A loop that reads all of a tensor and writes all of it back on each trip carries the vector instead."""
    for argument, yielded in zip(op.iter_args, op.body.terminator.operands, strict=True):
        write = yielded.defined_by(vector.TransferWriteOp)
        if write and write.base is argument and yielded.has_one_use and _is_accumulator(op, write):
            _carry_vector(op, write, rewriter)
            return None
    return Declined("no tensor is just an accumulator")


def _is_accumulator(loop: scf.ForOp, write: vector.TransferWriteOp) -> bool:
    readers = [user for user in write.base.users if user is not write]
    sizes = write.mask.defining_op.operands if write.mask and write.mask.defining_op else ()
    return (
        _covers_base(write)
        and not any(arith.constant_int(size) is None and size.is_defined_inside(loop) for size in sizes)
        and all(isinstance(user, vector.TransferReadOp) and _same_elements(user, write) for user in readers)
    )


def _carry_vector(loop: scf.ForOp, write: vector.TransferWriteOp, rewriter: Rewriter) -> None:
    index, map = write.base.index - 1, write.permutation_map
    init, box = loop.inits[index], write.mask and write.mask.defined_by(vector.CreateMaskOp)
    # The loop comes up before the constants in it have left.
    indices, mask = arith.index_values(rewriter, [0] * init.type.rank), None
    if box:
        sizes = arith.index_values(rewriter, [arith.as_size(size) for size in box.sizes])
        mask = rewriter.insert(vector.CreateMaskOp(sizes, box.output.type.shape)).output
    padding = rewriter.insert(ub.PoisonOp(init.type.element)).output
    first = rewriter.insert(vector.TransferReadOp(init, indices, map, write.vector.type.shape, padding, mask)).output

    def as_tensor(carried: Value) -> Value:
        # Inside the loop, the reads of this write forward to the carried vector, which leaves it dead.
        return rewriter.insert(vector.TransferWriteOp(carried, init, indices, map, mask)).result

    rewriter.set_operand(loop.body.terminator, index, write.vector)
    rewriter.erase(write)
    rewriter.set_operand(loop, loop.tied_operand(loop.results[index]), first)
    for value in (loop.iter_args[index], loop.results[index]):
        uses = value.uses
        value.type = first.type
        rewriter.after_definition(value)
        restored = as_tensor(value)
        for user, position in uses:
            rewriter.set_operand(user, position, restored)
    if (outer := loop.parent_op) is not None:
        rewriter.modified(outer)


@pattern
def carry_lone_elements(op: scf.ForOp, rewriter: Rewriter) -> Declined | None:
    """The same for a tensor of one element, which is all that a thread of a GPU may have of a result."""
    for argument, yielded in zip(op.iter_args, op.body.terminator.operands, strict=True):
        write = yielded.defined_by(tensor.InsertOp)
        is_lone = set(argument.type.shape) <= {1}
        is_only_read = all(user is write or isinstance(user, tensor.ExtractOp) for user in argument.users)
        if write and write.dest is argument and yielded.has_one_use and is_lone and is_only_read:
            _carry_element(op, write, rewriter)
            return None
    return Declined("no tensor of one element is just an accumulator")


def _carry_element(loop: scf.ForOp, write: tensor.InsertOp, rewriter: Rewriter) -> None:
    argument, index = write.dest, write.dest.index - 1
    init, origin = loop.inits[index], arith.index_values(rewriter, [0] * argument.type.rank)
    first, result = rewriter.emit(tensor.ExtractOp(init, origin)), loop.results[index]
    rewriter.set_operand(loop.body.terminator, index, write.value)
    rewriter.erase(write)
    rewriter.set_operand(loop, loop.tied_operand(result), first)
    uses, argument.type, result.type = result.uses, first.type, first.type
    for read in argument.users:
        if isinstance(read, tensor.ExtractOp):
            rewriter.replace(read, argument)
    restored = rewriter.after(loop).insert(tensor.InsertOp(result, init, origin)).result
    for user, position in uses:
        rewriter.set_operand(user, position, restored)
    if (outer := loop.parent_op) is not None:
        rewriter.modified(outer)


@pattern
def drop_overwritten_element(op: tensor.InsertOp, rewriter: Rewriter) -> Declined | None:
    """insert(y, insert(x, t)) -> insert(y, t), at the same place"""
    earlier = op.dest.defined_by(tensor.InsertOp)
    if earlier is None or not _same_indices(earlier.indices, op.indices):
        return Declined("no earlier insert is overwritten")
    rewriter.set_operand(op, 1, earlier.dest)
    if (loop := op.enclosing(scf.ForOp)) is not None:
        rewriter.modified(loop)
    return None


PATTERNS = (
    forward_write,
    read_through_slice,
    extract_through_slice,
    write_through_slice,
    transpose_in_read,
    drop_overwritten_write,
    blend_masked_write,
    carry_accumulators,
    drop_overwritten_element,
    carry_lone_elements,
)


@dataclass(frozen=True)
class KeepVectorsInRegisters(Pass, name="keep-vectors-in-registers", anchor=FunctionLike):
    """Folds slices into transfers, forwards written vectors to their reads, and has loops carry their accumulators."""

    def run(self, function: FunctionLike) -> None:
        apply_greedily(function, PATTERNS)
