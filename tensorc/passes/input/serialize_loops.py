from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import affine, arith, memref, scf
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType, TensorType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import extract, for_each_point, insert
from tensorc.transforms.input.assertions import require_equal
from tensorc.transforms.input.ordering import needs_one_thread, takes_turns
from tensorc.transforms.loops.unrolling import forall_to_for

_FREE = Declined("the body neither prints nor updates memory atomically", is_routine=True)


@pattern
def serialize_forall(op: scf.ForallOp, rewriter: Rewriter) -> Declined | None:
    """scf.forall -> a nest of scf.for. As before, every iteration reads the inits as they were."""
    if not needs_one_thread(op):
        return _FREE
    loops = forall_to_for(op)
    return loops if isinstance(loops, Declined) else None


@pattern
def serialize_structured_op(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    """structured op -> a nest of scf.for, in the order of its loops"""
    if not needs_one_thread(op):
        return _FREE
    b, extents = rewriter, op.extents(rewriter)
    for operand, map in zip(op.operands, op.indexing_maps, strict=True):
        for axis, loop in map.plain_axes:
            require_equal(
                b, size_of(b, operand, axis), extents[loop], f"'{op.name}' op operands disagree about d{loop}"
            )

    def body(point: list[Value], outputs: list[Value]) -> list[Value]:
        def place(map: AffineMap) -> list[Value]:
            return arith.index_values(b, [affine.apply(b, result, point) for result in map.results])

        def read(operand: Value, map: AffineMap) -> Value:
            if isinstance(operand.type, MemRefType):
                return b.insert(memref.LoadOp(operand, place(map))).output
            return extract(b, operand, place(map)) if isinstance(operand.type, TensorType) else operand

        for index in op.index_ops:
            b.replace(index, point[index.loop])
        inits = outputs or op.inits
        elements = [read(*pair) for pair in zip([*op.inputs, *inits], op.indexing_maps, strict=True)]
        writes = list(zip(b.splice(op.body, elements), inits, [place(map) for map in op.init_maps], strict=True))
        if outputs:
            return [insert(b, *write) for write in writes]
        for write in writes:
            b.insert(memref.StoreOp(*write))
        return []

    rewriter.replace(op, for_each_point(b, extents, op.inits if op.results else [], body))
    return None


@dataclass(frozen=True)
class SerializeLoops(Pass, name="serialize-loops", anchor=Op):
    """Makes sequential loops of each scf.forall and structured op whose body prints or updates memory atomically."""

    def run(self, op: Op) -> None:
        if any(map(takes_turns, op.outermost.walk())):
            apply_once(op, [serialize_forall, serialize_structured_op])
