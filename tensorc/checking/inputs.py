"""Makes seeded random inputs for a function.

Which sizes and integers a function accepts can't be known in general. So what is open is a set of unknowns, a recipe
gives each a number, and a caller tries recipes until one runs.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

import numpy as np

from tensorc.checking.elements import ANY_INTEGER, Flavor, RandomElements
from tensorc.checking.promises import Promise, input_of, promises_in
from tensorc.checking.sizes import push_constant_key, size_classes
from tensorc.convention.calls import push_constants
from tensorc.convention.dtypes import Array, caller_dtype, memory_dtype, to_memory
from tensorc.convention.functions import HANDLES, signature_of, stream_bindings
from tensorc.convention.signature import Signature
from tensorc.dialects import arith, tensor
from tensorc.dialects.func import FunctionLike, reachable_ops
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, READ_WRITE, DispatchTensorType
from tensorc.dialects.iree.executable import STREAM_BINDING, StreamSubspanOp
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp
from tensorc.interpreter.indexing import filled_shape
from tensorc.interpreter.machine import Context, Frame, Routine
from tensorc.interpreter.watch import ELEMENTS_A_STEP, active_watch
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, F32, I8, INDEX, MemRefType, TensorType, Type, is_integer, is_scalar

_CANDIDATES = ((24, 8), (24, 2), (32, 1), (3, 2), (2, 1), (1, 1))
"""A value for every free size, and a bound on the random integers, which may be indices."""

Slot = tuple[int, int]
Recipe = dict[Hashable, int]


class Unknown(Enum):
    SIZE = "a dynamic size, or a scalar that becomes one"
    INDEX = "a scalar that may be a position or a count"
    BOUND = "the bound on the elements of an integer input, or ANY_INTEGER"
    ELEMENT = "an element of an input so small that it may be a shape or a position, or RANDOM"


RANDOM = 1 << 62
_MOST_LISTED_ELEMENTS = 6
_ALIGNMENT = 64


@dataclass
class Inputs:
    arrays: list[Any]
    """The arguments, then the bindings."""
    constants: list[Any] = field(default_factory=list)
    slots: tuple[Slot, ...] = ()
    """Those of the bindings, where they are known: another version of the function may use fewer."""
    workgroups: list[int] | None = None

    @property
    def keywords(self) -> dict[str, Any]:
        """What a call takes beside the arrays."""
        return {"constants": self.constants or (), "workgroups": self.workgroups}

    def copy(self) -> Inputs:
        return replace(self, arrays=[x.copy() if isinstance(x, np.ndarray) else x for x in self.arrays])

    def fitted_to(self, signature: Signature) -> Inputs:
        """Without the bindings and the counts of workgroups that the function doesn't take."""
        count, kept = len(self.arrays) - len(self.slots), {binding.slot for binding in signature.bindings}
        rows = {slot: row for slot, row in zip(self.slots, self.arrays[count:], strict=True) if slot in kept}
        pairs = zip(self.workgroups or (), signature.workgroups, strict=False)
        workgroups = [1 if default == 1 else given for given, default in pairs] or None
        return replace(self, arrays=[*self.arrays[:count], *rows.values()], slots=tuple(rows), workgroups=workgroups)


def candidate_inputs(function: FunctionLike, seed: int = 0, constants: Sequence[Any] | None = None) -> Iterator[Inputs]:
    """Inputs of the right types, from the most telling to the most likely to be valid."""
    maker = InputMaker(function)
    for size, bound in _CANDIDATES:
        yield maker.make(maker.recipe([size], [bound - 1], bound), RandomElements(seed, Flavor.NORMAL), constants)


class InputMaker:
    def __init__(self, function: FunctionLike, *, ties_sizes: bool = True) -> None:
        """Without `ties_sizes`, sizes that must agree are unknowns of their own, which makes inputs that must fail."""
        self.unknowns: dict[Hashable, Unknown] = {}
        self._function, self._signature = function, signature_of(function)
        self._classes = size_classes(function) if ties_sizes else {}
        self._ops = list(reachable_ops(function))
        values = [value for value in function.parameters if value.type not in (*HANDLES, STREAM_BINDING)]
        types = [TensorType((), F32) if port.type is BUFFER_VIEW else port.type for port in self._signature.arguments]
        self._arguments = dict(zip(values, types, strict=True))
        self._numbers: dict[Hashable, Hashable] = {}
        """For each size and each scalar that is not just data, its number or its unknown."""
        for value, type in self._arguments.items():
            for axis in type.dynamic_axes:
                self._add_number((value, axis), Unknown.SIZE)
        for value, type in self._arguments.items():
            is_number = is_scalar(type) and is_integer(type) and type.width >= 32
            if is_number and (role := _role([value], Unknown.INDEX if type is INDEX else None)) is not None:
                self._add_number(value, role)
            elif is_number and value in self._classes:
                self._add_number(value, Unknown.INDEX)
            elif is_integer(type):
                self.unknowns[value] = Unknown.BOUND
        self._listed = list(self._listed_elements())
        self.unknowns |= {(value, "element", index): Unknown.ELEMENT for value, index in self._listed}
        self._words = [self._add_push_constant(ordinal) for ordinal in range(self._signature.constant_count)]
        self._promises: dict[Hashable, Promise] = {}
        """By the unknown, or by the key of an offset."""
        for key, promise in promises_in(self._ops).items():
            if (owner := self._owner(key)) is not None:
                self._promises[owner] = self._promises.get(owner, Promise()).joined(promise)
        open_axes = [axis for axis, count in enumerate(self._signature.workgroups) if count is None]
        self.unknowns |= {("workgroups", axis): Unknown.SIZE for axis in open_axes}
        self.unknowns |= {slot: Unknown.BOUND for slot, op in self._subspans() if is_integer(op.output.type)}

    def _owner(self, key: Hashable) -> Hashable:
        """What decides a size or a scalar: its unknown, itself for an offset, or None."""
        number = self._numbers.get(key, self._classes.get(key))
        return key if number == 0 and key not in self._classes else number if number in self.unknowns else None

    def keeps_promises(self, inputs: Inputs) -> bool:
        """Whether inputs that were made for another version of the function are what this one assumes."""
        given: dict[Hashable, Any] = {push_constant_key(i): word for i, word in enumerate(inputs.constants)}
        for value, array in zip(self._arguments, inputs.arrays, strict=False):
            given |= {(value, axis): size for axis, size in enumerate(np.shape(array))} | {value: array}
        promised = ((key, self._promises.get(self._owner(key))) for key in self._numbers.keys() & given.keys())
        return all(promise is None or promise.nearest(int(given[key])) == given[key] for key, promise in promised)

    def _listed_elements(self) -> Iterator[tuple[Value, int]]:
        """The elements of small inputs, if the function takes any element out of a tensor, or a shape from one."""
        if any(isinstance(op, (tensor.ExtractOp, tensor.ReshapeOp)) for op in self._ops):
            for value, type in self._arguments.items():
                if isinstance(type, TensorType) and type.is_static and type.count <= _MOST_LISTED_ELEMENTS:
                    is_size_like = type.width >= 32 and (is_integer(type) or type.count == 1)
                    yield from ((value, index) for index in range(type.count * is_size_like))

    def _add_number(self, key: Hashable, role: Unknown | int) -> None:
        self._numbers[key] = number = role if isinstance(role, int) else self._classes.get(key, key)
        if isinstance(role, Unknown) and not isinstance(number, int):
            self.unknowns.setdefault(number, role)

    def _add_push_constant(self, ordinal: int) -> Hashable:
        values = [op.output for op in self._ops if isinstance(op, ConstantLoadOp) and op.ordinal == ordinal]
        views = values + [u.output for value in values for u in value.users if isinstance(u, arith.BitcastOp)]
        if any(view.type is F32 for view in views):
            return None
        self._add_number(push_constant_key(ordinal), _role(values, Unknown.SIZE) or 0)
        return push_constant_key(ordinal)

    def recipe(self, sizes: Sequence[int], indices: Sequence[int], bound: int) -> Recipe:
        """Hands out the sizes and the indices in turn."""
        supplies: dict[Unknown, Iterator[int]] = {
            Unknown.SIZE: itertools.cycle(sizes),
            Unknown.INDEX: itertools.cycle(indices),
            Unknown.BOUND: itertools.repeat(bound),
            Unknown.ELEMENT: itertools.repeat(RANDOM),
        }
        return {key: next(supplies[kind]) for key, kind in self.unknowns.items()}

    def pinned(self, recipe: Recipe, inputs: Inputs) -> Recipe:
        """The recipe with the listed integers that it happened to give for `inputs`."""
        arrays = dict(zip(self._arguments, inputs.arrays, strict=False))
        listed = [
            (value, index) for value, index in self._listed if value in arrays and is_integer(self._arguments[value])
        ]
        return recipe | {(value, "element", index): int(arrays[value].flat[index]) for value, index in listed}

    def make(self, recipe: Recipe, random: RandomElements, constants: Sequence[Any] | None = None) -> Inputs:
        numbers = {key: n if isinstance(n, int) else recipe[n] for key, n in self._numbers.items()}
        numbers |= {
            key: kept.nearest(n) for key, n in numbers.items() if (kept := self._promises.get(self._owner(key)))
        }
        arrays: dict[Value, Array] = {}
        for value, type in self._arguments.items():
            shape = [numbers[value, axis] if size == DYNAMIC else size for axis, size in enumerate(type.shape)]
            if value in numbers:
                arrays[value] = np.array(numbers[value]).astype(caller_dtype(type))
            else:
                arrays[value] = _elements(random, shape, type, recipe.get(value, ANY_INTEGER))
        for value, index in self._listed:
            if (number := recipe[value, "element", index]) != RANDOM:
                arrays[value].flat[index] = np.array(number).astype(arrays[value].dtype)
        words = [numbers.get(key, 1.5) for key in self._words] if constants is None else list(constants)
        if constants is None:
            self._separate_subspans(arrays, words)
        rows = self._bindings(self._frame(arrays, words), recipe, random)
        return Inputs([*arrays.values(), *rows.values()], words, tuple(rows), self._workgroups(recipe))

    def _frame(self, arrays: dict[Value, Array], words: Sequence[Any]) -> Frame:
        frame = Frame(Context(constants=push_constants(self._signature, words)))
        frame.update((value, array[()]) for value, array in arrays.items() if is_scalar(value.type))
        return frame

    def _separate_subspans(self, arrays: dict[Value, Array], words: list[Any]) -> None:
        """Moves the subspans of one binding apart where an input gives their offsets, as IREE's host code does."""
        ends: dict[Slot, int] = {}
        placed: set[Hashable] = set()
        for slot, op in self._subspans():
            key = input_of(op.byte_offset) if op.byte_offset else None
            if slot in ends and key not in placed and self._numbers.get(key) == 0:
                offset = self._promises.get(key, Promise(divisor=_ALIGNMENT)).nearest(ends[slot])
                if isinstance(key, Value):
                    arrays[key][()] = offset
                else:
                    words[self._words.index(key)] = offset
            placed.add(key)
            type, offset, count = _span(self._frame(arrays, words), op)
            ends[slot] = max(ends.get(slot, 0), offset + count * type.element_bytes)

    def _workgroups(self, recipe: Recipe) -> list[int] | None:
        """Two versions of a function must agree on any grid, so where the IR gives none, a small one will do."""
        defaults = self._signature.workgroups
        if None not in defaults:
            return None
        return [count or min(max(recipe["workgroups", axis], 1), 3) for axis, count in enumerate(defaults)]

    def _subspans(self) -> Iterator[tuple[Slot, SubspanOp | StreamSubspanOp]]:
        slots = {value: slot for slot, value in stream_bindings(self._function).items()}
        for op in self._ops:
            if isinstance(op, (SubspanOp, StreamSubspanOp)):
                yield op.slot if isinstance(op, SubspanOp) else slots[op.binding], op

    def _bindings(self, frame: Frame, recipe: Recipe, random: RandomElements) -> dict[Slot, Array]:
        spans: dict[Slot, list[tuple[Type, int, int]]] = {binding.slot: [] for binding in self._signature.bindings}
        for slot, op in self._subspans():
            spans[slot].append(_span(frame, op))
        return {slot: _binding(parts, random, recipe.get(slot, ANY_INTEGER)) for slot, parts in spans.items()}


def _span(frame: Frame, op: SubspanOp | StreamSubspanOp) -> tuple[Type, int, int]:
    """The type, the offset in bytes, and the number of elements."""
    offset = _evaluate(frame, op, [op.byte_offset])[0] if op.byte_offset else 0
    type = op.output.type
    count = _spanned_elements(type, filled_shape(type, _evaluate(frame, op, op.dynamic_sizes)))
    if op.elements_a_byte > 1:
        # Any bits are valid elements, and the bytes are what the other forms of the dispatch see.
        access = type.access if isinstance(type, DispatchTensorType) else READ_WRITE
        type, count = DispatchTensorType(access, TensorType((), I8)), op.bytes_for(count)
    return type, max(offset, 0), max(count, 0)


def _elements(random: RandomElements, shape: Sequence[int], type: Type, bound: int) -> Array:
    active_watch().spend(10 * math.prod(shape) // ELEMENTS_A_STEP)
    return random.array(shape, type, bound)


def _binding(spans: Sequence[tuple[Type, int, int]], random: RandomElements, bound: int) -> Array:
    """A row that holds all the subspans, each with elements of its type. Its dtype is that of a written one."""
    types = [type for type, _, _ in spans]
    written = [type for type in types if not isinstance(type, DispatchTensorType) or type.access != READ_ONLY]
    main, end = [*written, *types, INDEX][0], max((at + n * type.element_bytes for type, at, n in spans), default=0)
    row = _elements(random, [-(-end // main.element_bytes)], main, bound).view(memory_dtype(main))
    for type, offset, count in spans:
        if type.element is not main.element:
            part = to_memory(_elements(random, [count], type, bound), type).view(np.uint8)
            row.view(np.uint8)[offset : offset + part.size] = part
    return row


def _role(values: Sequence[Value], other: Unknown | None) -> Unknown | int | None:
    """What an integer input is, from what it flows into: a size, an index, or 0 for a byte offset or a high half."""
    is_offset, seen, pending = False, set(values), list(values)
    while pending:
        value = pending.pop()
        other = other or (Unknown.INDEX if value.type is INDEX else None)
        for user, position in value.uses:
            if (
                isinstance(user, arith.ShLIOp)
                and arith.constant_int(user.rhs) == 32
                and value.type is not values[0].type
            ):
                return 0
            if any(value is user.size_of(r, axis) for r in user.results for axis in r.type.dynamic_axes):
                return Unknown.SIZE
            is_offset |= isinstance(user, (SubspanOp, StreamSubspanOp))
            # An op with a result for each operand passes each on by itself.
            results = [user.results[position]] if len(user.results) == len(user.operands) else user.results
            pending += [result for result in results if is_scalar(result.type) and result not in seen]
            seen.update(results)
    return 0 if is_offset else other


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
        return [int(number) for number in routine.run(frame, [frame.get(v) for v in function.parameters])]
