"""Copies by a DMA engine, each of which is done when it starts."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.dma import DmaStartLike, DmaWaitLike, Place
from tensorc.interpreter.indexing import load, store
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.ir.operation import Value


def _key(name: str, place: Place, values: dict[Value, Any], count: int, stride: int, run: int) -> tuple[Array, Any]:
    """An array, and the indices in it of `count` elements that lie in runs from a place on."""
    array, arguments, start = values[place.buffer], [values[value] for value in place.arguments], 0
    for index, size in zip(place.map.evaluate(arguments, arguments[place.map.num_dims :]), array.shape, strict=True):
        start = start * size + index
    # The ends of the first run and of the last two hold the least and the greatest position.
    last_run = (count - 1) // run * run
    for number in (0, min(run, count) - 1, max(last_run - 1, 0), last_run, count - 1):
        position = start + number // run * stride + number % run
        if not 0 <= position < array.size:
            raise Trap(f"reaches element {position} of a {name} that has {array.size}")
    runs, within = np.divmod(np.arange(count), run)
    array = array if array.ndim else array[None]
    return array, np.unravel_index(start + runs * stride + within, array.shape)


@interprets(DmaStartLike)
def _start(op: DmaStartLike) -> Kernel:
    op.check_runnable()
    places, numbers, strided = op.places, op.numbers, op.strided_place

    def copy(*operands: Any) -> Any:
        values = dict(zip(op.operands, operands, strict=True))
        count, *runs = (int(values[number]) for number in numbers)
        if runs and runs[1] <= 0:
            raise Trap(f"has runs of {runs[1]} elements, but needs a positive number")
        if count > 0:
            source, dest = (
                _key(name, places[name], values, count, *(runs if name == strided else (1, 1)))
                for name in ("source", "dest")
            )
            store(*dest, load(*source))
        return packed(())

    return copy


@interprets(DmaWaitLike)
def _wait(op: DmaWaitLike) -> Kernel:
    return lambda *operands: packed(())
