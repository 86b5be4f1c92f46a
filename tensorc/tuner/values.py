"""Whether a candidate gives the values of the untuned program. Its sums may be ordered differently."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tensorc.checking.comparison import Tolerance, default_tolerance, difference
from tensorc.checking.outcomes import Outcome, summary
from tensorc.convention.dtypes import Array


def fault_in(found: Sequence[Outcome], expected: Sequence[Outcome]) -> str | None:
    for outcome, reference in zip(found, expected, strict=True):
        if outcome.error and not reference.error:
            return f"fails: {summary(outcome.error)}"
        for place, output in reference.outputs.items():
            wanted = np.asarray(output.array)
            array = np.asarray(outcome.outputs[place].array)
            if array.tobytes() != wanted.tobytes() and (wrong := difference(array, wanted, _tolerance(wanted))):
                return f"gives other values in {output.label}: {wrong}"
    return None


def _tolerance(expected: Array) -> Tolerance:
    """A sum that cancels is as far off as its neighbours, so the absolute part follows their usual size."""
    with np.errstate(all="ignore"):
        sizes = np.abs(expected).astype(np.float64).ravel()
    sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
    return Tolerance(absolute=default_tolerance(expected) * float(np.median(sizes)) if sizes.size else 0.0)
