"""The forms that tensor and memref ops take on unranked types. `resolve-unranked-types` gives those their ranks.

Each is a class apart from its ranked namesake, so that nothing which reasons about shapes meets a type without one.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.ir.fields import A_TENSOR, AN_INDEX, ANY_MEMREF, ANY_TENSOR, Operand, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import INDEX, Type, is_integer


class HasUnrankedForm(Op):
    def upgrade(self) -> None:
        if not all(value.type.is_ranked for value in (*self.operands, *self.results)):
            op = _FORMS[self.name].from_flat(self.operands, None, self.result_types, (), (), {})
            op.attributes.update(self.attributes)
            self.replace_with(op)


class UnrankedCastLike(Op):
    """Forgets a rank, or asserts it together with all else that the result's type states."""

    source = Operand()
    output = Result()
    syntax = "$source attr-dict `:` type($source) `to` type($output)"
    effect = Effect.NONE
    name_hint = "cast"

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__([source], [type])

    def verify(self) -> None:
        if self.source.type.element is not self.output.type.element:
            raise self.error(f"can't cast {self.source.type} to {self.output.type}")


class UnrankedTensorCastOp(UnrankedCastLike):
    name = "tensor.cast"
    source = Operand(ANY_TENSOR)
    output = Result(ANY_TENSOR)


class UnrankedMemRefCastOp(UnrankedCastLike):
    name = "memref.cast"
    source = Operand(ANY_MEMREF)
    output = Result(ANY_MEMREF)


class UnrankedDimLike(Op):
    source = Operand()
    index = Operand(AN_INDEX)
    output = Result(AN_INDEX)
    syntax = "attr-dict $source `,` $index `:` type($source)"
    effect = Effect.NONE
    name_hint = "dim"

    def infer_types(self) -> Sequence[Type]:
        return [INDEX]


class UnrankedTensorDimOp(UnrankedDimLike):
    name = "tensor.dim"
    source = Operand(ANY_TENSOR)


class UnrankedMemRefDimOp(UnrankedDimLike):
    name = "memref.dim"
    source = Operand(ANY_MEMREF)


class UnrankedCopyOp(Op):
    name = "memref.copy"
    source = Operand(ANY_MEMREF)
    dest = Operand(ANY_MEMREF)
    syntax = "$source `,` $dest attr-dict `:` type($source) `to` type($dest)"

    def verify(self) -> None:
        if self.source.type.element is not self.dest.type.element:
            raise self.error(f"can't copy {self.source.type} to {self.dest.type}")


class UnrankedReshapeOp(Op):
    name = "tensor.reshape"
    source = Operand(ANY_TENSOR)
    shape = Operand(A_TENSOR)
    output = Result(ANY_TENSOR)
    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
    effect = Effect.NONE
    name_hint = "reshape"

    def verify(self) -> None:
        shape, target = self.shape.type, self.output.type
        if shape.rank != 1 or not is_integer(shape) or (target.is_ranked and shape.shape != (target.rank,)):
            raise self.error(f"shape is {shape}, but must hold an integer for each axis of {target}")
        if self.source.type.element is not target.element:
            raise self.error(f"can't reshape {self.source.type} to {target}")


_FORMS: dict[str, type[Op]] = {
    form.name: form
    for form in (
        UnrankedTensorCastOp,
        UnrankedMemRefCastOp,
        UnrankedTensorDimOp,
        UnrankedMemRefDimOp,
        UnrankedCopyOp,
        UnrankedReshapeOp,
    )
}
