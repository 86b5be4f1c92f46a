"""A loaded module and its kernels: their variables, their limits and their code for the host."""

from __future__ import annotations

import ctypes
import math
import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.ir.diagnostics import Error
from tensorc.runtime.gpu.driver import Device, Dimensions, DriverError
from tensorc.runtime.gpu.emulator import abi
from tensorc.runtime.gpu.emulator.instrument import ENTRY, instrument
from tensorc.runtime.gpu.emulator.memory import Memory
from tensorc.runtime.gpu.emulator.products import product_library
from tensorc.runtime.gpu.emulator.support import support
from tensorc.runtime.gpu.emulator.text import Function, Variable, read_module
from tensorc.runtime.library import Library

_SHARED_WITHOUT_OPT_IN = 48 << 10
_LARGEST_BLOCK, _LARGEST_GRID = (1024, 1024, 64), (2**31 - 1, 65535, 65535)
_MOST_PARAMETER_BYTES = 4096
_OPTIMIZING_COST = 4.0
"""About how many times as long a compile takes with LLVM's optimizing code generator."""


class LoadedModule:
    def __init__(self, llvm: str, ptx: str, device: Device, memory: Memory) -> None:
        if (target := re.search(r"^\.target sm_(\d+)", ptx, re.MULTILINE)) and int(target[1]) > device.capability:
            raise DriverError(f"the kernels are for sm_{target[1]}, but the emulator is an sm_{device.capability}")
        self.text, self.ptx, self.device, self.memory = read_module(llvm), ptx, device, memory
        self.is_loaded = True
        self.addresses: dict[str, int] = {}
        self.dynamic_shared = 0
        """The one address of all external shared variables."""
        functions = self.text.functions.values()
        self.kernels = {_symbol(each.name): LoadedKernel(self, each) for each in functions if each.is_kernel}
        try:
            self._place({each.name: each for kernel in self.kernels.values() for each in kernel.host.variables})
        except Error:
            self.unload()
            raise

    def unload(self) -> None:
        self.is_loaded = False
        if self.dynamic_shared:
            self.memory.resize(self.dynamic_shared, self.device.shared_bytes_per_block)
        for address in {*self.addresses.values()}:
            self.memory.free(address)

    def _place(self, variables: dict[str, Variable]) -> None:
        initialized = []
        for name, variable in variables.items():
            is_shared, is_open = variable.space == 3, variable.value in ("undef", "poison")
            if is_shared and not variable.value:
                self.addresses[name] = self._dynamic_shared(variables)
                continue
            if not variable.value or (is_shared and not is_open) or re.search(r"\bptr\b[^,]* @", variable.value):
                raise DriverError(f"the emulator can't give {name} its value")
            space = abi.SHARED if is_shared else abi.CONSTANT if variable.space == 4 else abi.GLOBAL
            rights = space | abi.WRITABLE * (not variable.is_constant and space != abi.CONSTANT)
            self.addresses[name] = self.memory.allocate(variable.size, name, rights, variable.alignment)
            initialized += [variable] * (not is_open)
        if initialized:
            lines = (f"@value{n} = constant {each.type} {each.value}" for n, each in enumerate(initialized))
            names = [f"value{number}" for number in range(len(initialized))]
            values = support().load("\n".join([self.text.types, *lines]), names, {}, optimization=0)
            for name, variable in zip(names, initialized, strict=True):
                ctypes.memmove(self.addresses[variable.name], values.address(name), variable.size)

    def _dynamic_shared(self, variables: dict[str, Variable]) -> int:
        if not self.dynamic_shared:
            sharing = [each for each in variables.values() if each.space == 3 and not each.value]
            size, alignment = self.device.shared_bytes_per_block, max(each.alignment for each in sharing)
            self.dynamic_shared = self.memory.allocate(size, sharing[0].name, abi.SHARED | abi.WRITABLE, alignment)
        return self.dynamic_shared


class LoadedKernel:
    """Its code is compiled quickly at first, and again with care once it has run for as long as that takes."""

    def __init__(self, module: LoadedModule, function: Function) -> None:
        self.module, self.function, self.name = module, function, _symbol(function.name)
        self.host = instrument(module.text, function)
        self.shared_variables = [each for each in self.host.variables if each.space == 3 and each.value]
        self.static_shared_bytes = 0
        for variable in self.shared_variables:
            self.static_shared_bytes += -self.static_shared_bytes % variable.alignment + variable.size
        if self.static_shared_bytes > _SHARED_WITHOUT_OPT_IN:
            raise self.error(f"has {self.static_shared_bytes} static shared bytes, above {_SHARED_WITHOUT_OPT_IN}")
        if sum(module.text.stored_bytes(each.split()[0]) for each in function.parameters) > _MOST_PARAMETER_BYTES:
            raise self.error(f"has more than {_MOST_PARAMETER_BYTES} bytes of parameters")
        self.allowed_dynamic_bytes = _SHARED_WITHOUT_OPT_IN - self.static_shared_bytes
        self._required, self._most = function.thread_limit("reqntid"), function.thread_limit("maxntid")
        found = (re.search(r" align (\d+) ", parameter) for parameter in function.parameters)
        self._alignments = [int(match[1]) if match else 1 for match in found]
        self._library: Library | None = None
        self.is_optimized = False
        self._patience = 0.0

    def error(self, complaint: str) -> DriverError:
        return DriverError(f"the kernel '{self.name}' {complaint}")

    def allow_dynamic_bytes(self, size: int) -> None:
        if (total := size + self.static_shared_bytes) > (most := self.module.device.shared_bytes_per_block):
            raise self.error(f"asks for {total} shared bytes, but a block has at most {most}")
        self.allowed_dynamic_bytes = max(self.allowed_dynamic_bytes, size)

    def entry(self) -> int:
        if self._library is None or (self._patience < 0 and not self.is_optimized):
            imports = {_symbol(each.name): self.module.addresses[each.name] for each in self.host.variables}
            imports |= {each.symbol: product_library(each).address(each.symbol) for each in self.host.products}
            native, start, optimizes = support(), time.thread_time(), self._library is not None
            try:
                self._library = native.load(self.host.text, [ENTRY], imports, optimization=int(optimizes))
            except (RuntimeError, Error) as error:
                raise self.error(f"can't be compiled for the emulator: {error}") from None
            self.is_optimized, self._patience = optimizes, _OPTIMIZING_COST * (time.thread_time() - start)
        return self._library.address(ENTRY)

    def has_run(self, seconds: float) -> None:
        self._patience -= seconds

    def checked_launch(
        self, grid: Dimensions, block: Dimensions, dynamic_shared_bytes: int, parameters: Sequence[int]
    ) -> Launch:
        for name, sizes, largest in (("grid", grid, _LARGEST_GRID), ("block", block, _LARGEST_BLOCK)):
            if not all(1 <= size <= most for size, most in zip(sizes, largest, strict=True)):
                raise self.error(f"is launched with a {name} of {tuple(sizes)}, outside (1, 1, 1) to {largest}")
        if math.prod(block) > (most := min(math.prod(self._most or _LARGEST_BLOCK), abi.MOST_THREADS)):
            raise self.error(f"is launched with {math.prod(block)} threads in a block, but takes at most {most}")
        if self._required and tuple(block) != self._required:
            raise self.error(f"is launched with a block of {tuple(block)}, but requires {self._required}")
        if not 0 <= dynamic_shared_bytes <= self.allowed_dynamic_bytes:
            allowed = f"is allowed {self.allowed_dynamic_bytes}"
            raise self.error(f"is launched with {dynamic_shared_bytes} dynamic shared bytes, but {allowed}")
        if len(parameters) != len(self._alignments):
            raise self.error(f"is launched with {len(parameters)} parameters, but takes {len(self._alignments)}")
        for number, (value, alignment) in enumerate(zip(parameters, self._alignments, strict=True)):
            if value % alignment:
                raise self.error(f"gets {value:#x} as parameter {number}, but assumes an alignment of {alignment}")
        return Launch(self, grid, block, dynamic_shared_bytes, tuple(parameters))


class Launch(NamedTuple):
    kernel: LoadedKernel
    grid: Dimensions
    block: Dimensions
    dynamic_shared_bytes: int
    parameters: tuple[int, ...]


def _symbol(name: str) -> str:
    return name[1:].strip('"')
