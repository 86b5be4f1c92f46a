"""Matrix products, attention, recurrent layers, solvers and Fourier transforms."""

from __future__ import annotations

import math

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.fuzzer.models.drafts import Nature, Tensor, replaced
from tensorc.fuzzer.models.numbers import BOOL, F32, F64, FLOATS, I8, I32, I64, SMALL, SPECIAL, Numbers
from tensorc.fuzzer.models.torch.writer import Writer, step

_NUMBERS = (*FLOATS, *FLOATS, I64, I32, I8)


@step("matmul", Nature.SMOOTH, weight=4)
def _matmul(m: Writer) -> list[Tensor]:
    x = m.first(_NUMBERS, ranks=(1, 2, 2, 3, 3, 4))
    shape = x.shape[-1:] if m.chance(0.15) else [*m.broadcast_with(x.shape[:-2]), x.shape[-1], m.size()]
    return m.apply(x, m.operand(x.dtype, shape))


@step("F.linear", Nature.SMOOTH, weight=3)
def _linear(m: Writer) -> list[Tensor]:
    x, columns = m.first(FLOATS, ranks=(1, 2, 3, 4)), m.size()
    return m.apply(x, m.operand(x.dtype, [columns, x.shape[-1]], constant=0.8), m.maybe(m.operand(x.dtype, [columns])))


@step("addmm baddbmm addbmm", Nature.SMOOTH)
def _addmm(m: Writer) -> list[Tensor]:
    x, columns = m.first(_NUMBERS, ranks=[2 if m.op == "addmm" else 3]), m.size()
    right = m.operand(x.dtype, [*x.shape[:-2], x.shape[-1], columns])
    shape = [*x.shape[m.op == "addbmm" : -1], columns]
    term = m.operand(x.dtype, m.broadcast_with(shape, may_grow=False), SPECIAL)
    return m.apply(term, x, right, beta=m.pick((None, 0, 2, 0.5)), alpha=m.pick((None, 2, 0.5)))


@step("outer kron inner cdist linalg.cross linalg.vecdot")
def _pairs(m: Writer) -> list[Tensor]:
    x = m.first(FLOATS, ranks=(1, 2, 2, 3))
    shape = x.shape if m.op.startswith("linalg") or x.rank < 2 else replaced(x.shape, -2, m.size())
    return m.apply(x, m.operand(x.dtype, shape), p=m.pick((0, 1, 2, 3, math.inf)) if m.op == "cdist" else None)


@step("einsum", weight=3)
def _einsum(m: Writer) -> list[Tensor]:
    dtype, sizes, batch = m.pick(_NUMBERS), {letter: m.size() for letter in "ijkB"}, m.shape((0, 0, 1))
    terms = ["".join(m.pick("ijkB") for _ in range(m.between(0, 3))) for _ in range(m.pick((1, 2, 2, 2, 3)))]
    operands = [m.operand(dtype, [*batch, *(sizes[letter] for letter in term)], Numbers(-2, 2), 0.2) for term in terms]
    result = "->..." + "".join(m.shuffled(m.some(dict.fromkeys("".join(terms)), 0.6)))
    return m.apply(",".join(f"...{term}" for term in terms) + result * m.chance(0.75), *operands)


@step("F.scaled_dot_product_attention", weight=4)
def _attention(m: Writer) -> list[Tensor]:
    dtype, batch, shared, group = m.pick(FLOATS), m.shape((0, 1, 1), 1), m.between(1, 2), m.pick((1, 1, 2))
    length, count, depth = m.size(), m.size(), m.between(1, 4)
    shapes = [shared * group, length, depth], [shared, count, depth], [shared, count, m.pick((depth, 3))]
    operands = [m.operand(dtype, [*batch, *shape], SMALL, 0.05) for shape in shapes]
    outer = m.broadcast_with([*batch, shared * group], may_grow=False)
    mask = m.operand(m.pick((BOOL, dtype)), [*outer, m.pick((1, length, length)), count]) if m.chance(0.5) else None
    return m.apply(
        *operands, mask, is_causal=(mask is None and m.flag()) or None, scale=m.maybe(0.5), enable_gqa=group > 1
    )


@step("lstm gru rnn_tanh rnn_relu")
def _recurrent(m: Writer) -> list[Tensor]:
    dtype, layers, hidden, depth = m.pick((F32, F32, F64)), m.between(1, 2), m.between(1, 3), m.between(1, 3)
    directions, has_biases, is_batch_first = m.between(1, 2), m.chance(0.7), m.chance(0.5)
    length, batch, width = np.minimum(m.size(1), 5), m.size(1), hidden * {"lstm": 4, "gru": 3}.get(m.op, 1)
    x = m.operand(dtype, [batch, length, depth] if is_batch_first else [length, batch, depth], SMALL, 0)
    states = [m.operand(dtype, [layers * directions, batch, hidden], SMALL, 0) for _ in range(1 + (m.op == "lstm"))]
    shapes = [
        shape
        for features in [depth] * directions + [hidden * directions] * directions * (layers - 1)
        for shape in [[width, features], [width, hidden], *[[width]] * 2 * has_biases]
    ]
    weights = [m.operand(dtype, shape, SMALL, 1) for shape in shapes]
    state = states if m.op == "lstm" else states[0]
    return m.apply(x, state, weights, has_biases, layers, 0.0, False, directions == 2, is_batch_first)


@step("linalg.det linalg.slogdet linalg.inv linalg.solve linalg.cholesky linalg.solve_triangular linalg.matrix_power")
@step("linalg.qr trace")
def _matrices(m: Writer) -> list[Tensor]:
    """A heavy diagonal keeps the matrices well conditioned."""
    dtype, size = m.pick((F32, F64)), np.minimum(m.size(), 4)

    def make(_: int, shape: tuple[int, ...]) -> Array:
        noise = SMALL.draw(m, dtype, shape, False) / 4
        return np.asarray(noise + noise.swapaxes(-1, -2) + 3 * np.eye(shape[-1]), dtype)

    x = m.made([*m.shape((0, 0, 1)), size, size], make, 0.1)
    if "solve" in m.op:
        right = m.operand(dtype, replaced(x.shape, -1, m.size()))
        return m.apply(x, right, upper=m.chance(0.5) if "triangular" in m.op else None)
    return m.apply(x, m.between(-2, 3)) if "power" in m.op else m.apply(x)


@step("fft.fft fft.ifft fft.rfft fft.irfft fft.hfft fft.fft2 fft.rfft2 fft.fftshift")
def _fourier(m: Writer) -> list[Tensor]:
    x = m.first((F32, F64), SMALL, (1, 2, 3), least=1)
    m.is_closed = True
    if m.op.endswith(("2", "shift")):
        return m.apply(x)
    x = m.call("complex", x, m.operand(x.dtype, x.shape, SMALL))[0] if m.op != "fft.rfft" and m.chance(0.6) else x
    return m.apply(x, n=m.maybe(m.between(1, 12)), dim=m.dim(x), norm=m.pick((None, "ortho", "forward")))
