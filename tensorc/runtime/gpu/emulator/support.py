"""The emulator's native half, which is compiled from the `.ll` files beside this one once in each process."""

from __future__ import annotations

import ctypes
import re
import string
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from tensorc.backend.llvm.machine import emit_object
from tensorc.convention.dtypes import Array
from tensorc.runtime.gpu.emulator import abi
from tensorc.runtime.gpu.emulator.memory import reserve
from tensorc.runtime.library import Library
from tensorc.system.llvm import LLVM_LOCK, binding
from tensorc.target.cpu import CPU
from tensorc.target.host import host_cpu

LOCK = LLVM_LOCK
"""The native half has one state, so all emulators of a process take turns.

A launch may compile, and a finalizer may free memory during a compile, so two locks would have no safe order.
"""

_PARTS = ("accesses", "copies", "threads", "warps", "narrow_floats")
_FUNCTION = re.compile(r"^define (?!internal)(.* @(\w+)\(.*\)).* \{$", re.MULTILINE)
_VARIABLE = re.compile(r"^@(\w+) = dso_local global", re.MULTILINE)
_SYMBOL = re.compile(r"@(emulator_\w+)")
_TRACED = np.dtype([("address", "i8"), ("round", "i4"), ("site", "i4"), ("size", "i4"), ("lane", "i4")])


@cache
def emulating_cpu() -> CPU:
    """The host, less its bf16 instructions, which flush subnormals, and the wide vectors that kernels never fill."""
    host = host_cpu()
    return replace(host, features=frozenset(name for name in host.features if not re.search("bf16|avx512", name)))


def support_source(cpu: CPU) -> str:
    parts = ("x86-64" if cpu.is_x86 else "aarch64", *_PARTS)
    text = "\n".join(Path(__file__).with_name(f"{part}.ll").read_text() for part in parts)
    return string.Template(text).substitute(abi.CONSTANTS)


class Support:
    """Use it under `LOCK`."""

    def __init__(self) -> None:
        binding.initialize_native_asmparser()
        source = support_source(emulating_cpu())
        self._declarations = {name: f"declare {header}" for header, name in _FUNCTION.findall(source)}
        self._declarations |= {name: f"@{name} = external global i8" for name in _VARIABLE.findall(source)}
        self._library = Library(emit_object(source, emulating_cpu(), optimization=1), self._declarations, {})
        self._addresses = {name: self._library.address(name) for name in self._declarations}
        self._conversions = {name: address for name, address in self._addresses.items() if name.startswith("__")}
        self._words = {name: ctypes.c_int64.from_address(address) for name, address in self._addresses.items()}
        self.run = ctypes.CFUNCTYPE(None, ctypes.c_int64)(self._addresses["emulator_run"])

        self._stacks = reserve((abi.MOST_THREADS + 2) * abi.STACK_BYTES)
        self._copies = reserve(abi.MOST_THREADS * abi.PENDING_COPIES * abi.COPY_BYTES)
        self.trace = np.frombuffer(reserve(abi.FULL_TRACE * _TRACED.itemsize), _TRACED)
        stacks, copies = (np.frombuffer(room, np.uint8).ctypes.data for room in (self._stacks, self._copies))
        self.set(stacks=stacks + -stacks % abi.STACK_BYTES, copies=copies, trace=self.trace.ctypes.data)

    def set(self, **values: int) -> None:
        for name, value in values.items():
            self._words[f"emulator_{name}"].value = value

    def get(self, name: str) -> int:
        return self._words[f"emulator_{name}"].value

    def array(self, name: str, dtype: type[np.generic], count: int) -> Array:
        room = ctypes.c_char * (count * np.dtype(dtype).itemsize)
        return np.frombuffer(memoryview(room.from_address(self._addresses[f"emulator_{name}"])), dtype)

    def declarations_for(self, text: str) -> str:
        return "\n".join(self._declarations[name] for name in sorted({*_SYMBOL.findall(text)}))

    def load(self, text: str, exports: Collection[str], imports: Mapping[str, int], optimization: int) -> Library:
        """Compiles text that may use the native half without declaring it."""
        code = emit_object(f"{text}\n{self.declarations_for(text)}", emulating_cpu(), optimization)
        used = {name: self._addresses[name] for name in {*_SYMBOL.findall(text)}}
        return Library(code, exports, {**self._conversions, **used, **imports})


support = cache(Support)
