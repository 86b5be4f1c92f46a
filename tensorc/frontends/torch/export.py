"""Turns a PyTorch module into a module of IR, by way of `torch.export`."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx import Node
from torch.utils import _pytree as pytree

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends.assembly import entry_point
from tensorc.frontends.size_rules import SizeRule, assert_size_rules
from tensorc.frontends.torch.decompositions import decomposed
from tensorc.frontends.torch.graphs import import_graph
from tensorc.ir.diagnostics import Error

# Tracing takes each dynamic size to be 2 or more, but PyTorch itself then runs the program on 0 and 1 too.
_ASSUMED_LEAST_SIZE = 2


def import_torch(model: Any, args: Sequence[Any], kwargs: Mapping[str, Any] | None, dynamic_shapes: Any) -> ModuleOp:
    program = _exported(model, args, kwargs, dynamic_shapes)
    state = {**program.state_dict, **program.constants}
    inputs, known = [], {}
    for node, spec in zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs, strict=True):
        if spec.kind is not InputKind.USER_INPUT:
            if not isinstance(state.get(spec.target), torch.Tensor):
                raise Error(f"the module uses '{spec.target or node.name}', which is state other than a tensor")
            known[node] = state[spec.target]
        elif isinstance(node.meta.get("val"), (torch.Tensor, torch.SymInt)):
            inputs.append((node, node.name))
    module = import_graph(program.graph_module, inputs, _outputs(program), known)
    assert_size_rules(entry_point(module), list(_size_rules(program, [node for node, _ in inputs])))
    return module


def _exported(model: Any, args: Sequence[Any], kwargs: Mapping[str, Any] | None, dynamic_shapes: Any) -> Any:
    if isinstance(model, ExportedProgram):
        if args or kwargs or dynamic_shapes:
            raise Error("an ExportedProgram has its own example inputs and dynamic shapes, so it takes none")
    elif not isinstance(model, torch.nn.Module):
        raise Error(f"the model is a {type(model).__name__}, but must be a torch.nn.Module or an ExportedProgram")
    try:
        with warnings.catch_warnings():
            # PyTorch warns here about its own use of what it has deprecated.
            warnings.simplefilter("ignore", FutureWarning)
            if not isinstance(model, ExportedProgram):
                model = torch.export.export(model, tuple(args), dict(kwargs or {}), dynamic_shapes=dynamic_shapes)
            return decomposed(model)
    except Exception as error:  # Tracing runs the user's code, which may raise anything.
        raise Error(f"torch.export can't trace the module: {type(error).__name__}: {error}") from error


def _outputs(program: Any) -> list[tuple[Node, str | None]]:
    """The leaves of what the module returns, named by their keys or fields where they have any."""
    for spec in program.graph_signature.output_specs:
        if spec.kind is not OutputKind.USER_OUTPUT:
            raise Error(f"the module changes '{spec.target}', but must have no side effects; did you call .eval()?")
    leaves = program.graph.output_node().args[0]
    paths, _ = pytree.tree_flatten_with_path(pytree.tree_unflatten(range(len(leaves)), program.call_spec.out_spec))
    names = {index: _name_of(path) for path, index in paths}
    if constants := [leaf for leaf in leaves if leaf is not None and not isinstance(leaf, Node)]:
        raise Error(f"the module returns the constant {constants[0]!r}, but must return only tensors")
    return [(leaf, names.get(index)) for index, leaf in enumerate(leaves) if leaf is not None]


def _name_of(path: Sequence[Any]) -> str | None:
    if all(isinstance(key, pytree.SequenceKey) for key in path):
        return None
    return ".".join(str(dataclasses.astuple(key)[0]) for key in path)


def _size_rules(program: Any, inputs: Sequence[Node]) -> Iterator[SizeRule]:
    for position, node in enumerate(inputs):
        for axis, size in enumerate(getattr(node.meta["val"], "shape", ())):
            if isinstance(size, int) or len(size.node.expr.free_symbols) != 1:
                continue
            (symbol,) = size.node.expr.free_symbols
            offset, factor = size.node.expr.subs(symbol, 0), size.node.expr.diff(symbol)
            if factor.is_Integer and factor > 0 and offset.is_Integer:
                bounds = program.range_constraints.get(symbol) or size.node.shape_env.var_to_range[symbol]
                least = int(bounds.lower) if bounds.lower > _ASSUMED_LEAST_SIZE else 0
                most = int(bounds.upper) if bounds.upper.is_Integer else None
                yield SizeRule(position, axis, str(symbol), int(factor), int(offset), least, most)
