"""Reads ops, blocks and regions. An op's `parse` method gets a `Parser` placed just after the op's name."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence

from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute
from tensorc.ir.builder import Builder
from tensorc.ir.diagnostics import DiagnosticError, Location, Source
from tensorc.ir.fields import OptionalOperand, Sizes
from tensorc.ir.limits import DEEPEST_REGIONS
from tensorc.ir.operation import REGISTERED_OPS, Block, Op, Region, Value
from tensorc.ir.registry import Registry
from tensorc.ir.types import NONE
from tensorc.syntax.advice import explain_prose, explain_truncation
from tensorc.syntax.format import format_parser
from tensorc.syntax.operand_parser import VALUE_NAME, Argument, OperandParser
from tensorc.syntax.scanner import SPACE
from tensorc.syntax.unknown_ops import end_with_unknown_ops, explain_unknown_op, unregistered_op

OLDER_FORMS: Registry[Callable[[Parser], Op]] = Registry()
"""Parsers for ops that older MLIR had under another name and syntax. Each builds today's op."""

_ONE_RESULT = re.compile(rf"({VALUE_NAME}){SPACE}={SPACE}")
_OP_NAME = re.compile(rf"([A-Za-z_][A-Za-z0-9_$.]*+){SPACE}")
_BLOCK_NAME = re.compile(r"\^[\w$.-]+", re.ASCII)
_DEEP = 40
"""Python's usual limit on recursion is enough for fewer levels of regions, and for those that passes add to them."""
_FRAMES_FOR_DEEP_IR = 16 * DEEPEST_REGIONS
_ALIAS_DEFINITION = re.compile(r"([#!][A-Za-z_][\w$]*)\s*=")
_LOCATION_ALIAS = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|#[A-Za-z_][\w$]*+(?![.<])')
_LONGEST_ORIGIN = 2000


class _Scope:
    """The names of one region."""

    __slots__ = ("blocks", "undefined_blocks", "values")

    def __init__(self) -> None:
        self.values: list[str] = []
        self.blocks: dict[str, Block] = {}
        self.undefined_blocks: dict[str, int] = {}


class Parser(OperandParser):
    def __init__(self, source: Source, allow_unregistered: bool = False) -> None:
        super().__init__(source)
        self._allows_unregistered = allow_unregistered
        self._scopes = [_Scope()]
        self._most_scopes = DEEPEST_REGIONS
        self._op_parsers: dict[str, Callable[[Parser], Op]] = {}
        self._block = Block()
        self._defined_aliases: set[str] = set()
        self._location_aliases: dict[str, str] = {}
        self.upgrades: list[Callable[[], None]] = []
        """The `upgrade` methods of the ops read: each turns an older spelling into today's, once all is read."""
        self._located: list[Location] = []

    def top_level(self) -> Block:
        """Every op in the text."""
        block, start = self._block, -1
        try:
            if self.source.header:
                header = Parser(self.source.header)
                header.top_level()
                self.aliases.update(header.aliases)
            self.read_resources()
            while not self.at_end:
                start = self.position
                if found := self.match(_ALIAS_DEFINITION):
                    self._alias(found[1], found.start())
                elif not self.skip_resources():
                    # Printing adds a module, so that level doesn't count.
                    is_module = self.text.startswith(("module", "builtin.module", '"builtin.module"'), self.position)
                    self._most_scopes = DEEPEST_REGIONS + is_module
                    block.insert(self.op())
        except DiagnosticError as error:
            if start < 0 or not explain_prose(error, self.source, start):
                explain_truncation(error, self.source)
            raise
        except RecursionError:
            raise self.error("the input is nested too deeply") from None
        self._check_defined()
        self._expand_location_aliases()
        return block

    def _alias(self, name: str, start: int) -> None:
        if name in self._defined_aliases:
            raise self.error(f"the alias {name} is defined twice", start)
        self._defined_aliases.add(name)
        if self.accept("loc"):
            self._location_aliases[name] = self.balanced("(")
        elif name.startswith("!"):
            self.accept("type")
            self.define_alias(name, self.type)
        else:
            self.define_alias(name, self.attribute)

    def _expand_location_aliases(self) -> None:
        # These are defined after their uses, so ops held their `loc(...)` as written until now.
        expanded: dict[str, str] = {}

        def expand(text: str) -> str:
            # A function is often copied without the locations at the end of its file.
            text = _LOCATION_ALIAS.sub(lambda m: expanded.get(m[0], "unknown" if m[0][0] == "#" else m[0]), text)
            return text if len(text) <= _LONGEST_ORIGIN else "unknown"

        for name, text in self._location_aliases.items():
            expanded[name] = expand(text)
        for location in self._located:
            location.origin = expand(location.origin or "")

    def _define(self, name: str, values: list[Value], position: int) -> None:
        if name in self._values:
            raise self.error(f"{name} is defined twice", position)
        self._values[name] = values
        self._scopes[-1].values.append(name)
        if not self._forward_uses:
            return
        for index, value in enumerate(values):
            if (name, index) in self._forward_uses:
                placeholder, used_at = self._forward_uses.pop((name, index))
                self._placeholders.remove(placeholder)
                if placeholder.type.without_encoding not in (NONE, value.type.without_encoding):
                    raise self.error(f"{name} has the type {value.type}, but is used as {placeholder.type}", used_at)
                placeholder.replace_uses_with(value)

    def _check_defined(self) -> None:
        for (name, _), (_, position) in self._forward_uses.items():
            raise self.error(f"{name} is not defined", position)

    # Regions.

    def successor(self) -> Block:
        return self._scopes[-1].blocks[self._block_name()]

    def _block_name(self) -> str:
        start, found = self.position, self.match(_BLOCK_NAME)
        if not found:
            raise self.expected("a block such as ^bb1")
        name, scope = found[0], self._scopes[-1]
        if name not in scope.blocks:
            scope.blocks[name] = Block()
            scope.undefined_blocks[name] = start
        return name

    def region(
        self, arguments: Sequence[Argument] = (), terminator: Callable[[], Op] | None = None, isolated: bool = False
    ) -> Region:
        """`{ ... }`. `terminator` makes the op that ends the block where the text leaves it out."""
        if len(self._scopes) > self._most_scopes:
            raise self.error(f"regions are nested more than {DEEPEST_REGIONS} deep")
        if len(self._scopes) == _DEEP and sys.getrecursionlimit() < _FRAMES_FOR_DEEP_IR:
            # It stays raised, since whatever gets the module also recurses over its regions.
            sys.setrecursionlimit(_FRAMES_FOR_DEEP_IR)
        self.expect("{")
        outer = self._values, self._forward_uses
        if isolated:
            self._values, self._forward_uses = {}, {}
        scope, region = _Scope(), Region()
        self._scopes.append(scope)
        if arguments or not self.text.startswith("^" if terminator else ("^", "}"), self.position):
            self._block_body(region.append(Block()), arguments)
        while not self.accept("}"):
            self._labelled_block(region)
        for name, position in scope.undefined_blocks.items():
            raise self.error(f"the block {name} is not defined", position)
        for name in self._scopes.pop().values:
            del self._values[name]
        if isolated:
            self._check_defined()
            self._values, self._forward_uses = outer
        last = region.blocks[-1].last if region.blocks else None
        if terminator and not (last and last.is_terminator):
            region.blocks[-1].insert(terminator()).location = self.location(self.op_start)
        return region

    def _labelled_block(self, region: Region) -> None:
        start, name = self.position, self._block_name()
        block = self._scopes[-1].blocks[name]
        if self._scopes[-1].undefined_blocks.pop(name, None) is None:
            raise self.error(f"the block {name} is defined twice", start)
        arguments = self.delimited("(", self.argument) if self.peek("(") else []
        self.expect(":")
        self._block_body(region.append(block), arguments)

    def _block_body(self, block: Block, arguments: Sequence[Argument]) -> None:
        if arguments:
            block.arguments = [Value(argument.type, block, index) for index, argument in enumerate(arguments)]
            block.argument_locations = locations = {}
            for (name, _, position, origin), value in zip(arguments, block.arguments, strict=True):
                self._define(name, [value], position)
                locations[value] = Location(self.source, position, origin)
                if origin is not None:
                    self._located.append(locations[value])
        outer, self._block = self._block, block
        while self.text[self.position : self.position + 1] not in ("}", "^"):
            block.insert(self.op())
        self._block = outer

    # Ops.

    def builder(self) -> Builder:
        """Inserts ops ahead of the one being read, for an older spelling that stands for several."""
        return Builder(self._block, self.location(self.op_start))

    def op(self) -> Op:
        text, start = self.text, self.position
        if one_result := _ONE_RESULT.match(text, start):
            names, self.position = [(one_result[1], 1, start)], one_result.end()
        elif names := self.separated(self._result_name) if text.startswith("%", start) else []:
            self.expect("=")
        outer_start = self.op_start
        start = self.op_start = self.position
        if found := _OP_NAME.match(text, start):
            self.position = found.end()
            op = (self._op_parsers.get(found[1]) or self._op_parser(found[1]))(self)
        else:
            op = self._generic_op()
        self.op_start = outer_start
        location = op.location = Location(self.source, start)
        if op.regions:
            _locate_implied_ops(op)
            if self._allows_unregistered:
                end_with_unknown_ops(op)
        if text.startswith("loc", self.position) and (origin := self.accept_location()) is not None:
            location.origin = origin
            self._located.append(location)
        if hasattr(op, "upgrade"):
            self.upgrades.append(op.upgrade)
        if one_result and len(op.results) == 1:
            self._define(one_result[1], op.results[:], one_result.start())
        elif names:
            self._define_results(op, names)
        return op

    def _define_results(self, op: Op, names: list[tuple[str, int, int]]) -> None:
        index = 0
        for name, count, position in names:
            self._define(name, op.results[index : index + count], position)
            index += count
        if index != len(op.results) or count < 1:
            raise op.error(f"has {len(op.results)} results, but {index} are named")

    def _result_name(self) -> tuple[str, int, int]:
        name, _, position, _ = self.argument(NONE)
        return name, self.integer() if self.accept(":") else 1, position

    def op_class(self, name: str, position: int) -> type[Op]:
        if name not in REGISTERED_OPS:
            raise self.error(explain_unknown_op(name), position)
        return REGISTERED_OPS[name]

    def _op_parser(self, name: str) -> Callable[[Parser], Op]:
        if name in OLDER_FORMS:
            parse = OLDER_FORMS[name]
        elif (kind := self.op_class(name, self.op_start)).syntax is not None:
            parse = format_parser(kind.name)
        elif hasattr(kind, "parse"):
            parse = kind.parse
        else:
            raise self.error(f"'{name}' has only the generic form, with its name in quotes", self.op_start)
        self._op_parsers[name] = parse
        return parse

    def _generic_op(self) -> Op:
        if not self.peek('"'):
            raise self.expected("an op")
        name = self.string()
        is_unknown = self._allows_unregistered and name not in REGISTERED_OPS
        kind = unregistered_op(name) if is_unknown else self.op_class(name, self.op_start)
        operands = self.delimited("(", self.operand)
        successors = self.delimited("[", self.successor) if self.peek("[") else []
        entries = self.attr_dict() if self.peek("<") else {}
        regions = self.delimited("(", lambda: self.region(isolated=kind.is_isolated)) if self.peek("(") else []
        if kind.is_known and kind.schema.regions and not kind.schema.regions[-1].is_single:
            # MLIR shows an optional region that is absent as one with no blocks.
            required = len(kind.schema.regions) - 1
            regions[required:] = [region for region in regions[required:] if region.blocks]
        properties = dict(kind.schema.defaults)
        if is_unknown:
            kind, properties, entries = unregistered_op(name, bool(successors)), {"entries": entries}, {}
        entries |= self.attr_dict()
        self.expect(":")
        type_start, signature = self.position, self.function_type()
        self.check_types(operands, signature.inputs, type_start)
        for declared in kind.schema.operands:
            if isinstance(declared, Sizes):
                properties[declared.key] = self.decode(kinds.INTS, entries.pop(declared.key, ()), self.op_start)
        segments = None if kind.schema.is_fixed else self._segments(kind, len(operands), {} if is_unknown else entries)
        op = kind.from_flat(operands, segments, signature.results, regions, successors, properties)
        return self.with_attributes(op, entries)

    def _segments(self, kind: type[Op], count: int, entries: dict[str, Attribute]) -> list[int]:
        given = entries.pop("operandSegmentSizes", None) or entries.pop("operand_segment_sizes", None)
        fields = kind.schema.operands
        listed = list(self.decode(kinds.INTS, given, self.op_start)) if given else []
        if len(listed) == len(fields) - 1 and sum(listed) == count and isinstance(fields[-1], OptionalOperand):
            # Older MLIR lacked the last one.
            listed.append(0)
        # MLIR prints a list of the wrong length on `linalg.unpack`, which needs none.
        segments = listed if len(listed) == len(fields) else kind.infer_segments(count)
        if segments is None or len(segments) != len(fields) or sum(segments) != count or min(segments) < 0:
            groups = ", ".join(declared.name for declared in fields)
            message = f"'{kind.name}' op needs operandSegmentSizes that split its {count} operands into {groups}"
            raise self.error(message, self.op_start)
        return segments


def _locate_implied_ops(op: Op) -> None:
    """The ops of a body that the text leaves out stand where their owner does."""
    for region in op.regions:
        for block in region.blocks:
            nested = block.first
            while nested is not None:
                if nested.location.source is None:
                    nested.location = op.location
                nested = nested.next
