"""Finds the grid of workgroups that a dispatch function runs on. docs/running.md lists what may give its size."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from tensorc.convention.launches import launchers_of, stated_workgroup_size
from tensorc.convention.striding import strides_over_grid
from tensorc.dialects import arith
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.iree import executable
from tensorc.dialects.iree.hints import WorkgroupCountHintOp
from tensorc.dialects.iree.interface import GRID_RANK, WorkgroupCountOp, WorkgroupIdOp, WorkgroupOp
from tensorc.dialects.iree.tied_calls import TiedCallLike
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Size, Value
from tensorc.ir.types import INDEX

_LEAST_DEVICE_LIMIT = 65535
"""From here on, an upper bound is the most that a device can launch, and says nothing about a dispatch."""
_UNKNOWN_AT_LAUNCH = (WorkgroupIdOp, WorkgroupCountOp, executable.WorkgroupCountOp, executable.SplitReductionCountOp)


@dataclass(frozen=True)
class Grid:
    counts: Block
    """Gives the counts along x, y and z from the function's arguments. A `workgroup.count` in it is the caller's."""
    is_declared: bool
    """Whether a count region or a hint gives the counts."""
    reads_ids: bool
    """Without that, all workgroups would do the same, so one stands for them."""
    workgroup_size: tuple[int, ...]
    lacks_workload: bool
    """Whether a count region would give the counts, were its workload known."""

    @property
    def has_many(self) -> bool:
        """Whether the function may have to run more or less than once."""
        return self.reads_ids and any(arith.constant_int(count) != 1 for count in self.counts.terminator.operands)

    @property
    def defaults(self) -> tuple[int | None, ...]:
        """As `Signature.workgroups`."""
        asked = {op.dimension: op.upper_bound for op in self.counts if isinstance(op, WorkgroupCountOp)}
        return tuple(asked.get(axis, 1) for axis in range(GRID_RANK)) if asked else ()

    def check(self, function: FunctionLike) -> None:
        if self.has_many and function.function_type.results:
            raise function.error("runs once for each workgroup, so it can't have results; write to a binding")


def grid_of(function: FunctionLike, ops: Sequence[Op]) -> Grid | None:
    """`ops` are those that the function reaches. None where they ask nothing about workgroups."""
    queries = [op for op in ops if isinstance(op, WorkgroupOp) and op.is_used]
    if queries and any(map(_is_launcher, ops)):
        queries = [op for op in _unlaunched_ops(function) if isinstance(op, WorkgroupOp) and op.is_used]
    if not queries:
        return None
    launchers = list(launchers_of(function))
    formulas = list(_formulas(launchers))
    declared = next(filter(None, _declared_counts(function, ops, formulas, queries)), None)
    return Grid(
        declared or _implied_counts(function, queries),
        is_declared=bool(declared),
        reads_ids=any(isinstance(op, WorkgroupIdOp) for op in queries),
        workgroup_size=stated_workgroup_size(function) or (1,) * GRID_RANK,
        lacks_workload=not declared and any(INDEX in formula.argument_types for formula in formulas),
    )


def _is_launcher(op: Op) -> bool:
    """Whether the op starts a grid of its own."""
    return isinstance(op, TiedCallLike) or op.name == "gpu.launch"


def _unlaunched_ops(function: FunctionLike) -> list[Op]:
    """The ops that run in the function's own grid."""
    ops: list[Op] = [function]
    called = {function}
    for op in ops:
        if isinstance(op, CallLike) and op.function not in called:
            called.add(op.function)
            ops.append(op.function)
        if not _is_launcher(op):
            ops += (inner for region in op.regions for block in region.blocks for inner in block)
    return ops


def _formulas(launchers: Sequence[Op]) -> Iterator[Block]:
    """The count regions that hold no placeholder."""
    for block in (region.block for op in launchers for region in op.regions[:1] if len(region.blocks) == 1):
        counts = block.terminator.operands
        has_placeholder = any(isinstance(op, _UNKNOWN_AT_LAUNCH) and op.is_used for op in block)
        if counts and all(count.type is INDEX for count in counts) and not has_placeholder:
            yield block


def _declared_counts(
    function: FunctionLike, ops: Sequence[Op], formulas: Sequence[Block], queries: Sequence[WorkgroupOp]
) -> Iterator[Block | None]:
    workload = {op.ordinal: op.value for op in ops if isinstance(op, executable.WorkloadOrdinalOp)}

    def passed_to(formula: Block) -> dict[Value, Value]:
        parameters = [value for value in formula.arguments if value.type is INDEX]
        return {value: workload[ordinal] for ordinal, value in enumerate(parameters) if ordinal in workload}

    for formula in formulas:
        yield _greatest(function, [formula.terminator.operands], passed_to(formula))
    if hints := [op.counts for op in ops if isinstance(op, WorkgroupCountHintOp)]:
        yield _greatest(function, hints, {})
    # The unknown part of the workload may count only along axes where one workgroup does it all.
    for formula in formulas:
        counts = enumerate(formula.terminator.operands)
        needed: list[Size] = [1 if _one_is_enough(_asking(queries, axis)) else count for axis, count in counts]
        if any(isinstance(count, Value) for count in needed):
            yield _greatest(function, [needed], passed_to(formula))


def _greatest(function: FunctionLike, lists: Sequence[Sequence[Size]], passed: Mapping[Value, Value]) -> Block | None:
    """Computes the greatest count along each axis, unless one of them needs more than the function's inputs."""
    block = Block(function.function_type.inputs)
    builder, copies = (
        Builder(block, function.location),
        dict(zip(function.parameters, block.arguments, strict=True)),
    )
    if not _copy([n for counts in lists for n in counts if isinstance(n, Value)], passed, builder, copies):
        return None
    padded = [[*(copies[n] if isinstance(n, Value) else n for n in counts), 1, 1, 1][:GRID_RANK] for counts in lists]
    columns = (arith.index_values(builder, column) for column in zip(*padded, strict=True))
    greatest = [reduce(lambda a, b: builder.emit(arith.MaxSIOp(a, b)), column) for column in columns]
    builder.insert(executable.ReturnOp([greatest]))
    return block


def _copy(values: Sequence[Value], passed: Mapping[Value, Value], builder: Builder, copies: dict[Value, Value]) -> bool:
    """Adds the values to `copies`, with all that they are computed from. `passed` gives those of block arguments."""
    pending, started = list(values), set()
    while pending:
        if (value := pending.pop()) in copies:
            continue
        op = value.defining_op
        if value not in passed and (op is None or op.regions or not op.is_pure or isinstance(op, _UNKNOWN_AT_LAUNCH)):
            return False
        if missing := [source for source in (op.operands if op else [passed[value]]) if source not in copies]:
            # Code that is never reached may compute a value from itself.
            if value in started:
                return False
            started.add(value)
            pending += [value, *missing]
        elif op:
            copies.update(zip(op.results, builder.emit_all(op.clone(copies)), strict=True))
        else:
            copies[value] = copies[passed[value]]
    return True


def _implied_counts(function: FunctionLike, queries: Sequence[WorkgroupOp]) -> Block:
    block = Block(function.function_type.inputs)
    builder, counts = Builder(block, function.location), []
    for axis in range(GRID_RANK):
        own = _asking(queries, axis)
        bound = min((n for op in own if 0 < (n := op.upper_bound or 0) < _LEAST_DEVICE_LIMIT), default=None)
        if bound == 1 or _one_is_enough(own):
            counts.append(arith.index_value(builder, 1))
        else:
            counts.append(builder.insert(WorkgroupCountOp([], [INDEX], dimension=axis, upper_bound=bound)).output)
    builder.insert(executable.ReturnOp([counts]))
    return block


def _asking(queries: Sequence[WorkgroupOp], axis: int) -> list[WorkgroupOp]:
    return [op for op in queries if op.dimension == axis and isinstance(op, (WorkgroupIdOp, WorkgroupCountOp))]


def _one_is_enough(queries_of_axis: Sequence[WorkgroupOp]) -> bool:
    return not queries_of_axis or strides_over_grid(queries_of_axis)
