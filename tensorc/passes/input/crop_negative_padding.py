from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import affine, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Op, Size
from tensorc.rewrite.passes import Pass
from tensorc.transforms.input.assertions import compare, require
from tensorc.transforms.input.walker import Walker


class _Cropper(Walker):
    def visit(self, op: Op) -> None:
        if not isinstance(op, tensor.PadOp):
            return
        low, high = op.low, op.high
        axes = [axis for axis in range(len(low)) if not self.facts.proves(*map(self.facts.of, (low[axis], high[axis])))]
        if not axes:
            return
        offsets: list[Size] = [0] * len(low)
        kept = sizes_of(self, op.source)
        for axis in axes:
            size, total = kept[axis], affine.add(self, low[axis], kept[axis], high[axis])
            require(self, compare(self, "sge", total, 0), f"'{op.name}' op gives axis {axis} a negative size")
            offsets[axis] = self._clamp(affine.subtract(self, 0, low[axis]), 0, size)
            end = self._clamp(affine.add(self, size, high[axis]), offsets[axis], size)
            kept[axis] = affine.subtract(self, end, offsets[axis])
            low[axis] = self._clamp(low[axis], 0, total)
            high[axis] = affine.subtract(self, total, affine.add(self, low[axis], kept[axis]))
        op.source = self.insert(tensor.ExtractSliceOp(op.source, Slice.of(offsets, kept))).output
        op.low, op.high = low, high

    def _clamp(self, size: Size, low: Size, high: Size) -> Size:
        return affine.minimum(self, affine.maximum(self, size, low), high)


@dataclass(frozen=True)
class CropNegativePadding(Pass, name="crop-negative-padding", anchor=FunctionLike):
    """Rewrites each pad whose amounts may be negative as a slice, and a pad with amounts that are not."""

    def run(self, function: FunctionLike) -> None:
        amounts = (size for op in function.find(tensor.PadOp) for size in (*op.low, *op.high))
        if not all(isinstance(size, int) and size >= 0 for size in amounts):
            _Cropper().walk(function)
