"""Compiles a program in a given way, and compares what it computes with the interpreter."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import tensorc
from tensorc.backend.driver import compile_to_llvm, run_stages
from tensorc.checking.symptoms import Phase, Symptom, exception_symptom
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.diagnostics import Error
from tensorc.passes.pipeline import STAGES, Pipeline
from tensorc.passes.targets import pipeline_for
from tensorc.rewrite.instrumentation import VerifyEach
from tensorc.rewrite.pipelines import parse_pipeline, run_pipeline
from tensorc.runtime.devices import driver_for
from tensorc.runtime.library import require_host_runs
from tensorc.target.gpu import gpu_name, host_of, names_gpu
from tensorc.target.lookup import find_target

WRONG_RESULT = "wrong result"


@dataclass(frozen=True)
class Settings:
    target: str = "host"
    tiny_tiles: bool = False
    threads: int | None = None
    stage: str | None = None
    """The stage whose IR runs in the interpreter, in place of native code."""
    passes: str = ""
    """A pipeline to run before the compiler."""
    quantized_math: str = "auto"
    device: str | None = None

    @property
    def pipeline(self) -> Pipeline:
        last = self.stage or STAGES[-1]
        return pipeline_for(
            self.target, tiny_tiles=self.tiny_tiles, compile_to=last, quantized_math=self.quantized_math
        )

    def __str__(self) -> str:
        threads = f"{self.threads} thread{'s' * (self.threads != 1)}" if self.threads else ""
        runs = f"interpreted after '{self.stage}'" if self.stage else threads
        math = f"{self.quantized_math} math" * (self.quantized_math != "auto")
        return ", ".join(
            filter(
                None, [self.target, "tiny tiles" * self.tiny_tiles, math, runs, self.passes and f"after {self.passes}"]
            )
        )


class Expectation(Protocol):
    """What one function must give on one set of inputs."""

    def check(self, program: Any) -> Symptom | None: ...


Oracle = Callable[[ModuleOp], Sequence[Expectation]]


def host_runs(name: str, device: str | None = None) -> bool:
    target = find_target(name)
    try:
        require_host_runs(host_of(target))
        driver_for(gpu_name(target), device if gpu_name(target) else None)
    except Error:
        return False
    return True


def warm_up() -> None:
    """Loads the compiler and its runtime, so that forked processes needn't. It starts no thread."""
    text = """func.func @main(%x: tensor<9xf32>) -> tensor<9xf32> {
      %y = math.exp %x : tensor<9xf32>
      return %y : tensor<9xf32>
    }"""
    tensorc.compile(text, threads=1, cache=False)
    tensorc.interpret(text)


def compare_with_interpreter(module: ModuleOp, settings: Settings, oracle: Oracle) -> Iterator[Phase | Symptom]:
    """A probe. A program that the interpreter itself can't run raises its error."""
    yield Phase("the interpreter")
    expectations = oracle(module)
    try:
        yield Phase("the compiler", crash_counts=True, hang_counts=True)
        program = build(module.clone(), settings)
        is_native = settings.stage is None
        yield Phase("compiled code" if is_native else "the interpreter", crash_counts=is_native, hang_counts=is_native)
        symptom = next(filter(None, (expectation.check(program) for expectation in expectations)), None)
    except Exception as error:
        symptom = exception_symptom(error)
    if symptom:
        yield symptom


def build(module: ModuleOp, settings: Settings) -> Any:
    run_pipeline(parse_pipeline(settings.passes), module, [VerifyEach()])
    if settings.stage is None:
        return tensorc.compile(
            module,
            settings.target,
            settings.threads,
            cache=False,
            device=settings.device if names_gpu(settings.target) else None,
            tiny_tiles=settings.tiny_tiles,
            quantized_math=settings.quantized_math,
        )
    if settings.stage == STAGES[-1]:
        # The code can't run here, but LLVM must still take it.
        compile_to_llvm(module, settings.pipeline).object_code()
    else:
        run_stages(module, settings.pipeline)
    return tensorc.interpret(str(module))
