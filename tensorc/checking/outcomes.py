"""What comes of calling a function, compiled or interpreted: its outputs, or the error that it gives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tensorc.checking.inputs import Inputs
from tensorc.convention.dtypes import Array
from tensorc.convention.outputs import Output, outputs_of
from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import DiagnosticError, Error

if TYPE_CHECKING:
    from tensorc.interpreter.poison.detector import Origin

Place = tuple[int, str, Any]
"""An output: the number of the call, "result", "argument", "binding", "external" or "printed", and its key."""


@dataclass
class Outcome:
    outputs: dict[Place, Output] = field(default_factory=dict)
    """With the arguments and bindings that the function only reads, since another version might write them."""
    error: Error | None = None
    steps: int = 0
    """How many the interpreter took."""
    externals: list[str] = field(default_factory=list)
    """What it called that the module doesn't define, in order."""
    thread_race: DiagnosticError | None = None
    """The first race among threads or divergent barrier, where those are looked for."""
    doubtful_deed: str = ""
    """The first thing that it did which MLIR's docs forbid and its passes count on. Looked for as poison is."""
    poison: dict[Place, Array] = field(default_factory=dict)
    """The elements that are poison, of the outputs that have any. They are looked for only for another compiler."""
    origin_of: Callable[[Place, int], Origin | None] | None = None
    """Where the poison at a flat position of an output comes from."""
    donated: frozenset[int] = frozenset()
    """The arguments that are marked `bufferization.writable = true`: tensors whose memory the function may reuse."""

    @property
    def result_count(self) -> int:
        return sum(place[:2] == (0, "result") for place in self.outputs)


def found_at(outcome: Outcome, place: Place, inputs: Inputs) -> Output:
    """A binding that the function doesn't have stays as it was."""
    if place in outcome.outputs:
        return outcome.outputs[place]
    return Output("", inputs.arrays[inputs.slots.index(place[2]) - len(inputs.slots)], None)


def call_function(function: Any, inputs: Inputs) -> list[Output]:
    """Leaves `inputs` as they are."""
    arrays = inputs.copy().arrays
    return outputs_of(function.signature, arrays, function(*arrays, **inputs.keywords))


def run_function(function: Any, inputs: Inputs, calls: int = 1) -> Outcome:
    """Calls a function of any kind of program. More than one call shows what it keeps in globals."""
    inputs = inputs.fitted_to(function.signature)
    outputs: dict[Place, Output] = {}
    try:
        for call in range(calls):
            outputs |= outcome_of(function.signature, inputs, call_function(function, inputs), call).outputs
    except Error as error:
        return Outcome(error=error)
    return Outcome(outputs)


def outcome_of(signature: Signature, inputs: Inputs, outputs: Sequence[Output], call: int = 0) -> Outcome:
    remaining = iter(outputs)
    placed: dict[Place, Output] = {(call, "result", index): next(remaining) for index in range(len(signature.results))}
    ports: list[tuple[str, int, Any, bool]]
    ports = [("argument", i, i, port.is_written) for i, port in enumerate(signature.arguments)]
    ports += [("binding", i, port.slot, port.is_written) for i, port in enumerate(signature.bindings)]
    for (kind, index, key, is_written), array in zip(ports, inputs.arrays, strict=True):
        placed[call, kind, key] = next(remaining) if is_written else Output(f"{kind}[{index}]", array, None)
    return Outcome(placed)


def summary(error: Error) -> str:
    """An error in one line, without its place."""
    return error.diagnostics[0].message if isinstance(error, DiagnosticError) else str(error).partition("\n")[0]
