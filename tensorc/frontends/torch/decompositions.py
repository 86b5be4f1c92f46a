"""Chooses the ops that PyTorch takes apart before torch-mlir sees them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from tensorc.frontends.torch.transformers import encoder_layer, multi_head_attention

_LAYER_NORM = torch.ops.aten.native_layer_norm.default


def decomposition_table() -> dict[Any, Callable[..., Any]]:
    table = dict(get_decomposition_table())
    by_variance = table[_LAYER_NORM]

    def layer_norm(input: torch.Tensor, *others: Any) -> Any:
        # torch-mlir takes a variance in f64 and the mean twice. Its own layer norm stays in the input's type.
        return NotImplemented if input.dtype in (torch.float32, torch.float64) else by_variance(input, *others)

    return table | {
        _LAYER_NORM: layer_norm,
        torch.ops.aten._native_multi_head_attention.default: multi_head_attention,
        torch.ops.aten._transformer_encoder_layer_fwd.default: encoder_layer,
    }


def decomposed(program: Any) -> Any:
    """An `ExportedProgram` without mutations, of ops that torch-mlir takes.

    Decomposing attention changes its result's strides, which a view further on may not fit. A reshape fits any.
    """
    views = program.graph.find_nodes(op="call_function", target=torch.ops.aten.view.default)
    try:
        for node in views:
            node.target = torch.ops.aten.reshape.default
        return program.run_decompositions(decomposition_table())
    finally:
        for node in views:
            node.target = torch.ops.aten.view.default
