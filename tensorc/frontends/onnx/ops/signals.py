"""Fourier transforms, their windows, and the mel scale."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

_WINDOWS = {"HannWindow": (0.5, 0.5), "HammingWindow": (25 / 46, 21 / 46), "BlackmanWindow": (0.42, 0.5, 0.08)}
"""The weights of the cosines, whose signs alternate."""


def _parts(x: ar.Array) -> tuple[ar.Array, ar.Array | None]:
    """The last axis holds the real part, and may hold the imaginary one."""
    if x.rank < 2 or not ar.is_float(x.dtype):
        raise ar.BuildError(f"a signal must hold floats and have a rank of 2 or more, but is {x}")
    count = x.shape[-1]
    ar.require((count == 1) | (count == 2), f"the last size of the signal {x} must be 1 or 2")
    if ar.surely(count == 1):
        return ar.pick(x, -1, 0), None
    last = ar.pick(x, -1, -1)
    return ar.pick(x, -1, 0), last if ar.surely(count == 2) else ar.where(count == 2, last, 0)


def _joined(parts: Sequence[ar.Array], divisor: ar.Dim, dtype: ar.DType) -> ar.Array:
    def element(position: ar.Position, *both: ar.Scalar) -> ar.Scalar:
        chosen = ar.where(position[-1] == 0, both[0], both[-1])
        return (chosen / ar.scalar(chosen.graph, divisor, chosen.dtype)).astype(dtype)

    return ar.generate(parts[0].graph, [*parts[0].shape, len(parts)], element, *(ar.unsqueeze(x, -1) for x in parts))


def _integer(x: ar.Array) -> ar.Dim:
    return ar.as_dim(x.item())


def _dft_axis(node: Node, rank: int) -> int:
    given = node.optional(2)
    axis = node.integer("axis") if node.version < 20 else -2 if given is None else _integer(given)
    if not isinstance(axis, int):
        raise ar.NotConstantError("'axis' must be a constant, but is only known at run time")
    if ar.axis_of(axis, rank) == rank - 1:
        raise ar.BuildError(f"the axis is {axis}, but the last one holds the real and imaginary parts")
    return ar.axis_of(axis, rank)


@imports("DFT")
def _dft(node: Node) -> ar.Array:
    x, given = node.input(0), node.optional(1)
    (real, imag), axis = _parts(x), _dft_axis(node, x.rank)
    is_inverse, is_onesided = node.flag("inverse"), node.flag("onesided")
    if is_onesided:
        needs = "an inverse one-sided transform needs a complex" if is_inverse else "a one-sided transform needs a real"
        ar.require(x.shape[-1] == 1 + is_inverse, f"{needs} input, but has {x}")
    if is_inverse and is_onesided and imag is not None:
        length = 2 * (x.shape[axis] - 1) if given is None else _integer(given)
        return _joined([ar.inverse_real_dft(real, imag, axis, length)], length, x.dtype)
    length = x.shape[axis] if given is None else _integer(given)
    parts = ar.dft(real, None if is_onesided else imag, axis, length, is_inverse=is_inverse, is_onesided=is_onesided)
    return _joined(parts, length if is_inverse else 1, x.dtype)


@imports("STFT")
def _stft(node: Node) -> ar.Array:
    signal, step, window, given = node.input(0), _integer(node.input(1)), node.optional(2), node.optional(3)
    # PyTorch exports a real signal without the last axis, and ONNX Runtime takes that.
    signal = ar.unsqueeze(signal, -1) if signal.rank == 2 else signal
    if signal.rank != 3:
        raise ar.BuildError(f"the signal {signal} must have a batch, samples, and a last size of 1 or 2")
    (real, imag), (batch, samples, _), is_onesided = _parts(signal), signal.shape, node.flag("onesided")
    length = _integer(given) if given is not None else samples if window is None else window.size
    ar.require((step > 0) & (step < 1 << 40), "the step between frames must be from 1 to 2^40 - 1")
    ar.require((length > 0) & (length <= samples), "a frame is empty, or longer than the signal")
    shape = [batch, ar.checked_size((samples - length) // step + 1), length]

    def frames(x: ar.Array) -> ar.Array:
        # In f64 the product with the window is exact, so it adds no noise to a quiet frequency.
        found = ar.generate(x.graph, shape, lambda at: x.at(at[0], at[1] * step + at[2]).astype(ar.F64))
        if window is None:
            return found
        return found * ar.with_shape(window, [length], "the lengths of a frame and of its window").astype(ar.F64)

    parts = ar.dft(frames(real), None if imag is None else frames(imag), -1, length, is_onesided=is_onesided)
    return _joined(parts, 1, signal.dtype)


@imports(*_WINDOWS)
def _window(node: Node) -> ar.Array:
    size, dtype = ar.checked_size(_integer(node.input(0)), "the size of a window"), node.dtype("output_datatype")
    period, weights = ar.scalar(node.graph, size - (not node.flag("periodic")), ar.F64), _WINDOWS[node.op]
    if node.op == "HammingWindow" and node.version >= 29:
        weights = node.number("alpha"), node.number("beta")

    def element(position: ar.Position) -> ar.Scalar:
        # A symmetric window of one element is its own middle.
        angle = ar.where(period == 0, math.pi, position[0].astype(ar.F64) * math.tau / period)
        terms: list[ar.Scalar] = [
            ar.cos(angle * order) * (-1) ** order * weight for order, weight in enumerate(weights[1:], 1)
        ]
        return sum(terms[1:], terms[0] + weights[0]).astype(dtype)

    return ar.generate(node.graph, [size], element)


@imports("MelWeightMatrix")
def _mel_weight_matrix(node: Node) -> ar.Array:
    """The specification leaves the triangles' corners open. These are where ONNX and ONNX Runtime put them."""
    count, length, rate = map(_integer, node.inputs(3))
    low, high = (ar.log1p(node.input(position).item().astype(ar.F64) / 700) for position in (3, 4))
    count, length = ar.checked_size(count, "the number of bands"), ar.checked_size(length, "the length of the DFT")
    ar.require(rate > 0, "the sample rate must be positive")
    bins, dtype = length // 2 + 1, node.dtype("output_datatype")
    steps, points, hertz = (ar.scalar(node.graph, each, ar.F64) for each in (count + 2, length + 1, rate))

    def corner(position: ar.Position) -> ar.Scalar:
        found = ar.floor(ar.expm1(position[0].astype(ar.F64) * ((high - low) / steps) + low) * 700 * points / hertz)
        ar.require((found >= 0) & (found <= ar.scalar(node.graph, bins, ar.F64)), "a band is outside the spectrum")
        return found

    def element(position: ar.Position, left: ar.Scalar, top: ar.Scalar, right: ar.Scalar) -> ar.Scalar:
        bin = position[0].astype(ar.F64)
        slope = ar.where(bin < top, (bin - left) / (top - left), (right - bin) / (right - top))
        return ar.where(bin == top, 1, ar.where((bin > left) & (bin < right), slope, 0)).astype(dtype)

    corners = ar.generate(node.graph, [count + 2], corner)
    return ar.generate(
        node.graph, [bins, count], element, *(ar.part(corners, {0: ar.Run(at, count)}) for at in range(3))
    )
