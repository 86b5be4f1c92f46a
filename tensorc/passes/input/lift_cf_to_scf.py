"""Turns any graph of branching blocks into nested scf ops, without copying a block.

Blocks are emitted in topological order of their strongly connected components. A branch becomes an `scf.if` or
`scf.index_switch` that holds the blocks which only one of its edges reaches. A cyclic component becomes an `scf.while`
whose body is the component less the edges to its entries. Where control can go on in several blocks, the number of the
next one is a run-time value, and each of them is guarded by a test of it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from tensorc.dialects import arith, cf, func, scf, tensor, ub
from tensorc.dialects.iree import util
from tensorc.dialects.iree.dispatch_region import FlowReturnOp
from tensorc.dialects.iree.dispatch_workgroups import DispatchWorkgroupsOp
from tensorc.dialects.scf_regions import ExecuteRegionOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import INDEX, TensorType, Type
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.components import is_cyclic, strong_components

# Below this depth, blocks follow one another under guards, so that a long chain of early exits stays flat.
_DEEPEST_NESTING = 16

MakeChoice = Callable[[Sequence[Type], list[Region]], Op]


class _Component(NamedTuple):
    blocks: list[Block]
    is_loop: bool


@dataclass
class _State:
    """Where control may go next, and the new value that stands for each variable."""

    targets: list[Block]
    values: dict[Value, Value]

    def split(self, blocks: Collection[Block]) -> tuple[_State, _State]:
        """The cases in which control goes to one of `blocks`, and the others."""
        inside = [target for target in self.targets if target in blocks]
        outside = [target for target in self.targets if target not in blocks]
        return _State(inside, dict(self.values)), _State(outside, dict(self.values))


def lift_branches(region: Region, result_types: Sequence[Type], return_op: Callable[[Sequence[Value]], Op]) -> None:
    """Leaves `region` with one block."""
    body = Block(region.block.argument_types)
    builder = Builder(body, region.block.terminator.location)
    builder.insert(return_op(_Lifter(region, result_types).emit(builder, body.arguments)))
    for op in (op for block in region.take().blocks for op in block):
        for nested in op.walk():
            # The values from around the region must not keep these as users.
            nested.splice_operands(0, len(nested.operands), ())
    region.append(body)


class _Lifter:
    """A variable is a value of the old blocks, `selector`, or what an edge passes to an argument (`incoming`)."""

    def __init__(self, region: Region, result_types: Sequence[Type]) -> None:
        self.region = region
        self.exit = Block(result_types)
        self.numbers = {block: number for number, block in enumerate([*region.blocks, self.exit])}
        self.selector = Value(INDEX)
        self.incoming = {block: [Value(type) for type in block.argument_types] for block in self.numbers}
        self.live = self._liveness()

    def _edges(self, block: Block) -> list[cf.Edge]:
        last = block.terminator
        return last.edges if isinstance(last, cf.BranchLike) else [(self.exit, list(last.operands))]

    def _liveness(self) -> dict[Block, dict[Value, None]]:
        """The values of other blocks that are needed on entering each block."""
        live: dict[Block, dict[Value, None]] = {block: {} for block in self.numbers}
        predecessors: dict[Block, list[Block]] = {block: [] for block in self.numbers}
        pending = []
        for block in self.region.blocks:
            for successor in block.terminator.successors:
                predecessors[successor].append(block)
            pending += [(block, value) for op in block for value in op.used_values()]
        while pending:
            block, value = pending.pop()
            if value.block is not block and value not in live[block]:
                live[block][value] = None
                pending += [(predecessor, value) for predecessor in predecessors[block]]
        return live

    def _needed(self, targets: Sequence[Block]) -> list[Value]:
        needed = [variable for target in targets for variable in (*self.incoming[target], *self.live[target])]
        return list(dict.fromkeys([self.selector, *needed] if len(targets) > 1 else needed))

    def emit(self, builder: Builder, arguments: Sequence[Value]) -> list[Value]:
        """Builds the whole region, and gives what it returns."""
        entry = self.region.block
        captured = {value: value for value in self.live[entry]}
        start = _State([entry], captured | dict(zip(self.incoming[entry], arguments, strict=True)))
        end = self._sequence(builder, _components([entry], self.numbers), start, 0)
        return [self._read(builder, end, variable) for variable in self.incoming[self.exit]]

    def _read(self, builder: Builder, state: _State, variable: Value) -> Value:
        """The variable's value. One that has none here is not needed either, so any value will do."""
        if variable is self.selector and len(state.targets) == 1:
            return arith.index_value(builder, self.numbers[state.targets[0]])
        if variable in state.values:
            return state.values[variable]
        if not isinstance(variable.type, TensorType):
            return builder.insert(ub.PoisonOp(variable.type)).output
        sizes = arith.index_values(builder, [0] * len(variable.type.dynamic_axes))
        return builder.insert(tensor.EmptyOp.create([sizes], [variable.type])).output

    def _goes_to(self, builder: Builder, state: _State, blocks: Collection[Block]) -> Value:
        selector = self._read(builder, state, self.selector)
        numbers = [self.numbers[target] for target in state.targets if target in blocks]
        tests = [builder.emit(arith.CmpIOp("eq", selector, arith.index_value(builder, n))) for n in numbers]
        return reduce(lambda left, right: builder.emit(arith.OrIOp(left, right)), tests)

    def _sequence(self, builder: Builder, pending: list[_Component], state: _State, depth: int) -> _State:
        """Emits the components that control reaches, in order. Jumps to any other block are left in the state."""
        while pending:
            first = pending.pop(0)
            inside, outside = state.split(first.blocks)
            if inside.targets and outside.targets:
                condition = self._goes_to(builder, state, first.blocks)
                owned = _take_owned(pending, [inside.targets, outside.targets], depth, first.blocks)
                arms = [(inside, [first, *owned[0]]), (outside, owned[1])]
                state = self._choose(builder, state, arms, _if(condition), depth)
            elif inside.targets and first.is_loop:
                state = self._loop(builder, first.blocks, state, depth)
            elif inside.targets:
                state = self._block(builder, first.blocks[0], inside, pending, depth)
        return state

    def _block(self, builder: Builder, block: Block, state: _State, pending: list[_Component], depth: int) -> _State:
        values = state.values
        values.update(zip(block.arguments, [values[variable] for variable in self.incoming[block]], strict=True))
        for op in block.without_terminator():
            builder.insert(op.clone(values))
        jumps = [self._jump(values, *edge) for edge in self._edges(block)]
        if len(jumps) == 1:
            return jumps[0]
        branch = block.terminator
        builder.location = branch.location
        if isinstance(branch, cf.SwitchOp):
            cases = list(dict.fromkeys(branch.cases))
            jumps = [jumps[0], *(jumps[1 + branch.cases.index(case)] for case in cases)]
            make = _switch(builder, values[branch.flag], cases)
        else:
            make = _if(values[branch.operands[0]])
        owned = _take_owned(pending, [jump.targets for jump in jumps], depth)
        return self._choose(builder, state, list(zip(jumps, owned, strict=True)), make, depth)

    def _jump(self, values: dict[Value, Value], target: Block, passed: Sequence[Value]) -> _State:
        live = {variable: values[variable] for variable in self.live[target] if variable in values}
        return _State([target], live | dict(zip(self.incoming[target], map(values.__getitem__, passed), strict=True)))

    def _choose(
        self, builder: Builder, state: _State, arms: list[tuple[_State, list[_Component]]], make: MakeChoice, depth: int
    ) -> _State:
        """Emits each arm in a region of its own. The variables in which they differ become results."""
        blocks = [Block() for _ in arms]
        builders = [Builder(block, builder.location) for block in blocks]
        ends = [self._sequence(at, owned, start, depth + 1) for at, (start, owned) in zip(builders, arms, strict=True)]
        merged = _State(list(dict.fromkeys(target for end in ends for target in end.targets)), dict(state.values))
        needs = [set(self._needed(end.targets)) for end in ends]
        yielded = []
        for variable in self._needed(merged.targets):
            choices = {end.values.get(variable) for end, need in zip(ends, needs, strict=True) if variable in need}
            only = choices.pop() if len(choices) == 1 and variable is not self.selector else None
            if only is None or only.block in blocks:
                yielded.append(variable)
            else:
                merged.values[variable] = only
        for at, end in zip(builders, ends, strict=True):
            at.insert(scf.YieldOp([self._read(at, end, variable) for variable in yielded]))
        op = builder.insert(make([variable.type for variable in yielded], [Region(block) for block in blocks]))
        merged.values.update(zip(yielded, op.results, strict=True))
        return merged

    def _loop(self, builder: Builder, blocks: list[Block], state: _State, depth: int) -> _State:
        """Emits a cycle as a loop that runs its blocks once, and again for as long as control goes to an entry."""
        entries = state.targets
        changing = {self.selector, *(variable for block in blocks for variable in self.incoming[block])}
        changing.update(value for entry in entries for value in self.live[entry] if value.block in blocks)
        carried = [variable for variable in self._needed(entries) if variable in changing]
        before = Block(variable.type for variable in carried)
        inner = Builder(before, builder.location)
        start = _State(entries, state.values | dict(zip(carried, before.arguments, strict=True)))
        end = self._sequence(inner, _components(entries, set(blocks) - set(entries)), start, depth + 1)
        _, left = end.split(blocks)
        kept = [
            v for v in self._needed(left.targets) if v is self.selector or end.values.get(v) is not state.values.get(v)
        ]
        passed = list(dict.fromkeys([*carried, *kept]))
        inner.insert(scf.ConditionOp(self._goes_to(inner, end, blocks), [self._read(inner, end, v) for v in passed]))
        after = Block(variable.type for variable in passed)
        after.insert(scf.YieldOp(after.arguments[: len(carried)]))
        inits = [self._read(builder, state, variable) for variable in carried]
        loop = builder.insert(scf.WhileOp.create([inits], after.argument_types, [Region(before), Region(after)]))
        return _State(left.targets, state.values | dict(zip(passed, loop.results, strict=True)))


def _components(entries: Sequence[Block], others: Collection[Block]) -> list[_Component]:
    """The components that `entries` reach through edges to `others`, each before those that it reaches."""

    def successors(block: Block) -> list[Block]:
        return [successor for successor in reversed(block.terminator.successors) if successor in others]

    found = strong_components(reversed(entries), successors)
    return [_Component(blocks, is_cyclic(blocks, successors)) for blocks in reversed(found)]


def _take_owned(
    pending: list[_Component], arms: Sequence[Sequence[Block]], depth: int, running: Sequence[Block] = ()
) -> list[list[_Component]]:
    """For each arm, removes from `pending` the components that its targets reach and no other arm's do.

    `running` are blocks that have left `pending` to run in one of the arms.
    """
    owned: list[list[_Component]] = [[] for _ in arms]
    if depth >= _DEEPEST_NESTING:
        return owned
    # The arms that reach each block which is still to come.
    reached: dict[Block, set[int]] = defaultdict(set)

    def pass_on(blocks: Sequence[Block]) -> set[int]:
        owners = {arm for block in blocks for arm in reached.pop(block, ())}
        for successor in {after for block in blocks for after in block.terminator.successors}.difference(blocks):
            reached[successor] |= owners
        return owners

    for arm, targets in enumerate(arms):
        for target in targets:
            reached[target].add(arm)
    pass_on(running)
    position = 0
    # Once the arms have joined, the rest of the function is shared.
    while position < len(pending) and any(len(owners) == 1 for owners in reached.values()):
        if len(owners := pass_on(pending[position].blocks)) == 1:
            owned[owners.pop()].append(pending.pop(position))
        else:
            position += 1
    return owned


def _if(condition: Value) -> MakeChoice:
    return lambda types, regions: scf.IfOp.create([condition], types, regions)


def _switch(builder: Builder, flag: Value, cases: Sequence[int]) -> MakeChoice:
    index = flag if flag.type is INDEX else builder.emit(arith.IndexCastOp(flag, INDEX))
    return lambda types, regions: scf.IndexSwitchOp.create([index], types, regions, cases=tuple(cases))


@dataclass(frozen=True)
class LiftCFToSCF(Pass, name="lift-cf-to-scf", anchor=Op):
    """Turns branches between blocks, in any graph, into scf.if, scf.index_switch and scf.while.

    Each scf.execute_region is then inlined.
    """

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, root: Op) -> None:
        # Inner regions first, since lifting copies the ops.
        for op in reversed(root.walk()):
            if isinstance(op, ExecuteRegionOp):
                if len(op.region.blocks) > 1:
                    lift_branches(op.region, op.result_types, scf.YieldOp)
                rewriter = Rewriter().before(op)
                rewriter.replace(op, rewriter.splice(op.region.block, []))
            elif isinstance(op, (func.FunctionLike, util.InitializerOp)) and len(op.region.blocks) > 1:
                return_op = func.ReturnOp if isinstance(op, func.FuncOp) else util.ReturnOp
                lift_branches(op.region, op.function_type.results, return_op)
            elif isinstance(op, DispatchWorkgroupsOp) and len(op.region.blocks) > 1:
                lift_branches(op.region, [], lambda values: FlowReturnOp([values]))
