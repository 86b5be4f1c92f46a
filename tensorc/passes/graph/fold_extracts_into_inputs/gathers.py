"""Turns a `tensor.extract` that just follows the loops into an input, which fusion and vectorization can see.

Front ends write a broadcast of a dynamic size that way: `extract(x)[select(n == 1, 0, index)]`.
"""

from __future__ import annotations

from tensorc.dialects import arith
from tensorc.dialects.linalg import GenericOp, IndexOp, StructuredOp
from tensorc.dialects.sizes import size_key
from tensorc.dialects.tensor import ExtractOp
from tensorc.ir.affine import AffineExpr, AffineMap, as_expr, dim
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I1
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.operands import add_input


def _runs_to(position: Value, size: Size | tuple[Value, int]) -> bool:
    """Whether `position` is the index of a loop whose extent is `size`."""
    index = position.defined_by(IndexOp)
    owner = index.enclosing(StructuredOp) if index else None
    if index is None or owner is None:
        return False
    return size_key(size) in map(size_key, owner.loop_axes(index.loop))


@pattern
def select_of_only_index(op: arith.SelectOp, rewriter: Rewriter) -> Declined | None:
    """select(n == 1, 0, index) -> index, where the loop runs to n"""
    condition, if_true, if_false = op.operands
    test = condition.defined_by(arith.CmpIOp)
    if test is None or test.predicate != "eq" or (arith.constant_int(test.rhs), arith.constant_int(if_true)) != (1, 0):
        return Declined("it doesn't pick 0 where a size is 1")
    if not _runs_to(if_false, test.lhs):
        return Declined("the size is not provably the loop's extent, so this may be a true broadcast")
    rewriter.replace(op, if_false)
    return None


@pattern
def index_is_below_extent(op: arith.CmpIOp, rewriter: Rewriter) -> Declined | None:
    """index < n -> true, where the loop runs to n. That removes the guard of an extraction."""
    if op.predicate not in ("slt", "ult") or not _runs_to(op.lhs, op.rhs):
        return Declined("it doesn't compare a loop's index with its extent")
    rewriter.replace(op, arith.ConstantOp.of(1, I1))
    return None


@pattern
def extract_to_input(op: ExtractOp, rewriter: Rewriter) -> Declined | None:
    """generic { extract(x)[index 1, 0] } -> generic ins(x) with the map (d1, 0)"""
    owner = op.parent_op
    if not isinstance(owner, GenericOp) or not owner.is_on_tensors or op.source.is_defined_inside(owner):
        return Declined("it doesn't read a tensor from outside directly in the body of a generic on tensors")
    indices = [index for axis in range(op.source.type.rank) if (index := _affine_index(op, axis)) is not None]
    if len(indices) < op.source.type.rank:
        return Declined("an index is neither a constant in range nor a loop that runs over the whole axis")
    rewriter.replace(op, add_input(owner, op.source, AffineMap(owner.num_loops, indices)))
    rewriter.modified(owner)
    return None


def _affine_index(op: ExtractOp, axis: int) -> AffineExpr | None:
    position = op.indices[axis]
    if (number := arith.constant_int(position)) is not None:
        return as_expr(number) if 0 <= number < op.source.type.shape[axis] else None
    index = position.defined_by(IndexOp)
    is_own_loop = index is not None and index.parent is op.parent
    return dim(index.loop) if index and is_own_loop and _runs_to(position, (op.source, axis)) else None


GATHER_PATTERNS = (select_of_only_index, index_is_below_extent, extract_to_input)
