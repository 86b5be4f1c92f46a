"""Finds a target of either kind by its name."""

from __future__ import annotations

from tensorc.ir.diagnostics import Error
from tensorc.target.gpu import NAMED_GPUS, PRESENT_GPU, Target, names_gpu
from tensorc.target.named import find_cpu


def find_target(name: str) -> Target:
    gpus = ", ".join(NAMED_GPUS)
    if name == PRESENT_GPU:
        raise Error(f"only a compile asks the driver which GPU '{PRESENT_GPU}' is; name one of {gpus}")
    if names_gpu(name):
        return NAMED_GPUS[name]
    if isinstance(name, str) and name.startswith("sm_"):
        raise Error(f"there is no target '{name}'; the GPUs are {gpus}, and {PRESENT_GPU} for the one that is present")
    return find_cpu(name)
