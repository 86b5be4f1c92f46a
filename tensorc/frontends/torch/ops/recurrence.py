"""RNN, GRU and LSTM layers, as loops over a length that may be dynamic."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

LAYERS = {"lstm": 4, "gru": 3, "rnn_tanh": 1, "rnn_relu": 1}
"""How many gates each has."""


def _affine(weight: ar.Array, bias: ar.Array | None, x: ar.Array) -> ar.Array:
    product = ar.matmul(x, ar.transpose(weight, [1, 0]), ar.working_dtype(weight.dtype))
    return product if bias is None else product + bias.astype(product.dtype)


def _direction(
    kind: str, x: ar.Array, state: Sequence[ar.Array], weights: Sequence[ar.Array], has_biases: bool, is_reversed: bool
) -> tuple[ar.Array, list[ar.Array]]:
    """The weights are those of the input and of the state, their biases, and perhaps an LSTM's projection."""
    biases = weights[2:4] if has_biases else [None, None]
    sizes = [state[-1].shape[-1]] * LAYERS[kind]
    matrices = ar.split(weights[1], 0, sizes)
    offsets = [None] * len(sizes) if biases[1] is None else ar.split(biases[1], 0, sizes)

    def recurrent(hidden: ar.Array) -> list[ar.Array]:
        return [_affine(matrix, offset, hidden) for matrix, offset in zip(matrices, offsets, strict=True)]

    if kind == "lstm":
        cell = ar.lstm_cell(recurrent)
    elif kind == "gru":
        cell = ar.gru_cell(recurrent)
    else:
        cell = ar.plain_cell(recurrent, ar.tanh if kind == "rnn_tanh" else lambda e: ar.maximum(e, 0))

    def step(inputs: ar.Array, *before: ar.Array) -> list[ar.Array]:
        hidden, *memory = cell(inputs, *before)
        return [_affine(weights[-1], None, hidden) if len(weights) % 2 else hidden, *memory]

    start = [each.astype(ar.working_dtype(each.dtype)) for each in state]
    outputs, last = ar.recur(step, _affine(weights[0], biases[0], x), start, is_reversed=is_reversed)
    return outputs.astype(x.dtype), [each.astype(x.dtype) for each in last]


@imports(*(f"{name}.input" for name in LAYERS))
def _layers(
    call: Call,
    x: ar.Array,
    hx: ar.Array | Sequence[ar.Array],
    params: Sequence[ar.Array],
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batch_first: bool,
) -> list[ar.Array]:
    if dropout and train and num_layers > 1:
        return NotImplemented  # type: ignore[no-any-return]
    starts, directions = [hx] if isinstance(hx, ar.Array) else hx, 1 + bidirectional
    x, count = ar.move_axis(x, int(batch_first), 0), len(params) // (num_layers * directions)
    lasts: list[list[ar.Array]] = []
    for _ in range(num_layers):
        outputs = []
        for direction in range(directions):
            state, weights = [ar.pick(each, 0, len(lasts)) for each in starts], params[len(lasts) * count :][:count]
            output, last = _direction(call.name, x, state, weights, has_biases, direction == 1)
            outputs.append(output)
            lasts.append(last)
        x = ar.concatenate(outputs, -1)
    return [ar.move_axis(x, 0, int(batch_first)), *(ar.stack(each, 0) for each in zip(*lasts, strict=True))]


@imports("mkldnn_rnn_layer", ignoring="mode hidden_size num_layers bidirectional batch_first train batch_sizes")
def _one_lstm_direction(
    call: Call,
    x: ar.Array,
    weight0: ar.Array,
    weight1: ar.Array,
    weight2: ar.Array,
    weight3: ar.Array,
    hx_: ar.Array,
    cx_: ar.Array,
    reverse: bool,
    has_biases: bool,
) -> list[ar.Array]:
    """What an LSTM becomes under `torch.compile`. The ignored arguments describe the layers that it is one of."""
    weights = [weight0, weight1, weight2, weight3][: 4 if has_biases else 2]
    state = [ar.reshape(each, each.shape[-2:]) for each in (hx_, cx_)]
    outputs, last = _direction("lstm", x, state, weights, has_biases, reverse)
    return [outputs, *(ar.reshape(each, hx_.shape) for each in last), call.zeros(3)]
