"""The builtin dialect: the module that holds a program."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.diagnostics import Source, WholeSource
from tensorc.ir.fields import Attr, Body
from tensorc.ir.operation import Block, Op, Region
from tensorc.ir.verifier import verify
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer, print_ir


class ModuleOp(Op, name="builtin.module", older_names=["module"]):
    """Holds functions and globals."""

    sym_name = Attr(kinds.optional(kinds.SYMBOL_NAME), None)
    body = Body()
    is_isolated = is_symbol_table = True
    terminator = None

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        name = parser.symbol() if parser.peek("@") else None
        attributes = parser.attr_dict("attributes")
        region = parser.region(isolated=True)
        op = cls(regions=[region if region.blocks else Region(Block())], sym_name=name)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        name = f" {printer.attribute_of(kinds.SYMBOL_NAME, self.sym_name)}" if self.sym_name else ""
        return f"{name}{printer.attr_dict(self, ['sym_name'], 'attributes')} {printer.region(self.regions[0])}"

    def __str__(self) -> str:
        return print_ir(self)


def parse_module(source: Source, *, allow_unregistered: bool = False) -> ModuleOp:
    """Reads and verifies a text. Anything but a single module is wrapped in one."""
    parser = Parser(source, allow_unregistered)
    block = parser.top_level()
    if isinstance(block.first, ModuleOp) and block.first is block.last:
        module = block.first.detach()
    else:
        module = ModuleOp(regions=[Region(block)])
        module.location = WholeSource(source)
    for upgrade in parser.upgrades:
        upgrade()
    verify(module)
    return module
