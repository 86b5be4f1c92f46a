"""Whether a use of a tensor depends on the elements in some region."""

from __future__ import annotations

from tensorc.dialects import tensor, vector
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Op
from tensorc.transforms.bufferization.places import Geometry, Place
from tensorc.transforms.bufferization.ties import Use, View

PartialWrite = tensor.InsertOp | tensor.InsertSliceOp | vector.TransferWriteOp


def depends_on(geometry: Geometry, use: Use, place: Place, region: Place, same_trip: bool = True) -> bool:
    """Whether changing `region` would show through `use`, whose tensor is at `place`.

    Views and partial writes only pass elements on, so the answer is that of their users.
    """
    pending = [(use, place)]
    while pending:
        (op, position), place = pending.pop()
        if isinstance(op, View):
            place = geometry.view(place, op)
            if not geometry.overlap(place, region, same_trip):
                continue
        elif isinstance(op, PartialWrite) and position == op.tied_operand(op.result):
            if _writes_all_it_touches(op):
                written = geometry.touched(place, op)
                if geometry.contains(written, place) or (same_trip and geometry.contains(written, region)):
                    continue
        elif _reads(op, position) and geometry.overlap(_read_part(geometry, place, op), region, same_trip):
            return True
        else:
            continue
        pending += [(Use(*later), place) for later in op.result.uses]
    return False


def _writes_all_it_touches(op: PartialWrite) -> bool:
    return not isinstance(op, vector.TransferWriteOp) or op.mask is None


def _reads(op: Op, position: int) -> bool:
    if isinstance(op, StructuredOp):
        return op.reads(position)
    return not isinstance(op, DimLike) and not (isinstance(op, tensor.ParallelInsertSliceOp) and position == 1)


def _read_part(geometry: Geometry, place: Place, op: Op) -> Place:
    return geometry.touched(place, op) if isinstance(op, (tensor.ExtractOp, vector.TransferReadOp)) else place
