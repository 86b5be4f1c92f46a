"""Vector ops that combine lanes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tensorc.dialects import arith
from tensorc.dialects.combiners import KINDS, Combiner, combiner_named
from tensorc.dialects.elementwise import FASTMATH, NO_FLAGS, SameTypeOp
from tensorc.ir import kinds
from tensorc.ir.fields import A_VECTOR, Attr, Constraint, Operand, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import F32, Type, VectorType, is_float, is_narrow_float, is_scalar
from tensorc.syntax.format import format_parser
from tensorc.syntax.parser import OLDER_FORMS, Parser

COMBINING_KIND = kinds.enum(*KINDS, mnemonic="vector.kind", older=[("minf", "minimumf"), ("maxf", "maximumf")])


class FMAOp(SameTypeOp, name="vector.fma"):
    """`lhs * rhs + addend`. It rounds once where the target has the instruction, and twice elsewhere."""

    lhs = Operand()
    rhs = Operand()
    addend = Operand()
    output = Result()
    syntax = "$lhs `,` $rhs `,` $addend attr-dict `:` type($output)"
    accepts = Constraint("a vector of floats", lambda type: isinstance(type, VectorType) and is_float(type))


class CombiningOp(Op):
    """Combines lanes in any order with the op that `kind` names."""

    kind = Attr(COMBINING_KIND, "add")
    effect = Effect.NONE
    is_speculatable = True

    @property
    def combiner(self) -> Combiner:
        element = self.results[0].type.element
        combiner = combiner_named(self.kind, element)
        if combiner is None:
            raise self.error(f"can't combine {element} with <{self.kind}>")
        return combiner

    @property
    def running_type(self) -> Type:
        """What partial results are held in: f32 for sums and products of narrower floats."""
        element = self.results[0].type.element
        return F32 if is_narrow_float(element) and self.kind in ("add", "mul") else element


class MultiReductionOp(CombiningOp, name="vector.multi_reduction"):
    """Reduces some axes, and combines the outcome with the accumulator. Reducing all of them gives a scalar."""

    kind = Attr(COMBINING_KIND)
    source = Operand(A_VECTOR)
    accumulator = Operand()
    axes = Attr(kinds.INTS, key="reduction_dims")
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result()
    syntax = "` ` $kind `,` $source `,` $accumulator attr-dict ` ` $axes `:` type($source) `to` type($output)"

    def __init__(self, kind: str, source: Value, accumulator: Value, axes: Sequence[int]) -> None:
        super().__init__([source, accumulator], [accumulator.type], kind=kind, axes=tuple(axes))

    def verify(self) -> None:
        source = self.source.type
        if len(set(self.axes)) != len(self.axes) or not set(self.axes) <= set(range(source.rank)):
            raise self.error(f"reduces the axes {list(self.axes)}, which are not different axes of {source}")
        kept = [size for axis, size in enumerate(source.shape) if axis not in self.axes]
        expected: Type = source.with_shape(kept) if kept else source.element
        if self.output.type is not expected or self.accumulator.type is not expected:
            raise self.error(f"needs an accumulator and a result of type {expected}")
        _ = self.combiner


class ScanOp(CombiningOp, name="vector.scan"):
    """Running results along an axis, in order, and the last of them. Only an exclusive scan starts from `start`."""

    kind = Attr(COMBINING_KIND)
    source = Operand(A_VECTOR)
    start = Operand(A_VECTOR)
    axis = Attr(kinds.INT, key="reduction_dim")
    is_inclusive = Attr(kinds.BOOL, key="inclusive")
    output = Result(A_VECTOR)
    last = Result(A_VECTOR)
    # Older MLIR has the axis and `inclusive` in the dictionary.
    syntax = (
        "` ` $kind `,` $source `,` $start (`reduction_dim` `=` $axis^ `,` `inclusive` `=` $is_inclusive)? attr-dict"
        " `:` type($source) `,` type($start)"
    )
    name_hint = ("result", "accumulated_value")

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type, self.start.type]

    def verify(self) -> None:
        source = self.source.type
        if not 0 <= self.axis < source.rank:
            raise self.error(f"scans the axis {self.axis}, which {source} doesn't have")
        expected = source.with_shape(size for axis, size in enumerate(source.shape) if axis != self.axis)
        if self.start.type is not expected or self.result_types != [source, expected]:
            raise self.error(f"needs an initial value of type {expected}, and results of types {source} and {expected}")
        _ = self.combiner


_WITHOUT_ACCUMULATOR = re.compile(r"(?:#vector\.kind)?<\w+>\s*,\s*%[\w$.#-]+\s*\[")


def _parse_multi_reduction(parser: Parser) -> Op:
    """Older MLIR had no accumulator, which is like starting from the combiner's identity."""
    if not _WITHOUT_ACCUMULATOR.match(parser.text, parser.position):
        return format_parser(MultiReductionOp.name)(parser)
    kind = parser.attribute_of(COMBINING_KIND)
    parser.expect(",")
    source, axes = parser.operand(), parser.delimited("[", parser.integer)
    parser.expect(":")
    parser.type_of(source)
    parser.expect("to")
    start, type = parser.position, parser.type()
    combiner = combiner_named(kind, type) if isinstance(type, VectorType) or is_scalar(type) else None
    if combiner is None:
        raise parser.error(f"<{kind}> can't combine values of type {type}", start)
    identity = arith.constant(parser.builder(), combiner.identity(type.element), type)
    return MultiReductionOp(kind, source, identity, axes)


OLDER_FORMS[MultiReductionOp.name] = _parse_multi_reduction
