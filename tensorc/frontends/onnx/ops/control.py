"""Branches, loops, scans and optional values."""

from __future__ import annotations

from collections.abc import Sequence

from onnx import GraphProto, ValueInfoProto

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node, Value
from tensorc.frontends.onnx.registry import imports
from tensorc.frontends.onnx.values.flow import Trip, branch, loop
from tensorc.frontends.onnx.values.optionals import Optional

_AMBIGUOUS_EXIT = (
    "the body's condition is false, but the loop has no condition input, so ONNX says to go on and ONNX Runtime stops; "
    "to stop, give it an input that is true"
)


@imports("Identity")
def _identity(node: Node) -> Value:
    return node.value(0)


@imports("Optional")
def _optional(node: Node) -> Optional:
    # An element that is absent has no use for a type, and one that is present has its own.
    node.ignore("type")
    return Optional.of(node.value(0))


@imports("OptionalHasElement")
def _has_element(node: Node) -> ar.Array:
    return ar.from_scalars(node.graph, [Optional.of(node.value(0)).is_present], ar.BOOL, [])


@imports("OptionalGetElement")
def _get_element(node: Node) -> Value:
    optional = Optional.of(node.value(0))
    ar.require(optional.is_present, "the optional is empty")
    return optional.element


def _tensor(value: Value, what: str) -> ar.Array:
    if not isinstance(value, ar.Array):
        raise ar.BuildError(f"{what} must be a tensor, but is {value}")
    return value


def _condition(value: Value) -> ar.Scalar:
    if _tensor(value, "the condition").dtype is not ar.BOOL:
        raise ar.BuildError(f"the condition must be a bool, but is {value}")
    return ar.condition_of(value)


def _require_outputs(node: Node, name: str, graph: GraphProto, extra: int = 0) -> None:
    if len(graph.output) != (needed := len(node.output_names) + extra):
        raise ar.BuildError(f"the {name} has {len(graph.output)} outputs, but the node needs {needed}")


@imports("If")
def _if(node: Node) -> list[Value]:
    then, otherwise = node.subgraph("then_branch"), node.subgraph("else_branch")
    _require_outputs(node, "then_branch", then)
    _require_outputs(node, "else_branch", otherwise)
    call = node.scope.call
    return branch(node.graph, _condition(node.input(0)), lambda: call(then, []), lambda: call(otherwise, []))


@imports("Loop")
def _loop(node: Node) -> list[Value]:
    body, most, first = node.subgraph("body"), node.optional(0), node.optional(1)
    carried = [node.value(position) for position in range(2, node.input_count)]
    if any(value is None for value in carried):
        raise ar.BuildError("the initial value of a carried one is missing")
    if len(body.input) < 2 or len(body.output) < max(len(carried), len(node.output_names)) + 1:
        raise ar.BuildError(f"the body has {len(body.input)} inputs and {len(body.output)} outputs, which are too few")
    most_trips = None if most is None else ar.as_dim(most.item())

    def trip(index: ar.Scalar, values: list[Value]) -> Trip:
        leading = [_single(node, index, ar.I64, body.input[0]), _single(node, True, ar.BOOL, body.input[1])]
        condition, *results = node.scope.call(body, [*leading, *values])
        scanned = [_tensor(value, "a scan output") for value in results[len(carried) :]]
        if first is not None or most_trips is None:
            return Trip(results[: len(carried)], scanned, _condition(condition))
        ar.require(_condition(condition) | (index + 1 >= most_trips), _AMBIGUOUS_EXIT)
        return Trip(results[: len(carried)], scanned)

    starts = True if first is None else _condition(first)
    return loop(node.graph, most_trips, carried, trip, starts)


def _single(node: Node, number: ar.Scalar | bool, dtype: ar.DType, port: ValueInfoProto) -> ar.Array:
    """Exporters declare a body's counter and condition as scalars or as vectors of one, and use them so."""
    return ar.from_scalars(node.graph, [number], dtype, [1] * min(len(port.type.tensor_type.shape.dim), 1))


@imports("Scan")
def _scan(node: Node) -> list[ar.Array]:
    body, count = node.subgraph("body"), node.integer("num_scan_inputs")
    operands = [node.input(position) for position in range(node.version < 9, node.input_count)]
    if not 0 < count <= len(operands):
        raise ar.BuildError(f"num_scan_inputs is {count}, but there are {len(operands)} inputs")
    states, inputs = operands[:-count], operands[-count:]
    if len(body.output) < max(len(states), len(node.output_names)):
        raise ar.BuildError(f"the body has {len(body.output)} outputs, which are too few")
    if node.version < 9:
        return _batched_scan(node, body, states, inputs)
    inputs = [ar.move_axis(x, axis, 0) for x, axis in zip(inputs, _each(node, "scan_input_axes", count), strict=True)]
    results = _scanned(node, body, states, inputs, _directions(node, "scan_input_directions", count))
    stacks = results[len(states) :]
    axes, reverses = (
        _each(node, "scan_output_axes", len(stacks)),
        _directions(node, "scan_output_directions", len(stacks)),
    )
    return results[: len(states)] + [
        ar.move_axis(ar.flip(stack, 0) if is_reversed else stack, 0, axis)
        for stack, axis, is_reversed in zip(stacks, axes, reverses, strict=True)
    ]


def _each(node: Node, name: str, count: int) -> list[int]:
    numbers: list[int] = node.ints(name, [0] * count)
    if len(numbers) != count:
        raise ar.BuildError(f"the attribute '{name}' has {len(numbers)} numbers, but must have {count}")
    return numbers


def _directions(node: Node, name: str, count: int) -> list[int]:
    if not set(directions := _each(node, name, count)) <= {0, 1}:
        raise ar.BuildError(f"the attribute '{name}' is {directions}, but each must be 0 or 1")
    return directions


def _common_size(arrays: Sequence[ar.Array], axis: int, what: str) -> ar.Dim:
    size, *others = (x.shape[ar.axis_of(axis, x.rank)] for x in arrays)
    for other in others:
        size = ar.same_size(size, other, what)
    return size


def _row(x: ar.Array, index: ar.Dim) -> ar.Array:
    """A loop that has no trips is built all the same, for the shapes of what it scans."""
    if isinstance(x.shape[0], int) and x.shape[0] == 0:
        return ar.undefined(x.graph, x.shape[1:], x.dtype)
    return ar.squeeze(ar.part(x, {0: ar.Run(index, 1)}), 0)


def _scanned(
    node: Node, body: GraphProto, states: Sequence[ar.Array], inputs: Sequence[ar.Array], reverses: Sequence[int]
) -> list[ar.Array]:
    """Goes along the first axis of the inputs."""
    length = _common_size(inputs, 0, "the lengths of the scan inputs")

    def trip(index: ar.Scalar, values: list[Value]) -> Trip:
        rows = [_row(x, length - 1 - index if back else index) for x, back in zip(inputs, reverses, strict=True)]
        results = [_tensor(value, "an output of the body") for value in node.scope.call(body, [*values, *rows])]
        return Trip(results[: len(states)], results[len(states) :])

    return loop(node.graph, length, states, trip)


def _batched_scan(
    node: Node, body: GraphProto, states: Sequence[ar.Array], inputs: Sequence[ar.Array]
) -> list[ar.Array]:
    """In opset 8 all operands have a batch axis first, and each sequence may end early. Its outputs are padded."""
    lengths, reverses = node.optional(0), _directions(node, "directions", len(inputs))
    batch = _common_size([*states, *inputs, *([] if lengths is None else [lengths])], 0, "the batch sizes")
    longest = _common_size(inputs, 1, "the lengths of the scan inputs")

    def one(index: ar.Scalar, _: list[Value]) -> Trip:
        length = longest if lengths is None else ar.checked_size(_row(lengths, index).item(), "a sequence's length")
        ar.require(length <= longest, "a sequence's length exceeds the scan inputs")
        cut = [ar.part(_row(x, index), {0: ar.Run(0, length)}) for x in inputs]
        results = _scanned(node, body, [_row(x, index) for x in states], cut, reverses)
        padded = [ar.pad(x, [(0, longest - length), *[(0, 0)] * (x.rank - 1)]) for x in results[len(states) :]]
        return Trip([], [*results[: len(states)], *padded])

    return loop(node.graph, batch, [], one)
