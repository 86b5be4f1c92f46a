"""Walks protobuf's wire format, to leave the data of large tensors in the file. Protobuf would copy them twice."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

SPAN_KEY = "tensorc.span"
"""The key of the `external_data` entry that stands for what was left. Its value is a `Span`, as three numbers."""
DATA_FIELDS = {4: "float_data", 5: "int32_data", 7: "int64_data", 9: "raw_data", 10: "double_data", 11: "uint64_data"}

_VARINT, _DELIMITED = 0, 2
_FIXED_BYTES = {1: 8, 5: 4}
_EXTERNAL_DATA = 13
_TRAINING_INFO = 20
_SMALL_BYTES = 1024
"""A message of up to this size goes to protobuf as it is."""
_DEEPEST = 100
"""Protobuf's own limit."""
_MOST_TENSOR_FIELDS = 256

# For each kind of message, the fields that lead to tensors, by their numbers in onnx.proto.
_WAYS = {
    "model": {7: "graph", 25: "function"},
    "graph": {1: "node", 5: "tensor", 15: "sparse"},
    "function": {7: "node", 11: "attribute"},
    "node": {5: "attribute"},
    "attribute": {5: "tensor", 6: "graph", 10: "tensor", 11: "graph", 22: "sparse", 23: "sparse"},
    "sparse": {1: "tensor", 2: "tensor"},
}


class WireError(Exception):
    """The bytes are no message. The text continues "the file is not an ONNX model, or ..."."""


class Span(NamedTuple):
    """The place of a field's contents in the file."""

    field: int
    offset: int
    length: int


class _Field(NamedTuple):
    number: int
    is_delimited: bool
    start: int
    contents: int
    end: int


def without_large_data(file: BinaryIO) -> bytes:
    """The model's message, with a `Span` in place of each large tensor's data."""
    return _message(file, "model", 0, file.seek(0, io.SEEK_END), 0)


def delimited(number: int, contents: bytes) -> bytes:
    return _encoded(number << 3 | _DELIMITED) + _encoded(len(contents)) + contents


def _message(file: BinaryIO, kind: str, start: int, end: int, depth: int) -> bytes:
    if depth > _DEEPEST:
        raise WireError("its graphs are nested too deeply")
    if kind == "tensor":
        return _tensor(file, start, end)
    parts, copied = [], start
    for field in _fields(file, start, end):
        inner = _WAYS[kind].get(field.number)
        is_needless = kind == "model" and field.number == _TRAINING_INFO
        if field.is_delimited and field.end - field.contents > _SMALL_BYTES and (inner or is_needless):
            parts.append(_read(file, copied, field.start))
            copied = field.end
            if inner:
                parts.append(delimited(field.number, _message(file, inner, field.contents, field.end, depth + 1)))
    return b"".join([*parts, _read(file, copied, end)])


def _tensor(file: BinaryIO, start: int, end: int) -> bytes:
    found = []
    for count, field in enumerate(_fields(file, start, end)):
        if count > _MOST_TENSOR_FIELDS:
            # The numbers are not packed, and protobuf reads those far faster.
            return _read(file, start, end)
        if field.number in DATA_FIELDS and field.end > field.contents:
            found.append(field)
    if len(found) != 1 or not (data := found[0]).is_delimited:
        return _read(file, start, end)
    value = f"{data.number} {data.contents} {data.end - data.contents}"
    entry = delimited(_EXTERNAL_DATA, delimited(1, SPAN_KEY.encode()) + delimited(2, value.encode()))
    return _read(file, start, data.start) + _read(file, data.end, end) + entry


def _fields(file: BinaryIO, position: int, end: int) -> Iterator[_Field]:
    while position < end:
        head = _read(file, position, min(position + 20, end))
        tag, used = _decoded(head, 0)
        number, form = tag >> 3, tag & 7
        if not number or form not in (_VARINT, _DELIMITED, *_FIXED_BYTES):
            raise WireError(f"it is damaged at byte {position}")
        if form == _DELIMITED:
            length, used = _decoded(head, used)
        else:
            length = _decoded(head, used)[1] - used if form == _VARINT else _FIXED_BYTES[form]
        field = _Field(number, form == _DELIMITED, position, position + used, position + used + length)
        if field.end > end:
            raise WireError("it is cut short")
        yield field
        position = field.end


def _read(file: BinaryIO, start: int, end: int) -> bytes:
    file.seek(start)
    return file.read(end - start)


def _decoded(data: bytes, start: int) -> tuple[int, int]:
    """A varint, and where it ends."""
    number = 0
    for index, byte in enumerate(data[start : start + 10]):
        number |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return number, start + index + 1
    raise WireError("it is cut short")


def _encoded(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _encoded(number >> 7)
