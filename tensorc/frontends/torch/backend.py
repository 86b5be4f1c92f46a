"""The back end for `torch.compile`, for inference only."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NoReturn

import numpy as np
import torch
from torch._dynamo.backends.common import aot_autograd
from torch._functorch.aot_autograd import make_boxed_func
from torch._guards import detect_fake_mode
from torch.fx import Graph, GraphModule, Node

from tensorc.convention.foreign import from_foreign
from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import FallbackWarning
from tensorc.frontends.torch.calls import DrawError
from tensorc.frontends.torch.nodes import NodeError, source_line
from tensorc.frontends.torch.parts import Part, planned
from tensorc.frontends.torch.snapshots import Parameters, Snapshots
from tensorc.frontends.torch.strides import promised_result
from tensorc.frontends.torch.symbols import symbol_of
from tensorc.frontends.torch.tensors import memory_order, require_dense, to_tensor
from tensorc.ir.diagnostics import Error

Compiler = Callable[[ModuleOp, str | None], Callable[..., Any]]
"""Gives the function that runs a module's entry point, on a device such as `cuda:0` or else where the options say."""


def compile_graph(graph: GraphModule, examples: Sequence[Any], compiler: Compiler, parameters: Parameters) -> Any:
    for example in examples:
        if isinstance(example, torch.Tensor) and not example.is_cpu:
            require_dense(example)

    def forward(functional: GraphModule, fakes: Sequence[Any]) -> Any:
        steps, modules, refused = planned(functional, detect_fake_mode(fakes))
        _warn_of_fallbacks(refused)
        runners = (_Runner(s, modules[s], compiler, parameters) if isinstance(s, Part) else s for s in steps)
        return make_boxed_func(_joined(functional, runners).forward)

    def backward(*_: object) -> Any:
        return make_boxed_func(_refuse_backward)

    return aot_autograd(fw_compiler=forward, bw_compiler=backward)(graph, examples)


def _refuse_backward(*_: object) -> NoReturn:
    raise Error("the tensorc back end is for inference only, and can't compute gradients")


def _warn_of_fallbacks(refused: Mapping[Node, NodeError]) -> None:
    """Once for each op and reason. Random ops are left to PyTorch on purpose, so that they give what eager gives."""
    firsts = {(node.target, str(error.cause)): node for node, error in reversed(list(refused.items()))}
    for node in reversed(firsts.values()):
        if not isinstance((error := refused[node]).cause, DrawError):
            message = f"PyTorch runs {error.subject}, which tensorc doesn't compile: {error.cause}"
            warnings.warn_explicit(message, FallbackWarning, *source_line(node) or ("<torch.compile>", 0))


def _permutation(tensor: Any) -> list[int] | None:
    order = memory_order(tensor) if isinstance(tensor, torch.Tensor) else []
    return None if order == sorted(order) else order


class _Runner:
    """Runs a part as native code."""

    def __init__(self, part: Part, module: ModuleOp, compiler: Compiler, parameters: Parameters) -> None:
        self.part, self._compiler, self._copies_parameters = part, compiler, parameters is not Parameters.PASSED
        self._gpu = _gpu_of(part)
        self._device = None if self._gpu is None else str(self._gpu)
        self._plain = cache(lambda: compiler(module, self._device))
        self._snapshots = Snapshots(compares=parameters is Parameters.COMPARED)
        self._orders = [_permutation(node.meta["val"]) for node in part.inputs]
        traced = [node.meta["val"] for node in part.outputs]
        self._kinds = [(x.dtype, x.is_cuda) if isinstance(x, torch.Tensor) else None for x in traced]

    def run_part(self, *arguments: Any) -> list[Any]:
        fixed, passed = {}, []
        for node, order, value in zip(self.part.inputs, self._orders, arguments, strict=True):
            if self._copies_parameters and isinstance(value, torch.nn.Parameter):
                fixed[node] = value
            elif isinstance(value, torch.Tensor) and value.is_cuda:
                passed.append(value if order is None else value.permute(order))
            elif isinstance(value, torch.Tensor):
                passed.append(from_foreign(value) if order is None else from_foreign(value).transpose(order))
            else:
                # None stands for the empty tensor that keeps ops with effects in order.
                passed.append(np.empty(0, np.float32) if value is None else value)
        function = self._function(fixed)
        # The stream keeps the results on the device, also where no input is there.
        given = function(*passed, stream=torch.cuda.current_stream(self._gpu)) if self._gpu else function(*passed)
        arrays = [given] if len(self._kinds) == 1 else given or []
        return [_tensor(x, *kind) if kind else x.item() for x, kind in zip(arrays, self._kinds, strict=True)]

    def _function(self, fixed: dict[Node, torch.Tensor]) -> Any:
        if not fixed:
            return self._plain()
        parameters = list(fixed.values())
        return self._snapshots.function(parameters, lambda: self._compiler(self.part.imported(fixed), self._device))


def _gpu_of(part: Part) -> torch.device | None:
    """A part with any tensor on a GPU runs there."""
    traced = (node.meta.get("val") for node in (*part.inputs, *part.nodes))
    gpus = {x.device for x in traced if isinstance(x, torch.Tensor) and x.is_cuda}
    if len(gpus) > 1:
        raise Error(f"a graph has tensors on {' and '.join(sorted(map(str, gpus)))}, but tensorc runs it on one GPU")
    return gpus.pop() if gpus else None


def _tensor(result: Any, dtype: torch.dtype, is_cuda: bool) -> torch.Tensor:
    return torch.from_dlpack(result) if is_cuda else to_tensor(np.asarray(result), dtype)


def _joined(source: GraphModule, steps: Iterable[Node | _Runner]) -> GraphModule:
    """A graph of the nodes that PyTorch runs, and of a call for each part."""
    graph = Graph()
    copies: dict[Node, Node] = {}
    numbers: dict[Any, Node] = {}
    for step in steps:
        if isinstance(step, Node):
            copies[step] = graph.node_copy(step, copies.__getitem__)
            if step.op == "placeholder" and (symbol := symbol_of(step.meta.get("val"))) is not None:
                numbers[symbol] = copies[step]
            continue
        results = graph.call_function(step.run_part, tuple(copies[node] for node in step.part.inputs))
        for position, node in enumerate(step.part.outputs):
            if isinstance(traced := node.meta["val"], torch.Tensor):
                copies[node] = promised_result(results, position, traced, numbers)
            else:
                copies[node] = graph.call_function(operator.getitem, (results, position))
    return GraphModule(source, graph)
