"""What the strategies share.

A strategy lists edits of a module. They run in a forked process, on its own copy of that module, and may leave invalid
IR or raise: such a candidate is never tested. Edits that run together must put up with those before them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensorc.dialects import arith
from tensorc.dialects.linalg.named import NamedOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, Type

Edit = Callable[[], None]


class Strategy(NamedTuple):
    name: str
    edits: Callable[[Op], Sequence[Edit]]
    combines: bool = True
    """Whether to try many edits at once, and then ever fewer."""


def written_ops(root: Op) -> list[Op]:
    """The nested ops that the text shows, parents first. That leaves out the bodies of named ops."""
    found, pending = [], root.children()[::-1]
    while pending:
        op = pending.pop()
        found.append(op)
        if op.regions and not isinstance(op, NamedOp):
            pending += reversed(op.children())
    return found


def is_scalar_constant(op: Op) -> bool:
    return op.is_constant and not op.result.type.rank


def plain_constant(before: Op, type: Type) -> Value:
    """0 for an index, which is then in range, and otherwise 1, which hides less."""
    return arith.constant(Builder().before(before), int(type is not INDEX), type)
