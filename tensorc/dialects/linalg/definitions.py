"""The table of named ops: for each, its loops, how they index its operands, and its body.

A definition reads like an einsum, with a letter for each loop. `"mk,kn->mn"` indexes two inputs and an init; an empty
entry is a scalar. The loops that the init lacks are reductions. A capital is the window loop of its small letter: where
both exist, `h` in the first input stands for `h * stride + H * dilation`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from tensorc.dialects.arith import constant
from tensorc.dialects.linalg.scalars import compute, convert
from tensorc.dialects.linalg.structured import PARALLEL, REDUCTION, IndexOp
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import F64, I32

ScalarBody = Callable[[Builder, Sequence[Value], bool], Value]
"""Takes a scalar for each operand, and whether casts are unsigned; gives the new element of the init."""


@dataclass(frozen=True)
class Definition:
    name: str
    loops: str
    indexing: str
    body: ScalarBody
    summary: str
    attributes: str = ""
    """What the op takes besides: `strides` (and dilations), or `maps` (and a cast). An `older` op takes a cast."""

    @cached_property
    def operands(self) -> list[str]:
        return self.indexing.replace("->", ",").split(",")

    @cached_property
    def windows(self) -> str:
        """The output loops that have a window loop, in the order of the strides."""
        return "".join(letter.lower() for letter in self.loops if letter.isupper())

    @cached_property
    def iterator_types(self) -> tuple[str, ...]:
        return tuple(PARALLEL if letter in self.operands[-1] else REDUCTION for letter in self.loops)

    def maps(self, strides: Sequence[int] = (), dilations: Sequence[int] = ()) -> tuple[AffineMap, ...]:
        """The indexing maps. Strides and dilations that aren't given are 1."""
        plain = {letter: dim(position) for position, letter in enumerate(self.loops)}
        ones = [1] * len(self.windows)
        sliding = plain | {
            letter: plain[letter] * stride + plain[letter.upper()] * dilation
            for letter, stride, dilation in zip(self.windows, strides or ones, dilations or ones, strict=True)
        }
        return tuple(
            AffineMap(len(self.loops), ((plain if position else sliding)[letter] for letter in letters))
            for position, letters in enumerate(self.operands)
        )


def multiply_accumulate(builder: Builder, scalars: Sequence[Value], unsigned: bool) -> Value:
    *factors, total = scalars
    lhs, rhs = (convert(builder, factor, total.type, unsigned) for factor in factors)
    return compute(builder, "add", total, compute(builder, "mul", lhs, rhs))


def _quantized_multiply_accumulate(builder: Builder, scalars: Sequence[Value], unsigned: bool) -> Value:
    lhs, rhs, lhs_zero, rhs_zero, total = scalars
    centered = [
        compute(builder, "sub", convert(builder, value, total.type), convert(builder, zero, total.type))
        for value, zero in ((lhs, lhs_zero), (rhs, rhs_zero))
    ]
    return multiply_accumulate(builder, [*centered, total], unsigned)


def _pool(function: str, builder: Builder, scalars: Sequence[Value], unsigned: bool) -> Value:
    value, _, total = scalars
    return compute(builder, function, total, convert(builder, value, total.type, function.endswith("unsigned")))


def _uniform_random(builder: Builder, scalars: Sequence[Value], unsigned: bool) -> Value:
    """A linear congruential generator, stepped once for each coordinate, and scaled from the i32 range."""
    low, high, state, element = scalars
    for loop in range(2):
        mixed = compute(builder, "add", convert(builder, builder.insert(IndexOp(loop)).output, I32), state)
        scaled = compute(builder, "mul", mixed, constant(builder, 1103515245, I32))
        state = compute(builder, "add", scaled, constant(builder, 12345, I32))
    step = compute(builder, "mul", compute(builder, "sub", high, low), constant(builder, 2.3283064e-10, F64))
    steps = compute(builder, "add", convert(builder, state, F64), constant(builder, 2**31 - 1, F64))
    return convert(builder, compute(builder, "add", compute(builder, "mul", steps, step), low), element.type)


def _product(name: str, loops: str, indexing: str, summary: str, attributes: str = "") -> Definition:
    return Definition(name, loops, indexing, multiply_accumulate, f"{summary}: `{indexing}`.", attributes)


def _quantized(name: str, plain: Definition) -> Definition:
    indexing = plain.indexing.replace("->", ",,->")
    summary = f"`linalg.{plain.name}` with a zero point subtracted from each input."
    attributes = "strides" if plain.windows else ""
    return Definition(name, plain.loops, indexing, _quantized_multiply_accumulate, summary, attributes)


def _convolution(name: str, loops: str, indexing: str) -> Definition:
    kind = "A depthwise" if name.startswith("depthwise") else "A grouped" if "g" in loops else "A"
    return _product(name, loops, indexing, f"{kind} convolution", "strides")


def _pools(layout: str, *kinds: str) -> list[Definition]:
    window = "".join(letter.upper() for letter in layout if letter in "dhw")
    return [
        Definition(
            f"pooling_{layout}_{kind}",
            layout + window,
            f"{layout},{window}->{layout}",
            partial(_pool, {"sum": "add", "max": "max_signed", "min": "min_signed"}.get(kind, kind)),
            f"The {' '.join(reversed(kind.split('_')))} of each window, whose shape the second input gives.",
            "strides",
        )
        for kind in kinds
    ]


_PLAIN = [
    _product("dot", "k", "k,k->", "A dot product"),
    _product("matvec", "mk", "mk,k->m", "A matrix times a vector"),
    _product("vecmat", "nk", "k,kn->n", "A vector times a matrix"),
    _product("matmul", "mnk", "mk,kn->mn", "A matrix product", "maps"),
    _product("mmt4d", "mnkijl", "mkil,nkjl->mnij", "A product of tiled matrices, the right one transposed"),
    _product("batch_matvec", "bmk", "bmk,bk->bm", "Matrices times vectors"),
    _product("batch_vecmat", "bnk", "bk,bkn->bn", "Vectors times matrices"),
    _product("batch_matmul", "bmnk", "bmk,bkn->bmn", "Matrix products", "maps"),
    _product("batch_reduce_matmul", "bmnk", "bmk,bkn->mn", "A sum of matrix products", "maps"),
    _product("batch_mmt4d", "bmnkijl", "bmkil,bnkjl->bmnij", "Products of tiled matrices, the right ones transposed"),
    _product("conv_1d", "wW", "w,W->w", "A convolution without channels"),
    _product("conv_2d", "hwHW", "hw,HW->hw", "A convolution without channels"),
    _product("conv_3d", "dhwDHW", "dhw,DHW->dhw", "A convolution without channels"),
    _convolution("conv_1d_nwc_wcf", "nwfWc", "nwc,Wcf->nwf"),
    _convolution("conv_1d_ncw_fcw", "nfwcW", "ncw,fcW->nfw"),
    _convolution("conv_2d_nhwc_hwcf", "nhwfHWc", "nhwc,HWcf->nhwf"),
    _convolution("conv_2d_nhwc_fhwc", "nhwfHWc", "nhwc,fHWc->nhwf"),
    _convolution("conv_2d_nchw_fchw", "nfhwcHW", "nchw,fcHW->nfhw"),
    _convolution("conv_2d_ngchw_fgchw", "ngfhwcHW", "ngchw,fgcHW->ngfhw"),
    _convolution("conv_2d_ngchw_gfchw", "ngfhwcHW", "ngchw,gfcHW->ngfhw"),
    _convolution("conv_2d_nhwgc_gfhwc", "nhwgfHWc", "nhwgc,gfHWc->nhwgf"),
    _convolution("conv_3d_ndhwc_dhwcf", "ndhwfDHWc", "ndhwc,DHWcf->ndhwf"),
    _convolution("conv_3d_ncdhw_fcdhw", "nfdhwcDHW", "ncdhw,fcDHW->nfdhw"),
    _convolution("depthwise_conv_1d_nwc_wc", "nwcW", "nwc,Wc->nwc"),
    _convolution("depthwise_conv_1d_ncw_cw", "nwcW", "ncw,cW->ncw"),
    _convolution("depthwise_conv_1d_nwc_wcm", "nwcmW", "nwc,Wcm->nwcm"),
    _convolution("depthwise_conv_2d_nhwc_hwc", "nhwcHW", "nhwc,HWc->nhwc"),
    _convolution("depthwise_conv_2d_nchw_chw", "nhwcHW", "nchw,cHW->nchw"),
    _convolution("depthwise_conv_2d_nhwc_hwcm", "nhwcmHW", "nhwc,HWcm->nhwcm"),
    _convolution("depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc", "ndhwc,DHWc->ndhwc"),
    _convolution("depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc", "ncdhw,cDHW->ncdhw"),
    _convolution("depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc", "ndhwc,DHWcm->ndhwcm"),
    *_pools("nwc", "sum", "max", "min", "max_unsigned", "min_unsigned"),
    *_pools("ncw", "sum", "max"),
    *_pools("nhwc", "sum", "max", "min", "max_unsigned", "min_unsigned"),
    *_pools("nchw", "sum", "max"),
    *_pools("ndhwc", "sum", "max", "min"),
    Definition("fill_rng_2d", "mn", ",,->mn", _uniform_random, "Pseudo-random values from a range and a seed."),
]
_QUANTIZED = {
    "matmul": "quantized_matmul",
    "batch_matmul": "quantized_batch_matmul",
    "conv_2d_nhwc_hwcf": "conv_2d_nhwc_hwcf_q",
    "conv_2d_nhwc_fhwc": "conv_2d_nhwc_fhwc_q",
    "conv_2d_nchw_fchw": "conv_2d_nchw_fchw_q",
    "conv_2d_ngchw_gfchw": "conv_2d_ngchw_gfchw_q",
    "conv_2d_nhwgc_gfhwc": "conv_2d_nhwgc_gfhwc_q",
    "conv_3d_ndhwc_dhwcf": "conv_3d_ndhwc_dhwcf_q",
    "depthwise_conv_2d_nhwc_hwc": "depthwise_conv_2d_nhwc_hwc_q",
    "depthwise_conv_2d_nhwc_hwcm": "depthwise_conv_2d_nhwc_hwcm_q",
}

DEFINITIONS = (*_PLAIN, *(_quantized(_QUANTIZED[plain.name], plain) for plain in _PLAIN if plain.name in _QUANTIZED))

OLDER_DEFINITIONS = (
    _product("matmul_transpose_a", "mnk", "km,kn->mn", "A matrix product", "older"),
    _product("matmul_transpose_b", "mnk", "mk,nk->mn", "A matrix product", "older"),
    _product("batch_matmul_transpose_a", "bmnk", "bkm,bkn->bmn", "Matrix products", "older"),
    _product("batch_matmul_transpose_b", "bmnk", "bmk,bnk->bmn", "Matrix products", "older"),
    Definition(
        "matmul_unsigned",
        "mnk",
        "mk,kn->mn",
        lambda builder, scalars, _: multiply_accumulate(builder, scalars, True),
        "`linalg.matmul` with unsigned casts.",
        "older",
    ),
)
"""Ops that MLIR has dropped. They are read as `linalg.matmul` and `linalg.batch_matmul`."""
