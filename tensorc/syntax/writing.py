"""Writes files so that a reader, or a kill at any point, finds either the old contents or the new.

The contents go to a hidden draft beside the file, which is then renamed. A writer keeps its draft locked, so one that
can be locked was left by a writer that was killed, and the next writer of that file removes it.
"""

from __future__ import annotations

import fcntl
import itertools
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tensorc.ir.diagnostics import Error

Chunks = Iterable[bytes | memoryview]

DRAFT_SUFFIX = "draft"
_USUAL_DRAFTS = 8
"""Writers of one file at one time take drafts of different numbers. Up to this one, each is looked for."""
_PRIVATE = 0o600


def write_file(path: Path, chunks: Chunks, *, is_private: bool = False) -> None:
    """A file that exists keeps its permissions, unless it `is_private`."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                device.writelines(chunks)
        else:
            mode = _PRIVATE if is_private else stat.S_IMODE(path.stat().st_mode) if path.exists() else None
            _replace_file(Path(os.path.realpath(path)), chunks, mode)
    except OSError as error:
        raise Error(f"can't write '{path}': {error.strerror}") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Error(f"can't make the folder '{path}': {error.strerror}") from None


def _replace_file(path: Path, chunks: Chunks, mode: int | None) -> None:
    draft, descriptor = _new_draft(path, 0o666 if mode is None else _PRIVATE)
    try:
        # Closing reports the errors that a network file system defers, and the first descriptor keeps the lock.
        with open(os.dup(descriptor), "wb") as file:
            file.writelines(chunks)
        if mode is not None:
            os.fchmod(descriptor, mode)
        draft.replace(path)
    except BaseException:
        if _is_at(draft, descriptor):
            draft.unlink()
        raise
    finally:
        os.close(descriptor)


def _new_draft(path: Path, mode: int) -> tuple[Path, int]:
    """Gives its path, and a descriptor that holds its lock."""
    drafts = (path.with_name(f".{path.name[:48]}.{number}.{DRAFT_SUFFIX}") for number in itertools.count())
    usual = list(itertools.islice(drafts, _USUAL_DRAFTS))
    for draft in usual:
        _remove_if_abandoned(draft)
    candidates = itertools.chain(usual, drafts)
    while True:
        draft = next(candidates)
        try:
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        except FileExistsError:
            _remove_if_abandoned(draft)
            continue
        # On a file system with no locks, nobody takes a draft for abandoned.
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        # Another writer may have come before the lock.
        if _is_at(draft, descriptor):
            return draft, descriptor
        os.close(descriptor)


def _remove_if_abandoned(draft: Path) -> None:
    with suppress(OSError):
        descriptor = os.open(draft, os.O_RDWR | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if _is_at(draft, descriptor):
                draft.unlink()
        finally:
            os.close(descriptor)


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.lstat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False
