"""Takes all the parts of a dot product's word from a word of codes at once, and not one by one."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.dialects import affine, arith, packed
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I32
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.operands import add_input, remove_input
from tensorc.transforms.quantization.fields import Fields


class Join(NamedTuple):
    """An op whose inputs are the neighbours along one axis of some codes, which it extends and joins into a word."""

    op: GenericOp
    join: packed.JoinOp
    loop: int
    """It counts those words."""
    fields: Fields
    """Those with which a shift and a mask give the parts."""


def match_join(op: Op) -> Join | None:
    if not isinstance(op, GenericOp) or len(set(op.inputs)) != 1:
        return None
    join, arguments = next(op.find(packed.JoinOp), None), op.body.arguments[: op.num_inputs]
    if join is None or join.result.type is not I32 or not all(each.has_one_use for each in arguments):
        return None
    casts = [each.users[0] for each in arguments]
    kinds = set(map(type, casts))
    if kinds not in ({arith.ExtSIOp}, {arith.ExtUIOp}) or [cast.result for cast in casts] != list(join.operands):
        return None
    if not all(cast.result.has_one_use for cast in casts):
        return None
    first, bits = op.maps[0].results, arguments[0].type.width
    for axis, loop in ((axis, loop) for axis, index in enumerate(first) for loop in index.dims):
        neighbours = [[*first[:axis], dim(loop) * len(casts) + at, *first[axis + 1 :]] for at in range(len(casts))]
        if [list(map.results) for map in op.input_maps] == neighbours:
            zero = 1 << bits - 1 if arith.ExtSIOp in kinds else 0
            return Join(op, join, loop, Fields(axis, bits, casts[0].result.type.width, zero))
    return None


def join_from_words(found: Join, words: Value, rewriter: Rewriter) -> None:
    """`words` have the codes in the join's fields."""
    op, join, loop, fields = found
    count, indices = op.num_inputs, list(op.maps[0].results)
    joins_in_word = fields.length // count
    indices[fields.axis] = dim(loop) // joins_in_word
    word = add_input(op, words, AffineMap(op.num_loops, indices))
    position = rewriter.before(join).emit(IndexOp(loop))
    shift = arith.index_value(rewriter, affine.apply(rewriter, dim(0) % joins_in_word * fields.bits, [position]))
    parts = fields.parts(rewriter, word, rewriter.emit(arith.IndexCastOp(shift, I32)))
    if fields.zero:
        # With half of a part's range in the place of the zero, no sum carries into the next part.
        half = 1 << fields.part_bits - 1
        parts = rewriter.emit(arith.AddIOp(parts, fields.in_each_part(rewriter, half - fields.zero)))
        parts = rewriter.emit(arith.XOrIOp(parts, fields.in_each_part(rewriter, half)))
    casts = [operand.defining_op for operand in join.operands]
    rewriter.replace(join, parts)
    rewriter.erase_if_dead(*casts)
    for _ in range(count):
        remove_input(op, 0)
