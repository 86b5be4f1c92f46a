"""Layer, group, batch and RMS norms. The forms that training uses also give the statistics."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

Result = ar.Array | list[ar.Array]
Parameter = ar.Scalar | float


def _with_statistics(call: Call, result: ar.Array, *statistics: ar.Array) -> Result:
    if not isinstance(call.expected, (tuple, list)):
        return result
    return [result, *(ar.reshape(x, call.shape_of(at)).astype(call.dtype_of(at)) for at, x in enumerate(statistics, 1))]


def _epsilon(x: ar.Array, eps: Parameter) -> ar.Scalar:
    return ar.scalar(x.graph, eps, ar.working_dtype(x.dtype))


@imports("layer_norm", "native_layer_norm", ignoring="cudnn_enable")
def _layer_norm(
    call: Call,
    x: ar.Array,
    normalized_shape: Sequence[ar.Dim],
    weight: ar.Array | None,
    bias: ar.Array | None,
    eps: Parameter,
) -> Result:
    centre, variance = ar.moments(x, range(-len(normalized_shape), 0))
    inverse = ar.inverse_deviation(variance, _epsilon(x, eps))
    return _with_statistics(call, ar.normalized(x, centre, inverse, weight, bias), centre, inverse)


@imports("rms_norm", "_fused_rms_norm")
def _rms_norm(
    call: Call, x: ar.Array, normalized_shape: Sequence[ar.Dim], weight: ar.Array | None, eps: Parameter | None
) -> Result:
    if ar.is_complex(x.dtype):
        raise ar.BuildError("there is no RMS norm of complex numbers")
    usual = sys.float_info.epsilon if x.dtype is ar.F64 else 2.0**-23
    squares = ar.mean_square(x, range(-len(normalized_shape), 0))
    inverse = ar.inverse_deviation(squares, _epsilon(x, usual if eps is None else eps))
    return _with_statistics(call, ar.normalized(x, None, inverse, weight, dtype=call.dtype), inverse)


@imports("native_group_norm", ignoring="N C HxW")
def _native_group_norm(
    call: Call, x: ar.Array, weight: ar.Array | None, bias: ar.Array | None, group: int, eps: Parameter
) -> Result:
    sizes = [group, ar.quotient_of_products([x.shape[1]], [group])]
    grouped = ar.split_axis(x, 1, sizes)
    centre, variance = ar.moments(grouped, range(2, grouped.rank))
    inverse = ar.inverse_deviation(variance, _epsilon(x, eps))
    scale, shift = (None if v is None else ar.reshape(v, [*sizes, *[1] * (x.rank - 2)]) for v in (weight, bias))
    result = ar.reshape(ar.normalized(grouped, centre, inverse, scale, shift), x.shape)
    return _with_statistics(call, result, centre, inverse)


@imports("group_norm", ignoring="cudnn_enabled")
def _group_norm(
    call: Call, x: ar.Array, num_groups: int, weight: ar.Array | None, bias: ar.Array | None, eps: Parameter
) -> Result:
    return _native_group_norm(call, x, weight, bias, num_groups, eps)


@imports("batch_norm", "native_batch_norm", ignoring="momentum cudnn_enabled")
@imports("_native_batch_norm_legit_no_training", "_native_batch_norm_legit.no_stats", ignoring="momentum")
def _batch_norm(
    call: Call,
    x: ar.Array,
    weight: ar.Array | None,
    bias: ar.Array | None,
    eps: Parameter,
    running_mean: ar.Array | None = None,
    running_var: ar.Array | None = None,
    training: bool = False,
) -> Result:
    if training and running_mean is not None:
        raise ar.BuildError("it changes its running statistics; did you call .eval()?")
    terms = (running_mean, running_var, weight, bias)
    centre, variance, scale, shift = (None if each is None else ar.along(each, 1, x.rank) for each in terms)
    if centre is None or variance is None:
        centre, variance = ar.moments(x, [0, *range(2, x.rank)])
        # Eager keeps a batch's statistics in the type of the parameters.
        kept = (x if weight is None else weight).dtype
        centre, inverse = centre.astype(kept), ar.inverse_deviation(variance, _epsilon(x, eps)).astype(kept)
    else:
        inverse = ar.inverse_deviation(variance, _epsilon(x, eps))
    result = ar.normalized(x, centre, inverse, scale, shift)
    if training or not isinstance(call.expected, (tuple, list)):
        return _with_statistics(call, result, centre, inverse)
    return [result, call.zeros(1), call.zeros(2)]


@imports("_native_batch_norm_legit_functional")
def _batch_norm_with_updates(
    call: Call,
    x: ar.Array,
    weight: ar.Array | None,
    bias: ar.Array | None,
    running_mean: ar.Array,
    running_var: ar.Array,
    training: bool,
    momentum: float,
    eps: Parameter,
) -> list[ar.Array]:
    """The last two results are the new running statistics."""
    running = [running_mean, running_var]
    centre, variance = (None, None) if training else running
    results = _batch_norm(call, x, weight, bias, eps, centre, variance, training)
    assert isinstance(results, list)
    if training:
        axes = [0, *range(2, x.rank)]
        moments = (ar.squeeze(each, *axes) for each in ar.moments(x, axes, 1))
        running = [
            new * momentum + old.astype(new.dtype) * (1 - momentum) for new, old in zip(moments, running, strict=True)
        ]
    return [*results, *(each.astype(call.dtype_of(at)) for at, each in enumerate(running, 3))]
