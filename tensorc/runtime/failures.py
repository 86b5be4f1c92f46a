"""Turns the status of a call that has failed into its error."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.backend.cpu import abi
from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import Error, error_at


def error_of(status: int, failures: Sequence[abi.Failure], signature: Signature, inputs: Sequence[Any]) -> Error:
    count, number = divmod(status, 1 << abi.FAILURE_BITS)
    failure = failures[number - 1]
    message = failure.message
    if failure.reports_bytes:
        is_exact = count < abi.MOST_REPORTED_BYTES
        message = message.format(bytes=f"{count} bytes" if is_exact else "a negative or vast number of bytes")
    for binding, memory in zip(signature.bindings, inputs[len(signature.arguments) :], strict=False):
        if binding.slot == failure.binding:
            message += f", but {binding} has {memory.nbytes}"
    return error_at(failure.location, message)
