"""What each composite op is made of: structured ops and loops."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tensorc.analysis.composites import Parallelizable, why_not_parallel
from tensorc.dialects import arith, cf, linalg_ext, tensor
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.linalg.composite import CompositeOp, SoftmaxOp
from tensorc.dialects.linalg.winograd import (
    WinogradFilterTransformOp,
    WinogradInputTransformOp,
    WinogradOutputTransformOp,
)
from tensorc.dialects.sizes import size_key, size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import MemRefType, VectorType
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import tensor_of
from tensorc.transforms.decompositions import (
    attention,
    grouped,
    indexing,
    nests,
    numeric,
    ordering,
    winograd,
)

_DECOMPOSITIONS: dict[type[CompositeOp], Callable[[Builder, Any], list[Value]]] = {
    SoftmaxOp: attention.decompose_softmax,
    linalg_ext.AttentionOp: attention.decompose_attention,
    linalg_ext.OnlineAttentionOp: attention.decompose_attention,
    linalg_ext.TorchAttentionOp: attention.decompose_attention,
    linalg_ext.ScanOp: ordering.decompose_scan,
    linalg_ext.TorchScanOp: ordering.decompose_scan,
    linalg_ext.TorchSortOp: ordering.decompose_sort,
    linalg_ext.SortOp: ordering.decompose_sort,
    linalg_ext.TopKOp: ordering.decompose_top_k,
    linalg_ext.ArgCompareOp: ordering.decompose_arg_compare,
    linalg_ext.ScatterOp: indexing.decompose_scatter,
    linalg_ext.TorchScatterOp: indexing.decompose_scatter,
    linalg_ext.GatherOp: indexing.decompose_gather,
    linalg_ext.MapLoadOp: indexing.decompose_map_load,
    linalg_ext.MapStoreOp: indexing.decompose_map_store,
    linalg_ext.FftOp: numeric.decompose_fft,
    linalg_ext.QuantizeAffineOp: numeric.decompose_quantize,
    linalg_ext.DequantizeAffineOp: numeric.decompose_dequantize,
    linalg_ext.WinogradInputOp: winograd.decompose_input,
    linalg_ext.WinogradOutputOp: winograd.decompose_output,
    linalg_ext.WinogradFilterOp: winograd.decompose_filter,
    WinogradInputTransformOp: winograd.decompose_input_transform,
    WinogradOutputTransformOp: winograd.decompose_output_transform,
    WinogradFilterTransformOp: winograd.decompose_filter_transform,
    linalg_ext.Im2colOp: indexing.decompose_im2col,
    linalg_ext.CustomOp: nests.decompose_custom,
    linalg_ext.ExpReductionOp: nests.decompose_exp_reduction,
    linalg_ext.GroupMatmulOp: grouped.decompose_grouped_product,
    linalg_ext.GroupMmt4dOp: grouped.decompose_grouped_product,
}


@pattern
def decompose(op: CompositeOp, rewriter: Rewriter, *, keep_parallel: bool = False) -> None:
    _assert_sizes_agree(rewriter, op)
    if keep_parallel and isinstance(op, Parallelizable):
        if (reason := why_not_parallel(op)) is None:
            _prepare_to_stay(rewriter, op)
            return
        report_decline(op, "decompose-composite-ops", reason, outcome="kept for vectors and threads")
    # Other threads may own the elements of a buffer that a `map_store` doesn't write.
    in_place = isinstance(op, linalg_ext.MapStoreOp)
    buffers = [] if op.is_on_tensors or in_place else op.inits
    for position, value in enumerate(op.inputs if in_place else op.operands):
        if isinstance(value.type, MemRefType):
            op.set_operand(position, rewriter.emit(LoadFromBufferOp(value)))
        elif isinstance(value.type, VectorType):
            op.set_operand(position, tensor_of(rewriter, value))
    computed = zip(_DECOMPOSITIONS[type(op)](rewriter, op), op.inits, strict=False)
    results = [tensor.cast(rewriter, result, init.type) for result, init in computed]
    for result, buffer in zip(results, buffers, strict=False):
        rewriter.insert(StoreToBufferOp(result, buffer))
    rewriter.replace(op, results[: len(op.results)])


def _prepare_to_stay(builder: Builder, op: Parallelizable) -> None:
    if isinstance(op, linalg_ext.ScatterOp):
        indexing.require_coordinates(builder, op)
    elif isinstance(op, linalg_ext.TopKOp):
        for position, init in enumerate(op.inits, start=len(op.inputs)):
            op.set_operand(position, ordering.defined(builder, init))


def _assert_sizes_agree(builder: Builder, op: CompositeOp) -> None:
    """The loops that replace an op no longer say which sizes it took to be equal."""
    for pair in op.equal_axes():
        if size_key(pair[0]) != size_key(pair[1]):
            first, second = arith.index_values(builder, (size_of(builder, *axis) for axis in pair))
            places = " and ".join(f"axis {axis} of {op.spell_operand(value)}" for value, axis in pair)
            message = f"'{op.name}' op has different sizes on {places}"
            builder.emit_all(cf.AssertOp(builder.emit(arith.CmpIOp("eq", first, second)), message))
