"""Globals, and the ops on pointers. They are read and printed, and have no meaning here."""

from __future__ import annotations

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.llvm.keywords import LINKAGE, LINKAGES, UNNAMED_ADDRESS, VISIBILITY
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, IntegerAttr, spell_symbol
from tensorc.ir.fields import AN_INTEGER, Attr, Constraint, Operand, RegionField, Result
from tensorc.ir.operation import Effect, Op, Region
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import I32, OpaqueType, Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

A_POINTER = Constraint("an !llvm.ptr", lambda type: type.text.partition("<")[0] == "!llvm.ptr")


def _string_type(value: object) -> Type | None:
    return (
        OpaqueType(f"!llvm.array<{len(value.encode(errors='surrogateescape'))} x i8>")
        if isinstance(value, str)
        else None
    )


class GlobalOp(Op, name="llvm.mlir.global"):
    """A variable, with a value that is given as an attribute or not at all."""

    sym_name = Attr(kinds.SYMBOL_NAME)
    type = Attr(kinds.TYPE, key="global_type")
    value = Attr(kinds.ANY_ATTRIBUTE, None)
    linkage = Attr(LINKAGE, "external")
    exposure = Attr(VISIBILITY, "default", key="visibility_")
    unnamed_address = Attr(UNNAMED_ADDRESS, "none", key="unnamed_addr")
    is_read_only = Attr(kinds.FLAG, False, key="constant")
    address_space = Attr(kinds.integer(I32), 0, key="addr_space")
    thread_mode = Attr(kinds.INT, 0, key="tls_mode", shows_default=False)
    initializer = RegionField()
    inherent_attributes = ("alignment", "section", "sym_visibility", "dso_local")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        op = cls(
            regions=[Region()],
            linkage=parser.accept_one_of(*LINKAGES) or "external",
            exposure=parser.accept_one_of(*VISIBILITY.words) or "default",
            unnamed_address=parser.accept_one_of(*UNNAMED_ADDRESS.words) or "none",
            is_read_only=parser.accept("constant"),
            sym_name=parser.symbol(),
        )
        parser.expect("(")
        op.value = None if parser.peek(")") else parser.attribute()
        parser.expect(")")
        parser.with_attributes(op, parser.attr_dict())
        if (type := parser.type() if parser.accept(":") else _string_type(op.value)) is None:
            raise parser.expected("':' and the global's type")
        op.type = type
        return op

    def print(self, printer: Printer) -> str:
        words = [
            word for word in (self.linkage, self.exposure, self.unnamed_address) if word not in ("default", "none")
        ]
        text = f" {' '.join(words)}{' constant' * self.is_read_only} {spell_symbol(self.sym_name)}"
        text += f"({'' if self.value is None else printer.attribute(self.value)})"
        entries: dict[str, Attribute] = {"addr_space": IntegerAttr(self.address_space, I32), **self.attributes}
        text += f" {printer.attribute(entries | ({'tls_mode': self.thread_mode} if self.thread_mode else {}))}"
        return text if self.type is _string_type(self.value) else f"{text} : {self.type}"

    def verify(self) -> None:
        if self.initializer.blocks:
            raise self.error("has a region that computes its value, which is not supported")
        if (needed := _string_type(self.value)) not in (None, self.type):
            raise self.error(f"has the type {self.type}, but its string is an {needed}")


class AddressOfOp(Op, name="llvm.mlir.addressof"):
    """The address of a global or a function."""

    symbol = Attr(kinds.SYMBOL, key="global_name")
    output = Result(A_POINTER)
    syntax = "$symbol attr-dict `:` type($output)"
    effect = Effect.NONE

    def verify(self) -> None:
        if not isinstance(lookup_symbol(self, self.symbol), (GlobalOp, FunctionLike)):
            raise self.error(f"needs @{self.symbol} to be an 'llvm.mlir.global' or a function")


class AllocaOp(Op, name="llvm.alloca"):
    """Room on the stack for some elements."""

    count = Operand(AN_INTEGER)
    element = Attr(kinds.TYPE, key="elem_type")
    output = Result(A_POINTER)
    syntax = "$count `x` $element attr-dict `:` functional-type(operands, results)"
    effect = Effect.ALLOCATE
    inherent_attributes = ("alignment",)


class _AccessOp(Op):
    ordering = Attr(kinds.INT, 0)
    inherent_attributes = ("alignment",)


class LoadOp(_AccessOp, name="llvm.load"):
    """Reads through a pointer."""

    address = Operand(A_POINTER)
    output = Result()
    syntax = "$address attr-dict `:` type($address) `->` type($output)"
    effect = Effect.READ


class StoreOp(_AccessOp, name="llvm.store"):
    """Writes through a pointer."""

    value = Operand()
    address = Operand(A_POINTER)
    syntax = "$value `,` $address attr-dict `:` type($value) `,` type($address)"


class _PointerCastOp(Op):
    operand = Operand(A_POINTER)
    output = Result(A_POINTER)
    syntax = "$operand attr-dict `:` type($operand) `to` type($output)"
    effect = Effect.NONE


class AddressSpaceCastOp(_PointerCastOp, name="llvm.addrspacecast"):
    """The same address in another space."""


class PointerToIntOp(_PointerCastOp, name="llvm.ptrtoint"):
    """An address as a number."""

    output = Result(AN_INTEGER)


class IntToPointerOp(_PointerCastOp, name="llvm.inttoptr"):
    """A number as an address."""

    operand = Operand(AN_INTEGER)
