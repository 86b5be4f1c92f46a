"""Finds the decisions that change nothing where a size is 0 or 1, as when a library then skips an `expand`.

The module is exported again with that size, and the two programs are compared.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sympy
import torch
from torch.export import Dim, ShapesCollection
from torch.export.dynamic_shapes import _IntWrapper
from torch.export.graph_signature import InputKind
from torch.fx import GraphModule, Node
from torch.fx.node import map_arg
from torch.utils import _pytree as pytree

from tensorc.frontends.torch.decisions import ASSUMED_LEAST_SIZE, Decision, noting_decisions
from tensorc.frontends.torch.symbols import SYMBOLIC, Expression, symbol_of, symbols_of
from tensorc.ir.diagnostics import Error

Sizes = Mapping[Expression, Any]
Export = Callable[[Sequence[Any], Mapping[str, Any], Any], Any]
"""Exports the module for some arguments, keyword arguments and dynamic shapes."""

_RESHAPES = ("expand", "expand_as", "broadcast_to", "view", "reshape", "slice", "narrow", "alias", "contiguous")
"""Where one of these keeps the shape, it gives its input's elements."""


def with_excuses(decisions: Sequence[Decision], program: Any, export: Export) -> list[Decision]:
    excuses: dict[Decision, list[tuple[Expression, int]]] = {each: [] for each in decisions}
    lengths = (size for x in _inputs(program) if isinstance(x, torch.Tensor) for size in x.shape)
    for symbol, environment in {symbol: size.node.shape_env for size in lengths for symbol in symbols_of(size)}.items():
        tried: list[Decision] = []
        for small in (1, 0) if environment.var_to_range[symbol].lower <= ASSUMED_LEAST_SIZE else ():
            sizes = {symbol: sympy.Integer(small)}
            sizes |= {old: environment.replace(old).xreplace(sizes) for old in environment.replacements}
            changed = [each for each in decisions if each.changes_at(sizes)]
            # An export is slow, and a module that sets 1 apart but has no word for 0 seldom runs on nothing.
            if any(each not in tried for each in changed) and _is_alike_at(sizes, program, decisions, export):
                for each in changed:
                    excuses[each].append((symbol, small))
            tried = changed
    return [each._replace(excuses=tuple(found)) for each, found in excuses.items()]


def _inputs(program: Any) -> list[Any]:
    specs = zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs, strict=True)
    return [node.meta.get("val") for node, spec in specs if spec.kind is InputKind.USER_INPUT]


def _numbers(traced: Any) -> list[Any]:
    return list(traced.shape) if isinstance(traced, torch.Tensor) else [traced]


def _at(sizes: Sizes, number: Any) -> Any:
    return number.node.expr.xreplace(sizes) if isinstance(number, SYMBOLIC) else number


def _example(traced: Any, sizes: Sizes, shapes: ShapesCollection) -> Any:
    """An input like the traced one but for `sizes`. What stays dynamic in it goes into `shapes`."""
    if not isinstance(traced, (torch.Tensor, torch.SymInt)):
        return traced
    hints, dynamic = [], {}
    for axis, number in enumerate(_numbers(traced)):
        found = sympy.sympify(_at(sizes, number))
        hints.append(int(found.xreplace(number.node.shape_env.backed_var_to_val) if found.free_symbols else found))
        dynamic[axis] = Dim.AUTO if found.free_symbols else Dim.STATIC
    if isinstance(traced, torch.SymInt):
        shapes[wrapped := _IntWrapper(hints[0])] = dynamic[0]
        return wrapped
    shapes[tensor := torch.empty([max(size, 0) for size in hints], dtype=traced.dtype)] = dynamic
    return tensor


def _is_alike_at(sizes: Sizes, program: Any, decisions: Sequence[Decision], export: Export) -> bool:
    shapes = ShapesCollection()
    args, kwargs = pytree.tree_unflatten(
        [_example(x, sizes, shapes) for x in _inputs(program)], program.call_spec.in_spec
    )
    try:
        with noting_decisions() as others:
            other = export(args, kwargs, shapes)
    except Error:
        return False
    # A question that only now is asked may set two small sizes apart, as in `if rows == 1 and columns == 1`.
    places = {each.place for each in decisions}
    for new in (each for each in others if each.place not in places):
        if any(new.changes_at({symbol: sympy.Integer(n)}) for symbol in new.question.free_symbols for n in (0, 1)):
            return False
    inputs = zip(_inputs(other), _inputs(program), strict=True)
    pairs = (pair for a, b in inputs for pair in zip(_numbers(a), _numbers(b), strict=True))
    renamed = {symbol_of(theirs): sympy.sympify(_at(sizes, ours)) for theirs, ours in pairs if symbol_of(theirs)}
    try:
        is_same = _outline(program.graph_module, sizes) == _outline(other.graph_module, renamed)
    except ZeroDivisionError:
        return False
    return is_same and program.call_spec.out_spec == other.call_spec.out_spec and _have_equal_constants(program, other)


def _have_equal_constants(first: Any, second: Any) -> bool:
    pairs = ((each, second.constants.get(name)) for name, each in first.constants.items())
    return all(a is b or (isinstance(b, torch.Tensor) and a.dtype == b.dtype and torch.equal(a, b)) for a, b in pairs)


def _outline(module: GraphModule, sizes: Sizes) -> list[Any]:
    """The steps that do something, each with its arguments: earlier steps by their places, and numbers."""
    steps: list[Any] = []
    meanings: dict[Node, Any] = {}

    def shape(node: Node) -> list[Any]:
        return [node.meta["val"].dtype, *(_at(sizes, size) for size in node.meta["val"].shape)]

    for node in module.graph.nodes:
        traced, name = node.meta.get("val"), getattr(getattr(node.target, "overloadpacket", None), "__name__", "")
        if isinstance(traced, (*SYMBOLIC, int, float)) and name not in ("item", "_local_scalar_dense"):
            meanings[node] = _at(sizes, traced)
        elif name in _RESHAPES and shape(node) == shape(node.args[0]):
            meanings[node] = meanings[node.args[0]]
        else:
            meanings[node] = ("step", len(steps))
            inner = getattr(module, node.target, None) if node.op == "get_attr" else None
            target = _outline(inner, sizes) if isinstance(inner, GraphModule) else node.target
            steps.append((node.op, target, map_arg((node.args, node.kwargs), meanings.__getitem__)))
    return steps
