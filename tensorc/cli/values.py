"""Values on the command line, spelt as for iree-run-module: `2x2xf32=[1 2][3 4]`, `f32=1.5`, `7` or `@x.npy`."""

from __future__ import annotations

import io
import itertools
import math
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, caller_dtype, from_memory, memory_dtype
from tensorc.ir.attributes import element_bits
from tensorc.ir.diagnostics import Error
from tensorc.ir.floats import FLOAT_FORMATS
from tensorc.ir.types import F32, F64, INDEX, ComplexType, FloatType, IntegerType, Type, is_integer

_SHAPED = re.compile(r"&?((?:\d+x)*)([a-z][\w<>]*)(?:=(.*))?", re.DOTALL)
_INTEGER_TYPE = re.compile(r"(i|si|ui)([1-9]\d*)")
_NAMED_TYPES: dict[str, Type] = {
    **{name: FloatType(name) for name in FLOAT_FORMATS},
    **{name: ComplexType(F32) for name in ("complex<f32>", "cf64")},
    **{name: ComplexType(F64) for name in ("complex<f64>", "cf128")},
    "index": INDEX,
}
_WORDS = {"true": 1, "false": 0}
_MOST_PRINTED = 1024
_ZIP_MAGIC = b"PK"


class ValueReader:
    """Reads the values of one option, in order: `+x.npy` goes on where the last value from that file ended."""

    def __init__(self) -> None:
        self._files: dict[str, list[Array]] = {}

    def read(self, text: str) -> list[Any]:
        """One array or Python number, or for `*x.npy` all the arrays that are left in the file."""
        mode, name = text[:1], text[1:]
        if mode in ("@", "*") or (mode == "+" and _suffix(name) in (".npy", ".npz")):
            if mode == "@" or name not in self._files:
                self._files[name] = _load_arrays(name)
            left = self._files[name]
            if not left:
                raise Error(f"'{name}' has no array left to read")
            taken = len(left) if mode == "*" else 1
            self._files[name] = left[taken:]
            return list(left[:taken])
        try:
            return [_number(text)]
        except ValueError:
            return [_parse_array(text)]


def read_bytes(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise Error(f"can't read '{name}': {error.strerror}") from None


def _suffix(name: str) -> str:
    return name[-4:].lower()


def _load_arrays(name: str) -> list[Array]:
    """Those of a .npy or .npz file, in order, and in this machine's byte order."""
    data, arrays = read_bytes(name), []
    try:
        for part in _members(name, data).values() if data.startswith(_ZIP_MAGIC) else [data]:
            stream = io.BytesIO(part)
            while stream.tell() < len(part):
                arrays.append(np.lib.format.read_array(stream))
    except (ValueError, EOFError, MemoryError) as error:
        raise Error(f"'{name}' is not a .npy file of numbers ({error}); read raw bytes as 2x3xf32=@{name}") from None
    return [array.astype(array.dtype.newbyteorder("="), copy=False) for array in arrays]


def _members(name: str, data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {member: archive.read(member) for member in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Error(f"'{name}' is not a .npz file ({error})") from None


def _number(word: str) -> int | float:
    if word in _WORDS:
        return _WORDS[word]
    try:
        return int(word, 16 if "0x" in word else 10)
    except ValueError:
        return float(word)


def _parse_array(text: str) -> Array:
    match = _SHAPED.fullmatch(text.strip())
    integer = match and _INTEGER_TYPE.fullmatch(match[2])
    element = IntegerType(int(integer[2]), integer[1]) if integer else match and _NAMED_TYPES.get(match[2])
    if not match or not element:
        raise Error(f"can't read the value '{text}'; expected one such as 2x2xf32=[1 2][3 4], 7 or @file.npy")
    shape, contents = [int(size) for size in match[1].split("x")[:-1]], (match[3] or "").strip()
    count, dtype = math.prod(shape), memory_dtype(element)
    if contents.startswith("@"):
        data, allowed = read_bytes(contents[1:]), [count]
    else:
        data, allowed = _parse_elements(contents or "0", element), [count, 1]
    if len(data) not in (dtype.itemsize * number for number in allowed):
        raise Error(f"{match[1]}{match[2]} needs {count} elements, but '{contents}' has {len(data) / dtype.itemsize:g}")
    elements = np.frombuffer(data, dtype)
    try:
        return from_memory(np.array(np.broadcast_to(elements, [count])).reshape(shape), element)
    except (MemoryError, ValueError):
        raise Error(f"can't allocate {match[1]}{match[2]}") from None


def _parse_elements(text: str, element: Type) -> bytes:
    """A complex number is two numbers in a row."""
    part = element.part if isinstance(element, ComplexType) else element
    chunks = []
    for word in re.findall(r"[^\s,\[\]()]+", text):
        try:
            number = _number(word)
            fits = isinstance(number, int) and -(1 << (part.width - 1)) <= number < 1 << part.width
            if is_integer(part) and not fits:
                raise ValueError
            bits = element_bits(number if is_integer(part) or number else float(word), part)
        except (ValueError, OverflowError):
            raise Error(f"'{word}' is not a value of type {part}") from None
        chunks.append(bits.to_bytes(part.element_bytes, "little"))
    return b"".join(chunks * 2 if part is not element and len(chunks) == 1 else chunks)


def with_type(value: Any, type: Type) -> Any:
    """Gives an array the dtype that a .npy file can't name, such as bf16, where it holds raw elements of that size."""
    is_raw = isinstance(value, np.ndarray) and value.dtype.type is np.void and value.itemsize == type.element_bytes
    return value.view(caller_dtype(type)) if is_raw and type.width else value


def file_contents(name: str, earlier: bytes, arrays: Sequence[tuple[str | None, Array]]) -> bytes:
    """What a file holds with these arrays, and their names, added. Its own name gives its format."""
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


def element_name(array: Array) -> str:
    dtype = array.dtype
    if dtype.kind in "biu":
        return "i1" if dtype.kind == "b" else f"{'ui' if dtype.kind == 'u' else 'i'}{8 * dtype.itemsize}"
    return next((name for name, type in _NAMED_TYPES.items() if memory_dtype(type) == dtype), str(dtype))


def spell_array(array: Array, element: str, limit: int = _MOST_PRINTED) -> str:
    """The form that `ValueReader` reads. An array of more than `limit` elements is cut short."""
    words = [_spell_element(value) for value in array.flat[:limit]]
    is_cut = array.size > len(words)
    separator = " "
    for size in reversed(array.shape[1:] if words else ()):
        rows = (words[start : start + size] for start in range(0, len(words), size))
        words, separator = [f"[{separator.join(row)}]" for row in rows], ""
    return f"{''.join(f'{size}x' for size in array.shape)}{element}={separator.join(words)}{'...' * is_cut}"


def _spell_element(value: np.generic) -> str:
    if isinstance(value, np.complexfloating):
        return f"({_spell_element(value.real)},{_spell_element(value.imag)})"
    return str(int(value) if isinstance(value, np.bool_) else value).removesuffix(".0")
