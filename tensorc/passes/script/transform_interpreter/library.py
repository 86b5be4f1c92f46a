"""Finds named sequences: beside the payload, or in files of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

from tensorc.dialects.builtin import parse_module
from tensorc.dialects.transform.sequences import NamedSequenceOp
from tensorc.ir.diagnostics import Error, Source, error_at
from tensorc.ir.operation import Op

MAIN = "__transform_main"
_PRELOADED: WeakKeyDictionary[Op, list[NamedSequenceOp]] = WeakKeyDictionary()


def _sources(script: str) -> Iterator[Source]:
    if "{" in script:
        yield Source(script, "<script>")
        return
    for path in sorted(Path(script).glob("*.mlir")) if Path(script).is_dir() else [Path(script)]:
        try:
            yield Source(path.read_text(encoding="utf-8"), str(path))
        except (OSError, UnicodeDecodeError) as error:
            raise Error(f"can't read the transform script '{path}': {getattr(error, 'strerror', error)}") from None


def _definitions(root: Op) -> list[NamedSequenceOp]:
    return [sequence for sequence in root.find(NamedSequenceOp) if not sequence.is_declaration]


def _read(scripts: Sequence[str]) -> list[NamedSequenceOp]:
    return [each for script in scripts for source in _sources(script) for each in _definitions(parse_module(source))]


class Library:
    """Where two sequences have one name, the first counts."""

    def __init__(self, sequences: Sequence[NamedSequenceOp]) -> None:
        self._sequences = {sequence.sym_name: sequence for sequence in reversed(sequences)}

    @classmethod
    def read(cls, scripts: Sequence[str]) -> Library:
        """Each script is a file, a folder of files, or text."""
        return cls(_read(scripts))

    @classmethod
    def around(cls, op: Op, scripts: Sequence[str]) -> Library:
        return cls([*_definitions(op), *_read(scripts), *_PRELOADED.get(op.outermost, ())])

    @staticmethod
    def preload(op: Op, scripts: Sequence[str]) -> None:
        _PRELOADED.setdefault(op.outermost, []).extend(_read(scripts))

    def entry(self, name: str, payload: Op) -> NamedSequenceOp:
        if name not in self._sequences:
            raise error_at(payload.location, f"could not find a nested named sequence with name: {name}")
        return self._sequences[name]

    def defined(self, sequence: NamedSequenceOp, user: Op) -> NamedSequenceOp:
        found = self._sequences.get(sequence.sym_name) if sequence.is_declaration else sequence
        if found is None:
            raise error_at(user.location, f"unresolved external named sequence @{sequence.sym_name}")
        if found.function_type is not sequence.function_type:
            raise sequence.error(f"is declared as {sequence.function_type}, but defined as {found.function_type}")
        return found
