"""The program of a seed for a tool, and its inputs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tensorc.checking.reference import Reference, Trial
from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.fuzzer.examples import example_inputs
from tensorc.fuzzer.generator.programs import generate
from tensorc.interpreter.sanitizer import UNUSUAL
from tensorc.ir.attributes import spell
from tensorc.ir.diagnostics import Source

_MOST_DRAWS = 100
_DRAW_STRIDE = 1 << 32
_DIALECT = re.compile(r"[#!](\w+)\.")


def program_for(
    seed: int, dialects: frozenset[str] | None, kinds: Sequence[str] = (), steps: int | None = None
) -> ModuleOp | None:
    """One that has only these dialects, if the kinds allow that. It is tiny, as it may end up as scalar loops."""
    for draw in range(_MOST_DRAWS):
        program = generate(seed + draw * _DRAW_STRIDE, kinds, steps, avoids_poison=True, is_tiny=True)
        module = parse_module(Source(program.text, f"<seed {seed}>"))
        if not fit_to_dialects(module, dialects):
            return module
    return None


def fit_to_dialects(module: ModuleOp, dialects: frozenset[str] | None) -> set[str]:
    """Drops the attributes of other dialects that no op declares. Gives the other dialects that it has ops of."""
    if dialects is None:
        return set()
    ops = module.walk()
    for op in ops:
        for name in [name for name, it in op.attributes.items() if set(_DIALECT.findall(spell(it))) - dialects]:
            del op.attributes[name]
    return {op.name.partition(".")[0] for op in ops} - dialects


def example_trials(seed: int, reference: Reference) -> list[Trial]:
    """On the sizes that the program was written for: plain values, and then some NaNs and infinities among them."""
    rounds = zip((False, True), UNUSUAL, strict=False)
    return [reference.trial(example_inputs(reference.function, seed, special), choices) for special, choices in rounds]
