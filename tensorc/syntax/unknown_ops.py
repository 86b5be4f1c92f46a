"""Ops that aren't known: what to do about one, or a stand-in that carries it through passes."""

from __future__ import annotations

from functools import cache

from tensorc.ir.fields import Operands, Regions, Results
from tensorc.ir.operation import REGISTERED_OPS, Op

_IREE_INPUT = "iree-compile --compile-to=input --iree-input-type={} model.mlir -o linalg.mlir"

_LOWERING_COMMANDS = {
    "stablehlo": _IREE_INPUT.format("stablehlo"),
    "chlo": _IREE_INPUT.format("stablehlo"),
    "vhlo": _IREE_INPUT.format("stablehlo"),
    "tosa": _IREE_INPUT.format("tosa"),
    "torch": _IREE_INPUT.format("auto"),
    "torch_c": _IREE_INPUT.format("auto"),
}

_LATE_DIALECTS = ("flow", "stream", "hal", "vm", "llvm")
EARLIER_DUMPS = (
    "of IREE's dumps, tensorc reads a model up to `--compile-to=global-optimization`, "
    "and the dispatches from `--iree-hal-dump-executable-sources-to` until they are converted to LLVM"
)


def explain_unknown_op(name: str) -> str:
    import difflib

    dialect = name.partition(".")[0]
    if dialect in _LOWERING_COMMANDS:
        return (
            f"the op '{name}' is not supported: tensorc reads linalg on tensors, not {dialect}. "
            f"Lower it first with `{_LOWERING_COMMANDS[dialect]}`"
        )
    head = f"the op '{name}' is unknown or not supported"
    if close := difflib.get_close_matches(name, REGISTERED_OPS, n=1, cutoff=0.85):
        return f"{head}; did you mean '{close[0]}'?"
    if dialect in _LATE_DIALECTS:
        return f"{head}; {EARLIER_DUMPS}"
    if "." in name and not _is_known(dialect):
        return (
            f'{head}; --allow-unregistered-dialect carries an op of another dialect in the generic form, "{name}"(...)'
        )
    return head


def _is_known(dialect: str) -> bool:
    return any(known.partition(".")[0] == dialect for known in REGISTERED_OPS)


class UnregisteredOp(Op):
    """An op of an unknown dialect. It may do anything, so no pass moves, merges or erases it."""

    inputs = Operands()
    outputs = Results()
    bodies = Regions()
    terminator = None


@cache
def unregistered_op(name: str) -> type[Op] | None:
    """A class for the op, unless its dialect is a known one: then the name is more likely a mistake."""
    if _is_known(name.partition(".")[0]):
        return None
    return type(UnregisteredOp.__name__, (UnregisteredOp,), {"name": name})
