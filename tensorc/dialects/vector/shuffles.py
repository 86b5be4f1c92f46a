"""Ops that move lanes about without changing them."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.arith import ConstantOp, IndexCastOp, constant_elements
from tensorc.ir import kinds
from tensorc.ir.attributes import DenseElements, FloatAttr, element_bits
from tensorc.ir.fields import A_VECTOR, INTEGER_LIKE, Attr, Operand, Result, Sizes
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import INDEX, Type, VectorType, is_scalar
from tensorc.syntax.parser import OLDER_FORMS, Parser

POISON_POSITION = -1
"""A static position that makes the result poison."""


class _LaneOp(Op):
    effect = Effect.NONE
    is_speculatable = True

    def _fold_uniform(self, source: Value) -> Op | None:
        """Where all lanes of `source` are equal, moving them changes only the shape."""
        type = self.result.type
        if isinstance(op := source.defining_op, ConstantOp):
            value = op.value
            if not isinstance(value, DenseElements):
                bits = value.bits if isinstance(value, FloatAttr) else element_bits(value.value, value.type)
                return ConstantOp.of_bits(bits, type)
            return ConstantOp.of_bits(value.bits_at(0), type) if constant_elements(source) and value.is_splat else None
        scalar = splat_source(source)
        return BroadcastOp(scalar, type.shape) if scalar and isinstance(type, VectorType) else None


class BroadcastOp(_LaneOp, name="vector.broadcast"):
    """Repeats a scalar or vector along new leading axes, and along its own unit axes."""

    source = Operand()
    output = Result(A_VECTOR)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"

    def __init__(self, source: Value, shape: Sequence[int]) -> None:
        super().__init__([source], [VectorType(shape, source.type.element)])

    def verify(self) -> None:
        source, target = self.source.type, self.output.type
        fits = source.rank <= target.rank and all(
            size in (1, wanted) for size, wanted in zip(reversed(source.shape), reversed(target.shape), strict=False)
        )
        if (
            not (is_scalar(source) or isinstance(source, VectorType))
            or source.element is not target.element
            or not fits
        ):
            raise self.error(f"can't broadcast {source} to {target}")

    def fold(self) -> Value | Op | None:
        return self.source if self.source.type is self.output.type else self._fold_uniform(self.source)


def splat_source(vector: Value) -> Value | None:
    """The scalar that `vector` is a broadcast of."""
    op = vector.defined_by(BroadcastOp)
    return op.source if op and is_scalar(op.source.type) else None


def _parse_splat(parser: Parser) -> Op:
    source = parser.operand()
    parser.expect(":")
    return BroadcastOp.create([source], [parser.type()])


OLDER_FORMS["vector.splat"] = _parse_splat


class StepOp(_LaneOp, name="vector.step"):
    """The indices 0, 1, 2 and so on. Narrow integers wrap."""

    output = Result(A_VECTOR)
    syntax = "attr-dict `:` type($output)"

    def __init__(self, lanes: int) -> None:
        super().__init__((), [VectorType([lanes], INDEX)])

    def verify(self) -> None:
        type = self.output.type
        if type.rank != 1 or not INTEGER_LIKE.accepts(type) or type.width < 8:
            raise self.error(f"result is {type}, but must be a row of indices, or of integers with 8 bits or more")


class ShapeCastOp(_LaneOp, name="vector.shape_cast"):
    """The same lanes, in row-major order, in another shape."""

    source = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"

    def __init__(self, source: Value, shape: Sequence[int]) -> None:
        super().__init__([source], [source.type.with_shape(shape)])

    def verify(self) -> None:
        source, target = self.source.type, self.output.type
        if source.element is not target.element or source.count != target.count:
            raise self.error(f"can't reshape {source} to {target}")

    def fold(self) -> Value | Op | None:
        if self.source.type is self.output.type:
            return self.source
        inner = self.source.defined_by(ShapeCastOp)
        return ShapeCastOp(inner.source, self.output.type.shape) if inner else self._fold_uniform(self.source)


class TransposeOp(_LaneOp, name="vector.transpose"):
    """Axis `i` of the result is axis `permutation[i]` of the source."""

    source = Operand(A_VECTOR)
    permutation = Attr(kinds.INTS)
    output = Result(A_VECTOR)
    syntax = "$source `,` $permutation attr-dict `:` type($source) `to` type($output)"

    def __init__(self, source: Value, permutation: Sequence[int]) -> None:
        type = source.type.with_shape(source.type.shape[axis] for axis in permutation)
        super().__init__([source], [type], permutation=tuple(permutation))

    def verify(self) -> None:
        source = self.source.type
        if sorted(self.permutation) != list(range(source.rank)):
            raise self.error(f"has {list(self.permutation)}, which is not a permutation of the axes of {source}")
        if (expected := source.with_shape(source.shape[axis] for axis in self.permutation)) is not self.output.type:
            raise self.error(f"result is {self.output.type}, but the permutation gives {expected}")

    def fold(self) -> Value | Op | None:
        if list(self.permutation) == sorted(self.permutation):
            return self.source
        if inner := self.source.defined_by(TransposeOp):
            return TransposeOp(inner.source, [inner.permutation[axis] for axis in self.permutation])
        return self._fold_uniform(self.source)


def _part_type(vector: Type, depth: int) -> Type:
    return vector.with_shape(vector.shape[depth:]) if depth < vector.rank else vector.element


def _verify_position(op: Op, vector: Type, position: Sequence[Size], part: Type) -> None:
    pairs = zip(position, vector.shape, strict=False)
    if len(position) > vector.rank or any(
        isinstance(index, int) and not POISON_POSITION <= index < size for index, size in pairs
    ):
        raise op.error(f"has a position that is outside {vector}")
    if part is not _part_type(vector, len(position)):
        raise op.error(f"has the type {part} at that position, but {vector} holds {_part_type(vector, len(position))}")


class ExtractOp(_LaneOp, name="vector.extract"):
    """The lane or inner vector at a position along the leading axes. A dynamic position is clamped to the vector."""

    source = Operand(A_VECTOR)
    position = Sizes("static_position")
    output = Result()
    syntax = "$source $position attr-dict `:` type($output) `from` type($source)"

    def __init__(self, source: Value, position: Sequence[Size]) -> None:
        super().__init__([source, position], [_part_type(source.type, len(position))])

    def verify(self) -> None:
        _verify_position(self, self.source.type, self.position, self.output.type)

    def fold(self) -> Value | Op | None:
        if self.source.type is self.output.type:
            return self.source
        return (splat_source(self.source) if is_scalar(self.output.type) else None) or self._fold_uniform(self.source)


def _parse_extract(parser: Parser) -> Op:
    """Until 2023 `vector.extract` had only the source's type."""
    source, position, attributes = parser.operand(), parser.sizes(), parser.attr_dict()
    parser.expect(":")
    start, type = parser.position, parser.type()
    if parser.accept("from"):
        parser.type_of(source)
        # MLIR 22 also lets a lane come as a vector of one.
        if type is VectorType([1], source.type.element) and len(position) == source.type.rank:
            lane = parser.with_attributes(ExtractOp(source, position), attributes)
            return BroadcastOp(parser.builder().insert(lane).output, [1])
    else:
        parser.check_types([source], [type], start)
        type = _part_type(type, len(position))
    return parser.with_attributes(ExtractOp.create([source, position], [type]), attributes)


def _parse_lane(parser: Parser, vector: Value) -> list[Size]:
    """`[%lane : i32] : vector<4xf32>`"""
    parser.expect("[")
    lanes = parser.typed_operands()
    parser.expect("]", ":")
    parser.type_of(vector)
    return [lane if lane.type is INDEX else parser.builder().insert(IndexCastOp(lane, INDEX)).result for lane in lanes]


def _parse_extract_element(parser: Parser) -> Op:
    source = parser.operand()
    return ExtractOp(source, _parse_lane(parser, source))


def _parse_insert_element(parser: Parser) -> Op:
    value = parser.operand()
    parser.expect(",")
    dest = parser.operand()
    return InsertOp(value, dest, _parse_lane(parser, dest))


OLDER_FORMS["vector.extract"] = _parse_extract
OLDER_FORMS["vector.extractelement"] = _parse_extract_element
OLDER_FORMS["vector.insertelement"] = _parse_insert_element


class InsertOp(_LaneOp, name="vector.insert"):
    """A vector with one lane or inner vector replaced. A dynamic position is clamped to the vector."""

    value = Operand()
    dest = Operand(A_VECTOR)
    position = Sizes("static_position")
    output = Result(A_VECTOR)
    syntax = "$value `,` $dest ` ` $position attr-dict `:` type($value) `into` type($dest)"

    def __init__(self, value: Value, dest: Value, position: Sequence[Size]) -> None:
        super().__init__([value, dest, position], [dest.type])

    def infer_types(self) -> Sequence[Type]:
        return [self.dest.type]

    def verify(self) -> None:
        _verify_position(self, self.dest.type, self.position, self.value.type)
        if self.output.type is not self.dest.type:
            raise self.error(f"result is {self.output.type}, but the destination is {self.dest.type}")
