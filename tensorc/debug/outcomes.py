"""What comes of calling a function, compiled or interpreted: its outputs, or the error that it gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from tensorc.convention.outputs import Output, outputs_of
from tensorc.debug.inputs import Inputs
from tensorc.ir.diagnostics import DiagnosticError, Error

Place = tuple[int, str, Any]
"""An output: the number of the call, "result", "argument" or "binding", and its position or slot."""


@dataclass
class Outcome:
    outputs: dict[Place, Output] = field(default_factory=dict)
    """With the arguments and bindings that the function only reads, since another version might write them."""
    error: Error | None = None
    steps: int = 0
    """How many the interpreter took."""


def call_function(function: Any, inputs: Inputs) -> list[Output]:
    """Leaves `inputs` as they are."""
    arrays = inputs.copy().arrays
    return outputs_of(function.signature, arrays, function(*arrays, constants=inputs.constants))


def run_function(function: Any, inputs: Inputs, calls: int = 1) -> Outcome:
    """Calls a function of any kind of program. More than one call shows what it keeps in globals."""
    signature, outcome = function.signature, Outcome()
    inputs = inputs.fitted_to(signature)
    ports: list[tuple[str, Any, Any]] = [("argument", i, port) for i, port in enumerate(signature.arguments)]
    ports += [("binding", binding.slot, binding) for binding in signature.bindings]
    for call in range(calls):
        try:
            outputs = iter(call_function(function, inputs))
        except Error as error:
            return Outcome(error=error)
        outcome.outputs |= {(call, "result", index): next(outputs) for index in range(len(signature.results))}
        for index, ((kind, key, port), array) in enumerate(zip(ports, inputs.arrays, strict=True)):
            label = f"{kind}[{index if kind == 'argument' else index - len(signature.arguments)}]"
            outcome.outputs[call, kind, key] = next(outputs) if port.is_written else Output(label, array, None)
    return outcome


def summary(error: Error) -> str:
    """An error in one line, without its place."""
    return error.diagnostics[0].message if isinstance(error, DiagnosticError) else str(error).partition("\n")[0]
