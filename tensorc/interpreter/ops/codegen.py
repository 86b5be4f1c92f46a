"""IREE's micro-kernel calls and tuner constraints."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.dialects.iree.codegen import NullPointerOp
from tensorc.dialects.iree.constraints import ConstraintsOp
from tensorc.dialects.iree.ukernel import UKernelOp
from tensorc.dialects.iree.util import AlignOp
from tensorc.interpreter.buffers import stated_strides
from tensorc.interpreter.elements import wrapper
from tensorc.interpreter.micro_kernels import call_micro_kernel
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.ir.operation import Op
from tensorc.ir.types import INDEX, MemRefType, Type


@interprets(UKernelOp)
def _micro_kernel(op: UKernelOp) -> Kernel:
    axes, updated = op.passed_axes, op.tensor_inits
    types: list[Type] = []
    for position, value in enumerate(op.operands):
        if any(not 0 <= axis < value.type.rank for axis in axes.get(position, ())):
            raise Trap(f"passes the strides of the axes {list(axes[position])}, which {value.type} doesn't have")
        types += [value.type, *[INDEX] * (1 + len(axes[position]))] if position in axes else [value.type]

    def call(*operands: Any) -> Any:
        arguments, held = [], list(operands)
        for position, value in enumerate(op.operands):
            if position not in axes:
                arguments.append(held[position])
                continue
            type = value.type if isinstance(value.type, MemRefType) else None
            if type is None:
                held[position] = np.array(held[position], order="C")
            strides = stated_strides(held[position], type or MemRefType(value.type.shape, value.type.element))
            arguments += [held[position], 0, *(strides[axis] for axis in axes[position])]
        returned = call_micro_kernel(op.function, types, arguments, op.result_types[len(updated) :])
        return packed([*(held[position] for position in updated), *returned])

    return call


@interprets(ConstraintsOp, NullPointerOp)
def _nothing(op: Op) -> Kernel:
    return lambda *operands: None


@interprets(AlignOp, lanes=True)
def _align(op: AlignOp) -> Kernel:
    wrap = wrapper(op.output.type)
    return lambda value, alignment: wrap((value + alignment - 1) & -alignment)
