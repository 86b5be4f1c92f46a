"""IREE's util dialect: functions, globals, and hints to the optimizer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tensorc.dialects.arith.constants import CONSTANT
from tensorc.dialects.func import VISIBILITIES, CallLike, FunctionLike, ReturnLike
from tensorc.dialects.globals import GlobalLike, GlobalLoadLike, GlobalStoreLike
from tensorc.ir import kinds
from tensorc.ir.attributes import ELIDED, Attribute, DenseElements, IntegerAttr, OpaqueAttr, spell_symbol
from tensorc.ir.fields import AN_INTEGER, Attr, Operand, Operands, RegionField, Result, Results
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import INDEX, FunctionType, TensorType, Type, spell_types
from tensorc.syntax.parser import OLDER_FORMS, Parser
from tensorc.syntax.printer import Printer

_ASSUMPTION = kinds.dialect_attribute("util.int.assumption")
_UNTIED = IntegerAttr(-1, INDEX)


class FuncOp(FunctionLike, name="util.func"):
    """A function."""

    spells_public = names_declared_arguments = True
    locates_arguments = False
    inherent_attributes = ("inlining_policy",)
    derived_attributes = ("tied_operands",)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        super().complete_generic_form(properties, attributes)
        if self.function_type.results:
            properties["tied_operands"] = (_UNTIED,) * len(self.function_type.results)


class CallOp(CallLike, name="util.call"):
    """Calls a function of the same module."""

    derived_attributes = ("tied_operands",)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        if self.results:
            properties["tied_operands"] = (_UNTIED,) * len(self.results)


class InitializerOp(Op, name="util.initializer"):
    """Runs once, before the program's first call. Initializers run in the order in which they are written."""

    function_type = Attr(kinds.FUNCTION_TYPE, FunctionType((), ()))
    region = RegionField()
    is_isolated = True

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes = parser.attr_dict("attributes")
        return parser.with_attributes(cls(regions=[parser.region(isolated=True)]), attributes)

    def print(self, printer: Printer) -> str:
        return f"{printer.attr_dict(self, keyword='attributes')} {printer.region(self.region)}"

    def verify(self) -> None:
        if not self.region.blocks or self.region.block.arguments:
            raise self.error("needs a body with no arguments")
        for block in self.region.blocks:
            if not isinstance(block.terminator, ReturnOp) and not block.terminator.successors:
                raise block.terminator.error("can't end an initializer's block; expected 'util.return' or a branch")


class ReturnOp(ReturnLike, name="util.return", older_names=["util.initializer.return"]):
    """Leaves a function with these results, or an initializer."""

    def verify(self) -> None:
        if not isinstance(self.parent_op, InitializerOp):
            super().verify()
        elif self.values:
            raise self.error(f"returns {len(self.values)} values, but an initializer returns none")


def _untyped(value: Attribute) -> Attribute:
    return OpaqueAttr(value.name, value.body) if isinstance(value, OpaqueAttr) else value


class GlobalOp(GlobalLike, name="util.global"):
    """A variable that lives as long as the program. With no initial value it starts as zeros."""

    initial_value = Attr(kinds.AttrKind("any attribute", _untyped), None)
    inlining_policy = Attr(kinds.ANY_ATTRIBUTE, None)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        visibility, is_mutable, name = parser.accept_one_of(*VISIBILITIES), parser.accept("mutable"), parser.symbol()
        attributes = parser.attr_dict()
        type = parser.type() if parser.accept(":") else None
        value = parser.attribute() if parser.accept("=") else None
        if isinstance(value, OpaqueAttr):
            type = parser.type() if parser.accept(":") else value.type or type
            value = _untyped(value)
        op = cls(sym_name=name, visibility=visibility, is_mutable=is_mutable, initial_value=value)
        if type is None:
            if op.initial_constant is None:
                raise parser.expected("':' and a type, or '=' and a constant")
            type = op.initial_constant.type
        op.type = type
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = (f" {self.visibility}" if self.visibility else "") + (" mutable" if self.is_mutable else "")
        text += f" {spell_symbol(self.sym_name)}"
        if self.inlining_policy is not None:
            text += f" <inlining_policy = {printer.attribute(self.inlining_policy)}>"
        text += printer.attr_dict(self, self.properties)
        constant, type = self.initial_constant, f" : {self.type}"
        if isinstance(self.initial_value, OpaqueAttr):
            return f"{text} = {printer.attribute(replace(self.initial_value, type=self.type))}"
        if constant is None:
            return text + ("" if self.initial_value is None else f" = {printer.attribute(self.initial_value)}") + type
        return f"{text}{'' if constant.type is self.type else type} = {printer.attribute(constant)}"

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        if isinstance(self.initial_value, OpaqueAttr):
            properties["initial_value"] = replace(self.initial_value, type=self.type)


def _declare_global(access: Op) -> Op | None:
    """Its value is elided, so that running the program is an error."""
    values = access.operands or access.results
    if not values:
        return None
    type, name = values[0].type, access.properties.get("symbol")
    is_dense = isinstance(type, TensorType) and type.is_static
    value = DenseElements(type, None, ELIDED) if is_dense else OpaqueAttr("flow.parameter.named", f'"{ELIDED}"')
    return GlobalOp(sym_name=name, visibility="private", type=type, is_mutable=True, initial_value=value)


class GlobalLoadOp(GlobalLoadLike, name="util.global.load"):
    """The value that a global has at this point."""

    is_immutable = Attr(kinds.FLAG, False)
    syntax = "(`immutable` $is_immutable^)? $symbol attr-dict `:` type($output)"
    declaration_of_symbol = _declare_global


class GlobalStoreOp(GlobalStoreLike, name="util.global.store"):
    """Sets a global. Only initializers, and the private functions that they call, may set an immutable one."""

    syntax = "$value `,` $symbol attr-dict `:` type($value)"
    declaration_of_symbol = _declare_global

    def verify(self) -> None:
        super().verify()
        function = self.enclosing(FunctionLike)
        if not self.variable.is_mutable and function is not None and function.is_public:
            raise self.error(f"sets the immutable global @{self.symbol} outside an initializer")


class NullOp(Op, name="util.null"):
    """No object: the fence that needs no waiting for."""

    output = Result()
    syntax = "attr-dict `:` type($output)"
    effect = Effect.NONE


class UnfoldableConstantOp(Op, name="util.unfoldable_constant"):
    """A constant whose value the compiler doesn't use, so that a test runs the code that reads it."""

    value = Attr(CONSTANT)
    output = Result()
    syntax = "attr-dict $value"
    effect = Effect.READ

    def infer_types(self) -> Sequence[Type]:
        return [self.value.type]

    def verify(self) -> None:
        if self.value.type is not self.output.type:
            raise self.error(f"has a value of type {self.value.type}, but a result of type {self.output.type}")


class _PassThroughOp(Op):
    """Each result equals the operand at its position."""

    def infer_types(self) -> Sequence[Type]:
        return [value.type for value in self.operands]

    def verify(self) -> None:
        if self.result_types != self.infer_types():
            found, expected = spell_types(self.result_types), spell_types(self.infer_types())
            raise self.error(f"has the results ({found}), but the operands ({expected})")


class OptimizationBarrierOp(_PassThroughOp, name="util.optimization_barrier", older_names=["util.do_not_optimize"]):
    """The same values. The compiler assumes nothing about them or their dynamic sizes."""

    values = Operands()
    outputs = Results()
    syntax = "attr-dict ($values^ `:` type($values))?"

    def __init__(self, values: Sequence[Value]) -> None:
        super().__init__([values], [value.type for value in values])


def _parse_do_not_optimize(parser: Parser) -> Op:
    attributes = parser.attr_dict()
    values = parser.delimited("(", parser.operand) if parser.peek("(") else parser.operands()
    attributes |= parser.attr_dict()
    if values:
        parser.expect(":")
        parser.check_types(values, parser.types(), parser.op_start)
    return parser.with_attributes(OptimizationBarrierOp(values), attributes)


OLDER_FORMS["util.do_not_optimize"] = _parse_do_not_optimize


class AssumeIntOp(_PassThroughOp, name="util.assume.int"):
    """The same integers. The promises about their ranges and divisors are not relied on."""

    values = Operands(AN_INTEGER)
    assumptions = Attr(kinds.array_of(kinds.array_of(_ASSUMPTION)))
    outputs = Results(AN_INTEGER)
    effect = Effect.NONE

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        def assumption() -> OpaqueAttr:
            return parser.attribute_of(_ASSUMPTION)

        def promised() -> tuple[Value, tuple[OpaqueAttr, ...]]:
            return parser.operand(), tuple(parser.delimited("[", assumption) if parser.peek("[") else [assumption()])

        pairs = parser.separated(promised)
        values = [value for value, _ in pairs]
        parser.expect(":")
        start, types = parser.position, parser.types()
        parser.check_types(values, types, start)
        op = cls([values], types, assumptions=tuple(promises for _, promises in pairs))
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        def spell(value: Value, promises: Sequence[OpaqueAttr]) -> str:
            text = ", ".join(f"<{promise.body or ''}>" for promise in promises)
            return printer.value(value) + (text if len(promises) == 1 else f"[{text}]")

        # Several values stand on a line each.
        before, after = (f"{printer.newline}    ", f"{printer.newline}  ") if len(self.values) > 1 else ("", " ")
        listed = ", ".join(before + spell(*pair) for pair in zip(self.values, self.assumptions, strict=False))
        return f" {listed}{after}: {printer.types(self.values)}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        super().verify()
        if len(self.assumptions) != len(self.values):
            raise self.error(f"has {len(self.assumptions)} lists of assumptions for {len(self.values)} values")


class AlignOp(Op, name="util.align"):
    """Rounds an integer up to a multiple of a power of two."""

    value = Operand(AN_INTEGER)
    alignment = Operand(AN_INTEGER)
    output = Result(AN_INTEGER)
    syntax = "$value `,` $alignment attr-dict `:` type($output)"
    effect = Effect.NONE

    def verify(self) -> None:
        if not self.value.type is self.alignment.type is self.output.type:
            raise self.error(f"gives {self.output.type}, but has {self.value.type} and {self.alignment.type}")
