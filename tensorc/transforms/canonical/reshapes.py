"""Shortens chains of reshapes to at most an expansion and then a collapse, and removes those that move no data."""

from __future__ import annotations

from tensorc.dialects.linalg import FillOp
from tensorc.dialects.tensor import CollapseShapeOp, EmptyOp, ExpandShapeOp, empty_like
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.composition import (
    pieces_of_collapsed_expansion,
    pieces_of_expanded_collapse,
    reshape_through,
)


@pattern
def compose_with_collapse(op: CollapseShapeOp, rewriter: Rewriter) -> Declined | None:
    """collapse(collapse(x)) -> collapse(x), and collapse(expand(x)) -> fewer reshapes, or ones through a lower rank"""
    inner = op.source.defining_op
    if isinstance(inner, CollapseShapeOp):
        groups = [[axis for member in group for axis in inner.groups[member]] for group in op.groups]
        rewriter.replace(op, CollapseShapeOp(inner.source, groups))
        return None
    if not isinstance(inner, ExpandShapeOp):
        return Declined("the source is not a reshape")
    pieces = pieces_of_collapsed_expansion(inner, op)
    if len(pieces) == op.source.type.rank:
        return Declined("every axis in between is needed")
    rewriter.replace(op, reshape_through(rewriter, inner.source, pieces, op.output.type.rank))
    return None


@pattern
def compose_with_expand(op: ExpandShapeOp, rewriter: Rewriter) -> Declined | None:
    """expand(expand(x)) -> expand(x), and expand(collapse(x)) -> x, one reshape, or collapse(expand(x))"""
    inner = op.source.defining_op
    if isinstance(inner, ExpandShapeOp):
        groups = tuple(tuple(axis for member in group for axis in op.groups[member]) for group in inner.groups)
        rewriter.replace(op, ExpandShapeOp.create([inner.source, op.sizes], op.result_types, groups=groups))
        return None
    if not isinstance(inner, CollapseShapeOp):
        return Declined("the source is not a reshape")
    pieces = pieces_of_expanded_collapse(inner, op)
    if pieces is None:
        return Declined(f"no shape provably refines both {inner.source.type} and {op.output.type}")
    rewriter.replace(op, reshape_through(rewriter, inner.source, pieces, op.output.type.rank))
    return None


@pattern
def reshape_empty(op: CollapseShapeOp | ExpandShapeOp, rewriter: Rewriter) -> Declined | None:
    """reshape(empty) -> empty"""
    if not op.source.defined_by(EmptyOp):
        return Declined("the source is not a tensor.empty")
    rewriter.replace(op, empty_like(rewriter, op.output))
    return None


@pattern
def reshape_before_fill(op: CollapseShapeOp | ExpandShapeOp, rewriter: Rewriter) -> Declined | None:
    """reshape(fill(x, init)) -> fill(x, reshape(init))"""
    fill = op.source.defined_by(FillOp)
    if fill is None:
        return Declined("the source is not a linalg.fill")
    if not (op.source.has_one_use or fill.init.defined_by(EmptyOp)):
        return Declined("the fill has other users, so its init would be written twice")
    mapping: dict[Value, Value] = {op.source: fill.init}
    rewriter.replace(op, FillOp(fill.value, rewriter.emit(op.clone(mapping))))
    return None


PATTERNS = (compose_with_collapse, compose_with_expand, reshape_empty, reshape_before_fill)
