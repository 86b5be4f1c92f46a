"""The functions of a module that can be called from outside."""

from __future__ import annotations

from tensorc.dialects.func import FunctionLike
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
