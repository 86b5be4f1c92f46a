"""What an instance of a program keeps from one call to the next, and whether a call has begun to change it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from tensorc.convention.dtypes import Array
from tensorc.convention.program import HalfWrittenError
from tensorc.dialects.globals import ENDS_INITIALIZERS, NEVER_HALF_WRITTEN
from tensorc.interpreter.buffers import buffer_of
from tensorc.ir.operation import Op


@dataclass
class Memory:
    globals: dict[Op, Any] = field(default_factory=dict)
    """The value of each global that has been touched, by the op that declares it."""
    functions: dict[Op, Callable[..., list[Any]]] = field(default_factory=dict)
    is_half_written: bool = False
    _owners: dict[int, Op] = field(default_factory=dict)
    """The globals that are buffers, by the identity of the array that owns their memory."""

    def set_buffer(self, variable: Op, buffer: Array) -> None:
        if variable in self.globals:
            self._owners.pop(id(buffer_of(self.globals[variable]).memory), None)
        self.globals[variable], self._owners[id(buffer_of(buffer).memory)] = buffer, variable

    def changing(self, variable: Op) -> None:
        """Call this ahead of the change."""
        if NEVER_HALF_WRITTEN not in variable.attributes:
            self.is_half_written = ENDS_INITIALIZERS not in variable.attributes

    @contextmanager
    def in_call(self) -> Iterator[None]:
        """Whatever ends the call early, Ctrl-C included, leaves the mark of any change."""
        if self.is_half_written:
            raise HalfWrittenError
        token = _CALLED.set(self)
        try:
            yield
            self.is_half_written = False
        finally:
            _CALLED.reset(token)


_CALLED = ContextVar[Memory | None]("called", default=None)


def note_write(array: Array) -> None:
    """Most kernels see only their operands, so the running call's instance is found through a context variable."""
    memory = _CALLED.get()
    if memory and memory._owners and (variable := memory._owners.get(id(buffer_of(array).memory))):
        memory.changing(variable)
