"""The C math library, and the floating-point mode of the calling thread.

Other code in the process may flush subnormals to zero, as `torch.set_flush_denormal` and libraries built with
`-ffast-math` do, round another way, or trap. For compiled code, see `runtime/x86-64.ll`.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_Environment = ctypes.c_int64 * 8
"""Room for a `fenv_t`."""


@cache
def math_library() -> ctypes.CDLL:
    """Its symbols are among the process's from now on."""
    if hasattr(process := ctypes.PyDLL(None), "fesetenv"):
        return process
    from ctypes.util import find_library

    return ctypes.PyDLL(find_library("m"), ctypes.RTLD_GLOBAL)


@contextmanager
def default_float_mode() -> Iterator[None]:
    """Rounds to nearest, keeps subnormals and traps nothing. The caller's mode comes back afterwards."""
    library, saved = math_library(), _Environment()
    library.fegetenv(saved)
    try:
        # FE_DFL_ENV is a macro.
        library.fesetenv(ctypes.c_void_p(-1) if sys.platform == "linux" else library._FE_DFL_ENV)
        yield
    finally:
        library.fesetenv(saved)
