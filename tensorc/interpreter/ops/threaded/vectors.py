"""Vector ops on registers. Each runs the ordinary meaning of a similar op: on positions, or with another axis."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import arith, vector
from tensorc.dialects.combiners import Combiner
from tensorc.interpreter.elements import from_bits, undefined
from tensorc.interpreter.kernels import explored, kernel_of
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, interprets_threads, meaning_of, packed
from tensorc.interpreter.threads.accesses import along
from tensorc.interpreter.threads.lockstep import elementwise, running
from tensorc.interpreter.threads.values import Stacked, Unbatched, bare, same, stacked
from tensorc.interpreter.watch import ELEMENTS_A_STEP, Watch, watched_by
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import element_bits
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, I64, INDEX, Type, VectorType

_REARRANGING = (
    *(vector.BroadcastOp, vector.ShapeCastOp, vector.TransposeOp, vector.ExtractOp, vector.InsertOp),
    *(vector.ExtractStridedSliceOp, vector.InsertStridedSliceOp, vector.ShuffleOp),
    *(vector.InterleaveOp, vector.DeinterleaveOp, vector.FromElementsOp, vector.ToElementsOp),
)
_NOWHERE = -1


class _Form(NamedTuple):
    """All that the movement of an op's elements depends on."""

    kind: Any
    operands: tuple[Type, ...]
    results: tuple[Type, ...]
    segments: tuple[int, ...] | None
    properties: tuple[tuple[str, Any], ...]


@lru_cache(maxsize=4096)
def _sources(form: _Form, positions: tuple[int, ...]) -> list[tuple[Array | slice, bool]]:
    """Where each result's elements are in the row of all that the op takes, and whether some come from nowhere."""
    data = form.operands[: len(form.operands) - len(positions)]
    operands = [*(Value(type.with_element(I64)) for type in data), *(Value(INDEX) for _ in positions)]
    types, segments = [type.with_element(I64) for type in form.results], form.segments and list(form.segments)
    twin = form.kind.from_flat(operands, segments, types, (), (), dict(form.properties))
    ends = pairwise(accumulate((type.count for type in data), initial=1))
    numbered = [np.arange(*span).reshape(type.shape) for span, type in zip(ends, data, strict=True)]
    # What is undefined is 0 in a plain run.
    with watched_by(Watch()):
        outcome = meaning_of(twin).prepare(twin)(*numbered, *positions)
    found: list[tuple[Array | slice, bool]] = []
    for result in [outcome] if len(types) == 1 else outcome:
        picks = np.reshape(result, -1) - 1
        is_run = picks[0] != _NOWHERE and (np.diff(picks) == 1).all()
        found.append((slice(picks[0], picks[-1] + 1) if is_run else picks, bool((picks == _NOWHERE).any())))
    return found


@interprets_threads(*_REARRANGING)
def _rearrange(op: Op) -> Kernel:
    count = {vector.ExtractOp: 1, vector.InsertOp: 2}.get(type(op), len(op.operands))
    types, segments = tuple(value.type for value in op.operands), None if op.segments is None else tuple(op.segments)
    form = _Form(type(op), types, tuple(op.result_types), segments, tuple(op.properties.items()))
    fixed = _sources(form, ()) if count == len(types) else None
    ends, dtype = list(accumulate((type.count for type in types[:count]), initial=0)), memory_dtype(types[0])
    shapes = [value.type.shape for value in op.results]
    position = op.position if isinstance(op, (vector.ExtractOp, vector.InsertOp)) else ()
    limits = [size for at, size in zip(position, types[count - 1].shape, strict=False) if isinstance(at, Value)]

    def run(frame: Frame, *operands: Any) -> Any:
        indices = tuple(map(same, operands[count:]))
        # A position outside the vector makes poison, which only the ordinary meaning is watched for.
        if -1 in position or not all(0 <= index < size for index, size in zip(indices, limits, strict=True)):
            raise Unbatched
        sources, threads = fixed or _sources(form, indices), running(frame).count
        if count == 1:
            row = stacked(operands[0], threads).reshape(threads, -1)
        else:
            row = np.empty((threads, ends[-1]), dtype)
            for (start, end), operand in zip(pairwise(ends), operands, strict=False):
                row[:, start:end] = np.reshape(bare(operand), (-1, end - start))
        results = []
        for (picks, has_gaps), shape in zip(sources, shapes, strict=True):
            whole = np.hstack([row, undefined(op, (threads, 1), types[0])]) if has_gaps else row
            results.append(Stacked(whole[:, picks].reshape(threads, *shape)))
        return packed(results)

    return run


@interprets_threads(vector.FMAOp)
def _fma(op: vector.FMAOp) -> Kernel:
    kernel = elementwise(op)
    return lambda frame, lhs, *rest: kernel(frame, Stacked(stacked(lhs, running(frame).count)), *rest)


@interprets_threads(arith.SelectOp)
def _select(op: arith.SelectOp) -> Kernel | None:
    type = op.output.type
    if op.condition.type is not I1 or not (type.rank or isinstance(type, VectorType)):
        return elementwise(op) if type.is_static and not type.text.startswith(("memref", "!")) else None

    pick = explored(op, lambda condition, *arms: np.where(along(condition, type.rank), *arms), takes_frame=False)

    def select(frame: Frame, condition: Any, chosen: Any, other: Any) -> Any:
        if isinstance(condition, Stacked) and isinstance(type, VectorType):
            return Stacked(pick(condition.array, bare(chosen), bare(other)))
        return chosen if same(condition, I1) else other

    return select


@interprets_threads(vector.CreateMaskOp)
def _create_mask(op: vector.CreateMaskOp) -> Kernel | None:
    shape = op.output.type.shape

    def create(frame: Frame, *sizes: Any) -> Stacked:
        mask = np.ones((running(frame).count, *shape), np.bool_)
        for lanes, size in zip(np.indices(shape, sparse=True), sizes, strict=True):
            mask &= lanes < along(size, len(shape))
        return Stacked(mask)

    return create if shape else None


def _lifted(type: Type, count: int) -> VectorType:
    return VectorType((count, *type.shape), type.element)


def _lifting(op: Op, make: Callable[[list[Value], list[Type]], Op], types: Sequence[Type]) -> Kernel:
    """Runs the op that `make` builds from operands of these types and the op's results, with an axis of threads."""

    @cache
    def kernel(count: int) -> Kernel:
        lifted = make([Value(_lifted(type, count)) for type in types], [_lifted(op.result.type, count)])
        lifted.location = op.location
        return kernel_of(lifted)

    def run(frame: Frame, *operands: Any) -> Stacked:
        count = running(frame).count
        if count * max(type.count for type in types) > 1 << 26:
            raise Unbatched
        return Stacked(kernel(count)(*(stacked(operand, count) for operand in operands)))

    return run


@interprets_threads(vector.BitCastOp)
def _bitcast(op: vector.BitCastOp) -> Kernel:
    return _lifting(op, vector.BitCastOp.create, [op.source.type])


def identity_of(combiner: Combiner, element: Type) -> Any:
    return from_bits(element_bits(combiner.identity(element), element), element)


def _with_accumulator(op: vector.CombiningOp, kernel: Kernel, count: int) -> Kernel:
    """`count` is the number of operands that the kernel takes."""
    if len(op.operands) == count:
        return kernel
    type = op.result.type
    start = np.full(type.shape, identity_of(op.combiner, type.element), memory_dtype(type))
    return lambda frame, *operands: kernel(frame, *operands, start)


def row_reducer(combiner: Combiner, element: Type) -> Callable[[Array], Array]:
    """Combines the elements along the last axis of an array, with the freedom of order that a reduction has."""

    @cache
    def kernel(rows: int, length: int) -> Kernel:
        source, result = VectorType((rows, length), element), VectorType((rows,), element)
        operands = [Value(source), Value(result)]
        return kernel_of(vector.MultiReductionOp.create(operands, [result], kind=combiner.kind, axes=(1,)))

    def reduce(array: Array) -> Array:
        rows = array.reshape(-1, array.shape[-1])
        start = np.full(len(rows), identity_of(combiner, element), array.dtype)
        return np.asarray(kernel(*rows.shape)(rows, start)).reshape(array.shape[:-1])

    return reduce


@interprets_threads(vector.MultiReductionOp, vector.ReductionOp)
def _reduce(op: vector.MultiReductionOp | vector.ReductionOp) -> Kernel:
    axes = op.axes if isinstance(op, vector.MultiReductionOp) else range(op.source.type.rank)
    properties: dict[str, Any] = {"kind": op.kind, "axes": tuple(axis + 1 for axis in axes), "fastmath": op.fastmath}
    kernel = _lifting(
        op, lambda *parts: vector.MultiReductionOp.create(*parts, **properties), [op.source.type, op.result.type]
    )
    return _with_accumulator(op, kernel, 2)


@interprets_threads(vector.ContractOp, vector.OuterProductOp)
def _contract(op: vector.ContractOp | vector.OuterProductOp) -> Kernel:
    if isinstance(op, vector.ContractOp):
        loops, iterators, work = (
            [map.projected_dims for map in op.indexing_maps],
            op.iterator_types,
            math.prod(op.loop_sizes),
        )
    else:
        rank = op.result.type.rank
        loops, iterators, work = [(0,), (1,)[: rank - 1], (0, 1)[:rank]], ("parallel",) * rank, op.result.type.count
    maps = tuple(AffineMap.projection(len(iterators) + 1, [0, *(loop + 1 for loop in each)]) for each in loops)
    properties: dict[str, Any] = {"kind": op.kind, "indexing_maps": maps, "iterator_types": ("parallel", *iterators)}
    if isinstance(op, vector.ContractOp):
        properties["fastmath"] = op.fastmath
    types = [op.lhs.type, op.rhs.type, op.result.type]
    kernel = _with_accumulator(
        op, _lifting(op, lambda *parts: vector.ContractOp.create(*parts, **properties), types), 3
    )

    def run(frame: Frame, *operands: Any) -> Any:
        frame.context.watch.spend(2 * running(frame).count * work // ELEMENTS_A_STEP)
        return kernel(frame, *operands)

    return run
