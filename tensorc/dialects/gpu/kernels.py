"""Kernels, the modules that hold them, and the ops that only they use."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.func import FunctionLike, ReturnLike
from tensorc.dialects.gpu.attributes import address_space
from tensorc.ir import kinds
from tensorc.ir.attributes import DenseArray, DictAttr, spell_symbol
from tensorc.ir.fields import A_MEMREF, A_SCALAR, Attr, Body, Operands, Result
from tensorc.ir.operation import Block, Effect, Op, Region, Value
from tensorc.ir.types import DYNAMIC, I8, I32, FunctionType, MemRefType, Type, spell_result_types
from tensorc.syntax.operand_parser import Argument
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_DICTIONARIES = kinds.array_of(kinds.DICTIONARY)
_SIZES = kinds.optional(kinds.AttrKind("three sizes", kinds.INTS.decode, lambda sizes: DenseArray(sizes, I32)))


def parse_arguments(parser: Parser, keyword: str = "") -> tuple[list[Argument], tuple[DictAttr, ...]]:
    """`keyword(%name : type {attributes}, ...)`, or nothing. The dictionaries are left out where all are empty."""

    def entry() -> tuple[Argument, DictAttr]:
        argument, entries = parser.argument(), DictAttr(parser.dictionary() if parser.peek("{") else None)
        parser.accept_location()
        return argument, entries

    pairs = parser.delimited("(", entry) if not keyword or parser.accept(keyword) else []
    dictionaries = tuple(entries for _, entries in pairs)
    return [argument for argument, _ in pairs], dictionaries if any(dictionaries) else ()


def print_attributions(
    printer: Printer, keyword: str, values: Sequence[Value], entries: Sequence[DictAttr] = ()
) -> str:
    texts = [
        f"{printer.value(value)} : {value.type}{f' {printer.attribute(each)}' if each else ''}"
        for value, each in zip(values, entries or [DictAttr()] * len(values), strict=False)
    ]
    return f" {keyword}({', '.join(texts)})" if texts else ""


def verify_attributions(op: Op, buffers: Sequence[Value], shared_count: int) -> None:
    if not 0 <= shared_count <= len(buffers):
        raise op.error(f"has {shared_count} workgroup attributions, but only {len(buffers)} arguments for them")
    for position, buffer in enumerate(buffers):
        space = "workgroup" if position < shared_count else "private"
        if not isinstance(buffer.type, MemRefType) or address_space(buffer.type) not in (None, space):
            raise op.error(f"has a {space} attribution of {buffer.type}, but needs a memref in that space")


class ModuleOp(Op, name="gpu.module"):
    """Holds kernels, and the functions and globals that they use."""

    sym_name = Attr(kinds.SYMBOL_NAME)
    targets = Attr(kinds.ANY_ATTRIBUTE, None)
    handler = Attr(kinds.ANY_ATTRIBUTE, None, key="offloadingHandler")
    body = Body()
    is_isolated = is_symbol_table = True
    terminator = None

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        name, handler = parser.symbol(), None
        if parser.accept("<"):
            handler = parser.attribute()
            parser.expect(">")
        targets, attributes = parser.attribute() if parser.peek("[") else None, parser.attr_dict("attributes")
        region = parser.region(isolated=True)
        op = cls(
            regions=[region if region.blocks else Region(Block())], sym_name=name, targets=targets, handler=handler
        )
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {spell_symbol(self.sym_name)}"
        text += f" <{printer.attribute(self.handler)}>" if self.handler else ""
        text += f" {printer.attribute(self.targets)}" if self.targets else ""
        return f"{text}{printer.attr_dict(self, self.properties, 'attributes')} {printer.region(self.regions[0])}"


class FuncOp(FunctionLike, name="gpu.func"):
    """A function of the device. After its parameters, its body takes buffers of the workgroup and of each thread."""

    is_kernel = Attr(kinds.FLAG, False, key="kernel")
    shared_count = Attr(kinds.INT, 0, key="workgroup_attributions")
    shared_attrs = Attr(_DICTIONARIES, (), key="workgroup_attrib_attrs")
    private_attrs = Attr(_DICTIONARIES, (), key="private_attrib_attrs")
    known_block_size = Attr(_SIZES, None)
    known_grid_size = Attr(_SIZES, None)
    known_cluster_size = Attr(_SIZES, None)

    @property
    def attributions(self) -> list[Value]:
        return self.body.arguments[len(self.function_type.inputs) :]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        name, (parameters, arg_attrs) = parser.symbol(), parse_arguments(parser)

        def result() -> tuple[Type, DictAttr]:
            return parser.type(), DictAttr(parser.dictionary() if parser.peek("{") else None)

        results = []
        if parser.accept("->"):
            results = parser.delimited("(", result) if parser.peek("(") else [(parser.type(), DictAttr())]
        shared, shared_attrs = parse_arguments(parser, "workgroup")
        private, private_attrs = parse_arguments(parser, "private")
        is_kernel, attributes = bool(parser.accept("kernel")), parser.attr_dict("attributes")
        op = cls(
            regions=[parser.region([*parameters, *shared, *private], isolated=True)],
            sym_name=name,
            function_type=FunctionType((each.type for each in parameters), (type for type, _ in results)),
            arg_attrs=arg_attrs,
            res_attrs=tuple(entries for _, entries in results) if any(entries for _, entries in results) else (),
            is_kernel=is_kernel,
            shared_count=len(shared),
            shared_attrs=shared_attrs,
            private_attrs=private_attrs,
        )
        return parser.with_attributes(op, attributes)

    def upgrade(self) -> None:
        # The generic form had this attribute up to MLIR 22.
        if self.attributes.pop("gpu.kernel", None):
            self.is_kernel = True

    def print(self, printer: Printer) -> str:
        inputs = (printer.argument(value, self.argument_attributes(value.index)) for value in self.parameters)
        text, results = f" {spell_symbol(self.sym_name)}({', '.join(inputs)})", self.function_type.results
        if self.res_attrs:
            pairs = zip(results, self.res_attrs, strict=True)
            text += f" -> ({', '.join(f'{type} {printer.attribute(each)}' for type, each in pairs)})"
        elif results:
            text += f" -> {spell_result_types(results)}"
        text += print_attributions(printer, "workgroup", self.attributions[: self.shared_count], self.shared_attrs)
        text += print_attributions(printer, "private", self.attributions[self.shared_count :], self.private_attrs)
        spelt = [name for name in self.properties if not name.startswith("known_") and name != "visibility"]
        text += " kernel" * self.is_kernel + printer.attr_dict(self, spelt, "attributes")
        return f"{text} {printer.region(self.region, arguments=False)}"

    def verify(self) -> None:
        if self.is_declaration:
            raise self.error("needs a body")
        super().verify()
        if self.is_kernel and self.function_type.results:
            raise self.error("is a kernel, so it can't have results")
        verify_attributions(self, self.attributions, self.shared_count)
        for sizes in (self.known_block_size, self.known_grid_size, self.known_cluster_size):
            if sizes is not None and len(sizes) != 3:
                raise self.error(f"has the known sizes {list(sizes)}, but needs three")

    @property
    def parameters(self) -> list[Value]:
        return self.body.arguments[: len(self.function_type.inputs)]


class ReturnOp(ReturnLike, name="gpu.return"):
    """Leaves a `gpu.func`."""


class DynamicSharedMemoryOp(Op, name="gpu.dynamic_shared_memory"):
    """The bytes that the launch gives to each workgroup."""

    output = Result(A_MEMREF)
    syntax = "attr-dict `:` type($output)"
    effect = Effect.NONE

    def verify(self) -> None:
        type = self.output.type
        if type.shape != (DYNAMIC,) or type.element is not I8 or address_space(type) != "workgroup":
            raise self.error(f"gives {type}, but must give memref<?xi8, #gpu.address_space<workgroup>>")


class PrintfOp(Op, name="gpu.printf"):
    """Prints as C's `printf` does, once for each thread."""

    format = Attr(kinds.STRING)
    arguments = Operands(A_SCALAR)
    syntax = "$format attr-dict (`,` $arguments^ `:` type($arguments))?"
