"""The other meaning that docs/numbers.md allows attention: keys that no query of their item sees are not read.

It differs from the program only where a weight of 0 meets a value that isn't finite, or a mask is added to a score that
outweighs it. So a span that wrongly left out a key would still be found out, by any ordinary numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from tensorc.analysis.reductions import reduced_term
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.symbols import symbol_table
from tensorc.ir.types import I1, INDEX
from tensorc.passes.pipeline import Pipeline
from tensorc.rewrite.observers import unobserved
from tensorc.rewrite.pipelines import run_pipeline
from tensorc.transforms.attention.hiding import LOWEST_OF_F16, Bound, find_bounds
from tensorc.transforms.attention.matching import Attention, marked_attentions
from tensorc.transforms.attention.spans import KeySpans
from tensorc.transforms.building import Indexed, for_each_point, insert, loop_over, select
from tensorc.transforms.fusion.operands import add_input
from tensorc.transforms.input.assertions import all_of, any_of, compare
from tensorc.transforms.tiling.tiles import Span


def with_and_without_unseen_keys(function: FunctionLike, pipeline: Pipeline | None) -> list[FunctionLike]:
    """Copies of a function whose attention is marked, or gets marked by `pipeline`. Empty if no mask bounds it."""
    if pipeline is None and not any(marked_attentions(function.outermost.walk())):
        return []
    module = function.outermost.clone()
    if pipeline is not None:
        with unobserved():
            run_pipeline([replace(pipeline, compile_to="graph")], module)
    cleared = module.clone()
    bounded = [(each, bounds) for each in marked_attentions(cleared.walk()) if (bounds := find_bounds(each))]
    for attention, bounds in bounded:
        _clear(attention, bounds)
    copies = (symbol_table(each).get(function.sym_name) for each in (module, cleared) if bounded)
    return [copy for copy in copies if isinstance(copy, FunctionLike)]


def _clear(attention: Attention, bounds: Sequence[Bound]) -> None:
    b = Builder(location=attention.maximum.location)

    def zero(term: Op) -> tuple[Value, Value]:
        nothing = arith.constant(b, 0, term.result.type)
        return any_of(b, [b.emit(arith.CmpFOp("oeq", factor, nothing)) for factor in term.operands]), nothing

    def mask(term: Op) -> tuple[Value, Value]:
        least = b.emit(arith.MinNumFOp(*term.operands))
        return b.emit(arith.CmpFOp("ole", least, arith.constant(b, LOWEST_OF_F16, least.type))), least

    terms = (reduced_term(op, init) for op in attention.reductions for init in range(len(op.inits)))
    for product in filter(None, (term.defined_by(arith.MulFOp) for term in terms if term)):
        _replace_if_unseen(b, attention, bounds, product, zero)
    for addition in dict.fromkeys(addition for bound in bounds for addition in bound.additions):
        _replace_if_unseen(b, attention, bounds, addition, mask)


def _replace_if_unseen(
    b: Builder, attention: Attention, bounds: Sequence[Bound], term: Op, other: Callable[[Op], tuple[Value, Value]]
) -> None:
    """`other` gives one more condition, and the value."""
    op, uses = term.parent_op, term.result.uses
    assert isinstance(op, GenericOp)
    loops = [*(attention.members[op][loop] for loop in attention.item_loops), attention.keys[op]]
    unseen = _unseen_keys(b.before(op), attention, bounds, op, loops)
    is_unseen = add_input(op, unseen, AffineMap.projection(op.num_loops, loops))
    b.after(term)
    condition, value = other(term)
    chosen = select(b, all_of(b, [is_unseen, condition]), value, term.result)
    for user, position in uses:
        user.set_operand(position, chosen)


def _unseen_keys(b: Builder, attention: Attention, bounds: Sequence[Bound], op: GenericOp, loops: list[int]) -> Value:
    spans, extents = KeySpans(b, attention, bounds), op.extents(b)
    ends = [b.emit(tensor.EmptyOp([extents[loop] for loop in loops[:-1]], INDEX))] * 2

    def note(point: list[Value], so_far: list[Value]) -> list[Value]:
        first, size = spans.of({loop: Span(at, 1) for loop, at in zip(attention.item_loops, point, strict=True)})
        own = arith.index_values(b, [first, affine.add(b, first, size)])
        return [insert(b, end, table, point) for end, table in zip(own, so_far, strict=True)]

    def is_outside(first: Value, end: Value, _: Value) -> list[Value]:
        key = b.emit(IndexOp(len(loops) - 1))
        return [any_of(b, [compare(b, "slt", key, first), compare(b, "sge", key, end)])]

    tables = for_each_point(b, [extents[loop] for loop in loops[:-1]], ends, note)
    empty = Indexed(b.emit(tensor.EmptyOp([extents[loop] for loop in loops], I1)), loops)
    return loop_over(b, [Indexed(table, loops[:-1]) for table in tables], [empty], is_outside)[0].value
