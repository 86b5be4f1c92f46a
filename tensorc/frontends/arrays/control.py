"""Branches and loops. They pass on arrays and scalars; inside the body of an array, scalars only."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from tensorc.dialects import arith, scf, tensor
from tensorc.frontends.arrays.arrays import Array, from_tensor
from tensorc.frontends.arrays.dtypes import BOOL, I64, signless
from tensorc.frontends.arrays.errors import BuildError, NeverHoldsError
from tensorc.frontends.arrays.graph import Graph, discard
from tensorc.frontends.arrays.scalars import Scalar
from tensorc.frontends.arrays.sizes import Condition, Dim, index_value, ir_size, negated, require, surely
from tensorc.ir.operation import Block, Region, Value, static_size
from tensorc.ir.types import DYNAMIC, INDEX, TensorType, Type

Item = Array | Scalar
Known = list[Dim | None]
"""The sizes of an array that hold on every path. For a scalar there are none."""


def _known(item: Item) -> Known:
    return list(item.shape) if isinstance(item, Array) else []


def _type(item: Item, known: Known) -> Type:
    if isinstance(item, Scalar):
        return INDEX if item.dtype is I64 else signless(item.dtype)
    return TensorType((DYNAMIC if size is None else static_size(ir_size(size)) for size in known), signless(item.dtype))


def _values(items: Sequence[Item], types: Sequence[Type]) -> list[Value]:
    pairs = zip(items, types, strict=True)
    return [x.typed(type) if isinstance(x, Scalar) else tensor.cast(x.graph, x.value, type) for x, type in pairs]


def _items(graph: Graph, values: Sequence[Value], like: Sequence[Item], sizes: Sequence[Known]) -> list[Any]:
    return [
        from_tensor(graph, value, item.dtype, known) if isinstance(item, Array) else Scalar(graph, value, item.dtype)
        for value, item, known in zip(values, like, sizes, strict=True)
    ]


def _require_alike(first: Sequence[Item], second: Sequence[Item], what: str) -> None:
    kinds = [[(type(item), item.dtype, len(_known(item))) for item in items] for items in (first, second)]
    if kinds[0] != kinds[1]:
        raise BuildError(f"{what} must have the same types and ranks, but have {list(first)} and {list(second)}")


def cond(
    condition: Condition, then: Callable[[], Sequence[Item]], otherwise: Callable[[], Sequence[Item]]
) -> list[Any]:
    """Builds only the side that a constant condition picks. The two may give different sizes."""
    if not isinstance(condition, Scalar) or condition.number is not None:
        return list(then() if condition else otherwise())
    graph, sides = condition.graph, []
    try:
        for truth, build in ((True, then), (False, otherwise)):
            with graph.branch(condition.value, truth) as block:
                items = build()
                sides.append((block, items, _values(items, [_type(item, _known(item)) for item in items])))
    except Exception as failure:
        for block, _, _ in sides:
            discard(block)
        if not isinstance(failure, NeverHoldsError):
            raise
        # That side fails whenever it runs, which is no fault of the other.
        require(condition != truth, str(failure))
        return list(otherwise() if truth else then())
    blocks, (first, second), values = zip(*sides, strict=True)
    _require_alike(first, second, "the results of two branches")
    sizes = [
        [_common(*pair, blocks) for pair in zip(_known(a), _known(b), strict=True)]
        for a, b in zip(first, second, strict=True)
    ]
    types = [_type(*pair) for pair in zip(first, sizes, strict=True)]
    for block, yielded in zip(blocks, values, strict=True):
        with graph.region(block):
            yielded[:] = [tensor.cast(graph, *pair) for pair in zip(yielded, types, strict=True)]
    return _items(graph, graph.join(condition.value, blocks, values), first, sizes)


def _common(a: Dim | None, b: Dim | None, blocks: Sequence[Block]) -> Dim | None:
    """The size that both branches give, if it is at hand outside them."""
    assert a is not None and b is not None
    is_outside = all(isinstance(size, int) or size.value.block not in blocks for size in (a, b))
    return a if is_outside and surely(a == b) else None


def _loop_body(
    graph: Graph, carried: Sequence[Item], leading: Sequence[Type], step: Callable[..., Sequence[Item]]
) -> tuple[Block, list[Known]]:
    """Builds `step(block, *items)` as if no size changed, and again without each assumption that it then breaks."""
    sizes = [_known(item) for item in carried]
    while True:
        types = [_type(*pair) for pair in zip(carried, sizes, strict=True)]
        with graph.region(Block([*leading, *types])) as block:
            after = step(block, *_items(graph, block.arguments[len(leading) :], carried, sizes))
            _require_alike(carried, after, "the values before and after a trip of a loop")
            changed = [
                (known, axis)
                for known, item in zip(sizes, after, strict=True)
                for axis, (assumed, size) in enumerate(zip(known, _known(item), strict=True))
                if assumed is not None and size is not None and not surely(size == assumed)
            ]
            if not changed:
                graph.insert(scf.YieldOp(_values(after, types)))
                return block, sizes
        discard(block)
        for known, axis in changed:
            known[axis] = None


def for_loop(
    graph: Graph, start: Dim, stop: Dim, carried: Sequence[Item], body: Callable[..., Sequence[Item]]
) -> list[Any]:
    """`body(index, *carried)` gives what the next trip gets. It may be built more than once."""
    bounds = [index_value(graph, bound) for bound in (start, stop, 1)]

    def step(block: Block, *items: Item) -> Sequence[Item]:
        if not graph.is_in_body:
            index, lower, upper = map(graph.facts.of, (block.arguments[0], *bounds[:2]))
            graph.facts.assume(index - lower, upper - 1 - index)
        return body(Scalar(graph, block.arguments[0]), *items)

    try:
        block, sizes = _loop_body(graph, carried, [INDEX], step)
    except NeverHoldsError as failure:
        # Every trip would fail, which is no fault if there is none.
        require(stop <= start, str(failure))
        return list(carried)
    types = block.argument_types[1:]
    loop = scf.ForOp.create([*bounds, _values(carried, types)], types, [Region(block)])
    return _items(graph, graph.insert_here(loop).results, carried, sizes)


def while_loop(
    graph: Graph, carried: Sequence[Item], test: Callable[..., Condition], body: Callable[..., Sequence[Item]]
) -> list[Any]:
    """Runs `body(*carried)` for as long as `test(*carried)` holds. It may be built more than once."""
    try:
        after, sizes = _loop_body(graph, carried, [], lambda _, *items: body(*items))
    except NeverHoldsError as failure:
        require(negated(test(*carried)), str(failure))
        return list(carried)
    types = after.argument_types
    with graph.region(Block(types)) as before:
        holds = test(*_items(graph, before.arguments, carried, sizes))
        condition = holds.value if isinstance(holds, Scalar) else arith.constant(graph, holds, BOOL)
        graph.insert(scf.ConditionOp(condition, before.arguments))
    loop = scf.WhileOp.create([_values(carried, types)], types, [Region(before), Region(after)])
    return _items(graph, graph.insert_here(loop).results, carried, sizes)


def with_element(x: Array, position: Sequence[Dim], element: Scalar) -> Array:
    """`x` with one element replaced. In a loop that carries `x`, that happens in place."""
    op = tensor.InsertOp(element.astype(x.dtype).element, x.value, [index_value(x.graph, index) for index in position])
    return Array(x.graph, x.graph.emit(op), x.shape, x.dtype)
