"""Nodes and tensors in ONNX's text syntax. The onnx package prints no elements narrower than a byte."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper

from tensorc.convention.dtypes import Array, DType

MICROSOFT = "com.microsoft"


class Subgraph(NamedTuple):
    inputs: Sequence[str]
    """With their types."""
    nodes: list[Node]
    outputs: list[str]

    def __str__(self) -> str:
        body = "".join(f"  {line}\n" for node in self.nodes for line in str(node).splitlines())
        return f"g ({', '.join(self.inputs)}) => ({', '.join(self.outputs)}) {{\n{body}}}"


class Node(NamedTuple):
    op: str
    inputs: Sequence[str]
    outputs: Sequence[str]
    attributes: Mapping[str, Any]

    def __str__(self) -> str:
        listed = ", ".join(f"{name} = {_attribute(value)}" for name, value in self.attributes.items())
        inputs, outputs = (", ".join(name or '""' for name in names) for names in (self.inputs, self.outputs))
        return f"{outputs} = {self.op}{f'<{listed}>' if listed else ''}({inputs})"

    def with_inner(self) -> list[Node]:
        graphs = [value for value in self.attributes.values() if isinstance(value, Subgraph)]
        return [self, *(inner for graph in graphs for node in graph.nodes for inner in node.with_inner())]


def _attribute(value: Any) -> str:
    if isinstance(value, Subgraph):
        return str(value)
    if isinstance(value, np.ndarray):
        return f"{type_text(value.dtype, value.shape)} {elements_text(value)}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_attribute, value))}]"
    return f'"{value}"' if isinstance(value, str) else repr(float(value) if isinstance(value, float) else int(value))


def code_of(dtype: DType) -> int:
    return int(helper.np_dtype_to_tensor_dtype(dtype))


def type_text(dtype: DType, shape: Sequence[object] | None) -> str:
    """With None the rank is unknown."""
    sizes = "[]" if shape is None else f"[{', '.join(map(str, shape))}]" if shape else ""
    return f"{TensorProto.DataType.Name(code_of(dtype)).lower()}{sizes}"


def elements_text(array: Array) -> str:
    if array.dtype.isbuiltin == 1 and array.dtype != np.float16:
        flat = array.ravel()
        numbers = flat.view(flat.real.dtype) if array.dtype.kind == "c" else flat
        return f"{{{', '.join(str(int(each) if array.dtype == np.bool_ else each) for each in numbers)}}}"
    bits = array.ravel().view(f"u{array.itemsize}")
    if array.dtype.name.endswith(("int2", "int4", "float4_e2m1fn")):
        width = 2 if array.dtype.name.endswith("2") else 4
        groups = np.pad(bits & (1 << width) - 1, (0, -len(bits) % (8 // width))).reshape(-1, 8 // width)
        bits = groups @ (1 << np.arange(0, 8, width))
    return f"{{{', '.join(map(str, bits))}}}"


def model_text(
    opset: int, inputs: Sequence[str], constants: Mapping[str, Array], nodes: Sequence[Node], outputs: Sequence[str]
) -> str:
    is_extended = any(inner.op.startswith(MICROSOFT) for node in nodes for inner in node.with_inner())
    version = helper.find_min_ir_version_for([helper.make_opsetid("", max(opset, 9))])
    opsets = f'"": {opset}' + f', "{MICROSOFT}": 1' * is_extended
    listed = [f"{type_text(x.dtype, x.shape)} {name} = {elements_text(x)}" for name, x in constants.items()]
    signature, body = str(Subgraph(inputs, [*nodes], [*outputs])).split(" {\n", 1)
    initializers = "\n<" + ",\n ".join(listed) + ">\n" if listed else " "
    return f"<ir_version: {version}, opset_import: [{opsets}]>\n{signature}{initializers}{{\n{body}\n"
