"""IREE's `flow.tensor` ops, and bitcasts. Each names the dynamic sizes of its tensors: a wrong one is an error."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.iree.dispatch_tensor import parse_dynamic_sizes, print_dynamic_sizes
from tensorc.dialects.shaped import mixed_sizes, verify_dynamic_sizes, verify_indices
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, DenseElements, OpaqueAttr
from tensorc.ir.fields import A_SCALAR, A_TENSOR, AN_INDEX, Attr, Operand, Operands, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import DYNAMIC, Type, shapes_agree
from tensorc.syntax.attribute_parser import DIALECT_ATTRIBUTES
from tensorc.syntax.parser import OLDER_FORMS, Parser
from tensorc.syntax.printer import Printer


def _decode_value(attribute: Attribute) -> Any:
    is_parameter = isinstance(attribute, OpaqueAttr) and attribute.type is not None
    return attribute if is_parameter else kinds.expect(attribute, DenseElements)


_DENSE: kinds.AttrKind[Any] = kinds.AttrKind("dense elements or a parameter", _decode_value)
_SOURCE_TYPE = "type($source) (`{` $source_sizes^ `}`)?"
_RESULT_TYPE = "type($output) (`{` $result_sizes^ `}`)?"


class FlowTensorOp(Op):
    effect = Effect.NONE

    @property
    def sized_values(self) -> list[tuple[Value, list[Value]]]:
        """Each tensor whose dynamic sizes the op names, with those sizes."""
        fields = self.schema.fields
        pairs = (("source", "source_sizes"), ("update", "update_sizes"), ("output", "result_sizes"))
        return [(getattr(self, value), getattr(self, sizes)) for value, sizes in pairs if sizes in fields]

    def size_of(self, value: Value, axis: int) -> Size | tuple[Value, int] | None:
        sizes = next((sizes for sized, sizes in self.sized_values if sized is value), None)
        return None if sizes is None else mixed_sizes(value.type, sizes)[axis]

    def verify(self) -> None:
        for value, sizes in self.sized_values:
            verify_dynamic_sizes(self, value.type, sizes)

    def _verify_elements(self, *types: Type) -> None:
        if len({type.element for type in types}) > 1:
            raise self.error(f"needs one element type, but has {' and '.join(map(str, types))}")


class ConstantOp(FlowTensorOp, name="flow.tensor.constant"):
    """A tensor that is known at compile time."""

    value = Attr(_DENSE)
    output = Result(A_TENSOR)
    syntax = "attr-dict $value"

    def infer_types(self) -> Sequence[Type]:
        return [self.value.type]

    @property
    def elements(self) -> DenseElements:
        if not isinstance(self.value, DenseElements):
            raise self.error(f"needs the data of {self.value}, which is in a parameter file, and not in the IR")
        return self.value

    def verify(self) -> None:
        type = self.output.type
        if self.value.type.element is not type.element or not shapes_agree(self.value.type.shape, type.shape):
            raise self.error(f"has a value of type {self.value.type}, but a result of type {type}")


class DynamicConstantOp(ConstantOp, name="flow.tensor.dynamic_constant"):
    """A constant whose sizes the compiler doesn't use, so that a test runs the code for dynamic ones."""

    syntax = "attr-dict $value `->` type($output)"


def _parse_constant(parser: Parser) -> Op:
    """Older IREE spelt a dynamic constant as a plain one with a result type."""
    attributes, value = parser.attr_dict(), parser.attribute_of(_DENSE)
    type = parser.type() if parser.accept("->") else value.type
    kind = ConstantOp if type is value.type else DynamicConstantOp
    return parser.with_attributes(kind([], [type], value=value), attributes)


def _parse_parameter(parser: Parser) -> OpaqueAttr:
    body = parser.opaque_body("<")
    return OpaqueAttr("flow.parameter.named", body, parser.type() if parser.accept(":") else None)


OLDER_FORMS[ConstantOp.name] = _parse_constant
DIALECT_ATTRIBUTES["flow.parameter.named"] = _parse_parameter


class EmptyOp(FlowTensorOp, name="flow.tensor.empty", older_names=["flow.tensor.alloca"]):
    """A tensor with a shape and no defined contents."""

    result_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = f"`:` {_RESULT_TYPE} attr-dict-with-keyword"


class SplatOp(FlowTensorOp, name="flow.tensor.splat"):
    """A tensor with one value in every element."""

    value = Operand(A_SCALAR)
    result_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = f"$value `:` {_RESULT_TYPE} attr-dict-with-keyword"

    def verify(self) -> None:
        super().verify()
        self._verify_elements(self.value.type, self.output.type)


class _SameTensorOp(FlowTensorOp):
    source = Operand(A_TENSOR)
    source_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = f"$source `:` {_SOURCE_TYPE} attr-dict-with-keyword"

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type]

    def verify(self) -> None:
        super().verify()
        if self.output.type is not self.source.type:
            raise self.error(f"result is {self.output.type}, but the source is {self.source.type}")


class TieShapeOp(_SameTensorOp, name="flow.tensor.tie_shape"):
    """The same tensor, with its dynamic sizes named."""


class CloneOp(_SameTensorOp, name="flow.tensor.clone"):
    """The same tensor."""


class TransferOp(_SameTensorOp, name="flow.tensor.transfer"):
    """The same tensor, since there is one device."""

    target = Attr(kinds.ANY_ATTRIBUTE)
    syntax = f"$source `:` {_SOURCE_TYPE} `to` $target attr-dict-with-keyword"


class BarrierOp(TransferOp, name="flow.tensor.barrier"):
    """The same tensor. It doesn't keep ops from fusing."""

    syntax = f"$source `:` {_SOURCE_TYPE} `on` $target attr-dict-with-keyword"


class EncodeOp(FlowTensorOp, name="flow.tensor.encode"):
    """The same tensor, with another encoding in its type."""

    source = Operand(A_TENSOR)
    source_sizes = Operands(AN_INDEX)
    result_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = f"$source `:` {_SOURCE_TYPE} `->` {_RESULT_TYPE} attr-dict-with-keyword"

    def verify(self) -> None:
        super().verify()
        if self.output.type is not self.source.type:
            raise self.error(f"result is {self.output.type}, but the source is {self.source.type}")


class _ReinterpretOp(FlowTensorOp):
    source = Operand(A_TENSOR)
    source_sizes = Operands(AN_INDEX)
    result_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = f"$source `:` {_SOURCE_TYPE} `->` {_RESULT_TYPE} attr-dict-with-keyword"

    def verify(self) -> None:
        super().verify()
        source, target = self.source.type, self.output.type
        if DYNAMIC not in (source.count, target.count) and source.count * source.width != target.count * target.width:
            raise self.error(
                f"turns {source} into {target}, but they have {source.count * source.width}"
                f" and {target.count * target.width} bits"
            )


class ReshapeOp(_ReinterpretOp, name="flow.tensor.reshape"):
    """The same elements in another shape."""

    def verify(self) -> None:
        self._verify_elements(self.source.type, self.output.type)
        super().verify()


class BitcastOp(_ReinterpretOp, name="flow.tensor.bitcast"):
    """The same bits in another shape and element type. Elements are packed in row-major order, lowest bits first."""

    def verify(self) -> None:
        super().verify()
        narrow, wide = sorted((self.source.type.width, self.output.type.width))
        if wide % narrow:
            raise self.error(f"needs one element width to be a multiple of the other, but has {narrow} and {wide}")


class ExtBitcastOp(BitcastOp, name="iree_tensor_ext.bitcast"):
    """The same as `flow.tensor.bitcast`."""


class TensorBitcastOp(FlowTensorOp, name="tensor.bitcast"):
    """Reads each element's bits as another type of the same width."""

    source = Operand(A_TENSOR)
    output = Result(A_TENSOR)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.source, axis

    def verify(self) -> None:
        source, target = self.source.type, self.output.type
        if source.width != target.width or not shapes_agree(source.shape, target.shape):
            raise self.error(f"needs one shape and element width, but casts {source} to {target}")


class SliceOp(FlowTensorOp, name="flow.tensor.slice"):
    """The box of a tensor that has these lengths and starts at these offsets."""

    source = Operand(A_TENSOR)
    source_sizes = Operands(AN_INDEX)
    offsets = Operands(AN_INDEX)
    lengths = Operands(AN_INDEX)
    result_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = f"$source `[` $offsets `for` $lengths `]` `:` {_SOURCE_TYPE} `->` {_RESULT_TYPE} attr-dict-with-keyword"

    def verify(self) -> None:
        super().verify()
        self._verify_elements(self.source.type, self.output.type)
        for value in (self.source, self.output):
            verify_indices(self, value, self.offsets)
            verify_indices(self, value, self.lengths)


class UpdateOp(FlowTensorOp, name="flow.tensor.update"):
    """The tensor `source` with the box at these offsets replaced by `update`."""

    source = Operand(A_TENSOR)
    source_sizes = Operands(AN_INDEX)
    offsets = Operands(AN_INDEX)
    update = Operand(A_TENSOR)
    update_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        update = parser.operand()
        parser.expect(",")
        source, offsets = parser.operand(), parser.delimited("[", parser.operand)
        parser.expect(":")
        parser.type_of(update)
        update_sizes = parse_dynamic_sizes(parser)
        parser.expect("->")
        if parser.peek_operand():
            parser.operand()
            parser.expect("as")
        type = parser.type_of(source)
        op = cls([source, parse_dynamic_sizes(parser), offsets, update, update_sizes], [type])
        return parser.with_attributes(op, parser.attr_dict("attributes"))

    def print(self, printer: Printer) -> str:
        source = printer.value(self.source)
        return (
            f" {printer.value(self.update)}, {source}{printer.sizes(self.offsets)}"
            f" : {self.update.type}{print_dynamic_sizes(printer, self.update_sizes)}"
            f" -> {source} as {self.source.type}{print_dynamic_sizes(printer, self.source_sizes)}"
            f"{printer.attr_dict(self, keyword='attributes')}"
        )

    def verify(self) -> None:
        super().verify()
        self._verify_elements(self.update.type, self.source.type)
        for value in (self.source, self.update):
            verify_indices(self, value, self.offsets)
        if self.output.type is not self.source.type:
            raise self.error(f"result is {self.output.type}, but the source is {self.source.type}")


class LoadOp(FlowTensorOp, name="flow.tensor.load"):
    """Reads an element."""

    source = Operand(A_TENSOR)
    source_sizes = Operands(AN_INDEX)
    indices = Operands(AN_INDEX)
    output = Result(A_SCALAR)
    syntax = f"$source (`[` $indices^ `]`)? `:` {_SOURCE_TYPE} attr-dict-with-keyword"

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type.element]

    def verify(self) -> None:
        super().verify()
        self._verify_elements(self.source.type, self.output.type)
        verify_indices(self, self.source, self.indices)


class StoreOp(FlowTensorOp, name="flow.tensor.store"):
    """A tensor with one element replaced."""

    value = Operand(A_SCALAR)
    source = Operand(A_TENSOR)
    source_sizes = Operands(AN_INDEX)
    indices = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = f"$value `,` $source (`[` $indices^ `]`)? `:` {_SOURCE_TYPE} attr-dict-with-keyword"

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type]

    def verify(self) -> None:
        super().verify()
        self._verify_elements(self.value.type, self.source.type)
        verify_indices(self, self.source, self.indices)
        if self.output.type is not self.source.type:
            raise self.error(f"result is {self.output.type}, but the source is {self.source.type}")
