"""Keeps the axes of an image whole where a network repeats its pixels."""

from __future__ import annotations

import math
from collections.abc import Container
from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, F32
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.building import positions
from tensorc.transforms.convolutions import windows_of
from tensorc.transforms.input.pointwise import map_elements


@pattern
def gather_repeats(
    op: tensor.CollapseShapeOp, rewriter: Rewriter, *, inside: Container[Op], lanes: int
) -> Declined | None:
    """collapse(broadcast(x)) -> generic(i, j) { extract(x)[i / k, j / k] }"""
    copy = op.source.defined_by(GenericOp)
    is_copy = copy and len(copy.operands) == 2 and copy.yielded == copy.body.arguments[:1] and copy.is_pure
    if not copy or not is_copy or not copy.init_maps[0].is_identity:
        return Declined("the source is not a broadcast")
    shape, repeated = op.source.type.shape, [group for group in op.groups if len(group) > 1]
    if len(repeated) < 2 or list(copy.maps[0].positions) != [group[0] for group in op.groups]:
        return Declined("it doesn't repeat the elements of two axes or more")
    if any(shape[axis] in (0, DYNAMIC) for group in repeated for axis in group[1:]):
        return Declined("a factor is dynamic or zero")
    if op not in inside:
        return Declined("it is not between a convolution and a product")
    if math.prod(shape[group[0]] for group in op.groups if len(group) == 1 and shape[group[0]] != DYNAMIC) < lanes:
        return Declined("the channels don't fill a vector, so the lanes would gather along a row")
    factors = [math.prod(shape[axis] for axis in group[1:]) for group in op.groups]

    def element() -> Value:
        pairs = zip(positions(rewriter, len(factors)), factors, strict=True)
        place = arith.index_values(rewriter, [affine.floor_divide(rewriter, *pair) for pair in pairs])
        return rewriter.emit(tensor.ExtractOp(copy.inputs[0], place))

    sizes = [affine.multiply(rewriter, *pair) for pair in zip(sizes_of(rewriter, copy.inputs[0]), factors, strict=True)]
    result = map_elements(rewriter, [], sizes, op.output.type.element, element)
    rewriter.replace(op, tensor.cast(rewriter, result, op.output.type))
    rewriter.erase_if_dead(copy)
    return None


def _inside_network(function: Op) -> set[Op]:
    """The ops that follow from a convolution, and lead to a product or another convolution."""
    ops, after, before = function.walk()[1:], set[Op | None](), set[Op | None]()
    products = {op for op in ops if isinstance(op, GenericOp) and is_contraction(op)}
    convolutions = set(filter(windows_of, products))
    for op in ops if convolutions else ():
        if op in convolutions or any(value.defining_op in after for value in op.used_values()):
            after.add(op)
    for op in reversed(ops if convolutions else ()):
        if op in products or op in before:
            before.update(value.defining_op for value in op.used_values())
    return {op for op in ops if op in after and op in before}


@dataclass(frozen=True)
class GatherUpsampledImages(Pass, name="gather-upsampled-images", anchor=FunctionLike):
    """Rewrites an upsampling inside a convolutional network, from a broadcast and a reshape, as one op that extracts.

    The reshape would split the axes of all the ops around it, and keep their channels from going last.
    """

    def run(self, function: FunctionLike) -> None:
        lanes = machine_of(function).vector_bytes // F32.element_bytes
        apply_once(function, [gather_repeats.bind(inside=_inside_network(function), lanes=lanes)])
