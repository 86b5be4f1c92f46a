"""Rearranges an `scf.forall`: its loops into one, its place in a loop, and the axes of its destination."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.dialects import affine, scf, tensor
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.dialects.arith import as_size, index_values
from tensorc.dialects.gpu.attributes import Worker, linear_mapping, mapping_of
from tensorc.dialects.shaped import Slice
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import INDEX
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.loops.hoisting import has_trips
from tensorc.transforms.loops.peeling import only_if_before


def flatten_mapping(loop: scf.ForallOp) -> scf.ForallOp | Declined:
    mapping = mapping_of(loop.mapping)
    if mapping is None or mapping.worker not in (Worker.THREAD, Worker.SUBGROUP):
        return Declined("the loop is not mapped to threads or warps")
    if any(as_size(each) != 0 for each in loop.lower) or any(as_size(each) != 1 for each in loop.steps):
        return Declined("the loop doesn't count from 0 in steps of 1")
    b = Rewriter().before(loop)
    sizes = [affine.maximum(b, size, 0) for size in loop.upper]
    flat = b.insert(scf.ForallOp([0], [affine.multiply(b, *sizes)], [1], loop.inits))
    flat.mapping = linear_mapping(mapping.worker, [0])
    flat.body.terminator.erase()
    basis = [max(size, 1) if isinstance(size, int) else size for size in sizes]
    ids = b.at_end(flat.body).insert(DelinearizeIndexOp([flat.inductions[0], basis], [INDEX] * loop.rank))
    b.splice(loop.body, [*ids.results, *flat.shared_outs])
    b.insert(loop.body.terminator.detach())
    b.replace(loop, flat)
    return flat


def _only_tile(loop: scf.ForallOp, shared_out: Value) -> tensor.ParallelInsertSliceOp | None:
    """The write, if an iteration reads and writes just one slice of the destination."""
    writes = [op for op in shared_out.users if not isinstance(op, tensor.ExtractSliceOp)]
    if len(writes) != 1 or not isinstance(write := writes[0], tensor.ParallelInsertSliceOp):
        return None
    reads = [op for op in shared_out.users if isinstance(op, tensor.ExtractSliceOp)]
    is_same = all(op.slice == write.slice and op.part_type is write.part_type for op in reads)
    return write if is_same and write.source is not shared_out and write.parent is loop.in_parallel else None


def _makers(values: Sequence[Value], loop: scf.ForOp, ids: Sequence[Value]) -> set[Op] | None:
    """The ops in the loop that compute the values, unless those change between its trips."""
    found, pending = set[Op](), list(values)
    while pending:
        value = pending.pop()
        if value.is_defined_inside(loop) and value not in ids and value.defining_op not in found:
            if value.defining_op is None or value.defining_op.regions:
                return None
            found.add(value.defining_op)
            pending += value.defining_op.operands
    return found


@pattern
def hoist_forall_from_for(loop: scf.ForOp, rewriter: Rewriter) -> Declined | None:
    """for { forall { tile = f(tile) } } -> forall { for { tile = f(tile) } }"""
    inner = loop.body.terminator.operands[0].defined_by(scf.ForallOp) if len(loop.results) == 1 else None
    if (
        inner is None
        or list(inner.inits) != loop.iter_args
        or not (inner.inits[0].has_one_use and inner.result.has_one_use)
    ):
        return Declined("the loop doesn't just pass one tensor through an 'scf.forall'")
    ops = [*(op for op in loop.body.without_terminator() if op is not inner), *inner.body.without_terminator()]
    if not all(op.is_pure for op in ops) or len(inner.body.terminator.children()) != 1:
        return Declined("the loop has effects")
    write, bounds = _only_tile(inner, inner.shared_outs[0]), inner.operands[:-1]
    makers = _makers(write.operands[2:], loop, inner.inductions) if write else None
    if write is None or makers is None or any(value.is_defined_inside(loop) for value in bounds):
        return Declined("an iteration doesn't keep to one tile, the same on each trip")
    if not has_trips(loop):
        only_if_before(loop, loop.upper)
    outer = rewriter.before(loop).insert(scf.ForallOp(inner.lower, inner.upper, inner.steps, loop.inits))
    outer.mapping, dest = inner.mapping, outer.shared_outs[0]
    outer.attributes.update(inner.attributes)
    mapping = dict(zip(inner.body.arguments, outer.body.arguments, strict=True))
    rewriter.at_end(outer.body)
    for op in filter(makers.__contains__, ops):
        rewriter.insert(op.clone(mapping))
    slice = Slice(*(tuple(mapping.get(x, x) if isinstance(x, Value) else x for x in part) for part in write.slice))
    tile = rewriter.insert(tensor.ExtractSliceOp(dest, slice, write.part_type.shape)).output
    trips = rewriter.insert(scf.ForOp(loop.lower, loop.upper, loop.step, [tile]))
    reads = {op for op in inner.shared_outs[0].users if op is not write}
    for read in reads:
        rewriter.replace_uses(read.result, trips.iter_args[0])
    mapping[loop.induction] = trips.induction
    rewriter.at_end(trips.body)
    for op in ops:
        if op not in makers and op not in reads:
            rewriter.insert(op.clone(mapping))
    rewriter.insert(scf.YieldOp([mapping.get(write.source, write.source)]))
    rewriter.at_end(outer.in_parallel).insert(tensor.ParallelInsertSliceOp(trips.result, dest, slice))
    rewriter.replace(loop, outer)
    return None


def _is_one_run(sizes: Sequence[int], whole: Sequence[int]) -> bool:
    first = next((at for at, size in enumerate(sizes) if size != 1), len(sizes))
    return sizes[first + 1 :] == whole[first + 1 :]


def _collapsible(loop: scf.ForallOp, dest: Value) -> tuple[tensor.ParallelInsertSliceOp, tensor.ExpandShapeOp] | None:
    write = _only_tile(loop, dest)
    expand = write.source.defined_by(tensor.ExpandShapeOp) if write else None
    if write is None or expand is None or write.drops_axes or not write.slice.has_unit_strides:
        return None
    tile, whole = write.part_type, dest.type
    if not (tile.is_static and whole.is_static and whole.count and expand.groups):
        return None
    spans = (slice(group[0], group[-1] + 1) for group in expand.groups)
    return (write, expand) if all(_is_one_run(tile.shape[span], whole.shape[span]) for span in spans) else None


@pattern
def collapse_forall_dest(loop: scf.ForallOp, rewriter: Rewriter) -> Declined | None:
    """forall(t) { insert(expand(x)) } -> expand(forall(collapse(t)) { insert(x) })"""
    found = next(filter(None, (_collapsible(loop, dest) for dest in loop.shared_outs)), None)
    if found is None:
        return Declined("no destination has static tiles that are expanded, and lie together once it is collapsed")
    (write, expand), dest = found, found[0].dest
    at, groups, whole, tile = dest.index - loop.rank, expand.groups, dest.type.shape, write.part_type.shape

    def collapsed_slice() -> Slice:
        offsets: list[Size] = []
        for group in groups:
            starts, basis = [write.offsets[axis] for axis in group], [whole[axis] for axis in group]
            if len(group) > 1:
                operands = [index_values(rewriter, starts), basis]
                starts = [rewriter.emit(LinearizeIndexOp(operands, [INDEX], is_disjoint=True))]
            offsets += starts
        return Slice.of(offsets, [math.prod(tile[axis] for axis in group) for group in groups])

    reads = [op for op in dest.users if op is not write]
    places = (inner for op in [*reads, write] if (inner := loop.body.ancestor_of(op)))
    first = min(places, key=lambda op: op.order)
    rewriter.before(first)
    flat, inits = collapsed_slice(), list(loop.inits)
    inits[at] = rewriter.before(loop).emit(tensor.CollapseShapeOp(inits[at], groups))
    operands = [loop.lower, loop.upper, loop.steps, inits]
    new = scf.ForallOp.create(operands, [init.type for init in inits], [loop.regions[0].take()], mapping=loop.mapping)
    new.attributes.update(loop.attributes)
    dest.type = inits[at].type
    for read in reads:
        part = rewriter.before(read).insert(tensor.ExtractSliceOp(dest, flat)).output
        rewriter.replace(read, tensor.ExpandShapeOp(part, groups, tile))
    rewriter.replace(write, tensor.ParallelInsertSliceOp(expand.source, dest, flat))
    results = list(rewriter.before(loop).insert(new).results)
    results[at] = rewriter.emit(tensor.ExpandShapeOp(results[at], groups, whole))
    rewriter.replace(loop, results)
    return None
