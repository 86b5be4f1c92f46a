"""The ops that run a kernel on a grid of workgroups."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu.host import A_TOKEN, AsyncOp, parse_async
from tensorc.dialects.gpu.kernels import FuncOp, parse_arguments, print_attributions, verify_attributions
from tensorc.ir import kinds
from tensorc.ir.attributes import SymbolRef, spell_symbol
from tensorc.ir.fields import Attr, Constraint, Operand, Operands, OptionalOperand, RegionField, Results, exactly
from tensorc.ir.operation import Op, Value
from tensorc.ir.symbols import lookup_symbol, symbol_table
from tensorc.ir.types import I32, I64, INDEX, spell_types
from tensorc.syntax.operand_parser import Argument
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_A_SIZE = Constraint("an index, i32 or i64", lambda type: type in (INDEX, I32, I64))
_PATH = kinds.instance_of(SymbolRef, "a symbol")
_LEVELS = ("blocks", "threads", "clusters")
"""In the order of the operands and of the region's arguments."""


class LaunchLike(AsyncOp):
    grid_x = Operand(_A_SIZE)
    grid_y = Operand(_A_SIZE)
    grid_z = Operand(_A_SIZE)
    block_x = Operand(_A_SIZE)
    block_y = Operand(_A_SIZE)
    block_z = Operand(_A_SIZE)
    cluster_x = OptionalOperand(_A_SIZE)
    cluster_y = OptionalOperand(_A_SIZE)
    cluster_z = OptionalOperand(_A_SIZE)
    shared_bytes = OptionalOperand(exactly(I32))
    is_cooperative = Attr(kinds.FLAG, False, key="cooperative")
    tokens = Results(A_TOKEN)

    @property
    def sizes(self) -> dict[str, list[Value]]:
        """The workgroups of the grid, the threads of a workgroup, and the workgroups of a cluster if it has any."""
        cluster = [size for size in (self.cluster_x, self.cluster_y, self.cluster_z) if size]
        lists = [self.grid_x, self.grid_y, self.grid_z], [self.block_x, self.block_y, self.block_z], cluster
        return {level: sizes for level, sizes in zip(_LEVELS, lists, strict=True) if sizes}

    def print_shared_bytes(self, printer: Printer) -> str:
        return f" dynamic_shared_memory_size {printer.value(self.shared_bytes)}" if self.shared_bytes else ""

    def verify(self) -> None:
        super().verify()
        if len(self.sizes.get("clusters", ())) not in (0, 3):
            raise self.error("needs all three sizes of a cluster, or none")
        if len(types := {size.type: None for sizes in self.sizes.values() for size in sizes}) > 1:
            raise self.error(f"has sizes of the types {spell_types(types)}, but needs one type for all")


def _three(parser: Parser, items: Sequence[object], start: int) -> None:
    if len(items) != 3:
        raise parser.error(f"expected three values, for x, y and z, but found {len(items)}", start)


def _size_operands(sizes: dict[str, list[Value]]) -> list[Value | None]:
    return [sizes[level][axis] if level in sizes else None for level in _LEVELS for axis in range(3)]


def _parse_queue(parser: Parser) -> Value | None:
    if not parser.accept("<"):
        return None
    queue = parser.operand()
    parser.expect(":")
    parser.type_of(queue)
    parser.expect(">")
    return queue


def _print_queue(printer: Printer, queue: Value | None) -> str:
    return f" <{printer.typed_values([queue])}>" if queue else ""


def _opens_level(parser: Parser, level: str) -> bool:
    if level == "clusters":
        return bool(parser.accept(level))
    parser.expect(level)
    return True


class TerminatorOp(Op, name="gpu.terminator"):
    """Ends a thread of a `gpu.launch`."""

    syntax = "attr-dict"
    is_terminator = True

    def verify(self) -> None:
        if not isinstance(self.parent_op, LaunchOp):
            raise self.error("must be directly inside a 'gpu.launch'")


class LaunchOp(LaunchLike, name="gpu.launch"):
    """Runs its region on each thread of a grid.

    The region takes the ids of the workgroup and the thread, the sizes of the grid and the workgroup, the id and the
    size of the cluster if there is one, and then buffers of the workgroup and of each thread.
    """

    queue = OptionalOperand()
    module_name = Attr(kinds.optional(kinds.SYMBOL), None, key="module")
    function_name = Attr(kinds.optional(kinds.SYMBOL), None, key="function")
    shared_count = Attr(kinds.INT, 0, key="workgroup_attributions")
    region = RegionField()

    @property
    def block_ids(self) -> list[Value]:
        return self.region.block.arguments[:3]

    @property
    def thread_ids(self) -> list[Value]:
        return self.region.block.arguments[3:6]

    @property
    def grid_sizes(self) -> list[Value]:
        """As the region has them."""
        return self.region.block.arguments[6:9]

    @property
    def attributions(self) -> list[Value]:
        return self.region.block.arguments[6 * len(self.sizes) :]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        (dependencies, types), queue = parse_async(parser), _parse_queue(parser)
        ids: dict[str, list[Argument]] = {"clusters": []}
        names, sizes = dict(ids), {}
        for level in ("clusters", "blocks", "threads"):
            if _opens_level(parser, level):
                start, ids[level] = parser.position, parser.delimited("(", lambda: parser.argument(INDEX))
                _three(parser, ids[level], start)
                parser.expect("in")
                start, (named, sizes[level]) = parser.position, parser.assignments()
                _three(parser, named, start)
                names[level] = [argument._replace(type=INDEX) for argument in named]
        shared_bytes = parser.operand() if parser.accept("dynamic_shared_memory_size") else None
        symbols: dict[str, Any] = {}
        while keyword := parser.accept_one_of("module", "function"):
            parser.expect("(")
            symbols[f"{keyword}_name"] = parser.symbol()
            parser.expect(")")
        is_cooperative = bool(parser.accept("cooperative"))
        (shared, _), (private, _) = parse_arguments(parser, "workgroup"), parse_arguments(parser, "private")
        arguments = [*ids["blocks"], *ids["threads"], *names["blocks"], *names["threads"]]
        region = parser.region([*arguments, *ids["clusters"], *names["clusters"], *shared, *private])
        operands = [dependencies, *_size_operands(sizes), shared_bytes, queue]
        op = cls(operands, types, [region], shared_count=len(shared), is_cooperative=is_cooperative, **symbols)
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text, arguments = self.print_async(printer) + _print_queue(printer, self.queue), self.region.block.arguments
        for level, ids, names in (("clusters", 12, 15), ("blocks", 0, 6), ("threads", 3, 9)):
            if sizes := self.sizes.get(level):
                text += f" {level}({printer.values(arguments[ids : ids + 3])})"
                text += f" in {printer.assignments(arguments[names : names + 3], sizes)}"
        text += self.print_shared_bytes(printer)
        for keyword, name in (("module", self.module_name), ("function", self.function_name)):
            text += f" {keyword}({spell_symbol(name)})" if name else ""
        text += " cooperative" * self.is_cooperative
        text += print_attributions(printer, "workgroup", self.attributions[: self.shared_count])
        text += print_attributions(printer, "private", self.attributions[self.shared_count :])
        return f"{text} {printer.region(self.region, arguments=False)}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        super().verify()
        count = 6 * len(self.sizes)
        if self.grid_x.type is not INDEX:
            raise self.error(f"has sizes of {self.grid_x.type}, but takes indices")
        if not self.region.blocks or self.region.block.argument_types[:count] != [INDEX] * count:
            raise self.error(f"needs a region that takes {count} indices first")
        verify_attributions(self, self.attributions, self.shared_count)
        for block in self.region.blocks:
            if not isinstance(block.terminator, TerminatorOp) and not block.terminator.successors:
                raise block.terminator.error("can't end a block of a launch; expected 'gpu.terminator' or a branch")


class LaunchFuncOp(LaunchLike, name="gpu.launch_func"):
    """Runs a kernel of a `gpu.module` on each thread of a grid."""

    arguments = Operands()
    queue = OptionalOperand()
    kernel = Attr(_PATH)

    @property
    def function(self) -> FunctionLike:
        first, *rest = self.kernel.path
        found = lookup_symbol(self, first)
        for name in rest:
            found = found and symbol_table(found).get(name)
        if not isinstance(found, FunctionLike):
            raise self.error(f"launches {self.kernel}, which is not a function")
        return found

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        (dependencies, types), queue = parse_async(parser), _parse_queue(parser)
        kernel, sizes = parser.attribute_of(_PATH), {}
        for level in ("clusters", "blocks", "threads"):
            if _opens_level(parser, level):
                parser.expect("in")
                start, sizes[level] = parser.position, parser.delimited("(", parser.operand)
                _three(parser, sizes[level], start)
        if parser.accept(":"):
            parser.type_of(sizes["blocks"][0])
        shared_bytes = parser.operand() if parser.accept("dynamic_shared_memory_size") else None
        is_cooperative = bool(parser.accept("cooperative"))

        def argument() -> Value:
            value = parser.operand()
            parser.expect(":")
            parser.type_of(value)
            return value

        arguments = parser.delimited("(", argument) if parser.accept("args") else []
        operands = [dependencies, *_size_operands(sizes), shared_bytes, arguments, queue]
        op = cls(operands, types, kernel=kernel, is_cooperative=is_cooperative)
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = f"{self.print_async(printer)}{_print_queue(printer, self.queue)} {self.kernel}"
        for level in ("clusters", "blocks", "threads"):
            text += f" {level} in {printer.sizes(self.sizes[level], '()')}" if level in self.sizes else ""
        text += "" if self.grid_x.type is INDEX else f" : {self.grid_x.type}"
        text += self.print_shared_bytes(printer) + " cooperative" * self.is_cooperative
        text += f" args({', '.join(printer.typed_values([x]) for x in self.arguments)})" if self.arguments else ""
        return text + printer.attr_dict(self, self.properties)

    def verify(self) -> None:
        super().verify()
        function, given = self.function, tuple(value.type for value in self.arguments)
        if not (function.is_kernel if isinstance(function, FuncOp) else "gpu.kernel" in function.attributes):
            raise self.error(f"launches {self.kernel}, which is not marked as a kernel")
        if given != (taken := function.function_type.inputs):
            raise self.error(f"passes ({spell_types(given)}), but {self.kernel} takes ({spell_types(taken)})")
