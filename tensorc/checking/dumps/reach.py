"""Tells the code that is out of scope, since it is below anything that the interpreter runs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from tensorc.checking.dumps.outline import Unit
from tensorc.ir.operation import REGISTERED_OPS

HOST_CODE = "host code in IREE's stream, HAL and VM dialects"
FINAL_CODE = "code in the LLVM, SPIR-V or EmitC dialect"
_FINAL_DIALECTS = ("llvm.", "spirv.", "emitc.")


def is_host_code(unit: Unit) -> bool:
    return any(map(_is_host_op, unit.op_names))


def why_out_of_scope(units: Sequence[Unit]) -> str | None:
    if any(map(is_host_code, units)):
        return HOST_CODE
    return FINAL_CODE if any(map(_is_final_code, units)) else None


def _is_final_code(unit: Unit) -> bool:
    """The few ops of LLVM's that tensorc reads are for repros that print."""
    return (unit.is_function and unit.kind.startswith(_FINAL_DIALECTS)) or any(map(_is_final_op, unit.op_names))


@cache
def _is_host_op(name: str) -> bool:
    is_in_dispatch = name.startswith(("hal.interface.", "hal.instrument.", "stream.dispatch."))
    return name.startswith(("stream.", "hal.", "hal_inline.", "hal_loader.", "vm.")) and not (
        is_in_dispatch or name in REGISTERED_OPS
    )


@cache
def _is_final_op(name: str) -> bool:
    return name.startswith(_FINAL_DIALECTS) and name not in REGISTERED_OPS
