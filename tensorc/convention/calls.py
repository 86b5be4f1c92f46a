"""Checks and converts what a caller passes, and hands back what a function gives."""

from __future__ import annotations

import itertools
import math
import numbers
import operator
from collections.abc import Sequence, Sized
from typing import Any

import numpy as np

from tensorc.convention.dtypes import (
    Array,
    DType,
    as_narrow,
    caller_dtype,
    from_memory,
    is_same_dtype,
    memory_dtype,
    to_memory,
)
from tensorc.convention.foreign import from_foreign
from tensorc.convention.names import NamedResults
from tensorc.convention.overlaps import is_same_view, overlapping_groups
from tensorc.convention.signature import BUFFER_VIEW, Binding, Parameter, Signature
from tensorc.ir.attributes import element_bits
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import DYNAMIC, ComplexType, Type, is_integer, is_scalar, spell_size
from tensorc.system.floats import default_float_mode

# A binding's dtype says nothing about the elements that are read from it, so it is aligned for the widest.
BINDING_ALIGNMENT = 8

Workgroups = int | Sequence[int] | None


class CallError(Error):
    """A call doesn't fit the function's signature."""


class MismatchError(Exception):
    """What is wrong with one input, as the rest of a sentence about it."""


class Call:
    """The inputs of one call as the function needs them: row-major, aligned, and in their `memory_dtype`.

    An input that is not written may be the caller's own array, so the function must leave it alone. It overlaps none
    that is written.
    """

    __slots__ = ("_copies", "_given", "arguments", "bindings", "constants", "signature", "workgroups")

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
        self._given: list[Array] = []
        self._copies: dict[int, tuple[Array, Type | None]] = {}
        """By position, the written inputs that the function gets a copy of."""
        try:
            for parameter, value in zip(signature.arguments, inputs, strict=False):
                self.arguments.append(self._argument(parameter, value))
            for binding, value in zip(signature.bindings, inputs[len(self.arguments) :], strict=True):
                self.bindings.append(self._binding(binding, value))
        except MismatchError as mismatch:
            raise self._error(len(self.arguments) + len(self.bindings), str(mismatch)) from None
        if len(inputs) > 1 and any(written := signature.written):
            for group in overlapping_groups(self._given):
                self._settle_overlaps(group, written)

    def finish(self, results: Sequence[Any]) -> Any:
        """Completes the writes in place, and gives None, one result, or a tuple of several.

        `results` are new arrays in their `memory_dtype`, of rank 0 for scalars. One on a device is given as it is.
        """
        for position, (copy, type) in self._copies.items():
            _write_back(self._given[position], copy, type)
        given = [_result(array, type) for array, type in zip(results, self.signature.results, strict=True)]
        for position in self.signature.narrow_results:
            if isinstance(results[position], np.ndarray):
                type = self.signature.results[position]
                narrow = as_narrow(results[position], type)
                given[position] = narrow[()] if is_scalar(type) else narrow
        if len(given) > 1 and self.signature.result_names:
            return NamedResults(given, self.signature.result_names)
        return given[0] if len(given) == 1 else tuple(given) or None

    def _error(self, position: int, problem: str) -> CallError:
        signature = self.signature
        known_as = [*(parameter.name for parameter in signature.arguments), *signature.bindings][position]
        return CallError(f"argument {position}{f' ({known_as})' if known_as else ''} of @{signature.name} {problem}")

    def _argument(self, parameter: Parameter, value: object) -> Array:
        type = parameter.type
        if is_scalar(type) and isinstance(value, (int, float, complex)) and not isinstance(value, np.generic):
            self._given.append(number := _number(value, type))
            return number
        self._given.append(given := _as_array(value, parameter.is_written))
        array = _row_major(given)
        if type is BUFFER_VIEW:
            return array
        check_dtype(array.dtype, type)
        if (shape := taken_shape(array.shape, parameter)) != array.shape:
            array = array.reshape(-1)[: math.prod(shape)].reshape(shape)
        array = to_memory(array, type)
        if parameter.is_written and array.size and not np.may_share_memory(array, given):
            self._copies[len(self._given) - 1] = array, type
        return array

    def _binding(self, binding: Binding, value: object) -> Array:
        self._given.append(given := _as_array(value, binding.is_written))
        is_usable = given.flags.c_contiguous and not given.ctypes.data % BINDING_ALIGNMENT
        array = given if is_usable else given.copy()
        if binding.is_written and array is not given:
            self._copies[len(self._given) - 1] = array, None
        return array.reshape(-1).view(np.uint8)

    def _settle_overlaps(self, group: Sequence[int], written: Sequence[bool]) -> None:
        writers = [position for position in group if written[position]]
        for position in group if writers else ():
            if not written[position]:
                self._pass(position, self._passed(position).copy())
        # Copies that are written back one after the other would undo each other's writes.
        for first, second in itertools.combinations(writers, 2) if self._copies else ():
            arrays = self._given[first], self._given[second]
            collide = (first in self._copies or second in self._copies) and np.shares_memory(*arrays)
            if collide and not (is_same_view(*arrays) and self._share_copy(first, second)):
                reason = "one must be copied for its strides, alignment or elements"
                raise self._error(second, f"overlaps argument {first}, and both are written, but {reason}")

    def _share_copy(self, first: int, second: int) -> bool:
        left, right = self._passed(first), self._passed(second)
        if left is not right:
            if first not in self._copies or (left.shape, left.dtype) != (right.shape, right.dtype):
                return False
            self._pass(second, left)
            self._copies.pop(second, None)
        return True

    def _passed(self, position: int) -> Array:
        count = len(self.arguments)
        return self.arguments[position] if position < count else self.bindings[position - count]

    def _pass(self, position: int, array: Array) -> None:
        if position < len(self.arguments):
            self.arguments[position] = array
        else:
            self.bindings[position - len(self.arguments)] = array


def _write_back(target: Array, copy: Array, type: Type | None) -> None:
    # The narrow integers of ml_dtypes are held as in memory.
    elements = from_memory(copy, type) if type and target.dtype.kind in "iu" else copy
    elements = elements.view(target.dtype.newbyteorder("=") if type and not target.dtype.isnative else target.dtype)
    if elements.shape == target.shape:
        target[...] = elements
    else:
        target.flat[: elements.size] = elements.reshape(-1)


def _as_array(value: Any, is_written: bool) -> Array:
    if isinstance(value, (np.ndarray, np.generic)):
        array = np.asarray(value)
    elif hasattr(value, "__dlpack__"):
        try:
            array = from_foreign(value)
        except (BufferError, RuntimeError, TypeError, ValueError) as error:
            raise MismatchError(f"can't be read through DLPack: {error}") from None
    else:
        kind = type(value).__name__
        advice = "; np.array makes one" if isinstance(value, (int, float, list, tuple)) else ""
        article = "an" if kind[0].lower() in "aeiou" else "a"
        raise MismatchError(f"is {article} {kind}, but must be a NumPy array or have __dlpack__{advice}")
    if array.dtype.hasobject:
        raise MismatchError("holds Python objects, but must hold numbers")
    if is_written and (isinstance(value, np.generic) or not array.flags.writeable):
        raise MismatchError("is read-only, but the function writes to it")
    return array


def _row_major(array: Array) -> Array:
    flags = array.flags
    if flags.c_contiguous and flags.aligned and array.dtype.isnative:
        return array
    return np.array(array, array.dtype.newbyteorder("="), order="C")


def check_dtype(dtype: DType, type: Type) -> None:
    if not is_same_dtype(dtype, type):
        raise MismatchError(f"has the dtype {dtype}, but {type} needs {caller_dtype(type)}")


def taken_shape(given: tuple[int, ...], parameter: Parameter) -> tuple[int, ...]:
    """The shape in which the function gets an array. Of mere room, it gets as much as its type can take."""
    type = parameter.type
    if given == type.shape or (
        len(given) == type.rank and all(b in (a, DYNAMIC) for a, b in zip(given, type.shape, strict=True))
    ):
        return given
    if not parameter.is_room:
        found_shape, wanted_shape = (", ".join(map(spell_size, shape)) for shape in (given, type.shape))
        raise MismatchError(f"has the shape [{found_shape}], but {type} needs [{wanted_shape}]")
    shape, room = [1 if size == DYNAMIC else size for size in type.shape], math.prod(given)
    if not type.is_static:
        shape[type.dynamic_axes[0]] = room // (math.prod(shape) or 1)
    if room < (count := math.prod(shape)):
        raise MismatchError(f"has {_counted(room, 'element')}, but is the storage for {count}")
    return tuple(shape)


def _number(value: complex, type: Type) -> Array:
    if is_integer(type):
        if not isinstance(value, int) or not -(1 << (type.width - 1)) <= value < 1 << type.width:
            raise MismatchError(f"is {value}, but must be an integer that fits {type}")
    elif isinstance(value, complex) and not isinstance(type, ComplexType):
        raise MismatchError(f"is {value}, but {type} needs a real number")
    try:
        with default_float_mode():
            bits = element_bits(value, type)
    except OverflowError:
        raise MismatchError(f"is an integer too large for {type}") from None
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


def _result(array: Any, type: Type) -> Any:
    if type is BUFFER_VIEW or not isinstance(array, np.ndarray):
        return array
    array = from_memory(array, type)
    return array[()] if is_scalar(type) else array


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
