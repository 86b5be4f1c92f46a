"""From a seed to a PyTorch module and its calls, which go through `from_torch` or through `torch.compile`."""

from __future__ import annotations

import warnings
from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import torch
from torch._dynamo.exc import BackendCompilerFailed
from torch.fx.experimental.symbolic_shapes import is_concrete_int

import tensorc
from tensorc.checking.differential import build
from tensorc.checking.symptoms import Aside, Phase, Symptom, exception_symptom
from tensorc.convention.dtypes import Array
from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import ENTRY_POINT, FallbackWarning
from tensorc.frontends.torch.backend import compile_graph
from tensorc.frontends.torch.snapshots import Parameters
from tensorc.fuzzer.models.cases import Call, Case, Findings, first_difference, refusal
from tensorc.fuzzer.models.numbers import BF16, F16, F32
from tensorc.fuzzer.models.torch import steps  # noqa: F401
from tensorc.fuzzer.models.torch.source import IMPORTS, module_of, opinion, results_of, tensor_text, tensors
from tensorc.fuzzer.models.torch.writer import Writer, step

STEPS = step

_EAGER, _WIDE = "eager", "eager in f32"
_SCRIPT = """{imports}
import tensorc


{model}

calls = [
{calls}]
model = Model().eval()
{function}
for inputs in calls:
    with torch.no_grad():
        found, expected = function(*inputs), model(*inputs)
    for ours, theirs in zip(found if isinstance(found, (list, tuple)) else [found], expected, strict=True):
        if not isinstance(ours, torch.Tensor):
            is_narrow = ours.dtype.name == "bfloat16"
            ours = torch.from_numpy(ours.view("int16")).view(torch.bfloat16) if is_narrow else torch.from_numpy(ours)
        tolerance = {tolerance}
        torch.testing.assert_close(ours, theirs, rtol=tolerance, atol=tolerance, equal_nan=True)
"""
_LOOSE = "max(1e-4, 4 * torch.finfo(ours.dtype).eps) if ours.is_floating_point() or ours.is_complex() else 0"


@dataclass(frozen=True, kw_only=True)
class TorchCase(Case):
    transposed: Collection[int]
    """The inputs that are not contiguous."""

    def judged(self, call: Call, outputs: Sequence[Array]) -> Symptom | Aside | None:
        if not first_difference(outputs, call.answers[_EAGER], self.tolerance):
            return None
        if isinstance(finding := super().judged(call, outputs), Aside):
            return Aside("disputed", f"{self.ops[-1]}: eager rounds narrow floats on the way")
        if (traced := self.traced_opinion(call)) is not None and not first_difference(outputs, traced, self.tolerance):
            return Aside("disputed", f"{self.ops[-1]}: what PyTorch traces differs from eager")
        return finding

    def options(self, *names: str) -> dict[str, object]:
        return {"cache": False} | {name: getattr(self.settings, name) for name in names if self.settings}

    @abstractmethod
    def traced_opinion(self, call: Call) -> Sequence[Array] | None:
        """What PyTorch itself computes from the graph that tensorc gets."""

    @abstractmethod
    def function_text(self) -> str:
        """Lines that make `function` of `model`."""


@dataclass(frozen=True, kw_only=True)
class Exported(TorchCase):
    """The first call is the example."""

    dynamic_axes: Sequence[Sequence[int]]

    def __str__(self) -> str:
        return f"{super().__str__()}; from_torch"

    def replaying(self, call: int) -> Self:
        return replace(self, calls=[self.calls[at] for at in sorted({0, call})])

    def _export(self, export: Callable[..., Any]) -> Any:
        shapes = [dict.fromkeys(axes, torch.export.Dim.AUTO) for axes in self.dynamic_axes]
        example = tuple(tensors([x.copy() for x in self.calls[0].inputs], self.transposed))
        return export(module_of(self.text), example, dynamic_shapes=shapes or None)

    def check(self) -> Findings:
        for finding in self.check_module(lambda: self._export(tensorc.from_torch)):
            is_untraceable = isinstance(finding, Symptom) and "torch.export can't trace" in finding.description
            yield Aside("skipped", f"{self.ops[-1]}: torch.export can't trace it") if is_untraceable else finding

    def traced_opinion(self, call: Call) -> Sequence[Array] | None:
        return opinion(self._export(torch.export.export).module(), tensors(call.inputs, self.transposed))

    def failed_call(self, call: Call, error: Exception, checks: Sequence[str]) -> Symptom | Aside | None:
        """A call that breaks the guards of the export is no valid one."""
        if isinstance(error, tensorc.Error) and (self.traced_opinion(call) is None or self._breaks_static_size(call)):
            return None
        return super().failed_call(call, error, checks)

    def _breaks_static_size(self, call: Call) -> bool:
        """PyTorch doesn't always check a size that it was free to keep dynamic, but has fixed."""
        program = self._export(torch.export.export)
        nodes = [node for node in program.graph.nodes if node.name in program.graph_signature.user_inputs]
        return any(
            is_concrete_int(traced) and int(traced) != size
            for node, x in zip(nodes, call.inputs, strict=True)
            for traced, size in zip(node.meta["val"].shape, x.shape, strict=True)
        )

    def function_text(self) -> str:
        options = ", ".join(
            f"{key}={value!r}" for key, value in self.options("target", "threads", "tiny_tiles").items()
        )
        program = f"compile(module, {options})" if self.settings else "interpret(module, sanitize=True)"
        return (
            f"shapes = [dict.fromkeys(axes, torch.export.Dim.AUTO) for axes in {self.dynamic_axes}]\n"
            "module = tensorc.from_torch(model, calls[0], dynamic_shapes=shapes or None)\n"
            f'function = tensorc.{program}["main"]'
        )


@dataclass(frozen=True, kw_only=True)
class Compiled(TorchCase):
    """Each call may make PyTorch trace again, so a replay has all those before it."""

    dynamic: bool | None
    takes_snapshots: bool

    def __str__(self) -> str:
        return f"{super().__str__()}; torch.compile"

    def replaying(self, call: int) -> Self:
        return replace(self, calls=self.calls[: call + 1])

    def _function(self, backend: Any) -> Callable[..., list[Array]]:
        compiled = torch.compile(module_of(self.text), backend=backend, dynamic=self.dynamic)
        return lambda *arrays: results_of(compiled, tensors(arrays, self.transposed))

    def _program(self, module: ModuleOp, _gpu: str | None) -> Any:
        # The back end has no option for tiny tiles, so a replay couldn't ask for them.
        settings = self.settings and replace(self.settings, tiny_tiles=False)
        return (build(module, settings) if settings else tensorc.interpret(module, sanitize=True))[ENTRY_POINT]

    def check(self) -> Findings:
        parameters = Parameters.SNAPSHOT if self.takes_snapshots else Parameters.PASSED
        function = self._function(lambda graph, given: compile_graph(graph, given, self._program, parameters))
        for at, call in enumerate(self.calls):
            yield from (self.replaying(at), Phase("torch.compile", crash_counts=True, hang_counts=True))
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", FallbackWarning)
                finding = self._finding(call, function)
            fallbacks = [str(each.message) for each in caught if each.category is FallbackWarning]
            yield from (refusal(message.partition(" (")[2].replace(")", "", 1)) for message in fallbacks)
            if finding:
                yield finding
                return

    def _finding(self, call: Call, function: Callable[..., Any]) -> Symptom | Aside | None:
        try:
            return self.verdict(call, function)
        except Exception as error:
            if self.traced_opinion(call) is None:
                return Aside("skipped", f"{self.ops[-1]}: torch.compile can't trace it")
            return exception_symptom(error.inner_exception if isinstance(error, BackendCompilerFailed) else error)

    def traced_opinion(self, call: Call) -> Sequence[Array] | None:
        function, count = self._function("aot_eager"), [each is call for each in self.calls].index(True) + 1
        try:
            return [function(*each.inputs) for each in self.calls[:count]][-1]
        except Exception:  # It raises many kinds.
            return None

    def function_text(self) -> str:
        options = self.options("target", "threads") | {"snapshot_parameters": self.takes_snapshots}
        return (
            f"options = {options}\n"
            f"function = torch.compile(model, backend=tensorc.torch_backend, dynamic={self.dynamic}, options=options)"
        )


def script(case: TorchCase) -> str:
    """A program that fails for as long as the case does."""

    def spelt(call: Call) -> str:
        texts = (tensor_text(x, is_transposed=at in case.transposed) for at, x in enumerate(call.inputs))
        return "    (\n" + "".join(f"        {text},\n" for text in texts) + "    ),\n"

    return _SCRIPT.format(
        imports=IMPORTS,
        model=case.text,
        calls="".join(map(spelt, case.calls)),
        function=case.function_text(),
        tolerance=0 if case.tolerance.relative == 0 else _LOOSE,
    )


def _call(writer: Writer, text: str, at: int) -> Call:
    """Eager rounds the steps of many ops on narrow floats, so it is also right to give what it gives in f32."""
    inputs, expected = writer.arrays(at), [x.arrays[at] for x in writer.outputs]
    answers = {_EAGER: expected}
    if not writer.is_exact and any(x.dtype in (F16, BF16) for x in expected):
        wide = text.replace("torch.float16", "torch.float32").replace("torch.bfloat16", "torch.float32")
        results = opinion(module_of(wide), tensors([x.astype(F32) if x.dtype in (F16, BF16) else x for x in inputs]))
        with warnings.catch_warnings(action="ignore"):
            rounded = [x.astype(like.dtype) for x, like in zip(results or expected, expected, strict=True)]
        answers |= {_WIDE: rounded} if first_difference(rounded, expected, writer.tolerance) else {}
    return Call(inputs, dict(answers))


def draw(seed: int, kinds: Collection[str] = (), count: int | None = None) -> TorchCase:
    writer = Writer(seed)
    writer.write(STEPS, kinds, count)
    text = writer.text([x.name for x in writer.outputs])
    common = writer.ops, text, [_call(writer, text, at) for at in range(writer.calls)], writer.tolerance
    if writer.chance(0.6):
        return Exported(*common, transposed=writer.transposed, dynamic_axes=[axes for _, axes in writer.inputs])
    dynamic = writer.pick((None, True, True)) if writer.is_dynamic else None
    return Compiled(*common, transposed=writer.transposed, dynamic=dynamic, takes_snapshots=writer.chance(0.3))


def warm_up() -> None:
    """Loads what both ways of tracing need, so that forked processes needn't. A fork would lose PyTorch's threads."""
    torch.set_num_threads(1)
    case = draw(0, ["F.linear"], 1)
    common = case.ops, case.text, case.calls[:1], case.tolerance
    list(Exported(*common, transposed=(), dynamic_axes=[range(x.ndim) for x in case.calls[0].inputs]).check())
    list(Compiled(*common, transposed=(), dynamic=True, takes_snapshots=False).check())
    torch.compiler.reset()
