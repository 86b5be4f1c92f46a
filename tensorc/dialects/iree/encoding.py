"""The ops that change a tensor's encoding. Layouts are tensorc's own choice, so they move no element."""

from __future__ import annotations

from tensorc.dialects.iree.flow_tensor import FlowTensorOp
from tensorc.ir.fields import A_TENSOR, AN_INDEX, Operand, Operands, Result
from tensorc.ir.operation import Size, Value

_PREFIX = "$source (`encoding_dims` `{` $encoding_sizes^ `}`)? attr-dict `:` type($source) `->` type($output)"


class _EncodingOp(FlowTensorOp):
    def size_of(self, value: Value, axis: int) -> Size | tuple[Value, int] | None:
        return self.operands[0], axis

    def verify(self) -> None:
        super().verify()
        if self.result.type is not self.operands[0].type:
            raise self.error(f"result is {self.result.type}, but the source is {self.operands[0].type}")


class SetEncodingOp(_EncodingOp, name="iree_encoding.set_encoding", older_names=["iree_linalg_ext.set_encoding"]):
    """The same tensor, with an encoding in its type."""

    source = Operand(A_TENSOR)
    encoding_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = _PREFIX


class UnsetEncodingOp(_EncodingOp, name="iree_encoding.unset_encoding", older_names=["iree_linalg_ext.unset_encoding"]):
    """The same tensor, with its dynamic sizes named."""

    source = Operand(A_TENSOR)
    result_sizes = Operands(AN_INDEX)
    encoding_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = _PREFIX + " (`{` $result_sizes^ `}`)?"
