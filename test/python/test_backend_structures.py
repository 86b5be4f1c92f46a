"""Control flow, views and index arithmetic give what the interpreter gives."""

import copy
import itertools
from pathlib import Path

import numpy as np
import pytest
from last_stage import load

import tensorc
from tensorc.backend.llvm.machine import emit_object
from tensorc.runtime.source import CORE, runtime_source
from tensorc.target.named import find_cpu

SOURCE = (Path(__file__).parent / "Inputs" / "structures.mlir").read_text()
NUMBERS = np.arange(12, dtype=np.int32)
CALLS = {
    "divisions": list(itertools.product([-12, -7, -1, 0, 5, 12], [-3, -1, 0, 1, 4])),
    "carried": list(itertools.product([NUMBERS], [0, 1, 2, 5], [0, 3, 11])),
    "reshaped": [(NUMBERS.reshape(2, 6), 2), (NUMBERS[:0].reshape(0, 6), 0)],
    "padded_argument": [(NUMBERS.reshape(2, 6),)],
    "swapped": [(3 + 4j, np.zeros(2, np.complex64))],
    "captured": [(-NUMBERS[1:7], NUMBERS.reshape(2, 6), count) for count in (-1, 4, 2**32)],
}


@pytest.fixture(scope="module")
def programs():
    return load(SOURCE), tensorc.interpret(SOURCE)


@pytest.mark.parametrize("name", CALLS)
def test_results_and_writes(programs, name):
    for arguments in CALLS[name]:
        inputs = [copy.deepcopy(arguments) for _ in programs]
        found, expected = ((program[name](*own), own) for program, own in zip(programs, inputs, strict=True))
        np.testing.assert_equal(found, expected)


@pytest.mark.parametrize("target", ["x86-64", "cortex-a53"])
def test_the_runtime_builds_for_each_architecture(target):
    cpu = find_cpu(target)
    assert emit_object(runtime_source((*CORE, "inputs", "python"), cpu), cpu, optimization=0)
