"""The loops of a structured op at run time: their extents, and the elements that each point reads and writes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from tensorc.convention.dtypes import Array
from tensorc.interpreter.indexing import box_of, check_indices, store
from tensorc.interpreter.lanes import Box, positions_in
from tensorc.ir.affine import AffineExpr, AffineMap, Binary

_REMEMBERED_WALKS = 1024


def independent_loops(maps: Sequence[AffineMap], extents: Sequence[int]) -> set[int]:
    """The loops along which different points always pick different elements, through each of these maps."""
    loops = set(range(len(extents)))
    for map in maps:
        results = [*map.results, *_dividends(map.results)]
        loops &= {loop for result in results if _is_one_to_one(result, extents) for loop in result.dims}
    return loops


def _dividends(results: Sequence[AffineExpr]) -> Iterator[AffineExpr]:
    """The expressions whose quotient and remainder are both results, as in a packed layout. Those two determine it."""
    for atom, _ in (result.terms[0] for result in results if result.terms):
        if not (isinstance(atom, Binary) and atom.rhs.is_constant and atom.rhs.constant > 0):
            continue
        if {atom.lhs // atom.rhs, atom.lhs % atom.rhs} <= set(results):
            yield atom.lhs


def _is_one_to_one(result: AffineExpr, extents: Sequence[int]) -> bool:
    if not result.is_linear:
        return False
    reach = 0
    for factor, loop in sorted((abs(result.coefficient(loop)), loop) for loop in result.dims):
        if factor <= reach:
            return False
        reach += factor * (extents[loop] - 1)
    return True


class _Walk(NamedTuple):
    """How loops of known extents go through any operand with a linear map."""

    corners: list[tuple[float, ...]]
    origin: list[slice]
    shape: list[int]
    """The extents, with 1 where the map doesn't use the loop."""
    steps: list[tuple[int, int, int]]
    """A loop, an axis, and how far one iteration moves along that."""


@lru_cache(maxsize=_REMEMBERED_WALKS)
def _walk_of(map: AffineMap, extents: tuple[int, ...]) -> _Walk | None:
    """A tiled op comes here again for each of its tiles."""
    if not all(result.is_linear for result in map.results):
        return None
    ranges = [(0, extent - 1) for extent in extents]
    return _Walk(
        list(zip(*(result.bounds(ranges) for result in map.results), strict=True)),
        [slice(result.constant, None) for result in map.results],
        [extent if loop in map.dims else 1 for loop, extent in enumerate(extents)],
        [
            (loop, axis, result.coefficient(loop))
            for axis, result in enumerate(map.results)
            for loop in result.dims
            if extents[loop] > 1
        ],
    )


class Access:
    """One operand as seen from the loops, none of which may be empty."""

    def __init__(self, array: Array, map: AffineMap, extents: Sequence[int]) -> None:
        self._array, self._map = array, map
        walk = _walk_of(map, tuple(extents))
        self._view = self._strided_view(walk) if walk else None

    @property
    def is_checked(self) -> bool:
        """Whether all its indices are known to be in range. Otherwise only reading them tells."""
        return self._view is not None

    def _strided_view(self, walk: _Walk) -> Array:
        """The operand with one axis for each loop, which has size 1 where the map doesn't use the loop."""
        array, strides = self._array, [0] * len(walk.shape)
        for corner in walk.corners:
            check_indices(array.shape, corner)
        for loop, axis, step in walk.steps:
            strides[loop] += step * array.strides[axis]
        return strided(box_of(array, walk.origin), walk.shape, strides)

    def _key(self, box: Box) -> tuple[Any, ...]:
        if self._view is not None:
            pairs = zip(box, self._view.shape, strict=True)
            return (*[slice(span.start, span.stop) if size > 1 else slice(1) for span, size in pairs], ...)
        indices = self._map.evaluate(positions_in(box))
        check_indices(self._array.shape, indices)
        return tuple(
            np.asarray(index).reshape((1,) * (len(box) - np.ndim(index)) + np.shape(index)) for index in indices
        )

    def read(self, box: Box) -> Array:
        """The elements of the box's points, as lanes with one axis for each loop."""
        return np.asarray((self._array if self._view is None else self._view)[self._key(box)])

    def write(self, box: Box, lanes: Any) -> None:
        store(self._array if self._view is None else self._view, self._key(box), lanes)


def strided(origin: Array, shape: Sequence[int], strides: Sequence[int]) -> Array:
    """An unchecked view from the first element of `origin` on, with strides in bytes."""
    # `as_strided` goes through the array interface, which can't name the dtypes of ml_dtypes.
    return as_strided(origin.view(f"V{origin.itemsize}"), shape, strides).view(origin.dtype)
