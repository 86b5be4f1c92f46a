"""How PyTorch takes apart an op that has no function of ours."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import torch
from torch._decomp import decomposition_table

from tensorc.frontends.torch.transformers import encoder_layer, multi_head_attention

_aten = torch.ops.aten
_OWN: dict[Any, Callable[..., Any]] = {
    _aten._native_multi_head_attention.default: multi_head_attention,
    _aten._transformer_encoder_layer_fwd.default: encoder_layer,
}


class Decomposition(NamedTuple):
    function: Callable[..., Any]
    may_mutate: bool
    """Whether it may change tensors of its own in place, as the definitions in C++ do."""


def decomposition_of(op: Any) -> Decomposition | None:
    if op._schema.is_mutable:
        return None
    if op in _OWN:
        return Decomposition(_OWN[op], False)
    if op._can_decompose():
        return Decomposition(op.decompose, True)
    if op in decomposition_table:
        return Decomposition(decomposition_table[op], False)
    if op.namespace == "quantized_decomposed":
        # These are written in Python. Any other op's kernel may read the data, which a fake tensor lacks.
        return Decomposition(partial(op._op_dk, torch._C.DispatchKey.CompositeExplicitAutograd), True)
    if op.namespace == "prims" and hasattr(op, "impl_aten"):
        return Decomposition(op.impl_aten, False)
    if torch.Tag.view_copy in op.tags and (view := getattr(_aten, op.overloadpacket.__name__[: -len("_copy")], None)):
        return Decomposition(view, False)
    return None
