"""The tensors of exported programs that a call changes. They become variables, shared as their memory is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
import torch
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx import Node
from torch.fx.experimental.symbolic_shapes import statically_known_true, sym_eq

from tensorc.convention.foreign import from_foreign
from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.changes import may_change
from tensorc.frontends.torch.graphs import Walk
from tensorc.frontends.torch.nodes import NodeError
from tensorc.frontends.torch.tensors import dtype_of, place_of, require_own_data
from tensorc.frontends.torch.tracking import has_changed, has_new_layout
from tensorc.ir.diagnostics import Error


def input_specs(program: Any) -> dict[Node, Any]:
    return dict(zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs, strict=True))


def own_tensors(program: Any) -> dict[Node, torch.Tensor]:
    """The parameters, buffers and other tensors of the module that the program reads or replaces."""
    tensors, replaced, own = {**program.state_dict, **program.constants}, _replacements(program), {}
    for node, spec in input_specs(program).items():
        if spec.kind is not InputKind.USER_INPUT and (node.users or node in replaced):
            if not isinstance(tensor := tensors.get(spec.target), torch.Tensor):
                raise Error(f"the module uses '{spec.target or node.name}', which is state other than a tensor")
            try:
                require_own_data(tensor)
                dtype_of(tensor.dtype)
            except ar.BuildError as error:
                raise NodeError(node, error) from None
            own[node] = tensor
    return own


def _replacements(program: Any) -> dict[Node, Node]:
    """After `run_decompositions`, a graph changes nothing in place. It gives the new values of some inputs."""
    inputs = {spec.target or node.name: node for node, spec in input_specs(program).items()}
    pairs = zip(program.graph.output_node().args[0], program.graph_signature.output_specs, strict=True)
    return {inputs[s.target]: new for new, s in pairs if s.kind is not OutputKind.USER_OUTPUT and s.target in inputs}


class State:
    def __init__(self, programs: Iterable[Any]) -> None:
        self._variables: dict[Hashable, ar.Variable] = {}
        self._by_storage: dict[Hashable, list[tuple[str, torch.Tensor]]] = defaultdict(list)
        for program in programs:
            specs, written = input_specs(program), may_change(program.graph_module) | _replacements(program).keys()
            for node, tensor in own_tensors(program).items():
                _require_not_extended(node, specs[node].target)
                self._by_storage[_storage_of(tensor)].append((specs[node].target, tensor))
                if node in written and tensor.numel() and place_of(tensor) not in self._variables:
                    self._variables[place_of(tensor)] = self._new_variable(specs[node].target, tensor)

    def _new_variable(self, name: str, tensor: torch.Tensor) -> ar.Variable:
        is_taken = any(each.name == f"state.{name}" for each in self._variables.values())
        name = f"state.{name}.{len(self._variables)}" if is_taken else f"state.{name}"
        initial = np.array(from_foreign(tensor.detach().cpu()), order="C")
        return ar.Variable.holding(name, initial, dtype_of(tensor.dtype))

    def variable_of(self, tensor: torch.Tensor) -> ar.Variable | None:
        return self._variables.get(place_of(tensor))

    def store_changes(self, program: Any, walk: Walk) -> None:
        """Ends a function that has been walked."""
        own, specs = own_tensors(program), input_specs(program)
        for node, new in _changes(program, walk):
            name = specs[node].target
            if node not in own:
                raise Error(f"the module changes its input '{node.name}'; make it a buffer, or return the new value")
            tensor, x = own[node], walk.result(new)
            if x.static_shape != tuple(tensor.shape) or has_new_layout(walk.values[node]):
                advice = "give it its largest size from the start, and write to a part of it"
                raise Error(f"the module changes the shape or the strides of '{name}'; {advice}")
            if tensor.numel():
                self._require_apart(name, tensor)
                if (variable := self.variable_of(tensor)) is None:
                    raise Error(f"the module changes '{name}' through an op whose schema doesn't say so")
                variable.store(x.astype(variable.dtype))

    def _require_apart(self, name: str, tensor: torch.Tensor) -> None:
        for other_name, other in self._by_storage[_storage_of(tensor)]:
            if place_of(other) != place_of(tensor) and _may_overlap(tensor, other):
                advice = "keep one of them, and take the other from it in forward"
                raise Error(f"the module changes '{name}', which shares memory with '{other_name}'; {advice}")


def _require_not_extended(node: Node, name: str) -> None:
    """`torch.export` writes an assignment to a buffer as a copy into it, whatever the sizes."""
    aten = torch.ops.aten
    for copy in (user for user in node.users if user.target is aten.copy_.default and user.args[0] is node):
        new = copy.args[1]
        is_joined = getattr(new, "target", None) is aten.cat.default and node in new.args[0]
        if is_joined and not statically_known_true(sym_eq(new.meta["val"].shape, node.meta["val"].shape)):
            raise Error(f"an ExportedProgram can't make the buffer '{name}' longer; pass the module itself")


def _changes(program: Any, walk: Walk) -> Iterator[tuple[Node, Node]]:
    """Each input of the graph that has changed, with the node that has its new value. Aliases come once."""
    changed = {id(value): node for node in input_specs(program) if has_changed(value := walk.values.get(node))}
    yield from ((node, node) for node in changed.values())
    yield from _replacements(program).items()


def _storage_of(tensor: torch.Tensor) -> Hashable:
    return tensor.device, tensor.untyped_storage().data_ptr()


def _may_overlap(first: torch.Tensor, second: torch.Tensor) -> bool:
    return _start(first) < _end(second) and _start(second) < _end(first)


def _start(tensor: torch.Tensor) -> int:
    return int(tensor.data_ptr())


def _end(tensor: torch.Tensor) -> int:
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride(), strict=True))
    return _start(tensor) + int((last + 1) * tensor.element_size() if tensor.numel() else 0)
