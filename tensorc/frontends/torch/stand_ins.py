"""Takes the place of a value that changes from call to call, to show that no call looks at it."""

from __future__ import annotations

from typing import Any, NoReturn


class StandIn:
    """It can be added to, as a counter or a log is. Any other use is an error, which `was_read` outlasts."""

    __slots__ = ("kind", "was_read")

    def __init__(self, kind: type) -> None:
        self.kind, self.was_read = kind, False

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # PyTorch's C++ would take `isinstance` at its word, and read this as a tensor.
        return self.kind if self.kind in (int, float, str) else StandIn

    def _grown(self, _: Any) -> StandIn:
        return self

    def _read(self, *_: Any) -> NoReturn:
        self.was_read = True
        raise TypeError("the value is not known")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self._read()

    __add__ = __radd__ = __sub__ = append = extend = add = _grown
    # Every object has these, or is asked for them by those who go on without. All other operators are missing.
    __bool__ = __eq__ = __hash__ = __repr__ = __len__ = __iter__ = __index__ = __float__ = _read
