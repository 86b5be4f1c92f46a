"""Finds the named op that a generic equals.

A candidate is picked from the maps, and then built from the table that defines it. It is accepted only if its body is
the generic's, op for op, so a cast or its signedness can't change.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from tensorc.dialects.linalg import BroadcastOp, FillOp, GenericOp, StructuredOp, TransposeOp
from tensorc.dialects.linalg.definitions import DEFINITIONS, Definition
from tensorc.dialects.linalg.named import DEFINED_OPS, SIGNED, UNSIGNED, ContractOp, NamedOp
from tensorc.dialects.linalg.pointwise import CopyOp, ElementwiseOp
from tensorc.dialects.linalg.scalars import ARITIES, BodyTypeError
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value
from tensorc.ir.types import is_scalar

_Candidate = tuple[type[NamedOp], Sequence[Value], dict[str, Any]]
"""A class, its inputs, and its properties."""

_KEPT_PRODUCTS = ("matmul", "batch_matmul", "mmt4d")
"""The products that MLIR doesn't spell as `linalg.contract`."""


def named_op_for(op: GenericOp, *, every_product: bool = False) -> StructuredOp | None:
    """A new op with `op`'s meaning, not yet in a block. `every_product` prefers `linalg.dot` and such to a contract."""
    if len(op.inits) != 1 or not all(inner.is_pure and not inner.regions for inner in op.body.without_terminator()):
        return None
    named = _moving_op(op) or _first_with_same_body(op, _candidates(op, every_product))
    if named is not None:
        named.attributes.update(op.attributes)
    return named


def _moving_op(op: GenericOp) -> StructuredOp | None:
    if op.num_inputs != 1 or op.yielded != op.body.arguments[:1] or not op.is_elementwise:
        return None
    source, init = op.operands
    if not op.maps[0].is_projected_permutation:
        return None
    if is_scalar(source.type):
        return FillOp(source, init)
    init_axes = list(op.maps[0].compose(op.maps[1].inverse()).projected_dims)
    added = [axis for axis in range(op.num_loops) if axis not in init_axes]
    if init_axes == sorted(init_axes):
        return BroadcastOp(source, init, added) if added else CopyOp.of([source], init)
    return None if added else TransposeOp(source, init, [init_axes.index(axis) for axis in range(op.num_loops)])


def _first_with_same_body(op: GenericOp, candidates: Iterator[_Candidate]) -> NamedOp | None:
    numbers: dict[Hashable, int] = {}
    wanted = _value_number(op, numbers)
    for kind, inputs, properties in candidates:
        for cast in ({"cast": SIGNED}, {"cast": UNSIGNED}) if "cast" in kind.schema.fields else ({},):
            try:
                named = kind.of(inputs, op.inits[0], **properties, **cast)
            except BodyTypeError:
                continue
            if _value_number(named, numbers) == wanted:
                return named
            named.erase()
    return None


def _value_number(op: StructuredOp, numbers: dict[Hashable, int]) -> int:
    """Numbers what a body yields. Bodies that compute it alike, but for commuted operands, get one number."""
    accesses = zip(op.operands, op.indexing_maps, strict=True)
    # Only an elementwise op may take its inputs in another order, and it keeps their maps.
    keys = accesses if op.is_elementwise else enumerate(op.body.argument_types)
    known: dict[Value, int] = {}

    def number(key: Hashable) -> int:
        return numbers.setdefault(key, len(numbers))

    for argument, key in zip(op.body.arguments, keys, strict=True):
        known[argument] = number((key, argument.index >= op.num_inputs))
    for inner in op.body.without_terminator():
        operands = [known[value] if value in known else number(value) for value in inner.operands]
        ordered = tuple(sorted(operands) if inner.is_commutative else operands)
        for result in inner.results:
            known[result] = number(
                (inner.name, frozenset(inner.properties.items()), ordered, result.index, result.type)
            )
    return known.get(op.yielded[0], -1)


def _candidates(op: GenericOp, every_product: bool) -> Iterator[_Candidate]:
    if op.is_elementwise:
        yield from _elementwise_candidates(op)
        return
    for definition in DEFINITIONS:
        is_wanted = every_product or definition.windows or definition.name in _KEPT_PRODUCTS
        if is_wanted and (len(definition.operands), len(definition.loops)) == (len(op.operands), op.num_loops):
            properties = _properties_as(definition, op)
            if properties is not None:
                yield DEFINED_OPS[definition.name], op.inputs, properties
    is_contraction = op.num_inputs == 2 and all(map.is_projected_permutation for map in op.maps)
    if is_contraction and op.maps[-1].dims == set(op.parallel_loops):
        yield ContractOp, op.inputs, {"maps": op.maps}


def _elementwise_candidates(op: GenericOp) -> Iterator[_Candidate]:
    if op.num_inputs == 1 and all(map.is_identity for map in op.maps):
        yield CopyOp, op.inputs, {}
    last = op.yielded[0].defining_op
    used = list(dict.fromkeys(last.operands)) if last else []
    if set(used) == set(op.body.arguments[: op.num_inputs]):
        inputs = [op.operands[argument.index] for argument in used]
        maps = (*(op.maps[argument.index] for argument in used), op.maps[-1])
        for function, arity in ARITIES.items():
            if arity == len(inputs) and all(map.is_projected_permutation for map in maps):
                yield ElementwiseOp, inputs, {"kind": function, "maps": maps}


def _properties_as(definition: Definition, op: GenericOp) -> dict[str, Any] | None:
    """The attributes with which a defined op has `op`'s maps and iterators, in whatever order `op` has its loops."""
    loops = (_loops_by_operands if definition.attributes == "maps" else _loops_by_axes)(definition, op)
    if len(set(loops)) != op.num_loops or -1 in loops:
        return None
    if tuple(op.iterators[loop] for loop in loops) != definition.iterator_types:
        return None
    maps = tuple(map.compose(AffineMap.projection(len(loops), loops).inverse()) for map in op.maps)
    if definition.attributes == "maps":
        return {"maps": maps} if all(map.is_projected_permutation for map in maps) else None
    properties = _window_steps(definition, maps[0]) if definition.attributes == "strides" else {}
    is_positive = all(step > 0 for steps in properties.values() for step in steps)
    return properties if is_positive and maps == definition.maps(**properties) else None


def _loops_by_axes(definition: Definition, op: GenericOp) -> list[int]:
    """For each letter, the loop that alone indexes an axis that has it, or -1."""
    found = {
        letter: loop
        for letters, map in zip(definition.operands, op.maps, strict=True)
        for letter, loop in zip(letters, map.positions, strict=False)
        if loop is not None
    }
    return [found.get(letter, -1) for letter in definition.loops]


def _loops_by_operands(definition: Definition, op: GenericOp) -> list[int]:
    """For each letter, a loop that indexes the same operands, on whatever axes, or -1."""
    free = {loop: [loop in map.dims for map in op.maps] for loop in range(op.num_loops)}
    loops = []
    for letter in definition.loops:
        wanted = [letter in letters for letters in definition.operands]
        loops.append(next((loop for loop, uses in free.items() if uses == wanted), -1))
        free.pop(loops[-1], None)
    return loops


def _window_steps(definition: Definition, image: AffineMap) -> dict[str, tuple[int, ...]]:
    def step(letter: str) -> int:
        return sum(result.coefficient(definition.loops.index(letter)) for result in image.results)

    windows = definition.windows
    return {"strides": tuple(map(step, windows)), "dilations": tuple(map(step, windows.upper()))}
