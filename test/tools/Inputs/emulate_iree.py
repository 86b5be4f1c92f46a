"""Runs the kernels that IREE made of emulator-iree.mlir on the emulator, and compares them with NumPy."""

import re
import sys
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tensorc.runtime.gpu.driver import DEFAULT_STREAM
from tensorc.runtime.gpu.emulator.driver import open_emulator
from tensorc.runtime.gpu.emulator.text import read_module

SHARED_BYTES = 48 << 10
llvm, ptx = (next(Path(sys.argv[1]).glob(pattern)).read_text() for pattern in ("*.optimized.ll", "*.ptx"))
emulator, random = open_emulator(), np.random.default_rng(0)
module, functions = emulator.load_module(llvm, ptx), read_module(llvm).functions


def check(name, reference, dtype, *shapes):
    """Small integers make every order of a sum exact."""
    inputs = [random.integers(-8, 8, shape).astype(dtype) for shape in shapes]
    expected = reference(*(array.astype(np.float32) for array in inputs))
    function = next(function for function in functions.values() if function.name.startswith(f"@{name}_"))
    counts = {axis: int(count) for count, axis in re.findall(r"range\(i32 0, (\d+)\).*ctaid\.(.)", function.body)}
    addresses = [emulator.allocate(array.nbytes) for array in (*inputs, expected)]
    for address, array in zip(addresses, inputs, strict=False):
        emulator.copy_in(address, array.ctypes.data, array.nbytes, DEFAULT_STREAM)
    grid, block = tuple(counts.get(axis, 1) for axis in "xyz"), function.thread_limit("maxntid")
    kernel = emulator.get_kernel(module, function.name[1:])
    emulator.launch(kernel, grid, block, SHARED_BYTES, addresses, DEFAULT_STREAM)
    found = np.empty(expected.shape, np.float32)
    emulator.copy_out(found.ctypes.data, addresses[-1], found.nbytes, DEFAULT_STREAM)
    families = sorted({*re.findall(r"llvm\.nvvm\.(barrier|mma|shfl)", function.body)})
    print(f"{name}: {'right' if np.array_equal(found, expected) else 'wrong'}, with", *families)


def convolve(image, weights):
    return np.einsum("nhwcij,ijcf->nhwf", sliding_window_view(image, (3, 3), (1, 2)), weights)


check("matmul", np.matmul, np.float16, (64, 128), (128, 64))
check("sums", lambda rows: rows.sum(1), np.float32, (6, 2048))
check("convolution", convolve, np.float16, (1, 18, 18, 16), (3, 3, 16, 32))
