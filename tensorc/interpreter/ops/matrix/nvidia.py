"""The nvgpu dialect's arithmetic, and the load of fragments."""

from __future__ import annotations

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import nvgpu
from tensorc.interpreter.addresses import addresses_within, span_of
from tensorc.interpreter.indexing import load
from tensorc.interpreter.matrices import Product
from tensorc.interpreter.registry import Kernel, Trap, interprets, interprets_subgroup
from tensorc.interpreter.rounding import last_place
from tensorc.interpreter.watch import active_watch
from tensorc.ir.types import F32, float_format

_WARP = 32
_ROW_BITS = 128


@interprets_subgroup(nvgpu.MmaSyncOp, size=lambda op: _WARP)
def _mma(op: nvgpu.MmaSyncOp) -> Kernel:
    layouts = op.layouts
    product = Product([value.type.element for value in op.operands], saturates=True, uses_tf32=op.uses_tf32)
    return lambda *operands: product.on_lanes(layouts, *map(product.numbers, operands, range(3)))


@interprets_subgroup(nvgpu.LdMatrixOp, size=lambda op: _WARP)
def _load_tiles(op: nvgpu.LdMatrixOp) -> Kernel:
    count, row = op.tile_count, np.arange(_ROW_BITS // op.source.type.width)

    def read(source: Array, *indices: Array) -> Array:
        places = addresses_within(source, [index[:, : 8 * count] for index in indices], row)
        tiles = load(span_of(source), places).reshape(-1, count, 8, len(row))
        tiles = tiles.swapaxes(2, 3) if op.transposes else tiles
        return np.asarray(tiles.reshape(len(tiles), count, _WARP, -1).swapaxes(1, 2))

    if not op.indices:
        raise Trap(f"loads rows from {op.source.type}, which has one element")
    return read


def _flushed(numbers: Array) -> Array:
    return np.where(np.abs(numbers) < float_format(F32).smallest_normal, np.copysign(0, numbers), numbers)


@interprets(nvgpu.RcpOp)
def _reciprocal(op: nvgpu.RcpOp) -> Kernel:
    def reciprocal(source: Array) -> Array:
        result, rounding = _flushed(1 / _flushed(source)), active_watch().rounding
        if rounding is None:
            return result
        # PTX promises 1 ulp, and this is within half of one.
        is_ordinary = np.isfinite(result) & (result != 0)
        return np.asarray(rounding.moved(result, 1.5 * last_place(result, F32) * is_ordinary, F32))

    return reciprocal
