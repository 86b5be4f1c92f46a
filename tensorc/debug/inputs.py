"""Makes seeded random inputs for a function.

Which sizes and integers a function accepts can't be known in general, so there are several candidates, and a caller
takes the first that runs.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tensorc.convention.calls import push_constants
from tensorc.convention.dtypes import Array, caller_dtype, memory_dtype
from tensorc.convention.signature import HANDLES, Signature, reachable_ops, stream_bindings
from tensorc.debug.sizes import required_sizes
from tensorc.dialects import arith
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.executable import STREAM_BINDING, StreamSubspanOp
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp
from tensorc.interpreter.indexing import filled_shape
from tensorc.interpreter.machine import Context, Frame, Routine
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, F32, INDEX, MemRefType, TensorType, Type, is_float, is_integer, is_scalar

_CANDIDATES = ((24, 8), (24, 2), (32, 1), (3, 2), (2, 1), (1, 1))
"""A value for every free size, and a bound on the random integers, which may be indices."""


@dataclass
class Inputs:
    arrays: list[Any]
    """The arguments, then the bindings."""
    constants: list[Any] = field(default_factory=list)

    def copy(self) -> Inputs:
        return Inputs(
            [value.copy() if isinstance(value, np.ndarray) else value for value in self.arrays], self.constants
        )


def candidate_inputs(function: FunctionLike, seed: int = 0, constants: Sequence[Any] | None = None) -> Iterator[Inputs]:
    """Inputs of the right types, from the most telling to the most likely to be valid."""
    signature, required = Signature.of(function), required_sizes(function)
    arguments = [value for value in function.body.arguments if value.type not in (*HANDLES, STREAM_BINDING)]
    for size, bound in _CANDIDATES:
        random = _RandomArrays(seed, bound)
        arrays = []
        for value, parameter in zip(arguments, signature.arguments, strict=True):
            type = TensorType((), F32) if parameter.type is BUFFER_VIEW else parameter.type
            shape = [required.get((value, axis), size) if n == DYNAMIC else n for axis, n in enumerate(type.shape)]
            if is_scalar(type) and is_integer(type) and type.width >= 32:
                number = required.get(value, _plausible_integer([value], size, bound - 1))
                arrays.append(np.array(number, caller_dtype(type)))
            else:
                arrays.append(random.array(shape, type))
        words = _plausible_constants(function, signature, size) if constants is None else list(constants)
        known = {value: array for value, array in zip(arguments, arrays, strict=True) if is_scalar(value.type)}
        yield Inputs(arrays + _bindings(function, signature, known, words, random), words)


class _RandomArrays:
    def __init__(self, seed: int, integer_bound: int) -> None:
        self._generator, self._integer_bound = np.random.default_rng(seed), integer_bound

    def array(self, shape: Sequence[int], type: Type) -> Array:
        dtype = caller_dtype(type)
        try:
            if is_integer(type):
                bound = min(self._integer_bound, max(2, 1 << (type.width - 1)))
                return np.asarray(self._generator.integers(0, bound, shape, dtype))
            values = self._generator.standard_normal(shape, np.float32)
            if not is_float(type):
                values = values + 1j * self._generator.standard_normal(shape, np.float32)
            return np.asarray(values, dtype)
        except (MemoryError, ValueError):
            raise Error(f"can't allocate an input of {list(shape)} elements of {type.element}") from None


def _plausible_integer(values: Sequence[Value], size: int, other: int) -> int:
    """A value for an integer input, from what it flows into: a size, an offset, or the high half of either."""
    is_offset, seen, pending = False, set(values), list(values)
    while pending:
        value = pending.pop()
        for user, position in value.uses:
            if isinstance(user, arith.ShLIOp) and arith.constant_int(user.rhs) == 32:
                return 0
            if any(value is user.size_of(r, axis) for r in user.results for axis in r.type.dynamic_axes):
                return size
            is_offset |= isinstance(user, (SubspanOp, StreamSubspanOp))
            # An op with a result for each operand passes each on by itself.
            results = [user.results[position]] if len(user.results) == len(user.operands) else user.results
            pending += [result for result in results if is_scalar(result.type) and result not in seen]
            seen.update(results)
    return 0 if is_offset else other


def _plausible_constants(function: FunctionLike, signature: Signature, size: int) -> list[Any]:
    loads = [op for op in reachable_ops(function) if isinstance(op, ConstantLoadOp)]
    words: list[Any] = []
    for ordinal in range(signature.constant_count):
        values = [op.output for op in loads if op.ordinal == ordinal]
        views = values + [u.output for value in values for u in value.users if isinstance(u, arith.BitcastOp)]
        words.append(1.5 if any(view.type is F32 for view in views) else _plausible_integer(values, size, size))
    return words


def _bindings(
    function: FunctionLike, signature: Signature, known: dict[Value, Any], constants: list[Any], random: _RandomArrays
) -> list[Array]:
    """A row for each binding, long enough for all of its subspans and with the elements of the first."""
    slots = {value: slot for slot, value in stream_bindings(function).items()}
    spans: dict[tuple[int, int], list[tuple[Type, int]]] = {binding.slot: [] for binding in signature.bindings}
    frame = Frame(Context(constants=push_constants(signature, constants)))
    frame.update((value, array[()]) for value, array in known.items())
    for op in reachable_ops(function):
        if isinstance(op, (SubspanOp, StreamSubspanOp)):
            slot = op.slot if isinstance(op, SubspanOp) else slots[op.binding]
            offset = _evaluate(frame, op, [op.byte_offset])[0] if op.byte_offset else 0
            type = op.output.type
            count = _spanned_elements(type, filled_shape(type, _evaluate(frame, op, op.dynamic_sizes)))
            spans[slot].append((type, offset + count * type.element_bytes))
    rows = []
    for parts in spans.values():
        type, end = parts[0][0] if parts else INDEX, max((end for _, end in parts), default=0)
        rows.append(random.array([-(-end // type.element_bytes)], type).view(memory_dtype(type)))
    return rows


def _spanned_elements(type: Type, shape: Sequence[int]) -> int:
    strides = type.strides if isinstance(type, MemRefType) else ()
    return max([math.prod(shape), *(size * stride for size, stride in zip(shape, strides, strict=False))])


def _evaluate(frame: Frame, user: Op, values: Sequence[Value]) -> list[int]:
    """The offset or sizes of a subspan, where they follow from the push constants and scalar arguments."""
    needed: set[Op] = set()
    pending = list(values)
    while pending:
        value = pending.pop()
        op = value.defining_op
        if value in frame or op in needed:
            continue
        if op is None or op.regions or not is_scalar(value.type):
            raise user.error("has an offset or size that depends on data, so its binding must be given with --input")
        needed.add(op)
        pending += op.operands
    function = user.enclosing(FunctionLike)
    assert function is not None
    routine = Routine(function.body, [op for op in function.walk() if op in needed], values)
    with np.errstate(all="ignore"):
        return [int(number) for number in routine.run(frame, [frame.get(v) for v in function.body.arguments])]
