"""A memref's array has the strides that its type states, as in compiled code."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.convention.overlaps import overlapping_groups
from tensorc.convention.signature import strided_overlap
from tensorc.dialects.memref import admits_row_major, axes_by_stride
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.loop_nest import strided
from tensorc.interpreter.registry import Trap
from tensorc.interpreter.watch import active_watch
from tensorc.ir.diagnostics import error_at
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, MemRefType, row_major_strides


def strides_of(array: Array) -> list[int]:
    """In elements."""
    return [stride // array.itemsize for stride in array.strides]


def check_strides(array: Array, type: MemRefType) -> Array:
    stated, found = type.strides if type.layout else row_major_strides(array.shape), strides_of(array)
    axes = zip(array.shape, stated, found, strict=True)
    if array.size and any(size > 1 and wanted not in (stride, DYNAMIC) for size, wanted, stride in axes):
        raise Trap(f"gives strides that don't fit {type}: sizes {spell_list(array.shape)}, strides {spell_list(found)}")
    return array


class StridedCopies:
    """A call's arguments, with a copy for each whose type insists on other strides than the caller's."""

    def __init__(self, parameters: Sequence[Value], given: Sequence[Any], bindings: Iterable[Array]) -> None:
        self._given = given
        self.arguments = list(map(_laid_out, parameters, given))
        if all(map(operator.is_, given, self.arguments)):
            return
        written = [n for n, x in enumerate(given) if isinstance(x, np.ndarray) and x.flags.writeable]
        bindings = [memory for memory in bindings if memory.flags.writeable]
        for group in overlapping_groups([*(given[n] for n in written), *bindings]):
            for position in (written[member] for member in group if member < len(written)):
                if self.arguments[position] is not given[position]:
                    parameter = parameters[position]
                    raise error_at(parameter.location, strided_overlap(position, parameter.type))

    def write_back(self) -> None:
        for array, copy in zip(self._given, self.arguments, strict=True):
            if copy is not array and array.flags.writeable:
                array[...] = copy


def _laid_out(parameter: Value, array: Any) -> Any:
    type = parameter.type
    if not isinstance(type, MemRefType) or not array.size:
        return array
    gap = int(bool(type.layout) and active_watch().leaves_gaps())
    if admits_row_major(type) and not (gap and DYNAMIC in (type.offset, *type.strides)):
        return array
    strides, span, offset = list(type.strides), 1, gap * (type.offset == DYNAMIC)
    for axis in axes_by_stride(type):
        strides[axis] = span + gap if strides[axis] == DYNAMIC else strides[axis]
        if strides[axis] < span and array.shape[axis] > 1:
            message = f"the strides of {type} leave no room for the elements of argument {parameter.index}"
            raise error_at(parameter.location, message)
        span += (array.shape[axis] - 1) * strides[axis]
    try:
        memory = np.zeros(offset + span, array.dtype)[offset:]
    except (MemoryError, ValueError):
        raise error_at(parameter.location, f"can't allocate a buffer of type {type}") from None
    copy = strided(memory, array.shape, [stride * array.itemsize for stride in strides])
    copy[...] = array
    if array.flags.writeable:
        return copy
    copy.flags.writeable = False
    return active_watch().read_only(copy, f"argument {parameter.index}")
