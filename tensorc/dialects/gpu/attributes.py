"""The attributes of the gpu dialect: its enums, address spaces, and the mappings of `scf.forall` onto a GPU."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, OpaqueAttr
from tensorc.ir.types import MemRefType, Type

AXES = ("x", "y", "z")


def gpu_enum(mnemonic: str, *cases: str) -> kinds.AttrKind[str]:
    """A bare word in an op's syntax. The generic form has `#gpu.dim<x>`, which was `#gpu<dim x>` up to MLIR 22."""
    plain = kinds.enum(*cases, mnemonic=f"gpu.{mnemonic}", older=[(f"{mnemonic} {case}", case) for case in cases])
    return replace(plain, inline=str, mnemonic=None, words=cases)


_AXIS_NAME = gpu_enum("dim", *AXES)
AXIS: kinds.AttrKind[int] = kinds.AttrKind(
    _AXIS_NAME.description,
    lambda attribute: AXES.index(_AXIS_NAME.decode(attribute)),
    lambda axis: _AXIS_NAME.encode(AXES[axis]),
    AXES.__getitem__,
    words=AXES,
)

_SPACES = ("global", "workgroup", "private", "constant")
_SPACE_NAME = kinds.enum(*_SPACES, mnemonic="gpu.address_space")
ADDRESS_SPACE = replace(_SPACE_NAME, inline=None, mnemonic=None)
SHARED_SPACE = "#gpu.address_space<workgroup>"

_SPELT_SPACES = {f"#gpu.address_space<{name}>": name for name in _SPACES} | {
    # The numbers of NVIDIA's and AMD's LLVM targets, and SPIR-V's names.
    "3": "workgroup",
    "5": "private",
    "#spirv.storage_class<Workgroup>": "workgroup",
    "#spirv.storage_class<Function>": "private",
}


def address_space(type: Type) -> str | None:
    """One of the gpu dialect's names, or None where the type states no space or another one."""
    space = type.space if isinstance(type, MemRefType) else None
    return _SPELT_SPACES.get(space.partition(" : ")[0]) if space else None


class Worker(Enum):
    """What runs one iteration of a mapped loop."""

    WORKGROUP = "workgroup"
    SUBGROUP = "subgroup"
    THREAD = "thread"
    LANE = "lane"


class Mapping(NamedTuple):
    worker: Worker
    order: list[int]
    """The loops, from the one that changes slowest along the workers to the one that changes fastest."""


_WORKERS = {
    "gpu.block": Worker.WORKGROUP,
    "iree_codegen.workgroup_mapping": Worker.WORKGROUP,
    "gpu.warp": Worker.SUBGROUP,
    "gpu.thread": Worker.THREAD,
    "gpu.lane": Worker.LANE,
    "iree_gpu.lane_id": Worker.LANE,
}
_PLACE = re.compile(r"\s*([xyz])?\D*(\d*)\s*")


_SPELLINGS = {
    Worker.WORKGROUP: "gpu.block",
    Worker.SUBGROUP: "gpu.warp",
    Worker.THREAD: "gpu.thread",
    Worker.LANE: "gpu.lane",
}


def linear_mapping(worker: Worker, order: Sequence[int]) -> Attribute:
    """The `mapping` that numbers the workers through the loops. `order` is as in `Mapping`."""
    places = {loop: place for place, loop in enumerate(reversed(order))}
    return tuple(OpaqueAttr(_SPELLINGS[worker], f"linear_dim_{places[loop]}") for loop in range(len(order)))


def mapping_of(attribute: Attribute) -> Mapping | None:
    """Reads the `mapping` of an `scf.forall`. None unless it puts all loops onto one kind of worker of a GPU."""
    items = attribute if isinstance(attribute, tuple) else ()
    workers = {_WORKERS.get(item.name) if isinstance(item, OpaqueAttr) else None for item in items}
    if len(workers) != 1 or (worker := workers.pop()) is None:
        return None
    places = []
    for item in items:
        if not (found := _PLACE.fullmatch(item.body or "")):
            return None
        places.append((found[1] or "", int(found[2] or 0)))
    return Mapping(worker, sorted(range(len(places)), key=places.__getitem__, reverse=True))
