"""Arrays, and the nest of loops that computes new ones from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from tensorc.convention.dtypes import from_memory
from tensorc.dialects import linalg, tensor
from tensorc.frontends.arrays import storage
from tensorc.frontends.arrays.dtypes import BOOL, DType, is_complex, is_float, signless
from tensorc.frontends.arrays.errors import BuildError, NotConstantError
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.scalars import Number, Operators, Scalar, scalar, select
from tensorc.frontends.arrays.sizes import (
    Condition,
    Dim,
    Shape,
    as_dim,
    broadcast_shapes,
    fit,
    index_value,
    ir_size,
    is_one,
    product,
    spell_shape,
)
from tensorc.frontends.arrays.storage import MOST_LISTED, Data, View, empty_tensor, object_array, tensor_type
from tensorc.ir.affine import AffineExpr, AffineMap, as_expr, dim
from tensorc.ir.operation import Block, Region, Value
from tensorc.ir.types import I8

_MOST_RANK = 64
_MOST_ELEMENTS = 1 << 60
_MOST_LISTED_FLOATS = 8
"""More floats than this are data, not the scales of a shape."""


class Array(Operators["Array | Scalar | Number"]):
    """A tensor whose sizes are known as integers or as scalars. It never changes.

    A small array may be held as a list of scalars, and then costs no dispatch and hides nothing about sizes.
    """

    __slots__ = ("_form", "_name", "_tensor", "dtype", "graph", "shape")

    def __init__(
        self, graph: Graph, form: Value | View | Data, shape: Sequence[Dim], dtype: DType, name: str | None = None
    ) -> None:
        self.graph, self.dtype, self._name = graph, dtype, name
        self.shape: Shape = tuple(map(as_dim, shape))
        self._form = View.whole(form) if isinstance(form, Value) else form
        self._tensor: Value | None = None
        static = [size for size in self.shape if isinstance(size, int)]
        if self.rank > _MOST_RANK or min(static, default=0) < 0 or math.prod(filter(None, static)) > _MOST_ELEMENTS:
            raise BuildError(f"no array can have the shape {spell_shape(self.shape)}")

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> Dim:
        """The number of elements."""
        return product(self.shape)

    @property
    def static_shape(self) -> tuple[int, ...] | None:
        sizes = tuple(size for size in self.shape if isinstance(size, int))
        return sizes if len(sizes) == self.rank else None

    @property
    def view(self) -> View:
        if isinstance(self._form, View):
            return self._form
        with self.graph.outside_bodies():
            if self._form.dtype == object:
                return View.whole(storage.listed_tensor(self.graph, self._form, self.dtype))
            if self._tensor is None or not self._form.size:
                self._tensor = storage.constant_tensor(self.graph, self._form, self.dtype, self._name)
        return View.whole(self._tensor)

    @property
    def value(self) -> Value:
        """The elements as a tensor of the array's own shape."""
        view, graph = self.view, self.graph
        key = view, *map(ir_size, self.shape)
        with graph.outside_bodies():
            return graph.recall(key, lambda: storage.viewed_tensor(graph, view, self.shape, self.dtype))

    @property
    def constant(self) -> Data | None:
        """The numbers of a weight, or of a small array that follows from constants alone. Don't change them."""
        if isinstance(self._form, View):
            return None
        if self._form.dtype == object:
            return storage.numbers_of(self._form, self.dtype)
        return from_memory(self._form, self.dtype)

    @property
    def listed(self) -> Data | None:
        """The scalars of a small constant, of a list, or of one integer: that may well become a size."""
        if isinstance(self._form, View):
            is_single = all(map(is_one, self.shape)) and not is_float(self.dtype) and not is_complex(self.dtype)
            return object_array([self.item()], [1] * self.rank) if is_single else None
        if self._form.dtype == object:
            return self._form
        is_small = self._form.size <= MOST_LISTED and not is_complex(self.dtype)
        return storage.constant_scalars(self.graph, self._form, self.dtype) if is_small else None

    def at(self, *position: Dim) -> Scalar:
        """One element. A position outside the array is an error of the call."""
        point = [as_dim(index) for index in position]
        assert len(point) == self.rank
        is_inside = all(type(i) is type(n) is int and 0 <= i < n for i, n in zip(point, self.shape, strict=True))
        if is_inside and not isinstance(self._form, View) and (listed := self.listed) is not None:
            found: Scalar = listed[tuple(point)]
            return found
        graph, (source, axes) = self.graph, self.view
        indices = [index_value(graph, 0 if axis is None else point[axis]) for axis in axes]

        def extract() -> Scalar:
            return Scalar(graph, graph.emit(tensor.ExtractOp(source, indices)), self.dtype)

        if not is_inside:
            return extract()
        with graph.outside_bodies():
            return graph.recall((source, self.dtype, *indices), extract)

    def item(self) -> Scalar:
        """The only element."""
        if not isinstance(self.size, int):
            self.graph.check((self.size == 1).value, "an array must have just one element")
        elif self.size != 1:
            raise BuildError(f"an array must have just one element, but has the shape {spell_shape(self.shape)}")
        return self.at(*[0] * self.rank)

    def items(self) -> list[Scalar]:
        """Every element, in row-major order. This is for arrays that hold sizes, axes and the like."""
        if (shape := self.static_shape) is None:
            raise NotConstantError(f"the length of a list must be static, but its shape is {spell_shape(self.shape)}")
        if math.prod(shape) > 1 << 16:
            raise BuildError(f"an array of the shape {spell_shape(shape)} is too long for a list")
        listed = self.listed
        return [self.at(*point) for point in np.ndindex(shape)] if listed is None else list(listed.flat)

    def dims(self) -> list[Dim]:
        """Every element of an array of integers, each as a Python integer where it is a constant."""
        return [as_dim(each) for each in self.items()]

    def _apply(self, function: Callable[..., Scalar], *operands: Any) -> Any:
        return elementwise(function, *operands)

    def astype(self, dtype: DType) -> Array:
        return self if dtype is self.dtype else super().astype(dtype)

    def __bool__(self) -> bool:
        raise TypeError("an array has no truth value; compare it with None, or take its item()")

    def __repr__(self) -> str:
        return f"{self.dtype}{spell_shape(self.shape)}"


Operand = Array | Scalar | Number
Body = Callable[..., Scalar | Sequence[Scalar]]


def from_tensor(graph: Graph, value: Value, dtype: DType, known: Sequence[Dim | None] = ()) -> Array:
    """An array for an op's result. The sizes that neither `known` nor the type gives become new unknowns."""
    sizes: list[Dim] = list(value.type.shape)
    for axis in value.type.dynamic_axes:
        size = known[axis] if known else None
        sizes[axis] = Scalar(graph, graph.new_size(value, axis)) if size is None else size
    return Array(graph, value, sizes, dtype)


def from_listed(graph: Graph, scalars: Data | Scalar, dtype: DType) -> Array:
    """An array for what NumPy has made of a list."""
    listed = object_array([scalars], ()) if isinstance(scalars, Scalar) else scalars
    if is_complex(dtype):
        return Array(graph, storage.listed_tensor(graph, listed, dtype), listed.shape, dtype)
    return Array(graph, listed, listed.shape, dtype)


class Read(NamedTuple):
    """An array, and for each of its axes the index as an expression of the loops, such as `dim(0) * 2 + dim(3)`."""

    array: Array
    indices: Sequence[AffineExpr | int]


class Position(Sequence[Scalar]):
    """The index of each loop, in a body."""

    def __init__(self, graph: Graph, body: Block, count: int) -> None:
        self._graph, self._body = graph, body
        self._indices: list[Scalar | None] = [None] * count

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, loop: int) -> Scalar: ...
    @overload
    def __getitem__(self, loop: slice) -> list[Scalar]: ...
    def __getitem__(self, loop: int | slice) -> Scalar | list[Scalar]:
        if isinstance(loop, slice):
            return [self[each] for each in range(len(self))[loop]]
        index = self._indices[loop]
        if index is None:
            op = self._body.insert(linalg.IndexOp(loop % len(self)), self._body.first)
            index = self._indices[loop] = Scalar(self._graph, op.output)
        return index


def loop_nest(
    graph: Graph,
    extents: Sequence[Dim],
    reads: Sequence[Read],
    body: Body,
    kept: Sequence[int] | None = None,
    starts: Sequence[Scalar | Array] = (),
) -> list[Array]:
    """One `linalg.generic`. `body(position, *elements, *totals)` gives an element of each result.

    The results' axes are the loops in `kept`, by default all. The others reduce, and the totals begin at `starts`.
    """
    assert not graph.is_in_body, "a body computes with scalars only"
    extents = [as_dim(extent) for extent in extents]
    kept = range(len(extents)) if kept is None else kept
    shape, block = [extents[loop] for loop in kept], Block()
    inputs: list[tuple[Value, AffineMap]] = []
    singles = [_single(read.array) for read in reads]
    for read, single in zip(reads, singles, strict=True):
        if single is None:
            inputs.append(_input(read, extents))
            block.add_argument(inputs[-1][0].type.element)
    if missing := sorted(set(range(len(extents))) - {*kept, *(loop for _, map in inputs for loop in map.positions)}):
        # As in a pool, a tensor that is never read gives these loops their extents.
        window = empty_tensor(graph, [extents[loop] for loop in missing], I8)
        inputs.append((window, AffineMap.projection(len(extents), missing)))
        block.add_argument(I8)
    inits = [start.value if isinstance(start, Array) else filled_tensor(shape, start) for start in starts]
    with graph.region(block, is_body=True):
        arguments = iter(block.arguments)
        pairs = zip(reads, singles, strict=True)
        elements = [Scalar(graph, next(arguments), r.array.dtype) if single is None else single for r, single in pairs]
        totals = [
            Scalar(graph, block.add_argument(i.type.element), s.dtype) for i, s in zip(inits, starts, strict=True)
        ]
        given = body(Position(graph, block, len(extents)), *elements, *totals)
        results = [given] if isinstance(given, Scalar) else given
        graph.insert(linalg.YieldOp([result.element for result in results]))
    for result in results[len(starts) :]:
        inits.append(empty_tensor(graph, shape, result.dtype))
        block.add_argument(inits[-1].type.element)
    maps = [*(map for _, map in inputs), *[AffineMap.projection(len(extents), kept)] * len(inits)]
    iterators = [linalg.PARALLEL if loop in kept else linalg.REDUCTION for loop in range(len(extents))]
    op = graph.insert(linalg.GenericOp([value for value, _ in inputs], inits, maps, iterators, Region(block)))
    return [Array(graph, value, shape, result.dtype) for value, result in zip(op.results, results, strict=True)]


def filled_tensor(shape: Sequence[Dim], element: Scalar) -> Value:
    return element.graph.emit(linalg.FillOp(element.element, empty_tensor(element.graph, shape, element.dtype)))


def _single(x: Array) -> Scalar | None:
    """The element of an array that is at hand as one scalar, which a body can use as it is."""
    listed = x.listed if all(map(is_one, x.shape)) else None
    return None if listed is None else listed.flat[0]


def _input(read: Read, extents: Sequence[Dim]) -> tuple[Value, AffineMap]:
    source, axes = read.array.view
    map = AffineMap(len(extents), [as_expr(0 if axis is None else read.indices[axis]) for axis in axes])
    static = list(source.type.shape)
    for axis, loop in enumerate(map.positions):
        if loop is not None and isinstance(extent := extents[loop], int):
            static[axis] = extent
    return tensor.cast(read.array.graph, source, source.type.with_shape(static)), map


def aligned(x: Array, shape: Sequence[Dim]) -> Read:
    """Reads `x` along the last of the loops that run over `shape`, with each static size of 1 broadcast."""
    loops = range(len(shape) - x.rank, len(shape))
    return Read(x, [0 if is_one(n) and not is_one(shape[i]) else dim(i) for n, i in zip(x.shape, loops, strict=True)])


def generate(graph: Graph, shape: Sequence[Dim], function: Callable[..., Scalar], *inputs: Array) -> Array:
    """The array whose elements are `function(position, *elements)`. The inputs are broadcast to `shape`."""
    return generate_several(graph, shape, function, *inputs)[0]


def generate_several(graph: Graph, shape: Sequence[Dim], function: Body, *inputs: Array) -> list[Array]:
    shape = [as_dim(size) for size in shape]
    undecided = [_undecided_axes(x, shape) for x in inputs]

    def build(stretches: bool) -> list[Array]:
        arrays = [_stretched(x, axes, shape) if stretches else x for x, axes in zip(inputs, undecided, strict=True)]
        return loop_nest(graph, shape, [aligned(x, shape) for x in arrays], function)

    # A stretch costs nothing along outer axes, where rows stay whole, and little for an operand that is read often.
    innermost = max((axis - len(shape) for axis, size in enumerate(shape) if not is_one(size)), default=0)
    spanned = sum(not is_one(size) for size in shape)
    is_large = [sum(not is_one(size) for size in x.shape) == spanned for x in inputs]
    if not any(innermost in axes and large for axes, large in zip(undecided, is_large, strict=True)):
        return build(True)
    are_equal: Condition = True
    for x, axes in zip(inputs, undecided, strict=True):
        for axis in axes:
            are_equal &= x.shape[axis] == shape[axis]
    assert isinstance(are_equal, Scalar)
    blocks, sides, type = [], [], tensor_type(shape, BOOL)
    for truth in (True, False):
        with graph.branch(are_equal.value, truth) as block:
            results = build(not truth)
            sides.append([tensor.cast(graph, x.value, type.with_element(signless(x.dtype))) for x in results])
            blocks.append(block)
    values = graph.join(are_equal.value, blocks, sides)
    return [Array(graph, value, shape, result.dtype) for value, result in zip(values, results, strict=True)]


def _undecided_axes(x: Array, shape: Sequence[Dim]) -> list[int]:
    """The axes, counted from the end, that a call may or may not have to broadcast."""
    message = f"the shape {spell_shape(x.shape)} can't be broadcast to {spell_shape(shape)}"
    if x.rank > len(shape):
        raise BuildError(message)
    return [axis for axis in range(-x.rank, 0) if fit(x.shape[axis], shape[axis], message)]


def _stretched(x: Array, axes: Sequence[int], shape: Sequence[Dim]) -> Array:
    if not axes:
        return x
    sizes = [shape[axis] if axis in axes else x.shape[axis] for axis in range(-x.rank, 0)]

    def element(position: Position) -> Scalar:
        indices = zip(range(-x.rank, 0), x.shape, position, strict=True)
        return x.at(*(select(size == 1, 0, index) if axis in axes else index for axis, size, index in indices))

    return loop_nest(x.graph, sizes, [], element)[0]


def stretched(x: Array, shape: Sequence[Dim]) -> Array:
    """`x` with each size either a static 1 or that of the last axes of `shape`."""
    return _stretched(x, _undecided_axes(x, shape), shape)


def elementwise(function: Callable[..., Scalar], *operands: Operand) -> Array:
    """Applies a function of scalars to arrays that are broadcast together. It gets other operands as they are."""
    return elementwise_several(function, *operands)[0]


def elementwise_several(function: Body, *operands: Operand) -> list[Array]:
    arrays = [operand for operand in operands if isinstance(operand, Array)]
    graph, shape = arrays[0].graph, broadcast_shapes(*(x.shape for x in arrays))

    def apply(*elements: Scalar) -> Sequence[Scalar]:
        remaining = iter(elements)
        given = function(*(next(remaining) if isinstance(operand, Array) else operand for operand in operands))
        return [given] if isinstance(given, Scalar) else given

    lists = _lists(arrays, shape)
    if lists is None:
        return generate_several(graph, shape, lambda _, *elements: apply(*elements), *arrays)
    results = [apply(*elements) for elements in zip(*(each.flat for each in lists), strict=True)]
    return [
        from_listed(graph, object_array(each, lists[0].shape), each[0].dtype) for each in zip(*results, strict=True)
    ]


def _lists(arrays: Sequence[Array], shape: Shape) -> list[Data] | None:
    static = [size for size in shape if isinstance(size, int)]
    most = _MOST_LISTED_FLOATS if any(is_float(x.dtype) for x in arrays) else MOST_LISTED
    if len(static) < len(shape) or not 0 < math.prod(static) <= most:
        return None
    lists = [listed for x in arrays if (listed := x.listed) is not None]
    return [np.broadcast_to(listed, static) for listed in lists] if len(lists) == len(arrays) else None


def condition_of(x: Array | Scalar) -> Scalar:
    """The truth value that an array of one element stands for."""
    return scalar(x.graph, x.item() if isinstance(x, Array) else x, BOOL)
