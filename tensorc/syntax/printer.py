"""Prints ops. An op's `print` method returns the text that follows its name, built with a `Printer`'s helpers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tensorc.ir.attributes import Attribute, DenseArray, spell_string
from tensorc.ir.collector import collector_paused
from tensorc.ir.diagnostics import Location, WholeSource
from tensorc.ir.encodings import encodings_on
from tensorc.ir.fields import Sizes
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import I32, KNOWN_ENCODINGS, spell_result_types
from tensorc.syntax.format import print_with_format
from tensorc.syntax.operand_printer import OperandPrinter, PrintOptions, declared_attributes
from tensorc.syntax.users import UserComments

_DEFAULT_DIALECTS = {"builtin.module": "builtin.", "func.func": "func."}


def print_ir(op: Op, options: PrintOptions | None = None) -> str:
    """The text of `op`, with the aliases and resources that it needs."""
    with collector_paused():
        printer = Printer(op, options or PrintOptions())
        return printer.aliases.around(printer.op(op)) + printer.resource_section()


class Printer(OperandPrinter):
    def __init__(self, root: Op, options: PrintOptions) -> None:
        super().__init__(root, options)
        self.newline = "\n"
        """A line break and the indentation of the op being printed."""
        self._aliases_encodings = bool(KNOWN_ENCODINGS) and not options.local_scope
        self._blocks: dict[Block, str] = {}
        self._users = UserComments(root, self.names) if options.value_users else None

    def argument(self, argument: Value, attributes: Attribute = None, is_located: bool = True) -> str:
        text = f"{self.value(argument)}: {argument.type}{f' {self.attribute(attributes)}' if attributes else ''}"
        if not (self.options.locations and is_located):
            return text
        return text + self.location(argument.block.argument_locations.get(argument, argument.location), True)

    def assignments(self, arguments: Sequence[Value], values: Sequence[Value]) -> str:
        pairs = zip(arguments, values, strict=True)
        return f"({', '.join(f'{self.value(argument)} = {self.value(value)}' for argument, value in pairs)})"

    def successor(self, block: Block) -> str:
        if block not in self._blocks and block.parent:
            self._blocks.update((each, f"^bb{index}") for index, each in enumerate(block.parent.blocks))
        return self._blocks.get(block, "^undefined")

    def payload_attributes(self, op: Op) -> str:
        """` {...}` for an op that stands as just its name, in the short form of another."""
        entries = _generic_properties(op) | op.attributes
        if "fastmath" in entries and not op.properties["fastmath"]:
            del entries["fastmath"]
        return f" {self.attribute(entries)}" if entries else ""

    def region(self, region: Region, arguments: bool = True, empty_terminator: bool = True) -> str:
        """`{ ... }`. The flags say whether to show the entry block's arguments, and a terminator with no operands."""
        if self.options.skip_regions:
            return "{...}"
        outer, lines = self.newline, ["{"]
        inner = self.newline = outer + "  "
        comments = self._predecessor_comments(region) if len(region.blocks) > 1 else {}
        is_generic = self._is_generic(region.parent) if region.parent else self.options.generic
        implied = region.parent.implied_terminator if region.parent and is_generic else None
        for block in region.blocks:
            is_empty = is_generic and not (block.first or implied)
            if block is not region.block or (arguments and block.arguments) or is_empty:
                listed = f"({', '.join(map(self.argument, block.arguments))})" if block.arguments else ""
                lines += outer, f"{self.successor(block)}{listed}:{comments.get(block, '')}"
            if self._users:
                lines += [inner + self._users.on_argument(argument) for argument in block.arguments]
            op = block.first
            while op is not None:
                if empty_terminator or not op.is_terminator or op.operands or op.attributes:
                    lines += inner, self.op(op)
                op = op.next
            if implied:
                lines += inner, f'"{implied}"() : () -> ()'
        self.newline = outer
        lines += outer, "}"
        return "".join(lines)

    def _predecessor_comments(self, region: Region) -> dict[Block, str]:
        sources: dict[Block, list[str]] = {block: [] for block in region.blocks[1:]}
        for block in region.blocks:
            for target in block.last.successors if block.last else ():
                sources.setdefault(target, []).append(self.successor(block))
        labels = {0: "no predecessors", 1: "pred: "}
        return {
            block: f"  // {labels.get(len(names), f'{len(names)} preds: ')}{', '.join(names)}"
            for block, names in sources.items()
        }

    def op(self, op: Op) -> str:
        location = self.location(op.location, of_argument=False) if self.options.locations else ""
        text = self._with_aliased_encodings(op) if self._aliases_encodings else self.op_without_results(op)
        text += location + self._users.on_op(op) if self._users else location
        if not op.results:
            return text
        names = self.values(op.results)
        if "#" in names:
            counts = Counter(name.partition("#")[0] for name in names.split(", "))
            names = ", ".join(f"{stem}:{count}" if count > 1 else stem for stem, count in counts.items())
        return f"{names} = {text}"

    def _with_aliased_encodings(self, op: Op) -> str:
        """Ops print a type as its text, so the aliases go in afterwards."""
        encodings = encodings_on(op)
        if op.is_isolated:
            # A function's signature comes before its body, and gets its aliases first.
            for encoding in encodings:
                self._aliased(encoding)
        text = self.op_without_results(op)
        for encoding in encodings:
            text = text.replace(f", {encoding}>", f", {self._aliased(encoding)}>")
        return text

    def location(self, location: Location, of_argument: bool) -> str:
        """` loc(...)`, or nothing where locations aren't printed."""
        if not self.options.locations:
            return ""
        text = _spell_location(location)
        return f" loc({text if self.options.local_scope else self.aliases.location(text, of_argument)})"

    def _is_generic(self, op: Op) -> bool:
        return self.options.generic or op.name in self.options.generic_ops

    def op_without_results(self, op: Op) -> str:
        if self._is_generic(op):
            return self._generic(op)
        if op.syntax is not None:
            return _short_name(op) + print_with_format(op, self)
        return _short_name(op) + str(op.print(self)) if hasattr(op, "print") else self._generic(op)

    def _generic(self, op: Op) -> str:
        properties, attributes = _generic_properties(op), dict(op.attributes)
        op.complete_generic_form(properties, attributes)
        # MLIR hands out aliases in this order, which is not that of the text.
        regions = [self.region(region) for region in op.regions]
        regions += [self.region(Region())] * (op.least_generic_regions - len(regions))
        if not self.options.local_scope and attributes:
            self.attribute(properties | attributes)
        text = f'"{op.name}"({self.values(op.operands)})'
        if op.successors:
            text += f"[{', '.join(map(self.successor, op.successors))}]"
        if properties:
            text += f" <{self.attribute(properties)}>"
        if regions:
            text += f" ({', '.join(regions)})"
        if attributes:
            text += f" {self.attribute(attributes)}"
        return f"{text} : ({self.types(op.operands)}) -> {spell_result_types(op.result_types)}"


def _generic_properties(op: Op) -> dict[str, Attribute]:
    properties = {f.key: f.kind.encode(f.default) for f in op.schema.attributes if f.shows_default}
    properties |= declared_attributes(op, ())
    fields = op.schema.operands
    properties |= {f.key: DenseArray(op.properties[f.key]) for f in fields if isinstance(f, Sizes)}
    if op.segments is not None and op.prints_segments and sum(not field.is_single for field in fields) > 1:
        properties["operandSegmentSizes"] = DenseArray(tuple(op.segments), I32)
    return properties


def _short_name(op: Op) -> str:
    """As in MLIR, an op drops its dialect's name at the top level and directly inside that dialect's own op."""
    if not op.name.startswith(("builtin.", "func.")):
        return op.name
    parent = op.parent_op
    return op.name.removeprefix(_DEFAULT_DIALECTS.get(parent.name, "") if parent else "builtin.")


def _spell_location(location: Location) -> str:
    if location.origin:
        return location.origin
    if location.source is None:
        return "unknown"
    place = "0:0" if isinstance(location, WholeSource) else f"{location.line}:{location.column}"
    return f"{spell_string(location.source.name)}:{place}"
