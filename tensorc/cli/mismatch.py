"""`tensorc-run --find-mismatch`: what it says, and the file that it writes."""

from __future__ import annotations

import argparse
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

import tensorc
from tensorc.checking.inputs import Inputs
from tensorc.checking.mismatch import Mismatch, MismatchFinder
from tensorc.checking.trials import keeps_state, telling_inputs
from tensorc.cli.calls import first_call
from tensorc.cli.common import BAD_INPUT, refuse_overwriting, tell, unused_path, write_output
from tensorc.cli.programs import ProgramFile
from tensorc.convention.entry_points import entry_points
from tensorc.interpreter.registry import RunError
from tensorc.ir.diagnostics import Error, printable
from tensorc.passes.pipeline import Pipeline
from tensorc.passes.targets import pipeline_for
from tensorc.runtime.devices import resolved_target


def find_mismatch(file: ProgramFile, compiled: Any, options: argparse.Namespace) -> int:
    name, module = compiled.signature.name, file.module
    refuse_overwriting(file.name, "the mismatch", options.find_mismatch)
    pipeline = pipeline_for(
        target=resolved_target(options.target, options.device),
        tiny_tiles=options.tiny_tiles,
        quantized_math=options.quantized_math,
        transform_script=options.transform_script,
        tuning=options.tuning,
    )
    finder = MismatchFinder(module, name, pipeline, options.threads, options.device)

    def find(inputs: Inputs) -> Mismatch | None:
        inputs.workgroups = options.workgroups
        # The interpreter starts with fresh globals each time, and so must compiled code.
        return finder.find(file.load(options)[name] if keeps_state(entry_points(module)[name]) else compiled, inputs)

    mismatch = find(_inputs(file, compiled, options))
    if mismatch is None and not (options.input or options.constants) and compiled.signature.input_count:
        # The first random inputs have no negative integers, and their sums round.
        with suppress(RunError):
            mismatch = find(next(telling_inputs(file.function_for_inputs(compiled.signature), options.seed)))
    if mismatch is None:
        places = f"@{printable(name)} and in {finder.dispatch_calls} calls of dispatches"
        print(f"compiled code matches the interpreter in {places}")
        return 0
    _report(mismatch, pipeline, options)
    return BAD_INPUT


def _report(mismatch: Mismatch, pipeline: Pipeline, options: argparse.Namespace) -> None:
    tell(mismatch.diagnostic)
    path = options.find_mismatch or str(unused_path(Path("mismatch.mlir")))
    plugins = [f"--load-pass-plugin={plugin}" for plugin in options.plugins]
    if mismatch.change:
        _note(mismatch.change.diagnostics[0].message)
    if mismatch.dispatch:
        flags = [f"--target={options.target}"] * (options.target != "host") + ["--tiny-tiles"] * options.tiny_tiles
        flags += [f"--quantized-math={options.quantized_math}"] * (options.quantized_math != "auto")
        flags += [f"--device={options.device}"] * bool(options.device)
        write_output(path, f"// {mismatch.diagnostic.message}\n{mismatch.dispatch}")
        _note(f"wrote it with its inputs to '{path}'")
        _note(f"to run it alone: {shlex.join(['tensorc-run', path, '--check', *flags, *plugins])}")
        passes = f"--pass-pipeline={pipeline}" if pipeline != type(pipeline)() else f"--{pipeline}"
        _note(f"to name the pass: {shlex.join(['tensorc-opt', path, passes, '--verify-semantics', *plugins])}")
    elif mismatch.change:
        write_output(path, mismatch.change.reproducer(["--verify-semantics", *plugins]))
        _note(f"no dispatch differs alone; wrote a reproducer for that pass to '{path}'")
    else:
        _note("no dispatch differs alone, and no pass was found at fault; suspect the code that calls the dispatches")


def _inputs(file: ProgramFile, compiled: Any, options: argparse.Namespace) -> Inputs:
    """Compiled code finds random inputs that run much sooner, unless failing is its very fault."""
    try:
        return first_call(compiled, file, options, is_quiet=True)[0]
    except Error:
        return first_call(tensorc.interpret(file.module)[compiled.signature.name], file, options)[0]


def _note(text: str) -> None:
    tell(f"tensorc-run: note: {text}")
