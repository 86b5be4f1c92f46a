"""AMD's matrix instructions."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import amdgpu, fragments
from tensorc.interpreter.elements import widen
from tensorc.interpreter.matrices import Product, gathered, places_of, scattered
from tensorc.interpreter.registry import Kernel, Trap, interprets, interprets_subgroup
from tensorc.ir.operation import Value
from tensorc.ir.types import F32, F64, IntegerType, Type, is_integer, is_scalar

_LANES = np.arange(64)
_RHS_SOURCES: dict[str, Any] = dict(
    zip(
        amdgpu.RHS_LANES,
        [slice(None), _LANES % 32, _LANES % 32 + 32, (_LANES + 16) % 64, *(_LANES % 16 + 16 * n for n in range(4))],
        strict=True,
    )
)


def _bytes_of(lanes: Array) -> Array:
    return np.ascontiguousarray(lanes).reshape(*lanes.shape[:2], -1).view(np.int8)


def _factor(value: Value, lanes: Array) -> Array:
    return _bytes_of(lanes) if is_scalar(value.type) and is_integer(value.type) else lanes


def _elements(op: amdgpu.ProductLike) -> list[Type]:
    factors = [amdgpu.factor_element(value) for value in (op.lhs, op.rhs)]
    for position, key in enumerate(("is_lhs_unsigned", "is_rhs_unsigned")):
        if op.properties.get(key) and is_integer(factors[position]):
            factors[position] = IntegerType(factors[position].width, "ui")
    return [*factors, op.output.type.element]


@interprets_subgroup(amdgpu.MfmaOp, size=lambda op: 64)
def _mfma(op: amdgpu.MfmaOp) -> Kernel:
    elements, group = _elements(op), 1 << op.cbsz
    if group > op.blocks:
        raise Trap(f"shares a block of its lhs among {group}, but has {op.blocks}")
    layouts = fragments.mfma(op.m, op.k, op.blocks, elements[0] is F64)
    product = Product(elements, uses_tf32=op.reduces_precision and elements[0] is F32)
    lhs_sources = _LANES + (op.abid - _LANES // op.m % group) * op.m if op.cbsz else slice(None)
    negations, rhs_sources = (op.negates_lhs, op.negates_rhs, op.negates_accumulator), _RHS_SOURCES[op.blgp]

    def mfma(lhs: Array, rhs: Array, start: Array) -> Array:
        operands = _factor(op.lhs, lhs)[:, lhs_sources], _factor(op.rhs, rhs)[:, rhs_sources], start
        numbers = map(product.numbers, operands, range(3))
        return product.on_lanes(layouts, *(-x if negates else x for x, negates in zip(numbers, negations, strict=True)))

    return mfma


@interprets_subgroup(amdgpu.ScaledMfmaOp, size=lambda op: 64)
def _scaled_mfma(op: amdgpu.ScaledMfmaOp) -> Kernel:
    layouts, product = fragments.mfma(op.m, op.k), Product(_elements(op))

    def scale(scales: Array, index: int) -> Any:
        # A lone scale is the low byte of a register whose other bytes are zeros.
        if scales.ndim == 2:
            return widen(scales[..., None] if index == 0 else np.zeros(1, np.uint8).view(scales.dtype))
        return widen(scales[..., index : index + 1])

    def mfma(lhs: Array, rhs: Array, start: Array, lhs_scales: Array, rhs_scales: Array) -> Array:
        factors = widen(lhs) * scale(lhs_scales, op.lhs_index), widen(rhs) * scale(rhs_scales, op.rhs_index)
        return product.on_lanes(layouts, *factors, widen(start))

    return mfma


@interprets_subgroup(amdgpu.SparseMfmaOp, size=lambda op: 64)
def _sparse_mfma(op: amdgpu.SparseMfmaOp) -> Kernel:
    count, product = op.lhs.type.count, Product(_elements(op))
    layouts, halved = fragments.mfma(op.m, op.k), fragments.mfma(op.m, op.k // 2).lhs
    shifts = 2 * (np.arange(count) + (0 if op.cbsz else op.abid * count))

    def mfma(lhs: Array, rhs: Array, start: Array, positions: Array) -> Array:
        chosen = gathered(_bytes_of(positions).view(np.uint32) >> shifts & 3, halved, "mbk")[:, :, 0]
        # Each row is a product of its own, with just the rows of the rhs that it picks.
        whole = gathered(product.numbers(rhs, 1), layouts.rhs, "bkn")
        picked = np.take_along_axis(whole, (chosen + np.arange(op.k // 2) // 2 * 4)[..., None], 2)
        sums = gathered(product.numbers(start, 2), layouts.accumulator, "mbn")
        total = product.add(gathered(product.numbers(lhs, 0), halved, "mbk"), picked, sums)
        return scattered(total, places_of(layouts.accumulator.digits, "mbn")).reshape(start.shape)

    return mfma


@interprets_subgroup(amdgpu.WmmaOp, size=lambda op: op.lane_count)
def _wmma(op: amdgpu.WmmaOp) -> Kernel:
    if op.lane_count == 64 and not op.is_rdna3:
        raise Trap("is not supported by the interpreter on 64 lanes, except as RDNA3 has it")
    layouts = fragments.rdna3_wmma(op.lane_count) if op.is_rdna3 else fragments.wmma(op.k)
    product, sums = Product(_elements(op), saturates=op.clamp), slice(op.half % op.spacing, None, op.spacing)

    def wmma(lhs: Array, rhs: Array, start: Array) -> Array:
        result = start.copy()
        result[..., sums] = product.on_lanes(layouts, *map(product.numbers, (lhs, rhs, start[..., sums]), range(3)))
        return result

    return wmma


@interprets(amdgpu.DotOp)
def _dot(op: amdgpu.DotOp) -> Kernel:
    lhs_type, rhs_type, total = _elements(op)
    if op.is_lhs_unsigned and op.is_rhs_unsigned and is_integer(total):
        total = IntegerType(total.width, "ui")
    product = Product([lhs_type, rhs_type, total], saturates=op.clamp)

    def dot(lhs: Array, rhs: Array, start: Any) -> Any:
        return product.add(*map(product.numbers, (lhs[None], rhs[:, None], np.reshape(start, (1, 1))), range(3)))[0, 0]

    return dot
