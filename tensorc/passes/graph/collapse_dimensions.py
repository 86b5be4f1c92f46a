from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.observers import count, unobserved
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import on_the_side
from tensorc.target.record import target_of
from tensorc.transforms.canonical.reshapes import PATTERNS
from tensorc.transforms.dispatch.collapsing import collapse_group
from tensorc.transforms.dispatch.grouping import blocks_to_group, form_groups, is_dispatch_function
from tensorc.transforms.tiling.machine import Machine


@dataclass(frozen=True)
class CollapseDimensions(Pass, name="collapse-dimensions", anchor=FunctionLike):
    """Merges adjacent loops that all ops of a future dispatch walk together. It leaves no reshape between those ops."""

    def run(self, function: FunctionLike) -> None:
        if is_dispatch_function(function):
            return
        machine = Machine.of(target_of(function))
        with unobserved():
            groups = [group for block in list(blocks_to_group(function)) for group in form_groups(block, machine)]
        saved = sum(collapse_group(group.in_order()) for group in groups)
        count("loops merged", saved)
        if saved:
            apply_greedily(function, on_the_side(*PATTERNS))
