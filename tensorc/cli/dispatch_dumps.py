"""`tensorc-compile --dump-dispatches-to`: a file for each dispatch, which runs alone."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from tensorc.backend.driver import run_stages
from tensorc.checking.dispatch_files import lone_dispatches
from tensorc.cli.common import UsageError, refuse_overwriting, write_output
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.symbols import unused_name
from tensorc.passes.pipeline import STAGES, Pipeline
from tensorc.syntax.writing import make_folder


def dump_dispatches(module: ModuleOp, pipeline: Pipeline, folder: Path, input_name: str) -> None:
    """Changes `module`. The files are written ahead of the later stages, so they exist even if one fails."""
    if pipeline.compile_from and STAGES.index(pipeline.compile_from) > STAGES.index("dispatch"):
        raise UsageError(
            f"--dump-dispatches-to needs IR from before the stage 'tile', not from '{pipeline.compile_from}'"
        )
    run_stages(module, replace(pipeline, compile_to="dispatch"))
    make_folder(folder)
    names: set[str] = set()
    for lone in lone_dispatches(module):
        # A symbol may hold any character, and be longer than a file's name may.
        names.add(name := unused_name(re.sub(r"[^\w$-]", "_", lone.call.callee, flags=re.ASCII)[-200:], names))
        path = str(folder / f"{name}.mlir")
        refuse_overwriting(input_name, "a dispatch", path)
        write_output(path, str(lone.module()))
