"""The builtin dialect: the module that holds a program."""

from __future__ import annotations

from typing import NoReturn

from tensorc.ir import kinds
from tensorc.ir.collector import collector_paused
from tensorc.ir.diagnostics import DiagnosticError, Error, Source, WholeSource
from tensorc.ir.fields import Attr, Body
from tensorc.ir.operation import Block, Op, Region
from tensorc.ir.symbols import symbol_name, symbol_table
from tensorc.ir.verifier import verify
from tensorc.syntax.advice import explain_log
from tensorc.syntax.parser import Parser
from tensorc.syntax.pasted import is_dump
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
        # It takes ctypes, which tensorc-opt starts without.
        from tensorc.system.floats import default_float_mode

        with default_float_mode():
            return print_ir(self)

    def __call__(self, *_: object, **__: object) -> NoReturn:
        """What `from_torch` gives is easily taken for a program."""
        raise _NotCompiledError('a module is IR, so compile it to run it: tensorc.compile(module)["main"](...)')

    __getitem__ = __call__


class _NotCompiledError(Error, TypeError):
    pass


def parse_module(source: Source, *, allow_unregistered: bool = False) -> ModuleOp:
    """Reads and verifies a text. Anything but a single module is wrapped in one."""
    try:
        with collector_paused():
            module = _read(source, allow_unregistered)
            verify(module)
    except DiagnosticError as error:
        explain_log(error, source)
        raise
    return module


def _read(source: Source, allow_unregistered: bool) -> ModuleOp:
    parser = Parser(source, allow_unregistered)
    block = parser.top_level()
    if isinstance(block.first, ModuleOp) and block.first is block.last:
        module = block.first.detach()
    else:
        module = ModuleOp(regions=[Region(block)])
        module.location = WholeSource(source)
        if is_dump(source.text):
            declare_missing_symbols(module)
    for upgrade in parser.upgrades:
        upgrade()
    return module


def declare_missing_symbols(module: ModuleOp) -> None:
    """The dump of one function lacks the functions and globals that it names."""
    known = symbol_table(module)
    for function in module.children():
        for op in () if function.is_symbol_table else function.walk():
            declaration = op.declaration_of_symbol()
            name = declaration and symbol_name(declaration)
            if declaration and name and known.setdefault(name, declaration) is declaration:
                module.body.insert(declaration, function).location = op.location
