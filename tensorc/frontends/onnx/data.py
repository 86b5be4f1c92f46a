"""Reads the elements of tensors: from their messages, from the model's file, or from the files beside it.

Each tensor is read straight into a buffer of its own, and converted in pieces, so no weight is ever held twice.
"""

from __future__ import annotations

import io
import math
import os
import re
import stat
from collections.abc import Callable, Hashable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from google.protobuf.message import DecodeError
from onnx import SparseTensorProto, TensorProto, helper

from tensorc.convention.dtypes import Array, DType
from tensorc.frontends.arrays import BuildError
from tensorc.frontends.onnx.protos import as_text
from tensorc.frontends.onnx.wire import DATA_FIELDS, SPAN_KEY, Span, delimited

_PACKED_WIDTHS = {"INT2": 2, "UINT2": 2, "INT4": 4, "UINT4": 4, "FLOAT4E2M1": 4, "FLOAT6E2M3": 6, "FLOAT6E3M2": 6}
_FLOAT_FIELDS = {"float_data": np.float32, "double_data": np.float64}
_PIECE_BYTES = 1 << 20
_MOST_RANK = 64
_MOST_ELEMENTS = 1 << 56
_MOST_SPARSE_BYTES = 1 << 32
"""A few bytes of a file can describe a sparse tensor of any size."""


def is_lfs_pointer(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(23) == b"version https://git-lfs"


def external_path(tensor: TensorProto, folder: Path) -> Path:
    """Links are followed, as a Hugging Face cache needs, but the location itself must stay in the folder."""
    location = next((entry.value for entry in reversed(tensor.external_data) if entry.key == "location"), "")
    name = os.path.normpath(os.fsdecode(location))
    if not location or "\0" in name:
        raise BuildError("its data is external, but it doesn't name a file")
    if os.path.isabs(name) or name.split(os.sep)[0] == os.pardir:
        raise BuildError(f"its data is in '{as_text(location)}', but must be inside the model's folder")
    return folder / name


class TensorData:
    """`folder` holds the external data, and is None for a model that is not in a file."""

    def __init__(self, file: BinaryIO, folder: Path | None) -> None:
        self._file, self._folder = file, folder
        self._shared: dict[Hashable, Array] = {}

    def dense(self, tensor: TensorProto) -> Array:
        """The elements, in the dtype that the onnx package has for them."""
        shape = _shape(tensor.dims)
        return self._flat(tensor, _Layout(tensor.data_type, math.prod(shape))).reshape(shape)

    def packed(self, tensor: TensorProto) -> Array:
        """The bytes of elements of 2 or 4 bits, as the file holds them."""
        layout = _Layout(tensor.data_type, math.prod(_shape(tensor.dims)))
        return self._flat(tensor, _Layout(TensorProto.UINT8, layout.byte_count))

    def _flat(self, tensor: TensorProto, layout: _Layout) -> Array:
        if tensor.HasField("segment"):
            raise BuildError("it is a segment of a tensor, which is not supported")
        entries = {entry.key: as_text(entry.value) for entry in tensor.external_data}
        if tensor.data_location == TensorProto.EXTERNAL:
            return self._external(tensor, entries, layout)
        if SPAN_KEY in entries:
            return self._left_in_file(entries[SPAN_KEY], layout)
        if raw := tensor.raw_data:
            return layout.from_bytes(io.BytesIO(raw), 0, len(raw))
        if layout.field in _FLOAT_FIELDS:
            raw = np.array(getattr(tensor, layout.field), _FLOAT_FIELDS[layout.field]).tobytes()
            return layout.from_bytes(io.BytesIO(raw), 0, len(raw))
        numbers = _integers(tensor, layout.field)
        return layout.from_integers([numbers], len(numbers))

    def sparse(self, tensor: SparseTensorProto) -> Array:
        shape, values = _shape(tensor.dims), self.dense(tensor.values)
        if tensor.indices.data_type != TensorProto.INT64 and (values.size or tensor.HasField("indices")):
            raise BuildError("its indices must be INT64")
        indices = self.dense(tensor.indices) if tensor.HasField("indices") else np.zeros(0, np.int64)
        if values.ndim != 1 or indices.shape not in (values.shape, (len(values), len(shape))):
            raise BuildError(f"its values have the shape {list(values.shape)}, but its indices {list(indices.shape)}")
        if math.prod(shape) * values.itemsize > _MOST_SPARSE_BYTES:
            raise BuildError(f"it has the shape {shape}, but a sparse tensor may take at most 4 GiB once it is dense")
        if ((indices < 0) | (indices >= (math.prod(shape) if indices.ndim == 1 else shape))).any():
            raise BuildError(f"one of its indices is outside the shape {shape}")
        strides = np.array([math.prod(shape[axis + 1 :]) for axis in range(len(shape))], np.int64)
        places = indices if indices.ndim == 1 else indices @ strides
        if len(np.unique(places)) < len(places):
            raise BuildError("it has two values for one index")
        dense = np.zeros(math.prod(shape), values.dtype)
        dense[places] = values
        return dense.reshape(shape)

    def _left_in_file(self, spelt: str, layout: _Layout) -> Array:
        numbers = re.fullmatch(r"(\d{1,2}) (\d{1,18}) (\d{1,18})", spelt)
        span = numbers and Span(*map(int, numbers.groups()))
        if not span or span.offset + span.length > self._file.seek(0, io.SEEK_END):
            raise BuildError("its data is outside the file")
        field = DATA_FIELDS.get(span.field)
        if field not in ("raw_data", layout.field):
            raise BuildError(f"its data is in {field}, but must be in {layout.field} or raw_data")
        if field == "raw_data" or field in _FLOAT_FIELDS:
            return layout.from_bytes(self._file, span.offset, span.length)
        return layout.from_integers(_varints(self._file, span), span.length)

    def _external(self, tensor: TensorProto, entries: dict[str, str], layout: _Layout) -> Array:
        if self._folder is None:
            raise BuildError("its data is external, which needs the model to be in a file")
        path = external_path(tensor, self._folder)
        offset, length = (_amount(entries, key) for key in ("offset", "length"))
        try:
            # Opening a pipe would otherwise wait for a writer.
            with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
                status, end = os.fstat(file.fileno()), offset + layout.byte_count
                if not stat.S_ISREG(status.st_mode):
                    raise BuildError(f"'{path}' is not a plain file")
                if is_lfs_pointer(file):
                    raise BuildError(f"'{path}' is a Git LFS pointer, not the data; fetch it with `git lfs pull`")
                if status.st_size < end:
                    raise BuildError(f"'{path}' is cut short: it has {status.st_size} bytes, but needs {end}")
                # Tied weights name the same bytes.
                key = status.st_dev, status.st_ino, offset, length, layout.dtype, layout.count
                if key not in self._shared:
                    self._shared[key] = layout.from_bytes(file, offset, length or layout.byte_count)
                return self._shared[key]
        except OSError as error:
            raise BuildError(f"its data is in '{path}': {error.strerror}") from None


def _shape(dims: Iterable[int]) -> list[int]:
    shape = list(dims)
    if len(shape) > _MOST_RANK or min(shape, default=0) < 0 or math.prod(filter(None, shape)) > _MOST_ELEMENTS:
        raise BuildError(f"no tensor can have the shape {shape[: _MOST_RANK + 1]}")
    return shape


def _amount(entries: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"[0-9]{0,18}", spelt := entries.get(key, "")):
        raise BuildError(f"the {key} of its external data is '{spelt}', but must be a number of bytes")
    return int(spelt or 0)


def _integers(tensor: TensorProto, field: str) -> Array:
    return np.array(getattr(tensor, field), np.uint64 if field == "uint64_data" else np.int64)


def _varints(file: BinaryIO, span: Span) -> Iterator[Array]:
    """Has protobuf decode a packed field, a piece at a time."""
    position, end = span.offset, span.offset + span.length
    while position < end:
        file.seek(position)
        # Only the last byte of a number is below 0x80.
        piece = file.read(min(_PIECE_BYTES, end - position)).rstrip(bytes(range(0x80, 0x100)))
        try:
            message = TensorProto.FromString(delimited(span.field, piece or b"\x80"))
        except DecodeError:
            raise BuildError("its numbers are damaged") from None
        yield _integers(message, DATA_FIELDS[span.field])
        position += len(piece)


class _Layout:
    """How a file holds `count` elements of one type."""

    def __init__(self, code: int, count: int) -> None:
        self.count = count
        self.dtype: DType = np.dtype(helper.tensor_dtype_to_np_dtype(code))
        self.field: str = helper.tensor_dtype_to_field(code)
        self.width = _PACKED_WIDTHS.get(TensorProto.DataType.Name(code), 8 * self.dtype.itemsize)
        self.byte_count = -(-count * self.width // 8)

    def from_bytes(self, file: BinaryIO, offset: int, length: int) -> Array:
        if length != self.byte_count:
            raise BuildError(f"it has {length} bytes of data, but its shape and type need {self.byte_count}")

        def fill(buffer: Array) -> None:
            file.seek(offset)
            if file.readinto(buffer) != length:  # type: ignore[attr-defined]
                raise BuildError("its data is cut short")

        return self._elements(fill) if self.width >= 8 else self._unpacked(fill)

    def from_integers(self, pieces: Iterable[Array], most: int) -> Array:
        """An integer holds the bits of one element, or a byte of those that divide one. There are up to `most`."""
        is_packed = self.width in (2, 4)
        needed = self.byte_count if is_packed else self.count
        message = f"its {self.field} doesn't hold the {needed} numbers that its shape and type need"
        if most < needed:
            raise BuildError(message)

        def fill(buffer: Array) -> None:
            patterns, filled = buffer.view(f"u{self.dtype.itemsize}"), 0
            for piece in pieces:
                if filled + len(piece) > needed:
                    raise BuildError(message)
                patterns[filled : filled + len(piece)] = piece != 0 if self.dtype == np.bool_ else piece
                filled += len(piece)
            if filled < needed:
                raise BuildError(message)

        return self._unpacked(fill) if is_packed else self._elements(fill)

    def _elements(self, fill: Callable[[Array], None]) -> Array:
        buffer = np.empty(self.count * self.dtype.itemsize, np.uint8)
        fill(buffer)
        if self.dtype == np.bool_:
            np.minimum(buffer, 1, out=buffer)
        elif self.width < 8:
            buffer &= (1 << self.width) - 1
        return buffer.view(self.dtype)

    def _unpacked(self, fill: Callable[[Array], None]) -> Array:
        """Spreads a stream of bits, lowest first, over a byte for each element. It does so in place, from the back."""
        bits = math.lcm(self.width, 8)
        taken, given = bits // 8, bits // self.width
        groups = -(-self.count // given)
        buffer = np.zeros(groups * given, np.uint8)
        fill(buffer[: self.byte_count])
        for start in reversed(range(0, groups, _PIECE_BYTES)):
            stop = min(start + _PIECE_BYTES, groups)
            packed = buffer[start * taken : stop * taken].reshape(-1, taken).copy()
            for index in range(given):
                byte, shift = divmod(index * self.width, 8)
                element = packed[:, byte] >> shift
                if shift + self.width > 8:
                    element |= packed[:, byte + 1] << 8 - shift
                buffer[start * given + index : stop * given : given] = element & (1 << self.width) - 1
        return buffer[: self.count].view(self.dtype)
