"""Ops that move vectors from and to tensors and memrefs, and the masks that limit them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.dialects.shaped import verify_indices
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.fields import (
    A_TENSOR,
    A_TENSOR_OR_MEMREF,
    A_VECTOR,
    AN_INDEX,
    Attr,
    Operand,
    Operands,
    OptionalOperand,
    Result,
    Results,
)
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import I1, TensorType, Type, VectorType, is_integer
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

ALIGNMENT = "(`alignment` `=` $alignment^)?"


def verify_alignment(op: Op, alignment: int | None) -> None:
    if alignment is not None and (alignment < 1 or alignment.bit_count() != 1):
        raise op.error(f"has the alignment {alignment}, but needs a power of two")


def _verify_updated_base(op: Op, base: Value) -> None:
    if op.result_types != ([base.type] if isinstance(base.type, TensorType) else []):
        raise op.error("needs a result of the base's type for a tensor, and none for a memref")


def minor_identity(rank: int, vector_rank: int) -> AffineMap:
    return AffineMap.projection(rank, range(max(0, rank - vector_rank), rank))


def transfer_mask_type(vector: Type, map: AffineMap) -> VectorType:
    """A transfer's mask has the vector's axes that aren't broadcast, in the order of the base's axes."""
    axes = sorted((axis, size) for axis, size in zip(map.positions, vector.shape, strict=True) if axis is not None)
    return VectorType([size for _, size in axes] or [1], I1)


class TransferOp(Op):
    """Moves a vector at `indices` of `base`.

    `permutation_map` gives, for each axis of the vector, the axis of the base that it runs along, or 0 where a read
    repeats one element. Lanes that the mask turns off aren't touched, nor are those past the end of an axis that isn't
    marked `in_bounds`.
    """

    base: Operand
    indices: Operands
    mask: OptionalOperand
    permutation_map = Attr(kinds.MAP)
    in_bounds = Attr(kinds.array_of(kinds.BOOL))
    allows_broadcast: ClassVar[bool] = False

    @property
    def vector_type(self) -> Type:
        raise NotImplementedError

    @property
    def transfer_rank(self) -> int:
        """The vector's axes that run along the base. Any others are those of the base's elements."""
        return self.vector_type.rank - self.base.type.element.rank

    @property
    def is_in_bounds(self) -> bool:
        return all(self.in_bounds)

    def _finish_parsing(self, parser: Parser, attributes: dict[str, object]) -> Op:
        self.permutation_map = minor_identity(self.base.type.rank, self.transfer_rank)
        self.in_bounds = (False,) * self.transfer_rank
        return parser.with_attributes(self, attributes)

    def _print_tail(self, printer: Printer) -> str:
        skipped = [] if any(self.in_bounds) else ["in_bounds"]
        if self.permutation_map == minor_identity(self.base.type.rank, self.transfer_rank):
            skipped.append("permutation_map")
        return (f", {printer.value(self.mask)}" if self.mask else "") + printer.attr_dict(self, skipped)

    def verify(self) -> None:
        base, vector, map = self.base.type, self.vector_type, self.permutation_map
        verify_indices(self, self.base, self.indices)
        if isinstance(base.element, VectorType):
            if (
                self.mask
                or self.transfer_rank < 0
                or vector.with_shape(vector.shape[self.transfer_rank :]) is not base.element
            ):
                raise self.error(f"needs a vector whose last axes are those of the elements of {base}, and no mask")
            vector = vector.with_shape(vector.shape[: self.transfer_rank])
        elif base.element is not vector.element:
            raise self.error(f"can't transfer between {base} and {vector}, whose elements differ")
        axes = [axis for axis in map.positions if axis is not None]
        is_broadcast = [result.is_constant and result.constant == 0 and self.allows_broadcast for result in map.results]
        if map.num_dims != base.rank or not len(map.results) == len(set(axes)) + sum(is_broadcast) == vector.rank:
            raise self.error(f"has the map {map}, but needs a different axis of {base} for each axis of {vector}")
        if len(self.in_bounds) != vector.rank:
            raise self.error(f"has {len(self.in_bounds)} in_bounds flags, but {vector} has rank {vector.rank}")
        if self.mask and self.mask.type is not transfer_mask_type(vector, map):
            raise self.error(f"mask is {self.mask.type}, but must be {transfer_mask_type(vector, map)}")


class TransferReadOp(TransferOp, name="vector.transfer_read"):
    """Reads a vector. Lanes that aren't read get the padding."""

    base = Operand(A_TENSOR_OR_MEMREF)
    indices = Operands(AN_INDEX)
    padding = Operand()
    mask = OptionalOperand(A_VECTOR)
    output = Result(A_VECTOR)
    allows_broadcast = True

    def __init__(
        self,
        base: Value,
        indices: Sequence[Value],
        map: AffineMap,
        shape: Sequence[int],
        padding: Value,
        mask: Value | None = None,
    ) -> None:
        """Every lane that the mask leaves on must be in bounds."""
        operands, type = [base, indices, padding, mask], VectorType(shape, base.type.element)
        super().__init__(operands, [type], permutation_map=map, in_bounds=(True,) * len(shape))

    @property
    def vector_type(self) -> Type:
        return self.output.type

    def effects(self) -> Effect:
        return Effect.NONE if isinstance(self.base.type, TensorType) else Effect.READ

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        base, indices = parser.operand(), parser.delimited("[", parser.operand)
        parser.expect(",")
        padding = parser.operand()
        mask, attributes = parser.operand() if parser.accept(",") else None, parser.attr_dict()
        parser.expect(":")
        parser.type_of(base)
        parser.expect(",")
        return cls.create([base, indices, padding, mask], [parser.type()])._finish_parsing(parser, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.base)}{printer.sizes(self.indices)}, {printer.value(self.padding)}"
        return f"{text}{self._print_tail(printer)} : {self.base.type}, {self.output.type}"

    def verify(self) -> None:
        super().verify()
        if self.padding.type is not self.base.type.element:
            raise self.error(f"padding is {self.padding.type}, but the elements are {self.base.type.element}")


class TransferWriteOp(TransferOp, name="vector.transfer_write"):
    """Writes a vector: in place to a memref, or to give a new tensor."""

    vector = Operand(A_VECTOR)
    base = Operand(A_TENSOR_OR_MEMREF)
    indices = Operands(AN_INDEX)
    mask = OptionalOperand(A_VECTOR)
    outputs = Results(A_TENSOR)

    def __init__(
        self, vector: Value, base: Value, indices: Sequence[Value], map: AffineMap, mask: Value | None = None
    ) -> None:
        """Every lane that the mask leaves on must be in bounds."""
        types = [base.type] if isinstance(base.type, TensorType) else []
        super().__init__(
            [vector, base, indices, mask], types, permutation_map=map, in_bounds=(True,) * vector.type.rank
        )

    @property
    def vector_type(self) -> Type:
        return self.vector.type

    def effects(self) -> Effect:
        return Effect.NONE if self.results else Effect.WRITE

    def tied_operand(self, result: Value) -> int:
        return 1

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        vector = parser.operand()
        parser.expect(",")
        base, indices = parser.operand(), parser.delimited("[", parser.operand)
        mask, attributes = parser.operand() if parser.accept(",") else None, parser.attr_dict()
        parser.expect(":")
        parser.type_of(vector)
        parser.expect(",")
        parser.type_of(base)
        return cls(vector, base, indices, AffineMap(0, ()), mask)._finish_parsing(parser, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.values([self.vector, self.base])}{printer.sizes(self.indices)}"
        return f"{text}{self._print_tail(printer)} : {self.vector.type}, {self.base.type}"

    def verify(self) -> None:
        super().verify()
        _verify_updated_base(self, self.base)


class IndexedAccessOp(Op):
    """Gives each lane its own place: `offsets` counts row-major positions of `base`, from `indices` on."""

    base = Operand(A_TENSOR_OR_MEMREF)
    indices = Operands(AN_INDEX)
    offsets = Operand(A_VECTOR)
    mask = Operand(A_VECTOR)
    alignment = Attr(kinds.optional(kinds.INT), None)
    prints_segments = False

    @property
    def vector_type(self) -> Type:
        return self.offsets.type.with_element(self.base.type.element)

    def verify(self) -> None:
        verify_indices(self, self.base, self.indices)
        verify_alignment(self, self.alignment)
        if not is_integer(self.offsets.type) or self.mask.type is not self.offsets.type.with_element(I1):
            raise self.error(
                f"needs integer offsets and a mask of their shape, but has {self.offsets.type} and {self.mask.type}"
            )


class GatherOp(IndexedAccessOp, name="vector.gather"):
    """Reads each lane from its own place: `offsets` counts row-major positions of `base`, from `indices` on."""

    pass_through = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = (
        f"$base `[` $indices `]` ` ` `[` $offsets `]` `,` $mask `,` $pass_through {ALIGNMENT} attr-dict `:` type($base)"
        " `,` type($offsets) `,` type($mask) `,` type($pass_through) `into` type($output)"
    )

    def __init__(self, base: Value, indices: Sequence[Value], offsets: Value, mask: Value, pass_through: Value) -> None:
        super().__init__([base, indices, offsets, mask, pass_through], [pass_through.type])

    def effects(self) -> Effect:
        return Effect.NONE if isinstance(self.base.type, TensorType) else Effect.READ

    def verify(self) -> None:
        super().verify()
        if self.pass_through.type is not self.vector_type or self.output.type is not self.vector_type:
            raise self.error(f"needs a pass-through and a result of type {self.vector_type}")


class ScatterOp(IndexedAccessOp, name="vector.scatter"):
    """Writes each lane that is on to the place that `vector.gather` would read, in row-major order of the lanes."""

    value = Operand(A_VECTOR)
    outputs = Results(A_TENSOR)
    syntax = (
        f"$base `[` $indices `]` ` ` `[` $offsets `]` `,` $mask `,` $value {ALIGNMENT} attr-dict `:` type($base)"
        " `,` type($offsets) `,` type($mask) `,` type($value) (`->` type($outputs)^)?"
    )

    def effects(self) -> Effect:
        return Effect.NONE if self.results else Effect.WRITE

    def tied_operand(self, result: Value) -> int:
        return 0

    def verify(self) -> None:
        super().verify()
        if self.value.type is not self.vector_type:
            raise self.error(f"writes {self.value.type}, but its base and offsets need {self.vector_type}")
        _verify_updated_base(self, self.base)


class CreateMaskOp(Op, name="vector.create_mask"):
    """A mask that is on for the first `sizes[axis]` lanes of each axis."""

    sizes = Operands(AN_INDEX)
    output = Result(A_VECTOR)
    syntax = "$sizes attr-dict `:` type($output)"
    effect = Effect.NONE
    is_speculatable = True

    def __init__(self, sizes: Sequence[Value], shape: Sequence[int]) -> None:
        super().__init__([sizes], [VectorType(shape, I1)])

    def verify(self) -> None:
        type = self.output.type
        if type.element is not I1 or len(self.sizes) != max(type.rank, 1):
            raise self.error(f"needs a result of i1 with one size for each axis, but has {len(self.sizes)} for {type}")
