"""Values on the command line, spelt as for iree-run-module: `2x2xf32=[1 2][3 4]`, `f32=1.5` or `7`."""

from __future__ import annotations

import math
import re
from typing import Any

import numpy as np

from tensorc.cli.array_files import read_bytes
from tensorc.convention.dtypes import Array, from_memory, memory_dtype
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


def parse_value(text: str, *, is_array: bool = False) -> Any:
    """An array, or a Python number. `0xf32` could be either, so `is_array` says which is wanted."""
    if is_array and _SHAPED.fullmatch(text):
        return _parse_array(text)
    try:
        return _number(text)
    except ValueError:
        return _parse_array(text)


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


def element_name(array: Array) -> str:
    dtype = array.dtype
    if dtype.kind in "biu":
        return "i1" if dtype.kind == "b" else f"{'ui' if dtype.kind == 'u' else 'i'}{8 * dtype.itemsize}"
    return next((name for name, type in _NAMED_TYPES.items() if memory_dtype(type) == dtype), str(dtype))


def spell_array(array: Array, element: str, limit: int = _MOST_PRINTED) -> str:
    """The form that `parse_value` reads. An array of more than `limit` elements is cut short."""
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
