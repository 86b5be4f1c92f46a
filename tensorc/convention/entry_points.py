"""The functions of a module that can be called from outside."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.func import FunctionLike
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op


def entry_points(module: Op) -> dict[str, FunctionLike]:
    """The public functions that have a body, by their own names, at any depth of modules and executables."""
    found: dict[str, FunctionLike] = {}
    containers = [module]
    for container in containers:
        for op in container.children():
            if not isinstance(op, FunctionLike):
                containers.append(op)
            elif op.is_public and not op.is_declaration:
                found.setdefault(op.sym_name, op)
    return found


def unknown_function(name: str, names: Sequence[str]) -> Error:
    listed = f"the public ones are {', '.join(names)}" if names else "the program has no public ones"
    return Error(f"there is no function '{name}'; {listed}")
