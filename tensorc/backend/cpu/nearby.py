"""Gathers elements that lie close together by loading the run that holds them, and permuting its lanes.

That takes a few cycles, and x86's gather instruction several for each lane. Whether they are close is tested at run
time, outside all the loops that don't change their offsets.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.backend.cpu.values import element_alignment, from_memory, memory_type
from tensorc.backend.llvm.functions import FunctionBuilder
from tensorc.backend.llvm.operands import INT32, INT64, Operand, index, integer_vector, zero
from tensorc.ir.types import Type
from tensorc.target.gpu import Target

_PERMUTES = {"avx512f": (16, "llvm.x86.avx512.permvar.si.512"), "avx2": (8, "llvm.x86.avx2.permd")}
"""For each feature, how many 32-bit lanes an instruction picks from, and its name."""
_MOST_LOADS = 8
"""A longer run takes as long as a gather."""


def can_permute(cpu: Target, element: Type, width: int) -> bool:
    return element.element_bytes <= 4 and cpu.has_masked_access(element.element_bytes) and width <= _permute(cpu)[0]


def _permute(cpu: Target) -> tuple[int, str]:
    return next(found for feature, found in _PERMUTES.items() if feature in cpu.features)


def gather_nearby(
    b: FunctionBuilder,
    cpu: Target,
    element: Type,
    row: Operand,
    offsets: Operand,
    mask: Operand,
    other: Operand,
    gather: Callable[[], Operand],
) -> Operand:
    """The elements so far after `row`. It calls `gather` unless they all follow the first lane's closely."""
    (lanes, permute), type, width = _permute(cpu), memory_type(element), offsets.type.lanes
    with b.hoisting():
        first = b.extract_lane(offsets, 0)
        distances = b.select(mask, b.subtract(offsets, b.splat(first, width)), zero(offsets.type))
        farthest = b.intrinsic("vector.reduce.umax", distances, type=INT64)
        farthest = b.select(b.extract_lane(mask, 0), farthest, index(-1))
        picks = b.resize(distances, 32, is_signed=False)
        picks = b.shuffle(picks, picks, [lane % width for lane in range(lanes)])
    run, loaded_type = b.advance(row, type, first), type.with_lanes(lanes)

    def spread(number: Operand) -> Operand:
        return b.splat(b.resize(number, 32, is_signed=False), lanes)

    def permuted(loaded: Operand, by: Operand) -> Operand:
        words = b.resize(b.cast("bitcast", loaded, f"i{type.width}"), 32, is_signed=False)
        return b.call_pure(permute, words.type, words, by)

    def load(start: Operand) -> Operand:
        return b.load(loaded_type, b.advance(run, type, start), element_alignment(element))

    def elements(words: Operand) -> Sequence[Operand]:
        bits = b.resize(b.shuffle(words, words, range(width)), type.width, is_signed=False)
        return [b.select(mask, from_memory(b, b.cast("bitcast", bits, type.element), element), other)]

    def from_one_load() -> Sequence[Operand]:
        with b.hoisting():
            is_loaded = b.compare("sle", integer_vector(INT32, range(lanes)), spread(farthest))
        return elements(permuted(b.masked_load(run, is_loaded, zero(loaded_type), element_alignment(element)), picks))

    def from_several_loads() -> Sequence[Operand]:
        """The last load ends with the run, so none needs a mask."""
        with b.hoisting():
            last = b.subtract(farthest, lanes - 1)
            picks_in_last, starts = b.subtract(picks, spread(last)), b.binary("and", picks, -lanes)

        def merged(start: Operand, found: list[Operand]) -> Sequence[Operand]:
            return [b.select(b.compare("eq", starts, spread(start)), permuted(load(start), picks), found[0])]

        return elements(*b.loop(index(0), last, index(lanes), merged, [permuted(load(last), picks_in_last)]))

    cases = [
        (b.compare("ult", farthest, lanes), from_one_load),
        (b.compare("ult", farthest, _MOST_LOADS * lanes), from_several_loads),
    ]
    return b.choose([other.type], cases, lambda: [gather()])[0]
