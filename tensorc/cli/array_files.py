"""Reads and writes the `.npy` and `.npz` files of the command line."""

from __future__ import annotations

import io
import itertools
import math
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from tokenize import TokenError
from typing import NamedTuple

import numpy as np
from numpy.lib import format as npy

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import FloatType

_ZIP_MAGIC = b"PK"
_PICKLE = re.compile(rb"\x80[\x02-\x05].*\.", re.DOTALL)
_NUMBERED = re.compile(r"arr_\d+")
_ONE_BYTE_FLOAT = re.compile(rb"(?<='descr': ')[<>|]f1(?=')")
"""How `np.save` spells the `float8_e5m2` of ml_dtypes. It can't read that back."""


class StoredArray(NamedTuple):
    name: str | None
    """None in a .npy file, and for the `arr_N` of a .npz file."""
    array: Array


def read_bytes(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise Error(f"can't read '{name}': {error.strerror}") from None


def is_array_file(name: str) -> bool:
    return _suffix(name) in (".npy", ".npz")


def _suffix(name: str) -> str:
    return name[-4:].lower()


def load_arrays(name: str) -> list[StoredArray]:
    """Those of a .npy or .npz file, in order, and in this machine's byte order."""
    data = read_bytes(name)
    if not data.startswith(_ZIP_MAGIC):
        advice = f"read raw bytes as 2x3xf32=@{name}"
        return [StoredArray(None, array) for array in _arrays(f"'{name}'", data, advice)]
    return [
        StoredArray(None if _NUMBERED.fullmatch(key := member.removesuffix(".npy")) else key, array)
        for member, part in _members(name, data).items()
        for array in _arrays(f"'{member}' in '{name}'", part, "write the archive with np.savez")
    ]


def _members(name: str, data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {member: archive.read(member) for member in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        reason = "it is truncated or damaged" if data.startswith(_ZIP_MAGIC) else "it is no zip archive"
        raise Error(f"'{name}' is not a .npz file that can be read: {reason} ({error})") from None


def _arrays(subject: str, data: bytes, advice: str) -> list[Array]:
    """`advice` is for data of another format."""
    if not npy.MAGIC_PREFIX.startswith(data[: len(npy.MAGIC_PREFIX)]):
        if _PICKLE.fullmatch(data):
            raise Error(f"{subject} is a pickle, which is never loaded; write its arrays with np.save or np.savez")
        raise Error(f"{subject} is not a .npy file; {advice}")
    stream, arrays = io.BytesIO(data), []
    while stream.tell() < len(data):
        try:
            arrays.append(_next_array(subject, stream, len(data)))
        except (ValueError, TypeError, SyntaxError, TokenError) as error:
            raise Error(f"{subject} is damaged: the header of array {len(arrays)} can't be read ({error})") from None
    return arrays


def _next_array(subject: str, stream: io.BytesIO, size: int) -> Array:
    def take(count: int, what: str) -> bytes:
        if (left := size - stream.tell()) < count:
            raise Error(f"{subject} is truncated: {what} needs {count} bytes, but only {left} are left")
        return stream.read(count)

    is_short = npy.read_magic(io.BytesIO(take(npy.MAGIC_LEN, "a header")))[0] == 1
    length = take(2 if is_short else 4, "a header")
    header, is_e5m2 = _ONE_BYTE_FLOAT.subn(b"|V1", take(int.from_bytes(length, "little"), "a header"))
    read_header = npy.read_array_header_1_0 if is_short else npy.read_array_header_2_0
    shape, is_column_major, dtype = read_header(io.BytesIO(length + header))
    if dtype.hasobject:
        raise Error(f"{subject} holds pickled Python objects, which are never loaded; save an array of numbers")
    if min(shape, default=0) < 0:
        raise ValueError(f"the shape is {shape}")
    elements = np.frombuffer(take(math.prod(shape) * dtype.itemsize, f"an array of the shape {list(shape)}"), dtype)
    array = elements.reshape(shape, order="F" if is_column_major else "C").astype(dtype.newbyteorder("="))
    return array.view(memory_dtype(FloatType("f8E5M2"))) if is_e5m2 else array


def file_contents(name: str, earlier: bytes, arrays: Sequence[StoredArray]) -> bytes:
    """What a file holds with these arrays added. Its own name gives its format."""
    if _suffix(name) != ".npz":
        return earlier + b"".join(_npy_bytes(x) if _suffix(name) == ".npy" else x.tobytes() for _, x in arrays)
    members, stream = _members(name, earlier) if earlier else {}, io.BytesIO()
    for label, array in arrays:
        # A name from a model becomes a path for whoever unpacks the archive.
        is_plain = label and label.isprintable() and not re.search(r"^/|\\|\.\.", label)
        keys = itertools.chain([label] if is_plain else [], (f"arr_{n}" for n in itertools.count(len(members))))
        members[next(f"{key}.npy" for key in keys if f"{key}.npy" not in members)] = _npy_bytes(array)
    with zipfile.ZipFile(stream, "w") as archive:
        for member, data in members.items():
            archive.writestr(zipfile.ZipInfo(member), data)
    return stream.getvalue()


def _npy_bytes(array: Array) -> bytes:
    stream = io.BytesIO()
    is_nameable = array.dtype.type.__module__ == "numpy"
    np.save(stream, array if is_nameable else array.view(f"V{array.itemsize}"))
    return stream.getvalue()
