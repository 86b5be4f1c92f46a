"""Walks the nodes of a graph, and of the graphs of its branches, loops and regions."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from typing import Any

import torch
from torch.fx import GraphModule, Node
from torch.utils import _pytree as pytree

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.control import CONTROL, as_item
from tensorc.frontends.torch.decisions import Decision
from tensorc.frontends.torch.guards import Given
from tensorc.frontends.torch.lowering import Lowering
from tensorc.frontends.torch.nodes import WHOLE_MODULE, NodeError, location_of, op_name
from tensorc.frontends.torch.registry import handler_of
from tensorc.frontends.torch.symbols import SYMBOLIC, dtype_of_number, symbols_of
from tensorc.frontends.torch.tensors import dtype_of, inverse_order, require_dense
from tensorc.frontends.torch.tracking import current, tracked

_aten = torch.ops.aten
_AUTOCAST_DEVICES = ("cpu", "cuda") if torch.cuda.is_available() else ("cpu",)
_HONEST_VIEWS = {
    _aten._unsafe_view.default: _aten.view.default,
    _aten.unsafe_split.Tensor: _aten.split.Tensor,
    _aten.unsafe_split_with_sizes.default: _aten.split_with_sizes.default,
    _aten.unsafe_chunk.default: _aten.chunk.default,
}
"""For each view whose schema hides that it is one, the same op with a schema that says so."""
_DROPOUTS = ("dropout", "feature_dropout", "alpha_dropout", "feature_alpha_dropout")


def _attribute_of(module: GraphModule, node: Node) -> Any:
    return reduce(getattr, node.target.split("."), module)


def _is_number(node: Node) -> bool:
    """Whether a node is Python's arithmetic on sizes and other numbers, which its symbolic value spells out."""
    is_op = isinstance(node.target, torch._ops.OperatorBase)
    return not is_op and isinstance(node.meta.get("val"), (*SYMBOLIC, int, float))


def _is_idle_dropout(op: Any, args: Sequence[Any]) -> bool:
    """Eager then gives the input itself, where PyTorch's decomposition gives a copy."""
    is_dropout = op.namespace == "aten" and op.overloadpacket.__name__.rstrip("_") in _DROPOUTS
    return is_dropout and len(args) == 3 and not (args[1] and args[2])


def _may_alias(op: Any) -> bool:
    is_view = any(result.alias_info for result in op._schema.returns)
    return is_view or torch.Tag.maybe_aliasing_or_mutating in op.tags or handler_of(op) is None


class Walk:
    """Gives each node the value that it has to PyTorch, and has `lowering` build that.

    With `follows_changes`, for a graph that changes tensors in place, each tensor is `tracked` and views go through
    PyTorch.
    """

    def __init__(self, lowering: Lowering, *, follows_changes: bool = False) -> None:
        self.lowering, self.graph = lowering, lowering.graph
        self.values: dict[Node, Any] = {}
        self._follows_changes = follows_changes
        self._autocast: dict[str, torch.dtype] = {}
        self._of_layouts: set[Any] = set()

    def _held(self, value: Any) -> Any:
        return pytree.tree_map_only(torch.Tensor, tracked, value) if self._follows_changes else value

    def add_inputs(
        self,
        names: Mapping[Node, str],
        ranges: Mapping[Any, Any],
        orders: Mapping[Node, Sequence[int]] | None = None,
        decisions: Sequence[Decision] | None = None,
        variables: Mapping[Node, ar.Variable] | None = None,
    ) -> None:
        """Makes nodes the arguments of the function, or loads of their variables.

        A caller passes a tensor's axes in its order, if it has one.
        """
        built, numbers = {}, []
        for node, name in names.items():
            with self._blaming(node):
                traced, variable, order = node.meta["val"], (variables or {}).get(node), (orders or {}).get(node)
                built[node] = x = variable.load(self.graph) if variable else self.new_input(traced, name, order)
            pairs = zip(x.shape, traced.shape, strict=True) if isinstance(x, ar.Array) else [(x, traced)]
            numbers += [
                Given(found, size, name, axis if isinstance(x, ar.Array) else None)
                for axis, (found, size) in enumerate(pairs)
                if isinstance(found, ar.Scalar)
            ]
        self.graph.location = WHOLE_MODULE
        self.lowering.guards.bind(numbers, ranges, decisions)
        for node, x in built.items():
            self._add_given(node, x, node.meta["val"])

    def new_input(self, traced: Any, name: str | None = None, order: Sequence[int] | None = None) -> Any:
        if not isinstance(traced, torch.Tensor):
            return ar.add_scalar_input(self.graph, name, dtype_of_number(traced))
        require_dense(traced)
        order = order or range(traced.dim())
        shape = [None if symbols_of(traced.shape[axis]) else int(traced.shape[axis]) for axis in order]
        return ar.transpose(ar.add_input(self.graph, name, dtype_of(traced.dtype), shape), inverse_order(order))

    def add_constant(self, node: Node, tensor: torch.Tensor) -> None:
        with self._blaming(node):
            self._add_given(node, self.lowering.constant(tensor, node.name), node.meta.get("val", tensor))

    def add_variable(self, node: Node, variable: ar.Variable) -> None:
        with self._blaming(node):
            self._add_given(node, variable.load(self.graph), node.meta["val"])

    def _add_given(self, node: Node, x: Any, traced: Any) -> None:
        self.values[node] = self._held(self.lowering.adopt(x, traced))
        self.lowering.given.add(id(current(self.values[node])))

    def assume(self, node: Node) -> None:
        """Stands new arguments in for a node that can't be imported, so that those after it can still be tried."""
        self.values[node] = traced = node.meta.get("val")
        with suppress(ar.BuildError):
            stand_ins = pytree.tree_map_only((torch.Tensor, *SYMBOLIC), self.new_input, traced)
            self.values[node] = self._held(self.lowering.adopt(stand_ins, traced))

    def result(self, node: Node) -> Any:
        """The array or the scalar that a node has come to."""
        with self._blaming(node):
            return as_item(self.graph, self._built(self.values[node]))

    def _built(self, value: Any) -> Any:
        return self.lowering.built(self.lowering.settled(value))

    def run(self, module: GraphModule, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if node.op == "get_attr" and isinstance(tensor := _attribute_of(module, node), torch.Tensor):
                self.add_constant(node, tensor)
            elif node.op == "get_attr":
                self.values[node] = _attribute_of(module, node)
            elif node.op not in ("placeholder", "output"):
                with self._blaming(node):
                    self.values[node] = self._value(node)

    @contextmanager
    def _blaming(self, node: Node) -> Iterator[None]:
        self.graph.location = location_of(node)
        try:
            yield
        except ar.BuildError as error:
            raise NodeError(node, error) from error.__cause__

    def _arguments(self, given: Any) -> Any:
        """The lists are new ones, since some decompositions change them."""
        if isinstance(given, (list, tuple)):
            return [self._arguments(each) for each in given]
        return self.values[given] if isinstance(given, Node) else given

    def _value(self, node: Node) -> Any:
        op, expected, lowering = node.target, node.meta.get("val"), self.lowering
        if _is_number(node):
            return expected
        args, kwargs = self._arguments(node.args), {name: self._arguments(x) for name, x in node.kwargs.items()}
        if op is operator.getitem:
            return args[0][args[1]]
        if not isinstance(op, torch._ops.OpOverload):
            return self._higher_order(node, args, kwargs)
        op = _HONEST_VIEWS.get(op, op)
        if _is_idle_dropout(op, args):
            return args[0]
        if self._is_about_layout(node, args):
            return expected
        if op is _aten._assert_scalar.default and lowering.guards.is_assumed_bound(args[1]):
            return expected
        if op._schema.is_mutable and op.namespace != "aten" and not op._can_decompose():
            raise ar.BuildError(f"the op {op} is not supported")
        if self._autocast or (self._follows_changes and _may_alias(op)):
            with lowering.tracing(op, follows_changes=self._follows_changes), self._casting():
                given = (op.decompose if op._can_decompose() and not self._autocast else op)(*args, **kwargs)
            self._compare(given, expected)
            return given
        args, kwargs = lowering.settled((args, kwargs)) if self._follows_changes else (args, kwargs)
        if expected is None and op._schema.returns:
            with lowering.tracing(op, follows_changes=False):
                return self._held(op(*args, **kwargs))
        given = lowering.apply(op, args, kwargs, expected)
        if isinstance(given, (list, tuple)):
            # A result that can't be had is the fault of this node, and not of the one that uses it.
            lowering.built(
                [given[user.args[1]] for user in node.users if user.target is operator.getitem and user.users]
            )
        return self._held(given)

    def _is_about_layout(self, node: Node, args: Sequence[Any]) -> bool:
        """A view at a place that data gives has a symbol for its offset, and assertions on it that don't concern us."""
        if node.target in (_aten.sym_storage_offset.default, _aten.sym_stride.int):
            self._of_layouts |= {
                each for each in symbols_of(node.meta["val"]) if not self.lowering.symbols.is_bound(each)
            }
            return True
        return node.target is _aten._assert_scalar.default and not symbols_of(args[0]).isdisjoint(self._of_layouts)

    def _compare(self, given: Any, expected: Any) -> None:
        """Checks what PyTorch has just computed against what it traced, which also binds the symbols in that."""
        self.lowering.adopt(self.lowering.built(given), expected)

    @contextmanager
    def _casting(self) -> Iterator[None]:
        with ExitStack() as stack:
            for device in _AUTOCAST_DEVICES:
                dtype = self._autocast.get(device)
                stack.enter_context(torch.autocast(device, dtype, dtype is not None, cache_enabled=False))
            yield

    def _higher_order(self, node: Node, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name = op_name(node.target) if isinstance(node.target, torch._ops.HigherOrderOperator) else None
        if name == "wrap_with_set_grad_enabled":
            return self._inlined(args[1], args[2:])
        if name == "wrap_with_autocast":
            return self._with_autocast(args[:4], args[4], args[5:])
        if name == "invoke_subgraph":
            return self._inlined(args[0], args[2:])
        if name == "with_effects" and not args[1]._schema.returns:
            # The first argument and result is a token that keeps such ops in order.
            return args[0], self.lowering.apply(args[1], self.lowering.settled(args[2:]), kwargs)
        if name not in CONTROL:
            raise ar.BuildError(f"the op {op_name(node.target)} is not supported")
        built = [self._function(each) if isinstance(each, GraphModule) else self._built(each) for each in args]
        return self._held(self.lowering.adopt(CONTROL[name](self.graph, *built), node.meta["val"]))

    def _inlined(self, module: GraphModule, arguments: Sequence[Any]) -> Any:
        self.values.update(zip(module.graph.find_nodes(op="placeholder"), arguments, strict=True))
        self.run(module, module.graph.nodes)
        return self._arguments(module.graph.output_node().args[0])

    def _with_autocast(self, settings: Sequence[Any], module: GraphModule, arguments: Sequence[Any]) -> Any:
        """The graph lacks the casts, so each op must go through PyTorch's dispatcher."""
        outer = self._autocast
        device, dtype, is_enabled, _ = settings
        self._autocast = {other: chosen for other, chosen in outer.items() if other != device}
        if is_enabled and device in _AUTOCAST_DEVICES:
            self._autocast[device] = dtype or torch.get_autocast_dtype(device)
        try:
            return self._inlined(module, arguments)
        finally:
            self._autocast = outer

    def _function(self, module: GraphModule) -> Callable[..., list[Any]]:
        """A branch or a loop's body, as a function of arrays and scalars."""

        def call(*items: Any) -> list[Any]:
            location, placeholders = self.graph.location, module.graph.find_nodes(op="placeholder")
            pairs = zip(items, placeholders, strict=True)
            with self.lowering.guards.region():
                arguments = [self._held(self.lowering.adopt(x, node.meta.get("val", x))) for x, node in pairs]
                results = self._built(self._inlined(module, arguments))
            self.graph.location = location
            return results if isinstance(results, list) else [results]

        return call
