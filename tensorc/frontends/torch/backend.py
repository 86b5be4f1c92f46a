"""The back end for `torch.compile`, for inference only."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import torch
from torch._dynamo.backends.common import aot_autograd
from torch._functorch.aot_autograd import make_boxed_func
from torch.fx import Graph, GraphModule, Node

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends.torch.decompositions import decomposition_table
from tensorc.frontends.torch.graphs import import_graph
from tensorc.frontends.torch.tensors import to_array, to_tensor
from tensorc.ir.diagnostics import Error

Compiler = Callable[[ModuleOp], Callable[..., Any]]
"""Gives the function that runs a module's entry point."""

_MOST_FROZEN_VERSIONS = 8


def compile_graph(graph: GraphModule, examples: Sequence[Any], compiler: Compiler, freeze: bool) -> Any:
    """With `freeze`, parameters are constants, and a call with other or changed ones compiles again."""

    def forward(functional: GraphModule, _: Sequence[Any]) -> Any:
        return make_boxed_func(_CompiledGraph(functional, compiler, freeze).run)

    def backward(*_: object) -> Any:
        return make_boxed_func(_refuse_backward)

    decompositions = decomposition_table()
    return aot_autograd(fw_compiler=forward, bw_compiler=backward, decompositions=decompositions)(graph, examples)


def _refuse_backward(*_: object) -> NoReturn:
    raise Error("the tensorc back end is for inference only, and can't compute gradients")


class _CompiledGraph:
    """Runs the graph as native code, but for the views and sizes at its end: their callers rely on aliasing."""

    def __init__(self, source: GraphModule, compiler: Compiler, freeze: bool) -> None:
        self._source, self._compiler, self._freeze = source, compiler, freeze
        self._placeholders = source.graph.find_nodes(op="placeholder")
        self._computed, self._finish = _split_off_views(source)
        _read_sizes_from_tensors(source.graph)
        self._versions: dict[object, tuple[Callable[..., Any], object]] = {}

    def run(self, *arguments: Any) -> Any:
        if not self._computed:
            return self._finish(*arguments)
        used = [(node, value) for node, value in zip(self._placeholders, arguments, strict=True) if node.users]
        frozen = {node: value for node, value in used if self._freeze and isinstance(value, torch.nn.Parameter)}
        passed = {node: value for node, value in used if node not in frozen}
        function = self._function(list(passed), frozen)
        given = function(*(to_array(value) if isinstance(value, torch.Tensor) else value for value in passed.values()))
        results = zip(given if len(self._computed) > 1 else [given], self._computed, strict=True)
        return self._finish(*arguments, *(to_tensor(array, node.meta["val"]) for array, node in results))

    def _function(self, passed: Sequence[Node], frozen: dict[Node, torch.Tensor]) -> Callable[..., Any]:
        key = tuple((value.data_ptr(), 0 if value.is_inference() else value._version) for value in frozen.values())
        if key not in self._versions:
            inputs, outputs = ([(node, None) for node in nodes] for nodes in (passed, self._computed))
            function = self._compiler(import_graph(self._source, inputs, outputs, frozen))
            if len(self._versions) == _MOST_FROZEN_VERSIONS:
                del self._versions[next(iter(self._versions))]
            # While the storages live, no others can take their addresses.
            self._versions[key] = function, [value.untyped_storage() for value in frozen.values()]
        return self._versions[key][0]


def _is_view_or_size(node: Node) -> bool:
    if node.target is operator.getitem:
        return _is_view_or_size(node.args[0])
    is_size = isinstance(node.meta.get("val"), (torch.SymInt, torch.SymFloat, torch.SymBool, int, float))
    return node.op == "get_attr" or is_size or bool(getattr(node.target, "is_view", False))


def _split_off_views(source: GraphModule) -> tuple[list[Node], GraphModule]:
    """The tensors to compute, and a graph that gives the outputs from the arguments and those."""
    reached = {source.graph.output_node()}
    computed = []
    for node in reversed(source.graph.nodes):
        if node in reached and node.op != "placeholder":
            if node.op == "output" or _is_view_or_size(node):
                reached.update(node.all_input_nodes)
            else:
                computed.append(node)
    tail = Graph()
    copies = {node: tail.placeholder(node.name) for node in (*source.graph.find_nodes(op="placeholder"), *computed)}
    for node in source.graph.nodes:
        if node in reached and node not in copies:
            copies[node] = tail.node_copy(node, copies.__getitem__)
    return computed, GraphModule(source, tail)


def _read_sizes_from_tensors(graph: Graph) -> None:
    """Dynamo passes each dynamic size as an integer too, and the compiler couldn't know it for a tensor's size."""
    placeholders = graph.find_nodes(op="placeholder")
    axes = {
        size.node.expr: (node, axis)
        for node in reversed(placeholders)
        for axis, size in enumerate(getattr(node.meta.get("val"), "shape", ()))
        if isinstance(size, torch.SymInt)
    }
    for node in placeholders:
        if isinstance(value := node.meta.get("val"), torch.SymInt) and value.node.expr in axes:
            with graph.inserting_after(placeholders[-1]):
                size = graph.call_function(torch.ops.aten.sym_size.int, axes[value.node.expr])
            size.meta["val"] = value
            node.replace_all_uses_with(size)
