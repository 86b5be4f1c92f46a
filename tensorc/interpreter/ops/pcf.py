"""The workers of `pcf`. A shared reference is an array that is written in place, like a memref."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.convention.launches import stated_subgroup_size, stated_workgroup_size
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree import pcf
from tensorc.interpreter.elements import undefined
from tensorc.interpreter.indexing import assign, box_of, check_shape, filled_shape, size_reader, slicer
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.ir.attributes import spell
from tensorc.ir.operation import Region, Value
from tensorc.ir.types import TensorType, VectorType


def _worker(region: Region) -> Callable[[Frame, Sequence[Any]], None]:
    """Unlike the branches of `cf`, a `pcf.br.cond_return` may leave the region."""
    routines = {block: Routine(block) for block in region.blocks}
    ends = (block.terminator for block in region.blocks)
    branches = {op: kernel_of(op) for op in ends if op.successors and not isinstance(op, pcf.ReturnIfOp)}

    def run(frame: Frame, values: Sequence[Any]) -> None:
        block = region.block
        while True:
            end, values = block.terminator, routines[block].run(frame, values)
            if not end.successors or (isinstance(end, pcf.ReturnIfOp) and values[0]):
                return
            successor, values = branches[end](*values) if end in branches else (0, values[1:])
            block = end.successors[successor]

    return run


def _scope_size(op: pcf.PCFGenericOp) -> int:
    scope = spell(op.scope).partition("<")[0]
    if scope in ("#pcf.sequential", "#iree_codegen.workgroup_scope"):
        return 1
    function = op.enclosing(FunctionLike)
    threads, lanes = (stated_workgroup_size(function), stated_subgroup_size(function)) if function else (None, None)
    if scope == "#iree_gpu.lane_scope" and lanes:
        return lanes
    if scope == "#iree_gpu.subgroup_scope" and lanes and threads:
        return -(-math.prod(threads) // lanes)
    raise Trap(f"has as many workers as {scope}, but nothing states the sizes of its workgroup and subgroups")


@interprets(pcf.WorkersLike, frame=True)
def _workers(op: pcf.WorkersLike) -> Kernel:
    run_worker, starts = _worker(op.region), op.starts
    readers = [size_reader(op, [start] if isinstance(start, Value) else start) for start in starts]
    initializer, fixed_counts = None, None
    if isinstance(op, pcf.PCFGenericOp):
        initializer = Routine(op.initializer.block) if op.initializer.blocks else None
        fixed_counts = [_scope_size(op), *[1] * len(op.indices)][: len(op.indices) // 2]

    def run(frame: Frame, *operands: Any) -> Any:
        results = []
        for type, start, read in zip(op.result_types, starts, readers, strict=True):
            given = read(operands)
            if not isinstance(start, Value):
                results.append(undefined(op, given, type))
            else:
                results.append(np.array(given[0]) if isinstance(type, TensorType) else given[0])
        leading = initializer.run(frame) if initializer else []
        counts = operands[: len(op.indices)] if fixed_counts is None else fixed_counts
        shared = [*results, *(value for value in leading if isinstance(value, np.ndarray))]
        for point in frame.context.watch.parallel(list(map(range, counts)), lambda: shared):
            run_worker(frame, [*leading, *results, *point, *(fixed_counts or ())])
        return packed(results)

    return run


@interprets(pcf.PCFAllocOp)
def _allocate(op: pcf.PCFAllocOp) -> Kernel:
    return lambda *sizes: undefined(op, filled_shape(op.output.type, sizes), op.output.type)


@interprets(pcf.GetMemRefOp)
def _view(op: pcf.GetMemRefOp) -> Kernel:
    view = slicer(op)
    return lambda *operands: check_shape(view(operands[0], operands), op.output.type)


def _corner(vector: Array, part: Array) -> Array:
    return box_of(vector, [slice(size) for size in part.shape])


@interprets(pcf.ReadSliceOp)
def _read(op: pcf.ReadSliceOp) -> Kernel:
    view, type = slicer(op), op.output.type

    def read(*operands: Any) -> Array:
        part = view(operands[0], operands)
        if not isinstance(type, VectorType) or part.shape == type.shape:
            return check_shape(part, type).copy()
        vector = np.array(undefined(op, type.shape, type))
        assign(_corner(vector, part), part)
        return vector

    return read


@interprets(pcf.WriteSliceOp)
def _write(op: pcf.WriteSliceOp) -> Kernel:
    view, is_vector = slicer(op), isinstance(op.value.type, VectorType)

    def write(*operands: Any) -> None:
        part = view(operands[1], operands)
        assign(part, _corner(operands[0], part) if is_vector else operands[0])

    return write
