"""The gathers, scatters and searches of `iree_vector_ext`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects.iree.vector_ext import (
    IndexedTransferLike,
    TransferGatherOp,
    TransferScatterOp,
    VectorArgCompareOp,
)
from tensorc.interpreter.elements import wrapper
from tensorc.interpreter.indexing import check_indices, load, store
from tensorc.interpreter.lanes import ScalarBody
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.interpreter.watch import active_watch
from tensorc.ir.types import Shape


def _locator(op: IndexedTransferLike, shape: Shape) -> Callable[[Sequence[Any]], tuple[Array, tuple[Array, ...]]]:
    """From the op's operands, the mask of the vector, and the indices in the base of the elements where it is on."""
    points, fields = list(np.indices(shape)), op.schema.fields
    first_offset, first_vector = fields["offsets"].start(op), fields["index_vectors"].start(op)
    base_map, *maps = op.indexing_maps
    keys = [tuple(points[axis] for axis in map.projected_dims) for map in maps]

    def locate(operands: Sequence[Any]) -> tuple[Array, tuple[Array, ...]]:
        symbols = [np.asarray(operands[first_vector + n])[keys[n]] for n in range(len(op.index_vectors))]
        mask = np.broadcast_to(operands[-1][keys[-1]] if op.mask else True, shape)
        steps = enumerate(base_map.evaluate(points, symbols), first_offset)
        indices = tuple(np.broadcast_to(operands[at] + step, shape)[mask] for at, step in steps)
        check_indices(operands[0].shape, indices)
        return mask, indices

    return locate


@interprets(TransferGatherOp)
def _gather(op: TransferGatherOp) -> Kernel:
    type, padding = op.output.type, op.operands.index(op.padding)
    locate = _locator(op, type.shape)

    def gather(*operands: Any) -> Array:
        mask, indices = locate(operands)
        result = np.full(type.shape, operands[padding], memory_dtype(type))
        result[mask] = load(operands[0], indices)
        return result

    return gather


@interprets(TransferScatterOp)
def _scatter(op: TransferScatterOp) -> Kernel:
    locate = _locator(op, op.value.type.shape)

    def scatter(*operands: Any) -> Array:
        mask, indices = locate(operands)
        base, elements = np.array(operands[0]) if op.results else operands[0], operands[1][mask]

        def is_unique() -> bool:
            return max(len(set(zip(*indices, strict=True))), 1) >= len(elements)

        active_watch().assume(is_unique, "writes two elements to one place")
        if elements.size:
            store(base, indices, elements if indices else elements[-1])
        return base

    return scatter


@interprets(VectorArgCompareOp, frame=True)
def _arg_compare(op: VectorArgCompareOp) -> Kernel:
    body, wrap = ScalarBody(op.body), wrapper(op.init_indices.type)

    def search(frame: Frame, source: Array, *others: Any) -> list[Array]:
        values, has_indices = np.moveaxis(source, op.axis, 0), op.source_indices is not None
        positions = np.arange(len(values)) + (others[-1] if op.index_base else 0)
        indices = np.moveaxis(others[0], op.axis, 0) if has_indices else wrap(positions)
        best, best_index = others[has_indices:][:2]
        for value, index in zip(values, indices, strict=True):
            (wins,) = body.map(frame, [value, best])
            best, best_index = np.where(wins, value, best), np.where(wins, index, best_index)
        return [best, best_index]

    return search
