"""Matrices that a subgroup holds in a layout of the hardware's choice, and the `gpu.subgroup_mma_*` ops on them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from tensorc.dialects.shaped import verify_indices
from tensorc.dialects.vendor_syntax import any_order, flag, verify_contiguous_rows, verify_same_types
from tensorc.ir import kinds
from tensorc.ir.fields import A_MEMREF, A_SCALAR, AN_INDEX, Attr, Constraint, Operand, Operands, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import DYNAMIC, IntegerType, Shape, Type, is_float, is_integer
from tensorc.syntax.type_parser import DIALECT_TYPES, TypeParser

_ROLES = ("AOp", "BOp", "COp")


class MatrixType(Type):
    """`role` says which operand of a product it can be."""

    __slots__ = ("role",)
    role: str


@cache
def matrix_type(shape: Shape, element: Type, role: str) -> MatrixType:
    text = f'!gpu.mma_matrix<{shape[0]}x{shape[1]}x{element}, "{role}">'
    return MatrixType._intern(text, text, shape=shape, element=element, width=element.width, role=role)


def _parse_type(parser: TypeParser) -> Type:
    start = parser.position
    parser.expect("<")
    shape, element = tuple(parser.shape()), parser.type()
    parser.expect(",")
    role = parser.string()
    parser.expect(">")
    if len(shape) != 2 or DYNAMIC in shape or 0 in shape or not A_SCALAR.accepts(element) or role not in _ROLES:
        raise parser.error(f"a matrix needs two static sizes, a number type and one of {', '.join(_ROLES)}", start)
    return matrix_type(shape, element, role)


DIALECT_TYPES["gpu.mma_matrix"] = _parse_type

A_MATRIX = Constraint("a !gpu.mma_matrix", lambda type: isinstance(type, MatrixType))


def _roles_of(values: Iterable[Value]) -> tuple[str, ...]:
    return tuple(value.type.role for value in values if isinstance(value.type, MatrixType))


def _signless(element: Type) -> Type:
    return IntegerType(element.width) if isinstance(element, IntegerType) else element


def _verify_element(op: Op, matrix: Value, holder: Value) -> None:
    if _signless(holder.type.element) is not _signless(matrix.type.element):
        raise op.error(f"has {holder.type}, whose elements are not those of {matrix.type}")


_PLACE = f"$base `[` $indices `]` {any_order('leadDimension:row_stride', 'transpose:transposes')} attr-dict `:`"


class MatrixAccessLike(Op):
    """The rows of the matrix, or of its transpose, start `leadDimension` elements apart."""

    base: Operand
    indices: Operands
    row_stride = Attr(kinds.INDEX_INT, key="leadDimension")
    transposes = flag("transpose")

    @property
    def matrix(self) -> Value:
        return (self.results or self.operands)[0]

    def verify(self) -> None:
        verify_indices(self, self.base, self.indices)
        verify_contiguous_rows(self, self.base)
        if not self.indices:
            raise self.error(f"takes {self.base.type}, but needs a memref with at least one axis")
        _verify_element(self, self.matrix, self.base)


class LoadMatrixOp(MatrixAccessLike, name="gpu.subgroup_mma_load_matrix"):
    """Reads a matrix."""

    base = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    output = Result(A_MATRIX)
    syntax = f"{_PLACE} type($base) `->` type($output)"
    effect = Effect.READ


class StoreMatrixOp(MatrixAccessLike, name="gpu.subgroup_mma_store_matrix"):
    """Writes an accumulator."""

    value = Operand(A_MATRIX)
    base = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    syntax = f"$value `,` {_PLACE} type($value) `,` type($base)"

    def verify(self) -> None:
        super().verify()
        if _roles_of([self.value]) != ("COp",):
            raise self.error(f'stores {self.value.type}, but takes only a "COp"')


class PureMatrixLike(Op):
    effect = Effect.NONE


class ComputeOp(PureMatrixLike, name="gpu.subgroup_mma_compute"):
    """Adds a product to an accumulator. The flags repeat how the factors were loaded, and change nothing."""

    lhs = Operand(A_MATRIX)
    rhs = Operand(A_MATRIX)
    accumulator = Operand(A_MATRIX)
    a_transpose = flag()
    b_transpose = flag()
    output = Result(A_MATRIX)
    syntax = (
        f"$lhs `,` $rhs `,` $accumulator {any_order('a_transpose', 'b_transpose')}"
        " attr-dict `:` type($lhs) `,` type($rhs) `->` type($output)"
    )

    def verify(self) -> None:
        verify_same_types(self, self.accumulator)
        if _roles_of(self.operands) != _ROLES:
            raise self.error(f"has operands for {', '.join(_roles_of(self.operands))}, but needs {', '.join(_ROLES)}")
        lhs, rhs, total = (value.type for value in self.operands)
        fits = lhs.shape[1] == rhs.shape[0] and total.shape == (lhs.shape[0], rhs.shape[1])
        if not fits or not (all(map(is_float, (lhs, rhs, total))) or all(map(is_integer, (lhs, rhs, total)))):
            raise self.error(f"can't add {lhs} times {rhs} to {total}")


class ConstantMatrixOp(PureMatrixLike, name="gpu.subgroup_mma_constant_matrix"):
    """A matrix with one value everywhere."""

    value = Operand(A_SCALAR)
    output = Result(A_MATRIX)
    syntax = "$value attr-dict `:` type($output)"

    def verify(self) -> None:
        _verify_element(self, self.output, self.value)


_UNARY = ("negatef", "negates", "extf", "truncf")
_BINARY = ("addf", "mulf", "subf", "maxf", "minf", "divf", "addi", "muli", "subi", "divs", "divu")


class ElementwiseOp(PureMatrixLike, name="gpu.subgroup_mma_elementwise"):
    """Applies a function to each element."""

    inputs = Operands(A_MATRIX)
    function = Attr(kinds.bare_enum(*_BINARY, *_UNARY, mnemonic="gpu.mma_element_wise"), key="opType")
    output = Result(A_MATRIX)
    syntax = "$function $inputs attr-dict `:` functional-type(operands, results)"

    def verify(self) -> None:
        count, type = 1 if self.function in _UNARY else 2, self.output.type
        if len(self.inputs) != count:
            raise self.error(f"has {len(self.inputs)} operands, but {self.function} takes {count}")
        if self.function not in ("extf", "truncf"):
            verify_same_types(self, *self.inputs)
        source = self.inputs[0].type
        if source.shape != type.shape or any(is_float(each) != self.function.endswith("f") for each in (source, type)):
            raise self.error(f"can't make {type} by {self.function} of {source}")


class ExtractLocalOp(PureMatrixLike, name="gpu.subgroup_mma_extract_thread_local"):
    """One of the elements that this lane holds."""

    matrix = Operand(A_MATRIX)
    indices = Operands(AN_INDEX)
    output = Result(A_SCALAR)
    syntax = "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($output)"

    def verify(self) -> None:
        _verify_element(self, self.matrix, self.output)


class InsertLocalOp(PureMatrixLike, name="gpu.subgroup_mma_insert_thread_local"):
    """Replaces one of the elements that this lane holds."""

    value = Operand(A_SCALAR)
    matrix = Operand(A_MATRIX)
    indices = Operands(AN_INDEX)
    output = Result(A_MATRIX)
    syntax = "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($output)"

    def verify(self) -> None:
        verify_same_types(self, self.matrix)
        _verify_element(self, self.matrix, self.value)
