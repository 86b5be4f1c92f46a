"""What the mutation tool and the commands that it has served tell each other, through files."""

import os
import pickle
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tools.mutation.statements import digest

JOB = "TENSORC_MUTATION_JOB"
"""The variable that names the file of the job."""
SETUP = "TENSORC_MUTATION_SETUP"
"""The variable that names the file of a server's setup."""

Reach = dict[str, bytes]
"""For each source file, its marks: 1 for each statement that ran, and for each mutant that was infected."""


@dataclass
class Setup:
    probed: list[str] = field(default_factory=list)
    """The files that are to set marks."""
    cache: Path | None = None
    replaced: dict[str, str] = field(default_factory=dict)
    """Texts to import in place of these files. Such a server serves one mutant, and imports little in advance."""


class Patch(NamedTuple):
    """New code for a function that is loaded already."""

    path: str
    name: str
    line: int
    code: bytes


@dataclass
class Job:
    """How the commands of one run are to go."""

    seconds: float = 0
    """The CPU time that each may take, or 0 for any."""
    patch: Patch | None = None
    is_plain: bool = False
    """Whether only the commands' success and standard output count, so that a chunk may be left out."""
    skips_semantics: bool = False
    replayed: Mapping[str, str] = field(default_factory=dict)
    """The outputs of the chunks that needn't run."""
    accepted: Set[str] = frozenset()
    """The digests of inputs that filecheck is known to pass."""


class Case(NamedTuple):
    """A chunk of a split input that tensorc-opt ran on, or else all the rest of a command."""

    key: str
    output: str | None
    seconds: float
    reach: Reach

    @property
    def is_chunk(self) -> bool:
        return self.output is not None


class Accepted(NamedTuple):
    digest: str


class TimedOut:
    pass


def union(marks: Iterable[bytes]) -> bytes:
    bits = size = 0
    for each in marks:
        bits, size = bits | int.from_bytes(each), len(each)
    return bits.to_bytes(size)


def save(path: Path, data: bytes) -> None:
    """Other calls may be reading the folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)


def layout_file(cache: Path, name: str, version: str) -> Path:
    return cache / "sources" / f"{digest(name, version)}.layout"


def append(path: Path, item: object) -> None:
    # One write stays whole among those of the other commands in a pipe.
    with path.open("ab", buffering=0) as file:
        file.write(pickle.dumps(item))


def items_in(path: Path) -> Iterator[object]:
    if path.exists():
        with path.open("rb") as file:
            while file.peek():
                yield pickle.load(file)


def answers_to(job: Path) -> Path:
    return job.with_suffix(".answers")
