"""An op's schedule, as its attributes record it. `select-schedule` writes it, and later passes apply it.

Every part is optional: what a user leaves out is chosen, and each pass removes the part that it has applied.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal, TypeVar

from tensorc.dialects.iree.gpu_config import GPU_LEVELS
from tensorc.dialects.iree.lowering_config import (
    CACHE_PARALLEL,
    DISTRIBUTION,
    LEVELS,
    VECTOR_LEVELS,
    VECTOR_LOOP,
    VECTOR_PARALLEL,
    set_tile_sizes,
    tile_sizes,
)
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import Attribute, DictAttr, spell
from tensorc.ir.operation import Op

LOOP_ORDER, PACKING, STAGING, PREFETCH = (f"tensorc.{key}" for key in ("loop_order", "packing", "staging", "prefetch"))
MASKED = "tensorc.masked"
"""On a pad: it is never built, since its reader loads from its source under masks."""
RECOMPUTED = "tensorc.recomputed"
"""On a pad: each task of its reader computes its own part of it, from the layers behind it."""

PACKING_LEVELS = (DISTRIBUTION, CACHE_PARALLEL, VECTOR_PARALLEL)

Sizes = tuple[int, ...]
"""One for each loop of the op that has the schedule. 0 leaves a loop whole."""


@dataclass(frozen=True)
class Packing:
    """An input is copied into panels along the vector loop."""

    input: int
    width: int = 0
    before: str = field(default="", metadata={"choices": PACKING_LEVELS})
    """The level ahead of which the copy is made: once for all tasks, once in each task, or in each cache block."""
    copy_tile: Sizes = ()
    copy_tasks: Sizes = ()
    """The register tile of the copy, and its tasks where it is made for all of the op's."""


@dataclass(frozen=True)
class Staging:
    """A transposed input goes through scratch, where its rows and the result's lie multiples of `period` apart."""

    input: int
    period: int
    """In bytes."""
    copy_tile: Sizes
    tile: Sizes
    """The register tile of the copy, and that of the op once it reads the scratch."""


@dataclass(frozen=True)
class Prefetch:
    panels: tuple[int, ...] = ()
    """The inputs whose next panel is fetched while the present one is read again and again."""
    rows: tuple[int, ...] = ()
    """The inputs whose next block of rows is fetched while this op passes over the present one."""
    bands: tuple[int, ...] = ()
    """The matrices whose next band of rows is fetched while a product reads the present one, for the only time."""
    runs: tuple[int, ...] = ()
    """The inputs whose rows lie end to end and are read once, in order. Those a page further on are fetched."""
    tiles: tuple[int, ...] = ()
    """The inputs of a product whose next register tile of rows is fetched, along with its epilogue's operands."""


Part = TypeVar("Part", Packing, Staging, Prefetch)


@dataclass(frozen=True)
class Schedule:
    levels: Mapping[str, Sizes] = field(default_factory=dict)
    vector_loop: int | None = None
    """The loop whose iterations are the lanes. An op that has this but no register tile runs in its producer's."""
    loop_order: tuple[int, ...] | None = None
    """How the loops over register tiles nest, outermost first, if not as the op has them."""
    packing: Packing | Literal[False] | None = None
    staging: Staging | Literal[False] | None = None
    prefetch: Prefetch | Literal[False] | None = None
    """For these three, False says not to."""

    @property
    def has_register_tile(self) -> bool:
        return any(level in self.levels for level in VECTOR_LEVELS)

    def with_sizes(self, level: str, sizes: Sequence[int]) -> Schedule:
        return replace(self, levels={**self.levels, level: tuple(sizes)})


def schedule_of(op: StructuredOp) -> Schedule:
    if not op.attributes:
        return Schedule()
    for key in filter(_part_meant_by, op.attributes):
        raise op.error(f"has the unknown attribute {key}; did you mean {_part_meant_by(key)}?")
    count, levels = op.num_loops, {}
    for level in (*LEVELS, *GPU_LEVELS):
        if (sizes := tile_sizes(op, level)) is not None:
            if min(sizes, default=0) < 0:
                raise op.error(f"has the tile sizes {list(sizes)} for {level}, but none may be negative")
            if any(sizes) and len(sizes) > count:
                raise op.error(f"has {len(sizes)} tile sizes for {level}, but {count} loops")
            levels[level] = (*sizes, *[0] * count)[:count]
    lanes, order = op.attributes.get(VECTOR_LOOP), op.attributes.get(LOOP_ORDER)
    if lanes is not None and not (type(lanes) is int and 0 <= lanes < count):
        raise op.error(f"has {VECTOR_LOOP} = {spell(lanes)}, but that must be one of its {count} loops")
    if order is not None and not (_are_counts(order) and sorted(order) == list(range(count))):
        raise op.error(f"has {LOOP_ORDER} = {spell(order)}, but that must list each of its {count} loops once")
    parts = _read(op, PACKING, Packing), _read(op, STAGING, Staging), _read(op, PREFETCH, Prefetch)
    return Schedule(levels, lanes, order, *parts)


@cache
def _part_meant_by(key: str) -> str | None:
    """The attribute of a schedule of which this is a misspelling."""
    parts = (VECTOR_LOOP, LOOP_ORDER, PACKING, STAGING, PREFETCH)
    return None if key in parts else next(iter(get_close_matches(key, parts, n=1, cutoff=0.9)), None)


def set_schedule(op: Op, schedule: Schedule) -> None:
    for level in schedule.levels.keys() - {*LEVELS, *GPU_LEVELS}:
        raise op.error(f"can't have sizes for '{level}'; the levels are {', '.join((*LEVELS, *GPU_LEVELS))}")
    for level, sizes in schedule.levels.items():
        if not _are_counts(tuple(sizes)):
            raise op.error(f"can't have the tile sizes {list(sizes)} for {level}; each must be an int of 0 or more")
    # One attribute holds the levels of one kind of target.
    is_for_cpu = not schedule.levels.keys().isdisjoint(LEVELS)
    for level in LEVELS if is_for_cpu else (*LEVELS, *GPU_LEVELS):
        if tile_sizes(op, level) != schedule.levels.get(level):
            set_tile_sizes(op, level, schedule.levels.get(level))
    parts = {PACKING: schedule.packing, STAGING: schedule.staging, PREFETCH: schedule.prefetch}
    written = {key: part and _as_attribute(part) for key, part in parts.items()}
    for key, value in {VECTOR_LOOP: schedule.vector_loop, LOOP_ORDER: schedule.loop_order, **written}.items():
        if value is None:
            op.attributes.pop(key, None)
        else:
            op.attributes[key] = value


def register_schedule(tile: Sequence[int], vector_loop: int) -> Schedule:
    """The whole schedule of an elementwise op inside a task."""
    return Schedule({VECTOR_PARALLEL: tuple(tile)}, vector_loop)


def _as_attribute(part: Packing | Staging | Prefetch) -> DictAttr:
    return DictAttr({each.name: value for each in fields(part) if (value := getattr(part, each.name)) != each.default})


def _are_counts(value: Attribute) -> bool:
    return type(value) is tuple and all(type(each) is int and each >= 0 for each in value)


def _read(op: StructuredOp, key: str, kind: type[Part]) -> Part | Literal[False] | None:
    given: Any = op.attributes.get(key)
    if given is None or given is False:
        return given
    known = {each.name: each for each in fields(kind)}
    try:
        part = kind(**given)
    except TypeError:
        raise op.error(f"has {key} = {spell(given)}, but needs false or a dictionary of {', '.join(known)}") from None
    for name, value in given.items():
        if choices := known[name].metadata.get("choices"):
            is_valid, expected = value in choices, f"one of {', '.join(choices)}"
        elif known[name].type == "Sizes":
            is_valid, expected = _are_counts(value) and len(value) == op.num_loops, f"{op.num_loops} tile sizes"
        elif name in ("width", "period"):
            is_valid, expected = type(value) is int and value > 0, "a positive i64"
        else:
            positions = (value,) if name == "input" else value
            is_valid = _are_counts(positions) and all(each < op.num_inputs for each in positions)
            expected = f"{'one' if name == 'input' else 'a list'} of its {op.num_inputs} inputs"
        if not is_valid:
            raise op.error(f"has {name} = {spell(value)} in {key}, but that must be {expected}")
    return part
