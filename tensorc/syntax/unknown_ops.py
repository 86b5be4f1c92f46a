"""Ops that aren't known: what to do about one, or a stand-in that carries it through passes."""

from __future__ import annotations

from functools import cache

from tensorc.ir.attributes import Attribute
from tensorc.ir.fields import AnyRegions, Operands, Results
from tensorc.ir.operation import REGISTERED_OPS, Op

_IREE_INPUT = "iree-compile --compile-to=input --iree-input-type={} model.mlir -o linalg.mlir"
_MLIR_TOSA = (
    "mlir-opt --pass-pipeline='builtin.module(func.func("
    "tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor))'"
)
"""For MLIR's own repros, which use dialects that IREE doesn't read."""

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
    "of IREE's dumps, tensorc reads a model up to `--compile-to=flow`, "
    "and the dispatches from `--iree-hal-dump-executable-sources-to` until they are converted to LLVM"
)


def explain_unknown_op(name: str) -> str:
    import difflib

    dialect = name.partition(".")[0]
    if dialect in _LOWERING_COMMANDS:
        return (
            f"the op '{name}' is not supported: tensorc reads linalg on tensors, not {dialect}. "
            f"Lower it first with `{_LOWERING_COMMANDS[dialect]}`"
        ) + f" or `{_MLIR_TOSA}`" * (dialect == "tosa")
    head = f"the op '{name}' is unknown or not supported"
    if close := difflib.get_close_matches(name, REGISTERED_OPS, n=1, cutoff=0.85):
        return f"{head}; did you mean '{close[0]}'?"
    if dialect in _LATE_DIALECTS:
        return f"{head}; {EARLIER_DUMPS}"
    if "." in name:
        return f'{head}; --allow-unregistered-dialect carries an unknown op in the generic form, "{name}"(...)'
    return head


class UnregisteredOp(Op):
    """An unknown op. It may do anything, so no pass moves, merges or erases it."""

    inputs = Operands()
    outputs = Results()
    bodies = AnyRegions()
    is_known = False
    derived_attributes = ()

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        properties.update(self.properties.get("entries", {}))


class UnregisteredTerminator(UnregisteredOp):
    """One that ends a block which needs a terminator, or that has successors."""

    is_terminator = True


@cache
def unregistered_op(name: str, is_terminator: bool = False) -> type[Op]:
    base = UnregisteredTerminator if is_terminator else UnregisteredOp
    return type(base.__name__, (base,), {"name": name})


def end_with_unknown_ops(owner: Op) -> None:
    """As in MLIR, an unknown op is taken for the terminator of a block that needs one."""
    if not owner.is_known or owner.terminator is None:
        return
    for last in (block.last for region in owner.regions for block in region.blocks):
        if last is not None and not last.is_known:
            last.__class__ = unregistered_op(last.name, True)
