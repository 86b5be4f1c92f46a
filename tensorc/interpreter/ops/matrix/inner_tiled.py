"""`iree_codegen.inner_tiled`: all of its tiles are merged into one batch of matrices."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.fragments import count_of
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.interpreter.elements import spell_list, widen
from tensorc.interpreter.matrices import Product, places_of, scattered
from tensorc.interpreter.registry import Kernel, Trap, interprets, interprets_subgroup
from tensorc.ir.types import DYNAMIC

Label = int | str
"""An outer loop, an axis of the tiles, or the subgroups."""

_SUBGROUPS = "subgroups"


class _Operand:
    """Brings an array with the leading axes [subgroup, lane] to one with an axis for each of `labels`, and back."""

    def __init__(self, op: InnerTiledOp, position: int, axes: str, labels: Sequence[Label]) -> None:
        self._tile, self._axes, self.labels = op.tiles[position], axes, labels
        loops = op.indexing_maps[position].projected_dims
        self._outer_rank = 1 + len(loops)
        self._tiles_last = [0, *range(2, 2 + len(loops)), 1, *(2 + axis for axis in op.tile_axes(position))]
        self.own: list[Label] = [_SUBGROUPS, *loops, *axes]
        self._order = [self.own.index(label) for label in labels if label in self.own]
        self._missing = tuple(at for at, label in enumerate(labels) if label not in self.own)

    def _places(self, count: int) -> Array:
        digits = self._tile.lanes + self._tile.digits
        known = count_of(digit for digit in digits if digit.size != DYNAMIC)
        digits = tuple(digit._replace(size=count // known) if digit.size == DYNAMIC else digit for digit in digits)
        if count_of(digits) != count:
            raise Trap(f"has tiles of {count} elements, but its kind takes {count_of(digits)}")
        return places_of(digits, self._axes)

    def labelled(self, array: Array) -> Array:
        array = array.transpose(self._tiles_last)
        outer, count = array.shape[: self._outer_rank], math.prod(array.shape[self._outer_rank :])
        matrices = array.reshape(*outer, count).take(self._places(count), -1)
        return np.expand_dims(matrices.transpose(self._order), self._missing)

    def restored(self, labelled: Array, like: Array) -> Array:
        shape = like.transpose(self._tiles_last).shape
        places = self._places(math.prod(shape[self._outer_rank :]))
        tiles = scattered(labelled.transpose(np.argsort(self._order)), places)
        return tiles.reshape(shape).transpose(np.argsort(self._tiles_last))


def _on_subgroups(op: InnerTiledOp) -> Kernel:
    lhs, rhs, *_, result = (map.dims for map in op.indexing_maps)
    batch: list[Label] = [_SUBGROUPS, *sorted(lhs & rhs & result), "b"]
    rows: list[Label] = [*sorted(result - rhs), "m"]
    columns: list[Label] = [*sorted((result & rhs) - lhs), "n"]
    depth: list[Label] = [*sorted((lhs | rhs) - result), "k", "e"]
    groups = [(batch, rows, depth), (batch, depth, columns), (batch, rows, columns)]
    roles = [*[0, 1] * (len(op.inputs) // 2), 2]
    operands = [
        _Operand(op, position, ("bmke", "bken", "bmn")[role], [label for group in groups[role] for label in group])
        for position, role in enumerate(roles)
    ]
    product = Product([tile.element for tile in (*op.tiles[:2], op.tiles[-1])])

    def multiply(*arrays: Array) -> Array:
        parts, sizes = [operand.labelled(x) for operand, x in zip(operands, arrays, strict=True)], dict[Label, int]()
        for position, (operand, part) in enumerate(zip(operands, parts, strict=True)):
            for label, size in zip(operand.labels, part.shape, strict=True):
                is_scale_block = label == "e" and position >= 2
                if label in operand.own and not is_scale_block and sizes.setdefault(label, size) != size:
                    shapes = ", ".join(spell_list(array.shape[2:]) for array in arrays)
                    raise Trap(f"has operands whose sizes don't agree: {shapes}")
        numbers = [product.numbers(part, role) for role, part in enumerate((*parts[:2], parts[-1]))]
        for role, scales in enumerate(parts[2:-1]):
            numbers[role] = numbers[role] * widen(scales)
        matrices = (
            np.broadcast_to(part, [sizes[label] for group in own for label in group]).reshape(
                [math.prod(sizes[label] for label in group) for group in own]
            )
            for part, own in zip(numbers, groups, strict=True)
        )
        return operands[-1].restored(product.add(*matrices).reshape(parts[-1].shape), arrays[-1])

    return multiply


@interprets(InnerTiledOp)
def _whole_tiles(op: InnerTiledOp) -> Kernel:
    if op.is_distributed:
        raise Trap("is distributed, so it runs only on all the lanes of a subgroup")
    multiply = _on_subgroups(op)
    return lambda *arrays: multiply(*(array[None, None] for array in arrays))[0, 0]


@interprets_subgroup(InnerTiledOp, when=lambda op: op.is_distributed, size=lambda op: count_of(op.tiles[0].lanes))
def _distributed_tiles(op: InnerTiledOp) -> Kernel:
    return _on_subgroups(op)
