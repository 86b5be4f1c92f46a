"""Counts the arithmetic and the memory traffic that a dispatch function needs, whatever code it becomes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tensorc.dialects import arith, packed, tensor
from tensorc.dialects.func import CallLike, FuncOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import DispatchLoadOp, DispatchStoreOp
from tensorc.dialects.iree.work import WORK_KEY, Polynomial, Work
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, INDEX, MemRefType, spell_size
from tensorc.rewrite.passes import Pass
from tensorc.transforms.attention.hiding import find_bounds
from tensorc.transforms.attention.matching import marked_attentions

_RANKED_EXTENT = 64
"""What a dynamic extent counts as, in choosing the op that names a dispatch."""

_Term = tuple[int, Iterable[tuple[Value, int]]]
"""A factor, times the sizes of some axes."""


def estimate_work(function: FuncOp) -> Work:
    ops, heaviest = list(function.find(StructuredOp)), heaviest_op(function)
    loops = "" if heaviest is None else _spell_loops(heaviest)
    if any(op.block is not function.body for op in ops) or any(map(find_bounds, marked_attentions(ops))):
        return Work(None, None, loops)
    operations = [(_operations_at_a_point(op), _loop_axes(op)) for op in ops]
    return Work(_polynomial(function, operations), _polynomial(function, _traffic(function, ops)), loops)


def heaviest_op(function: FuncOp) -> StructuredOp | None:
    def weight(op: StructuredOp) -> tuple[int, int]:
        points = math.prod(_RANKED_EXTENT if extent == DYNAMIC else extent for extent in op.static_extents)
        return points * _operations_at_a_point(op), points

    return max(function.find(StructuredOp), key=weight, default=None)


def _spell_loops(op: StructuredOp) -> str:
    groups = (op.parallel_loops, op.reduction_loops)
    parallel, reduced = ("x".join(spell_size(op.static_extents[loop]) for loop in loops) for loops in groups)
    return f"{parallel or 1} over {reduced}" if reduced else parallel


def _loop_axes(op: StructuredOp) -> list[tuple[Value, int]]:
    choices = (op.loop_axes(loop) for loop in range(op.num_loops))
    return [min(axes, key=lambda pair: pair[0].type.shape[pair[1]] == DYNAMIC) for axes in choices]


def _operations_at_a_point(op: StructuredOp) -> int:
    return sum(2 * inner.count - 1 if isinstance(inner, packed.DotOp) else _is_arithmetic(inner) for inner in op.body)


def _is_arithmetic(op: Op) -> bool:
    if isinstance(op, (arith.CastOp, arith.ConstantOp)) or not op.name.startswith(("arith.", "math.")):
        return False
    return op.operands[-1].type is not INDEX


def _traffic(function: FuncOp, ops: list[StructuredOp]) -> list[_Term]:
    """Each tensor or buffer from outside moves once. Of a table, only the elements that are looked up do."""
    moved = dict.fromkeys(value for op in ops for value in op.operands if isinstance(value.type, MemRefType))
    for op in function.body:
        if isinstance(op, DispatchLoadOp):
            moved[op.output] = None
        elif isinstance(op, DispatchStoreOp):
            moved[op.operands[0]] = None
    terms: list[_Term] = []
    for value in moved:
        size = value.type.element_bytes
        if value.is_used and all(isinstance(user, tensor.ExtractOp) for user in value.users):
            readers = (user.enclosing(StructuredOp) for user in value.users)
            terms += [(size, _loop_axes(reader) if reader else ()) for reader in readers]
        else:
            terms.append((size, [(value, axis) for axis in range(value.type.rank)]))
    return terms


def _polynomial(function: FuncOp, terms: Iterable[_Term]) -> Polynomial | None:
    """None where a size is neither static nor an argument."""
    factors = Counter[tuple[int, ...]]()
    for factor, axes in terms:
        positions = []
        for size in map(size_key, axes if factor else ()):
            if isinstance(size, int):
                factor *= size
            elif isinstance(size, Value) and size in function.body.arguments:
                positions.append(size.index)
            else:
                return None
        factors[tuple(sorted(positions))] += factor
    if any(factor >= 2**63 for factor in factors.values()):
        return None
    return tuple((factor, *positions) for positions, factor in factors.items() if factor)


@dataclass(frozen=True)
class EstimateWork(Pass, name="estimate-work", anchor=FuncOp):
    """Writes on each dispatch function how many operations and bytes a call takes, for `tensorc-run --profile`."""

    def run(self, function: FuncOp) -> None:
        ops = list(function.walk())
        if any(isinstance(op, (CallLike, DispatchOp)) for op in ops):
            return
        if any(isinstance(op, (StructuredOp, DispatchStoreOp)) for op in ops):
            function.attributes[WORK_KEY] = estimate_work(function).as_attribute()
            if not function.is_public and (heaviest := heaviest_op(function)):
                function.location = heaviest.location
