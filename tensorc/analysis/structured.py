"""Recognizes reductions, contractions and access patterns from a structured op's maps and body, never from its name."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.analysis.contractions import is_contraction, match_contraction
from tensorc.analysis.integers.queries import bounds_of, upper_bound
from tensorc.dialects import arith, packed, tensor
from tensorc.dialects.cf import AssertOp
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.math import AbsFOp, AbsIOp, CeilOp, FloorOp, FmaOp, RoundEvenOp, TruncOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.affine import AffineExpr, AffineMap, Binary
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import DYNAMIC, static_product

ASSUMED_EXTENT = 512
"""What a dynamic size with no bound is planned as."""
LONG_EXTENT, _ASSUMED_LONG_EXTENT = 1 << 12, 1 << 15
"""A dynamic size that is known to be at least the first is planned as the second."""
_ASSUMED_ELEMENTS = 1 << 16
"""A dynamic batch is planned to have as many items as hold this many elements."""

LARGEST_SHUFFLED_STRIDE = 4
"""Elements up to this far apart are loaded as whole vectors and shuffled by the back end. Others are gathered."""

_MANY_INPUTS, _MANY_RESULTS = 16, 4
"""As many as Winograd's F(2x2, 3x3) has in a patch and in a tile."""

_SLOW_COST, _EXPANDED_COST = 6, 16
_SLOW_OPS = (
    *(arith.DivFOp, arith.DivSIOp, arith.DivUIOp, arith.CeilDivSIOp, arith.CeilDivUIOp, arith.FloorDivSIOp),
    *(arith.RemFOp, arith.RemSIOp, arith.RemUIOp, tensor.ExtractOp),
)
_ONE_INSTRUCTION_MATH = (AbsFOp, AbsIOp, CeilOp, FloorOp, FmaOp, RoundEvenOp, TruncOp)


def only_asserts(op: Op) -> bool:
    """Whether the op's only effect is that it may end the call."""
    if isinstance(op, StructuredOp) and not op.is_on_tensors:
        return False
    if op.effect is None:
        return all(inner.effect is Effect.NONE or inner.is_terminator or only_asserts(inner) for inner in op.children())
    return isinstance(op, AssertOp) or op.is_pure


def is_weight(value: Value) -> bool:
    """Whether the elements are known at compile time, so that packing, transposing or summing them is free."""
    return arith.constant_elements(value) is not None


def is_decoded_weight(value: Value) -> bool:
    """Whether the elements follow from constants that are smaller, as quantized weights are. They are not stored."""
    op = value.defined_by(StructuredOp)
    return op is not None and op.is_elementwise and bool(op.inputs) and all(map(is_weight, op.inputs))


def filled_with(value: Value) -> complex | None:
    """The constant in every element of a `linalg.fill`."""
    fill = value.defined_by(FillOp)
    return arith.constant_scalar(fill.value) if fill else None


def is_filled_with_zeros(value: Value) -> bool:
    """-0.0 doesn't count: a sum from there may end at -0.0, which one from 0.0 never does."""
    fill = value.defined_by(FillOp)
    return fill is not None and is_positive_zero(fill.value)


def is_positive_zero(value: Value) -> bool:
    number = arith.constant_scalar(value)
    return number is not None and number == 0 and math.copysign(1, number.real) > 0


def is_streaming(op: StructuredOp) -> bool:
    """Whether the op is neither a contraction nor a reduction over windows."""
    return not op.reduction_loops or not (windowed_loops(op) or is_contraction(op))


def combines_reductions(op: Op) -> bool:
    """Whether the op takes the results of several reductions, as the gates of a recurrent layer do."""
    producers = {value.defined_by(StructuredOp) for value in op.operands}
    return sum(bool(each and each.reduction_loops) for each in producers) > 1


def is_wide(op: StructuredOp) -> bool:
    """Whether an op with no reduction has so many operands that one vector of each crowds the registers."""
    return not op.reduction_loops and len(op.inits) >= _MANY_RESULTS and op.num_inputs >= _MANY_INPUTS


def windowed_loops(op: StructuredOp) -> set[int]:
    """The loops that index an axis of an input together with another, as a window's position and offset do."""
    return {loop for map in op.input_maps for index in map.results if len(index.dims) > 1 for loop in index.dims}


def blocked_loop(expression: AffineExpr) -> tuple[str, int, int] | None:
    """The operator, loop and block size of `d floordiv n` or `d mod n`."""
    if len(expression.terms) != 1 or expression.constant:
        return None
    atom, coefficient = expression.terms[0]
    if coefficient != 1 or not isinstance(atom, Binary) or atom.operator not in ("floordiv", "mod"):
        return None
    is_block = atom.lhs.dim is not None and atom.rhs.is_constant and atom.rhs.constant > 0
    return (atom.operator, atom.lhs.dim or 0, atom.rhs.constant) if is_block else None


def panel_of(map: AffineMap) -> tuple[int, int] | None:
    """The loop and width of a packed operand's panels: its last axis is `loop mod width`."""
    block = blocked_loop(map.results[-1]) if map.results else None
    if block is None or block[0] != "mod" or ("floordiv", *block[1:]) not in (blocked_loop(r) for r in map.results):
        return None
    return block[1:]


def panel_read_by(op: StructuredOp) -> tuple[int, int] | None:
    """The loop and width of the panels of an operand that is packed. They fix the op's lanes."""
    return next(filter(None, map(panel_of, op.indexing_maps)), None)


def column_loops(op: StructuredOp) -> list[int]:
    """The loops of a contraction's wide operand: the one that is packed, a filter, or else the one along the result."""
    contraction = match_contraction(op)
    if contraction is None or not op.init_maps[0].results:
        return []
    sides = [contraction.rows, contraction.columns]
    if panel := panel_read_by(op):
        return next((side for side in sides if panel[0] in side), [])
    if windowed := windowed_loops(op):
        return next((side for side in sides if windowed.isdisjoint(side)), [])
    return next((side for side in sides if op.init_maps[0].positions[-1] in side), [])


def element_stride(op: StructuredOp, operand: int, loop: int) -> int | None:
    """How many elements apart a loop's iterations are in an operand: 0 if they don't move, None if on other rows."""
    map, shape = op.indexing_maps[operand], op.operands[operand].type.shape
    if loop not in map.dims:
        return 0
    if (panel := panel_of(map)) and panel[0] == loop:
        return 1
    axes = [axis for axis, result in enumerate(map.results) if loop in result.dims]
    if len(axes) > 1 or any(size != 1 for size in shape[axes[0] + 1 :]) or not map.results[axes[0]].is_linear:
        return None
    stride = map.results[axes[0]].coefficient(loop)
    if stride > 1 and any(op.find(packed.JoinOp)) and len(interleaved_inputs(op, operand)) == stride:
        # These inputs are the parts of words, which are read whole.
        return 1
    return stride if stride > 0 else None


def inner_axes(op: StructuredOp, operand: int, loop: int) -> tuple[Value, range]:
    """The tensor that an operand is a tile of, and its axes after the one that `loop` indexes."""
    whole, axis = op.operands[operand], op.indexing_maps[operand].positions.index(loop)
    while slice := whole.defined_by(tensor.ExtractSliceOp):
        whole, axis = slice.source, slice.kept_axes[axis]
    return whole, range(axis + 1, whole.type.rank)


def pitch_in_bytes(op: StructuredOp, operand: int, loop: int) -> int:
    """How far apart the iterations of a loop are in an operand's memory. It may be `DYNAMIC`."""
    whole, axes = inner_axes(op, operand, loop)
    return static_product([whole.type.element_bytes, *(whole.type.shape[axis] for axis in axes)])


def crosses_short_rows(op: StructuredOp, loop: int) -> bool:
    """Whether a loop steps over rows of an operand that have so few elements that shuffles can take them apart."""
    return any(
        1 < pitch_in_bytes(op, index, loop) // value.type.element_bytes <= LARGEST_SHUFFLED_STRIDE
        for index, value in enumerate(op.operands)
        if loop in op.indexing_maps[index].positions
    )


def distinct_loops(map: AffineMap) -> set[int]:
    """The loops whose different values always pick different elements, so that tiles of them don't overlap."""
    panel = panel_of(map)
    uses = [loop for result in map.results for loop in result.dims]
    plain = {loop for loop in map.positions if loop is not None and uses.count(loop) == 1}
    return plain | ({panel[0]} if panel and uses.count(panel[0]) == 2 else set())


def independent_loops(op: StructuredOp) -> list[int]:
    """The parallel loops whose iterations write different elements of every init."""
    return [loop for loop in op.parallel_loops if all(loop in distinct_loops(map) for map in op.init_maps)]


def interleaved_inputs(op: StructuredOp, operand: int) -> list[int]:
    """The inputs that read this one's tensor at the same stride, as `x[2 i]` and `x[2 i + 1]` do, and it too."""

    def strides(position: int) -> list[AffineExpr]:
        results = op.indexing_maps[position].results
        return [r - r.constant if r.is_linear and r.dims and (r - r.constant).dim is None else r for r in results]

    same = [position for position, value in enumerate(op.inputs) if value is op.operands[operand]]
    if len(same) < 2 or operand not in same or not op.reads(operand):
        return [operand]
    return [position for position in same if op.reads(position) and strides(position) == strides(operand)]


def footprint(map: AffineMap, sizes: Sequence[int]) -> int:
    """About how many elements of an operand a tile of these sizes touches."""
    ranges = [(0, max(size, 1) - 1) for size in sizes]
    spans = (high - low + 1 for low, high in (result.bounds(ranges) for result in map.results))
    return int(min(math.prod(spans), math.prod(max(sizes[loop], 1) for loop in map.dims)))


def extent_bound(op: StructuredOp, loop: int) -> int | None:
    """The most trips that a loop can have, if that is known."""
    extent = op.static_extents[loop]
    size = size_key(op.loop_axes(loop)[0]) if extent == DYNAMIC else extent
    return None if isinstance(size, tuple) else upper_bound(size)


def planned_extents(op: StructuredOp) -> list[int]:
    """Each loop's extent, or its bound, or else a guess. A batch is taken to be small where each item is large."""
    extents, batches = op.static_extents, []
    for loop, extent in enumerate(extents):
        if extent == DYNAMIC:
            bound = extent_bound(op, loop)
            batches += [loop] if bound is None and _is_batch(op, loop) else []
            guess = _ASSUMED_LONG_EXTENT if is_long_loop(op, loop) else ASSUMED_EXTENT
            extents[loop] = 1 if loop in batches else guess if bound is None else max(bound, 1)
    for loop in reversed(batches):
        item = max(footprint(map, extents) for map in op.indexing_maps if loop in map.dims)
        extents[loop] = min(max(_ASSUMED_ELEMENTS // item, 1), ASSUMED_EXTENT)
    return extents


def is_long_loop(op: StructuredOp, loop: int) -> bool:
    """Whether a dynamic extent is known to be long."""
    size = size_key(op.loop_axes(loop)[0])
    return isinstance(size, Value) and size.defining_op is not None and bounds_of(size)[0] >= LONG_EXTENT


def _is_batch(op: StructuredOp, loop: int) -> bool:
    """Whether a parallel loop is the same outer axis of all the operands that it indexes."""
    maps = [map for map in op.indexing_maps if loop in map.dims]
    axes = {axis for map in maps for axis, result in enumerate(map.results) if loop in result.dims}
    is_plain = loop in op.parallel_loops and all(loop in map.positions for map in maps)
    # The rows of a matrix product are no batch, however many axes its reduction is split into.
    picks_rows = len(maps) < len(op.operands) and len(op.parallel_loops) <= 2 and is_contraction(op)
    return is_plain and not picks_rows and len(axes) == 1 and min(axes) < max(len(map.results) for map in maps) - 2


def reuse_of(op: StructuredOp, operand: int) -> float:
    """About how many times the op reads each element of an operand."""
    extents = planned_extents(op)
    return math.prod(extents) / footprint(op.indexing_maps[operand], extents)


def is_layer(op: Op) -> bool:
    """Whether the op is a contraction with weights."""
    if not isinstance(op, StructuredOp) or not is_contraction(op):
        return False
    return any(is_weight(value) or is_decoded_weight(value) for value in op.inputs)


def gates_layer(value: Value, op: StructuredOp) -> bool:
    """Whether an elementwise op broadcasts `value` over what just one layer reads, as squeeze-and-excitation does."""
    if not op.is_elementwise or len(op.results) != 1 or not op.result.has_one_use:
        return False
    return reuse_of(op, op.operands.index(value)) > 1 and is_layer(op.result.users[0])


def body_cost(op: StructuredOp) -> int:
    """About how many instructions one point takes."""
    return sum(map(_instructions, op.body.without_terminator()))


def _instructions(op: Op) -> int:
    if isinstance(op, _SLOW_OPS):
        return _SLOW_COST
    if op.name.startswith("math.") and not isinstance(op, _ONE_INSTRUCTION_MATH):
        return _EXPANDED_COST
    return 0 if op.is_constant else 1 + sum(map(_instructions, op.children()))
