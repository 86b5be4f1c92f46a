"""Convolutions, pools and resampling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.convention.dtypes import DType
from tensorc.fuzzer.models.drafts import Nature, Size, Tensor
from tensorc.fuzzer.models.numbers import F32, F64, FLOATS, I64, PLAIN, SMALL, SPECIAL, Numbers
from tensorc.fuzzer.models.torch.writer import Writer, step


def _per_axis(m: Writer, count: int, low: int, high: int, chance: float = 0.6) -> object:
    return m.maybe(m.pick((m.between(low, high), [m.between(low, high) for _ in range(count)])), chance)


def _image(m: Writer, count: int, channels: Size | None = None, dtypes: Sequence[DType] = FLOATS) -> Tensor:
    if m.last is not None and channels is None:
        return m.first(dtypes, PLAIN, (count + 1, count + 2), least=1)
    sizes = [size + m.between(0, 3) for size in m.shape(count, 1)]
    shape = [*m.shape((0, 1, 1, 1)), m.size(1) if channels is None else channels, *sizes]
    return m.operand(m.pick(dtypes), shape, SPECIAL if "max" in m.op else PLAIN, 0.05)


@step("F.conv1d F.conv2d F.conv3d F.conv_transpose1d F.conv_transpose2d F.conv_transpose3d", Nature.SMOOTH, weight=2)
def _conv(m: Writer) -> list[Tensor]:
    count, groups, depth, each = int(m.op[-2]), m.pick((1, 1, 2, 3)), m.between(1, 2), m.between(1, 3)
    x, is_transposed = _image(m, count, groups * depth), "transpose" in m.op
    shape = [groups * depth, each] if is_transposed else [groups * each, depth]
    filters = m.operand(x.dtype, [*shape, *(m.between(1, 3) for _ in range(count))], SMALL, 0.8)
    keywords: dict[str, Any] = {"stride": _per_axis(m, count, 1, 3), "padding": _per_axis(m, count, 0, 2)}
    if is_transposed:
        keywords["output_padding"] = _per_axis(m, count, 0, 1, 0.3)
    elif m.chance(0.2):
        keywords = {"padding": m.pick(("same", "valid"))}
    bias = m.maybe(m.operand(x.dtype, [groups * each], constant=0.8))
    return m.apply(x, filters, bias, dilation=_per_axis(m, count, 1, 2, 0.3), groups=groups, **keywords)


@step("F.max_pool1d F.max_pool2d F.max_pool3d F.avg_pool1d F.avg_pool2d F.avg_pool3d", weight=2)
def _pool(m: Writer) -> list[Tensor]:
    count = int(m.op[-2])
    keywords: dict[str, Any] = {"stride": _per_axis(m, count, 1, 3), "padding": _per_axis(m, count, 0, 1)}
    if "max" in m.op:
        keywords |= {"dilation": _per_axis(m, count, 1, 2, 0.3), "return_indices": m.flag()}
    else:
        keywords |= {"count_include_pad": m.flag(), "divisor_override": m.maybe(3, 0.2 * (count > 1))}
    x = _image(m, count, dtypes=(*FLOATS, I64))
    return m.apply(x, _per_axis(m, count, 1, 3, 1), ceil_mode=m.flag(), **keywords)


@step("F.adaptive_avg_pool1d F.adaptive_avg_pool2d F.adaptive_avg_pool3d F.adaptive_max_pool1d F.adaptive_max_pool2d")
@step("F.adaptive_max_pool3d")
def _adaptive_pool(m: Writer) -> list[Tensor]:
    count = int(m.op[-2])
    return m.apply(_image(m, count), _per_axis(m, count, 1, 5, 1), return_indices=m.flag() if "max" in m.op else None)


@step("F.lp_pool1d F.lp_pool2d")
def _lp_pool(m: Writer) -> list[Tensor]:
    return m.apply(_image(m, int(m.op[-2])), 2, m.between(1, 3), stride=m.maybe(m.between(1, 2)), ceil_mode=m.flag())


@step("F.unfold F.fold")
def _unfold(m: Writer) -> list[Tensor]:
    x, kernel = _image(m, 2), _per_axis(m, 2, 1, 3, 1)
    keywords = {name: _per_axis(m, 2, name != "padding", 2, 0.4) for name in ("dilation", "padding", "stride")}
    columns = m.call("F.unfold", x, kernel, **keywords)
    return columns if m.op == "F.unfold" else m.apply(*columns, x.shape[-2:], kernel, **keywords)


@step("F.max_unpool2d", Nature.EXACT)
def _max_unpool(m: Writer) -> list[Tensor]:
    return m.apply(*m.call("F.max_pool2d", _image(m, 2, m.size(1)), 2, return_indices=True), 2)


@step("F.interpolate", weight=8)
def _interpolate(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, ranks=(3, 4, 4, 4, 5), least=1)
    count = x.rank - 2
    mode = m.pick(
        ("nearest", "nearest-exact", "area", *[("linear", "bilinear", "trilinear")[count - 1]] * 2, "bicubic")
    )
    keywords: dict[str, Any] = {"mode": mode}
    if "linear" in mode or "cubic" in mode:
        keywords |= {"align_corners": m.flag(), "antialias": m.maybe(True, 0.3 * (count == 2))}
    if m.chance(0.5):
        return m.apply(x, size=[m.pick((m.between(1, 9), size * 2, m.size(1))) for size in x.shape[2:]], **keywords)
    factors = [m.pick((0.5, 0.6, 0.75, 1.0, 1.3, 1.5, 2.0, 2.0, 2.5, 3.0)) for _ in range(count)]
    return m.apply(x, scale_factor=factors, recompute_scale_factor=m.flag(), **keywords)


@step("F.grid_sample", weight=3)
def _grid_sample(m: Writer) -> list[Tensor]:
    x = m.first((F32, F32, F64), ranks=(4, 4, 5), least=1)
    shape = [x.shape[0], *m.shape(x.rank - 2, 1), x.rank - 2]
    grid = m.operand(x.dtype, shape, m.pick((SMALL, Numbers(-4, 4, 0.125))))
    modes = m.pick(("bilinear", "nearest", "bicubic")), m.pick(("zeros", "border", "reflection"))
    return m.apply(x, grid, *modes, align_corners=m.chance(0.5))


@step("F.affine_grid")
def _affine_grid(m: Writer) -> list[Tensor]:
    batch, image = m.size(1), m.shape((2, 3), 1)
    theta = m.operand(m.pick((F32, F64)), [batch, len(image), len(image) + 1])
    return m.apply(theta, [batch, 2, *image], align_corners=m.chance(0.5))
