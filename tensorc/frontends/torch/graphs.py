"""Turns a functional graph of ATen ops into a module."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch.fx import Graph, GraphModule, Node
from torch_mlir import ir
from torch_mlir.extras.fx_importer import ContextCache, FxImporter

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import ENTRY_POINT
from tensorc.frontends.assembly import Port, assemble
from tensorc.frontends.child import ChildDiedError, run_child
from tensorc.frontends.lowering import new_context
from tensorc.frontends.torch.tensors import to_array
from tensorc.frontends.torch.unsigned import widen_bytes
from tensorc.ir.diagnostics import Error, Source

_UNSIGNED = (torch.uint8, torch.uint16, torch.uint32, torch.uint64)
_FRAME = re.compile(r'File "([^"]+)", line (\d+)')


def import_graph(
    source: GraphModule,
    inputs: Sequence[tuple[Node, str | None]],
    outputs: Sequence[tuple[Node, str | None]],
    known: Mapping[Node, torch.Tensor],
) -> ModuleOp:
    """A function from `inputs` to `outputs`, each with its name. The `known` placeholders become constants."""
    attributes = {node: getattr(source, node.target, None) for node in source.graph.nodes if node.op == "get_attr"}
    known = {**known, **{node: value for node, value in attributes.items() if isinstance(value, torch.Tensor)}}
    graph, weights = _with_weights_last(source, [node for node, _ in inputs], [node for node, _ in outputs], known)
    nodes = {node.name: _describe(node) for node in graph.nodes}
    try:
        reply, _ = run_child("tensorc.frontends.torch.importer", {"text": _in_torch_dialect(graph), "nodes": nodes})
    except ChildDiedError as death:
        raise Error(f"torch-mlir {death} while lowering the graph") from None
    taken, given = ([Port(name, _is_unsigned(node)) for node, name in ports] for ports in (inputs, outputs))
    return assemble(Source(reply["text"], "<imported from PyTorch>"), "torch", taken, given, weights)


def _with_weights_last(
    source: GraphModule, inputs: Sequence[Node], outputs: Sequence[Node], known: Mapping[Node, torch.Tensor]
) -> tuple[Graph, dict[str, memoryview]]:
    """A copy of the graph that takes the inputs and then the weights, and the data of those as it is now."""
    graph = Graph(owning_module=source)
    copies = {node: graph.node_copy(node) for node in inputs}
    weights: dict[str, memoryview] = {}
    tied: dict[object, Node] = {}
    for node, tensor in known.items():
        key = tensor.data_ptr(), tensor.dtype, tensor.shape, tensor.stride()
        if tensor.numel() == 1:
            # torch-mlir needs some of these as literals, such as the scales of quantized ops.
            copies[node] = tensor.detach()
        elif node.users:
            if key not in tied:
                tied[key] = graph.placeholder(node.name)
                tied[key].meta["val"] = node.meta["val"]
                weights[node.name] = np.array(to_array(tensor), order="C").reshape(-1).view(np.uint8).data.toreadonly()
            copies[node] = tied[key]
    needed = _needed_for(outputs, source.graph)
    for node in source.graph.nodes:
        if node in needed and node not in copies:
            copies[node] = graph.node_copy(node, copies.__getitem__)
    graph.output([copies[node] for node in outputs])
    widen_bytes(graph)
    return graph, weights


def _needed_for(outputs: Sequence[Node], graph: Graph) -> set[Node]:
    needed = {*outputs, *(node for node in graph.nodes if node.op == "call_function" and node.is_impure())}
    for node in reversed(graph.nodes):
        if node in needed:
            needed.update(node.all_input_nodes)
    return needed


class _NamedLocations(ContextCache):  # type: ignore[misc]
    """Locates each op by its node's name, and by the user's line where the node has one."""

    current: Node | None = None

    def get_node_location(self, node: Node) -> ir.Location:
        self.current = node
        return ir.Location.name(node.name, super().get_node_location(node), self._c)


def _in_torch_dialect(graph: Graph) -> str:
    importer = FxImporter(context=new_context())
    locations = importer._cc = _NamedLocations(importer._c, py_attr_tracker=importer._py_attr_tracker)
    try:
        importer._import_all_child_modules(graph.owning_module, ENTRY_POINT, False)
        importer.import_stateless_graph(graph, func_name=ENTRY_POINT)
    except Exception as error:  # The importer has no exception of its own for what it doesn't support.
        culprit = _describe(locations.current) if locations.current else "the graph"
        raise Error(f"torch-mlir can't import {culprit}: {str(error)[:300]}") from error
    return str(importer.module.operation.get_asm(enable_debug_info=True))


def _describe(node: Node) -> str:
    frames = _FRAME.findall(node.meta.get("stack_trace") or "")
    own = [f" at {file}:{line}" for file, line in frames if not file.startswith(f"{torch.__path__[0]}/")]
    return f"the node '{node.name}' ({getattr(node.target, '__name__', node.target)}){own[-1] if own else ''}"


def _is_unsigned(node: Node) -> bool:
    return getattr(node.meta.get("val"), "dtype", None) in _UNSIGNED
