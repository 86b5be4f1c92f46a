"""Runs passes on MLIR text, as mlir-opt does, or on the IR that an ONNX model is imported as.

Name passes as flags, in order (--cse --tile-and-fuse=tiling-level=distribution), or give one
--pass-pipeline='builtin.module(func.func(cse,canonicalize))'. --list-passes shows every pass and its options.
--external-pass='iree-opt --cse' is a pass of another compiler, which --verify-semantics checks too.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tensorc.cli.common import BAD_INPUT, read_input, refuse_overwriting, report_crash, run_command, tell, write_output
from tensorc.cli.consent import require_consent
from tensorc.cli.models import choices_of
from tensorc.cli.opt_options import read_options
from tensorc.cli.pipeline_flags import DiagnosticPrinter, Watchers, print_options
from tensorc.cli.replay import verifies_semantics
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.vscale import record_vscale
from tensorc.foreign.errors import Unreadable
from tensorc.frontends.files import is_onnx, is_onnx_text, read_module, split_input
from tensorc.ir.collector import collector_paused
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, Error, Source, WholeSource, error_at
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import PipelineError
from tensorc.rewrite.pipelines import Instrumentation, Nested, Step, parse_pipeline, run_pipeline, spell_pipeline
from tensorc.syntax.printer import print_ir


class _Job:
    """One run of the command, over the parts of its input. A part that fails doesn't stop the others."""

    def __init__(self, options: argparse.Namespace, steps: list[Step], arguments: list[str]) -> None:
        self.options, self.steps, self.arguments = options, steps, arguments
        self.has_failed = False
        self._print = DiagnosticPrinter()
        self._to_verify: list[Diagnostic] = []
        self.watchers = Watchers(options, self._emit)

    def output_of(self, part: Source | Path) -> str:
        output = ""
        try:
            with collector_paused():
                output = self._transform(part)
        except DiagnosticError as error:
            for diagnostic in error.diagnostics:
                self._emit(diagnostic)
        except (Error, OSError):
            raise
        except Exception as error:
            report_crash("tensorc-opt", error, self.arguments)
            self.has_failed = True
        if self.options.verify_diagnostics:
            self._verify_diagnostics(_text_of(part))
        return output

    def _transform(self, part: Source | Path) -> str:
        with self.watchers.phase("Parser"):
            module = read_module(
                part, choices_of(self.options), allow_unregistered=self.options.allow_unregistered_dialect
            )
        if self.options.verify_roundtrip:
            from tensorc.cli.round_trip import verify_round_trip

            verify_round_trip(module, allow_unregistered=self.options.allow_unregistered_dialect)
        record_vscale(module, self.options.vscale)
        stored, verify_each = _stored_pipeline(_text_of(part)) if self.options.run_reproducer else ([], True)
        require_consent(stored, self.options)
        steps = [*stored, *self.steps]
        if self.options.mlir_generate_reproducer:
            self._generate_reproducer(module, steps)
        root: Op = module
        if self.options.no_implicit_module and isinstance(module.location, WholeSource):
            root, steps = _without_module(module, steps, self.options.pass_pipeline)
        watchers = self.watchers.for_pipeline(steps, verify_each=verify_each)
        try:
            with self._verified_declines(_text_of(part), steps) as listeners:
                self._run_passes(steps, root, [*watchers, *listeners])
        except Unreadable as unreadable:
            return self._pass_on(unreadable, steps[-1], module)
        with self.watchers.phase("Output"):
            return print_ir(root, print_options(self.options)) + "\n"

    def _run_passes(self, steps: Sequence[Step], root: Op, watchers: list[Instrumentation]) -> None:
        if (most := self.options.stop_after_rewrite) is None:
            run_pipeline(steps, root, watchers)
            return
        from tensorc.rewrite.counter import RewriteCounter, describe_rewrite

        counter = RewriteCounter(most)
        counter.run(steps, root, watchers)
        if not counter.is_spent:
            message = f"the passes ended before rewrite {most}; they made {len(counter.made)}"
            self._emit(Diagnostic(root.location, message, "remark"))
        elif counter.made:
            step, last = counter.made[-1]
            message = f"stopped after rewrite {most}: {describe_rewrite(last)} [{step.name}]"
            self._emit(Diagnostic(last.op.location, message, "remark"))

    @contextmanager
    def _verified_declines(self, part: Source, steps: Sequence[Step]) -> Iterator[list[Instrumentation]]:
        if not (self.options.verify_declines and steps and "expected-decline" in part.text):
            yield []
            return
        from tensorc.cli.declines import Declines

        declines = Declines()
        try:
            yield [declines]
        finally:
            for problem in declines.unmet(part, " ".join(word for word in self.arguments if word != self.options.file)):
                self._print(problem)
                self.has_failed = True

    def _pass_on(self, unreadable: Unreadable, last: Step, module: ModuleOp) -> str:
        """What the last pass prints needn't be read."""
        if getattr(last, "parsed", None) is not unreadable.command:
            raise error_at(module.location, f"{unreadable}, so the passes after it can't run")
        if not verifies_semantics(self.options):
            self._emit(Diagnostic(module.location, f"{unreadable}, and passes it on as it is", "warning"))
        return unreadable.text

    def _generate_reproducer(self, module: ModuleOp, steps: Sequence[Step]) -> None:
        from tensorc.rewrite.reproducers import reproducer_text

        text = reproducer_text(print_ir(module), spell_pipeline(steps), verify_each=self.options.verify_each)
        write_output(self.options.mlir_generate_reproducer, text)

    def _emit(self, diagnostic: Diagnostic) -> None:
        if self.options.verify_diagnostics:
            self._to_verify.append(diagnostic)
        else:
            self._print(diagnostic)
            self.has_failed |= diagnostic.severity == "error"

    def _verify_diagnostics(self, part: Source) -> None:
        from tensorc.cli.expectations import unmet_expectations

        only_expected = self.options.verify_diagnostics == "only-expected"
        for problem in unmet_expectations(part, self._to_verify, only_expected=only_expected):
            self._print(problem)
            self.has_failed = True
        self._to_verify.clear()


def _without_module(module: ModuleOp, steps: list[Step], pipeline: str | None) -> tuple[Op, list[Step]]:
    """The one op of a text, and the steps to run on it."""
    ops = list(module.children())
    if len(ops) != 1:
        raise error_at(module.location, f"source must contain a single top-level operation, found: {len(ops)}")
    if (pipeline or "").lstrip().startswith(module.name):
        raise error_at(ops[0].location, f"can't run '{module.name}' pass manager on '{ops[0].name}' op")
    if len(steps) == 1 and isinstance(steps[0], Nested) and steps[0].matches(ops[0]):
        steps = list(steps[0].steps)
    return ops[0], steps


def _parts(name: str, marker: str | None) -> Sequence[Source | Path]:
    if is_onnx(Path(name)) and not is_onnx_text(Path(name)):
        return [Path(name)]
    source = read_input(name)
    return split_input(source, marker) if marker else [source]


def _text_of(part: Source | Path) -> Source:
    """A binary model has no comments."""
    return part if isinstance(part, Source) else Source("", str(part))


def _stored_pipeline(part: Source) -> tuple[list[Step], bool]:
    """A reproducer's steps, and whether the IR is verified after each."""
    from tensorc.rewrite.reproducers import read_reproducer

    reproducer = read_reproducer(part)
    if reproducer is None:
        tell(f"tensorc-opt: warning: --run-reproducer finds no pipeline in '{part.name}'")
        return [], True
    try:
        return parse_pipeline(reproducer.pipeline), reproducer.verify_each
    except PipelineError as error:
        hint = "if the pass is a plugin's, add --load-pass-plugin"
        raise error_at(reproducer.location, str(error)).note(reproducer.location, hint) from None


def _run(arguments: list[str]) -> int:
    options, steps = read_options(arguments, __doc__)
    if options.list_passes or options.show_dialects:
        from tensorc.cli.listings import describe_dialects, describe_passes

        write_output(options.output, describe_passes() if options.list_passes else describe_dialects())
        return 0
    if options.generate_checks:
        from tensorc.cli.generate_checks import generate_checks

        generate_checks(options, steps)
        return 0
    if options.verify_dumps or options.verify_dumps_function or options.verify_dumps_trust:
        from tensorc.cli.verify_dumps import verify_dumps

        return verify_dumps(options, steps)
    refuse_overwriting(options.file, "the reproducer", options.mlir_generate_reproducer)
    if is_onnx(Path(options.file)):
        refuse_overwriting(options.file, "the IR", options.output)
    job = _Job(options, steps, arguments)
    outputs = [job.output_of(part) for part in _parts(options.file, options.split_input_file)]
    job.watchers.print_reports()
    if not job.has_failed or options.output in (None, "-"):
        write_output(options.output, f"{options.output_split_marker}\n".join(outputs))
    return BAD_INPUT if job.has_failed else 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-opt", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
