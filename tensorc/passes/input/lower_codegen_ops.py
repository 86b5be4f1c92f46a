from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, memref, scf, tensor, vector
from tensorc.dialects.iree import codegen, gpu_copies, gpu_sync, pcf, ragged, vector_ext, vector_layouts
from tensorc.dialects.iree.constraints import ConstraintsOp
from tensorc.dialects.iree.dispatch_tensor import DispatchAccessOp
from tensorc.dialects.iree.executable_constants import ExecutableConstantOp
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.dialects.iree.interface import WorkgroupOp
from tensorc.dialects.iree.lowering_config import drop_foreign_config
from tensorc.dialects.iree.ukernel import UKernelOp
from tensorc.dialects.iree.util import AlignOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, MemRefType
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import GPU
from tensorc.target.record import target_of
from tensorc.transforms.building import for_each_point, update_if

_ONLY_INTERPRETED = (
    *(UKernelOp, codegen.NullPointerOp, pcf.WorkersLike, pcf.PCFAllocOp, pcf.RefSliceLike),
    *(gpu_copies.CoalescedGatherOp, gpu_copies.AsyncCopyOp, gpu_sync.SubgroupScanOp),
)
_VENDORS = ("amdgpu.", "nvgpu.", "nvvm.", "rocdl.")
_ONLY_READ = (
    *(codegen.QueryTileSizesOp, ExecutableConstantOp, ragged.CastToRaggedOp, ragged.LinearizeRaggedOp),
    *(vector_layouts.ToSIMDOp, vector_layouts.ToSIMTOp),
)
_BARRIERS = (gpu_sync.BarrierRegionOp, gpu_sync.ValueBarrierOp, gpu_sync.GlobalSubgroupBarrierOp)


@dataclass(frozen=True)
class LowerCodegenOps(Pass, name="lower-codegen-ops", anchor=Op):
    """Rewrites those of IREE's code-generation ops that mean something on a CPU, and refuses the others.

    It drops the tile sizes that were chosen for another kind of target, the tuner's constraints, and barriers that
    only one thread reaches. The gathers, scatters and searches of iree_vector_ext become loops.
    """

    def run(self, root: Op) -> None:
        rewriter, is_for_gpu = Rewriter(), isinstance(target_of(root), GPU)
        for op in root.walk()[1:]:
            if op.name.startswith("gpu.") and not isinstance(op, WorkgroupOp):
                raise op.error(_refusal(op))
            if op.attributes:
                drop_foreign_config(op, is_for_gpu)
            if op.name.startswith(("iree_", "pcf.", "hal.", "util.", *_VENDORS)) and op.parent is not None:
                _lower(op, rewriter.before(op))


def _refusal(op: Op, reason: str = "can be interpreted, but not compiled for a CPU") -> str:
    if isinstance(target_of(op), GPU):
        has_translations = op.name.startswith(("gpu.", "nvgpu."))
        how = "compiles only with `tensorc-compile --compile-from=lower`" if has_translations else "not compiled"
        reason = f"can be interpreted, but {how}"
    return f"{reason}; run it with `tensorc-run --interpret` or `tensorc.interpret`"


def _lower(op: Op, rewriter: Rewriter) -> None:
    if op.name.startswith(_VENDORS) or (isinstance(op, InnerTiledOp) and op.is_distributed):
        raise op.error(_refusal(op, "is for a GPU, and can't be compiled for a CPU"))
    if isinstance(op, _ONLY_READ):
        raise op.error("can be read, but not run")
    if isinstance(op, _ONLY_INTERPRETED):
        raise op.error(_refusal(op))
    if isinstance(op, _BARRIERS) and op.enclosing(scf.ForallOp):
        raise op.error("makes the iterations of an 'scf.forall' wait, so it can be interpreted but not compiled")
    match op:
        case DispatchAccessOp():
            op.check_runnable()
        case gpu_sync.BarrierRegionOp():
            rewriter.replace(op, rewriter.splice(op.body, op.inputs))
        case gpu_sync.ValueBarrierOp() | gpu_sync.GlobalSubgroupBarrierOp() | ConstraintsOp():
            rewriter.replace(op, op.operands[: len(op.results)])
        case AlignOp():
            spare = rewriter.emit(arith.SubIOp(op.alignment, arith.constant(rewriter, 1, op.output.type)))
            mask = rewriter.emit(arith.SubIOp(arith.constant(rewriter, 0, op.output.type), op.alignment))
            rewriter.replace(op, rewriter.emit(arith.AndIOp(rewriter.emit(arith.AddIOp(op.value, spare)), mask)))
        case vector_ext.TransferGatherOp():
            _lower_gather(op, rewriter)
        case vector_ext.TransferScatterOp():
            _lower_scatter(op, rewriter)
        case vector_ext.VectorArgCompareOp():
            _lower_arg_compare(op, rewriter)


def _for_each_lane(
    op: vector_ext.IndexedTransferLike,
    rewriter: Rewriter,
    shape: Sequence[int],
    carried: Sequence[Value],
    access: Callable[[list[Value], list[Value], list[Value]], Sequence[Value]],
) -> list[Value]:
    """`access` takes a position where the mask is on, the indices in the base for it, and the carried values."""
    base_map, *maps = op.indexing_maps

    def lane(point: list[Value], values: list[Value]) -> Sequence[Value]:
        given = [
            value
            if value.type is INDEX
            else rewriter.emit(vector.ExtractOp(value, [point[n] for n in map.projected_dims]))
            for value, map in zip([*op.index_vectors, op.mask], maps, strict=False)
            if value
        ]
        known = [*point, *given[: len(op.index_vectors)]]
        steps = (AffineMap(base_map.num_dims, [result], base_map.num_symbols) for result in base_map.results)
        indices = [
            rewriter.emit(arith.AddIOp(offset, rewriter.emit(affine.ApplyOp(step, known))))
            for offset, step in zip(op.offsets, steps, strict=True)
        ]
        if op.mask is None:
            return access(point, indices, values)
        return update_if(rewriter, given[-1], values, lambda: access(point, indices, values))

    return for_each_point(rewriter, shape, carried, lane)


def _lower_gather(op: vector_ext.TransferGatherOp, rewriter: Rewriter) -> None:
    kind, shape = memref.LoadOp if isinstance(op.base.type, MemRefType) else tensor.ExtractOp, op.output.type.shape

    def read(point: list[Value], indices: list[Value], values: list[Value]) -> list[Value]:
        return [rewriter.emit(vector.InsertOp(rewriter.emit(kind(op.base, indices)), values[0], point))]

    padded = rewriter.emit(vector.BroadcastOp(op.padding, shape))
    rewriter.replace(op, _for_each_lane(op, rewriter, shape, [padded], read))


def _lower_scatter(op: vector_ext.TransferScatterOp, rewriter: Rewriter) -> None:
    def write(point: list[Value], indices: list[Value], values: list[Value]) -> list[Value]:
        element = rewriter.emit(vector.ExtractOp(op.value, point))
        if op.results:
            return [rewriter.emit(tensor.InsertOp(element, values[0], indices))]
        return rewriter.emit_all(memref.StoreOp(element, op.base, indices))

    rewriter.replace(op, _for_each_lane(op, rewriter, op.value.type.shape, [op.base][: len(op.results)], write))


def _lower_arg_compare(op: vector_ext.VectorArgCompareOp, rewriter: Rewriter) -> None:
    def index_at(point: list[Value]) -> Value:
        if op.source_indices:
            return rewriter.emit(vector.ExtractOp(op.source_indices, point))
        position = rewriter.emit(arith.AddIOp(point[op.axis], op.index_base)) if op.index_base else point[op.axis]
        type = op.init_indices.type.element
        return position if type is INDEX else rewriter.emit(arith.IndexCastOp(position, type))

    def step(point: list[Value], values: list[Value]) -> list[Value]:
        place = [index for axis, index in enumerate(point) if axis != op.axis]
        candidate = rewriter.emit(vector.ExtractOp(op.source, point)), index_at(point)
        best = [rewriter.emit(vector.ExtractOp(value, place)) for value in values]
        (wins,) = rewriter.inline(op.body, [candidate[0], best[0]])
        chosen = [rewriter.emit(arith.SelectOp(wins, *pair)) for pair in zip(candidate, best, strict=True)]
        return [rewriter.emit(vector.InsertOp(*pair, place)) for pair in zip(chosen, values, strict=True)]

    rewriter.replace(op, for_each_point(rewriter, op.source.type.shape, [op.init, op.init_indices], step))
