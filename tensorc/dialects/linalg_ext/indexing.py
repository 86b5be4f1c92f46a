"""Ops that move elements to or from computed positions. Unless the op says otherwise, a bad one is an error."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.dialects.linalg_ext.bodies import INTEGERS, YIELD
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, DenseArray
from tensorc.ir.fields import A_TENSOR_OR_MEMREF, Attr, Body, Constraint, Operand, OptionalOperand
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, I1, I32, INDEX, MemRefType, TensorType, VectorType
from tensorc.ir.verifier import verify
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class IndexedSlicesOp(CompositeOp):
    """Pairs a batch of slices with their places in a whole.

    `slices` has the batch axes and then those of one slice, which are the whole's last. `indices` has the batch axes
    and then one for the coordinates, which may be left out where there is one. Coordinate `i` is an offset on the axis
    `indexed_axes[i]` of the whole. The slices whose mask is 0 are skipped. As in IREE, the number of coordinates is
    checked only at run time.
    """

    input = Operand(A_TENSOR_OR_MEMREF)
    indices = Operand(INTEGERS)
    mask = OptionalOperand(INTEGERS)
    init = Operand(A_TENSOR_OR_MEMREF)
    dimension_map = Attr(kinds.INTS, ())
    field_counts = (3, 1)
    clauses: ClassVar[tuple[str, ...]] = ("dimension_map",)
    skips_out_of_range: ClassVar[bool] = False

    @property
    def whole(self) -> Value:
        return self.init if isinstance(self, ScatterOp) else self.input

    @property
    def slices(self) -> Value:
        return self.input if isinstance(self, ScatterOp) else self.init

    @property
    def indexed_axes(self) -> Sequence[int]:
        # The oldest spelling had no dimension_map.
        return self.dimension_map or range(max(0, (*self.indices.type.shape[-1:], 0)[0]))

    @property
    def has_coordinate_axis(self) -> bool:
        shape = self.indices.type.shape
        if len(self.indexed_axes) != 1 or len(shape) != self.slices.type.rank - self.whole.type.rank + 1:
            return True
        # A last axis of size 1 reads either way, but only as the coordinates may a slice span the indexed axis.
        return len(shape) > 1 and shape[-1] == 1 and self.mask is None

    @property
    def batch_rank(self) -> int:
        return self.indices.type.rank - self.has_coordinate_axis

    @property
    def slice_rank(self) -> int:
        return self.slices.type.rank - self.batch_rank

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        batch = range(self.batch_rank)
        labelled: list[tuple[Value, Labels]] = [
            (self.slices, [*batch, *[None] * self.slice_rank]),
            (self.indices, [*batch, *[None] * self.has_coordinate_axis]),
        ]
        return [*labelled, (self.mask, batch)] if self.mask else labelled

    def upgrade(self) -> None:
        if not self.dimension_map:
            verify(self)
            self.dimension_map = tuple(self.indexed_axes)

    def verify_operands(self) -> None:
        self.expect_one_element_type(self.input, self.init)
        whole, axes, indices = self.whole.type, list(self.indexed_axes), self.indices.type
        if not axes or sorted(axes) != list(range(len(axes))) or len(axes) > whole.rank:
            raise self.error(f"has dimension_map = {axes}, but must permute the first axes of {whole}")
        if self.has_coordinate_axis and not indices.rank:
            raise self.error(f"has the indices {indices}, but needs an axis for their {len(axes)} coordinates")
        if not whole.rank - len(axes) <= self.slice_rank <= whole.rank:
            raise self.error(
                f"has slices of rank {self.slice_rank}, but {whole} has {whole.rank - len(axes)} axes left"
            )
        sizes = zip(self.slices.type.shape[self.batch_rank :], whole.shape[whole.rank - self.slice_rank :], strict=True)
        if any(extent != DYNAMIC and size > extent for size, extent in sizes):
            raise self.error(f"has the slices {self.slices.type}, which are larger than {whole}")


class ScatterOp(IndexedSlicesOp, name="iree_linalg_ext.scatter"):
    """Combines slices into the init in order, as `body(new, old)`, and skips those placed out of range."""

    # StableHLO defines that, and JAX relies on it: `jnp.histogram` and `jnp.unique` discard elements this way.
    skips_out_of_range = True
    has_unique_indices = Attr(kinds.BOOL, True, key="unique_indices")
    body = Body()
    terminator = YIELD
    clauses: ClassVar[tuple[str, ...]] = ("dimension_map", "has_unique_indices")

    def verify_operands(self) -> None:
        super().verify_operands()
        self.expect_body(self.body, [self.init.type.element] * 2, [self.init.type.element])


class TorchScatterOp(ScatterOp, name="tm_tensor.scatter"):
    """Like `iree_linalg_ext.scatter`, but a slice placed out of range is an error, as in PyTorch."""

    skips_out_of_range = False
    clauses = ("has_unique_indices",)

    @classmethod
    def parse_clauses(cls, parser: Parser) -> dict[str, Attribute]:
        return ScatterOp.parse_clauses(parser)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        properties["operandSegmentSizes"] = DenseArray((len(self.inputs), 1), I32)


class GatherOp(IndexedSlicesOp, name="iree_linalg_ext.gather"):
    """Copies slices out of the input."""


class _MappedMoveOp(CompositeOp):
    input = Operand(
        Constraint("a tensor, memref or vector", lambda type: isinstance(type, (TensorType, MemRefType, VectorType)))
    )
    init = Operand(A_TENSOR_OR_MEMREF)
    body = Body()
    terminator = YIELD

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return []

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes, source = parser.attr_dict(), parser.operand()
        parser.expect("into")
        init, region = parser.operand(), parser.region()
        parser.expect(":")
        parser.type_of(source)
        parser.expect("into")
        parser.type_of(init)
        return parser.with_attributes(cls.create([source, init], parser.arrow_types(), [region]), attributes)

    def print(self, printer: Printer) -> str:
        text = f"{printer.attr_dict(self)} {printer.value(self.input)} into {printer.value(self.init)}"
        text += f" {printer.region(self.regions[0])} : {self.input.type} into {self.init.type}"
        return text + (f" -> {self.result.type}" if self.results else "")


class MapStoreOp(_MappedMoveOp, name="iree_linalg_ext.map_store", older_names=["iree_linalg_ext.map_scatter"]):
    """Writes each element of the input where the body says: it gives a position, and whether to write at all."""

    mixes_operands = True

    def verify_operands(self) -> None:
        self.expect_one_element_type(self.input, self.init)
        self.expect_body(self.body, [INDEX] * self.input.type.rank, [*[INDEX] * self.init.type.rank, I1])


class MapLoadOp(_MappedMoveOp, name="iree_linalg_ext.map_load", older_names=["iree_linalg_ext.map_gather"]):
    """Reads each element from where the body says: it gives a position, and the value to use outside the input."""

    def verify_operands(self) -> None:
        self.expect_one_element_type(self.input, self.init)
        yielded = [*[INDEX] * self.input.type.rank, self.input.type.element]
        self.expect_body(self.body, [INDEX] * self.init.type.rank, yielded)
