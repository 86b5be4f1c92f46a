"""Stores integers of 2 and 4 bits side by side in words, and has their readers take them out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import GenericOp, IndexOp, build_copy
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I32
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.operands import add_input, remove_input
from tensorc.transforms.quantization.fields import NARROW_CODES, WORD_BITS, Fields, Layout, lay_out, look_up_in
from tensorc.transforms.quantization.joins import join_from_words, match_join
from tensorc.transforms.weights import weights_of

_PACKED = "stored in words"


@dataclass(frozen=True)
class PackNarrowConstants(Pass, name="pack-narrow-constants", anchor=Op):
    """Has each element of an `i4` or `i2` constant take just that many bits, where it would take a byte.

    Neighbours along one axis share a word of 32 bits. Generics and lookups take each element from its word as they read
    it. Any other op gets the tensor from a generic that does so. The parts of a dot product's word are taken at once.
    """

    least_elements: int = option(4096, help="Leave a constant with fewer elements.")

    def run(self, root: Op) -> None:
        jobs = []
        for copies in weights_of(root):
            if copies[0].type.element not in NARROW_CODES:
                continue
            for type in dict.fromkeys(each.type for each in copies):
                alike = [each for each in copies if each.type is type]
                if not isinstance(layout := self._layout(alike[0]), Declined):
                    jobs.append((alike, layout))
                elif alike[0].defining_op:
                    report_decline(alike[0].defining_op, self.name, layout.reason, outcome=_PACKED)
        if jobs:
            _pack(jobs)

    def _layout(self, constant: Value) -> Layout | Declined:
        """Lanes mostly run along the last axis, so the words are along another if it fills them as well."""
        type, elements = constant.type, arith.constant_elements(constant)
        if elements is None or elements.is_splat or type.count < max(self.least_elements, 1):
            return Declined("it takes too little room to gain from it")
        if join := next(filter(None, map(match_join, constant.users)), None):
            return Layout(tuple(range(type.rank)), fields=join.fields)
        length, last = WORD_BITS // type.width, type.rank - 1

        def merit(axis: int) -> tuple[float, bool, int]:
            return round(type.shape[axis] / length / math.ceil(type.shape[axis] / length), 1), axis != last, axis

        return Layout(tuple(range(type.rank)), fields=Fields(max(range(type.rank), key=merit), type.width, type.width))


def _pack(jobs: Sequence[tuple[Sequence[Value], Layout]]) -> None:
    from tensorc.transforms.quantization.arrays import array_of, constant_beside

    rewriter, arrays = Rewriter(), lay_out([(array_of(copies[0]), layout) for copies, layout in jobs])
    for (copies, layout), array in zip(jobs, arrays, strict=True):
        count("constants packed")
        for old in copies:
            assert old.defining_op is not None
            report_rewrite(old.defining_op, _PACKED, f"it is now {'x'.join(map(str, array.shape))} of them")
            words = constant_beside(rewriter, old, array, I32)
            while old.is_used:
                user, position = old.uses[0]
                if isinstance(user, tensor.ExtractOp):
                    look_up_in(user, words, layout, rewriter)
                elif isinstance(user, GenericOp) and position < user.num_inputs:
                    if (join := match_join(user)) and join.fields == layout.fields:
                        join_from_words(join, words, rewriter)
                    else:
                        _read_words(user, position, words, layout, rewriter)
                else:
                    # Not beside the user, which may be in a loop.
                    empty = rewriter.after_definition(words).emit(tensor.EmptyOp(old.type.shape, old.type.element))
                    rewriter.set_operand(user, position, build_copy(rewriter, old, empty).result)
            rewriter.erase(old.defining_op)


def _read_words(op: GenericOp, position: int, words: Value, layout: Layout, rewriter: Rewriter) -> None:
    argument, map, extents, fields = op.body.arguments[position], op.maps[position], op.static_extents, layout.fields
    assert fields is not None
    word = add_input(op, words, AffineMap(op.num_loops, layout.place_of_element(map.results)), argument)
    index = map.results[fields.axis]
    others = [each for at, each in enumerate(op.maps) if at != argument.index]
    if index.dim is not None and not any(index.dim in each.positions for each in others):
        # Something must still give the loop its extent.
        empty = rewriter.before(op).emit(tensor.EmptyOp([extents[index.dim]], I32))
        add_input(op, empty, AffineMap(op.num_loops, [index]))
    rewriter.at_start(op.body)
    point = [rewriter.emit(IndexOp(loop)) if loop in index.dims else 0 for loop in range(op.num_loops)]
    fields.replace(argument, word, affine.apply(rewriter, index, point), rewriter)
    remove_input(op, argument.index)
