"""ONNX's back end interface. Pass this module, or its `Backend`, to whatever takes one:

outputs = tensorc.onnx_backend.prepare(onnx.load("model.onnx")).run([x])
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tensorc import api
from tensorc.frontends import ENTRY_POINT
from tensorc.frontends.extras import require_extra
from tensorc.ir.diagnostics import Error

require_extra("onnx", "tensorc.onnx_backend")

from onnx import ModelProto, NodeProto, ValueInfoProto, defs, helper, numpy_helper  # noqa: E402
from onnx.backend import base  # noqa: E402

from tensorc.dialects.builtin import ModuleOp  # noqa: E402
from tensorc.frontends.onnx.choices import Choices  # noqa: E402
from tensorc.frontends.onnx.files import in_memory  # noqa: E402
from tensorc.frontends.onnx.importer import import_model  # noqa: E402
from tensorc.frontends.onnx.registry import NEWEST_OPSET  # noqa: E402
from tensorc.frontends.onnx.support import OpSupport, support_by_op  # noqa: E402

__all__ = ["Backend", "is_compatible", "prepare", "run_model", "run_node", "supported_ops", "supports_device"]


class PreparedModel(base.BackendRep):  # type: ignore[misc]
    def __init__(self, function: Any, output_names: Sequence[str]) -> None:
        self.function = function
        self._outputs = base.namedtupledict("Outputs", output_names)

    def run(self, inputs: Any, **_: Any) -> tuple[Any, ...]:
        """Takes a list of arrays, a dict of them by name, or just one. The tuple of outputs also takes their names."""
        if isinstance(inputs, Mapping):
            results = self.function({name: np.asarray(value) for name, value in inputs.items()})
        else:
            results = self.function(*map(np.asarray, inputs if isinstance(inputs, (list, tuple)) else [inputs]))
        outputs: tuple[Any, ...] = self._outputs(*(results if isinstance(results, tuple) else [results]))
        return outputs


class Backend(base.Backend):  # type: ignore[misc]
    @classmethod
    def supports_device(cls, device: str) -> bool:
        return device.partition(":")[0] == "CPU"

    @classmethod
    def is_compatible(cls, model: ModelProto, device: str = "CPU", **options: Any) -> bool:
        try:
            _imported(model, device, options)
        except Error:
            return False
        return True

    @classmethod
    def prepare(cls, model: ModelProto, device: str = "CPU", **options: Any) -> PreparedModel:
        """The options are those of `tensorc.compile`, or `interpret=True` for the reference interpreter."""
        module = _imported(model, device, options)
        # ONNX's test runner passes on its own settings.
        others = "sizes", "state", "interpret", "rtol", "atol"
        settings = {name: value for name, value in options.items() if name not in others}
        program = api.interpret(module, **settings) if options.get("interpret") else api.compile(module, **settings)
        names = list(filter(None, program[ENTRY_POINT].signature.result_names)) if options.get("state") else None
        return PreparedModel(program[ENTRY_POINT], names or [output.name for output in model.graph.output])

    @classmethod
    def run_node(
        cls, node: NodeProto, inputs: Any, device: str = "CPU", outputs_info: Any = None, **options: Any
    ) -> tuple[Any, ...]:
        """There is an input for each that the node names. `opset_version` is by default the newest."""
        names = [name for name in node.input if name]
        if not isinstance(inputs, Mapping) and len(inputs) != len(names):
            raise Error(f"the node has {len(names)} inputs, but gets {len(inputs)}")
        given = inputs if isinstance(inputs, Mapping) else dict(zip(names, inputs, strict=True))
        # The program runs just once, so its inputs can be constants, as axes must be.
        constants = [numpy_helper.from_array(np.asarray(value), name) for name, value in given.items()]
        graph = helper.make_graph([node], "node", [], [ValueInfoProto(name=n) for n in node.output if n], constants)
        newest = 1 if node.domain not in ("", "ai.onnx") else min(NEWEST_OPSET, defs.onnx_opset_version())
        opset = helper.make_opsetid(node.domain, options.pop("opset_version", newest))
        return cls.prepare(helper.make_model(graph, opset_imports=[opset]), device, **options).run([])


def _imported(model: ModelProto, device: str, options: Mapping[str, Any]) -> ModuleOp:
    if not isinstance(model, ModelProto):
        raise Error(f"the model is a {type(model).__name__}, but must be an onnx.ModelProto")
    if not Backend.supports_device(device):
        raise Error(f"the device is '{device}', but must be 'CPU'")
    return import_model(in_memory(model), Choices.checked(options.get("sizes"), options.get("state")))


def supported_ops() -> list[OpSupport]:
    """The ops that are imported, each with its `domain`, `name` and `versions`."""
    return [op for op in support_by_op() if op.versions]


is_compatible, prepare, supports_device = Backend.is_compatible, Backend.prepare, Backend.supports_device
run_model, run_node = Backend.run_model, Backend.run_node
