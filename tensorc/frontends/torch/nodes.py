"""Where a node came from in the user's program, and the error that names it."""

from __future__ import annotations

import linecache
import os
import re
from typing import Any

import torch
from torch.fx import Node

from tensorc.frontends import arrays as ar
from tensorc.ir.attributes import spell_string
from tensorc.ir.diagnostics import Error, Location, Source, WholeSource

_NAME = "<imported from PyTorch>"
WHOLE_MODULE = WholeSource(Source("", _NAME))

Place = tuple[str, int]
"""A file and a line."""

_FRAME = re.compile(r'File "([^"]+)", line (\d+)')
_PYTORCH = os.path.join(torch.__path__[0], "")


def op_name(op: Any) -> str:
    return str(op) if isinstance(op, torch._ops.OpOverload) else getattr(op, "__name__", str(op))


def is_users(file: str) -> bool:
    """Whether a file holds the model's code, and not PyTorch's own."""
    return not file.startswith((_PYTORCH, "<eval_"))


def source_line(node: Node) -> Place | None:
    """Of the innermost frame that is the user's."""
    frames = reversed(_FRAME.findall(node.meta.get("stack_trace") or ""))
    return next(((file, int(line)) for file, line in frames if is_users(file)), None)


def location_of(node: Node) -> Location:
    if (place := source_line(node)) is None:
        return Location(Source(f"{node.name} = {op_name(node.target)}", _NAME), 0, spell_string(node.name))
    return location_at(place, node.name)


def location_at(place: Place, name: str) -> Location:
    text = linecache.getline(*place).rstrip()
    column = len(text) - len(text.lstrip())
    spelling = f"{spell_string(name)}({spell_string(place[0])}:{place[1]}:{column + 1})"
    return Location(Source(text, *place), column, spelling)


class NodeError(Error):
    """A node can't be imported, for the reason `cause`."""

    def __init__(self, node: Node, cause: ar.BuildError) -> None:
        place = source_line(node)
        self.cause = cause
        self.subject = f"the node '{node.name}' ({op_name(node.target)})"
        where = f" at {place[0]}:{place[1]}" if place else ""
        quoted = f"\n    {text}" if place and (text := linecache.getline(*place).strip()) else ""
        super().__init__(f"can't import {self.subject}{where}: {cause}{quoted}")

    def __reduce__(self) -> tuple[type[Error], tuple[str]]:
        return Error, (str(self),)
