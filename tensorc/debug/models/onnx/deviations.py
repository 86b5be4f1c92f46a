"""Where a judge departs from ONNX's specification. There only the other one counts.

Each entry was found as a disagreement, and settled by reading the op's definition. They hold for onnx 1.24 and ONNX
Runtime 1.32.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.debug.models.numbers import F64
from tensorc.debug.models.onnx.judges import REFERENCE, RUNTIME, Question
from tensorc.debug.models.onnx.text import MICROSOFT, Node


class _Use(NamedTuple):
    """A node in one call."""

    node: Node
    opset: int
    values: Mapping[str, Array]

    def __call__(self, attribute: str, default: Any = None) -> Any:
        return self.node.attributes.get(attribute, default)

    def has(self, position: int) -> bool:
        return any(self.node.inputs[position : position + 1])

    def x(self, position: int = 0) -> Array:
        return self.values[self.node.inputs[position]]

    @property
    def is_same(self) -> bool:
        return bool(self("auto_pad", "").startswith("SAME"))

    @property
    def is_dilated(self) -> bool:
        return bool(max(self("dilations", [1])) > 1)

    @property
    def has_nan(self) -> bool:
        return any(np.isnan(self.values[name].astype(F64)).any() for name in self.node.inputs if name)


def _backward_slices(use: _Use) -> list[tuple[int, int, int]]:
    """The size, the start and the end of each."""
    if not use.has(4):
        return []
    axes = use.x(3) if use.has(3) else range(len(use.x(1)))
    rows = zip(axes, use.x(1), use.x(2), use.x(4), strict=True)
    return [(use.x().shape[axis], int(start), int(end)) for axis, start, end, step in rows if step < 0]


def _strides_past_taps(use: _Use, by: int = 0) -> bool:
    count = use.x().ndim - 2
    taps = use("kernel_shape") or use.x(1).shape[2:]
    rows = zip(taps, use("strides", [1] * count), use("dilations", [1] * count), strict=True)
    return any(stride > (size - 1) * dilation + 1 + by for size, stride, dilation in rows)


def _always(_: _Use) -> bool:
    return True


_POOLS, _RECURRENT = "MaxPool AveragePool LpPool ms.QLinearAveragePool", "RNN GRU LSTM"

_OF_REFERENCE: Sequence[tuple[str, str, Callable[[_Use], object]]] = [
    ("Optional", "wraps the element in a list, which it never unwraps", _always),
    (
        "Loop",
        "joins scan outputs, and doesn't stack them",
        lambda use: len(use.node.outputs) > len(use.node.inputs) - 2,
    ),
    ("Loop", "makes no trip without a condition", lambda use: not use.has(1)),
    ("SequenceInsert", "inserts at the start for the position after the last", lambda use: use.has(2) and use.x(2) > 0),
    ("Slice", "gives nothing backwards from before the axis", lambda u: any(s < -n for n, s, _ in _backward_slices(u))),
    ("Unsqueeze", "adds axes one by one before opset 13", lambda use: len(use("axes", [])) > 1),
    ("OneHot", "doesn't truncate indices", lambda use: (use.x().astype(F64) % 1).any()),
    ("Softmax LogSoftmax Hardmax", "takes one axis before opset 13 too", lambda use: use.opset < 13),
    ("LogSoftmax", "skips a NaN or an infinity in a row", lambda use: not np.isfinite(use.x().astype(F64)).all()),
    ("BatchNormalization", "trains before opset 14", lambda use: use.opset < 14),
    ("ConvTranspose", "mixes up the groups' filters and biases", lambda use: use("group", 1) > 1),
    ("ConvTranspose", "ignores output_shape for the pads", lambda use: use("output_shape") and not use.is_same),
    ("QLinearConv", "takes scales for each filter only with two axes", lambda u: u.x(4).ndim and u.x().ndim != 4),
    ("MaxPool", "pads wrongly with unit strides", lambda u: max(u("strides", [1])) == 1 and not u.is_dilated),
    ("MaxPool", "miscounts the windows for SAME_LOWER", lambda use: use("auto_pad") == "SAME_LOWER"),
    ("MaxPool", "crops the start for a padding of -1", lambda use: use.is_same and _strides_past_taps(use)),
    ("MatMul", "may take NaN times 0 for 0", lambda use: not all(np.isfinite(use.x(at)).all() for at in (0, 1))),
    ("LpPool", "scales a window that reaches past the padding", lambda use: use("ceil_mode")),
    ("RoiAlign", "shifts by half a pixel before opset 16 too", lambda use: use.opset < 16),
    (_RECURRENT, "ignores sequence_lens", lambda use: use.has(4)),
    (
        _RECURRENT,
        "ignores clip, input_forget and activations",
        lambda u: u("clip") or u("input_forget") or u("activations"),
    ),
    ("Attention", "caps the scores that mode 0 shows", lambda u: u("softcap") and not u("qk_matmul_output_mode")),
]

_OF_RUNTIME: Sequence[tuple[str, str, Callable[[_Use], object]]] = [
    (
        "Slice",
        "goes backwards to the start for the largest end",
        lambda use: any(end in (2**31 - 1, 2**63 - 1) for _, _, end in _backward_slices(use)),
    ),
    ("ReduceMin ReduceMax", "may skip a NaN", lambda use: use.has_nan),
    ("QLinearMatMul", "leaves a sum of no terms undefined", lambda use: not use.x().shape[-1]),
    (_POOLS, "ignores dilations for auto_pad", lambda use: use.is_same and use.is_dilated),
    (_POOLS, "rounds up for VALID too", lambda use: use("auto_pad") == "VALID" and use("ceil_mode")),
    (_POOLS, "crops unevenly for SAME_LOWER", lambda u: u("auto_pad") == "SAME_LOWER" and _strides_past_taps(u, 1)),
    ("ConvTranspose", "doesn't always grow a result for auto_pad", lambda use: use.is_same and _strides_past_taps(use)),
    ("AffineGrid", "puts a lone aligned point elsewhere", lambda use: use("align_corners") and 1 in use.x(1)[2:]),
    ("DFT", "mirrors too few one-sided bins wrongly", lambda use: use("inverse") and use("onesided") and use.has(1)),
    ("Attention", "lets a lone causal query see all new keys", lambda u: u("is_causal") and 1 in u.x().shape[1:3]),
]


def deviation(judge: str, question: Question, values: Mapping[str, Array]) -> str | None:
    """`values` also has a sample of each tensor in the question's subgraphs."""
    for node in (inner for each in question.nodes for inner in each.with_inner()):
        op = node.op.replace(f"{MICROSOFT}.", "ms.")
        for ops, what, applies in {REFERENCE: _OF_REFERENCE, RUNTIME: _OF_RUNTIME}[judge]:
            if op in ops.split() and applies(_Use(node, question.opset, values)):
                return f"{op}: {judge} {what}"
    return None
