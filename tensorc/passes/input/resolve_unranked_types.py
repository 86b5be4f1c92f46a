"""Gives each op on unranked values the ranked ones that they were cast from.

Ops are visited in order, and one with an unranked result becomes a ranked op and a cast, so the next finds a cast.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.convention.entry_points import has_unranked_port
from tensorc.dialects import arith, bufferization, memref, tensor
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.sizes import dim_op
from tensorc.dialects.unranked import (
    UnrankedCastLike,
    UnrankedCopyOp,
    UnrankedDimLike,
    UnrankedMemRefCastOp,
    UnrankedReshapeOp,
    UnrankedTensorCastOp,
)
from tensorc.ir.builder import Builder
from tensorc.ir.fields import ANY_MEMREF
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, INDEX, MemRefType, TensorType, Type, UnrankedMemRefType
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.casts import checked_cast, erase_unused_casts, ranked_source
from tensorc.transforms.input.symbols import erase_unused_symbols

_TAKE_ANY_RANK = (
    memref.DeallocOp,
    memref.ExtractAlignedPointerOp,
    memref.ReinterpretCastOp,
    bufferization.DeallocOp,
    bufferization.DeallocTensorOp,
)


def _resolve(op: Op, operands: Sequence[Value], rewriter: Rewriter) -> None:
    failure = f"'{op.name}' op gets an operand of another rank than it needs"
    match op:
        case UnrankedCastLike() if op.output.type.is_ranked:
            rewriter.replace(op, checked_cast(rewriter, operands[0], op.output.type, failure))
        case UnrankedDimLike():
            rewriter.replace(op, dim_op(*operands))
        case memref.RankOp() | tensor.RankOp():
            rewriter.replace(op, arith.ConstantOp.of(operands[0].type.rank, INDEX))
        case UnrankedCopyOp():
            source, dest = operands
            rewriter.replace(op, memref.CopyOp(_with_shape(rewriter, source, dest.type.shape, failure), dest))
        case bufferization.MaterializeOp():
            source, dest = operands
            source = _with_shape(rewriter, source, dest.type.shape, failure)
            _rebuild(op, [source, dest], [dest.type] * len(op.results), rewriter, failure)
        case memref.MemorySpaceCastOp():
            known, space = memref.memref_type(operands[0]), _space_of(op.output.type)
            _rebuild(op, operands, [MemRefType(known.shape, known.element, known.layout, space)], rewriter, failure)
        case bufferization.CopyingOp():
            _rebuild(op, operands, [_ranked(op.output.type, operands[0].type.shape)], rewriter, failure)
        case memref.ReshapeOp() | UnrankedReshapeOp() if operands[1].type.is_static:
            source, shape = operands
            if isinstance(source.type, MemRefType):
                source = checked_cast(rewriter, source, source.type.with_shape(source.type.shape), failure)
            type = _ranked(op.output.type, [DYNAMIC] * shape.type.count)
            _rebuild(op, [source, shape], [type], rewriter, failure)
        case _ if isinstance(op, _TAKE_ANY_RANK):
            op.splice_operands(0, len(operands), operands)


def _space_of(type: Type) -> str | None:
    assert isinstance(type, (MemRefType, UnrankedMemRefType))
    return type.space


def _ranked(type: Type, shape: Sequence[int]) -> Type:
    if ANY_MEMREF.accepts(type):
        return MemRefType(shape, type.element, None, _space_of(type))
    return TensorType(shape, type.element)


def _with_shape(builder: Builder, value: Value, shape: Sequence[int], failure: str) -> Value:
    type = value.type
    if isinstance(type, MemRefType) and type.rank == len(shape):
        return checked_cast(builder, value, MemRefType(shape, type.element, type.layout, type.space), failure)
    return checked_cast(builder, value, type.with_shape(shape), failure)


def _rebuild(op: Op, operands: Sequence[Value], types: Sequence[Type], rewriter: Rewriter, failure: str) -> None:
    kind = tensor.ReshapeOp if isinstance(op, UnrankedReshapeOp) else type(op)
    ranked = rewriter.insert(kind.from_flat(operands, op.segments, types, (), (), op.properties))

    def as_before(result: Value, wanted: Type) -> Value:
        if wanted.is_ranked:
            return checked_cast(rewriter, result, wanted, failure)
        forget = UnrankedMemRefCastOp if isinstance(result.type, MemRefType) else UnrankedTensorCastOp
        return rewriter.insert(forget(result, wanted)).output

    rewriter.replace(op, list(map(as_before, ranked.results, op.result_types)))


@dataclass(frozen=True)
class ResolveUnrankedTypes(Pass, name="resolve-unranked-types", anchor=ModuleOp):
    """Rewrites the ops on unranked values whose ranks a cast in the same function shows.

    A function with an unranked argument or result can't be called from outside, so it goes unless it is called.
    """

    def run(self, module: ModuleOp) -> None:
        ops = module.walk()
        if all(value.type.is_ranked for op in ops for value in op.results) and not any(map(_is_unranked_function, ops)):
            return
        rewriter = Rewriter()
        for op in ops:
            if _is_unranked_function(op):
                op.set_property("visibility", "private")
            elif not all(value.type.is_ranked for value in (*op.operands, *op.results)):
                operands = [source for value in op.operands if (source := ranked_source(value))]
                if len(operands) == len(op.operands):
                    _resolve(op, operands, rewriter.before(op))
        erase_unused_casts(module)
        erase_unused_symbols(module)


def _is_unranked_function(op: Op) -> bool:
    return isinstance(op, FunctionLike) and has_unranked_port(op)
