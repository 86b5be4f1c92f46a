"""The ops that make and free buffers."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.memref.layouts import address_map, memref_type
from tensorc.dialects.shaped import (
    dynamic_values,
    mixed_sizes,
    verify_dynamic_sizes,
)
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_MEMREF,
    AN_INDEX,
    ANY_MEMREF,
    Attr,
    Body,
    Operand,
    Operands,
    OptionalOperand,
    Result,
    Results,
)
from tensorc.ir.operation import Effect, Op, Size, Value, static_size
from tensorc.ir.types import (
    MemRefType,
    Type,
    spell_types,
)
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class AllocLike(Op):
    dynamic_sizes = Operands(AN_INDEX)
    symbols = Operands(AN_INDEX)
    alignment = Attr(kinds.optional(kinds.INT), None)
    output = Result(A_MEMREF)
    syntax = "`(` $dynamic_sizes `)` (`[` $symbols^ `]`)? (`alignment` `=` $alignment^)? attr-dict `:` type($output)"
    effect = Effect.ALLOCATE

    def __init__(self, sizes: Sequence[Size], element: Type) -> None:
        super().__init__([dynamic_values(sizes), []], [MemRefType(map(static_size, sizes), element)])

    @property
    def sizes(self) -> list[Size]:
        return mixed_sizes(self.output.type, self.dynamic_sizes)

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[axis]

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)
        if len(self.symbols) != (wanted := address_map(memref_type(self.output)).num_symbols):
            raise self.error(f"has {len(self.symbols)} symbols, but the layout of {self.output.type} has {wanted}")


class AllocOp(AllocLike, name="memref.alloc"):
    """A buffer on the heap, aligned to 64 bytes. One that is neither freed nor returned is freed when the call ends."""

    name_hint = "alloc"


class AllocaOp(AllocLike, name="memref.alloca"):
    """A buffer on the stack of the enclosing function or `scf.forall` iteration."""

    name_hint = "alloca"


class DeallocOp(Op, name="memref.dealloc"):
    """Frees the buffer of a `memref.alloc`."""

    buffer = Operand(ANY_MEMREF)
    syntax = "$buffer attr-dict `:` type($buffer)"

    def __init__(self, buffer: Value) -> None:
        super().__init__([buffer])


class ReallocOp(Op, name="memref.realloc"):
    """Frees a row, and gives a new one that starts with as many of its elements as fit."""

    source = Operand(A_MEMREF)
    dynamic_size = OptionalOperand(AN_INDEX)
    alignment = Attr(kinds.optional(kinds.INT), None)
    output = Result(A_MEMREF)
    syntax = (
        "$source (`(` $dynamic_size^ `)`)? (`alignment` `=` $alignment^)? attr-dict"
        " `:` type($source) `to` type($output)"
    )

    def size_of(self, value: Value, axis: int) -> Size:
        return self.dynamic_size or self.output.type.shape[0]

    def verify(self) -> None:
        source, output = memref_type(self.source), memref_type(self.output)
        if source.rank != 1 or source is not source.with_shape(source.shape):
            raise self.error(f"has the source {source}, but needs one of rank 1 with no layout")
        if output.rank != 1 or output is not source.with_shape(output.shape):
            raise self.error(f"can change only the size, but makes {output} of {source}")
        verify_dynamic_sizes(self, output, self.operands[1:])


class AllocaScopeReturnOp(Op, name="memref.alloca_scope.return"):
    """Gives the results of a `memref.alloca_scope`."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True


class AllocaScopeOp(Op, name="memref.alloca_scope"):
    """Runs its region once. The buffers of the `memref.alloca`s in it live no longer."""

    body = Body()
    outputs = Results()
    effect = None
    terminator = ("memref.alloca_scope.return",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        types = parser.arrow_types()
        region = parser.region((), lambda: AllocaScopeReturnOp([[]]))
        return parser.with_attributes(cls((), types, [region]), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        arrow = f" -> ({printer.types(self.results)})" if self.results else ""
        return f" {arrow} {printer.region(self.regions[0], False, False)}{printer.attr_dict(self)}"

    def verify(self) -> None:
        given = [value.type for value in self.body.terminator.operands]
        if given != self.result_types or self.body.arguments:
            results = spell_types(self.result_types)
            raise self.error(
                f"returns ({spell_types(given)}), but needs a region with no arguments that returns ({results})"
            )
