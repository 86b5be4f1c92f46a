"""`tensorc-run --check`. In IR, a test is a function with `check` ops. In ONNX's syntax, it is a comment:

    # call: 2xf32=1 2; i64=3 -> 2xf32=3 6
    # call: 2xf32=1 2; i64=-1 -> error: a repeat is negative

A line that ends in `;` or `->` goes on in the next comment.
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from tensorc.checking.comparison import Tolerance, difference
from tensorc.checking.inputs import Inputs
from tensorc.checking.outcomes import call_function
from tensorc.cli.common import BAD_INPUT, read_input, tell
from tensorc.cli.models import choices_of
from tensorc.cli.placing import IGNORED, read_expected, read_inputs
from tensorc.cli.programs import ProgramFile, choose_function
from tensorc.convention.entry_points import entry_points
from tensorc.convention.program import HalfWrittenError
from tensorc.dialects import cf
from tensorc.dialects.func import reachable_ops
from tensorc.dialects.iree.check import CheckOp
from tensorc.frontends import ENTRY_POINT
from tensorc.frontends.files import is_onnx_text, split_input
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, Error, Location, Source, error_at

_CALL = re.compile(r"(?m)^[ \t]*#[ \t]*(call:)((?:.*(?:;|->)[ \t]*\n[ \t]*#)*.*)")
_FAILS = "error:"


class _Call(NamedTuple):
    location: Location
    inputs: list[str]
    outcome: str


def run_checks(options: argparse.Namespace) -> int:
    parts = split_input(read_input(options.file)) if options.split_input_file else [None]
    passed = failed = 0
    for part in parts:
        file = ProgramFile(options.file, choices_of(options), part, options.vscale)
        text = _onnx_text(file)
        for fault in _call_faults(file, text, options) if text else _function_faults(file, options):
            if fault:
                tell(fault)
            passed, failed = passed + (not fault), failed + bool(fault)
    if not passed + failed:
        raise Error("no check ran: there is no `# call: INPUTS -> OUTPUTS` comment")
    print(f"{passed} passed, {failed} failed")
    return BAD_INPUT if failed else 0


def _onnx_text(file: ProgramFile) -> Source | None:
    if (source := file.onnx_source) is None or not is_onnx_text(source):
        return None
    return source if isinstance(source, Source) else read_input(file.name)


def _function_faults(file: ProgramFile, options: argparse.Namespace) -> Iterator[str | None]:
    """For each test, why it failed."""
    functions = {} if file.is_saved else entry_points(file.module)
    program = file.load(options)
    names = [choose_function(program.functions, options.function)] if options.function else program.functions
    tests = [name for name in names if not program[name].signature.input_count]
    if not tests:
        raise Error("no check ran: there is no public function without arguments")
    # The compiler turns checks into assertions, and drops those that it proves.
    is_compiled = file.is_saved or "hal.executable.target" in file.module.attributes
    ops = (op for name in tests for op in reachable_ops(functions[name]))
    if not is_compiled and not any(isinstance(op, (CheckOp, cf.AssertOp)) for op in ops):
        raise Error("no check ran: the public functions without arguments hold no 'check' op")
    # The counts are for the tests that take any. If none does, each refuses them.
    sized = [name for name in tests if program[name].signature.workgroups] or tests
    for name in tests:
        test = partial(program[name], workgroups=options.workgroups if name in sized else None)
        try:
            try:
                test()
            except HalfWrittenError:
                # An earlier test's failure is not this one's.
                program.reset()
                test()
            yield None
        except Error as error:
            yield f"{error}\n{file.name if file.is_saved else functions[name].location}: note: @{name} failed"


def _call_faults(file: ProgramFile, text: Source, options: argparse.Namespace) -> Iterator[str | None]:
    """A model without calls is not imported, so a file may hold some that must be refused."""
    if not (calls := list(_calls_in(text))):
        return
    try:
        function = file.load(options)[ENTRY_POINT]
    except DiagnosticError as error:
        yield str(error)
        return
    for call in calls:
        try:
            fault = _fault_of(call, function, Tolerance(options.atol, options.rtol))
        except Error as error:
            fault = str(error)
        yield fault and str(Diagnostic(call.location, fault))


def _calls_in(text: Source) -> Iterator[_Call]:
    for found in _CALL.finditer(text.text):
        location = Location(text, found.start(1))
        inputs, _, outcome = re.sub(r"\n[ \t]*#", " ", found[2]).partition("->")
        if not outcome.strip():
            raise error_at(location, "a call needs `->`, and then its outputs or `error: TEXT`")
        yield _Call(location, _values(inputs), outcome.strip())


def _values(text: str) -> list[str]:
    return [value.strip() for value in text.split(";") if value.strip()]


def _fault_of(call: _Call, function: Any, tolerance: Tolerance) -> str | None:
    inputs = Inputs(read_inputs(call.inputs, function.signature), [])
    message = call.outcome.removeprefix(_FAILS).strip() if call.outcome.startswith(_FAILS) else None
    try:
        outputs = call_function(function, inputs)
    except Error as error:
        return None if message is not None and message in str(error) else f"the call fails:\n{error}"
    if message is not None:
        return "the call succeeds, but is expected to fail"
    expected = read_expected(_values(call.outcome), outputs)
    if len(expected) != len(outputs):
        return f"the model has {len(outputs)} outputs, but {len(expected)} are expected; leave one out with {IGNORED}"
    for output, wanted in zip(outputs, expected, strict=True):
        if isinstance(wanted, (int, float)):
            return f"give the type of {output.label}, as in f32={wanted}"
        if wanted is not None and (wrong := difference(output.array, wanted, tolerance)):
            return f"{output.label} doesn't match: {wrong}"
    return None
