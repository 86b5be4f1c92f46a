from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.analysis.structured import independent_loops
from tensorc.dialects import affine, arith, memref, scf, ub, vector
from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.linalg.generic import build_copy
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, ComplexType, is_scalar
from tensorc.passes.lower.convert_linalg_to_loops import lower_to_loops
from tensorc.rewrite.observers import count, report_decline
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import gpu_of
from tensorc.transforms.bufferization.buffers import allocation_of
from tensorc.transforms.gpu.accesses import accesses_of


@dataclass(frozen=True)
class ParallelizeBufferOps(Pass, name="parallelize-buffer-ops", anchor=FuncOp):
    """Lowers each copy and structured op on memrefs to an `scf.forall` over its independent loops.

    An iteration of a copy or a fill moves a vector, where the rows are contiguous. Any other op becomes scalar code.
    """

    def run(self, function: FuncOp) -> None:
        rewriter, vector_bytes = Rewriter(), gpu_of(function).machine.vector_bytes
        for op in function.walk():
            if isinstance(op, memref.CopyOp) or (isinstance(op, FillOp) and not op.results):
                source, dest = op.operands
                if (lanes := _lanes(op, vector_bytes)) > 1:
                    _move_vectors(rewriter.before(op), source, dest, lanes)
                    rewriter.erase(op)
                elif isinstance(op, memref.CopyOp):
                    _lower(build_copy(rewriter.before(op), source, dest), rewriter, is_safe=True)
                    rewriter.erase(op)
        for op in function.find(StructuredOp):
            if op.is_on_tensors:
                report_decline(op, self.name, "the op is on tensors", outcome="lowered to loops")
            else:
                _lower(op, rewriter)


def _lower(op: StructuredOp, rewriter: Rewriter, is_safe: bool = False) -> None:
    loops = [loop for loop in independent_loops(op) if op.static_extents[loop] != 1]
    if loops and not is_safe and (reason := _why_order_shows(op)):
        report_decline(op, ParallelizeBufferOps.name, reason, outcome="run on several threads")
        loops = []
    count("ops left to scalar code")
    lower_to_loops(op, rewriter, loops)


def _why_order_shows(op: StructuredOp) -> str | None:
    in_body = [access for inner in op.body for access in accesses_of(inner)]
    if any(access.is_write for access in in_body):
        return "its body writes to memory"
    places = list(zip(op.operands, op.indexing_maps, strict=True))
    for init, written in places[op.num_inputs :]:
        others = [
            value for place, (value, map) in enumerate(places) if op.reads(place) and (value, map) != (init, written)
        ]
        if allocation_of(init) in map(allocation_of, [*others, *(access.buffer for access in in_body)]):
            return "it reads other elements of a buffer that it writes"
    return None


def _lanes(op: Op, vector_bytes: int) -> int:
    """Where rows are static, a divisor of their length, since any more would leave their starts unaligned."""
    dest = memref.memref_type(op.operands[1])
    types = [memref.memref_type(value) for value in op.operands[isinstance(op, FillOp) :]]
    is_plain = is_scalar(dest.element) and not isinstance(dest.element, ComplexType)
    if not (dest.rank and is_plain) or 0 in dest.shape:
        return 1
    if any(type.strides[-1] != 1 for type in types):
        return 1
    lanes, length = vector_bytes // dest.element_bytes, dest.shape[-1]
    return lanes if length == DYNAMIC or (dest.rank == 1 and length > lanes) else math.gcd(lanes, length)


def _move_vectors(b: Rewriter, source: Value, dest: Value, lanes: int) -> None:
    """`source` is a buffer, or the scalar to fill with."""
    sizes, rank = sizes_of(b, dest), dest.type.rank
    forall = b.insert(scf.ForallOp([0] * rank, sizes, [*[1] * (rank - 1), lanes]))
    point, row, mask = forall.inductions, AffineMap.projection(rank, [rank - 1]), None
    b.at_end(forall.body)
    if not isinstance(sizes[-1], int) or sizes[-1] % lanes:
        left = arith.index_value(b, affine.subtract(b, sizes[-1], point[-1]))
        mask = b.emit(vector.CreateMaskOp([left], [lanes]))
    if is_scalar(source.type):
        moved = b.emit(vector.BroadcastOp(source, [lanes]))
    else:
        padding = b.emit(ub.PoisonOp(dest.type.element))
        moved = b.emit(vector.TransferReadOp(source, point, row, [lanes], padding, mask))
    b.insert(vector.TransferWriteOp(moved, dest, point, row, mask))
    count("ops that move vectors")
