"""Builds an input transform, a batch of products and an output transform.

A transform is a generic over the batch, the tiles and the channels. It has an operand for each element of a patch, and
a result for each element that it gives, which are inserted into one tensor. So its lanes are channels, and never mix.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import product

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import PARALLEL, REDUCTION, GenericOp, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import F32
from tensorc.passes.graph.convolve_by_winograd.epilogues import Access, Epilogue
from tensorc.passes.graph.convolve_by_winograd.formulas import Formulas
from tensorc.transforms.building import Temporaries

_Body = Callable[[Sequence[Value]], list[Value]]


def is_whole_tiles(size: Size, tile: int) -> bool:
    return tile == 1 or (isinstance(size, int) and size % tile == 0)


class Steps:
    def __init__(self, formulas: Formulas, sizes: Sequence[Size], tiles: Sequence[Size]) -> None:
        """`sizes` are those of the result, with the filters last. `tiles` count those along each other axis."""
        self.formulas, self.builder, self.sizes, self.rank = formulas, formulas.builder, sizes, len(sizes)
        self.sides = [line.tile for line in formulas.lines]
        """Of a tile."""
        self.grid, self.points = tiles, math.prod(line.points for line in formulas.lines)

    def convolve(self, image: Value, weights: Value, epilogue: Epilogue) -> Value:
        """The epilogue runs in the output transform, unless a copy has to crop or transpose the tiles anyway."""
        products = self._products(self._patches(image, weights.type.shape[1]), weights)
        is_whole = all(is_whole_tiles(*pair) for pair in zip(self.sizes, self.sides, strict=False))
        if is_whole and epilogue.order == sorted(epilogue.order):
            return self._tiles(products, epilogue)
        cropped = self.builder.emit(tensor.ExtractSliceOp(self._tiles(products, None), Slice.whole(self.sizes)))
        empty = self.builder.emit(tensor.EmptyOp(epilogue.in_order(self.sizes), epilogue.element))
        point = AffineMap.projection(self.rank, epilogue.order).inverse()
        reads = [Access(cropped, point), *epilogue.accesses(point)]
        return self._generic(reads, [empty], lambda elements: [epilogue.apply(self.builder, *elements)]).result

    def _patches(self, image: Value, channels: int) -> Value:
        """The tiles along each axis x points x channels"""
        lines = self.formulas.lines
        steps, patch = [line.tile * line.stride for line in lines], product(*(range(line.span) for line in lines))
        reads = [Access(image, self._pixel(steps, offsets)) for offsets in patch]
        places = [Slice.of([*[0] * len(self.grid), at, 0], [*self.grid, 1, channels]) for at in range(self.points)]
        whole = self.builder.emit(tensor.EmptyOp([*self.grid, self.points, channels], F32))
        return self._fill(whole, places, reads, self.formulas.of_patch)

    def _products(self, patches: Value, weights: Value) -> Value:
        """The tiles along each axis x points x filters"""
        builder, groups = self.builder, [list(range(self.rank - 1)), [self.rank - 1], [self.rank]]
        rows = builder.emit(tensor.CollapseShapeOp(patches, groups))
        # The rows are the innermost tiles, so that they all read a panel of weights while it is in the cache.
        point, filter, row, channel = range(4)
        extents = {row: size_of(builder, rows, 0), point: self.points, filter: self.sizes[-1]}
        zeros = Temporaries(builder, extents, F32).filled(list(extents), 0.0).value
        reads = [row, point, channel], [point, channel, filter], [row, point, filter]
        maps = [AffineMap.projection(4, loops) for loops in reads]

        def body(patch: Value, weight: Value, total: Value) -> list[Value]:
            return [builder.emit(arith.AddFOp(total, builder.emit(arith.MulFOp(patch, weight))))]

        sums = build_generic(builder, [rows, weights], [zeros], maps, [*[PARALLEL] * 3, REDUCTION], body).result
        return builder.emit(tensor.ExpandShapeOp(sums, groups, [*self.grid, self.points, self.sizes[-1]]))

    def _tiles(self, products: Value, epilogue: Epilogue | None) -> Value:
        """The result, in whole tiles"""
        builder = self.builder
        *position, filter = map(dim, range(self.rank))
        sums = [Access(products, AffineMap(self.rank, [*position, as_expr(at), filter])) for at in range(self.points)]
        pixels = list(product(*map(range, self.sides)))
        extras = [epilogue.accesses(self._pixel(self.sides, pixel)) for pixel in pixels] if epilogue else []
        reads = list(dict.fromkeys([*sums, *(access for each in extras for access in each)]))

        def body(elements: Sequence[Value]) -> list[Value]:
            values, read = self.formulas.of_products(elements[: self.points]), dict(zip(reads, elements, strict=True))
            if epilogue is None:
                return values
            pairs = zip(values, extras, strict=True)
            return [epilogue.apply(builder, value, *(read[access] for access in own)) for value, own in pairs]

        filters, sizes = (
            self.sizes[-1],
            [affine.multiply(builder, *pair) for pair in zip(self.grid, self.sides, strict=True)],
        )
        whole = builder.emit(tensor.EmptyOp([*sizes, filters], epilogue.element if epilogue else F32))
        places = [Slice.of([*pixel, 0], [*self.grid, filters], [*self.sides, 1]) for pixel in pixels]
        return self._fill(whole, places, reads, body)

    def _pixel(self, steps: Sequence[int], offsets: Sequence[int]) -> AffineMap:
        """The place in the image of one element of each patch or tile."""
        place = [dim(axis) * step + offset for axis, (step, offset) in enumerate(zip(steps, offsets, strict=True))]
        return AffineMap(self.rank, [*place, dim(len(place))])

    def _fill(self, whole: Value, places: Sequence[Slice], reads: Sequence[Access], body: _Body) -> Value:
        """Puts each result of the body in its place."""
        emit, sizes = self.builder.emit, [*self.grid, whole.type.shape[-1]]
        inits = [emit(tensor.EmptyOp(sizes, whole.type.element)) for _ in places]
        for result, place in zip(self._generic(reads, inits, body).results, places, strict=True):
            whole = emit(tensor.InsertSliceOp(result, whole, place))
        return whole

    def _generic(self, reads: Sequence[Access], inits: Sequence[Value], body: _Body) -> GenericOp:
        maps = [*(read.map for read in reads), *[AffineMap.identity(self.rank)] * len(inits)]
        inputs = [read.value for read in reads]
        return build_generic(
            self.builder, inputs, inits, maps, [PARALLEL] * self.rank, lambda *xs: body(xs[: len(reads)])
        )
