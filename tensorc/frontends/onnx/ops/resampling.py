"""Resizing, and sampling at the points of a grid."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

_ROUNDINGS: dict[str, Callable[[ar.Scalar], ar.Scalar]] = {
    "round_prefer_floor": lambda coordinate: ar.ceil(coordinate - 0.5),
    "round_prefer_ceil": lambda coordinate: ar.floor(coordinate + 0.5),
    "floor": ar.floor,
    "ceil": ar.ceil,
}
_CROP = "tf_crop_and_resize"
_TRANSFORMS = ("half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", _CROP)
_MOST_EXACT_DENOMINATOR = 256


@dataclass(frozen=True)
class _Axis:
    """An axis that goes from `size` to `length`. Its scale is a quotient of f64s, so whole results are exact."""

    size: ar.Dim
    length: ar.Dim
    numerator: ar.Scalar
    denominator: ar.Scalar
    is_unscaled: ar.Condition
    factor: int | None
    """The scale, if it is a whole constant."""

    def wide(self, number: ar.Dim) -> ar.Scalar:
        return ar.scalar(self.numerator.graph, number, ar.F64)


def _scaled(size: ar.Dim, scale: ar.Scalar) -> _Axis:
    ar.require((scale > 0) & (scale < float("inf")), "a scale is not positive and finite")
    above, below = (0, 0) if scale.number is None else float(scale).as_integer_ratio()
    if 0 < below <= _MOST_EXACT_DENOMINATOR and above < 1 << 20:
        length = size * above // below
    else:
        # In f32, 10 times 0.7 is the 7 that is meant. It is ONNX Runtime's rule too.
        rounded = (ar.scalar(scale.graph, size, ar.F32) * scale.astype(ar.F32)).astype(ar.I64)
        length = ar.choose(scale == 1, size, rounded)
    one, factor = ar.scalar(scale.graph, 1, ar.F64), above if below == 1 else None
    return _Axis(size, ar.checked_size(length, "a resized size"), scale.astype(ar.F64), one, scale == 1, factor)


def _sized(node: Node, sizes: Sequence[ar.Dim], lengths: Sequence[ar.Dim], policy: str) -> list[_Axis]:
    lengths = [ar.checked_size(length, "a resized size") for length in lengths]
    wide = partial(ar.scalar, node.graph, dtype=ar.F64)
    if policy == "stretch":
        return [
            _Axis(size, length, wide(length), wide(size), size == length, ar.whole_factor(size, length))
            for size, length in zip(sizes, lengths, strict=True)
        ]
    above, below = wide(lengths[0]), wide(sizes[0])
    for size, length in zip(map(wide, sizes), map(wide, lengths), strict=True):
        ar.require(size > 0, "an empty array has no aspect ratio to keep")
        wins = length * below < above * size if policy == "not_larger" else length * below > above * size
        above, below = ar.where(wins, length, above), ar.where(wins, size, below)
    kept = [ar.checked_size((wide(size) * above / below + 0.5).astype(ar.I64), "a resized size") for size in sizes]
    return [_Axis(size, length, above, below, above == below, None) for size, length in zip(sizes, kept, strict=True)]


def _coordinate(
    transform: str, axis: _Axis, region: Sequence[ar.Scalar], is_nearest: bool, position: ar.Dim
) -> ar.Scalar:
    index, size, length = map(axis.wide, (position, axis.size, axis.length))

    def as_meant(x: ar.Scalar) -> ar.Scalar:
        # Scales and regions are only f32s. Rounding likewise restores the ties that were meant, as of 3 / 0.6.
        return ar.where(x < 1 << 16, x.astype(ar.F32).astype(ar.F64), x) if is_nearest else x

    if transform == "align_corners":
        return ar.where(length > 1, index * (size - 1) / (length - 1), 0)
    if transform == _CROP:
        start, end = region
        inside = start * (size - 1) + index * (end - start) * (size - 1) / (length - 1)
        return as_meant(ar.where(length > 1, inside, (start + end) * (size - 1) / 2))
    unscaled = as_meant((index if transform == "asymmetric" else index + 0.5) * axis.denominator / axis.numerator)
    if transform in ("asymmetric", "tf_half_pixel_for_nn"):
        return unscaled
    if transform == "half_pixel_symmetric":
        return (size - length * axis.denominator / axis.numerator) / 2 + unscaled - 0.5
    return ar.where(length > 1, unscaled - 0.5, 0) if transform == "pytorch_half_pixel" else unscaled - 0.5


def _nearest(
    x: ar.Array, axes: dict[int, _Axis], resamplings: dict[int, ar.Resampling], *, is_periodic: bool
) -> ar.Array:
    """Where the coordinates move on by 1 after a whole factor of positions, those may all read one element."""

    def repeats(at: int) -> bool:
        factor = axes[at].factor
        if factor is None or not is_periodic:
            return False
        return all(ar.surely(resamplings[at].source(ar.scalar(x.graph, end, ar.I64)) == 0) for end in (0, factor - 1))

    factors = {at: factor for at in resamplings if repeats(at) and (factor := axes[at].factor)}
    gathered = ar.resize_nearest(x, {at: how for at, how in resamplings.items() if at not in factors})
    return ar.repeat_elements(gathered, factors)


def _vector(x: ar.Array, length: int, what: str) -> ar.Array:
    return ar.with_shape(x, [length], f"the number that the axes need and the number of {what}")


def _resized_by_scales(node: Node, scales: Sequence[ar.Scalar]) -> ar.Array:
    """Before opset 11 there are no options. The nearest element is the one below, or when shrinking the one above."""
    x, is_nearest = node.input(0), node.choice("mode", ("nearest", "linear")) == "nearest"
    axes = dict(enumerate(map(_scaled, x.shape, scales)))

    def source(axis: _Axis, position: ar.Scalar) -> ar.Scalar:
        coordinate = _coordinate("asymmetric", axis, (), is_nearest, position)
        return ar.where(axis.numerator < 1, ar.ceil(coordinate), ar.floor(coordinate)) if is_nearest else coordinate

    resamplings = {
        at: ar.Resampling(axis.length, partial(source, axis), is_identity=axis.is_unscaled)
        for at, axis in axes.items()
        if not ar.surely(axis.is_unscaled)
    }
    return _nearest(x, axes, resamplings, is_periodic=True) if is_nearest else ar.resize(x, resamplings, ar.LINEAR)


@imports("Upsample")
def _upsample(node: Node) -> ar.Array:
    given = ar.constant(node.graph, node.numbers("scales"), ar.F32) if node.version < 9 else node.input(1)
    scales = _vector(given, node.input(0).rank, "scales").items()
    for scale in scales:
        ar.require(scale >= 1, "a scale is below 1")
    return _resized_by_scales(node, scales)


def _given(node: Node, position: int) -> ar.Array | None:
    """In opset 11, an empty tensor stands for an input that is left out."""
    x = node.optional(position)
    return None if x is None or ar.surely(x.size == 0) else x


def _axes(node: Node, x: ar.Array) -> dict[int, _Axis]:
    chosen = ar.axes_of(node.ints("axes", None), x.rank)
    policy = node.choice("keep_aspect_ratio_policy", ("stretch", "not_larger", "not_smaller"), "stretch")
    sizes, scales, lengths = [x.shape[at] for at in chosen], _given(node, 2), _given(node, 3)
    if lengths is not None:
        ar.require(scales is None or scales.size == 0, "both scales and sizes are given")
        return dict(zip(chosen, _sized(node, sizes, _vector(lengths, len(sizes), "sizes").dims(), policy), strict=True))
    if scales is None:
        raise ar.BuildError("neither scales nor sizes are given")
    return dict(zip(chosen, map(_scaled, sizes, _vector(scales, len(sizes), "scales").items()), strict=True))


@imports("Resize")
def _resize(node: Node) -> ar.Array:
    if node.version < 11:
        return _resized_by_scales(node, _vector(node.input(1), node.input(0).rank, "scales").items())
    x, mode = node.input(0), node.choice("mode", ("nearest", "linear", "cubic"))
    others = ["tf_half_pixel_for_nn"] * (node.version < 13) + ["half_pixel_symmetric"] * (node.version >= 19)
    transform = node.choice("coordinate_transformation_mode", [*_TRANSFORMS, *others])
    rounding = _ROUNDINGS[node.choice("nearest_mode", _ROUNDINGS)]
    filter = {"nearest": None, "linear": ar.LINEAR, "cubic": ar.cubic(node.number("cubic_coeff_a"))}[mode]
    antialiases, excludes_outside = node.flag("antialias", 0), node.flag("exclude_outside")
    axes, roi, outside = _axes(node, x), _given(node, 1), node.number("extrapolation_value")
    if transform == _CROP and roi is None:
        raise ar.BuildError(f"the input 'roi' is missing, but '{_CROP}' needs it")
    ends = _vector(roi, 2 * len(axes), "ends in 'roi'").items() if roi is not None and transform == _CROP else []
    resamplings = {}
    for count, (at, axis) in enumerate(axes.items()):
        region = [end.astype(ar.F64) for end in ends[count :: len(axes)]]
        is_identity = axis.is_unscaled & (region[0] == 0) & (region[1] == 1) if region else axis.is_unscaled
        if not ar.surely(is_identity):
            source = partial(_coordinate, transform, axis, region, filter is None)
            is_stretched = antialiases and filter is not None and not ar.surely(axis.numerator >= axis.denominator)
            stretch = ar.maximum(axis.denominator / axis.numerator, 1) if is_stretched else None
            resamplings[at] = ar.Resampling(axis.length, source, stretch, is_identity)
    if filter is None:
        rounded = {at: how._replace(source=partial(_rounded, rounding, how)) for at, how in resamplings.items()}
        result = _nearest(x, axes, rounded, is_periodic=transform not in ("align_corners", _CROP))
    else:
        result = ar.resize(x, resamplings, filter, excludes_outside=excludes_outside)
    return _extrapolated(result, x.shape, resamplings, outside) if transform == _CROP else result


def _rounded(rounding: Callable[[ar.Scalar], ar.Scalar], how: ar.Resampling, position: ar.Scalar) -> ar.Scalar:
    return rounding(how.source(position))


def _extrapolated(x: ar.Array, sizes: ar.Shape, resamplings: dict[int, ar.Resampling], outside: float) -> ar.Array:
    def mask(at: int, how: ar.Resampling) -> ar.Array:
        def is_inside(position: ar.Position) -> ar.Scalar:
            coordinate = how.source(position[0])
            return (coordinate >= 0) & (coordinate <= ar.scalar(x.graph, sizes[at] - 1, ar.F64))

        return ar.along(ar.generate(x.graph, [how.length], is_inside), at, x.rank)

    value = ar.scalar(x.graph, outside, ar.F32).astype(x.dtype)
    masks = [mask(*pair) for pair in resamplings.items()]
    return ar.elementwise(lambda e, *insides: reduce(lambda e, holds: ar.where(holds, e, value), insides, e), x, *masks)


@imports("GridSample")
def _grid_sample(node: Node) -> ar.Array:
    prefix = "bi" if node.version < 20 else ""
    filters = {f"{prefix}linear": ar.LINEAR, "nearest": None, f"{prefix}cubic": ar.cubic()}
    filter = filters[node.choice("mode", filters)]
    padding = node.choice("padding_mode", ("zeros", "border", "reflection"))
    x, grid = node.inputs(2)
    return ar.sample_grid(x, grid, filter, padding, aligns_corners=node.flag("align_corners"), rounds_first=True)


@imports("AffineGrid")
def _affine_grid(node: Node) -> ar.Array:
    theta, size = node.inputs(2)
    if theta.rank != 3 or size.rank != 1 or len(sizes := size.dims()) not in (4, 5):
        raise ar.BuildError(f"the maps {theta} must have rank 3, and the size {size} 4 or 5 elements")
    ar.same_size(theta.shape[0], sizes[0], "the number of affine maps and the batch of their grid")
    return ar.affine_grid(theta, sizes[2:], aligns_corners=node.flag("align_corners"))
