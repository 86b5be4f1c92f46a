"""The in-place analysis: gives each tensor of a function a buffer, in program order, without changing the IR.

A write goes to its destination's buffer unless `Hazards` names an obstacle, and otherwise to a new one. A loop that
updates a tensor claims its buffer once, for all trips; any other tensor that a loop or branch gives owns a buffer.
"""

from __future__ import annotations

from collections.abc import Iterable

from tensorc.dialects import arith, memref, scf, tensor, vector
from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import DispatchLoadOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.shaped import ReshapeLike
from tensorc.dialects.sizes import DimLike, shape_key
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import MemRefType
from tensorc.passes.buffer.bufferize.conventions import Conventions
from tensorc.passes.buffer.bufferize.hazards import Hazards
from tensorc.passes.buffer.bufferize.reads import PartialWrite
from tensorc.rewrite.observers import report_decline
from tensorc.transforms.bufferization.memory import Load, Memory, Store, accesses_whole_binding
from tensorc.transforms.bufferization.order import Branching, ProgramOrder
from tensorc.transforms.bufferization.places import Geometry, Place, Root
from tensorc.transforms.bufferization.plan import Buffer, OwnedRoot, Plan, contiguous_type, is_contiguous
from tensorc.transforms.bufferization.ties import Loop, Ties, Use, View, is_tensor, tensor_uses

Reader = DimLike | tensor.ExtractOp | vector.TransferReadOp | vector.GatherOp


def plan_buffers(function: FunctionLike, conventions: Conventions) -> Plan:
    memory, ties = Memory(ProgramOrder(function), Geometry()), Ties()
    # A load stays a view until a write to its memory proves that wrong. The analysis then starts again.
    copied_loads: set[Op] = set()
    while True:
        analysis = _Analysis(memory, ties, copied_loads, conventions)
        analysis.run(function)
        if not analysis.overwritten_loads:
            return analysis.plan
        copied_loads |= analysis.overwritten_loads


class _Analysis:
    def __init__(self, memory: Memory, ties: Ties, copied_loads: set[Op], conventions: Conventions) -> None:
        self.conventions = conventions
        self.writable_arguments: list[Buffer] = []
        self.memory, self.geometry, self.ties = memory, memory.geometry, ties
        self.copied_loads = copied_loads
        self.overwritten_loads: set[Op] = set()
        self.plan = Plan()
        self.buffers = self.plan.buffers
        self.hazards = Hazards(memory, self.plan)
        self.claimed: dict[Op, list[Place]] = {}
        """The regions that each op writes in place."""

    def run(self, function: FunctionLike) -> None:
        for argument in filter(is_tensor, function.body.arguments):
            is_writable = self.conventions.may_write(function, argument)
            root = OwnedRoot(function.body) if is_writable else Root()
            buffer = Buffer(self.geometry.whole(root, argument), self.conventions.argument_type(argument.type))
            self.writable_arguments += [buffer] * is_writable
            self.hazards.add(argument, buffer)
        self._visit_block(function.body)

    def _visit_block(self, block: Block) -> None:
        for op in block.without_terminator():
            if isinstance(op, Store):
                self._plan_copy(Use(op, 0), self.memory.place_of(op))
            if op in self.memory.accesses and op not in self.plan.already_there:
                self._check_memory_writes(op)
            self._visit(op)
        if isinstance(block.terminator, ReturnLike) and self.conventions.converts_signatures:
            uses = tensor_uses(block.terminator)
            self._hand_over(use for use in uses if self.buffers[use.value] not in self.writable_arguments)

    def _visit(self, op: Op) -> None:
        if isinstance(op, Loop):
            self._visit_loop(op)
        elif isinstance(op, scf.ForallOp):
            self._visit_forall(op)
        elif isinstance(op, Branching):
            self._visit_branches(op)
        elif self.conventions.stays_on_tensors(op):
            self._leave_on_tensors(op)
        elif isinstance(op, (StructuredOp, DispatchOp, CallLike)):
            self._visit_computation(op)
        elif isinstance(op, Reader | Store) or not any(map(is_tensor, (*op.operands, *op.results))):
            return
        elif isinstance(op, View):
            self._visit_view(op)
        elif isinstance(op, PartialWrite):
            self._visit_partial_write(op)
        elif isinstance(op, Load):
            self._visit_load(op)
        elif isinstance(op, tensor.EmptyOp):
            self.hazards.add(op.output, self._owned(op.output, op.block), is_defined=False)
        elif isinstance(op, arith.ConstantOp):
            self.hazards.add(op.output, self._read_only(op.output))
        elif self.conventions.keeps_unknown_ops and not any(map(is_tensor, op.captured_values())):
            self._leave_on_tensors(op)
        else:
            raise op.error(
                "has no form on buffers; the input stage and 'make-destinations-explicit' must run first,"
                " or allow-unknown-ops must be on"
            )

    def _leave_on_tensors(self, op: Op) -> None:
        self.plan.left_on_tensors.add(op)
        for result in filter(is_tensor, op.results):
            place = self.geometry.whole(Root(), result)
            self.hazards.add(result, Buffer(place, self.conventions.unknown_type(result.type)))

    # Buffers.

    def _read_only(self, value: Value) -> Buffer:
        return Buffer(self.geometry.whole(Root(), value), contiguous_type(value.type))

    def _owned(self, value: Value, block: Block) -> Buffer:
        root = OwnedRoot(block, value in self.plan.carried)
        return Buffer(self.geometry.whole(root, value), contiguous_type(value.type), is_whole=True)

    def _replace(self, use: Use, reason: str) -> Buffer:
        """Gives an operand an allocation of its own."""
        report_decline(use.op, "bufferize in place", reason, outcome="bufferized in place")
        self.plan.replaced[use] = self.hazards.needs_contents(use)
        return self._owned(use.value, use.op.block)

    def _claim(self, use: Use, region: Place | None = None) -> Buffer:
        """The buffer that an op updates: its operand's own, if it can be."""
        buffer, claimed = self.buffers[use.value], self.claimed.setdefault(use.op, [])
        region = region or buffer.place
        if self.conventions.copies_before_writes and self.hazards.tenants[use.value].is_defined:
            return self._replace(use, "copy-before-write is on")
        if isinstance(use.op, DispatchOp) and not is_contiguous(buffer.type):
            return self._replace(use, "a dispatch needs a contiguous buffer")
        if any(self.geometry.overlap(region, other) for other in claimed):
            return self._replace(use, "another result is written there")
        if reason := self.hazards.obstacle(use, region):
            return self._replace(use, reason)
        claimed.append(region)
        return buffer

    def _add_version(self, value: Value, buffer: Buffer, of: Use) -> None:
        self.hazards.add(value, buffer, None if of in self.plan.replaced else self.hazards.tenants[of.value].holder)

    def _plan_copy(self, source: Use, target: Place) -> None:
        place = self.buffers[source.value].place
        if place == target:
            self.plan.already_there.add(source.op)
        elif self.geometry.overlap(place, target):
            self._replace(source, "the source overlaps the destination")

    def _hand_over(self, uses: Iterable[Use]) -> None:
        """Makes each operand a whole allocation that nothing else needs."""
        taken = set()
        for use in uses:
            buffer = self.buffers[use.value]
            root = buffer.place.root
            if buffer.is_whole and isinstance(root, OwnedRoot) and root not in taken and self._may_take(use, root):
                taken.add(root)
            else:
                self._replace(use, "the tensor must have an allocation to itself")
            self.plan.handed_over.add(use)

    def _may_take(self, use: Use, root: OwnedRoot) -> bool:
        if root.block is use.op.block:
            return use.op.is_terminator or self.hazards.is_last_use_of_root(use)
        # Were a branch to copy what it only passes on, a loop that grows a tensor now and then would be quadratic.
        is_in_branches = root.is_carried and use.op.is_terminator and _has_only_branches_around(use.op, root.block)
        return is_in_branches and self.hazards.is_last_use_of_root(use)

    def _carry(self, values: Iterable[Value]) -> None:
        for value in values:
            if is_tensor(value) and value not in self.buffers:
                self.plan.carried.add(value)
                self.hazards.add(value, self._owned(value, value.block))

    # Ops.

    def _visit_view(self, op: View) -> None:
        tenant, use = self.hazards.tenants[op.source], Use(op, 0)
        source = tenant.buffer
        if source.source is not None and _undoes(op, source.view):
            self.hazards.add(op.output, source.source, tenant.holder, tenant.is_defined)
            return
        if isinstance(op, tensor.CollapseShapeOp) and not memref.is_collapsible(source.type, op.groups):
            source, tenant = self._replace(use, "the axes to merge are not contiguous"), tenant._replace(holder=None)
        is_whole = source.is_whole and not isinstance(op, tensor.ExtractSliceOp)
        place, type = self.geometry.view(source.place, op), _view_type(source.type, op)
        buffer = Buffer(place, type, is_whole, source.load, None if use in self.plan.replaced else source, op)
        self.hazards.add(op.output, buffer, tenant.holder, tenant.is_defined)

    def _visit_partial_write(self, op: PartialWrite) -> None:
        use = Use(op, op.tied_operand(op.result))
        buffer = self.buffers[use.value]
        region = self.geometry.touched(buffer.place, op)
        if isinstance(op, tensor.InsertSliceOp):
            self._plan_copy(Use(op, 0), region)
        self._add_version(op.result, buffer if op in self.plan.already_there else self._claim(use, region), use)

    def _visit_computation(self, op: Op) -> None:
        ties = {result: Use(op, tie) for result in op.results if (tie := op.tied_operand(result)) is not None}
        buffers = {result: self._claim(use) for result, use in ties.items()}
        for region in op.regions:
            self._visit_block(region.block)
        for result in filter(is_tensor, op.results):
            if result in ties:
                self._add_version(result, buffers[result], ties[result])
            else:
                self.hazards.add(result, self._owned(result, op.block))

    def _visit_load(self, op: Load) -> None:
        if op in self.copied_loads:
            report_decline(
                op, "bufferize in place", "the memory changes while the tensor is needed", outcome="bufferized in place"
            )
            self.plan.replaced[Use(op, 0)] = True
            self.hazards.add(op.output, self._owned(op.output, op.block))
            return
        if isinstance(op, DispatchLoadOp):
            if accesses_whole_binding(op):
                type = contiguous_type(op.part_type)
            else:
                type = memref.subview_type(contiguous_type(op.whole_type), op.slice, op.part_type.shape)
        else:
            type = _view_type(memref.memref_type(op.buffer), op)
        self.hazards.add(op.output, Buffer(self.memory.place_of(op), type, load=op))

    def _check_memory_writes(self, op: Op) -> None:
        for access in self.memory.accesses[op]:
            for victim in self.hazards.victims(op, access.place) if access.writes else ():
                assert victim.buffer.load is not None
                self.overwritten_loads.add(victim.buffer.load)

    def _visit_loop(self, op: Loop) -> None:
        slots = {slot.init: slot for slot in self.ties.updated_slots(op)}
        exits = {exit: slot.init for slot in slots.values() for exit in slot.exits}
        self._hand_over(use for use in tensor_uses(op) if use not in slots)
        buffers = {
            use: self.buffers[use.value] if slot.is_unchanged else self._claim(use) for use, slot in slots.items()
        }
        self.plan.updated |= buffers
        for block in (region.block for region in op.regions):
            for use, slot in slots.items():
                for argument in (argument for argument in slot.arguments if argument.block is block):
                    self.hazards.add(argument, buffers[use], None if slot.is_unchanged else op)
            self._carry(block.arguments)
            self._visit_block(block)
            self._hand_over(use for use in tensor_uses(block.terminator) if use not in exits)
            for use in tensor_uses(block.terminator):
                if use in exits:
                    self._write_back(use, buffers[exits[use]])
        for use, slot in slots.items():
            self._add_version(slot.result, buffers[use], use)
        self._carry(op.results)

    def _write_back(self, use: Use, target: Buffer) -> None:
        place = self.buffers[use.value].place
        if place != target.place:
            self.plan.written_back[use] = target
            if self.geometry.overlap(place, target.place):
                self._replace(use, "the source overlaps the destination")

    def _visit_forall(self, op: scf.ForallOp) -> None:
        inits = tensor_uses(op)
        buffers = [self._claim(use) for use in inits]
        for shared_out, buffer in zip(op.shared_outs, buffers, strict=True):
            self.hazards.add(shared_out, buffer, op)
        self._visit_block(op.body)
        targets = {
            insert: self.geometry.view(self.buffers[insert.operands[1]].place, insert) for insert in op.in_parallel
        }
        self.plan.already_there |= {
            insert for insert, target in targets.items() if self.buffers[insert.operands[0]].place == target
        }
        copies = {insert: target for insert, target in targets.items() if insert not in self.plan.already_there}
        for insert in copies:
            source = self.buffers[insert.operands[0]].place
            if any(self.geometry.overlap(source, target) for target in copies.values()):
                self._replace(Use(insert, 0), "the source overlaps a destination")
        for result, buffer, use in zip(op.results, buffers, inits, strict=True):
            self._add_version(result, buffer, use)

    def _visit_branches(self, op: Branching) -> None:
        blocks = [region.block for region in op.regions if region.blocks]
        for block in blocks:
            self._visit_block(block)
        for result in filter(is_tensor, op.results):
            tenants = [self.hazards.tenants[block.terminator.operands[result.index]] for block in blocks]
            if len(blocks) > 1 and len({(tenant.buffer, tenant.holder) for tenant in tenants}) == 1:
                self.hazards.add(result, tenants[0].buffer, tenants[0].holder)
        self._carry(op.results)
        for block in blocks:
            self._hand_over(Use(block.terminator, result.index) for result in op.results if result in self.plan.carried)


def _has_only_branches_around(op: Op, block: Block) -> bool:
    """Each must have all its blocks, since those that don't pass a buffer on free it."""
    for holder in op.ancestors():
        if not isinstance(holder, Branching) or not all(region.blocks for region in holder.regions):
            return False
        if holder.block is block:
            return True
    return False


def _undoes(op: View, earlier: Op | None) -> bool:
    if not isinstance(earlier, ReshapeLike) or not isinstance(op, ReshapeLike):
        return False
    merges_same_axes = isinstance(op, tensor.CollapseShapeOp) and op.groups == earlier.groups
    return op.output.type is earlier.source.type and (
        merges_same_axes or shape_key(op.output) == shape_key(earlier.source)
    )


def _view_type(source: MemRefType, op: Op) -> MemRefType:
    if isinstance(op, tensor.ExtractSliceOp):
        return memref.subview_type(source, op.slice, op.part_type.shape)
    if isinstance(op, tensor.CollapseShapeOp):
        return memref.collapsed_type(source, op.groups)
    if isinstance(op, tensor.ExpandShapeOp):
        return memref.expanded_type(source, op.groups, op.output.type.shape)
    return MemRefType(op.result.type.shape, source.element, source.layout, source.space)
