"""The three transforms that all of `torch.fft` and `torch.stft` come down to."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

Parts = tuple[ar.Array, ar.Array]
_BY_ROOT, _BY_LENGTH = 1, 2


def _normalized(x: ar.Array, lengths: Sequence[ar.Dim], normalization: int) -> ar.Array:
    count = ar.scalar(x.graph, ar.product(lengths), x.dtype)
    return x / ar.sqrt(count) if normalization == _BY_ROOT else x / count if normalization == _BY_LENGTH else x


def _transformed(parts: Parts, axes: Sequence[int], is_inverse: bool) -> Parts:
    for axis in axes:
        parts = ar.dft(*parts, axis, parts[0].shape[axis], is_inverse=is_inverse)
    return parts


def _spectrum(call: Call, parts: Parts, lengths: Sequence[ar.Dim], normalization: int) -> ar.Array:
    return ar.make_complex(*(_normalized(each, lengths, normalization) for each in parts)).astype(call.dtype)


@imports("_fft_c2c")
def _complex_to_complex(call: Call, x: ar.Array, dim: Sequence[int], normalization: int, forward: bool) -> ar.Array:
    parts = _transformed((ar.real(x), ar.imag(x)), dim, not forward)
    return _spectrum(call, parts, [x.shape[axis] for axis in dim], normalization)


@imports("_fft_r2c")
def _real_to_complex(call: Call, x: ar.Array, dim: Sequence[int], normalization: int, onesided: bool) -> ar.Array:
    parts = _transformed(ar.dft(x, None, dim[-1], x.shape[dim[-1]], is_onesided=onesided), dim[:-1], False)
    return _spectrum(call, parts, [x.shape[axis] for axis in dim], normalization)


@imports("_fft_c2r")
def _complex_to_real(
    call: Call, x: ar.Array, dim: Sequence[int], normalization: int, last_dim_size: ar.Dim
) -> ar.Array:
    signal = ar.inverse_real_dft(*_transformed((ar.real(x), ar.imag(x)), dim[:-1], True), dim[-1], last_dim_size)
    return _normalized(signal, [signal.shape[axis] for axis in dim], normalization).astype(call.dtype)
