"""The two ways in which affine ops spell their operands: after a map, or inside its expressions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tensorc.ir.affine import AffineExpr, AffineMap, dim, symbol
from tensorc.ir.operation import Op, Value
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_VARIABLE = re.compile(r"\b([ds])(\d+)")


def parse_arguments(parser: Parser) -> list[Value]:
    """`(%dimension, ...)[%symbol, ...]`"""
    dims = parser.delimited("(", parser.operand)
    return dims + (parser.delimited("[", parser.operand) if parser.peek("[") else [])


def spell_arguments(printer: Printer, map: AffineMap, arguments: Sequence[Value]) -> str:
    dims, symbols = arguments[: map.num_dims], arguments[map.num_dims :]
    return f"({printer.values(dims)}){printer.sizes(symbols) if symbols else ''}"


def verify_arguments(op: Op, map: AffineMap, arguments: Sequence[Value]) -> None:
    if len(arguments) != (wanted := map.num_dims + map.num_symbols):
        raise op.error(f"has {len(arguments)} operands, but {map} takes {wanted}")


class InlineExpressions:
    """Reads expressions such as `%i + symbol(%n)`, and numbers the values in them as they come."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._dims: dict[Value, int] = {}
        self._symbols: dict[Value, int] = {}

    def expression(self) -> AffineExpr:
        return self._parser.affine_expression(self._variable)

    def _variable(self) -> AffineExpr | None:
        parser = self._parser
        if parser.accept("symbol"):
            parser.expect("(")
            value = parser.operand()
            parser.expect(")")
            return symbol(self._symbols.setdefault(value, len(self._symbols)))
        return dim(self._dims.setdefault(parser.operand(), len(self._dims))) if parser.peek_operand() else None

    def as_map(self, results: Sequence[AffineExpr]) -> tuple[AffineMap, list[Value]]:
        return AffineMap(len(self._dims), results, len(self._symbols)), [*self._dims, *self._symbols]


def spell_inline(printer: Printer, map: AffineMap, arguments: Sequence[Value]) -> list[str]:
    """The map's results, with the values in place of its variables."""

    def name(found: re.Match[str]) -> str:
        if found[1] == "d":
            return printer.value(arguments[int(found[2])])
        return f"symbol({printer.value(arguments[map.num_dims + int(found[2])])})"

    return [_VARIABLE.sub(name, str(result)) for result in map.results]
