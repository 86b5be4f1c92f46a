"""Runs the passes on a whole module, where they can be watched, and translates it to LLVM text.

Where nobody watches, `compiling/units.py` gives the same passes one dispatch at a time.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensorc.backend.cpu.translate import translate_module
from tensorc.backend.executable import LLVMProgram
from tensorc.convention.entry_points import entry_points
from tensorc.convention.functions import signatures_of
from tensorc.convention.signature import Signature
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.verifier import verify
from tensorc.passes.pipeline import Pipeline
from tensorc.rewrite.pipelines import Instrumentation, Step, run_pipeline


def run_stages(
    module: ModuleOp, pipeline: Pipeline, watchers: Sequence[Instrumentation] = (), *, part_of: Sequence[Step] = ()
) -> None:
    """Changes `module`, which must be valid. Only the last IR is verified."""
    run_pipeline([pipeline], module, watchers, part_of=part_of)
    try:
        verify(module)
    except DiagnosticError as error:
        hint = f"a pass made this invalid IR, which is a bug; `tensorc-opt --{pipeline.name}` shows which"
        raise error.note(module.location, hint) from None


def lower_module(
    module: ModuleOp, pipeline: Pipeline, watchers: Sequence[Instrumentation] = ()
) -> dict[str, Signature]:
    """Runs the stages, and says by name how each public function is called."""
    signatures = public_signatures(module)
    run_stages(module, pipeline, watchers)
    return still_public(signatures, module)


def public_signatures(module: ModuleOp) -> dict[str, Signature]:
    """Ask before the passes run: a caller still passes a binding whose last use they erase."""
    return signatures_of(module)


def still_public(signatures: Mapping[str, Signature], module: ModuleOp) -> dict[str, Signature]:
    """The passes make some functions private, such as the asynchronous twins of IREE's wrappers."""
    return {name: signatures[name] for name in entry_points(module) if name in signatures}


def compile_to_llvm(module: ModuleOp, pipeline: Pipeline, watchers: Sequence[Instrumentation] = ()) -> LLVMProgram:
    """Changes `module`, which must be valid."""
    return translate_module(module, lower_module(module, pipeline, watchers))
