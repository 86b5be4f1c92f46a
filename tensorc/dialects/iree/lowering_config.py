"""The `lowering_config` attribute: an op's tile sizes at each level, in IREE's spelling."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects.iree.gpu_config import GPU_LEVELS, GPULoweringConfig
from tensorc.ir.attributes import Attribute, DictAttr
from tensorc.ir.operation import Op
from tensorc.ir.types import Scalable
from tensorc.syntax.attribute_parser import DIALECT_ATTRIBUTES
from tensorc.syntax.parser import Parser

DISTRIBUTION = "distribution"
CACHE_PARALLEL = "cache_parallel"
CACHE_REDUCTION = "cache_reduction"
VECTOR_PARALLEL = "vector_common_parallel"
VECTOR_REDUCTION = "vector_reduction"
VECTOR_INNER = "vector_inner_parallel"
LEVELS = (DISTRIBUTION, CACHE_PARALLEL, CACHE_REDUCTION, VECTOR_PARALLEL, VECTOR_REDUCTION, VECTOR_INNER)
VECTOR_LEVELS = LEVELS[3:]

_ATTRIBUTE = "lowering_config"

VECTOR_LOOP = "tensorc.vector_loop"
"""The attribute that names the loop of a structured op whose iterations are the lanes of a vector."""

TASK_NANOSECONDS = "tensorc.task_nanoseconds"
"""The attribute that estimates one iteration of an `scf.forall`, so that little work doesn't wake threads."""


@dataclass(frozen=True)
class LoweringConfig:
    """For some levels, a tile size for each loop. A size of 0 leaves the loop whole."""

    levels: tuple[tuple[str, tuple[int, ...]], ...] = ()

    def __str__(self) -> str:
        # IREE prints the levels by name, not in the order in which they apply.
        entries = (f"{level} = {list(sizes)}" for level, sizes in sorted(self.levels))
        return f"#iree_cpu.lowering_config<{', '.join(entries)}>"


def is_configured(op: Op) -> bool:
    """Whether the op has tile sizes, which are only right for the loops that it has now."""
    return _ATTRIBUTE in op.attributes


def drop_config(op: Op) -> None:
    op.attributes.pop(_ATTRIBUTE, None)


def drop_foreign_config(op: Op, is_for_gpu: bool) -> None:
    """Removes a configuration that was chosen for another kind of device."""
    if not isinstance(op.attributes.get(_ATTRIBUTE), GPULoweringConfig if is_for_gpu else LoweringConfig):
        op.attributes.pop(_ATTRIBUTE, None)


def gpu_config(op: Op) -> GPULoweringConfig:
    """It is empty where the op has none."""
    config = op.attributes.get(_ATTRIBUTE)
    return config if isinstance(config, GPULoweringConfig) else GPULoweringConfig(DictAttr({}))


def set_gpu_entry(op: Op, key: str, value: Attribute) -> None:
    """Sets a level or another entry of the op's configuration for a GPU, or with None removes it."""
    if (config := gpu_config(op).with_entry(key, value)).entries:
        op.attributes[_ATTRIBUTE] = config
    elif isinstance(op.attributes.get(_ATTRIBUTE), GPULoweringConfig):
        del op.attributes[_ATTRIBUTE]


def tile_sizes(op: Op, level: str) -> tuple[int, ...] | None:
    """The sizes that `op`'s configuration has for a level. Until `fix-vscale`, a scalable one counts as its least."""
    sizes = given_tile_sizes(op, level)
    return sizes and tuple(map(int, sizes))


def given_tile_sizes(op: Op, level: str) -> tuple[int, ...] | None:
    """Some may be `Scalable`."""
    config = op.attributes.get(_ATTRIBUTE)
    return dict(config.levels).get(level) if isinstance(config, (LoweringConfig, GPULoweringConfig)) else None


def scale_tile_sizes(op: Op, vscale: int) -> None:
    config = op.attributes.get(_ATTRIBUTE)
    for level, sizes in config.levels if isinstance(config, LoweringConfig) else ():
        set_tile_sizes(op, level, [size.at(vscale) if isinstance(size, Scalable) else size for size in sizes])


def set_tile_sizes(op: Op, level: str, sizes: Sequence[int] | None) -> None:
    """Sets one level, or with None removes it."""
    if level in GPU_LEVELS:
        set_gpu_entry(op, level, None if sizes is None else tuple(sizes))
        return
    given = {each: tile_sizes(op, each) for each in LEVELS} | {level: None if sizes is None else tuple(sizes)}
    levels = tuple((each, found) for each, found in given.items() if found is not None)
    if levels:
        op.attributes[_ATTRIBUTE] = LoweringConfig(levels)
    else:
        op.attributes.pop(_ATTRIBUTE, None)


def _sizes(parser: Parser, given: Attribute, position: int) -> tuple[int, ...]:
    given = given.get("sizes") if isinstance(given, DictAttr) else given
    # A size in brackets of its own is scalable.
    listed: tuple[Attribute, ...] = given if type(given) is tuple else (None,)
    sizes = [size[0] if isinstance(size, tuple) and size else size for size in listed]
    if not all(type(size) is int and size >= 0 for size in sizes):
        raise parser.error("expected a list of tile sizes, none of them negative", position)
    return tuple(Scalable(size) if isinstance(item, tuple) else size for item, size in zip(listed, sizes, strict=True))


def _parse(parser: Parser) -> LoweringConfig:
    start, entries = parser.position, parser.dictionary("<")
    for level in entries.keys() - LEVELS:
        raise parser.error(f"expected a tiling level among {', '.join(LEVELS)}, found '{level}'", start)
    return LoweringConfig(tuple((level, _sizes(parser, entries[level], start)) for level in LEVELS if level in entries))


def parse_listed_levels(parser: Parser) -> LoweringConfig:
    """`#iree_codegen.lowering_config<tile_sizes = [[...], ...]>` lists the levels in order, the cache ones optional."""
    start, lists = parser.position, parser.dictionary("<").get("tile_sizes", ())
    if type(lists) is not tuple or len(lists) > len(LEVELS):
        raise parser.error(f"expected at most {len(LEVELS)} lists of tile sizes", start)
    names = LEVELS if len(lists) > 4 else (DISTRIBUTION, *VECTOR_LEVELS)
    return LoweringConfig(tuple((name, _sizes(parser, each, start)) for name, each in zip(names, lists, strict=False)))


DIALECT_ATTRIBUTES["iree_cpu.lowering_config"] = _parse
DIALECT_ATTRIBUTES["iree_codegen.lowering_config"] = parse_listed_levels
DIALECT_ATTRIBUTES["iree_codegen.lowering.config"] = parse_listed_levels
