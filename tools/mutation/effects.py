"""Finds the places in functions that may change something which outlives the call.

A mutant that leaves an expression out also leaves out its effects, so it is harmless only where none of these ran.
"""

import ast
from collections.abc import Iterator

from tools.mutation.statements import FUNCTIONS

_CHANGING_METHODS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "pop", "popleft", "remove", "reverse", "sort", "clear"),
    *("add", "discard", "update", "difference_update", "intersection_update", "symmetric_difference_update"),
    *("setdefault", "popitem", "move_to_end", "subtract", "rotate", "heappush", "heappop", "fill"),
    *("set", "reset", "send", "write", "write_text", "write_bytes", "__setattr__", "__setitem__", "__next__"),
}
_CHANGING_FUNCTIONS = {"next", "print", "setattr", "delattr", "heappush", "heappop", "insort"}
_CONSTRUCTORS = ("__init__", "__post_init__")
_CONTAINERS = ("list", "set", "dict", "sorted", "deque", "defaultdict", "Counter")
_NEW_VALUES = (ast.Constant, ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp, ast.BinOp)


def effects_in(tree: ast.Module) -> set[ast.AST]:
    """Statements that store, and expressions that name a function which does."""
    return {node for function in ast.walk(tree) if isinstance(function, FUNCTIONS) for node in _effects_of(function)}


def _effects_of(function: ast.FunctionDef) -> Iterator[ast.AST]:
    nodes = list(_own_nodes(function))
    private, harmless = _private_names(function, nodes), set()
    outer = {name for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names}

    def is_private(node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id in private and node.id not in outer

    def is_shared(target: ast.AST) -> bool:
        match target:
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                return any(map(is_shared, parts))
            case ast.Name(id=name):
                return name in outer
        return not is_private(target.value)

    for node in nodes:
        match node:
            case ast.Expr(value=ast.Call(func=called)) | ast.Assign(value=ast.Call(func=called)):
                if isinstance(called, ast.Attribute) and is_private(called.value):
                    harmless.add(called)
            case ast.Call(func=ast.Name(id="next"), args=[ast.GeneratorExp() | ast.Call(), *_]):
                harmless.add(node.func)
        match node:
            case ast.AugAssign(target=ast.Name()):
                is_effect = not is_private(node.target)
            case ast.Assign(targets=targets) | ast.Delete(targets=targets):
                is_effect = any(map(is_shared, targets))
            case ast.AugAssign() | ast.AnnAssign() | ast.For() | ast.NamedExpr():
                is_effect = is_shared(node.target)
            case ast.Attribute(attr=name, ctx=ast.Load()):
                is_effect = name in _CHANGING_METHODS
            case _:
                is_effect = isinstance(node, ast.Name) and node.id in _CHANGING_FUNCTIONS and type(node.ctx) is ast.Load
        if is_effect and node not in harmless:
            yield node


def _own_nodes(function: ast.FunctionDef) -> Iterator[ast.AST]:
    """Each comes before its children."""
    pending = list(function.body)
    for node in pending:
        if not isinstance(node, (*FUNCTIONS, ast.pattern)):
            yield node
            pending += ast.iter_child_nodes(node)


def _private_names(function: ast.FunctionDef, nodes: list[ast.AST]) -> set[str]:
    """The variables that only ever hold what this call has made."""
    made = set()
    for node in nodes:
        match node:
            case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=value):
                made.update(_given_new_values(target, value))
            case ast.AugAssign(target=target):
                made.add(target)
    stores = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    parameters = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
    names = {node.id for node in stores} - {node.id for node in stores if node not in made} - {*parameters}
    return names | {*parameters[:1]} if function.name in _CONSTRUCTORS else names


def _given_new_values(target: ast.expr, value: ast.expr | None) -> Iterator[ast.expr]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for pair in zip(target.elts, value.elts, strict=False):
            yield from _given_new_values(*pair)
    elif isinstance(value, _NEW_VALUES) or getattr(getattr(value, "func", None), "id", None) in _CONTAINERS:
        yield target
