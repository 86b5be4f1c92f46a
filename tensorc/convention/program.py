"""What compiled and interpreted programs offer alike."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Generic, NoReturn, Self, TypeVar

from tensorc.ir.diagnostics import Error

FunctionT = TypeVar("FunctionT")

_HALF_WRITTEN = (
    "an earlier call failed after it had begun to change the state, which may now be half written; "
    "call reset() on this program or instance to start from the initial state"
)


class PicklingError(Error, TypeError):
    """A TypeError too, as from any object that can't be pickled."""


class HalfWrittenError(Error):
    def __init__(self, message: str = _HALF_WRITTEN) -> None:
        super().__init__(message)


class Unpicklable:
    """A program or one of its functions."""

    def __reduce__(self) -> NoReturn:
        raise PicklingError(
            "a program and its functions can't be pickled or deep-copied; write a compiled program with "
            "program.save(path), and call tensorc.load(path) where it is needed"
        )

    def __copy__(self) -> Self:
        return self


class Program(Unpicklable, Generic[FunctionT]):
    """Gives each public function by its name. It is also an instance: it has mutable globals of its own."""

    def __init__(self, functions: dict[str, FunctionT]) -> None:
        self._functions = functions

    @property
    def functions(self) -> list[str]:
        return list(self._functions)

    def instantiate(self) -> Self:
        """Another instance, which shares the code and the weights. Its mutable globals have their initial values."""
        raise NotImplementedError

    def reset(self) -> None:
        """Gives this instance's mutable globals their initial values again, and frees what they have grown."""
        raise NotImplementedError

    def save(self, path: str | os.PathLike[str]) -> None:
        raise Error("only a program from tensorc.compile can be saved, since a saved program is native code")

    def __getitem__(self, name: str) -> FunctionT:
        if name not in self._functions:
            raise unknown_function(name, self.functions)
        return self._functions[name]

    def __call__(self, *_: object, **__: object) -> NoReturn:
        example = next(iter(self._functions), "main")
        raise Error(f'a program is a set of functions, so pick the one to call: program["{example}"](...)')

    def __iter__(self) -> Iterator[str]:
        return iter(self._functions)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with the functions {self.functions}>"


def unknown_function(name: str, names: Sequence[str]) -> Error:
    listed = f"the public ones are {', '.join(names)}" if names else "the program has no public ones"
    return Error(f"there is no function '{name}'; {listed}")
