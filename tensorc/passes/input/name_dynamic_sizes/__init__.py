from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.input.name_dynamic_sizes.size_naming import name_dynamic_sizes
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class NameDynamicSizes(Pass, name="name-dynamic-sizes", anchor=FunctionLike):
    """Makes each dynamic size one value, computed as early as it can be, and asserts the agreements that ops assume.

    It also simplifies integer arithmetic on sizes, and rewrites tensor.reshape as collapse_shape and expand_shape.
    """

    def run(self, function: FunctionLike) -> None:
        name_dynamic_sizes(function)
