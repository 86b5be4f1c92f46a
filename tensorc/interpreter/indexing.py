"""Checked access to elements and slices, for tensors and memrefs alike."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.shaped import ExpandLike, SliceLike
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.registry import Kernel, Trap
from tensorc.interpreter.state import note_write
from tensorc.interpreter.watch import active_watch
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, INDEX, Type, shapes_agree

SizeReader = Callable[[Sequence[Any]], list[Any]]


def size_reader(op: Op, sizes: Sequence[Size]) -> SizeReader:
    """Gives the numbers that `sizes` stand for, from the values of all of the op's operands."""
    template = [0 if isinstance(size, Value) else size for size in sizes]
    holes = [(index, op.operands.index(size)) for index, size in enumerate(sizes) if isinstance(size, Value)]

    def read(operands: Sequence[Any]) -> list[Any]:
        numbers = template.copy()
        for index, position in holes:
            numbers[index] = operands[position]
        return numbers

    return read


def filled_shape(type: Type, dynamic_sizes: Sequence[int]) -> list[int]:
    remaining = iter(dynamic_sizes)
    return [int(next(remaining)) if size == DYNAMIC else size for size in type.shape]


def check_shape(array: Array, type: Type) -> Array:
    if type.is_ranked and not shapes_agree(array.shape, type.shape):
        raise Trap(f"has the sizes {spell_list(array.shape)}, which don't fit {type}")
    return array


def check_sizes(array: Array, sizes: Sequence[int]) -> Array:
    if array.shape != tuple(sizes):
        raise Trap(f"names the sizes {spell_list(sizes)} for a tensor whose sizes are {spell_list(array.shape)}")
    return array


def check_indices(shape: Sequence[int], indices: Sequence[Any]) -> None:
    """Each index may have lanes."""
    for axis, (size, index) in enumerate(zip(shape, indices, strict=True)):
        if index.__class__ is int and 0 <= index < size:
            continue
        outside = np.asarray(index)[(index < 0) | (index >= size)]
        if outside.size:
            raise Trap(f"has the index {outside.flat[0]} on axis {axis}, whose size is {size}")


def element_reader(type: Type) -> Kernel:
    """The kernel of an op that takes an array and indices, and gives an element of `type`."""

    def read(array: Array, *indices: Any) -> Any:
        check_indices(array.shape, indices)
        element = load(array, indices)
        return int(element) if type is INDEX and not element.ndim else element

    return read


def assign(target: Array, source: Array) -> None:
    if source.shape != target.shape:
        raise Trap(f"copies the sizes {spell_list(source.shape)} to the sizes {spell_list(target.shape)}")
    store(target, ..., source)


def load(array: Array, key: Any) -> Any:
    """A read of what may be a memref, which may race with another thread's write."""
    if hazards := active_watch().hazards:
        hazards.reading(array, key)
    return array[key]


def store(array: Array, key: Any, elements: Any) -> None:
    """Every write to what may be a memref goes through here."""
    target, watch = writable(array), active_watch()
    watch.writing(target, key)
    if watch.hazards:
        watch.hazards.writing(target, key, elements)
    target[key] = elements


def writable(array: Array) -> Array:
    if not array.flags.writeable and array.size:
        raise Trap(f"writes to {active_watch().name_of_read_only(array)}")
    note_write(array)
    return array if array.size else np.empty_like(array)


def box_of(array: Array, slices: Sequence[slice]) -> Array:
    """`array[slices]`, which stays a view at rank 0 too."""
    return array[tuple(slices)] if slices else array


def slice_of(whole: Array, offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]) -> Array:
    key = []
    for axis, extent in enumerate(whole.shape):
        offset, size, stride = offsets[axis], sizes[axis], strides[axis]
        last = offset + (size - 1) * stride
        if size < 0 or (size and not (0 <= offset < extent and 0 <= last < extent)):
            raise Trap(
                f"takes {size} elements from {offset} on in steps of {stride} along axis {axis}, whose size is {extent}"
            )
        if size > 1 and stride:
            key.append(slice(offset, last + 1 if stride > 0 else last - 1 if last else None, stride))
        else:
            key.append(slice(offset, offset + 1) if size else slice(0))
    part = box_of(whole, key)
    return np.broadcast_to(part, sizes) if 0 in strides and part.shape != tuple(sizes) else part


def slicer(op: SliceLike) -> Callable[[Array, Sequence[Any]], Array]:
    """Gives a view of the op's slice of an array, from that and the values of all of the op's operands."""
    rank, kept = op.whole_type.rank, op.kept_axes
    read = size_reader(op, [*op.offsets, *op.sizes, *op.strides])

    def view(whole: Array, operands: Sequence[Any]) -> Array:
        numbers = read(operands)
        part = slice_of(whole, numbers, numbers[rank : 2 * rank], numbers[2 * rank :])
        return part if len(kept) == rank else part.reshape([part.shape[axis] for axis in kept])

    return view


def reshaped(array: Array, shape: Sequence[int]) -> Array:
    if any(size < 0 for size in shape) or math.prod(shape) != array.size:
        raise Trap(f"can't reshape the sizes {spell_list(array.shape)} to {spell_list(shape)}")
    try:
        return array.reshape(shape)
    except ValueError:
        raise Trap(f"can't make an array with the sizes {spell_list(shape)}") from None


def collapse(array: Array, groups: Sequence[Sequence[int]]) -> Array:
    return array.reshape([math.prod(array.shape[axis] for axis in group) for group in groups])


def expander(op: ExpandLike) -> Kernel:
    read, groups = size_reader(op, op.sizes), op.groups

    def expand(*operands: Any) -> Array:
        source, sizes = operands[0], [int(size) for size in read(operands)]
        if tuple(math.prod(sizes[axis] for axis in group) for group in groups) != source.shape:
            raise Trap(f"can't expand the sizes {spell_list(source.shape)} to {spell_list(sizes)}")
        return check_shape(reshaped(source, sizes), op.output.type)

    return expand


def view_bytes(memory: Array, offset: int, shape: Sequence[int], dtype: np.dtype[Any]) -> Array:
    """A row-major array inside a row of bytes."""
    end = int(offset) + math.prod(shape) * dtype.itemsize
    if offset < 0 or any(size < 0 for size in shape):
        raise Trap(f"has the offset {offset} and the sizes {spell_list(shape)}, but none may be negative")
    if end > memory.size and 0 not in shape:
        raise Trap(f"needs {end} bytes, but its buffer has {memory.size}")
    return reshaped(memory[offset:end].view(dtype), shape)


def same_sizes(op: Op, kernel: Kernel) -> Kernel:
    """The kernel of an elementwise op, with a check of the sizes that its types leave open."""
    if all(value.type.is_static for value in op.operands):
        return kernel

    def checked(*arrays: Array) -> Any:
        for array in arrays[1:]:
            if array.shape != arrays[0].shape:
                raise Trap(f"has operands of the sizes {spell_list(arrays[0].shape)} and {spell_list(array.shape)}")
        return kernel(*arrays)

    return checked


def loop_extents(maps: Sequence[AffineMap], arrays: Sequence[Array]) -> list[int]:
    extents: dict[int, tuple[int, int]] = {}
    for operand, (map, array) in enumerate(zip(maps, arrays, strict=True)):
        for axis, (loop, size) in enumerate(zip(map.positions, array.shape, strict=True)):
            if loop is not None:
                extent, first = extents.setdefault(loop, (size, operand))
                if size != extent:
                    raise Trap(
                        f"operand #{operand} has size {size} on axis {axis}, but operand #{first} has {extent} there"
                    )
    return [extents[loop][0] for loop in range(len(extents))]
