"""Recurrent layers. The caller multiplies all steps' inputs by their weights at once, and a loop does the rest.

A step's arrays are batch and features. The gates of its inputs lie side by side along the features. The state has a
product for each gate, so that one task computes all gates of some features, and the step is one parallel loop.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.frontends.arrays.arrays import Array, elementwise, elementwise_several
from tensorc.frontends.arrays.control import for_loop
from tensorc.frontends.arrays.creation import undefined
from tensorc.frontends.arrays.dtypes import I64
from tensorc.frontends.arrays.functions import sigmoid, tanh, where
from tensorc.frontends.arrays.reshaping import along, squeeze, unsqueeze, with_shape
from tensorc.frontends.arrays.scalars import Scalar
from tensorc.frontends.arrays.sizes import Dim, require
from tensorc.frontends.arrays.slicing import Run, part, split, updated

Activation = Callable[[Scalar], Scalar]
Products = Callable[[Array], Sequence[Array]]
"""Multiplies the hidden state by the recurrent weights of each gate, and may add their biases."""
Cell = Callable[..., Sequence[Array]]
"""`cell(inputs, *state)` gives the next state, whose first array is the step's output."""


def recur(
    cell: Cell, inputs: Array, state: Sequence[Array], *, is_reversed: bool = False, lengths: Array | None = None
) -> tuple[Array, list[Array]]:
    """Runs along the first axis of `inputs`. Gives the outputs in the order of the inputs, and the last state.

    Beyond its entry in `lengths`, a sequence of the batch keeps its state and has zeros for its outputs.
    """
    graph, steps, hidden = inputs.graph, inputs.shape[0], state[0]
    ends = None if lengths is None else along(checked_lengths(lengths, inputs.shape[1], steps), 0, 2)

    def step(trip: Scalar, outputs: Array, *before: Array) -> list[Array]:
        time = steps - 1 - trip if is_reversed else trip
        now = {0: Run(time, 1)}
        after = list(cell(squeeze(part(inputs, now), 0), *before))
        output = after[0]
        if ends is not None:
            output = elementwise(lambda end, new: where(time < end, new, 0), ends, output)
            after = [
                elementwise(lambda end, new, old: where(time < end, new, old), ends, *pair)
                for pair in zip(after, before, strict=True)
            ]
        return [updated(outputs, now, unsqueeze(output, 0)), *after]

    outputs, *last = for_loop(graph, 0, steps, [undefined(graph, [steps, *hidden.shape], hidden.dtype), *state], step)
    return outputs, last


def checked_lengths(lengths: Array, batch: Dim, most: Dim) -> Array:
    """The length of each sequence of a padded batch, as `I64`."""

    def checked(length: Scalar) -> Scalar:
        require((length >= 0) & (length <= most), "the length of a sequence is negative, or beyond the padded length")
        return length

    return elementwise(checked, with_shape(lengths, [batch], "the batch and the number of lengths").astype(I64))


def _gates(x: Array, hidden: Array, count: int) -> list[Array]:
    return split(x, -1, [hidden.shape[-1]] * count)


def plain_cell(products: Products, activation: Activation = tanh) -> Cell:
    return lambda inputs, hidden: [elementwise(lambda a, b: activation(a + b), inputs, *products(hidden))]


def gru_cell(
    products: Products,
    *,
    order: str = "rzn",
    gate: Activation = sigmoid,
    candidate: Activation = tanh,
    after_reset: Products | None = None,
) -> Cell:
    """`order` is that of the reset gate r, the update gate z and the new value n, which is last.

    The reset gate scales the product for n. With `after_reset`, it scales the state instead, of which that then gives
    the product for n, and `products` gives just those for the two gates.
    """

    def cell(inputs: Array, hidden: Array) -> list[Array]:
        own = dict(zip(order, _gates(inputs, hidden, 3), strict=True))
        past = dict(zip(order, products(hidden), strict=False))
        reset = elementwise(lambda a, b, x: gate(a + b) * x, own["r"], past["r"], past.get("n", hidden))

        def blend(z: Scalar, past_z: Scalar, n: Scalar, past_n: Scalar, old: Scalar) -> Scalar:
            update = gate(z + past_z)
            return (1 - update) * candidate(n + past_n) + update * old

        recurrent = reset if after_reset is None else after_reset(reset)[0]
        return [elementwise(blend, own["z"], past["z"], own["n"], recurrent, hidden)]

    return cell


def lstm_cell(
    products: Products,
    *,
    order: str = "ifgo",
    gate: Activation = sigmoid,
    candidate: Activation = tanh,
    output: Activation = tanh,
    peepholes: Sequence[Array] = (),
    couples_gates: bool = False,
) -> Cell:
    """`order` is that of the input gate i, the forget gate f, the new value g and the output gate o.

    The state is the hidden one and the memory. `peepholes` weigh the memory for i, f and o. Coupled, f is 1 - i.
    """

    def update(memory: Scalar, *terms: Scalar) -> tuple[Scalar, Scalar]:
        sums, peeks = dict(zip(order, terms, strict=False)), dict(zip("ifo", terms[4:], strict=False))

        def opening(name: str, seen: Scalar) -> Scalar:
            return gate(sums[name] + peeks[name] * seen if peeks else sums[name])

        admitted = opening("i", memory)
        memory = (1 - admitted if couples_gates else opening("f", memory)) * memory + admitted * candidate(sums["g"])
        return opening("o", memory) * output(memory), memory

    def cell(inputs: Array, hidden: Array, memory: Array) -> list[Array]:
        sums = [own + past for own, past in zip(_gates(inputs, memory, 4), products(hidden), strict=True)]
        return elementwise_several(update, memory, *sums, *peepholes)

    return cell
