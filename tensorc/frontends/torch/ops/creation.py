"""Tensors that are made from numbers, and copies in another type."""

from __future__ import annotations

from typing import Any

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

Parameter = ar.Scalar | ar.Number


@imports("clone", "alias", "detach", "contiguous", "lift_fresh", "lift_fresh_copy", "_lazy_clone")
def _same(x: ar.Array) -> ar.Array:
    return x


@imports("_to_copy", "to", "type_as", ignoring="other copy")
def _to(call: Call, x: ar.Array) -> ar.Array:
    return x.astype(call.dtype)


@imports("prims::convert_element_type")
def _convert(call: Call, a: ar.Array) -> ar.Array:
    return a.astype(call.dtype)


@imports("copy")
def _copy(x: ar.Array, src: ar.Array) -> ar.Array:
    return ar.broadcast_to(src.astype(x.dtype), x.shape)


@imports("full", "full_like", "new_full", ignoring="x size")
def _full(call: Call, fill_value: Parameter) -> ar.Array:
    return ar.full(call.graph, call.shape, fill_value, call.dtype)


@imports("fill")
def _fill(call: Call, x: ar.Array, value: ar.Operand) -> ar.Array:
    return ar.full(call.graph, x.shape, value.item() if isinstance(value, ar.Array) else value, x.dtype)


@imports("scalar_tensor")
def _scalar_tensor(call: Call, s: Parameter) -> ar.Array:
    return _full(call, s)


@imports("ones", "ones_like", "new_ones", ignoring="x size")
def _ones(call: Call) -> ar.Array:
    return _full(call, 1)


@imports("zero", "zeros", "zeros_like", "new_zeros", "_efficientzerotensor", ignoring="x size")
@imports("empty", "empty_like", "new_empty", ignoring="x size")
@imports("empty_strided", "new_empty_strided", "empty_permuted", ignoring="x size stride physical_layout")
def _zeros(call: Call) -> ar.Array:
    """An empty tensor has zeros, so that a result never shows what was in memory."""
    return _full(call, 0)


def _progression(call: Call, start: Parameter, step: Parameter) -> ar.Array:
    """Eager computes in the widest type of the result's kind."""
    wide = ar.I64 if ar.is_integer(call.dtype) else ar.F32 if call.dtype.width < 32 else ar.F64
    first, stride = (ar.scalar(call.graph, number, wide) for number in (start, step))
    return ar.elementwise(
        lambda i: (first + i.astype(wide) * stride).astype(call.dtype), ar.iota(call.graph, *call.shape)
    )


@imports("arange", ignoring="end")
def _arange(call: Call, start: Parameter = 0, step: Parameter = 1) -> ar.Array:
    return _progression(call, start, step)


@imports("prims::iota", ignoring="length requires_grad")
def _iota(call: Call, start: ar.Dim, step: ar.Dim) -> ar.Array:
    return _progression(call, start, step)


@imports("eye", ignoring="n m")
def _eye(call: Call) -> ar.Array:
    return ar.generate(call.graph, call.shape, lambda at: (at[0] == at[1]).astype(call.dtype))


@imports("tril", "triu")
def _triangle(call: Call, x: ar.Array, diagonal: ar.Dim) -> ar.Array:
    def element(at: ar.Position, value: ar.Scalar) -> ar.Scalar:
        above = at[-1] - at[-2]
        return ar.where(above <= diagonal if call.name == "tril" else above >= diagonal, value, 0)

    return ar.generate(x.graph, x.shape, element, x)


@imports("_local_scalar_dense", "item")
def _item(x: ar.Array) -> Any:
    if ar.is_complex(x.dtype):
        raise ar.BuildError("a complex number can't be taken out of a tensor")
    return x.item()
