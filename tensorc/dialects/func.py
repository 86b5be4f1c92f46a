"""The func dialect: functions, calls and returns. IREE's `util` dialect has the same three, built on these bases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

from tensorc.ir import kinds
from tensorc.ir.attributes import DictAttr, spell_symbol
from tensorc.ir.fields import Attr, Operands, RegionField, Results
from tensorc.ir.operation import REGISTERED_OPS, Block, Op, Region, Value
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import FunctionType, Type, spell_result_types, spell_types
from tensorc.syntax.operand_parser import Argument
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

VISIBILITIES = ("public", "private", "nested")


class CallableOp(Op):
    """A named region with a signature. One with no blocks is a declaration."""

    sym_name = Attr(kinds.SYMBOL_NAME)
    function_type = Attr(kinds.FUNCTION_TYPE)
    visibility = Attr(kinds.optional(kinds.STRING), None, key="sym_visibility")
    arg_attrs = Attr(kinds.array_of(kinds.DICTIONARY), ())
    """Empty, or a dictionary for each argument."""
    res_attrs = Attr(kinds.array_of(kinds.DICTIONARY), ())
    region = RegionField()
    is_isolated = True
    spells_public: ClassVar[bool] = False
    """Whether the custom form shows the visibility even where it is the default."""
    keyword_fields: ClassVar[tuple[str, ...]] = ("visibility",)
    """Those that the custom form shows as words before the name."""
    names_declared_arguments: ClassVar[bool] = False
    locates_arguments: ClassVar[bool] = True

    @classmethod
    def with_entry_block(cls, name: str, type: FunctionType, visibility: str | None = None) -> Self:
        return cls(regions=[Region(Block(type.inputs))], sym_name=name, function_type=type, visibility=visibility)

    @property
    def body(self) -> Block:
        """The entry block."""
        return self.region.block

    @property
    def parameters(self) -> list[Value]:
        """The arguments of the body that a caller passes."""
        return self.body.arguments

    @property
    def is_declaration(self) -> bool:
        return not self.region.blocks

    @property
    def is_public(self) -> bool:
        return self.visibility in (None, "public")

    def argument_attributes(self, index: int) -> DictAttr:
        return self.arg_attrs[index] if self.arg_attrs else DictAttr()

    @classmethod
    def parse_keywords(cls, parser: Parser) -> dict[str, Any]:
        return {"visibility": parser.accept_one_of(*VISIBILITIES)}

    def spell_keywords(self) -> str:
        return f" {self.visibility or 'public'}" if self.visibility or self.spells_public else ""

    @classmethod
    def parse_unnamed_input(cls, parser: Parser) -> Type:
        return parser.type()

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        keywords, name = cls.parse_keywords(parser), parser.symbol()
        arguments: list[Argument] = []

        def with_dictionary(type: Type, is_argument: bool = False) -> tuple[Type, DictAttr]:
            entries = DictAttr(parser.dictionary() if parser.peek("{") else None)
            if (origin := parser.accept_location()) and is_argument:
                arguments[-1] = arguments[-1]._replace(origin=origin)
            return type, entries

        def parameter() -> tuple[Type, DictAttr]:
            if not parser.peek_operand():
                return with_dictionary(cls.parse_unnamed_input(parser))
            arguments.append(parser.argument())
            return with_dictionary(arguments[-1].type, is_argument=True)

        def result_type() -> Type:
            # `util.func` may tie a result to an argument, which means nothing for tensors as values.
            if not parser.peek_operand():
                return parser.type()
            tied = parser.argument(FunctionType((), ()))
            named = next((argument.type for argument in arguments if argument.name == tied.name), None)
            if named is None:
                raise parser.error(f"{tied.name} is not an argument", tied.position)
            return parser.type() if parser.accept("as") else named

        inputs, results = parser.delimited("(", parameter), []
        if parser.accept("->"):
            in_brackets = parser.peek("(")
            results = parser.delimited("(", lambda: with_dictionary(result_type())) if in_brackets else []
            results += [] if in_brackets else [(result_type(), DictAttr())]
        attributes = parser.attr_dict("attributes")
        region = parser.region(arguments, isolated=True) if parser.peek("{") else Region()
        op = cls(
            regions=[region],
            sym_name=name,
            function_type=FunctionType((type for type, _ in inputs), (type for type, _ in results)),
            arg_attrs=tuple(entries for _, entries in inputs) if any(entries for _, entries in inputs) else (),
            res_attrs=tuple(entries for _, entries in results) if any(entries for _, entries in results) else (),
            **keywords,
        )
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        def listed(items: Sequence[object], dictionaries: Sequence[DictAttr]) -> str:
            pairs = zip(items, dictionaries or [DictAttr()] * len(items), strict=True)
            return ", ".join(
                f"{item} {printer.attribute(entries)}" if entries else str(item) for item, entries in pairs
            )

        type = self.function_type
        if self.is_declaration:
            named = [f"%arg{index}: {each}" for index, each in enumerate(type.inputs)]
            inputs = listed(named if self.names_declared_arguments else type.inputs, self.arg_attrs)
        else:
            inputs = ", ".join(
                printer.argument(value, self.argument_attributes(value.index), self.locates_arguments)
                for value in self.body.arguments
            )
        text = f"{self.spell_keywords()} {spell_symbol(self.sym_name)}({inputs})"
        if any(self.res_attrs):
            text += f" -> ({listed(type.results, self.res_attrs)})"
        elif type.results:
            text += f" -> {spell_result_types(type.results)}"
        text += printer.attr_dict(
            self, ["sym_name", "function_type", "arg_attrs", "res_attrs", *self.keyword_fields], "attributes"
        )
        return text if self.is_declaration else f"{text} {printer.region(self.region, arguments=False)}"

    def verify(self) -> None:
        type = self.function_type
        if self.visibility not in (None, *VISIBILITIES):
            raise self.error(f"has the visibility '{self.visibility}', but takes one of {', '.join(VISIBILITIES)}")
        if len(self.arg_attrs) not in (0, len(type.inputs)) or len(self.res_attrs) not in (0, len(type.results)):
            raise self.error("needs one attribute dictionary for each argument or result, or none")
        if self.is_declaration:
            return
        if tuple(value.type for value in self.parameters) != type.inputs:
            found = spell_types(self.body.argument_types)
            raise self.error(
                f"has a body that takes ({found}), but a signature that takes ({spell_types(type.inputs)})"
            )


class FunctionLike(CallableOp):
    """A function of the program."""

    def verify(self) -> None:
        super().verify()
        for block in self.region.blocks:
            end = block.terminator
            if end.is_known and not isinstance(end, ReturnLike) and not end.successors:
                raise end.error("can't end a function's block; expected a return or a branch")


class ReturnLike(Op):
    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True

    def __init__(self, values: Sequence[Value] = ()) -> None:
        super().__init__([values])

    def verify(self) -> None:
        function = self.parent_op
        if not isinstance(function, FunctionLike):
            raise self.error("must be directly inside a function")
        found, expected = tuple(value.type for value in self.values), function.function_type.results
        if found != expected:
            raise self.error(
                f"returns ({spell_types(found)}), but @{function.sym_name} returns ({spell_types(expected)})"
            )


class CallLike(Op):
    callee = Attr(kinds.SYMBOL)
    arguments = Operands()
    outputs = Results()
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)"

    def __init__(self, callee: str, arguments: Sequence[Value], result_types: Sequence[Type] = ()) -> None:
        super().__init__([arguments], result_types, callee=callee)

    @property
    def function(self) -> FunctionLike:
        function = lookup_symbol(self, self.callee)
        if not isinstance(function, FunctionLike):
            raise self.error(f"calls @{self.callee}, which is not a function of this module")
        return function

    def declaration_of_symbol(self) -> Op | None:
        type = FunctionType((value.type for value in self.operands), self.result_types)
        kind = REGISTERED_OPS[self.name.replace("call", "func")]
        return kind(
            regions=[Region()], sym_name=self.properties.get("callee"), function_type=type, visibility="private"
        )

    def verify(self) -> None:
        found = FunctionType((value.type for value in self.arguments), self.result_types)
        if found is not self.function.function_type:
            raise self.error(f"has the type {found}, but @{self.callee} has the type {self.function.function_type}")


class FuncOp(FunctionLike, name="func.func", older_names=["func", "builtin.func"]):
    """A function."""


class ReturnOp(ReturnLike, name="func.return", older_names=["return", "std.return"]):
    """Leaves a function with these results."""


class CallOp(CallLike, name="func.call", older_names=["call", "std.call"]):
    """Calls a function of the same module."""


def reachable_ops(root: Op) -> Iterator[Op]:
    """An op, the ops that it holds, and those of all the functions that they call."""
    seen, pending = {root}, [root]
    callees: set[str] = set()
    while pending:
        for op in pending.pop().walk():
            yield op
            if isinstance(op, CallLike) and op.callee not in callees:
                callees.add(op.callee)
                if (callee := op.function) not in seen:
                    seen.add(callee)
                    pending.append(callee)
