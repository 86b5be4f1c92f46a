"""Compiles a program, or loads a saved one, and runs one of its functions.

Values are spelt as for iree-run-module: 2x2xf32=[1 2][3 4], 2x2xf32=1 (a splat), f32=1.5, 7, @x.npy, or
2x2xf32=@x.bin for raw bytes. With no --input, seeded random ones are made. The outputs are the function's results, and
then the memrefs and bindings that it writes.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from typing import Any

from tensorc.checking.inputs import Inputs
from tensorc.checking.outcomes import outcome_of
from tensorc.cli.calls import compare_outputs, emit_outputs, first_call
from tensorc.cli.checks import run_checks
from tensorc.cli.common import BAD_INPUT, CommandParser, UsageError, add_device_option, check_target, run_command
from tensorc.cli.compile_options import add_compile_options
from tensorc.cli.interrupts import stoppable
from tensorc.cli.models import add_onnx_options, add_vscale_option, choices_of
from tensorc.cli.placing import IGNORED, read_expected
from tensorc.cli.programs import ProgramFile, choose_function
from tensorc.convention.outputs import Output
from tensorc.passes.tuned import TUNING_HELP


def _counts(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,10}(,[0-9]{1,10}){0,2}", text):
        raise argparse.ArgumentTypeError(f"'{text}' must be one to three counts, such as 12 or 4,3")
    return list(map(int, text.split(",")))


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-run", __doc__)
    add = parser.add_argument

    def repeated(*names: str, help: str) -> None:
        add(*names, action="append", default=[], metavar="VALUE", help=help)

    add("file", help="IR, an ONNX model, a saved program, or - for standard input")
    add_onnx_options(parser)
    add_vscale_option(parser)
    add("--function", metavar="NAME", help="the function to run; by default the only public one, main or entry")
    repeated("--input", help="the next argument or binding, or NAME=VALUE for the argument of that name")
    add("--constants", metavar="N,N,...", help="the push constants of a dispatch function")
    add("--workgroups", type=_counts, metavar="X,Y,Z", help="the size of its grid, where its IR doesn't say")
    add("--seed", type=int, default=0, help="the seed of the random inputs")
    repeated("--expected_output", "--expected-output", help=f"what the next output must be, or {IGNORED}")
    repeated("--output", help="where the next output goes: @y.npy, @y.npz, @y.bin, +y.npy to append, - to print, or ''")
    add("--atol", type=float, help="the absolute tolerance for floats")
    add("--rtol", type=float, help="the relative tolerance for floats")
    add("--check", action="store_true", help="run each public function with no arguments, or `# call:` line, as a test")
    add("--split-input-file", action="store_true", help="with --check, take each part of the file by itself")
    add("--compare-to", metavar="OTHER", help="also run this program, or onnxruntime, and fail if the two differ")
    add(
        "--find-mismatch",
        nargs="?",
        const="",
        metavar="OUT",
        help="compare compiled code with the interpreter, and write the first dispatch that differs (to mismatch.mlir)",
    )
    add("--benchmark", action="store_true", help="time the function")
    add("--profile", action="store_true", help="time the function, and show the share of each dispatch")
    add("--interpret", action="store_true", help="run in the reference interpreter, without compiling")
    add(
        "--sanitize",
        action="store_true",
        help="interpret, and fail on poison, undefined results, races and forbidden writes",
    )
    add("--target", default="host", metavar="NAME", help="host, cuda, or a name such as x86-64-v3 or sm_80")
    add_device_option(parser)
    add("--threads", type=int, metavar="N", help="by default, as many as there are CPUs to use")
    add_compile_options(parser)
    add("--tuning", default="", metavar="FILE", help=TUNING_HELP)
    add("--no-cache", dest="cache", action="store_false", help="neither read nor write the compile cache")
    return parser


def _check_usage(options: argparse.Namespace) -> None:
    interpreting = "--sanitize" if options.sanitize else "--interpret"
    if options.profile and options.interpret:
        raise UsageError(f"--profile times compiled code, so it can't be combined with {interpreting}")
    for name in ("weights", "tuning"):
        if getattr(options, name) and options.interpret:
            raise UsageError(f"--{name} is for the compiler, so it can't be combined with {interpreting}")
    if options.find_mismatch is not None:
        for name in (
            "weights",
            "sanitize",
            "interpret",
            "check",
            "compare_to",
            "expected_output",
            "output",
            "benchmark",
            "profile",
        ):
            if getattr(options, name):
                raise UsageError(f"--find-mismatch can't be combined with --{name.replace('compare_', 'compare-')}")
        if options.atol is not None or options.rtol is not None:
            raise UsageError("--find-mismatch works out how much each dispatch may round, so it takes no tolerances")
    if options.check:
        for name in ("input", "constants", "expected_output", "output", "compare_to", "benchmark", "profile"):
            if getattr(options, name):
                raise UsageError(f"--check can't be combined with --{name.replace('compare_', 'compare-')}")
    elif options.split_input_file:
        raise UsageError("--split-input-file needs --check")
    if options.threads is not None and options.threads < 1:
        raise UsageError(f"--threads is {options.threads}, but must be at least 1")
    check_target(options.target)
    if options.seed < 0:
        raise UsageError(f"--seed is {options.seed}, but can't be negative")
    if options.file == options.compare_to == "-":
        raise UsageError("only one of the two programs can come from standard input")
    for target in options.output:
        if target not in ("", "-") and not (target[0] in "@+" and target[1:]):
            raise UsageError(f"--output is '{target}', but must be @FILE, +FILE, - or empty")


def _outputs_agree(
    file: ProgramFile, function: Any, inputs: Inputs, outputs: Sequence[Output], options: argparse.Namespace
) -> bool:
    agrees = True
    if options.expected_output:
        expected = read_expected(options.expected_output, outputs)
        agrees &= compare_outputs(outputs, expected, "--expected_output", options)
    if options.compare_to == "onnxruntime":
        from tensorc.cli.onnx_runtime import agrees_with_onnx_runtime

        agrees &= agrees_with_onnx_runtime(file, inputs, outputs, options)
    elif options.compare_to:
        from tensorc.cli.comparing import Comparison

        agrees &= Comparison(file, function, options).agrees(inputs, outcome_of(function.signature, inputs, outputs))
    return agrees


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    options.interpret |= options.sanitize
    _check_usage(options)
    options.benchmark |= options.profile
    with stoppable():
        if options.check:
            return run_checks(options)
        file = ProgramFile(options.file, choices_of(options), vscale=options.vscale)
        program = file.load(options)
        if exposed := file.exposing(options.function, program.functions):
            file, program = exposed, exposed.load(options)
        name = choose_function(program.functions, options.function)
        if options.find_mismatch is not None:
            from tensorc.cli.mismatch import find_mismatch

            return find_mismatch(file, program[name], options)
        inputs, outputs = first_call(program[name], file, options)
        if not _outputs_agree(file, program[name], inputs, outputs, options):
            return BAD_INPUT
    if options.output or not (options.expected_output or options.compare_to or options.benchmark):
        emit_outputs(outputs, options.output or ["-"] * len(outputs))
    if options.benchmark:
        from tensorc.cli.benchmark import benchmark

        with stoppable():
            benchmark(program, name, inputs, options.profile)
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-run", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
