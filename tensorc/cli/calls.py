"""Calls a function for `tensorc-run`: its inputs from the command line, and its outputs compared or written."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tensorc.checking.comparison import Tolerance, difference
from tensorc.checking.inputs import Inputs, candidate_inputs
from tensorc.checking.outcomes import call_function
from tensorc.cli.array_files import StoredArray, file_contents, read_bytes
from tensorc.cli.common import tell, write_output
from tensorc.cli.placing import read_constants, read_inputs
from tensorc.cli.programs import ProgramFile
from tensorc.cli.values import element_name, spell_array
from tensorc.convention.calls import workgroup_counts
from tensorc.convention.outputs import Output
from tensorc.ir.diagnostics import Error


def first_call(
    function: Any,
    file: ProgramFile,
    options: argparse.Namespace,
    *,
    is_quiet: bool = False,
    command: str = "tensorc-run",
) -> tuple[Inputs, list[Output]]:
    words = None if options.constants is None else re.findall(r"[^\s,]+", options.constants)
    constants = None if words is None else read_constants(words)
    # The counts may be meant for the other version alone.
    workgroups = None if options.compare_to and not function.signature.workgroups else options.workgroups
    # A guess would pass off a part of the grid for the whole.
    workgroup_counts(function.signature, workgroups)
    if options.input or not function.signature.input_count:
        inputs = Inputs(read_inputs(options.input, function.signature), constants or [], workgroups=workgroups)
        return inputs, call_function(function, inputs)
    failures = []
    for inputs in candidate_inputs(file.function_for_inputs(function.signature), options.seed, constants):
        inputs.workgroups = workgroups
        try:
            return inputs, call_function(function, inputs)
        except Error as error:
            # Imported only now, since running a saved program needs no interpreter.
            from tensorc.checking.baselines import spell_inputs
            from tensorc.interpreter.sanitized import SanitizerError

            if isinstance(error, SanitizerError):
                tell(f"tensorc-run: note: with random inputs: {spell_inputs(inputs)}")
                raise
            failures.append(error)
    if not is_quiet:
        tell(f"{command}: note: the function failed on every random input; give inputs with --input")
    raise failures[0]


def compare_outputs(
    outputs: Sequence[Output], expected: Sequence[Any], source: str, options: argparse.Namespace
) -> bool:
    if len(expected) != len(outputs):
        raise Error(f"the function has {len(outputs)} outputs, but {source} gives {len(expected)}")
    agrees = True
    for output, wanted in zip(outputs, expected, strict=True):
        if isinstance(wanted, (int, float)):
            is_representable = isinstance(wanted, int) or output.array.dtype.kind not in "biu"
            wanted = np.array(wanted).astype(output.array.dtype) if is_representable else np.array(wanted)
        if wanted is not None and (wrong := difference(output.array, wanted, Tolerance(options.atol, options.rtol))):
            tell(f"tensorc-run: error: {output.label} doesn't match {source}: {wrong}")
            agrees = False
    if agrees:
        print(f"the outputs match {source}")
    return agrees


def emit_outputs(outputs: Sequence[Output], targets: Sequence[str]) -> None:
    if len(targets) != len(outputs):
        raise Error(f"the function has {len(outputs)} outputs, but --output gives {len(targets)}")
    spellings: dict[str, str] = {}
    earlier: dict[str, bytes] = {}
    added: dict[str, list[StoredArray]] = {}
    for output, target in zip(outputs, targets, strict=True):
        if target == "-":
            element = str(output.type.element) if output.type and output.type.width else element_name(output.array)
            print(f"{output.label}: {spell_array(output.array, element)}")
        elif target:
            # One file may go by several names.
            name = spellings.setdefault(target[1:] if target[1:] == "-" else os.path.realpath(target[1:]), target[1:])
            if name not in added:
                earlier[name] = read_bytes(name) if target[0] == "+" and Path(name).exists() else b""
            added.setdefault(name, []).append(StoredArray(output.name, output.array))
    for name, arrays in added.items():
        write_output(name, file_contents(name, earlier[name], arrays))
