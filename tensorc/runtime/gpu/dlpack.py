"""Reads and makes the capsules of DLPack 0.x and 1.x. The structures are those of dlpack.h."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_int32, c_int64, c_uint8, c_uint16, c_uint32, c_uint64, c_void_p
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from tensorc.convention.dtypes import DType, dtype_by_name
from tensorc.runtime.gpu.driver import Device

CPU, CUDA, CUDA_HOST, EXTENSION, CUDA_MANAGED = 1, 2, 3, 12, 13
LEGACY_STREAM = 1
"""The protocol's name for the default stream, since it forbids 0."""

_PLAIN, _VERSIONED = b"dltensor", b"dltensor_versioned"
_HAS_VERSIONED_CAPSULES = np.lib.NumpyVersion(np.__version__) >= "2.1.0"
"""A consumer must take either kind."""
_READ_ONLY, _IS_COPIED = 1, 2
_FLOATS_OF_8_BITS = ("e3m4", "e4m3", "e4m3b11fnuz", "e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz", "e8m0fnu")
_CODES = {
    **{f"int{bits}": 0 for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": 1 for bits in (8, 16, 32, 64)},
    **{f"float{bits}": 2 for bits in (16, 32, 64)},
    "bfloat16": 4,
    "complex64": 5,
    "complex128": 5,
    "bool": 6,
    **{f"float8_{name}": code for code, name in enumerate(_FLOATS_OF_8_BITS, 7)},
}


class Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


class VersionedTensor(ctypes.Structure):
    _fields_ = (
        ("major", c_uint32),
        ("minor", c_uint32),
        ("manager_ctx", c_void_p),
        ("deleter", c_void_p),
        ("flags", c_uint64),
        ("dl_tensor", Tensor),
    )


class View(NamedTuple):
    """Elements in a device's memory."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None
    """In bytes. None where it is row-major."""
    dtype: DType
    nbytes: int
    is_read_only: bool = False
    owner: object = None
    """What keeps the memory."""


_is_capsule = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_IsValid", ctypes.pythonapi)
)
_content = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, ctypes.c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


@cache
def dtype_named(name: str) -> DType:
    if name not in _CODES:
        raise BufferError(f"DLPack has no elements of {name} that take whole bytes")
    return dtype_by_name(name)


@cache
def _dtype(code: int, bits: int, lanes: int) -> DType:
    for name, known in _CODES.items():
        if (known, 8 * dtype_named(name).itemsize, 1) == (code, bits, lanes):
            return dtype_named(name)
    raise BufferError(f"its elements, of code {code} with {bits} bits and {lanes} lanes, are not supported")


def device_of(device: Device) -> tuple[int, int]:
    """The emulator is a kind of its own, so that no library hands its addresses to a GPU."""
    return (EXTENSION, device.capability) if device.is_emulated else (CUDA, device.ordinal)


def row_major_strides(shape: tuple[int, ...], element_bytes: int) -> tuple[int, ...]:
    strides = [element_bytes]
    for size in shape[:0:-1]:
        strides.append(strides[-1] * size)
    return tuple(strides[::-1][: len(shape)])


def borrowed(value: Any, stream: int) -> View:
    """The producer makes `stream` wait for the elements. The capsule stays unused, so its destructor frees them."""
    try:
        capsule = value.__dlpack__(stream=stream or LEGACY_STREAM, max_version=(1, 1))
    except TypeError:
        capsule = value.__dlpack__(stream=stream or LEGACY_STREAM)
    tensor, flags = _opened(capsule)
    dtype, shape = _dtype(tensor.code, tensor.bits, tensor.lanes), tuple(tensor.shape[: tensor.ndim])
    strides = tuple(each * dtype.itemsize for each in tensor.strides[: tensor.ndim]) if tensor.strides else None
    nbytes = int(np.prod(shape, dtype=object)) * dtype.itemsize
    steps = zip(shape, strides or (), row_major_strides(shape, dtype.itemsize), strict=False)
    if not nbytes or all(size == 1 or found == wanted for size, found, wanted in steps):
        strides = None
    # Writes to a copy would never reach the caller.
    is_read_only = bool(flags & (_READ_ONLY | _IS_COPIED))
    return View((tensor.data or 0) + tensor.byte_offset, shape, strides, dtype, nbytes, is_read_only, capsule)


def capsule_of(view: View, device: Device, is_versioned: bool) -> Any:
    """NumPy makes it, for an array that nothing reads, and this corrects the device and the elements.

    So the deleter is NumPy's, which unlike a callback of ctypes may run during an exception and after Python has ended.
    """
    size = dtype_named(view.dtype.name).itemsize
    interface = {
        "version": 3,
        "data": (view.address, False),
        "shape": view.shape,
        "typestr": f"<{'uc'[size > 8]}{size}",
    }
    carrier: Any = np.asarray(SimpleNamespace(__array_interface__=interface, owner=view.owner))
    is_versioned &= _HAS_VERSIONED_CAPSULES
    capsule = carrier.__dlpack__(max_version=(1, 0)) if is_versioned else carrier.__dlpack__()
    tensor, _ = _opened(capsule)
    (tensor.device_type, tensor.device_id), tensor.code = device_of(device), _CODES[view.dtype.name]
    return capsule


def _opened(capsule: object) -> tuple[Tensor, int]:
    if _is_capsule(capsule, _PLAIN):
        return Tensor.from_address(_content(capsule, _PLAIN)), 0
    if not _is_capsule(capsule, _VERSIONED):
        raise BufferError("__dlpack__ gave no unused capsule")
    managed = VersionedTensor.from_address(_content(capsule, _VERSIONED))
    if managed.major != 1:
        raise BufferError(f"its capsule has version {managed.major}.{managed.minor}, but tensorc reads 1.x")
    return managed.dl_tensor, managed.flags
