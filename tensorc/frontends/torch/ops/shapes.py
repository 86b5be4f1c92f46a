"""Reshapes, transposes and broadcasts."""

from __future__ import annotations

from collections.abc import Sequence

from torch.fx.experimental.symbolic_shapes import statically_known_true

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call, axes_of
from tensorc.frontends.torch.registry import imports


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
