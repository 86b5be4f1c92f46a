"""Numbers the statements in a file's functions."""

import ast
import hashlib
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def digest(*texts: str) -> str:
    return hashlib.sha1("\0".join(texts).encode(errors="surrogateescape")).hexdigest()[:20]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def outermost_functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[ast.AST, str]]:
    """Each with its name, after that of its class."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, FUNCTIONS):
            yield child, prefix + child.name
        elif not isinstance(child, ast.expr):
            yield from outermost_functions(child, f"{prefix}{child.name}." if type(child) is ast.ClassDef else prefix)


def statements_in(tree: ast.Module) -> dict[ast.stmt, ast.AST]:
    """Each with the outermost function around it. Its position here is its number."""
    return {
        node: function
        for function, _ in outermost_functions(tree)
        for node in ast.walk(function)
        if isinstance(node, ast.stmt) and node is not function and not is_docstring(node)
    }
