"""The ops that hold or call other ops of a script."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.func import CallableOp
from tensorc.dialects.transform import handles
from tensorc.dialects.transform.base import (
    CONSUMED,
    FAILURES,
    FUNCTIONAL,
    READ_ONLY,
    SYMBOL_PATH,
    TransformOp,
    consumers_of,
    define,
    flag,
)
from tensorc.dialects.transform.clauses import Members, custom, implied_end
from tensorc.ir import kinds
from tensorc.ir.attributes import SymbolRef
from tensorc.ir.fields import Attr, Body, Operands, OptionalOperand, RegionField, Regions
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.symbols import lookup_symbol, symbol_table
from tensorc.ir.types import Type, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

WITH_NAMED_SEQUENCE = "transform.with_named_sequence"


class YieldOp(TransformOp, name="transform.yield"):
    """Gives handles to the op that holds or called this block."""

    values = Operands(handles.HANDLE)
    syntax = "$values attr-dict (`:` type($values)^)?"
    is_terminator = True

    def __init__(self) -> None:
        super().__init__([[]])


def _verify_types(op: Op, what: str, found: Sequence[Value], expected: Sequence[Type], *, exact: bool = True) -> None:
    types = [value.type for value in found]
    agrees = types == list(expected) if exact else len(types) == len(expected)
    if not agrees or not all(map(handles.are_alike, types, expected)):
        raise op.error(f"{what} ({spell_types(types)}), but must be ({spell_types(expected)})")


class NamedSequenceOp(CallableOp, TransformOp, name="transform.named_sequence"):
    """A function of a script. The interpreter starts at `@__transform_main`."""

    terminator = ("transform.yield",)
    result_kinds = ()

    def consumes_argument(self, index: int) -> bool:
        return CONSUMED in self.argument_attributes(index)

    def verify(self) -> None:
        CallableOp.verify(self)
        TransformOp.verify(self)
        table = self.parent_op
        if table is not None and table.is_symbol_table and WITH_NAMED_SEQUENCE not in table.attributes:
            error = self.error(f"expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute")
            raise error.note(table.location, "symbol table operation")
        if self.enclosing(TransformOp):
            raise self.error("cannot be defined inside another transform op")
        for index, type in enumerate(self.function_type.inputs):
            marks = {CONSUMED, READ_ONLY}.intersection(self.argument_attributes(index))
            if not handles.HANDLE.accepts(type):
                raise self.error(f"argument #{index} is {type}, but must be {handles.HANDLE.description}")
            if len(marks) == 2:
                raise self.error(f"argument #{index} cannot be both readonly and consumed")
            if self.is_declaration and not marks:
                raise self.error(_UNMARKED)
            if not self.is_declaration and READ_ONLY in marks and consumers_of(self.body.arguments[index]):
                raise self.error(f"argument #{index} is consumed in the body but is not marked as such")
        if len(self.region.blocks) > 1:
            raise self.error("takes one block")
        if not self.is_declaration:
            end = self.body.terminator
            _verify_types(end, "yields", end.operands, self.function_type.results)


_UNMARKED = "must provide consumed/readonly status for arguments of external or called ops"


def find_sequence(user: Op, symbol: SymbolRef) -> NamedSequenceOp | None:
    found = lookup_symbol(user, symbol.path[0])
    for name in symbol.path[1:]:
        found = found and symbol_table(found).get(name)
    return found if isinstance(found, NamedSequenceOp) else None


def called_sequence(user: Op, symbol: SymbolRef) -> NamedSequenceOp:
    sequence = find_sequence(user, symbol)
    if sequence is None:
        raise user.error(f"does not reference a named transform sequence: there is no {symbol}")
    for index in range(len(sequence.function_type.inputs)):
        if not {CONSUMED, READ_ONLY}.intersection(sequence.argument_attributes(index)):
            raise sequence.error(_UNMARKED)
    return sequence


class IncludeOp(TransformOp, name="transform.include"):
    """Calls a named sequence."""

    target = Attr(SYMBOL_PATH)
    failures = Attr(FAILURES, key="failure_propagation_mode")
    arguments = Operands(handles.HANDLE)
    syntax = f"$target `failures` `(` $failures `)` ` ` `(` $arguments `)` {FUNCTIONAL}"

    def consumed_operands(self) -> list[int]:
        callee = find_sequence(self, self.target)
        count = min(len(self.operands), len(callee.function_type.inputs)) if callee else 0
        return [index for index in range(count) if callee and callee.consumes_argument(index)]

    def verify(self) -> None:
        signature = called_sequence(self, self.target).function_type
        _verify_types(self, "operands are", self.operands, signature.inputs)
        _verify_types(self, "results are", self.results, signature.results, exact=False)


def _consumed_through(op: Op, body: Block) -> list[int]:
    return [value.index for value in body.arguments[: len(op.operands)] if consumers_of(value)]


class SequenceOp(TransformOp, name="transform.sequence"):
    """Applies its ops in order. With `failures(suppress)`, it goes on after a silenceable failure."""

    failures = Attr(FAILURES, key="failure_propagation_mode")
    root = OptionalOperand(handles.OPS)
    bindings = Operands(handles.HANDLE)
    body = Body()
    terminator = ("transform.yield",)

    def consumed_operands(self) -> list[int]:
        return _consumed_through(self, self.body)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        operands = parser.operands()
        if operands:
            parser.expect(":")
            parser.check_types(operands, parser.result_types() if parser.peek("(") else parser.types(), parser.op_start)
        types = parser.types() if parser.accept("->") else []
        parser.expect("failures", "(")
        failures = parser.attribute_of(FAILURES)
        parser.expect(")")
        attributes, region = parser.attr_dict("attributes"), parser.region((), YieldOp)
        op = cls([next(iter(operands), None), operands[1:]], types, [region], failures=failures)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        types = f"({printer.types(self.operands)})" if self.bindings else printer.types(self.operands)
        text = f" {printer.values(self.operands)} : {types}" if self.operands else ""
        text += f" -> {printer.types(self.results)}" if self.results else ""
        text += f" failures({self.failures}){printer.attr_dict(self, ['failures'], 'attributes')}"
        return f"{text} {printer.region(self.regions[0], empty_terminator=False)}"

    def verify(self) -> None:
        super().verify()
        if not self.body.arguments or not handles.holds_ops(self.body.arguments[0].type):
            raise self.error("expects the first argument of its block to be a handle to ops")
        if self.operands:
            _verify_types(self, "operands are", self.operands, self.body.argument_types)
        elif self.enclosing(SequenceOp):
            raise self.error("expects operands to be provided for a nested op")
        _verify_types(self.body.terminator, "yields", self.body.terminator.operands, self.result_types)


def _parse_regions(parser: Parser, *, isolated: bool) -> list[Region]:
    return parser.separated(lambda: parser.region((), YieldOp, isolated))


def _print_regions(op: Op, printer: Printer) -> str:
    return " " + ", ".join(printer.region(region, empty_terminator=False) for region in op.regions)


class AlternativesOp(TransformOp, name="transform.alternatives"):
    """Tries its regions in order on an isolated op, and keeps what the first that succeeds has done."""

    scope = OptionalOperand(handles.OPS)
    alternatives = Regions()
    consumes = ("scope",)
    terminator = ("transform.yield",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        scope, types = parser.typed_operands(), parser.types() if parser.accept("->") else []
        attributes = parser.attr_dict("attributes")
        op = cls([next(iter(scope), None)], types, _parse_regions(parser, isolated=True))
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.typed_values(self.operands)}" if self.operands else ""
        text += f" -> {printer.types(self.results)}" if self.results else ""
        return text + printer.attr_dict(self, (), "attributes") + _print_regions(self, printer)

    def verify(self) -> None:
        super().verify()
        for block in self.alternatives:
            if len(block.arguments) != 1 or not handles.holds_ops(block.arguments[0].type):
                raise self.error("expects each region to take one handle to ops")
            _verify_types(block.terminator, "yields", block.terminator.operands, self.result_types)


class TunedAlternativesOp(TransformOp, name="transform.tune.alternatives"):
    """Applies the one of its regions that is selected."""

    label = Attr(kinds.STRING, key="name")
    selected = Attr(kinds.optional(kinds.INT), None, key="selected_region_attr")
    selector = OptionalOperand(handles.PARAMS)
    alternatives = Regions()
    terminator = ("transform.yield",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        parser.expect("<")
        label, choice = parser.string(), None
        parser.expect(">")
        if parser.accept("selected_region"):
            parser.expect("=")
            choice = parser.size()
        attributes, selector = parser.attr_dict("attributes"), choice if isinstance(choice, Value) else None
        if selector:
            parser.expect(":")
            parser.type_of(selector)
        types = parser.types() if parser.accept("->") else []
        regions = _parse_regions(parser, isolated=False)
        op = cls([selector], types, regions, label=label, selected=None if selector else choice)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        choice = printer.value(self.selector) if self.selector else self.selected
        text = f"<{printer.attribute(self.label)}>" + ("" if choice is None else f" selected_region = {choice}")
        text += printer.attr_dict(self, ["label", "selected"], "attributes")
        text += f" : {self.selector.type}" if self.selector else ""
        return text + (f" -> {printer.types(self.results)}" if self.results else "") + _print_regions(self, printer)

    def verify(self) -> None:
        super().verify()
        for block in self.alternatives:
            _verify_types(block.terminator, "yields", block.terminator.operands, self.result_types)


def _verify_foreach(op: TransformOp) -> None:
    TransformOp.verify(op)
    if len(op.regions[0].blocks) != 1:
        raise op.error("takes one block")
    body = op.regions[0].block
    _verify_types(op, "targets are", op.operands, body.argument_types)
    _verify_types(body.terminator, "yields", body.terminator.operands, op.result_types)


define(
    "foreach",
    "targets:X* with_zip_shortest:flag body:region -> X*",
    f"$targets {flag('with_zip_shortest')} `:` type($targets) (`->` type($outputs)^)? custom<body>() attr-dict",
    verify=_verify_foreach,
    consumed_operands=lambda op: _consumed_through(op, op.regions[0].block) if op.regions[0].blocks else [],
    **implied_end(),
)


def _parse_pairs(parser: Parser) -> Members:
    def pair() -> tuple[SymbolRef, SymbolRef]:
        matcher = parser.attribute_of(SYMBOL_PATH)
        parser.expect("->")
        return matcher, parser.attribute_of(SYMBOL_PATH)

    matchers, actions = zip(*parser.separated(pair), strict=True)
    return {"matchers": matchers, "actions": actions}


def _print_pairs(op: TransformOp, printer: Printer) -> str:
    return ", ".join(f"{matcher} -> {action}" for matcher, action in zip(op["matchers"], op["actions"], strict=False))


def _verify_matcher(op: TransformOp, symbol: SymbolRef) -> NamedSequenceOp:
    matcher = called_sequence(op, symbol)
    _verify_types(op, f"passes {symbol}", op.operands, matcher.function_type.inputs, exact=False)
    if any(matcher.consumes_argument(index) for index in range(len(op.operands))):
        raise op.error(f"does not expect the matcher {symbol} to consume its operands")
    return matcher


def _verify_foreach_match(op: TransformOp) -> None:
    TransformOp.verify(op)
    if len(op["matchers"]) != len(op["actions"]) or not op["matchers"]:
        raise op.error("expected at least one match/action pair")
    for matcher, action in zip(op["matchers"], op["actions"], strict=True):
        found, taken = _verify_matcher(op, matcher).function_type, called_sequence(op, action).function_type
        if len(found.results) != len(taken.inputs) or not all(map(handles.are_alike, found.results, taken.inputs)):
            raise op.error(f"has mismatching matcher results and action arguments between {matcher} and {action}")
        _verify_types(op, "forwarded results are", op.results[1:], taken.results, exact=False)


def _verify_collect_matching(op: TransformOp) -> None:
    _verify_types(op, "results are", op.results, _verify_matcher(op, op["matcher"]).function_type.results, exact=False)


define(
    "foreach_match",
    "root:H! forwarded:X* restrict_root:flag flatten_results:flag matchers:symbols actions:symbols -> H X*",
    f"{flag('restrict_root')} | {flag('flatten_results')} `in` $root (`,` $forwarded^)?"
    f" custom<pairs>($matchers, $actions) {FUNCTIONAL}",
    verify=_verify_foreach_match,
    **custom("pairs", _parse_pairs, _print_pairs),
)
define(
    "collect_matching",
    "root:H matcher:symbol -> X*",
    f"$matcher `in` $root {FUNCTIONAL}",
    verify=_verify_collect_matching,
)


class ApplyConversionPatternsOp(TransformOp, name="transform.apply_conversion_patterns"):
    """Converts ops to another dialect."""

    target = Operands(handles.OPS)
    patterns = RegionField()
    converters = Regions()
    terminator = None
    result_kinds = ()

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        parser.expect("to")
        target, regions = parser.operand(), [parser.region()]
        if parser.accept("with"):
            parser.expect("type_converter")
            regions.append(parser.region())
        attributes = parser.attr_dict()
        parser.expect(":")
        parser.type_of(target)
        return parser.with_attributes(cls([[target]], (), regions), attributes)

    def print(self, printer: Printer) -> str:
        regions = " with type_converter ".join(map(printer.region, self.regions))
        return f" to {printer.values(self.target)} {regions}{printer.attr_dict(self)} : {printer.types(self.target)}"
