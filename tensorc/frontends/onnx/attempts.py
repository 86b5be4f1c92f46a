"""Lowers a model with torch-mlir, and finds the node at fault where that fails."""

from __future__ import annotations

import json
import os
from bisect import bisect_left

from onnx import ModelProto, NodeProto, defs, helper, inliner
from torch_mlir.extras import onnx_importer

from tensorc.frontends.child import describe_death, die_with_parent
from tensorc.frontends.lowering import RejectedError, lower_to_linalg, new_context
from tensorc.frontends.onnx.folding import folded
from tensorc.frontends.onnx.graphs import describe_node, inputs_of, nodes_in, opset_of
from tensorc.frontends.onnx.preparation import name_nodes, with_types
from tensorc.ir.diagnostics import Error


def lower_model(model: ModelProto, original: ModelProto) -> str:
    """After a rejection, tries again with constants folded, and then with the op replaced by ONNX's definition of it.

    Messages speak of the `original`, which is the model before its opset was upgraded.
    """
    own_names = {node.name for node in nodes_in(original.graph)}
    message, expanded = "", set()
    while True:
        try:
            return _attempt(model)
        except RejectedError as error:
            rejection = error
        if (simpler := folded(model)) is None:
            node = next((node for node in nodes_in(model.graph) if node.name in rejection.places), None)
            node = node or _first_failing_node(model)
            # A node from a definition means nothing to the user, so the node that it came from keeps the blame.
            if not message or (node is not None and node.name in own_names):
                culprit = describe_node(original, node) if node else f"the graph (opset {opset_of(original)})"
                message = f"torch-mlir can't lower {culprit}: {rejection}"
            if node is None or node.op_type in expanded or (simpler := _with_op_expanded(model, node)) is None:
                raise Error(message)
            expanded.add(node.op_type)
        model = simpler


def _attempt(model: ModelProto) -> str:
    """Runs in a fork, so that a crash is a rejection like any other."""
    read_end, write_end = os.pipe()
    parent, child = os.getpid(), os.fork()
    if not child:
        try:
            die_with_parent(parent)
            with open(write_end, "w") as pipe:
                json.dump(_outcome(model), pipe)
        finally:
            os._exit(0)
    os.close(write_end)
    with open(read_end) as pipe:
        reply = pipe.read()
    if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
        raise RejectedError(f"it {describe_death(status)}")
    text, reason, places = json.loads(reply)
    if text is None:
        raise RejectedError(reason, places)
    return str(text)


def _outcome(model: ModelProto) -> tuple[str | None, str, list[str]]:
    """The text, or else why and where the model is rejected."""
    try:
        info = onnx_importer.ModelInfo(model)
        module = info.create_module(new_context()).operation
        onnx_importer.NodeImporter.define_function(info.main_graph, module).import_all()
        return lower_to_linalg(module, "torch-onnx-to-torch-backend-pipeline"), "", []
    except RejectedError as rejection:
        return None, str(rejection), list(rejection.places)
    except Exception as error:  # The importer lets its own assertions, and whatever MLIR raises, through.
        return None, str(error) or type(error).__name__, []


def _first_failing_node(model: ModelProto) -> NodeProto | None:
    """Bisects on how many of the nodes the model can have and still be lowered."""

    def fails(count: int) -> bool:
        try:
            _attempt(_cut_after(model, count))
        except RejectedError:
            return True
        return False

    nodes = model.graph.node
    count = bisect_left(range(len(nodes) + 1), True, key=fails)
    return nodes[count - 1] if 0 < count <= len(nodes) else None


def _cut_after(model: ModelProto, count: int) -> ModelProto:
    """The first nodes, with those of their results that no other one of them reads as the outputs."""
    cut = ModelProto()
    cut.CopyFrom(model)
    graph = cut.graph
    del graph.node[count:], graph.output[:]
    unread = {name for node in graph.node for name in node.output} - {n for node in graph.node for n in inputs_of(node)}
    typed = {value.name: value for value in (*model.graph.value_info, *model.graph.output)}
    graph.output.extend(value for name, value in typed.items() if name in unread)
    graph.value_info.extend(model.graph.output)
    return cut


def _with_op_expanded(model: ModelProto, node: NodeProto) -> ModelProto | None:
    try:
        schema = defs.get_schema(node.op_type, opset_of(model, node.domain), node.domain)
        if not (schema.has_function or schema.has_context_dependent_function):
            return None
        # The inliner looks for types only here.
        typed = (helper.make_tensor_value_info(t.name, t.data_type, t.dims) for t in model.graph.initializer)
        model.graph.value_info.extend(typed)
        model = inliner.inline_selected_functions(model, [(node.domain, node.op_type)], inline_schema_functions=True)
        name_nodes(model)
        return with_types(model)
    except (defs.SchemaError, RuntimeError, Error):
        return None
