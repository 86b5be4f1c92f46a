"""The route from a module to LLVM text: the pass pipeline, and then the translation."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.backend.executable import LLVMProgram
from tensorc.backend.translate import translate_module
from tensorc.convention.entry_points import entry_points
from tensorc.convention.functions import signature_of
from tensorc.convention.signature import Signature
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.verifier import verify
from tensorc.passes.pipeline import CPUPipeline
from tensorc.rewrite.pipelines import Instrumentation, run_pipeline


def run_stages(module: ModuleOp, pipeline: CPUPipeline, watchers: Sequence[Instrumentation] = ()) -> None:
    """Changes `module`, which must be valid. Only the last IR is verified."""
    run_pipeline([pipeline], module, watchers)
    try:
        verify(module)
    except DiagnosticError as error:
        hint = "a pass made this invalid IR, which is a bug; `tensorc-opt --tensorc-cpu-pipeline` shows which"
        raise error.note(module.location, hint) from None


def lower_module(
    module: ModuleOp, pipeline: CPUPipeline, watchers: Sequence[Instrumentation] = ()
) -> dict[str, Signature]:
    """Runs the stages, and says by name how each public function is called."""
    # A caller still passes a binding whose last use the passes erase.
    signatures = {name: signature_of(function) for name, function in entry_points(module).items()}
    run_stages(module, pipeline, watchers)
    # The passes also make some functions private, such as the asynchronous twins of IREE's wrappers.
    return {name: signatures[name] for name in entry_points(module) if name in signatures}


def compile_to_llvm(module: ModuleOp, pipeline: CPUPipeline, watchers: Sequence[Instrumentation] = ()) -> LLVMProgram:
    """Changes `module`, which must be valid."""
    return translate_module(module, lower_module(module, pipeline, watchers))
