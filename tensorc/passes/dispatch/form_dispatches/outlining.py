"""Moves a group of ops into a function of its own, which a `flow.dispatch` calls."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tensorc.analysis.integers.products import product_key
from tensorc.dialects import arith, tensor
from tensorc.dialects.func import FuncOp, ReturnOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import DispatchLoadOp, DispatchStoreOp
from tensorc.dialects.iree.tied_calls import UNTIED
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.linalg_ext import ScatterOp
from tensorc.dialects.shaped import Slice, mixed_sizes
from tensorc.dialects.sizes import size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, TensorType
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.slices import groups_of_whole, why_slice_cannot_merge
from tensorc.transforms.size_factors import note_size_factors


def outline(ops: Sequence[Op], name: str) -> FuncOp:
    """Replaces `ops`, given in the order of their block, by a dispatch. Gives its callee, which is in no module yet."""
    return _Outliner(ops).outline(name)


def _is_cloned(op: Op | None) -> bool:
    """Whether a dispatch gets its own copy of a producer. Weights stay outside, so that equal layers can merge."""
    if isinstance(op, arith.ConstantOp):
        dense = arith.constant_elements(op.output)
        return not isinstance(op.output.type, TensorType) or (
            dense is not None and dense.is_splat and dense.type.count > 1
        )
    return isinstance(op, (tensor.EmptyOp, FillOp)) or _is_view_of_slice(op)


def _is_view_of_slice(op: Op | None) -> bool:
    """An argument has no gaps, so a slice would be copied. The dispatch gets the whole tensor, and slices it itself."""
    while isinstance(op, (tensor.CastOp, tensor.ExpandShapeOp)):
        op = op.source.defining_op
    if isinstance(op, tensor.CollapseShapeOp) and (slice := op.source.defined_by(tensor.ExtractSliceOp)):
        whole = [(slice.source, axis) for axis in range(slice.source.type.rank)]
        return why_slice_cannot_merge(slice.slice, whole, groups_of_whole(slice, op.groups)) is None
    return isinstance(op, tensor.ExtractSliceOp)


class _Outliner:
    def __init__(self, ops: Sequence[Op]) -> None:
        self.ops, self.rewriter = ops, Rewriter().before(ops[-1])
        self.results = [result for op in ops for result in op.results if not self._is_internal(result)]
        self.arguments: dict[Hashable, Value] = {}
        self.body: dict[Op, None] = {}
        """What the callee computes, in order."""
        self.tied: dict[Value, Value] = {}
        """The argument that each result updates in place, where it has one."""
        self.sizes: dict[Value, list[Value]] = {}

    def _is_internal(self, result: Value) -> bool:
        return all(self.ops[0].block.ancestor_of(user) in self.ops for user in result.users)

    def outline(self, name: str) -> FuncOp:
        for result in sorted(self.results, key=lambda result: not isinstance(result.defining_op, tensor.InsertSliceOp)):
            if (target := self._target_of(result)) is not None and target not in self.tied.values():
                self.tied[result] = self._pass(target)
        for op in self.ops:
            self._include(op)
        tensors = [value for value in self.arguments.values() if isinstance(value.type, TensorType)]
        for value in (*tensors, *self.results):
            sizes = [size_of(self.rewriter, value, axis) for axis in value.type.dynamic_axes]
            self.sizes[value] = [self._pass(size) for size in arith.index_values(self.rewriter, sizes)]
        arguments = list(self.arguments.values())
        call = DispatchOp(
            name,
            arguments,
            [size for value in tensors for size in self.sizes[value]],
            [result.type for result in self.results],
            [size for result in self.results for size in self.sizes[result]],
            [arguments.index(self.tied[result]) if result in self.tied else UNTIED for result in self.results],
        )
        callee = self._build_callee(name, self.rewriter.insert(call))
        for old, new in zip(self.results, call.results, strict=True):
            for user, index in old.uses:
                if old.block.ancestor_of(user) not in self.ops:
                    user.set_operand(index, new)
        for op in reversed(self.ops):
            self.rewriter.erase(op)
        self.rewriter.erase_if_dead(*self.body)
        return callee

    def _target_of(self, result: Value) -> Value | None:
        """The tensor from outside that a result is an update of."""
        if inserts := self._inserts_behind(result):
            return inserts[0].dest
        op = result.defining_op
        value = op.init if isinstance(op, ScatterOp) else result
        while isinstance(op := value.defining_op, StructuredOp) and op in self.ops:
            if not op.reads(op.num_inputs + value.index):
                return None
            value = op.inits[value.index]
        return None if op in self.ops or _is_cloned(op) else value

    def _inserts_behind(self, value: Value) -> list[tensor.InsertSliceOp]:
        """Those of the group that give the value, each into the result of the last."""
        op = value.defined_by(tensor.InsertSliceOp)
        return [*self._inserts_behind(op.dest), op] if op and op in self.ops else []

    def _pass(self, value: Value) -> Value:
        """Makes `value` an argument. Equal sizes become one, so that the callee knows them to be equal."""
        return self.arguments.setdefault(product_key([value]) if value.type is INDEX else value, value)

    def _include(self, op: Op) -> None:
        for value in op.used_values():
            producer = value.defining_op
            if producer in self.body or value in self.tied.values():
                continue
            if producer is not None and _is_cloned(producer):
                self._include(producer)
            else:
                self._pass(value)
        self.body[op] = None

    def _build_callee(self, name: str, call: DispatchOp) -> FuncOp:
        callee = FuncOp.with_entry_block(name, call.callee_type, "private")
        callee.location = call.location
        if any(op.reduction_loops for op in self.ops if isinstance(op, StructuredOp)):
            note_size_factors(callee, call.arguments)
        builder, parameters = Builder(callee.body, call.location), iter(callee.body.arguments)
        bindings = {
            value: next(parameters) for value in (*call.arguments, *(r for r in self.results if r not in self.tied))
        }
        mapping = {value: bindings[value] for value in call.arguments}

        def sizes_inside(value: Value) -> list[Value]:
            return [bindings[size] for size in self.sizes[value]]

        def whole(value: Value) -> Slice:
            return Slice.whole(mixed_sizes(value.type, sizes_inside(value)))

        for value in call.arguments:
            if isinstance(value.type, TensorType):
                mapping[value] = builder.insert(
                    DispatchLoadOp(bindings[value], sizes_inside(value), whole(value))
                ).output
        for op in self.body:
            for value in op.used_values():
                if value not in mapping:
                    mapping[value] = bindings[self._pass(value)]
            builder.insert(op.clone(mapping))
        for result in self.results:
            target = self.tied.get(result, result)
            inserts = [mapping[each.output].defined_by(tensor.InsertSliceOp) for each in self._inserts_behind(result)]
            for value, place in [(op.source, op.slice) for op in inserts if op] or [(mapping[result], whole(target))]:
                builder.insert(DispatchStoreOp(value, bindings[target], sizes_inside(target), place))
        builder.insert(ReturnOp())
        Rewriter().erase_if_dead(*callee.body)
        return callee
