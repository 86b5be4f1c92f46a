"""Compiles IR or an ONNX model to a saved program, which tensorc-run and tensorc.load take.

--emit=object and --emit=header give a library for C instead. --emit=llvm, --emit=asm and --compile-to show the code.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tensorc.backend.driver import compile_to_llvm, lower_module, run_stages
from tensorc.backend.executable import Executable
from tensorc.cli.common import (
    CommandParser,
    UsageError,
    add_device_option,
    check_target,
    refuse_overwriting,
    run_command,
    write_output,
)
from tensorc.cli.compile_options import add_compile_options, compile_settings
from tensorc.cli.interrupts import stoppable
from tensorc.cli.models import add_onnx_options, add_vscale_option, choices_of, open_model, read_stream
from tensorc.cli.pipeline_flags import DiagnosticPrinter, Watchers, add_pipeline_flags, print_options
from tensorc.compiling.executables import compile_model
from tensorc.compiling.models import Model
from tensorc.compiling.progress import Progress, show_progress
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.collector import collector_paused
from tensorc.passes.pipeline import STAGES, Pipeline
from tensorc.passes.targets import pipeline_for
from tensorc.passes.tuned import TUNING_HELP
from tensorc.runtime.c.header import header_text
from tensorc.runtime.c.interface import identifier
from tensorc.runtime.devices import resolved_target
from tensorc.runtime.saved import saved_parts
from tensorc.syntax.printer import print_ir
from tensorc.target.gpu import gpu_name, host_of, names_gpu
from tensorc.target.lookup import find_target
from tensorc.target.record import TARGET_KEY, record_target, target_of

_NO_C_LIBRARY = "a library for C runs on a CPU only; for a GPU, write a program, or the PTX with --emit=asm"
_KINDS = ("program", "llvm", "asm", "object", "header")

Content = str | Sequence[bytes | memoryview]


class _PrintCMakeFolder(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *unused: object) -> None:
        print(Path(__file__).parents[1] / "cmake")
        parser.exit()


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-compile", __doc__)
    add = parser.add_argument
    add("file", help="IR, an ONNX model, or - for standard input")
    add_onnx_options(parser)
    add_vscale_option(parser)
    add("-o", dest="output", metavar="OUT", help="write here; a failed run leaves the file as it was")
    add("--target", metavar="NAME", help="host (the default), cuda, or a name such as x86-64-v3 or sm_80")
    add_device_option(parser)
    add_compile_options(parser)
    add("--tuning", default="", metavar="FILE", help=TUNING_HELP)
    add(
        "--compile-from",
        choices=STAGES,
        default="",
        help="take IR that this stage gave, with the target that it records",
    )
    outcome = parser.add_mutually_exclusive_group()
    outcome.add_argument("--emit", choices=_KINDS, help="what to write; by default a program")
    outcome.add_argument("--compile-to", choices=STAGES, help="print the IR after this stage")
    add("--name", help="what the symbols of an object and its header start with; by default the file's name")
    add("--header", metavar="OUT", help="with --emit=object, also write the header here")
    add(
        "--print-cmake-dir",
        action=_PrintCMakeFolder,
        nargs=0,
        help="print the tensorc_DIR with which CMake finds tensorc_add_library",
    )
    add(
        "--dump-dispatches-to", metavar="DIR", help="also write each dispatch to this folder, as a file that runs alone"
    )
    add("--report", metavar="OUT.html", help="also write a page that shows each pass, dispatch and decision")
    add("--no-cache", dest="cache", action="store_false", help="neither read nor write the compile cache")
    add_pipeline_flags(parser, verify_each=False)
    return parser


def _pipeline(options: argparse.Namespace, module: ModuleOp | None = None) -> Pipeline:
    """With --compile-from, the kind of target may be what the module records."""
    recorded = gpu_name(target_of(module)) if module and options.compile_from else None
    pipeline = pipeline_for(
        target=options.target or recorded or "host",
        tiny_tiles=options.tiny_tiles,
        weights=options.weights,
        quantized_math=options.quantized_math,
        fast_math=options.fast_math,
        transform_script=options.transform_script,
        tuning=options.tuning,
        compile_from=options.compile_from,
        compile_to=options.compile_to or STAGES[-1],
    )
    check_target(pipeline.target)
    pipeline.members()
    return pipeline


def _check_usage(options: argparse.Namespace) -> None:
    refuse_overwriting(options.file, "the report", options.report)
    if options.emit in ("program", "object"):
        is_terminal = options.output == "-" and sys.stdout is not None and sys.stdout.isatty()
        if options.output is None or is_terminal:
            raise UsageError(f"the {options.emit} is binary, so name a file with -o, or choose text with --emit")
    if names_gpu(options.target) and options.emit in ("object", "header"):
        raise UsageError(_NO_C_LIBRARY)
    if options.header and options.emit != "object":
        raise UsageError("--header goes with --emit=object; --emit=header writes a header alone")
    if options.name is not None:
        if options.emit not in ("object", "header"):
            raise UsageError("--name goes with --emit=object or --emit=header")
        if identifier(options.name) != options.name:
            raise UsageError(
                f"--name is '{options.name}', but must be a C identifier such as {identifier(options.name)}"
            )
    if options.emit in ("program", "object", "header"):
        refuse_overwriting(options.file, f"the {options.emit}", options.output)
        refuse_overwriting(options.file, "the header", options.header)


def _watches_passes(options: argparse.Namespace) -> bool:
    """Whether a flag asks to see the passes at work, which the cache would skip and a progress line would garble."""
    parser = CommandParser("", None)
    add_pipeline_flags(parser, verify_each=False)
    return any(getattr(options, flag) != default for flag, default in vars(parser.parse_args([])).items())


def _settle_target(module: ModuleOp, options: argparse.Namespace) -> None:
    """The stage that records the target doesn't run on IR from a later one."""
    if options.compile_from and (options.target or TARGET_KEY not in module.attributes):
        record_target(module, find_target(options.target or "host"))


def _dump_dispatches(model: Model, options: argparse.Namespace) -> None:
    from tensorc.cli.dispatch_dumps import dump_dispatches

    module = model.module.clone()
    _settle_target(module, options)
    dump_dispatches(module, _pipeline(options, module), Path(options.dump_dispatches_to), options.file)


def _write_report(model: Model, options: argparse.Namespace, watchers: Watchers) -> None:
    from tensorc.cli.report import write_report

    module, pipeline = model.module.clone(), _pipeline(options, model.module)
    _settle_target(module, options)
    with show_progress(model.name, not _watches_passes(options)) as progress:
        progress.expect(pipeline.members())
        write_report(options.report, module, pipeline, [progress, *watchers.for_pipeline([pipeline])])
    watchers.print_reports()


def _compile(model: Model, options: argparse.Namespace, watchers: Watchers, progress: Progress) -> list[Content]:
    """The output, and then the header where --header asks for it."""
    with watchers.phase("Parser"):
        module = model.own_module()
    _settle_target(module, options)
    pipeline = _pipeline(options, module)
    if pipeline.is_for_gpu and options.emit in ("object", "header"):
        raise UsageError(_NO_C_LIBRARY)
    if options.emit == "header":
        # That stage settles which functions are public, and the rest don't matter here.
        pipeline = replace(pipeline, compile_to=options.compile_from or STAGES[0])
    progress.expect(pipeline.members())
    instrumentations = [progress, *watchers.for_pipeline([pipeline])]
    if options.emit is None:
        run_stages(module, pipeline, instrumentations)
        return [print_ir(module, print_options(options))]
    if options.emit == "header":
        signatures = lower_module(module, pipeline, instrumentations)
        return [header_text(_c_name(options), signatures.values(), host_of(target_of(module)))]
    program = compile_to_llvm(module, pipeline, instrumentations)
    if options.emit == "llvm":
        return [program.text]
    progress.activity = "generating machine code"
    with watchers.phase("LLVM"):
        return [program.assembly()] if options.emit == "asm" else _binary(program, options)


def _binary(program: Executable, options: argparse.Namespace) -> list[Content]:
    if options.emit == "program":
        return [saved_parts(program)]
    from tensorc.runtime.c.objects import object_parts

    name = _c_name(options)
    code = object_parts(name, program)
    return [code, header_text(name, program.entries.values(), program.cpu)] if options.header else [code]


def _c_name(options: argparse.Namespace) -> str:
    return options.name or identifier("model" if options.file == "-" else Path(options.file).stem)


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    options.target = options.target and resolved_target(options.target, options.device)
    only_dumps = (options.dump_dispatches_to or options.report) and not (
        options.output or options.emit or options.compile_to
    )
    options.emit = options.emit or (None if options.compile_to or only_dumps else "program")
    pipeline, is_watched = _pipeline(options), _watches_passes(options)
    _check_usage(options)
    watchers = Watchers(options, DiagnosticPrinter())
    with stoppable(), collector_paused():
        model = open_model(options.file, choices_of(options), read_stream(options.file), options.vscale)
        if options.dump_dispatches_to:
            _dump_dispatches(model, options)
        if options.report:
            _write_report(model, options, watchers)
            # The flags have seen the passes once, which is enough.
            watchers = Watchers(_parser().parse_args(["-"]), lambda diagnostic: None)
        if only_dumps:
            return 0
        if options.emit in ("program", "object") and not (is_watched or options.compile_from):
            settings = compile_settings(pipeline)
            contents = _binary(compile_model(model, settings, options.cache), options)
        else:
            with show_progress(model.name, not is_watched) as progress:
                contents = _compile(model, options, watchers, progress)
    for name, content in zip((options.output, options.header), contents, strict=False):
        write_output(name, content)
    watchers.print_reports()
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-compile", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
