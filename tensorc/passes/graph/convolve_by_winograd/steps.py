"""Builds an input transform, a batch of products and an output transform.

A transform is a generic over the batch, the tiles and the channels. It has an operand for each element of a patch, and
a result for each element that it gives, which are inserted into one tensor. So its lanes are channels, and never mix.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product

from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import F32
from tensorc.passes.graph.convolve_by_winograd.epilogues import Access, Epilogue
from tensorc.passes.graph.convolve_by_winograd.formulas import Formulas
from tensorc.transforms.building import Indexed, Temporaries, contract_into

_Body = Callable[[Sequence[Value]], list[Value]]


class Steps:
    def __init__(self, formulas: Formulas, sizes: Sequence[Size], tiles: Sequence[Size]) -> None:
        """`sizes` are the batch, the height, the width and the filters. `tiles` count those down and across."""
        self.formulas, self.builder, self.sizes, self.rank = formulas, formulas.builder, sizes, len(sizes)
        self.grid, self.points = [*sizes[:-3], *tiles], formulas.side**2

    def convolve(self, image: Value, weights: Value, epilogue: Epilogue) -> Value:
        """The epilogue runs in the output transform, unless a copy has to crop or transpose the tiles anyway."""
        products = self._products(self._patches(image, weights.type.shape[1]), weights)
        is_whole = all(isinstance(side, int) and side % self.formulas.tile == 0 for side in self.sizes[-3:-1])
        if is_whole and epilogue.order == sorted(epilogue.order):
            return self._tiles(products, epilogue)
        cropped = self.builder.emit(tensor.ExtractSliceOp(self._tiles(products, None), Slice.whole(self.sizes)))
        empty = self.builder.emit(tensor.EmptyOp(epilogue.in_order(self.sizes), epilogue.element))
        point = AffineMap.projection(self.rank, epilogue.order).inverse()
        reads = [Access(cropped, point), *epilogue.accesses(point)]
        return self._generic(reads, [empty], lambda elements: [epilogue.apply(self.builder, *elements)]).result

    def _patches(self, image: Value, channels: int) -> Value:
        """batch x tiles down x tiles across x points x channels"""
        reads = [Access(image, self._pixel(*offsets)) for offsets in product(range(self.formulas.side), repeat=2)]
        places = [Slice.of([*[0] * len(self.grid), at, 0], [*self.grid, 1, channels]) for at in range(self.points)]
        whole = self.builder.emit(tensor.EmptyOp([*self.grid, self.points, channels], F32))
        return self._fill(whole, places, reads, self.formulas.of_patch)

    def _products(self, patches: Value, weights: Value) -> Value:
        """batch x tiles down x tiles across x points x filters"""
        builder, groups = self.builder, [list(range(self.rank - 1)), [self.rank - 1], [self.rank]]
        rows = builder.emit(tensor.CollapseShapeOp(patches, groups))
        row, point, filter, channel = range(4)
        extents = {row: size_of(builder, rows, 0), point: self.points, filter: self.sizes[-1]}
        zeros = Temporaries(builder, extents, F32).filled(list(extents), 0.0)
        factors = Indexed(rows, [row, point, channel]), Indexed(weights, [point, channel, filter])
        sums = contract_into(builder, zeros, *factors).value
        return builder.emit(tensor.ExpandShapeOp(sums, groups, [*self.grid, self.points, self.sizes[-1]]))

    def _tiles(self, products: Value, epilogue: Epilogue | None) -> Value:
        """batch x height x width x filters, in whole tiles"""
        builder, tile = self.builder, self.formulas.tile
        *position, filter = map(dim, range(self.rank))
        sums = [Access(products, AffineMap(self.rank, [*position, as_expr(at), filter])) for at in range(self.points)]
        pixels = list(product(range(tile), repeat=2))
        extras = [epilogue.accesses(self._pixel(*pixel)) for pixel in pixels] if epilogue else []
        reads = list(dict.fromkeys([*sums, *(access for each in extras for access in each)]))

        def body(elements: Sequence[Value]) -> list[Value]:
            values, read = self.formulas.of_products(elements[: self.points]), dict(zip(reads, elements, strict=True))
            if epilogue is None:
                return values
            pairs = zip(values, extras, strict=True)
            return [epilogue.apply(builder, value, *(read[access] for access in own)) for value, own in pairs]

        batch, filters = self.grid[:-2], self.sizes[-1]
        sides = [affine.multiply(builder, count, tile) for count in self.grid[-2:]]
        whole = builder.emit(tensor.EmptyOp([*batch, *sides, filters], epilogue.element if epilogue else F32))
        strides = [*[1] * len(batch), tile, tile, 1]
        places = [Slice.of([*[0] * len(batch), *pixel, 0], [*self.grid, filters], strides) for pixel in pixels]
        return self._fill(whole, places, reads, body)

    def _pixel(self, row: int, column: int) -> AffineMap:
        """The place in the image of one element of each patch or tile."""
        (*batch, down, across, channel), tile = map(dim, range(self.rank)), self.formulas.tile
        return AffineMap(self.rank, [*batch, down * tile + row, across * tile + column, channel])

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
