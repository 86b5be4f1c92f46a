"""llvmlite, with its lock held during forks. All of tensorc imports it from here."""

from __future__ import annotations

import threading

from llvmlite import binding

from tensorc.system.forks import hold_during_forks

__all__ = ["LLVM_LOCK", "binding"]

LLVM_LOCK: threading.RLock = binding.ffi.lib._lock._lock
"""llvmlite holds this during each call into LLVM."""

hold_during_forks(LLVM_LOCK, is_inner=True)
