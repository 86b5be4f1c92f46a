"""The compile cache: a folder of saved programs and compiled dispatches, each named by a hash of all that went into it.

Readers take no lock: an entry appears by a rename, and has a checksum. Writers take turns, so whatever draft a writer
finds was left by one that was killed. The cache is only an aid, so no fault in it fails a compile.
"""

from __future__ import annotations

import fcntl
import os
import re
import stat
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tensorc.backend.executable import Executable, NativeProgram
from tensorc.backend.linking import CompiledUnit
from tensorc.ir.diagnostics import Error
from tensorc.runtime.container import Container, mapped
from tensorc.runtime.saved import dispatch_parts, read_dispatch, read_program, saved_parts
from tensorc.syntax.writing import DRAFT_SUFFIX, write_file

T = TypeVar("T")

_DEFAULT_BYTES = 2 << 30
_MOST_ENTRIES = 4096
"""Of each kind. Each store looks at them all."""
_PROGRAM, _DISPATCH = ".tc", ".dispatch"
_ENTRY = re.compile(r"[0-9a-f]{64}\.(?:tc|dispatch)")
_BLOCK_BYTES = 4096
_LOCK_SECONDS = 5.0
_UNITS = {"": 0, "K": 10, "M": 20, "G": 30}


class Cache:
    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._most_bytes = most_bytes

    @staticmethod
    def of_user() -> Cache | None:
        """The cache that the environment names, or None where it is off or can't be used."""
        if not (most_bytes := _size_limit()):
            return None
        try:
            folder = _location()
            folder.mkdir(0o700, parents=True, exist_ok=True)
            # The user may name a folder that others can read, or that holds other things.
            folder /= "programs"
            folder.mkdir(0o700, exist_ok=True)
            is_private = _is_private(folder.stat())
        except (OSError, RuntimeError):
            return None
        if not is_private:
            warnings.warn(f"tensorc ignores its cache, since other users can change '{folder}'", stacklevel=1)
        return Cache(folder, most_bytes) if is_private else None

    def find(self, key: str) -> NativeProgram | None:
        return self._read(key + _PROGRAM, read_program)

    def find_dispatch(self, key: str) -> CompiledUnit[bytes] | None:
        return self._read(key + _DISPATCH, read_dispatch)

    def store(self, key: str, program: Executable) -> None:
        self._write({key + _PROGRAM: saved_parts(program)})

    def store_dispatches(self, dispatches: Mapping[str, CompiledUnit[bytes]]) -> None:
        self._write({key + _DISPATCH: dispatch_parts(unit) for key, unit in dispatches.items()})

    def _read(self, name: str, read: Callable[[Container], T]) -> T | None:
        path = self._folder / name
        try:
            with path.open("rb") as file:
                if not _is_private(os.fstat(file.fileno())):
                    return None
                found = read(Container(str(path), mapped(file)))
        except (OSError, Error):
            return None
        with suppress(OSError):
            os.utime(path)
        return found

    def _write(self, entries: Mapping[str, list[bytes | memoryview]]) -> None:
        """Writes as many as the whole cache has room for."""
        room, fitting = _Room(self._most_bytes), {}
        for name, parts in entries.items():
            if room.take(name, sum(map(len, parts))):
                fitting[name] = parts
        if not fitting:
            return
        with suppress(OSError, Error), self._turn_to_write():
            for draft in self._folder.glob(f"*{DRAFT_SUFFIX}"):
                draft.unlink()
            self._shrink_to(room)
            for name, parts in fitting.items():
                write_file(self._folder / name, parts, is_private=True)

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Gives up with an OSError after a while, since the writer before may have been suspended."""
        deadline = time.monotonic() + _LOCK_SECONDS
        with open(self._folder / "lock", "ab", opener=_open_private) as lock:
            while True:
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    if time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)
            try:
                yield
            finally:
                # A child that another thread has forked meanwhile keeps the file open.
                fcntl.flock(lock, fcntl.LOCK_UN)

    def _shrink_to(self, room: _Room) -> None:
        """Keeps the entries that were used last. A small one stays where only a larger and newer one has to go."""
        entries = [entry for entry in os.scandir(self._folder) if _ENTRY.fullmatch(entry.name)]
        for entry in sorted(entries, key=lambda entry: -entry.stat().st_mtime_ns):
            if not room.take(entry.name, entry.stat().st_size):
                os.unlink(entry.path)


class _Room:
    """What is left of the cache's bounds. Each kind of entry has a count of its own, as dispatches are so many."""

    def __init__(self, most_bytes: int) -> None:
        self._bytes = most_bytes
        self._entries = dict.fromkeys((_PROGRAM, _DISPATCH), _MOST_ENTRIES)

    def take(self, name: str, size: int) -> bool:
        kind, size = os.path.splitext(name)[1], size + -size % _BLOCK_BYTES
        if fits := size <= self._bytes and self._entries[kind] > 0:
            self._bytes -= size
            self._entries[kind] -= 1
        return fits


def _location() -> Path:
    if folder := os.environ.get("TENSORC_CACHE_DIR"):
        return Path(folder)
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".cache") / "tensorc"


def _size_limit() -> int:
    if not (text := os.environ.get("TENSORC_CACHE_BYTES")):
        return _DEFAULT_BYTES
    if not (match := re.fullmatch(r"([0-9]+)([KMG]?)", text.strip().upper())):
        raise Error(f"TENSORC_CACHE_BYTES is '{text}', but must be a number of bytes, such as 0, 500M or 4G")
    return int(match[1]) << _UNITS[match[2]]


def _is_private(status: os.stat_result) -> bool:
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
