"""Ways to watch a pipeline: verifying, and passing on what passes say."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tensorc.dialects.size_tracing import verify_size_traces
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError
from tensorc.ir.operation import Op
from tensorc.ir.use_lists import verify_use_lists
from tensorc.ir.verifier import verify
from tensorc.rewrite.observers import Decision, Observer, observed_by
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation


@contextmanager
def blamed_on(step: Pass, op: Op) -> Iterator[None]:
    """For checks of the IR that a pass left."""
    try:
        yield
    except DiagnosticError as error:
        plugin = step.plugin()
        culprit = f"the pass '{step.name}'" + (f" of the plugin '{plugin}'" if plugin else "")
        raise error.note(op.location, f"{culprit} made this invalid IR, which is a bug in it") from None


def verify_after(step: Pass, op: Op) -> None:
    with blamed_on(step, op):
        verify(op)
        verify_use_lists(op)
        verify_size_traces(op)


class VerifyEach(Instrumentation):
    _module: Op | None = None

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        if self._module is not op.outermost:
            # IR that was built in Python may come with spoilt lists, which are not the first pass's fault.
            self._module = op.outermost
            verify_use_lists(self._module)
        yield
        verify_after(step, op)


class Listener(Instrumentation, Observer):
    """Observes every pass."""

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        with observed_by(self):
            yield


@dataclass
class PassOnDiagnostics(Listener):
    """Hands on the warnings and remarks of passes."""

    emit: Callable[[Diagnostic], None]

    def diagnosed(self, diagnostic: Diagnostic) -> bool:
        self.emit(diagnostic)
        return True


@dataclass
class TraceDeclines(Listener):
    """Writes a line for each refusal as it happens, under the rewrite's name in the source code."""

    write: Callable[[str], None]

    def decided(self, decision: Decision) -> None:
        if not decision.is_made:
            op = decision.op
            self.write(f"{op.location}: remark: {decision.rewrite} declined '{op.name}': {decision.detail}")
