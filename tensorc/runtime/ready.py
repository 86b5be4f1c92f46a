"""Recognizes quickly the calls that need none of the conversions of `convention.calls.Call`."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from tensorc.convention.dtypes import DType, caller_dtype, memory_dtype, spare_bits
from tensorc.convention.signature import Parameter, Signature
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.ir.types import DYNAMIC, Shape, is_scalar


class _Expected(NamedTuple):
    dtypes: tuple[DType, ...]
    rank: int
    static_sizes: Callable[[Shape], object]
    """Picks from a shape the sizes that the type fixes."""
    sizes: object
    is_written: bool

    @staticmethod
    def of(parameter: Parameter) -> _Expected:
        type, dtype = parameter.type, memory_dtype(parameter.type)
        axes = [axis for axis, size in enumerate(type.shape) if size != DYNAMIC]
        static_sizes: Callable[[Shape], object] = itemgetter(*axes) if axes else len
        dtypes = (dtype, np.dtype(f"u{dtype.itemsize}")) if dtype.kind == "i" else (dtype,)
        return _Expected(dtypes, type.rank, static_sizes, static_sizes(type.shape), parameter.is_written)


class ReadyInputs:
    def __init__(self, signature: Signature) -> None:
        is_possible = not _always_converts(signature)
        self._count = signature.input_count if is_possible else None
        self._arguments = [_Expected.of(parameter) for parameter in signature.arguments if is_possible]
        self._bindings = signature.bindings

    def arrays(self, inputs: tuple[Any, ...]) -> tuple[Any, ...] | None:
        """What to pass to the entry point, or None where an input or a result needs a closer look."""
        if len(inputs) != self._count:
            return None
        # Passing `strict` to `zip` would cost as much as checking an array.
        for array, (dtypes, rank, static_sizes, sizes, is_written) in zip(inputs, self._arguments):  # noqa: B905
            if type(array) is not np.ndarray or array.dtype not in dtypes:
                return None
            flags, shape = array.flags, array.shape
            if not (flags.carray if is_written else flags.c_contiguous and flags.aligned):
                return None
            if len(shape) != rank or static_sizes(shape) != sizes:
                return None
        return self._with_bindings_as_bytes(inputs) if self._bindings else inputs

    def _with_bindings_as_bytes(self, inputs: tuple[Any, ...]) -> tuple[Any, ...] | None:
        arrays = inputs[: len(self._arguments)]
        for array, binding in zip(inputs[len(arrays) :], self._bindings, strict=True):
            if type(array) is not np.ndarray or array.dtype.hasobject:
                return None
            flags = array.flags
            if not (flags.carray if binding.is_written else flags.c_contiguous and flags.aligned):
                return None
            arrays += (array.ravel().view(np.uint8),)
        return arrays


def _always_converts(signature: Signature) -> bool:
    if any(parameter.type is BUFFER_VIEW or spare_bits(parameter.type) for parameter in signature.arguments):
        return True
    if len(signature.result_names) > 1:
        return True
    return any(is_scalar(t) or spare_bits(t) or caller_dtype(t) != memory_dtype(t) for t in signature.results)
