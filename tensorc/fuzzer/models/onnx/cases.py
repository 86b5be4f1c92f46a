"""From a seed to an ONNX model and its calls."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import tensorc
from tensorc.checking.symptoms import Aside
from tensorc.fuzzer.models.cases import Call, Case, Findings
from tensorc.fuzzer.models.onnx import steps  # noqa: F401
from tensorc.fuzzer.models.onnx.writer import Writer, step

STEPS = step


@dataclass(frozen=True)
class OnnxCase(Case):
    overruled: Sequence[str] = ()

    def check(self) -> Findings:
        yield from (Aside("passed", deviation) for deviation in self.overruled)
        yield from self.check_module(lambda: tensorc.parse(self.text))


def draw(seed: int, kinds: Collection[str] = (), count: int | None = None) -> OnnxCase:
    writer = Writer(seed)
    writer.write(STEPS, kinds, count)
    calls = [
        Call(
            [x.arrays[call] for x, _ in writer.inputs],
            {judge: [last.get(x.name, x.arrays[call]) for x in writer.outputs] for judge, last in opinions.items()},
        )
        for call, opinions in enumerate(writer.opinions)
    ]
    return OnnxCase(writer.ops, writer.text(), calls, writer.tolerance, doubt=writer.doubt, overruled=writer.overruled)


def warm_up() -> None:
    """Loads the judges and the importer, so that forked processes needn't."""
    list(draw(0, ["Relu"], 1).check())
