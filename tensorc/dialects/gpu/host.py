"""The ops with which a host manages a device's memory. Each is done when it returns, so a token holds nothing."""

from __future__ import annotations

from tensorc.dialects.shaped import mixed_sizes, verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.fields import A_MEMREF, AN_INDEX, Attr, Operand, Operands, Result, Results, exactly
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import I32, OpaqueType, Type, shapes_agree
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

TOKEN = OpaqueType("!gpu.async.token")
A_TOKEN = exactly(TOKEN)


def parse_async(parser: Parser) -> tuple[list[Value], list[Type]]:
    """`async [%a, %b]`, where either part may be absent. Gives the dependencies, and the type of the token if any."""
    types: list[Type] = [TOKEN] if parser.accept("async") else []
    return parser.delimited("[", parser.operand) if parser.peek("[") else [], types


class AsyncOp(Op):
    """A subclass declares `tokens` as its last results."""

    dependencies = Operands(A_TOKEN)

    def print_async(self, printer: Printer) -> str:
        text = " async" if TOKEN in self.result_types else ""
        return f"{text} [{printer.values(self.dependencies)}]" if self.dependencies else text

    def verify(self) -> None:
        if (count := self.result_types.count(TOKEN)) > 1:
            raise self.error(f"gives {count} tokens, but may give only one")


class _ListingOp(AsyncOp):
    """Its syntax is just its operands and their types."""

    tokens = Results(A_TOKEN)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        (dependencies, types), start = parse_async(parser), parser.position
        count = len(cls.schema.operands) - 1
        values, attributes = parser.operands() if count else [], parser.attr_dict()
        if len(values) != count:
            raise parser.error(f"'{cls.name}' op has {len(values)} operands, but takes {count}", start)
        if values:
            parser.expect(":")
            parser.check_types(values, parser.types(), start)
        return parser.with_attributes(cls([dependencies, *values], types), attributes | parser.attr_dict())

    def print(self, printer: Printer) -> str:
        values, attributes = self.operands[len(self.dependencies) :], printer.attr_dict(self)
        if len(values) == 1:
            return f"{self.print_async(printer)} {printer.values(values)}{attributes} : {printer.types(values)}"
        return f"{self.print_async(printer)} {printer.typed_values(values)}".rstrip() + attributes


class WaitOp(_ListingOp, name="gpu.wait"):
    """Waits for the work that the tokens stand for."""


class DeallocOp(_ListingOp, name="gpu.dealloc"):
    """Frees a buffer of the device."""

    buffer = Operand(A_MEMREF)


class MemcpyOp(_ListingOp, name="gpu.memcpy"):
    """Copies a buffer, on the device or between it and the host."""

    dest = Operand(A_MEMREF)
    source = Operand(A_MEMREF)

    def verify(self) -> None:
        super().verify()
        source, dest = self.source.type, self.dest.type
        if source.element is not dest.element or not shapes_agree(source.shape, dest.shape):
            raise self.error(f"copies {source} to {dest}, but needs one shape and element type")


class MemsetOp(_ListingOp, name="gpu.memset"):
    """Sets each element of a buffer."""

    dest = Operand(A_MEMREF)
    value = Operand()

    def verify(self) -> None:
        super().verify()
        if self.value.type is not self.dest.type.element:
            raise self.error(f"fills {self.dest.type} with a value of {self.value.type}")


class AllocOp(AsyncOp, name="gpu.alloc"):
    """A new buffer of the device, with undefined contents."""

    dynamic_sizes = Operands(AN_INDEX)
    symbols = Operands(AN_INDEX)
    is_host_shared = Attr(kinds.FLAG, False, key="hostShared")
    output = Result(A_MEMREF)
    tokens = Results(A_TOKEN)

    @property
    def name_hint(self) -> tuple[str, ...]:
        return ("memref", "asyncToken")[: len(self.results)]

    def size_of(self, value: Value, axis: int) -> Size:
        return mixed_sizes(self.output.type, self.dynamic_sizes)[axis]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        (dependencies, types), is_shared = parse_async(parser), bool(parser.accept("host_shared"))
        sizes = parser.delimited("(", parser.operand)
        symbols, attributes = parser.delimited("[", parser.operand) if parser.peek("[") else [], parser.attr_dict()
        parser.expect(":")
        op = cls([dependencies, sizes, symbols], [parser.type(), *types], is_host_shared=is_shared)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f"{self.print_async(printer)}{' host_shared' * self.is_host_shared}"
        text += f" {printer.sizes(self.dynamic_sizes, '()')}{printer.sizes(self.symbols) if self.symbols else ''}"
        return f"{text}{printer.attr_dict(self, self.properties)} : {self.output.type}"

    def verify(self) -> None:
        super().verify()
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)


class RegistrationOp(Op):
    buffer = Operand()
    syntax = "$buffer attr-dict `:` type($buffer)"


class HostRegisterOp(RegistrationOp, name="gpu.host_register"):
    """Lets the device use a buffer of the host."""


class HostUnregisterOp(RegistrationOp, name="gpu.host_unregister"):
    """Undoes `gpu.host_register`."""


class SetDefaultDeviceOp(Op, name="gpu.set_default_device"):
    """Picks the device for what follows."""

    device = Operand(exactly(I32))
    syntax = "attr-dict $device"
