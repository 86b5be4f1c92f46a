"""Turns a PyTorch module into a module of IR, by way of `torch.export`."""

from __future__ import annotations

import dataclasses
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch._guards import detect_fake_mode
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx import Node
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import is_traceable_wrapper_subclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import ENTRY_POINT
from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.attributes import Attributes, noting_changes
from tensorc.frontends.torch.changes import changes_tensors
from tensorc.frontends.torch.control import as_item
from tensorc.frontends.torch.decisions import Decision, decisions_of, noting_decisions
from tensorc.frontends.torch.excuses import with_excuses
from tensorc.frontends.torch.forgetting import CACHE_ADVICE, require_forgettable
from tensorc.frontends.torch.graphs import Walk
from tensorc.frontends.torch.guards import recording_guards
from tensorc.frontends.torch.lowering import Lowering
from tensorc.frontends.torch.nodes import WHOLE_MODULE
from tensorc.frontends.torch.originals import sparing_real_tensors
from tensorc.frontends.torch.reassigned import Reassigned, passing_buffers, store_reassigned, with_buffers
from tensorc.frontends.torch.state import State, input_specs, own_tensors
from tensorc.frontends.torch.symbols import SYMBOLIC
from tensorc.frontends.torch.tensors import Copies
from tensorc.frontends.torch.unrolling import without_unrolling
from tensorc.ir.collector import collector_paused
from tensorc.ir.diagnostics import Error

_UNKNOWN_CACHE = re.compile(r"(?:Found|Unsupported input type) <class '[\w.<>]*\.(\w*Cache\w*)'>")


def import_torch(model: Any, args: Sequence[Any], kwargs: Mapping[str, Any] | None, dynamic_shapes: Any) -> ModuleOp:
    decisions, buffers = None, list[Reassigned]()
    if isinstance(model, (ExportedProgram, Mapping)):
        if args or kwargs or dynamic_shapes:
            raise Error("an ExportedProgram has its own example inputs and dynamic shapes, so it takes none")
        programs = _checked(model) if isinstance(model, Mapping) else {ENTRY_POINT: model}
    else:
        program, decisions, buffers = _traced(model, args, kwargs or {}, dynamic_shapes)
        programs = {ENTRY_POINT: program}
    programs = {name: _in_plain_ops(program) for name, program in programs.items()}
    state, copies = State(programs.values()), Copies()
    with collector_paused():
        modules = {name: _module_of(each, state, copies, decisions, buffers) for name, each in programs.items()}
        return ar.joined(modules)


def _checked(programs: Mapping[Any, Any]) -> Mapping[str, Any]:
    if not programs:
        raise Error("the dict of functions is empty")
    for name, program in programs.items():
        if not isinstance(name, str) or not name:
            raise Error(f"a function's name is {name!r}, but must be a str that isn't empty")
        if not isinstance(program, ExportedProgram):
            found = f"the function '{name}' is a {type(program).__name__}"
            raise Error(f"{found}, but must be an ExportedProgram, which torch.export.export(module, inputs) gives")
    return programs


def _module_of(
    program: Any, state: State, copies: Copies, decisions: Sequence[Decision] | None, buffers: Sequence[Reassigned]
) -> ModuleOp:
    traced = [node.meta.get("val") for node in program.graph.nodes]
    fake_mode = detect_fake_mode(traced) or FakeTensorMode(shape_env=ShapeEnv())
    with recording_guards(fake_mode.shape_env):
        if decisions is None and not fake_mode.shape_env.var_to_sources:
            decisions = _saved_guards(program)
        return _imported(program, Lowering(fake_mode, is_standalone=True, copies=copies), state, decisions, buffers)


def _traced(
    model: Any, args: Sequence[Any], kwargs: Mapping[str, Any], shapes: Any
) -> tuple[Any, list[Decision], list[Reassigned]]:
    if not isinstance(model, torch.nn.Module):
        raise Error(f"the model is a {type(model).__name__}, but must be a torch.nn.Module or an ExportedProgram")
    if isinstance(model, torch.jit.ScriptModule):
        raise Error("torch.export can't trace a ScriptModule; pass the module that it was made from")
    with noting_decisions() as noted, noting_changes(model) as changes:
        program = _exported(model, [], args, kwargs, shapes)
    if lost := [each for each in changes if not each.replaces_buffer]:
        require_forgettable(model, args, kwargs, lost)
    if buffers := [Reassigned.of(each) for each in changes if each.replaces_buffer]:
        with noting_decisions() as noted:
            program = _exported(model, buffers, args, *with_buffers(model, buffers, args, kwargs, shapes))
    return program, with_excuses(noted, program, partial(_exported, model, buffers)), buffers


def _exported(
    model: Any, buffers: Sequence[Reassigned], args: Sequence[Any], kwargs: Mapping[str, Any], shapes: Any
) -> Any:
    """Leaves the module as it was."""
    before = Attributes(model)
    try:
        with _tracing(), sparing_real_tensors(), passing_buffers(model, buffers, kwargs):
            return torch.export.export(model, tuple(args), dict(kwargs), dynamic_shapes=shapes)
    finally:
        before.restore()


@contextmanager
def _tracing() -> Iterator[None]:
    try:
        with warnings.catch_warnings(), without_unrolling():
            # PyTorch warns here about its own use of what it has deprecated.
            warnings.simplefilter("ignore", FutureWarning)
            warnings.filterwarnings("ignore", "The tensor attributes? .* assigned during export")
            yield
    except Exception as error:  # Tracing runs the user's code, which may raise anything.
        problem = f"{type(error).__name__}: {error}"
        if cache := _UNKNOWN_CACHE.search(problem):
            advice = f"Pass use_cache=False and no cache to run whole sequences. To generate text, {CACHE_ADVICE}"
            problem = f"a {cache[1]} can't be an input or a result. {advice}"
        raise Error(f"torch.export can't trace the module: {problem}") from error


def _in_plain_ops(program: Any) -> Any:
    """Only tracing again takes apart `vmap`, and weights of a subclass such as those of a quantization library."""
    is_batched = any(getattr(node.target, "__name__", "") == "_vmap_increment_nesting" for node in program.graph.nodes)
    if not is_batched and not any(map(is_traceable_wrapper_subclass, program.state_dict.values())):
        return program
    with _tracing():
        return program.run_decompositions({})


def _saved_guards(program: Any) -> list[Decision]:
    """A loaded program has its guards only as Python code. Its environment has what loading asked of strides."""
    if not program._guards_code:
        return []
    names = {spec.arg.name for spec in program.graph_signature.input_specs if spec.kind is InputKind.USER_INPUT}
    inputs = [node.meta.get("val") for node in program.graph.find_nodes(op="placeholder") if node.name in names]
    try:
        return decisions_of(partial(program.module()._guards_fn, *inputs))
    except Exception as error:  # The code may raise anything, and is missing where the example inputs are.
        raise Error(f"the guards of the saved program can't be read: {type(error).__name__}: {error}") from error


def _imported(
    program: Any, lowering: Lowering, state: State, decisions: Sequence[Decision] | None, buffers: Sequence[Reassigned]
) -> ModuleOp:
    """`buffers` are the program's last inputs and results."""
    walk = Walk(lowering, follows_changes=changes_tensors(program.graph_module))
    own = own_tensors(program)
    given = [node for node, spec in input_specs(program).items() if spec.kind is InputKind.USER_INPUT]
    walk.values |= {node: node.meta.get("val") for node in given}
    inputs = [node for node in given if isinstance(node.meta.get("val"), (torch.Tensor, *SYMBOLIC))]
    variables = dict(zip(inputs[len(inputs) - len(buffers) :], (each.variable() for each in buffers), strict=True))
    names = {node: variables[node].name if node in variables else node.name for node in inputs}
    walk.add_inputs(names, program.range_constraints, decisions=decisions, variables=variables)
    loaded: dict[str, Node] = {}
    for node, tensor in own.items():
        if (variable := state.variable_of(tensor)) is None:
            walk.add_constant(node, tensor)
        elif (first := loaded.setdefault(variable.name, node)) is node:
            walk.add_variable(node, variable)
        else:
            walk.values[node] = walk.values[first]
    walk.run(program.graph_module, program.graph.nodes)
    state.store_changes(program, walk)
    results = _outputs(program, has_buffers=bool(buffers))
    outputs = [(name, walk.result(x) if isinstance(x, Node) else as_item(walk.graph, x)) for x, name in results]
    for variable in reversed(variables.values()):
        store_reassigned(variable, outputs.pop()[1])
    return ar.finish(walk.graph, outputs, "torch", WHOLE_MODULE)


def _outputs(program: Any, *, has_buffers: bool) -> list[tuple[Node | float, str | None]]:
    """The leaves of what the module returns, named by their keys or fields where they have any."""
    pairs = zip(program.graph.output_node().args[0], program.graph_signature.output_specs, strict=True)
    leaves = [leaf for leaf, spec in pairs if spec.kind is OutputKind.USER_OUTPUT]
    names = [_name_of(path[has_buffers:]) for path in _paths(program.call_spec.out_spec)]
    if constants := [leaf for leaf in leaves if leaf is not None and not isinstance(leaf, (Node, int, float))]:
        raise Error(f"the module returns the constant {constants[0]!r}, but must return only tensors and numbers")
    return [(leaf, name) for leaf, name in zip(leaves, names, strict=True) if leaf is not None]


def _paths(spec: Any) -> list[tuple[Any, ...]]:
    """The keys that lead to each leaf of a tree."""
    if spec.is_leaf():
        return [()]
    positions = range(spec.num_children)
    try:
        level = pytree.SUPPORTED_NODES[spec.type].unflatten_fn(positions, spec.context)
        keys = {position: path[0] for path, position in pytree.tree_flatten_with_path(level)[0]}
    except Exception:  # A container such as a cache of Transformers may insist on tensors.
        keys = {}
    return [(keys.get(at, pytree.SequenceKey(at)), *rest) for at in positions for rest in _paths(spec.child(at))]


def _name_of(path: Sequence[Any]) -> str | None:
    if all(isinstance(key, pytree.SequenceKey) for key in path):
        return None
    return ".".join(str(dataclasses.astuple(key)[0]) for key in path)
