"""Reads one attribute or one type from a text of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from tensorc.ir.attributes import Attribute
from tensorc.ir.diagnostics import Source
from tensorc.ir.types import Type
from tensorc.syntax.parser import Parser

T = TypeVar("T")


def parse_attribute(text: str) -> Attribute:
    """The attribute that MLIR spells so, such as `4 : index` or `#iree_cpu.lowering_config<distribution = [8, 0]>`."""
    return _whole(text, Parser.attribute)


def parse_type(text: str) -> Type:
    """The type that MLIR spells so, such as `tensor<4x?xf32>`."""
    return _whole(text, Parser.type)


def _whole(text: str, read: Callable[[Parser], T]) -> T:
    parser = Parser(Source(text))
    found = read(parser)
    if not parser.at_end:
        raise parser.expected("the end of the text")
    return found
