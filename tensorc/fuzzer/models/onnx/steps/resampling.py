"""Resizing, sampling, detection and signals."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.fuzzer.models.drafts import Nature, Size, Tensor, need
from tensorc.fuzzer.models.numbers import F32, F64, FLOATS, I32, I64, PLAIN, POSITIVE, SMALL, Numbers, is_float
from tensorc.fuzzer.models.onnx.text import code_of
from tensorc.fuzzer.models.onnx.writer import Writer, step

_SCALES = (0.5, 0.75, 1.25, 1.5, 2, 2, 2.5, 3, 4)
"""All are exact in f32, so a coordinate that is meant to be a tie is one."""


@step("Resize", weight=8)
@step("Upsample")
def _resize(m: Writer) -> Tensor:
    mode = m.pick((None, "nearest", "linear", "linear", *["cubic"] * (m.version >= 11)))
    is_nearest = mode in (None, "nearest")
    x = m.first([each for each in m.dtypes() if is_nearest or is_float(each)], PLAIN, (1, 2, 3, 4, 4, 4, 5), least=1)
    axes = m.maybe(m.axes(x.rank), 0.4) if m.has("axes") else None
    sizes = [x.shape[axis] for axis in axes or range(x.rank)]
    kept = 2 if not axes and x.rank > 3 and m.chance(0.9) else 0
    choices = [scale for scale in _SCALES if scale >= 1 or m.op == "Resize"]
    scales = [1.0 if at < kept or m.chance(0.2) else float(m.pick(choices)) for at in range(len(sizes))]
    need(all(np.all(size * scale >= 1) for size, scale in zip(sizes, scales, strict=True)))
    if m.version < 11:
        return m.apply(
            x, mode=mode, scales=scales if m.has("scales") else m.given([np.array(scales, F32)] * m.calls, 0.7)
        )
    transforms = [None, "half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", "tf_crop_and_resize"]
    transforms += ["half_pixel_symmetric"] * (m.version >= 19) + ["tf_half_pixel_for_nn"] * (m.version < 13)
    options: dict[str, Any] = {"mode": mode, "axes": axes, "coordinate_transformation_mode": m.pick(transforms)}
    options |= {"nearest_mode": m.pick((None, "round_prefer_floor", "round_prefer_ceil", "floor", "ceil"))}
    options |= {"cubic_coeff_a": m.number(-0.5, -0.75), "antialias": None if is_nearest else m.maybe(1, 0.3)}
    options |= {
        "exclude_outside": m.flag() if mode == "cubic" or (options["antialias"] and m.has("antialias")) else None
    }
    nothing = m.constant(np.zeros(0, F32)) if m.version < 13 else None
    roi, crops = nothing, options["coordinate_transformation_mode"] == "tf_crop_and_resize"
    if crops:
        starts = [0 if at < kept else m.between(-1, 4) / 8 for at in range(len(sizes))]
        ends = [1 if at < kept else m.between(5, 10) / 8 for at in range(len(sizes))]
        roi, options["extrapolation_value"] = m.given([np.array(starts + ends, F32)] * m.calls, 0.7), m.number(0, 3)
    if not crops and m.chance(0.5):
        return m.apply(x, roi, m.given([np.array(scales, F32)] * m.calls, 0.7), **options)
    lengths = [size if at < kept else m.pick((size * 2, m.each(1, 9), m.each(1, 9))) for at, size in enumerate(sizes)]
    policy = m.pick((None, "stretch", "not_larger", "not_smaller")) if axes else None
    return m.apply(x, roi, nothing, m.vector(lengths), keep_aspect_ratio_policy=policy, **options)


@step("GridSample", weight=3)
def _grid_sample(m: Writer) -> Tensor:
    x = m.first([each for each in m.dtypes() if is_float(each)], ranks=(4, 4, 5) if m.version >= 20 else [4], least=1)
    shape = [x.shape[0], *m.shape(x.rank - 2, 1), x.rank - 2]
    grid, prefix = m.operand(x.dtype, shape, m.pick((SMALL, Numbers(-4, 4, 0.125)))), "bi" * (m.version < 20)
    mode = m.pick((None, "nearest", f"{prefix}linear", f"{prefix}cubic"))
    padding = m.pick((None, "zeros", "border", "reflection"))
    return m.apply(x, grid, mode=mode, padding_mode=padding, align_corners=m.flag())


@step("AffineGrid")
def _affine_grid(m: Writer) -> Tensor:
    batch, image = m.size(1), m.shape((2, 3), 1)
    theta = m.operand(m.pick(m.dtypes()), [batch, len(image), len(image) + 1])
    return m.apply(theta, m.vector([batch, 2, *image]), align_corners=m.flag())


def _regions(m: Writer, x: Tensor, count: Size, *, with_images: bool) -> Tensor:
    def make(call: int, shape: tuple[int, ...]) -> Array:
        batch, _, height, width = x.arrays[call].shape
        rows = []
        for _ in range(shape[0]):
            xs, ys = (sorted(m.between(-4, 4 * size + 4) / 4 for _ in range(2)) for size in (width, height))
            rows.append([m.between(0, batch - 1)] * with_images + [xs[0], ys[0], xs[1], ys[1]])
        return np.array(rows).reshape(shape).astype(x.dtype)

    return m.made([count, 4 + with_images], make)


@step("RoiAlign", weight=2)
def _roi_align(m: Writer) -> Tensor:
    """The sizes are powers of two, so that a sample on the edge of the image is on it for everyone."""
    x, count = m.start(ranks=[4], least=1), m.size()
    options: dict[str, Any] = {f"output_{name}": m.pick((None, 1, 2, 4)) for name in ("height", "width")}
    options |= {"coordinate_transformation_mode": m.pick((None, "half_pixel", "output_half_pixel"))}
    options |= {"mode": m.pick((None, "avg", "max")), "sampling_ratio": m.pick((None, 0, 1, 2))}
    regions, images = _regions(m, x, count, with_images=False), m.indices(I64, [count], 0, x.shape[0] - 1)
    return m.apply(x, regions, images, spatial_scale=m.number(0.5, 1), **options)


@step("MaxRoiPool")
def _max_roi_pool(m: Writer) -> Tensor:
    x = m.start(ranks=[4], least=1)
    regions, bins = _regions(m, x, m.size(1), with_images=True), [m.between(1, 3), m.between(1, 3)]
    return m.apply(x, regions, pooled_shape=bins, spatial_scale=m.number(0.5, 1))


@step("NonMaxSuppression", Nature.EXACT, weight=3)
def _non_max_suppression(m: Writer) -> Tensor:
    (batch, classes), count, centred = m.shape(2), m.size() + m.between(0, 5), m.flag()
    boxes = m.operand(F32, [batch, count, 4], POSITIVE if centred else PLAIN, constant=0.1)
    limits = [(m.each(0, 6), I64), (m.pick((0, 0.125, 0.25, 0.5, 1)), F32), (m.pick((-1, 0.5, 2.5)), F32)]
    given = [m.given([np.array([each], dtype) for each in np.broadcast_to(n, m.calls)], 0.6) for n, dtype in limits]
    scores = m.distinct(F32, [batch, classes, count])
    return m.apply(boxes, scores, *given[: m.pick((0, 1, 2, 2, 3, 3))], center_point_box=centred)


@step("DFT", weight=3)
def _dft(m: Writer) -> Tensor:
    shape, inverse, onesided = m.shape((2, 2, 3), 1), m.flag(), m.flag()
    parts = 1 + bool(inverse) if onesided else m.between(1, 2)
    axis = m.pick([each for each in range(-len(shape) - 1, len(shape)) if each != -1])
    x = m.operand(m.pick(m.dtypes()), [*shape, parts], constant=0.05)
    length = m.maybe(m.scalar(m.each(1, 12), m.pick((I32, I64))))
    need(length is not None or not (inverse and onesided) or x.shape[axis] > 1)
    given = axis if m.has("axis") else m.scalar(axis, constant=1)
    return m.apply(x, length, axis=given, inverse=inverse, onesided=onesided)


@step("STFT", weight=2)
def _stft(m: Writer) -> Tensor:
    dtype, frame, onesided = m.pick(m.dtypes()), m.each(1, 8), m.flag()
    shape = [m.size(1), frame + 2 * m.size(), m.between(1, 2) if onesided == 0 else 1]
    x, window = m.operand(dtype, shape, constant=0.05), m.maybe(m.operand(dtype, [frame], SMALL))
    length = m.maybe(m.scalar(frame), 1 if window is None else 0.5)
    return m.apply(x, m.scalar(m.each(1, 4)), window, length, onesided=onesided)


@step("HannWindow HammingWindow BlackmanWindow")
def _window(m: Writer) -> Tensor:
    size, dtype = m.scalar(m.size(2), m.pick((I32, I64))), m.maybe(code_of(m.pick(FLOATS)))
    return m.apply(size, periodic=m.flag(), output_datatype=dtype, alpha=m.number(0.54), beta=m.number(0.46))


@step("MelWeightMatrix")
def _mel_weight_matrix(m: Writer) -> Tensor:
    counts = [m.scalar(each) for each in (m.each(1, 8), 2 * m.each(4, 30), 8000)]
    edges = [m.scalar(each, F32) for each in (m.each(0, 300) + 0.37, m.each(2000, 3900))]
    return m.apply(*counts, *edges, output_datatype=m.maybe(code_of(m.pick((F32, F64)))))
