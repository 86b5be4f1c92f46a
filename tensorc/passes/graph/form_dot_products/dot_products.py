"""Rewrites a narrow contraction as one of words, whose every step is one of the CPU's dot-product instructions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from tensorc.analysis.structured import column_loops, footprint, is_weight, planned_extents
from tensorc.dialects import arith, packed
from tensorc.dialects.linalg import GenericOp, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, F32, I32, Type, is_float
from tensorc.passes.graph.form_dot_products.odd_steps import split_off_odd_steps
from tensorc.passes.graph.form_dot_products.taps import Taps, find_taps
from tensorc.passes.graph.form_dot_products.words import WordFormat, build_words
from tensorc.passes.graph.form_dot_products.zero_points import Correction, needs_correction
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import CPU
from tensorc.target.dot_products import LANE_BITS, dot_products
from tensorc.transforms.attention.matching import KEY_LOOP
from tensorc.transforms.narrow.factors import Factor, find_factors, summed_product
from tensorc.transforms.narrow.results import Epilogue, added, filled

_MANY_COLUMNS = 128
"""So many are shared out to several tasks, each of which would copy the rows that it shifts."""


@pattern
def contract_words(op: GenericOp, rewriter: Rewriter, *, cpu: CPU) -> Declined | None:
    """sum(a[k] * b[k]) -> sum(dot(join(a[4 k], ..., a[4 k + 3]), join(b[4 k], ..., b[4 k + 3])))"""
    if KEY_LOOP in op.attributes:
        return Declined("the values of attention are read in place")
    product = summed_product(op)
    if isinstance(product, Declined):
        return product
    factors = find_factors(op, product, min(product.result.type.width, LANE_BITS))
    if isinstance(factors, Declined):
        return factors
    formats = min(_formats(op, factors, cpu), key=lambda formats: _cost(op, factors, formats), default=None)
    if formats is None:
        return Declined(f"the CPU has no dot product for {factors[0].part} and {factors[1].part}")
    if not _may_sum_in_lanes(op, product):
        return Declined(f"the sums need more than {LANE_BITS} bits")
    grouping = _grouping(op, factors, formats[0].length)
    if grouping is None:
        return Declined("no reduction loop of some length is an axis of both inputs")
    if isinstance(grouping, int) and (whole := split_off_odd_steps(op, formats[0].length, rewriter)):
        return contract_words.bind(cpu=cpu)(whole, rewriter.before(whole))
    _rewrite(op, factors, formats, grouping, rewriter)
    return None


def _formats(op: GenericOp, factors: Sequence[Factor], cpu: CPU) -> Iterator[list[WordFormat]]:
    """For each way to use each instruction, the words of the two factors."""
    for instruction in dot_products(cpu):
        for parts in ((instruction.lhs, instruction.rhs), (instruction.rhs, instruction.lhs)):
            formats = [_format(op, *pair, instruction.parts) for pair in zip(factors, parts, strict=True)]
            if all(formats):
                yield list(filter(None, formats))


def _format(op: GenericOp, factor: Factor, part: Type, count: int) -> WordFormat | None:
    element = factor.part
    if not packed.part_fits(element, part):
        is_flipped = not is_float(element) and not is_float(part) and element.width == part.width
        return WordFormat(element, part, count) if is_flipped else None
    # Weights are stored as narrow as they come, and extended as they are loaded.
    stays_narrow = element.width == 8 and is_weight(op.inputs[factor.input])
    return WordFormat(element, element if stays_narrow else part, count)


def _cost(op: GenericOp, factors: Sequence[Factor], formats: Sequence[WordFormat]) -> tuple[int, int, int]:
    """Long words first, then few elements to sum or copy at run time, then few to shift."""
    extents = planned_extents(op)
    work = [
        0 if is_weight(op.inputs[factor.input]) else footprint(op.maps[factor.input], extents) for factor in factors
    ]
    summed = sum(work[1 - side] + 1 for side in (0, 1) if needs_correction(op, factors[side], formats[side].shift))
    shifted, columns = [side for side in (0, 1) if formats[side].shift], column_loops(op)
    if all(work) and math.prod(extents[loop] for loop in columns) >= _MANY_COLUMNS:
        # The columns are packed anyway, but the rows are read in place unless they are shifted.
        summed += sum(work[side] for side in shifted if op.maps[factors[side].input].dims.isdisjoint(columns))
    return -formats[0].length, summed, sum(work[side] for side in shifted)


def _may_sum_in_lanes(op: GenericOp, product: Op) -> bool:
    """Whether sums of 32 bits will do: the result's upper bits are unused, or the sums can't overflow."""
    if op.result.type.width <= LANE_BITS:
        return True
    if is_float(op.result.type):
        return False
    if all(_reads_low_bits(user, position) for user, position in op.result.uses):
        return True
    extents = [op.static_extents[loop] for loop in op.reduction_loops]
    factors = find_factors(op, product, op.result.type.width)
    if DYNAMIC in extents or isinstance(factors, Declined) or any(factor.zero_point for factor in factors):
        return False
    return math.prod(extents) << sum(factor.part.width for factor in factors) <= 1 << (LANE_BITS - 1)


def _reads_low_bits(user: Op, position: int) -> bool:
    if not isinstance(user, GenericOp) or position >= user.num_inputs:
        return False
    readers = user.body.arguments[position].users
    return all(isinstance(reader, arith.TruncIOp) and reader.result.type.width <= LANE_BITS for reader in readers)


def _grouping(op: GenericOp, factors: Sequence[Factor], count: int) -> int | Taps | None:
    """Of the reduction loops that are one axis of each input, the one that fills its words best. Or else a window."""
    maps, extents = [op.maps[factor.input] for factor in factors], planned_extents(op)
    if not all(any(loop in map.positions for map in (*maps, op.init_maps[0])) for loop in range(op.num_loops)):
        return None
    loops = [
        loop
        for loop in op.reduction_loops
        if extents[loop] > 1
        and all(loop in map.positions and sum(loop in index.dims for index in map.results) == 1 for map in maps)
    ]

    def merit(loop: int) -> tuple[float, int]:
        return extents[loop] / math.ceil(extents[loop] / count), sum(map.positions.index(loop) for map in maps)

    return max(loops, key=merit) if loops else find_taps(op, factors, count)


def _rewrite(
    op: GenericOp, factors: Sequence[Factor], formats: Sequence[WordFormat], grouping: int | Taps, rewriter: Rewriter
) -> None:
    correction = Correction(rewriter, op, factors, [format.shift for format in formats])
    maps = [op.maps[factor.input] for factor in factors]
    words = []
    for side, (factor, map, format) in enumerate(zip(factors, list(maps), formats, strict=True)):
        source = op.inputs[factor.input]
        if isinstance(grouping, int):
            words.append(build_words(rewriter, source, map.positions.index(grouping), format))
        elif grouping.loop in map.positions:
            words.append(grouping.filter_words(rewriter, source, map.positions.index(grouping.loop), format))
        else:
            words.append(grouping.image_words(rewriter, source, op.extents(rewriter), format))
            maps[side] = grouping.map_of_image_words(map)
    init, type = op.inits[0], F32 if is_float(op.result.type) else I32
    keeps_init = init.type.element is type

    def body(lhs: Value, rhs: Value, total: Value) -> list[Value]:
        return [added(rewriter, total, rewriter.emit(packed.DotOp(lhs, rhs, formats[0].part, formats[1].part)))]

    start = init if keeps_init else filled(rewriter, sizes_of(rewriter, init), 0, type)
    contraction = build_generic(rewriter, words, [start], [*maps, *op.init_maps], op.iterators, body)
    contraction.attributes.update(op.attributes)
    result = contraction.result
    if correction.sums or not keeps_init:
        epilogue = Epilogue(rewriter, op)
        total = correction.subtract_from(epilogue.read(result), epilogue)
        result = epilogue.finish(total) if keeps_init else epilogue.finish_with_init(total)
    weights = [value.defining_op for value in op.inputs if is_weight(value)]
    rewriter.replace(op, result)
    rewriter.erase_if_dead(*weights)
