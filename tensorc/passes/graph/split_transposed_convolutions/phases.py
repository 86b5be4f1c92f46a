"""The arithmetic of one axis: which taps of the filter meet the image's elements, at which positions of the result."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple


class Run(NamedTuple):
    """Consecutive phases that read the same elements of the image, and so make one convolution."""

    first_phase: int
    phases: int
    taps: int
    """Of each phase. With none, a phase meets only zeros."""
    first_tap: int
    """Of the first phase."""
    first_element: int
    """What that tap reads in the first period. It may be outside the image."""


@dataclass(frozen=True)
class SpreadAxis:
    """At `position`, `tap` reads the place `position * stride + tap * dilation - origin`.

    Element `i` of the image is at the place `i * spacing`. Every other place holds a zero.
    """

    stride: int
    dilation: int
    taps: int
    origin: int
    spacing: int

    @property
    def period(self) -> int:
        """Positions that are this far apart use the same taps. A position's remainder is its phase."""
        return self.spacing // math.gcd(self.spacing, self.stride)

    @property
    def tap_step(self) -> int:
        """How far apart the taps of one phase are."""
        return self.spacing // math.gcd(self.spacing, self.dilation)

    @property
    def elements_a_period(self) -> int:
        return self.period * self.stride // self.spacing

    @property
    def elements_a_tap(self) -> int:
        return self.tap_step * self.dilation // self.spacing

    @property
    def tap_shift(self) -> int:
        """How the taps move from one phase of a run to the next."""
        return -(self.stride // self.dilation)

    def runs(self) -> list[Run]:
        runs: list[Run] = []
        for run in map(self._lone_phase, range(self.period)):
            if runs and (runs[-1].taps, runs[-1].first_element) == (run.taps, run.first_element):
                runs[-1] = runs[-1]._replace(phases=runs[-1].phases + 1)
            else:
                runs.append(run)
        return runs

    def _lone_phase(self, phase: int) -> Run:
        for tap in range(min(self.taps, self.tap_step)):
            element, gap = divmod(phase * self.stride + tap * self.dilation - self.origin, self.spacing)
            if gap == 0:
                return Run(phase, 1, len(range(tap, self.taps, self.tap_step)), tap, element)
        return Run(phase, 1, 0, 0, 0)
