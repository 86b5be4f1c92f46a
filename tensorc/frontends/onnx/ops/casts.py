"""Conversions between element types."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports
from tensorc.ir.types import FloatType

_SCALE = FloatType("f8E8M0FNU")
_F64_FRACTION_BITS, _F64_BIAS, _SCALE_BIAS, _SCALE_NAN = 52, 1023, 127, 255


def saturated(x: ar.Scalar, dtype: ar.DType, *, takes_infinity: bool = True) -> ar.Scalar:
    """Converts to a narrow float, with its largest value for all that are larger."""
    wide = x.astype(ar.F32 if x.dtype.width < 32 or x.dtype is ar.F32 else ar.F64)
    clipped = ar.clip(wide, *ar.finite_range(dtype))
    return (clipped if takes_infinity else ar.where(ar.isinf(wide), wide, clipped)).astype(dtype)


def _to_scale(x: ar.Scalar, rounding: str, saturates: bool) -> ar.Scalar:
    """The power of two that a number rounds to. In f64 no narrower float is subnormal, so its bits tell."""
    wide = abs(x.astype(ar.F64))
    carry = {"down": 0, "nearest": 1 << _F64_FRACTION_BITS - 1, "up": (1 << _F64_FRACTION_BITS) - 1}[rounding]
    code = ((ar.reinterpret(wide, ar.U64) + carry) >> _F64_FRACTION_BITS).astype(ar.I32) - (_F64_BIAS - _SCALE_BIAS)
    is_kept = ~ar.isnan(wide) if saturates else (wide >= 2.0**-_SCALE_BIAS) & (wide <= 2.0**_SCALE_BIAS)
    return ar.reinterpret(ar.where(is_kept, ar.clip(code, 0, _SCALE_NAN - 1), _SCALE_NAN).astype(ar.U8), _SCALE)


def _to_narrow_integer(x: ar.Scalar, dtype: ar.DType) -> ar.Scalar:
    """What is out of range is undefined. It gives 0, as in ONNX's reference evaluator."""
    (least, most), wide = ar.finite_range(dtype), x.astype(ar.working_dtype(x.dtype))
    return ar.where((wide > least - 1) & (wide < most + 1), wide, 0).astype(dtype)


def _cast(node: Node, x: ar.Array, dtype: ar.DType) -> ar.Array:
    saturates, rounding = node.flag("saturate", True), node.choice("round_mode", ("up", "down", "nearest"), "up")
    if ar.is_complex(x.dtype) or ar.is_complex(dtype):
        raise ar.BuildError("complex numbers can't be cast")
    if ar.is_float(x.dtype) and ar.is_integer(dtype) and dtype.width < 8:
        return ar.elementwise(lambda element: _to_narrow_integer(element, dtype), x)
    if dtype is x.dtype or not ar.is_float(dtype) or dtype.width != 8:
        return x.astype(dtype)
    if dtype is _SCALE:
        return ar.elementwise(lambda element: _to_scale(element, rounding, saturates), x)
    # Before opset 24, an infinity became the NaN of the types that have one zero.
    takes_infinity = node.version >= 24 or not dtype.text.endswith("FNUZ")
    return (
        ar.elementwise(lambda e: saturated(e, dtype, takes_infinity=takes_infinity), x)
        if saturates
        else x.astype(dtype)
    )


@imports("Cast")
def _cast_to(node: Node) -> ar.Array:
    return _cast(node, node.input(0), node.dtype("to"))


@imports("CastLike")
def _cast_like(node: Node) -> ar.Array:
    return _cast(node, node.input(0), node.input(1).dtype)


@imports("BitCast")
def _bit_cast(node: Node) -> ar.Array:
    x, dtype = node.input(0), node.dtype("to")
    if ar.BOOL in (x.dtype, dtype):
        source = x.astype(ar.U8) if x.dtype is ar.BOOL else x
        return ar.elementwise(lambda e: ar.reinterpret(e, ar.U8 if dtype is ar.BOOL else dtype).astype(dtype), source)
    return ar.elementwise(lambda element: ar.reinterpret(element, dtype), x)
