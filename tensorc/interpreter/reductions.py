"""Reductions over an associative combiner, which may be evaluated in any order and so on whole arrays."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import arith, linalg
from tensorc.dialects.accumulators import wide_values
from tensorc.dialects.combiners import combiner_of
from tensorc.dialects.scf_parallel import known_combiner
from tensorc.interpreter.accumulators import WideRoutine, from_f32, kernel_in_f32
from tensorc.interpreter.elements import signed_reader, wrapper
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.poison.tracker import active_tracker
from tensorc.interpreter.registry import Kernel
from tensorc.interpreter.rounding import grain, magnitude, product_bound, sum_bound
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import F32, is_float, is_scalar

_ACCUMULATORS = -1
"""Stands among the loops that a value depends on for the elements of the inits."""

_EXACT_IN_F64 = 2**53


def combine_along(combine: Kernel, array: Array, axes: Collection[int]) -> Array:
    """Combines the elements along some axes, none of them empty, in pairs. Those axes are kept, with size 1."""
    for axis in axes:
        array = np.moveaxis(array, axis, 0)
        while len(array) > 1:
            half = len(array) // 2
            combined = combine(array[:half], array[half : 2 * half])
            array = np.concatenate([combined, array[-1:]]) if len(array) % 2 else combined
        array = np.moveaxis(array, 0, axis)
    return array


class Accumulation:
    """An init that the body updates as `combiner(init, term)`. A sum of products has the two factors as its terms."""

    def __init__(self, combiner: Op, term: Value, loops_of: dict[Value, set[int]], is_wide: bool) -> None:
        self.type = F32 if is_wide else term.type
        self.combine = kernel_in_f32(combiner) if is_wide else kernel_of(combiner)
        product = term.defining_op
        self.ops, self.terms = [combiner], [term]
        if (
            isinstance(combiner, (arith.AddFOp, arith.AddIOp))
            and isinstance(product, (arith.MulFOp, arith.MulIOp))
            and product.parent is combiner.parent
            and term.has_one_use
        ):
            self.ops, self.terms = [combiner, product], list(product.operands)
        self.term_loops = [sorted(loops_of.get(value, ())) for value in self.terms]

    def reduce(self, terms: Sequence[Any], sizes: Sequence[int], reduced: Collection[int]) -> Array:
        """Combines lanes of the given sizes along the reduced loops."""
        arrays = _spanning([np.asarray(term, memory_dtype(self.type)) for term in terms], sizes, reduced)
        if len(arrays) == 1:
            return combine_along(self.combine, arrays[0], reduced)
        total, tracker = self._sum_of_products(arrays[0], arrays[1], sizes, reduced), active_tracker()
        return tracker.contracted(self.ops[0], arrays, reduced, total, self.type) if tracker else total

    def _sum_of_products(self, lhs: Array, rhs: Array, sizes: Sequence[int], reduced: Collection[int]) -> Array:
        if is_float(self.type):
            count = math.prod(sizes[loop] for loop in reduced)
            return np.asarray(rounder(self.type)(_contract_floats(lhs, rhs, reduced, count)))
        lhs, rhs = map(signed_reader(self.type), (lhs, rhs))
        largest = math.prod(max(-int(array.min()), int(array.max())) for array in (lhs, rhs))
        # NumPy multiplies matrices quickly only on floats.
        is_exact = largest * math.prod(sizes[loop] for loop in reduced) < _EXACT_IN_F64
        total = _contract(lhs, rhs, reduced, np.float64 if is_exact else np.int64)
        return np.asarray(wrapper(self.type)(total.astype(np.int64)))

    def bound(self, terms: Sequence[Any], init: Any, total: Any, sizes: Sequence[int], extents: dict[int, int]) -> Any:
        """How far another order could take `total`. `extents` has the whole length of each reduced loop."""
        if not isinstance(self.ops[0], (arith.AddFOp, arith.MulFOp)):
            return 0.0
        count = math.prod(extents.values())
        boxes = count / math.prod(sizes[loop] for loop in extents)

        def total_of(measure: Callable[[Any], Array]) -> Array:
            lhs, *others = _spanning([measure(term) for term in terms], sizes, extents)
            part = _contract(lhs, others[0], extents, np.float64) if others else lhs.sum(tuple(extents), keepdims=True)
            return np.asarray(boxes * part + measure(init))

        if isinstance(self.ops[0], arith.MulFOp):
            return product_bound(total, total_of, count, self.type)
        return sum_bound(total_of(magnitude), count, min(math.prod(map(grain, terms)), grain(init)), self.type)


class Fold:
    """A region of an `scf.reduce`, which takes in one term after another."""

    def __init__(self, block: Block) -> None:
        self._type, wide = block.arguments[0].type, wide_values(block.arguments[0])
        self._is_wide, self._routine = bool(wide), WideRoutine(block, wide) if wide else Routine(block)
        combiner = known_combiner(block) if is_float(self._type) and is_scalar(self._type) else None
        self._kind = combiner and combiner.kind

    def run(self, frame: Frame, init: Any, terms: Sequence[Any]) -> Any:
        total = init
        for term in terms:
            (total,) = self._routine.run(frame, [total, term])
        total = from_f32(total, self._type)[()] if self._is_wide else total
        rounding = frame.context.watch.rounding
        if rounding is None or self._kind not in ("add", "mul"):
            return total
        numbers = np.array([init, *terms])
        if self._kind == "add":
            bound = sum_bound(magnitude(numbers).sum(), len(terms), grain(numbers), self._type)
        else:
            bound = product_bound(total, lambda measure: measure(numbers).sum(), len(terms), self._type)
        return rounding.moved(total, bound, self._type)


def _spanning(terms: Sequence[Array], sizes: Sequence[int], reduced: Collection[int]) -> list[Array]:
    """The terms with an axis for each loop. The first is broadcast along the reduced loops that they all lack."""
    first, *others = (array.reshape((1,) * (len(sizes) - array.ndim) + array.shape) for array in terms)
    missing = [loop for loop in reduced if all(array.shape[loop] == 1 for array in (first, *others))]
    return [np.broadcast_to(first, [size if i in missing else first.shape[i] for i, size in enumerate(sizes)]), *others]


def _contract_floats(lhs: Array, rhs: Array, reduced: Collection[int], count: int) -> Array:
    """NumPy starts a sum from 0.0, which loses the sign where each of the `count` products is -0.0."""
    if not (np.isfinite(lhs).all() and np.isfinite(rhs).all()):
        # NumPy takes a factor that doesn't vary out of the sum, but inf * (2 - 1) is not inf * 2 - inf * 1.
        whole = np.broadcast_shapes(lhs.shape, rhs.shape)
        lhs, rhs = (
            np.broadcast_to(array, [whole[axis] if axis in reduced else size for axis, size in enumerate(array.shape)])
            for array in (lhs, rhs)
        )
    total = _contract(lhs, rhs, reduced, np.float64)
    if total.all():
        return total
    lhs, rhs = (np.copysign(1.0, array.astype(np.float64)) for array in (lhs, rhs))
    return np.where((total == 0) & (_contract(lhs, rhs, reduced, np.float64) == -count), -0.0, total)


def _contract(lhs: Array, rhs: Array, reduced: Collection[int], dtype: type) -> Array:
    """The sum of `lhs * rhs` along some axes, without the array of all the products."""
    shape = [1 if axis in reduced else size for axis, size in enumerate(np.broadcast_shapes(lhs.shape, rhs.shape))]
    arguments: list[Any] = []
    for array in (lhs, rhs):
        arguments += [array.squeeze().astype(dtype), [axis for axis, size in enumerate(array.shape) if size != 1]]
    kept = [axis for axis, size in enumerate(shape) if size != 1]
    return np.asarray(np.einsum(*arguments, kept, optimize=True)).reshape(shape)


def find_accumulations(op: linalg.StructuredOp, wide: Collection[Value]) -> list[Accumulation] | None:
    """One for each init, or None unless the order of the op's points is free."""
    loops_of, found = _loop_dependences(op), []
    for accumulator, yielded in zip(op.body.arguments[op.num_inputs :], op.yielded, strict=True):
        combiner = yielded.defining_op
        kind = combiner and combiner_of(combiner)
        if not (combiner and kind and yielded.has_one_use and accumulator.has_one_use):
            return None
        terms = [value for value in combiner.operands if _ACCUMULATORS not in loops_of.get(value, ())]
        if accumulator not in combiner.operands or not terms:
            return None
        found.append(Accumulation(combiner, terms[0], loops_of, yielded in wide))
        # Whether an op overflows depends on the order, and shows only if it runs as it is written.
        if active_tracker() and any(getattr(member, "overflow", None) for member in found[-1].ops):
            return None
    return found


def _loop_dependences(op: linalg.StructuredOp) -> dict[Value, set[int]]:
    """The loops along which each value of the body may vary."""
    loops_of = {
        argument: set(map.dims) if argument.index < op.num_inputs else {_ACCUMULATORS}
        for argument, map in zip(op.body.arguments, op.indexing_maps, strict=True)
    }
    for outer in op.body:
        loops = {loop for inner in outer.walk() for value in inner.operands for loop in loops_of.get(value, ())}
        if isinstance(outer, linalg.IndexOp):
            loops.add(outer.loop)
        elif outer.regions:
            loops.update(range(op.num_loops))
        loops_of.update(dict.fromkeys(outer.results, loops))
    return loops_of
