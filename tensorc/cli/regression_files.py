"""Writes a failing case as a lit test, which fails until the fault is fixed and then needs nothing but itself."""

from __future__ import annotations

import os
import shlex
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

import tensorc
from tensorc.checking.differential import Settings
from tensorc.checking.isolation import run_alone
from tensorc.checking.symptoms import Symptom
from tensorc.cli.values import element_name, spell_array
from tensorc.convention.dtypes import Array
from tensorc.fuzzer.campaign import Case
from tensorc.ir.types import Type
from tensorc.target.gpu import names_gpu

_COMMENT_WIDTH = 117


def regression_text(case: Case, symptom: Symptom, origin: str, plugins: Sequence[str], seconds: float) -> str:
    """`origin` is the command that finds the case."""
    # lit and filecheck would read a word in capitals before a colon as a directive.
    story = f"Found by `{origin}`: {symptom.description}".replace(": ", " - ")
    lines = [*textwrap.wrap(story, _COMMENT_WIDTH, break_long_words=False, break_on_hyphens=False), ""]
    flags = run_alone(partial(_value_flags, case, symptom), seconds).messages
    lines += ["DEFINE: %{values} =" + " \\" * bool(flags)]
    lines += [f"DEFINE:   {flag}" + " \\" * (index < len(flags) - 1) for index, flag in enumerate(flags)]
    loads = "".join(f" --load-pass-plugin={shlex.quote(os.path.abspath(path))}" for path in plugins)
    lines += [f"RUN: {command}" for command in _commands(case.settings, loads)]
    return "".join(f"// {line}".rstrip() + "\n" for line in lines) + "\n" + case.program.text


def _value_flags(case: Case, symptom: Symptom) -> Iterator[str]:
    module = tensorc.parse(case.program.text)
    examples = case.examples(module)
    example = next((it for it in examples if it.key == symptom.key), examples[0])
    types = dict(enumerate(it.type for it in tensorc.interpret(module)["main"].signature.arguments))
    for index, array in enumerate(example.inputs.arrays):
        yield f"--input='{_spell(array, types.get(index))}'"
    if example.inputs.constants:
        yield f"--constants={','.join(map(str, example.inputs.constants))}"
    for output in example.expected:
        yield f"--expected_output='{_spell(output.array, output.type)}'"
    absolute, relative = example.tolerance.absolute, example.tolerance.relative
    yield f"--atol={absolute:.3g}" + ("" if relative is None else f" --rtol={relative:g}")


def _spell(array: Array, type: Type | None) -> str:
    return spell_array(np.asarray(array), str(type.element) if type else element_name(array), limit=array.size)


def _commands(settings: Settings, loads: str) -> Iterator[str]:
    """The program in the interpreter, which checks the values, and then the ways in which it was compiled."""
    yield "tensorc-run %s %{values} --interpret"
    passes = f"tensorc-opt %s{loads} --pass-pipeline={shlex.quote(settings.passes)} | "
    first, source = (passes, f"-{loads}") if settings.passes else ("", f"%s{loads}")
    switches = ["tiny-tiles"] * settings.tiny_tiles + ["quantized-math=integer"] * (
        settings.quantized_math == "integer"
    )
    flags = "".join(f" --{switch}" for switch in switches)
    if settings.stage is None:
        target = f" --target={settings.target}" * (settings.target != "host")
        target += f" --device={settings.device}" * bool(settings.device and names_gpu(settings.target))
        yield f"{first}tensorc-run {source} %{{values}}{target}{flags} --threads={settings.threads}"
        return
    options = " ".join([f"target={settings.target}", *switches, f"compile-to={settings.stage}"])
    yield f"{first}tensorc-opt {source} --{settings.pipeline.name}='{options}' | tensorc-run - %{{values}} --interpret"
    kind = "program" if names_gpu(settings.target) else "object"
    yield f"{first}tensorc-compile {source} --target={settings.target}{flags} --emit={kind} -o %t"
