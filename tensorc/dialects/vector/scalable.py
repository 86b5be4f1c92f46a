"""The ops that only scalable vectors have. `vscale.py` says how such vectors run."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.ir import kinds
from tensorc.ir.fields import A_VECTOR, AN_INDEX, Attr, Operand, Result
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import INDEX, Type, is_scalable


class VscaleOp(Op, name="vector.vscale"):
    """What each scalable size, as in `vector<[4]xf32>`, is multiplied by."""

    output = Result(AN_INDEX)
    syntax = "attr-dict"
    effect = Effect.NONE
    is_speculatable = True
    name_hint = "vscale"

    def infer_types(self) -> Sequence[Type]:
        return [INDEX]


class ScalablePartOp(Op):
    """The position counts lanes, and is itself scaled if the part is scalable."""

    position = Attr(kinds.INT, key="pos")
    effect = Effect.NONE
    is_speculatable = True

    def verify_part(self, part: Type, whole: Type) -> None:
        if (part.rank, whole.rank) != (1, 1) or part.element is not whole.element or not is_scalable(whole):
            raise self.error(f"needs a row and a scalable row of one element type, but has {part} and {whole}")
        if self.position < 0 or self.position % part.count:
            raise self.error(f"has the position {self.position}, but needs a multiple of {int(part.count)}")


class ScalableExtractOp(ScalablePartOp, name="vector.scalable.extract"):
    """A part of a scalable row; poison if it doesn't fit. A scalable part's position is scaled too."""

    source = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = "$source `[` $position `]` attr-dict `:` type($output) `from` type($source)"

    def verify(self) -> None:
        self.verify_part(self.output.type, self.source.type)


class ScalableInsertOp(ScalablePartOp, name="vector.scalable.insert"):
    """A scalable row with a part replaced; poison if that doesn't fit. A scalable part's position is scaled too."""

    value = Operand(A_VECTOR)
    dest = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = "$value `,` $dest `[` $position `]` attr-dict `:` type($value) `into` type($dest)"

    def infer_types(self) -> Sequence[Type]:
        return [self.dest.type]

    def verify(self) -> None:
        self.verify_part(self.value.type, self.dest.type)
        if self.output.type is not self.dest.type:
            raise self.error(f"result is {self.output.type}, but the destination is {self.dest.type}")
