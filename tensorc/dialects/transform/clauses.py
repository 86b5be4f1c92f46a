"""The parts of ops' syntax that a format can't describe. Each function gives the members that `custom<name>` calls."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tensorc.dialects.transform.base import TransformOp
from tensorc.ir.operation import REGISTERED_OPS, Op, Size
from tensorc.ir.types import FunctionType
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

Members = dict[str, Any]


def custom(name: str, parse: Callable[[Parser], Members], print: Callable[[Any, Printer], str]) -> Members:
    return {f"parse_{name}": staticmethod(parse), f"print_{name}": print}


def size_lists(*, always: bool = False, equals: bool = False, may_scale: bool = False, **fields: str) -> Members:
    """`custom<sizes>`: lists such as `tile_sizes [4, %h, [8]]` or `num_threads *(%h)`, by keyword and in any order.

    For a field `x`, `packed_x` holds the handle after a star, and `scalable_x` says which sizes have brackets.
    """

    def parse(parser: Parser) -> Members:
        read: Members = {}
        unread = dict(fields)
        while keyword := parser.accept_one_of(*unread):
            field = unread.pop(keyword)
            parser.accept("=")
            if parser.accept("*"):
                parser.expect("(")
                read[f"packed_{field}"] = parser.operand()
                parser.expect(")")
                continue
            items = parser.delimited("[", lambda: _size(parser, may_scale))
            read[field], read[f"scalable_{field}"] = [size for size, _ in items], tuple(flag for _, flag in items)
        if always and not read:
            raise parser.expected(f"'{next(iter(fields))}'")
        return read

    def print(op: TransformOp, printer: Printer) -> str:
        parts = []
        for position, (keyword, field) in enumerate(fields.items()):
            is_required = always and not position
            head = f"{keyword} =" if equals or (always and position) else keyword
            sizes = [str(size) if isinstance(size, int) else printer.value(size) for size in op[field]]
            scalable = getattr(op, f"scalable_{field}", ()) or [False] * len(sizes)
            if packed := getattr(op, f"packed_{field}", None):
                parts.append(f"{head} *({printer.value(packed)})")
            elif sizes or is_required:
                listed = (f"[{size}]" if flag else size for size, flag in zip(sizes, scalable, strict=False))
                parts.append(f"{head} [{', '.join(listed)}]")
        return " ".join(parts)

    return custom("sizes", parse, print)


def _size(parser: Parser, may_scale: bool) -> tuple[Size, bool]:
    is_scalable, size = may_scale and parser.accept("["), parser.size()
    if is_scalable:
        parser.expect("]")
    return size, is_scalable


def _parse_positions(parser: Parser) -> Members:
    parser.expect("[")
    if parser.accept("all"):
        read: Members = {"is_all": True, "positions": ()}
    elif parser.accept("except"):
        read = {"is_inverted": True, "positions": tuple(parser.delimited("(", parser.integer))}
    else:
        read = {"positions": tuple(parser.separated(parser.integer))}
    parser.expect("]")
    return read


def _print_positions(op: TransformOp, printer: Printer) -> str:
    listed = ", ".join(map(str, op["positions"]))
    return "[all]" if op["is_all"] else f"[except({listed})]" if op["is_inverted"] else f"[{listed}]"


def _verify_positions(op: TransformOp) -> None:
    TransformOp.verify(op)
    if op["is_all"] and (op["is_inverted"] or op["positions"]):
        raise op.error("cannot both request 'all' and specific values in the list")
    if len(set(op["positions"])) != len(op["positions"]):
        raise op.error("expected the listed values to be unique")


POSITIONS: Members = custom("positions", _parse_positions, _print_positions) | {"verify": _verify_positions}
POSITIONS_SYNTAX = "$target `` custom<positions>($positions, $is_inverted, $is_all) ` `"
"""`%h[all]`, `%h[0, -1]` or `%h[except(0)]`."""


def _parse_signature(parser: Parser) -> Members:
    signature = parser.function_type() if parser.peek("(") else FunctionType([parser.type()], [])
    return {"operands": list(signature.inputs), "results": list(signature.results)}


def _print_signature(op: Op, printer: Printer) -> str:
    return str(FunctionType((v.type for v in op.operands), op.result_types) if op.results else op.operands[0].type)


SIGNATURE = custom("signature", _parse_signature, _print_signature)
"""A function type, or just the operand's type where there are no results."""


def equal_results(count: int, *, bracketed: bool) -> Members:
    """`custom<signature>`: the operand's type, and one type for all results."""

    def parse(parser: Parser) -> Members:
        if bracketed:
            signature = parser.function_type()
            return {"operands": list(signature.inputs), "results": list(signature.results) * count}
        operand = parser.type()
        parser.expect("->")
        return {"operands": [operand], "results": [parser.type()] * count}

    def print(op: Op, printer: Printer) -> str:
        operand = op.operands[0].type
        return f"{f'({operand})' if bracketed else operand} -> {op.results[0].type}"

    return custom("signature", parse, print)


def implied_end(name: str = "transform.yield", *, isolated: bool = False) -> Members:
    """`custom<body>`: a region whose terminator may be left out where it gives nothing."""
    members = custom(
        "body",
        lambda parser: {"body": parser.region((), lambda: REGISTERED_OPS[name].create([[]]), isolated)},
        lambda op, printer: printer.region(op.regions[0], empty_terminator=False),
    )
    return members | {"terminator": (name,), "is_isolated": isolated}
