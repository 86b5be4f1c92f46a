"""Compiles a program and runs one of its functions.

Values are spelt as for iree-run-module: 2x2xf32=[1 2][3 4], 2x2xf32=1 (a splat), f32=1.5, 7, @x.npy, or
2x2xf32=@x.bin for raw bytes. With no --input, seeded random ones are made. The outputs are the function's results, and
then the memrefs and bindings that it writes.
"""

from __future__ import annotations

import argparse
import re
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import tensorc
from tensorc.cli.common import BAD_INPUT, CommandParser, UsageError, check_target, run_command, write_output
from tensorc.cli.models import add_size_option, read_model, split_name
from tensorc.cli.values import ValueReader, element_name, npy_bytes, read_bytes, spell_array, with_type
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import entry_points, unknown_function
from tensorc.convention.names import ordered_inputs
from tensorc.convention.signature import Signature, reachable_ops
from tensorc.debug.comparison import Tolerance, difference
from tensorc.debug.inputs import Inputs, candidate_inputs
from tensorc.dialects import cf
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.check import CheckOp
from tensorc.frontends.files import is_onnx
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import Type

_BENCHMARK_SECONDS = 1.0
_LEAST_BENCHMARK_CALLS = 5
_IGNORED = "(ignored)"


class Output(NamedTuple):
    label: str
    array: Array
    type: Type | None
    """None for a binding, which is plain memory."""


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-run", __doc__)
    add = parser.add_argument

    def repeated(*names: str, help: str) -> None:
        add(*names, action="append", default=[], metavar="VALUE", help=help)

    add("file", help="IR, an ONNX model, or - for standard input")
    add_size_option(parser)
    add("--function", metavar="NAME", help="the function to run; by default the only public one, or main")
    repeated("--input", help="the next argument or binding, or NAME=VALUE for the argument of that name")
    add("--constants", metavar="N,N,...", help="the push constants of a dispatch function")
    add("--seed", type=int, default=0, help="the seed of the random inputs")
    repeated("--expected_output", "--expected-output", help=f"what the next output must be, or {_IGNORED}")
    repeated("--output", help="where the next output goes: @y.npy, +y.npy to append, @y.bin, - to print, or '' to drop")
    add("--atol", type=float, help="the absolute tolerance for floats")
    add("--rtol", type=float, help="the relative tolerance for floats")
    add("--check", action="store_true", help="run every public function with no arguments, as a test")
    add("--compare-to", metavar="OTHER", help="also run this program on the same inputs, and fail if the two differ")
    add("--benchmark", action="store_true", help="time the function")
    add("--interpret", action="store_true", help="run in the reference interpreter, without compiling")
    add("--target", default="host", metavar="CPU", help="host, or a name such as x86-64-v3")
    add("--threads", type=int, metavar="N", help="by default, as many as there are CPUs to run on")
    add("--tiny-tiles", action="store_true", help="force tiny tiles, so that small inputs reach every loop and thread")
    return parser


def _check_usage(options: argparse.Namespace) -> None:
    if options.check:
        for name in ("input", "constants", "expected_output", "output", "compare_to", "benchmark"):
            if getattr(options, name):
                raise UsageError(f"--check can't be combined with --{name.replace('compare_', 'compare-')}")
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


def _load(module: ModuleOp, options: argparse.Namespace) -> Any:
    if options.interpret:
        return tensorc.interpret(module)
    return tensorc.compile(module, target=options.target, threads=options.threads, tiny_tiles=options.tiny_tiles)


def _choose_function(module: ModuleOp, name: str | None) -> FunctionLike:
    functions = entry_points(module)
    if name is None:
        # IREE's importers add an asynchronous twin of each function.
        names = [name for name in functions if not name.endswith("$async")] or list(functions)
        if len(names) > 1 and "main" not in names:
            raise UsageError(f"choose a function with --function: {', '.join(names)}")
        name = names[0] if len(names) == 1 else "main"
    if name not in functions:
        raise unknown_function(name, list(functions))
    return functions[name]


def _run_checks(module: ModuleOp, options: argparse.Namespace) -> int:
    functions = [_choose_function(module, options.function)] if options.function else entry_points(module).values()
    tests = [function for function in functions if not Signature.of(function).input_count]
    if not tests:
        raise Error("no check ran: there is no public function without arguments")
    # The compiler turns checks into assertions, and drops those that it proves.
    is_compiled = "hal.executable.target" in module.attributes
    if not is_compiled and not any(isinstance(op, (CheckOp, cf.AssertOp)) for f in tests for op in reachable_ops(f)):
        raise Error("no check ran: the public functions without arguments hold no 'check' op")
    program, failed = _load(module, options), 0
    for test in tests:
        try:
            program[test.sym_name]()
        except Error as error:
            print(f"{error}\n{test.location}: note: @{test.sym_name} failed", file=sys.stderr)
            failed += 1
    print(f"{len(tests) - failed} passed, {failed} failed")
    return BAD_INPUT if failed else 0


def _read_values(texts: Sequence[str], types: Sequence[Type | None]) -> list[Any]:
    reader = ValueReader()
    values = [value for text in texts for value in ([None] if text == _IGNORED else reader.read(text))]
    pairs = zip(values, types, strict=False)
    return [with_type(value, type) if type else value for value, type in pairs] + values[len(types) :]


def _read_inputs(texts: Sequence[str], signature: Signature) -> list[Any]:
    types = {parameter.name: parameter.type for parameter in signature.arguments if parameter.name}
    pairs = [split_name(text, types) for text in texts]
    in_order = _read_values([text for name, text in pairs if name is None], [p.type for p in signature.arguments])
    named: dict[str, Any] = {}
    for name, text in pairs:
        if name in named:
            raise Error(f"the input '{name}' of @{signature.name} is given twice")
        if name is not None:
            named[name] = _read_values([text], [types.get(name)])[0]
    return list(ordered_inputs(signature, in_order, named))


def _call(function: Any, inputs: Inputs) -> list[Output]:
    signature: Signature = function.signature
    arrays = inputs.copy().arrays
    given = function(*arrays, constants=inputs.constants)
    results = zip([given] if len(signature.results) == 1 else given or (), signature.results, strict=True)
    names = dict(enumerate(signature.result_names))
    outputs = [
        Output(names.get(i) or f"result[{i}]", np.asarray(value), type) for i, (value, type) in enumerate(results)
    ]
    for index, parameter in enumerate(signature.arguments):
        if parameter.is_written:
            outputs.append(Output(f"argument[{index}]", arrays[index], parameter.type))
    for index, binding in enumerate(signature.bindings):
        if binding.is_written:
            outputs.append(Output(f"binding[{index}]", arrays[len(signature.arguments) + index], None))
    return outputs


def _first_call(function: Any, source: FunctionLike, options: argparse.Namespace) -> tuple[Inputs, list[Output]]:
    words = None if options.constants is None else re.findall(r"[^\s,]+", options.constants)
    constants = None if words is None else _read_values(words, ())
    if options.input or not function.signature.input_count:
        inputs = Inputs(_read_inputs(options.input, function.signature), constants or [])
        return inputs, _call(function, inputs)
    failures = []
    for inputs in candidate_inputs(source, options.seed, constants):
        try:
            return inputs, _call(function, inputs)
        except Error as error:
            failures.append(error)
    print("tensorc-run: note: the function failed on every random input; give inputs with --input", file=sys.stderr)
    raise failures[0]


def _compare(outputs: Sequence[Output], expected: Sequence[Any], source: str, options: argparse.Namespace) -> bool:
    if len(expected) != len(outputs):
        raise Error(f"the function has {len(outputs)} outputs, but {source} gives {len(expected)}")
    agrees = True
    for output, wanted in zip(outputs, expected, strict=True):
        if isinstance(wanted, (int, float)):
            is_representable = isinstance(wanted, int) or output.array.dtype.kind not in "biu"
            wanted = np.array(wanted).astype(output.array.dtype) if is_representable else np.array(wanted)
        if wanted is not None and (wrong := difference(output.array, wanted, Tolerance(options.atol, options.rtol))):
            print(f"tensorc-run: error: {output.label} doesn't match {source}: {wrong}", file=sys.stderr)
            agrees = False
    if agrees:
        print(f"the outputs match {source}")
    return agrees


def _emit(outputs: Sequence[Output], targets: Sequence[str]) -> None:
    if len(targets) != len(outputs):
        raise Error(f"the function has {len(outputs)} outputs, but --output gives {len(targets)}")
    files: dict[str, bytes] = {}
    for output, target in zip(outputs, targets, strict=True):
        if target == "-":
            element = str(output.type.element) if output.type and output.type.width else element_name(output.array)
            print(f"{output.label}: {spell_array(output.array, element)}")
        elif target:
            name = target[1:]
            if target[0] == "@" or name not in files:
                files[name] = read_bytes(name) if target[0] == "+" and Path(name).exists() else b""
            files[name] += npy_bytes(output.array) if name.endswith(".npy") else output.array.tobytes()
    for name, data in files.items():
        write_output(name, data)


def _benchmark(name: str, call: Callable[[], object]) -> None:
    seconds: list[float] = []
    end = time.perf_counter() + _BENCHMARK_SECONDS
    while (start := time.perf_counter()) < end or len(seconds) < _LEAST_BENCHMARK_CALLS:
        call()
        seconds.append(time.perf_counter() - start)
    median, least = 1e3 * statistics.median(seconds), 1e3 * min(seconds)
    print(f"@{name}: median {median:.4g} ms, fastest {least:.4g} ms, {len(seconds)} calls")


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    _check_usage(options)
    module = read_model(options.file, options.size)
    if options.check:
        return _run_checks(module, options)
    source = _choose_function(module, options.function)
    function = _load(module, options)[source.sym_name]
    inputs, outputs = _first_call(function, source, options)
    agrees = True
    if options.expected_output:
        expected = _read_values(options.expected_output, [output.type for output in outputs])
        agrees &= _compare(outputs, expected, "--expected_output", options)
    if options.compare_to:
        other = _load(read_model(options.compare_to, options.size * is_onnx(Path(options.compare_to))), options)[
            source.sym_name
        ]
        agrees &= _compare(outputs, [output.array for output in _call(other, inputs)], options.compare_to, options)
    if not agrees:
        return BAD_INPUT
    if options.output or not (options.expected_output or options.compare_to or options.benchmark):
        _emit(outputs, options.output or ["-"] * len(outputs))
    if options.benchmark:
        _benchmark(source.sym_name, lambda: function(*inputs.arrays, constants=inputs.constants))
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-run", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
