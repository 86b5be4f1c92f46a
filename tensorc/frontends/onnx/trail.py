"""The nodes that are being built, one inside another. Errors name them, and ops get their locations from them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from onnx import NodeProto

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.files import ModelFile
from tensorc.frontends.onnx.functions import DEEPEST
from tensorc.frontends.onnx.protos import name_of, op_of
from tensorc.ir.attributes import spell_string
from tensorc.ir.diagnostics import Error, Location, error_at


class _Step(NamedTuple):
    node: NodeProto
    opset: int | None
    within: str
    """What this node is part of, as seen from the one before it: "the body", "the function"."""
    location: Location | None
    """None for a node of ONNX's definition of an op."""

    def __str__(self) -> str:
        return describe_node(self.node, self.opset)


def describe_node(node: NodeProto, opset: int | None) -> str:
    return f"the node '{name_of(node)}' ({_versioned_op(node, opset)})"


def _versioned_op(node: NodeProto, opset: int | None) -> str:
    return op_of(node) if opset is None else f"{op_of(node)}, opset {opset}"


class Trail:
    def __init__(self, file: ModelFile, graph: ar.Graph) -> None:
        self._file, self._graph = file, graph
        self._steps: list[_Step] = []
        self._failure: tuple[Exception, list[_Step]] | None = None

    @property
    def path(self) -> tuple[int, ...]:
        return tuple(id(step.node) for step in self._steps)

    @contextmanager
    def at(self, node: NodeProto, opset: int | None, within: str) -> Iterator[None]:
        """An error passes through as it is, since a branch that can never succeed is no fault of the model."""
        step, outer = _Step(node, opset, within, self._file.location_of(node)), self._graph.location
        self._steps.append(step)
        try:
            if len(self._steps) > DEEPEST:
                raise ar.BuildError(f"subgraphs and functions are nested more than {DEEPEST} deep")
            if step.location:
                origin = f"{spell_string(name_of(node))}({spell_string(_versioned_op(node, opset))})"
                origin = f"callsite({origin} at {outer.origin})" if outer.origin else origin
                self._graph.location = Location(step.location.source, step.location.offset, origin)
            yield
        except Exception as error:
            if self._failure is None or self._failure[0] is not error:
                self._failure = error, self._steps[:]
            raise
        finally:
            self._steps.pop()
            self._graph.location = outer

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Gives whatever goes wrong in here the nodes at which it did."""
        try:
            yield
        except Exception as error:
            steps = self._failure[1] if self._failure and self._failure[0] is error else []
            if isinstance(error, Error):
                raise (_explained(error, steps) if steps else self._file.error(str(error))) from None
            for step in reversed(steps):
                error.add_note(f"while importing {step}")
            raise


def _explained(error: Error, steps: list[_Step]) -> Error:
    """The error is at the last node that the file has."""
    last, location = next((at, step.location) for at, step in reversed(list(enumerate(steps))) if step.location)
    inside = "".join(f"in ONNX's definition of it, {step}: " for step in steps[last + 1 :])
    explained = error_at(location, f"can't import {steps[last]}: {inside}{error}")
    for at in reversed(range(last)):
        if place := steps[at].location:
            explained.note(place, f"in {steps[at + 1].within} of {steps[at]}")
    return explained
