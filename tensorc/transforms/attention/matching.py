"""Attention as a CPU runs it: ops that share their rows, of which some also share a loop over keys."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import is_weight
from tensorc.dialects import packed
from tensorc.dialects.linalg import GenericOp, StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.attention.keys import is_maximum, match_keys
from tensorc.transforms.fusion.cost import is_cheap
from tensorc.transforms.tiling.schedule import Schedule, schedule_of
from tensorc.transforms.tiling.sharing import LoopGroup, SharedLoops, find_loop_group

KEY_LOOP = "tensorc.key_loop"
"""The attribute of a reduction over the keys of attention. That loop is left as it is for `tile-attention`."""
_MOST_FOLLOWING_STEPS = 3
"""A chain of elementwise ops, such as the sums of residuals, may run through a whole model."""


@dataclass(frozen=True)
class Attention:
    """A row is a point of the shared loops, which are the parallel loops of the maximum."""

    maximum: StructuredOp
    keys: dict[StructuredOp, int]
    """The loop over keys of each member that has one."""
    group: LoopGroup
    conversions: list[StructuredOp]
    """The ops that only prepare a factor for one of the products. Each tile does that for itself."""

    @property
    def members(self) -> dict[StructuredOp, SharedLoops]:
        return self.group.members

    @property
    def scores(self) -> StructuredOp:
        """The product of queries and keys."""
        return next(iter(self.keys))

    @cached_property
    def reductions(self) -> list[StructuredOp]:
        return [op for op, loop in self.keys.items() if loop in op.reduction_loops]

    @cached_property
    def products(self) -> list[StructuredOp]:
        return [op for op in self.keys if is_contraction(op)]

    def is_over_keys(self, op: Op | None) -> bool:
        """Whether the op's results have an element for each key."""
        return op in self.keys and op not in self.reductions

    def factors(self, op: StructuredOp) -> list[int]:
        """The inputs of a member that are tensors from outside, such as the queries, the keys and the values."""
        return [at for at, value in enumerate(op.inputs) if value.type.rank and value.defining_op not in self.members]

    @cached_property
    def item_loops(self) -> list[int]:
        """The shared loops along which the keys or values change. The rows of one item all read the same."""
        maps = [(op, op.input_maps[at]) for op in self.products for at in self.factors(op)]
        return [
            shared
            for shared in range(len(self.members[self.maximum]))
            if any({self.keys[op], self.members[op][shared]} <= map.dims for op, map in maps)
        ]

    @property
    def query_loops(self) -> list[int]:
        return [shared for shared in range(len(self.members[self.maximum])) if shared not in self.item_loops]


def _conversion_to(value: Value) -> GenericOp | None:
    """An op on the result of a product is better off as its epilogue."""
    op = value.defined_by(GenericOp)
    if op is None or not op.is_elementwise or sum(len(result.uses) for result in op.results) > 1:
        return None
    sources = (source.defined_by(StructuredOp) for source in op.inputs)
    is_epilogue = any(source is not None and source.reduction_loops for source in sources)
    return op if (is_cheap(op) or any(op.find(packed.JoinOp))) and not is_epilogue else None


def match_attention(maximum: StructuredOp, taken: Collection[Op] = ()) -> Attention | Declined:
    if isinstance(keys := match_keys(maximum), Declined):
        return keys
    followers = [op for op in _with_followers(keys) if op not in taken]
    group = _rows_of(maximum, followers)
    while group.delayed and group.last not in keys:
        # Some other op needs a result before the last follower has run.
        followers.remove(group.last)
        group = _rows_of(maximum, followers)
    factors = (value for op in keys if is_contraction(op) for value in op.inputs if value.block is op.block)
    conversions = [op for op in map(_conversion_to, factors) if op and op not in group.members and op not in taken]
    attention = Attention(maximum, keys, group, list(conversions))
    if group.delayed or not keys.keys() <= group.members.keys():
        return Declined("its ops can't all run in one loop over its rows")
    if not any(op in attention.products for op in attention.reductions):
        return Declined("no product sums over the keys")
    if not all(op.is_pure and all(map.is_projected_permutation for map in op.indexing_maps) for op in keys):
        return Declined("an op over the keys may fail, or has an index that is no loop")
    read = ((op, *each) for op in attention.products for each in zip(op.inputs, op.input_maps, strict=True))
    if any(is_weight(value) and keys[op] in map.dims for op, value, map in read):
        return Declined("its keys or values are constants, which are packed ahead")
    if any(schedule_of(op) != Schedule() for op in group.members):
        return Declined("an op has a schedule of its own")
    return attention


def _rows_of(maximum: StructuredOp, candidates: Collection[StructuredOp]) -> LoopGroup:
    return find_loop_group(maximum, maximum.parallel_loops, lambda *edge: all(op in candidates for op in edge))


def _with_followers(keys: Collection[StructuredOp]) -> list[StructuredOp]:
    """With the elementwise ops that go on from the reductions, up to a few steps away."""
    steps = dict.fromkeys(keys, 0)
    found = list(keys)
    for op in found:
        for user in (user for result in op.results for user in result.users if steps[op] < _MOST_FOLLOWING_STEPS):
            if isinstance(user, StructuredOp) and user.is_elementwise and user not in steps:
                steps[user] = steps[op] + 1
                found.append(user)
    return found


def marked_attentions(ops: Iterable[Op]) -> Iterator[Attention]:
    """No two have an op in common. Each is matched when its turn comes, so the caller may rewrite them one by one."""
    taken: set[Op] = set()
    for op in [op for op in ops if KEY_LOOP in op.attributes and isinstance(op, StructuredOp) and is_maximum(op)]:
        if op not in taken and isinstance(found := match_attention(op, taken), Attention):
            taken.update(found.members, found.conversions)
            yield found
