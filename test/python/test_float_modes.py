"""Results don't depend on the floating-point mode of the calling thread, which gets its mode back."""

import ctypes
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.system.floats import math_library
from tensorc.target.host import host_cpu

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="knows Linux's fenv_t")

# The word of a fenv_t that is MXCSR or FPCR, the bits that only record events, and the bits to flip for each mode.
WORD, EVENTS, MODES = (
    (7, 0x3F, {"flush": 0x8040, "upward": 0x4000, "trap overflow": 0x400})
    if host_cpu().is_x86
    else (0, 0, {"flush": 1 << 24, "upward": 1 << 22})
)
SOURCE = """
#layout = #hal.pipeline.layout<constants = 1, bindings = []>
func.func @add(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %sum = arith.addf %x, %y : tensor<?xf32>
  return %sum : tensor<?xf32>
}
func.func @folded() -> (tensor<3xf32>, f32) {
  %x = arith.constant dense<[1.0e-40, 1.0, 3.0e38]> : tensor<3xf32>
  %y = arith.constant dense<[1.0e-40, 1.0e-10, 3.0e38]> : tensor<3xf32>
  %sum = arith.addf %x, %y : tensor<3xf32>
  %tiny = arith.constant 1.0e-40 : f32
  %twice = arith.addf %tiny, %tiny : f32
  return %sum, %twice : tensor<3xf32>, f32
}
func.func @numbers(%x: f32, %unused: tensor<?xf32>) -> (f32, f32) {
  %pushed = hal.interface.constant.load layout(#layout) ordinal(0) : f32
  return %x, %pushed : f32, f32
}"""
X, Y, SUM = np.array([[1e-40, 1, 3e38], [1e-40, 1e-10, 3e38], [2 * np.float32(1e-40), 1, np.inf]], np.float32)


def environment():
    words = (ctypes.c_uint32 * 16)()
    math_library().fegetenv(words)
    words[WORD] &= ~EVENTS
    return words


@contextmanager
def in_mode(name):
    before, changed = environment(), environment()
    changed[WORD] ^= MODES[name]
    math_library().fesetenv(changed)
    try:
        yield
        assert environment()[WORD] == changed[WORD]
    finally:
        math_library().fesetenv(before)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])
def test_results_are_those_of_the_default_mode(make, mode):
    number = float(X[0]) * 1.0000001
    with in_mode(mode):
        text = str(tensorc.parse(SOURCE))
        program = make(SOURCE)
        sums = [program["add"](X, Y), program["add"](X[::-1], Y[::-1])[::-1]]
        folded, twice = program["folded"]()
        numbers = [n for x in (X, X[::2]) for n in program["numbers"](number, x, constants=[number])]
        with pytest.raises(tensorc.Error):
            program["add"](X, Y[:2])
    assert text == str(tensorc.parse(SOURCE))
    np.testing.assert_array_equal([*sums, folded], [SUM] * 3)
    assert [twice, *numbers] == [SUM[0], *[X[0]] * 4]


def test_workers_that_start_under_another_mode():
    code = """
from test_float_modes import *
from tensorc.runtime.native import native_runtime
x, y, expected = (np.tile(row, 1 << 20) for row in (X, Y, SUM))
with in_mode("flush"):
    add = tensorc.compile(SOURCE, threads=3)["add"]
    first = add(x, y)
assert native_runtime().started_workers == 2
assert all(np.array_equal(found, expected) for found in (first, *(add(x, y) for _ in range(5))))"""
    here = Path(__file__).parent
    subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path.append({str(here)!r}){code}"], cwd=here.parents[1], check=True
    )
