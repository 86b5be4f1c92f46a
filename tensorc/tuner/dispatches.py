"""One distinct dispatch of a program: the candidates next to a schedule, and the code of each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tensorc.backend.cpu.translate import translate_dispatch
from tensorc.backend.linking import CompiledUnit, object_of
from tensorc.compiling.dispatches import Job, compile_job, numbered_module
from tensorc.dialects import arith, scf
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.cf import AssertOp
from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.attributes import DictAttr
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op
from tensorc.ir.symbols import symbol_table
from tensorc.ir.types import I1
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.tile.select_schedule import SelectSchedule
from tensorc.passes.tuned.apply_tuning import ApplyTuning
from tensorc.passes.tuned.entries import (
    LOOPS,
    OP,
    TUNING,
    Choices,
    describe_target,
    dispatch_digest,
    spell_loops,
    why_not_applicable,
)
from tensorc.rewrite.pipelines import run_pipeline
from tensorc.syntax.printer import print_ir
from tensorc.target.gpu import host_of
from tensorc.target.record import machine_of, target_of
from tensorc.transforms.dispatchable import is_dispatch_function
from tensorc.transforms.tiling.estimates import nanoseconds_of
from tensorc.transforms.tiling.schedule import Schedule, schedule_of, set_schedule
from tensorc.tuner.files import Key
from tensorc.tuner.moves import moves_of

VERSION_MESSAGE = "the call takes version "
_MOST_OPS = 3
"""Only the costliest ops of a dispatch are tuned."""


class Candidate(NamedTuple):
    kind: str
    choices: Choices


class Dispatch:
    def __init__(self, job: Job, names: list[str]) -> None:
        """`names` are those of the program's functions that have this text."""
        self.job, self.names, self._module = job, names, numbered_module(job.text)
        function = _function_of(self._module)
        self.key = Key(dispatch_digest(function), describe_target(function))
        self.is_tunable = is_dispatch_function(function)
        self.version = 0
        """The one whose ops are tuned."""

    @property
    def has_versions(self) -> bool:
        return len(_versions(self._prepared)) > 1

    def takes(self, choices: Choices) -> bool:
        return why_not_applicable(choices, _function_of(self._prepared)) is None

    def compile(self, choices: Choices) -> CompiledUnit[bytes]:
        """Does the job that a compile with these choices in its tuning file would."""
        module = self._module.clone()
        _function_of(module).attributes[TUNING] = choices
        return compile_job(self.job._replace(text=print_ir(module)))

    def compile_probe(self) -> CompiledUnit[bytes]:
        """Code that fails with the number of the version that it takes."""
        module = self._prepared.clone()
        for number, block in enumerate(_versions(module)):
            first = next(iter(block))
            builder = Builder(location=first.location).before(first)
            builder.insert(AssertOp(builder.emit(arith.ConstantOp.of(0, I1)), f"{VERSION_MESSAGE}{number}"))
        run_pipeline(self.job.pipeline.members()[self._tuning_step :], module)
        unit = translate_dispatch(_function_of(module), symbol_table(module))
        return unit.with_code(object_of(unit.code, host_of(target_of(module))))

    def outcome(self, choices: Choices) -> str:
        """Equal for two candidates if the cost models complete them alike."""
        return repr([_without_zeros(each) for each in self._completed(self._chosen(choices))])

    def candidates(self, choices: Choices, threads: int) -> Iterator[Candidate]:
        """Each differs from `choices` in one part of one op's schedule."""
        module = self._chosen(choices)
        ops, machine, version = list(module.find(StructuredOp)), machine_of(module), _versions(module)[self.version]
        nests, schedules = [Nest.of(op, machine) for op in ops], self._completed(module.clone())
        numbers = [
            number
            for number, op in enumerate(ops)
            if schedules[number].levels and _version_of(op) is version and not isinstance(op, FillOp)
        ]
        numbers.sort(key=lambda number: -nanoseconds_of(ops[number], machine))
        for rank, number in enumerate(numbers[:_MOST_OPS]):
            others = [choice for choice in choices if choice[OP] != number]
            for move in moves_of(nests[number], schedules[number], threads, leads=rank == 0):
                holder = ModuleOp()
                set_schedule(holder, move.given)
                choice = DictAttr({OP: number, LOOPS: spell_loops(ops[number]), **holder.attributes})
                kind = f"{move.kind} in a lesser op" if rank else move.kind
                yield Candidate(kind, tuple(sorted([*others, choice], key=lambda each: each[OP])))

    @cached_property
    def _tuning_step(self) -> int:
        return self.job.pipeline.members().index(ApplyTuning())

    @cached_property
    def _prepared(self) -> ModuleOp:
        """As `apply-tuning` gets it."""
        module = self._module.clone()
        run_pipeline(self.job.pipeline.members()[: self._tuning_step], module)
        return module

    def _chosen(self, choices: Choices) -> ModuleOp:
        module = self._prepared.clone()
        _function_of(module).attributes[TUNING] = choices
        run_pipeline([ApplyTuning()], module)
        return module

    @staticmethod
    def _completed(module: ModuleOp) -> list[Schedule]:
        run_pipeline([SelectSchedule()], module)
        return [schedule_of(op) for op in module.find(StructuredOp)]


def _function_of(module: ModuleOp) -> FuncOp:
    (function,) = module.find(FuncOp)
    return function


def _without_zeros(schedule: Schedule) -> object:
    """A level or a part that is turned off is as good as none."""
    levels = sorted((level, sizes) for level, sizes in schedule.levels.items() if any(sizes))
    order = schedule.loop_order if list(schedule.loop_order or ()) != sorted(schedule.loop_order or ()) else None
    return (
        levels,
        schedule.vector_loop,
        order,
        [each or None for each in (schedule.packing, schedule.staging, schedule.prefetch)],
    )


def _versions(module: ModuleOp) -> list[Block]:
    return list(dict.fromkeys(map(_version_of, module.find(StructuredOp)))) or [_function_of(module).body]


def _version_of(op: Op) -> Block:
    """The innermost block around an op that is in no loop: the function's body, or an arm of its branches."""
    block, outer = op.block, op.parent_op
    while outer is not None and not isinstance(outer, FuncOp):
        block = block if isinstance(outer, scf.IfOp) else outer.block
        outer = outer.parent_op
    return block
