"""Splits a graph of `torch.compile` into parts to compile, and nodes that PyTorch runs between them."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch.fx import GraphModule, Node

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.divergences import divergence_of
from tensorc.frontends.torch.graphs import Walk
from tensorc.frontends.torch.guards import recording_guards
from tensorc.frontends.torch.lowering import Lowering
from tensorc.frontends.torch.nodes import WHOLE_MODULE, NodeError
from tensorc.frontends.torch.symbols import SYMBOLIC, symbol_of, symbols_of
from tensorc.frontends.torch.tensors import is_plain, memory_order


def _is_light(node: Node) -> bool:
    """Whether a node is a view or a number. Whoever needs one makes it, so PyTorch gives results their aliasing."""
    if node.target is operator.getitem:
        source = node.args[0]
        return source.op != "placeholder" and _is_light(source)
    is_number = isinstance(node.meta.get("val"), (*SYMBOLIC, int, float))
    is_view = getattr(node.target, "is_view", False) or node.target is torch.ops.aten._unsafe_view.default
    return node.op == "get_attr" or (node.op == "call_function" and (is_number or is_view))


@dataclass(frozen=True, eq=False)
class Part:
    source: GraphModule
    fake_mode: Any
    given: list[Node]
    """What `nodes` use from outside."""
    nodes: list[Node]
    inputs: list[Node]
    """Those of `given` that are passed. Tensors cross, both ways, with their axes in the order of memory."""
    outputs: list[Node]

    def imported(self, constants: Mapping[Node, torch.Tensor], refused: dict[Node, NodeError] | None = None) -> Any:
        """The module. With `refused`, the nodes that can't be imported are put in there, and the result is None."""
        walk = Walk(Lowering(self.fake_mode, is_standalone=False))
        walk.values |= {node: node.meta.get("val") for node in self.given}
        passed = [node for node in self.inputs if node not in constants]
        orders = {node: memory_order(node.meta["val"]) for node in passed if _is_tensor(node)}
        faults: dict[Node, NodeError] = {}
        with recording_guards(self.fake_mode.shape_env):
            walk.add_inputs({node: node.name for node in passed}, {}, orders)
            for node, tensor in constants.items():
                walk.add_constant(node, tensor)
            for node in self.nodes:
                try:
                    walk.run(self.source, [node])
                except NodeError as error:
                    if refused is None:
                        raise
                    faults[node] = error
                    walk.assume(node)
        if refused is not None and faults:
            refused |= faults
            return None
        results = [(node, walk.result(node)) for node in self.outputs]
        stored = [ar.transpose(x, memory_order(node.meta["val"])) if _is_tensor(node) else x for node, x in results]
        return ar.finish(walk.graph, [(None, x) for x in stored], "torch", WHOLE_MODULE)


def _is_tensor(node: Node) -> bool:
    return isinstance(node.meta.get("val"), torch.Tensor)


class Plan:
    """`steps` holds, in order, the parts and the nodes that PyTorch runs, among which are all that are `refused`."""

    def __init__(self, source: GraphModule, fake_mode: Any, refused: Collection[Node]) -> None:
        self._source, self._fake_mode = source, fake_mode
        self._places = {node: at for at, node in enumerate(source.graph.nodes)}
        self._origins = _origins_of_symbols(source.graph.nodes)
        self._outside = {node for node in self._places if node.op != "call_function" and not _is_light(node)}
        items = (user for node in refused for user in node.users if user.target is operator.getitem)
        self._outside |= {*refused, *items}
        self._wanted = {source.graph.output_node()}
        """The nodes whose values PyTorch needs."""
        self.steps: list[Part | Node] = []
        stretch: list[Node] = []
        for node in reversed(source.graph.nodes):
            if node in self._outside:
                self._add_stretch(stretch)
                self._add_node(node)
                stretch = []
            else:
                stretch.append(node)
        self._add_stretch(stretch)
        self.steps.reverse()

    def _add_node(self, node: Node) -> None:
        self._wanted.update(node.all_input_nodes)
        self.steps.append(node)

    def _add_stretch(self, backwards: list[Node]) -> None:
        for node in backwards:
            if node in self._wanted and _is_light(node):
                self._add_node(node)
        stretch = set(backwards)
        heavy = [node for node in reversed(backwards) if not _is_light(node)]
        outputs = [node for node in heavy if node in self._wanted]
        # PyTorch has removed dead nodes, so one without users asserts something or draws numbers.
        if not (roots := [*outputs, *(node for node in heavy if not node.users)]):
            return
        needed = self._needed_for(roots, stretch)
        given = [node for node in needed if not self._is_made_in(node, stretch)]
        tensors = [node for node in given if _is_tensor(node) and is_plain(node.meta["val"])]
        sizes = {symbol_of(size) for node in tensors for size in node.meta["val"].shape} - {None}
        numbers = [node for node in given if symbols_of(x := node.meta.get("val")) and symbol_of(x) not in sizes]
        self._wanted.update(tensors, numbers)
        nodes = [node for node in needed if self._is_made_in(node, stretch)]
        self.steps.append(Part(self._source, self._fake_mode, given, nodes, [*tensors, *numbers], outputs))

    def _is_made_in(self, node: Node, stretch: Collection[Node]) -> bool:
        is_derived = _is_light(node) and symbol_of(node.meta.get("val")) is None
        return node in stretch or (is_derived and node not in self._outside)

    def _needed_for(self, roots: Iterable[Node], stretch: Collection[Node]) -> list[Node]:
        needed, pending = set(), list(roots)
        while pending:
            if (node := pending.pop()) in needed:
                continue
            needed.add(node)
            if self._is_made_in(node, stretch):
                pending += node.all_input_nodes
            else:
                # A size such as `s0 * s1` doesn't say what its symbols are.
                traced = node.meta.get("val")
                numbers = traced.shape if _is_tensor(node) else [traced]
                hidden = (symbol for number in numbers if symbol_of(number) is None for symbol in symbols_of(number))
                pending += [self._origins[symbol] for symbol in hidden if symbol in self._origins]
        return sorted(needed, key=self._places.__getitem__)


def _origins_of_symbols(nodes: Iterable[Node]) -> dict[Any, Node]:
    """For each symbol, the first node that is it or has it as a size."""
    origins: dict[Any, Node] = {}
    for node in nodes:
        traced = node.meta.get("val")
        for number in traced.shape if _is_tensor(node) else [traced]:
            origins.setdefault(symbol_of(number), node)
    return origins


def planned(
    source: GraphModule, fake_mode: Any
) -> tuple[list[Part | Node], dict[Part, ModuleOp], dict[Node, NodeError]]:
    """The steps, each part's module, and why PyTorch must run some nodes. Only importing a node can tell that."""
    reasons = {node: divergence_of(node) for node in source.graph.nodes}
    refused = {node: NodeError(node, ar.BuildError(reason)) for node, reason in reasons.items() if reason}
    while True:
        count, steps = len(refused), Plan(source, fake_mode, refused).steps
        modules = {step: step.imported({}, refused) for step in steps if isinstance(step, Part)}
        if len(refused) == count:
            return steps, modules, refused
