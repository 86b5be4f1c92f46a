"""Hints to the optimizer, and the global variables of the util and ml_program dialects."""

from __future__ import annotations

from typing import Any

from tensorc.dialects.globals import HOLDS_BUFFER, GlobalLike, GlobalLoadLike, GlobalStoreLike
from tensorc.dialects.iree import executable, flow_tensor, util
from tensorc.interpreter.elements import zero_of, zeros
from tensorc.interpreter.indexing import check_shape
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.ops.arith import constant_value
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.ir.attributes import OpaqueAttr
from tensorc.ir.operation import Op
from tensorc.ir.types import OpaqueType, ShapedType


@interprets(util.OptimizationBarrierOp, util.AssumeIntOp, executable.WorkloadOrdinalOp, lanes=True)
def _pass_through(op: Op) -> Kernel:
    return lambda *values: packed(values)


@interprets(util.UnfoldableConstantOp, flow_tensor.ConstantOp, lanes=True)
def _constant(op: util.UnfoldableConstantOp | flow_tensor.ConstantOp) -> Kernel:
    value = constant_value(op.elements if isinstance(op, flow_tensor.ConstantOp) else op.value)
    return lambda: value


@interprets(GlobalLoadLike, frame=True)
def _load(op: GlobalLoadLike) -> Kernel:
    variable, type = op.variable, op.output.type

    def load(frame: Frame) -> Any:
        values = frame.context.memory.globals
        if variable not in values:
            values[variable] = _initial_value(variable)
        return check_shape(values[variable], type) if isinstance(type, ShapedType) else values[variable]

    return load


def _initial_value(variable: GlobalLike) -> Any:
    type = variable.type
    if (constant := variable.initial_constant) is not None:
        return constant_value(constant)
    if variable.initial_value not in (None, OpaqueAttr("util.uninitialized")):
        raise Trap(f"needs the value of @{variable.sym_name}, but {variable.initial_value} doesn't hold it")
    if isinstance(type, OpaqueType):
        return None
    return zero_of(type) if type.is_static else zeros([max(size, 0) for size in type.shape], type)


@interprets(GlobalStoreLike, frame=True)
def _store(op: GlobalStoreLike) -> Kernel:
    variable = op.variable

    def store(frame: Frame, value: Any) -> None:
        # A tensor may be a view of an argument, which the caller is free to change after the call.
        value = check_shape(value, variable.type).copy() if isinstance(variable.type, ShapedType) else value
        frame.context.memory.changing(variable)
        frame.context.memory.globals[variable] = value

    def take_over(frame: Frame, buffer: Any) -> None:
        memory = frame.context.memory
        memory.changing(variable)
        if variable in memory.globals and memory.globals[variable].size:
            frame.context.watch.freed(op, memory.globals[variable])
        memory.set_buffer(variable, buffer)

    return take_over if HOLDS_BUFFER in variable.attributes else store
