"""Fuses an elementwise generic into a generic that reads it, by computing each element where it is needed.

`plan_fusion` decides what is legal, a policy decides what is worthwhile, and `fuse` rewrites.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from tensorc.analysis.structured import only_asserts
from tensorc.dialects import affine
from tensorc.dialects.arith import index_value
from tensorc.dialects.linalg import FillOp, GenericOp, IndexOp, StructuredOp
from tensorc.dialects.shaped import ReshapeLike
from tensorc.dialects.tensor import CastOp, ExtractSliceOp
from tensorc.ir.affine import AffineMap, are_short
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import shapes_agree
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.operands import add_input, give_every_extent, remove_input, with_results
from tensorc.transforms.reshapes.loops import loop_index
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule

_LONG_INDEX = Declined("an index has so many divisions that it must not grow further")


@dataclass(frozen=True)
class Fusion:
    producer: GenericOp
    consumer: GenericOp
    reads: dict[AffineMap, list[int]]
    """The consumer's inputs that the producer gives, by the map from the consumer's loops to the producer's."""
    takes_over_results: bool = False
    """Whether the fused op gives those results. Otherwise the producer stays for them, and its work is repeated."""

    @property
    def other_users(self) -> Iterator[Op]:
        """The ops that still need a result of the producer. The consumer is one if it also uses one as an init."""
        is_init = any(init.defining_op is self.producer for init in self.consumer.inits)
        users = (user for result in self.producer.results for user in result.users)
        return (user for user in users if is_init or user is not self.consumer)

    @property
    def has_other_users(self) -> bool:
        return any(self.other_users)

    @property
    def reads_each_element_once(self) -> bool:
        return len(self.reads) == 1 and next(iter(self.reads)).is_permutation


Policy = Callable[[Fusion], Fusion | Declined]


def plan_fusion(producer: GenericOp, consumer: GenericOp) -> Fusion | Declined:
    """The fusion of a producer into every input of the consumer that it gives, if that keeps the meaning."""
    if not producer.is_elementwise:
        return Declined("the producer is not elementwise")
    reads: dict[AffineMap, list[int]] = {}
    for position, value in enumerate(consumer.inputs):
        if value.defining_op is producer:
            loops = producer.init_maps[value.index].inverse().compose(consumer.maps[position])
            reads.setdefault(loops, []).append(position)
    fusion = Fusion(producer, consumer, reads)
    return _why_loops_change(fusion) or _why_effects_change(fusion) or fusion


def _read_operands(op: GenericOp) -> list[tuple[Value, AffineMap, Value]]:
    """The operands that the body uses, each with its map and body argument."""
    return [operand for operand in zip(op.operands, op.maps, op.body.arguments, strict=True) if operand[2].is_used]


def _why_loops_change(fusion: Fusion) -> Declined | None:
    producer, consumer = fusion.producer, fusion.consumer
    fused = {position for positions in fusion.reads.values() for position in positions}
    kept = tuple([map for position, map in enumerate(consumer.maps) if position not in fused])
    read = tuple([(value.type.shape, map) for value, map, _ in _read_operands(producer)])
    return _why_maps_change(tuple(consumer.static_extents), kept, tuple(fusion.reads), read)


@lru_cache(maxsize=1024)
def _why_maps_change(
    extents: tuple[int, ...],
    kept: tuple[AffineMap, ...],
    reads: tuple[AffineMap, ...],
    operands: tuple[tuple[tuple[int, ...], AffineMap], ...],
) -> Declined | None:
    """`operands` are the shapes and maps of those that the producer reads. Equal layers share an answer."""
    maps = list(kept)
    for loops in reads:
        if not are_short(loops.results):
            return _LONG_INDEX
        for shape, map in operands:
            maps.append(map.compose(loops))
            if not are_short(maps[-1].results):
                return _LONG_INDEX
            for size, before, loop in zip(shape, map.positions, maps[-1].positions, strict=True):
                if loop is not None and before is None:
                    return Declined("a compound index would become a loop's own, whose axis may be longer than it")
                if loop is not None and not shapes_agree([size], [extents[loop]]):
                    return Declined("the sizes of the two ops disagree, which must stay a run-time error")
    if not give_every_extent(maps, len(extents)):
        return Declined("a loop would lose the only axis that gives its extent")
    return None


def _why_effects_change(fusion: Fusion) -> Declined | None:
    producer, consumer = fusion.producer, fusion.consumer
    if producer.is_pure:
        return None
    if not only_asserts(producer):
        return Declined("the producer's body uses memory")
    if producer.block is not consumer.block or not fusion.reads_each_element_once:
        return Declined("the producer's assertions would not run for every element")
    op = producer.next
    while op is not None and op is not consumer:
        if op.effects() is Effect.WRITE and not only_asserts(op):
            return Declined(f"the producer's assertions would move past a '{op.name}'")
        op = op.next
    return None


def taking_over_results(fusion: Fusion) -> Fusion | Declined:
    """The same fusion with the producer's results given by the fused op, so that nothing is computed twice."""
    consumer = fusion.consumer
    if not (fusion.reads_each_element_once and consumer.is_elementwise):
        return Declined("the producer has other users, and the consumer's loops are not the producer's")
    users = (consumer.block.ancestor_of(user) for user in fusion.other_users)
    if not all(user is not None and consumer.is_before(user) for user in users):
        return Declined("the producer has another user that doesn't come after the consumer")
    return replace(fusion, takes_over_results=True)


def fuse(fusion: Fusion, rewriter: Rewriter) -> GenericOp:
    """Copies the producer's body into the consumer's, and gives the fused op."""
    producer, consumer = fusion.producer, fusion.consumer
    arguments = list(consumer.body.arguments)
    for loops, positions in fusion.reads.items():
        elements = _compute_elements(producer, consumer, loops, arguments[positions[0]], rewriter)
        for argument in (arguments[position] for position in positions):
            rewriter.replace_uses(argument, elements[consumer.operands[argument.index].index])
            remove_input(consumer, argument.index)
    if schedule_of(producer).levels and fusion.reads_each_element_once and not schedule_of(consumer).levels:
        set_schedule(consumer, over_loops(schedule_of(producer), loops.inverse().projected_dims))
    if fusion.takes_over_results:
        consumer = _take_over_results(producer, consumer, loops, elements, rewriter)
    if not producer.is_used:
        rewriter.erase(producer)
    return consumer


def _compute_elements(
    producer: GenericOp, consumer: GenericOp, loops: AffineMap, replaced: Value, rewriter: Rewriter
) -> list[Value]:
    """Computes the producer's results at the point `loops` gives, at the start of the consumer's body.

    The producer's inputs take the place of the argument `replaced`, so a contraction's operands keep their order.
    """
    read = _read_operands(producer)
    mapping = {old: add_input(consumer, value, map.compose(loops), replaced) for value, map, old in read}
    rewriter.at_start(consumer.body).location = producer.location
    copies = [rewriter.insert(op.clone(mapping)) for op in producer.body.without_terminator()]
    elements = [mapping.get(value, value) for value in producer.yielded]
    for index in [op for copy in copies for op in copy.walk() if isinstance(op, IndexOp)]:
        if index.enclosing(StructuredOp) is consumer:
            expression = loops.results[index.loop]
            point: list[Size] = [0] * consumer.num_loops
            for loop in sorted(expression.dims):
                point[loop] = loop_index(rewriter.before(index), loop)
            position = index_value(rewriter.before(index), affine.apply(rewriter, expression, point))
            elements = [position if element is index.output else element for element in elements]
            rewriter.replace(index, position)
    return elements


def _take_over_results(
    producer: GenericOp, consumer: GenericOp, loops: AffineMap, elements: list[Value], rewriter: Rewriter
) -> GenericOp:
    wanted = [result for result in producer.results if result.is_used]
    for result in wanted:
        consumer.body.add_argument(result.type.element)
    fused = with_results(
        rewriter,
        consumer,
        [*consumer.inits, *(producer.inits[result.index] for result in wanted)],
        [*consumer.init_maps, *(producer.init_maps[result.index].compose(loops) for result in wanted)],
        [*consumer.yielded, *(elements[result.index] for result in wanted)],
    )
    for old, new in zip([*consumer.results, *wanted], fused.results, strict=True):
        rewriter.replace_uses(old, new)
    rewriter.erase(consumer)
    return fused


def _explain_unreachable(consumer: GenericOp, value: Value, outcome: str) -> None:
    """Says why a loop nest that feeds `consumer` is no candidate at all."""
    direct = producer = value.defining_op
    if isinstance(direct, (ReshapeLike, CastOp, ExtractSliceOp)):
        producer = direct.source.defining_op
    if direct is None or not isinstance(producer, StructuredOp) or isinstance(producer, FillOp):
        return
    if producer is direct:
        reason = f"the producer is a '{producer.name}', and only a 'linalg.generic' can be"
    else:
        reason = f"a '{direct.name}' stands between the two"
    report_decline(consumer, "fuse_producers", reason, outcome=outcome, producer=producer)


def fuse_producers(root: Op, policy: Policy, outcome: str = "fused") -> bool:
    """Does the fusions that the policy wants, and says whether there were any.

    The last op of a chain takes in the others one by one, so each body is copied once.
    """
    rewriter, fusions = Rewriter(), 0
    for consumer in reversed(list(root.find(GenericOp))):
        pending = consumer.inputs if consumer.parent is not None else []
        while pending:
            value = pending.pop()
            producer = value.defined_by(GenericOp)
            if value not in consumer.inputs:
                continue
            if producer is None:
                _explain_unreachable(consumer, value, outcome)
                continue
            fusion = plan_fusion(producer, consumer)
            fusion = fusion if isinstance(fusion, Declined) else policy(fusion)
            if isinstance(fusion, Declined):
                report_decline(consumer, "fuse_producers", fusion.reason, outcome=outcome, producer=producer)
                continue
            report_rewrite(consumer, outcome, producer=producer)
            pending += producer.operands
            consumer, fusions = fuse(fusion, rewriter), fusions + 1
    if fusions:
        count("fused producers", fusions)
    return fusions > 0
