"""`tensorc-compile --report`."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc import __version__
from tensorc.backend.driver import compile_to_llvm, run_stages
from tensorc.cli.common import write_output
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.diagnostics import Error
from tensorc.passes.pipeline import STAGES, Pipeline
from tensorc.report.page import Report
from tensorc.rewrite.pipelines import Instrumentation
from tensorc.target.record import target_of


def write_report(file: str, module: ModuleOp, pipeline: Pipeline, watchers: Sequence[Instrumentation]) -> None:
    """Compiles `module`, which changes it. Where that fails, the page shows the error and all that led up to it."""
    report, title = Report(module), module.location.source.name if module.location.source else "module"

    def write(assembly: str = "", failure: str = "") -> None:
        subtitle = f"tensorc {__version__} · {pipeline.target if failure else target_of(module).name}"
        write_output(file, report.page(title, subtitle, assembly=assembly, failure=failure))

    try:
        assembly = _assembly(module, pipeline, [report, *watchers])
    except Exception as error:
        write(failure=str(error) if isinstance(error, Error) else f"internal error: {type(error).__name__}: {error}")
        raise
    write(assembly)


def _assembly(module: ModuleOp, pipeline: Pipeline, watchers: Sequence[Instrumentation]) -> str:
    if pipeline.compile_to != STAGES[-1]:
        run_stages(module, pipeline, watchers)
        return ""
    return compile_to_llvm(module, pipeline, watchers).assembly()
