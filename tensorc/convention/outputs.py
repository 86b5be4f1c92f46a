"""All that a call gives back: its results, and then the memrefs and bindings that it writes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array, from_memory, to_memory
from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import printable
from tensorc.ir.types import Type


class Output(NamedTuple):
    label: str
    array: Array
    type: Type | None
    """None for a binding, which is plain memory."""
    name: str | None = None
    """A result's own, where it has one. The label is safe to print, and this isn't."""


def outputs_of(signature: Signature, inputs: Sequence[Any], returned: Any) -> list[Output]:
    results = zip([returned] if len(signature.results) == 1 else returned or (), signature.results, strict=True)
    names = dict(enumerate(signature.result_names))
    outputs = [
        Output(printable(names.get(index) or f"result[{index}]"), np.asarray(value), type, names.get(index))
        for index, (value, type) in enumerate(results)
    ]
    for index in signature.narrow_results:
        # The tools print, compare and save these as NumPy's own integers.
        output, type = outputs[index], signature.results[index]
        outputs[index] = output._replace(array=from_memory(to_memory(output.array, type), type))
    for index, parameter in enumerate(signature.arguments):
        if parameter.is_written:
            outputs.append(Output(f"argument[{index}]", inputs[index], parameter.type))
    for index, binding in enumerate(signature.bindings):
        if binding.is_written:
            outputs.append(Output(f"binding[{index}]", inputs[len(signature.arguments) + index], None))
    return outputs


def differing_elements(left: Array, right: Array) -> Array:
    """Where the bits of two arrays of one shape and element width differ. A NaN equals any other."""
    if left.dtype.kind == "c":
        return np.asarray(differing_elements(left.real, right.real) | differing_elements(left.imag, right.imag))
    bits = f"u{left.itemsize}"
    differs = np.asarray(left.view(bits) != right.view(bits))
    if left.dtype.kind in "biu" or not differs.any():
        return differs
    with np.errstate(all="ignore"):
        return np.asarray(differs & ~(np.isnan(left) & np.isnan(right)))
