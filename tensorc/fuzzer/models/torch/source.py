"""Tensors and modules as Python source, and the way from that to eager's results."""

from __future__ import annotations

import math
import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from tensorc.convention.dtypes import Array
from tensorc.convention.foreign import from_foreign
from tensorc.frontends.torch.tensors import to_tensor
from tensorc.fuzzer.models.numbers import F64, is_float

IMPORTS = "from math import inf, nan\n\nimport torch\nimport torch.nn.functional as F\n"
_NAMES = {"inf": math.inf, "nan": math.nan, "torch": torch, "F": torch.nn.functional, "__name__": __name__}


def tensor_text(array: Array, *, is_transposed: bool = False) -> str:
    numbers = (array.astype(F64) if is_float(array.dtype) else array).ravel().tolist()
    listed = [f"complex({x.real}, {x.imag})" if isinstance(x, complex) else str(x) for x in numbers]
    text = f"torch.tensor([{', '.join(listed)}], dtype=torch.{array.dtype}).reshape({list(array.shape)})"
    return text + ".mT.contiguous().mT" * is_transposed


def module_text(
    inputs: Sequence[str], constants: Mapping[str, Array], lines: Sequence[str], outputs: Sequence[str]
) -> str:
    """The constants are named as the attributes that hold them."""
    held = [
        f"{name} = torch.nn.{'Parameter' if is_float(x.dtype) else 'Buffer'}({tensor_text(x)})"
        for name, x in constants.items()
    ]
    methods = {
        "__init__(self)": ["super().__init__()", *held],
        f"forward({', '.join(['self', *inputs])})": [*lines, f"return [{', '.join(outputs)}]"],
    }
    spelt = (f"    def {head}:\n" + "".join(f"        {line}\n" for line in body) for head, body in methods.items())
    return "class Model(torch.nn.Module):\n" + "\n".join(spelt)


def module_of(text: str) -> Any:
    names: dict[str, Any] = dict(_NAMES)
    exec(text, names)
    return names["Model"]().eval()


def tensors(arrays: Sequence[Array], transposed: Collection[int] = ()) -> list[torch.Tensor]:
    """Those at the `transposed` positions have their last two axes the other way round in memory."""
    shared = [to_tensor(x, getattr(torch, x.dtype.name)) for x in arrays]
    return [x.mT.contiguous().mT if at in transposed else x for at, x in enumerate(shared)]


def results_of(function: Any, inputs: Sequence[torch.Tensor]) -> list[Array]:
    with torch.no_grad():
        outputs = torch.utils._pytree.tree_leaves(function(*inputs))
    return [np.array(from_foreign(x.detach().resolve_conj().resolve_neg())) for x in outputs]


def opinion(function: Any, inputs: Sequence[torch.Tensor]) -> list[Array] | None:
    """None where PyTorch refuses."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return results_of(function, [x.clone() for x in inputs])
    except Exception:  # It raises many kinds.
        return None
