"""The flags that watch a pipeline and shape printed IR, which tensorc-opt and tensorc-compile share."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from tensorc import __version__
from tensorc.cli.common import CommandParser, numbered_path, refuse_overwriting, tell, write_output
from tensorc.cli.replay import replay_flags, verifies_semantics
from tensorc.ir.diagnostics import Diagnostic
from tensorc.rewrite.instrumentation import PassOnDiagnostics, TraceDeclines, VerifyEach
from tensorc.rewrite.passes import BOOLEANS, Pass, PassGroup, find_pass
from tensorc.rewrite.pipelines import Instrumentation, Step, passes_in
from tensorc.syntax.operand_printer import PrintOptions

if TYPE_CHECKING:
    from tensorc.cli.semantic_flags import ReportingVerifier
    from tensorc.rewrite.explain import Explanation
    from tensorc.rewrite.measures import Measure


def add_pipeline_flags(parser: CommandParser, *, verify_each: bool) -> None:
    _add_debugging_flags(parser, verify_each)
    _add_dump_flags(parser)
    _add_printing_flags(parser)


def _add_debugging_flags(parser: CommandParser, verify_each: bool) -> None:
    group = parser.add_argument_group("watching the passes")
    add = group.add_argument

    def flag(name: str, help: str) -> None:
        add(name, action="store_true", help=help)

    add("--verify-each", action="store_true", default=verify_each, help="verify the IR after each pass")
    add(
        "--verify-semantics",
        nargs="?",
        const="true",
        choices=["true", "false", "strict"],
        metavar="strict",
        help="run each function before and after each pass, and fail if it differs; =strict also fails if it can't",
    )
    add("--verify-semantics-seed", type=int, metavar="N", help="the seed of its inputs")
    add("--verify-semantics-steps", type=int, metavar="N", help="skip a function that takes more steps than this")
    add(
        "--explain",
        action="append",
        nargs="?",
        const="true",
        metavar="PASSES",
        help="say which rewrites fired, and why others declined; =PASSES tells all about just those",
    )
    flag("--debug-patterns", "trace every declined rewrite as it happens")
    flag("--dump-pass-pipeline", "print the passes that will run")
    add("--mlir-pass-pipeline-crash-reproducer", metavar="FILE", help="if a pass fails, save it and its input here")
    flag("--mlir-pass-pipeline-local-reproducer", "accepted for compatibility; a reproducer is always of one pass")
    flag("--mlir-pass-statistics", "print what the passes counted")
    add("--mlir-pass-statistics-display", choices=["pipeline", "list"], help="list sums the runs of each pass")
    flag("--mlir-timing", "print the time that each pass took")
    add("--mlir-timing-display", choices=["tree", "list"], help="list sums the runs of each pass, slowest first")
    add("--mlir-output-format", choices=["text", "json"], help="the format of the times")
    flag("--mlir-disable-threading", "accepted for compatibility; passes run on one thread")


def _add_dump_flags(parser: CommandParser) -> None:
    add = parser.add_argument_group("dumping IR").add_argument

    def flag(name: str, help: str) -> None:
        add(name, action="store_true", help=help)

    for when in ("before", "after"):
        flag(f"--mlir-print-ir-{when}-all", f"print the IR {when} each pass")
        add(f"--mlir-print-ir-{when}", action="append", metavar="PASSES", help=f"print the IR {when} these passes")
    flag("--mlir-print-ir-after-change", "print the IR after a pass only if it changed it")
    flag("--mlir-print-ir-after-failure", "print the IR after a pass only if it failed")
    flag("--mlir-print-ir-module-scope", "print the whole module, also around a pass that runs on a part of it")
    add("--mlir-print-ir-tree-dir", metavar="DIR", help="write each dump to a file of its own under this folder")


def _add_printing_flags(parser: CommandParser) -> None:
    add = parser.add_argument_group("printing IR").add_argument

    def flag(name: str, help: str) -> None:
        add(name, action="store_true", help=help)

    flag("--mlir-print-op-generic", "print ops in the generic form")
    flag("--mlir-print-debuginfo", "print locations")
    flag("--mlir-print-local-scope", "print affine maps in place, not as aliases")
    flag("--mlir-print-value-users", "name the users of each value in a comment")
    flag("--mlir-print-skip-regions", "print {...} in place of each region")
    add("--mlir-elide-elementsattrs-if-larger", type=int, metavar="N", help="omit the data of larger constants")
    add("--mlir-elide-resource-strings-if-larger", type=int, metavar="N", help="omit resources of more hex digits")
    flag("--mlir-print-assume-verified", "accepted for compatibility; the printer never verifies")
    flag("--mlir-print-op-on-diagnostic", "accepted for compatibility; a diagnostic shows its line of the input")


def print_options(options: argparse.Namespace) -> PrintOptions:
    return PrintOptions(
        generic=options.mlir_print_op_generic,
        locations=options.mlir_print_debuginfo,
        local_scope=options.mlir_print_local_scope,
        elide_above=options.mlir_elide_elementsattrs_if_larger,
        elide_resources_above=options.mlir_elide_resource_strings_if_larger,
        value_users=options.mlir_print_value_users,
        skip_regions=options.mlir_print_skip_regions,
    )


class DiagnosticPrinter:
    """Prints diagnostics to standard error. Of several remarks at one place, only the first quotes the line."""

    def __init__(self) -> None:
        self._last: Diagnostic | None = None

    def __call__(self, diagnostic: Diagnostic) -> None:
        is_repeat = self._last and self._last.location is diagnostic.location and diagnostic.severity == "remark"
        _say(f"{diagnostic.location}: remark: {diagnostic.message}" if is_repeat else str(diagnostic))
        self._last = diagnostic


class Watchers:
    """The instrumentations that the flags ask for, over all the inputs of one command."""

    def __init__(self, options: argparse.Namespace, emit: Callable[[Diagnostic], None]) -> None:
        self._options, self._emit = options, emit
        refuse_overwriting(options.file, "the reproducer", options.mlir_pass_pipeline_crash_reproducer)
        self._explained = _chosen(options.explain)
        self._dumps = _dumps(options)
        self._reproducers = 0
        self._semantics: ReportingVerifier | None = None
        if verifies_semantics(options):
            from tensorc.cli import semantic_flags

            self._semantics = semantic_flags.ReportingVerifier(options, emit)
        self._measure: Measure | None = None
        if options.mlir_timing or options.mlir_pass_statistics:
            from tensorc.rewrite import measures

            self._measure = measures.Measure()

    def for_pipeline(self, steps: Sequence[Step], *, verify_each: bool = True) -> list[Instrumentation]:
        """Outermost first: a failed check counts as a failure of the pass, and only the pass itself is timed."""
        options, verifies = self._options, verify_each and self._options.verify_each
        if options.dump_pass_pipeline:
            from tensorc.cli.listings import describe_pipeline

            _say(describe_pipeline(steps))
        watchers = [
            _findings_saver() if any(step.is_foreign for step in passes_in(steps)) else None,
            self._reproducer(verifies) if options.mlir_pass_pipeline_crash_reproducer else None,
            self._dumps,
            self._semantics,
            VerifyEach() if verifies else None,
            self._explain(steps) if _is_on(options.explain) else None,
            TraceDeclines(_say) if options.debug_patterns else None,
            PassOnDiagnostics(self._emit),
            self._measure,
        ]
        return [watcher for watcher in watchers if watcher is not None]

    def phase(self, title: str) -> AbstractContextManager[None]:
        """Work that `--mlir-timing` lists beside the passes."""
        return self._measure.phase(title) if self._measure else nullcontext()

    def print_reports(self) -> None:
        options, measure = self._options, self._measure
        for line in self._semantics.report() if self._semantics else ():
            _say(line)
        if measure and options.mlir_pass_statistics:
            _say(measure.statistics_report(as_list=options.mlir_pass_statistics_display == "list"))
        if measure and options.mlir_timing:
            as_list, as_json = options.mlir_timing_display == "list", options.mlir_output_format == "json"
            _say(measure.timing_report(as_list=as_list, as_json=as_json))

    def _explain(self, steps: Sequence[Step]) -> Instrumentation:
        from tensorc.rewrite.explain import Explain

        def emit(explanation: Explanation) -> None:
            self._emit(explanation.as_remark())

        # A pass that the user asks for is told in full, and one that only comes with a group in brief.
        direct, named = {id(step) for step in passes_in(steps)}, self._explained
        is_everything = not named or any(issubclass(kind, PassGroup) for kind in named)
        return Explain(
            emit,
            wanted=lambda step: is_everything or isinstance(step, named),
            in_full=lambda step: id(step) in direct or isinstance(step, named) or step.plugin() is not None,
        )

    def _reproducer(self, verify_each: bool) -> Instrumentation:
        from tensorc.rewrite.reproducers import WriteReproducer

        return WriteReproducer(
            self._save_reproducer, f"tensorc {__version__}", verify_each, replay_flags(self._options)
        )

    def _save_reproducer(self, text: str) -> str:
        """Each further part of a split file that fails gets a file of its own: crash.2.mlir, and so on."""
        name: str = self._options.mlir_pass_pipeline_crash_reproducer
        self._reproducers += 1
        if self._reproducers > 1 and Path(name).is_file():
            name = str(numbered_path(Path(name), self._reproducers))
            refuse_overwriting(self._options.file, "the reproducer", name)
        write_output(name, text)
        return name


def _findings_saver() -> Instrumentation:
    from tensorc.cli.findings import SaveFindings

    return SaveFindings()


def _say(text: str) -> None:
    tell(text)


def _chosen(lists: Sequence[str] | None) -> tuple[type[Pass], ...]:
    names = [name.strip() for names in lists or () for name in names.split(",")]
    return tuple(find_pass(name) for name in names if name not in ("", "all", *BOOLEANS))


def _is_on(values: Sequence[str] | None) -> bool:
    return bool(values and BOOLEANS.get(values[-1], True))


def _with_members(kinds: Sequence[type[Pass]]) -> tuple[type[Pass], ...]:
    """A group never runs as a whole, so naming it names its passes."""
    members = [type(member) for kind in kinds if issubclass(kind, PassGroup) for member in kind().members()]
    return (*kinds, *members)


def _dumps(options: argparse.Namespace) -> Instrumentation | None:
    before = _with_members(_chosen(options.mlir_print_ir_before))
    after = _with_members(_chosen(options.mlir_print_ir_after))
    before_all = options.mlir_print_ir_before_all
    after_all = options.mlir_print_ir_after_all or (options.mlir_print_ir_after_change and not after)
    if not (before or after or before_all or after_all or options.mlir_print_ir_after_failure):
        return None
    from tensorc.rewrite.dumps import FileTree, PrintIR

    folder = options.mlir_print_ir_tree_dir
    return PrintIR(
        FileTree(Path(folder)) if folder else lambda step, op, text: print(text, end="", file=sys.stderr),
        print_options(options),
        before=lambda step: before_all or isinstance(step, before),
        after=lambda step: after_all or isinstance(step, after),
        only_changes=options.mlir_print_ir_after_change,
        only_failures=options.mlir_print_ir_after_failure,
        whole_module=options.mlir_print_ir_module_scope,
    )
