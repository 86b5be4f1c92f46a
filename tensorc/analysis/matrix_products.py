"""Sees a contraction as a batch of matrix products, whose rows, columns and depth may each span several loops.

A convolution is one too: its rows are the positions in the images, and its depth is the window and the channels.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.contractions import Contraction, Extended, is_contraction, match_contraction
from tensorc.dialects import arith
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import BF16, DYNAMIC, F16, F32, I8, I32, is_scalar

_FEW_COLUMNS = 8
"""So few go on the side of the rows, where tiles can be thin."""


class Factor(NamedTuple):
    value: Value
    """The scalar of the body that is multiplied."""
    narrow: Extended
    inputs: list[int]
    """Those that it is computed from, the largest first."""
    loops: list[int]
    """Its rows or columns, outermost first."""
    is_along_depth: bool
    """Whether its neighbours in memory differ in depth, and not in their row or column."""

    @property
    def is_unsigned(self) -> bool:
        return any(isinstance(cast, arith.ExtUIOp) for cast in self.narrow.casts[:1])


class MatrixProduct(NamedTuple):
    contraction: Contraction
    batch: list[int]
    depth: list[int]
    lhs: Factor
    rhs: Factor
    """The result is contiguous along its columns, unless there are few of them."""

    @property
    def op(self) -> StructuredOp:
        return self.contraction.op

    @property
    def has_narrow_factors(self) -> bool:
        """Whether it extends two f16 or two bf16 to f32, or two bytes to i32, before it multiplies them."""
        left, right = (factor.narrow.source.type for factor in (self.lhs, self.rhs))
        # A byte that is extended with its sign and then without is neither signed nor unsigned.
        is_mixed = any(
            isinstance(cast, arith.ExtUIOp) and not factor.is_unsigned
            for factor in (self.lhs, self.rhs)
            for cast in factor.narrow.casts
        )
        return left is right and left in (F16, BF16, I8) and not is_mixed

    def counts(self, extents: Sequence[int]) -> list[int]:
        """Of matrices, rows, columns and depth."""
        groups = (self.batch, self.lhs.loops, self.rhs.loops, self.depth)
        return [math.prod(extents[loop] for loop in loops) for loops in groups]


def is_plain_arithmetic(op: Op) -> bool:
    return op.is_constant or (isinstance(op, ElementwiseOp) and op.is_pure)


def match_matrix_product(op: StructuredOp) -> MatrixProduct | str:
    """The structure of the op, or why it has none."""
    found = match_contraction(op)
    if found is None or not is_contraction(op) or not found.is_arithmetic or found.product_casts:
        return "it doesn't sum products of two tensors in the type of the sum"
    if op.inits[0].type.element not in (F32, I32):
        return "it sums in neither f32 nor i32"
    if not all(map(is_plain_arithmetic, op.body.without_terminator())):
        return "its body does more than arithmetic"
    (written,) = op.init_maps
    if not written.is_projected_permutation or written.dims != set(op.parallel_loops):
        return "its result is not indexed by just the parallel loops"
    # A loop along which neither factor changes counts as one of the batch.
    sides = [(found.rows, 0), (found.columns, 1)]
    batch = [loop for loop in written.projected_dims if loop not in (*found.rows, *found.columns)]
    if written.results and written.projected_dims[-1] in found.rows:
        sides.reverse()
    rows, columns = (_static_count(op, loops) for loops, _ in sides)
    if columns <= _FEW_COLUMNS and columns < rows:
        sides.reverse()
    inputs = [_inputs_behind(op, found.product.operands[side]) for _, side in sides]
    if not all(inputs):
        return "one of its factors reads no tensor"
    inner = [_inner_loop(op, positions[0]) for positions in inputs]
    leader = next((positions[0] for positions, loop in zip(inputs, inner, strict=True) if loop in found.reduced), None)
    lhs, rhs = (
        Factor(
            found.product.operands[side],
            found.factors[side],
            positions,
            [loop for loop in written.projected_dims if loop in loops],
            own not in loops,
        )
        for (loops, side), positions, own in zip(sides, inputs, inner, strict=True)
    )
    return MatrixProduct(found, batch, _in_memory_order(op, leader, found.reduced), lhs, rhs)


def ops_behind(op: StructuredOp, scalar: Value) -> list[Op]:
    """The ops of the body that compute a scalar, in order."""
    needed, ops = {scalar}, []
    for inner in reversed(op.body.without_terminator()):
        if not needed.isdisjoint(inner.results):
            needed.update(inner.used_values())
            ops.append(inner)
    return ops[::-1]


def _inputs_behind(op: StructuredOp, scalar: Value) -> list[int]:
    used = {scalar, *(value for inner in ops_behind(op, scalar) for value in inner.operands)}
    positions = [n for n, value in enumerate(op.inputs) if op.body.arguments[n] in used and not is_scalar(value.type)]
    return sorted(positions, key=lambda position: -len(op.input_maps[position].dims))


def _static_count(op: StructuredOp, loops: Sequence[int]) -> float:
    extents = [op.static_extents[loop] for loop in loops]
    return math.inf if DYNAMIC in extents else math.prod(extents)


def _inner_loop(op: StructuredOp, position: int) -> int | None:
    """The longest loop that moves along an input's last axis."""
    last = op.input_maps[position].results[-1:]
    loops = sorted(loop for index in last for loop in index.dims)
    return max(loops, key=lambda loop: _static_count(op, [loop]), default=None)


def _in_memory_order(op: StructuredOp, position: int | None, loops: list[int]) -> list[int]:
    indices = () if position is None else op.input_maps[position].results
    axes = {loop: axis for axis, index in enumerate(indices) for loop in index.dims}
    return sorted(loops, key=lambda loop: axes.get(loop, -1))
