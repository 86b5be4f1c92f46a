"""Calls for which eager's result is an accident of its kernel, which we don't copy.

`from_torch` compiles them: ties keep their order, and floats are computed in a wider type. Under `torch.compile`, which
stands in for eager, PyTorch runs them.
"""

from __future__ import annotations

import torch
from torch.fx import Node

from tensorc.frontends.torch.calls import each_axis
from tensorc.frontends.torch.registry import bound_arguments

_NARROW = (torch.float16, torch.bfloat16)


def divergence_of(node: Node) -> str | None:
    """Why the node's result would visibly differ from eager's, if it would."""
    op = node.target
    if not isinstance(op, torch._ops.OpOverload) or op.namespace != "aten" or not node.all_input_nodes:
        return None
    name, dtype = op.overloadpacket.__name__, getattr(node.all_input_nodes[0].meta.get("val"), "dtype", None)
    if name == "linalg_matrix_exp" and dtype is not torch.float64:
        return f"eager's squarings in {dtype} lose several digits"
    if dtype is None or dtype in (torch.float32, torch.float64):
        return None
    given = bound_arguments(op, node.args, node.kwargs)
    if name in ("sort", "topk", "kthvalue", "mode") and not given.get("stable"):
        has_positions = any(user.args[1] == 1 and user.users for user in node.users)
        return f"ties are common in {dtype}, and eager has its own order for them" if has_positions else None
    if dtype in _NARROW and name.startswith("grid_sampler"):
        return f"eager rounds each position to {dtype}"
    if dtype in _NARROW and name == "convolution" and given["transposed"]:
        pairs = zip(*(each_axis(given[key], 3) for key in ("output_padding", "stride")), strict=False)
        if any(extra >= step for extra, step in pairs):
            return f"eager sums in {dtype} where output_padding is a stride or more"
    return None
