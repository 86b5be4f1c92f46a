"""Inputs for a generated program, whose `tensorc.example` attributes give its run-time sizes.

On an argument or a subspan of dynamic shape the attribute is the shape, and on an index or a push constant the value.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from tensorc.checking.inputs import Inputs
from tensorc.checking.marks import EXAMPLE
from tensorc.convention.dtypes import Array, caller_dtype, memory_dtype
from tensorc.convention.functions import signature_of
from tensorc.dialects.arith import constant_int
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp
from tensorc.fuzzer.generator.values import INPUT_RANGE
from tensorc.ir.attributes import Attribute
from tensorc.ir.types import DYNAMIC, INDEX, Type, is_float, is_integer

_SIZE_WITHOUT_EXAMPLE = 5
_SPECIAL_VALUES = (math.nan, math.inf, -math.inf, -0.0)


def example_inputs(function: FunctionLike, seed: int, special: bool = False) -> Inputs:
    """Floats in `INPUT_RANGE` and integers of every bit pattern. `special` puts a NaN or infinity here and there."""
    # Unlike NumPy's newer generators, this one gives the same numbers in every version.
    random, signature = np.random.RandomState(seed % 2**32), signature_of(function)
    arrays: list[Array] = []
    for argument, parameter in zip(function.body.arguments, signature.arguments, strict=True):
        example = _example(function.argument_attributes(argument.index))
        if argument.type is INDEX:
            arrays.append(np.array(example[0] if example else 1, np.int64))
        else:
            arrays.append(_array(random, _shape(parameter.type, example), parameter.type.element, special))
    for binding in signature.bindings:
        spans = [op for op in function.find(SubspanOp) if op.slot == binding.slot]
        element = spans[0].output.type.element
        count = max(map(_end_in_bytes, spans)) // element.element_bytes
        arrays.append(_array(random, [count], element, special).view(memory_dtype(element)))
    words = {op.ordinal: _example(op.attributes) for op in function.find(ConstantLoadOp)}
    constants = [(words.get(ordinal) or [1])[0] for ordinal in range(signature.constant_count)]
    return Inputs(arrays, constants, tuple(binding.slot for binding in signature.bindings))


def _example(attributes: Mapping[str, Attribute]) -> Sequence[int]:
    given = attributes.get(EXAMPLE)
    return [number for number in given if isinstance(number, int)] if isinstance(given, tuple) else []


def _shape(type: Type, example: Sequence[int]) -> list[int]:
    example = example if len(example) == type.rank else [_SIZE_WITHOUT_EXAMPLE] * type.rank
    return [given if size == DYNAMIC else size for size, given in zip(type.shape, example, strict=True)]


def _end_in_bytes(op: SubspanOp) -> int:
    type, offset = op.output.type, op.byte_offset and constant_int(op.byte_offset)
    return (offset or 0) + math.prod(_shape(type, _example(op.attributes))) * type.element_bytes


def _array(random: np.random.RandomState, shape: Sequence[int], element: Type, special: bool) -> Array:
    if is_integer(element):
        half = 1 << (element.width - 1)
        # Wide integers are mostly small, so that they compare equal, shift and divide in telling ways.
        half = 100 if element.width > 16 and random.random_sample() < 0.6 else half
        return np.asarray(random.randint(-half, half, shape, np.int64)).astype(caller_dtype(element))
    steps = int(INPUT_RANGE.bound / INPUT_RANGE.grain)
    values = np.array(random.randint(-steps, steps + 1, shape, np.int64) * INPUT_RANGE.grain)
    if special and is_float(element) and element.width >= 16 and values.size:
        values.flat[random.randint(0, values.size, 2, np.int64)] = random.choice(_SPECIAL_VALUES, 2)
    return values.astype(caller_dtype(element))
