"""Branches and loops over values of any kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Value
from tensorc.frontends.onnx.values.forms import (
    Form,
    MismatchError,
    TensorForm,
    as_items,
    form_of,
    from_items,
    joined,
    sizes_outside,
)
from tensorc.frontends.onnx.values.sequences import with_room


class _WidenedError(Exception):
    """What was assumed about a region doesn't hold, and has been corrected. It is to be built again."""


def _all_joined(forms: Sequence[Form], values: Sequence[Value], graph: ar.Graph, message: str) -> list[Form]:
    """`message` has places for the position of a value and for its two types."""
    widened = []
    for position, (form, value) in enumerate(zip(forms, values, strict=True)):
        try:
            widened.append(joined(form, form_of(value, graph.block)))
        except MismatchError as mismatch:
            raise ar.BuildError(message.format(position, mismatch)) from None
    return widened


def branch(
    graph: ar.Graph, condition: ar.Scalar, then: Callable[[], list[Value]], otherwise: Callable[[], list[Value]]
) -> list[Value]:
    """The two must give equally many values."""
    if condition.number is not None:
        return then() if condition.number else otherwise()
    forms: list[Form] = []
    advice = "; if the condition follows from a dynamic size, fix that size"

    def side(build: Callable[[], list[Value]]) -> list[ar.Item]:
        values = build()
        forms[:] = forms or [form_of(value, graph.block) for value in values]
        widened = _all_joined(forms, values, graph, "the branches give output {} as {}" + advice)
        if widened != forms:
            forms[:] = widened
            raise _WidenedError
        return as_items(graph, values, forms)

    while True:
        with suppress(_WidenedError):
            items = ar.cond(condition, lambda: side(then), lambda: side(otherwise))
            return from_items(graph, iter(items), forms)


class Trip(NamedTuple):
    """What one trip of a loop gives."""

    carried: Sequence[Value]
    scanned: Sequence[ar.Array] = ()
    """Each is stacked with those of the other trips, along a new first axis."""
    goes_on: ar.Condition = True


@dataclass
class _Loop:
    """The first build assumes that the forms hold, that nothing is scanned and that no trip ends the loop."""

    graph: ar.Graph
    most_trips: ar.Dim | None
    starts: ar.Condition
    body: Callable[[ar.Scalar, list[Value]], Trip]
    forms: list[Form]
    rows: list[TensorForm] = field(default_factory=list)
    may_exit: bool = False

    def build(self, carried: Sequence[Value]) -> list[Value]:
        graph, most = self.graph, self.most_trips
        trips = None if self.may_exit or most is None else ar.choose(self.starts, ar.max_size(most, 0), 0)
        # A stack gets all its room now if that is known, and otherwise as the trips need it.
        stacks = [
            ar.undefined(graph, [0 if trips is None else trips, *(0 if n is None else n for n in row.sizes)], row.dtype)
            for row in self.rows
        ]
        items = [*as_items(graph, carried, self.forms), *stacks]
        if trips is not None:
            items = ar.for_loop(graph, 0, trips, items, lambda index, *rest: self._trip(index, rest, trips)[1:])
        else:

            def goes_on(index: ar.Scalar, holds: ar.Scalar, *_: ar.Item) -> ar.Scalar:
                return holds if most is None else holds & (index < most)

            def step(index: ar.Scalar, _: ar.Scalar, *rest: ar.Item) -> list[ar.Item]:
                ar.checked_size(index, "the number of trips")
                return [index + 1, *self._trip(index, rest, None)]

            first = [ar.scalar(graph, 0, ar.I64), ar.scalar(graph, self.starts, ar.BOOL)]
            trips, _, *items = ar.while_loop(graph, [*first, *items], goes_on, step)
        results = iter(items)
        values = from_items(graph, results, self.forms)
        return [*values, *(_filled(stack, trips) for stack in results)]

    def _trip(self, index: ar.Scalar, items: Sequence[ar.Item], trips: ar.Dim | None) -> list[ar.Item]:
        graph, given = self.graph, iter(items)
        trip = self.body(index, from_items(graph, given, self.forms))
        forms = _all_joined(self.forms, trip.carried, graph, "the carried value {} is {} before and after a trip")
        may_exit = self.may_exit or not ar.surely(trip.goes_on)
        if not may_exit and self.most_trips is None:
            raise ar.BuildError("the loop has no trip count, and nothing ends it")
        rows = [TensorForm(x.dtype, sizes_outside(x.shape, graph.block)) for x in trip.scanned]
        rows = [_common_row(*pair) for pair in zip(self.rows or rows, rows, strict=True)]
        if (forms, rows, may_exit) != (self.forms, self.rows, self.may_exit):
            self.forms, self.rows, self.may_exit = forms, rows, may_exit
            raise _WidenedError
        stacks = [_pushed(*each, index, trips) for each in zip(given, rows, trip.scanned, strict=True)]
        return [ar.scalar(graph, trip.goes_on, ar.BOOL), *as_items(graph, trip.carried, forms), *stacks]


def _common_row(assumed: TensorForm, found: TensorForm) -> TensorForm:
    """This is `assumed` itself if that holds."""
    if len(assumed.sizes) != len(found.sizes):
        raise ar.BuildError("the rank of a scan output depends on the trip")
    pairs = zip(assumed.sizes, found.sizes, strict=True)
    sizes = tuple(a if a is not None and b is not None and ar.surely(a == b) else None for a, b in pairs)
    return assumed if all(a is b for a, b in zip(assumed.sizes, sizes, strict=True)) else TensorForm(found.dtype, sizes)


def _pushed(stack: ar.Item, row: TensorForm, x: ar.Array, index: ar.Scalar, trips: ar.Dim | None) -> ar.Array:
    assert isinstance(stack, ar.Array)
    if isinstance(stack.shape[0], int) and stack.shape[0] == 0 and trips is not None:
        return stack
    roomy = stack
    if any(size is None for size in row.sizes):
        # The first trip decides the sizes that only a trip knows.
        shape = [1 if trips is None else trips, *x.shape]
        (roomy,) = ar.cond(index == 0, lambda: [ar.undefined(x.graph, shape, x.dtype)], lambda: [stack])
        for had, has in zip(roomy.shape[1:], x.shape, strict=True):
            ar.require(had == has, "a scan output must have the same shape in each trip")
    if trips is None:
        roomy = with_room(roomy, index + 1)
    return ar.updated(roomy, {0: ar.Run(index, 1)}, ar.unsqueeze(x, 0))


def _filled(stack: ar.Item, trips: ar.Dim) -> ar.Array:
    assert isinstance(stack, ar.Array)
    return ar.part(stack, {0: ar.Run(0, ar.checked_size(trips, "the number of trips"))})


def loop(
    graph: ar.Graph,
    most_trips: ar.Dim | None,
    carried: Sequence[Value],
    body: Callable[[ar.Scalar, list[Value]], Trip],
    starts: ar.Condition = True,
) -> list[Value]:
    """The carried values after the last trip, and then the stacks of what the trips scanned."""
    state = _Loop(graph, most_trips, starts, body, [form_of(value) for value in carried])
    while True:
        with suppress(_WidenedError):
            return state.build(carried)
