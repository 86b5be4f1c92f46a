from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from tensorc.dialects import affine, arith, scf
from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.versions import Version, choose_versions
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.observers import count, report_decline, report_rewrite, unobserved
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.target.record import machine_of
from tensorc.transforms.canonical import canonical_patterns
from tensorc.transforms.dispatchable import is_dispatch_function
from tensorc.transforms.tiling.schedule import Schedule

_VERSIONED = "given versions"
_PREDICATES = {"=": "eq", "<=": "sle", ">=": "sge"}


@dataclass(frozen=True)
class VersionDispatches(Pass, name="version-dispatches", anchor=FuncOp):
    """Copies a dispatch's body under conditions on its dynamic sizes, where those decide its schedule.

    In each copy the sizes are constants or have a bound, and `select-schedule` plans for that. The last `else` holds
    the body as it was. A dispatch that has any part of a schedule already is left alone.
    """

    def run(self, function: FuncOp) -> None:
        ops = list(function.find(StructuredOp))
        if not is_dispatch_function(function) or not any(DYNAMIC in op.static_extents for op in ops):
            return
        versions = _versions_of(function, ops)
        if isinstance(versions, Declined):
            report_decline(function, self.name, versions.reason, outcome=_VERSIONED)
            return
        report_rewrite(function, _VERSIONED, f"for {', for '.join(map(_spell, versions))}, and for any other sizes")
        body = function.body.without_terminator()
        for version in versions:
            _branch(body, version)
        count("versions", len(versions))
        with unobserved():
            apply_greedily(function, canonical_patterns())


def _versions_of(function: FuncOp, ops: Sequence[StructuredOp]) -> list[Version] | Declined:
    if function.function_type.results or any(op.block is not function.body for op in ops):
        return Declined("it has loops, branches or results of its own")
    nests = [Nest.of(op, machine_of(function)) for op in ops]
    if any(nest.given != Schedule() for nest in nests):
        return Declined("an op has a schedule, which holds for all sizes")
    return choose_versions(nests)


def _spell(version: Version) -> str:
    return " and ".join(f"argument {size.index} {version.relation} {limit}" for size, limit in version.limits.items())


def _branch(body: Sequence[Op], version: Version) -> None:
    """body -> if (the version holds) { a copy that knows so } else { body }"""
    builder = Builder(location=body[-1].location).before(body[0])
    limits = {size: arith.index_value(builder, limit) for size, limit in version.limits.items()}
    tests = [builder.emit(arith.CmpIOp(_PREDICATES[version.relation], *pair)) for pair in limits.items()]
    branch = builder.insert(scf.IfOp(reduce(lambda *both: builder.emit(arith.AndIOp(*both)), tests)))
    with builder.inside(branch.then_block):
        clamp = affine.minimum if version.relation == "<=" else affine.maximum
        known: dict[Value, Value] = {
            size: limit if version.relation == "=" else arith.index_value(builder, clamp(builder, size, limit))
            for size, limit in limits.items()
        }
        for op in body:
            builder.insert(op.clone(known))
        builder.insert(scf.YieldOp([]))
    with builder.inside(branch.else_block):
        end = builder.insert(scf.YieldOp([]))
    for op in body:
        op.move_before(end)
