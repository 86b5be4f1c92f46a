"""The micro-kernels of IREE whose meaning is fixed. Each takes what its C function takes, in that order."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.interpreter.buffers import Buffer, address_of, buffer_of, reinterpret
from tensorc.interpreter.elements import from_bits, zero_of
from tensorc.interpreter.indexing import assign
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.packed_bindings import unpack_bytes
from tensorc.interpreter.registry import Trap
from tensorc.interpreter.watch import ELEMENTS_A_STEP, active_watch
from tensorc.ir.types import (
    BF16,
    F16,
    F32,
    I8,
    I16,
    I32,
    IntegerType,
    ShapedType,
    Type,
    is_float,
    is_integer,
    to_unsigned,
)

_U4 = IntegerType(4, "ui")
_TYPE_MASK = 0xFF
_MMT4D_TYPES: dict[int, tuple[Type, Type, Type]] = {
    1: (F32, F32, F32),
    2: (I8, I8, I32),
    3: (F16, F16, F32),
    4: (F16, F16, F16),
    5: (BF16, BF16, F32),
    6: (BF16, BF16, BF16),
    7: (I16, I16, I32),
    8: (I16, _U4, I32),
    9: (I16, I8, I32),
}
_ACCUMULATE, _SKIP_ROUNDINGS = 0x100, 0x400
_PACK_TYPES: dict[int, Type] = {1: F32, 2: I8, 3: I32, 4: F16, 5: BF16}
_TRANSPOSE_INNER, _TRANSPOSE_OUTER = 0x100, 0x200


class Pointer:
    """The address of an array's first element, from which all the rest of its buffer can be reached."""

    def __init__(self, array: Array, type: Type) -> None:
        self._array, self.element = array, type.element

    def view(self, offset: int, sizes: Sequence[int], strides: Sequence[int], element: Type | None = None) -> Array:
        """`element` is what the kernel takes the elements for."""
        if element and element.width != self.element.width:
            raise Trap(f"passes {self.element} to a micro-kernel whose flags say {element}")
        buffer = Buffer(address_of(self._array), buffer_of(self._array).memory)
        return reinterpret(self._array, buffer, offset, sizes, strides).view(memory_dtype(element or self.element))


def _flagged(types: dict[int, Any], flags: int) -> Any:
    if flags & _TYPE_MASK not in types:
        raise Trap(f"passes a micro-kernel the flags {flags:#x}, which name no types that it has")
    return types[flags & _TYPE_MASK]


def _panels(base: Pointer, offset: int, stride: int, shape: Sequence[int], element: Type) -> Array:
    """An operand of `mmt4d`: only its outermost axis has a stride of its own."""
    rows, tiles, height, width = shape
    if element is _U4 and base.element.width == 8:
        # After narrow types are emulated the pointer is to bytes, but offsets and strides still count halves.
        data = base.view(offset // 2, [rows, tiles * height * width // 2], [stride // 2, 1])
        return unpack_bytes(data.reshape(-1), 4).reshape(shape)
    return base.view(offset, shape, [stride, height * width, width, 1], element)


def _mmt4d(
    *,
    lhs: Pointer,
    lhs_offset: int,
    lhs_stride: int,
    rhs: Pointer,
    rhs_offset: int,
    rhs_stride: int,
    out: Pointer,
    out_offset: int,
    out_stride: int,
    m: int,
    n: int,
    k: int,
    m0: int,
    n0: int,
    k0: int,
    flags: int,
) -> None:
    lhs_type, rhs_type, type = _flagged(_MMT4D_TYPES, flags)
    left = _panels(lhs, lhs_offset, lhs_stride, [m, k, m0, k0], lhs_type)
    right = _panels(rhs, rhs_offset, rhs_stride, [n, k, n0, k0], rhs_type)
    target = _panels(out, out_offset, out_stride, [m, n, m0, n0], type)
    active_watch().spend(target.size * k * k0 // ELEMENTS_A_STEP)
    wide = np.float64 if is_float(type) else np.int64
    rows = left.transpose(0, 2, 1, 3).reshape(m * m0, k * k0).astype(wide)
    columns = right.transpose(1, 3, 0, 2).reshape(k * k0, n * n0).astype(wide)
    start = target.transpose(0, 2, 1, 3).reshape(m * m0, n * n0).astype(wide)
    total: Any = start if flags & _ACCUMULATE else np.zeros_like(start)
    if type in (F16, BF16) and not flags & _SKIP_ROUNDINGS:
        for step in range(k * k0):
            total = rounder(type)(total + np.outer(rows[:, step], columns[step])).astype(wide)
    else:
        total = total + rows @ columns
    result = rounder(type)(total) if type in (F16, BF16) else total.astype(target.dtype)
    assign(target, result.reshape(m, m0, n, n0).transpose(0, 2, 1, 3))


def _tiles(base: Pointer, offset: int, strides: Sequence[int], shape: Sequence[int], flags: int) -> Array:
    """A packed matrix with the axes [tile row, row in it, tile column, column in it]."""
    tiled = base.view(offset, shape, [*strides, shape[3], 1], _flagged(_PACK_TYPES, flags))
    outer, inner = (1, 0) if flags & _TRANSPOSE_OUTER else (0, 1), (3, 2) if flags & _TRANSPOSE_INNER else (2, 3)
    return tiled.transpose(outer[0], inner[0], outer[1], inner[1])


def _covered(tiles: Array, matrix: Array) -> tuple[int, int]:
    rows, columns = tiles.shape[0] * tiles.shape[1], tiles.shape[2] * tiles.shape[3]
    if matrix.shape[0] > rows or matrix.shape[1] > columns:
        raise Trap(f"passes a micro-kernel tiles of {rows} by {columns} elements for a matrix of {list(matrix.shape)}")
    return rows, columns


def _pack(
    *,
    source: Pointer,
    source_offset: int,
    source_stride0: int,
    source_stride1: int,
    out: Pointer,
    out_offset: int,
    out_stride0: int,
    out_stride1: int,
    rows: int,
    columns: int,
    size0: int,
    size1: int,
    size2: int,
    size3: int,
    padding: int,
    flags: int,
) -> None:
    type = _flagged(_PACK_TYPES, flags)
    matrix = source.view(source_offset, [rows, columns], [source_stride0, source_stride1], type)
    tiles = _tiles(out, out_offset, [out_stride0, out_stride1], [size0, size1, size2, size3], flags)
    if tiles.size:
        padded = np.full(_covered(tiles, matrix), from_bits(to_unsigned(padding, type.width), type))
        padded[:rows, :columns] = matrix
        assign(tiles, padded.reshape(tiles.shape))


def _unpack(
    *,
    source: Pointer,
    source_offset: int,
    source_stride0: int,
    source_stride1: int,
    out: Pointer,
    out_offset: int,
    out_stride0: int,
    out_stride1: int,
    size0: int,
    size1: int,
    size2: int,
    size3: int,
    rows: int,
    columns: int,
    flags: int,
) -> None:
    tiles = _tiles(source, source_offset, [source_stride0, source_stride1], [size0, size1, size2, size3], flags)
    matrix = out.view(out_offset, [rows, columns], [out_stride0, out_stride1], _flagged(_PACK_TYPES, flags))
    if matrix.size:
        assign(matrix, tiles.reshape(_covered(tiles, matrix))[:rows, :columns])


def _argmax(
    *,
    source: Pointer,
    source_offset: int,
    best: Pointer,
    best_offset: int,
    index: Pointer,
    index_offset: int,
    count: int,
    writes_best: int,
) -> None:
    if count < 1:
        raise Trap("asks a micro-kernel for the greatest of no elements")
    row = source.view(source_offset, [count], [1])
    # It compares with fmax, which passes over NaN.
    position = int(np.argmax(np.fmax(row.astype(np.float64), -np.inf)))
    target = index.view(index_offset, (), ())
    assign(target, np.array(position, target.dtype))
    if writes_best:
        assign(best.view(best_offset, (), ()), np.asarray(row[position]))


_KERNELS: dict[str, Callable[..., None]] = {
    "iree_uk_mmt4d": _mmt4d,
    "iree_uk_pack": _pack,
    "iree_uk_unpack": _unpack,
    **{f"iree_uk_amdgpu_argmax_{x}{index}": _argmax for x in ("f16", "bf16", "f32") for index in ("i32", "i64")},
}


def is_known_micro_kernel(name: str) -> bool:
    return name in _KERNELS


def call_micro_kernel(name: str, types: Sequence[Type], values: Sequence[Any], results: Sequence[Type]) -> list[Any]:
    """An argument of a shaped type is a pointer. A result is the status, which is 0 for success."""
    if name not in _KERNELS:
        raise Trap(f"calls the micro-kernel '{name}', whose meaning isn't known; those known are {', '.join(_KERNELS)}")
    parameters = inspect.signature(_KERNELS[name]).parameters
    wanted = ["a pointer" if each.annotation == Pointer.__name__ else "an integer" for each in parameters.values()]
    given = ["a pointer" if isinstance(x, ShapedType) else "an integer" if is_integer(x) else str(x) for x in types]
    if len(given) != len(wanted):
        raise Trap(f"passes {len(given)} arguments to '{name}', which takes {len(wanted)}")
    for position, (found, kind) in enumerate(zip(given, wanted, strict=True)):
        if found != kind:
            raise Trap(f"passes {found} as argument {position} of '{name}', which takes {kind} there")
    pairs = zip(types, values, strict=True)
    arguments = [Pointer(value, type) if isinstance(type, ShapedType) else int(value) for type, value in pairs]
    _KERNELS[name](**dict(zip(parameters, arguments, strict=True)))
    return [zero_of(type) for type in results]
