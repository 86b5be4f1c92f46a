"""Recognizes a transposed convolution, and proves that its products by zeros can be left out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import FillOp, GenericOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, FloatType
from tensorc.passes.graph.split_transposed_convolutions.phases import SpreadAxis
from tensorc.rewrite.patterns import Declined

if TYPE_CHECKING:
    from numpy.typing import NDArray

_WIDENINGS = (arith.ExtFOp, arith.ExtSIOp, arith.ExtUIOp)
_WIDEST_SPACING = 256
"""Bounds the search for phases, which tries each with each tap."""


class Spread(NamedTuple):
    """A tensor of one value, with the elements of `image` inserted at strides."""

    image: Value
    background: Value
    """A scalar constant."""
    insert: tensor.InsertSliceOp
    frame: tensor.PadOp | tensor.ExtractSliceOp | None
    """Adds a border of the background, or crops the result."""

    @property
    def kept_axes(self) -> list[int]:
        """The axes that the convolution sees, since a crop may drop some."""
        return self.frame.kept_axes if isinstance(self.frame, tensor.ExtractSliceOp) else [*range(self.image.type.rank)]


class SpreadWindow(NamedTuple):
    image_axis: int
    """Among the kept axes."""
    position: int
    """The loop along the result."""
    tap: int | None
    """The loop along the filter, unless that has just one tap."""
    axis: SpreadAxis


class TransposedConvolution(NamedTuple):
    op: GenericOp
    image_operand: int
    spread: Spread
    windows: list[SpreadWindow]
    """The axes that the spread changes. Along any other, the op reads the image as it read the spread tensor."""
    start: FillOp | GenericOp
    """Gives the init, which is the same at every position of the windows."""


def spread_of(value: Value) -> Spread | None:
    frame = value.defined_by(tensor.PadOp) or value.defined_by(tensor.ExtractSliceOp)
    insert = (frame.source if frame else value).defined_by(tensor.InsertSliceOp)
    fill = insert.dest.defined_by(FillOp) if insert and not insert.slice.has_unit_strides else None
    if insert is None or fill is None or (number := arith.constant_scalar(fill.value)) is None:
        return None
    if isinstance(frame, tensor.PadOp):
        if frame.padding_value is None or arith.constant_scalar(frame.padding_value) != number:
            return None
    elif frame and not frame.slice.has_unit_strides:
        return None
    return Spread(insert.source, fill.value, insert, frame)


def match_transposed_convolution(op: GenericOp, image_operand: int, spread: Spread) -> TransposedConvolution | Declined:
    if op.index_ops or not op.is_pure or len(op.results) != 1:
        return Declined("the op has indices, effects or several results")
    if not op.init_maps[0].is_projected_permutation or op.init_maps[0].dims != set(op.parallel_loops):
        return Declined("the op's parallel loops are not the axes of its result")
    if spread.insert.drops_axes:
        return Declined("the insert adds axes")
    windows = []
    for axis in range(spread.image.type.rank):
        if not _is_kept_whole(spread, axis):
            window = _window(op, image_operand, spread, axis)
            if isinstance(window, Declined):
                return window
            windows.append(window)
    if not all(map.is_projected_permutation for index, map in enumerate(op.input_maps) if index != image_operand):
        return Declined("an input other than the image has a window")
    start = _start(op, {window.position for window in windows})
    if start is None:
        return Declined("the init is not a fill or a broadcast, or may hold a -0.0 that adding a zero would change")
    return _why_zeros_count(op, image_operand, spread) or TransposedConvolution(
        op, image_operand, spread, windows, start
    )


def _is_kept_whole(spread: Spread, axis: int) -> bool:
    def covers(slice: Slice) -> bool:
        offset, size, stride = (arith.as_size(part[axis]) for part in slice)
        return (offset, stride) == (0, 1) and size_key(size) == size_key((spread.insert.dest, axis))

    frame = spread.frame
    if isinstance(frame, tensor.PadOp) and any(arith.as_size(side[axis]) != 0 for side in (frame.low, frame.high)):
        return False
    return covers(spread.insert.slice) and (not isinstance(frame, tensor.ExtractSliceOp) or covers(frame.slice))


def _window(op: GenericOp, image_operand: int, spread: Spread, axis: int) -> SpreadWindow | Declined:
    insert, frame = spread.insert, spread.frame
    added = frame.low[axis] if isinstance(frame, tensor.PadOp) else 0
    cropped = frame.offsets[axis] if isinstance(frame, tensor.ExtractSliceOp) else 0
    offset, spacing, low, crop = map(arith.constant_int, (insert.offsets[axis], insert.strides[axis], added, cropped))
    if offset is None or low is None or crop is None or spacing is None or not 0 < spacing <= _WIDEST_SPACING:
        return Declined(f"an offset or stride of the insert is dynamic, or a stride is not 1 to {_WIDEST_SPACING}")
    if axis not in spread.kept_axes:
        return Declined("a crop picks one position of a spread axis")
    seen_axis = spread.kept_axes.index(axis)
    index, extents = op.maps[image_operand].results[seen_axis], op.static_extents
    positions, taps = (
        [loop for loop in loops if loop in index.dims] for loops in (op.parallel_loops, op.reduction_loops)
    )
    if len(positions) != 1 or len(taps) > 1 or not index.is_linear or min(map(index.coefficient, index.dims)) < 1:
        return Declined("a spread axis is not indexed by `position * stride + tap * dilation`")
    (position,), tap = positions, taps[0] if taps else None
    others = [
        (operand == image_operand, result.dim)
        for operand, map in enumerate(op.input_maps)
        for place, result in enumerate(map.results)
        if result.dims & index.dims and (operand, place) != (image_operand, seen_axis)
    ]
    if others != [(False, loop) for loop in taps]:
        return Declined("a window's loops index more than the image and one axis of the filter")
    if tap is not None and extents[tap] == DYNAMIC:
        return Declined("the filter's size is dynamic")
    dilation, count = (1, 1) if tap is None else (index.coefficient(tap), extents[tap])
    origin = offset + low - crop - index.constant
    return SpreadWindow(
        seen_axis, position, tap, SpreadAxis(index.coefficient(position), dilation, count, origin, spacing)
    )


def _start(op: GenericOp, positions: set[int]) -> FillOp | GenericOp | None:
    start = op.inits[0].defining_op
    if isinstance(start, FillOp):
        return None if _may_be_negative_zero(start.value) else start
    if not (isinstance(start, GenericOp) and start.is_elementwise and len(start.results) == 1 and start.is_pure):
        return None
    if start.index_ops or start.reads(start.num_inputs):
        return None
    pairs = zip(start.init_maps[0].projected_dims, op.init_maps[0].projected_dims, strict=True)
    along = {own for own, loop in pairs if loop in positions}
    if any(map.dims & along for map in start.input_maps):
        return None
    return None if _may_be_negative_zero(_source_of(start, start.yielded[0])) else start


def _why_zeros_count(op: GenericOp, image_operand: int, spread: Spread) -> Declined | None:
    contraction = match_contraction(op)
    if contraction is None or not contraction.is_arithmetic:
        return Declined("the op doesn't sum products")
    element, background = op.body.arguments[image_operand], arith.constant_scalar(spread.background)
    for factor, weight in (contraction.factors, contraction.factors[::-1]):
        if _zero_point(factor.source, element) == background:
            if _may_be_nonfinite(_source_of(op, weight.source)):
                return Declined("the filter is not a finite constant, so a product by zero may be NaN")
            return None
    return Declined("the value between the image's elements doesn't make the product zero")


def _zero_point(factor: Value, element: Value) -> int | None:
    """The value of `element` at which `factor` is zero."""
    difference = factor.defined_by(arith.SubIOp)
    if difference is None:
        return 0 if factor is element else None
    point, widening = arith.constant_int(difference.rhs), difference.lhs.defining_op
    if point is None or (widening.operands[0] if isinstance(widening, _WIDENINGS) else difference.lhs) is not element:
        return None
    # Constants read as signed, whatever the cast makes of them.
    count = 1 << element.type.width
    if isinstance(widening, arith.ExtUIOp):
        return (point - count if point >= count // 2 else point) if 0 <= point < count else None
    return point


def _unwidened(value: Value) -> Value:
    while isinstance(op := value.defining_op, _WIDENINGS):
        value = op.operands[0]
    return value


def _source_of(op: GenericOp, scalar: Value) -> Value:
    """The operand whose elements a scalar of the body has, or else the scalar before it was widened."""
    scalar = _unwidened(scalar)
    return op.operands[scalar.index] if scalar in op.body.arguments else scalar


def _may_be_negative_zero(value: Value) -> bool:
    import numpy as np

    numbers = _floats_in(value)
    return numbers is None or bool(np.signbit(numbers[numbers == 0]).any())


def _may_be_nonfinite(value: Value) -> bool:
    import numpy as np

    numbers = _floats_in(value)
    return numbers is None or not np.isfinite(numbers).all()


def _floats_in(value: Value) -> NDArray[Any] | None:
    """None if they are not known. Integers hold no floats."""
    import numpy as np

    from tensorc.convention.dtypes import memory_dtype

    if not isinstance(value.type.element, FloatType):
        return np.empty(0)
    if (dense := arith.constant_elements(value)) and dense.data is not None:
        return np.frombuffer(dense.data, memory_dtype(value.type.element))
    number = arith.constant_float(value)
    return None if number is None else np.array([number])
