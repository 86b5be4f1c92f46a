"""Decides which ops run together: those that share outer parallel loops, with small values between them."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from tensorc.analysis.composites import Parallelizable, conversion_after, conversion_before, coordinates_before
from tensorc.analysis.concatenations import unshared_inserts
from tensorc.analysis.contractions import is_contraction, match_contraction
from tensorc.analysis.structured import (
    body_cost,
    column_loops,
    element_stride,
    footprint,
    gates_layer,
    independent_loops,
    is_decoded_weight,
    is_layer,
    is_streaming,
    planned_extents,
    reuse_of,
)
from tensorc.analysis.words import plain_join
from tensorc.dialects import scf, tensor
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.linalg_ext import ScanOp, ScatterOp
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.strips import Strips, choose_strips, padded_image
from tensorc.rewrite.observers import report_decline
from tensorc.target.gpu import GPUMachine
from tensorc.target.machine import Machine
from tensorc.transforms.attention.keys import is_maximum
from tensorc.transforms.attention.matching import marked_attentions
from tensorc.transforms.dispatchable import OWN_DISPATCH
from tensorc.transforms.tiling.layers import layers_behind
from tensorc.transforms.tiling.sharing import is_tileable, loop_in_consumer

SharedLoop = dict[StructuredOp, int]
"""One loop of a group: which of its own loops it is for each member."""

# These were fitted to the models in `benchmarks/`.
_ENOUGH_ITERATIONS = 16
"""Of the loops that a group keeps, so that it still has tasks."""
_CORES_PER_ITERATION = 4
"""A machine with more cores than this for each of those wants more, even at the price of a trip through memory."""
_SMALL_POINTS = 1 << 14
"""An op of up to this many points is one task anyway."""
_CACHED_POINTS = 1 << 17
"""A reduction of fewer points stays in the cache, in whatever order it is read."""
_RECOMPUTED_INSTRUCTIONS = 8
"""The longest body that a reduction computes again for each of its tasks."""
_MOST_MEMBERS = 32
"""Choosing the tiles of a dispatch weighs each op against the others, and each op that joins saves less."""
_OUTSIZED = 4
"""How many times larger than an op's other tensors a value must be, to be kept out of memory at any cost."""


@dataclass(eq=False)
class Group:
    members: list[StructuredOp]
    loops: list[SharedLoop]
    recomputed: list[Op] = field(default_factory=list)
    """Producers that their one consumer computes for each of its tiles, or a composite op and what it takes in."""
    placements: list[Op] = field(default_factory=list)
    """Pads and inserts of members' results, which become stores at an offset."""
    strips: tuple[StructuredOp, Strips] | None = None
    """A depthwise convolution whose tasks recompute the layers before it, and those tasks."""
    is_open: bool = True
    """False once an op outside the group has used a result, since the group can't move below that op."""

    @property
    def ops(self) -> list[Op]:
        return [*self.members, *self.recomputed, *self.placements]

    @property
    def destinations(self) -> set[Value]:
        """The tensors that the group's inserts update in place."""
        return {op.dest for op in self.placements if isinstance(op, tensor.InsertSliceOp)}

    def in_order(self) -> list[Op]:
        return sorted(self.ops, key=lambda op: op.order)


def form_groups(block: Block, machine: Machine) -> list[Group]:
    """The groups, in the order of their last ops."""
    return _Grouper(machine).run(block)


class _Grouper:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.group_of: dict[Op, Group] = {}

    def run(self, block: Block) -> list[Group]:
        attentions = {op: group for group in _attention_groups(block) for op in group.ops}
        for op in block:
            captured = op.captured_values()
            self._close(captured, keep=None)
            if op in attentions:
                self.group_of[op] = attentions[op]
            elif isinstance(op, StructuredOp) and is_tileable(op) and not _is_copied_into_users(op):
                if op not in self.group_of:
                    self._add_structured(op)
            elif isinstance(op, (tensor.PadOp, tensor.InsertSliceOp)):
                self._add_placement(op)
            elif isinstance(op, Parallelizable) and op.is_on_tensors:
                self._add_composite(op)
            elif _is_own_dispatch(op):
                self._assign(Group([], [], recomputed=[op], is_open=False))
            self._close(op.operands, keep=self.group_of.get(op))
        groups = dict.fromkeys(self.group_of[op] for op in reversed(list(block)) if op in self.group_of)
        return list(reversed(groups))

    def _producing_group(self, value: Value) -> Group | None:
        return self.group_of.get(value.defining_op) if value.defining_op else None

    def _close(self, values: list[Value], keep: Group | None) -> None:
        for group in filter(None, map(self._producing_group, values)):
            group.is_open &= group is keep

    def _assign(self, group: Group) -> None:
        self.group_of.update(dict.fromkeys(group.ops, group))

    def _add_composite(self, op: Parallelizable) -> None:
        """A scan takes in the conversions on its two sides, and a scatter what computes its coordinates."""
        before = after = None
        if isinstance(op, ScanOp):
            before, after = conversion_before(op), conversion_after(op)
        elif isinstance(op, ScatterOp):
            if op.init.defined_by(tensor.ExtractSliceOp):
                report_decline(op, "form-dispatches", "it would copy the slice that it updates", outcome="dispatched")
                return
            before = coordinates_before(op)
        is_alone = before is not None and before in self.group_of and self.group_of[before].ops == [before]
        ops = filter(None, [before if is_alone else None, op, after])
        self._assign(Group([], [], recomputed=list(ops), is_open=False))

    def _add_placement(self, op: tensor.PadOp | tensor.InsertSliceOp) -> None:
        group = self._producing_group(op.source)
        is_padded_part = isinstance(op, tensor.InsertSliceOp) and _is_padded_for(op)
        can_place = group and group.is_open and (op.source.defining_op in group.members or is_padded_part)
        if group and isinstance(op, tensor.PadOp) and op.source.has_one_use:
            can_place = can_place or _is_own_dispatch(op.source.defining_op) or _is_put_together(op.source, group)
        if isinstance(op, tensor.InsertSliceOp) and not (group and _continues_insert(op, group)):
            # The destination is tied to a result, so it must come from outside and be updated just once.
            is_taken = group and op.dest in group.destinations
            can_place = can_place and self._producing_group(op.dest) is not group and not is_taken
        if group and can_place and not self._is_free_in_reader(op):
            group.placements.append(op)
            self._assign(group)
        elif isinstance(op, tensor.PadOp):
            self._assign(Group([], [], recomputed=[op]))

    def _is_free_in_reader(self, op: Op) -> bool:
        """A GPU pads the factors of a product as it copies their tiles."""
        if not (isinstance(self.machine, GPUMachine) and isinstance(op, tensor.PadOp) and op.output.has_one_use):
            return False
        # A compile for a CPU needn't wait for this to load.
        from tensorc.transforms.gpu.product_schedule import is_tiled_product

        return is_tiled_product(op.result.users[0], self.machine)

    def _add_structured(self, op: StructuredOp) -> None:
        group = Group([op], [{op: loop} for loop in independent_loops(op) if op.static_extents[loop] != 1])
        for producer in dict.fromkeys(filter(None, map(self._producing_group, op.operands))):
            if not producer.is_open or self._takes_layers(group, producer, op):
                continue
            merged = self._merged(producer, group, op)
            if isinstance(merged, Group):
                group = merged
            elif _may_recompute(producer, op) and (
                self._is_free_in_reader(producer.ops[0])
                or not _is_redone_by_many_tasks(producer.ops[0].result, op, self.machine)
            ):
                group.recomputed += producer.ops
            else:
                report_decline(op, "form-dispatches", merged, outcome="put in its producer's dispatch")
        self._assign(group)

    def _takes_layers(self, group: Group, producer: Group, op: StructuredOp) -> bool:
        """Lets a depthwise convolution compute its padded image, from as many groups back as gains the most."""
        pad = None if isinstance(self.machine, GPUMachine) else padded_image(op)
        if pad is None or producer.placements != [pad]:
            return False
        nest, taken, gain = Nest.of(op, self.machine), list[Op](), 0.0
        earlier: Group | None = producer
        while earlier is not None:
            ops = taken + earlier.ops
            layers = layers_behind(pad, among=ops)
            if len(layers) < sum(isinstance(each, StructuredOp) for each in ops):
                break
            strips = choose_strips(nest, [Nest.of(layer, self.machine) for layer in layers], op.parallel_loops)
            if strips is None or strips.gain <= gain:
                break
            taken, gain, group.strips = ops, strips.gain, (op, strips)
            earlier = next(filter(None, (self._producing_group(value) for value in layers[-1].inputs)), None)
        group.recomputed += taken
        return bool(taken)

    def _merged(self, producer: Group, consumer: Group, op: StructuredOp) -> Group | str:
        """The two as one group, or why they stay apart. `op` is the consumer's only member that uses the producer."""
        sources = {value.defining_op for value in op.operands if self._producing_group(value) is producer}
        members = [source for source in producer.members if source in sources]
        if len(members) < len(sources):
            return "its operand is padded or inserted"
        if len(producer.members) + len(consumer.members) > _MOST_MEMBERS:
            return f"the dispatch would have more than {_MOST_MEMBERS} ops"
        if producer.destinations & consumer.destinations:
            return "two inserts would update one tensor in place"
        if self._is_gate(producer, op):
            return "the layer that it gates computes it, so that it is never stored"
        loops = []
        for loop in producer.loops:
            found = {loop_in_consumer(source, loop[source], op) for source in members}
            loops += [loop | other for other in consumer.loops if found == {other[op]}]
        merged = Group(
            producer.members + consumer.members,
            loops,
            producer.recomputed + consumer.recomputed,
            producer.placements + consumer.placements,
            producer.strips or consumer.strips,
        )
        if len(consumer.loops) > len(loops) and _is_side_input(producer, consumer, op):
            return "a contraction would give up a loop for what its epilogue broadcasts"
        if _takes_table(consumer, loops, op):
            return "it would work on thin strips, for a table that an outer loop reads over and over"
        losers = [group for group in (producer, consumer) if len(group.loops) > len(loops)]
        losers = [group for group in losers if not _keeps_strips(group, loops)]
        return (self._why_not_narrow(merged, losers, producer) if losers else None) or merged

    def _is_gate(self, producer: Group, op: StructuredOp) -> bool:
        """Whether `op` only broadcasts what a layer gives it, and is cheap for the next one to recompute."""
        values = [value for value in op.operands if self._producing_group(value) is producer]
        if isinstance(self.machine, GPUMachine) or not any(map(is_layer, producer.members)):
            return False
        if not all(gates_layer(value, op) for value in values):
            return False
        layer = op.result.users[0]
        assert isinstance(layer, StructuredOp)
        return _may_recompute(Group([op], []), layer) and not _is_redone_by_many_tasks(op.result, layer, self.machine)

    def _why_not_narrow(self, merged: Group, losers: list[Group], producer: Group) -> str | None:
        """Why the groups that would give up some of their loops shouldn't."""
        if any(group.strips for group in losers):
            return "a depthwise convolution would give up a loop that its tasks are cut along"
        contractions = [op for group in losers for op in group.members if is_contraction(op)]
        if any(map(is_layer, contractions)):
            return "a contraction would read all of its weights for each tile"
        if contractions and not any(op.reduction_loops for op in producer.members):
            return "a contraction would give up a loop for an elementwise producer"
        narrowed = (op for group in losers for op in group.members)
        if any(_reads_thin_strips(op, [loop[op] for loop in merged.loops]) for op in narrowed):
            return "a reduction would read thin strips of its rows"
        extents = {op: planned_extents(op) for op in merged.members}
        first = merged.members[0]
        iterations = math.prod(extents[first][loop[first]] for loop in merged.loops)
        if isinstance(self.machine, GPUMachine) and _only_streams_reductions(merged):
            # The threads of a block share each reduction, so a launch is saved wherever enough blocks are left.
            is_short = all(math.prod(sizes) <= iterations * self.machine.block_points for sizes in extents.values())
            return None if is_short or iterations >= self.machine.multiprocessors else "too few blocks would be left"
        is_small = all(
            DYNAMIC not in op.static_extents and math.prod(sizes) <= _SMALL_POINTS for op, sizes in extents.items()
        )
        if not is_small and any(_loses_batch(op, merged.loops) for op in contractions):
            return "a batch of products would no longer run in parallel"
        if isinstance(self.machine, GPUMachine) and merged.loops and any(map(is_maximum, merged.members)):
            # A block takes the keys of attention a tile at a time.
            return None
        enough = max(_ENOUGH_ITERATIONS, self.machine.parallelism // _CORES_PER_ITERATION)
        if iterations < enough and not (is_small and merged.loops):
            return "too little would be left to do in parallel"
        for op, sizes in extents.items():
            counts_inputs = op in contractions and not _passes_outsized_value(op, sizes, merged)
            for loop in merged.loops:
                sizes[loop[op]] = 1
            kept = range(0 if counts_inputs else op.num_inputs, len(op.operands))
            held = sum(footprint(op.indexing_maps[i], sizes) * op.operands[i].type.element_bytes for i in kept)
            if held > self.machine.task_bytes:
                return "even one iteration of the shared loops would not fit in the cache"
        return None


def _attention_groups(block: Block) -> Iterator[Group]:
    """Those that `tile-attention` makes tasks of, whatever their sizes."""
    for attention in marked_attentions(block):
        shared = zip(*attention.members.values(), strict=True)
        loops = [dict(zip(attention.members, own, strict=True)) for own in shared]
        yield Group(list(attention.members), loops, list(attention.conversions))


def _is_padded_for(op: tensor.InsertSliceOp) -> bool:
    """Whether the source is a pad that can be stored in parts, straight into its slice."""
    is_plain = not op.drops_axes and op.slice.has_unit_strides
    return is_plain and op.source.has_one_use and op.source.defined_by(tensor.PadOp) is not None


def _is_own_dispatch(op: Op | None) -> bool:
    return isinstance(op, scf.ForallOp) and OWN_DISPATCH in op.attributes


def _is_put_together(value: Value, group: Group) -> bool:
    """Whether the group's inserts make the value from an empty tensor, so that they can as well store at an offset."""
    inserts = unshared_inserts(value)
    return group.is_open and bool(inserts) and all(op in group.placements for op in inserts)


def _continues_insert(op: tensor.InsertSliceOp, group: Group) -> bool:
    """Whether the op puts the next result of a member into the tensor that the group has put the last one into."""
    last = op.dest.defined_by(tensor.InsertSliceOp)
    if last is None or last not in group.placements or not op.dest.has_one_use:
        return False
    return (last.source.defining_op, last.source.index + 1) == (op.source.defining_op, op.source.index)


def _keeps_strips(group: Group, shared: list[SharedLoop]) -> bool:
    """Whether the group's tasks are settled, and cut no other loops than these."""
    if group.strips is None:
        return False
    op, strips = group.strips
    return {loop for loop, size in enumerate(strips.sizes) if size} <= {loop[op] for loop in shared}


def _only_streams_reductions(group: Group) -> bool:
    reductions = [op for op in group.members if op.reduction_loops]
    return bool(reductions) and all(map(is_streaming, reductions))


def _loses_batch(op: StructuredOp, shared: list[SharedLoop]) -> bool:
    """Whether a product of matrices would give up a batch loop, as the parts of a split one would to their sum."""
    contraction, kept = match_contraction(op), {loop[op] for loop in shared}
    if contraction is None or not all(map.is_projected_permutation for map in op.input_maps):
        return False
    return bool(contraction.rows or contraction.columns) and any(
        loop not in kept and op.static_extents[loop] != 1 for loop in contraction.batch
    )


def _passes_outsized_value(op: StructuredOp, extents: list[int], group: Group) -> bool:
    """Whether a value within the group far outweighs the op's other tensors, as attention's scores do."""
    is_batched = any(all(loop in map.dims for map in op.indexing_maps) for loop in op.parallel_loops)
    if is_batched and all(op.static_extents[loop] == DYNAMIC for loop in op.reduction_loops):
        # The sizes are only guesses, and a batch of products next to other reductions is most likely attention.
        return True
    sizes = [footprint(map, extents) for map in op.indexing_maps]
    largest = sizes.index(max(sizes))
    is_internal = largest >= op.num_inputs or op.inputs[largest].defining_op in group.members
    return is_internal and sizes.pop(largest) >= _OUTSIZED * max(sizes)


def _is_redone_by_many_tasks(value: Value, op: StructuredOp, machine: Machine) -> bool:
    """Whether what a contraction multiplies the rows in `value` by exceeds the cache, so that no task takes it all."""
    if isinstance(machine, GPUMachine) and any(_feeds_maximum(user) for user in op.results[0].users):
        # A block of attention takes all keys.
        return False
    own = op.indexing_maps[op.operands.index(value)].dims
    columns = column_loops(op) if is_contraction(op) and not is_decoded_weight(value) else []
    if own.intersection(columns) or plain_join(value):
        return False
    sizes = [1 if loop in own and loop in op.parallel_loops else n for loop, n in enumerate(planned_extents(op))]
    panels = (pair for pair in zip(op.inputs, op.input_maps, strict=True) if pair[1].dims.intersection(columns))
    return sum(footprint(map, sizes) * each.type.element_bytes for each, map in panels) > machine.task_bytes


def _feeds_maximum(op: Op, depth: int = 2) -> bool:
    """Whether the op is a maximum, or scales or masks what goes into one."""
    if not isinstance(op, StructuredOp) or not op.is_elementwise:
        return isinstance(op, StructuredOp) and is_maximum(op)
    return depth > 0 and any(_feeds_maximum(user, depth - 1) for result in op.results for user in result.users)


def _reads_thin_strips(op: StructuredOp, loops: Collection[int]) -> bool:
    """Whether tasks that share out only `loops` would go down narrow strips of the rows that a reduction reads."""
    is_small = DYNAMIC not in op.static_extents and math.prod(op.static_extents) < _CACHED_POINTS
    if not op.reduction_loops or not is_streaming(op) or is_small:
        return False
    whole = [index for index, map in enumerate(op.input_maps) if map.is_permutation and op.reads(index)]
    return bool(whole) and all(element_stride(op, index, loop) == 1 for index in whole for loop in loops)


def _is_side_input(producer: Group, consumer: Group, op: StructuredOp) -> bool:
    """Whether `op` ends a contraction, and takes something lighter from the producer, such as the sums of rows."""
    has_contraction = [any(map(is_contraction, group.members)) for group in (producer, consumer)]
    return op.is_elementwise and has_contraction == [False, True]


def _takes_table(consumer: Group, shared: list[SharedLoop], op: StructuredOp) -> bool:
    """Whether `op` is large, gathers, and takes something that an outer loop doesn't change, such as positions."""
    is_small = DYNAMIC not in op.static_extents and math.prod(op.static_extents) <= _SMALL_POINTS
    if is_small or not any(True for _ in op.find(tensor.ExtractOp)):
        return False
    kept = [loop[op] for loop in shared]
    return any(loop[op] not in kept and loop[op] < max(kept, default=0) for loop in consumer.loops)


def _is_copied_into_users(op: StructuredOp) -> bool:
    """A fill costs nothing in a dispatch that reads it, so each such dispatch gets its own."""
    return isinstance(op, FillOp) and all(is_tileable(user) for user in op.result.users)


def _may_recompute(producer: Group, consumer: StructuredOp) -> bool:
    """Costly work is never recomputed by a consumer that reads each element many times."""
    if len(producer.ops) != 1:
        return False
    (op,) = producer.ops
    if len(op.results) != 1 or not op.result.has_one_use or op.result not in consumer.inputs:
        return False
    if not isinstance(op, StructuredOp):
        return True
    is_read_once = reuse_of(consumer, consumer.operands.index(op.result)) <= 1
    # Storing a decoded weight would undo what its codes save.
    is_cheap = body_cost(op) <= _RECOMPUTED_INSTRUCTIONS or (is_decoded_weight(op.result) and is_contraction(consumer))
    return op.is_elementwise and op.is_pure and (is_read_once or (is_cheap and bool(consumer.reduction_loops)))
