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

Compiler = Callable[[ModuleOp], Callable[..., Any]]
"""Gives the function that runs a module's entry point."""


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
        self._plain = cache(lambda: compiler(module))
        self._snapshots = Snapshots(compares=parameters is Parameters.COMPARED)
        self._orders = [_permutation(node.meta["val"]) for node in part.inputs]
        self._dtypes = [getattr(node.meta["val"], "dtype", None) for node in part.outputs]

    def run_part(self, *arguments: Any) -> list[Any]:
        fixed, passed = {}, []
        for node, order, value in zip(self.part.inputs, self._orders, arguments, strict=True):
            if self._copies_parameters and isinstance(value, torch.nn.Parameter):
                fixed[node] = value
            elif isinstance(value, torch.Tensor):
                passed.append(from_foreign(value) if order is None else from_foreign(value).transpose(order))
            else:
                # None stands for the empty tensor that keeps ops with effects in order.
                passed.append(np.empty(0, np.float32) if value is None else value)
        given = self._function(fixed)(*passed)
        arrays = [given] if len(self._dtypes) == 1 else given or []
        return [to_tensor(x, dtype) if dtype else x.item() for x, dtype in zip(arrays, self._dtypes, strict=True)]

    def _function(self, fixed: dict[Node, torch.Tensor]) -> Any:
        if not fixed:
            return self._plain()
        return self._snapshots.function(list(fixed.values()), lambda: self._compiler(self.part.imported(fixed)))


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
