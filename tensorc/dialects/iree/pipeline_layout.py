"""The `#hal.pipeline.layout` attribute. Until 2024 it grouped bindings in sets, which now follow one another."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tensorc.ir import kinds
from tensorc.ir.attributes import OpaqueAttr
from tensorc.syntax.attribute_parser import DIALECT_ATTRIBUTES
from tensorc.syntax.parser import Parser

PIPELINE_LAYOUT = kinds.dialect_attribute("hal.pipeline.layout")
MOST_BINDINGS = 1024

_NAME = "hal.pipeline.layout"
_SET_OR_BINDING = r'<(\d{1,9}), ?(?:bindings ?=|(\w+(?:, ?[\w"|]+)?)>)'


def pipeline_layout(constants: int, bindings: Mapping[int, str], flags: str | None = None) -> OpaqueAttr:
    """`bindings` describes those that are not plain storage buffers, and the last one."""
    count = max(bindings, default=-1) + 1
    listed = ", ".join(f"#hal.pipeline.binding<{bindings.get(index, 'storage_buffer')}>" for index in range(count))
    parts = [constants and f"constants = {constants}", f"bindings = [{listed}]", flags and f"flags = {flags}"]
    return OpaqueAttr(_NAME, ", ".join(part for part in parts if isinstance(part, str)))


def _parse(parser: Parser) -> OpaqueAttr:
    start, body = parser.position, parser.opaque_body("<")
    constants = re.match(r"push_constants ?= ?(\d{1,9})", body)
    if constants is None:
        return OpaqueAttr(_NAME, body.removeprefix("constants = 0, "))
    bindings: dict[int, str] = {}
    first = 0
    for number, description in re.findall(_SET_OR_BINDING, body):
        if description:
            bindings[first + int(number)] = description
        else:
            first = max(bindings, default=-1) + 1
    if max(bindings, default=0) >= MOST_BINDINGS:
        raise parser.error(f"the layout has the binding {max(bindings)}, but at most {MOST_BINDINGS} are taken", start)
    flags = re.search(r"\], ?flags ?= ?(\w+)", body)
    return pipeline_layout(int(constants[1]), bindings, flags[1] if flags else None)


DIALECT_ATTRIBUTES[_NAME] = DIALECT_ATTRIBUTES["hal.executable.layout"] = _parse
