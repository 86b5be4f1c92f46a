"""Compiles one dispatch: a function from its text to an object and its tables.

The text has neither the dispatch's name nor its locations, so equal dispatches of any two programs are one job. In a
job's result, a location is only the number of an op of the text. `Placement` turns those back into the user's lines.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tensorc.backend.cpu.translate import translate_dispatch
from tensorc.backend.driver import run_stages
from tensorc.backend.elf import ObjectFile
from tensorc.backend.linking import CompiledUnit, object_of, renamed
from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.dialects.func import FuncOp
from tensorc.ir.collector import collector_paused
from tensorc.ir.diagnostics import UNKNOWN_LOCATION, Diagnostic, DiagnosticError, Location, Source
from tensorc.ir.symbols import symbol_table, unused_name
from tensorc.passes.pipeline import Pipeline
from tensorc.rewrite.observers import Observer, observed_by
from tensorc.rewrite.pipelines import Step
from tensorc.syntax.printer import print_ir
from tensorc.target.gpu import host_of
from tensorc.target.record import target_of


class Job(NamedTuple):
    text: str
    """A module with the target, whose last op is the dispatch."""
    pipeline: Pipeline


class _NoDiagnostics(Observer):
    def diagnosed(self, diagnostic: Diagnostic) -> bool:
        raise DiagnosticError([diagnostic])


def run_job(job: Job) -> CompiledUnit[bytes] | None:
    """None where the compile fails or warns. Only `Placement.compile` has the lines to say why."""
    with observed_by(_NoDiagnostics()):
        try:
            return compile_job(job)
        except Exception:
            return None


def compile_job(job: Job) -> CompiledUnit[bytes]:
    with collector_paused():
        unit = _compile(numbered_module(job.text), job.pipeline)
    # A view can't be sent to another process.
    return replace(unit, globals=[entry._replace(data=bytes(entry.data)) for entry in unit.globals])


def numbered_module(text: str) -> ModuleOp:
    module = parse_module(Source(text))
    for number, op in enumerate(module.walk(), start=1):
        op.location = Location(offset=number)
    return module


def _compile(module: ModuleOp, pipeline: Pipeline, part_of: Sequence[Step] = ()) -> CompiledUnit[bytes]:
    run_stages(module, pipeline, part_of=part_of)
    unit = translate_dispatch(_function_of(module), symbol_table(module))
    return unit.with_code(object_of(unit.code, host_of(target_of(module))))


def _function_of(module: ModuleOp) -> FuncOp:
    function = module.body.last
    assert isinstance(function, FuncOp)
    return function


@dataclass(frozen=True)
class Placement:
    """A job, and what ties it to one dispatch of one program."""

    job: Job
    module: ModuleOp
    name_in_text: str

    @staticmethod
    def of(module: ModuleOp, pipeline: Pipeline) -> Placement:
        """`module` is one that `cut_out` gave."""
        function = _function_of(module)
        name, function.sym_name = function.sym_name, ""
        function.sym_name = name_in_text = unused_name("dispatch", symbol_table(module))
        text, function.sym_name = print_ir(module), name
        return Placement(Job(text, pipeline), module, name_in_text)

    def placed(self, result: CompiledUnit[bytes]) -> CompiledUnit[ObjectFile]:
        """The job's result under the dispatch's own name, and with its own locations."""
        places = [UNKNOWN_LOCATION, *(op.location for op in self.module.walk())]
        unit = CompiledUnit(
            result.code,
            [entry._replace(location=places[entry.location.offset].detached()) for entry in result.globals],
            [entry._replace(location=places[entry.location.offset].detached()) for entry in result.failures],
            [entry._replace(location=places[entry.location.offset].detached()) for entry in result.dispatches],
        )
        return renamed(unit, self.name_in_text, _function_of(self.module).sym_name)

    def compile(self, whole: Pipeline) -> CompiledUnit[ObjectFile]:
        """Does the job on the dispatch as the user wrote it, so that an error points there."""
        unit = _compile(self.module, self.job.pipeline, part_of=[whole])
        return unit.with_code(ObjectFile.read(unit.code))
