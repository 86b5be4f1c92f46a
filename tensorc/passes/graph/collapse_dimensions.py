"""Merges adjacent loops that neighbouring ops walk together, so that vectors and tasks span both."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import pairwise

from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.analysis.structured import gates_layer, is_layer, is_streaming
from tensorc.dialects import affine, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import FillOp, GenericOp, StructuredOp
from tensorc.dialects.shaped import Slice, as_reassociation
from tensorc.dialects.sizes import size_key, sizes_of
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.operation import Block, Op, Size, Value
from tensorc.ir.types import static_product
from tensorc.passes.schedule.strips import padded_image
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.observers import count
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import on_the_side
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import GPUMachine
from tensorc.target.record import machine_of
from tensorc.transforms.canonical.reshapes import PATTERNS
from tensorc.transforms.dispatchable import blocks_outside_tasks, is_dispatch_function
from tensorc.transforms.tiling.rescheduling import over_merged_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule
from tensorc.transforms.tiling.sharing import is_tileable

_SMALL_IMAGE = 1024
"""In positions."""

Pair = tuple[int, int]
"""An outer and an inner loop that can become one."""


Ties = Container[tuple[Op, Op]]
"""The producers and consumers between which no reshape may come."""


def collapse_loops(ops: Iterable[Op], ties: Ties) -> int:
    """Merges each pair of an op's loops that the ops tied to it merge too. Gives the number of loops saved."""
    pending = [op for op in ops if isinstance(op, GenericOp)]
    generics, pairs = list(pending), dict[Op, set[Pair]]((op, _own_pairs(op)) for op in pending)
    while pending:
        op = pending.pop()
        if doomed := {pair for pair in pairs[op] if not _neighbours_agree(op, pair, ties, pairs)}:
            pairs[op] -= doomed
            tied = (other for value, _ in _values_with_maps(op) for other in _tied(op, value, ties))
            pending += (other for other in tied if isinstance(other, GenericOp) and other in pairs)
    for op in generics:
        if pairs[op]:
            _collapse(op, pairs[op])
    return sum(map(len, pairs.values()))


def _tied(op: Op, value: Value, ties: Ties) -> list[Op]:
    """The ops at the other end of one of `op`'s operands or results."""
    if value.defining_op is op:
        return [user for user in value.users if (op, user) in ties]
    return [value.defining_op] if value.defining_op and (value.defining_op, op) in ties else []


def _own_pairs(op: GenericOp) -> set[Pair]:
    indexed = {index.loop for index in op.index_ops}
    adjacent = {(a, b) for map in op.maps for a, b in pairwise(map.positions) if a is not None and b is not None}
    return {
        (outer, inner)
        for outer, inner in adjacent
        if outer != inner
        and op.iterators[outer] == op.iterators[inner]
        and not indexed & {outer, inner}
        and (outer in op.parallel_loops or (outer, inner) in pairwise(op.reduction_loops) or may_reorder_reduction(op))
        and all(_axis_of(map, (outer, inner)) is not None or not map.dims & {outer, inner} for map in op.maps)
    }


def _axis_of(map: AffineMap, pair: Pair) -> int | None:
    """The axis that the outer loop indexes, where the inner one indexes the next and neither anything else."""
    uses = [axis for axis, result in enumerate(map.results) if result.dims.intersection(pair)]
    return uses[0] if len(uses) == 2 and map.positions[uses[0] : uses[0] + 2] == pair else None


def _neighbours_agree(op: GenericOp, pair: Pair, ties: Ties, pairs: dict[Op, set[Pair]]) -> bool:
    for value, map in _values_with_maps(op):
        axis = _axis_of(map, pair)
        if axis is None:
            continue
        # Collapsing a slice would copy it, unless the slice can be taken afterwards.
        if (slice := value.defined_by(tensor.ExtractSliceOp)) and (
            value in op.inits or not _keeps_rows_whole(slice, axis)
        ):
            return False
        for other in _tied(op, value, ties):
            if not (isinstance(other, GenericOp) and _merges_axis(other, value, axis, pairs.get(other, set()))):
                return False
    return True


def _keeps_rows_whole(slice: tensor.ExtractSliceOp, axis: int) -> bool:
    """Whether the slice takes consecutive positions of `axis`, and all of the next one."""
    if slice.drops_axes or not slice.slice.has_unit_strides or slice.source.defined_by(tensor.ExtractSliceOp):
        return False
    return size_key(slice.sizes[axis + 1]) == size_key((slice.source, axis + 1))


def _collapse_operand(rewriter: Rewriter, value: Value, groups: list[list[int]]) -> Value:
    if len(groups) == value.type.rank:
        return value
    if (slice := value.defined_by(tensor.ExtractSliceOp)) is None:
        return rewriter.emit(tensor.CollapseShapeOp(value, groups))

    def flattened(along_first: Sequence[Size]) -> list[Size]:
        factors = ([along_first[first], *(slice.sizes[axis] for axis in inner)] for first, *inner in groups)
        return [reduce(partial(affine.multiply, rewriter), each) for each in factors]

    whole = rewriter.emit(tensor.CollapseShapeOp(slice.source, groups))
    return rewriter.emit(tensor.ExtractSliceOp(whole, Slice.of(flattened(slice.offsets), flattened(slice.sizes))))


def _values_with_maps(op: StructuredOp) -> Iterator[tuple[Value, AffineMap]]:
    yield from zip(op.operands, op.indexing_maps, strict=True)
    yield from zip(op.results, op.init_maps, strict=True)


def _merges_axis(op: GenericOp, value: Value, axis: int, pairs: set[Pair]) -> bool:
    return all(map.positions[axis : axis + 2] in pairs for each, map in _values_with_maps(op) if each is value)


def _collapse(op: GenericOp, pairs: set[Pair]) -> None:
    rewriter, absorbed = Rewriter().before(op), {inner for _, inner in pairs}
    kept = [loop for loop in range(op.num_loops) if loop not in absorbed]
    renamed = [as_expr(0) if loop in absorbed else dim(kept.index(loop)) for loop in range(op.num_loops)]
    operands, maps, all_groups = [], [], []
    for value, map in zip(op.operands, op.maps, strict=True):
        groups: list[list[int]] = []
        for axis, loop in enumerate(map.positions):
            if loop not in absorbed:
                groups.append([])
            groups[-1].append(axis)
        operands.append(_collapse_operand(rewriter, value, groups))
        maps.append(AffineMap(len(kept), [map.results[group[0]].substitute(renamed) for group in groups]))
        all_groups.append(groups)
    for index in op.index_ops:
        index.loop = kept.index(index.loop)
    sizes = [sizes_of(rewriter, init) for init in op.inits]
    inputs, inits, iterators = (
        operands[: op.num_inputs],
        operands[op.num_inputs :],
        [op.iterators[loop] for loop in kept],
    )
    collapsed = rewriter.insert(GenericOp(inputs, inits, maps, iterators, op.regions[0].take()))
    collapsed.attributes.update(op.attributes)
    merged = [_chain(loop, dict(pairs)) for loop in kept]
    set_schedule(collapsed, over_merged_loops(schedule_of(op), merged, op.static_extents))
    results = [
        rewriter.emit(tensor.ExpandShapeOp.create([new, whole], [old.type], groups=as_reassociation(groups)))
        for old, new, whole, groups in zip(
            op.results, collapsed.results, sizes, all_groups[op.num_inputs :], strict=True
        )
    ]
    rewriter.replace(op, results)


def _chain(loop: int, inner_loops: dict[int, int]) -> list[int]:
    return [loop, *_chain(inner_loops[loop], inner_loops)] if loop in inner_loops else [loop]


@dataclass(frozen=True)
class CollapseDimensions(Pass, name="collapse-dimensions", anchor=FunctionLike):
    """Merges adjacent loops that an op and its neighbours walk together.

    It puts a reshape between two ops only at the edge of a layer: a contraction with weights, and its epilogue.
    For a CPU, a depthwise layer takes in a small pool, and a gate belongs to the layer after it.
    """

    def run(self, function: FunctionLike) -> None:
        if is_dispatch_function(function):
            return
        blocks = list(blocks_outside_tasks(function))
        is_for_cpu = not isinstance(machine_of(function), GPUMachine)
        saved = sum(collapse_loops(filter(is_tileable, block), _Ties(block, is_for_cpu).found) for block in blocks)
        count("loops merged", saved)
        if saved:
            apply_greedily(function, on_the_side(*PATTERNS))


class _Ties:
    """Finds the producers and consumers that a reshape would keep from sharing their loops."""

    def __init__(self, block: Block, is_for_cpu: bool) -> None:
        self._is_for_cpu = is_for_cpu
        self.found: set[tuple[Op, Op]] = set()
        self._fed: set[Op] = set()
        """The ops that are tied to a producer."""
        self._layers: dict[Op, Op] = {}
        """For each op of a layer, its contraction."""
        self._stored: set[Op] = set()
        """The ops with a result that has left their loops, and so lies in memory for all later users."""
        for op in block:
            for value in op.operands:
                if (producer := value.defining_op) and producer.parent is block:
                    self._visit(producer, value, op)
            if is_layer(op):
                self._layers[op] = op

    def _visit(self, producer: Op, value: Value, consumer: Op) -> None:
        if producer in self._stored or not self._are_tied(producer, value, consumer):
            self._stored.add(producer)
            return
        self.found.add((producer, consumer))
        self._fed.add(consumer)
        if producer in self._layers:
            self._layers[consumer] = self._layers[producer]
            if _reduces(consumer):
                self._stored.add(producer)

    def _are_tied(self, producer: Op, value: Value, consumer: Op) -> bool:
        # A fill takes any shape, and a pad of a result is a store.
        if isinstance(producer, FillOp) or not (is_tileable(producer) or isinstance(producer, tensor.PadOp)):
            return False
        if isinstance(producer, tensor.PadOp) and producer in self._fed:
            return False
        if isinstance(consumer, (tensor.PadOp, tensor.InsertSliceOp)):
            return value is consumer.source
        if not isinstance(consumer, StructuredOp) or not is_tileable(consumer) or value not in consumer.inputs:
            return is_tileable(consumer)
        if producer in self._layers:
            if consumer.reduction_loops:
                return self._is_for_cpu and _pools_small_image(consumer, self._layers[producer])
            is_pointwise = consumer.input_maps[consumer.inputs.index(value)].is_projected_permutation
            return is_pointwise and not (self._is_for_cpu and gates_layer(value, consumer))
        stands_alone = producer not in self._fed and value.has_one_use and not _reduces(producer)
        return stands_alone or not is_layer(consumer)


def _reduces(op: Op) -> bool:
    return isinstance(op, StructuredOp) and bool(op.reduction_loops)


def _pools_small_image(op: StructuredOp, layer: Op) -> bool:
    """Whether the op reduces a depthwise convolution's result, of which one task can have all positions."""
    extents = [op.static_extents[loop] for loop in op.reduction_loops]
    is_small = is_streaming(op) and 0 < static_product(extents) <= _SMALL_IMAGE
    return is_small and isinstance(layer, StructuredOp) and padded_image(layer) is not None
