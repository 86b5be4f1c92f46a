"""Checks on each call what tracing took for granted about the sizes of the inputs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.convention.ports import port_name
from tensorc.dialects import affine
from tensorc.dialects.func import FuncOp
from tensorc.dialects.sizes import size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size
from tensorc.transforms.input.assertions import compare, require


class SizeRule(NamedTuple):
    """An axis of an argument has the size `factor * symbol + offset`, with the symbol from `least` to `most`."""

    argument: int
    axis: int
    symbol: str
    factor: int
    offset: int
    least: int
    most: int | None


def assert_size_rules(function: FuncOp, rules: Sequence[SizeRule]) -> None:
    builder = Builder(location=function.location).at_start(function.body)
    symbols: dict[str, tuple[Size, str]] = {}
    for rule in rules:
        size = size_of(builder, function.body.arguments[rule.argument], rule.axis)
        place = f"axis {rule.axis} of '{port_name(function.arg_attrs, rule.argument)}'"
        if rule.symbol in symbols:
            symbol, first_place = symbols[rule.symbol]
            _require_size(builder, rule, size, symbol, f"{place} must fit {first_place}, as the module was exported")
            continue
        symbol = affine.floor_divide(builder, affine.add(builder, size, -rule.offset), rule.factor)
        symbols[rule.symbol] = symbol, place
        if rule.factor > 1:
            _require_size(builder, rule, size, symbol, f"{place} must have a size {rule.factor} * n + {rule.offset}")
        for predicate, word, bound in (("sge", "least", rule.least or None), ("sle", "most", rule.most)):
            if bound is not None:
                limit = rule.factor * bound + rule.offset
                message = f"{place} must have a size of at {word} {limit}, as the module was exported"
                require(builder, compare(builder, predicate, size, limit), message)


def _require_size(builder: Builder, rule: SizeRule, size: Size, symbol: Size, message: str) -> None:
    expected = affine.add(builder, affine.multiply(builder, symbol, rule.factor), rule.offset)
    require(builder, compare(builder, "eq", size, expected), message)
