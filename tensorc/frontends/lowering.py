"""Runs torch-mlir's pipelines. They may crash, so only a child process runs them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from torch_mlir import ir
from torch_mlir._mlir_libs._torchMlir import register_dialect
from torch_mlir.passmanager import PassManager

from tensorc.frontends.views import find_ops, lower_dynamic_views

_TO_LINALG = "torch-backend-to-linalg-on-tensors-backend-pipeline"
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
# A failed conversion quotes the whole op, of which only the types at the end say anything new.
_QUOTED_OP = re.compile(r'(?: that was explicitly marked illegal)?: %\S+ = ".* : (?=\()')
_CONSTANT = re.compile(r"torch\.(constant\.|vtensor\.literal|prim\.ListConstruct)")
_LONGEST_REASON = 300


class RejectedError(Exception):
    """torch-mlir can't lower a module. `places` are the names in the location of the op at fault."""

    def __init__(self, reason: str, places: Sequence[str] = ()) -> None:
        reason = _QUOTED_OP.sub(" for ", reason.strip().partition("\n")[0]).replace("!torch.vtensor", "tensor")
        super().__init__(reason if len(reason) <= _LONGEST_REASON else f"{reason[:_LONGEST_REASON]}...")
        self.places = places


def new_context() -> Any:
    context = ir.Context()
    context.enable_multithreading(False)
    register_dialect(context)
    # Only running a pass loads the dialects that it makes ops of.
    _run(_TO_LINALG, ir.Module.parse("", context).operation)
    return context


def lower_to_linalg(module: Any, to_torch_backend: str) -> str:
    """The text of `module` on linalg, with locations. `to_torch_backend` is the front end's own first pipeline."""
    try:
        module.verify()
        # Quantized ops are fused through views, so that goes first.
        _run(f"{to_torch_backend},func.func(torch-fuse-quantized-ops)", module)
        lower_dynamic_views(module)
        _run(_TO_LINALG, module)
    except ir.MLIRError as error:
        raise _rejection(error, module) from None
    return str(module.get_asm(enable_debug_info=True, assume_verified=True))


def _rejection(error: Any, module: Any) -> RejectedError:
    first = next(iter(error.error_diagnostics), None)
    if first is None:
        return RejectedError(str(error))
    reason, location = first.message, first.location
    if _CONSTANT.search(reason):
        # A constant fails only because an op that uses it is still there.
        for op in find_ops(module, lambda name: name.startswith("torch.") and not _CONSTANT.search(name))[:1]:
            reason, location = f"it has no lowering for '{op.name}'", op.location
    return RejectedError(reason, _QUOTED.findall(str(location)))


def _run(pipeline: str, module: Any) -> None:
    PassManager.parse(f"builtin.module({pipeline})", module.context).run(module)
