"""`linalg.fill`, the one named op that the pipeline keeps, since so many transforms ask for it."""

from __future__ import annotations

from tensorc.dialects.linalg.pointwise import CopyOp
from tensorc.dialects.linalg.scalars import BodyTypeError
from tensorc.dialects.linalg.structured import PARALLEL, StructuredOp, YieldOp, result_types_for
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import Attribute
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import is_scalar, spell_result_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class FillOp(StructuredOp, name="linalg.fill"):
    """Sets every element to one value."""

    def __init__(self, value: Value, init: Value) -> None:
        body = Block([value.type, init.type.element])
        body.insert(YieldOp(body.arguments[:1]))
        super().__init__([[value], [init]], result_types_for([init]), [Region(body)])

    @property
    def value(self) -> Value:
        return self.operands[0]

    @property
    def init(self) -> Value:
        return self.operands[-1]

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return AffineMap(self.init.type.rank, ()), AffineMap.identity(self.init.type.rank)

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * self.init.type.rank

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes, inputs, inits = _parse_operands(parser)
        if len(inputs) != 1 or len(inits) != 1:
            raise parser.error("'linalg.fill' op takes one input and one init", parser.op_start)
        is_cast = is_scalar(inputs[0].type) and inputs[0].type is not inits[0].type.element
        op = _casting_fill(parser, inputs[0], inits[0]) if is_cast else cls(inputs[0], inits[0])
        start = parser.position
        parser.check_types(op.inits[: len(op.results)], parser.arrow_types(), start)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = (
            printer.attr_dict(self)
            + printer.operand_group("ins", self.inputs)
            + printer.operand_group("outs", self.inits)
        )
        return text + (f" -> {spell_result_types(self.result_types)}" if self.results else "")

    def verify(self) -> None:
        if self.segments != [1, 1] or self.value.type is not self.init.type.element:
            raise self.error("takes one init, and one value of its element type")
        super().verify()


def _parse_operands(parser: Parser) -> tuple[dict[str, Attribute], list[Value], list[Value]]:
    if not parser.peek("("):
        attributes, inputs, inits = parser.attr_dict(), parser.operand_group("ins"), parser.operand_group("outs")
        return attributes | parser.attr_dict(), inputs, inits
    # The oldest spelling is `linalg.fill(%value, %init) : f32, tensor<4xf32>`.
    operands, attributes = parser.delimited("(", parser.operand), parser.attr_dict()
    parser.expect(":")
    parser.check_types(operands, parser.types(), parser.op_start)
    return attributes, operands[:1], operands[1:]


def _casting_fill(parser: Parser, value: Value, init: Value) -> CopyOp:
    """Older MLIR's fill cast its value. That reads as a copy, so that a fill's value is always an element."""
    try:
        return CopyOp.of([value], init)
    except BodyTypeError as error:
        raise parser.error(f"'linalg.fill' op {error}", parser.op_start) from None
