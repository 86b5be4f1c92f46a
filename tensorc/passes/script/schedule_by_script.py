"""Lets a transform script schedule the dispatches of a compile."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.passes.common.canonicalize import Canonicalize
from tensorc.passes.common.cse import CSE
from tensorc.passes.input.affine_expand_index_ops import AffineExpandIndexOps
from tensorc.passes.input.decompose_pack_unpack import DecomposePackUnpack
from tensorc.passes.input.generalize_named_ops import GeneralizeNamedOps
from tensorc.passes.input.lower_bufferization_ops import LowerBufferizationOps
from tensorc.passes.input.lower_vector_ops import LowerVectorOps
from tensorc.passes.script.transform_interpreter import apply_script
from tensorc.passes.script.transform_interpreter.library import MAIN, Library
from tensorc.rewrite.observers import report_decline, report_rewrite, warn
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.pipelines import run_pipeline
from tensorc.transforms.dispatchable import is_dispatch_function
from tensorc.transforms.matching import WRITTEN_AS


@dataclass(frozen=True)
class ScheduleByScript(Pass, name="schedule-by-script", anchor=ModuleOp):
    """Applies a transform script to each dispatch, and leaves only ops that the later stages take."""

    script: str = option("", help="The file that holds the script, or the script's text.")
    entry_point: str = option(MAIN, help="The named sequence that gets each dispatch's function.")

    def run(self, module: ModuleOp) -> None:
        library = Library.read([self.script])
        entry, is_used = library.entry(self.entry_point, module), False
        for function in [op for op in module.body if isinstance(op, FunctionLike) and is_dispatch_function(op)]:
            try:
                has_changed = apply_script(entry, function, library)
            except DiagnosticError as error:
                given = f"the script was given @{function.sym_name} as --compile-to=dispatch prints it"
                error.note(function.location, f"{given}, where unit loops are gone and others may be merged")
                raise
            if has_changed:
                report_rewrite(function, "scheduled by the script")
                lowerings = [LowerBufferizationOps(), DecomposePackUnpack(), GeneralizeNamedOps(keep_fills=True)]
                lowerings += [AffineExpandIndexOps(), LowerVectorOps()]
                run_pipeline([*lowerings, Canonicalize(core_only=True), CSE()], function)
                is_used = True
            else:
                report_decline(function, self.name, "no step had an op to work on", outcome="scheduled by the script")
        if not is_used:
            warn(entry, "the script changed no dispatch; --compile-to=dispatch shows the ops that it is given")
        for op in module.walk():
            op.attributes.pop(WRITTEN_AS, None)
