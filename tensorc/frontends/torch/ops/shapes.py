"""Reshapes, transposes and broadcasts, and views of a tensor's memory."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from torch.fx.experimental.symbolic_shapes import statically_known_true, sym_eq

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call, axes_of
from tensorc.frontends.torch.registry import imports
from tensorc.frontends.torch.tensors import inverse_order, memory_order


@imports("view", "_unsafe_view", "reshape", "_reshape_alias", "_reshape_copy", ignoring="size shape stride")
@imports("view_as", "reshape_as", "flatten", "unflatten", ignoring="other start_dim end_dim dim sizes")
def _reshape(call: Call, x: ar.Array) -> ar.Array:
    return ar.reshape(x, call.shape)


@imports("unsqueeze")
def _unsqueeze(x: ar.Array, dim: int) -> ar.Array:
    return ar.unsqueeze(x, dim)


@imports("squeeze")
def _squeeze(call: Call, x: ar.Array, dim: int | Sequence[int] | None = None) -> ar.Array:
    axes = [] if dim == [] else axes_of(x, dim)
    dropped = [axis for axis in axes if statically_known_true(call.traced["x"].shape[axis] == 1)]
    for axis in (axis for axis in axes if axis not in dropped):
        ar.require(x.shape[axis] != 1, f"axis {axis} of {x} has the size 1, but tracing found nothing to squeeze there")
    return ar.squeeze(x, *dropped)


@imports("permute")
def _permute(x: ar.Array, dims: Sequence[int]) -> ar.Array:
    return ar.transpose(x, dims)


@imports("transpose", "t")
def _transpose(x: ar.Array, dim0: int = 0, dim1: int = -1) -> ar.Array:
    order = list(range(x.rank))
    if x.rank:
        order[dim0], order[dim1] = order[dim1], order[dim0]
    return ar.transpose(x, order)


@imports("expand", "expand_as", "broadcast_to", ignoring="size other implicit")
def _expand(call: Call, x: ar.Array) -> ar.Array:
    return ar.broadcast_to(x, call.shape)


@imports("prims::broadcast_in_dim")
def _broadcast_in_dim(a: ar.Array, shape: Sequence[ar.Dim], broadcast_dimensions: Sequence[int]) -> ar.Array:
    added = (axis for axis in range(len(shape)) if axis not in broadcast_dimensions)
    return ar.broadcast_to(ar.unsqueeze(a, *added), shape)


@imports("repeat")
def _repeat(x: ar.Array, repeats: Sequence[ar.Dim]) -> ar.Array:
    return ar.tile(ar.unsqueeze(x, *range(len(repeats) - x.rank)), repeats)


@imports("view_as_real")
def _view_as_real(x: ar.Array) -> ar.Array:
    return ar.generate(
        x.graph, [*x.shape, 2], lambda at, z: ar.where(at[-1] == 0, ar.real(z), ar.imag(z)), ar.unsqueeze(x, -1)
    )


@imports("view_as_complex")
def _view_as_complex(x: ar.Array) -> ar.Array:
    return ar.make_complex(ar.pick(x, -1, 0), ar.pick(x, -1, 1))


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
