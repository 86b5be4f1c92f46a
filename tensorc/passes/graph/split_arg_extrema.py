from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import machine_of
from tensorc.transforms.arg_extrema import split_arg_extremum
from tensorc.transforms.canonical import canonical_patterns


@dataclass(frozen=True)
class SplitArgExtrema(Pass, name="split-arg-extrema", anchor=FunctionLike):
    """Rewrites an argmax or argmin along contiguous rows as plain reductions, which lanes and threads can share.

    Where the length of the rows is dynamic, an `scf.if` decides.
    """

    shortest_row: int = option(0, help="Leave rows that are shorter than this. 0 takes the target's `long_row`.")

    def run(self, function: FunctionLike) -> None:
        shortest_row = self.shortest_row or machine_of(function).long_row
        if apply_once(function, [split_arg_extremum.bind(shortest_row=shortest_row)]):
            # Drops the extremum itself where only its position is used.
            apply_greedily(function, canonical_patterns())
