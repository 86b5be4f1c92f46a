"""The mutable globals of one instance of a program, in the device's memory."""

from __future__ import annotations

import weakref
from collections.abc import Sequence

from tensorc.backend.cpu.abi import Global
from tensorc.runtime.gpu.memory import Loan, allocate_global, fill_global
from tensorc.runtime.gpu.services import Services
from tensorc.runtime.state import Holder, StateTable, empty_holders


class DeviceState(StateTable):
    """Its blocks are lent to it, so that it can give them back from a finalizer. Make and reset it within a call."""

    def __init__(self, globals: Sequence[Global], constants: Sequence[int], services: Services) -> None:
        super().__init__(globals, constants)
        self._services = services
        self.blocks: list[int] = []
        give_back = weakref.finalize(self, _give_back, self.blocks, self.holders, services)
        give_back.atexit = False
        try:
            for entry in self.variables.values():
                self.blocks.append(allocate_global(entry, services.blocks, services.driver))
                services.blocks.lend(self.blocks[-1])
        except BaseException:
            # The traceback would keep the globals that did fit.
            give_back()
            raise
        self.place(self.variables, self.blocks)
        self.reset()

    def reset(self) -> None:
        services, self.is_half_written.value = self._services, True
        for entry, block in zip(self.variables.values(), self.blocks, strict=True):
            fill_global(entry, block, services.driver, services.stream)
        empty_holders(self.holders, services.blocks.end_loan)
        self.is_half_written.value = False


def _give_back(blocks: Sequence[int], holders: Sequence[Holder], services: Services) -> None:
    for block in (*blocks, *filter(None, (holder[0] for holder in holders))):
        services.blocks.give_back(Loan(block, {services.timeline}, set()))
