"""Brings the interface ops of older dispatches to today's form: each names a pipeline layout, and none a set."""

from __future__ import annotations

from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, DispatchTensorType
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp
from tensorc.dialects.iree.pipeline_layout import MOST_BINDINGS, pipeline_layout
from tensorc.ir.attributes import IntegerAttr, OpaqueAttr
from tensorc.ir.operation import Op
from tensorc.ir.symbols import symbol_name
from tensorc.ir.verifier import verify


def upgrade_interface(op: Op) -> None:
    """Upgrades the whole module around `op`. Bindings keep their order, which is that of a call's arrays."""
    module = next(outer for outer in op.ancestors() if outer.is_symbol_table)
    for nested in module.walk():
        if isinstance(nested, ConstantLoadOp) and isinstance(nested.attributes.get("index"), IntegerAttr):
            # The generic form had this name for the ordinal.
            nested.ordinal = nested.attributes.pop("index").value
        if isinstance(nested, (SubspanOp, ConstantLoadOp)):
            verify(nested)
    has_several_sets = _merge_sets(list(module.find(SubspanOp)))
    exports = module.parent_op.children() if module.parent_op and not has_several_sets else []
    exported = {symbol_name(export): export.attributes.get("layout") for export in exports}
    for function in module.children():
        users = [nested for nested in function.walk() if isinstance(nested, (SubspanOp, ConstantLoadOp))]
        known = [exported.get(symbol_name(function)), *(user.layout for user in users if not has_several_sets)]
        layout = next((each for each in known if isinstance(each, OpaqueAttr)), None) or _layout_for(users)
        for user in users:
            if user.layout is None or has_several_sets:
                user.layout = layout


def _merge_sets(subspans: list[SubspanOp]) -> bool:
    counts: dict[int, int] = {}
    for subspan in subspans:
        counts[subspan.slot[0]] = max(counts.get(subspan.slot[0], 0), subspan.binding + 1)
    for subspan in subspans:
        subspan.binding += sum(count for number, count in counts.items() if number < subspan.slot[0])
        subspan.descriptor_set = None
        if subspan.binding >= MOST_BINDINGS:
            raise subspan.error(f"has the binding {subspan.binding}, but at most {MOST_BINDINGS} are taken")
    return len(counts) > 1


def _layout_for(users: list[SubspanOp | ConstantLoadOp]) -> OpaqueAttr:
    subspans = [user for user in users if isinstance(user, SubspanOp)]
    written = {subspan.binding for subspan in subspans if not _only_reads(subspan)}
    bindings = {s.binding: "storage_buffer" if s.binding in written else "storage_buffer, ReadOnly" for s in subspans}
    constants = max((user.ordinal + 1 for user in users if isinstance(user, ConstantLoadOp)), default=0)
    return pipeline_layout(max(0, constants), bindings)


def _only_reads(subspan: SubspanOp) -> bool:
    type = subspan.output.type
    return "ReadOnly" in subspan.flags or (isinstance(type, DispatchTensorType) and type.access == READ_ONLY)
