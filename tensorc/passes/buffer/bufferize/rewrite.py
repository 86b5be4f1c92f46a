"""Carries out a plan: builds the memref form of each op before it, and then erases the tensor ops."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, bufferization, func, linalg, memref, scf, tensor, vector
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, DispatchAccessOp, DispatchTensorType
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.iree.tied_calls import UNTIED
from tensorc.dialects.shaped import SliceLike
from tensorc.dialects.sizes import DimLike
from tensorc.ir.attributes import DenseElements, DictAttr
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import ComplexType, FunctionType, MemRefType, TensorType, Type
from tensorc.passes.buffer.bufferize.analysis import plan_buffers
from tensorc.passes.buffer.bufferize.constants import ConstantPool
from tensorc.passes.buffer.bufferize.conventions import WRITABLE, Conventions
from tensorc.passes.buffer.bufferize.shared_outs import confine_shared_outs
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.buffers import (
    allocate_like,
    allocation_of,
    free_after_last_use,
    free_unless_yielded,
    is_contiguous_view,
)
from tensorc.transforms.bufferization.memory import Load, Store, accesses_whole_binding
from tensorc.transforms.bufferization.order import Branching
from tensorc.transforms.bufferization.plan import Buffer, OwnedRoot, Plan, contiguous_type
from tensorc.transforms.bufferization.ties import Loop, Use, View

_OF_PIPELINE = Conventions()


def bufferize(module: ModuleOp, only: Op | None = None, conventions: Conventions = _OF_PIPELINE) -> None:
    """`only` is a function that neither calls nor is called, to be the one that is bufferized."""
    functions = [op for op in module.body if isinstance(op, func.FuncOp) and only in (None, op)]
    constants = ConstantPool(module)
    for function in functions:
        if len(function.region.blocks) > 1:
            raise function.error("has branches between blocks, but bufferization needs structured control flow")
        if not function.is_declaration:
            confine_shared_outs(function)
            _Rewrite(plan_buffers(function, conventions), constants, conventions).run(function)
        if conventions.converts_signatures:
            _convert_signature(function, conventions)


def _convert_subspan(op: SubspanOp) -> None:
    """A memref type doesn't say whether the binding is written, so the flags take that over."""
    if isinstance(type := op.output.type, DispatchTensorType):
        op.flags = op.flags | {"ReadOnly"} if type.access == READ_ONLY else op.flags - {"ReadOnly"}
    op.output.type = _converted(type)


def _converted(type: Type) -> Type:
    return contiguous_type(type) if isinstance(type, (TensorType, DispatchTensorType)) else type


def _result_type(type: Type, conventions: Conventions) -> Type:
    """Of a function that is called, which gives only new buffers."""
    return conventions.result_type(contiguous_type(type)) if isinstance(type, TensorType) else type


def _convert_signature(function: func.FuncOp, conventions: Conventions) -> None:
    inputs, results = function.function_type.inputs, function.function_type.results
    is_read_only = [
        isinstance(type, TensorType) or (isinstance(type, DispatchTensorType) and type.access == READ_ONLY)
        for type in inputs
    ]
    marks = [{WRITABLE: False} if flag else {} for flag in is_read_only]
    if function.is_declaration:
        converted = [conventions.argument_type(x) if isinstance(x, TensorType) else _converted(x) for x in inputs]
        function.function_type = FunctionType(converted, (_result_type(type, conventions) for type in results))
    else:
        for argument, type in zip(function.body.arguments, inputs, strict=True):
            if isinstance(type, TensorType) and conventions.may_write(function, argument):
                marks[argument.index] = {WRITABLE: True}
        returned = function.body.terminator
        if isinstance(returned, func.ReturnLike):
            results = tuple(value.type for value in returned.operands)
        function.function_type = FunctionType(function.body.argument_types, map(_converted, results))
    if any(marks):
        function.arg_attrs = tuple(
            DictAttr({**function.argument_attributes(index), **mark}) for index, mark in enumerate(marks)
        )


class _Rewrite:
    def __init__(self, plan: Plan, constants: ConstantPool, conventions: Conventions) -> None:
        self.plan, self.constants, self.conventions = plan, constants, conventions
        self.builder = Builder()
        self.tensor_types = {value: value.type for value in plan.buffers}
        """An argument becomes its own memref, so its type no longer shows that it was a tensor."""
        self.memrefs: dict[Buffer, Value] = {}
        self.owned: dict[Value, None] = {}
        """The allocations that must be freed."""
        self.taken_by_branches: set[Value] = set()
        """Those of them that some branch passes on, so that only the other paths free them."""
        self.obsolete: list[Op] = []
        """Each op here comes before those that use its results."""

    def run(self, function: func.FuncOp) -> None:
        converts, ops = self.conventions.converts_signatures, function.body.without_terminator()
        self.builder.at_start(function.body).location = function.location
        for argument in function.body.arguments:
            if argument not in self.plan.buffers:
                argument.type = _converted(argument.type) if converts else argument.type
            elif converts:
                argument.type = self.plan.buffers[argument].type
                self._bind(argument, argument)
            else:
                self._bind_to_buffer(argument, argument)
        self._rewrite_ops(ops)
        terminator = function.body.terminator
        self.builder.before(terminator)
        for use in self._tensor_uses(terminator):
            terminator.set_operand(use.position, self._returned(use) if converts else self._as_tensor(use))
        for op in reversed(self.obsolete):
            op.erase()
        made = [value.defining_op for value in self.memrefs.values()]
        Rewriter().erase_if_dead(*(op for op in made if op is not None and not op.regions))
        for buffer in self.owned if self.conventions.frees else ():
            if buffer in self.taken_by_branches:
                free_unless_yielded(buffer, buffer.block)
            elif buffer.defining_op is None or buffer.defining_op.parent is not None:
                free_after_last_use(buffer)

    def _tensor_uses(self, op: Op) -> list[Use]:
        return [Use(op, position) for position, value in enumerate(op.operands) if value in self.tensor_types]

    def _returned(self, use: Use) -> Value:
        buffer = self._operand(*use)
        return self.builder.emit(memref.CastOp(buffer, self.conventions.result_type(memref.memref_type(buffer))))

    def _as_tensor(self, use: Use) -> Value:
        buffer, type = self._operand(*use), self.tensor_types[use.value]
        if (cast := buffer.defined_by(bufferization.ToBufferOp)) and cast.source.type is type:
            return cast.source
        return self.builder.insert(bufferization.ToTensorOp.create([buffer], [type])).output

    def _bind_to_buffer(self, value: Value, tensor: Value) -> None:
        cast = bufferization.ToBufferOp.create([tensor], [self.plan.buffers[value].type])
        self._bind(value, self.builder.insert(cast).output)

    def _leave_on_tensors(self, op: Op) -> None:
        new = op.clone()
        for use in self._tensor_uses(op):
            new.set_operand(use.position, self._as_tensor(use))
        for old, result in zip(op.results, self.builder.insert(new).results, strict=True):
            if old in self.plan.buffers:
                self._bind_to_buffer(old, result)
            else:
                old.replace_uses_with(result)

    def _rewrite_block(self, block: Block) -> None:
        self._rewrite_ops(block.without_terminator())

    def _rewrite_ops(self, ops: Sequence[Op]) -> None:
        for op in ops:
            self.builder.before(op)
            if isinstance(op, SubspanOp):
                _convert_subspan(op)
            elif isinstance(op, DispatchOp) or any(value in self.plan.buffers for value in (*op.operands, *op.results)):
                self._rewrite(op)
                self.obsolete.append(op)
            else:
                for nested in (block for region in op.regions for block in region.blocks):
                    self._rewrite_block(nested)

    def _rewrite(self, op: Op) -> None:
        builder = self.builder
        if op in self.plan.left_on_tensors:
            self._leave_on_tensors(op)
        elif isinstance(op, Loop | Branching):
            self._rewrite_control_flow(op)
        elif isinstance(op, scf.ForallOp):
            self._rewrite_forall(op)
        elif isinstance(op, (DispatchOp, func.CallLike)):
            self._rewrite_call(op)
        elif isinstance(op, View):
            if self.plan.buffers[op.output] not in self.memrefs:
                self._bind(op.output, self._view(self._operand(op, 0), op))
        elif isinstance(op, Load | Store):
            self._rewrite_access(op)
        elif isinstance(op, tensor.InsertSliceOp):
            self._bind(op.output, self._operand(op, 1))
            if op not in self.plan.already_there:
                self._copy(op.source, self._operand(op, 0), self._view(self._memref(op.output), op))
        elif isinstance(op, tensor.InsertOp):
            self._bind(op.output, self._operand(op, 1))
            builder.insert(memref.StoreOp(op.value, self._memref(op.output), op.indices))
        elif isinstance(op, tensor.ExtractOp):
            op.output.replace_uses_with(builder.insert(memref.LoadOp(self._memref(op.source), op.indices)).output)
        elif isinstance(op, DimLike):
            op.output.replace_uses_with(builder.emit(memref.MemRefDimOp(self._memref(op.source), op.index)))
        elif isinstance(op, tensor.EmptyOp):
            self._bind(op.output, self._allocate(op.dynamic_sizes, op.output.type))
        elif isinstance(op, arith.ConstantOp):
            assert isinstance(op.value, DenseElements)
            self._bind(op.output, self.constants.buffer_of(builder, op.value))
        else:
            assert isinstance(op, (linalg.StructuredOp, vector.TransferOp, vector.GatherOp))
            self._rewrite_operands(op)

    # Buffers.

    def _bind(self, value: Value, buffer: Value) -> None:
        self.memrefs[self.plan.buffers[value]] = buffer

    def _memref(self, value: Value) -> Value:
        return self.memrefs[self.plan.buffers[value]]

    def _operand(self, op: Op, position: int) -> Value:
        """What stands for an operand, made where the plan wants a new allocation. Ask once for each."""
        use = Use(op, position)
        if use.value not in self.plan.buffers:
            return use.value
        buffer = self._memref(use.value)
        if use in self.plan.replaced:
            buffer = self._clone(use.value, buffer, self.plan.replaced[use])
        if use in self.plan.handed_over:
            root = self.plan.buffers[use.value].place.root
            if use in self.plan.replaced or (isinstance(root, OwnedRoot) and root.block is op.block):
                del self.owned[allocation_of(buffer)]
            else:
                self.taken_by_branches.add(allocation_of(buffer))
        return buffer

    def _allocate(self, dynamic_sizes: Sequence[Value], type: Type) -> Value:
        buffer = self.builder.insert(memref.AllocOp.create([dynamic_sizes, []], [contiguous_type(type)])).output
        self.owned[buffer] = None
        return buffer

    def _clone(self, value: Value, buffer: Value, with_contents: bool = True) -> Value:
        clone = allocate_like(self.builder, buffer)
        self.owned[clone] = None
        if with_contents:
            self._copy(value, buffer, clone)
        return clone

    def _copy(self, value: Value, source: Value, target: Value) -> None:
        """Copies the tensor `value`, which is in `source`."""
        dense = arith.constant_elements(value)
        if dense and dense.is_splat and not isinstance(value.type.element, ComplexType):
            element = self.builder.insert(arith.ConstantOp.of_bits(dense.bits_at(0), value.type.element))
            self.builder.insert(linalg.FillOp(element.output, target))
        else:
            count("copies")
            copy = self.builder.insert(memref.CopyOp(source, target))
            report_rewrite(copy, "added", f"it copies a {self.tensor_types[value]}")

    def _view(self, source: Value, op: Op) -> Value:
        if isinstance(op, SliceLike):
            return self.builder.insert(memref.SubViewOp(source, op.slice, op.part_type.shape)).output
        if isinstance(op, tensor.CollapseShapeOp):
            return self.builder.insert(memref.CollapseShapeOp(source, op.groups)).output
        type = self.plan.buffers[op.result].type
        if isinstance(op, tensor.ExpandShapeOp):
            return self.builder.insert(memref.ExpandShapeOp.create([source, op.sizes], [type], groups=op.groups)).output
        return self.builder.emit(memref.CastOp(source, type))

    # Ops.

    def _rebuild(self, op: Op, operands: Sequence[Value], kept: Sequence[Value], regions: Sequence[Region]) -> Op:
        """Inserts an op like `op` that has only the results in `kept`."""
        types = [_converted(result.type) for result in kept]
        new = op.from_flat(operands, op.segments and list(op.segments), types, regions, (), dict(op.properties))
        new.attributes.update(op.attributes)
        self.builder.insert(new)
        self._forward(kept, new.results)
        return new

    def _forward(self, olds: Sequence[Value], news: Sequence[Value]) -> None:
        """Puts `news` in the place of `olds`. Each that stands for a tensor owns its buffer."""
        for old, new in zip(olds, news, strict=True):
            if old in self.plan.buffers:
                self._bind(old, new)
                self.owned[allocation_of(new)] = None
            else:
                old.replace_uses_with(new)

    def _kept(self, values: Sequence[Value]) -> list[Value]:
        return [value for value in values if value not in self.plan.buffers or value in self.plan.carried]

    def _rewrite_operands(self, op: Op) -> None:
        operands = [self._operand(op, position) for position in range(len(op.operands))]
        new = self._rebuild(op, operands, self._kept(op.results), [region.take() for region in op.regions])
        for result in op.results:
            if (tie := op.tied_operand(result)) is not None:
                self._bind(result, operands[tie])
        for region in new.regions:
            self._rewrite_block(region.block)

    def _rewrite_access(self, op: Load | Store) -> None:
        if op in self.plan.already_there:
            return
        if isinstance(op, DispatchAccessOp):
            memory = op.binding if accesses_whole_binding(op) else self._view(op.binding, op)
        else:
            memory = op.buffer
        if isinstance(op, Store):
            self._copy(op.value, self._operand(op, 0), memory)
            return
        type = memref.memref_type(memory)
        cast = memref.CastOp(memory, MemRefType(op.output.type.shape, type.element, type.layout, type.space))
        memory = self.builder.emit(cast)
        self._bind(op.output, self._clone(op.output, memory) if Use(op, 0) in self.plan.replaced else memory)

    def _rewrite_call(self, op: DispatchOp | func.CallLike) -> None:
        first = len(op.workload) if isinstance(op, DispatchOp) else 0
        passed = [self._operand(op, first + index) for index in range(len(op.arguments))]
        arguments = [
            self._as_argument(op, old, new) if old in self.plan.buffers else new
            for old, new in zip(op.arguments, passed, strict=True)
        ]
        if isinstance(op, func.CallLike):
            call = func.CallOp(op.callee, arguments, [_result_type(type, self.conventions) for type in op.result_types])
            results = zip(op.results, self.builder.insert(call).results, strict=True)
            self._forward(
                op.results, [self._as_owned(new) if old in self.plan.buffers else new for old, new in results]
            )
            return
        for result, tie in zip(op.results, op.ties, strict=True):
            if tie == UNTIED:
                sizes = op.sizes_of_result(result)
                arguments.append(self._allocate([size for size in sizes if isinstance(size, Value)], result.type))
            self._bind(result, arguments[-1] if tie == UNTIED else passed[tie])
        self.builder.insert(func.CallOp(op.callee, arguments))

    def _as_owned(self, buffer: Value) -> Value:
        return self.builder.emit(memref.CastOp(buffer, contiguous_type(buffer.type)))

    def _as_argument(self, op: Op, value: Value, buffer: Value) -> Value:
        type = self.conventions.argument_type(value.type)
        if isinstance(op, DispatchOp) or type.layout is None:
            return self._contiguous(value, buffer)
        return self.builder.emit(memref.CastOp(buffer, type))

    def _contiguous(self, value: Value, buffer: Value) -> Value:
        if is_contiguous_view(buffer):
            return self.builder.emit(memref.CastOp(buffer, contiguous_type(buffer.type)))
        return self._clone(value, buffer)

    def _rewrite_control_flow(self, op: Loop | Branching) -> None:
        operands = self._passed_on(op)
        blocks = [region.block for region in op.regions]
        regions = [Region(Block(_converted(value.type) for value in self._kept(block.arguments))) for block in blocks]
        new = self._rebuild(op, operands, self._kept(op.results), regions)
        _shrink_last_segment(new)
        for block, region in zip(blocks, regions, strict=True):
            self._forward(self._kept(block.arguments), region.block.arguments)
            self._rewrite_block(block)
            terminator = block.terminator
            self.builder.before(terminator)
            _shrink_last_segment(self._rebuild(terminator, self._passed_on(terminator), (), ()))
            _move_ops(block, region.block)

    def _passed_on(self, op: Op) -> list[Value]:
        """The operands that a loop or a terminator keeps, after the copies that they and the others need."""
        uses = [Use(op, position) for position in range(len(op.operands))]
        values = {use: self._operand(*use) for use in uses}
        for use, value in values.items():
            if use in self.plan.written_back:
                self._copy(use.value, value, self.memrefs[self.plan.written_back[use]])
            elif use in self.plan.updated:
                self.memrefs[self.plan.updated[use]] = value
        return [values[use] for use in uses if use.value not in self.plan.buffers or use in self.plan.handed_over]

    def _rewrite_forall(self, op: scf.ForallOp) -> None:
        for result in op.results:
            self._bind(result, self._operand(op, op.tied_operand(result)))
        new = self.builder.insert(scf.ForallOp(op.lower, op.upper, op.steps))
        new.mapping = op.mapping
        new.attributes.update(op.attributes)
        self._forward(op.inductions, new.inductions)
        self._rewrite_block(op.body)
        self.builder.before(op.body.terminator)
        sources = {
            insert: self._operand(insert, 0) for insert in op.in_parallel if insert not in self.plan.already_there
        }
        for insert, source in sources.items():
            self._copy(insert.operands[0], source, self._view(self._memref(insert.operands[1]), insert))
        _move_ops(op.body, new.body)


def _shrink_last_segment(op: Op) -> None:
    """Accounts for the operands that were dropped from an op's last, variadic, field."""
    if op.segments:
        op.segments[-1] = len(op.operands) - sum(op.segments[:-1])


def _move_ops(source: Block, target: Block) -> None:
    """Moves all but the last op of `source` to the start of `target`."""
    anchor = target.first
    for op in list(source)[:-1]:
        target.insert(op.detach(), anchor)
