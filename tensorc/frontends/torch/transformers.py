"""Takes apart the fused ops that `nn.MultiheadAttention` and `nn.TransformerEncoderLayer` use for inference.

`torch.compile` records them as they are, and PyTorch has no decomposition for them.
"""

from __future__ import annotations

import math

from torch import Tensor
from torch.nn import functional

_MASKS_KEYS = 1
"""The `mask_type` of a mask with a row for each sequence. Other masks broadcast to the scores as they are."""


def multi_head_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    width: int,
    heads: int,
    qkv_weight: Tensor,
    qkv_bias: Tensor,
    weight: Tensor,
    bias: Tensor,
    mask: Tensor | None = None,
    needs_scores: bool = True,
    averages_scores: bool = True,
    mask_type: int | None = None,
) -> tuple[Tensor, Tensor]:
    projections = zip((query, key, value), qkv_weight.chunk(3), qkv_bias.chunk(3), strict=True)
    queries, keys, values = (
        functional.linear(*each).unflatten(-1, (heads, -1)).transpose(1, 2) for each in projections
    )
    scores = queries / math.sqrt(width // heads) @ keys.transpose(2, 3)
    if mask is not None:
        hidden = mask[:, None, None] if mask_type == _MASKS_KEYS else mask
        scores = scores.masked_fill(hidden.bool(), -math.inf)
    scores = scores.softmax(-1)
    mixed = functional.linear((scores @ values).transpose(1, 2).flatten(2), weight, bias)
    if not needs_scores:
        return mixed, mixed.new_empty(0)
    return mixed, scores.mean(1) if averages_scores else scores


def encoder_layer(
    x: Tensor,
    width: int,
    heads: int,
    qkv_weight: Tensor,
    qkv_bias: Tensor,
    weight: Tensor,
    bias: Tensor,
    uses_gelu: bool,
    normalizes_first: bool,
    epsilon: float,
    first_scale: Tensor,
    first_shift: Tensor,
    second_scale: Tensor,
    second_shift: Tensor,
    up_weight: Tensor,
    up_bias: Tensor,
    down_weight: Tensor,
    down_bias: Tensor,
    mask: Tensor | None = None,
    mask_type: int | None = None,
) -> Tensor:
    def attend(x: Tensor) -> Tensor:
        weights = qkv_weight, qkv_bias, weight, bias
        return multi_head_attention(x, x, x, width, heads, *weights, mask, False, False, mask_type)[0]

    def feed_forward(x: Tensor) -> Tensor:
        activation = functional.gelu if uses_gelu else functional.relu
        return functional.linear(activation(functional.linear(x, up_weight, up_bias)), down_weight, down_bias)

    for block, scale, shift in ((attend, first_scale, first_shift), (feed_forward, second_scale, second_shift)):
        if normalizes_first:
            x = x + block(functional.layer_norm(x, [width], scale, shift, epsilon))
        else:
            x = functional.layer_norm(x + block(x), [width], scale, shift, epsilon)
    return x
