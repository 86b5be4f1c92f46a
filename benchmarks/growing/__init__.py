"""Programs that grow along one axis each. `PROGRAMS[name](n)` is a text about `n` times as long as for 1."""

from . import control, graphs, integers  # noqa: F401
from .writing import PROGRAMS

__all__ = ["PROGRAMS"]
