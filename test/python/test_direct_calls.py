"""Native code takes the common inputs itself. It must accept and give just what the conversions in Python do."""

import pickle

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.runtime.program import CompiledFunction

TYPES = ["i1", "i8", "i32", "index", "f16", "bf16", "f32", "f64", "complex<f32>", "tensor<f32>", "tensor<?x2xi8>"]
SOURCE = "\n".join(f"func.func @f{n}(%x: {t}) -> {t} {{ return %x : {t} }}" for n, t in enumerate(TYPES))
MATRIX = np.arange(6, dtype=np.int8).reshape(3, 2)
VALUES = [
    *(True, 0, -1, 2, 255, 256, -128, -129, 2**24 + 1, 2**53 + 2**29 + 1, 2**63, 2**64, -(2**63), -(2**63) - 1),
    *(0.1, -0.0, 1e300, 1e-45, float("nan"), 1j, None, "1"),
    *(kind(1) for kind in (np.bool_, np.int8, np.uint8, np.int32, np.int64, np.float16, ml_dtypes.bfloat16)),
    *(np.float32(0.1), np.float64(0.1), np.complex64(1j), np.array(1, np.float32), np.array(1, ">f4")),
    *(MATRIX, MATRIX.view(np.uint8), MATRIX[::2], MATRIX[:0], MATRIX.T.copy(), MATRIX[0], MATRIX.astype(object)),
]


@pytest.fixture(scope="module")
def program():
    return tensorc.compile(SOURCE)


def outcome(function, value):
    try:
        result = function(value)
    except tensorc.Error as error:
        return str(error)
    return type(result), result.dtype, result.shape, result.tobytes()


@pytest.mark.parametrize("number", range(len(TYPES)), ids=TYPES)
def test_both_paths_agree(program, number):
    function = program[f"f{number}"]
    for value in VALUES:
        assert outcome(function, value) == outcome(lambda x: function._call_with_conversions([x], (), None), value), (
            value
        )


def test_common_inputs_are_not_converted(program, monkeypatch):
    monkeypatch.delattr(CompiledFunction, "_call_with_conversions")
    unpickled = pickle.loads(pickle.dumps(MATRIX))
    for type, value in [("i1", True), ("index", -5), ("f32", 1.5), ("f64", 2), ("bf16", ml_dtypes.bfloat16(3))]:
        assert program[f"f{TYPES.index(type)}"](value) == value
    assert program[f"f{len(TYPES) - 1}"](unpickled).tolist() == MATRIX.tolist()
