"""Constant masks, and the op that masks another. `lower-vector-ops` rewrites them."""

from __future__ import annotations

from tensorc.dialects.vector.arithmetic import MultiReductionOp
from tensorc.dialects.vector.memory import GatherOp, TransferOp, TransferReadOp, transfer_mask_type
from tensorc.dialects.vector.products import ContractOp, OuterProductOp, ReductionOp
from tensorc.ir import kinds
from tensorc.ir.fields import A_VECTOR, Attr, Body, Operand, Operands, OptionalOperand, Result, Results
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import I1, Scalable, Type, VectorType, spell_result_types, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class ConstantMaskOp(Op, name="vector.constant_mask"):
    """A mask that is on for the first `sizes[axis]` lanes of each axis."""

    sizes = Attr(kinds.INTS, key="mask_dim_sizes")
    output = Result(A_VECTOR)
    syntax = "` ` $sizes attr-dict `:` type($output)"
    effect = Effect.NONE
    is_speculatable = True

    def verify(self) -> None:
        type = self.output.type
        shape = type.shape or (1,)
        fits = all(0 <= size <= limit for size, limit in zip(self.sizes, shape, strict=False))
        pairs = zip(self.sizes, shape, strict=False)
        if any(isinstance(limit, Scalable) and 0 < size < limit for size, limit in pairs):
            raise self.error(f"has the sizes {list(self.sizes)}, but a scalable axis of {type} is all on or all off")
        if type.element is not I1 or len(self.sizes) != len(shape) or not fits:
            raise self.error(f"has the sizes {list(self.sizes)}, but needs a result of i1 that holds them, not {type}")


class YieldOp(Op, name="vector.yield"):
    """Gives the results of a `vector.mask`."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True


class MaskOp(Op, name="vector.mask"):
    """Runs one transfer, gather, product or reduction on just the lanes that the mask leaves on."""

    mask = Operand(A_VECTOR)
    pass_through = OptionalOperand(A_VECTOR)
    body = Body()
    outputs = Results()
    effect = None
    terminator = ("vector.yield",)
    prints_segments = False

    @property
    def masked_op(self) -> Op | None:
        """None where the body only yields."""
        return self.body.terminator.previous

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        mask, pass_through = parser.operand(), parser.operand() if parser.accept(",") else None
        implied = YieldOp([[]])
        region, attributes = parser.region((), lambda: implied), parser.attr_dict()
        if implied.previous:
            implied.values = implied.previous.results
        parser.expect(":")
        parser.type_of(mask)
        return parser.with_attributes(cls([mask, pass_through], parser.arrow_types(), [region]), attributes)

    def print(self, printer: Printer) -> str:
        inner = self.masked_op or self.body.terminator
        text = f" {printer.values(self.operands)} {{ {printer.op_without_results(inner)} }}{printer.attr_dict(self)}"
        return f"{text} : {self.mask.type}" + (f" -> {spell_result_types(self.result_types)}" if self.results else "")

    def verify(self) -> None:
        inner, yielded = self.masked_op, self.body.terminator.operands
        if inner and (inner.previous or yielded != inner.results):
            raise self.error("must hold one op at most, and yield its results")
        if (types := [value.type for value in yielded]) != self.result_types:
            raise self.error(f"yields ({spell_types(types)}), but gives ({spell_types(self.result_types)})")
        expected = _mask_type(inner) if inner else self.mask.type.with_element(I1)
        if inner and expected is None:
            raise self.error(f"can't mask this '{inner.name}'")
        if self.mask.type is not expected:
            raise self.error(f"mask is {self.mask.type}, but must be {expected}")
        if self.pass_through:
            type = self.pass_through.type
            if types != [type] or type.shape != self.mask.type.shape or not _has_lanes_of_mask(inner):
                raise self.error(
                    f"has a pass-through of type {type}, which must be that of a gather, plain read or yielded value"
                )


def _has_lanes_of_mask(op: Op | None) -> bool:
    """Whether each lane of the op's result is the same one of its mask."""
    if isinstance(op, TransferReadOp):
        axes = op.permutation_map.positions
        return list(axes) == sorted(axis for axis in axes if axis is not None)
    return isinstance(op, GatherOp | None)


def _mask_type(op: Op) -> Type | None:
    """A mask has an axis for each of the op's loops."""
    if isinstance(op, TransferOp):
        return None if op.mask else transfer_mask_type(op.vector_type, op.permutation_map)
    if isinstance(op, ContractOp):
        return VectorType(op.loop_sizes, I1)
    if isinstance(op, (MultiReductionOp, ReductionOp)):
        return op.source.type.with_element(I1)
    return op.output.type.with_element(I1) if isinstance(op, (GatherOp, OuterProductOp)) else None
