"""ONNX's text syntax, which the onnx package parses. That gives no places, so they are found here."""

from __future__ import annotations

import re
from collections.abc import Iterator

from google.protobuf.message import DecodeError
from onnx import ModelProto, parser

from tensorc.frontends.onnx.protos import all_nodes
from tensorc.ir.diagnostics import Location, Source, error_at

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|#[^\n]*', re.DOTALL)
_CALL = re.compile(r"=\s*(?:\w+\.)*+(\w+)\s*(?::\s*\w+\s*)?[<(]")
_PARSE_ERROR = re.compile(r".*?line: (\d+) column: (\d+).*\n(.*)", re.DOTALL)
_DEEPEST = 100
"""The parser is native code that recurses, so it must not see more."""


def parse_text(source: Source) -> ModelProto:
    depth = 0
    for bracket in re.finditer(r"[({})]", _code(source)):
        depth = depth + 1 if bracket[0] in "({" else max(depth - 1, 0)
        if depth > _DEEPEST:
            raise error_at(Location(source, bracket.start()), f"brackets are nested more than {_DEEPEST} deep")
    if unreadable := re.search("[\0\ud800-\udfff]", source.text):
        raise error_at(Location(source, unreadable.start()), "this is no UTF-8 text")
    try:
        return parser.parse_model(source.text)
    except DecodeError:
        raise error_at(graph_location(source), "the graphs are nested too deeply") from None
    except (parser.ParseError, ValueError, IndexError, RuntimeError) as error:
        (report,) = error.args
        text = report.decode(errors="replace") if isinstance(report, bytes) else str(report)
    if not (found := _PARSE_ERROR.fullmatch(text)):
        raise error_at(graph_location(source), f"this is not ONNX's text syntax: {text}")
    lines = source.text.split("\n")[: int(found[1])]
    offset = sum(len(line) + 1 for line in lines[:-1]) + min(int(found[2]) - 1, len(lines[-1]))
    raise error_at(Location(source, offset), found[3][:1].lower() + found[3][1:].rstrip("."))


def graph_location(source: Source) -> Location:
    """The line with the main graph's signature."""
    return Location(source, source.line_start(max(_code(source).find("=>"), 0))[1])


def node_offsets(source: Source, model: ModelProto) -> Iterator[int]:
    """Where the op of each of `all_nodes` is named."""
    calls, offset = _CALL.finditer(_code(source)), 0
    for node in all_nodes(model):
        offset = next((call.start(1) for call in calls if call[1] == node.op_type), offset)
        yield offset


def _code(source: Source) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: " " * len(found[0]), source.text)
