"""Views of a tensor's memory, as another element type or with other strides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from torch.fx.experimental.symbolic_shapes import statically_known_true, sym_eq

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports
from tensorc.frontends.torch.tensors import inverse_order, memory_order

_BITS = {8: ar.U8, 16: ar.U16, 32: ar.U32, 64: ar.U64}


@imports("view.dtype")
def _view_as_dtype(call: Call, x: ar.Array) -> ar.Array:
    """Narrow elements fill a wide one from its lowest bits up."""
    if x.dtype is call.dtype:
        return x
    if ar.is_complex(x.dtype) or ar.is_complex(call.dtype):
        raise ar.BuildError(f"the bits of {x.dtype} can't be viewed as {call.dtype}")
    old, new = (max(dtype.width, 8) for dtype in (x.dtype, call.dtype))
    bits = x.astype(ar.U8) if x.dtype is ar.BOOL else ar.elementwise(lambda e: ar.reinterpret(e, _BITS[old]), x)
    if old > new:
        pieces = ar.generate(
            x.graph,
            [*x.shape, old // new],
            lambda at, word: (word >> (at[-1] * new).astype(word.dtype)).astype(_BITS[new]),
            ar.unsqueeze(bits, -1),
        )
        bits = ar.reshape(pieces, call.shape)
    elif old < new:
        pieces = ar.reshape(bits, [*call.shape, new // old]).astype(_BITS[new])
        bits = reduce(lambda a, b: a | b, (ar.pick(pieces, -1, at) << at * old for at in range(new // old)))
    return (
        bits.astype(ar.BOOL) if call.dtype is ar.BOOL else ar.elementwise(lambda e: ar.reinterpret(e, call.dtype), bits)
    )


class _Memory:
    """The elements of the tensor that `x` is a view of, in the order in which PyTorch would store them."""

    def __init__(self, call: Call, offset: ar.Dim | None, *, follows_views: bool) -> None:
        traced, value = call.traced["x"], call.scope.symbols.value
        if offset is not None and call.scope.may_have_moved(traced):
            raise ar.BuildError("the offset counts from the start of an input's storage, which a call doesn't show")
        base, array = call.scope.base_of(traced)
        if not follows_views:
            base, array = traced, call.scope.built(traced)
        self.order, step = memory_order(base), 1
        is_dense = (base.dtype, base.is_conj(), base.is_neg()) == (traced.dtype, traced.is_conj(), traced.is_neg())
        for size, stride in ((base.shape[axis], base.stride(axis)) for axis in reversed(self.order)):
            is_dense &= statically_known_true(sym_eq(size, 1) | sym_eq(stride, step))
            step *= size
        if not is_dense and not ar.surely(array.size == 0):
            raise ar.BuildError("the tensor has gaps or overlaps in memory, so its strides can't be changed")
        self.stored = ar.transpose(array, self.order)
        self.start = (value(traced.storage_offset()) if offset is None else offset) - value(base.storage_offset())

    def places(self, size: Sequence[ar.Dim], stride: Sequence[ar.Dim]) -> ar.Array:
        graph, last = self.stored.graph, sum(((n - 1) * step for n, step in zip(size, stride, strict=True)), self.start)
        is_inside = (self.start >= 0) & (last < self.stored.size)
        ar.require((ar.product(size) == 0) | is_inside, "a strided view reaches outside its tensor")
        first = ar.scalar(graph, self.start, ar.I64)
        return ar.generate(graph, size, lambda at: sum((i * step for i, step in zip(at, stride, strict=True)), first))


@imports("as_strided")
def _as_strided(
    call: Call, size: Sequence[ar.Dim], stride: Sequence[ar.Dim], storage_offset: ar.Dim | None, x: ar.Array
) -> ar.Array:
    memory = _Memory(call, storage_offset, follows_views=True)
    if ar.surely(ar.product(size) == 0):
        return ar.undefined(x.graph, size, x.dtype)
    return ar.gather(ar.flatten(memory.stored), [memory.places(size, stride)], wraps=False)


@imports("as_strided_scatter", ignoring="x")
def _as_strided_scatter(
    call: Call, src: ar.Array, size: Sequence[ar.Dim], stride: Sequence[ar.Dim], storage_offset: ar.Dim | None
) -> ar.Array:
    memory = _Memory(call, storage_offset, follows_views=False)
    written = ar.scatter(ar.flatten(memory.stored), [memory.places(size, stride)], src.astype(call.dtype), wraps=False)
    return ar.transpose(ar.reshape(written, memory.stored.shape), inverse_order(memory.order))
