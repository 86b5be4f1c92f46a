"""The program that `tensorc-run` is given: IR, an ONNX model, or a saved program."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tensorc
from tensorc.cli.common import UsageError
from tensorc.cli.compile_options import compile_settings
from tensorc.cli.models import open_model, read_stream
from tensorc.compiling.models import Model
from tensorc.compiling.progress import show_progress
from tensorc.convention.entry_points import entry_points
from tensorc.convention.program import unknown_function
from tensorc.convention.signature import Signature
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FuncOp, FunctionLike
from tensorc.frontends.onnx.choices import NO_CHOICES, Choices
from tensorc.ir.diagnostics import Error, Source
from tensorc.ir.symbols import symbol_table
from tensorc.ir.types import FunctionType, is_integer, is_scalar
from tensorc.runtime.container import Container, is_saved_program
from tensorc.syntax.files import SAVED_PROGRAM_MAGIC


class ProgramFile:
    """Its IR is read only when something needs it, so a program that is in the cache starts at once."""

    def __init__(
        self,
        name: str,
        choices: Choices = NO_CHOICES,
        part: Source | ModuleOp | None = None,
        vscale: int | None = None,
    ) -> None:
        """With `part`, it is just that part of the file, or that module which was made from it."""
        self.name = name
        self._source = _open(name, choices, vscale) if part is None else Model(part, choices, vscale)
        for flag, value in (("--size", choices.sizes), ("--state", choices.state), ("--vscale", vscale)):
            if value and self.is_saved:
                raise UsageError(f"'{name}' is a saved program, so {flag} can't change it")

    @property
    def is_saved(self) -> bool:
        return isinstance(self._source, Container)

    @property
    def onnx_source(self) -> Path | Source | None:
        return self._source.onnx_source if isinstance(self._source, Model) else None

    @property
    def model(self) -> Model:
        if isinstance(self._source, Container):
            raise UsageError(f"'{self.name}' is a saved program, which holds no IR; give the file that it came from")
        return self._source

    @property
    def module(self) -> ModuleOp:
        """It must not be changed."""
        with show_progress(self.name):
            return self.model.module

    def load(self, options: argparse.Namespace) -> Any:
        if options.interpret:
            return tensorc.interpret(self.module, sanitize=options.sanitize)
        if isinstance(self._source, Model):
            from tensorc.compiling.programs import compile_and_load

            settings = compile_settings(options)
            return compile_and_load(self._source, settings, options.threads, options.cache, options.device)
        if options.target != "host" or options.tiny_tiles:
            raise UsageError(f"'{self.name}' is a saved program, so --target and --tiny-tiles can't change it")
        if options.transform_script:
            raise UsageError(f"'{self.name}' is a saved program, so --transform-script can't change it")
        if options.tuning:
            raise UsageError(f"'{self.name}' is a saved program, so --tuning can't change it")
        if options.fast_math:
            raise UsageError(f"'{self.name}' is a saved program, so --fast-math can't change it")
        if options.weights:
            raise UsageError(f"'{self.name}' is a saved program, so --weights can't change it")
        if options.quantized_math != "auto":
            raise UsageError(f"'{self.name}' is a saved program, so --quantized-math can't change it")
        from tensorc.runtime.program import load_program

        return load_program(self._source, options.threads, options.device)

    def exposing(self, name: str | None, public: Sequence[str]) -> ProgramFile | None:
        """The same with a private function made public, if it is the one to run, since `mlir-runner` runs those too."""
        if self.is_saved or self.onnx_source or (name in public if name else public):
            return None
        functions = (op for op in self.module.body if isinstance(op, FunctionLike) and not op.is_declaration)
        private = [function.sym_name for function in functions if not function.is_public]
        if not private or (name and name not in private):
            return None
        module = self.module.clone()
        symbol_table(module)[choose_function(private, name)].set_property("visibility", None)
        return ProgramFile(self.name, part=module)

    def function_for_inputs(self, signature: Signature) -> FunctionLike:
        """What random inputs are drawn for: the function's IR where that may tell more than its signature does."""
        types = [parameter.type for parameter in signature.arguments]
        is_dispatch = signature.bindings or signature.constant_count
        has_sizes = any(not type.is_static or (is_scalar(type) and is_integer(type)) for type in types)
        if isinstance(self._source, Model) and not self._source.is_onnx and (is_dispatch or has_sizes):
            from tensorc.interpreter.runnable import runnable

            return runnable(entry_points(self.module)[signature.name])
        if is_dispatch:
            raise Error(
                f"a saved program doesn't say how large the bindings of {signature} are; give them with --input"
            )
        return FuncOp.with_entry_block(signature.name, FunctionType(types, ()))


def choose_function(names: Sequence[str], name: str | None) -> str:
    if name is None:
        # IREE's importers add an asynchronous twin of each function.
        plain = [name for name in names if not name.endswith("$async")] or names
        usual = next((name for name in ("main", "entry") if name in plain), None)
        if len(plain) > 1 and usual is None:
            raise UsageError(f"choose a function with --function: {', '.join(plain)}")
        name = plain[0] if len(plain) == 1 else usual or "main"
    if name not in names:
        raise unknown_function(name, names)
    return name


def _open(name: str, choices: Choices, vscale: int | None) -> Model | Container:
    streamed = read_stream(name)
    if streamed is not None and streamed.startswith(SAVED_PROGRAM_MAGIC):
        return Container(name, memoryview(streamed))
    if streamed is None and is_saved_program(Path(name)):
        return Container.open(Path(name))
    return open_model(name, choices, streamed, vscale)
