"""What the mutation tool and the commands that it has served tell each other, through files."""

import pickle
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

JOB = "TENSORC_MUTATION_JOB"
"""The variable that names the file of the job."""
SETUP = "TENSORC_MUTATION_SETUP"
"""The variable that names the file of a server's setup."""

Reach = dict[str, bytes]
"""For each source file, a byte for each of its statements: 1 if it ran."""


@dataclass
class Setup:
    probed: list[str] = field(default_factory=list)
    """The files whose statements are to note that they ran."""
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
