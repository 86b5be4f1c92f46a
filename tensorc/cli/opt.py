"""Runs passes on MLIR text, as mlir-opt does.

Name passes as flags, in order (--cse --tile-and-fuse=tiling-level=distribution), or give one
--pass-pipeline='builtin.module(func.func(cse,canonicalize))'. --list-passes shows every pass and its options.
"""

from __future__ import annotations

import argparse
import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence

from tensorc.cli.common import BAD_INPUT, CommandParser, UsageError, read_input, run_command, write_output
from tensorc.cli.expectations import unmet_expectations
from tensorc.dialects.builtin import parse_module
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, Source
from tensorc.ir.operation import Op
from tensorc.passes import load_passes
from tensorc.rewrite.instrumentation import Observe, PrintIR, VerifyEach
from tensorc.rewrite.passes import REGISTERED_PASSES, Pass, find_pass, spell_option
from tensorc.rewrite.pipelines import Instrumentation, Step, parse_pipeline, run_pipeline
from tensorc.syntax.printer import PrintOptions, print_ir

_SPLIT_MARKER = re.compile(r"^[ \t]*// -----[ \t]*$", re.MULTILINE)


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-opt", __doc__)
    add = parser.add_argument

    def flag(name: str, help: str) -> None:
        add(name, action="store_true", help=help)

    add("file", nargs="?", default="-", help="the input, or - for standard input")
    add("-o", dest="output", metavar="OUT", help="write here; a failed run leaves the file as it was")
    add("--pass-pipeline", metavar="PIPELINE", help="the passes to run, with nesting and options")
    flag("--list-passes", "describe every pass")
    flag("--split-input-file", "treat the parts between `// -----` lines as separate inputs")
    flag("--verify-diagnostics", "check diagnostics against `// expected-error {{...}}` comments")
    add("--verify-each", action="store_true", default=True, help="verify the IR after each pass, unless given =false")
    flag("--allow-unregistered-dialect", "carry ops of unknown dialects, written in the generic form, through passes")
    flag("--debug-patterns", "print why each rewrite was declined")
    flag("--mlir-print-ir-before-all", "print the IR before each pass")
    flag("--mlir-print-ir-after-all", "print the IR after each pass")
    flag("--mlir-print-ir-after-change", "print the IR after each pass that changed it")
    add("--mlir-print-ir-before", metavar="PASSES", default="", help="print the IR before these passes")
    add("--mlir-print-ir-after", metavar="PASSES", default="", help="print the IR after these passes")
    flag("--mlir-print-ir-after-failure", "print the IR that a failing pass left")
    flag("--mlir-print-ir-module-scope", "print the whole module, also around a pass that runs on a part of it")
    flag("--mlir-print-op-generic", "print ops in the generic form")
    flag("--mlir-print-debuginfo", "print locations")
    flag("--mlir-print-local-scope", "print affine maps in place, not as aliases")
    add("--mlir-elide-elementsattrs-if-larger", type=int, metavar="N", help="omit the data of larger constants")
    add("--mlir-elide-resource-strings-if-larger", type=int, metavar="N", help="omit resources of more hex digits")
    flag("--mlir-pass-statistics", "print what the passes counted")
    flag("--mlir-timing", "print the time that each pass took")
    flag("--mlir-disable-threading", "accepted for compatibility; passes run on one thread")
    return parser


def _read_options(arguments: Sequence[str]) -> tuple[argparse.Namespace, list[Step]]:
    """Every long option that isn't the command's own names a pass."""
    parser = _parser()
    own = parser.option_names
    flags = [word for word in arguments if word.startswith("--") and word.partition("=")[0] not in own]
    options = parser.read([word for word in arguments if word not in flags])
    for name in (flag.partition("=")[0] for flag in flags):
        if name.removeprefix("--") not in REGISTERED_PASSES:
            import difflib

            if close := difflib.get_close_matches(name, own, n=1, cutoff=0.85):
                raise UsageError(f"there is no option {name}; did you mean {close[0]}?")
    return options, _steps(options, flags)


def _steps(options: argparse.Namespace, flags: Sequence[str]) -> list[Step]:
    if flags and options.pass_pipeline is not None:
        raise UsageError(f"give passes either as flags ({flags[0]}) or in --pass-pipeline, not both")
    if options.pass_pipeline is not None:
        return parse_pipeline(options.pass_pipeline)
    named = (flag.removeprefix("--").partition("=") for flag in flags)
    return [find_pass(name).from_options(text.strip("{}")) for name, _, text in named]


def _selector(everything: bool, names: str) -> Callable[[Pass], bool]:
    chosen = tuple(find_pass(name) for name in names.split(",") if name)
    return lambda step: everything or isinstance(step, chosen)


def _print_decline(op: Op, rewrite: str, reason: str) -> None:
    print(f"{op.location}: remark: {rewrite} declined '{op.name}': {reason}", file=sys.stderr)


def _describe_passes() -> str:
    load_passes()
    lines = []
    for kind in sorted(set(REGISTERED_PASSES.values()), key=lambda kind: kind.name):
        lines.append(", ".join(f"--{name}" for name in (kind.name, *kind.aliases)))
        lines.append(textwrap.indent(inspect.cleandoc(kind.__doc__ or ""), "    "))
        for key, field in kind.options().items():
            choices = f" One of {', '.join(field.metadata['choices'])}." if field.metadata["choices"] else ""
            lines.append(f"      {key}={spell_option(field.default)}: {field.metadata['help']}{choices}")
    return "\n".join(lines) + "\n"


def _parts(source: Source) -> Iterator[Source]:
    line = 1
    for text in _SPLIT_MARKER.split(source.text):
        yield Source(text, source.name, line)
        line += text.count("\n")


def _ir_dumps(options: argparse.Namespace, printing: PrintOptions) -> PrintIR:
    after_any_change = options.mlir_print_ir_after_change and not options.mlir_print_ir_after
    return PrintIR(
        sys.stderr,
        printing,
        before=_selector(options.mlir_print_ir_before_all, options.mlir_print_ir_before),
        after=_selector(options.mlir_print_ir_after_all or after_any_change, options.mlir_print_ir_after),
        only_changes=options.mlir_print_ir_after_change,
        after_failure=options.mlir_print_ir_after_failure,
        whole_module=options.mlir_print_ir_module_scope,
    )


def _run(arguments: list[str]) -> int:
    options, steps = _read_options(arguments)
    if options.list_passes:
        write_output(options.output, _describe_passes())
        return 0
    printing = PrintOptions(
        options.mlir_print_op_generic,
        options.mlir_print_debuginfo,
        options.mlir_print_local_scope,
        options.mlir_elide_elementsattrs_if_larger,
        options.mlir_elide_resource_strings_if_larger,
    )
    observe = Observe(_print_decline if options.debug_patterns else None)
    watchers: list[Instrumentation] = [VerifyEach()] if options.verify_each else []
    watchers += [_ir_dumps(options, printing), observe]

    source, outputs, failed = read_input(options.file), [], False
    for part in _parts(source) if options.split_input_file else [source]:
        diagnostics: list[Diagnostic] = []
        try:
            module = parse_module(part, allow_unregistered=options.allow_unregistered_dialect)
            run_pipeline(steps, module, watchers)
            outputs.append(print_ir(module, printing))
        except DiagnosticError as error:
            diagnostics = error.diagnostics
            outputs.append("")
        for diagnostic in unmet_expectations(part, diagnostics) if options.verify_diagnostics else diagnostics:
            print(diagnostic, file=sys.stderr)
            failed = True
    if options.mlir_pass_statistics:
        print(observe.statistics_report(), file=sys.stderr)
    if options.mlir_timing:
        print(observe.timing_report(), file=sys.stderr)
    if not failed or options.output in (None, "-"):
        write_output(options.output, "\n// -----\n".join(outputs))
    return BAD_INPUT if failed else 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-opt", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
