"""The view that all structured ops share, named or generic. Transforms work on this view alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.dialects.sizes import size_of
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.fields import A_TENSOR, A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Body, Operands, Result, Results
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import DYNAMIC, INDEX, MemRefType, TensorType, Type, VectorType, spell_types

PARALLEL = "parallel"
REDUCTION = "reduction"

_VALID_SHAPES: set[tuple[object, ...]] = set()
_MOST_VALID_SHAPES = 4096


class StructuredOp(Op):
    """For each point of its loops, runs the body on the operand elements that the maps pick, and stores what it yields.

    The operands are the inputs and then the inits, each with a map and a body argument at the same position. On tensors
    the results are the updated inits; on memrefs the inits are written in place.
    """

    inputs = Operands()
    inits = Operands(A_TENSOR_OR_MEMREF)
    body = Body()
    outputs = Results(A_TENSOR)
    effect = None
    terminator = ("linalg.yield",)
    derived_attributes = ("operandSegmentSizes", "linalg.memoized_indexing_maps")
    init_hint: ClassVar[str] = "out"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        """For each operand, the map from the loops to its axes."""
        raise NotImplementedError

    @property
    def iterator_types(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def num_loops(self) -> int:
        return len(self.iterator_types)

    @property
    def num_inputs(self) -> int:
        assert self.segments is not None
        return self.segments[0]

    @property
    def input_maps(self) -> tuple[AffineMap, ...]:
        return self.indexing_maps[: self.num_inputs]

    @property
    def init_maps(self) -> tuple[AffineMap, ...]:
        return self.indexing_maps[self.num_inputs :]

    @property
    def parallel_loops(self) -> list[int]:
        return [loop for loop, kind in enumerate(self.iterator_types) if kind == PARALLEL]

    @property
    def reduction_loops(self) -> list[int]:
        return [loop for loop, kind in enumerate(self.iterator_types) if kind == REDUCTION]

    @property
    def is_on_tensors(self) -> bool:
        return MemRefType not in [type(value.type) for value in self.operands]

    @property
    def is_elementwise(self) -> bool:
        """Whether each point of the loops writes its own element of every init, and so all of them are written."""
        return REDUCTION not in self.iterator_types and all(map.is_permutation for map in self.init_maps)

    @property
    def yielded(self) -> list[Value]:
        return list(self.body.terminator.operands)

    @property
    def index_ops(self) -> list[IndexOp]:
        return [op for op in self.find(IndexOp) if op.enclosing(StructuredOp) is self]

    def reads(self, operand: int) -> bool:
        """Whether the results depend on the contents of the operand at that position."""
        if self.body.arguments[operand].is_used:
            return True
        # The elements of an init that no point writes show through, as all do when a loop runs zero times.
        return operand >= self.num_inputs and not self.indexing_maps[operand].is_permutation

    def input_position(self, scalar: Value) -> int | None:
        """The input whose element a value of the body is, if it is one."""
        is_input = scalar.defining_op is None and scalar.block is self.body and scalar.index < self.num_inputs
        return scalar.index if is_input else None

    def loop_axes(self, loop: int) -> list[tuple[Value, int]]:
        """The operand axes that one loop alone indexes. Each has that loop's extent."""
        pairs = zip(self.operands, self.indexing_maps, strict=True)
        return [(value, axis) for value, map in pairs for axis, dim in enumerate(map.positions) if dim == loop]

    @property
    def static_extents(self) -> list[int]:
        """The trip count of each loop, or DYNAMIC."""
        extents = [DYNAMIC] * self.num_loops
        for value, map in zip(self.operands, self.indexing_maps, strict=True):
            shape = value.type.shape
            for axis, loop in map.plain_axes:
                if shape[axis] != DYNAMIC:
                    extents[loop] = shape[axis]
        return extents

    def extents(self, builder: Builder) -> list[Size]:
        """The trip count of each loop."""
        return [
            size_of(builder, *self.loop_axes(loop)[0]) if extent == DYNAMIC else extent
            for loop, extent in enumerate(self.static_extents)
        ]

    def argument_hints(self) -> Sequence[str]:
        return ["in"] * self.num_inputs + [self.init_hint] * (len(self.operands) - self.num_inputs)

    def tied_operand(self, result: Value) -> int:
        return self.num_inputs + result.index

    def effects(self) -> Effect:
        return super().effects() if self.is_on_tensors else Effect.WRITE

    def verify(self) -> None:
        self._verify_operands()
        if self.attributes and isinstance(self.attributes.get("lowering_config"), str):
            raise self.error("has a string for its lowering_config; tensorc.plugin.parse_attribute reads one from text")
        # Models repeat a few kinds of op many times.
        shape = self.indexing_maps, self.num_loops, *[value.type for value in self.operands]
        if shape not in _VALID_SHAPES:
            self._verify_maps()
            self._verify_extents()
            if len(_VALID_SHAPES) >= _MOST_VALID_SHAPES:
                _VALID_SHAPES.clear()
            _VALID_SHAPES.add(shape)
        elements = [value.type.element for value in self.operands]
        if self.body.argument_types != elements:
            found = spell_types(self.body.argument_types)
            raise self.error(
                f"has a body that takes ({found}), but the operands' elements are ({spell_types(elements)})"
            )
        yielded, expected = [value.type for value in self.yielded], elements[self.num_inputs :]
        if yielded != expected:
            raise self.body.terminator.error(
                f"yields ({spell_types(yielded)}), but the inits hold ({spell_types(expected)})"
            )

    def _verify_operands(self) -> None:
        classes = {type(value.type) for value in self.operands}
        if VectorType in classes:
            raise self.error("takes tensors, memrefs and scalars, but not vectors")
        if MemRefType in classes and TensorType in classes:
            raise self.error("mixes tensors and memrefs")
        expected = [] if MemRefType in classes else [value.type for value in self.operands[self.num_inputs :]]
        if self.result_types != expected:
            raise self.error(
                f"has the results ({spell_types(self.result_types)}), but must have ({spell_types(expected)})"
            )

    def _verify_maps(self) -> None:
        maps, loops = self.indexing_maps, self.num_loops
        if len(maps) != len(self.operands):
            raise self.error(f"has {len(maps)} indexing maps for {len(self.operands)} operands")
        for index, (value, map) in enumerate(zip(self.operands, maps, strict=True)):
            if map.num_dims != loops or map.num_symbols:
                raise self.error(f"has {loops} loops, but map #{index} is {map}")
            if len(map.results) != value.type.rank:
                raise self.error(f"operand #{index} is {value.type}, but its map has {len(map.results)} results")
        for loop in range(loops):
            if not any(loop in map.positions for map in maps):
                raise self.error(f"has no operand axis indexed by d{loop} alone, so that loop has no extent")

    def _verify_extents(self) -> None:
        extents = self.static_extents
        ranges = [(0, extent - 1) for extent in extents]
        for index, (value, map) in enumerate(zip(self.operands, self.indexing_maps, strict=True)):
            for axis, (size, result) in enumerate(zip(value.type.shape, map.results, strict=True)):
                if size == DYNAMIC or any(extents[loop] == DYNAMIC for loop in result.dims):
                    continue
                if result.dim is not None and size != extents[result.dim]:
                    raise self.error(
                        f"operand #{index} has size {size} on axis {axis}, but {result} runs to {extents[result.dim]}"
                    )
                if result.dim is None and result.is_linear and 0 not in extents:
                    low, high = result.bounds(ranges)
                    if low < 0 or high >= size:
                        raise self.error(
                            f"operand #{index} has size {size} on axis {axis}, but {result} spans {low} to {high}"
                        )


class YieldOp(Op, name="linalg.yield"):
    """Gives the new element of each init."""

    values = Operands()
    syntax = "$values attr-dict (`:` type($values)^)?"
    is_terminator = True

    def __init__(self, values: Sequence[Value]) -> None:
        super().__init__([values])


class IndexOp(Op, name="linalg.index"):
    """The current position in one loop of the enclosing structured op."""

    loop = Attr(kinds.INT, key="dim")
    output = Result(AN_INDEX)
    syntax = "$loop attr-dict `:` type($output)"
    effect = Effect.NONE

    def __init__(self, loop: int) -> None:
        super().__init__((), [INDEX], loop=loop)

    def verify(self) -> None:
        owner = self.enclosing(StructuredOp)
        if owner is None or not 0 <= self.loop < owner.num_loops:
            raise self.error(f"needs an enclosing structured op with a loop {self.loop}")


def result_types_for(inits: Sequence[Value]) -> list[Type]:
    return [value.type for value in inits if isinstance(value.type, TensorType)]
