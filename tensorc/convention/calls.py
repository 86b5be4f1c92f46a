"""Checks and converts what a caller passes, and hands back what a function gives."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Sequence, Sized
from typing import Any

import numpy as np

from tensorc.convention.dtypes import (
    Array,
    as_narrow,
    caller_dtype,
    from_memory,
    is_same_dtype,
    memory_dtype,
    to_memory,
)
from tensorc.convention.foreign import from_foreign
from tensorc.convention.names import NamedResults
from tensorc.convention.signature import BUFFER_VIEW, Binding, Parameter, Signature
from tensorc.ir.attributes import element_bits
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import DYNAMIC, ComplexType, Type, is_integer, is_scalar, spell_size
from tensorc.system.floats import default_float_mode

# A binding's dtype says nothing about the elements that are read from it, so it is aligned for the widest.
_BINDING_ALIGNMENT = 8

Workgroups = int | Sequence[int] | None


class CallError(Error):
    """A call doesn't fit the function's signature."""


class _MismatchError(Exception):
    """What is wrong with one input, as the rest of a sentence about it."""


class Call:
    """The inputs of one call as the function needs them: row-major, aligned, and in their `memory_dtype`.

    An input that is not written may be the caller's own array, so the function must leave it alone.
    """

    __slots__ = ("_copies", "arguments", "bindings", "constants", "signature", "workgroups")

    def __init__(
        self,
        signature: Signature,
        inputs: Sequence[object],
        constants: Sequence[object] = (),
        workgroups: Workgroups = None,
    ) -> None:
        if len(inputs) != signature.input_count:
            raise CallError(f"{signature} takes {_counted(signature.input_count, 'argument')}, but got {len(inputs)}")
        self.signature = signature
        self.arguments: list[Array] = []
        """A scalar is an array of rank 0."""
        self.bindings: list[Array] = []
        """Rows of bytes."""
        self.constants = push_constants(signature, constants)
        """32 bits each, unsigned."""
        self.workgroups = workgroup_counts(signature, workgroups)
        """Along x, y and z, or empty where the function doesn't ask."""
        self._copies: list[tuple[Array, Array, Type | None]] = []
        try:
            for parameter, value in zip(signature.arguments, inputs, strict=False):
                self.arguments.append(self._argument(parameter, value))
            for binding, value in zip(signature.bindings, inputs[len(self.arguments) :], strict=True):
                self.bindings.append(self._binding(binding, value))
        except _MismatchError as mismatch:
            position = len(self.arguments) + len(self.bindings)
            known_as = [*(parameter.name for parameter in signature.arguments), *signature.bindings][position]
            role = f" ({known_as})" if known_as else ""
            raise CallError(f"argument {position}{role} of @{signature.name} {mismatch}") from None

    def finish(self, results: Sequence[Array]) -> Any:
        """Completes the writes in place, and gives None, one result, or a tuple of several.

        `results` are new arrays in their `memory_dtype`, of rank 0 for scalars.
        """
        for target, copy, type in self._copies:
            # The narrow integers of ml_dtypes are held as in memory.
            target[...] = (from_memory(copy, type) if type and target.dtype.kind in "iu" else copy).view(target.dtype)
        given = [_result(array, type) for array, type in zip(results, self.signature.results, strict=True)]
        for position in self.signature.narrow_results:
            type = self.signature.results[position]
            narrow = as_narrow(results[position], type)
            given[position] = narrow[()] if is_scalar(type) else narrow
        if len(given) > 1 and self.signature.result_names:
            return NamedResults(given, self.signature.result_names)
        return given[0] if len(given) == 1 else tuple(given) or None

    def _argument(self, parameter: Parameter, value: object) -> Array:
        type = parameter.type
        if is_scalar(type) and isinstance(value, (int, float, complex)) and not isinstance(value, np.generic):
            return _number(value, type)
        given = _as_array(value, parameter.is_written)
        array = _row_major(given)
        if type is BUFFER_VIEW:
            return array
        _check_type(array, type)
        array = to_memory(array, type)
        if parameter.is_written and not np.may_share_memory(array, given):
            self._copies.append((given, array, type))
        return array

    def _binding(self, binding: Binding, value: object) -> Array:
        given = _as_array(value, binding.is_written)
        is_usable = given.flags.c_contiguous and not given.ctypes.data % _BINDING_ALIGNMENT
        array = given if is_usable else given.copy()
        if binding.is_written and array is not given:
            self._copies.append((given, array, None))
        return array.reshape(-1).view(np.uint8)


def _as_array(value: Any, is_written: bool) -> Array:
    if isinstance(value, (np.ndarray, np.generic)):
        array = np.asarray(value)
    elif hasattr(value, "__dlpack__"):
        try:
            array = from_foreign(value)
        except (BufferError, RuntimeError, TypeError, ValueError) as error:
            raise _MismatchError(f"can't be read through DLPack: {error}") from None
    else:
        raise _MismatchError(f"is a {type(value).__name__}, but must be a NumPy array or have __dlpack__")
    if array.dtype.hasobject:
        raise _MismatchError("holds Python objects, but must hold numbers")
    if is_written and (isinstance(value, np.generic) or not array.flags.writeable):
        raise _MismatchError("is read-only, but the function writes to it")
    return array


def _row_major(array: Array) -> Array:
    flags = array.flags
    if flags.c_contiguous and flags.aligned and array.dtype.isnative:
        return array
    return np.array(array, array.dtype.newbyteorder("="), order="C")


def _check_type(array: Array, type: Type) -> None:
    if not is_same_dtype(array.dtype, type):
        raise _MismatchError(f"has the dtype {array.dtype}, but {type} needs {caller_dtype(type)}")
    if array.shape != type.shape and (
        array.ndim != type.rank or any(b not in (a, DYNAMIC) for a, b in zip(array.shape, type.shape, strict=True))
    ):
        found_shape, wanted_shape = (", ".join(map(spell_size, shape)) for shape in (array.shape, type.shape))
        raise _MismatchError(f"has the shape [{found_shape}], but {type} needs [{wanted_shape}]")


def _number(value: complex, type: Type) -> Array:
    if is_integer(type):
        if not isinstance(value, int) or not -(1 << (type.width - 1)) <= value < 1 << type.width:
            raise _MismatchError(f"is {value}, but must be an integer that fits {type}")
    elif isinstance(value, complex) and not isinstance(type, ComplexType):
        raise _MismatchError(f"is {value}, but {type} needs a real number")
    try:
        with default_float_mode():
            bits = element_bits(value, type)
    except OverflowError:
        raise _MismatchError(f"is an integer too large for {type}") from None
    return np.frombuffer(bits.to_bytes(type.element_bytes, "little"), memory_dtype(type)).reshape(()).copy()


def push_constants(signature: Signature, constants: Sequence[Any]) -> list[int]:
    if not isinstance(constants, Sized):
        raise CallError(f"the push constants are {constants!r}, but must be a list of numbers")
    # A pipeline layout may declare constants that the function never loads.
    if len(constants) < signature.constant_count:
        wanted = _counted(signature.constant_count, "push constant")
        raise CallError(f"@{signature.name} needs {wanted}, but got {len(constants)}")
    words = []
    for position, value in enumerate(constants):
        if isinstance(value, numbers.Integral) and -(2**31) <= operator.index(value) < 2**32:
            words.append(operator.index(value) % 2**32)
        elif isinstance(value, (float, np.float32)):
            with default_float_mode():
                words.append(int(np.float32(value).view(np.uint32)))
        else:
            raise CallError(f"push constant {position} of @{signature.name} is {value!r}, but must fit 32 bits")
    return words


def workgroup_counts(signature: Signature, given: Any) -> list[int]:
    if given is None:
        if None in signature.workgroups:
            axes = " and ".join(axis for axis, n in zip("xyz", signature.workgroups, strict=True) if n is None)
            reason = (
                f"the formula in its IR for how many there are along {axes} reads a workload, and no"
                " workload.ordinal in the function says which values that has; work the formula out and"
                if signature.lacks_workload
                else f"nothing in its IR says how many there are along {axes};"
            )
            raise CallError(
                f"@{signature.name} runs once for each workgroup, but {reason}"
                " pass workgroups=[X, Y, Z], or --workgroups=X,Y,Z to tensorc-run"
            )
        return [count or 1 for count in signature.workgroups]
    counts = list(given) if isinstance(given, (list, tuple)) or np.ndim(given) == 1 else [given]
    are_counts = all(isinstance(count, numbers.Integral) and 0 <= int(count) < 2**32 for count in counts)
    if not (are_counts and 1 <= len(counts) <= 3 and math.prod(map(int, counts)) < 2**63):
        raise CallError(f"the workgroups are {given!r}, but must be one to three counts that each fit 32 bits")
    if not signature.workgroups:
        raise CallError(
            f"@{signature.name} takes no counts of workgroups, since its IR sizes the grid or does all the work in one;"
            " leave them out. A program that was saved in format 1 takes none until it is compiled again"
        )
    counts = [*map(int, counts), 1, 1][:3]
    for axis, count, default in zip("xyz", counts, signature.workgroups, strict=True):
        if default == 1 != count:
            raise CallError(f"{fixed_axis_message(signature, axis)}, not {count}")
    return counts


def fixed_axis_message(signature: Signature, axis: str) -> str:
    return f"@{signature.name} does all its work along {axis} in one workgroup, so the count there must be 1"


def _result(array: Array, type: Type) -> Any:
    if type is BUFFER_VIEW:
        return array
    array = from_memory(array, type)
    return array[()] if is_scalar(type) else array


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
