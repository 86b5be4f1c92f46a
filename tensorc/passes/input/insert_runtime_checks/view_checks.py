"""Guards the views that are made of a buffer's start, an offset and strides."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.integers.prover import LARGEST_SUM
from tensorc.dialects import affine, arith, memref
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.observers import count
from tensorc.transforms.input.assertions import all_of, any_of, compare, require


def check_reinterpret_cast(builder: Builder, op: memref.ReinterpretCastOp) -> None:
    """Its sizes are known to be possible."""
    _check_view(builder, op, op.offsets[0], op.sizes, op.strides)


def check_base(builder: Builder, op: memref.ExtractStridedMetadataOp) -> None:
    if op.is_base_accessed:
        _check_view(builder, op, 0, [], [])


def _check_view(builder: Builder, op: Op, offset: Size, sizes: Sequence[Size], strides: Sequence[Size]) -> None:
    """The view must lie in the largest one that the function shows its source to be part of."""
    whole = op.operands[0]
    while (view := whole.defined_by(memref.ViewLike)) and not isinstance(view, memref.ViewOp):
        whole = view.operands[0]
    whole_sizes = sizes_of(builder, whole)
    low, high = _ends(builder, *_offset_and_strides(builder, whole), whole_sizes)
    first, last = _ends(builder, offset, strides, sizes)
    fits = [compare(builder, "sle", *pair) for pair in ((low, first), (last, high), (low, offset), (offset, high))]
    fits += [compare(builder, "ne", size, 0) for size in whole_sizes]
    fits += [_cannot_wrap(builder, *axis) for axis in zip(sizes, strides, strict=True)]
    holds = any_of(builder, [all_of(builder, fits), *(compare(builder, "eq", size, 0) for size in sizes)])
    if not arith.constant_int(holds):
        require(builder, holds, f"'{op.name}' op reaches outside the {whole.type} that it is a view of")
        count("run-time checks")


def _offset_and_strides(builder: Builder, view: Value) -> tuple[Size, Sequence[Size]]:
    type = memref.memref_type(view)
    if DYNAMIC not in (type.offset, *type.strides):
        return type.offset, type.strides
    metadata = builder.insert(memref.ExtractStridedMetadataOp(view))
    return metadata.offset, metadata.strides


def _ends(builder: Builder, offset: Size, strides: Sequence[Size], sizes: Sequence[Size]) -> tuple[Size, Size]:
    """The least and the greatest position of an element, if there is one."""
    pairs = zip(sizes, strides, strict=True)
    reaches = [affine.multiply(builder, affine.subtract(builder, size, 1), stride) for size, stride in pairs]
    first, last = (
        affine.add(builder, offset, *(end(builder, reach, 0) for reach in reaches))
        for end in (affine.minimum, affine.maximum)
    )
    return first, last


def _cannot_wrap(builder: Builder, size: Size, stride: Size) -> Value:
    steps = arith.index_value(builder, affine.maximum(builder, affine.subtract(builder, size, 1), 1))
    most = builder.emit(arith.DivUIOp(arith.index_value(builder, LARGEST_SUM), steps))
    is_short = [
        compare(builder, "sle", stride, most),
        compare(builder, "sge", stride, affine.subtract(builder, 0, most)),
    ]
    return any_of(builder, [all_of(builder, is_short), compare(builder, "eq", size, 1)])
