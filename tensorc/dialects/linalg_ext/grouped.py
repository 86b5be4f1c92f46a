"""Matrix products in which each run of rows has its own weights, as in a mixture of experts."""

from __future__ import annotations

from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.dialects.linalg_ext.bodies import INTEGERS
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Operand
from tensorc.ir.operation import Value


class GroupedProductOp(CompositeOp):
    """Group `e` has the rows from `ends[e - 1]`, or 0, up to `ends[e]`. The rows of no group keep the init's."""

    input = Operand(A_TENSOR_OR_MEMREF)
    weights = Operand(A_TENSOR_OR_MEMREF)
    ends = Operand(INTEGERS)
    first_row = Operand(AN_INDEX)
    init: Operand

    @property
    def layouts(self) -> tuple[str, str, str]:
        """A letter for each axis of the input, of one group's weights and of the init. `M` and `m` count rows."""
        raise NotImplementedError

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        input, weights, init = self.layouts
        return [(self.input, input), (self.weights, f"e{weights}"), (self.ends, "e"), (self.init, init)]

    def verify_operands(self) -> None:
        self.expect_floats(self.input)
        self.expect_one_element_type(self.input, self.weights, self.init)


class GroupMatmulOp(GroupedProductOp, name="iree_linalg_ext.group_matmul"):
    """Sets each row to its product with the weights of its group. `ends` says where each group's rows end."""

    init = Operand(A_TENSOR_OR_MEMREF)
    field_counts = (4, 1)
    layouts = ("mk", "kn", "mn")


class GroupMmt4dOp(GroupedProductOp, name="iree_linalg_ext.group_mmt4d"):
    """`group_matmul` on the tiles of `linalg.mmt4d`. One tile's first row is `row_stride` after the last one's."""

    row_stride = Operand(AN_INDEX)
    init = Operand(A_TENSOR_OR_MEMREF)
    is_transposed = Attr(kinds.BOOL, False, key="transposed")
    field_counts = (5, 1)

    @property
    def layouts(self) -> tuple[str, str, str]:
        return "MKmk", "NKnk", "NMnm" if self.is_transposed else "MNmn"
