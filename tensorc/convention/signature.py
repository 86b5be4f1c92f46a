"""What a function takes and gives, as its caller sees it. Loading a saved program needs this, but no dialect."""

from __future__ import annotations

from dataclasses import dataclass, field

from tensorc.ir.diagnostics import printable
from tensorc.ir.types import OpaqueType, Type, spell_result_types

BUFFER_VIEW = OpaqueType("!hal.buffer_view")
"""The dialect's own type, since types are interned."""


@dataclass(frozen=True)
class Parameter:
    type: Type
    """A scalar, tensor, vector or memref. It is BUFFER_VIEW for one that is never imported, which takes any array."""
    is_written: bool = False
    """Whether the caller's array is written in place."""
    name: str | None = None
    is_room: bool = field(default=False, compare=False)
    """Whether an array of any shape will do if it has enough elements. The function gets the start of it."""


@dataclass(frozen=True)
class Binding:
    slot: tuple[int, int]
    """The set and the binding."""
    is_written: bool

    def __str__(self) -> str:
        return f"binding {self.slot[1]}" + (f" of set {self.slot[0]}" if self.slot[0] else "")


@dataclass(frozen=True)
class Signature:
    """A call passes the arguments, then one array for each binding, and `constant_count` push constants."""

    name: str
    arguments: tuple[Parameter, ...]
    results: tuple[Type, ...]
    bindings: tuple[Binding, ...] = ()
    constant_count: int = 0
    result_names: tuple[str | None, ...] = ()
    """Empty, or one for each result."""
    workgroups: tuple[int | None, ...] = ()
    """Empty unless the caller may size the grid. Then, the default count along x, y and z, or None where it must.
    Along an axis whose default is 1, the code has no loop over workgroups, so no other count is taken."""
    narrow_results: tuple[int, ...] = ()
    """The positions of the results that come as `ml_dtypes`' integers of 2 or 4 bits."""
    lacks_workload: bool = field(default=False, compare=False)
    """Whether the caller sizes the grid only because the IR's formula for it reads numbers that no call passes."""

    @property
    def input_count(self) -> int:
        return len(self.arguments) + len(self.bindings)

    @property
    def written(self) -> list[bool]:
        """For each argument and binding, whether the caller's array is written in place."""
        return [*(port.is_written for port in self.arguments), *(port.is_written for port in self.bindings)]

    def __str__(self) -> str:
        inputs = [*(f"{p.name}: {p.type}" if p.name else p.type for p in self.arguments), *self.bindings]
        results = f" -> {spell_result_types(self.results)}" if self.results else ""
        return printable(f"@{self.name}({', '.join(map(str, inputs))}){results}")


def strided_overlap(position: int, type: Type) -> str:
    """The message for an argument whose writes couldn't reach another's memory in order, since it is a copy."""
    return f"argument {position} overlaps another that is written, but must be copied to get the strides of {type}"
