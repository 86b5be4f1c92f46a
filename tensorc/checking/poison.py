"""The poison in the outputs of one call, and the ops that it comes from."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from tensorc.checking.outcomes import Outcome, Place
from tensorc.convention.dtypes import Array
from tensorc.interpreter.poison.detector import Origin
from tensorc.interpreter.poison.twins import blame, differing_bits, follow, has_lost_track, undefined_by_poison
from tensorc.interpreter.registry import RunError
from tensorc.interpreter.sanitizer import OutOfStepsError

Run = Callable[[], Outcome]
"""Makes the call in a new program."""


def with_poison(outcome: Outcome, run: Run, origins: Sequence[Origin], lenient: bool = False) -> Outcome:
    """`outcome`, with its poison marked, or with the error of undefined behavior where poison leads to that.

    With `lenient`, what is in doubt counts as poison or undefined, as it must in a reference.
    """
    if outcome.error and not isinstance(outcome.error, RunError):
        return outcome
    twin = follow(run, run, lenient=lenient)
    if has_lost_track(twin.error) and not lenient:
        return outcome
    if isinstance(twin.error, OutOfStepsError):
        return replace(outcome, error=outcome.error or twin.error)
    if isinstance(twin.error, RunError) and (error := undefined_by_poison(twin.error, outcome.error)):
        return Outcome(error=error, steps=outcome.steps)

    def origin_of(place: Place, position: int) -> Origin | None:
        def suffice(only: Collection[Origin]) -> bool:
            masks = _poisoned(outcome, follow(run, run, only))
            return place in masks and bool(masks[place].flat[position])

        return blame(origins, suffice)

    return replace(outcome, poison=_poisoned(outcome, twin), origin_of=origin_of)


def _poisoned(outcome: Outcome, twin: Outcome) -> dict[Place, Array]:
    masks = {}
    for place in outcome.outputs.keys() & twin.outputs.keys():
        usual, other = (np.asarray(each.outputs[place].array) for each in (outcome, twin))
        mask = np.asarray(differing_bits(usual, other)) if usual.shape == other.shape else np.ones(usual.shape, bool)
        if mask.any():
            masks[place] = mask
    return masks
