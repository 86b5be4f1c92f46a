"""Where a judge departs from ONNX's specification, so that only the other one counts, and what that leaves open.

An entry needs a rule from the op's definition. What tensorc gives is no reason for one. They hold for onnx 1.24 and
ONNX Runtime 1.32.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from onnx import helper

from tensorc.convention.dtypes import Array
from tensorc.fuzzer.models.numbers import F64
from tensorc.fuzzer.models.onnx.judges import REFERENCE, RUNTIME, Question
from tensorc.fuzzer.models.onnx.text import MICROSOFT, Node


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


def _windows(use: _Use) -> list[tuple[int, int, int]]:
    """The size, the stride and the dilated window's span along each axis of the image."""
    sizes = use.x().shape[2:]
    taps, ones = use("kernel_shape") or use.x(1).shape[2:], [1] * len(sizes)
    rows = zip(sizes, use("strides", ones), taps, use("dilations", ones), strict=True)
    return [(size, stride, (count - 1) * dilation + 1) for size, stride, count, dilation in rows]


def _left_over(use: _Use) -> list[int]:
    """By how much a pool's padding for SAME_UPPER or SAME_LOWER is below 0, along the axes where it is."""
    excesses = ((size - 1) % stride + 1 - span for size, stride, span in _windows(use))
    return [excess for excess in excesses if excess > 0 and use.is_same]


def _overhangs(use: _Use) -> bool:
    """Whether rounding up adds a window, which then reaches past the padding."""
    windows = _windows(use)
    pads = np.reshape(use("pads", [0, 0] * len(windows)), (2, -1)).sum(0)
    is_over = ((size + pad - span) % stride for (size, stride, span), pad in zip(windows, pads, strict=True))
    return use("auto_pad", "NOTSET") == "NOTSET" and any(is_over)


def _cast_target(use: _Use) -> str:
    return str((helper.tensor_dtype_to_np_dtype(use("to")) if use("to") else use.x(1).dtype).name)


def _casts_infinity_to_fnuz(use: _Use) -> bool:
    is_fnuz = _cast_target(use).endswith("fnuz")
    return bool(is_fnuz and use.opset < 24 and use("saturate", 1) and np.isinf(use.x().astype(F64)).any())


def _is_unbounded(use: _Use) -> bool:
    """Whether Clip meets an infinity on a side that has no bound."""
    return any(not use.has(at) and (use.x().astype(F64) == end).any() for at, end in ((1, -np.inf), (2, np.inf)))


def _crops_to_same_size(use: _Use) -> bool:
    if use("coordinate_transformation_mode") != "tf_crop_and_resize":
        return False
    rows = zip(use("axes", range(use.x().ndim)), use.x(3), *use.x(1).reshape(2, -1), strict=True)
    return any(use.x().shape[axis] == length and (start, end) != (0, 1) for axis, length, start, end in rows)


def _scales_to_same_size(use: _Use) -> bool:
    position = 1 if use.opset < 11 else 2
    scales = use.x(position) if use.has(position) else use("scales", [])
    sizes = [use.x().shape[axis] for axis in use("axes", range(use.x().ndim))]
    return any(scale != 1 and int(size * scale) == size for size, scale in zip(sizes, scales, strict=False))


class _Entry(NamedTuple):
    ops: str
    what: str
    applies: Callable[[_Use], object]


_POOLS, _RECURRENT = "MaxPool AveragePool LpPool ms.QLinearAveragePool", "RNN GRU LSTM"

_OF_BOTH = [
    # Before opset 24, Cast's table gives NaN for it, with saturation too.
    _Entry("Cast CastLike", "saturates an infinity to a float with one zero", _casts_infinity_to_fnuz),
]

_OF_REFERENCE = [
    # OptionalGetElement gives the element itself.
    _Entry("Optional", "wraps the element in a list, which it never unwraps", lambda use: True),
    # A scan output has one more axis than what the body gives, as Loop's example and its shape inference show.
    _Entry("Loop", "joins scan outputs along an old axis", lambda u: len(u.node.outputs) > len(u.node.inputs) - 2),
    # With a trip count alone, it is a `for` loop.
    _Entry("Loop", "makes no trip without a condition", lambda use: not use.has(1)),
    # A negative axis counts from the back.
    _Entry(
        "Scan",
        "takes any negative axis for the first",
        lambda use: min([0, *use("scan_input_axes", []), *use("scan_output_axes", [])]) < 0,
    ),
    # Positions go from -n to n, and only negative ones count from the back.
    _Entry("SequenceInsert", "inserts at the start for the position n", lambda use: use.has(2) and use.x(2) > 0),
    # For a negative step, the start is clamped to the elements, so the first one is taken.
    _Entry(
        "Slice", "gives nothing back from before the axis", lambda u: any(s < -n for n, s, _ in _backward_slices(u))
    ),
    # The axes are those of the output, and their order doesn't matter.
    _Entry("Unsqueeze", "adds axes one by one before opset 13", lambda use: len(use("axes", [])) > 1),
    # Indices that are no integers are cast to int64 first.
    _Entry("OneHot", "doesn't truncate indices", lambda use: (use.x().astype(F64) % 1).any()),
    # Before opset 13, the input is taken as a matrix whose rows are all axes from `axis` on.
    _Entry("Softmax LogSoftmax Hardmax", "takes one axis before opset 13 too", lambda use: use.opset < 13),
    # It is the logarithm of Softmax, whose sum takes in the whole row.
    _Entry("LogSoftmax", "skips a NaN or an infinity in a row", lambda u: not np.isfinite(u.x().astype(F64)).all()),
    # Before opset 14, a node with one output is in test mode.
    _Entry("BatchNormalization", "trains before opset 14", lambda use: use.opset < 14),
    # The filters are C x M/group, and there is a bias for each of the M results.
    _Entry("ConvTranspose", "mixes up the groups' filters and biases", lambda use: use("group", 1) > 1),
    # With an output_shape, the pads are computed from it.
    _Entry("ConvTranspose", "ignores output_shape for the pads", lambda use: use("output_shape") and not use.is_same),
    # A vector of scales has one for each output channel, whatever the rank.
    _Entry("QLinearConv", "takes scales for each filter only in 2-D", lambda u: u.x(4).ndim and u.x().ndim != 4),
    # In ONNX's quantization, it is the quotient by the scale whose ties go to even.
    _Entry("QLinearConv", "adds the zero point before it rounds", lambda use: (use.x(7) % 2).any()),
    # A vector of zero points for the left matrix has one for each row.
    _Entry("MatMulInteger", "takes the rows' zero points for the columns'", lambda u: u.has(2) and u.x(2).size > 1),
    # The pads are all starts and then all ends, and the maximum and its index leave them out.
    _Entry("MaxPool", "pads wrongly with unit strides", lambda u: max(u("strides", [1])) == 1 and not u.is_dilated),
    # There are ceil(size / stride) windows.
    _Entry("MaxPool", "miscounts the windows for SAME_LOWER", lambda use: use("auto_pad") == "SAME_LOWER"),
    # It behaves like numpy.matmul, which gives NaN.
    _Entry("MatMul", "may take NaN times 0 for 0", lambda use: not all(np.isfinite(use.x(at)).all() for at in (0, 1))),
    # The result is the plain norm of the elements in the window.
    _Entry("LpPool", "scales a window that reaches past the padding", lambda use: use("ceil_mode")),
    # Complex numbers are among their types, and the nearest element is taken whole.
    _Entry("Resize Upsample", "drops imaginary parts", lambda use: use.x().dtype.kind == "c"),
    # In opsets 11 and 12, a bound that is left out is the last finite number.
    _Entry("Clip", "keeps infinities", lambda use: 11 <= use.opset < 13 and _is_unbounded(use)),
    # Opset 16 calls the mode without the shift the one that is backward compatible.
    _Entry("RoiAlign", "shifts by half a pixel before opset 16 too", lambda use: use.opset < 16),
    # The definitions give each of these an effect.
    _Entry(_RECURRENT, "ignores sequence_lens", lambda use: use.has(4)),
    _Entry(_RECURRENT, "ignores clip and input_forget", lambda use: use("clip") or use("input_forget")),
    _Entry(_RECURRENT, "ignores activations", lambda use: use("activations")),
    # Mode 0 shows the bare product, and mode 1 the capped one.
    _Entry("Attention", "caps the scores in mode 0", lambda use: use("softcap") and not use("qk_matmul_output_mode")),
]

_OF_RUNTIME = [
    # For a negative step, the end is clamped to the last element, so nothing is taken.
    _Entry(
        "Slice",
        "goes backwards to the start for the largest end",
        lambda use: any(end in (2**31 - 1, 2**63 - 1) for _, _, end in _backward_slices(use)),
    ),
    # They behave like NumPy's, which give NaN.
    _Entry("ReduceMin ReduceMax", "may skip a NaN", lambda use: use.has_nan),
    # It is the logarithm of Softmax, whose sum takes in the whole row.
    _Entry("LogSoftmax", "skips a NaN in a row of f64", lambda use: use.x().dtype == F64 and use.has_nan),
    # They behave like numpy.matmul, where that sum is 0.
    _Entry("MatMulInteger QLinearMatMul", "leaves a sum of no terms undefined", lambda use: not use.x().shape[-1]),
    # The formula for the padding has the dilated window.
    _Entry(_POOLS, "ignores dilations for auto_pad", lambda use: use.is_same and use.is_dilated),
    # For VALID, the formulas with and without ceil_mode give the same count.
    _Entry(_POOLS, "rounds up for VALID too", lambda use: use("auto_pad") == "VALID" and use("ceil_mode")),
    # An even padding is split equally.
    _Entry(
        _POOLS,
        "splits an even padding below 0 unequally",
        lambda use: use("auto_pad") == "SAME_LOWER" and any(excess % 2 == 0 for excess in _left_over(use)),
    ),
    # The result's size is the input's times the stride, and the padding for that is split between both sides.
    _Entry(
        "ConvTranspose",
        "doesn't always grow a result for auto_pad",
        lambda use: use.is_same and any(stride > span for _, stride, span in _windows(use)),
    ),
    # That number is the last of the input's own type.
    _Entry(
        "Clip", "bounds f16 as if it were f32", lambda u: u.opset >= 11 and u.x().itemsize == 2 and _is_unbounded(u)
    ),
    # Only a zero is false, and that type has none.
    _Entry(
        "Cast CastLike",
        "takes the least power of two for false",
        lambda use: "e8m0" in use.x().dtype.name and _cast_target(use) == "bool",
    ),
    # The formula for the coordinates holds for any sizes.
    _Entry("Resize", "doesn't crop an axis that keeps its size", _crops_to_same_size),
    # Negative axes count from the back, and a policy resizes all that are named.
    _Entry(
        "Resize",
        "keeps no aspect ratio along negative axes",
        lambda use: use("keep_aspect_ratio_policy", "stretch") != "stretch" and min(use("axes", [0])) < 0,
    ),
    # The bins are padded with zeros or cut to fit dft_length, and X[k] is the conjugate of X[dft_length - k].
    _Entry("DFT", "mirrors too few one-sided bins wrongly", lambda u: u("inverse") and u("onesided") and u.has(1)),
    # A key that is masked has the bias -inf.
    _Entry("Attention", "shows a finite score for a masked key", lambda use: use("qk_matmul_output_mode") == 2),
    # Query i sees the keys up to i plus the length of the past.
    _Entry("Attention", "lets a lone causal query see all keys", lambda u: u("is_causal") and 1 in u.x().shape[1:3]),
]

_LEFT_OPEN = [
    _Entry(_POOLS, "how an odd padding below 0 is split", lambda use: any(excess % 2 for excess in _left_over(use))),
    # From opset 13 on, its text and its function disagree.
    _Entry("Clip", "whether an infinity stays", lambda use: use.opset >= 13 and _is_unbounded(use)),
    # Its text makes the scale the quotient of the sizes, but its examples keep the given one.
    _Entry("Resize Upsample", "whether a scale counts that changes no size", _scales_to_same_size),
    # Its text gives -inf for the other elements, and its function NaN.
    _Entry("LogSoftmax", "what a row with +inf gives", lambda use: (use.x().astype(F64) == np.inf).any()),
    _Entry(
        "AveragePool",
        "whether taps beyond the padding count",
        lambda use: use("ceil_mode") and use("count_include_pad") and _overhangs(use),
    ),
    _Entry(
        "Cast CastLike",
        "how a fraction is rounded to an integer of 2 or 4 bits",
        lambda use: _cast_target(use).endswith(("int2", "int4")) and (use.x().astype(F64) % 1).any(),
    ),
    # Its text gives the attribute the effect that it has in Cast, but its function doesn't pass it on.
    _Entry(
        "CastLike", "whether round_mode counts", lambda u: "e8m0" in _cast_target(u) and u("round_mode", "up") != "up"
    ),
    # Its text gives such a point the border's value, and PyTorch's op, to which it refers, pads each tap instead.
    _Entry(
        "GridSample",
        "whether a cubic sample outside the border is moved onto it",
        lambda u: "cubic" in u("mode", "") and u("padding_mode") == "border" and (abs(u.x(1).astype(F64)) > 1).any(),
    ),
    _Entry("AffineGrid", "where a lone aligned point is", lambda use: use("align_corners") and 1 in use.x(1)[2:]),
]


def _matches(entries: Sequence[_Entry], question: Question, values: Mapping[str, Array]) -> Iterator[tuple[str, str]]:
    for node in (inner for each in question.nodes for inner in each.with_inner()):
        op = node.op.replace(f"{MICROSOFT}.", "ms.")
        for ops, what, applies in entries:
            if op in ops.split() and applies(_Use(node, question.opset, values)):
                yield op, what


def deviation(judge: str, question: Question, values: Mapping[str, Array]) -> str | None:
    """`values` also has a sample of each tensor in the question's subgraphs."""
    entries = _OF_BOTH + {REFERENCE: _OF_REFERENCE, RUNTIME: _OF_RUNTIME}[judge]
    return next((f"{op}: {judge} {what}" for op, what in _matches(entries, question, values)), None)


def open_point(question: Question, values: Mapping[str, Array]) -> str | None:
    return next(
        (f"as the specification doesn't say {what}" for _, what in _matches(_LEFT_OPEN, question, values)), None
    )
