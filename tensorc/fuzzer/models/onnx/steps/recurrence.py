"""RNN, GRU and LSTM."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.fuzzer.models.drafts import Shape, Tensor
from tensorc.fuzzer.models.numbers import I32, SMALL
from tensorc.fuzzer.models.onnx.writer import Writer, step

_GATES = {"RNN": 1, "GRU": 3, "LSTM": 4}
_ACTIVATIONS = {"Tanh": 0, "Sigmoid": 0, "Softsign": 0, "HardSigmoid": 2, "ScaledTanh": 2}
"""With the number of parameters. They are bounded, so that a state stays small."""
_UNBOUNDED = {"Relu": 0, "Softplus": 0, "LeakyRelu": 1, "Elu": 1, "Affine": 2}


@step("RNN GRU LSTM", weight=4)
def _recurrent(m: Writer) -> list[Tensor]:
    dtype, direction = m.pick(m.dtypes()), m.pick((None, "forward", "reverse", "bidirectional"))
    length, batch, depth, hidden = np.minimum(m.size(1), 8), m.size(1), m.size(1), m.between(1, 4)
    count, width, is_lstm = 1 + (direction == "bidirectional"), _GATES[m.op] * hidden, m.op == "LSTM"
    layout = m.maybe(1, 0.25) if m.has("layout") else None
    state = [batch, count, hidden] if layout else [count, batch, hidden]

    def optional(shape: Shape, chance: float = 0.5) -> Tensor | None:
        return m.operand(dtype, shape, SMALL, constant=0.6) if m.chance(chance) else None

    operands = [m.operand(dtype, [batch, length, depth] if layout else [length, batch, depth], SMALL, constant=0.05)]
    operands += [m.operand(dtype, [count, width, size], SMALL, constant=0.7) for size in (depth, hidden)]
    lengths = m.indices(I32, [batch], 1 - m.has_empties, length) if m.chance(0.3) else None
    others = [optional([count, 2 * width], 0.7), lengths, optional(state)]
    others += [optional(state), optional([count, 3 * hidden], 0.3)] if is_lstm else []
    options: dict[str, Any] = {"hidden_size": hidden, "direction": direction, "layout": layout}
    options |= {"clip": m.maybe(0.5, 0.2), "input_forget": m.maybe(1, 0.2), "linear_before_reset": m.flag()}
    if m.chance(0.3):
        known = _ACTIVATIONS | (_UNBOUNDED if np.all(length <= 3) else {})
        names = [m.pick(list(known)) for _ in range(count * {"RNN": 1, "GRU": 2, "LSTM": 3}[m.op])]
        for at, parameter in enumerate(("activation_alpha", "activation_beta")):
            options[parameter] = [m.pick((0.25, 0.5, 0.75)) for name in names if known[name] > at] or None
        options["activations"] = names
    return m.several(m.op, [True, m.chance(0.7), is_lstm and m.chance(0.7)], *operands, *others, **options)
