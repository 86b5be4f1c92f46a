"""Transform scripts, which are carried as text: the program beside one runs, and another tool can apply it."""

from __future__ import annotations

import re

from tensorc.ir import kinds
from tensorc.ir.attributes import spell
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Op
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_ALIAS = re.compile(r'//[^\n]*|"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\w%])[#!][A-Za-z_][\w$]*(?![\w$.<])')


class ScriptOp(Op):
    """`script` is all that follows the op's name. It is not verified."""

    script = Attr(kinds.STRING)
    has_generic_form = False

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        start = parser.position
        cls.skip_header(parser)
        if parser.accept("attributes"):
            parser.balanced("{")
        if parser.peek("{"):
            parser.balanced("{")
        return cls(script=_standing_alone(parser, start))

    @classmethod
    def skip_header(cls, parser: Parser) -> None:
        raise NotImplementedError

    def print(self, printer: Printer) -> str:
        return " " + self.script.replace("\n", printer.newline)


def _standing_alone(parser: Parser, start: int) -> str:
    """What has been read since `start`, without comments and with aliases written out, and indented by its braces."""

    def written_out(found: re.Match[str]) -> str:
        token = found[0]
        return (
            ""
            if token.startswith("//")
            else spell(parser.use_alias(token, start))
            if token in parser.aliases
            else token
        )

    lines, depth = [], 0
    for line in filter(None, map(str.strip, _ALIAS.sub(written_out, parser.text[start : parser.position]).split("\n"))):
        lines.append("  " * max(0, depth - line.startswith("}")) + line)
        depth += line.count("{") - line.count("}")
    return "\n".join(lines)


class NamedSequenceOp(ScriptOp, name="transform.named_sequence"):
    """A transform script with a name. It is kept as text, and never applied."""

    @classmethod
    def skip_header(cls, parser: Parser) -> None:
        parser.accept_one_of("public", "private", "nested")
        parser.symbol()
        parser.balanced("(")
        if parser.accept("->"):
            _ = parser.balanced("(") if parser.peek("(") else parser.type()


class SequenceOp(ScriptOp, name="transform.sequence"):
    """A transform script in the older form, with no name. It is kept as text, and never applied."""

    @classmethod
    def skip_header(cls, parser: Parser) -> None:
        parser.expect("failures")
        parser.balanced("(")
