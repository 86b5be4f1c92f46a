"""Bases for the global variables of the `util` and `ml_program` dialects, which differ only in syntax."""

from __future__ import annotations

from tensorc.dialects.arith.constants import CONSTANT, ConstantAttr
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute
from tensorc.ir.fields import Attr, Operand, Result
from tensorc.ir.operation import Effect, Op
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import MemRefType, TensorType, Type, shapes_agree

HOLDS_BUFFER = "tensorc.holds_buffer"
"""On a global of a memref type: a store takes over a `memref.alloc`, and frees the buffer that the global had."""
NEVER_HALF_WRITTEN = "tensorc.never_half_written"
"""On any mutable global: a call that fails after it has changed only such globals leaves its instance usable."""
ENDS_INITIALIZERS = "tensorc.ends_initializers"
"""On the flag that is set once the initializers have run, at which point the state is whole."""


def _can_hold(declared: Type, given: Type) -> bool:
    both_tensors = isinstance(declared, TensorType) and isinstance(given, TensorType)
    return declared is given or (
        both_tensors and declared.element is given.element and shapes_agree(declared.shape, given.shape)
    )


class GlobalLike(Op):
    """A variable that lives as long as the program. With no initial value it starts as zeros."""

    sym_name = Attr(kinds.SYMBOL_NAME)
    visibility = Attr(kinds.optional(kinds.STRING), None, key="sym_visibility")
    type = Attr(kinds.TYPE)
    is_mutable = Attr(kinds.FLAG, False)
    initial_value: Attr[Attribute]

    @property
    def initial_constant(self) -> ConstantAttr | None:
        """The initial value, where it is a number or dense elements."""
        try:
            return CONSTANT.decode(self.initial_value)
        except kinds.WrongKindError:
            return None

    def verify(self) -> None:
        value, type = self.initial_constant, self.type
        is_plain_memref = isinstance(type, MemRefType) and type is MemRefType(type.shape, type.element)
        if HOLDS_BUFFER in self.attributes and not (is_plain_memref and type.dynamic_axes and not self.initial_value):
            raise self.error(
                "holds a buffer, so it needs a memref type with a dynamic size and no layout, and no value"
            )
        if value is not None and not _can_hold(self.type, value.type):
            raise self.error(f"has the type {self.type}, but an initial value of type {value.type}")


class GlobalAccess(Op):
    symbol = Attr(kinds.SYMBOL, key="global")

    @property
    def variable(self) -> GlobalLike:
        variable = lookup_symbol(self, self.symbol)
        if not isinstance(variable, GlobalLike):
            raise self.error(f"names @{self.symbol}, which is not a global of this module")
        return variable

    def verify(self) -> None:
        (value,) = self.operands or self.results
        if not _can_hold(self.variable.type, value.type):
            raise self.error(f"has the type {value.type}, but @{self.symbol} has the type {self.variable.type}")


class GlobalLoadLike(GlobalAccess):
    output = Result()
    effect = Effect.READ

    @property
    def name_hint(self) -> str:
        return self.symbol


class GlobalStoreLike(GlobalAccess):
    value = Operand()
