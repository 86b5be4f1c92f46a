"""Dispatches and their interface. A dispatch tensor is a row-major array that is written in place."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.convention.functions import is_read_only_subspan
from tensorc.convention.signature import Binding
from tensorc.dialects.iree import dispatch, dispatch_region, dispatch_tensor, executable, hints, interface
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, DispatchTensorType
from tensorc.dialects.iree.dispatch_workgroups import WorkgroupsLike
from tensorc.dialects.iree.tied_calls import UNTIED, TiedCallLike
from tensorc.interpreter.buffers import address_of
from tensorc.interpreter.elements import from_bits, spell_list, undefined
from tensorc.interpreter.indexing import (
    assign,
    check_shape,
    check_sizes,
    filled_shape,
    reshaped,
    size_reader,
    slicer,
)
from tensorc.interpreter.lanes import Branch
from tensorc.interpreter.loop_nest import strided
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.ops.func import call_function, region_runner
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.ir.types import DYNAMIC, MemRefType, is_scalar, row_major_strides, to_unsigned


@interprets(dispatch_region.DispatchRegionOp, frame=True)
def _dispatch_region(op: dispatch_region.DispatchRegionOp) -> Kernel:
    body = Branch(op.body)
    return lambda frame, *sizes: packed(body.run(frame))


def _launcher(op: TiedCallLike, launch: Callable[[Frame, Sequence[Any], list[Any]], object]) -> Kernel:
    """`launch` gets the op's operands, and the arguments with an array to write for each result."""
    first, count = len(op.workload), len(op.arguments)
    shapes = [size_reader(op, op.sizes_of_result(result)) for result in op.results]

    def run(frame: Frame, *operands: Any) -> Any:
        arguments, results = list(operands[first : first + count]), []
        for result, tie, read_shape in zip(op.results, op.ties, shapes, strict=True):
            if tie == UNTIED:
                arguments.append(undefined(op, read_shape(operands), result.type))
            else:
                arguments[tie] = np.array(arguments[tie], order="C")
            results.append(arguments[tie])
        launch(frame, operands, arguments)
        return packed(results)

    return run


@interprets(dispatch.DispatchOp, frame=True)
def _dispatch(op: dispatch.DispatchOp) -> Kernel:
    callee = op.function

    def launch(frame: Frame, operands: Sequence[Any], arguments: list[Any]) -> None:
        frame.context.watch.dispatching(op, operands)
        call_function(frame.context, callee, arguments)

    return _launcher(op, launch)


@interprets(WorkgroupsLike, frame=True)
def _dispatch_workgroups(op: WorkgroupsLike) -> Kernel:
    op.check_runnable()
    run_body, formula = region_runner(op.code), op.grid_formula()
    count = Routine(formula) if formula else None
    written = [op.binding_of(result).index for result in op.results]
    # IREE may mark an input as writable, but the tensor that it comes from never changes.
    writable = (value for value in op.body.arguments if getattr(value.type, "access", READ_ONLY) != READ_ONLY)
    copied = [value.index for value in writable if value.index not in written]

    def launch(frame: Frame, operands: Sequence[Any], arguments: list[Any]) -> None:
        context = replace(frame.context, workgroup=(0, 0, 0), workgroup_counts=(1, 1, 1), workgroup_size=(1, 1, 1))
        for position in copied:
            arguments[position] = np.array(arguments[position])
        if count is None:
            run_body(Frame(context), arguments)
            return
        context.workgroup_counts = list(map(int, count.run(Frame(context), operands[: len(op.workload)])))
        ranges = [range(extent) for extent in reversed(context.workgroup_counts)]
        for point in context.watch.parallel(ranges, lambda: [arguments[position] for position in written]):
            context.workgroup = point[::-1]
            run_body(Frame(context), arguments)

    return _launcher(op, launch)


def _part_viewer(op: dispatch_tensor.DispatchAccessOp) -> Kernel:
    view, read_sizes, position = slicer(op), size_reader(op, op.whole_sizes), op.operands.index(op.binding)

    return lambda *operands: view(check_sizes(operands[position], read_sizes(operands)), operands)


@interprets(dispatch_tensor.DispatchLoadOp)
def _load(op: dispatch_tensor.DispatchLoadOp) -> Kernel:
    part = _part_viewer(op)
    return lambda *operands: part(*operands).copy()


@interprets(dispatch_tensor.DispatchStoreOp)
def _store(op: dispatch_tensor.DispatchStoreOp) -> Kernel:
    part = _part_viewer(op)
    return lambda *operands: assign(part(*operands), operands[0])


@interprets(dispatch_tensor.LoadFromBufferOp)
def _load_from_buffer(op: dispatch_tensor.LoadFromBufferOp) -> Kernel:
    return lambda buffer: check_shape(buffer, op.output.type).copy()


@interprets(dispatch_tensor.StoreToBufferOp)
def _store_to_buffer(op: dispatch_tensor.StoreToBufferOp) -> Kernel:
    return lambda value, buffer: assign(buffer, value)


def _check_extent(offset: int, shape: Sequence[int]) -> None:
    if offset < 0 or min(shape, default=0) < 0:
        raise Trap(f"has the offset {offset} and the sizes {spell_list(shape)}, but none may be negative")


@interprets(interface.SubspanOp, frame=True)
def _subspan(op: interface.SubspanOp) -> Kernel:
    type, has_offset = op.output.type, op.byte_offset is not None
    given_strides = type.layout.strides if isinstance(type, MemRefType) and type.layout else None
    read_only = str(Binding(op.slot, False)) if is_read_only_subspan(op) else ""

    def subspan(frame: Frame, *operands: int) -> Array:
        offset, shape = operands[0] if has_offset else 0, filled_shape(type, operands[has_offset:])
        _check_extent(offset, shape)
        row = partial(frame.context.packed.row, op, op.slot, frame.context.bindings[op.slot], offset)
        if given_strides is None or min(shape, default=0) <= 0:
            return reshaped(row(math.prod(shape), read_only), shape)
        pairs = zip(given_strides, row_major_strides(shape), strict=True)
        strides = [dense if given == DYNAMIC else given for given, dense in pairs]
        if min(strides) < 0:
            raise Trap(f"has the strides {spell_list(strides)}, but none may be negative")
        span = 1 + sum((size - 1) * stride for size, stride in zip(shape, strides, strict=True))
        return strided(row(span, read_only), shape, [stride * type.element_bytes for stride in strides])

    return subspan


@interprets(executable.StreamSubspanOp, frame=True)
def _stream_subspan(op: executable.StreamSubspanOp) -> Kernel:
    type = op.output.type
    read_only = "a read-only binding" if isinstance(type, DispatchTensorType) and type.access == READ_ONLY else ""

    def subspan(frame: Frame, memory: Array, offset: int, *sizes: int) -> Array:
        _check_extent(offset, shape := filled_shape(type, sizes))
        row = frame.context.packed.row(op, address_of(memory), memory, offset, math.prod(shape), read_only)
        return reshaped(row, shape)

    return subspan


@interprets(hints.WorkgroupCountHintOp, hints.TraceOp)
def _ignored_hint(op: hints.WorkgroupCountHintOp | hints.TraceOp) -> Kernel:
    return lambda *operands: packed(())


@interprets(hints.HintLike, lanes=True)
def _hint(op: hints.HintLike) -> Kernel:
    return lambda source, *notes: source


@interprets(executable.DispatchTieShapeOp, hints.ComputeBarrierLike)
def _tie_shape(op: executable.DispatchTieShapeOp | hints.ComputeBarrierLike) -> Kernel:
    return lambda source, *sizes: check_sizes(source, filled_shape(op.output.type, sizes))


@interprets(interface.ConstantLoadOp, frame=True, lanes=True)
def _push_constant(op: interface.ConstantLoadOp) -> Kernel:
    type = op.output.type
    if not is_scalar(type):
        raise Trap(f"can't read a push constant as {type}")

    def load(frame: Frame) -> Any:
        if op.ordinal >= len(frame.context.constants):
            raise op.error("has no push constant to read, since it runs outside the call of a dispatch")
        return from_bits(to_unsigned(frame.context.constants[op.ordinal], type.width), type)

    return load


@interprets(interface.WorkgroupIdOp, frame=True, lanes=True)
def _workgroup_id(op: interface.WorkgroupIdOp) -> Kernel:
    return lambda frame: frame.context.workgroup[op.dimension]


@interprets(interface.WorkgroupCountOp, frame=True, lanes=True)
def _workgroup_count(op: interface.WorkgroupCountOp) -> Kernel:
    return lambda frame: frame.context.workgroup_counts[op.dimension]


@interprets(interface.WorkgroupSizeOp, frame=True, lanes=True)
def _workgroup_size(op: interface.WorkgroupSizeOp) -> Kernel:
    return lambda frame: frame.context.workgroup_size[op.dimension]
