"""Runs hand-written last-stage IR through the back end and the runtime, with no pass before them."""

import numpy as np
import pytest

import tensorc
from tensorc.backend.driver import compile_to_llvm
from tensorc.backend.llvm.machine import emit_object
from tensorc.passes.pipeline import CPUPipeline
from tensorc.runtime.program import CompiledProgram
from tensorc.target.host import host_cpu
from tensorc.target.named import find_cpu
from tensorc.target.record import record_target

TARGETS = ["host", "x86-64", "x86-64-v4", "neoverse-n1"]


def translate(text, target="host"):
    module = tensorc.parse(text)
    record_target(module, find_cpu(target))
    return compile_to_llvm(module, CPUPipeline(compile_from="lower"))


def load(text, target="host", threads=None):
    return CompiledProgram(translate(text, target), threads)


def load_or_skip(text, target):
    """Code that this machine can't run is still generated, which must not fail."""
    cpu = find_cpu(target)
    if not cpu.features <= host_cpu().features:
        emit_object(translate(text, target).text, cpu)
        pytest.skip(f"this machine can't run code for {target}")
    return load(text, target)


def assert_same(found, expected, context=""):
    """The same bits, except that all NaNs are alike."""
    found, expected = np.asarray(found), np.asarray(expected)
    np.testing.assert_array_equal(found, expected, err_msg=context, strict=True)
    if found.dtype.kind == "f":
        signs = (np.signbit(array) & ~np.isnan(array) for array in (found, expected))
        np.testing.assert_array_equal(*signs, err_msg=context)
