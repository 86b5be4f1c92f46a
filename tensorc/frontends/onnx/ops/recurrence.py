"""RNN, GRU and LSTM."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.activations import ACTIVATIONS
from tensorc.frontends.onnx.ops.integer_products import product_to_floats
from tensorc.frontends.onnx.ops.quantization import quantize_dynamically
from tensorc.frontends.onnx.registry import MICROSOFT, imports

_ACTIVATIONS: dict[str, tuple[Callable[..., ar.Scalar], tuple[float | None, ...]]] = {
    **{name: (ACTIVATIONS[name][0], ()) for name in ("Relu", "Sigmoid", "Softsign", "Softplus")},
    "Tanh": (ar.tanh, ()),
    "Affine": (lambda x, alpha, beta: x * alpha + beta, (1.0, 0.0)),
    "ScaledTanh": (lambda x, alpha, beta: ar.tanh(x * beta) * alpha, (None, None)),
    "HardSigmoid": (ACTIVATIONS["HardSigmoid"][0], (0.2, 0.5)),
    "LeakyRelu": (ACTIVATIONS["LeakyRelu"][0], (0.01,)),
    "ThresholdedRelu": (lambda x, alpha: ar.where(x >= alpha, x, 0), (1.0,)),
    "Elu": (ACTIVATIONS["Elu"][0], (1.0,)),
}
"""Each formula, and the defaults of its alpha and beta."""
_DIRECTIONS = {"forward": [False], "reverse": [True], "bidirectional": [False, True]}

Multiply = Callable[[int, ar.Array], ar.Array]
"""Gives the product of an array and the weights of one direction."""


@dataclass(frozen=True)
class _Layer:
    """What the three ops have in common. The arrays have the working dtype, and the steps come first in `x`."""

    node: Node
    x: ar.Array
    reversals: list[bool]
    """For each direction, whether it runs backwards."""
    is_batch_first: bool
    hidden: ar.Dim
    width: ar.Dim
    """The features of all gates together."""

    def weights(self, position: int, *shape: ar.Dim) -> ar.Array:
        what = f"the sizes that input {position} needs and those that it has"
        return ar.with_shape(self.node.input(position), [len(self.reversals), *shape], what)

    def vectors(self, position: int, direction: int, sizes: Sequence[ar.Dim]) -> list[ar.Array]:
        """The parts of the biases or the peepholes, if they are given."""
        if self.node.optional(position) is None:
            return []
        return ar.split(ar.pick(self.weights(position, sum(sizes)), 0, direction).astype(self.x.dtype), 0, sizes)

    def multiply(self, position: int, depth: ar.Dim, rows: ar.Run | None = None) -> Multiply:
        weights = ar.part(self.weights(position, self.width, depth), {} if rows is None else {1: rows})
        matrices = [ar.transpose(ar.pick(weights, 0, each), [1, 0]) for each in range(len(self.reversals))]
        return lambda direction, x: ar.matmul(x, matrices[direction], x.dtype)

    def by_state(self, direction: int, gates: range, biases: Sequence[ar.Array] = ()) -> ar.Products:
        """The products of the state for some of the gates, each with its bias if those are given."""
        each = [self.multiply(2, self.hidden, ar.Run(gate * self.hidden, self.hidden)) for gate in gates]

        def products(state: ar.Array) -> list[ar.Array]:
            found = [multiply(direction, state) for multiply in each]
            return [x + bias for x, bias in zip(found, biases, strict=True)] if biases else found

        return products

    def with_biases(self, multiply: Multiply, direction: int) -> ar.Array:
        """The product of all steps' inputs, plus the biases of both products."""
        product, biases = multiply(direction, self.x), self.vectors(3, direction, [self.width] * 2)
        return product + (biases[0] + biases[1]) if biases else product

    def clipped(self, activation: ar.Activation) -> ar.Activation:
        limit = self.node.number("clip", None)
        if limit is not None and not limit >= 0:
            raise ar.BuildError(f"the attribute 'clip' is {limit}, but must not be negative")
        return activation if limit is None else lambda x: activation(ar.clip(x, -limit, limit))

    def run(self, count: int, direction_of: Callable[[int], tuple[ar.Cell, ar.Array]]) -> list[ar.Array]:
        """The node's outputs, from each direction's cell and inputs. The state is `count` arrays."""
        lengths, starts = self.node.optional(4), [self._start(5 + each) for each in range(count)]
        runs = [
            ar.recur(*direction_of(at), [ar.pick(x, 0, at) for x in starts], is_reversed=is_reversed, lengths=lengths)
            for at, is_reversed in enumerate(self.reversals)
        ]
        outputs = ar.stack([each for each, _ in runs], 1)
        state = [ar.stack(each, 0) for each in zip(*(last for _, last in runs), strict=True)]
        if lengths is not None:
            # As in ONNX Runtime, an empty sequence has no last output, whatever its initial state.
            state = [ar.where(ar.along(lengths, 1, 3) > 0, x, 0) for x in state]
        results = [ar.move_axis(x, -2, 0) if self.is_batch_first else x for x in (outputs, *state)]
        return [x.astype(self.node.input(0).dtype) for x in results]

    def _start(self, position: int) -> ar.Array:
        shape, given = [len(self.reversals), self.x.shape[1], self.hidden], self.node.optional(position)
        if given is None:
            return ar.full(self.x.graph, shape, 0, self.x.dtype)
        given = ar.move_axis(given, 0, 1) if self.is_batch_first else given
        return ar.with_shape(given, shape, "the sizes that an initial state needs and those that it has").astype(
            self.x.dtype
        )


def _layer(node: Node, gates: int, hidden_axis: int = 2) -> _Layer:
    x, _, recurrent = node.inputs(3)
    if x.rank != 3 or recurrent.rank != 3 or not ar.is_float(x.dtype):
        raise ar.BuildError(f"the input {x} must hold floats, and both it and the weights {recurrent} need rank 3")
    if (layout := node.integer("layout", 0)) not in (0, 1):
        raise ar.BuildError(f"the attribute 'layout' is {layout}, but must be 0 or 1")
    # Before opset 7 this says whether the first output is there, which the node's outputs say too.
    node.ignore("output_sequence")
    hidden = recurrent.shape[hidden_axis]
    hidden = ar.same_size(node.integer("hidden_size", hidden), hidden, "'hidden_size' and that of the weights")
    reversals = _DIRECTIONS[node.choice("direction", _DIRECTIONS, "forward")]
    x = ar.move_axis(x, layout, 0).astype(ar.working_dtype(x.dtype))
    return _Layer(node, x, reversals, bool(layout), hidden, gates * hidden)


def _activations(layer: _Layer, *defaults: str) -> list[list[ar.Activation]]:
    """Those of each direction. Each takes the next alpha and beta, if its formula has them."""
    node, count = layer.node, len(defaults) * len(layer.reversals)
    names = node.texts("activations", list(defaults) * len(layer.reversals))
    # The default of RNN's schema has two, whatever the direction.
    if len(names) != count and not (node.op == "RNN" and len(names) == 2):
        raise ar.BuildError(f"the attribute 'activations' has {len(names)} names, but must have {count}")
    numbers: list[Iterator[float]] = [iter(node.numbers(f"activation_{name}", [])) for name in ("alpha", "beta")]
    known = {name.lower(): entry for name, entry in _ACTIVATIONS.items()}

    def bound(name: str) -> ar.Activation:
        if name.lower() not in known:
            raise ar.BuildError(f"an activation is '{name}', but must be one of {', '.join(_ACTIVATIONS)}")
        formula, fallbacks = known[name.lower()]
        parameters = list(map(next, numbers, fallbacks))
        if None in parameters:
            raise ar.BuildError(f"the activation '{name}' needs an alpha and a beta")
        return lambda x: formula(x, *parameters)

    functions = [bound(name) for name in names]
    return [functions[start : start + len(defaults)] for start in range(0, count, len(defaults))]


@imports("RNN")
def _rnn(node: Node) -> list[ar.Array]:
    layer = _layer(node, 1)
    activations = _activations(layer, "Tanh")
    by_input = layer.multiply(1, layer.x.shape[2])

    def direction(at: int) -> tuple[ar.Cell, ar.Array]:
        cell = ar.plain_cell(layer.by_state(at, range(1)), layer.clipped(*activations[at]))
        return cell, layer.with_biases(by_input, at)

    return layer.run(1, direction)


@imports("GRU")
def _gru(node: Node) -> list[ar.Array]:
    layer = _layer(node, 3)
    activations, hidden = _activations(layer, "Sigmoid", "Tanh"), layer.hidden
    by_input, is_reset_last = layer.multiply(1, layer.x.shape[2]), node.flag("linear_before_reset", 0)

    def direction(at: int) -> tuple[ar.Cell, ar.Array]:
        gate, candidate = map(layer.clipped, activations[at])
        cell = partial(ar.gru_cell, order="zrn", gate=gate, candidate=candidate)
        if not is_reset_last:
            for_gates, for_candidate = layer.by_state(at, range(2)), layer.by_state(at, range(2, 3))
            return cell(for_gates, after_reset=for_candidate), layer.with_biases(by_input, at)
        inputs, biases = by_input(at, layer.x), layer.vectors(3, at, [layer.width, *[hidden] * 3])
        return cell(layer.by_state(at, range(3), biases[1:])), inputs + biases[0] if biases else inputs

    return layer.run(1, direction)


def _lstm_by(layer: _Layer, by_input: Multiply, by_state: Callable[[int], ar.Products]) -> list[ar.Array]:
    activations = _activations(layer, "Sigmoid", "Tanh", "Tanh")

    def direction(at: int) -> tuple[ar.Cell, ar.Array]:
        (gate, candidate, output), peepholes = activations[at], layer.vectors(7, at, [layer.hidden] * 3)
        cell = ar.lstm_cell(
            by_state(at),
            order="iofg",
            gate=layer.clipped(gate),
            candidate=layer.clipped(candidate),
            output=output,
            peepholes=peepholes[::2] + peepholes[1::2],
            couples_gates=layer.node.flag("input_forget", 0),
        )
        return cell, layer.with_biases(by_input, at)

    return layer.run(2, direction)


@imports("LSTM")
def _lstm(node: Node) -> list[ar.Array]:
    layer = _layer(node, 4)
    return _lstm_by(layer, layer.multiply(1, layer.x.shape[2]), lambda at: layer.by_state(at, range(4)))


@imports("DynamicQuantizeLSTM", domain=MICROSOFT)
def _dynamic_quantize_lstm(node: Node) -> list[ar.Array]:
    """The weights are bytes, and transposed. The input is quantized as a whole, and the hidden state at each step."""
    layer = _layer(node, 4, hidden_axis=1)

    def multiply(position: int, depth: ar.Dim, first_parameter: int) -> Multiply:
        def parameter(position: int) -> ar.Array:
            return layer.weights(position, *[layer.width] * (node.input(position).rank > 1))

        arrays = layer.weights(position, depth, layer.width), parameter(first_parameter), parameter(first_parameter + 1)
        by_direction = [[ar.pick(each, 0, at) for each in arrays] for at in range(len(layer.reversals))]

        def product(direction: int, x: ar.Array) -> ar.Array:
            (weights, scale, zero_point), (levels, own_scale, own_point) = (
                by_direction[direction],
                quantize_dynamically(x),
            )
            return product_to_floats(levels, own_point, weights, zero_point, own_scale * scale, None)

        return product

    by_input, by_state = multiply(1, layer.x.shape[2], 8), multiply(2, layer.hidden, 10)
    return _lstm_by(layer, by_input, lambda at: lambda state: ar.split(by_state(at, state), -1, [layer.hidden] * 4))
