"""Which composite ops a CPU runs as dispatches of their own, on vectors and threads."""

from __future__ import annotations

from tensorc.analysis.orders import order_of
from tensorc.dialects import arith, cf
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.dialects.linalg_ext import ScanOp, ScatterOp, SortOp, TopKOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Block, Op
from tensorc.ir.types import DYNAMIC, ComplexType, TensorType

Parallelizable = ScanOp | ScatterOp | SortOp | TopKOp


def why_not_parallel(op: Parallelizable) -> str | None:
    if not op.is_on_tensors:
        return "it works on memrefs"
    if any(isinstance(value.type.element, ComplexType) for inner in op.walk() for value in inner.operands):
        return "it computes with complex numbers"
    if not _is_elementwise(op.body):
        return "its body has an op that is not elementwise"
    if isinstance(op, ScatterOp):
        return None if op.skips_out_of_range and _slices_fit(op) else "a slice may be out of range, which is an error"
    if isinstance(op, TopKOp) and op.input_indices:
        return "its ties go by indices that are given"
    if not isinstance(op, ScanOp) and order_of(op.body) is None:
        return "its body is not known to order one tensor's numbers"
    return None


def as_conversion(op: Op | None) -> GenericOp | None:
    """The op, if each element of its result is a function of the element in the same place of its one input."""
    if not (isinstance(op, GenericOp) and len(op.operands) == 2 and op.num_inputs == len(op.results) == 1):
        return None
    keeps_places = all(map.is_identity for map in op.indexing_maps)
    return op if keeps_places and not op.reads(1) and _is_elementwise(op.body) else None


def conversion_before(op: ScanOp) -> GenericOp | None:
    """The producer that a scan applies as it reads."""
    producer = as_conversion(op.input.defining_op)
    return producer if producer and op.input.has_one_use and producer.block is op.block else None


def conversion_after(op: ScanOp) -> GenericOp | None:
    """The consumer that a scan applies as it writes."""
    scanned, last = op.results
    consumer = as_conversion(scanned.users[0]) if scanned.has_one_use and not last.is_used else None
    return consumer if consumer and consumer.inputs == [scanned] and consumer.block is op.block else None


def coordinates_before(op: ScatterOp) -> GenericOp | None:
    """The producer that a scatter of single elements runs for each update, since its result would outweigh them."""
    producer = op.indices.defined_by(GenericOp)
    if producer is None or producer.block is not op.block or len(producer.results) > 1 or not op.indices.has_one_use:
        return None
    lists_coordinates = op.slice_rank == 0 and op.indices.type.shape[-1:] == (len(op.indexed_axes),) != (1,)
    has_plain_maps = producer.init_maps[0].is_identity and all(
        map.is_projected_permutation for map in producer.input_maps
    )
    reads_tensors = all(isinstance(x.type, TensorType) for x in producer.inputs) and not producer.reads(
        producer.num_inputs
    )
    is_plain = has_plain_maps and reads_tensors and _is_elementwise(producer.body, IndexOp, cf.AssertOp)
    return producer if lists_coordinates and is_plain else None


def _is_elementwise(body: Block, *also: type[Op]) -> bool:
    return all(isinstance(op, (ElementwiseOp, arith.ConstantOp, *also)) for op in body.without_terminator())


def _slices_fit(op: ScatterOp) -> bool:
    """Along the axes that no coordinate moves them on. The verifier has compared the static sizes."""
    shift = op.slices.type.rank - op.whole.type.rank
    pairs = (((op.slices, axis + shift), (op.whole, axis)) for axis in range(len(op.indexed_axes), op.whole.type.rank))
    return all(
        size_key(pair[0]) == size_key(pair[1]) or DYNAMIC not in (value.type.shape[axis] for value, axis in pair)
        for pair in pairs
    )
