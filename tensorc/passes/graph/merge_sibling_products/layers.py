"""Recognizes a product with weights, together with the biases, scales and casts that follow it."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeGuard

from tensorc.analysis.structured import is_streaming
from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import FillOp, GenericOp
from tensorc.dialects.linalg_ext import ScatterOp
from tensorc.ir.attributes import DenseElements, FloatAttr
from tensorc.ir.equivalence import kind_key, regions_key
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.fusion.cost import only_moves_data

NEUTRAL: dict[type[arith.AddFOp | arith.MulFOp], float] = {arith.AddFOp: -0.0, arith.MulFOp: 1.0}
"""What an epilogue may do between two casts, in this order, and the constant with which that changes nothing."""


class Constant(NamedTuple):
    elements: DenseElements
    loops: Sequence[int]
    """The product's loop along each axis."""


class Step(NamedTuple):
    """A place in an epilogue."""

    casts: int
    """How many casts come before it."""
    kind: int
    """A position in `NEUTRAL`."""


@dataclass(frozen=True)
class Layer:
    product: GenericOp
    weight: int
    """The position of that input."""
    rows: Sequence[int]
    columns: Sequence[int]
    """Like the rows, loops in the order of the product's result."""
    output: Value
    """The result of the epilogue."""
    loops: Sequence[int]
    """The product's loop along each axis of the output."""
    casts: tuple[Op, ...] = ()
    steps: tuple[tuple[Step, Constant], ...] = ()

    @property
    def width(self) -> int:
        return math.prod(self.product.static_extents[loop] for loop in self.columns)

    @property
    def other_loops(self) -> list[int]:
        return [*self.rows, *self.product.reduction_loops]

    @property
    def start(self) -> Value:
        fill = self.product.inits[0].defining_op
        assert isinstance(fill, FillOp)
        return fill.value

    @property
    def arrangement(self) -> Hashable:
        """Equal for the layers of one weight that take the same columns from it."""
        op = self.product
        axes = map(op.maps[self.weight].projected_dims.index, (*self.columns, *op.reduction_loops))
        return op.inputs[self.weight].type, len(self.columns), *axes

    @property
    def kind(self) -> Hashable:
        """Equal for the layers of one input that differ only in their columns."""
        op = self.product
        read = tuple(map(self.other_loops.index, op.maps[1 - self.weight].projected_dims))
        rows = op.result.type.shape[: len(self.rows)]
        return self.weight, read, rows, self.start, regions_key(op), tuple(map(kind_key, self.casts))


def match_layer(op: GenericOp) -> Layer | Declined:
    weights = [position for position, value in enumerate(op.inputs) if _has_data(value)]
    if (op.num_inputs, len(weights)) != (2, 1):
        return Declined("it has no weights of its own")
    if not _is_plain(op) or not op.inits[0].defined_by(FillOp):
        return Declined("it has attributes, uses its indices, has a window or doesn't start from a fill")
    (weight,), written = weights, op.init_maps[0].projected_dims
    shared, own = op.maps[1 - weight].dims, op.maps[weight].dims
    rows, columns = [loop for loop in written if loop in shared], [loop for loop in written if loop not in shared]
    if not columns or [*rows, *columns] != list(written) or own != {*columns, *op.reduction_loops}:
        return Declined("its result is not rows and then columns, with one matrix for all rows")
    layer = Layer(op, weight, rows, columns, op.result, written)
    while layer.output.has_one_use and (longer := _with_epilogue(layer, layer.output.users[0])):
        layer = longer
    return _why_not_sliced(layer.output) or layer


def _has_data(value: Value) -> bool:
    elements = arith.constant_elements(value)
    return elements is not None and not elements.is_splat


def _is_plain(op: GenericOp) -> bool:
    return op.is_pure and not op.attributes and not op.index_ops and all(m.is_projected_permutation for m in op.maps)


def _with_epilogue(layer: Layer, op: Op) -> Layer | None:
    if not _is_epilogue(op, layer.output) or not _is_plain(op):
        return None
    if len(op.results) > 1 or op.result.type.width > layer.output.type.width:
        return None
    position = op.operands.index(layer.output)
    loops = dict(zip(op.maps[position].projected_dims, layer.loops, strict=True))
    value, casts, steps = op.body.arguments[position], list(layer.casts), list(layer.steps)
    while value is not op.yielded[0]:
        if len(value.uses) != 1:
            return None
        (user,) = value.users
        if isinstance(user, (arith.ExtFOp, arith.TruncFOp)):
            casts.append(user)
        elif isinstance(user, (arith.AddFOp, arith.MulFOp)):
            step = Step(len(casts), list(NEUTRAL).index(type(user)))
            constant = _constant(user.operands[1 - user.operands.index(value)], op, loops)
            if constant is None or not set(constant.loops) <= set(layer.columns) or (steps and step <= steps[-1][0]):
                return None
            steps.append((step, constant))
        else:
            return None
        value = user.result
    written = [loops[loop] for loop in op.init_maps[0].projected_dims]
    return replace(layer, output=op.result, loops=written, casts=tuple(casts), steps=tuple(steps))


def _constant(scalar: Value, op: GenericOp, loops: dict[int, int]) -> Constant | None:
    if widened := scalar.defined_by(arith.ExtFOp):
        scalar = widened.operand
    if (number := scalar.defined_by(arith.ConstantOp)) and isinstance(number.value, FloatAttr):
        return Constant(DenseElements.of_bits(scalar.type, [number.value.bits]), [])
    position = op.input_position(scalar)
    if position is None or (elements := arith.constant_elements(op.inputs[position])) is None:
        return None
    return Constant(elements, [loops[loop] for loop in op.maps[position].projected_dims])


def _is_epilogue(op: Op, value: Value) -> TypeGuard[GenericOp]:
    """Whether the op would work on each tile of a product's result before that is stored."""
    return isinstance(op, GenericOp) and op.is_elementwise and op.maps[op.operands.index(value)].is_permutation


def _why_not_sliced(output: Value) -> Declined | None:
    while output.has_one_use and _is_epilogue(user := output.users[0], output) and only_moves_data(user):
        output = user.result
    if not all(map(_takes_a_slice, output.users)):
        return Declined("a user needs a tensor of its own, so its slice would be copied")
    if all(_is_epilogue(user, output) and not _feeds_statistic(user) for user in output.users):
        return Declined("it would lose the ops that now work on its tiles, such as an activation")
    return None


def _takes_a_slice(user: Op) -> bool:
    """A scatter counts, as what it writes to a cache is little beside the weights."""
    if isinstance(user, tensor.ExpandShapeOp):
        return all(isinstance(each, ScatterOp) for each in user.result.users)
    return isinstance(user, (GenericOp, tensor.ExtractSliceOp, tensor.InsertSliceOp, ScatterOp))


def _feeds_statistic(op: Op) -> bool:
    """Such an op goes with its reduction, as the squares of a normalization do."""
    users = (user for result in op.results for user in result.users)
    return any(isinstance(user, GenericOp) and user.reduction_loops and is_streaming(user) for user in users)
