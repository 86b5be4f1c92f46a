"""Counts the arithmetic and the memory traffic that a dispatch function needs, whatever code it becomes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product

from tensorc.dialects import affine, arith, packed, scf, tensor
from tensorc.dialects.func import CallLike, FuncOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import DispatchAccessOp, DispatchLoadOp, DispatchStoreOp
from tensorc.dialects.iree.work import WORK_KEY, Polynomial, Work
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, INDEX, MemRefType, Type, VectorType, spell_size
from tensorc.rewrite.passes import Pass
from tensorc.transforms.attention.hiding import find_bounds
from tensorc.transforms.attention.matching import marked_attentions

_RANKED_EXTENT = 64
"""What a dynamic extent counts as, in choosing the op that names a dispatch."""

_MOST_TRIED_TRIPS = 4096
"""Those of the loops on which a tile's size depends are tried one by one."""

_Term = tuple[int, Iterable[tuple[Value, int]]]
"""A factor, times the sizes of some axes."""


def estimate_work(function: FuncOp) -> Work:
    ops, heaviest = list(function.find(StructuredOp)), heaviest_op(function)
    loops = "" if heaviest is None else _spell_loops(heaviest)
    points = {op: term for op in ops if (term := _points(op, function))}
    if len(points) < len(ops) or _works_elsewhere(function) or any(map(find_bounds, marked_attentions(ops))):
        return Work(None, None, loops)
    operations = [(_operations_at_a_point(op) * factor, axes) for op, (factor, axes) in points.items()]
    return Work(_polynomial(function, operations), _polynomial(function, _traffic(function, points)), loops)


def _works_elsewhere(function: FuncOp) -> bool:
    """Whether it has vectors, arithmetic in loops that are no structured ops, or tiles of a binding of unknown size."""
    return any(not type.is_static for type in _tiled_bindings(function)) or any(
        any(isinstance(result.type, VectorType) for result in op.results)
        or (isinstance(op.parent_op, (scf.ForOp, scf.ForallOp)) and _is_arithmetic(op))
        for op in function.walk()
    )


def _tiled_bindings(function: FuncOp) -> Iterable[Type]:
    """The tensors of those that are loaded or stored inside loops."""
    return {
        op.binding: op.whole_type for op in function.find(DispatchAccessOp) if op.block is not function.body
    }.values()


def _points(op: StructuredOp, function: FuncOp) -> _Term | None:
    """How often the body runs in a call. Around the op may be loops of static bounds, if it is a tile of tensors."""
    if op.block is function.body:
        return 1, _loop_axes(op)
    ranges = _ranges_around(op, function)
    sizes = [size_key(axis) for axis in _loop_axes(op)]
    if ranges is None or not op.is_on_tensors:
        return None
    varied = {index: trips for index, trips in ranges.items() if any(_follows(size, index) for size in sizes)}
    if math.prod(map(len, varied.values())) > _MOST_TRIED_TRIPS:
        return None
    total = 0
    for trip in product(*varied.values()):
        extents = [_evaluated(size, dict(zip(varied, trip, strict=True))) for size in sizes]
        if None in extents:
            return None
        total += math.prod(extent or 0 for extent in extents)
    return total * math.prod(len(trips) for index, trips in ranges.items() if index not in varied), ()


def _ranges_around(op: Op, function: FuncOp) -> dict[Value, range] | None:
    loops: list[tuple[Value, Size, Size, Size]] = []
    while (holder := op.parent_op) is not function:
        if isinstance(holder, scf.ForOp):
            loops.append((holder.induction, holder.lower, holder.upper, holder.step))
        elif isinstance(holder, scf.ForallOp):
            loops += zip(holder.inductions, holder.lower, holder.upper, holder.steps, strict=True)
        else:
            return None
        op = holder
    ranges = {}
    for induction, *bounds in loops:
        lower, upper, step = (_evaluated(bound, {}) for bound in bounds)
        if lower is None or upper is None or not step:
            return None
        ranges[induction] = range(lower, upper, step)
    return ranges


def _follows(size: object, index: Value) -> bool:
    op = size.defined_by(affine.AffineOp) if isinstance(size, Value) else None
    return size is index or (op is not None and any(_follows(each, index) for each in op.arguments))


def _evaluated(size: object, known: Mapping[Value, int]) -> int | None:
    if not isinstance(size, Value):
        return size if isinstance(size, int) else None
    if (op := size.defined_by(affine.AffineOp)) is None:
        return known.get(size, arith.constant_int(size))
    point = [value for each in op.arguments if (value := _evaluated(each, known)) is not None]
    if len(point) < len(op.arguments):
        return None
    results: list[int] = op.map.evaluate(point, point[op.map.num_dims :])
    return max(results) if isinstance(op, affine.MaxOp) else min(results)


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


def _traffic(function: FuncOp, points: Mapping[StructuredOp, _Term]) -> list[_Term]:
    """Each tensor or buffer from outside moves once. Of a table, only the elements that are looked up do."""
    moved = dict.fromkeys(value for op in points for value in op.operands if isinstance(value.type, MemRefType))
    for op in function.body:
        if isinstance(op, DispatchLoadOp):
            moved[op.output] = None
        elif isinstance(op, DispatchStoreOp):
            moved[op.operands[0]] = None
    terms: list[_Term] = [(type.count * type.element_bytes, ()) for type in _tiled_bindings(function)]
    for value in moved:
        size = value.type.element_bytes
        if value.is_used and all(isinstance(user, tensor.ExtractOp) for user in value.users):
            readers = (user.enclosing(StructuredOp) for user in value.users)
            reads = (points[reader] if reader else (1, ()) for reader in readers)
            terms += [(size * factor, axes) for factor, axes in reads]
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
