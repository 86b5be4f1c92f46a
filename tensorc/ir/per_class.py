"""A cache for what is worked out once for each class of op."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TypeVar, cast

Compute = TypeVar("Compute", bound=Callable[..., object])


def per_class(compute: Compute) -> Compute:
    """`functools.cache` with the function's own signature, since mypy doesn't take a class for hashable."""
    return cast(Compute, cache(compute))
