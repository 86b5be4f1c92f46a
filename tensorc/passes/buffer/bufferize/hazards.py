"""Decides whether a write may go in place, from the tensors that are in each buffer at that point."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tensorc.dialects import scf
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Op, Value
from tensorc.passes.buffer.bufferize.reads import depends_on
from tensorc.transforms.bufferization.memory import Memory, MemoryRoot, MemoryRoots
from tensorc.transforms.bufferization.order import When
from tensorc.transforms.bufferization.places import Place, Root
from tensorc.transforms.bufferization.plan import Buffer, OwnedRoot, Plan
from tensorc.transforms.bufferization.ties import Use


class Tenant(NamedTuple):
    """A tensor in a buffer."""

    value: Value
    buffer: Buffer
    holder: Op | None
    """The enclosing loop that has claimed the buffer, where the tensor comes from that loop's block argument."""
    is_defined: bool
    """False for `tensor.empty` and its views, whose elements nothing can depend on."""
    last_use: int


class Hazards:
    """Must be told of tensors, and asked about writes, in program order."""

    def __init__(self, memory: Memory, plan: Plan) -> None:
        self.memory, self.order, self.geometry = memory, memory.order, memory.geometry
        self.plan = plan
        self.tenants: dict[Value, Tenant] = {}
        self._by_root: dict[Root, list[Tenant]] = {}
        self._memory_roots = MemoryRoots()

    def add(self, value: Value, buffer: Buffer, holder: Op | None = None, is_defined: bool = True) -> None:
        self.plan.buffers[value] = buffer
        self.tenants[value] = tenant = Tenant(value, buffer, holder, is_defined, self.order.last_use(value))
        self._by_root.setdefault(buffer.place.root, []).append(tenant)
        if isinstance(buffer.place.root, MemoryRoot):
            self._memory_roots.add(buffer.place.root)

    def obstacle(self, write: Use, region: Place) -> str | None:
        """Why the op can't write `region` of that operand's buffer, if it can't."""
        op, holder, root = write.op, self.tenants[write.value].holder, region.root
        if holder is None and isinstance(root, MemoryRoot):
            if not self.memory.is_overwritten_unseen(region, op):
                return "the change to the loaded memory would be seen"
        elif (scope := holder or (root.block.parent_op if isinstance(root, OwnedRoot) else None)) is None:
            return "the tensor is an argument or a constant"
        elif (forall := op.enclosing(scf.ForallOp)) and not forall.contains(scope):
            return "other iterations of the scf.forall share the buffer"
        victim = next(self.victims(op, region, write, holder), None)
        return None if victim is None else "the old elements are read later"

    def victims(self, op: Op, region: Place, write: Use | None = None, holder: Op | None = None) -> Iterator[Tenant]:
        """The tensors that would be read wrongly after `op` changed `region`."""
        for tenant in self._live_tenants(op, region.root):
            # What is defined outside `holder` was checked when that loop claimed the buffer.
            if tenant.is_defined and (holder is None or tenant.value.is_defined_inside(holder)):
                uses = (Use(*use) for use in tenant.value.uses)
                if any(self._is_harmed(use, op, region, write) for use in uses):
                    yield tenant

    def is_last_use_of_root(self, use: Use) -> bool:
        """Whether no other operand, now or later, is in the same allocation."""
        return not any(
            self.order.follows(user, use.op) and (user, position) != use and not isinstance(user, DimLike)
            for tenant in self._live_tenants(use.op, self.plan.buffers[use.value].place.root)
            for user, position in tenant.value.uses
        )

    def needs_contents(self, use: Use) -> bool:
        tenant = self.tenants[use.value]
        return tenant.is_defined and depends_on(self.geometry, use, tenant.buffer.place, tenant.buffer.place)

    def _live_tenants(self, op: Op, root: Root) -> list[Tenant]:
        found, now = [], self.order.start[op]
        for other in self._memory_roots.aliases_of(root) if isinstance(root, MemoryRoot) else [root]:
            self._by_root[other] = [tenant for tenant in self._by_root[other] if tenant.last_use >= now]
            found += self._by_root[other]
        return found

    def _is_harmed(self, use: Use, op: Op, region: Place, write: Use | None) -> bool:
        when, place = self.order.use_after(op, use.value, use.op), self.plan.buffers[use.value].place
        if when is When.SAME_TRIP and use.op is op:
            is_read_first = write is not None and place == region and _is_read_in_step(use, write)
            if use == write or use in self.plan.replaced or is_read_first:
                return False
        return when is not When.NEVER and depends_on(self.geometry, use, place, region, when is When.SAME_TRIP)


def _is_read_in_step(read: Use, write: Use) -> bool:
    """Whether each element is read only by the point of the loops that then writes it."""
    op = write.op
    if not isinstance(op, StructuredOp) or read.position >= op.num_inputs:
        return False
    map = op.indexing_maps[write.position]
    return map.is_permutation and op.indexing_maps[read.position] == map
