"""Updates of one element that no other thread can come between."""

from __future__ import annotations

from tensorc.dialects import arith
from tensorc.dialects.shaped import (
    verify_indices,
)
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_MEMREF,
    A_SCALAR,
    AN_INDEX,
    Attr,
    Body,
    Operand,
    Operands,
    Result,
)
from tensorc.ir.operation import Op
from tensorc.ir.types import (
    Type,
    is_float,
    is_integer,
    is_scalar,
)
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

ATOMIC_COMBINERS: dict[str, type[Op] | None] = {
    "addf": arith.AddFOp,
    "addi": arith.AddIOp,
    "andi": arith.AndIOp,
    "assign": None,
    "maximumf": arith.MaximumFOp,
    "maxnumf": arith.MaxNumFOp,
    "maxs": arith.MaxSIOp,
    "maxu": arith.MaxUIOp,
    "minimumf": arith.MinimumFOp,
    "minnumf": arith.MinNumFOp,
    "mins": arith.MinSIOp,
    "minu": arith.MinUIOp,
    "mulf": arith.MulFOp,
    "muli": arith.MulIOp,
    "ori": arith.OrIOp,
    "xori": arith.XOrIOp,
}
"""The op that each kind of update applies, in the order in which the generic form numbers them."""

ATOMIC_KIND = kinds.enum(*ATOMIC_COMBINERS, older=[("maxf", "maximumf"), ("minf", "minimumf")])


def verify_atomic_kind(op: Op, kind: str, type: Type) -> None:
    wants_float = kind.endswith("f")
    if not is_scalar(type) or (kind != "assign" and not (is_float if wants_float else is_integer)(type)):
        raise op.error(f"has the kind '{kind}', which can't combine values of type {type}")


class AtomicLike(Op):
    """Gives an element's value from before its update."""

    dest: Operand
    indices: Operands
    output = Result(A_SCALAR)

    def verify(self) -> None:
        verify_indices(self, self.dest, self.indices)
        if self.output.type is not self.dest.type.element:
            raise self.error(f"result is {self.output.type}, but the elements are {self.dest.type.element}")


class AtomicRMWOp(AtomicLike, name="memref.atomic_rmw"):
    """Combines a value into an element, and gives what the element was."""

    kind = Attr(ATOMIC_KIND)
    value = Operand(A_SCALAR)
    dest = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    syntax = (
        "$kind $value `,` $dest `[` $indices `]` attr-dict `:` `(` type($value) `,` type($dest) `)` `->` type($output)"
    )

    def verify(self) -> None:
        super().verify()
        if self.value.type is not self.output.type:
            raise self.error(f"can't combine {self.value.type} into {self.dest.type}")
        verify_atomic_kind(self, self.kind, self.value.type)


class AtomicYieldOp(Op, name="memref.atomic_yield"):
    """Gives the new value of the element that a `memref.generic_atomic_rmw` updates."""

    value = Operand()
    syntax = "$value attr-dict `:` type($value)"
    is_terminator = True


class GenericAtomicRMWOp(AtomicLike, name="memref.generic_atomic_rmw"):
    """Replaces an element by what the region makes of it, and gives what the element was."""

    dest = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    body = Body()
    terminator = ("memref.atomic_yield",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        dest, indices = parser.operand(), parser.delimited("[", parser.operand)
        parser.expect(":")
        type = parser.type_of(dest)
        return parser.with_attributes(cls([dest, indices], [type.element], [parser.region()]), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.dest)}[{printer.values(self.indices)}] : {self.dest.type}"
        return f"{text} {printer.region(self.regions[0])}{printer.attr_dict(self)}"

    def verify(self) -> None:
        super().verify()
        if [value.type for value in (*self.body.arguments, *self.body.terminator.operands)] != [self.output.type] * 2:
            raise self.error(f"needs a region that takes one {self.output.type} and yields one")
