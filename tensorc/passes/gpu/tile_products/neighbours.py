"""Finds the ops on buffers that can run inside a product's kernel: what makes its inputs, its fill and its epilogue."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tensorc.analysis.matrix_products import is_plain_arithmetic
from tensorc.dialects import memref
from tensorc.dialects.linalg import FillOp, IndexOp, StructuredOp
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType
from tensorc.transforms.bufferization.buffers import allocation_of
from tensorc.transforms.gpu.accesses import accesses_of, conflict, may_alias, touched_by
from tensorc.transforms.gpu.placement import why_not_in_kernel


class Producer(NamedTuple):
    """All that writes a temporary: an elementwise op, and where that has only a window of it, a fill before."""

    op: StructuredOp
    window: memref.SubViewOp | None
    fill: FillOp | None

    @property
    def ops(self) -> list[Op]:
        return [*filter(None, [self.fill]), self.op]


class Neighbours(NamedTuple):
    producers: dict[int, Producer]
    """By input."""
    fill: FillOp | None
    epilogue: StructuredOp | None
    stores_sums: bool

    def ops_with(self, product: Op) -> list[Op]:
        ops = [op for producer in self.producers.values() for op in producer.ops]
        return sorted([*ops, *filter(None, [self.fill, self.epilogue]), product], key=lambda op: op.order)


def find_neighbours(product: StructuredOp) -> Neighbours:
    epilogue, sums = _epilogue_of(product), product.inits[0]
    last = epilogue or product
    producers = {n: found for n, value in enumerate(product.inputs) if (found := _producer_of(value, product, last))}
    earlier = _next_to_touch(product, forwards=False)
    fill = earlier if isinstance(earlier, FillOp) and earlier.init is sums else None
    others = set(_accessors(sums)) - {product, fill, epilogue}
    is_needed = epilogue is None or (
        sums not in epilogue.inits and bool(others or not sums.defined_by(memref.AllocLike))
    )
    return Neighbours(producers, fill, epilogue, is_needed)


def _accessors(buffer: Value) -> list[Op]:
    return [user for user in buffer.users if not isinstance(user, (memref.DeallocOp, DimLike))]


def _next_to_touch(product: StructuredOp, *, forwards: bool) -> Op | None:
    sums, op = (
        {(root, True) for root, is_write in touched_by([product]) if is_write},
        product.next if forwards else product.previous,
    )
    while op is not None and not conflict(sums, touched_by([op])):
        op = op.next if forwards else op.previous
    return op


def _between(first: Op, last: Op) -> Iterable[Op]:
    op = first.next
    while op is not None and op is not last:
        yield op
        op = op.next


def _is_pointwise(op: StructuredOp) -> bool:
    return not op.reduction_loops and all(map.is_permutation for map in op.init_maps)


def _epilogue_of(product: StructuredOp) -> StructuredOp | None:
    op, sums = _next_to_touch(product, forwards=True), product.inits[0]
    if not isinstance(op, StructuredOp) or not _is_pointwise(op) or sums not in op.operands or why_not_in_kernel(op):
        return None
    places = list(zip(op.operands, op.indexing_maps, strict=True))
    own = next(place for place in places if place[0] is sums)
    reads = {(access.root, False) for access in accesses_of(product) if not access.is_write}
    in_body = [access for inner in op.body for access in accesses_of(inner)]
    for written in (own, *places[op.num_inputs :]):
        # Only the thread that writes an element may read it.
        others = [value for value, map in places if (value, map) != written and isinstance(value.type, MemRefType)]
        if _may_overlap(written[0], [*others, *(access.buffer for access in in_body)]):
            return None
    is_safe = not conflict(touched_by([product]), touched_by(_between(product, op))) and not conflict(
        reads, touched_by([op])
    )
    return op if is_safe and own[1].is_permutation and not any(access.is_write for access in in_body) else None


def _may_overlap(buffer: Value, others: Sequence[Value]) -> bool:
    return any(may_alias(allocation_of(buffer), allocation_of(other)) for other in others)


def _producer_of(buffer: Value, product: StructuredOp, last: Op) -> Producer | None:
    if not buffer.defined_by(memref.AllocLike) or product.operands.count(buffer) > 1:
        return None
    users = [user for user in _accessors(buffer) if user is not product]
    fill = next((user for user in users if isinstance(user, FillOp)), None)
    window = next((user for user in users if isinstance(user, memref.SubViewOp)), None)
    writers = _accessors(window.output) if window else users
    if len(users) != (2 if window else 1) or len(writers) != 1 or bool(fill) != bool(window):
        return None
    (op,), dest = writers, window.output if window else buffer
    if not isinstance(op, StructuredOp) or not _is_pointwise(op) or list(op.inits) != [dest] or dest in op.inputs:
        return None
    if window and not (window.slice.has_unit_strides and dest.type.rank == buffer.type.rank):
        return None
    is_plain = all(is_plain_arithmetic(inner) or isinstance(inner, IndexOp) for inner in op.body.without_terminator())
    chain = [*filter(None, [fill]), op, product]
    if not is_plain or op.reads(op.num_inputs) or any(each.parent is not product.parent for each in chain):
        return None
    reads = {(access.root, False) for access in accesses_of(op) if not access.is_write}
    is_ordered = chain == sorted(chain, key=lambda each: each.order)
    return (
        Producer(op, window, fill)
        if is_ordered and not conflict(reads, touched_by([*_between(op, last), last]))
        else None
    )


def reads_its_result(product: StructuredOp) -> bool:
    return _may_overlap(product.inits[0], [value for value in product.inputs if isinstance(value.type, MemRefType)])
