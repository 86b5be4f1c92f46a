"""Builds one product for several layers of a kind."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import PARALLEL, REDUCTION, FillOp, GenericOp, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import TensorType, Type
from tensorc.passes.graph.merge_sibling_products.layers import NEUTRAL, Constant, Layer, Step
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.axes import split_axes


class Joined(NamedTuple):
    elements: DenseElements
    axis: int
    """That of the columns. The others are those of the reductions."""


def joined_weights(layers: Sequence[Layer]) -> Joined:
    """They keep the order that the first has in memory, so joining them transposes nothing."""
    first, op = layers[0], layers[0].product
    axis = 0 if op.maps[first.weight].projected_dims[0] in first.columns else len(op.reduction_loops)
    bits = np.concatenate([np.moveaxis(_weights(layer), 0, axis) for layer in layers], axis)
    return Joined(_as_elements(bits, op.inputs[first.weight].type.element), axis)


def merge(layers: Sequence[Layer], joined: Joined) -> None:
    """f(x w1 + b1), f(x w2 + b2) -> slices of f(x [w1 w2] + [b1 b2])"""
    first = min(layers, key=lambda layer: layer.product.order)
    rewriter = Rewriter().before(first.product)
    sizes = [*sizes_of(rewriter, first.product.inits[0])[: len(first.rows)], sum(layer.width for layer in layers)]
    whole, offset = _epilogue(rewriter, layers, _product(rewriter, first, joined, sizes), sizes), 0
    for layer in layers:
        width = layer.width
        _replace_output(rewriter, layer, whole, offset)
        offset += width


def _product(rewriter: Rewriter, first: Layer, joined: Joined, sizes: Sequence[Size]) -> Value:
    """Its loops are the rows, one for all columns, and the reductions."""
    op, column = first.product, len(sizes) - 1
    count = len(sizes) + len(op.reduction_loops)
    renamed = {loop: new + (new >= column) for new, loop in enumerate(first.other_loops)}
    weight_loops = list(range(len(sizes), count))
    weight_loops.insert(joined.axis, column)
    operands = [(op.inputs[1 - first.weight], [renamed[loop] for loop in op.maps[1 - first.weight].projected_dims])]
    operands.insert(first.weight, (rewriter.emit(arith.ConstantOp(joined.elements)), weight_loops))
    init = rewriter.emit(FillOp(first.start, rewriter.emit(tensor.EmptyOp(sizes, op.result.type.element))))
    maps = [AffineMap.projection(count, loops) for _, loops in (*operands, (init, range(len(sizes))))]
    iterators = [PARALLEL] * len(sizes) + [REDUCTION] * len(op.reduction_loops)
    inputs = [value for value, _ in operands]
    return rewriter.insert(GenericOp(inputs, [init], maps, iterators, op.regions[0].clone())).result


def _weights(layer: Layer) -> NDArray[Any]:
    op, elements = layer.product, arith.constant_elements(layer.product.inputs[layer.weight])
    assert elements is not None
    return _by_column(layer, Constant(elements, op.maps[layer.weight].projected_dims), op.reduction_loops)


def _by_column(layer: Layer, constant: Constant, others: Sequence[int] = ()) -> NDArray[Any]:
    """A constant's bits, with one axis for all columns and then one for each of the other loops."""
    elements, extents, wanted = constant.elements, layer.product.static_extents, [*layer.columns, *others]
    assert elements.data is not None
    bits = np.frombuffer(elements.data, f"V{elements.type.element_bytes}")
    if not elements.is_splat:
        order = [constant.loops.index(loop) for loop in wanted if loop in constant.loops]
        bits = bits.reshape(elements.type.shape).transpose(order)
        bits = np.expand_dims(bits, [axis for axis, loop in enumerate(wanted) if loop not in constant.loops])
    shape = [extents[loop] for loop in wanted]
    return np.broadcast_to(bits, shape).reshape(layer.width, *shape[len(layer.columns) :])


def _as_elements(bits: NDArray[Any], element: Type) -> DenseElements:
    data = np.ascontiguousarray(bits).reshape(-1).view(np.uint8).data.toreadonly()
    return DenseElements(TensorType(bits.shape, element), data)


def _epilogue(rewriter: Rewriter, layers: Sequence[Layer], product: Value, sizes: Sequence[Size]) -> Value:
    """A layer that lacks a step of another takes it with a constant that changes nothing."""
    found = {(step, constant.elements.type.element): None for layer in layers for step, constant in layer.steps}
    steps, casts, rank = sorted(found, key=lambda pair: pair[0]), layers[0].casts, len(sizes)
    if not steps and not casts:
        return product
    constants = [_joined_constants(rewriter, layers, *each) for each in steps]

    def body(value: Value, *elements: Value) -> list[Value]:
        for done, cast in enumerate((*casts, None)):
            for (step, _), element in zip(steps, elements, strict=False):
                if step.casts == done:
                    is_narrow = element.type is not value.type
                    wide = rewriter.emit(arith.ExtFOp(element, value.type)) if is_narrow else element
                    value = rewriter.emit(list(NEUTRAL)[step.kind](value, wide))
            if cast is not None:
                value = rewriter.insert(cast.clone({cast.operands[0]: value})).result
        return [value]

    whole, column = AffineMap.identity(rank), AffineMap.projection(rank, [rank - 1])
    empty = rewriter.emit(tensor.EmptyOp(sizes, layers[0].output.type.element))
    maps = [whole, *[column] * len(constants), whole]
    return build_generic(rewriter, [product, *constants], [empty], maps, [PARALLEL] * rank, body).result


def _joined_constants(rewriter: Rewriter, layers: Sequence[Layer], step: Step, element: Type) -> Value:
    neutral = Constant(DenseElements.of(element, [list(NEUTRAL.values())[step.kind]]), [])
    own = [dict(layer.steps).get(step, neutral) for layer in layers]
    own = [constant if constant.elements.type.element is element else neutral for constant in own]
    return rewriter.emit(arith.ConstantOp(_as_elements(np.concatenate(list(map(_by_column, layers, own))), element)))


def _replace_output(rewriter: Rewriter, layer: Layer, whole: Value, offset: int) -> None:
    last, rows = layer.output.defining_op, len(layer.rows)
    assert isinstance(last, GenericOp)
    sizes = sizes_of(rewriter.before(last), layer.product.inits[0])
    part = rewriter.emit(tensor.ExtractSliceOp(whole, Slice.of([*[0] * rows, offset], [*sizes[:rows], layer.width])))
    part = split_axes(rewriter, part, {rows: tuple(sizes[rows:])})
    loops = [*layer.rows, *layer.columns]
    if loops != list(layer.loops):
        maps = [AffineMap.projection(len(loops), map(layer.loops.index, loops)), AffineMap.identity(len(loops))]
        empty = tensor.empty_like(rewriter, last.inits[0])
        part = build_generic(rewriter, [part], [empty], maps, [PARALLEL] * len(loops), lambda x, _: [x]).result
    rewriter.replace_uses(layer.output, tensor.cast(rewriter, part, layer.output.type))
    rewriter.erase_if_dead(last)
