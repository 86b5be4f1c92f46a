"""The `tensorc.work` attribute, which says what one call of a dispatch function computes and moves."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.dialects.func import FuncOp
from tensorc.ir.attributes import Attribute, DictAttr, spell
from tensorc.ir.types import INDEX

WORK_KEY = "tensorc.work"

Polynomial = tuple[tuple[int, ...], ...]
"""A sum of terms. Each is a factor, and then the positions of the `index` arguments that multiply it."""


class Work(NamedTuple):
    """A count is None where it doesn't follow from the function's arguments."""

    operations: Polynomial | None
    bytes: Polynomial | None
    loops: str
    """The extents of the heaviest op, for people to read."""

    def as_attribute(self) -> DictAttr:
        return DictAttr({name: value for name, value in self._asdict().items() if value is not None})


def work_of(function: FuncOp) -> Work | None:
    if (entries := function.attributes.get(WORK_KEY)) is None:
        return None
    if isinstance(entries, DictAttr):
        work = Work(entries.get("operations"), entries.get("bytes"), entries.get("loops", ""))
        counts = (count for count in (work.operations, work.bytes) if count is not None)
        if isinstance(work.loops, str) and all(_is_polynomial(count, function) for count in counts):
            return work
    raise function.error(f"has {WORK_KEY} = {spell(entries)}, but needs lists of [factor, index argument, ...]")


def _is_polynomial(terms: Attribute, function: FuncOp) -> bool:
    sizes = [position for position, type in enumerate(function.function_type.inputs) if type is INDEX]
    return isinstance(terms, tuple) and all(
        isinstance(term, tuple) and term and all(type(n) is int for n in term) and set(term[1:]).issubset(sizes)
        for term in terms
    )
