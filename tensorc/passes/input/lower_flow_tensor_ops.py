from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith, tensor
from tensorc.dialects.iree import flow_tensor as flow
from tensorc.dialects.iree.dispatch_region import DispatchRegionOp
from tensorc.dialects.linalg import FillOp
from tensorc.dialects.shaped import Slice, mixed_sizes
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import require_equal
from tensorc.transforms.input.bitcasts import bitcast_tensor, unpacked_constant


@pattern
def lower_flow_tensor_op(op: flow.FlowTensorOp, rewriter: Rewriter) -> Declined | None:
    if isinstance(op, flow.DynamicConstantOp):
        return Declined("it is a hint, which lower-hints lowers")
    for value, sizes in op.sized_values:
        for axis, size in () if value is op.result else zip(value.type.dynamic_axes, sizes, strict=True):
            message = f"'{op.name}' names a size that axis {axis} of its {value.type} doesn't have"
            require_equal(rewriter, size_of(rewriter, value, axis), size, message)
    sources = [value.defined_by(arith.ConstantOp) for value in op.operands[:1] if isinstance(op, flow.BitcastOp)]
    rewriter.replace(op, tensor.cast(rewriter, _lowered(op, rewriter), op.result.type))
    # A weight that is now unpacked is let go at once, so that a model is never held in both forms.
    for constant in sources:
        if constant and not constant.is_used:
            rewriter.erase(constant)
    return None


def _lowered(op: flow.FlowTensorOp, rewriter: Rewriter) -> Value:
    type = op.result.type
    match op:
        case flow.ConstantOp():
            return rewriter.insert(arith.ConstantOp(op.elements)).output
        case flow.EmptyOp() | flow.SplatOp():
            empty = rewriter.insert(tensor.EmptyOp(mixed_sizes(type, op.result_sizes), type.element)).output
            return rewriter.insert(FillOp(op.value, empty)).result if isinstance(op, flow.SplatOp) else empty
        case flow.BitcastOp() if (unpacked := unpacked_constant(op.source, type)) is not None:
            return rewriter.insert(arith.ConstantOp(unpacked)).output
        case flow.ReshapeOp() | flow.BitcastOp():
            return bitcast_tensor(rewriter, op.source, mixed_sizes(type, op.result_sizes), type.element)
        case flow.TensorBitcastOp():
            return bitcast_tensor(rewriter, op.source, sizes_of(rewriter, op.source), type.element)
        case flow.SliceOp():
            for length, size in zip(op.lengths, mixed_sizes(type, op.result_sizes), strict=True):
                require_equal(rewriter, length, size, f"'{op.name}' has lengths that differ from its result's sizes")
            return rewriter.insert(
                tensor.ExtractSliceOp(op.source, Slice.of(op.offsets, mixed_sizes(type, op.result_sizes)))
            ).output
        case flow.UpdateOp():
            box = Slice.of(op.offsets, mixed_sizes(op.update.type, op.update_sizes))
            return rewriter.insert(tensor.InsertSliceOp(op.update, op.source, box)).output
        case flow.LoadOp():
            return rewriter.insert(tensor.ExtractOp(op.source, op.indices)).output
        case flow.StoreOp():
            return rewriter.insert(tensor.InsertOp(op.value, op.source, op.indices)).output
        case _:
            return op.operands[0]


@pattern
def inline_dispatch_region(op: DispatchRegionOp, rewriter: Rewriter) -> Declined | None:
    rewriter.replace(op, rewriter.splice(op.body, ()))
    return None


@dataclass(frozen=True)
class LowerFlowTensorOps(Pass, name="lower-flow-tensor-ops", anchor=Op):
    """Rewrites IREE's flow.tensor ops as tensor ops and bitcasts as generics, and inlines dispatch regions.

    Constant bytes that are only cast to narrower elements become a constant of those, to be laid out like any weight.
    """

    def run(self, op: Op) -> None:
        apply_once(op, [lower_flow_tensor_op, inline_dispatch_region])
