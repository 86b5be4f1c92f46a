"""A tiling and fusion policy: a program marks what to compute in strips of rows, and each strip becomes a task.

tensorc-opt test/tile-strips.mlir --load-pass-plugin=strips.py --split-input-file --tile-strips --explain
"""

from dataclasses import dataclass

import tensorc
from tensorc.plugin import (
    A_TENSOR,
    Attr,
    Body,
    Declined,
    Effect,
    FuncOp,
    Op,
    Operand,
    Pass,
    Result,
    Rewriter,
    Routine,
    StructuredOp,
    Value,
    apply_once,
    builtin_pass,
    dialect_type,
    extend_pipeline,
    fuse_into,
    interprets,
    kinds,
    machine_of,
    match_contraction,
    pattern,
    report_decline,
    schedule_of,
    set_schedule,
    tile_to_forall,
)  # fmt: skip

A_PLAN = dialect_type("strips.plan")
ROWS = "strips.rows"
"""The attribute that carries a plan from `open-strips` to `tile-strips`."""


class PlanOp(Op, name="strips.plan"):
    """The plan to work in strips of so many rows."""

    rows = Attr(kinds.INT)
    output = Result(A_PLAN)
    syntax = "$rows `rows` attr-dict `:` type($output)"
    effect = Effect.NONE

    def verify(self) -> None:
        if self.rows < 1:
            raise self.error(f"needs at least 1 row, but has {self.rows}")


class YieldOp(Op, name="strips.yield"):
    """Gives the result of a `strips.scope`."""

    value = Operand(A_TENSOR)
    syntax = "$value attr-dict `:` type($value)"
    is_terminator = True


class ScopeOp(Op, name="strips.scope"):
    """What its body yields, computed by a plan."""

    plan = Operand(A_PLAN)
    body = Body()
    output = Result(A_TENSOR)
    syntax = "$plan $body attr-dict `:` type($plan) `->` type($output)"
    terminator = ("strips.yield",)
    effect = None

    @property
    def yielded(self) -> Value:
        return self.body.terminator.value

    def verify(self) -> None:
        if self.yielded.type is not self.output.type:
            raise self.error(f"gives {self.output.type}, but yields {self.yielded.type}")

    def fold(self) -> Value | None:
        """A scope that only yields computes nothing."""
        return self.yielded if len(list(self.body)) == 1 else None


@interprets(PlanOp)
def _plan(op):
    return lambda: op.rows


@interprets(ScopeOp, frame=True)
def _scope(op):
    body = Routine(op.body)
    return lambda frame, plan: body.run(frame, [])[0]


@pattern(outcome="opened")
def open_scope(scope: ScopeOp, rewriter: Rewriter) -> None:
    """the body takes its place"""
    plan, root = scope.plan.defined_by(PlanOp), scope.yielded.defined_by(StructuredOp)
    if plan and root:
        root.attributes[ROWS] = plan.rows
    else:
        reason = "it yields no linalg op's result" if plan else "its plan is known only at run time"
        report_decline(scope, "open-strips", reason, outcome="planned")
    for op in list(scope.body.without_terminator()):
        op.move_before(scope)
    rewriter.replace(scope, scope.yielded)


@pattern(outcome="tiled in strips")
def tile_in_strips(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    """each strip is a task, with the producers that only it needs"""
    if ROWS not in op.attributes:
        return Declined("it has no plan")
    if 0 not in op.parallel_loops:
        return Declined("its first loop is not parallel")
    producers = private_producers(op)
    tiled = tile_to_forall(op, [op.attributes[ROWS]])
    if isinstance(tiled, Declined):
        return tiled
    del tiled.op.attributes[ROWS]
    choose_register_tile(tiled.op)
    for producer in producers:
        fused = fuse_into(producer, tiled.loops[0])
        if isinstance(fused, Declined):
            report_decline(producer, "tile-strips", fused.reason, outcome="fused")
            continue
        for each in fused:
            choose_register_tile(each)
    return None


def private_producers(op: StructuredOp) -> list[StructuredOp]:
    """The ops that work for `op` alone, each ahead of its own producers."""
    found = []
    for producer in dict.fromkeys(value.defined_by(StructuredOp) for value in op.operands):
        if producer is None:
            continue
        if any(user is not op for result in producer.results for user in result.users):
            report_decline(producer, "tile-strips", "others need its result too", outcome="fused")
        else:
            found += [producer, *private_producers(producer)]
    return found


def choose_register_tile(op: StructuredOp) -> None:
    """Gives a product four rows of one vector each. The pipeline chooses the rest of the schedule."""
    if (product := match_contraction(op)) and product.rows and product.columns:
        sizes = [int(loop in op.parallel_loops) for loop in range(op.num_loops)]
        sizes[product.rows[-1]] = 4
        sizes[product.columns[-1]] = machine_of(op).vector_bytes // op.inits[0].type.element_bytes
        set_schedule(op, schedule_of(op).with_sizes("vector_common_parallel", sizes))


@dataclass(frozen=True)
class OpenStrips(Pass, name="open-strips", anchor=FuncOp):
    """Replaces each `strips.scope` by its body, and leaves its plan on the op that it yields."""

    def run(self, function: FuncOp) -> None:
        if apply_once(function, [open_scope]):
            # This erases the plans, which the compiler doesn't know.
            tensorc.run_passes(function, "canonicalize")


@dataclass(frozen=True)
class TileStrips(Pass, name="tile-strips", anchor=FuncOp):
    """Tiles each op that has a plan, and fuses its producers."""

    def run(self, function: FuncOp) -> None:
        if apply_once(function, [tile_in_strips]):
            tensorc.run_passes(function, [builtin_pass("canonicalize"), builtin_pass("cse")])


extend_pipeline(OpenStrips(), after="inline")
extend_pipeline(TileStrips(), before="select-schedule")
