"""Turns a model's main graph into a module. Of the types that the file declares, only the inputs' count."""

from __future__ import annotations

from collections.abc import Container, Sequence

from onnx import GraphProto, NodeProto, ValueInfoProto

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.choices import Choices, FixedSizes
from tensorc.frontends.onnx.files import ModelFile
from tensorc.frontends.onnx.graphs import Import
from tensorc.frontends.onnx.nodes import Value
from tensorc.frontends.onnx.plans import Planner, constants_of
from tensorc.frontends.onnx.protos import as_text
from tensorc.frontends.onnx.state import StateInput, matched_pairs
from tensorc.frontends.onnx.tensors import dtype_of
from tensorc.frontends.onnx.trail import Trail
from tensorc.ir.collector import collector_paused

_NO_NAMES = ("", "?", "None", "-1")
"""Some exporters call every unknown size the same, without meaning that they are equal."""


def import_model(file: ModelFile, choices: Choices) -> ModuleOp:
    if not (names := [output.name for output in file.proto.graph.output]):
        raise file.error("the graph has no outputs")
    with collector_paused():
        graph, outputs = _built(file, choices, names)
        if others := [name for name, value in outputs if not isinstance(value, ar.Array)]:
            raise file.error(f"the output '{others[0]}' is not a tensor, but only tensors can leave the graph")
        return ar.finish(graph, outputs, "onnx", file.location)


def import_all_values(file: ModelFile, sizes: FixedSizes) -> tuple[ModuleOp, dict[str, NodeProto]]:
    """A module that gives every tensor of the main graph, in the order of computing, and the node of each."""
    nodes = {name: node for node in Planner().of_graph(file.proto.graph).nodes for name in node.output if name}
    with collector_paused():
        graph, outputs = _built(file, Choices(sizes), list(nodes))
        tensors = [(name, value) for name, value in outputs if isinstance(value, ar.Array)]
        return ar.finish(graph, tensors, "onnx", file.location), nodes


def _built(file: ModelFile, choices: Choices, names: Sequence[str]) -> tuple[ar.Graph, list[tuple[str, Value]]]:
    """The graph, and those of the named values that don't become state."""
    graph = ar.Graph(file.location)
    trail = Trail(file, graph)
    with trail.explaining():
        inputs, texts = inputs_of(file.proto.graph), list(map(as_text, names))
        pairs = matched_pairs(choices.state, [as_text(value.name) for value in inputs], texts)
        arrays, state = _add_inputs(graph, inputs, choices.sizes, pairs)
        values = list(zip(texts, Import(file, graph, trail).build(arrays, names), strict=True))
        graph.location, by_name = file.location, dict(values)
        for name, output in pairs.items():
            state[name].store(output, by_name[output])
    kept = set(pairs.values())
    return graph, [(name, value) for name, value in values if name not in kept]


def inputs_of(graph: GraphProto) -> list[ValueInfoProto]:
    """One that has an initializer is a constant."""
    constants = constants_of(graph)
    return [value for value in graph.input if value.name not in constants]


def _add_inputs(
    graph: ar.Graph, inputs: Sequence[ValueInfoProto], sizes: FixedSizes, kept: Container[str]
) -> tuple[dict[str, ar.Array], dict[str, StateInput]]:
    arrays: dict[str, ar.Array] = {}
    state = {}
    known: dict[str, ar.Dim] = {}
    _require_known(sizes, inputs)
    # The state comes last, since it may take sizes from the others.
    for value in sorted(inputs, key=lambda value: as_text(value.name) in kept):
        name, type = as_text(value.name), value.type.tensor_type
        if value.name in arrays:
            raise ar.BuildError(f"two inputs have the name '{name}'")
        if not value.type.HasField("tensor_type"):
            raise ar.BuildError(f"the input '{name}' is not a tensor, but only tensors can enter the graph")
        if not type.HasField("shape"):
            raise ar.BuildError(f"the input '{name}' has no shape, but its rank must be known")
        try:
            shape = [_size(value, axis, sizes) for axis in range(len(type.shape.dim))]
            if name in kept:
                state[name] = StateInput(graph, name, dtype_of(type.elem_type), shape, known)
                arrays[value.name] = state[name].array
            else:
                arrays[value.name] = ar.add_input(graph, name, dtype_of(type.elem_type), shape)
                known = {label: ar.Scalar(graph, named[0]) for label, named in graph.named_sizes.items()}
        except ar.BuildError as error:
            raise ar.BuildError(f"in the input '{name}', {error}") from None
    return arrays, state


def _size_names(value: ValueInfoProto, axis: int) -> list[str]:
    """A dynamic size goes by its own name, and also by `input[axis]`. A static one has none."""
    size = value.type.tensor_type.shape.dim[axis]
    if size.HasField("dim_value") and size.dim_value >= 0:
        return []
    return [name for name in (as_text(size.dim_param), f"{as_text(value.name)}[{axis}]") if name]


def _require_known(sizes: FixedSizes, inputs: Sequence[ValueInfoProto]) -> None:
    axes = [_size_names(value, axis) for value in inputs for axis in range(len(value.type.tensor_type.shape.dim))]
    if unknown := [name for name in sizes if not any(name in names for names in axes)]:
        shown = ", ".join(dict.fromkeys(names[0] for names in axes if names))
        known = f"the dynamic ones are {shown}" if shown else "all sizes of its inputs are static"
        raise ar.BuildError(f"the model has no dynamic size '{unknown[0]}'; {known}")


def _size(value: ValueInfoProto, axis: int, sizes: FixedSizes) -> int | str | None:
    size, names = value.type.tensor_type.shape.dim[axis], _size_names(value, axis)
    if not names:
        return int(size.dim_value)
    fixed = [sizes[name] for name in names if name in sizes]
    if len(set(fixed)) > 1:
        raise ar.BuildError(f"the size '{names[0]}' is fixed as {fixed[0]}, but under its other name as {fixed[1]}")
    return fixed[0] if fixed else None if size.dim_param in _NO_NAMES else names[0]
