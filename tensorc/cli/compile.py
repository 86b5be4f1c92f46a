"""Compiles MLIR text, and prints the outcome: LLVM IR, assembly, or the IR after one of the stages."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from tensorc.backend.driver import collector_paused, compile_to_llvm, run_stages
from tensorc.cli.common import CommandParser, check_target, run_command, write_output
from tensorc.cli.models import add_size_option, read_model
from tensorc.cli.pipeline_flags import DiagnosticPrinter, Watchers, add_pipeline_flags, print_options
from tensorc.dialects.builtin import ModuleOp
from tensorc.passes.pipeline import STAGES, CPUPipeline
from tensorc.syntax.printer import print_ir
from tensorc.target.named import find_cpu
from tensorc.target.record import TARGET_KEY, record_target


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-compile", __doc__)
    add = parser.add_argument
    add("file", help="IR, an ONNX model, or - for standard input")
    add_size_option(parser)
    add("-o", dest="output", metavar="OUT", help="write here; a failed run leaves the file as it was")
    add("--target", metavar="CPU", help="host (the default), or a name such as x86-64-v3")
    add("--tiny-tiles", action="store_true", help="force tiny tiles, so that small inputs reach every loop and thread")
    add(
        "--compile-from",
        choices=STAGES,
        default="",
        help="take IR that this stage gave, with the target that it records",
    )
    outcome = parser.add_mutually_exclusive_group(required=True)
    outcome.add_argument("--emit", choices=["llvm", "asm"], help="print LLVM IR or assembly")
    outcome.add_argument("--compile-to", choices=STAGES, help="print the IR after this stage")
    add_pipeline_flags(parser, verify_each=False)
    return parser


def _pipeline(options: argparse.Namespace) -> CPUPipeline:
    pipeline = CPUPipeline(
        target=options.target or "host",
        tiny_tiles=options.tiny_tiles,
        compile_from=options.compile_from,
        compile_to=options.compile_to or STAGES[-1],
    )
    check_target(pipeline.target)
    pipeline.members()
    return pipeline


def _compile(module: ModuleOp, pipeline: CPUPipeline, options: argparse.Namespace, watchers: Watchers) -> str:
    instrumentations = watchers.for_pipeline([pipeline])
    if options.emit is None:
        run_stages(module, pipeline, instrumentations)
        return print_ir(module, print_options(options))
    program = compile_to_llvm(module, pipeline, instrumentations)
    if options.emit == "llvm":
        return program.text
    from tensorc.backend.llvm.machine import emit_assembly

    with watchers.phase("LLVM"):
        return emit_assembly(program.text, program.cpu)


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    pipeline = _pipeline(options)
    watchers = Watchers(options, DiagnosticPrinter())
    with collector_paused():
        with watchers.phase("Parser"):
            module = read_model(options.file, options.size)
        if options.compile_from and (options.target or TARGET_KEY not in module.attributes):
            record_target(module, find_cpu(pipeline.target))
        write_output(options.output, _compile(module, pipeline, options, watchers))
    watchers.print_reports()
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-compile", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
