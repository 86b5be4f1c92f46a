"""The functions of a module that can be called from outside."""

from __future__ import annotations

from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op


def entry_points(module: Op) -> dict[str, FunctionLike]:
    """The public functions that have a body and ranks, by their own names, at any depth of modules and executables."""
    found: dict[str, FunctionLike] = {}
    containers = [module]
    for container in containers:
        for op in container.children():
            if not isinstance(op, FunctionLike):
                containers.append(op)
            elif is_exposed(op) and not op.is_declaration:
                found.setdefault(op.sym_name, op)
    return found


def is_exposed(function: FunctionLike) -> bool:
    """No caller from outside can give or take a value without a rank."""
    return function.is_public and not has_unranked_port(function)


def has_unranked_port(function: FunctionLike) -> bool:
    return not all(type.is_ranked for type in (*function.function_type.inputs, *function.function_type.results))
