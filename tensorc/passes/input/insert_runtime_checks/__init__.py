from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.input.insert_runtime_checks.runtime_checks import insert_runtime_checks
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class InsertRuntimeChecks(Pass, name="insert-runtime-checks", anchor=FunctionLike):
    """Guards with cf.assert each index, slice, size and loop step that can't be proved to be in range.

    Sizes that must be equal are name-dynamic-sizes' concern.
    """

    def run(self, function: FunctionLike) -> None:
        insert_runtime_checks(function)
