"""What ONNX's reference evaluator and ONNX Runtime make of a few nodes."""

from __future__ import annotations

import importlib
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
from onnx import defs, helper, parser, shape_inference
from onnx.reference import ReferenceEvaluator

from tensorc.convention.dtypes import Array, DType
from tensorc.fuzzer.models.numbers import BF16, F16, F32
from tensorc.fuzzer.models.onnx.text import Node, code_of, model_text, type_text

REFERENCE, RUNTIME = "the reference evaluator", "ONNX Runtime"

_ABOUT_TYPES = ("Cast", "Quantize", "Dequantize", "QLinear", "ConstantOfShape", "Clip")
"""Parts of the names of the ops whose meaning changes with a float's width."""


class Question(NamedTuple):
    """The outputs are those of the last node."""

    opset: int
    nodes: Sequence[Node]
    inputs: Mapping[str, Array]

    @property
    def outputs(self) -> list[str]:
        return [name for name in self.nodes[-1].outputs if name]

    def text(self, constants: Mapping[str, Array]) -> str:
        ports = [f"{type_text(x.dtype, x.shape)} {n}" for n, x in self.inputs.items() if n not in constants]
        return model_text(self.opset, ports, constants, self.nodes, self.outputs)


def _by_reference(question: Question, _: Sequence[DType | None]) -> Sequence[Array]:
    evaluator = ReferenceEvaluator(parser.parse_model(question.text({})))
    results: Sequence[Array] = evaluator.run(None, {name: x.copy() for name, x in question.inputs.items()})
    return results


def _by_runtime(question: Question, dtypes: Sequence[DType | None]) -> Sequence[Array]:
    """It takes and gives only NumPy's own dtypes, and may not know the newest opset."""
    ops = {inner.op for node in question.nodes for inner in node.with_inner()}
    oldest = max((defs.get_schema(op, question.opset).since_version for op in ops if defs.has(op)), default=21)
    constants = {name: x for name, x in question.inputs.items() if x.dtype.isbuiltin != 1}
    model = parser.parse_model(question._replace(opset=max(oldest, 7)).text(constants))
    for output, dtype in zip(model.graph.output, dtypes, strict=True):
        if dtype is not None and dtype.isbuiltin != 1:
            model.graph.node.append(helper.make_node("Cast", [output.name], [f"{output.name}_wide"], to=code_of(F32)))
            output.name += "_wide"
    runtime = importlib.import_module("onnxruntime")
    settings = runtime.SessionOptions()
    settings.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    settings.log_severity_level, settings.intra_op_num_threads = 4, 1
    session = runtime.InferenceSession(model.SerializeToString(), settings, ["CPUExecutionProvider"], enable_fallback=0)
    results: Sequence[Array] = session.run(None, {n: x for n, x in question.inputs.items() if n not in constants})
    return results


@cache
def judges() -> dict[str, Callable[[Question, Sequence[DType | None]], Sequence[Array]]]:
    return ({RUNTIME: _by_runtime} if find_spec("onnxruntime") else {}) | {REFERENCE: _by_reference}


def _output_dtypes(question: Question) -> list[DType | None]:
    """As the schemas say. The reference evaluator often gives wider ones."""
    graph = shape_inference.infer_shapes(parser.parse_model(question.text({}))).graph
    codes = {value.name: value.type.tensor_type.elem_type for value in (*graph.output, *graph.value_info)}
    return [helper.tensor_dtype_to_np_dtype(codes[name]) if codes[name] else None for name in question.outputs]


def answers(question: Question) -> dict[str, Sequence[Array]]:
    """The outputs, by each judge that gives any. Where it can, a judge computes narrow floats in f32."""
    narrow = next((x.dtype for x in question.inputs.values() if x.dtype in (F16, BF16)), None)
    asked, dtypes = question, _output_dtypes(question)
    ops = [inner.op for node in question.nodes for inner in node.with_inner()]
    if narrow is not None and len(ops) == 1 and not any(part in ops[0] for part in _ABOUT_TYPES):
        wide = {name: x.astype(F32) if x.dtype in (F16, BF16) else x for name, x in question.inputs.items()}
        asked = question._replace(inputs=wide)
    found: dict[str, Sequence[Array]] = {}
    for name, judge in judges().items():
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                results = map(np.asarray, judge(asked, dtypes if asked is question else _output_dtypes(asked)))
                found[name] = [
                    x.astype(dtype or (narrow if asked is not question and x.dtype == F32 else x.dtype))
                    for x, dtype in zip(results, dtypes, strict=True)
                ]
            except Exception:  # A judge may lack the op or the type, and fails on many empty tensors.
                continue
    return found
