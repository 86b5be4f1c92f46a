"""When a result counts as right."""

import numpy as np

_TOLERANCES = {"float32": 1e-4, "bfloat16": 2**-6}
"""Of any element's error, relative to the largest expected element. Integers must be equal."""


def disagreement(found: np.ndarray, expected: np.ndarray) -> str | None:
    if (found.shape, found.dtype) != (expected.shape, expected.dtype):
        return f"it is {found.dtype}{list(found.shape)}, but must be {expected.dtype}{list(expected.shape)}"
    wide = expected.astype(np.float64)
    error = np.abs(found.astype(np.float64) - wide).max()
    allowed = _TOLERANCES.get(expected.dtype.name, 0) * np.abs(wide).max()
    return None if error <= allowed else f"an element is off by {error:.3g}, but may be by at most {allowed:.3g}"
