"""IREE's `pcf` dialect: workers of some scope, which write their results through shared references."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Self

from tensorc.dialects.cf import BranchLike
from tensorc.dialects.iree.clauses import BOOLS
from tensorc.dialects.iree.dispatch_tensor import parse_dynamic_sizes, print_dynamic_sizes
from tensorc.dialects.iree.tied_calls import split_sizes
from tensorc.dialects.shaped import SLICE_SYNTAX, SliceLike, mixed_sizes, slice_fields, verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, spell
from tensorc.ir.fields import (
    A_BOOL,
    A_MEMREF,
    A_TENSOR_OR_MEMREF,
    AN_INDEX,
    Attr,
    Constraint,
    Operand,
    Operands,
    RegionField,
    Result,
    Results,
)
from tensorc.ir.operation import Effect, Op, Region, Size, Value
from tensorc.ir.types import INDEX, ShapedType, TensorType, Type, VectorType, is_scalar, spell_size, spell_types
from tensorc.syntax.operand_parser import Argument
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer
from tensorc.syntax.type_parser import DIALECT_TYPES

_SYNC_ON_RETURN = "#pcf.sync_on_return"


class SharedRefType(ShapedType):
    """Memory that the workers of a scope share. `sync` says when they see one another's writes."""

    __slots__ = ("scope", "sync")
    scope: str
    sync: str | None

    def __new__(cls, shape: Iterable[int], element: Type, scope: str, sync: str | None = None) -> Self:
        shape = tuple(shape)
        tail = f"sync({scope})" if sync == _SYNC_ON_RETURN else f"{scope}, {sync}" if sync else scope
        text = f"!pcf.sref<{''.join(f'{spell_size(size)}x' for size in shape)}{element}, {tail}>"
        return cls._intern(text, text, shape=shape, element=element, width=element.width, scope=scope, sync=sync)


def _parse_type(parser: Parser) -> Type:
    parser.expect("<")
    shape, start, element = parser.shape(), parser.position, parser.type()
    if not is_scalar(element):
        raise parser.error(f"the elements of a !pcf.sref must be numbers, found {element}", start)
    parser.expect(",")
    if parser.accept("sync"):
        parser.expect("(")
        type = SharedRefType(shape, element, spell(parser.attribute()), _SYNC_ON_RETURN)
        parser.expect(")")
    else:
        scope = spell(parser.attribute())
        type = SharedRefType(shape, element, scope, spell(parser.attribute()) if parser.accept(",") else None)
    parser.expect(">")
    return type


DIALECT_TYPES["pcf.sref"] = _parse_type

_A_REF = Constraint("a !pcf.sref", lambda type: isinstance(type, SharedRefType))


class PCFAllocOp(Op, name="pcf.alloc"):
    """New shared memory with no defined contents."""

    dynamic_sizes = Operands(AN_INDEX)
    output = Result(_A_REF)
    syntax = "`(` $dynamic_sizes `)` attr-dict `:` type($output)"
    effect = Effect.ALLOCATE

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)


class PCFReturnOp(Op, name="pcf.return"):
    """Ends a worker."""

    syntax = "attr-dict"
    is_terminator = True


class PCFYieldOp(Op, name="pcf.yield"):
    """Gives all workers the values that an initializer has made."""

    values = Operands()
    syntax = "attr-dict $values `:` type($values)"
    is_terminator = True


class ReturnIfOp(BranchLike, name="pcf.br.cond_return"):
    """Ends the worker if the condition holds, and otherwise goes on in another block."""

    condition = Operand(A_BOOL)
    values = Operands()

    @property
    def passed_values(self) -> list[list[Value]]:
        return [self.values]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        condition, block, values = parser.operand(), parser.successor(), []
        if parser.accept("("):
            values = parser.typed_operands()
            parser.expect(")")
        return parser.with_attributes(cls([condition, values], successors=[block]), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        passed = f"({printer.typed_values(self.values)})" if self.values else ""
        return (
            f" {printer.value(self.condition)} {printer.successor(self.successors[0])}{passed}{printer.attr_dict(self)}"
        )


class WorkersLike(Op):
    """Runs a region on workers. It takes a reference for each result, which starts as its init if it is tied to one."""

    inits: Operands
    dynamic_sizes: Operands
    """Those of the results that aren't tied."""
    region: RegionField
    scope = Attr(kinds.ANY_ATTRIBUTE)
    is_tied = Attr(BOOLS)
    syncs_on_return = Attr(kinds.BOOL, False, key="sync_on_return", shows_default=True)
    outputs = Results(A_TENSOR_OR_MEMREF)
    effect = None

    @property
    def leading_count(self) -> int:
        """How many of the region's arguments come before the references."""
        return 0

    @property
    def references(self) -> list[Value]:
        return self.region.block.arguments[self.leading_count :][: len(self.results)]

    @property
    def indices(self) -> list[Value]:
        return self.region.block.arguments[self.leading_count + len(self.results) :]

    @property
    def starts(self) -> list[Value | list[Size]]:
        """For each result its init, or its sizes."""
        untied = [result for result in self.results if not self.is_tied[result.index]]
        inits, sizes = iter(self.inits), iter(split_sizes(untied, self.dynamic_sizes))
        return [next(inits) if self.is_tied[r.index] else mixed_sizes(r.type, next(sizes)) for r in self.results]

    @staticmethod
    def _parse_scope(parser: Parser) -> dict[str, Attribute]:
        syncs = parser.accept("sync") and parser.attribute_of(kinds.BOOL)
        parser.expect("scope", "(")
        scope = parser.attribute()
        parser.expect(")")
        return {"scope": scope, "syncs_on_return": syncs}

    @classmethod
    def _parse_workers(
        cls, parser: Parser, operands: list[Any], regions: list[Region], leading: list[Argument], **properties: Any
    ) -> Self:
        """All from `execute` on. The other parameters are what came before it."""
        sizes: list[Value] = []

        def reference() -> tuple[Argument, Value | None]:
            return parser.argument(INDEX), parser.operand() if parser.accept("=") else None

        def result() -> Type:
            type = parser.type()
            sizes.extend(parse_dynamic_sizes(parser))
            return type

        parser.expect("execute")
        named = parser.delimited("(", reference) if parser.peek("(") else []
        indices, start, reference_types, types = parser.delimited("[", parser.argument), parser.position, [], []
        if parser.accept(":"):
            reference_types = parser.delimited("(", parser.type)
            parser.expect("->")
            types = parser.delimited("(", result)
        if not len(named) == len(reference_types) == len(types):
            raise parser.error(f"expected a reference type and a result type for each of {len(named)} names", start)
        references = [name._replace(type=type) for (name, _), type in zip(named, reference_types, strict=True)]
        region = parser.region([*leading, *references, *indices])
        properties["is_tied"] = tuple(init is not None for _, init in named)
        op = cls([*operands, [init for _, init in named if init], sizes], types, [*regions, region], **properties)
        return parser.with_attributes(op, parser.attr_dict())

    def _print_scope(self, printer: Printer) -> str:
        return f"{' sync true' * self.syncs_on_return} scope({printer.attribute(self.scope)})"

    def _print_workers(self, printer: Printer) -> str:
        names, types = [], []
        for reference, type, start in zip(self.references, self.result_types, self.starts, strict=True):
            names.append(printer.value(reference) + (f" = {printer.value(start)}" if isinstance(start, Value) else ""))
            sizes = [] if isinstance(start, Value) else [size for size in start if isinstance(size, Value)]
            types.append(f"{type}{print_dynamic_sizes(printer, sizes)}")
        text = f"{printer.newline}  execute" + (f"({', '.join(names)})" if names else "")
        text += f"[{', '.join(map(printer.argument, self.indices))}]"
        if names:
            text += f"{printer.newline}       : ({printer.types(self.references)})"
            text += f"{printer.newline}      -> ({', '.join(types)})"
        return f"{text} {printer.region(self.region, False)}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        if len(self.is_tied) != len(self.results) or sum(self.is_tied) != len(self.inits):
            raise self.error(f"has {len(self.results)} results and {len(self.inits)} inits, which is_tied doesn't pair")
        wanted = sum(len(result.type.dynamic_axes) for result in self.results if not self.is_tied[result.index])
        if wanted != len(self.dynamic_sizes):
            raise self.error(f"lists {len(self.dynamic_sizes)} sizes for untied results with {wanted} dynamic ones")
        if not self.region.blocks or len(self.references) != len(self.results):
            raise self.error("needs a region that takes a reference for each result")
        for reference, type, start in zip(self.references, self.result_types, self.starts, strict=True):
            given = reference.type
            if not isinstance(given, SharedRefType) or (given.shape, given.element) != (type.shape, type.element):
                raise self.error(f"gives {type} through {given}, which is no reference to that")
            if given.scope != spell(self.scope):
                raise self.error(f"has the scope {spell(self.scope)}, but takes {given}")
            if isinstance(start, Value) and start.type is not type:
                raise self.error(f"ties {type} to an init of type {start.type}")
        if any(index.type is not INDEX for index in self.indices):
            raise self.error("needs a region whose last arguments are indices")
        for block in self.region.blocks:
            if not (block.terminator.successors or isinstance(block.terminator, PCFReturnOp)):
                raise self.error(f"has a block that ends with '{block.terminator.name}', and not 'pcf.return'")


class PCFLoopOp(WorkersLike, name="pcf.loop"):
    """Has a worker for each point below `counts`."""

    counts = Operands(AN_INDEX)
    inits = Operands(A_TENSOR_OR_MEMREF)
    dynamic_sizes = Operands(AN_INDEX)
    region = RegionField()

    def argument_hints(self) -> Sequence[str]:
        return ["ref"] * len(self.results) + ["id"] * len(self.counts)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        properties = cls._parse_scope(parser)
        parser.expect("count")
        return cls._parse_workers(parser, [parser.delimited("(", parser.operand)], [], [], **properties)

    def print(self, printer: Printer) -> str:
        return f"{self._print_scope(printer)} count({printer.values(self.counts)}){self._print_workers(printer)}"

    def verify(self) -> None:
        super().verify()
        if not self.counts or len(self.indices) != len(self.counts):
            raise self.error(f"has {len(self.counts)} counts and {len(self.indices)} ids, but needs some, one for each")


class PCFGenericOp(WorkersLike, name="pcf.generic"):
    """Has as many workers as its scope. Each gets what the initializer gave, the references, its ids and the counts."""

    inits = Operands(A_TENSOR_OR_MEMREF)
    dynamic_sizes = Operands(AN_INDEX)
    initializer = RegionField()
    region = RegionField()
    derived_attributes = ("operandSegmentSizes", "num_index_args", "num_leading_args")

    @property
    def initial_values(self) -> list[Value]:
        return [value for block in self.initializer.blocks[:1] if block.last for value in block.last.operands]

    @property
    def leading_count(self) -> int:
        return len(self.initial_values)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        properties.update(num_index_args=len(self.indices), num_leading_args=self.leading_count)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        properties = cls._parse_scope(parser)
        initializer = parser.region() if parser.accept("initialize") else Region()
        leading = parser.delimited("(", parser.argument) if parser.accept("->") else []
        return cls._parse_workers(parser, [], [initializer], leading, **properties)

    def print(self, printer: Printer) -> str:
        text = self._print_scope(printer)
        text += f" initialize {printer.region(self.initializer)}" if self.initializer.blocks else ""
        if leading := self.region.block.arguments[: self.leading_count]:
            text += f" -> ({', '.join(map(printer.argument, leading))})"
        return text + self._print_workers(printer)

    def verify(self) -> None:
        blocks = self.initializer.blocks
        if len(blocks) > 1 or any(block.arguments or not isinstance(block.last, PCFYieldOp) for block in blocks):
            raise self.error("needs an initializer of one block, which takes nothing and ends with 'pcf.yield'")
        super().verify()
        types = [value.type for value in self.initial_values]
        if self.region.block.argument_types[: len(types)] != types:
            raise self.error(f"needs a region that first takes what the initializer yields, ({spell_types(types)})")
        if len(self.indices) % 2:
            raise self.error(f"has {len(self.indices)} indices, but needs a count for each id")


class RefSliceLike(SliceLike):
    """Accesses a slice of `reference`. The part drops no axis, and a vector may be larger than the slice."""

    reference: Operand

    @property
    def whole_type(self) -> Type:
        return self.reference.type

    @property
    def part_type(self) -> Type:
        return (self.results or self.operands)[0].type

    @property
    def kept_axes(self) -> list[int]:
        return list(range(self.whole_type.rank))

    def verify(self) -> None:
        whole, part = self.whole_type, self.part_type
        if part.element is not whole.element or any(len(each) != whole.rank for each in (part.shape, *self.slice)):
            raise self.error(f"needs {part}, its offsets, sizes and strides to have the rank and elements of {whole}")


class WriteSliceOp(RefSliceLike, name="pcf.write_slice"):
    """Writes a tensor, a vector or a buffer's contents to a slice of shared memory."""

    value = Operand(
        Constraint("a tensor, vector or memref", lambda t: A_TENSOR_OR_MEMREF.accepts(t) or type(t) is VectorType)
    )
    reference = Operand(_A_REF)
    offsets, sizes, strides = slice_fields()
    syntax = f"$value `into` $reference {SLICE_SYNTAX} attr-dict `:` type($value) `into` type($reference)"


class ReadSliceOp(RefSliceLike, name="pcf.read_slice"):
    """A slice of shared memory, as it is at this point. A vector's elements beyond the slice are undefined."""

    reference = Operand(_A_REF)
    offsets, sizes, strides = slice_fields()
    output = Result(Constraint("a tensor or vector", lambda type: isinstance(type, (TensorType, VectorType))))
    syntax = f"$reference {SLICE_SYNTAX} attr-dict `:` type($reference) `to` type($output)"
    effect = Effect.READ


class GetMemRefOp(RefSliceLike, name="pcf.get_memref"):
    """A view of a slice of shared memory."""

    reference = Operand(_A_REF)
    offsets, sizes, strides = slice_fields()
    output = Result(A_MEMREF)
    syntax = ReadSliceOp.syntax
    effect = Effect.NONE
