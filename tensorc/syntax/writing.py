"""Writes files so that a reader, or a kill at any point, finds either the old contents or the new."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from tensorc.ir.diagnostics import Error

Chunks = Iterable[bytes | memoryview]


def write_file(path: Path, chunks: Chunks) -> None:
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                device.writelines(chunks)
        else:
            _replace_file(Path(os.path.realpath(path)), chunks)
    except OSError as error:
        raise Error(f"can't write '{path}': {error.strerror}") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Error(f"can't make the folder '{path}': {error.strerror}") from None


def _replace_file(path: Path, chunks: Chunks) -> None:
    draft = path.with_name(f".{path.name[:64]}.{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.writelines(chunks)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
