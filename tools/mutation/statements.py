"""Numbers the statements in a file's functions, and compiles the file so that each notes when it runs.

A tracer such as coverage.py's would double the time that the suite takes; these probes add a few percent.
"""

import ast
import hashlib
from collections.abc import Iterator
from types import CodeType

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def digest(*texts: str) -> str:
    return hashlib.sha1("\0".join(texts).encode(errors="surrogateescape")).hexdigest()[:20]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _outermost_functions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, FUNCTIONS):
            yield child
        elif not isinstance(child, ast.expr):
            yield from _outermost_functions(child)


def statements_in(tree: ast.Module) -> dict[ast.stmt, ast.AST]:
    """Each with the outermost function around it. Its position here is its number."""
    return {
        node: function
        for function in _outermost_functions(tree)
        for node in ast.walk(function)
        if isinstance(node, ast.stmt) and node is not function and not is_docstring(node)
    }


def with_probes(text: str, path: str, marks: str) -> tuple[CodeType, int]:
    """The code sets `marks[n]` ahead of statement n. Also gives how many there are."""
    tree = ast.parse(text)
    numbers = {statement: number for number, statement in enumerate(statements_in(tree))}

    def probed(statement: ast.stmt) -> list[ast.stmt]:
        if statement not in numbers:
            return [statement]
        place = {"lineno": statement.lineno, "col_offset": 0}
        index = ast.Constant(numbers[statement], **place)
        mark = ast.Subscript(ast.Name(marks, ast.Load(), **place), index, ast.Store(), **place)
        return [ast.Assign([mark], ast.Constant(1, **place), **place), statement]

    for node in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                block[:] = [each for statement in block for each in probed(statement)]
    return compile(tree, path, "exec", dont_inherit=True), len(numbers)
