"""Ops that walk along one axis: scans, sorts and selections."""

from __future__ import annotations

from typing import ClassVar

from tensorc.dialects.linalg.composite import AlongAxisOp, Labels
from tensorc.dialects.linalg_ext.bodies import INTEGERS, YIELD
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, DenseArray
from tensorc.ir.fields import A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Body, Operand, Operands, OptionalOperand
from tensorc.ir.operation import Value
from tensorc.ir.types import I1, I32


class ScanOp(AlongAxisOp, name="iree_linalg_ext.scan"):
    """Running results along an axis, and the last of them. Only an exclusive scan starts from the accumulator."""

    input = Operand(A_TENSOR_OR_MEMREF)
    init = Operand(A_TENSOR_OR_MEMREF)
    accumulator = Operand(A_TENSOR_OR_MEMREF)
    is_inclusive = Attr(kinds.BOOL, key="inclusive")
    body = Body()
    terminator = YIELD
    field_counts = (1, 2)
    clauses = ("axis", "is_inclusive")
    derived_attributes: ClassVar[tuple[str, ...]] = ()

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(self.input, self.all_axes), (self.init, self.all_axes), (self.accumulator, self.other_axes)]

    def verify_operands(self) -> None:
        self.expect_one_element_type(*self.operands)
        self.expect_body(self.body, [self.input.type.element] * 2, [self.input.type.element])


class TorchScanOp(ScanOp, name="tm_tensor.scan"):
    """The same as `iree_linalg_ext.scan`."""

    derived_attributes = ("operandSegmentSizes",)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        properties["operandSegmentSizes"] = DenseArray((1, 2), I32)


class SortOp(AlongAxisOp, name="iree_linalg_ext.sort"):
    """Sorts tensors together, stably, by a body that compares a pair from each. With no inputs it sorts its inits."""

    sources = Operands(A_TENSOR_OR_MEMREF)
    dests = Operands(A_TENSOR_OR_MEMREF)
    is_stable = Attr(kinds.BOOL, False)
    body = Body()
    terminator = YIELD
    clauses = ("axis", "is_stable")

    def upgrade(self) -> None:
        if type(self) is SortOp and not self.sources:
            self.sources = self.dests

    @property
    def unsorted(self) -> list[Value]:
        return self.sources or self.dests

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(value, self.all_axes) for value in self.operands]

    def verify_operands(self) -> None:
        if not self.dests or len(self.unsorted) != len(self.dests):
            raise self.error(f"has {len(self.sources)} inputs and {len(self.dests)} inits, but takes them in pairs")
        for source, dest in zip(self.unsorted, self.dests, strict=True):
            self.expect_one_element_type(source, dest)
        self.expect_body(self.body, [value.type.element for value in self.dests for _ in range(2)], [I1])


class TorchSortOp(SortOp, name="tm_tensor.sort"):
    """An `iree_linalg_ext.sort` of its inits."""

    is_stable = Attr(kinds.BOOL, False, shows_default=False)


class _SelectionOp(AlongAxisOp):
    """Picks elements by a body that says whether its first argument is the better. The inits are candidates too."""

    input = Operand(A_TENSOR_OR_MEMREF)
    input_indices = OptionalOperand(INTEGERS)
    init = Operand(A_TENSOR_OR_MEMREF)
    body = Body()
    terminator = YIELD
    field_counts = (2, 2)

    @property
    def init_labels(self) -> Labels:
        raise NotImplementedError

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(value, self.all_axes) for value in self.inputs] + [(value, self.init_labels) for value in self.inits]

    def verify_operands(self) -> None:
        if len(self.inputs) > len(self.inits):
            raise self.error("has input indices, but no init for indices")
        for pair in zip(self.inputs, self.inits, strict=False):
            self.expect_one_element_type(*pair)
        self.expect_body(self.body, [self.input.type.element] * 2, [I1])


class ArgCompareOp(_SelectionOp, name="iree_linalg_ext.arg_compare"):
    """The best element along an axis, and its index: the one given for it, or its position plus `index_base`."""

    init_indices = Operand(INTEGERS)
    index_base = OptionalOperand(AN_INDEX)

    @property
    def init_labels(self) -> Labels:
        return self.other_axes

    def verify_operands(self) -> None:
        if self.input_indices and self.index_base:
            raise self.error("takes input indices or an index_base, but has both")
        super().verify_operands()


class TopKOp(_SelectionOp, name="iree_linalg_ext.topk_v2", older_names=["iree_linalg_ext.topk", "tm_tensor.topk"]):
    """The best elements along an axis, best first, and their indices. Ties go to the lower index."""

    init_indices = OptionalOperand(INTEGERS)
    is_sorted = Attr(kinds.FLAG, False)
    clauses: ClassVar[tuple[str, ...]] = ("axis", "is_sorted")

    @property
    def init_labels(self) -> Labels:
        return ["k" if axis == self.axis else axis for axis in self.all_axes]
