"""`iree_codegen.ukernel.generic`: a call of a micro-kernel, before its operands become pointers and strides."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR_OR_MEMREF, Attr, Operands, Results
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import MemRefType, TensorType, spell_types

_AXES = kinds.array_of(kinds.INT_LIST)


class UKernelOp(Op, name="iree_codegen.ukernel.generic"):
    """Calls a function with its operands in order, each tensor or memref as a base, an offset and some strides.

    The results are the updated tensors among the inits, and then what the function returns.
    """

    function = Attr(kinds.STRING, key="u_kernel_fn_name")
    inputs = Operands()
    inits = Operands(A_TENSOR_OR_MEMREF)
    others = Operands()
    function_attributes = Attr(kinds.optional(kinds.DICTIONARY), None, key="fn_def_attrs")
    strided_axes = Attr(kinds.optional(_AXES), None, key="strided_dims")
    """For each tensor or memref, the axes whose strides are passed. Without it, all are."""
    outputs = Results()
    syntax = (
        "attr-dict $function (`ins` `(` $inputs^ `:` type($inputs) `)`)? (`outs` `(` $inits^ `:` type($inits) `)`)?"
        " (` ` `(` $others^ `:` type($others) `)`)? (`fn_def_attrs` $function_attributes^)?"
        " (`strided_dims` `(` $strided_axes^ `)`)? (`->` type($outputs)^)?"
    )

    @property
    def tensor_inits(self) -> list[int]:
        """Their positions among the operands."""
        return [at for at, init in enumerate(self.inits, len(self.inputs)) if isinstance(init.type, TensorType)]

    @property
    def passed_axes(self) -> dict[int, tuple[int, ...]]:
        """By the position of each tensor or memref among the operands."""
        types = {at: x.type for at, x in enumerate(self.operands) if isinstance(x.type, (TensorType, MemRefType))}
        listed = self.strided_axes or [tuple(range(type.rank)) for type in types.values()]
        return dict(zip(types, listed, strict=False))

    def effects(self) -> Effect:
        is_on_values = self.inits and not any(isinstance(value.type, MemRefType) for value in self.operands)
        return Effect.NONE if is_on_values else Effect.WRITE

    def tied_operand(self, result: Value) -> int | None:
        return next(iter(self.tensor_inits[result.index :]), None)

    def verify(self) -> None:
        wanted = [self.operands[position].type for position in self.tensor_inits]
        if self.result_types[: len(wanted)] != wanted:
            found = spell_types(self.result_types)
            raise self.error(f"gives ({found}), but must first give its tensor inits ({spell_types(wanted)})")
