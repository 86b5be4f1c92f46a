"""The rounding that a model keeps after training for quantization."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports


@imports("fake_quantize_per_tensor_affine_cachemask", "fake_quantize_per_channel_affine_cachemask")
@imports("_fake_quantize_per_tensor_affine_cachemask_tensor_qparams")
def _fake_quantize(
    call: Call,
    x: ar.Array,
    scale: ar.Operand,
    zero_point: ar.Operand,
    quant_min: int,
    quant_max: int,
    axis: int | None = None,
    fake_quant_enabled: ar.Array | None = None,
) -> list[ar.Array]:
    """The second result says which elements needed no clamping."""
    if isinstance(zero_point, ar.Array) and ar.is_float(zero_point.dtype):
        raise ar.BuildError(f"a zero point must be an integer, but is {zero_point.dtype}")
    is_on = ar.scalar(call.graph, True, ar.BOOL) if fake_quant_enabled is None else fake_quant_enabled.item() != 0

    def lined_up(parameter: ar.Operand) -> ar.Operand:
        if not isinstance(parameter, ar.Array):
            return parameter
        return parameter.item() if axis is None else ar.along(parameter, axis, x.rank)

    def element(value: ar.Scalar, *parameters: ar.Scalar) -> list[ar.Scalar]:
        working = ar.working_dtype(x.dtype)
        step, zero = (ar.scalar(call.graph, each, ar.F32) for each in parameters)
        level = ar.round_even(value.astype(working) * (1 / step).astype(working)).astype(ar.F32) + zero
        kept = ar.fmin(ar.fmax(level, quant_min), quant_max)
        return [ar.where(is_on, ((kept - zero) * step).astype(x.dtype), value), ~is_on | (kept == level)]

    return ar.elementwise_several(element, x, lined_up(scale), lined_up(zero_point))
