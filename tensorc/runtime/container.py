"""The outer layer of a saved program: a header, a manifest, and a body. docs/saved-programs.md has the format.

It imports little, so that a file can be read and checked while the rest of the runtime loads.
"""

from __future__ import annotations

import mmap
import os
import stat
import struct
import threading
import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from io import BufferedReader
from pathlib import Path

from tensorc.ir.diagnostics import Error
from tensorc.syntax.files import SAVED_PROGRAM_MAGIC as MAGIC
from tensorc.system.bulk import map_on_cores
from tensorc.system.forks import inside_tensorc
from tensorc.system.pages import fresh_pages
from tensorc.version import __version__

VERSION = 2
BODY_ALIGNMENT = 64

_PREFIX = struct.Struct("<8sII")
"""The magic, the version, and the CRC-32 of all that follows."""
_LENGTHS = struct.Struct("<QQ")
"""Those of the file and of the manifest."""
_HEADER_BYTES = _PREFIX.size + _LENGTHS.size
_LEAST_THREADED_BYTES = 4 << 20
_PIECE_BYTES = 8 << 20


class RefusedFileError(Error):
    def __init__(self, name: object, reason: str) -> None:
        super().__init__(f"can't load '{name}': {reason}")

    def __reduce__(self) -> tuple[type[Error], tuple[str]]:
        return Error, (str(self),)


def packed(manifest: bytes, body: Sequence[bytes | memoryview]) -> list[bytes | memoryview]:
    """The parts of a file, in order. The body is not copied."""
    parts = [manifest, bytes(-(_HEADER_BYTES + len(manifest)) % BODY_ALIGNMENT), *body]
    parts.insert(0, _LENGTHS.pack(_HEADER_BYTES + sum(map(len, parts)), len(manifest)))
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return [_PREFIX.pack(MAGIC, VERSION, checksum), *parts]


def is_saved_program(path: Path) -> bool:
    """Whether a file is meant as one, whole or not. This reads nothing from a pipe."""
    if path.suffix == ".tc":
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    except OSError:
        return False


class Container:
    """A file whose header is sound. A large one is read and checksummed in the background, and `parts` waits."""

    def __init__(self, name: str, contents: memoryview, unread: BufferedReader | None = None) -> None:
        """`unread` is a file to fill `contents` from, and then close."""
        self.name = name
        self._contents = contents
        start = unread.peek(_HEADER_BYTES) if unread else contents
        self._checksum, self._manifest_bytes = _read_header(name, start, len(contents))
        self._failure: str | None = "it is damaged or has been altered, since its checksum doesn't match"
        self._worker: threading.Thread | None = None
        if len(contents) >= _LEAST_THREADED_BYTES:
            worker = threading.Thread(target=self._read_and_check, args=[unread])
            with suppress(RuntimeError):
                worker.start()
                self._worker = worker
        if not self._worker:
            self._read_and_check(unread)

    @staticmethod
    def open(path: Path, share: bool = False) -> Container:
        """With `share` the contents are mapped, and so change with the file. Otherwise they are a copy."""
        try:
            with ExitStack() as opened:
                file = opened.enter_context(path.open("rb"))
                status = os.fstat(file.fileno())
                if share or not stat.S_ISREG(status.st_mode):
                    return Container(str(path), mapped(file))
                container = Container(str(path), _room_for(str(path), file, status.st_size), file)
                opened.pop_all()
                return container
        except OSError as error:
            raise Error(f"can't read '{path}': {error.strerror}") from None

    def parts(self) -> tuple[bytes, memoryview]:
        """The manifest and the body."""
        if self._worker:
            self._worker.join()
        if self._failure:
            raise RefusedFileError(self.name, self._failure)
        end = _HEADER_BYTES + self._manifest_bytes
        return bytes(self._contents[_HEADER_BYTES:end]), self._contents[end + -end % BODY_ALIGNMENT :]

    def _read_and_check(self, unread: BufferedReader | None) -> None:
        """A copy of a file that is being overwritten fails the check."""
        if unread:
            try:
                with unread:
                    _read_into(self._contents, unread.fileno())
            except OSError as error:
                self._failure = f"reading it fails: {error.strerror}"
                return
        if zlib.crc32(self._contents[_PREFIX.size :]) == self._checksum:
            self._failure = None


def _read_into(contents: memoryview, descriptor: int) -> None:
    """Most of the time goes to faulting in fresh pages, which the cores do side by side."""

    def read(start: int) -> None:
        end = min(start + _PIECE_BYTES, len(contents))
        while start < end and (count := os.preadv(descriptor, [contents[start:end]], start)):
            start += count

    with inside_tensorc():
        map_on_cores(read, range(0, len(contents), _PIECE_BYTES), len(contents))


def _read_header(name: str, contents: bytes | memoryview, size: int) -> tuple[int, int]:
    """The checksum and the length of the manifest, from the start of a file that has `size` bytes."""
    if not size:
        raise RefusedFileError(name, "it is empty")
    if not MAGIC.startswith(contents[: len(MAGIC)]):
        raise RefusedFileError(name, "it is not a saved program; `tensorc-compile -o model.tc` writes one")
    if len(contents) < _HEADER_BYTES:
        raise RefusedFileError(name, f"it is truncated: it has {size} bytes, fewer than a header")
    _, version, checksum = _PREFIX.unpack_from(contents)
    if version > VERSION:
        newer = f"its format is version {version}, which is newer than the {VERSION} of tensorc {__version__}"
        raise RefusedFileError(name, f"{newer}; upgrade tensorc, or compile the model again")
    if version < 1:
        raise RefusedFileError(name, "it is damaged: there is no format version 0")
    written, manifest_bytes = _LENGTHS.unpack_from(contents, _PREFIX.size)
    if size != written:
        fault = "truncated" if size < written else "damaged or has been altered"
        raise RefusedFileError(name, f"it is {fault}: it has {size} bytes, but was written with {written}")
    return checksum, manifest_bytes


def _room_for(name: str, file: BufferedReader, size: int) -> memoryview:
    try:
        return fresh_pages(size)
    except MemoryError:
        _read_header(name, file.peek(_HEADER_BYTES), size)
        reason = f"its {size} bytes don't fit in memory; tensorc.load(path, share=True) maps them instead"
        raise RefusedFileError(name, reason) from None


def mapped(file: BufferedReader) -> memoryview:
    """Pages are shared with the file until they are written. What can't be mapped is read."""
    status = os.fstat(file.fileno())
    if stat.S_ISREG(status.st_mode) and status.st_size:
        try:
            return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
        except OSError:
            pass
    return memoryview(file.read())
