"""Tells python.ll and inputs.ll how to call an entry point, and what they may take as it is."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

import numpy as np

from tensorc.convention.dtypes import caller_dtype, memory_dtype, spare_bits
from tensorc.convention.signature import BUFFER_VIEW, Parameter, Signature
from tensorc.ir.types import DYNAMIC, F32, F64, I1, I32, I64, TensorType, Type, is_integer, is_scalar

_READABLE = 0x101
"""NumPy's flags for row-major and aligned."""
_WRITABLE = _READABLE | 0x400
_EXACT_FLOATS = 1 << 53


class _Expected(ctypes.Structure):
    _fields_ = (
        ("flags", ctypes.c_int64),
        ("dtype", ctypes.py_object),
        ("other_dtype", ctypes.py_object),
        ("rank", ctypes.c_int64),
        ("sizes", ctypes.POINTER(ctypes.c_int64)),
        ("scalar_class", ctypes.py_object),
        ("least", ctypes.c_int64),
        ("most", ctypes.c_int64),
        ("float_bits", ctypes.c_int64),
    )


class Plan(ctypes.Structure):
    _fields_ = (
        ("entry_point", ctypes.c_void_p),
        ("globals", ctypes.c_void_p),
        ("threads", ctypes.c_int64),
        ("result_words", ctypes.c_int64),
        ("result_dtypes", ctypes.py_object),
        ("input_count", ctypes.c_int64),
        ("inputs", ctypes.POINTER(_Expected)),
    )


def direct_plan(signature: Signature, entry_point: int, globals: int, threads: int) -> Plan | None:
    """For a caller's own inputs, with results in the caller's dtypes. None where some always need converting."""
    types = (*(parameter.type for parameter in signature.arguments), *signature.results)
    if any(type is BUFFER_VIEW or spare_bits(type) for type in types):
        return None
    dtypes = tuple(map(caller_dtype, signature.results))
    return Plan(entry_point, globals, threads, _words(signature.results), dtypes, *_inputs(signature))


def converted_plan(signature: Signature, entry_point: int, globals: int, threads: int) -> Plan:
    """For the inputs of a `Call`, with results as `Call.finish` takes them."""
    results = [I64 if type is BUFFER_VIEW else type for type in signature.results]
    plan = Plan(entry_point, globals, threads, _words(results), tuple(map(memory_dtype, results)), *_inputs(signature))
    for position in range(plan.input_count):
        plan.inputs[position].flags = 0
    return plan


def _words(results: Sequence[Type]) -> int:
    return sum(2 + type.rank for type in results)


def _inputs(signature: Signature) -> tuple[int, ctypes.Array[_Expected]]:
    inputs = [*map(_argument, signature.arguments), *(_memory(binding.is_written) for binding in signature.bindings)]
    for words in (signature.constant_count, signature.workgroups):
        if words:
            inputs.append(_argument(Parameter(TensorType([DYNAMIC], I32))))
    return len(inputs), (_Expected * len(inputs))(*inputs)


def _memory(is_written: bool) -> _Expected:
    """Takes an array of any dtype and shape, and no number."""
    return _Expected(flags=_WRITABLE if is_written else _READABLE, least=1, most=0)


def _argument(parameter: Parameter) -> _Expected:
    type, expected = parameter.type, _memory(parameter.is_written)
    if type is BUFFER_VIEW:
        return expected
    dtype = expected.dtype = memory_dtype(type)
    expected.other_dtype = np.dtype(f"u{dtype.itemsize}") if dtype.kind == "i" else dtype
    expected.rank, expected.sizes = type.rank, (ctypes.c_int64 * type.rank)(*type.shape)
    if not (type.rank or parameter.is_written):
        expected.scalar_class = caller_dtype(type).type
    if type in (F32, F64):
        expected.least, expected.most, expected.float_bits = -_EXACT_FLOATS, _EXACT_FLOATS, type.width
    elif is_scalar(type) and is_integer(type):
        expected.least = 0 if type.width == I1.width else -(1 << (type.width - 1))
        expected.most = min(1 << type.width, 1 << 63) - 1
    return expected
