"""Tables of ops, passes and the like, whose entries are imported when they are first named."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableMapping
from typing import TypeVar

T = TypeVar("T")


class Registry(MutableMapping[str, T]):
    """Things by name. The package that defines them says how to import them, with `load_with`.

    Looking a name up imports as little as possible, and iterating imports everything.
    """

    def __init__(self) -> None:
        self.loaded: dict[str, T] = {}
        """The entries that have been imported so far."""
        self._loaders: list[Callable[[str], object]] = []
        self._load_all: Callable[[], object] = lambda: None

    def load_with(self, *loaders: Callable[[str], object], everything: Callable[[], object]) -> None:
        """`loaders` are called in order with a missing name, until one has made it appear."""
        self._loaders, self._load_all = list(loaders), everything

    def __getitem__(self, name: str) -> T:
        for load in self._loaders:
            if name in self.loaded:
                break
            load(name)
        return self.loaded[name]

    def __setitem__(self, name: str, entry: T) -> None:
        assert name not in self.loaded, f"{name} is defined twice"
        self.loaded[name] = entry

    def __delitem__(self, name: str) -> None:
        del self.loaded[name]

    def __iter__(self) -> Iterator[str]:
        self._load_all()
        return iter(self.loaded)

    def __len__(self) -> int:
        self._load_all()
        return len(self.loaded)
