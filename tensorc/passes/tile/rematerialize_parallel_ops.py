"""Which producers a dispatch recomputes inside each of their consumers, instead of keeping their results."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp, StoreToBufferOp
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.linalg import FillOp, GenericOp
from tensorc.dialects.shaped import ReshapeLike
from tensorc.dialects.tensor import CastOp, ExtractSliceOp, InsertSliceOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, on_the_side
from tensorc.transforms.attention.matching import KEY_LOOP
from tensorc.transforms.fusion.cost import is_cheap, is_contraction_or_window
from tensorc.transforms.fusion.elementwise import Fusion, fuse_producers
from tensorc.transforms.fusion.operands import drop_needless_inputs, drop_unused_results

_VIEWS = (ReshapeLike, CastOp, ExtractSliceOp, InsertSliceOp)


def in_every_consumer(fusion: Fusion) -> Fusion | Declined:
    """IREE's policy: any producer, whatever it costs, unless the dispatch would fall apart."""
    producer, consumer = fusion.producer, fusion.consumer
    if all(value.type.count == 1 for value in consumer.operands):
        return Declined("the consumer is on scalars")
    if any(isinstance(value.type, TensorType) for value in producer.captured_values()):
        return Declined("the producer captures a tensor from outside its body")
    if store := _store_of(producer):
        return Declined(f"the producer is stored to {_destination(store)}, so it has to run on its own anyway")
    if not _stays_connected(fusion):
        return Declined("the producer is all that joins its users, which would become independent roots")
    return fusion


def where_cheap(fusion: Fusion) -> Fusion | Declined:
    """Only producers that cost less to compute again than to keep in a scratch buffer."""
    producer, consumer = fusion.producer, fusion.consumer
    if any(KEY_LOOP in user.attributes for result in producer.results for user in result.users):
        return Declined("the producer goes over the keys of attention, whose mask is applied just once")
    if not _costs_one_load(producer):
        return Declined("the producer costs more than loading its result")
    if fusion.has_other_users and any(_cheap_sources(source) for source in _cheap_sources(producer)):
        return Declined("the producer ends a chain of cheap ops, all of which each user would repeat")
    if producer.block is not consumer.block:
        return Declined("the producer has been tiled on its own")
    if is_contraction_or_window(consumer) or not fusion.reads_each_element_once:
        return Declined("the consumer reads elements several times, or its body must stay a contraction's")
    if not all(isinstance(user, GenericOp) and not is_contraction_or_window(user) for user in fusion.other_users):
        return Declined("another user needs the producer's result in memory anyway")
    return in_every_consumer(fusion)


def _costs_one_load(op: GenericOp) -> bool:
    return is_cheap(op) and sum(map.is_permutation for map in op.input_maps) <= 1


def _cheap_sources(op: GenericOp) -> list[GenericOp]:
    """The producers of `op`'s inputs that would be recomputed along with it."""
    sources = (value.defined_by(GenericOp) for value in op.inputs)
    return [source for source in sources if source and source.is_elementwise and _costs_one_load(source)]


def _destination(store: Op) -> str:
    if not isinstance(store, DispatchStoreOp):
        return "a buffer"
    subspan = store.binding.defined_by(SubspanOp)
    return f"binding {subspan.binding}" if subspan else "a binding"


def _store_of(op: Op) -> Op | None:
    pending, seen = [op], {op}
    while pending:
        for user in (user for result in pending.pop().results for user in result.users):
            if isinstance(user, (DispatchStoreOp, StoreToBufferOp)):
                return user
            if isinstance(user, _VIEWS) and user not in seen:
                seen.add(user)
                pending.append(user)
    return None


def _stays_connected(fusion: Fusion) -> bool:
    """Whether computed tensors still link the consumer to the producer's other users, without the producer."""
    producer = fusion.producer
    if any(map(_is_computed, producer.inputs)):
        return True
    pending: list[Op] = [fusion.consumer]
    unreached, seen = set(fusion.other_users), {producer, *pending}
    while pending and unreached:
        op = pending.pop()
        unreached.discard(op)
        linked = [user for result in op.results for user in result.users if not user.is_terminator]
        linked += [value.defining_op for value in op.operands if value.defining_op and _is_computed(value)]
        pending += [other for other in dict.fromkeys(linked) if other not in seen]
        seen.update(linked)
    return not unreached


def _is_computed(value: Value) -> bool:
    """Whether a tensor comes from a loop nest. Ops that only share a load, a fill or a constant aren't linked by it."""
    op = value.defining_op
    while isinstance(op, _VIEWS):
        op = op.source.defining_op
    return isinstance(value.type, TensorType) and op is not None and bool(op.regions) and not isinstance(op, FillOp)


@dataclass(frozen=True)
class RematerializeParallelOps(
    Pass, name="rematerialize-parallel-ops", anchor=Op, aliases=["iree-codegen-rematerialize-parallel-ops"]
):
    """Recomputes elementwise producers inside their consumers, so that their results need no buffer."""

    only_cheap: bool = option(False, help="Recompute only what costs less than storing and loading it.")

    def run(self, root: Op) -> None:
        policy = where_cheap if self.only_cheap else in_every_consumer
        if fuse_producers(root, policy, "rematerialized"):
            apply_greedily(root, on_the_side(drop_needless_inputs, drop_unused_results))
