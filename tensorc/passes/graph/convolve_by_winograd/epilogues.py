"""What happens to each sum of a convolution: its init is added, and an elementwise op may follow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.structured import filled_with
from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import GenericOp, StructuredOp
from tensorc.dialects.shaped import Slice
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import Type
from tensorc.passes.graph.convolve_by_winograd.matching import Convolution


class Access(NamedTuple):
    value: Value
    map: AffineMap


class Epilogue(NamedTuple):
    """Its accesses are from the batch, the positions and the filters."""

    convolution: GenericOp
    start: StructuredOp | None
    """The op that gives the init, if it is computed again for each sum."""
    start_reads: list[Access]
    """Its inputs, or else the init. A sum from zero has none."""
    user: GenericOp | None
    user_reads: list[Access]
    """Its inputs, but for the sums."""
    order: list[int]
    """Which of those is along each axis of the last result."""

    @property
    def last(self) -> GenericOp:
        return self.user or self.convolution

    @property
    def element(self) -> Type:
        return self.last.result.type.element

    def in_order(self, sizes: Sequence[Size]) -> list[Size]:
        return [sizes[at] for at in self.order]

    def sliced(self, builder: Builder, offsets: Sequence[Size], sizes: Sequence[Size]) -> Epilogue:
        """For just this part of the sums."""

        def part(read: Access) -> Access:
            if not (loops := read.map.projected_dims):
                return read
            place = Slice.of([offsets[loop] for loop in loops], [sizes[loop] for loop in loops])
            return Access(builder.emit(tensor.ExtractSliceOp(read.value, place)), read.map)

        return self._replace(start_reads=[*map(part, self.start_reads)], user_reads=[*map(part, self.user_reads)])

    def accesses(self, point: AffineMap) -> list[Access]:
        return [Access(value, map.compose(point)) for value, map in (*self.start_reads, *self.user_reads)]

    def apply(self, builder: Builder, total: Value, *elements: Value) -> Value:
        """`elements` are those of the accesses."""
        first, rest = elements[: len(self.start_reads)], iter(elements[len(self.start_reads) :])
        if first:
            total = builder.emit(arith.AddFOp(total, _inlined(builder, self.start, first) if self.start else first[0]))
        if self.user is None:
            return total
        arguments = [total if value is self.convolution.result else next(rest) for value in self.user.inputs]
        return _inlined(builder, self.user, arguments)


def epilogue_of(found: Convolution) -> Epilogue:
    op, init = found.op, found.op.inits[0]
    order = list(map(found.loops.index, op.init_maps[0].projected_dims))
    place = AffineMap.projection(len(order), order)
    start = init.defined_by(StructuredOp)
    if filled_with(init) == 0:
        start, start_reads = None, []
    elif start and _is_pointwise(start) and not any(map.is_permutation for map in start.input_maps) and start.inputs:
        start_reads = _inputs_at(start, start.init_maps[0], place)
    else:
        start, start_reads = None, [Access(init, place)]
    user = op.result.users[0] if op.result.has_one_use else None
    if isinstance(user, GenericOp) and user.parent is op.parent and op.result in user.inputs and _is_pointwise(user):
        read = user.input_maps[user.inputs.index(op.result)]
        if read.is_permutation:
            reads = [each for each in _inputs_at(user, read, place) if each.value is not op.result]
            order = [order[read.positions.index(loop)] for loop in user.init_maps[0].projected_dims]
            return Epilogue(op, start, start_reads, user, reads, order)
    return Epilogue(op, start, start_reads, None, [], order)


def _is_pointwise(op: StructuredOp) -> bool:
    """Whether the body gives one value from just the elements of the inputs."""
    is_simple = op.is_elementwise and op.is_pure and len(op.results) == 1
    has_plain_maps = all(map.is_projected_permutation for map in op.input_maps)
    return is_simple and has_plain_maps and not op.index_ops and not op.reads(op.num_inputs)


def _inputs_at(op: StructuredOp, access: AffineMap, place: AffineMap) -> list[Access]:
    """What the op reads where the operand with the map `access` is at `place`."""
    loops = access.inverse().compose(place)
    return [Access(value, map.compose(loops)) for value, map in zip(op.inputs, op.input_maps, strict=True)]


def _inlined(builder: Builder, op: StructuredOp, elements: Sequence[Value]) -> Value:
    known = dict(zip(op.body.arguments, elements, strict=False))
    for inner in op.body.without_terminator():
        builder.insert(inner.clone(known))
    return known.get(op.yielded[0], op.yielded[0])
