"""Makes the lookups in a weight read the words that products read, as a tied embedding needs."""

from __future__ import annotations

from tensorc.dialects import affine, arith, tensor
from tensorc.ir.affine import dim
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import IntegerType
from tensorc.passes.graph.form_dot_products.words import as_words
from tensorc.rewrite.observers import report_rewrite
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.dot_products import LANE_BITS
from tensorc.transforms.input.bitcasts import from_bits


def look_up_in_words(function: Op) -> None:
    constants = list(function.find(arith.ConstantOp))
    stored: dict[object, arith.ConstantOp] = {op.value: op for op in constants}
    for op in constants:
        lookups = [user for user in op.output.users if isinstance(user, tensor.ExtractOp)]
        is_narrow = lookups and op.output.type.rank and op.output.type.width in (8, 16)
        words = as_words(op.output, LANE_BITS // op.output.type.width) if is_narrow else None
        if words in stored and op.output.dominates(stored[words]):
            rewriter, table = Rewriter(), stored[words].output
            stored[words].move_before(op)
            for lookup in lookups:
                report_rewrite(lookup, "given words", f"it reads the {table.type} of a product")
                rewriter.replace(lookup, _part_of_word(rewriter.before(lookup), table, lookup))
            rewriter.erase_if_dead(op)


def _part_of_word(rewriter: Rewriter, table: Value, lookup: tensor.ExtractOp) -> Value:
    """x[i, j] -> words[i, j / n] >> (j mod n) width"""
    (*outer, column), type = lookup.indices, lookup.output.type
    length = LANE_BITS // type.width
    place, shift = arith.index_values(
        rewriter, [affine.apply(rewriter, each, [column]) for each in (dim(0) // length, dim(0) % length * type.width)]
    )
    word = rewriter.emit(tensor.ExtractOp(table, [*outer, place]))
    bits = rewriter.emit(arith.ShRUIOp(word, rewriter.emit(arith.IndexCastOp(shift, word.type))))
    return from_bits(rewriter, rewriter.emit(arith.TruncIOp(bits, IntegerType(type.width))), type)
