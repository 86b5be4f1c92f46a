"""The ways in which a source file can be broken, one thing at a time."""

import ast
import copy
import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

from tools.mutation.statements import outermost_functions, statements_in
from tools.sources import shown

_PAIRS = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.And, ast.Or),
    ("min", "max"),
    ("any", "all"),
    ("floor", "ceil"),
]
_SWAPS = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_SEQUENCES = (ast.List, ast.Tuple, ast.ListComp, ast.JoinedStr)
_EXITS = (ast.Return, ast.Continue, ast.Break, ast.Raise)
_TYPE_FIELDS = ("annotation", "returns")


class SourceFile:
    def __init__(self, path: Path) -> None:
        self.path, self.name, self.text = path, shown(path), path.read_text()
        self.tree = ast.parse(self.text)
        self.function_of = statements_in(self.tree)
        self.numbers = {statement: number for number, statement in enumerate(self.function_of)}
        self.names = dict(outermost_functions(self.tree))

    @cached_property
    def mutants(self) -> list["Mutant"]:
        return [
            Mutant(self, kind, old, new, statement, top)
            for top in self.tree.body
            for node, statement in _nodes(top, top)
            for kind, old, new in _changes(node)
        ]

    @cached_property
    def marks(self) -> dict["Mutant", int]:
        """The mutants of expressions in functions have marks of their own, after those of the statements."""
        marked = (each for each in self.mutants if each.statement in self.numbers and each.old is not each.statement)
        return {mutant: number for number, mutant in enumerate(marked, len(self.numbers))}

    def with_replaced(self, node: ast.AST, text: str) -> str:
        """Every line keeps its number."""
        data = self.text.encode()
        starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
        start, end = starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
        text += "\n" * (node.end_lineno - node.lineno)
        return (data[:start] + (f"({text})" if isinstance(node, ast.expr) else text).encode() + data[end:]).decode()


source_file = cache(SourceFile)


@dataclass(frozen=True, eq=False)
class Mutant:
    source: SourceFile
    kind: str
    old: ast.AST
    new: ast.AST
    statement: ast.stmt
    """The innermost one around the change."""
    top: ast.stmt
    """The module's own statement around it."""

    @property
    def text(self) -> str:
        return self.source.with_replaced(self.old, ast.unparse(self.new))

    @property
    def mark(self) -> int:
        """The one that a case sets if it infects this."""
        return self.source.marks.get(self, self.source.numbers[self.statement])

    @property
    def term(self) -> ast.expr:
        """The one that it drops."""
        return next(each for each in self.old.values if each not in self.new.values)

    @property
    def identity(self) -> str:
        """It outlasts edits to other lines."""
        function = self.source.names.get(self.source.function_of.get(self.statement), "")
        line = self.source.text.split("\n")[self.old.lineno - 1].strip()
        return "\t".join([self.source.name, function, line, str(self.old.col_offset), ast.unparse(self.new)])

    def __str__(self) -> str:
        return f"{self.source.name}:{self.old.lineno}: {self.kind}"

    def diff(self) -> str:
        lines = list(difflib.unified_diff(self.source.text.splitlines(), self.text.splitlines(), n=0, lineterm=""))
        return "\n".join(f"  {line[0]} {line[1:].strip()}" for line in lines[2:] if line[0] != "@" and line[1:].strip())


def _nodes(node: ast.AST, statement: ast.stmt) -> Iterator[tuple[ast.AST, ast.stmt]]:
    """Assertions, annotations and the insides of f-strings decide nothing about the IR."""
    is_for_typing = isinstance(node, ast.If) and getattr(node.test, "id", None) == "TYPE_CHECKING"
    if is_for_typing or isinstance(node, (ast.Assert, ast.JoinedStr, ast.pattern)):
        return
    statement = node if isinstance(node, ast.stmt) else statement
    yield node, statement
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _TYPE_FIELDS:
                yield from _nodes(child, statement)


def _changes(node: ast.AST) -> Iterator[tuple[str, ast.AST, ast.AST]]:
    match node:
        case ast.If(test=test, body=[*_, last], orelse=[]) if isinstance(last, _EXITS):
            yield "drop a guard", test, _fixed(test, False)
        case ast.If(test=test) | ast.IfExp(test=test):
            yield "negate a condition", test, ast.UnaryOp(ast.Not(), test)
        case ast.comprehension(ifs=filters):
            yield from (("drop a filter", test, _fixed(test, True)) for test in filters)
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                flipped = [*operators[:index], _SWAPS[type(operator)](), *operators[index + 1 :]]
                yield "flip a comparison", node, _changed(node, ops=flipped)
        case ast.BoolOp(op=operator, values=values):
            yield "swap and/or", node, _changed(node, op=_SWAPS[type(operator)]())
            for value in values:
                if not binds_a_name(value):
                    yield "drop a term", node, _changed(node, values=[each for each in values if each is not value])
        case ast.BinOp(op=ast.Add() | ast.Sub()) if not any(map(_is_sequence, (node.left, node.right))):
            yield "swap +/-", node, _changed(node, op=_SWAPS[type(node.op)]())
        case ast.Call(func=ast.Name(id=name)) if name in _SWAPS:
            yield f"swap {name}/{_SWAPS[name]}", node.func, _changed(node.func, id=_SWAPS[name])
        case ast.Call(func=ast.Attribute(value=ast.Name(id="math"), attr=name)) if name in _SWAPS:
            yield f"swap {name}/{_SWAPS[name]}", node.func, _changed(node.func, attr=_SWAPS[name])
        case ast.Constant(value=value) if type(value) in (int, float):
            yield "shift a constant", node, ast.Constant(value * 2 if type(value) is float and value else value + 1)
        case ast.Return(value=ast.Constant(value=bool(value))):
            yield "flip a result", node.value, ast.Constant(not value)
        case (
            ast.Expr(value=ast.Call() | ast.Yield() | ast.YieldFrom())
            | ast.AugAssign()
            | ast.Delete()
            | ast.Assign(targets=[ast.Attribute() | ast.Subscript()])
        ):
            yield "drop a statement", node, ast.Pass()


def _fixed(test: ast.expr, value: bool) -> ast.expr:
    """What follows may use a name that the test binds."""
    constant = ast.Constant(value)
    return ast.BoolOp(ast.Or() if value else ast.And(), [test, constant]) if binds_a_name(test) else constant


def binds_a_name(node: ast.expr) -> bool:
    return any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))


def _is_sequence(node: ast.expr) -> bool:
    return isinstance(node, _SEQUENCES) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def _changed(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
