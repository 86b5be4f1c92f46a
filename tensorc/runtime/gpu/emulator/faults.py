"""Puts into words the fault at which a launch stopped."""

from __future__ import annotations

import math

import numpy as np

from tensorc.runtime.gpu.driver import DriverError
from tensorc.runtime.gpu.emulator import abi
from tensorc.runtime.gpu.emulator.abi import Fault
from tensorc.runtime.gpu.emulator.instrument import Site
from tensorc.runtime.gpu.emulator.kernels import Launch
from tensorc.runtime.gpu.emulator.support import support

_SPACES = {abi.GLOBAL: "global", abi.SHARED: "shared", abi.CONSTANT: "constant", 0: "generic"}
_PLAIN = {
    Fault.BAD_OPERAND: "has an operand that is out of range",
    Fault.BAD_DIVISION: "divides by zero, or the lowest integer by -1",
    Fault.TRAP: "traps",
    Fault.STACK_OVERFLOW: "overflows its stack",
}


def describe_fault(launch: Launch) -> DriverError:
    native = support()
    kind, site_number, first, second = native.array("fault", np.int64, 4).tolist()
    thread, site = int(native.array("thread", np.int32, 1)[0]), launch.kernel.host.sites[site_number]
    block = tuple(native.array("geometry", np.int32, 9)[6:].tolist())
    who = f"thread {_place(thread, launch)} of block {block}"
    match kind:
        case Fault.OUT_OF_BOUNDS | Fault.MISALIGNED:
            what = _bad_access(launch, site, Fault(kind), first, second)
        case Fault.OUTSIDE_LOCAL:
            what = f"makes a {site.kind} out of bounds, at offset {first} of a local variable of {second} bytes"
        case Fault.DIVERGENT_WARP if strays := first & ~second:
            what = f"diverges: the instruction's mask leaves out lane {_lowest(strays)}, which runs it"
        case Fault.DIVERGENT_WARP:
            absent = thread - thread % abi.WARP + _lowest(second & ~first)
            what = f"diverges: it waits for its warp, but {_whereabouts(absent, launch)}"
        case Fault.DIVERGENT_BARRIER:
            what = f"diverges: it waits at a barrier, but {_whereabouts(_absent_from(thread, launch), launch)}"
        case _:
            what = _PLAIN[Fault(kind)]
    return launch.kernel.error(f"faults: {who} {what}\n  in {_where(site)}")


def _bad_access(launch: Launch, site: Site, kind: Fault, address: int, size: int) -> str:
    memory = launch.kernel.module.memory
    access, place = f"{_SPACES[site.space]} {site.kind} of {size} bytes", memory.describe(address)
    if kind is Fault.MISALIGNED:
        return f"makes a misaligned {access}, which needs a multiple of {site.alignment}, at {place}"
    if allocation := memory.holding(address, size):
        lacks = "is read-only" if site.space & allocation.rights == site.space else "is in another address space"
        return f"makes a {access} at {place}, which {lacks}"
    return f"makes a {access} out of bounds, at {place}"


def _waiting_at(thread: int) -> tuple[int, int] | None:
    """The site, and the mask or the barrier's number."""
    native, (warp, lane) = support(), divmod(thread, abi.WARP)
    if any(int(native.array(name, np.uint32, 32)[warp]) >> lane & 1 for name in ("at_barrier", "at_collective")):
        site, mask = (int(native.array(name, np.uint32, abi.MOST_THREADS)[thread]) for name in ("sites", "masks"))
        return site, mask
    return None


def _absent_from(waiting: int, launch: Launch) -> int:
    barrier = _waiting_at(waiting)
    return next(thread for thread in range(math.prod(launch.block)) if _waiting_at(thread) != barrier)


def _whereabouts(thread: int, launch: Launch) -> str:
    if thread >= math.prod(launch.block):
        return f"the warp has no lane {thread % abi.WARP}"
    if (waiting := _waiting_at(thread)) is None:
        return f"thread {_place(thread, launch)} has returned"
    site = launch.kernel.host.sites[waiting[0]]
    return f"thread {_place(thread, launch)} waits elsewhere or with another operand, in {_where(site)}"


def _where(site: Site) -> str:
    return f"{site.function}{f', block %{site.block}' if site.block else ''}: {site.text}"


def _place(thread: int, launch: Launch) -> tuple[int, int, int]:
    width, height, _ = launch.block
    return thread % width, thread // width % height, thread // (width * height)


def _lowest(lanes: int) -> int:
    return (lanes & -lanes).bit_length() - 1
